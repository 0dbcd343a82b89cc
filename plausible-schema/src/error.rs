//! Why a schema could not be read, rewritten or sampled.

use crate::limits;
use std::{fmt, io};

/// A cause, and where it was found.
#[derive(Debug)]
pub struct Error {
    cause: Cause,
    file: Option<String>,
    pointer: Option<String>,
}

/// What went wrong.
#[derive(Debug)]
#[non_exhaustive]
pub enum Cause {
    /// A file could not be read as UTF-8 text.
    Unreadable(io::Error),
    /// The text is not JSON. The error has the line and column.
    NotJson(serde_json::Error),
    /// The text is not YAML, or is YAML that JSON cannot hold.
    NotYaml {
        /// What is wrong.
        reason: String,
        /// The line, from 1.
        line: usize,
        /// The column, from 1.
        column: usize,
    },
    /// It is an OpenAPI document, a file of definitions, or something else that is no schema.
    NoSchema {
        /// A pointer to a schema inside it, if it has one.
        example: Option<String>,
    },
    /// `$schema` names neither a supported draft nor a known resource.
    UnknownDialect(String),
    /// A keyword's value, or a subschema, has the wrong type or range.
    Malformed {
        /// What belongs there.
        expected: &'static str,
        /// The start of what is there.
        found: String,
    },
    /// A pattern is not an ECMA-262 regular expression.
    BadPattern {
        /// The pattern.
        pattern: String,
        /// What is wrong with it.
        reason: String,
    },
    /// Matching a string against this pattern is past the limit on work.
    CostlyPattern(String),
    /// An identifier or reference is not a URI.
    BadUri(String),
    /// A reference leads nowhere.
    DanglingReference {
        /// The reference, as written.
        reference: String,
        /// What was missing.
        reason: String,
    },
    /// References lead back to where they began without entering an item or a property.
    CircularReference,
    /// No finite value is a member.
    EmptyLanguage,
    /// Every value is a member, so there is no near miss.
    NothingOutside,
    /// No member was found, though there may be one.
    NoMemberFound(Doubt),
    /// The input is past a stated limit.
    PastLimit(Limit),
}

/// A stated limit on input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The size of a file.
    FileSize,
    /// The nesting of a document's arrays and objects.
    Nesting,
    /// The number of subschemas.
    Subschemas,
    /// The length of a chain of references.
    ReferenceDepth,
    /// The conditional patterns or `contains` that one `unevaluated*` depends on.
    ConditionalAnnotations,
    /// The work of rewriting.
    Rewriting,
    /// The size of a YAML file once its aliases are expanded.
    Expansion,
    /// The work of matching one string against a pattern.
    Matching,
}

/// Why a question has no answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// It depends on a pattern with lookaround or a backreference.
    Lookaround,
    /// It depends on whether a validator asserts `format`.
    Format,
    /// The search, or an automaton, outgrew its budget.
    Budget,
    /// Any member would be too large to build.
    TooLarge,
    /// It depends on a number that `serde_json` cannot hold.
    Precision,
}

impl Error {
    /// What went wrong.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// Where in the schema, such as `#/properties/age/minimum`.
    pub fn pointer(&self) -> Option<&str> {
        self.pointer.as_deref()
    }

    pub(crate) fn at(cause: Cause, pointer: impl Into<String>) -> Error {
        Error { cause, file: None, pointer: Some(pointer.into()) }
    }

    pub(crate) fn in_file(self, file: Option<&str>) -> Error {
        Error { file: self.file.or(file.map(str::to_owned)), ..self }
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Error {
        Error { cause, file: None, pointer: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        if let Some(pointer) = &self.pointer {
            write!(f, "at {pointer}: ")?;
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cause::Unreadable(error) => write!(f, "cannot read the file: {error}"),
            Cause::NotJson(error) => write!(f, "not valid JSON: {error}"),
            Cause::NotYaml { reason, line, column } => {
                write!(f, "not valid YAML: {reason} at line {line} column {column}")
            }
            Cause::NoSchema { example: Some(pointer) } => write!(
                f,
                "this is an OpenAPI document or a file of definitions, and no schema itself; \
                 name a subschema, as in `FILE{pointer}`"
            ),
            Cause::NoSchema { example: None } => f.write_str(
                "this is no schema: it has no keyword that constrains a value; \
                 name a subschema, as in `FILE#/a/pointer`",
            ),
            Cause::UnknownDialect(uri) => write!(
                f,
                "`{uri}` is not draft 4, 6, 7, 2019-09 or 2020-12; name a draft, or supply this \
                 metaschema as a resource"
            ),
            Cause::Malformed { expected, found } => write!(f, "expected {expected}, found {found}"),
            Cause::BadPattern { pattern, reason } => {
                write!(f, "the pattern `{pattern}` is not an ECMA-262 regular expression: {reason}")
            }
            Cause::CostlyPattern(pattern) => write!(f, "`{pattern}`: {}", Limit::Matching),
            Cause::BadUri(reason) => write!(f, "bad identifier or reference: {reason}"),
            Cause::DanglingReference { reference, reason } => {
                write!(f, "dangling reference `{reference}`: {reason}")
            }
            Cause::CircularReference => f.write_str(
                "circular reference: it leads back here without entering an item or a property",
            ),
            Cause::EmptyLanguage => {
                f.write_str("the language is empty: no finite value meets the schema")
            }
            Cause::NothingOutside => {
                f.write_str("nothing lies outside: the schema accepts every value")
            }
            Cause::NoMemberFound(doubt) => write!(f, "no member was found: {doubt}"),
            Cause::PastLimit(limit) => limit.fmt(f),
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, limit, unit) = match self {
            Limit::FileSize => {
                ("the file is too large", (limits::FILE_BYTES >> 20) as usize, "MiB")
            }
            Limit::Nesting => ("the document is nested too deeply", limits::PARSER_DEPTH, "levels"),
            Limit::Subschemas => ("the schema is too large", limits::SUBSCHEMAS, "subschemas"),
            Limit::ReferenceDepth => {
                ("a chain of references is too long", limits::REFERENCE_DEPTH, "subschemas")
            }
            Limit::ConditionalAnnotations => (
                "an `unevaluated` keyword depends on too much",
                limits::CONDITIONAL_ANNOTATIONS,
                "patterns or `contains` under conditions",
            ),
            Limit::Expansion => (
                "the YAML is too large with its aliases expanded",
                limits::YAML_VALUES as usize,
                "values, with no more text than a file may have",
            ),
            Limit::Matching => (
                "matching a pattern takes too much work",
                limits::MATCHING_STEPS,
                "steps beyond what the length of the string allows",
            ),
            Limit::Rewriting => (
                "rewriting takes too much work",
                limits::TERMS,
                "terms beyond what the size of the schema allows",
            ),
        };
        write!(f, "{what}: the limit is {limit} {unit}")
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Doubt::Lookaround => f.write_str("a pattern has lookaround or a backreference"),
            Doubt::Format => f.write_str("it depends on whether formats are asserted"),
            Doubt::Budget => f.write_str("the search reached its limit on work"),
            Doubt::TooLarge => write!(
                f,
                "a member would pass the limit of {} values, {} bytes of text or {} levels",
                limits::MEMBER_SIZE,
                limits::MEMBER_TEXT,
                limits::MEMBER_DEPTH
            ),
            Doubt::Precision => f.write_str("it depends on a number wider than 64 bits"),
        }
    }
}
