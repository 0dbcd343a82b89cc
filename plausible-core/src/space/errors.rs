//! Why a draw gave nothing, and why a value is not a member.

use std::borrow::Cow;
use std::fmt;

/// A draw that led to no member. The runner draws again, and gives up if that keeps happening.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Discard {
    pub(crate) reason: Cow<'static, str>,
    pub(crate) empty: bool,
}

impl Discard {
    /// This draw failed, but another may not. The report counts discards by their reason.
    pub fn new(reason: impl Into<Cow<'static, str>>) -> Discard {
        Discard { reason: reason.into(), empty: false }
    }

    /// No draw can succeed. That is an error, unless the space depends on an earlier variable.
    pub fn empty(reason: impl Into<Cow<'static, str>>) -> Discard {
        Discard { reason: reason.into(), empty: true }
    }
}

impl fmt::Display for Discard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl std::error::Error for Discard {}

/// Why a value is not in a space: the rule that it breaks, and where.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NotAMember {
    reason: String,
    place: String,
}

impl NotAMember {
    /// `place` is a path into the value, such as `root.replies[2]`.
    pub fn new(reason: impl Into<String>, place: impl Into<String>) -> NotAMember {
        NotAMember { reason: reason.into(), place: place.into() }
    }
}

impl fmt::Display for NotAMember {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.reason, self.place)
    }
}

impl std::error::Error for NotAMember {}
