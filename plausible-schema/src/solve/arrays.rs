//! The shortest array that meets a case's facts.

use super::{Answer, Outsize, Solver};
use crate::error::Doubt;
use crate::hash::Table;
use crate::limits::MEMBER_SIZE;
use crate::number::Num;
use crate::term::{ArrayFacts, Case, Id, TRUE, Term};
use crate::value::Kind;
use serde_json::Value;

impl Solver {
    pub(super) fn array(&mut self, case: &Case) -> Answer {
        let facts = ArrayFacts::of(&mut self.store, case);
        if facts.min > facts.max || (facts.unique && facts.twins.is_some()) {
            return Answer::Empty;
        }
        // One past the limit is enough to be refused, unless an item has no member at all.
        let length = facts.min.min(MEMBER_SIZE + 1) as usize;
        let positions = || (0..length).map(|index| facts.item_at(index));
        match self
            .each(positions(), Outsize::new(Kind::Array, facts.min), |index| index.to_string())
        {
            Err(Answer::Outsize(_))
                if facts.prefix.len() > length
                    || (facts.unique && length > 1 && !self.has_endless_items(&facts)) =>
            {
                Answer::Unknown(Doubt::TooLarge)
            }
            Err(answer) => answer,
            Ok(_) if facts.unique && length > 1 => {
                self.distinct_items(&positions().collect::<Vec<_>>())
            }
            Ok(items) => Answer::member(items.iter().map(|item| item.value.clone()).collect()),
        }
    }

    /// Whether every position allows any string, or any integer.
    fn has_endless_items(&mut self, facts: &ArrayFacts) -> bool {
        let whole = self.store.make(Term::MultipleOf(Num::ONE));
        let mut kinds = [Kind::String, Kind::Number].into_iter();
        facts.prefix.is_empty()
            && kinds.any(|kind| [TRUE, whole].contains(&self.store.project(facts.rest, kind)))
    }

    /// A matching of positions to values. As many candidates as positions are enough for each.
    fn distinct_items(&mut self, positions: &[Id]) -> Answer {
        let (mut candidates, mut doubt) = (Table::default(), None);
        for &term in positions {
            candidates.entry(term).or_insert_with(|| {
                let (members, why) = self.several(term, positions.len() as u64);
                doubt = doubt.or(why);
                members
            });
        }
        let none = doubt.map_or(Answer::Empty, Answer::Unknown);
        if let [only] = &candidates.values().collect::<Vec<_>>()[..] {
            return if only.len() < positions.len() {
                none
            } else {
                Answer::member(only[..].into())
            };
        }
        if !self.spend((positions.len() as u64).pow(2) / 64) || positions.len() > 2_000 {
            return Answer::Unknown(Doubt::Budget);
        }
        let options: Vec<&[Value]> = positions.iter().map(|term| &candidates[term][..]).collect();
        let mut holders = Table::default();
        for position in 0..positions.len() {
            if !seat(position, &options, &mut holders, &mut vec![false; positions.len()]) {
                return none;
            }
        }
        let mut items = vec![Value::Null; positions.len()];
        holders.into_iter().for_each(|(value, position)| items[position] = value.clone());
        Answer::member(items.into())
    }
}

/// Gives a position a value, moving others along if it must.
fn seat<'v>(
    position: usize,
    options: &[&'v [Value]],
    holders: &mut Table<&'v Value, usize>,
    moved: &mut [bool],
) -> bool {
    if std::mem::replace(&mut moved[position], true) {
        return false;
    }
    let free = options[position].iter().find(|value| !holders.contains_key(value));
    let value = free.or_else(|| {
        options[position].iter().find(|value| seat(holders[value], options, holders, moved))
    });
    value.map(|value| holders.insert(value, position)).is_some()
}
