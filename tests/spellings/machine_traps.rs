//! False invariants, where the test and the prover could take a machine in two ways.
#![allow(dead_code, unused_variables)]

use crate::traps::*;
use plausible::check;

#[test]
fn a_bound_on_the_steps_is_run() {
    struct Idle(u8);
    #[plausible::machine]
    impl Idle {
        #[start]
        fn new() -> Self {
            Idle(0)
        }

        #[step]
        fn wait(&mut self) {}
    }
    let report = check!(for n in L[u32], for m in L[reachable(Idle), len <= 20 - 30 * hit(n) as u8], m.0 == 0);
    is_declined_for(&report, "`20 - 30 * hit(n) as u8`");
    is_proven(
        &check!(for n in L[u32], for m in L[reachable(Idle), len <= 20 - 10 * hit(n) as u8], m.0 == 0),
    );
}

#[test]
fn a_range_has_its_members_whatever_contains_means() {
    trait Contains {
        fn contains(self, x: &u32) -> bool;
    }
    impl Contains for std::ops::Range<u32> {
        fn contains(self, x: &u32) -> bool {
            *x < 5
        }
    }
    struct Register(u32);
    #[plausible::machine]
    impl Register {
        #[start]
        fn new(#[within(0u32..4_000_000_000)] x: u32) -> Self {
            Register(x)
        }
    }
    is_refuted(&check!(for m in L[reachable(Register)], !hit(m.0)));
    is_proven(&check!(for m in L[reachable(Register)], m.0 < 4_000_000_000));
}

#[test]
fn a_range_does_not_see_later_parameters() {
    trait End {
        fn end(self) -> u32;
    }
    impl End for u8 {
        fn end(self) -> u32 {
            5
        }
    }
    impl<F: Fn() -> u32> End for F {
        fn end(self) -> u32 {
            self()
        }
    }
    fn end(of: impl End) -> u32 {
        of.end()
    }
    fn limit() -> u32 {
        4_000_000_000
    }
    struct Register(u32, u32);
    #[plausible::machine]
    impl Register {
        #[start]
        fn new(
            #[within(0..end(limit))] x: u32,
            limit: u8,
            #[within(0..end(limit))] y: u32,
        ) -> Self {
            Register(x, y)
        }
    }
    is_refuted(&check!(for m in L[reachable(Register)], !hit(m.0)));
    is_proven(&check!(for m in L[reachable(Register)], m.1 < 5));
}

#[test]
fn a_block_under_an_open_cfg_may_not_be_the_machine() {
    struct Register(u32);
    #[cfg_attr(panic = "abort", plausible::machine)]
    impl Register {}
    #[plausible::machine]
    impl Register {
        #[start]
        fn new(x: u32) -> Self {
            Register(x)
        }
    }
    is_declined_for(&check!(for m in L[reachable(Register)], !hit(m.0)), "depends on a `cfg`");

    struct Halved(u32);
    #[cfg(panic = "abort")]
    impl Halved {}
    #[plausible::machine]
    impl Halved {
        #[start]
        fn new(x: u32) -> Self {
            Halved(x / 2)
        }
    }
    is_proven(&check!(for m in L[reachable(Halved)], m.0 < u32::MAX));
}

#[test]
#[allow(unused_parens)]
fn a_step_whose_borrow_is_hidden_gives_the_next_state() {
    type Shared<'a> = &'a Aliased;
    struct Aliased(u32);
    #[plausible::machine]
    impl Aliased {
        #[start]
        fn new() -> Self {
            Aliased(0)
        }

        #[step]
        fn set(self: Shared<'_>, x: u32) -> Self {
            Aliased(x)
        }
    }
    struct Bracketed(u32);
    #[plausible::machine]
    impl Bracketed {
        #[start]
        fn new() -> Self {
            Bracketed(0)
        }

        #[step]
        #[rustfmt::skip]
        fn set(self: (&mut Self), x: u32) -> Self {
            Bracketed(x)
        }
    }
    struct Plain(u32);
    #[plausible::machine]
    impl Plain {
        #[start]
        fn new() -> Self {
            Plain(0)
        }

        #[step]
        fn set(self: &Self, x: u32) -> Self {
            Plain(x)
        }
    }
    assert!(check!(for m in L[reachable(Aliased)], m.0 == 0).witness().is_some());
    is_declined_for(&check!(for m in L[reachable(Aliased)], !hit(m.0)), "with no plain `&`");
    is_declined_for(&check!(for m in L[reachable(Bracketed)], !hit(m.0)), "with no plain `&`");
    is_proven(&check!(for m in L[reachable(Plain)], !hit(m.0)));
}
