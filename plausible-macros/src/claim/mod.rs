//! A claim as it was written, in a macro or as a `#[property]`.

mod dependence;
pub mod predicate;
mod property;
mod space;
mod syntax;

pub use predicate::{conjuncts, sides};
pub use property::{as_claim, name_of, space_of};
pub use space::{Axis, Bound, Language, Relation, Space, Subject, literal_value};
pub use syntax::{Claim, Clause, Passing, SETTINGS};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Check,
    Claim,
    Prove,
}
