// The model of `std`. The files here are read by the front end as one crate, and never compiled.
// A function with no body is a primitive of `lower/intrinsics.rs`. Everything is defined at the
// root; the modules below give it the paths that it has in `std`.

pub mod prelude {
    pub use crate::Option::{None, Some};
    pub use crate::Result::{Err, Ok};
    pub use crate::{AsMut, AsRef, Box, Clone, Copy, Default, DoubleEndedIterator, Drop, Eq, ExactSizeIterator};
    pub use crate::{Extend, Fn, FnMut, FnOnce, From, FromIterator, Into, IntoIterator, Iterator, Option, Ord};
    pub use crate::{PartialEq, PartialOrd, Result, Send, Sized, String, Sync, ToOwned, ToString, TryFrom};
    pub use crate::{TryInto, Unpin, Vec, drop};
}

pub mod std {
    pub mod borrow { pub use crate::{Borrow, Cow, ToOwned}; }
    pub mod boxed { pub use crate::Box; }
    pub mod clone { pub use crate::Clone; }
    pub mod cmp { pub use crate::{Eq, Ord, Ordering, PartialEq, PartialOrd, Reverse, max, min}; }
    pub mod collections {
        pub use crate::{BTreeMap, BTreeSet, HashMap, HashSet, LinkedList, VecDeque};
        pub mod btree_map { pub use crate::{BTreeMap, of_maps::*}; }
        pub mod btree_set { pub use crate::{BTreeSet, Drain as IntoIter, Iter}; }
        pub mod hash_map { pub use crate::{HashMap, RandomState, of_maps::*}; }
        pub mod hash_set { pub use crate::{Drain as IntoIter, HashSet, Iter}; }
        pub mod linked_list { pub use crate::{IntoIter, Iter, LinkedList}; }
        pub mod vec_deque { pub use crate::{IntoIter, Iter, VecDeque}; }
    }
    pub mod convert { pub use crate::{AsMut, AsRef, From, Into, TryFrom, TryInto, identity}; }
    pub mod default { pub use crate::Default; }
    pub mod error { pub use crate::Error; }
    pub mod fmt {
        pub use crate::{Arguments, Debug, Display, FormatError as Error, FormatResult as Result, Formatter, Write};
    }
    pub mod hash { pub use crate::{Hash, RandomState}; }
    pub mod io {
        pub use crate::bytes::Write;
        pub type Result<T> = crate::Result<T, crate::std::io::Error>;
        pub mod prelude { pub use crate::bytes::Write; }
    }
    pub mod iter {
        pub use crate::{Chain, DoubleEndedIterator, Enumerate, ExactSizeIterator, Extend, Filter, FilterMap, FromIterator};
        pub use crate::{IntoIterator, Iterator, Map, Peekable, Rev, Skip, Sum, Take, Zip};
        pub use crate::{IntoIter as Empty, IntoIter as Once, empty_iterator as empty, from_fn, once, repeat, repeat_n, successors};
    }
    pub mod marker { pub use crate::{Copy, PhantomData, Send, Sized, Sync, Unpin}; }
    pub mod mem { pub use crate::{Discriminant, discriminant_of as discriminant, drop, replace, swap, take}; }
    pub mod num { pub use crate::TryFromIntError; }
    pub mod ops {
        pub use crate::{Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Deref};
        pub use crate::{DerefMut, Div, DivAssign, Drop, Fn, FnMut, FnOnce, Index, IndexMut, Mul, MulAssign, Neg};
        pub use crate::{Not, Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive, Rem};
        pub use crate::{RemAssign, Shl, ShlAssign, Shr, ShrAssign, Sub, SubAssign};
    }
    pub mod option { pub use crate::{IntoIter, Iter, Option}; }
    pub mod prelude {
        pub use crate::{prelude as rust_2021, prelude as rust_2024};
        pub use self::{v1 as rust_2015, v1 as rust_2018};
        pub mod v1 {
            pub use crate::prelude::{AsMut, AsRef, Box, Clone, Copy, Default, DoubleEndedIterator, Drop, Eq, Err};
            pub use crate::prelude::{ExactSizeIterator, Extend, Fn, FnMut, FnOnce, From, Into, IntoIterator, Iterator};
            pub use crate::prelude::{None, Ok, Option, Ord, PartialEq, PartialOrd, Result, Send, Sized, Some, String};
            pub use crate::prelude::{Sync, ToOwned, ToString, Unpin, Vec, drop};
        }
    }
    pub mod primitive { pub use {bool, char, f32, f64, i8, i16, i32, i64, i128, isize, str, u8, u16, u32, u64, u128, usize}; }
    pub mod rc { pub use crate::Rc; }
    pub mod result { pub use crate::Result; }
    pub mod slice { pub use crate::{Iter, IterMut}; }
    pub mod str { pub use crate::{Chars, FromStr, from_utf8}; }
    pub mod string { pub use crate::{String, ToString}; }
    pub mod sync { pub use crate::Arc; }
    pub mod vec { pub use crate::{IntoIter, Vec}; }
}

pub mod of_maps {
    pub use crate::{Entry, OccupiedEntry, VacantEntry};
    pub type IntoIter<K, V> = crate::Drain<(K, V)>;
    pub type Iter<K, V> = crate::IntoIter<(&K, &V)>;
    pub type Keys<K, V> = crate::Map<Iter<K, V>, fn((&K, &V)) -> &K>;
    pub type Values<K, V> = crate::Map<Iter<K, V>, fn((&K, &V)) -> &V>;
}

pub mod plausible {
    pub fn depth<How, T>(value: &T) -> usize where T: crate::Measured<How>;
    pub fn nodes<How, T>(value: &T) -> usize where T: crate::Measured<How>;
    pub fn width<How, T>(value: &T) -> usize where T: crate::Measured<How>;
    pub fn leaves<How, T>(value: &T) -> usize where T: crate::Measured<How>;
}

pub trait Measured<How> {}
impl<T> Measured<()> for T {}

pub type Bool = bool;
fn PARAMETER<N, T>() -> T;
/// The same value, at a type that has the same sort.
fn same<A, B>(value: A) -> B;
fn copy<T>(value: &T) -> T;
fn fail() -> !;
/// Declines the claim, if it is reached.
fn not_read<T>(what: &str) -> !;
/// Some function of its arguments.
fn unknown<A, R>(what: &str, argument: A) -> R;
/// A profile may set it for each package.
fn debug_assertions(of_crate: &str) -> bool;
fn is_same_type<A, B>() -> bool;
/// Whether it is a type of the user's, or an iterator of theirs.
fn is_own<T>() -> bool;
fn has_effects<T>(value: &T) -> bool;
fn holds_pointer<T>(value: T) -> bool;
/// For a closure that the real `std` calls more or less often than its model.
fn without_effects<T>(value: T) -> T { if has_effects(&value) { not_read::<T>("a closure with effects, which may be called any number of times, in") } value }
pub fn discriminant<T>(value: &T) -> i128;

trait Conclusion { fn holds(self) -> bool; }
impl Conclusion for bool { fn holds(self) -> bool { self } }
impl Conclusion for &bool { fn holds(self) -> bool { *self } }
impl Conclusion for () { fn holds(self) -> bool { true } }
impl<T, E> Conclusion for Result<T, E> { fn holds(self) -> bool { self.is_ok_and(|value| !is_bool::<T>() || same(value)) } }
fn concluded<T: Conclusion>(value: T) -> bool { value.holds() }
fn asserted<T: Not<Output = bool>>(value: T) -> bool { !value.not() }
