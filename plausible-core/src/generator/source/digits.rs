//! Sources that are a stream of bounded numbers, each of which makes one choice directly.

use super::{Chooser, Lengths};
use crate::characters::{LAST_ORDINAL, char_at};
use plausible_lean::CollectVec;

/// A list this long is taken to be one of too many to enumerate.
const LONGEST_ENUMERATED: usize = 64;

/// A fuzzer's input. Past its end every choice is the simplest.
pub(crate) struct Bytes(pub(crate) std::vec::IntoIter<u8>);

impl Bytes {
    /// A number in `0..=highest`.
    fn next(&mut self, highest: u128) -> u128 {
        let needed = (128 - highest.leading_zeros()).div_ceil(8);
        let raw = (0..needed)
            .fold(0, |raw, place| raw | u128::from(self.0.next().unwrap_or(0)) << (8 * place));
        highest.checked_add(1).map_or(raw, |count| raw % count)
    }
}

impl Chooser for Bytes {
    fn integer(&mut self, low: i128, high: i128) -> i128 {
        nth_simplest(low, high, self.next(high.abs_diff(low)))
    }

    fn float(&mut self, _: f64, _: f64, _: [f64; 4]) -> f64 {
        f64::from_bits(self.next(u64::MAX.into()) as u64)
    }

    fn character(&mut self) -> char {
        char_at(self.next(LAST_ORDINAL.into()) as u32)
    }

    /// Bytes stand for themselves, so that a fuzzer's dictionary and comparisons carry through.
    fn text(&mut self, Lengths { min, max, .. }: Lengths) -> String {
        // Most strings are short, or the first would swallow the input that the rest of the value needs.
        let extra = match self.next(255) {
            short @ 0..0xF0 => short % 16,
            _ => self.next(255),
        };
        let character = |_| match self.next(255) as u8 {
            byte @ 0..0xF0 => char::from(byte),
            _ => self.character(),
        };
        (0..min + (extra as usize).min(max - min)).map(character).collect()
    }

    fn alternative(&mut self, count: usize, simplest: usize, may_grow: bool) -> usize {
        if may_grow { (simplest + self.next(count as u128 - 1) as usize) % count } else { simplest }
    }

    fn has_another(&mut self, _: usize, may_grow: bool) -> bool {
        may_grow && self.next(3) != 0
    }
}

/// Visits every sequence of choices once, simplest first.
#[derive(Debug, Clone, Default)]
pub(crate) struct Odometer {
    /// Each digit, with the highest value it can take.
    digits: Vec<(u64, u64)>,
    at: usize,
    /// The product of the sizes of the numeric ranges met in this draw.
    pub(crate) breadth: u128,
}

impl Odometer {
    pub(crate) fn at(digits: &[u64]) -> Self {
        let digits = digits.iter().map(|&digit| (digit, digit)).collect_vec();
        Odometer { digits, at: 0, breadth: 1 }
    }

    /// Says that this enumeration will miss members.
    pub(crate) fn spoil(&mut self) {
        self.breadth = u128::MAX;
    }

    fn next(&mut self, highest: u128) -> u128 {
        if highest > 1 {
            self.breadth = self.breadth.saturating_mul(highest.saturating_add(1));
        }
        if self.at == self.digits.len() {
            self.digits.push((0, 0));
        }
        let digit = &mut self.digits[self.at];
        digit.1 = u64::try_from(highest).unwrap_or(u64::MAX);
        self.at += 1;
        digit.0.min(digit.1).into()
    }

    /// The digits of the draw after this one, if there is one.
    pub(crate) fn successor(&self) -> Option<Vec<u64>> {
        let used = &self.digits[..self.at];
        let last = used.iter().rposition(|(digit, highest)| digit < highest)?;
        let mut digits: Vec<u64> = used[..=last].iter().map(|(digit, _)| *digit).collect_vec();
        digits[last] += 1;
        Some(digits)
    }
}

impl Chooser for Odometer {
    fn integer(&mut self, low: i128, high: i128) -> i128 {
        nth_simplest(low, high, self.next(high.abs_diff(low)))
    }

    fn float(&mut self, _: f64, _: f64, _: [f64; 4]) -> f64 {
        self.spoil();
        0.0
    }

    fn character(&mut self) -> char {
        char_at(self.next(LAST_ORDINAL.into()) as u32)
    }

    fn text(&mut self, Lengths { min, max, .. }: Lengths) -> String {
        if max > 0 {
            self.spoil();
        }
        "a".repeat(min)
    }

    fn alternative(&mut self, count: usize, simplest: usize, may_grow: bool) -> usize {
        if !may_grow {
            return simplest;
        }
        // Variants lead to subtrees of unequal size, so their number predicts nothing.
        let breadth = self.breadth;
        let digit = self.next(count as u128 - 1) as usize;
        self.breadth = breadth;
        (simplest + digit) % count
    }

    fn has_another(&mut self, length: usize, may_grow: bool) -> bool {
        if may_grow && length > LONGEST_ENUMERATED {
            self.spoil();
        }
        may_grow && self.next(1) == 1
    }
}

/// Counts through a range in the order 0, 1, -1, 2 ...
fn nth_simplest(low: i128, high: i128, nth: u128) -> i128 {
    let origin = 0.clamp(low, high);
    let paired = origin.abs_diff(low).min(origin.abs_diff(high));
    let (distance, upward) = match nth.div_ceil(2) {
        distance if distance <= paired => (distance, nth % 2 == 1),
        _ => (nth - paired, origin.abs_diff(high) > paired),
    };
    match upward {
        true => origin.wrapping_add_unsigned(distance),
        false => origin.wrapping_sub_unsigned(distance),
    }
}
