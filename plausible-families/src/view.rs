//! The members of a fiber that a predicate keeps.

use crate::{Count, Decline, Family, Fiber};
use num_bigint::BigUint;
use plausible_core::Gen;
use plausible_core::space::{Coverage, Discard, NotAMember, Sampleable, filter};

/// A filtered view of a fiber. [`Fiber::filter`] makes one.
///
/// Positions count the survivors, while ranks stay those of the family. An operation that scans does
/// so within the fiber's budget, at one unit for each member. A view is also a space.
///
/// ```
/// # use plausible_families::*;
/// let ends_in_one = Primes.of([]).filter(|prime| prime % 10 == 1);
/// assert_eq!(ends_in_one.at(1)?, 31);
/// assert_eq!(ends_in_one.position(&31)?, Some(1));
/// assert_eq!(ends_in_one.rank(&31)?, Some(10u8.into()));
/// assert_eq!(ends_in_one.rank(&37)?, None);
///
/// let deranged = Permutations.of([4]).filter(|p| p.iter().zip(1..).all(|(image, point)| *image != point));
/// assert_eq!(deranged.count()?, 9);
/// assert!(matches!(deranged.at(9), Err(Decline::PastTheEnd { .. })));
/// # Ok::<(), Decline>(())
/// ```
#[derive(Debug, Clone)]
pub struct View<F, P> {
    fiber: Fiber<F>,
    keep: P,
}

impl<F: Family> Fiber<F> {
    /// The members that `keep` accepts.
    pub fn filter<P: Fn(&F::Element) -> bool>(self, keep: P) -> View<F, P> {
        View { fiber: self, keep }
    }
}

impl<F: Family, P: Fn(&F::Element) -> bool> View<F, P> {
    /// The survivors in order, each with its rank in the family. It ends after a decline.
    pub fn survivors(&self) -> impl Iterator<Item = Result<(u64, F::Element), Decline>> {
        let (budget, mut ranks) = (self.fiber.query.budget, Some(0u64..));
        std::iter::from_fn(move || {
            loop {
                let rank = ranks.as_mut()?.next()?;
                let decline = match self.fiber.at(rank) {
                    Ok(_) if rank >= budget => Decline::OverBudget { work: None, budget },
                    Ok(element) if (self.keep)(&element) => return Some(Ok((rank, element))),
                    Ok(_) => continue,
                    Err(decline) => decline,
                };
                ranks = None;
                return (!matches!(decline, Decline::PastTheEnd { .. })).then_some(Err(decline));
            }
        })
    }

    /// The survivor at a 0-based position.
    ///
    /// # Errors
    /// Declines past the budget, the last survivor, or what is known.
    pub fn at(&self, position: u64) -> Result<F::Element, Decline> {
        let mut count = 0;
        for survivor in self.survivors() {
            let (_, element) = survivor?;
            if count == position {
                return Ok(element);
            }
            count += 1;
        }
        Err(Decline::PastTheEnd { count: count.into() })
    }

    /// How many members survive.
    ///
    /// # Errors
    /// Declines if the fiber is not finite, or is larger than the budget.
    pub fn count(&self) -> Result<u64, Decline> {
        let budget = self.fiber.query.budget;
        match self.fiber.count()? {
            Count::Finite(count) if count > budget.into() => {
                Err(Decline::OverBudget { work: count.try_into().ok(), budget })
            }
            Count::Finite(_) => {
                self.survivors().try_fold(0, |count, survivor| survivor.map(|_| count + 1))
            }
            _ => Err(Decline::NotFinite),
        }
    }

    /// The rank of `element` in the family, or `None` if it is no survivor.
    ///
    /// # Errors
    /// Declines as [`Fiber::rank`] does.
    pub fn rank(&self, element: &F::Element) -> Result<Option<BigUint>, Decline> {
        Ok(self.fiber.rank(element)?.filter(|_| (self.keep)(element)))
    }

    /// How many survivors come before `element`, or `None` if it is not one.
    ///
    /// # Errors
    /// Declines past the budget, or what is known.
    pub fn position(&self, element: &F::Element) -> Result<Option<u64>, Decline> {
        let Some(own) = self.rank(element)? else { return Ok(None) };
        for (position, survivor) in (0..).zip(self.survivors()) {
            if BigUint::from(survivor?.0) == own {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}

impl<F: Family, P: Fn(&F::Element) -> bool> Sampleable for View<F, P> {
    type Value = F::Element;

    fn draw(&self, g: &mut Gen) -> Result<F::Element, Discard> {
        filter(&self.fiber, &self.keep).draw(g)
    }

    fn contains(&self, value: &F::Element) -> Result<(), NotAMember> {
        filter(&self.fiber, &self.keep).contains(value)
    }

    fn hazards(&self) -> usize {
        self.fiber.hazards()
    }

    fn is_enumerable(&self) -> bool {
        self.fiber.is_enumerable()
    }

    fn coverage(&self, safe_depth: usize) -> Coverage {
        self.fiber.coverage(safe_depth)
    }
}
