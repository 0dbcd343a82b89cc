//! Cases: conjunctions of projected terms, sorted by how much work each still needs.

use super::{FALSE, Id, Store, TRUE, Term};
use crate::document::Name;
use crate::value::Kind;
use serde_json::Value;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct Case {
    pub kind: Kind,
    /// Atoms that a builder can meet directly.
    pub facts: Vec<Id>,
    /// Disjunctions.
    pub clauses: Vec<Id>,
    /// Terms about some item or key, which one being still open.
    pub demands: Vec<Id>,
    /// Clauses and demands that have been split, and so hold.
    settled: Vec<Id>,
    /// Terms that a search has already tried along with this case, and need not try again.
    pub explored: Vec<Id>,
}

impl Case {
    /// `None` if the projected term contradicts itself on its face.
    pub fn of(store: &Store, kind: Kind, term: Id) -> Option<Case> {
        let (facts, clauses, demands, settled, explored) = Default::default();
        let mut case = Case { kind, facts, clauses, demands, settled, explored };
        case.assume(store, term).then_some(case)
    }

    pub fn and(&self, store: &Store, term: Id) -> Option<Case> {
        let mut case = self.clone();
        case.assume(store, term).then_some(case)
    }

    /// This case, with one of its clauses or demands taken as met.
    pub fn without(&self, open: Id) -> Case {
        let mut case = self.forgetting(open);
        case.settled.push(open);
        case
    }

    /// This case, as if it had never had one of its clauses or demands.
    pub fn forgetting(&self, open: Id) -> Case {
        let mut case = self.clone();
        case.clauses.retain(|&id| id != open);
        case.demands.retain(|&id| id != open);
        case
    }

    pub fn open(&self) -> impl Iterator<Item = Id> {
        self.clauses.iter().chain(&self.demands).copied()
    }

    pub fn terms(&self) -> impl Iterator<Item = Id> {
        self.facts.iter().copied().chain(self.open())
    }

    fn has(&self, id: Id) -> bool {
        [&self.facts, &self.clauses, &self.demands, &self.settled]
            .iter()
            .any(|ids| ids.contains(&id))
    }

    fn assume(&mut self, store: &Store, id: Id) -> bool {
        if self.explored.contains(&id) {
            return false;
        }
        let term = store.term(id);
        if let Term::All(ids) = term {
            return ids.iter().all(|&id| self.assume(store, id));
        }
        let is_denied = |denial: Id| store.conjuncts(&denial).iter().all(|&part| self.has(part));
        if store.entry(id).negation.is_some_and(is_denied) {
            return false;
        }
        let is_demand = match term {
            Term::Not(inner) => matches!(
                store.term(*inner),
                Term::Contains { .. } | Term::Unique | Term::Entries { .. } | Term::Names(_)
            ),
            _ => matches!(term, Term::Contains { .. }),
        };
        match () {
            () if self.has(id) => {}
            () if is_demand => self.demands.push(id),
            () if store.is_clause(id) => self.clauses.push(id),
            () => self.facts.push(id),
        }
        true
    }

    /// A list that holds every member, if the case has one.
    pub fn candidates(&self, store: &Store) -> Option<Arc<[Value]>> {
        let listed = self.facts.iter().filter_map(|&id| match store.term(id) {
            Term::Values(values) => Some(values),
            _ => None,
        });
        listed.min_by_key(|values| values.len()).cloned().or_else(|| match self.kind {
            Kind::Null => Some([Value::Null].into()),
            Kind::Boolean => Some([false.into(), true.into()].into()),
            _ => None,
        })
    }

    /// `None` if it depends on a format.
    pub fn verdict(&self, store: &Store, value: &Value) -> Option<bool> {
        let mut verdict = Some(true);
        for term in self.terms() {
            match store.verdict(term, value) {
                Some(false) => return Some(false),
                other => verdict = verdict.and(other),
            }
        }
        verdict
    }

    pub fn has_unsure_fact(&self, store: &Store) -> bool {
        self.facts.iter().any(|&fact| {
            let atom = if let Term::Not(inner) = store.term(fact) { *inner } else { fact };
            matches!(store.term(atom), Term::Unsure(..))
        })
    }

    /// The least and the greatest length that the facts state.
    pub fn lengths(&self, store: &Store) -> (u64, u64) {
        self.facts.iter().fold((0, u64::MAX), |(min, max), &id| match *store.term(id) {
            Term::AtLeast(_, length) => (min.max(length), max),
            Term::AtMost(_, length) => (min, max.min(length)),
            _ => (min, max),
        })
    }

    /// A test that needs no search, and catches what keeps real `oneOf` branches apart: clashing
    /// constants, types and required names, to this depth.
    pub fn is_plainly_empty(&self, store: &mut Store, depth: u32) -> bool {
        if let Some(values) = self.candidates(store) {
            return values.iter().all(|value| self.verdict(store, value) == Some(false));
        }
        let (min, max) = self.lengths(store);
        if min > max {
            return true;
        }
        if self.kind == Kind::Object {
            let object = ObjectFacts::of(store, self);
            for name in &object.required {
                let value = object.value_at(store, name);
                if value == FALSE || (depth > 0 && store.is_plainly_empty(value)) {
                    return true;
                }
            }
        }
        depth > 0
            && self.clauses.len() <= 2
            && self.clauses.iter().any(|&clause| match &*store.get(clause) {
                Term::Any(branches) | Term::One(branches) if branches.len() <= 16 => {
                    let rest = self.without(clause);
                    branches.iter().all(|&branch| {
                        rest.and(store, branch)
                            .is_none_or(|case| case.is_plainly_empty(store, depth - 1))
                    })
                }
                _ => false,
            })
    }
}

