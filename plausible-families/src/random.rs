//! Exactly uniform choices, for direct samplers and mutations.

use num_bigint::BigUint;
use plausible_core::internal::Dice;

/// Seeded randomness. One seed gives the same choices on every platform.
#[derive(Debug, Clone)]
pub struct Random(Dice);

impl Random {
    /// Starts from a seed.
    pub fn new(seed: u64) -> Random {
        Random(Dice::new(seed))
    }

    /// A number in `0..count`, all equally likely.
    ///
    /// # Panics
    /// If `count` is 0.
    pub fn below(&mut self, count: usize) -> usize {
        assert!(count > 0, "no number is below 0");
        self.0.up_to(count as u128 - 1) as usize
    }

    /// The same, in big integers.
    ///
    /// # Panics
    /// If `count` is 0.
    pub fn below_big(&mut self, count: &BigUint) -> BigUint {
        let bits = count.bits();
        assert!(bits > 0, "no number is below 0");
        let words = bits.div_ceil(32);
        loop {
            let digits = (0..words).map(|_| self.0.roll() as u32).collect();
            let candidate = BigUint::new(digits) >> (words * 32 - bits);
            if candidate < *count {
                return candidate;
            }
        }
    }

    /// An index, as likely as its weight. The weights must not all be 0.
    pub(crate) fn weighted(&mut self, weights: &[BigUint]) -> usize {
        let mut ticket = self.below_big(&weights.iter().sum());
        let mut index = 0;
        while ticket >= weights[index] {
            ticket -= &weights[index];
            index += 1;
        }
        index
    }
}
