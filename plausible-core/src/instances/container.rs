//! The macro that gives any container an instance.

/// Gives a container an instance that is planned as `Vec`'s is, so that bounds on the records in it
/// are met by construction, and `len` applies to it.
///
/// The type needs `FromIterator`, and a method `iter` over references. Write `sequence of T`,
/// `set of T` or `map of K => V`. Keys need `PartialEq`, and are drawn distinct.
///
/// ```
/// # use plausible_core::{Arbitrary, container};
/// struct Stack<T>(Vec<T>);
///
/// impl<T> Stack<T> {
///     fn iter(&self) -> impl Iterator<Item = &T> {
///         self.0.iter()
///     }
/// }
///
/// impl<T> FromIterator<T> for Stack<T> {
///     fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
///         Stack(items.into_iter().collect())
///     }
/// }
///
/// container!(impl[T: Arbitrary] Stack<T> as sequence of T);
/// ```
#[macro_export]
macro_rules! container {
    (impl $generics:tt $type:ty as sequence of $element:ty) => {
        $crate::container!(@impl $generics $type, [$element], false, walk_elements,
            <::std::vec::Vec<$element> as $crate::Arbitrary>::build);
    };
    (impl $generics:tt $type:ty as set of $key:ty) => {
        $crate::container!(@impl $generics $type, [$key], true, walk_elements, $crate::internal::build_keys::<$key>);
    };
    (impl $generics:tt $type:ty as map of $key:ty => $value:ty) => {
        $crate::container!(@impl $generics $type, [$key, $value], true, walk_entries,
            $crate::internal::build_entries::<$key, $value>);
    };
    (@impl [$($generics:tt)*] $type:ty, [$($part:ty),*], $keyed:literal, $walk:ident, $build:expr) => {
        impl<$($generics)*> $crate::Arbitrary for $type {
            const MAY_HOLD_RECORDS: bool = $(<$part as $crate::Arbitrary>::MAY_HOLD_RECORDS)||*;

            fn arbitrary(g: &mut $crate::Gen) -> Self {
                g.draw()
            }

            // Collecting may not reach every state of the container, so running them all proves nothing.
            fn shape() -> $crate::internal::Shape {
                let element = ::std::vec![$($crate::internal::Part::of::<$part>()),*];
                $crate::internal::Shape::List { element, hashed: true, keyed: $keyed }
            }

            fn build(g: &mut $crate::Gen, at: $crate::internal::Place<'_>) -> Self {
                ::core::iter::FromIterator::from_iter($build(g, at))
            }

            fn walk(&self, observer: &mut dyn $crate::internal::Observer) {
                $crate::internal::$walk(self.iter(), observer);
            }
        }

        impl<$($generics)*> $crate::internal::Collection for $type {
            fn length(&self) -> usize {
                self.iter().count()
            }
        }
    };
}
