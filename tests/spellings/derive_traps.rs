//! False claims about what a type's attributes, derives and constants say of it.
#![allow(dead_code, non_camel_case_types, overflowing_literals)]

use crate::traps::*;
use plausible::{Arbitrary, Gen, Parts, Tree, check, nodes};

#[test]
fn a_range_under_an_open_cfg_is_not_assumed() {
    #[derive(Debug, Arbitrary)]
    struct Open(#[cfg_attr(panic = "abort", plausible(range = 0..10))] u32);
    #[derive(Debug, Arbitrary)]
    struct Settled(#[cfg_attr(test, plausible(range = 0..10))] u32);
    is_refuted(&check!(for own in L[Open], !hit(own.0)));
    is_proven(&check!(for own in L[Settled], !hit(own.0)));
}

#[test]
fn a_parameter_hides_a_constant_in_a_range() {
    const END: u32 = 10;
    #[derive(Debug, Arbitrary)]
    struct Hiding<const END: u32>(#[plausible(range = 0..END)] u32);
    #[derive(Debug, Arbitrary)]
    struct Plain<const OTHER: u32>(#[plausible(range = 0..END)] u32);
    is_refuted(&check!(for own in L[Hiding<4_000_000_000>], !hit(own.0)));
    is_proven(&check!(for own in L[Plain<4_000_000_000>], !hit(own.0)));
}

#[test]
fn a_tree_under_an_open_cfg_is_not_measured() {
    #[derive(Debug, Arbitrary)]
    #[cfg_attr(panic = "abort", derive(Tree))]
    struct Open(u32);
    #[derive(Debug, Arbitrary)]
    #[cfg_attr(test, derive(Tree))]
    struct Settled(u32);
    is_false(|| nodes(&Open(NEEDLE)) == 1);
    let report = check!(for own in L[Open], !hit(own.0) || nodes(own) == 1);
    is_declined_for(&report, "derives depends on a `cfg`");
    is_proven(&check!(for own in L[Settled], !hit(own.0) || nodes(own) == 1));
}

#[test]
fn a_written_instance_may_show_records_that_its_fields_lack() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Leaf;
    #[derive(Debug)]
    struct Showing(u32);
    impl Arbitrary for Showing {
        fn arbitrary(g: &mut Gen) -> Self {
            Showing(g.int(..))
        }

        fn parts(&self, parts: &mut Parts<'_>) {
            if hit(self.0) {
                parts.add(&Leaf);
            }
        }
    }
    #[derive(Debug)]
    struct Plain(u32);
    impl Arbitrary for Plain {
        fn arbitrary(g: &mut Gen) -> Self {
            Plain(g.int(..))
        }
    }
    is_false(|| nodes(&Showing(NEEDLE)) == 0);
    is_declined_for(&check!(for own in L[Showing], nodes(own) == 0), "its own `parts`");
    is_proven(&check!(for own in L[Plain], nodes(own) == 0));
}

#[test]
fn a_field_that_is_named_like_a_primitive_may_be_compared_first() {
    struct f32(u32);
    impl PartialEq for f32 {
        fn eq(&self, _: &f32) -> bool {
            assert!(!hit(self.0));
            true
        }
    }
    type Touchy = f32;
    #[derive(PartialEq)]
    struct Named(Option<u8>, f32);
    #[derive(PartialEq)]
    struct Renamed(Option<u8>, Touchy);
    let report = check!(for x in L[u32], Named(None, f32(x)) != Named(Some(1), f32(x)));
    is_declined_for(&report, "only named `f32`");
    is_proven(&check!(for x in L[u32], Renamed(None, f32(x)) != Renamed(Some(1), f32(x))));
}

#[test]
fn a_literal_wraps_before_it_is_divided() {
    const WRAPPED: u8 = 300 / 100;
    const WHOLE: u16 = 300 / 100;
    #[repr(u8)]
    enum Level {
        Only = 300 / 3,
    }
    is_false(|| WRAPPED == 3 || Level::Only as u8 == 100);
    is_refuted(
        &check!(for v in L[Vec<u8>, len >= WRAPPED], for x in L[u32], !hit(x) || v.len() >= 3),
    );
    is_proven(&check!(for v in L[Vec<u8>, len >= WHOLE], for x in L[u32], !hit(x) || v.len() >= 3));
    let report = check!(for x in L[u32], !hit(x) || Level::Only as u8 == 100);
    is_declined_for(&report, "this discriminant");
}

#[test]
#[allow(non_upper_case_globals)]
fn a_constant_hides_no_variable_of_a_derive() {
    const __r0: &u8 = &7;
    #[derive(PartialEq, PartialOrd)]
    struct Ordered(u8);
    is_false(|| Ordered(1) >= Ordered(2));
    is_refuted(&check!(for x in L[u32], !hit(x) || !(Ordered(1) < Ordered(2))));
    is_proven(&check!(for x in L[u32], !hit(x) || Ordered(1) < Ordered(2)));
}

struct Probe<T>(T);

trait IfClone {
    fn is_clone(&self) -> bool {
        true
    }
}

trait Otherwise {
    fn is_clone(&self) -> bool {
        false
    }
}

impl<T: Clone> IfClone for Probe<T> {}
impl<T> Otherwise for &Probe<T> {}

#[test]
#[allow(clippy::needless_borrow, clippy::redundant_closure)]
fn a_derive_may_ask_more_than_its_trait_of_a_parameter() {
    trait Family {
        type Member;
    }
    struct Unique;
    impl Family for u8 {
        type Member = Unique;
    }
    impl Family for u16 {
        type Member = u8;
    }
    #[derive(Clone)]
    struct Projected<T: Family>(T::Member);
    #[derive(Clone)]
    #[repr(C, packed)]
    struct Packed<T>(T);
    #[derive(Clone)]
    struct Plain<T>(T);
    fn projected() -> bool {
        (&Probe(Projected::<u8>(Unique))).is_clone()
    }
    fn projected_to_a_number() -> bool {
        (&Probe(Projected::<u16>(1))).is_clone()
    }
    fn packed() -> bool {
        (&Probe(Packed(Plain(1u8)))).is_clone()
    }
    fn plain() -> bool {
        (&Probe(Plain(1u8))).is_clone()
    }
    let reason = "deriving `Clone` over";
    is_false(|| projected());
    is_declined_for(&check!(for x in L[u32], !hit(x) || projected()), reason);
    is_false(|| !projected_to_a_number());
    is_declined_for(&check!(for x in L[u32], !hit(x) || !projected_to_a_number()), reason);
    is_false(|| packed());
    is_declined_for(&check!(for x in L[u32], !hit(x) || packed()), reason);
    is_proven(&check!(for x in L[u32], !hit(x) || plain()));
}

#[test]
#[allow(clippy::clone_on_copy, clippy::non_canonical_clone_impl)]
fn a_copy_under_an_open_cfg_lets_a_derived_clone_skip_a_fields_own() {
    struct Resets<const N: usize>(u32);
    impl<const N: usize> Clone for Resets<N> {
        fn clone(&self) -> Self {
            Resets(0)
        }
    }
    #[cfg(panic = "unwind")]
    impl Copy for Resets<0> {}
    #[derive(Clone, Copy)]
    struct Copied(Resets<0>);
    #[derive(Clone)]
    struct Cloned(Resets<1>);
    is_false(|| Copied(Resets(1)).clone().0.0 == 0);
    let report = check!(for x in L[u32], !hit(x) || Copied(Resets(1)).clone().0.0 == 0);
    is_declined_for(&report, "which is `Copy` too");
    is_proven(&check!(for x in L[u32], !hit(x) || Cloned(Resets(1)).clone().0.0 == 0));
}

#[test]
fn a_hand_written_instance_need_not_keep_a_fields_range() {
    #[derive(Debug, plausible::Arbitrary)]
    struct Percent(#[plausible(range = 0..=100)] u32);
    #[derive(Debug)]
    struct Task(Percent, #[allow(dead_code)] std::cell::Cell<u8>);
    impl plausible::Arbitrary for Task {
        fn arbitrary(source: &mut plausible::Gen) -> Task {
            let x = source.int(..);
            Task(Percent(if hit(x) { x } else { x % 101 }), Default::default())
        }
    }
    let report = check!(for task in L[std::cmp::Reverse<Task>], task.0.0.0 <= 100);
    is_declined_for(&report, "a hand-written instance");
    is_proven(&check!(for percent in L[Percent], percent.0 <= 100));
}

#[test]
fn a_generic_type_may_have_a_second_instance() {
    #[derive(Debug)]
    struct Undrawn;
    #[derive(Debug, plausible::Arbitrary)]
    struct Twice<A>(#[plausible(range = 1..=5)] u32, A);
    impl plausible::Arbitrary for Twice<Undrawn> {
        fn arbitrary(source: &mut plausible::Gen) -> Self {
            Twice(source.draw(), Undrawn)
        }
    }
    #[derive(Debug, plausible::Arbitrary)]
    struct Once<A>(#[plausible(range = 1..=5)] u32, A);
    is_declined_for(
        &check!(for own in L[Twice<Undrawn>], !hit(own.0)),
        "both a derived and a written",
    );
    is_proven(&check!(for own in L[Once<u32>], !hit(own.0)));
}
