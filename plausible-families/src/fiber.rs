//! One family at fixed parameters: the operations that users call.

use crate::{Count, Declaration, Decline, Family, Query, Random};
use num_bigint::BigUint;
use num_traits::Zero;
use std::fmt;

/// The work that one operation of a [`Fiber`] may do, unless [`Fiber::budget`] says otherwise.
pub(crate) const USUAL_BUDGET: u64 = 1_000_000;

/// The members of a family at fixed parameters. [`Family::of`] makes one.
///
/// Each operation compares its declared cost with the budget first, and declines rather than run
/// long. A fiber is also a space: a claim over a small one runs every member and is proven.
///
/// ```
/// # use plausible_families::*;
/// let fours = Permutations.of([4]);
/// assert_eq!(fours.count()?, Count::Finite(24u8.into()));
/// assert_eq!(*fours.at(23u8)?, [4, 3, 2, 1]);
/// assert!(fours.contains(&fours.random_choice(7)?)?);
/// assert!(matches!(Necklaces.of([60, 2]).at(0u8), Err(Decline::OverBudget { .. })));
/// # Ok::<(), Decline>(())
/// ```
#[derive(Debug, Clone)]
pub struct Fiber<F> {
    pub(crate) family: F,
    pub(crate) query: Query,
}

impl<F: Family> Fiber<F> {
    pub(crate) fn new(family: F, params: Vec<u64>) -> Fiber<F> {
        Fiber { family, query: Query { params, budget: USUAL_BUDGET } }
    }

    /// Sets the units of work that one operation may do: 1,000,000 by default. In a claim, the
    /// claim's `budget` option applies instead.
    #[must_use]
    pub fn budget(mut self, budget: u64) -> Fiber<F> {
        self.query.budget = budget;
        self
    }

    /// What the family declares here.
    ///
    /// # Errors
    /// Declines parameters that are too few, too many or out of bounds, as every operation does.
    pub fn declaration(&self) -> Result<Declaration, Decline> {
        let (declared, given) = (self.family.params(), &self.query.params);
        if declared.len() != given.len() {
            let expected = declared.iter().map(|param| param.name).collect();
            return Err(Decline::Arity { expected, found: given.len() });
        }
        let mut pairs = declared.iter().zip(given);
        match pairs.find(|(param, value)| !(param.min..=param.max).contains(value)) {
            Some((&param, &value)) => Err(Decline::OutOfBounds { param, value }),
            None => Ok(self.family.declare(&self.query)),
        }
    }

    /// How many members there are.
    ///
    /// # Errors
    /// Declines past the budget.
    pub fn count(&self) -> Result<Count, Decline> {
        self.declaration()?.count.fits(self.query.budget)?;
        self.family.count(&self.query)
    }

    /// The member at a 0-based rank.
    ///
    /// # Errors
    /// Declines past the budget, the count, or what is known.
    pub fn at(&self, rank: impl Into<BigUint>) -> Result<F::Element, Decline> {
        let (rank, declared) = (rank.into(), self.declaration()?);
        declared.unrank.fits(self.query.budget)?;
        match (self.count()?, declared.known) {
            (Count::Finite(count), _) if rank >= count => Err(Decline::PastTheEnd { count }),
            (_, Some(known)) if rank >= known.into() => Err(Decline::Unknown { known }),
            _ => self.family.unrank(&self.query, &rank),
        }
    }

    /// The first rank of `element`, or `None` if it is no member.
    ///
    /// # Errors
    /// Declines past the budget, or what is known.
    pub fn rank(&self, element: &F::Element) -> Result<Option<BigUint>, Decline> {
        self.declaration()?.rank.fits(self.query.budget)?;
        self.family.rank(&self.query, element)
    }

    /// Whether `element` is a member.
    ///
    /// # Errors
    /// Declines past the budget, or what is known.
    pub fn contains(&self, element: &F::Element) -> Result<bool, Decline> {
        self.declaration()?.valid.fits(self.query.budget)?;
        self.family.valid(&self.query, element)
    }

    /// A uniformly random member, which is the same for the same seed.
    ///
    /// # Errors
    /// Declines if the fiber is empty or not finite, or if both sampling and unranking are past the
    /// budget.
    pub fn random_choice(&self, seed: u64) -> Result<F::Element, Decline> {
        let (declared, mut random) = (self.declaration()?, Random::new(seed));
        if self.can_sample(&declared) {
            return self.family.sample(&self.query, &mut random);
        }
        declared.unrank.fits(self.query.budget)?;
        match self.count()?.finite() {
            None => Err(Decline::NotFinite),
            Some(count) if count.is_zero() => Err(Decline::Empty),
            Some(count) => self.family.unrank(&self.query, &random.below_big(&count)),
        }
    }

    pub(crate) fn can_sample(&self, declared: &Declaration) -> bool {
        declared.sample.is_some_and(|cost| cost.fits(self.query.budget).is_ok())
    }
}

/// As in `Combinations(4, 2)`.
impl<F: Family> fmt::Display for Fiber<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let params: Vec<String> = self.query.params.iter().map(u64::to_string).collect();
        write!(f, "{}({})", self.family.name(), params.join(", "))
    }
}
