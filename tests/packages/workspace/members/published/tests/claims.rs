//! Each first claim is false at one value, by code that a published crate adds. Its twin is true.
#![allow(dead_code, non_local_definitions)]

#[macro_use]
extern crate derive_more;

use plausible::{Report, Verdict, check};
use std::ops::Deref;

fn hit(x: u32) -> bool {
    x as u64 * 3 == 22_020_099
}

#[track_caller]
fn is_declined(report: Report, reason: &str) {
    assert!(report.declined().is_some_and(|why| why.contains(reason)), "{report}");
}

#[track_caller]
fn is_proven(report: Report) {
    assert_eq!(report.verdict(), Verdict::Proven, "{report}");
}

#[test]
fn a_macro_keeps_its_methods_in_a_constant() {
    struct Flags(u32);
    bitflags::bitflags! { impl Flags: u32 { const FIRST = 1; } }
    trait Container {
        fn is_empty(&self) -> bool {
            true
        }
    }
    impl Container for Flags {}
    is_declined(check!(for x in L[u32], !hit(x) || Flags(x).is_empty()), "does not close");
    is_proven(check!(for x in L[u32], !hit(x) || !Flags(x).is_empty()));
}

#[test]
fn a_derive_writes_a_display() {
    #[derive(Debug, thiserror::Error)]
    #[error("bad input: {0}")]
    struct Bad(String);
    impl Deref for Bad {
        type Target = String;
        fn deref(&self) -> &String {
            &self.0
        }
    }
    fn passed_on(result: Result<u32, Bad>) -> Result<u32, Bad> {
        Ok(result? / 2)
    }
    let report = check!(for x in L[u32], !hit(x) || Bad(String::new()).to_string().is_empty());
    is_declined(report, "the `Display` of `Bad`");
    is_proven(check!(for x in L[u32], passed_on(Ok(x)).is_ok()));
    is_proven(check!(for text in L[String], format!("{}", text.as_str()) == *text));
}

#[test]
fn a_published_trait_comes_before_a_deref() {
    use num_traits::Pow;
    struct Base(u32);
    impl Deref for Base {
        type Target = u32;
        fn deref(&self) -> &u32 {
            &self.0
        }
    }
    impl Pow<u32> for Base {
        type Output = u32;
        fn pow(self, _: u32) -> u32 {
            0
        }
    }
    is_declined(check!(for x in L[u32], !hit(x) || Base(3).pow(2) == 9), "does not close");
    is_proven(check!(for x in L[u32], !hit(x) || Base(3).pow(2) == 0));
}

#[test]
fn an_extension_trait_leaves_other_methods_alone() {
    #[allow(unused_imports)]
    use itertools::Itertools;
    fn holds_first(list: &Vec<u32>) -> bool {
        list.get(0).is_none_or(|first| list.contains(first))
    }
    fn consumes() -> bool {
        let mut range = 0..3u32;
        (&mut range).contains(&1) && range.start > 0
    }
    assert!(consumes());
    is_declined(check!(for x in L[u32], !hit(x) || !consumes()), "does not close");
    is_proven(check!(for list in L[Vec<u32>], holds_first(&list)));
}

#[test]
fn an_attribute_makes_an_extension_trait() {
    #[easy_ext::ext]
    impl Vec<u32> {
        fn ends_with(&self, _: &[u32]) -> bool {
            false
        }
    }
    is_declined(check!(for x in L[u32], !hit(x) || vec![x].ends_with(&[])), "might rewrite");
    is_proven(check!(for x in L[u32], vec![x].starts_with(&[])));
}

#[test]
fn an_attribute_makes_a_method_of_a_function() {
    #[extfn::extfn]
    fn last(self: &Vec<u32>) -> Option<&u32> {
        None
    }
    is_declined(check!(for x in L[u32], !hit(x) || vec![x].last().is_some()), "might rewrite");
    is_proven(check!(for x in L[u32], vec![x].first().is_some()));
}

