//! False claims about what an import or a glob brings.

#![allow(dead_code, non_upper_case_globals, unused_imports)]

use crate::traps::*;
use plausible::check;

const OUTER: u8 = 2;

#[test]
fn a_glob_takes_no_variant_of_a_private_enum() {
    mod closed {
        enum Private {
            OUTER,
        }
        pub use self::Private::*;
    }
    fn found() -> u8 {
        use closed::*;
        OUTER as u8
    }
    is_false(|| found() == 0);
    is_refuted(&check!(for x in L[u32], !hit(x) || found() == 0));
    is_proven(&check!(for x in L[u32], !hit(x) || found() == 2));
}

#[test]
fn an_import_is_as_private_as_the_one_that_it_renames() {
    mod closed {
        pub const PUBLIC: u8 = 1;
        use self::PUBLIC as Both;
        pub struct Both {}
        pub use self::Both as OUTER;
    }
    fn found() -> u8 {
        use closed::*;
        OUTER
    }
    is_false(|| found() == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || found() == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || found() == 2));
}

#[test]
fn a_private_item_may_have_a_public_twin() {
    mod twins {
        #[cfg(panic = "abort")]
        const OUTER: u8 = 1;
        #[cfg(not(panic = "abort"))]
        pub const OUTER: u8 = 1;
    }
    fn found() -> u8 {
        use twins::*;
        OUTER
    }
    is_false(|| found() == 2);
    is_declined_for(&check!(for x in L[u32], !hit(x) || found() == 2), "depends on a `cfg`");
    mod settled {
        #[cfg(false)]
        const OUTER: u8 = 1;
        #[cfg(true)]
        pub const OUTER: u8 = 1;
    }
    fn found_for_sure() -> u8 {
        use settled::*;
        OUTER
    }
    is_proven(&check!(for x in L[u32], !hit(x) || found_for_sure() == 1));
}

#[test]
fn the_variants_of_an_enum_that_the_model_lacks_hide_other_names() {
    use std::num::FpCategory;
    const Zero: u8 = 9;
    fn by_glob() -> u8 {
        use FpCategory::*;
        Zero as u8
    }
    fn by_name() -> u8 {
        use FpCategory::Zero;
        Zero as u8
    }
    fn of_the_prelude() -> Option<u8> {
        use FpCategory::*;
        Some(9)
    }
    is_false(|| by_glob() == 9 || by_name() == 9);
    is_declined_for(&check!(for x in L[u32], !hit(x) || by_glob() == 9), "might supply `Zero`");
    is_declined_for(&check!(for x in L[u32], !hit(x) || by_name() == 9), "`FpCategory::Zero`");
    is_proven(&check!(for x in L[u32], !hit(x) || of_the_prelude() == Some(9)));
}

#[test]
fn core_has_less_than_std() {
    struct Arc;
    impl Arc {
        fn new(_: u8) -> Box<u8> {
            Box::new(2)
        }
    }
    fn of_core() -> u8 {
        use core::sync::*;
        *Arc::new(1)
    }
    fn of_std() -> u8 {
        use std::sync::*;
        *Arc::new(1)
    }
    is_false(|| of_core() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || of_core() == 1), "might supply `Arc`");
    is_proven(&check!(for x in L[u32], !hit(x) || of_std() == 1));
}

#[test]
fn the_first_prelude_has_less_than_the_latest() {
    struct FromIterator;
    impl FromIterator {
        fn from_iter(_: [u8; 0]) -> Vec<u8> {
            vec![2]
        }
    }
    fn of_first() -> Vec<u8> {
        use std::prelude::v1::*;
        FromIterator::from_iter([0u8; 0])
    }
    fn of_latest() -> Vec<u8> {
        use std::prelude::rust_2024::*;
        FromIterator::from_iter([1u8, 2])
    }
    is_false(|| of_first().is_empty());
    is_refuted(&check!(for x in L[u32], !hit(x) || of_first().is_empty()));
    is_proven(&check!(for x in L[u32], !hit(x) || of_latest().len() == 2));
}

struct Ranked;

