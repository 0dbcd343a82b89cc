//! JSON Schema as a set of trees: canonical forms, set algebra, and members that shrink.
//!
//! ```
//! use plausible_schema::{Schema, Subset};
//! use serde_json::json;
//!
//! let old = Schema::from_value(&json!({ "type": "array", "items": { "type": "number" } }))?;
//! let new = Schema::from_value(&json!({ "type": "array", "items": { "type": "integer" } }))?;
//! assert_eq!(new.subset_of(&old)?, Subset::Yes);
//! assert_eq!(old.subset_of(&new)?, Subset::No(json!([0.5])));
//! # Ok::<(), plausible_schema::Error>(())
//! ```
//!
//! A schema is read into a `document`, which judges membership, and lowered to a `term`. On terms,
//! `solve` finds members, `canon` rewrites, and `sample` plans how to draw.

mod blame;
mod canon;
mod diff;
mod document;
mod error;
mod explain;
mod hash;
mod limits;
mod number;
mod read;
mod sample;
mod schema;
mod solve;
mod term;
mod text;
mod validate;
mod value;
mod warning;
mod width;

pub use diff::{Break, BreakKind, Diff, FormatChange, Undecided, Witness};
pub use error::{Cause, Doubt, Error, Limit};
pub use limits::PARSER_DEPTH;
pub use read::{Components, Contents, Draft, Reader};
pub use sample::JsonLanguage;
pub use schema::{Emptiness, Schema, Subset};
pub use solve::Outsize;
pub use validate::Violation;
pub use warning::Warning;

/// What the facade's macros call. None of it is stable.
#[doc(hidden)]
pub mod internal {
    pub use crate::sample::{json_language, schema_language};
}
