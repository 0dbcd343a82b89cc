//! Whether a term holds of a value.

use super::{Id, Purpose, Store, Term};
use crate::hash::Table;
use crate::number::Num;
use crate::value::{Kind, are_distinct, compare, is_among, length};
use serde_json::Value;

/// Most evaluations end before a memo would pay for itself.
const STEPS_BEFORE_MEMO: u32 = 200;

struct Evaluation<'s> {
    store: &'s Store,
    met_format: bool,
    met_unsure: bool,
    steps: u32,
    memo: Table<(Id, *const Value), bool>,
}

impl Store {
    /// With formats taken to hold.
    pub fn holds(&self, term: Id, value: &Value) -> bool {
        Evaluation::new(self).holds(term, value)
    }

    /// `None` if an unknown test was consulted, as a format is in rewriting.
    pub fn verdict(&self, term: Id, value: &Value) -> Option<bool> {
        let mut evaluation = Evaluation::new(self);
        let holds = evaluation.holds(term, value);
        let needs_format = evaluation.met_format && self.purpose == Purpose::Rewriting;
        (!needs_format && !evaluation.met_unsure).then_some(holds)
    }
}

impl<'s> Evaluation<'s> {
    fn new(store: &'s Store) -> Self {
        Evaluation { store, met_format: false, met_unsure: false, steps: 0, memo: Table::default() }
    }

    fn holds(&mut self, id: Id, value: &Value) -> bool {
        self.steps = self.steps.saturating_add(1);
        if self.steps < STEPS_BEFORE_MEMO || !self.store.term(id).is_connective() {
            return self.afresh(id, value);
        }
        if let Some(&known) = self.memo.get(&(id, value)) {
            return known;
        }
        let holds = self.afresh(id, value);
        self.memo.insert((id, value), holds);
        holds
    }

    /// A key is a temporary, whose address must not be remembered.
    fn holds_of_key(&mut self, id: Id, key: &str) -> bool {
        let mut inner = Evaluation::new(self.store);
        let holds = inner.holds(id, &key.into());
        self.met_format |= inner.met_format;
        holds
    }

    fn afresh(&mut self, id: Id, value: &Value) -> bool {
        match (self.store.term(id), value) {
            (Term::All(ids), _) => ids.iter().all(|&id| self.holds(id, value)),
            (Term::Any(ids), _) => ids.iter().any(|&id| self.holds(id, value)),
            (Term::One(ids), _) => {
                ids.iter().filter(|&&id| self.holds(id, value)).take(2).count() == 1
            }
            (Term::Not(id), _) => !self.holds(*id, value),
            (Term::Ref(_), _) => self.holds(self.store.resolve(id), value),
            (Term::Kinds(kinds), _) => kinds.has(Kind::of(value)),
            (Term::Values(values), _) => is_among(value, values),
            (Term::Minimum(end), Value::Number(number)) => end.is_below(Num::of(number)),
            (Term::Maximum(end), Value::Number(number)) => end.is_above(Num::of(number)),
            (Term::MultipleOf(step), Value::Number(number)) => {
                Num::of(number).is_multiple_of(*step)
            }
            (Term::AtLeast(kind, min), _) if *kind == Kind::of(value) => {
                length(value) >= Some(*min)
            }
            (Term::AtMost(kind, max), _) if *kind == Kind::of(value) => length(value) <= Some(*max),
            (Term::Pattern(pattern), Value::String(text)) => pattern.matches(text),
            (Term::Format(_), Value::String(_)) => {
                self.met_format = true;
                true
            }
            (Term::Unsure(kind, _), _) => {
                self.met_unsure |= *kind == Kind::of(value);
                true
            }
            (Term::Item(index, id), Value::Array(items)) => {
                items.get(*index).is_none_or(|item| self.holds(*id, item))
            }
            (Term::Items(from, id), Value::Array(items)) => {
                items.iter().skip(*from).all(|item| self.holds(*id, item))
            }
            (Term::Contains { from, item: id, count }, Value::Array(items)) => {
                items.iter().skip(*from).filter(|item| self.holds(*id, item)).count() as u64
                    >= *count
            }
            (Term::Unique, Value::Array(items)) => are_distinct(items),
            (Term::Twins(first, second), Value::Array(items)) => {
                items.get(*second).is_none_or(|twin| compare(&items[*first], twin).is_eq())
            }
            (Term::Required(names), Value::Object(entries)) => {
                names.iter().all(|name| entries.contains_key(&**name))
            }
            (Term::Properties(named), Value::Object(entries)) => {
                entries.iter().all(|(key, value)| {
                    let found = named.binary_search_by(|(name, _)| (**name).cmp(key));
                    found.map_or(true, |at| self.holds(named[at].1, value))
                })
            }
            (Term::Entries { keys, value: id }, Value::Object(entries)) => entries
                .iter()
                .all(|(key, value)| !self.holds_of_key(*keys, key) || self.holds(*id, value)),
            (Term::Names(id), Value::Object(entries)) => {
                entries.keys().all(|key| self.holds_of_key(*id, key))
            }
            _ => true,
        }
    }
}
