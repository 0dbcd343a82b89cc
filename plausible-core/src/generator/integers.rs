//! Choosing integers.

use super::source::{EDGES, edge_integer};
use super::style::Leaning;
use super::{Dice, Gen, Sifting};
use crate::bounds::Limit;
use crate::tape::Token;
use plausible_lean::{Arrange, CollectVec};
use std::fmt::Debug;
use std::ops::{Bound, RangeBounds};

/// A primitive integer type.
pub trait Integer: Limit + Ord + Debug + 'static {
    #[doc(hidden)]
    const LIMITS: (Self, Self);

    /// One up or one down, if the type has it.
    #[doc(hidden)]
    fn step(self, up: bool) -> Option<Self>;

    #[doc(hidden)]
    fn draw(g: &mut Gen, low: Self, high: Self) -> Self;

    /// The least and greatest members of a range, if it has any.
    #[doc(hidden)]
    fn ends(range: &impl RangeBounds<Self>) -> Option<(Self, Self)> {
        let end = |bound: Bound<&Self>, limit, up| match bound {
            Bound::Included(&end) => Some(end),
            Bound::Excluded(&end) => Self::step(end, up),
            Bound::Unbounded => Some(limit),
        };
        let low = end(range.start_bound(), Self::LIMITS.0, true)?;
        let high = end(range.end_bound(), Self::LIMITS.1, false)?;
        (low <= high).then_some((low, high))
    }
}

macro_rules! integers {
    ($($int:ident)*) => {$(
        integers!($int, |g, low, high| g.integer(low as i128, high as i128, $int::BITS as u8) as $int);
    )*};
    ($int:ident, |$g:ident, $low:ident, $high:ident| $draw:expr) => {
        impl Integer for $int {
            const LIMITS: (Self, Self) = ($int::MIN, $int::MAX);

            fn step(self, up: bool) -> Option<Self> {
                if up { self.checked_add(1) } else { self.checked_sub(1) }
            }

            #[inline]
            fn draw($g: &mut Gen, $low: Self, $high: Self) -> Self {
                $draw
            }
        }
    };
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);
integers!(u128, |g, low, high| g.wide_integer(low, high));

impl Gen {
    /// An integer in a range. It leans toward small, extreme and repeated values, and shrinks
    /// toward zero.
    ///
    /// # Panics
    /// If the range is empty.
    #[track_caller]
    pub fn int<T: Integer>(&mut self, range: impl RangeBounds<T>) -> T {
        let (low, high) = T::ends(&range).expect("cannot draw from an empty range");
        T::draw(self, low, high)
    }

    /// Like [`Gen::int`], but a free draw takes `preferred`.
    #[doc(hidden)]
    pub fn int_preferring(&mut self, low: i128, high: i128, preferred: i128) -> i128 {
        if !self.is_free() {
            return self.integer(low, high, 128);
        }
        let value = preferred.clamp(low, high);
        self.record(Token::Int(value, 128));
        value
    }

    #[inline(never)]
    pub(crate) fn integer(&mut self, low: i128, high: i128, bits: u8) -> i128 {
        let value = match self.source.chooser() {
            Some(chooser) => chooser.integer(low, high),
            None if self.sifting.landmarks.is_empty() => self.random_integer(low, high),
            None => self.integer_near_landmark(low, high, bits),
        };
        let value = if value < low {
            low
        } else if value > high {
            high
        } else {
            value
        };
        self.record(Token::Int(value, bits));
        value
    }

    /// The tape holds `i128`s, so the upper half of `u128` is drawn as a half and a last bit.
    fn wide_integer(&mut self, low: u128, high: u128) -> u128 {
        if let (Ok(low), Ok(high)) = (i128::try_from(low), i128::try_from(high)) {
            return self.integer(low, high, 128) as u128;
        }
        let even = 2 * self.integer((low / 2) as i128, (high / 2) as i128, 128) as u128;
        even + self.integer((even < low).into(), (even < high).into(), 128) as u128
    }

