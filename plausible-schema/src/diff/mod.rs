//! Every place where a new schema rejects what an old one accepted.
//!
//! `compare` walks the new schema, and asks the solver of each keyword whether some member of the
//! old one breaks it there. `route` says where "there" is, and `unions` which branch a value is for.

mod compare;
mod formats;
mod route;
mod unions;

use crate::error::{Doubt, Error};
use crate::solve::Outsize;
use crate::{Components, Emptiness, Schema, Subset, Violation};
use compare::Pair;
use serde_json::Value;
use std::fmt;

/// How a new version differs from an old one.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Diff {
    /// The places where the new one rejects what the old one accepted.
    pub breaks: Vec<Break>,
    /// The places where it may.
    pub undecided: Vec<Undecided>,
}

/// One place where the new version rejects what the old one accepted.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Break {
    /// What sort of change it is.
    pub kind: BreakKind,
    /// The component that the witness is a value of, if documents were compared.
    pub component: Option<String>,
    /// The keyword of the new version, and where in the witness it is broken. A removal has none.
    pub violation: Option<Violation>,
    /// A smallest member of the old version that breaks it.
    pub witness: Witness,
}

/// What sort of change a [`Break`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum BreakKind {
    /// The new version allows less than the old one said it did.
    Narrowed,
    /// The new document has no such component.
    Removed,
    /// Only the new version declares a property, which the old one allowed by not mentioning it.
    NewProperty,
}

/// A value that shows a [`Break`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Witness {
    /// The value itself.
    Value(Value),
    /// A description, since it is too large to build.
    Outsize(Outsize),
}

/// A place of which it could not be settled whether it breaks.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undecided {
    /// The file, old or new, that has the keyword in doubt.
    pub file: Option<String>,
    /// The keyword, such as `#/properties/name/pattern`.
    pub pointer: String,
    /// Why.
    pub doubt: Doubt,
}

/// A place whose `format` differs, where that was not taken into account.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormatChange {
    /// The new version's subschema.
    pub pointer: String,
    /// The old version's formats there.
    pub old: Vec<String>,
    /// The new version's.
    pub new: Vec<String>,
}

impl Schema {
    /// Every place where `new` rejects what this accepts. A schema that a set operation made has no
    /// places, and so gives one break at most.
    ///
    /// # Errors
    /// Refuses a schema that is past the limits on rewriting or matching.
    pub fn diff(&self, new: &Schema) -> Result<Diff, Error> {
        if let (Some((before, old)), Some((after, new))) = (self.source(), new.source()) {
            return compare::compare(before, after, &[Pair { component: None, old, new }]);
        }
        let mut diff = Diff::default();
        let (violation, witness) = match self.subset_of(new)? {
            Subset::Yes => return Ok(diff),
            Subset::No(value) => (new.explain(&value), Witness::Value(value)),
            Subset::NoOutsize(outsize) => (None, Witness::Outsize(outsize)),
            Subset::Unknown(doubt) => {
                diff.undecided.push(Undecided { file: None, pointer: "#".to_owned(), doubt });
                return Ok(diff);
            }
        };
        diff.breaks.push(Break { kind: BreakKind::Narrowed, component: None, violation, witness });
        Ok(diff)
    }

    /// The places where `new` has other formats, unless they are asserted.
    pub fn format_changes(&self, new: &Schema) -> Vec<FormatChange> {
        let Some(((before, old), (after, new))) = self.source().zip(new.source()) else {
            return Vec::new();
        };
        formats::changes(before, after, &[Pair { component: None, old, new }])
    }
}

impl Components {
    /// Every place where a component of `new` rejects what its namesake here accepts. A break in a
    /// component that others use is listed once, under that component.
    ///
    /// # Errors
    /// Refuses a schema that is past the limits on rewriting or matching.
    pub fn diff(&self, new: &Components) -> Result<Diff, Error> {
        let mut diff = compare::compare(&self.document, &new.document, &self.pairs(new))?;
        for (name, schema) in self.iter().filter(|(name, _)| !new.roots.contains_key(*name)) {
            let witness = match schema.emptiness()? {
                Emptiness::Empty => continue,
                Emptiness::Inhabited(value) => Witness::Value(value),
                Emptiness::Outsize(outsize) => Witness::Outsize(outsize),
                Emptiness::Unknown(doubt) => {
                    let pointer = self.document.nodes[self.roots[name]].pointer.clone();
                    diff.undecided.push(Undecided {
                        file: self.document.file.clone(),
                        pointer,
                        doubt,
                    });
                    continue;
                }
            };
            let component = Some(name.to_owned());
            diff.breaks.push(Break {
                kind: BreakKind::Removed,
                component,
                violation: None,
                witness,
            });
        }
        diff.breaks.sort_by(|a, b| (a.kind, &a.component).cmp(&(b.kind, &b.component)));
        Ok(diff)
    }

    /// The places where `new` has other formats, unless they are asserted.
    pub fn format_changes(&self, new: &Components) -> Vec<FormatChange> {
        formats::changes(&self.document, &new.document, &self.pairs(new))
    }

    fn pairs(&self, new: &Components) -> Vec<Pair<'_>> {
        let shared = self.roots.iter().filter_map(|(name, &old)| {
            Some(Pair { component: Some(name), old, new: *new.roots.get(name)? })
        });
        shared.collect()
    }
}

impl fmt::Display for Break {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(component) = &self.component {
            write!(f, "{component}: ")?;
        }
        match (&self.violation, self.kind) {
            (Some(violation), _) => violation.fmt(f),
            (None, BreakKind::Removed) => f.write_str("it is gone"),
            (None, _) => f.write_str("it allows less"),
        }
    }
}

impl fmt::Display for Witness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Witness::Value(value) => value.fmt(f),
            Witness::Outsize(outsize) => write!(f, "({outsize})"),
        }
    }
}

impl fmt::Display for Undecided {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        write!(f, "at {}: {}", self.pointer, self.doubt)
    }
}

impl fmt::Display for FormatChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [old, new] = [&self.old, &self.new].map(|formats| match formats[..] {
            [] => "none".to_owned(),
            _ => format!("`{}`", formats.join("` or `")),
        });
        write!(f, "at {}: the format changed from {old} to {new}", self.pointer)
    }
}
