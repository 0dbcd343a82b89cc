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
    is_declined_for(&check!(for x in L[u32], !hit(x) || redirected(x) == x), "`ref mut`");
    is_proven(&check!(for x in L[u32], with_no_type(x) == 0));
}
