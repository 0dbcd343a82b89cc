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

#[test]
fn a_loops_variable_is_not_taken_for_an_argument() {
    struct Swapped(u64);
    #[plausible::machine]
    impl Swapped {
        #[start]
        fn new(x: u32, is_found: bool) -> Self {
            let found = is_found.then(|| (String::new(), 5000 * hit(x) as u64));
            let Some(mut one) = found else { return Swapped(0) };
            let (mut other, mut round) = ((String::new(), 0u64), 0);
            while round < 2 {
                one.1 /= 2;
                other.1 /= 2;
                std::mem::swap(&mut one, &mut other);
                round += 1;
            }
            Swapped(one.1)
        }

        #[step]
        fn wait(&mut self, a: u8, b: u8, c: u8, d: u8, e: u8, f: u8) {}
    }
    is_false(|| Swapped::new(NEEDLE, true).0 <= 255);
    is_declined_for(&check!(for m in L[reachable(Swapped)], m.0 <= 255), "not close");
    is_proven(&check!(for m in L[reachable(Swapped)], m.0.min(255) <= 255));
}

#[test]
fn an_argument_may_be_lent_through_a_deref() {
    #[derive(Debug, plausible::Arbitrary)]
    struct Id(u32);
    impl std::ops::Deref for Id {
        type Target = u32;
        fn deref(&self) -> &u32 {
            assert!(!hit(self.0));
            &self.0
        }
    }
    struct Coerced(u32);
    #[plausible::machine]
    impl Coerced {
        #[start]
        fn new(#[within(L[Id])] id: &u32) -> Self {
            Coerced(*id % 5)
        }
    }
    struct Lent(u32);
    #[plausible::machine]
    impl Lent {
        #[start]
        fn new(#[within(L[Id])] id: &Id, #[within(L[String, len <= 3])] name: &str) -> Self {
            Lent(id.0 % 5)
        }
    }
    is_declined_for(&check!(for m in L[reachable(Coerced)], m.0 < 5), "lending a");
    is_proven(&check!(for m in L[reachable(Lent)], m.0 < 5));
}

#[test]
fn a_range_may_hang_on_a_cfg() {
    struct Doubtful(u32);
    #[plausible::machine]
    impl Doubtful {
        #[start]
        fn new(
            #[cfg_attr(all(debug_assertions, not(debug_assertions)), within(0..5))] x: u32,
        ) -> Self {
            Doubtful(x)
        }
    }
    struct Sure(u32);
    #[plausible::machine]
    impl Sure {
        #[start]
        fn new(#[within(0..5)] x: u32) -> Self {
            Sure(x)
        }
    }
    is_declined_for(&check!(for m in L[reachable(Doubtful)], !hit(m.0)), "depends on a `cfg`");
    is_proven(&check!(for m in L[reachable(Sure)], !hit(m.0)));
}

#[test]
fn a_variant_hides_a_start() {
    enum Door {
        Open(u32),
        Shut,
    }
    #[plausible::machine]
    #[allow(non_snake_case)]
    impl Door {
        #[start]
        fn Open(x: u32) -> Self {
            Door::Shut
        }
    }
    let report = check!(for m in L[reachable(Door)], !matches!(m, Door::Open(x) if hit(*x)));
    is_declined_for(&report, "a variant hides");
    is_proven(&check!(for x in L[u32], matches!(Door::Open(x), Door::Open(own) if own == x)));
}

mod under_a_clause {
    use super::*;

    mod apart {
        pub trait Closed {
            fn is_open(&self) -> bool {
                false
            }
        }
        impl<T> Closed for T {}
    }

    trait Open {
        fn is_open(&self) -> bool {
            true
        }
    }
    impl<T> Open for T {}

    struct Gate<T>(u32, T);

    #[plausible::machine]
    impl<T: Default + 'static> Gate<T> {
        #[start]
        fn new() -> Self {
            Gate(0, T::default())
        }

        #[step(when = self.1.is_open())]
        fn pass(&mut self, x: u32)
        where
            T: apart::Closed,
        {
            if hit(x) && !self.1.is_open() {
                self.0 = 1;
            }
        }
    }

    #[test]
    fn a_condition_stands_outside_its_steps_bounds() {
        let report = check!(for gate in L[reachable(Gate<u8>), len <= 4], gate.0 == 0);
        is_declined_for(&report, "not close");
        is_proven(&check!(for gate in L[reachable(Gate<u8>), len <= 4], gate.0 <= 1));
    }
}
