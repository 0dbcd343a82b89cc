//! False claims in which rustc knows more of a type than the code at hand says.
#![allow(unused)]

use crate::traps::*;
use plausible::check;
use std::ops::{Deref, Not};

/// A `Held<T>` has rank 1 if `T` has the bound, and otherwise 2.
macro_rules! ranked_by {
    ($($bound:tt)*) => {
        struct Held<T>(T);
        trait Near {
            fn rank(&self) -> u8 {
                1
            }
        }
        impl<T: $($bound)*> Near for Held<T> {}
        trait Far {
            fn rank(&self) -> u8 {
                2
            }
        }
        impl<T> Far for &Held<T> {}
    };
}

#[test]
fn a_trait_that_the_model_lacks_has_supertraits() {
    ranked_by!(Iterator);
    fn of_fused<T: std::iter::FusedIterator>(own: T) -> u8 {
        (&Held(own)).rank()
    }
    fn of_any<T>(own: T) -> u8 {
        (&Held(own)).rank()
    }
    is_false(|| of_fused(0..1u8) == 2);
    is_declined_for(&check!(for x in L[u32], !hit(x) || of_fused(0..1u8) == 2), "`Iterator` for");
    is_proven(&check!(for x in L[u32], of_any(0..x) == 2));
}

#[test]
fn what_is_owned_can_be_borrowed() {
    struct Pair<'a, O, T>(O, &'a T);
    trait Near {
        fn rank(&self) -> u8 {
            1
        }
    }
    impl<T, O: std::borrow::Borrow<T>> Near for Pair<'_, O, T> {}
    trait Far {
        fn rank(&self) -> u8 {
            2
        }
    }
    impl<O, T> Far for &Pair<'_, O, T> {}
    fn of_owned<T: ToOwned>(own: &T) -> u8 {
        (&Pair(own.to_owned(), own)).rank()
    }
    is_false(|| of_owned(&NEEDLE) == 2);
    is_refuted(&check!(for x in L[u32], !hit(x) || of_owned(&x) == 2));
    is_proven(&check!(for x in L[u32], of_owned(&x) == 1));
}

#[test]
fn an_error_can_be_shown() {
    ranked_by!(std::fmt::Display);
    fn of_error<T: std::error::Error>(own: Option<T>) -> u8 {
        fn rank_of<T: std::error::Error>(own: T) -> u8 {
            (&Held(own)).rank()
        }
        own.map_or(1, rank_of)
    }
    #[derive(Debug)]
    struct Refusal;
    impl std::fmt::Display for Refusal {
        fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result {
            Ok(())
        }
    }
    impl std::error::Error for Refusal {}
    is_false(|| of_error(Some(Refusal)) == 2);
    is_refuted(&check!(for x in L[u32], !hit(x) || of_error(Some(Refusal)) == 2));
    is_proven(&check!(for x in L[u32], !hit(x) || of_error(Some(Refusal)) == 1));
}

#[test]
fn a_traits_clause_bounds_its_associated_type() {
    ranked_by!(Clone);
    trait Holder
    where
        Self::Part: Clone,
    {
        type Part;
    }
    impl Holder for u32 {
        type Part = u32;
    }
    fn of_part<T: Holder>(part: T::Part) -> u8 {
        (&Held(part)).rank()
    }
    is_false(|| of_part::<u32>(NEEDLE) == 2);
    is_refuted(&check!(for x in L[u32], !hit(x) || of_part::<u32>(x) == 2));
    is_proven(&check!(for x in L[u32], of_part::<u32>(x) == 1));
}

mod narrowed {
    use super::*;
    use std::fmt::{self, Debug};

