//! What the field attributes expand to.

use crate::arbitrary::Collection;
use crate::bounds::Limit;
use crate::generator::{Float, Integer, length_limits};
use crate::graph::Part;
use crate::walk::{Leaf, Observer};
use crate::{Arbitrary, Gen};
use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};

/// A type that a range can bound.
#[diagnostic::on_unimplemented(
    message = "a range bounds an integer, a float or a `char`, and `{Self}` is none of these",
    label = "cannot be drawn from a range",
    note = "bound a collection or a string with `len`, and draw anything else with `with = path`"
)]
pub trait Ranged: Arbitrary + Copy + PartialOrd + Debug {
    /// A member of the range, if it has one.
    fn within(g: &mut Gen, range: (Bound<Self>, Bound<Self>)) -> Option<Self>;

    /// The next value up or down.
    fn beside(self, up: bool) -> Option<Self>;

    /// The ends of a range, if it is of integers.
    fn integer_ends(_range: (Bound<Self>, Bound<Self>)) -> Option<(i128, i128)> {
        None
    }

    /// The value that this integer or character code stands for.
    fn from_integer(_number: i128) -> Option<Self> {
        None
    }

    /// Describes a field that has a `range`.
    fn field_part(range: impl RangeBounds<Self>) -> Part {
        Self::part()
            .ranged(Self::integer_ends(owned_bounds(&range)).unwrap_or((i128::MIN, i128::MAX)))
    }

    /// Draws a field that has a `range`.
    #[track_caller]
    fn draw_field(g: &mut Gen, range: impl RangeBounds<Self>) -> Self {
        draw_in_range(g, range)
    }

    /// Walks a field that has a `range`.
    fn walk_field(&self, range: impl RangeBounds<Self> + Debug, observer: &mut dyn Observer) {
        if !range.contains(self) {
            observer.broken_field(&|| format!("range = {range:?} is broken by {self:?}"));
        }
        self.walk(observer);
    }
}

macro_rules! ranged {
    ($($int:ty)*; $($float:ty)*) => {
        $(impl Ranged for $int {
            #[inline]
            fn within(g: &mut Gen, range: (Bound<Self>, Bound<Self>)) -> Option<Self> {
                let (low, high) = Integer::ends(&range)?;
                Some(Integer::draw(g, low, high))
            }

            fn beside(self, up: bool) -> Option<Self> {
                Integer::step(self, up)
            }

            fn from_integer(number: i128) -> Option<Self> {
                number.try_into().ok()
            }

            fn integer_ends(range: (Bound<Self>, Bound<Self>)) -> Option<(i128, i128)> {
                Integer::ends(&range).map(|(low, high): (Self, Self)| (low.widen(), high.widen()))
            }
        })*
        $(impl Ranged for $float {
            fn within(g: &mut Gen, range: (Bound<Self>, Bound<Self>)) -> Option<Self> {
                Some(g.float_within(Some(Float::ends(&range)?)))
            }

            fn beside(self, up: bool) -> Option<Self> {
                Some(Float::step(self, up))
            }
        })*
    };
}

ranged!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize; f32 f64);

impl Ranged for char {
    fn within(g: &mut Gen, range: (Bound<Self>, Bound<Self>)) -> Option<Self> {
        let codes = (range.0.map(gapless), range.1.map(gapless));
        let (low, high) = u32::ends(&codes)?;
        let high = high.min(gapless(char::MAX));
        from_gapless((low <= high).then(|| u32::draw(g, low, high))?)
    }

    fn beside(self, up: bool) -> Option<Self> {
        from_gapless(gapless(self).step(up)?)
    }

    fn from_integer(number: i128) -> Option<Self> {
        char::from_u32(number.try_into().ok()?)
    }
}

/// Numbers the characters without the gap that surrogates leave.
pub(crate) fn gapless(character: char) -> u32 {
    let code = u32::from(character);
    if code < 0xD800 { code } else { code - 0x800 }
}

fn from_gapless(code: u32) -> Option<char> {
    char::from_u32(if code < 0xD800 { code } else { code + 0x800 })
}

pub(crate) fn owned_bounds<T: Copy>(range: &impl RangeBounds<T>) -> (Bound<T>, Bound<T>) {
    (range.start_bound().cloned(), range.end_bound().cloned())
}

