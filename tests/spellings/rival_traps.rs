//! False claims in which a trait of the user's has a method with the name of one of `std`'s.

use crate::traps::*;
use plausible::check;
use std::collections::HashSet;
use std::hash::Hash;
use std::rc::Rc;

#[test]
fn std_has_methods_of_its_own_that_the_model_lacks() {
    #[allow(dead_code)]
    trait Rival: Sized {
        fn copied(self) -> Option<u32> {
            None
        }
        fn into_string(self) -> String {
            String::new()
        }
        fn strong_count(_: &Self) -> usize {
            0
        }
        fn nothing(self) -> Option<u32> {
            None
        }
    }
    impl Rival for Option<&mut u32> {}
    impl Rival for Box<str> {}
    impl Rival for Rc<u32> {}
    fn copies_nothing(mut x: u32) -> bool {
        Some(&mut x).copied().is_none()
    }
    fn loses_text() -> bool {
        Box::<str>::from("text").into_string().is_empty()
    }
    fn counts_nothing(x: u32) -> bool {
        Rc::strong_count(&Rc::new(x)) == 0
    }
    is_false(|| copies_nothing(NEEDLE) || loses_text() || counts_nothing(NEEDLE));
    is_declined_for(&check!(for x in L[u32], !hit(x) || copies_nothing(x)), "which `copied`");
    is_declined_for(&check!(for x in L[u32], !hit(x) || loses_text()), "which `into_string`");
    is_declined_for(&check!(for x in L[u32], !hit(x) || counts_nothing(x)), "which `strong_count`");
    is_proven(&check!(for x in L[u32], Rc::new(x).nothing().is_none()));
}

#[test]
fn a_hash_table_has_its_methods_only_for_keys_that_hash() {
    trait Rival<T> {
        fn contains(&self, _: &T) -> bool {
            true
        }
    }
    impl<T> Rival<T> for HashSet<T> {}
    fn unbounded<T>(key: T) -> bool {
        HashSet::<T>::new().contains(&key)
    }
    fn bounded<T: Hash + Eq>(key: T) -> bool {
        HashSet::<T>::new().contains(&key)
    }
    is_false(|| !unbounded(NEEDLE));
    is_declined_for(&check!(for x in L[u32], !hit(x) || !unbounded(x)), "which `contains`");
    is_proven(&check!(for x in L[u32], !bounded(x)));
}

#[test]
fn std_implements_its_traits_for_more_types_than_the_model() {
    #[allow(dead_code)]
    trait Rival {
        fn len(&mut self) -> usize {
            0
        }
        fn count(&self) -> usize {
            0
        }
    }
    impl<I: Iterator> Rival for std::iter::Skip<I> {}
    impl Rival for std::ops::Range<char> {}
    fn skips_all() -> bool {
        (0..3u8).skip(1).len() == 0
    }
    fn has_no_letters() -> bool {
        ('a'..'c').count() == 0
    }
    is_false(|| skips_all() || has_no_letters());
    is_declined_for(&check!(for x in L[u32], !hit(x) || skips_all()), "`ExactSizeIterator` for");
    is_declined_for(&check!(for x in L[u32], !hit(x) || has_no_letters()), "`Range<char>`");
    is_proven(&check!(for x in L[u32], (x..x).is_empty()));
}

#[path = "hidden/without_prelude.rs"]
mod without_prelude;

#[test]
fn a_file_may_do_without_the_traits_of_the_prelude() {
    fn with_prelude(x: u32) -> u32 {
        x.max(0)
    }
    is_false(|| without_prelude::larger(NEEDLE) == NEEDLE);
    let report = check!(for x in L[u32], !hit(x) || without_prelude::larger(x) == x);
    is_declined_for(&report, "`no_implicit_prelude`");
    is_proven(&check!(for x in L[u32], with_prelude(x) == x));
}

mod passed_over {
    use crate::traps::*;
    use plausible::check;

    trait Fallback {
        fn copied(self) -> Option<u8>;
    }
    impl Fallback for Option<&str> {
        fn copied(self) -> Option<u8> {
            None
        }
    }
    fn of_text() -> bool {
        Some("a").copied().is_some()
    }
    fn of_number() -> bool {
        Some(&1u8).copied().is_some()
    }

    #[test]
    fn a_method_of_std_may_need_a_size() {
        is_false(|| of_text());
        is_declined_for(&check!(for x in L[u32], !hit(x) || of_text()), "which `copied`");
        is_proven(&check!(for x in L[u32], !hit(x) || of_number()));
    }

    mod hidden {
        pub trait Near {
            fn rank(self) -> u8;
        }
        impl Near for u8 {
            fn rank(self) -> u8 {
                1
            }
        }
        pub fn made() -> impl Near {
            0u8
        }
        pub fn inside() -> u8 {
            made().rank()
        }
    }
    trait Far {
        fn rank(&self) -> u8 {
            2
        }
    }
    impl<T> Far for T {}
    fn outside() -> u8 {
        hidden::made().rank()
    }

    #[test]
    fn a_bound_on_a_result_brings_no_trait_into_scope() {
        is_false(|| outside() == 1);
        is_refuted(&check!(for x in L[u32], !hit(x) || outside() == 1));
        is_proven(&check!(for x in L[u32], !hit(x) || outside() == 2 && hidden::inside() == 1));
    }
}

#[test]
fn a_list_is_resized_by_std_only_if_its_elements_clone() {
    trait Resize<T> {
        fn resize(&mut self, _: usize, _: T) {}
    }
    impl<T> Resize<T> for Vec<T> {}
    fn hooks() -> usize {
        let mut all = Vec::<Option<Box<dyn Fn()>>>::new();
        all.resize(1, None);
        all.len()
    }
    fn numbers() -> usize {
        let mut all = Vec::<Option<u8>>::new();
        all.resize(1, None);
        all.len()
    }
    is_false(|| hooks() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || hooks() == 1), "which `resize`");
    is_proven(&check!(for x in L[u32], !hit(x) || numbers() == 1));
}

#[test]
fn a_bound_that_is_not_modelled_gives_the_methods_of_its_supertrait() {
    use std::iter::FusedIterator as Fused;
    trait Counted: Sized {
        fn count(self) -> usize {
            9
        }
    }
    impl<T> Counted for T {}
    fn fused<I: Fused>(items: I) -> usize {
        items.count()
    }
    fn plain<I>(items: I) -> usize {
        items.count()
    }
    is_false(|| fused(0..3u8) == 9);
    is_declined_for(&check!(for x in L[u32], !hit(x) || fused(0..3u8) == 9), "method `count`");
    is_proven(&check!(for x in L[u32], !hit(x) || plain(0..3u8) == 9));
}

#[test]
fn an_array_that_becomes_a_slice_is_not_taken_by_value() {
    #[allow(dead_code)]
    trait Taken {
        fn len(self) -> usize
        where
            Self: Sized,
        {
            7
        }
    }
    impl<T> Taken for [T] {}
    is_false(|| [1u8, 2].len() == 7);
    is_refuted(&check!(for x in L[u32], !hit(x) || [1u8, 2].len() == 7));
    is_proven(&check!(for x in L[u32], !hit(x) || [1u8, 2].len() == 2));
}
