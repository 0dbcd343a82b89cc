//! Enumerate, cache and index.

use super::{OfElement, OfParams};
use crate::{Carrier, Cost, Count, Declaration, Decline, Family, Param, Query, Random};
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

/// Earlier listings are forgotten once they hold this many elements.
const KEPT_ELEMENTS: usize = 100_000;

type Sampler<E> = Box<dyn Fn(&Query, &mut Random) -> Option<E> + Send + Sync>;

/// A family that generates candidates, keeps those that are members, and indexes the list. Its cost
/// is [`Cost::Enumerative`].
///
/// ```
/// # use plausible_families::*;
/// let squares = Enumerated::new(
///     "Squares",
///     &[Param::axis("below", 0, 1 << 40)],
///     |q| q.params::<1>()[0],
///     |q| 0..q.params::<1>()[0],
///     |q, x: &u64| *x < q.params::<1>()[0] && x.isqrt().pow(2) == *x,
/// );
/// assert_eq!((&squares).of([50]).at(7u8), Ok(49));
/// assert!(squares.of([1 << 40]).count().is_err());
/// ```
pub struct Enumerated<E> {
    name: String,
    params: Vec<Param>,
    work: OfParams<u64>,
    candidates: OfParams<Box<dyn Iterator<Item = E>>>,
    is_member: OfElement<E, bool>,
    count: Option<(OfParams<Cost>, OfParams<BigUint>)>,
    sampler: Option<(OfParams<Cost>, Sampler<E>)>,
    listings: Mutex<BTreeMap<Vec<u64>, Arc<Listing<E>>>>,
}

struct Listing<E> {
    members: Vec<E>,
    /// The ranks, in the order of their members, for searching.
    sorted: Vec<usize>,
}

impl<E: Carrier> Enumerated<E> {
    /// `work` bounds how many `candidates` there are, and an enumeration that goes past it is
    /// stopped. The members are the candidates that pass `is_member`, in the order that they come.
    /// `is_member` also answers [`Family::valid`], so it must refuse whatever is no candidate.
    pub fn new<I: IntoIterator<Item = E, IntoIter: 'static>>(
        name: &str,
        params: &[Param],
        work: impl Fn(&Query) -> u64 + Send + Sync + 'static,
        candidates: impl Fn(&Query) -> I + Send + Sync + 'static,
        is_member: impl Fn(&Query, &E) -> bool + Send + Sync + 'static,
    ) -> Enumerated<E> {
        Enumerated {
            name: name.to_owned(),
            params: params.to_vec(),
            work: Box::new(work),
            candidates: Box::new(move |q| Box::new(candidates(q).into_iter())),
            is_member: Box::new(is_member),
            count: None,
            sampler: None,
            listings: Mutex::default(),
        }
    }

    /// Counts by a formula of the given cost, instead of by listing.
    #[must_use]
    pub fn counted_by(
        self,
        cost: impl Fn(&Query) -> Cost + Send + Sync + 'static,
        count: impl Fn(&Query) -> BigUint + Send + Sync + 'static,
    ) -> Enumerated<E> {
        Enumerated { count: Some((Box::new(cost), Box::new(count))), ..self }
    }

    /// Adds a direct sampler of the given cost. It gives `None` where there is no member.
    #[must_use]
    pub fn sampled_by(
        self,
        cost: impl Fn(&Query) -> Cost + Send + Sync + 'static,
        sample: impl Fn(&Query, &mut Random) -> Option<E> + Send + Sync + 'static,
    ) -> Enumerated<E> {
        Enumerated { sampler: Some((Box::new(cost), Box::new(sample))), ..self }
    }

    fn listing(&self, q: &Query) -> Result<Arc<Listing<E>>, Decline> {
        let listings = || self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(listing) = listings().get(&q.params) {
            return Ok(listing.clone());
        }
        let (work, mut members) = ((self.work)(q), Vec::new());
        for (candidate, generated) in (self.candidates)(q).zip(1..) {
            if generated > work {
                return Err(Decline::WorkUnderstated { work });
            }
            if (self.is_member)(q, &candidate) {
                members.push(candidate);
            }
        }
        let mut sorted: Vec<usize> = (0..members.len()).collect();
        sorted.sort_by_key(|&rank| &members[rank]);
        let listing = Arc::new(Listing { members, sorted });
        let mut listings = listings();
        if listings.values().map(|kept| kept.members.len() + 1).sum::<usize>() > KEPT_ELEMENTS {
            listings.clear();
        }
        listings.insert(q.params.clone(), listing.clone());
        Ok(listing)
    }
}

impl<E: Carrier> Family for Enumerated<E> {
    type Element = E;

    fn name(&self) -> &str {
        &self.name
    }

    fn params(&self) -> &[Param] {
        &self.params
    }

    fn declare(&self, q: &Query) -> Declaration {
        let listing = Cost::Enumerative { work: (self.work)(q) };
        let count = self.count.as_ref().map_or(listing, |(cost, _)| cost(q));
        let sample = self.sampler.as_ref().map(|(cost, _)| cost(q));
        Declaration { sample, ..Declaration::ranked(count, listing) }
    }

    fn count(&self, q: &Query) -> Result<Count, Decline> {
        Ok(Count::Finite(match &self.count {
            Some((_, count)) => count(q),
            None => self.listing(q)?.members.len().into(),
        }))
    }

    fn unrank(&self, q: &Query, rank: &BigUint) -> Result<E, Decline> {
        let members = &self.listing(q)?.members;
        let member = rank.to_usize().and_then(|rank| members.get(rank));
        member.cloned().ok_or_else(|| Decline::PastTheEnd { count: members.len().into() })
    }

    fn rank(&self, q: &Query, element: &E) -> Result<Option<BigUint>, Decline> {
        let Listing { members, sorted } = &*self.listing(q)?;
        let first = sorted.get(sorted.partition_point(|&rank| members[rank] < *element));
        Ok(first.filter(|&&rank| members[rank] == *element).map(|&rank| rank.into()))
    }

    fn valid(&self, q: &Query, element: &E) -> Result<bool, Decline> {
        Ok((self.is_member)(q, element))
    }

    fn sample(&self, q: &Query, random: &mut Random) -> Result<E, Decline> {
        let (_, sample) = self.sampler.as_ref().ok_or(Decline::NoSampler)?;
        sample(q, random).ok_or(Decline::Empty)
    }
}

crate::sampleable!([E: Carrier] Enumerated<E>);
