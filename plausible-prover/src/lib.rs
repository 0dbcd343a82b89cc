//! The prover of [plausible](https://docs.rs/plausible). Depend on that crate instead: this one has
//! no stable interface of its own.
//!
//! It knows nothing of Rust's syntax. It is given first-order functions over trees and a formula,
//! searches for a certificate, and hands that to the checker in [`kernel`].

mod evaluate;
pub mod kernel;
mod model;
mod problem;
mod search;
mod smt;
mod words;

pub use evaluate::Value;
pub use model::Model;
pub use problem::{Advice, Decline, Problem, Safety, Settled, Variable};
pub use search::prove;
pub use smt::to_smt_lib;