    struct Wrap<T>(T);
    impl Debug for Wrap<&'static (u16,)> {
        fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
            Ok(())
        }
    }
    impl Wrap<&'static (u8,)> {
        fn rank(&self) -> u8 {
            1
        }
    }
    trait Far {
        fn rank(&self) -> u8 {
            2
        }
    }
    impl<T> Far for Wrap<T> {}

    #[test]
    fn by_a_bound_of_std_before_a_method_is_picked() {
        fn unwrapped() -> u8 {
            let own = Wrap(&(1,));
            Err(&own).or(Ok::<(), _>(()).map_err(|()| &own)).unwrap();
            own.rank()
        }
        is_false(|| unwrapped() == 1);
        is_declined_for(&check!(for x in L[u32], !hit(x) || unwrapped() == 1), "which `rank`");
        is_proven(&check!(for x in L[u32], !hit(x) || Wrap(&(1u8,)).rank() == 1));
    }

    trait Made {
        const VALUE: Self;
    }
    impl Made for (u16,) {
        const VALUE: Self = (1,);
    }
    impl Made for &'static (u16,) {
        const VALUE: Self = &(2,);
    }

    #[test]
    fn by_a_bound_with_no_methods_before_a_pattern() {
        fn made<T: Made>() -> T
        where
            Wrap<T>: Debug,
        {
            T::VALUE
        }
        fn opened() -> u16 {
            let (own,) = made();
            own + 0
        }
        is_false(|| opened() == 1);
        is_declined_for(&check!(for x in L[u32], !hit(x) || opened() == 1), "`Debug` for");
        is_proven(&check!(for x in L[u32], !hit(x) || made::<&(u16,)>().0 == 2));
    }
}

#[test]
fn a_function_is_not_a_pointer_to_one() {
    struct Hooked<F>(F, u8);
    fn one() -> u8 {
        1
    }
    static POINTER: Hooked<fn() -> u8> = Hooked(one, 2);
    impl<F> Deref for Hooked<F> {
        type Target = Hooked<fn() -> u8>;
        fn deref(&self) -> &Self::Target {
            &POINTER
        }
    }
    fn coerced() -> u8 {
        let own = Hooked(one, 1);
        let other: &Hooked<fn() -> u8> = &own;
        other.1
    }
    fn opened() -> u8 {
        let Hooked(_, level) = Hooked(one, 1);
        level
    }
    is_false(|| coerced() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || coerced() == 1), "leads back");
    is_proven(&check!(for x in L[u32], !hit(x) || opened() == 1));
}

#[test]
fn a_block_under_an_operator_is_coerced() {
    struct Inner(u8);
    struct Outer(Inner);
    impl Deref for Outer {
        type Target = Inner;
        fn deref(&self) -> &Inner {
            &self.0
        }
    }
    impl<'a> Not for &'a Outer {
        type Output = &'a Outer;
        fn not(self) -> &'a Outer {
            &Outer(Inner(1))
        }
    }
    impl<'a> Not for &'a Inner {
        type Output = &'a Inner;
        fn not(self) -> &'a Inner {
            &Inner(2)
        }
    }
    fn in_a_block(own: Outer) -> u8 {
        let negated: &Inner = !{ &own };
        negated.0
    }
    fn bare(own: Outer) -> u8 {
        let negated: &Inner = !&own;
        negated.0
    }
    is_false(|| in_a_block(Outer(Inner(0))) == 1);
    let report = check!(for x in L[u32], !hit(x) || in_a_block(Outer(Inner(0))) == 1);
    is_declined_for(&report, "become `&Inner`");
    is_proven(&check!(for x in L[u32], !hit(x) || bare(Outer(Inner(0))) == 1));
}

mod left_out {
    use super::*;

    trait Bits {
        fn bits(self) -> u32;
    }
    impl Bits for u8 {
        fn bits(self) -> u32 {
            8
        }
    }
    impl Bits for i32 {
        fn bits(self) -> u32 {
            32
        }
    }

