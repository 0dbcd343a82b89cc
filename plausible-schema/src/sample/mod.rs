//! Drawing members.
//!
//! A schema is planned once, into places and the shapes that a value there can take. A shape has
//! nothing left to decide but lengths and payloads, so whatever is drawn from it is a member.

mod aims;
mod asserting;
mod containers;
mod cover;
mod draw;
mod hints;
mod language;
mod measures;
mod near_miss;
mod outside;
mod plan;
mod planner;
mod scalars;
mod selection;
mod subjects;
mod tour;

pub use language::JsonLanguage;
pub use plan::Plans;
pub use subjects::{json_language, schema_language};
