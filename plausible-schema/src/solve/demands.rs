//! Meeting a demand for some item or key, by saying which.
//!
//! Positions and names that no term singles out are interchangeable, so one of each sort stands
//! for them all, and the ways are finitely many.

use super::regions::{Regions, Spare};
use super::{Round, Solver};
use crate::document::Name;
use crate::error::Doubt;
use crate::hash::Set;
use crate::term::{Case, FALSE, Id, Purpose, Store, TRUE, Term};
use crate::value::Kind;

const MOST_PLACED_AT_ONCE: u64 = 10_000;
/// With no more tests than this, every region is tried, and so the shortest key is found.
const FEW_TESTS: usize = 5;

/// What the terms of a case single out.
#[derive(Default)]
struct Mentions {
    /// Positions from here on are alike.
    horizon: usize,
    names: Vec<Name>,
    key_tests: Vec<Id>,
    seen: Set<Id>,
}

impl Mentions {
    fn of(store: &Store, case: &Case) -> Mentions {
        let mut mentions = Mentions::default();
        case.terms().for_each(|term| mentions.add(store, term));
        mentions.names.sort();
        mentions.names.dedup();
        mentions.key_tests.sort_unstable();
        mentions.key_tests.dedup();
        mentions
    }

    fn add(&mut self, store: &Store, id: Id) {
        if !self.seen.insert(id) {
            return;
        }
        match store.term(id) {
            Term::Item(index, _) | Term::Twins(_, index) => {
                self.horizon = self.horizon.max(index + 1)
            }
            Term::Items(from, _) | Term::Contains { from, .. } => {
                self.horizon = self.horizon.max(*from)
            }
            Term::Required(names) => self.names.extend_from_slice(names),
            Term::Properties(named) => {
                self.names.extend(named.iter().map(|(name, _)| name.clone()))
            }
            Term::Names(test) => self.key_tests.push(*test),
            Term::Entries { keys, .. } => {
                let (names, patterns) =
                    store.excluded_keys(*keys).unwrap_or((Vec::new(), vec![*keys]));
                self.names.extend(names.into_iter().map(Name::from));
                self.key_tests.extend(patterns);
            }
            Term::Values(values) => {
                let arrays = values.iter().filter_map(|value| value.as_array());
                self.horizon = arrays.map(Vec::len).fold(self.horizon, usize::max);
                let keys = values.iter().filter_map(|value| value.as_object()).flatten();
                self.names.extend(keys.map(|(key, _)| Name::from(key.as_str())));
            }
            other => other.children().into_iter().for_each(|child| self.add(store, child)),
        }
    }
}

impl Solver {
    /// [`Solver::ways_to_meet`], asked from outside a search.
    pub fn placements(&mut self, case: &Case, demand: Id) -> Vec<Id> {
        self.refuel();
        self.round = Round::default();
        self.ways_to_meet(case, demand).0
    }

    /// Terms that each imply the demand. If the case has a member then so has one of them with it,
    /// and one as small, unless there is a doubt.
    pub(super) fn ways_to_meet(&mut self, case: &Case, demand: Id) -> (Vec<Id>, Option<Doubt>) {
        let mentions = Mentions::of(&self.store, case);
        self.spend((mentions.seen.len() + mentions.names.len() + mentions.horizon) as u64 / 4);
        let store = &mut self.store;
        // Samples are better for not always having the wanted item first.
        let last = mentions.horizon + if store.purpose == Purpose::Sampling { 2 } else { 0 };
        let denied = match *store.term(demand) {
            Term::Contains { from, item, count } => {
                let is_alone = case.open().count() == 1 && from >= mentions.horizon;
                let mut ways = Vec::new();
                if (4..=MOST_PLACED_AT_ONCE).contains(&count) {
                    ways.push(run_of(store, from..from + count as usize, item));
                }
                if ways.is_empty() || !is_alone {
                    ways.extend((from..=last).map(|at| first_match(store, at, item, count)));
                }
                return (ways, None);
            }
            Term::Not(denied) => denied,
            _ => unreachable!("it is a demand"),
        };
        match *store.term(denied) {
            Term::Contains { from, item, count } => {
                (fewer_than(store, from, from >= mentions.horizon, item, count), None)
            }
            Term::Entries { keys, value } => self.some_entry(case, &mentions, keys, value),
            Term::Names(allowed) => {
                let keys = store.not(allowed);
                self.some_entry(case, &mentions, keys, FALSE)
            }
            _ => {
                let pairs = (1..=last.min(200) + 1)
                    .flat_map(|second| (0..second).map(move |first| (first, second)));
                let ways = pairs.map(|(first, second)| {
                    let parts =
                        [store.make(Term::Twins(first, second)), store.occupied(second, TRUE)];
                    store.all(parts)
                });
                (ways.collect(), (last > 200).then_some(Doubt::Budget))
            }
        }
    }

