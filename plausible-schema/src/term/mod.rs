//! Terms: schemas as boolean formulas over a few atoms, each stored once.
//!
//! Equal terms have equal ids, so inlining a reference shares its target and every operation can
//! be memoised. An atom holds of any value that is not of its kind.

mod case;
mod evaluate;
mod lower;
mod minimise;
mod rounding;
mod split;
mod unevaluated;

pub use case::{ArrayFacts, Case, ObjectFacts};
pub use lower::Lowered;
pub use minimise::Colours;

use crate::document::Name;
use crate::hash::Table;
use crate::number::{End, Num};
use crate::text::Pattern;
use crate::value::{Kind, Kinds, value_set};
use crate::width::Width;
use serde_json::Value;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u32);

pub const TRUE: Id = Id(0);
pub const FALSE: Id = Id(1);

/// Canonical forms are ordered by hashes of these, so a new variant goes last.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Term {
    All(Vec<Id>),
    Any(Vec<Id>),
    One(Vec<Id>),
    Not(Id),
    /// An index into the store's definitions. Every cycle passes through one.
    Ref(usize),
    Kinds(Kinds),
    /// A value set. Unlike the atoms below, it rejects other kinds.
    Values(Arc<[Value]>),
    Minimum(End),
    Maximum(End),
    MultipleOf(Num),
    AtLeast(Kind, u64),
    AtMost(Kind, u64),
    Pattern(Arc<Pattern>),
    Format(Name),
    /// The item at this index, if there is one.
    Item(usize, Id),
    /// Every item from this index on.
    Items(usize, Id),
    /// At least `count` of the items from this index on.
    Contains {
        from: usize,
        item: Id,
        count: u64,
    },
    Unique,
    /// These two items are equal. Only a search makes it, in breaking `Unique`.
    Twins(usize, usize),
    Required(Arc<[Name]>),
    /// In order of name.
    Properties(Vec<(Name, Id)>),
    /// The value of every key in `keys`, which is a pattern or [`Store::other_keys`].
    Entries {
        keys: Id,
        value: Id,
    },
    Names(Id),
    /// A format of numbers. Only sampling makes it, and treats it as it does a `Format`.
    Width(Width),
    /// A test of values of this kind, of which only the name is known.
    Unsure(Kind, Name),
}

impl Term {
    /// Whether its children apply to the value itself, and not to a part of it.
    pub fn is_connective(&self) -> bool {
        matches!(self, Term::All(_) | Term::Any(_) | Term::One(_) | Term::Not(_) | Term::Ref(_))
    }

    pub fn children(&self) -> Vec<Id> {
        match self {
            Term::All(ids) | Term::Any(ids) | Term::One(ids) => ids.clone(),
            Term::Not(id) | Term::Item(_, id) | Term::Items(_, id) | Term::Names(id) => vec![*id],
            Term::Contains { item, .. } => vec![*item],
            Term::Properties(named) => named.iter().map(|(_, id)| *id).collect(),
            Term::Entries { keys, value } => vec![*keys, *value],
            _ => Vec::new(),
        }
    }

    /// The same term over other children, given in the order of [`Term::children`].
    pub fn with_children(&self, children: Vec<Id>) -> Term {
        match self {
            Term::All(_) => Term::All(children),
            Term::Any(_) => Term::Any(children),
            Term::One(_) => Term::One(children),
            Term::Not(_) => Term::Not(children[0]),
            Term::Item(index, _) => Term::Item(*index, children[0]),
            Term::Items(from, _) => Term::Items(*from, children[0]),
            Term::Names(_) => Term::Names(children[0]),
            &Term::Contains { from, count, .. } => {
                Term::Contains { from, item: children[0], count }
            }
            Term::Properties(named) => {
                Term::Properties(named.iter().map(|(name, _)| name.clone()).zip(children).collect())
            }
            Term::Entries { .. } => Term::Entries { keys: children[0], value: children[1] },
            leaf => leaf.clone(),
        }
    }
}

/// What the terms are for. It settles how `format` is read, and how much is simplified.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A format is an unknown test, so the result means the same whether or not it is asserted.
    Rewriting,
    /// A format is an annotation.
    Deciding,
    /// A format is honoured but never relied on to fail. Subschemas keep their identity, and
    /// redundant branches stay, so that samples reach each one.
    Sampling,
}

struct Entry {
    term: Rc<Term>,
    has_ref: bool,
    negation: Option<Id>,
    projections: [Option<Id>; 6],
}

