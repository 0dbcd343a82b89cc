//! Code that is not read, and what it may add to the program: names to its scope, and `impl`s to its
//! crate.
//!
//! A `macro_rules!` can write only the words of its input and its rules, in whatever order, so all of
//! those are doubted. Another's procedural macro is trusted to do no more, and to leave the functions in
//! a plain input as they are.

mod additions;
mod aliases;
mod attributes;
mod calls;
mod files;
mod impls;
mod meanings;
mod shapes;
mod words;

pub(super) use additions::Additions;
pub(super) use impls::Unindexed;
pub(super) use meanings::{Meanings, macros_defined_in, names_macros};
pub(super) use shapes::{is_item_keyword, levels, may_open_file, others_called_in};
pub(super) use words::Words;

use crate::syntax::{Symbol, Token};
use crate::unread::Unread;
use std::cell::{OnceCell, RefCell};

/// What such code may declare that other code of its crate can use.
#[derive(Default)]
pub(super) struct Unseen {
    /// The names and the rules of its macros.
    pub macros: RefCell<Words>,
    /// Why there may be a macro with any name.
    pub any_macro: OnceCell<Unread>,
    /// Whether no such macro can reach another crate.
    exports_nothing: OnceCell<bool>,
    /// Why one of its macros, whose name is not spelled out, may write any `impl`.
    any_impl: OnceCell<Unread>,
    /// The aliases that it spells out, each with its tokens.
    aliases: RefCell<Vec<(Symbol, Vec<Token>)>>,
    /// The words of each piece of it that may declare others.
    assembled_aliases: RefCell<Vec<Words>>,
}
