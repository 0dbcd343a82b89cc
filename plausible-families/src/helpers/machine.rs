//! Kernels in machine integers.

use crate::{Carrier, Count, Declaration, Decline, Family, Param, Query};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// A finite family whose kernel is written in `u64`. Use checked arithmetic, and give `None` on
/// overflow: that becomes [`Decline::NeedsBigIntegers`], so no answer is ever wrapped or rounded.
///
/// ```
/// # use plausible_families::*;
/// let numerals = Machine {
///     name: "Numerals",
///     params: const { &[Param::axis("digits", 0, 1_000)] },
///     declare: |_| Declaration::all(Cost::Closed),
///     count: |q| 10u64.checked_pow(q.params::<1>()[0] as u32),
///     unrank: |_, rank| Some(rank),
///     rank: |_, &x| Some(x),
///     valid: |q, x| x.checked_ilog10().is_none_or(|log| u64::from(log) < q.params::<1>()[0]),
/// };
/// assert_eq!((&numerals).of([19]).count()?.to_string(), "10000000000000000000");
/// assert_eq!(numerals.of([20]).count(), Err(Decline::NeedsBigIntegers));
/// # Ok::<(), Decline>(())
/// ```
#[derive(Debug, Clone)]
pub struct Machine<E> {
    /// See [`Family::name`].
    pub name: &'static str,
    /// See [`Family::params`].
    pub params: &'static [Param],
    /// See [`Family::declare`].
    pub declare: fn(&Query) -> Declaration,
    /// The count, or `None` on overflow.
    pub count: fn(&Query) -> Option<u64>,
    /// The member at a rank below the count, or `None` on overflow.
    pub unrank: fn(&Query, u64) -> Option<E>,
    /// The rank of a valid member, or `None` on overflow.
    pub rank: fn(&Query, &E) -> Option<u64>,
    /// See [`Family::valid`].
    pub valid: fn(&Query, &E) -> bool,
}

impl<E: Carrier> Family for Machine<E> {
    type Element = E;

    fn name(&self) -> &str {
        self.name
    }

    fn params(&self) -> &[Param] {
        self.params
    }

    fn declare(&self, q: &Query) -> Declaration {
        (self.declare)(q)
    }

    fn count(&self, q: &Query) -> Result<Count, Decline> {
        (self.count)(q).map(|count| Count::Finite(count.into())).ok_or(Decline::NeedsBigIntegers)
    }

    fn unrank(&self, q: &Query, rank: &BigUint) -> Result<E, Decline> {
        rank.to_u64().and_then(|rank| (self.unrank)(q, rank)).ok_or(Decline::NeedsBigIntegers)
    }

    fn rank(&self, q: &Query, element: &E) -> Result<Option<BigUint>, Decline> {
        let rank = || (self.rank)(q, element).map(BigUint::from).ok_or(Decline::NeedsBigIntegers);
        (self.valid)(q, element).then(rank).transpose()
    }

    fn valid(&self, q: &Query, element: &E) -> Result<bool, Decline> {
        Ok((self.valid)(q, element))
    }
}

crate::sampleable!([E: Carrier] Machine<E>);
