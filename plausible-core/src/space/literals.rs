//! Ranges, lists of constants and tuples as spaces.

use super::{Coverage, Discard, NotAMember, Sampleable};
use crate::Gen;
use crate::fields::{Ranged, owned_bounds};
use crate::generator::{Fill, Source};
use std::ops::{Range, RangeBounds, RangeFrom, RangeInclusive, RangeTo, RangeToInclusive};

const FILLS: [Fill; 5] =
    [Fill::Simplest, Fill::Lowest, Fill::Highest, Fill::Edge(0), Fill::Edge(1)];

macro_rules! ranges {
    ($($range:ident)*) => {$(
        impl<T: Ranged> Sampleable for $range<T> {
            type Value = T;

            fn draw(&self, g: &mut Gen) -> Result<T, Discard> {
                if let Some(hazard) = g.hazard() {
                    g.source = Source::Fill(FILLS[hazard % FILLS.len()]);
                }
                T::within(g, owned_bounds(self)).ok_or_else(|| Discard::empty(format!("the range {self:?} is empty")))
            }

            fn contains(&self, value: &T) -> Result<(), NotAMember> {
                let outside = || NotAMember::new(format!("{value:?} is not in {self:?}"), "root");
                RangeBounds::contains(self, value).then_some(()).ok_or_else(outside)
            }

            fn hazards(&self) -> usize {
                FILLS.len()
            }

            fn is_enumerable(&self) -> bool {
                true
            }
        }
    )*};
}

ranges!(Range RangeInclusive RangeFrom RangeTo RangeToInclusive);

macro_rules! constants {
    ($([$($generics:tt)*] $list:ty),*) => {$(
        /// One of these constants. It shrinks toward the first.
        impl<$($generics)*> Sampleable for $list {
            type Value = T;

            fn draw(&self, g: &mut Gen) -> Result<T, Discard> {
                if self.is_empty() {
                    return Err(Discard::empty("the list of constants is empty"));
                }
                let turn = g.dice.index(self.len());
                Ok(self[g.choose_preferring(self.len(), turn)].clone())
            }

            fn is_enumerable(&self) -> bool {
                true
            }
        }
    )*};
}

constants!([T: Clone] [T], [T: Clone] Vec<T>, [T: Clone, const N: usize] [T; N]);

macro_rules! tuples {
    ($(($($space:ident $index:tt),*))*) => {$(
        /// One member of each space.
        impl<$($space: Sampleable),*> Sampleable for ($($space,)*) {
            type Value = ($($space::Value,)*);

            fn draw(&self, g: &mut Gen) -> Result<Self::Value, Discard> {
                Ok(($(g.in_part(0, |g| self.$index.draw(g))?,)*))
            }

            fn contains(&self, value: &Self::Value) -> Result<(), NotAMember> {
                $(self.$index.contains(&value.$index)?;)*
                Ok(())
            }

            fn hazards(&self) -> usize {
                0 $(.max(self.$index.hazards()))*
            }

            fn is_enumerable(&self) -> bool {
                $(self.$index.is_enumerable())&&*
            }

            fn coverage(&self, safe_depth: usize) -> Coverage {
                Coverage::default() $(.join(self.$index.coverage(safe_depth)))*
            }
        }

        impl<V, $($space: Sampleable<Value = V>),*> super::Alternatives for ($($space,)*) {
            type Value = V;

            fn each(&self) -> Vec<&dyn Sampleable<Value = V>> {
                vec![$(&self.$index),*]
            }
        }
    )*};
}

tuples! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}
