//! Tuples, arrays, and the standard enums.

use crate::graph::{Conditions, Part, Place, Shape};
use crate::walk::{Frame, Observer};
use crate::{Arbitrary, Gen};
use std::ops::{Bound, ControlFlow, Range, RangeInclusive};

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        tuples!(@one $first $($rest)*);
        tuples!($($rest)*);
    };
    (@one $($part:ident)*) => {
        impl<$($part: Arbitrary),*> Arbitrary for ($($part,)*) {
            const MAY_HOLD_RECORDS: bool = $($part::MAY_HOLD_RECORDS)||*;

            drawn_by_shape!();

            fn shape() -> Shape {
                Shape::Product(vec![$(Part::of::<$part>()),*])
            }

            fn build(g: &mut Gen, at: Place<'_>) -> Self {
                let mut built = 0;
                ($({ built += 1; $part::build(g, at.part(built - 1)) },)*)
            }

            #[allow(non_snake_case)]
            fn walk(&self, observer: &mut dyn Observer) {
                let ($($part,)*) = self;
                observer.open(Frame::Tuple);
                $($part.walk(observer);)*
                observer.close();
            }
        }
    };
}

tuples!(A B C D E F G H I J K L);

macro_rules! enums {
    ($($name:ident<$($generic:ident),*> { $($index:literal $variant:ident $(($field:ident: $type:ident))?),* })*) => {$(
        impl<$($generic: Arbitrary),*> Arbitrary for $name<$($generic),*> {
            const MAY_HOLD_RECORDS: bool = $($generic::MAY_HOLD_RECORDS)||*;

            drawn_by_shape!();

            fn shape() -> Shape {
                Shape::sum(false, Conditions::default(), &[$(&[$(Part::of::<$type>())?]),*])
            }

            #[inline]
            fn build(g: &mut Gen, at: Place<'_>) -> Self {
                let scope = g.enter(at);
                let value = match scope.variant {
                    $($index => $name::$variant$(($type::build(g, scope.field(0))))?,)*
                    _ => unreachable!("the shape lists every variant"),
                };
                g.leave(scope);
                value
            }

            fn walk(&self, observer: &mut dyn Observer) {
                match self {
                    $($name::$variant$(($field))? => {
                        observer.open(Frame::Data { record: false, variant: $index, fields: &[] });
                        $($field.walk(observer);)?
                    })*
                }
                observer.close();
            }
        }
    )*};
}

enums! {
    Option<T> { 0 None, 1 Some(value: T) }
    Result<T, E> { 0 Ok(value: T), 1 Err(error: E) }
    ControlFlow<B, C> { 0 Continue(value: C), 1 Break(reason: B) }
    Bound<T> { 0 Unbounded, 1 Included(end: T), 2 Excluded(end: T) }
}

impl<T: Arbitrary, const N: usize> Arbitrary for [T; N] {
    const MAY_HOLD_RECORDS: bool = T::MAY_HOLD_RECORDS;

    drawn_by_shape!();

    fn shape() -> Shape {
        Shape::Array(Part::of::<T>(), N)
    }

    fn build(g: &mut Gen, at: Place<'_>) -> Self {
        let mut elements = g.begin_list(at);
        let array = std::array::from_fn(|_| {
            g.next_element(&mut elements);
            T::build(g, at.part(0).part(0))
        });
        g.next_element(&mut elements);
        array
    }

    fn walk(&self, observer: &mut dyn Observer) {
        observer.open(Frame::Array);
        self.iter().for_each(|element| element.walk(observer));
        observer.close();
    }
}

macro_rules! ranges {
    ($($range:ident $(=> $caveat:ident)?: |$start:ident, $end:ident| $new:expr, |$this:ident| $ends:expr;)*) => {$(
        impl<T: Arbitrary> Arbitrary for $range<T> {
            const MAY_HOLD_RECORDS: bool = T::MAY_HOLD_RECORDS;

            drawn_by_shape!();

            fn shape() -> Shape {
                <(T, T)>::shape()
            }

            fn build(g: &mut Gen, at: Place<'_>) -> Self {
                $(g.$caveat();)?
                let ($start, $end) = <(T, T)>::build(g, at);
                $new
            }

            fn walk(&self, observer: &mut dyn Observer) {
                let $this = self;
                super::collections::walk_elements($ends, observer);
            }
        }
    )*};
}

ranges! {
    Range: |start, end| start..end, |range| [&range.start, &range.end];
    // It is never drawn spent.
    RangeInclusive => spoil_enumeration: |start, end| start..=end, |range| [range.start(), range.end()];
}
