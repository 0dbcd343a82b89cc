//! Carriers: the types that members inhabit.

use crate::{Law, Random};
use num_bigint::BigUint;
use std::fmt::Debug;

/// A type of element. Families that share one share its laws.
///
/// Integers, [`BigUint`], `bool`, `char`, `String`, and vectors and pairs of carriers are carriers.
pub trait Carrier: Clone + Ord + Debug + Send + Sync + 'static {
    /// Whether it is a number, so that an endless family of them must ascend.
    const SCALAR: bool = false;

    /// A value close to this one, member or not. The checks use it to probe a family's edge.
    #[must_use]
    fn mutate(&self, random: &mut Random) -> Self;

    /// Whether the value is what its type says: for a permutation, that it has each number once.
    fn is_well_formed(&self) -> bool {
        true
    }

    /// The laws that are checked on every family over this type.
    fn laws() -> Vec<Law<Self>> {
        Vec::new()
    }
}

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Carrier for $int {
            const SCALAR: bool = true;

            fn mutate(&self, random: &mut Random) -> Self {
                let step = 1 + random.below(2) as $int;
                match random.below(5) {
                    0 | 1 => self.saturating_add(step),
                    2 | 3 => self.saturating_sub(step),
                    _ => self.saturating_mul(step + 1),
                }
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl Carrier for bool {
    fn mutate(&self, _: &mut Random) -> bool {
        !self
    }
}

impl Carrier for char {
    fn mutate(&self, random: &mut Random) -> char {
        char::from_u32(u32::from(*self).mutate(random)).unwrap_or('a')
    }
}

impl Carrier for String {
    fn mutate(&self, random: &mut Random) -> String {
        self.chars().collect::<Vec<char>>().mutate(random).into_iter().collect()
    }
}

impl Carrier for BigUint {
    const SCALAR: bool = true;

    fn mutate(&self, random: &mut Random) -> BigUint {
        let step = BigUint::from(1 + random.below(2));
        match random.below(5) {
            0 | 1 if *self >= step => self - step,
            4 => self * (step + 1u8),
            _ => self + step,
        }
    }
}

impl<T: Carrier + Default> Carrier for Vec<T> {
    fn mutate(&self, random: &mut Random) -> Vec<T> {
        if self.is_empty() {
            return vec![T::default().mutate(random)];
        }
        let mut near = self.clone();
        let (here, there) = (random.below(self.len()), random.below(self.len()));
        match random.below(8) {
            0 => drop(near.remove(here)),
            1 => near.insert(there, self[here].clone()),
            2 => near.push(T::default()),
            3 | 4 => near.swap(here, there),
            5 => near[here] = self[here].mutate(random),
            // Two changes can cancel, and so keep a sum or a set of entries as it was.
            _ => {
                (near[here], near[there]) = (self[here].mutate(random), self[there].mutate(random))
            }
        }
        near
    }

    fn is_well_formed(&self) -> bool {
        self.iter().all(T::is_well_formed)
    }
}

impl<A: Carrier, B: Carrier> Carrier for (A, B) {
    fn mutate(&self, random: &mut Random) -> (A, B) {
        match random.below(2) {
            0 => (self.0.mutate(random), self.1.clone()),
            _ => (self.0.clone(), self.1.mutate(random)),
        }
    }

    fn is_well_formed(&self) -> bool {
        self.0.is_well_formed() && self.1.is_well_formed()
    }
}