    /// A key is most telling at one that the tree holds or in a gap beside one, and a second key
    /// close to the first.
    #[inline(never)]
    fn integer_near_landmark(&mut self, low: i128, high: i128, bits: u8) -> i128 {
        let Sifting { landmarks, last_landmark, .. } = &mut self.sifting;
        let fits = |&(value, width): &(i128, u8)| width == bits && (low..=high).contains(&value);
        let mut fitting: Vec<i128> =
            landmarks.iter().copied().filter(fits).map(|(value, _)| value).collect_vec();
        if fitting.is_empty() || self.dice.one_in(16) {
            return self.random_integer(low, high);
        }
        fitting.arrange();
        fitting.dedup();
        let index = match *last_landmark {
            Some(last) if !self.dice.one_in(3) => {
                let distance = self.dice.leaning_low(1, 8) as usize;
                let later = Some(last + distance).filter(|&later| later < fitting.len());
                let sides = [last.checked_sub(distance), later];
                let side = self.dice.index(2);
                sides[side].or(sides[1 - side]).unwrap_or(last).min(fitting.len() - 1)
            }
            _ => self.dice.index(fitting.len()),
        };
        *last_landmark = Some(index);
        let steps = [[0, 0], [0, 0], [0, 0], [0, 0], [1, -1], [-1, 1]][self.dice.index(6)];
        let is_gap =
            |step: &i128| fitting.binary_search(&fitting[index].saturating_add(*step)).is_err();
        let step = steps.into_iter().find(is_gap).unwrap_or(0);
        self.remember_number(fitting[index].saturating_add(step).clamp(low, high))
    }

    #[inline(always)]
    fn remember_number(&mut self, value: i128) -> i128 {
        self.memory.numbers[self.memory.numbers_seen % 8] = value;
        self.memory.numbers_seen += 1;
        value
    }

    #[inline(always)]
    fn random_integer(&mut self, low: i128, high: i128) -> i128 {
        let roll = self.dice.roll();
        let origin = if low > 0 {
            low
        } else if high < 0 {
            high
        } else {
            0
        };
        let downward = origin == high || (low < 0 && roll >> 3 & 3 == 0);
        let away = |distance: u128| match downward {
            true => origin.saturating_sub_unsigned(distance),
            false => origin.saturating_add_unsigned(distance),
        };
        let seen = self.memory.numbers_seen;
        let hints = self.context.hints.numbers;
        let earlier = |this: &Gen| this.memory.numbers[(roll >> 8) as usize % seen.min(8)];
        let value = match self.style.number(roll) {
            Leaning::Tiny => away([0, 0, 0, 1, 1, 1, 2, 2][(roll >> 8 & 7) as usize]),
            Leaning::Digit => away(1 + (roll >> 8) as u128 % 9),
            Leaning::Small => away(self.dice.leaning_low(0, 15 + self.size).into()),
            Leaning::Edge => edge_integer(low, high, (roll >> 8) as usize % EDGES),
            Leaning::Repeat if seen > 0 => earlier(self),
            Leaning::Near if !hints.is_empty() && (seen == 0 || roll >> 5 & 1 == 0) => {
                nudge(hints[(roll >> 8) as usize % hints.len()], &mut self.dice)
            }
            Leaning::Near if seen > 0 => nudge(earlier(self), &mut self.dice),
            Leaning::Uniform => low.wrapping_add_unsigned(self.dice.up_to(high.abs_diff(low))),
            _ => {
                let room = origin.abs_diff(if downward { low } else { high });
                let dropped = self.dice.below((128 - room.leading_zeros()).into());
                away(self.dice.up_to(room >> dropped))
            }
        };
        let value = match low <= value && value <= high {
            true => value,
            false => low.wrapping_add_unsigned(self.dice.up_to(high.abs_diff(low))),
        };
        self.remember_number(value)
    }
}

fn nudge(value: i128, dice: &mut Dice) -> i128 {
    match dice.below(8) {
        0 | 1 => value.saturating_add(1),
        2 | 3 => value.saturating_sub(1),
        4 => value.saturating_neg(),
        5 => value.saturating_add(i128::from(dice.below(9)) - 4),
        _ => value,
    }
}
