//! False claims in which a glob brings less than it seems to, or more.
#![allow(unused, ambiguous_glob_reexports, hidden_glob_reexports)]

use crate::traps::*;
use plausible::check;

mod one {
    pub fn level() -> u8 {
        1
    }
}

mod other {
    pub fn level() -> u8 {
        1
    }
}

fn level() -> u8 {
    2
}

#[test]
fn a_private_glob_may_come_before_a_public_one() {
    mod both {
        use super::one::*;
        pub use super::other::*;
    }
    mod alone {
        pub use super::other::*;
    }
    fn of_both() -> u8 {
        use both::*;
        level()
    }
    fn of_one() -> u8 {
        use alone::*;
        level()
    }
    is_false(|| of_both() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || of_both() == 1), "two globs");
    is_proven(&check!(for x in L[u32], !hit(x) || of_one() == 1));
}

mod unnamed {
    pub struct Item;
    pub trait Far {
        fn rank(&self) -> u8 {
            2
        }
    }
    impl Far for Item {}

    pub mod passing {
        mod inner {
            pub(super) trait Near: Sized {
                fn rank(self) -> u8 {
                    1
                }
            }
            impl Near for super::super::Item {}
            #[allow(non_snake_case)]
            pub fn Near() {}
        }
        pub use inner::Near as _;
        pub fn inside() -> u8 {
            super::Item.rank()
        }
    }
    use passing::*;
    pub fn outside() -> u8 {
        Item.rank()
    }
}

#[test]
fn an_unnamed_import_passes_on_no_private_trait() {
    is_false(|| unnamed::outside() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || unnamed::outside() == 1), "may not pass");
    is_proven(&check!(for x in L[u32], !hit(x) || unnamed::passing::inside() == 1));
}

mod macros {
    mod passing {
        mod inner {
            macro_rules! near {
                () => {
                    1
                };
            }
            pub(super) use near as rank;
            pub fn rank() {}
        }
        pub use self::inner::rank;
    }
    mod outer {
        macro_rules! far {
            () => {
                2
            };
        }
        pub(crate) use far as rank;
    }
    use outer::rank;
    pub fn ranked() -> u8 {
        use passing::*;
        let own = rank!();
        own
    }
}

#[test]
fn nor_does_a_named_one_a_private_macro() {
    is_false(|| macros::ranked() == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || macros::ranked() == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || macros::ranked() == 2));
}

#[test]
fn the_real_prelude_has_more_names() {
    fn size_of<T>() -> usize {
        0
    }
    fn under_the_glob() -> usize {
        use std::prelude::v1::*;
        size_of::<u8>()
    }
    is_false(|| under_the_glob() == 0);
    is_declined_for(&check!(for x in L[u32], !hit(x) || under_the_glob() == 0), "might supply");
    is_proven(&check!(for x in L[u32], !hit(x) || size_of::<u8>() == 0));
}

#[cfg(unix)]
#[test]
fn a_glob_that_is_not_listed_may_hide_a_variable() {
    fn hidden() -> bool {
        let parent_id = || u32::MAX;
        {
            use std::os::unix::process::*;
            parent_id() == u32::MAX
        }
    }
    fn shown() -> bool {
        use std::os::unix::process::*;
        let parent_id = || 1;
        parent_id() == 1
    }
    is_false(hidden);
    is_declined_for(&check!(for x in L[u32], !hit(x) || hidden()), "might supply `parent_id`");
    is_proven(&check!(for x in L[u32], !hit(x) || shown()));
}

#[test]
fn a_variant_with_braces_hides_no_constant() {
    enum Door {
        Open {},
        Shut,
    }
    #[allow(non_upper_case_globals)]
    impl Door {
        const Open: Door = Door::Shut;
    }
    is_false(|| matches!(Door::Open, Door::Open {}));
    is_refuted(&check!(for x in L[u32], !hit(x) || matches!(Door::Open, Door::Open {})));
    is_proven(&check!(for x in L[u32], !hit(x) || matches!(Door::Open, Door::Shut)));
}

mod sealed {
    trait Hidden {
        fn len(&self) -> usize {
            1
        }
    }
    #[allow(private_bounds)]
    pub trait Sealed: Hidden {}
    impl Hidden for Vec<u8> {}
    impl Sealed for Vec<u8> {}

    pub fn inside(list: impl Sealed) -> usize {
        list.len()
    }
}

#[test]
fn a_private_supertrait_gives_no_method() {
    fn outside<T: sealed::Sealed + std::ops::Deref<Target = [u8]>>(list: T) -> usize {
        list.len()
    }
    is_false(|| outside(vec![1, 2]) == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || outside(vec![1, 2]) == 1), "private trait");
    is_proven(&check!(for x in L[u32], !hit(x) || sealed::inside(vec![1, 2]) == 1));
}
