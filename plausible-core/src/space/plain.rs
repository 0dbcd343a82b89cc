//! Values written out with no type, so that a macro can suggest a case.

use crate::tape::Token;

/// A value of any derived or standard type. Pointers and wrappers are left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Plain {
    /// Any value: a random one for a whole variable, and the simplest for a part.
    Any,
    /// An integer, or a character's code.
    Int(i128),
    /// A boolean.
    Bool(bool),
    /// A string.
    Text(&'static str),
    /// A collection or an array. An entry of a map is a pair.
    List(&'static [Plain]),
    /// A variant's index and all its fields. A struct, a tuple or an array is variant 0.
    Variant(usize, &'static [Plain]),
}

/// What draws one value from one space, or nothing if the value is no member.
#[derive(Debug)]
pub struct Choices(pub(crate) Option<Vec<Token>>);
