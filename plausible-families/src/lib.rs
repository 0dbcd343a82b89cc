//! Ranked families: combinatorial objects and number sequences that are counted exactly, indexed,
//! and drawn from in claims.
//!
//! A [`Family`] declares its parameters and what each operation costs. Everything else follows from
//! that: [`Fiber`] answers or declines within a budget, a claim draws and shrinks by [`Address`],
//! and [`Checks`] tests the family against itself and the laws of its [`Carrier`]. [`Shapes`] makes
//! any tree language a family.
//!
//! ```
//! # use plausible_families::*;
//! assert_eq!(BaxterPermutations.of([10]).count()?.to_string(), "326240");
//! assert_eq!(*IntegerPartitions.of([5]).at(4u8)?, [3, 2]);
//! assert_eq!(Primes.of([]).rank(&97)?, Some(24u8.into()));
//! # Ok::<(), Decline>(())
//! ```
//!
//! Use this crate as `plausible::families`, with the feature `families`.

mod address;
mod carrier;
mod catalogue;
mod check;
mod checks;
mod contract;
mod decline;
mod elements;
mod fiber;
mod helpers;
mod laws;
pub mod maps;
mod random;
mod shapes;
mod space;
mod view;

pub use address::Address;
pub use carrier::Carrier;
pub use catalogue::catalogue;
pub use catalogue::families::*;
pub use check::Check;
pub use checks::{AnyFamily, Checks, Finding, Findings, Status, check_family};
pub use contract::{Cost, Count, Declaration, Family, Param, Query, Role};
pub use decline::Decline;
pub use elements::{
    BinaryTree, Composition, DyckPath, IntegerPartition, Permutation, PlanePartition, SetPartition,
    SkewPartition, StandardTableau, Subset, Word,
};
pub use fiber::Fiber;
pub use helpers::{Enumerated, Machine, Recurrence, Scanned, Table};
pub use laws::{Law, Map, Statistic};
pub use num_bigint::BigUint;
pub use random::Random;
pub use shapes::{EveryShape, Shape, Shapes, UniformShape};
pub use space::{Addressed, Members};
pub use view::View;

/// What [`sampleable!`] expands to. None of it is stable.
#[doc(hidden)]
pub mod __private {
    pub use plausible_core::Gen;
    pub use plausible_core::space::{Coverage, Discard, NotAMember, Sampleable};
}
