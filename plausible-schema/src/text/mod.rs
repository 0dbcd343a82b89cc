//! Sets of strings: patterns, formats and the automata that combine them.

mod alphabet;
mod automaton;
mod ecma;
pub mod formats;
mod grammars;
mod matcher;
mod pattern;
mod respell;

pub use automaton::Automaton;
pub use pattern::{Pattern, within_matching_limit};
