//! Claims about recursive data: proven by induction, or falsified by the smallest tree.

mod cross_check;
mod json;
mod layout;
mod macros;
mod reflect;

pub use plausible_core::space;
pub use plausible_core::space::Sampleable;
pub use plausible_core::{
    Arbitrary, Gen, Language, Parts, Report, Route, Tree, Verdict, depth, leaves, nodes, width,
};
#[cfg(feature = "families")]
pub use plausible_families as families;
pub use plausible_macros::{Arbitrary, Tree, property};
#[cfg(feature = "json")]
pub use plausible_schema as schema;

/// What expansions call. None of it is stable.
#[doc(hidden)]
pub mod __private {
    pub use crate::cross_check::{
        CrossCheck, ObserveInstance, ObserveNothing, Trial, confirmed, decimal,
    };
    pub use crate::layout::Layout;
    pub use plausible_core::internal::*;
    pub use plausible_macros::{state_claim, state_language};
}
