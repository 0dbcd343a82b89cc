//! Code that is not read, and what it may add to the program: names to its scope, and `impl`s to its
//! crate. It is trusted to add only what it is given, or what the user's rules for it spell out.

mod additions;
mod aliases;
mod calls;
mod impls;
mod meanings;
mod pastes;
mod shapes;

pub(super) use additions::Additions;
pub(super) use impls::Unindexed;
pub(super) use meanings::{Meanings, macros_defined_in, names_macros};
pub(super) use shapes::{is_item_keyword, may_open_file};
