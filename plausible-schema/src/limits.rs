//! The limits on input and on work. `docs/schema-limits.md` states them for users.

/// The deepest nesting of arrays and objects that `serde_json` parses: it stops at level 128.
pub const PARSER_DEPTH: usize = 127;

pub(crate) const FILE_BYTES: u64 = 32 << 20;
/// A subschema counts once for each dynamic scope that it is reached in.
pub(crate) const SUBSCHEMAS: usize = 250_000;
/// Subschemas inside one another, counting through references.
pub(crate) const REFERENCE_DEPTH: usize = 10_000;
/// Conditional patterns or `contains` beneath one `unevaluated*`. Each doubles the rewriting.
pub(crate) const CONDITIONAL_ANNOTATIONS: usize = 10;
/// The terms that one canonical form may create.
pub(crate) const TERMS: usize = 1_000_000;
/// Values and characters in a member that is built.
pub(crate) const MEMBER_SIZE: u64 = 1_000_000;
pub(crate) const AUTOMATON_STATES: usize = 10_000;

/// Search steps for a question that a user asked.
pub(crate) const DECISION_STEPS: u64 = 1_000_000;
/// Search steps for one of the many questions that rewriting and planning ask along the way.
pub(crate) const ASIDE_STEPS: u64 = 20_000;
/// Search steps for all such questions together.
pub(crate) const ALL_ASIDE_STEPS: u64 = 4_000_000;
