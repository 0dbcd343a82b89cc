//! The prover of [plausible](https://docs.rs/plausible). Depend on that crate instead: this one has
//! no stable interface of its own.
//!
//! It knows nothing of Rust's syntax. It is given first-order functions over trees and a formula,
//! searches for a certificate, and hands that to the checker in [`kernel`].

mod cache;
mod notation;
mod problem;
mod search;
mod smt;
mod sorts;
mod verdict;
mod wire;
mod words;

pub use kernel::{Model, Value};
pub use plausible_kernel as kernel;
pub use problem::{Advice, Answer, Decline, Hint, Input, Open, Problem, Safety, Settled, Variable};
pub use smt::to_smt_lib;
pub use verdict::{aim, answer, prove};
