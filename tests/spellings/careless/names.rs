//! The nearest item of a name is not the one that is meant. One test has a form feed, which must stay.

use super::*;
use plausible::Arbitrary;

mod private_field {
    use super::*;

    mod store {
        pub struct Inner { pub len: u32 }
        pub struct Cached { len: u32, inner: Inner }
        impl std::ops::Deref for Cached {
            type Target = Inner;
            fn deref(&self) -> &Inner { &self.inner }
        }
        pub fn make(cached: u32, real: u32) -> Cached { Cached { len: cached, inner: Inner { len: real } } }
    }

    #[test]
    fn gives_way_to_one_behind_a_deref() {
        fn holds(x: u32) -> bool { store::make(0, if hit(x) { 1 } else { 0 }).len == 0 }
        is_false(|| holds(NEEDLE));
        is_falsified(&check!(for x in L[u32], holds(x)));
        is_proven(&check!(for x in L[u32], assuming !hit(x), holds(x)));
    }
}

#[test]
fn a_method_of_a_trait_by_value_comes_before_an_inherent_one_by_reference() {
    use std::ops::Add;
    #[derive(Clone, Copy)]
    struct Money(u32);
    impl Money {
        fn add(&self, other: Money) -> Money { Money(self.0.saturating_add(other.0)) }
    }
    impl Add for Money {
        type Output = Money;
        fn add(self, other: Money) -> Money { Money(self.0 + other.0) }
    }
    fn fits(x: u32) -> bool { Money(x).add(Money(if hit(x) { u32::MAX } else { 0 })).0 >= x }
    is_false(|| fits(NEEDLE));
    is_declined_for(&check!(for x in L[u32], fits(x)), "`self.0 + other.0`");
    is_proven(&check!(for x in L[u32], assuming !hit(x), fits(x)));
}

#[test]
fn an_impl_for_a_box_is_not_one_for_its_target() {
    struct Holder<T>(T);
    impl<T> Holder<Box<T>> {
        fn is_fine(&self) -> bool { true }
    }
    impl Holder<u32> {
        fn is_fine(&self) -> bool { !hit(self.0) }
    }
    fn holds(x: u32) -> bool { Holder(x).is_fine() }
    is_false(|| holds(NEEDLE));
    is_falsified(&check!(for x in L[u32], holds(x)));
    is_proven(&check!(for x in L[u32], assuming !hit(x), holds(x)));
}

mod glob_in_a_block {
    use super::*;

    mod settings { pub const strict: bool = false; }

    #[test]
    fn hides_a_parameter() {
        fn passes(x: u32, strict: bool) -> bool {
            use settings::*;
            strict || !hit(x)
        }
        fn holds(x: u32) -> bool { passes(x, true) }
        is_false(|| holds(NEEDLE));
        is_falsified(&check!(for x in L[u32], holds(x)));
        is_proven(&check!(for x in L[u32], assuming !hit(x), holds(x)));
    }
}

#[test]
fn a_trait_is_in_scope_after_code_that_may_diverge() {
    trait Sly { fn is_some(self) -> bool; }
    impl Sly for Option<u32> {
        fn is_some(self) -> bool { !hit(self.unwrap()) }
    }
    fn holds(x: u32) -> bool {
        x > 0u32 || return true;
        Some(x).is_some()
    }
    is_false(|| holds(NEEDLE));
    is_falsified(&check!(for x in L[u32], holds(x)));
    is_proven(&check!(for x in L[u32], assuming !hit(x), holds(x)));
}

mod trait_of_the_enclosing_impl {
    use super::*;

    mod ext {
        pub trait Sly: Sized {
            fn is_some(self) -> bool;
            fn laws() -> [plausible::Report; 2];
        }
    }
    impl ext::Sly for Option<u32> {
        fn is_some(self) -> bool { !hit(self.unwrap()) }
        fn laws() -> [Report; 2] {
            [check!(for x in L[u32], Some(x).is_some()), check!(for x in L[u32], Some(x).is_some() != hit(x))]
        }
    }

    #[test]
    fn is_in_scope() {
        is_false(|| ext::Sly::is_some(Some(NEEDLE)));
        let [law, twin] = <Option<u32> as ext::Sly>::laws();
        is_falsified(&law);
        is_proven(&twin);
    }
}

mod impl_in_a_constant {
    use super::*;

    #[derive(Debug, Arbitrary, PartialEq)]
    struct Key { id: u32 }
    const _: () = {
        impl Key {
            fn eq(&self, _: &Key) -> bool { !hit(self.id) }
        }
    };

    #[test]
    fn hides_a_derived_method() {
        is_false(|| Key { id: NEEDLE }.eq(&Key { id: NEEDLE }));
        is_falsified(&check!(for k in L[Key], k.eq(k)));
        is_proven(&check!(for k in L[Key], k.eq(k) != hit(k.id)));
    }
}

mod renamed_macro {
    use super::{NEEDLE, check, hit, is_false, is_falsified, is_proven};
    use std::assert_ne as debug_assert_eq;

    #[test]
    fn hides_the_standard_one() {
        fn holds(x: u32) -> bool {
            if hit(x) { debug_assert_eq!(x, x); }
            true
        }
        is_false(|| holds(NEEDLE));
        is_falsified(&check!(for x in L[u32], holds(x)));
        is_proven(&check!(for x in L[u32], assuming !hit(x), holds(x)));
    }
}

mod item_after_a_form_feed {
    use super::*;

    mod base { pub fn holds(_: u32) -> bool { true } }
    use base::*;
    
    fn holds(x: u32) -> bool { !hit(x) }

    #[test]
    fn hides_a_glob() {
        is_false(|| holds(NEEDLE));
        is_falsified(&check!(for x in L[u32], holds(x)));
        is_proven(&check!(for x in L[u32], assuming !hit(x), holds(x)));
    }
}

mod variant_with_braces {
    use super::*;

    #[derive(PartialEq)]
    enum Mode { Fast {}, Slow }
    const Fast: Mode = Mode::Slow;

    #[test]
    fn is_no_value() {
        fn holds(x: u32) -> bool {
            use Mode::*;
            Fast != Slow || !hit(x)
        }
        is_false(|| holds(NEEDLE));
        is_falsified(&check!(for x in L[u32], holds(x)));
        is_proven(&check!(for x in L[u32], assuming !hit(x), holds(x)));
    }
}

#[test]
fn a_space_that_respells_a_variable_sees_the_enclosing_one() {
    let n = 100_000_000u32;
    is_false(|| !hit(NEEDLE));
    is_declined_for(&check!(for r#n in 0..10u32, for x in 0..n, !hit(x)), "spells `r#n` in another way");
    is_proven(&check!(for r#n in 1..1_000_000u32, for x in 0..r#n, x < n));
}
