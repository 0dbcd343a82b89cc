//! The trusted part: terms, what they mean, and the certificate checker. Nothing here uses the search.
//!
//! The logic has unbounded integers, booleans, strings, finite trees and total functions defined by
//! structural recursion. Machine integers and a language's bounds are no part of it: they are
//! written into the statement to be proved.

mod algebra;
pub(crate) mod arithmetic;
mod branch;
mod checker;
mod program;
mod termination;

pub use branch::{Branch, Fact};
pub use checker::{Certificate, Instance, Lemma, Premises, Proof, Refusal, check};
pub use program::{Data, Field, Function, Node, Op, Program, Sort, Term, TextOp, Variant};
pub use termination::{CallGraph, descent};
