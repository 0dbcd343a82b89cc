//! The logic of [plausible](https://docs.rs/plausible). Depend on that crate instead: this one has
//! no stable interface of its own.
//!
//! The logic has unbounded integers, booleans, strings, finite trees and total functions. Machine
//! integers and a language's bounds are no part of it: they are written into the statement to be
//! proved. A [`Theory`] freezes a [`Program`] with its goals, and is the only source of a
//! [`Theorem`]. The [`Evaluator`] plays no part in that.

mod algebra;
mod arithmetic;
mod branch;
mod checker;
mod evaluate;
mod farkas;
mod model;
mod program;
mod rules;
mod termination;
mod text;
mod theory;

pub use arithmetic::{Linear, gcd};
pub use branch::{Branch, Fact};
pub use checker::{Instance, Lemma, Premises, Proof, Refusal};
pub use evaluate::{Built, Evaluator, Value};
pub use model::Model;
pub use program::{
    Data, Field, Function, Node, Op, Program, Sort, Term, TextOp, Unfolding, Variant,
};
pub use rules::{Rule, Rules};
pub use termination::{CallGraph, Measures, Promise, descent};
pub use theory::{Certificate, Theorem, Theory};
