//! Reading the source of the crate being compiled, and of its dependencies.
//!
//! A macro is given only its own tokens, so finding a plain function means reading files. Files are
//! split into items by a light scanner, and only the items that a claim needs are parsed. All that
//! is cached is text, since syntax trees do not outlive one invocation.
//!
//! Whatever cannot be settled for certain is a [`Doubt`], and the claim is then sampled.

mod attributes;
mod crates;
mod doc_test;
mod imports;
mod items;
mod lexer;
mod locate;
mod macros;
mod resolve;
mod scope;
mod traits;

pub use attributes::{Certainty, attributes_in};
pub use crates::Invocation;
pub use items::Kind;
pub use lexer::{TokenKind, all_tokens};
pub use locate::{Location, locate};
pub use resolve::{Definition, Namespace};
pub use scope::{ItemRef, Scope};

use std::fmt;

/// Why the source does not settle a question.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Doubt {
    /// The build is not one that we can follow, as in an editor.
    Unreadable(String),
    NotFound(String),
    /// It depends on a `cfg` whose value is unknown, or is defined twice.
    Conditional(String),
    /// A macro or a glob import that cannot be seen into might supply the name.
    Hidden {
        name: String,
        by: String,
    },
    /// An attribute macro might rewrite the item.
    Attribute {
        item: String,
        attribute: String,
    },
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Doubt::Unreadable(why) => write!(f, "the source could not be read: {why}"),
            Doubt::NotFound(name) => {
                write!(f, "`{name}` is not a function, constant or type whose source can be found")
            }
            Doubt::Conditional(name) => write!(f, "which `{name}` is meant depends on a `cfg`"),
            Doubt::Hidden { name, by } => write!(f, "{by} might supply {name}"),
            Doubt::Attribute { item, attribute } => {
                write!(f, "`#[{attribute}]` might rewrite `{item}`")
            }
        }
    }
}
