//! False claims about `where` clauses whose types have values, and those around a claim.

use crate::traps::*;
use plausible::check;

/// `u8` has a method of its own with this name, which comes first wherever the type is known.
trait Power {
    fn pow(self, exponent: u32) -> u8;
}

impl Power for u8 {
    fn pow(self, _: u32) -> u8 {
        77
    }
}

trait Holder {
    type Held: Power;
}

struct Byte;

impl Holder for Byte {
    type Held = u8;
}

#[test]
fn a_clause_on_a_type_that_is_fixed_settles_no_number() {
    fn doubled<I: Iterator<Item = u64>>(_: I) -> u64
    where
        I::Item: PartialOrd,
    {
        let n = 2_000_000_000;
        if n > 0 { n << 1 } else { n }.try_into().unwrap_or(0)
    }
    fn first<I: Iterator<Item = u64>>(mut all: I) -> u64 {
        all.next().unwrap_or(0)
    }
    is_false(|| doubled(0..1) > 0);
    let report = check!(for x in L[u32], !hit(x) || doubled(0..1) > 0);
    is_declined_for(&report, "a `where` clause on");
    is_proven(&check!(for x in L[u32], !hit(x) || first(1..2) > 0));
}

#[test]
fn a_clause_that_an_impl_meets_hides_no_type() {
    fn squared(held: <Byte as Holder>::Held) -> u8
    where
        Byte: Holder,
    {
        held.pow(2)
    }
    is_false(|| squared(3) == 77);
    is_refuted(&check!(for x in L[u32], !hit(x) || squared(3) == 77));
    is_proven(&check!(for x in L[u32], !hit(x) || squared(3) == 9));
}

#[test]
fn a_clause_on_one_name_of_a_type_holds_of_another() {
    fn squared<I: Iterator<Item = T>, T: Holder>(_: I, held: T::Held) -> u8
    where
        I::Item: Holder<Held = u8>,
    {
        held.pow(2)
    }
    fn plainly<T: Holder<Held = u8>>(held: T::Held) -> u8 {
        held.pow(2)
    }
    fn result() -> u8 {
        squared(Some(Byte).into_iter(), 3)
    }
    is_false(|| result() == 77);
    is_declined_for(&check!(for x in L[u32], !hit(x) || result() == 77), "a `where` clause on");
    is_proven(&check!(for x in L[u32], !hit(x) || plainly::<Byte>(3) == 9));
}

#[test]
fn a_lifetime_makes_a_clause_around_a_claim_count() {
    trait Width<T> {
        fn width(self, of: T) -> u32;
    }
    impl Width<u16> for &u8 {
        fn width(self, _: u16) -> u32 {
            16
        }
    }
    impl Width<i32> for &u8 {
        fn width(self, _: i32) -> u32 {
            32
        }
    }
    fn claims<'a, I: Iterator<Item = &'a u8>>(_: I)
    where
        I::Item: Width<u16>,
    {
        is_false(|| Width::width(&1u8, 1) == 32);
        let report = check!(for x in L[u32], !hit(x) || Width::width(&1u8, 1) == 32);
        is_declined_for(&report, "a `where` clause on");
    }
    claims([0].iter());
    is_proven(&check!(for x in L[u32], !hit(x) || Width::width(&1u8, 1) == 32));
}

#[test]
fn a_header_that_is_not_read_may_have_a_parameter() {
    trait Size {
        const SIZE: u32;
    }
    impl Size for u8 {
        const SIZE: u32 = 1;
    }
    impl Size for i32 {
        const SIZE: u32 = 4;
    }
    type T = i32;
    fn claims<#[allow(unused)] T: Size>() {
        is_false(|| T::SIZE == 4);
        is_declined_for(&check!(for x in L[u32], !hit(x) || T::SIZE == 4), "the syntax");
    }
    claims::<u8>();
    is_proven(&check!(for x in L[u32], !hit(x) || T::SIZE == 4));
}

