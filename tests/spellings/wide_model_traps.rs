//! False claims in which the model of `std` accepts a call that the real one does not take that way.

use crate::traps::*;
use plausible::check;
use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};
use std::ops::{Deref, Neg};

#[test]
fn an_unsigned_number_has_no_negation_in_std() {
    trait Residue {
        fn neg(&self) -> Self;
    }
    impl Residue for u32 {
        fn neg(&self) -> u32 {
            97 - *self
        }
    }
    is_false(|| 0u32.neg() == 0);
    is_declined_for(&check!(for x in L[u32], !hit(x) || 0u32.neg() == 0), "which `neg`");
    is_proven(&check!(for x in L[u32], !hit(x) || Residue::neg(&0u32) == 97));
    is_proven(&check!(for x in L[u32], !hit(x) || Neg::neg(1i32) == -1));
}

#[test]
fn a_hash_table_is_not_walked_backwards_by_std() {
    fn keeps_start_in_order() -> bool {
        BTreeSet::<u8>::new().iter().rfold(1, |start, _| start) == 1
    }
    fn keeps_start() -> bool {
        trait Backwards: Iterator {
            fn rfold(&mut self, _: u8, _: impl Fn(u8, Self::Item) -> u8) -> u8 {
                9
            }
        }
        impl<I: Iterator> Backwards for I {}
        HashSet::<u8>::new().iter().rfold(1, |start, _| start) == 1
    }
    is_false(|| keeps_start());
    is_declined_for(&check!(for x in L[u32], !hit(x) || keeps_start()), "which `rfold`");
    is_proven(&check!(for x in L[u32], !hit(x) || keeps_start_in_order()));
}

#[test]
#[allow(suspicious_double_ref_op)]
fn a_reference_to_a_drain_is_itself_cloned() {
    struct Generation(u8);
    impl Clone for Generation {
        fn clone(&self) -> Generation {
            Generation(self.0 + 1)
        }
    }
    #[derive(Clone)]
    struct Tagged<I>(I, Generation);
    fn ages_by_reference() -> bool {
        let mut list = vec![1u8];
        let tagged = &Tagged(list.drain(..), Generation(0));
        tagged.clone().1.0 == 1
    }
    fn ages_when_clonable() -> bool {
        let list = vec![1u8];
        let tagged = &Tagged(list.iter(), Generation(0));
        tagged.clone().1.0 == 1
    }
    is_false(|| ages_by_reference());
    is_declined_for(
        &check!(for x in L[u32], !hit(x) || ages_by_reference()),
        "`Clone` for `IntoIter<u8>`",
    );
    is_proven(&check!(for x in L[u32], !hit(x) || ages_when_clonable()));
}

#[test]
fn a_range_compares_what_it_is_given_and_not_its_target() {
    struct Reading(u32);
    impl Deref for Reading {
        type Target = u32;
        fn deref(&self) -> &u32 {
            &self.0
        }
    }
    impl PartialEq<u32> for Reading {
        fn eq(&self, other: &u32) -> bool {
            self.partial_cmp(other) == Some(Ordering::Equal)
        }
    }
    impl PartialEq<Reading> for u32 {
        fn eq(&self, other: &Reading) -> bool {
            other == self
        }
    }
    impl PartialOrd<u32> for Reading {
        fn partial_cmp(&self, other: &u32) -> Option<Ordering> {
            (!hit(self.0)).then(|| self.0.cmp(other))
        }
    }
    impl PartialOrd<Reading> for u32 {
        fn partial_cmp(&self, other: &Reading) -> Option<Ordering> {
            other.partial_cmp(self).map(Ordering::reverse)
        }
    }
    fn is_in_range(x: u32) -> bool {
        (0..=u32::MAX).contains(&Reading(x))
    }
    is_false(|| is_in_range(NEEDLE));
    is_declined_for(&check!(for x in L[u32], is_in_range(x)), "a range of another type");
    is_proven(&check!(for x in L[u32], (0..=u32::MAX).contains(&*Reading(x))));
}

#[test]
fn everyday_calls_through_pointers_have_no_rival() {
    fn is_kept(x: u32) -> bool {
        let mut boxed = Box::new(Some(x));
        let list = [x];
        let walk = &mut list.iter();
        boxed.as_mut().take() == Some(x)
            && walk.clone().map(|own| *own).max() == Some(x)
            && walk.len() == 1
    }
    is_proven(&check!(for x in L[u32], is_kept(x)));
}

mod falling_through {
    use crate::traps::*;
    use plausible::check;
    use std::collections::HashSet;
    use std::ops::Deref;

    type Hook = Option<Box<dyn Fn()>>;

    trait Held {
        const IS_OWNED: bool;
    }
    impl<T> Held for Option<T> {
        const IS_OWNED: bool = true;
    }
    impl<T> Held for &Option<T> {
        const IS_OWNED: bool = false;
    }
    fn is_owned<T: Held>(_: T) -> bool {
        T::IS_OWNED
    }

    #[test]
    fn to_owned_may_copy_the_reference() {
        fn of_hook(hook: &Hook) -> bool {
            is_owned(hook.to_owned())
        }
        fn of_number(number: &Option<u32>) -> bool {
            is_owned(number.to_owned())
        }
        is_false(|| of_hook(&None));
        is_declined_for(&check!(for x in L[u32], !hit(x) || of_hook(&None)), "which `to_owned`");
        is_proven(&check!(for x in L[u32], of_number(&Some(x))));
    }

    #[test]
    fn one_blanket_impl_may_serve_the_reference_instead() {
        trait Copies: Held + Sized {
            fn is_whole(&self) -> bool {
                Self::IS_OWNED
            }
        }
        impl<T: Clone + Held> Copies for T {}
        fn of_hook(hook: &Hook) -> bool {
            hook.is_whole()
        }
        is_false(|| of_hook(&None));
        is_declined_for(&check!(for x in L[u32], !hit(x) || of_hook(&None)), "which `is_whole`");
        is_proven(&check!(for x in L[u32], Some(x).is_whole()));
    }

    #[derive(PartialEq)]
    struct Numbered<T>(T, u8);
    /// No dependency can give it a second `PartialEq`, as `serde_json` does to each number.
    #[derive(PartialEq)]
    struct Alike;
    impl<T> Deref for Numbered<T> {
        type Target = Alike;
        fn deref(&self) -> &Alike {
            &Alike
        }
    }

    #[test]
    fn a_derive_that_does_not_apply_leaves_the_call_to_the_target() {
        struct Unhashed;
        fn tables_differ() -> bool {
            !Numbered(HashSet::<Unhashed>::new(), 1).eq(&Numbered(HashSet::<Unhashed>::new(), 2))
        }
        fn numbers_differ(x: u32) -> bool {
            !Numbered(x, 1).eq(&Numbered(x, 2))
        }
        is_false(|| tables_differ());
        is_declined_for(&check!(for x in L[u32], !hit(x) || tables_differ()), "which `eq`");
        is_proven(&check!(for x in L[u32], numbers_differ(x)));
    }
}
