//! False claims that hang on whether a reference is `&` or `&mut`, and on the place that it leads to.

use crate::traps::*;
use plausible::check;

#[test]
fn branches_meet_at_a_shared_reference() {
    trait Kind {
        fn is_shared(self) -> bool;
    }
    impl Kind for &u32 {
        fn is_shared(self) -> bool {
            true
        }
    }
    impl Kind for &mut u32 {
        fn is_shared(self) -> bool {
            false
        }
    }
    fn mutable_first(x: u32) -> bool {
        let mut other = 0;
        let [first, _] = [&mut other, &x];
        first.is_shared()
    }
    fn shared_first(x: u32) -> bool {
        let mut other = 0;
        let [_, second] = [&x, &mut other];
        second.is_shared()
    }
    is_false(|| !mutable_first(NEEDLE));
    let report = check!(for x in L[u32], !hit(x) || !mutable_first(x));
    is_declined_for(&report, "a `&` in a branch after one that gives a `&mut`");
    is_proven(&check!(for x in L[u32], shared_first(x)));
}

#[test]
fn a_pattern_says_that_its_reference_is_mutable() {
    fn cleared(mut x: u32) -> u32 {
        let clear = |&mut ref mut own| *own = 0u32;
        clear(&mut x);
        x
    }
    is_false(|| cleared(NEEDLE) == NEEDLE);
    is_refuted(&check!(for x in L[u32], !hit(x) || cleared(x) == x));
    is_proven(&check!(for x in L[u32], cleared(x) == 0));
}

#[test]
fn what_is_bound_by_ref_mut_is_not_coerced() {
    fn redirected(mut x: u32) -> u32 {
        let mut zero = 0;
        let (mut pointer, other) = (&mut x, &mut zero);
        let redirect = || {
            let other = other;
            let ref mut own: &mut u32 = pointer;
            *own = other;
        };
        redirect();
        *pointer
    }
    fn with_no_type(mut x: u32) -> u32 {
        let mut zero = 0;
        let mut pointer = &mut x;
        let ref mut own = pointer;
        *own = &mut zero;
        *pointer
    }
    is_false(|| redirected(NEEDLE) == NEEDLE);
    is_declined_for(
        &check!(for x in L[u32], !hit(x) || redirected(x) == x),
        "`ref` on a reference",
    );
    is_proven(&check!(for x in L[u32], with_no_type(x) == 0));
}

#[test]
fn an_empty_array_outlives_the_loop_that_borrows_it() {
    fn in_loop(x: u32) -> usize {
        let mut rest: &mut [u32] = &mut [1, 2];
        for stop in [x] {
            if hit(stop) {
                rest = &mut [];
            }
        }
        rest.len()
    }
    fn in_branch(x: u32) -> usize {
        let mut rest: &mut [u32] = &mut [1, 2];
        if hit(x) {
            rest = &mut [];
        }
        rest.len()
    }
    is_false(|| in_loop(NEEDLE) == 2);
    is_declined_for(&check!(for x in L[u32], in_loop(x) == 2), "an empty array in a loop");
    is_proven(&check!(for x in L[u32], hit(x) == (in_branch(x) == 0)));
}

#[test]
fn an_empty_array_outlives_the_function_that_borrows_it() {
    fn clear(rest: &mut &mut [u32]) {
        *rest = &mut [];
    }
    fn left() -> usize {
        let mut rest: &mut [u32] = &mut [1, 2];
        clear(&mut rest);
        rest.len()
    }
    is_false(|| left() == 2);
    is_declined_for(&check!(for x in L[u32], !hit(x) || left() == 2), "kept past");
}

#[test]
fn what_ref_binds_is_not_borrowed_again() {
    struct Two<'a>(&'a mut u32, &'a mut u32);
    impl<'a> std::ops::Deref for Two<'a> {
        type Target = &'a mut u32;
        fn deref(&self) -> &&'a mut u32 {
            &self.0
        }
    }
    impl std::ops::DerefMut for Two<'_> {
        fn deref_mut(&mut self) -> &mut Self::Target {
            &mut self.1
        }
    }
    fn by_ref() -> u32 {
        let two = Two(&mut 1, &mut 2);
        let ref found: &mut u32 = *two;
        **found
    }
    fn by_value() -> u32 {
        let mut two = Two(&mut 1, &mut 2);
        let found: &mut u32 = *two;
        *found
    }
    is_false(|| by_ref() == 2);
    is_declined_for(&check!(for x in L[u32], !hit(x) || by_ref() == 2), "`ref` on a reference");
    is_proven(&check!(for x in L[u32], !hit(x) || by_value() == 2));
}
