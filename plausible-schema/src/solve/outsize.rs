//! Members that are known to exist, and are too large to build.

use crate::value::Kind;
use std::fmt;

/// A description of a value that is too large to build.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outsize {
    /// A JSON pointer to the part that is large.
    path: String,
    kind: Kind,
    length: u64,
}

impl Outsize {
    pub(super) fn new(kind: Kind, length: u64) -> Outsize {
        Outsize { path: String::new(), kind, length }
    }

    pub(super) fn beneath(&self, step: &str) -> Outsize {
        Outsize { path: format!("/{step}{}", self.path), ..*self }
    }
}

impl fmt::Display for Outsize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Outsize { path, kind, length } = self;
        match kind {
            Kind::Array => write!(f, "an array of {length} items")?,
            Kind::Object => write!(f, "an object of {length} properties")?,
            _ => write!(f, "a string of {length} characters")?,
        }
        if path.is_empty() { Ok(()) } else { write!(f, " at {path}") }
    }
}
