//! Families made from a closure or two. Each helper declares the cost of what it does.

mod enumerated;
mod machine;
mod recurrence;
mod scanned;
mod table;

pub use enumerated::Enumerated;
pub use machine::Machine;
pub use recurrence::Recurrence;
pub use scanned::Scanned;
pub(crate) use scanned::{Step, TICKS_PER_UNIT};
pub use table::Table;

use crate::Query;

/// A function of the parameters.
type OfParams<T> = Box<dyn Fn(&Query) -> T + Send + Sync>;
/// A function of the parameters and an element.
type OfElement<E, T> = Box<dyn Fn(&Query, &E) -> T + Send + Sync>;