#[track_caller]
fn draw_in_range<T: Ranged>(g: &mut Gen, range: impl RangeBounds<T>) -> T {
    let mut range = owned_bounds(&range);
    if g.oversteps {
        let past = |end, up| match end {
            Bound::Included(end) => Bound::Included(T::beside(end, up).unwrap_or(end)),
            Bound::Excluded(end) => Bound::Included(end),
            Bound::Unbounded => Bound::Unbounded,
        };
        range = (past(range.0, false), past(range.1, true));
        let end = if g.dice.one_in(2) { range.0 } else { range.1 };
        if g.is_free() && end != Bound::Unbounded && g.dice.one_in(2) {
            range = (end, end);
        }
    }
    T::within(g, range).expect("the field's `range` is empty")
}

/// Walks a field that has a `len`.
pub fn walk_with_len<T: Collection>(
    value: &T,
    lengths: impl RangeBounds<usize> + Debug,
    observer: &mut dyn Observer,
) {
    let (min, max) = length_limits(&lengths);
    let length = value.length();
    if !(min..=max).contains(&length) {
        observer.broken_field(&|| format!("len = {lengths:?} is broken by a length of {length}"));
    }
    value.walk(observer);
}

/// Ends the walk of a type that has invariants. `broken` names one that a value breaks.
pub fn check_invariants<T>(
    value: &T,
    broken: fn(&T) -> Option<&'static str>,
    observer: &mut dyn Observer,
) {
    if observer.checks_invariants()
        && let Some(invariant) = broken(value)
    {
        observer.broken_field(&|| format!("{invariant} is broken"));
    }
}

/// A field filled by `with` or `default`, whose type may or may not have an instance.
/// Method lookup finds [`WalkInstance`] first, and [`WalkForeign`] only without one.
pub struct Filled<'a, T>(pub &'a T);

/// What is known of a type at compile time, without requiring that it has an instance. The
/// inherent consts shadow those of [`WithoutInstance`] where it does.
pub struct Known<T>(PhantomData<T>);

impl<T: Arbitrary> Known<T> {
    /// Whether it implements `Arbitrary`.
    pub const HAS_INSTANCE: bool = true;
    /// False if it certainly holds no `Tree`.
    pub const MAY_HOLD_RECORDS: bool = T::MAY_HOLD_RECORDS;
    /// The same, judged without asking any other type.
    pub const MAY_HOLD_RECORDS_ON_SIGHT: bool = T::MAY_HOLD_RECORDS_ON_SIGHT;
}

#[expect(drop_bounds, reason = "the question is whether this very type implements it")]
impl<T: Drop> Known<T> {
    /// Whether it implements `Drop`.
    pub const HAS_DROP: bool = true;
}

/// See [`Known`].
pub trait WithoutInstance {
    /// It does not implement `Drop`.
    const HAS_DROP: bool = false;
    /// It does not implement `Arbitrary`.
    const HAS_INSTANCE: bool = false;
    /// The missing instance is reported elsewhere, and one error is enough.
    const MAY_HOLD_RECORDS: bool = true;
    /// Nothing is known of what it holds.
    const MAY_HOLD_RECORDS_ON_SIGHT: bool = true;
}

impl<T> WithoutInstance for Known<T> {}

/// Walks a filled field that has an instance.
pub trait WalkInstance {
    /// Shows the observer the field, and any records in it.
    fn __plausible_walk(&self, observer: &mut dyn Observer);
}

impl<T: Arbitrary> WalkInstance for Filled<'_, T> {
    fn __plausible_walk(&self, observer: &mut dyn Observer) {
        self.0.walk(observer);
    }
}

/// Passes over a filled field that has no instance.
pub trait WalkForeign {
    /// Shows the observer a leaf.
    fn __plausible_walk(&self, observer: &mut dyn Observer) {
        observer.leaf(Leaf::Other);
    }
}

impl<T> WalkForeign for &Filled<'_, T> {}

/// Compares a computed field that has `PartialEq` with what it should be.
pub trait CompareByEquality<T> {
    /// Whether it differs.
    fn __plausible_differs(&self, expected: impl FnOnce() -> T) -> bool;
}

impl<T: PartialEq> CompareByEquality<T> for Filled<'_, T> {
    fn __plausible_differs(&self, expected: impl FnOnce() -> T) -> bool {
        let expected = expected();
        // A NaN that is computed again is still right.
        #[expect(clippy::eq_op)]
        let is_comparable = expected == expected;
        is_comparable && *self.0 != expected
    }
}

/// Passes over any other computed field.
pub trait CompareNothing<T> {
    /// It cannot be seen to differ.
    fn __plausible_differs(&self, _expected: impl FnOnce() -> T) -> bool {
        false
    }
}

impl<T> CompareNothing<T> for &Filled<'_, T> {}