impl Store {
    fn is_plainly_empty(&mut self, id: Id) -> bool {
        if let Some(&known) = self.plainly_empty.get(&id) {
            return known;
        }
        let is_empty = Kind::ALL.into_iter().all(|kind| {
            let projected = self.project(id, kind);
            projected == FALSE
                || Case::of(self, kind, projected).is_none_or(|case| case.is_plainly_empty(self, 0))
        });
        self.plainly_empty.insert(id, is_empty);
        is_empty
    }
}

/// The facts of a case of arrays.
pub struct ArrayFacts {
    pub min: u64,
    pub max: u64,
    /// One term for each position that differs from the rest.
    pub prefix: Vec<Id>,
    pub rest: Id,
    pub unique: bool,
    pub twins: Option<(usize, usize)>,
}

impl ArrayFacts {
    pub fn of(store: &mut Store, case: &Case) -> ArrayFacts {
        let (min, max) = case.lengths(store);
        let (mut prefix, mut tails) = (Vec::<Vec<Id>>::new(), Vec::new());
        let (mut unique, mut twins) = (false, None);
        for &fact in &case.facts {
            let mut reach = |length: usize| prefix.resize(length.max(prefix.len()), Vec::new());
            match *store.term(fact) {
                Term::Item(index, item) => {
                    reach(index + 1);
                    prefix[index].push(item);
                }
                Term::Items(from, item) => {
                    reach(from);
                    tails.push((from, item));
                }
                Term::Twins(first, second) => {
                    reach(second + 1);
                    twins = Some((first, second));
                }
                Term::Unique => unique = true,
                _ => {}
            }
        }
        let position = |(index, own): (usize, Vec<Id>)| {
            let inherited = tails.iter().filter(|(from, _)| *from <= index).map(|tail| tail.1);
            store.all(inherited.chain(own))
        };
        let mut prefix: Vec<Id> = prefix.into_iter().enumerate().map(position).collect();
        if let Some((first, second)) = twins {
            prefix[first] = store.all([prefix[first], prefix[second]]);
            prefix[second] = prefix[first];
        }
        ArrayFacts {
            min,
            max,
            prefix,
            rest: store.all(tails.iter().map(|tail| tail.1)),
            unique,
            twins,
        }
    }

    pub fn item_at(&self, index: usize) -> Id {
        self.prefix.get(index).copied().unwrap_or(self.rest)
    }
}

/// The facts of a case of objects.
pub struct ObjectFacts {
    pub min: u64,
    pub max: u64,
    /// In order, without repeats.
    pub required: Vec<Name>,
    /// `Properties` terms.
    pub tables: Vec<Id>,
    /// Keys, and the term for their values.
    pub rules: Vec<(Id, Id)>,
    pub names: Id,
}

impl ObjectFacts {
    pub fn of(store: &mut Store, case: &Case) -> ObjectFacts {
        let (min, max) = case.lengths(store);
        let (mut required, mut tables, mut rules, mut names) = (vec![], vec![], vec![], vec![]);
        for &fact in &case.facts {
            match store.term(fact) {
                Term::Required(more) => required.extend_from_slice(more),
                Term::Properties(_) => tables.push(fact),
                Term::Entries { keys, value } => rules.push((*keys, *value)),
                Term::Names(allowed) => names.push(*allowed),
                _ => {}
            }
        }
        required.sort_unstable();
        required.dedup();
        ObjectFacts { min, max, required, tables, rules, names: store.all(names) }
    }

    /// The `Properties` terms that have this name, and what each says of it.
    pub fn declaring(&self, store: &Store, name: &str) -> impl Iterator<Item = (Id, Id)> {
        self.tables.iter().filter_map(move |&table| {
            let Term::Properties(named) = store.term(table) else { return None };
            Some((table, named[named.binary_search_by(|(known, _)| (**known).cmp(name)).ok()?].1))
        })
    }

    pub fn stated_at(&self, store: &Store, name: &str) -> Vec<Id> {
        self.declaring(store, name).map(|(_, value)| value).collect()
    }

    pub fn value_at(&self, store: &mut Store, name: &str) -> Id {
        let mut parts = self.stated_at(store, name);
        if self.names != TRUE || !self.rules.is_empty() {
            let key = name.into();
            if store.verdict(self.names, &key) == Some(false) {
                return FALSE;
            }
            let applying = self.rules.iter().filter(|(keys, _)| store.holds(*keys, &key));
            parts.extend(applying.map(|rule| rule.1));
        }
        store.all(parts)
    }

    /// Every name that a fact singles out, in order.
    pub fn known_names(&self, store: &Store) -> Vec<Name> {
        let mut known = self.required.clone();
        for &table in &self.tables {
            if let Term::Properties(named) = store.term(table) {
                known.extend(named.iter().map(|(name, _)| name.clone()));
            }
        }
        known.sort();
        known.dedup();
        let mut excluded = Vec::new();
        for (names, _) in self.rules.iter().filter_map(|rule| store.excluded_keys(rule.0)) {
            let is_new = |name: &&str| known.binary_search_by(|known| (**known).cmp(name)).is_err();
            excluded.extend(names.into_iter().filter(is_new).map(Name::from));
        }
        known.extend(excluded);
        known.sort();
        known.dedup();
        known
    }

    /// The patterns that the rules tell keys apart by.
    pub fn patterns(&self, store: &Store) -> Vec<Id> {
        let of_rule =
            |&(keys, _): &(Id, Id)| store.excluded_keys(keys).map_or(vec![keys], |keys| keys.1);
        let mut patterns: Vec<Id> = self.rules.iter().flat_map(of_rule).collect();
        patterns.sort_unstable();
        patterns.dedup();
        patterns
    }
}
