//! The limits on input and on work. `docs/schema-limits.md` states them for users.

/// The deepest nesting of arrays and objects that `serde_json` parses: it stops at level 128.
pub const PARSER_DEPTH: usize = plausible_core::internal::PARSER_DEPTH;

pub(crate) const FILE_BYTES: u64 = 32 << 20;
/// Values in a YAML file once its aliases are expanded. Their text may be as long as a file.
pub(crate) const YAML_VALUES: u64 = 2_000_000;
/// A subschema counts once for each dynamic scope that it is reached in.
pub(crate) const SUBSCHEMAS: usize = 250_000;
/// Subschemas inside one another, counting through references.
pub(crate) const REFERENCE_DEPTH: usize = 10_000;
/// Conditional patterns or `contains` beneath one `unevaluated*`. Each doubles the rewriting.
pub(crate) const CONDITIONAL_ANNOTATIONS: usize = 10;
/// The terms that one canonical form may create, and how many more for each term of the input.
pub(crate) const TERMS: usize = 200_000;
pub(crate) const TERMS_PER_TERM: usize = 20;
/// Values in a member that is built, and characters in one string that a pattern shapes.
pub(crate) const MEMBER_SIZE: u64 = 250_000;
/// Bytes of text in a member that is built.
pub(crate) const MEMBER_TEXT: u64 = 2_000_000;
/// The depth of a schema's shallowest member, and of a witness.
pub(crate) const MEMBER_DEPTH: usize = 255;
pub(crate) const AUTOMATON_STATES: usize = 10_000;
/// Steps to match one string against a pattern that no automaton settles.
pub(crate) const MATCHING_STEPS: usize = 200_000;
pub(crate) const MATCHING_STEPS_PER_BYTE: usize = 50;
/// Pairs of places that one comparison visits, and search steps for all its questions together.
pub(crate) const COMPARED_PLACES: usize = 200_000;
pub(crate) const COMPARISON_STEPS: u64 = 8_000_000;

/// Search steps for a question that a user asked.
pub(crate) const DECISION_STEPS: u64 = 1_000_000;
/// Search steps for one of the many questions that rewriting and planning ask along the way.
pub(crate) const ASIDE_STEPS: u64 = 20_000;
/// Search steps for all such questions together.
pub(crate) const ALL_ASIDE_STEPS: u64 = 4_000_000;