impl Ranked {
    fn rank(&self) -> u8 {
        2
    }
}

trait RankedByValue: Sized {
    fn rank(self) -> u8 {
        1
    }
}

impl RankedByValue for Ranked {}

mod outside {
    pub use super::importer::*;
}

mod importer {
    use super::RankedByValue as _;

    pub mod without_the_glob {
        pub fn rank() -> u8 {
            super::super::Ranked.rank()
        }
    }

    pub mod inside {
        use super::super::{Ranked, outside::*};

        pub fn rank() -> u8 {
            Ranked.rank()
        }
    }
}

#[test]
fn a_glob_passes_on_no_trait_that_it_cannot_see() {
    is_false(|| importer::inside::rank() == 1);
    let report = check!(for x in L[u32], !hit(x) || importer::inside::rank() == 1);
    is_declined_for(&report, "may not pass a trait on");
    is_proven(&check!(for x in L[u32], !hit(x) || importer::without_the_glob::rank() == 2));
}

#[test]
fn a_claim_in_a_constant_sees_the_items_of_its_block() {
    const REPORTS: fn() -> [plausible::Report; 2] = || {
        const OUTER: u8 = 1;
        [
            check!(for x in L[u32], !hit(x) || OUTER == 2),
            check!(for x in L[u32], !hit(x) || OUTER == 1),
        ]
    };
    let [of_outer, of_inner] = REPORTS();
    is_refuted(&of_outer);
    is_proven(&of_inner);
}

#[allow(clippy::module_inception)]
mod named_twice {
    pub mod named_twice {
        pub const LEVEL: u8 = 1;
    }
}

mod holder {
    pub mod named_twice {
        pub const LEVEL: u8 = 2;
        pub fn named_twice() {}
    }
}

#[test]
fn an_import_may_start_at_another_of_the_same_name() {
    fn level() -> u8 {
        use named_twice::named_twice;

        use holder::named_twice;
        named_twice::LEVEL
    }
    is_false(|| level() == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || level() == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || level() == 2));
}

#[allow(clippy::new_ret_no_self)]
mod own_pointers {
    pub struct Box;
    pub struct Arc;

    impl Box {
        fn new(_: u8) -> &'static u8 {
            &2
        }
    }

    impl Arc {
        fn new(_: u8) -> &'static u8 {
            &2
        }
    }

    pub fn past_the_prelude_of_core() -> u8 {
        use core::prelude::v1::*;
        *Box::new(1)
    }

    pub fn past_core_named_std() -> u8 {
        use core as std;
        use std::sync::*;
        *Arc::new(1)
    }

    pub fn of_std() -> u8 {
        use std::sync::*;
        *Arc::new(1)
    }
}

#[test]
fn a_glob_of_core_brings_no_pointer() {
    use own_pointers::{of_std, past_core_named_std, past_the_prelude_of_core};
    is_false(|| past_the_prelude_of_core() == 1);
    let report = check!(for x in L[u32], !hit(x) || past_the_prelude_of_core() == 1);
    is_declined_for(&report, "might supply `Box`");
    is_false(|| past_core_named_std() == 1);
    let report = check!(for x in L[u32], !hit(x) || past_core_named_std() == 1);
    is_declined_for(&report, "might supply `Arc`");
    is_proven(&check!(for x in L[u32], !hit(x) || of_std() == 1));
}

#[test]
fn a_claim_in_an_associated_constant_may_name_a_parameter() {
    trait Flagged {
        const FLAG: bool;
    }
    struct Namesake;
    impl Flagged for Namesake {
        const FLAG: bool = true;
    }
    impl Flagged for u8 {
        const FLAG: bool = false;
    }
    struct Holder<T>(T);
    impl<Namesake: Flagged> Holder<Namesake> {
        const REPORT: fn() -> plausible::Report =
            || check!(for x in L[u32], !hit(x) || Namesake::FLAG);
    }
    is_false(|| u8::FLAG);
    is_declined_for(&Holder::<u8>::REPORT(), "an associated constant");
    is_proven(&check!(for x in L[u32], !hit(x) || Namesake::FLAG));
}
