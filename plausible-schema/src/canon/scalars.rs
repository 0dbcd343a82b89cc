//! The facts of numbers and of strings, merged and tightened.

use super::Rewriter;
use crate::number::{Decimal, End, Num};
use crate::solve::{NumberFacts, StringFacts};
use crate::term::{Case, Id, Term};
use crate::value::Kind;
use serde_json::Value;

impl Rewriter {
    pub(super) fn number_facts(&mut self, case: &Case) -> Vec<Id> {
        let mut facts = NumberFacts::of(self.store(), case);
        let store = self.store();
        if facts.low.is_some()
            && facts.high.is_some()
            && let (only, None) = facts.members(2)
            && only.len() < 2
        {
            return vec![store.among(&only)];
        }
        tighten(&mut facts);
        let mut terms = Vec::new();
        terms.extend(facts.low.map(Term::Minimum));
        terms.extend(facts.high.map(Term::Maximum));
        terms.extend(facts.steps.iter().copied().map(Term::MultipleOf));
        for &step in &facts.avoided_steps {
            terms.push(Term::Not(store.make(Term::MultipleOf(step))));
        }
        let holes = facts.excluded.iter().filter(|&&number| facts.spans(number));
        terms.push(Term::Not(store.among(&holes.map(|hole| hole.to_json()).collect::<Vec<_>>())));
        terms.into_iter().map(|term| store.make(term)).collect()
    }

    pub(super) fn string_facts(&mut self, case: &Case) -> Vec<Id> {
        let facts = StringFacts::of(self.store(), case);
        let store = self.store();
        let is_kept = |fact: &Id| match store.term(*fact) {
            Term::Not(inner) => store.values(*inner).is_none(),
            term => matches!(term, Term::Pattern(_) | Term::Format(_)),
        };
        let mut parts: Vec<Id> = case.facts.iter().copied().filter(is_kept).collect();
        if facts.max == 0 {
            parts.push(store.among([&Value::from("")]));
            return parts;
        }
        let (empty, holes): (Vec<&String>, _) = facts
            .excluded
            .iter()
            .filter(|text| facts.spans(text))
            .partition(|text| text.is_empty());
        let holes =
            store.among(&holes.into_iter().map(|hole| hole.as_str().into()).collect::<Vec<_>>());
        let min = facts.min.max(u64::from(!empty.is_empty()));
        let terms = [
            Term::AtLeast(Kind::String, min),
            Term::AtMost(Kind::String, facts.max),
            Term::Not(holes),
        ];
        parts.extend(terms.map(|term| store.make(term)));
        parts
    }
}

/// Leaves one step if it can be written, no avoided step that another implies, and ends on members.
fn tighten(facts: &mut NumberFacts) {
    for steps in [&mut facts.steps, &mut facts.avoided_steps] {
        steps.sort_unstable();
        steps.dedup();
    }
    let avoided = facts.avoided_steps.clone();
    let is_implied =
        |step: Num| avoided.iter().any(|&other| other < step && step.is_multiple_of(other));
    facts.avoided_steps.retain(|&step| !is_implied(step));
    let step = facts.step();
    if let Some(single) = step.as_ref().filter(|_| facts.steps.len() > 1).and_then(Decimal::to_num)
    {
        facts.steps = vec![single];
    }
    if facts.low.is_none() && facts.high.is_none() {
        return;
    }
    let Some(step) = step else {
        let opened = |end: End| End { exclusive: !facts.admits(end.value), ..end };
        (facts.low, facts.high) = (facts.low.map(opened), facts.high.map(opened));
        return;
    };
    let (first, last) = facts.counts(&step);
    let inward = |count, direction: i32| {
        let points = (0..facts.excluded.len() as i32 + 64).map(|moved| &count + moved * direction);
        let mut numbers = points.map_while(|point| step.times(&point).to_num());
        numbers.find(|&number| facts.admits(number)).map(|value| End { value, exclusive: false })
    };
    (facts.low, facts.high) = (
        first.and_then(|first| inward(first, 1)).or(facts.low),
        last.and_then(|last| inward(last, -1)).or(facts.high),
    );
}
