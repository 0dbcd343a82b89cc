//! The facts of arrays and of objects, merged and tightened.

use super::Rewriter;
use crate::document::Name;
use crate::term::{ArrayFacts, Case, FALSE, Id, ObjectFacts, TRUE, Term};
use crate::value::Kind;
use serde_json::Value;
use std::collections::BTreeMap;

/// What picks out some keys, and the term for their values.
type Rules<K> = Vec<(K, Id)>;

impl Rewriter {
    pub(super) fn array_facts(&mut self, case: &Case) -> Vec<Id> {
        let facts = ArrayFacts::of(self.store(), case);
        let (mut max, mut items) = (facts.max, Vec::new());
        for &item in facts.prefix.iter().chain([&facts.rest]) {
            match if (items.len() as u64) < max { self.schema(item) } else { FALSE } {
                FALSE => max = max.min(items.len() as u64),
                item => items.push(item),
            }
        }
        // The last position that can be filled speaks for all later ones.
        let rest = items.pop().unwrap_or(TRUE);
        while items.last() == Some(&rest) {
            items.pop();
        }
        if let Some(values) =
            self.solver.store.values(rest).filter(|_| facts.unique && items.is_empty())
        {
            max = max.min(values.len() as u64);
        }
        let mut terms = vec![
            Term::AtLeast(Kind::Array, facts.min),
            Term::AtMost(Kind::Array, max),
            Term::Items(items.len(), rest),
        ];
        terms.extend(items.into_iter().enumerate().map(|(index, item)| Term::Item(index, item)));
        terms.extend((facts.unique && max > 1).then_some(Term::Unique));
        terms.into_iter().map(|term| self.store().make(term)).collect()
    }

    pub(super) fn object_facts(&mut self, case: &Case) -> Vec<Id> {
        let facts = ObjectFacts::of(self.store(), case);
        let names = self.names(facts.names);
        let nothing = self.store().make(Term::AtMost(Kind::Object, 0));
        if facts.max == 0 || names == nothing {
            return vec![nothing];
        }
        let (matching, others) = self.merged_rules(&facts);
        let named = self.named(&facts, &others);
        let is_closed = others.contains(&(Vec::new(), FALSE));
        if is_closed && named.is_empty() {
            return vec![nothing];
        }
        let store = self.store();
        let mut terms: Vec<Term> =
            matching.into_iter().map(|(keys, value)| Term::Entries { keys, value }).collect();
        for (patterns, value) in others {
            let keys = store.other_keys(named.iter().map(|(name, _)| name), &patterns);
            terms.push(Term::Entries { keys, value });
        }
        if facts.min > facts.required.len() as u64 {
            terms.push(Term::AtLeast(Kind::Object, facts.min));
        }
        if !is_closed || facts.max < named.len() as u64 {
            terms.push(Term::AtMost(Kind::Object, facts.max));
        }
        terms.extend([Term::Properties(named), Term::Required(facts.required.into())]);
        terms.into_iter().map(|term| store.make(term)).chain([names]).collect()
    }

    pub(super) fn names(&mut self, allowed: Id) -> Id {
        let projected = self.store().project(allowed, Kind::String);
        let term = match self.body(projected, Kind::String) {
            FALSE => Term::AtMost(Kind::Object, 0),
            allowed => Term::Names(allowed),
        };
        self.store().make(term)
    }

    /// One rule for each pattern, and one for each set of patterns that other keys avoid.
    fn merged_rules(&mut self, facts: &ObjectFacts) -> (Rules<Id>, Rules<Vec<Id>>) {
        let (mut matching, mut others) = (BTreeMap::new(), BTreeMap::new());
        for &(keys, value) in &facts.rules {
            match self.solver.store.excluded_keys(keys) {
                Some((_, patterns)) => others.entry(patterns).or_insert_with(Vec::new).push(value),
                None => matching.entry(keys).or_insert_with(Vec::new).push(value),
            }
        }
        (self.merged(matching), self.merged(others))
    }

    fn merged<K>(&mut self, rules: BTreeMap<K, Vec<Id>>) -> Rules<K> {
        let merged = rules.into_iter().map(|(keys, values)| {
            let value = self.store().all(values);
            (keys, self.schema(value))
        });
        merged.filter(|rule| rule.1 != TRUE).collect()
    }

    /// The names that differ from other keys. A rule for other keys comes to exclude all of them,
    /// so each takes over the rules that reached it before. Patterns go on applying to them.
    fn named(&mut self, facts: &ObjectFacts, others: &[(Vec<Id>, Id)]) -> Vec<(Name, Id)> {
        let mut for_others = facts.rules.clone();
        for_others.retain(|(keys, _)| !matches!(self.solver.store.term(*keys), Term::Pattern(_)));
        let mut named = Vec::new();
        for name in facts.known_names(self.store()) {
            let store = self.store();
            let key = if for_others.is_empty() { Value::Null } else { (&*name).into() };
            let mut parts = facts.stated_at(store, &name);
            parts.extend(
                for_others.iter().filter(|rule| store.holds(rule.0, &key)).map(|rule| rule.1),
            );
            let is_other =
                |patterns: &[Id]| !patterns.iter().any(|&pattern| store.holds(pattern, &key));
            let unnamed: Vec<Id> =
                others.iter().filter(|rule| is_other(&rule.0)).map(|rule| rule.1).collect();
            let (value, if_unnamed) = (store.all(parts), store.all(unnamed));
            let value = self.schema(value);
            if value != if_unnamed {
                named.push((name, value));
            }
        }
        named
    }
}