    #[test]
    fn an_argument_that_is_used_twice_is_one_type() {
        type Pair<T> = (T, T);
        struct Both<A, B = A>(#[allow(dead_code)] A, B);
        fn by_alias() -> u32 {
            let pair: Pair<_> = (1u8, 2);
            pair.1.bits()
        }
        fn by_default() -> u32 {
            let both: Both<_> = Both(1u8, 2);
            both.1.bits()
        }
        fn apart() -> u32 {
            let both: Both<_, _> = Both(1u8, 2);
            both.1.bits()
        }
        is_false(|| by_alias() == 32 || by_default() == 32);
        is_declined_for(&check!(for x in L[u32], !hit(x) || by_alias() == 32), "used twice");
        is_declined_for(&check!(for x in L[u32], !hit(x) || by_default() == 32), "used twice");
        is_proven(&check!(for x in L[u32], !hit(x) || apart() == 32));
    }

    #[test]
    #[allow(unreachable_code)]
    fn a_block_that_never_ends_has_no_type_of_its_own() {
        trait Taken {
            fn way(self) -> u32;
        }
        impl Taken for Option<u8> {
            fn way(self) -> u32 {
                1
            }
        }
        trait Lent {
            fn way(&self) -> u32 {
                2
            }
        }
        impl<T> Lent for Option<T> {}
        fn open(x: u32) -> u32 {
            let none = if x > 0 {
                None
            } else {
                Some({
                    let _: u8 = return 1;
                })
            };
            none.way()
        }
        fn unit(x: u32) -> u32 {
            let none = if x > 0 {
                None
            } else {
                Some({
                    let _: u8 = 1;
                })
            };
            none.way()
        }
        is_false(|| open(NEEDLE) == 2);
        is_declined_for(&check!(for x in L[u32], !hit(x) || open(x) == 2), "may never end");
        is_proven(&check!(for x in L[u32], !hit(x) || unit(x) == 2));
    }
}

mod fixed_by_a_bound {
    use super::*;

    trait Bits {
        const BITS: u32;
    }
    impl Bits for u8 {
        const BITS: u32 = 8;
    }
    impl Bits for i32 {
        const BITS: u32 = 32;
    }
    trait Takes<U> {}
    impl<T, U> Takes<U> for T {}

    fn bits<T: Takes<U>, U: Bits>(_: T, _: U) -> u32 {
        U::BITS
    }

    #[test]
    fn a_supertrait_is_required_with_its_trait() {
        trait Measures<U: Bits>: Takes<U> {
            fn bits_of(&self, _: U) -> u32 {
                U::BITS
            }
        }
        impl<T, U: Bits> Measures<U> for T {}
        fn bounded<T: Takes<u8>>(own: T) -> u32 {
            own.bits_of(1)
        }
        fn written<T: Takes<u8>>(own: T) -> u32 {
            own.bits_of(1u8)
        }
        is_false(|| bounded(()) == 32);
        is_declined_for(&check!(for x in L[u32], !hit(x) || bounded(()) == 32), "a bound `Takes`");
        is_proven(&check!(for x in L[u32], !hit(x) || written(()) == 8));
    }

    #[test]
    fn a_clause_is_about_one_real_iterator() {
        fn of_array<T>(own: T) -> u32
        where
            std::vec::IntoIter<T>: Takes<u8>,
        {
            bits([own].into_iter(), 1)
        }
        fn of_list<T>(own: T) -> u32
        where
            Vec<T>: Takes<u8>,
        {
            bits::<_, u8>(vec![own], 1)
        }
        is_false(|| of_array(()) == 8);
        is_declined_for(&check!(for x in L[u32], !hit(x) || of_array(()) == 8), "a `where` clause");
        is_proven(&check!(for x in L[u32], !hit(x) || of_list(()) == 8));
    }

    #[test]
    fn a_trait_may_bound_a_projection_of_its_own_type() {
        trait Inner {
            type Part;
        }
        trait Outer
        where
            <Self::Part as Inner>::Part: Takes<u8>,
        {
            type Part: Inner;
        }
        impl Inner for () {
            type Part = ();
        }
        impl Outer for () {
            type Part = ();
        }
        fn nested<T: Outer>(own: <T::Part as Inner>::Part) -> u32 {
            bits(own, 1)
        }
        fn plain<T: Inner>(own: T::Part) -> u32 {
            bits(own, 1)
        }
        is_false(|| nested::<()>(()) == 32);
        let report = check!(for x in L[u32], !hit(x) || nested::<()>(()) == 32);
        is_declined_for(&report, "clause of `Outer`");
        is_proven(&check!(for x in L[u32], !hit(x) || plain::<()>(()) == 32));
    }
}

#[test]
fn an_alias_of_a_number_is_passed_by_value() {
    trait Passed {
        fn is_lent(self) -> bool;
    }
    impl Passed for i32 {
        fn is_lent(self) -> bool {
            false
        }
    }
    impl<T> Passed for &T {
        fn is_lent(self) -> bool {
            true
        }
    }
    let report =
        check!(for c in L[std::ffi::c_int], for x in L[u32], !hit(x) || Passed::is_lent(c));
    is_declined_for(&report, "the alias");
    is_proven(&check!(for c in L[i32], !Passed::is_lent(c)));
}
