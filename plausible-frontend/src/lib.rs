//! The front end of [plausible](https://docs.rs/plausible). Depend on that crate instead: this one
//! has no stable interface of its own.
//!
//! It reads a claim, and the source of what the claim calls, into a problem for the prover. Each
//! stage uses only those before it: `syntax`, `index`, `types`, `check`, `lower`. All of it is
//! trusted, so whatever is not understood is declined. `docs/proofs.md` lists the subset.

mod check;
pub mod claim;
mod hints;
mod index;
mod lower;
pub mod outline;
mod syntax;
mod types;
mod unread;
mod words;

pub use hints::{Hints, hints, is_large};
pub use index::{Location, cargo_arguments, locate};
pub use lower::{Failure, Layout, Lowered, lower, watched, watched_nearby};
pub use syntax::{Delimiter, Token, lex};
pub use unread::{Cause, Place, Unread};
