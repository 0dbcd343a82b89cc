//! What a schema says to no effect.

use std::fmt;

/// Something in a schema that is ignored, though its author surely meant something by it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warning {
    pub(crate) concern: Concern,
    pub(crate) file: Option<String>,
    pub(crate) pointer: String,
    /// How many more places have the same concern.
    pub(crate) repeats: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Concern {
    Nullable,
    NullNotListed,
    BesideReference(String),
    /// A keyword, and the sibling that it needs.
    Alone(String, &'static str),
    OtherDraft(String),
    /// A key, and the keyword that it resembles.
    NearMiss(String, &'static str),
    UnknownFormat(String),
    UnassertedFormat(String),
    DanglingMapping(String),
    NoSchemaAtRoot,
    NoSchemaAtTarget,
    Rounded,
}

impl Warning {
    /// The first place that it concerns, such as `#/properties/name/nullable`.
    pub fn pointer(&self) -> &str {
        &self.pointer
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        match self.repeats {
            0 => write!(f, "at {}: {}", self.pointer, self.concern),
            more => write!(f, "at {} and {more} more: {}", self.pointer, self.concern),
        }
    }
}

impl fmt::Display for Concern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Concern::Nullable => {
                f.write_str("`nullable` is ignored outside OpenAPI 3.0; add \"null\" to `type`")
            }
            Concern::NullNotListed => {
                f.write_str("`nullable` has no effect, since `enum` does not list null")
            }
            Concern::BesideReference(key) => {
                write!(f, "`{key}` is ignored beside `$ref` before draft 2019-09 and OpenAPI 3.1")
            }
            Concern::Alone(key, sibling) => {
                write!(f, "`{key}` is ignored without `{sibling}` beside it")
            }
            Concern::OtherDraft(key) => {
                write!(f, "`{key}` is ignored, since it is not in this schema's dialect")
            }
            Concern::NearMiss(key, keyword) => {
                write!(f, "`{key}` is no keyword and is ignored; did you mean `{keyword}`?")
            }
            Concern::UnknownFormat(name) => write!(f, "the format `{name}` is unknown and ignored"),
            Concern::UnassertedFormat(name) => write!(f, "the format `{name}` cannot be asserted"),
            Concern::DanglingMapping(target) => {
                write!(f, "the mapping to `{target}` leads nowhere and is ignored")
            }
            Concern::NoSchemaAtRoot => {
                f.write_str("there is no schema at the root, so it allows anything")
            }
            Concern::NoSchemaAtTarget => f.write_str(
                "the file referred to has no schema at its root, so this allows anything",
            ),
            Concern::Rounded => {
                f.write_str("a number has more digits than are kept, and is rounded")
            }
        }
    }
}
