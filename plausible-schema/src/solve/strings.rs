//! Cases of strings: lengths, patterns to match and to avoid, and excluded values.

use super::{Answer, Goal, Outsize, Solver, first_of};
use crate::document::Name;
use crate::error::Doubt;
use crate::hash::Table;
use crate::limits::{MEMBER_SIZE, MEMBER_TEXT};
use crate::term::{Case, Store, Term};
use crate::text::{Automaton, Pattern};
use crate::value::Kind;
use plausible_core::internal::Dice;
use serde_json::Value;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

/// By their patterns. One that would be too large is `None`.
pub type Automata = Table<Vec<(Arc<Pattern>, bool)>, Option<Arc<Automaton>>>;

/// How many strings of one length may fail a pattern that is not regular, before the next is tried.
const PATIENCE: usize = 24;
const LENGTHS_TRIED: usize = 32;

#[derive(Debug, Clone, Default)]
pub struct StringFacts {
    pub min: u64,
    pub max: u64,
    /// Each with whether it must match. In order of text.
    pub patterns: Vec<(Arc<Pattern>, bool)>,
    pub formats: Vec<Name>,
    pub avoids_format: bool,
    /// In order.
    pub excluded: Vec<String>,
}

impl StringFacts {
    pub fn of(store: &Store, case: &Case) -> StringFacts {
        let (min, max) = case.lengths(store);
        let mut facts = StringFacts { min, max, ..StringFacts::default() };
        for &fact in &case.facts {
            match store.term(fact) {
                Term::Pattern(pattern) => facts.patterns.push((pattern.clone(), true)),
                Term::Format(name) => facts.formats.push(name.clone()),
                Term::Not(inner) => match store.term(*inner) {
                    Term::Pattern(pattern) => facts.patterns.push((pattern.clone(), false)),
                    Term::Values(values) => {
                        facts
                            .excluded
                            .extend(values.iter().filter_map(Value::as_str).map(str::to_owned));
                    }
                    _ => facts.avoids_format = true,
                },
                _ => {}
            }
        }
        facts.patterns.sort_by(|a, b| a.0.source().cmp(b.0.source()));
        facts.formats.sort();
        facts.excluded.sort_unstable();
        facts
    }

    /// Whether it meets the lengths and the patterns.
    pub fn spans(&self, text: &str) -> bool {
        (self.min..=self.max).contains(&(text.chars().count() as u64))
            && self
                .patterns
                .iter()
                .all(|(pattern, wanted)| pattern.try_match(text) == Some(*wanted))
    }

    pub fn admits(&self, text: &str) -> bool {
        !self.excludes(text) && self.spans(text)
    }

    fn excludes(&self, text: &str) -> bool {
        self.excluded.binary_search_by(|excluded| excluded.as_str().cmp(text)).is_ok()
    }

    /// Checks a string that the automaton accepts against what the automaton does not know.
    pub fn passes_residue(&self, text: &str) -> bool {
        let mut irregular = self.patterns.iter().filter(|(pattern, _)| !pattern.is_regular());
        !self.excludes(text)
            && irregular.all(|(pattern, wanted)| pattern.try_match(text) == Some(*wanted))
    }

    /// Members that are found by spelling the patterns out, for when there is no automaton.
    pub fn spelled(&self, count: usize) -> Vec<Value> {
        let mut wanted = self.patterns.iter().filter(|(_, wanted)| *wanted).cycle();
        let mut dice = Dice::new(0);
        let spell = |_| match wanted.next() {
            Some((pattern, _)) => pattern.spell(Some(&mut dice)),
            None => {
                let length = self.min + dice.leaning_low(0, 8);
                (0..length).map(|_| char::from(dice.between(32, 126) as u8)).collect()
            }
        };
        let mut members = Vec::new();
        for text in (0..count.min(200) + 60).map(spell).filter(|text| self.admits(text)) {
            if members.len() < count && !members.contains(&text) {
                members.push(text);
            }
        }
        members.into_iter().map(Value::String).collect()
    }
}