#[test]
fn the_function_around_a_claim_has_bounds_of_its_own() {
    struct Marked<T>(Option<T>, u32);
    impl<T: Clone> Clone for Marked<T> {
        fn clone(&self) -> Self {
            Marked(None, 2)
        }
    }
    fn claims<T: Clone + std::panic::UnwindSafe>() {
        is_false(|| (&Marked::<T>(None, 1)).clone().1 == 1);
        let report = check!(for x in L[u32], !hit(x) || (&Marked::<T>(None, 1)).clone().1 == 1);
        is_declined_for(&report, "the function around the claim");
        is_proven(&check!(for x in L[u32], !hit(x) || (&Marked::<u8>(None, 1)).clone().1 == 2));
    }
    claims::<u8>();
}

#[test]
fn a_clause_around_a_claim_may_settle_its_types() {
    trait Holds<T> {
        fn width(&self, held: Option<T>) -> u32;
    }
    struct Cell;
    impl<T> Holds<Vec<T>> for Cell {
        fn width(&self, _: Option<Vec<T>>) -> u32 {
            8
        }
    }
    fn claims<T>()
    where
        Cell: Holds<T>,
    {
        let report = check!(for x in L[u32], !hit(x) || Cell.width(None) == 8);
        is_declined_for(&report, "which `impl Holds` is meant");
        is_proven(&check!(for x in L[u32], x / 2 <= x));
    }
    claims::<Vec<u8>>();
}

#[test]
fn a_supertrait_may_bound_a_type_that_is_fixed() {
    trait Make<T> {
        fn make(&self) -> T;
    }
    impl Make<u8> for u8 {
        fn make(&self) -> u8 {
            3
        }
    }
    trait Maker<T>: Holder<Held: Make<T>> {}
    impl Maker<u8> for Byte {}
    fn claims<H: Holder<Held = u8> + Maker<T>, T: Power>() {
        is_false(|| Make::make(&1u8).pow(2) == 9);
        let report = check!(for x in L[u32], !hit(x) || Make::make(&1u8).pow(2) == 9);
        is_declined_for(&report, "a bound such as");
    }
    claims::<Byte, u8>();
    is_proven(&check!(for x in L[u32], !hit(x) || Make::make(&1u8).pow(2) == 9));
}

#[test]
fn an_associated_type_may_be_given_two_values() {
    trait Bytes: Iterator<Item = u8> {}
    impl Bytes for std::ops::Range<u8> {}
    trait Source {
        type Unit: Power;
        type Both: Iterator<Item = Self::Unit> + Bytes;
        type One: Bytes;
    }
    impl Source for Byte {
        type Unit = u8;
        type Both = std::ops::Range<u8>;
        type One = std::ops::Range<u8>;
    }
    fn of_both<S: Source>(mut all: S::Both) -> Option<u8> {
        Some(all.next()?.pow(2))
    }
    fn of_one<S: Source>(mut all: S::One) -> Option<u8> {
        Some(all.next()?.pow(2))
    }
    is_false(|| of_both::<Byte>(3..4) == Some(77));
    let report = check!(for x in L[u32], !hit(x) || of_both::<Byte>(3..4) == Some(77));
    is_declined_for(&report, "work out the type");
    is_proven(&check!(for x in L[u32], !hit(x) || of_one::<Byte>(3..4) == Some(9)));
}

#[test]
fn a_clause_on_a_compound_type_hides_its_associated_types() {
    struct Threes<T>(T);
    impl<T> Iterator for Threes<T> {
        type Item = u8;
        fn next(&mut self) -> Option<u8> {
            Some(3)
        }
    }
    impl<T> std::iter::FusedIterator for Threes<T> {}
    fn hidden<T>(mut all: Threes<T>) -> Option<u8>
    where
        Threes<T>: std::iter::FusedIterator,
        <Threes<T> as Iterator>::Item: Power,
    {
        Some(all.next()?.pow(2))
    }
    fn known<T>(mut all: Threes<T>) -> Option<u8> {
        Some(all.next()?.pow(2))
    }
    is_false(|| hidden(Threes(())) == Some(9));
    let report = check!(for x in L[u32], !hit(x) || hidden(Threes(())) == Some(9));
    is_declined_for(&report, "a `where` clause on");
    is_proven(&check!(for x in L[u32], !hit(x) || known(Threes(())) == Some(9)));
}