pub struct Store {
    pub purpose: Purpose,
    /// Whether a number that was rounded in reading stands for any that rounds to it.
    pub doubts_rounding: bool,
    /// Whether a format that is not standard is taken to be unknown.
    pub knows_only_standard_formats: bool,
    entries: Vec<Entry>,
    ids: Table<Rc<Term>, Id>,
    definitions: Vec<Id>,
    opposites: Table<Id, Id>,
    alternatives: Table<(Id, Kind), Rc<[Id]>>,
    plainly_empty: Table<Id, bool>,
}

impl Store {
    pub fn new(purpose: Purpose) -> Store {
        let mut store = Store {
            purpose,
            doubts_rounding: false,
            knows_only_standard_formats: false,
            entries: Vec::new(),
            ids: Table::default(),
            definitions: Vec::new(),
            opposites: Table::default(),
            alternatives: Table::default(),
            plainly_empty: Table::default(),
        };
        store.intern(Term::All(Vec::new()));
        store.intern(Term::Any(Vec::new()));
        (store.entries[0].negation, store.entries[1].negation) = (Some(FALSE), Some(TRUE));
        store
    }

    pub fn term_count(&self) -> usize {
        self.entries.len()
    }

    fn entry(&self, id: Id) -> &Entry {
        &self.entries[id.0 as usize]
    }

    pub fn term(&self, id: Id) -> &Term {
        &self.entry(id).term
    }

    /// A term that can be held while the store grows.
    pub fn get(&self, id: Id) -> Rc<Term> {
        self.entry(id).term.clone()
    }

    pub fn has_ref(&self, id: Id) -> bool {
        self.entry(id).has_ref
    }

    /// What a reference stands for, or the term itself.
    pub fn resolve(&self, mut id: Id) -> Id {
        while let Term::Ref(slot) = self.term(id) {
            id = self.definitions[*slot];
        }
        id
    }

    /// A reference to a term that is yet to be made.
    pub fn declare(&mut self) -> Id {
        self.definitions.push(FALSE);
        self.intern(Term::Ref(self.definitions.len() - 1))
    }

    pub fn define(&mut self, reference: Id, body: Id) {
        let Term::Ref(slot) = *self.term(reference) else { unreachable!("it was declared") };
        self.definitions[slot] = body;
    }

    fn intern(&mut self, term: Term) -> Id {
        let (term, fresh) = (Rc::new(term), Id(self.entries.len() as u32));
        let id = *self.ids.entry(term.clone()).or_insert(fresh);
        if id == fresh {
            let has_ref = matches!(*term, Term::Ref(_))
                || (!self.definitions.is_empty()
                    && term.children().iter().any(|&id| self.has_ref(id)));
            self.entries.push(Entry { term, has_ref, negation: None, projections: [None; 6] });
        }
        id
    }

    /// Stores a term, after the simplifications that need no search.
    pub fn make(&mut self, term: Term) -> Id {
        match term {
            Term::All(ids) => self.all(ids),
            Term::Any(ids) => self.any(ids),
            Term::One(ids) => self.one(ids),
            Term::Not(id) => self.not(id),
            Term::Kinds(Kinds::NONE) => FALSE,
            Term::Values(values) if values.is_empty() => FALSE,
            Term::Required(names) if names.is_empty() => TRUE,
            Term::Format(_) if self.purpose == Purpose::Deciding => TRUE,
            Term::Kinds(Kinds::ALL)
            | Term::AtLeast(_, 0)
            | Term::AtMost(_, u64::MAX)
            | Term::Item(_, TRUE)
            | Term::Items(_, TRUE)
            | Term::Contains { count: 0, .. }
            | Term::Entries { value: TRUE, .. }
            | Term::Names(TRUE) => TRUE,
            Term::Properties(mut named) => {
                named.retain(|(_, id)| *id != TRUE);
                if named.is_empty() { TRUE } else { self.intern(Term::Properties(named)) }
            }
            term => self.intern(term),
        }
    }

    pub fn all(&mut self, ids: impl IntoIterator<Item = Id>) -> Id {
        let mut members = Vec::new();
        for id in ids {
            match self.term(id) {
                Term::All(inner) => members.extend(inner),
                _ => members.push(id),
            }
        }
        members.sort_unstable();
        members.dedup();
        let has = |id: &Id| members.binary_search(id).is_ok();
        let is_denied = |&id: &Id| match self.term(id) {
            Term::Not(inner) => has(inner) || self.conjuncts(inner).iter().all(has),
            _ => id == FALSE,
        };
        match members[..] {
            [] => TRUE,
            [only] => only,
            _ if members.iter().any(is_denied) => FALSE,
            _ => self.intern(Term::All(members)),
        }
    }

