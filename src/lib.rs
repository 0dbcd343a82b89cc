//! Claims about recursive data: proven by induction, or falsified by the smallest tree.
//!
//! ```
//! use plausible::{Arbitrary, Tree, Verdict, check};
//!
//! #[derive(Debug, Arbitrary, Tree)]
//! struct Comment {
//!     body: String,
//!     replies: Vec<Comment>,
//! }
//!
//! fn thread_size(c: &Comment) -> usize {
//!     1 + c.replies.iter().map(thread_size).sum::<usize>()
//! }
//!
//! let report = check!(for c in L[Comment, depth <= 20], thread_size(c) >= 1);
//! assert_eq!(report.verdict(), Verdict::Proven);
//!
//! let report = check!(for c in L[Comment, depth <= 20], thread_size(c) >= 2);
//! assert_eq!(report.witness(), Some(r#"c = Comment { body: "", replies: [] }"#));
//! ```
//!
//! [`claim!`] has the grammar and the options, [`derive@Arbitrary`] the field attributes, and
//! [`space`] the ways to combine spaces. The features `json`, `families` and `regex` add JSON
//! Schemas, combinatorial families and regular expressions as spaces.

mod cross_check;
mod foreign;
mod json;
mod layout;
mod macros;
mod reflect;

pub use plausible_core::space;
pub use plausible_core::space::Sampleable;
pub use plausible_core::{
    Arbitrary, Gen, Language, Parts, Report, Route, Tree, Verdict, container, depth, leaves, nodes,
    width,
};
#[cfg(feature = "families")]
pub use plausible_families as families;
pub use plausible_macros::{Arbitrary, Tree, machine, property};
#[cfg(feature = "json")]
pub use plausible_schema as schema;

/// What expansions call. None of it is stable.
#[doc(hidden)]
pub mod __private {
    pub use crate::cross_check::{CrossCheck, ObserveInstance, ObserveNothing, Trial, confirmed};
    pub use crate::layout::Layout;
    pub use plausible_core::internal::*;
    pub use plausible_macros::{state_claim, state_language};
}

/// Runs the Rust in the README and the manual as doc tests.
#[cfg(doctest)]
mod manual;
