//! Choosing floating-point numbers.

use super::Gen;
use super::source::edge_float;
use super::style::Leaning;
use crate::tape::Token;
use std::fmt::Debug;
use std::ops::{Bound, RangeBounds};

/// `f32` or `f64`.
pub trait Float: Copy + PartialOrd + Debug + Into<f64> + 'static {
    /// The largest finite value, the smallest normal one, the smallest of all, and epsilon.
    #[doc(hidden)]
    const NOTABLE: [f64; 4];

    #[doc(hidden)]
    fn narrow(value: f64) -> Self;

    #[doc(hidden)]
    fn step(self, up: bool) -> Self;

    /// The least and greatest members of a range, if it has any.
    #[doc(hidden)]
    fn ends(range: &impl RangeBounds<Self>) -> Option<(f64, f64)> {
        let end = |bound: Bound<&Self>, up| match bound {
            Bound::Included(&end) => end.into(),
            Bound::Excluded(&end) => Self::step(end, up).into(),
            Bound::Unbounded if up => f64::NEG_INFINITY,
            Bound::Unbounded => f64::INFINITY,
        };
        let (low, high) = (end(range.start_bound(), true), end(range.end_bound(), false));
        // No step leads past an infinity.
        let is_stuck =
            |bound, at: f64| matches!(bound, Bound::<&Self>::Excluded(&end) if end.into() == at);
        let is_empty = is_stuck(range.start_bound(), low) || is_stuck(range.end_bound(), high);
        (low <= high && !is_empty).then_some((low, high))
    }
}

macro_rules! floats {
    ($($float:ident)*) => {$(
        impl Float for $float {
            const NOTABLE: [f64; 4] = [
                $float::MAX as f64,
                $float::MIN_POSITIVE as f64,
                $float::from_bits(1) as f64,
                $float::EPSILON as f64,
            ];

            fn narrow(value: f64) -> Self {
                value as $float
            }

            fn step(self, up: bool) -> Self {
                if up { self.next_up() } else { self.next_down() }
            }
        }
    )*};
}

floats!(f32 f64);

impl Gen {
    /// A float in a range, never NaN. It shrinks toward small whole numbers.
    ///
    /// # Panics
    /// If the range is empty.
    #[track_caller]
    pub fn float<T: Float>(&mut self, range: impl RangeBounds<T>) -> T {
        let ends = T::ends(&range).expect("cannot draw from an empty range");
        self.float_within(Some(ends))
    }

    /// With no ends, any float at all.
    pub(crate) fn float_within<T: Float>(&mut self, ends: Option<(f64, f64)>) -> T {
        let (low, high) = ends.unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
        let value = match self.source.chooser() {
            Some(chooser) => chooser.float(low, high, T::NOTABLE),
            None => self.random_float::<T>(low, high),
        };
        let value = T::narrow(match ends {
            None if value.is_nan() => f64::NAN,
            Some(_) if value.is_nan() => high,
            _ => value.clamp(low, high),
        });
        self.record(Token::Float(value.into().to_bits()));
        value
    }

    fn random_float<T: Float>(&mut self, low: f64, high: f64) -> f64 {
        let roll = self.dice.roll();
        let sign = if roll >> 3 & 3 == 0 { -1.0 } else { 1.0 };
        let value = match (self.style.number(roll), self.memory.float) {
            (Leaning::Tiny, _) => sign * [0.0, 1.0, 2.0, 0.5][(roll >> 8 & 3) as usize],
            (Leaning::Small | Leaning::Digit, _) => {
                sign * self.dice.leaning_low(0, 1000) as f64 / 10.0
            }
            (Leaning::Edge, _) if roll >> 5 & 3 == 0 => {
                if sign < 0.0 {
                    low
                } else {
                    high
                }
            }
            (Leaning::Edge, _) => edge_float(T::NOTABLE, (roll >> 8) as usize),
            (Leaning::Repeat, Some(earlier)) => earlier,
            (Leaning::Near, Some(earlier)) => T::narrow(earlier).step(sign > 0.0).into(),
            (Leaning::Uniform, _) if (high - low).is_finite() => f64::NAN,
            (Leaning::Uniform, _) => sign * T::NOTABLE[0].powf(2.0 * self.dice.fraction() - 1.0),
            _ => sign * self.dice.fraction() * 2f64.powi(self.dice.below(80) as i32 - 16),
        };
        let unbounded = low == f64::NEG_INFINITY && high == f64::INFINITY;
        let value = if unbounded || (low..=high).contains(&value) {
            value
        } else {
            let along = self.dice.fraction();
            low.max(-T::NOTABLE[0]) * (1.0 - along) + high.min(T::NOTABLE[0]) * along
        };
        self.memory.float = Some(value);
        value
    }
}
