//! Splitting a term by kind, and a disjunction into its alternatives.
//!
//! A projected term is one that has been simplified for values of one kind. It has no `Ref` or
//! `Kinds` outside its items and properties, and no atom of another kind.

use super::{Case, FALSE, Id, ObjectFacts, Purpose, Store, TRUE, Term};
use crate::document::Name;
use crate::hash::Set;
use crate::value::{Kind, compare};
use serde_json::Value;
use std::rc::Rc;

/// A longer `oneOf` is halved, rather than have all its pairs compared.
const MOST_COMPARED_BRANCHES: usize = 300;

impl Term {
    fn kind(&self) -> Option<Kind> {
        Some(match self {
            Term::Minimum(_) | Term::Maximum(_) | Term::MultipleOf(_) => Kind::Number,
            Term::AtLeast(kind, _) | Term::AtMost(kind, _) => *kind,
            Term::Width(_) => Kind::Number,
            Term::Unsure(kind, _) => *kind,
            Term::Pattern(_) | Term::Format(_) => Kind::String,
            Term::Item(..) | Term::Items(..) | Term::Contains { .. } => Kind::Array,
            Term::Unique | Term::Twins(..) => Kind::Array,
            Term::Required(_) | Term::Properties(_) | Term::Entries { .. } => Kind::Object,
            Term::Names(_) => Kind::Object,
            _ => return None,
        })
    }
}

impl Store {
    /// What `id` asks of a value of this kind.
    pub fn project(&mut self, id: Id, kind: Kind) -> Id {
        if let Some(known) = self.entry(id).projections[kind as usize] {
            return known;
        }
        let projected = match &*self.get(id) {
            Term::All(ids) => self.project_all(ids, kind),
            Term::Any(ids) => {
                let ids: Vec<Id> = ids.iter().map(|&id| self.project(id, kind)).collect();
                self.any(ids)
            }
            Term::One(ids) => {
                let ids = ids.iter().map(|&id| self.project(id, kind)).collect();
                self.exactly_one(ids)
            }
            Term::Not(inner) => {
                let inner = self.project(*inner, kind);
                self.opposite(inner)
            }
            Term::Ref(_) => self.project(self.resolve(id), kind),
            Term::Kinds(kinds) => [FALSE, TRUE][usize::from(kinds.has(kind))],
            Term::Values(values) => {
                let start = values.partition_point(|value| Kind::of(value) < kind);
                let end = values.partition_point(|value| Kind::of(value) <= kind);
                match end - start {
                    0 => FALSE,
                    1 if kind == Kind::Null => TRUE,
                    count if count == values.len() => id,
                    _ => self.make(Term::Values(values[start..end].into())),
                }
            }
            atom if atom.kind() == Some(kind) => id,
            _ => TRUE,
        };
        self.entries[id.0 as usize].projections[kind as usize] = Some(projected);
        projected
    }

    fn project_all(&mut self, ids: &[Id], kind: Kind) -> Id {
        if ids.iter().any(|&id| matches!(self.term(id), Term::Kinds(kinds) if !kinds.has(kind))) {
            return FALSE;
        }
        let ids: Vec<Id> = ids.iter().map(|&id| self.project(id, kind)).collect();
        self.all(ids)
    }

    fn exactly_one(&mut self, mut ids: Vec<Id>) -> Id {
        ids.retain(|&id| id != FALSE);
        if let Some(certain) = ids.iter().position(|&id| id == TRUE) {
            ids.remove(certain);
            let others = self.any(ids);
            return self.opposite(others);
        }
        if ids.len() < 2 || ids.iter().any(|&id| self.values(id).is_none()) {
            return self.one(ids);
        }
        let mut values: Vec<&Value> =
            ids.iter().filter_map(|&id| self.values(id)).flatten().collect();
        values.sort_by(|a, b| compare(a, b));
        let once = values.chunk_by(|a, b| a == b).filter(|run| run.len() == 1);
        let once = once.map(|run| run[0].clone()).collect();
        self.make(Term::Values(once))
    }

    /// The negation of a projected term, among values of its kind.
    pub fn opposite(&mut self, id: Id) -> Id {
        if let Some(&known) = self.opposites.get(&id) {
            return known;
        }
        let opposite = match *self.get(id) {
            Term::Any(ref ids) => {
                let ids: Vec<Id> = ids.iter().map(|&id| self.opposite(id)).collect();
                self.all(ids)
            }
            Term::Minimum(end) => self.make(Term::Maximum(end.flipped())),
            Term::Maximum(end) => self.make(Term::Minimum(end.flipped())),
            Term::AtLeast(kind, min) => self.make(Term::AtMost(kind, min - 1)),
            Term::AtMost(kind, max) => self.make(Term::AtLeast(kind, max + 1)),
            Term::Format(_) | Term::Width(_) if self.purpose == Purpose::Sampling => FALSE,
            Term::Item(index, item) => {
                let item = self.not(item);
                self.occupied(index, item)
            }
            Term::Items(from, item) => {
                let item = self.not(item);
                self.make(Term::Contains { from, item, count: 1 })
            }
            Term::Contains { from, item, count: 1 } => {
                let item = self.not(item);
                self.make(Term::Items(from, item))
            }
            Term::Required(ref names) if names.len() == 1 => self.property(&names[0], FALSE),
            Term::Properties(ref named) if named.len() == 1 => {
                let value = self.not(named[0].1);
                self.present(&named[0].0, value)
            }
            _ => self.not(id),
        };
        self.opposites.insert(id, opposite);
        opposite
    }

