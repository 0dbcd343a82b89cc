//! The families that come with the crate. Finite ones are in lexicographic order.

mod arithmetic;
mod baxter;
mod cyclic;
mod factored;
mod integer_partitions;
mod paths;
mod permutations;
mod plane_partitions;
mod primes;
mod selections;
mod set_partitions;
mod skew_partitions;
mod tableaux;
mod walks;

use crate::{AnyFamily, Checks};
pub(crate) use arithmetic::polynomial;

/// Makes a unit struct the family that a helper builds, once.
macro_rules! backed_by {
    ($name:ident, $helper:ty, $build:expr) => {
        const _: () = {
            static HELPER: std::sync::LazyLock<$helper> = std::sync::LazyLock::new(|| $build);

            impl $crate::Family for $name {
                type Element = <$helper as $crate::Family>::Element;

                $crate::contract::forward!(|_this| &*HELPER);
            }
        };
    };
}
use backed_by;

/// One list exports a family, makes it a space and hands it to the guard, so none can be left out.
macro_rules! catalogue {
    ($($module:ident::{$($family:ident),*};)*) => {
        /// The families, for the crate's root to export.
        pub(crate) mod families {
            $(pub use super::$module::{$($family),*};)*
        }

        $($($crate::sampleable!($module::$family);)*)*

        /// Every family that comes with the crate.
        // Inline, so that only a crate which calls it compiles the checks for every carrier.
        #[inline]
        pub fn catalogue() -> Vec<AnyFamily> {
            vec![$($(AnyFamily::new($module::$family),)*)*]
        }
    };
}

catalogue! {
    permutations::{Permutations};
    baxter::{BaxterPermutations};
    selections::{Combinations, Subsets, Compositions};
    integer_partitions::{IntegerPartitions};
    skew_partitions::{SkewPartitions};
    set_partitions::{SetPartitions};
    paths::{DyckPaths, BinaryTrees};
    tableaux::{StandardTableaux};
    plane_partitions::{BoxedPlanePartitions};
    cyclic::{Necklaces, Bracelets};
    primes::{Primes, TwinPrimes, PrimePairs, MersenneExponents};
    factored::{SmoothNumbers, KFreeIntegers, KAlmostPrimes, FibonacciNumbers};
}

impl Checks {
    /// The whole catalogue.
    #[inline]
    pub fn catalogue() -> Checks {
        catalogue().into_iter().fold(Checks::new(), Checks::with)
    }
}
