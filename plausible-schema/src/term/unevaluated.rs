//! `unevaluatedProperties` and `unevaluatedItems`, rewritten without annotations.
//!
//! Each name, pattern or position is evaluated under some condition on the whole value. So the
//! keyword says, of each: its condition holds, or what is there meets the keyword's schema.

use super::lower::Lowering;
use super::{FALSE, Id, TRUE, Term};
use crate::document::{Keyword, Name, NodeId};
use crate::error::{Cause, Error, Limit};
use crate::limits::CONDITIONAL_ANNOTATIONS;
use crate::value::{Kind, Kinds};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evaluated {
    Name(Name),
    Pattern(Id),
    AllProperties,
    /// This many leading items.
    Prefix(usize),
    Containing(Id),
    AllItems,
}

/// What a subschema evaluates in a value that meets it, and on what condition.
pub(super) type Annotations = BTreeMap<Evaluated, Id>;

/// For one set of tests that may all be out of force: the conditions that would put one of them in
/// force, and the other tests.
struct Assumption {
    escapes: Vec<Id>,
    in_force: Vec<Id>,
}

impl Lowering<'_> {
    fn annotations(&mut self, node: NodeId) -> Result<Rc<Annotations>, Error> {
        if let Some(known) = &self.annotations[node] {
            return Ok(known.clone());
        }
        let mut found = self.siblings_annotations(node)?;
        for keyword in &self.document.nodes[node].keywords {
            match keyword {
                Keyword::UnevaluatedItems(_) => found.insert(Evaluated::AllItems, TRUE),
                Keyword::UnevaluatedProperties(_) => found.insert(Evaluated::AllProperties, TRUE),
                _ => None,
            };
        }
        Ok(self.annotations[node].insert(Rc::new(found)).clone())
    }

    /// Those of every keyword here but `unevaluated*`.
    fn siblings_annotations(&mut self, node: NodeId) -> Result<Annotations, Error> {
        let mut found: BTreeMap<Evaluated, Vec<Id>> = BTreeMap::new();
        for keyword in &self.document.nodes[node].keywords {
            for evaluated in self.own_annotations(keyword)? {
                found.entry(evaluated).or_default().push(TRUE);
            }
            for (inner, guard) in self.guarded_subschemas(keyword)? {
                for (evaluated, &condition) in self.annotations(inner)?.iter() {
                    found
                        .entry(evaluated.clone())
                        .or_default()
                        .push(self.store.all([guard, condition]));
                }
            }
        }
        let joined = |(evaluated, conditions): (Evaluated, Vec<Id>)| {
            (evaluated, if conditions.contains(&TRUE) { TRUE } else { self.store.any(conditions) })
        };
        Ok(found.into_iter().map(joined).collect())
    }

    fn own_annotations(&mut self, keyword: &Keyword) -> Result<Vec<Evaluated>, Error> {
        Ok(match keyword {
            Keyword::Properties(properties) if properties.additional.is_some() => {
                vec![Evaluated::AllProperties]
            }
            Keyword::Properties(properties) => {
                let names = properties.named.iter().map(|(name, _)| Evaluated::Name(name.clone()));
                let patterns = properties.patterns.iter().map(|(pattern, _)| {
                    Evaluated::Pattern(self.store.make(Term::Pattern(pattern.clone())))
                });
                names.chain(patterns).collect()
            }
            Keyword::Items { rest: Some(_), .. } => vec![Evaluated::AllItems],
            Keyword::Items { prefix, .. } => vec![Evaluated::Prefix(prefix.len())],
            Keyword::Contains { item, evaluates: true, .. } => {
                vec![Evaluated::Containing(self.part(*item)?)]
            }
            _ => Vec::new(),
        })
    }

    /// The subschemas whose annotations count, each with the condition on which they do.
    fn guarded_subschemas(&mut self, keyword: &Keyword) -> Result<Vec<(NodeId, Id)>, Error> {
        Ok(match keyword {
            Keyword::Reference(_) | Keyword::AllOf(_) => {
                keyword.in_place().into_iter().map(|node| (node, TRUE)).collect()
            }
            Keyword::AnyOf(nodes) | Keyword::OneOf(nodes) => nodes
                .iter()
                .map(|&node| Ok((node, self.node(node)?)))
                .collect::<Result<_, Error>>()?,
            Keyword::If { condition, then, otherwise } => {
                let met = self.node(*condition)?;
                let branches =
                    [(Some(*condition), met), (*then, met), (*otherwise, self.store.not(met))];
                branches.into_iter().filter_map(|(node, guard)| Some((node?, guard))).collect()
            }
            Keyword::DependentSchema(name, node) => {
                // `present` alone holds of every array, too.
                let is_object = self.store.make(Term::Kinds(Kinds::only(Kind::Object)));
                let present = self.store.present(name, TRUE);
                vec![(*node, self.store.all([is_object, present]))]
            }
            _ => Vec::new(),
        })
    }

    fn assumptions(&self, tests: &[(Id, Id)], owner: NodeId) -> Result<Vec<Assumption>, Error> {
        let (always, conditional): (Vec<_>, Vec<_>) = tests.iter().partition(|test| test.1 == TRUE);
        if conditional.len() > CONDITIONAL_ANNOTATIONS {
            let cause = Cause::PastLimit(Limit::ConditionalAnnotations);
            return Err(Error::at(cause, &self.document.nodes[owner].pointer));
        }
        let assumption = |out_of_force: u32| {
            let mut in_force: Vec<Id> = always.iter().map(|&&(test, _)| test).collect();
            let mut escapes = Vec::new();
            for (bit, &&(test, condition)) in conditional.iter().enumerate() {
                if out_of_force >> bit & 1 == 1 {
                    escapes.push(condition)
                } else {
                    in_force.push(test)
                }
            }
            Assumption { escapes, in_force }
        };
        Ok((0..1 << conditional.len()).map(assumption).collect())
    }

    fn unless(&mut self, mut escapes: Vec<Id>, term: Term) -> Id {
        escapes.push(self.store.make(term));
        if escapes.contains(&TRUE) { TRUE } else { self.store.any(escapes) }
    }

    pub(super) fn unevaluated_properties(
        &mut self,
        owner: NodeId,
        schema: NodeId,
    ) -> Result<Id, Error> {
        let (found, value) = (self.siblings_annotations(owner)?, self.part(schema)?);
        let everything = found.get(&Evaluated::AllProperties).copied().unwrap_or(FALSE);
        let (mut names, mut patterns) = (Vec::new(), Vec::new());
        for (evaluated, &condition) in &found {
            match evaluated {
                Evaluated::Name(name) => names.push((name, condition)),
                Evaluated::Pattern(pattern) => patterns.push((*pattern, condition)),
                _ => {}
            }
        }
        let mut by_escapes: BTreeMap<Vec<Id>, Vec<(Name, Id)>> = BTreeMap::new();
        for &(name, condition) in &names {
            let key = (&**name).into();
            let matching = patterns.iter().filter(|(pattern, _)| self.store.holds(*pattern, &key));
            let escapes = matching.map(|test| test.1).chain([condition, everything]).collect();
            by_escapes.entry(escapes).or_default().push((name.clone(), value));
        }
        let mut parts = Vec::new();
        for (escapes, named) in by_escapes {
            parts.push(self.unless(escapes, Term::Properties(named)));
        }
        for Assumption { mut escapes, in_force } in self.assumptions(&patterns, owner)? {
            let keys = self.store.other_keys(names.iter().map(|(name, _)| *name), &in_force);
            escapes.push(everything);
            parts.push(self.unless(escapes, Term::Entries { keys, value }));
        }
        Ok(self.store.all(parts))
    }

    pub(super) fn unevaluated_items(&mut self, owner: NodeId, schema: NodeId) -> Result<Id, Error> {
        let (found, item) = (self.siblings_annotations(owner)?, self.part(schema)?);
        let (mut prefixes, mut tests) = (vec![(0, TRUE)], Vec::new());
        for (evaluated, &condition) in &found {
            match evaluated {
                Evaluated::Prefix(length) => prefixes.push((*length, condition)),
                Evaluated::AllItems => prefixes.push((usize::MAX, condition)),
                Evaluated::Containing(test) => tests.push((*test, condition)),
                _ => {}
            }
        }
        let mut parts = Vec::new();
        for Assumption { escapes, in_force } in self.assumptions(&tests, owner)? {
            let allowed = self.store.any(in_force.into_iter().chain([item]));
            for &(from, _) in prefixes.iter().filter(|(from, _)| *from < usize::MAX) {
                let longer = prefixes.iter().filter(|(length, _)| *length > from);
                let escapes =
                    longer.map(|prefix| prefix.1).chain(escapes.iter().copied()).collect();
                parts.push(self.unless(escapes, Term::Items(from, allowed)));
            }
        }
        Ok(self.store.all(parts))
    }
}
