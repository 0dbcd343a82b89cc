//! Cases of numbers: a range, a grid of multiples, and holes in it.

use super::{Answer, first_of};
use crate::error::Doubt;
use crate::number::{Decimal, End, Num};
use crate::term::{Case, Store, Term};
use num_bigint::BigInt;
use serde_json::Value;

/// Points of one grid that may be holes in a row, besides the listed ones.
const PATIENCE: usize = 2_000;

#[derive(Debug, Clone, Default)]
pub struct NumberFacts {
    pub low: Option<End>,
    pub high: Option<End>,
    pub steps: Vec<Num>,
    pub avoided_steps: Vec<Num>,
    /// In order.
    pub excluded: Vec<Num>,
}

impl NumberFacts {
    pub fn of(store: &Store, case: &Case) -> NumberFacts {
        let mut facts = NumberFacts::default();
        for &fact in &case.facts {
            match *store.term(fact) {
                Term::Minimum(end) if facts.low.is_none_or(|low| low.is_below(end.value)) => {
                    facts.low = Some(end);
                }
                Term::Maximum(end) if facts.high.is_none_or(|high| high.is_above(end.value)) => {
                    facts.high = Some(end);
                }
                Term::MultipleOf(step) => facts.steps.push(step),
                Term::Not(inner) => match store.term(inner) {
                    Term::MultipleOf(step) => facts.avoided_steps.push(*step),
                    Term::Values(values) => {
                        facts
                            .excluded
                            .extend(values.iter().filter_map(Value::as_number).map(Num::of));
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        facts.excluded.sort_unstable();
        facts
    }

    /// Whether it meets all but the list of exclusions.
    pub fn spans(&self, number: Num) -> bool {
        self.low.is_none_or(|low| low.is_below(number))
            && self.high.is_none_or(|high| high.is_above(number))
            && self.steps.iter().all(|&step| number.is_multiple_of(step))
            && !self.avoided_steps.iter().any(|&step| number.is_multiple_of(step))
    }

    pub fn admits(&self, number: Num) -> bool {
        self.spans(number) && self.excluded.binary_search(&number).is_err()
    }

    /// The least common multiple of the steps.
    pub fn step(&self) -> Option<Decimal> {
        self.steps.iter().map(|&step| Decimal::from(step)).reduce(|a, b| a.lcm(&b))
    }

    /// The first and the last multiple of `step` in the range, as counts of it.
    pub fn counts(&self, step: &Decimal) -> (Option<BigInt>, Option<BigInt>) {
        (self.low.map(|low| step.steps_from(low)), self.high.map(|high| step.steps_to(high)))
    }

    pub fn is_all_holes(&self, step: &Decimal) -> bool {
        self.avoided_steps.iter().any(|&avoided| step.is_multiple_of(&avoided.into()))
    }

    pub fn simplest(&self) -> Answer {
        if self.admits(Num::ZERO) { Answer::member(0.into()) } else { first_of(self.members(1)) }
    }

    /// Up to `count` members, whole and small ones first. If there are fewer, and no doubt, that is all.
    pub fn members(&self, count: usize) -> (Vec<Value>, Option<Doubt>) {
        let mut found = Vec::new();
        let doubt = self.collect(count, &mut found).filter(|_| found.len() < count);
        (found.into_iter().map(Num::to_json).collect(), doubt)
    }

    fn collect(&self, count: usize, found: &mut Vec<Num>) -> Option<Doubt> {
        let one = Decimal::new(1, 0);
        if let (Some(low), Some(high)) = (self.low, self.high)
            && low.value >= high.value
        {
            found.extend(Some(low.value).filter(|&only| self.admits(only)));
            return None;
        }
        let doubt = match self.step() {
            Some(step) => {
                self.scan(&step.lcm(&one), count, found);
                self.scan(&step, count, found)
            }
            None => {
                let tenths = (1..=24).map(|places| Decimal::new(1, -places));
                for step in [one, Decimal::new(5, -1)].into_iter().chain(tenths) {
                    self.scan(&step, count, found);
                }
                Some(Doubt::Precision)
            }
        };
        // Among very large or very small numbers, those that a float holds are far apart.
        for end in [self.low, self.high].into_iter().flatten().filter(|_| doubt.is_some()) {
            let float = end.value.to_float();
            let near =
                [float, float.next_up(), float.next_down(), float * 2.0, float * 10.0, float / 2.0];
            for number in near.into_iter().filter(|near| near.is_finite()).map(Num::from_float) {
                if found.len() < count && self.admits(number) && !found.contains(&number) {
                    found.push(number);
                }
            }
        }
        doubt
    }

    /// Adds the members on one grid, outward from zero. Gives a doubt unless it saw every point.
    fn scan(&self, step: &Decimal, count: usize, found: &mut Vec<Num>) -> Option<Doubt> {
        if found.len() >= count || self.is_all_holes(step) {
            return None;
        }
        let (first, last) = self.counts(step);
        let origin = first.iter().fold(BigInt::ZERO, |origin, first| origin.max(first.clone()));
        let origin = last.iter().fold(origin, |origin, last| origin.min(last.clone()));
        let is_inside = |point: &BigInt| {
            first.as_ref().is_none_or(|first| first <= point)
                && last.as_ref().is_none_or(|last| point <= last)
        };
        let (earlier, mut too_fine) = (found.len(), 0);
        for distance in 0..count.saturating_mul(8) + self.excluded.len() + PATIENCE {
            let points = [&origin + distance, &origin - distance];
            if !points.iter().any(is_inside) {
                return (too_fine > 0).then_some(Doubt::Precision);
            }
            for point in points.iter().take(distance + 1).filter(|point| is_inside(point)) {
                match step.times(point).to_num() {
                    Some(number) if self.admits(number) && !found[..earlier].contains(&number) => {
                        found.push(number);
                    }
                    None => too_fine += 1,
                    _ => {}
                }
                if found.len() == count || too_fine > 20 {
                    return Some(Doubt::Precision);
                }
            }
        }
        Some(Doubt::Budget)
    }
}