    pub fn any(&mut self, ids: impl IntoIterator<Item = Id>) -> Id {
        let mut members: Vec<Id> = Vec::new();
        ids.into_iter().for_each(|id| members.extend(self.disjuncts(&id)));
        if members.iter().filter(|&&id| self.values(id).is_some()).count() > 1 {
            let merged = value_set(members.iter().filter_map(|&id| self.values(id)).flatten());
            members.retain(|&id| self.values(id).is_none());
            members.push(self.make(Term::Values(merged.into())));
        }
        members.sort_unstable();
        members.dedup();
        let is_total = |&id: &Id| match self.term(id) {
            Term::Not(inner) => members.binary_search(inner).is_ok(),
            _ => id == TRUE,
        };
        match members[..] {
            [only] => only,
            _ if self.purpose != Purpose::Sampling && members.iter().any(is_total) => TRUE,
            _ => self.intern(Term::Any(members)),
        }
    }

    pub fn one(&mut self, mut members: Vec<Id>) -> Id {
        members.retain(|&id| id != FALSE);
        members.sort_unstable();
        if members.len() > 1 { self.intern(Term::One(members)) } else { self.any(members) }
    }

    pub fn not(&mut self, id: Id) -> Id {
        if let Some(negation) = self.entry(id).negation {
            return negation;
        }
        let negation = self.intern(Term::Not(id));
        self.entries[id.0 as usize].negation = Some(negation);
        self.entries[negation.0 as usize].negation = Some(id);
        negation
    }

    pub fn conjuncts<'a>(&'a self, id: &'a Id) -> &'a [Id] {
        if let Term::All(ids) = self.term(*id) { ids } else { std::slice::from_ref(id) }
    }

    pub fn disjuncts<'a>(&'a self, id: &'a Id) -> &'a [Id] {
        if let Term::Any(ids) = self.term(*id) { ids } else { std::slice::from_ref(id) }
    }

    pub fn values(&self, id: Id) -> Option<&[Value]> {
        if let Term::Values(values) = self.term(id) { Some(values) } else { None }
    }

    pub fn among<'v>(&mut self, values: impl IntoIterator<Item = &'v Value>) -> Id {
        self.make(Term::Values(value_set(values).into()))
    }

    /// The members of `term` that are of this kind.
    pub fn of_kind(&mut self, kind: Kind, term: Id) -> Id {
        let kinds = self.make(Term::Kinds(Kinds::only(kind)));
        self.all([kinds, term])
    }

    pub fn property(&mut self, name: &Name, value: Id) -> Id {
        self.make(Term::Properties(vec![(name.clone(), value)]))
    }

    /// An object has this property, with such a value.
    pub fn present(&mut self, name: &Name, value: Id) -> Id {
        let parts = [self.make(Term::Required([name.clone()].into())), self.property(name, value)];
        self.all(parts)
    }

    /// An array has an item at this index, with such a value.
    pub fn occupied(&mut self, index: usize, item: Id) -> Id {
        let long_enough = self.make(Term::AtLeast(Kind::Array, index as u64 + 1));
        let item = self.make(Term::Item(index, item));
        self.all([long_enough, item])
    }

    /// The strings that are none of these names and match none of these patterns.
    pub fn other_keys<'n>(
        &mut self,
        names: impl IntoIterator<Item = &'n Name>,
        patterns: &[Id],
    ) -> Id {
        let mut names: Vec<&Name> = names.into_iter().collect();
        names.sort_unstable_by_key(|name| (name.len(), *name));
        names.dedup();
        let named =
            self.make(Term::Values(names.into_iter().map(|name| Value::from(&**name)).collect()));
        let excluded: Vec<Id> = patterns.iter().chain([&named]).map(|&id| self.not(id)).collect();
        self.all(excluded)
    }

    /// The names and the patterns that [`Store::other_keys`] was given, or `None` for a pattern.
    pub fn excluded_keys(&self, keys: Id) -> Option<(Vec<&str>, Vec<Id>)> {
        let (mut names, mut patterns) = (Vec::new(), Vec::new());
        let parts = if let Term::All(parts) = self.term(keys) { parts.clone() } else { vec![keys] };
        for part in parts {
            let Term::Not(excluded) = *self.term(part) else { return None };
            match self.values(excluded) {
                Some(values) => names.extend(values.iter().filter_map(Value::as_str)),
                None => patterns.push(excluded),
            }
        }
        patterns.sort_unstable();
        Some((names, patterns))
    }
}