    /// The tests, with those last that only bring a key of `keys` under one more rule of the case.
    fn tests_dividing(&mut self, case: &Case, keys: Id, tests: &[Id]) -> (Vec<Id>, Spare) {
        let mut telling = Mentions::default();
        for term in case.terms() {
            if let Term::Entries { keys: ruled, .. } = *self.store.term(term)
                && (matches!(self.store.term(ruled), Term::Pattern(_))
                    || self.store.all([ruled, keys]) == FALSE)
            {
                continue;
            }
            telling.add(&self.store, term);
        }
        let (mut first, last): (Vec<Id>, Vec<Id>) =
            tests.iter().partition(|test| telling.key_tests.contains(test));
        // Every other demand may need a key too. Padding can repeat this one's value.
        let is_about_keys =
            |id: &&Id| matches!(self.store.term(**id), Term::Entries { .. } | Term::Names(_));
        let needed = telling.seen.iter().filter(is_about_keys).count() as u64 + 1;
        let spare =
            Spare { tests: if last.len() > FEW_TESTS { last.len() } else { 0 }, keys: needed };
        if spare.tests == 0 {
            return (tests.to_vec(), spare);
        }
        first.extend(last);
        (first, spare)
    }

    /// Some key in `keys` has a value outside `usual`.
    fn some_entry(
        &mut self,
        case: &Case,
        mentions: &Mentions,
        keys: Id,
        usual: Id,
    ) -> (Vec<Id>, Option<Doubt>) {
        let unnamed = self.store.other_keys(&mentions.names, &[]);
        let within = self.store.all([unnamed, keys]);
        let (tests, spare) = self.tests_dividing(case, keys, &mentions.key_tests);
        let mut regions = Regions::new(&mut self.store, within, &tests, spare);
        let is_possible =
            |name: &&Name| self.store.verdict(keys, &(&***name).into()) != Some(false);
        let mut names: Vec<Name> = mentions.names.iter().filter(is_possible).cloned().collect();
        names.extend(std::iter::from_fn(|| regions.next(self)).map(|region| region.example));
        let value = self.store.not(usual);
        (names.iter().map(|name| self.store.present(name, value)).collect(), regions.doubt)
    }
}

fn run_of(store: &mut Store, positions: std::ops::Range<usize>, item: Id) -> Id {
    let mut parts = vec![store.make(Term::AtLeast(Kind::Array, positions.end as u64))];
    parts.extend(positions.map(|index| store.make(Term::Item(index, item))));
    store.all(parts)
}

/// One of `count` matches is here, and the rest come after.
fn first_match(store: &mut Store, index: usize, item: Id, count: u64) -> Id {
    let parts = [
        Term::AtLeast(Kind::Array, count.saturating_add(index as u64)),
        Term::Item(index, item),
        Term::Contains { from: index + 1, item, count: count - 1 },
    ];
    let parts = parts.map(|part| store.make(part));
    store.all(parts)
}

/// The item at `from` does not match, or it does and fewer follow. Among positions that are alike,
/// any match can be taken to come first.
fn fewer_than(store: &mut Store, from: usize, are_alike: bool, item: Id, count: u64) -> Vec<Id> {
    let mut later = |count| {
        let too_many = store.make(Term::Contains { from: from + 1, item, count });
        store.opposite(too_many)
    };
    let (as_many, one_fewer, other) = (later(count), later(count - 1), store.not(item));
    let missing = match are_alike {
        true => [store.make(Term::Items(from, other)), TRUE],
        false => [store.make(Term::Item(from, other)), as_many],
    };
    let matching = [store.occupied(from, item), one_fewer];
    vec![store.all(missing), store.all(matching)]
}