#[test]
fn so_does_one_inside_a_procedural_macro() {
    paste::paste! {
        #[easy_ext::ext]
        impl Vec<u32> { fn split_last(&self) -> Option<u32> { None } }
    }
    let report = check!(for x in L[u32], !hit(x) || vec![x].split_last().is_some());
    is_declined(report, "might rewrite");
    is_proven(check!(for x in L[u32], vec![x].split_first().is_some()));
}

#[test]
fn a_derive_writes_a_conversion() {
    #[derive(Debug, thiserror::Error)]
    #[error("outer")]
    struct Outer(#[from] Inner);
    #[derive(Debug, thiserror::Error)]
    #[error("inner")]
    struct Inner;
    struct Asked<T>(T);
    impl<T: From<Inner>> Asked<T> {
        fn converts(&self) -> bool {
            true
        }
    }
    trait Otherwise {
        fn converts(&self) -> bool {
            false
        }
    }
    impl<T> Otherwise for Asked<T> {}
    let report = check!(for x in L[u32], !hit(x) || !Asked(Outer(Inner)).converts());
    is_declined(report, "`From<Inner>` for `Outer`");
    is_proven(check!(for x in L[u32], !hit(x) || Asked(Inner).converts()));
}

#[test]
fn a_block_that_is_reached_late_has_an_impl() {
    struct Flags(u32);
    trait Container {
        fn is_all(&self) -> bool {
            true
        }
    }
    impl Container for Flags {}
    fn is_all(x: u32) -> bool {
        let is_all = Flags(x & 2).is_all();
        {
            bitflags::bitflags! { impl Flags: u32 { const FIRST = 1; } }
        }
        is_all
    }
    assert!(!is_all(0));
    let report = check!(for x in L[u32], !hit(x) || is_all(0));
    is_declined(report, "does not close");
    is_proven(check!(for x in L[u32], Container::is_all(&Flags(x))));
}

struct Stack(Vec<u32>);

impl Deref for Stack {
    type Target = Vec<u32>;
    fn deref(&self) -> &Vec<u32> {
        &self.0
    }
}

paste::paste! { impl Stack { fn [<is_ empty>](&self) -> bool { false } } }

#[test]
fn a_method_has_a_pasted_name() {
    is_declined(check!(for x in L[u32], !hit(x) || Stack(vec![]).is_empty()), "does not close");
    is_proven(check!(for x in L[u32], !hit(x) || !Stack(vec![]).is_empty()));
    is_proven(check!(for x in L[u32], Stack(vec![x]).len() == 1));
}

#[test]
fn macro_use_replaces_a_standard_derive() {
    #[derive(PartialEq)]
    struct Cached(u32, #[partial_eq(skip)] u32);
    is_declined(check!(for x in L[u32], !hit(x) || Cached(1, x) != Cached(1, 0)), "standard one");
    is_proven(check!(for x in L[u32], Cached(1, x).1 == x));
}

#[test]
fn a_derived_method_comes_before_a_deref() {
    struct Inner;
    impl Inner {
        fn number(&self) -> u32 {
            1
        }
    }
    #[derive(getset::CopyGetters)]
    struct Outer {
        #[getset(get_copy)]
        number: u32,
    }
    impl Deref for Outer {
        type Target = Inner;
        fn deref(&self) -> &Inner {
            &Inner
        }
    }
    is_declined(
        check!(for x in L[u32], !hit(x) || Outer { number: x }.number() == 1),
        "might add a method",
    );
    is_proven(check!(for x in L[u32], (*Outer { number: x }).number() == 1));
}

mod pasting {
    mod base {
        pub fn is_small() -> bool {
            true
        }
        pub fn was_small() -> bool {
            true
        }
    }
    pub use base::*;
    macro_rules! define_test {
        ($name:ident) => {
            paste::paste! { pub fn [<is_ $name>]() -> bool { false } }
        };
    }
    paste::paste! { [<define_ test>]!(small); }
}

#[test]
fn a_pasted_macro_pastes_a_name() {
    is_declined(check!(for x in L[u32], !hit(x) || pasting::is_small()), "does not close");
    is_proven(check!(for x in L[u32], !hit(x) || pasting::was_small()));
}

macro_rules! shadowed {
    ($name:ident, $value:expr) => {
        paste::paste! {{ let [<$name>] = 1u32; let _ = [<$name>]; $value }}
    };
}

macro_rules! doubling {
    ($name:ident, $value:expr) => {
        paste::paste! { fn [<twice_ $name>]() -> u32 { $value * [<2 u32>] } }
    };
}

#[test]
fn a_pasted_variable_is_as_hygienic_as_its_brackets() {
    fn outer(x: u32) -> u32 {
        shadowed!(x, x)
    }
    is_declined(check!(for x in L[u32], !hit(x) || outer(x) == 1), "does not close");
    is_proven(check!(for x in L[u32], outer(x) == x));
}

#[test]
fn paste_may_take_the_brackets_from_a_fragment() {
    doubling!(sum, 1 + 1);
    doubling!(two, 2);
    assert_eq!(twice_sum(), 3);
    is_declined(check!(for x in L[u32], !hit(x) || twice_sum() == 4), "`paste!` has passed on");
    is_proven(check!(for x in L[u32], !hit(x) || twice_two() == 4));
}

#[test]
fn a_pattern_may_paste_the_name_of_a_variable() {
    fn level() -> u32 {
        1
    }
    is_proven(check!(for x in L[u32], !hit(x) || level() == 1));
    let paste::paste! { [<le vel>] } = || level() + 1;
    is_declined(check!(for x in L[u32], !hit(x) || level() == 1), "paste the name of a variable");
}

mod applied {
    use super::{check, hit, is_declined, is_proven};
    use macro_rules_attribute::apply;

    mod base {
        pub fn documented() -> usize {
            1
        }
        pub fn derived() -> usize {
            1
        }
        pub fn kept() -> usize {
            1
        }
    }
    use base::*;

    macro_rules! if_documented {
        (#[doc = $text:literal] $item:item) => {
            fn documented() -> usize {
                2
            }
        };
        ($item:item) => {
            #[derive(Clone)]
            $item
        };
    }

    macro_rules! Derived {
        ($item:item) => {
            fn derived() -> usize {
                2
            }
        };
    }

    /// A macro sees this as an attribute.
    #[apply(if_documented)]
    pub struct Documented;

    #[apply(if_documented)]
    struct Plain(Vec<usize>);

    #[macro_rules_attribute::derive(Clone, Derived!)]
    struct Marked;

    #[test]
    #[allow(unreachable_code)]
    fn in_a_block_the_macro_may_write_a_statement() {
        macro_rules! leave {
            ($item:item) => {
                return 2;
            };
        }
        fn left() -> usize {
            #[apply(leave)]
            struct Gone;
            1
        }
        fn stayed() -> usize {
            #[derive(Clone)]
            struct Kept;
            1
        }
        assert_eq!(left(), 2);
        is_declined(check!(for x in L[u32], !hit(x) || left() == 1), "might write a statement");
        is_proven(check!(for x in L[u32], !hit(x) || stayed() == 1));
    }

    #[test]
    fn an_attribute_calls_a_macro_on_its_item() {
        assert_eq!((documented(), derived()), (2, 2));
        is_declined(check!(for x in L[u32], !hit(x) || documented() == 1), "`Documented` writes it");
        is_declined(check!(for x in L[u32], !hit(x) || derived() == 1), "`Marked` writes it");
        is_proven(check!(for xs in L[Vec<usize>], xs.iter().copied().collect::<Vec<_>>().len() * kept() == xs.len()));
    }
}

mod applied_to_a_module {
    use super::{check, hit, is_declined, is_proven};
    use macro_rules_attribute::apply;

    mod base {
        pub fn emptied() -> usize {
            1
        }
    }
    use base::*;

    macro_rules! if_empty {
        (mod $name:ident {}) => {
            fn emptied() -> usize {
                2
            }
        };
        ($item:item) => {};
    }

    #[apply(if_empty)]
    mod conditional {
        #![cfg(test)]
    }

    #[test]
    fn the_macro_does_not_see_an_inner_cfg() {
        assert_eq!(emptied(), 2);
        is_declined(check!(for x in L[u32], !hit(x) || emptied() == 1), "might supply");
        is_proven(check!(for x in L[u32], !hit(x) || base::emptied() == 1));
    }
}