    /// Whether a projected term is a disjunction, which [`Store::alternatives`] can split.
    pub fn is_clause(&self, id: Id) -> bool {
        match self.term(id) {
            Term::Any(_) | Term::One(_) => true,
            Term::Not(inner) => match self.term(*inner) {
                Term::All(_) | Term::One(_) | Term::Required(_) | Term::Properties(_) => true,
                Term::Values(values) => Kind::of(&values[0]) >= Kind::Array,
                _ => false,
            },
            _ => false,
        }
    }

    /// Projected terms whose union is this clause.
    pub fn alternatives(&mut self, clause: Id, kind: Kind) -> Rc<[Id]> {
        if let Some(known) = self.alternatives.get(&(clause, kind)) {
            return known.clone();
        }
        let alternatives: Rc<[Id]> = match &*self.get(clause) {
            Term::Any(ids) => ids[..].into(),
            Term::One(ids) => self.exclusive_branches(ids, kind).into(),
            Term::Not(inner) => self.ways_to_break(*inner, kind).into(),
            _ => unreachable!("only clauses are split"),
        };
        self.alternatives.insert((clause, kind), alternatives.clone());
        alternatives
    }

    fn exclusive_branches(&mut self, branches: &[Id], kind: Kind) -> Vec<Id> {
        if branches.len() > MOST_COMPARED_BRANCHES && !self.are_tagged(branches, kind) {
            let (left, right) = branches.split_at(branches.len() / 2);
            let only_in = |(inside, outside): (&[Id], &[Id])| {
                let others = self.any(outside.iter().copied());
                let parts = [self.one(inside.to_vec()), self.opposite(others)];
                self.all(parts)
            };
            return [(left, right), (right, left)].map(only_in).into();
        }
        let mut parts: Vec<Vec<Id>> = branches.iter().map(|&branch| vec![branch]).collect();
        for (first, second) in self.overlaps(branches, kind) {
            parts[first].push(self.opposite(branches[second]));
            parts[second].push(self.opposite(branches[first]));
        }
        parts.into_iter().map(|parts| self.all(parts)).collect()
    }

    /// The pairs of branches that are not plainly disjoint.
    fn overlaps(&mut self, branches: &[Id], kind: Kind) -> Vec<(usize, usize)> {
        let mut pairs = Vec::new();
        if self.are_tagged(branches, kind) {
            return pairs;
        }
        for (second, &branch) in branches.iter().enumerate() {
            let Some(case) = Case::of(self, kind, branch) else { continue };
            for (first, &other) in branches[..second].iter().enumerate() {
                if case.and(self, other).is_some_and(|both| !both.is_plainly_empty(self, 2)) {
                    pairs.push((first, second));
                }
            }
        }
        pairs
    }

    /// Whether every branch requires one property, and no two allow it the same constant.
    fn are_tagged(&mut self, branches: &[Id], kind: Kind) -> bool {
        let facts =
            |&branch: &Id| Case::of(self, kind, branch).map(|case| ObjectFacts::of(self, &case));
        let objects: Vec<ObjectFacts> =
            branches.iter().filter(|_| kind == Kind::Object).filter_map(facts).collect();
        let is_tag = |name: &Name| {
            let mut seen = Set::default();
            objects.iter().all(|object| {
                let stated: Vec<Id> =
                    object.stated_at(self, name).into_iter().map(|id| self.resolve(id)).collect();
                let mut lists = stated
                    .iter()
                    .flat_map(|id| self.conjuncts(id))
                    .filter_map(|&id| self.values(id));
                object.required.contains(name)
                    && lists
                        .next()
                        .is_some_and(|list| list.iter().all(|tag| seen.insert(tag.clone())))
            })
        };
        objects.first().is_some_and(|first| first.required.iter().any(is_tag))
    }

    fn ways_to_break(&mut self, id: Id, kind: Kind) -> Vec<Id> {
        match &*self.get(id) {
            Term::Required(names) => names.iter().map(|name| self.property(name, FALSE)).collect(),
            Term::Properties(named) => {
                let broken = |(name, value): &(_, Id)| {
                    let value = self.not(*value);
                    self.present(name, value)
                };
                named.iter().map(broken).collect()
            }
            Term::All(parts) => {
                // Leaving a property out costs least, so it comes first.
                let mut parts = parts.clone();
                parts.sort_by_key(|&part| !matches!(self.term(part), Term::Required(_)));
                let mut ways = Vec::new();
                for part in parts {
                    match self.opposite(part) {
                        way if self.is_clause(way) => {
                            ways.extend(self.alternatives(way, kind).iter())
                        }
                        way => ways.push(way),
                    }
                }
                ways
            }
            Term::One(branches) => {
                let some = self.any(branches.iter().copied());
                let mut ways = vec![self.opposite(some)];
                for (first, second) in self.overlaps(branches, kind) {
                    ways.push(self.all([branches[first], branches[second]]));
                }
                ways
            }
            Term::Values(values) => {
                let differences = values.iter().map(|value| {
                    let same = self.spelled_out(value);
                    self.opposite(same)
                });
                let differences: Vec<Id> = differences.collect();
                vec![self.all(differences)]
            }
            _ => unreachable!("only clauses are split"),
        }
    }

    /// An array or an object, as what it asks of its length and its parts.
    fn spelled_out(&mut self, value: &Value) -> Id {
        let (kind, length) = (Kind::of(value), crate::value::length(value).unwrap_or(0));
        let mut terms = vec![Term::AtLeast(kind, length), Term::AtMost(kind, length)];
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            terms.push(Term::Item(index, self.among([item])));
        }
        for (key, item) in value.as_object().into_iter().flatten() {
            terms.push(Term::Required([key.as_str().into()].into()));
            terms.push(Term::Properties(vec![(key.as_str().into(), self.among([item]))]));
        }
        let parts: Vec<Id> = terms.into_iter().map(|term| self.make(term)).collect();
        self.all(parts)
    }
}
