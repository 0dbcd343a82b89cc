//! Ranges, lists of constants and tuples as spaces.

use super::{AsSpace, Choices, Coverage, Discard, NotAMember, Plain, Sampleable};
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

            fn choices_for(&self, value: &Plain) -> Option<Choices> {
                let Plain::Int(number) = *value else { return None };
                let member = T::from_integer(number).filter(|member| RangeBounds::contains(self, member));
                let draw_it = |g: &mut Gen| _ = member.and_then(|it| T::within(g, owned_bounds(&(it..=it))));
                Some(Choices(member.map(|_| Gen::choices_of(Fill::Simplest, &draw_it))))
            }

            fn is_enumerable(&self) -> bool {
                true
            }
        }
    )*};
}

ranges!(Range RangeInclusive RangeFrom RangeTo RangeToInclusive);

/// One of these constants. It shrinks toward the first.
impl<T: Clone> Sampleable for [T] {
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

macro_rules! tuples {
    ($(($($space:ident $index:tt),*))*) => {$(
        /// One member of each space.
        impl<$($space: AsSpace),*> Sampleable for ($($space,)*) {
            type Value = ($($space::Value,)*);

            fn draw(&self, g: &mut Gen) -> Result<Self::Value, Discard> {
                Ok(($(g.in_part(0, |g| self.$index.as_space().draw(g))?,)*))
            }

            fn contains(&self, value: &Self::Value) -> Result<(), NotAMember> {
                $(self.$index.as_space().contains(&value.$index)?;)*
                Ok(())
            }

            fn hazards(&self) -> usize {
                0 $(.max(self.$index.as_space().hazards()))*
            }

            fn is_enumerable(&self) -> bool {
                $(self.$index.as_space().is_enumerable())&&*
            }

            fn coverage(&self, safe_depth: usize) -> Coverage {
                Coverage::default() $(.join(self.$index.as_space().coverage(safe_depth)))*
            }
        }

        impl<V, $($space: AsSpace<Value = V>),*> super::Alternatives for ($($space,)*) {
            type Value = V;

            fn each(&self) -> Vec<super::combinators::Alternative<'_, V>> {
                vec![$(Box::new(self.$index.as_space())),*]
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