impl Solver {
    pub fn automaton(&mut self, patterns: &[(Arc<Pattern>, bool)]) -> Option<Arc<Automaton>> {
        if let Some(known) = self.automata.get(patterns) {
            return known.clone();
        }
        let automaton = Automaton::new(patterns).map(Arc::new);
        self.spend(
            automaton.as_ref().map_or(10_000, |automaton| 20 + 4 * automaton.states() as u64),
        );
        self.automata.insert(patterns.to_vec(), automaton.clone());
        automaton
    }

    pub(super) fn string(&mut self, facts: &StringFacts) -> Answer {
        let answer = match self.guess(facts) {
            Some(text) => Answer::member(text.into()),
            None => match first_of(self.strings(facts, 1)) {
                unbuilt @ Answer::Unknown(Doubt::TooLarge) => {
                    self.outsize_string(facts).unwrap_or(unbuilt)
                }
                answer => answer,
            },
        };
        if facts.avoids_format && !answer.is_empty() {
            Answer::Unknown(Doubt::Format)
        } else {
            answer
        }
    }

    /// A long member, if the automaton alone can vouch for one.
    fn outsize_string(&mut self, facts: &StringFacts) -> Option<Answer> {
        let length =
            self.automaton(&facts.patterns)?.shortest(facts.min.max(MEMBER_SIZE), facts.max)?;
        let is_certain = facts.patterns.iter().all(|(pattern, _)| pattern.is_regular())
            && facts.excluded.iter().all(|text| (text.len() as u64) < length);
        is_certain.then(|| Answer::Outsize(Outsize::new(Kind::String, length)))
    }

    /// The shortest member, asked for from outside a search.
    pub fn shortest_string(&mut self, facts: &StringFacts) -> Option<String> {
        self.strings(facts, 1).0.first()?.as_str().map(str::to_owned)
    }

    /// Most cases have an obvious member, and need no automaton.
    fn guess(&self, facts: &StringFacts) -> Option<String> {
        let plain =
            (facts.min <= MEMBER_TEXT.min(facts.max)).then(|| "a".repeat(facts.min as usize));
        plain.filter(|plain| facts.admits(plain)).or_else(|| {
            let wanted =
                facts.patterns.iter().filter(|(_, wanted)| *wanted && self.goal == Goal::AnyMember);
            wanted.map(|(pattern, _)| pattern.spell(None)).find(|text| facts.admits(text))
        })
    }

    /// Up to `count` members, shortest first. If there are fewer, and no doubt, that is all.
    pub(super) fn strings(
        &mut self,
        facts: &StringFacts,
        count: usize,
    ) -> (Vec<Value>, Option<Doubt>) {
        if facts.min > facts.max || count == 0 {
            return (Vec::new(), None);
        }
        let Some(automaton) = self.automaton(&facts.patterns) else {
            let small = facts.min <= MEMBER_SIZE;
            return (if small { facts.spelled(count) } else { Vec::new() }, Some(Doubt::Budget));
        };
        let (mut members, mut from, mut abandoned) = (Vec::new(), facts.min, 0);
        while let Some(length) = automaton.shortest(from, facts.max) {
            if length > MEMBER_SIZE {
                return (members, Some(Doubt::TooLarge));
            }
            let mut failures = 0;
            let outcome = automaton.each(length, |text| {
                match facts.passes_residue(text) {
                    true => members.push(text.into()),
                    false => failures += usize::from(!facts.excludes(text)),
                }
                if members.len() == count || failures > PATIENCE { Break(()) } else { Continue(()) }
            });
            if members.len() == count {
                return (members, None);
            }
            if outcome.is_break() && members.is_empty() {
                // Neighbours in order fail alike, so look further afield.
                let mut dice = Dice::new(length);
                let mut others = (0..PATIENCE).map(|_| automaton.random(length, &mut dice, false));
                members.extend(others.find(|text| facts.passes_residue(text)).map(Value::String));
            }
            abandoned += usize::from(failures > 0);
            if members.len() == count || abandoned > LENGTHS_TRIED {
                return (members, Some(Doubt::Lookaround));
            }
            from = length + 1;
        }
        (members, (abandoned > 0).then_some(Doubt::Lookaround))
    }
}
