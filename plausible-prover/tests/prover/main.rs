//! The kernel and the search, on programs that are built by hand.

mod cache;
mod checker;
mod rewriting;
mod search;
mod support;
mod totality;
