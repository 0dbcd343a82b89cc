//! Seeded randomness, in the few forms that sampling needs.
//!
//! The generator is Blackman and Vigna's xoshiro256++, seeded by SplitMix64. `rand` has both, but
//! every user would compile it, and in a debug build each of its rolls is three calls deep.

/// A source of random numbers. Rolls are never recorded: only the choices made from them are.
#[derive(Debug, Clone)]
pub struct Dice(u64, u64, u64, u64);

impl Dice {
    /// Dice that roll the same way on every platform.
    pub fn new(seed: u64) -> Self {
        Dice(split_mix(seed, 1), split_mix(seed, 2), split_mix(seed, 3), split_mix(seed, 4))
    }

    /// 64 random bits.
    #[inline(always)]
    pub fn roll(&mut self) -> u64 {
        let Dice(a, b, c, d) = *self;
        let (even, odd) = (a ^ c, b ^ d);
        *self = Dice(a ^ odd, b ^ even, even ^ b << 17, rotated(odd, 45));
        rotated(a.wrapping_add(d), 23).wrapping_add(a)
    }

    /// A roll to spend on several small choices.
    #[inline(always)]
    pub(crate) fn spare(&mut self) -> Roll {
        Roll(self.roll())
    }

    /// A number in `0..count`, or 0 if there is none. The bias is below `count / 2^64`.
    #[inline]
    pub fn below(&mut self, count: u64) -> u64 {
        self.spare().below(count)
    }

    /// An index into something of this length.
    #[inline(always)]
    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    /// True once in `times`.
    #[inline(always)]
    pub fn one_in(&mut self, times: u64) -> bool {
        self.below(times) == 0
    }

    /// A number in `low..=high`, all equally likely.
    #[inline]
    pub fn between(&mut self, low: u64, high: u64) -> u64 {
        if high <= low { low } else { low + self.below((high - low).saturating_add(1)) }
    }

    /// A number in `low..=high`, with each order of magnitude above `low` equally likely.
    #[inline]
    pub fn leaning_low(&mut self, low: u64, high: u64) -> u64 {
        if high <= low {
            return low;
        }
        let bits = 1 + self.below((u64::BITS - (high - low).leading_zeros()) as u64);
        let span = u64::MAX >> (64 - bits);
        self.between(low, if span < high - low { low + span } else { high })
    }

    /// A number in `0..=high`, all equally likely.
    pub fn up_to(&mut self, high: u128) -> u128 {
        let mask = u128::MAX.checked_shr(high.leading_zeros()).unwrap_or(0);
        loop {
            let upper = if high >> 64 == 0 { 0 } else { (self.roll() as u128) << 64 };
            let candidate = (upper | self.roll() as u128) & mask;
            if candidate <= high {
                return candidate;
            }
        }
    }

    /// An index in `0..count`, each as likely as its weight.
    pub(crate) fn weighted(&mut self, count: usize, weight: impl Fn(usize) -> f64) -> usize {
        let (mut weights, mut total) = (Vec::with_capacity(count), 0.0);
        while weights.len() < count {
            total += weight(weights.len());
            weights.push(total);
        }
        let point = self.fraction() * total;
        weights.partition_point(|&below| below <= point).min(count.saturating_sub(1))
    }

    /// A number in `[0, 1)`.
    pub fn fraction(&mut self) -> f64 {
        (self.roll() >> 11) as f64 / (1u64 << 53) as f64
    }
}

/// The word with this number in the stream of a seed.
#[inline(always)]
fn split_mix(seed: u64, number: u64) -> u64 {
    let word = seed.wrapping_add(number.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// `rotate_left`, which is a call in a debug build.
#[inline(always)]
#[allow(clippy::manual_rotate)]
fn rotated(word: u64, bits: u32) -> u64 {
    word << bits | word >> (64 - bits)
}

/// Random bits. Its choices are independent while their counts multiply to well under `2^64`.
pub(crate) struct Roll(u64);

impl Roll {
    /// A number in `0..count`, or 0 if there is none.
    #[inline(always)]
    pub(crate) fn below(&mut self, count: u64) -> u64 {
        let product = (self.0 as u128).wrapping_mul(count as u128);
        self.0 = product as u64;
        (product >> 64) as u64
    }

    #[inline(always)]
    pub(crate) fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::Dice;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{Rng, SeedableRng};

    #[test]
    fn rolls_are_those_of_the_reference_generator() {
        for seed in [0, 1, 0xdead_beef, u64::MAX] {
            let (mut dice, mut reference) =
                (Dice::new(seed), Xoshiro256PlusPlus::seed_from_u64(seed));
            (0..1_000).for_each(|_| assert_eq!(dice.roll(), reference.next_u64()));
        }
    }
}
