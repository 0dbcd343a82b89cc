//! Addresses, and how they are put on the tape so that the generic shrinker lowers them.

use crate::{Count, Decline, Family, Fiber, Param, Random, Role};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use plausible_core::Gen;
use std::fmt;

/// The four smallest choices of parameters, each at its first and last rank.
pub(crate) const HAZARDS: usize = 8;
/// How far above its least value a parameter that is no axis is drawn.
const PARAM_SPAN: u64 = 6;
/// The tape holds `i128`s, so a rank is written in digits of this many bits.
const DIGIT_BITS: u64 = 120;

/// Where a member stands: its parameters, then its rank. It prints as `4.2.1`.
///
/// A member from a direct sampler has no rank, and shows the sampler's seed: `7.7.7.~42`.
#[derive(Clone, PartialEq, Eq)]
pub struct Address {
    pub(crate) params: Vec<u64>,
    pub(crate) place: Place,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Place {
    Rank(BigUint),
    Seed(u64),
}

impl Address {
    /// The parameters.
    pub fn params(&self) -> &[u64] {
        &self.params
    }

    /// The rank, unless the member came from a direct sampler.
    pub fn rank(&self) -> Option<&BigUint> {
        if let Place::Rank(rank) = &self.place { Some(rank) } else { None }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.params.iter().try_for_each(|param| write!(f, "{param}."))?;
        match &self.place {
            Place::Rank(rank) => write!(f, "{rank}"),
            Place::Seed(seed) => write!(f, "~{seed}"),
        }
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The places that can be drawn in one fiber.
#[derive(Debug)]
pub(crate) enum Reach {
    /// Every member, by a rank below this count.
    Whole(BigUint),
    /// The first members of an open problem.
    Known(u64),
    /// Any rank, though only small ones are cheap. The number is the largest to prefer.
    Endless(u64),
    /// Whatever the direct sampler gives.
    Sampled,
}

impl Reach {
    /// Whether choosing every place visits every member.
    pub(crate) fn is_whole(&self) -> bool {
        matches!(self, Reach::Whole(_))
    }

    pub(crate) fn choose(&self, g: &mut Gen) -> Place {
        let mut leaning_below = |count: &BigUint| {
            let preferred = leaning_to_ends(g, count);
            Place::Rank(choose_rank(g, count, &preferred))
        };
        match *self {
            Reach::Whole(ref count) => leaning_below(count),
            Reach::Known(known) => leaning_below(&known.into()),
            Reach::Endless(cheap) => {
                let preferred = leaning_to_ends(g, &(BigUint::from(cheap) + 1u8));
                Place::Rank(choose_rank(g, &(BigUint::ONE << 64), &preferred))
            }
            Reach::Sampled => {
                let preferred = g.dice().roll() >> 32;
                Place::Seed(g.int_preferring(0, u32::MAX.into(), preferred.into()) as u64)
            }
        }
    }
}

impl<F: Family> Fiber<F> {
    pub(crate) fn reach(&self, size: u64) -> Result<Reach, Decline> {
        let declared = self.declaration()?;
        match (declared.unrank.fits(self.query.budget).and_then(|()| self.count()), declared.known)
        {
            (Ok(Count::Finite(count)), _) if count.is_zero() => Err(Decline::Empty),
            (Ok(Count::Finite(count)), _) => Ok(Reach::Whole(count)),
            (Ok(_), Some(0)) => Err(Decline::Unknown { known: 0 }),
            (Ok(_), Some(known)) => Ok(Reach::Known(known)),
            (Ok(_), None) => Ok(Reach::Endless(self.family.sized(&self.query, size))),
            (Err(_), _) if self.can_sample(&declared) => Ok(Reach::Sampled),
            (Err(decline), _) => Err(decline),
        }
    }

    /// The member at a place that [`Fiber::reach`] allows.
    pub(crate) fn member(&self, place: &Place) -> Result<F::Element, Decline> {
        match place {
            Place::Rank(rank) => self.family.unrank(&self.query, rank),
            Place::Seed(seed) => self.family.sample(&self.query, &mut Random::new(*seed)),
        }
    }
}

/// Chooses parameters no greater than `limit`, which must be no less than any minimum.
pub(crate) fn choose_params(g: &mut Gen, params: &[Param], limit: Option<u64>) -> Vec<u64> {
    let choose = |&Param { role, min, max, .. }: &Param| {
        let max = max.min(limit.unwrap_or(max));
        let span = match role {
            Role::Param if limit.is_none() => PARAM_SPAN,
            _ => limit.unwrap_or(g.size()),
        };
        let span = span.min(max - min);
        let above = match (g.hazard(), g.dice().below(4)) {
            (Some(index), _) => (index % HAZARDS / 2) as u64,
            (None, _) if role == Role::Param => g.dice().between(0, span),
            (None, 0) => g.dice().between(0, span),
            (None, 1) => g.dice().between(0, span.min(8)),
            (None, _) => g.dice().leaning_low(0, span),
        };
        g.int_preferring(min.into(), max.into(), i128::from(min) + i128::from(above)) as u64
    };
    params.iter().map(choose).collect()
}

/// Half the ranks are uniform, and the rest are at or near an end, where kernels go wrong.
fn leaning_to_ends(g: &mut Gen, count: &BigUint) -> BigUint {
    let last = count - 1u8;
    let near = g.dice().leaning_low(0, last.to_u64().unwrap_or(u64::MAX).min(1_000));
    match g.hazard().map_or_else(|| g.dice().index(8), |index| index % 2) {
        0 => BigUint::ZERO,
        1 => last,
        2 => near.into(),
        3 => last - near,
        _ => uniform_below(g, count),
    }
}

pub(crate) fn uniform_below(g: &mut Gen, count: &BigUint) -> BigUint {
    Random::new(g.dice().roll()).below_big(count)
}

/// Chooses a rank below `count`, most significant digit first.
pub(crate) fn choose_rank(g: &mut Gen, count: &BigUint, preferred: &BigUint) -> BigUint {
    choose_digits(g, &(count - 1u8), preferred, 0).0
}

/// The digits from `place` up, and whether they had to be those of `last` because the tape's rank
/// is larger.
///
/// Each digit follows a bracket around those above it. So when the parameters shrink and a rank has
/// fewer digits, the rest keep their places.
fn choose_digits(g: &mut Gen, last: &BigUint, preferred: &BigUint, place: u64) -> (BigUint, bool) {
    let shift = place * DIGIT_BITS;
    if shift >= last.bits().max(1) {
        // This reads the digit that was lost. Small fibers go without, so as to be enumerable.
        return (BigUint::ZERO, last.bits() > 64 && g.int_preferring(0, 1, 0) == 1);
    }
    let (upper, is_clamped) = g.in_part(0, |g| choose_digits(g, last, preferred, place + 1));
    let (upper, full) = (upper << DIGIT_BITS, (1i128 << DIGIT_BITS) - 1);
    let above_upper = |number: &BigUint| {
        let digits = number >> shift;
        if digits < upper {
            0
        } else {
            (digits - &upper).to_i128().map_or(full, |digit| digit.min(full))
        }
    };
    let highest = above_upper(last);
    let lowest = if is_clamped { highest } else { 0 };
    let digit = g.int_preferring(lowest, highest, above_upper(preferred));
    (upper + digit.unsigned_abs(), is_clamped)
}
