//! Why some source was not read.

use std::fmt;
use std::rc::Rc;

/// A line of a file.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Place {
    /// The file, as rustc names it.
    pub file: Rc<str>,
    /// From 1.
    pub line: u32,
}

/// What kept the front end from reading a claim.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The build is not one that can be followed, as in an editor.
    NoSource(String),
    /// A construct outside the subset.
    Construct(String),
    /// A name with no definition that can be found.
    NotFound(String),
    /// A `cfg`, a macro or an attribute leaves a meaning open.
    Uncertain(String),
    /// Types could not be worked out as rustc did.
    Untyped(String),
    /// A stage used up its steps.
    TooLarge,
}

/// A cause, and where it is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unread {
    /// What was met.
    pub cause: Cause,
    /// Where, if it has a place.
    pub place: Option<Place>,
}

pub(crate) type Read<T> = Result<T, Unread>;

impl Unread {
    pub(crate) const TOO_LARGE: Unread = Unread { cause: Cause::TooLarge, place: None };

    pub(crate) fn no_source(why: impl Into<String>) -> Unread {
        Unread { cause: Cause::NoSource(why.into()), place: None }
    }

    pub(crate) fn construct(what: impl Into<String>) -> Unread {
        Unread { cause: Cause::Construct(what.into()), place: None }
    }

    pub(crate) fn not_found(name: impl Into<String>) -> Unread {
        Unread { cause: Cause::NotFound(name.into()), place: None }
    }

    pub(crate) fn uncertain(why: impl Into<String>) -> Unread {
        Unread { cause: Cause::Uncertain(why.into()), place: None }
    }

    pub(crate) fn untyped(what: impl Into<String>) -> Unread {
        Unread { cause: Cause::Untyped(what.into()), place: None }
    }

    /// Keeps the innermost place that is in the user's own code.
    pub(crate) fn at(mut self, place: &Place) -> Unread {
        if self.place.is_none() && !place.file.is_empty() {
            self.place = Some(place.clone());
        }
        self
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at {}:{}", self.file, self.line)
    }
}

impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cause {
            Cause::NoSource(why) => write!(f, "the source could not be read: {why}"),
            Cause::Construct(what) => write!(f, "{what} is outside what the prover reads"),
            Cause::NotFound(name) => {
                write!(f, "`{name}` is not a function, constant or type whose source can be found")
            }
            Cause::Uncertain(why) => f.write_str(why),
            Cause::Untyped(what) => write!(f, "the prover could not work out {what}"),
            Cause::TooLarge => f.write_str("the functions or types are too large for the prover"),
        }?;
        self.place.iter().try_for_each(|place| write!(f, ", {place}"))
    }
}
