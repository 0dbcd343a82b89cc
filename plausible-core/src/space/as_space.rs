//! What may be written where a space is wanted.

use super::Sampleable;

/// Any [`Sampleable`], or an array or vector of constants.
///
/// Those two are not `Sampleable` themselves, since its `contains` would hide the one that slices
/// have wherever the trait is imported. `map(list, |x| x)` makes a `Sampleable` of one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a space that a claim can draw from",
    label = "not a space",
    note = "write `L[Type]`, a range, an array of constants, or a function from `plausible::space`"
)]
pub trait AsSpace {
    /// The type of its members.
    type Value;

    #[doc(hidden)]
    fn as_space(&self) -> impl Sampleable<Value = Self::Value>;
}

impl<S: Sampleable + ?Sized> AsSpace for S {
    type Value = S::Value;

    #[inline(always)]
    fn as_space(&self) -> impl Sampleable<Value = S::Value> {
        self
    }
}

macro_rules! lists {
    ($([$($generics:tt)*] $list:ty),*) => {$(
        lists!(@each [$($generics)*] $list);
        lists!(@each [$($generics)*] &$list);
        lists!(@each [$($generics)*] &&$list);
    )*};
    (@each [$($generics:tt)*] $list:ty) => {
        impl<$($generics)*> AsSpace for $list {
            type Value = T;

            fn as_space(&self) -> impl Sampleable<Value = T> {
                self.as_slice()
            }
        }
    };
}

lists!([T: Clone] Vec<T>, [T: Clone, const N: usize] [T; N]);
