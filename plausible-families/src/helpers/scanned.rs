//! The nth match of a scan.

use super::{OfElement, OfParams};
use crate::{Carrier, Cost, Count, Declaration, Decline, Family, Param, Query};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// Steps cheaper than a unit of work are metered in ticks.
pub(crate) const TICKS_PER_UNIT: u64 = 16;

/// One candidate of a scan.
pub(crate) struct Step<E> {
    pub(crate) ticks: u64,
    pub(crate) found: Option<E>,
}

/// An ascending sequence that is found by trying candidates in turn. Its cost is [`Cost::Scan`]:
/// it declines once it has tried as many as the budget allows, so it never hangs, even if there is
/// no next match.
///
/// ```
/// # use plausible_families::*;
/// let evil = Scanned::new("Evil", &[], |_| Count::Infinite, |_, n| n.count_ones() % 2 == 0);
/// assert_eq!((&evil).of([]).at(3u8), Ok(6));
/// assert!(evil.of([]).budget(100).at(1_000u32).is_err());
/// ```
pub struct Scanned<E = u64> {
    name: String,
    params: Vec<Param>,
    count: OfParams<Count>,
    steps: OfParams<Box<dyn Iterator<Item = Step<E>>>>,
    /// A test that is quicker than scanning up to the element, if there is one.
    is_member: Option<OfElement<E, Result<bool, Decline>>>,
    sized: OfElement<u64, u64>,
    pub(super) repeats: bool,
    /// After this many terms in a row above a value, no later term equals it.
    pub(super) window: usize,
}

impl Scanned<u64> {
    /// The numbers from 0 up that pass `matches`. Each one tried is a unit of work.
    pub fn new(
        name: &str,
        params: &[Param],
        count: impl Fn(&Query) -> Count + Send + Sync + 'static,
        matches: impl Fn(&Query, u64) -> bool + Clone + Send + Sync + 'static,
    ) -> Scanned<u64> {
        let test = matches.clone();
        let steps = move |q: &Query| {
            let (q, matches) = (q.clone(), matches.clone());
            (0..=u64::MAX)
                .map(move |n| Step { ticks: TICKS_PER_UNIT, found: matches(&q, n).then_some(n) })
        };
        Scanned::stepping(name, params, count, steps).tested_by(move |q, &n| Ok(test(q, n)))
    }
}

impl<E: Carrier> Scanned<E> {
    /// Steps that end before the count does have run out of machine integers.
    pub(crate) fn stepping<I: Iterator<Item = Step<E>> + 'static>(
        name: &str,
        params: &[Param],
        count: impl Fn(&Query) -> Count + Send + Sync + 'static,
        steps: impl Fn(&Query) -> I + Send + Sync + 'static,
    ) -> Scanned<E> {
        Scanned {
            name: name.to_owned(),
            params: params.to_vec(),
            count: Box::new(count),
            steps: Box::new(move |q| Box::new(steps(q))),
            is_member: None,
            sized: Box::new(|_, &size| size),
            repeats: false,
            window: 1,
        }
    }

    pub(crate) fn tested_by(
        self,
        is_member: impl Fn(&Query, &E) -> Result<bool, Decline> + Send + Sync + 'static,
    ) -> Scanned<E> {
        Scanned { is_member: Some(Box::new(is_member)), ..self }
    }

    /// Sets the largest rank that is drawn at a size, for matches that are rarer or commoner than
    /// usual. By default it is the size itself.
    #[must_use]
    pub fn sized_by(self, sized: impl Fn(&Query, u64) -> u64 + Send + Sync + 'static) -> Self {
        Scanned { sized: Box::new(move |q, &size| sized(q, size)), ..self }
    }

    /// Shows `decide` each term and its rank until it answers.
    fn scan<T>(
        &self,
        q: &Query,
        mut decide: impl FnMut(u64, E) -> Option<T>,
    ) -> Result<T, Decline> {
        let (mut ticks_left, mut rank) = (q.budget.saturating_mul(TICKS_PER_UNIT), 0);
        for Step { ticks, found } in (self.steps)(q) {
            ticks_left = ticks_left.checked_sub(ticks).ok_or_else(|| spent(q))?;
            if let Some(term) = found {
                if let Some(answer) = decide(rank, term) {
                    return Ok(answer);
                }
                rank += 1;
            }
        }
        Err(Decline::NeedsBigIntegers)
    }
}

fn spent(q: &Query) -> Decline {
    Decline::OverBudget { work: None, budget: q.budget }
}

impl<E: Carrier> Family for Scanned<E> {
    type Element = E;

    fn name(&self) -> &str {
        &self.name
    }

    fn params(&self) -> &[Param] {
        &self.params
    }

    fn declare(&self, _: &Query) -> Declaration {
        Declaration { count: Cost::Closed, repeats: self.repeats, ..Declaration::all(Cost::Scan) }
    }

    fn count(&self, q: &Query) -> Result<Count, Decline> {
        Ok((self.count)(q))
    }

    fn unrank(&self, q: &Query, rank: &BigUint) -> Result<E, Decline> {
        // Every term costs a tick at least, so a rank past this needs no scan to be refused.
        let within_reach = rank.to_u64().filter(|rank| rank / TICKS_PER_UNIT < q.budget);
        let wanted = within_reach.ok_or_else(|| spent(q))?;
        self.scan(q, |rank, term| (rank == wanted).then_some(term))
    }

    fn rank(&self, q: &Query, element: &E) -> Result<Option<BigUint>, Decline> {
        if self.is_member.is_some() && !self.valid(q, element)? {
            return Ok(None);
        }
        let mut above = 0;
        self.scan(q, |rank, term| {
            above = if term > *element { above + 1 } else { 0 };
            if term == *element {
                Some(Some(rank.into()))
            } else {
                (above == self.window).then_some(None)
            }
        })
    }

    fn valid(&self, q: &Query, element: &E) -> Result<bool, Decline> {
        match &self.is_member {
            Some(is_member) => is_member(q, element),
            None => Ok(self.rank(q, element)?.is_some()),
        }
    }

    fn sized(&self, q: &Query, size: u64) -> u64 {
        (self.sized)(q, &size)
    }
}

crate::sampleable!([E: Carrier] Scanned<E>);
