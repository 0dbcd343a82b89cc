//! False claims in which it matters where a reference is coerced, or when a number gets its type.

use crate::traps::*;
use plausible::check;
use std::ops::Deref;

struct Inner(u32);
struct Outer(Inner);

impl Deref for Outer {
    type Target = Inner;
    fn deref(&self) -> &Inner {
        &self.0
    }
}

const INNER: &Inner = &Inner(1);
const OUTER: &Outer = &Outer(Inner(2));

trait Sample: 'static {
    const SAMPLE: &'static Self;
}

impl Sample for Inner {
    const SAMPLE: &'static Inner = INNER;
}

impl Sample for Outer {
    const SAMPLE: &'static Outer = OUTER;
}

fn sample<T: Sample>() -> &'static T {
    T::SAMPLE
}

fn like<T: Sample>(_: &T) -> &'static T {
    T::SAMPLE
}

fn same<T>(value: T) -> T {
    value
}

const OPEN: &str = "whether this is a `&";

#[test]
fn rustc_passes_an_expected_type_through_a_call() {
    fn open(x: u32) -> u32 {
        let found: &Inner = same(if x == 0 {
            INNER
        } else if x > 0 {
            sample()
        } else {
            OUTER
        });
        found.0
    }
    fn by_argument(x: u32) -> u32 {
        let found: &Inner = same(if x == 0 { INNER } else { like(OUTER) });
        found.0
    }
    fn stated(x: u32) -> u32 {
        let found: &Inner = if x == 0 { INNER } else { sample::<Outer>() };
        found.0
    }
    is_false(|| open(NEEDLE) == 2 || by_argument(NEEDLE) == 2);
    is_declined_for(&check!(for x in L[u32], !hit(x) || open(x) == 2), OPEN);
    is_declined_for(&check!(for x in L[u32], !hit(x) || by_argument(x) == 2), OPEN);
    is_proven(&check!(for x in L[u32], !hit(x) || stated(x) == 2));
}

#[test]
fn but_not_into_a_closure() {
    fn mapped(x: u32) -> u32 {
        let found: Option<&Inner> = Some(x).map(|_| {
            if x == 0 {
                INNER
            } else if x > 0 {
                sample()
            } else {
                OUTER
            }
        });
        found.map_or(0, |own| own.0)
    }
    fn plain(x: u32) -> u32 {
        let found: Option<&Inner> = Some(x).map(|_| sample());
        found.map_or(0, |own| own.0)
    }
    is_false(|| mapped(NEEDLE) == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || mapped(x) == 1), OPEN);
    is_proven(&check!(for x in L[u32], !hit(x) || plain(x) == 1));
}

#[test]
fn a_closure_that_a_macro_writes_is_checked_last() {
    fn second<T: Sample>(read: impl Fn(&T) -> u32, _: &T) -> u32 {
        read(T::SAMPLE)
    }
    fn number(of: &Inner) -> u32 {
        of.0
    }
    macro_rules! reader {
        () => {
            |own| number(own)
        };
    }
    fn read() -> u32 {
        second(reader!(), OUTER)
    }
    is_false(|| read() == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || read() == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || read() == 2));
}

#[test]
fn a_number_behind_a_pointer_may_still_be_open() {
    trait Raised {
        fn pow(self, _: u32) -> u8;
    }
    impl Raised for u8 {
        fn pow(self, _: u32) -> u8 {
            77
        }
    }
    fn open(x: u32) -> Option<u8> {
        let base = 3;
        Some(x).map(|_| {
            if x == 0 {
                return base;
            }
            (*&base).pow(2)
        })
    }
    fn stated(base: u8) -> u8 {
        (*&base).pow(2)
    }
    is_false(|| open(NEEDLE) == Some(9));
    is_declined_for(
        &check!(for x in L[u32], !hit(x) || open(x) == Some(9)),
        "which `pow` is meant",
    );
    is_proven(&check!(for x in L[u32], !hit(x) || stated(3) == 9));
}
