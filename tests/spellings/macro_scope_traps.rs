//! False claims about which macro a name means, and about what one that is not expanded writes.

#![allow(dead_code, non_local_definitions, unused_imports, unused_macros)]

use crate::traps::*;
use plausible::check;

macro_rules! level {
    () => {
        1
    };
}

#[path = "hidden/uses_its_macros.rs"]
mod uses_its_macros;

#[test]
fn a_file_may_ask_that_its_macros_be_used() {
    is_false(|| level!() == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || level!() == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || level!() == 2));
}

macro_rules! level {
    () => {
        1
    };
}

#[cfg_attr(false, macro_use)]
mod never_used {
    macro_rules! level {
        () => {
            3
        };
    }
}

fn level_past_an_unused_module() -> u8 {
    level!()
}

#[cfg_attr(panic = "abort", macro_use)]
mod seldom_used {
    macro_rules! level {
        () => {
            3
        };
    }
}

#[test]
fn a_cfg_may_decide_whether_macros_are_used() {
    is_false(|| level!() == 3);
    is_declined_for(&check!(for x in L[u32], !hit(x) || level!() == 3), "depends on a `cfg`");
    is_proven(&check!(for x in L[u32], !hit(x) || level_past_an_unused_module() == 1));
}

macro_rules! level {
    () => {
        1
    };
}

#[cfg_attr(true, path = "hidden/uses_its_macros.rs")]
#[allow(clippy::duplicate_mod)]
mod surely_picked;

fn level_of_a_sure_file() -> u8 {
    level!()
}

macro_rules! level {
    () => {
        1
    };
}

#[cfg_attr(not(panic = "abort"), path = "hidden/uses_its_macros.rs")]
mod picked;

#[test]
fn a_file_that_a_cfg_picks_may_define_a_macro() {
    is_false(|| level!() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || level!() == 1), "depends on a `cfg`");
    is_proven(&check!(for x in L[u32], !hit(x) || level_of_a_sure_file() == 2));
}

#[doc(hidden)]
#[macro_export]
macro_rules! inner_level {
    () => {
        2
    };
}
#[doc(hidden)]
#[macro_export(local_inner_macros)]
macro_rules! outer_level {
    () => {
        inner_level!()
    };
}
macro_rules! inner_level {
    () => {
        1
    };
}

#[test]
fn local_inner_macros_are_those_at_the_root() {
    is_false(|| outer_level!() == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || outer_level!() == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || (outer_level!() == 2 && inner_level!() == 1)));
}

#[test]
fn a_call_that_was_matched_as_an_expression_may_write_items() {
    macro_rules! run {
        ($call:expr) => {
            $call;
        };
    }
    macro_rules! define {
        () => {
            fn own() -> u8 {
                2
            }
        };
    }
    fn own() -> u8 {
        1
    }
    fn shadowed() -> u8 {
        run!(define!());
        own()
    }
    is_false(|| shadowed() == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || shadowed() == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || shadowed() == 2));
}

// A `stmt` that is an item is not matched.
macro_rules! unexpanded { ($skipped:stmt; { $($items:tt)* }) => { $($items)* }; }

mod first {
    pub fn defined() -> u8 {
        1
    }
    pub fn imported() -> u8 {
        1
    }
    pub fn untouched() -> u8 {
        1
    }
}

mod second {
    pub fn imported() -> u8 {
        2
    }
}

mod given {
    pub use super::first::*;

    unexpanded! { extern {}; {
        pub fn defined() -> u8 { 2 }
        pub use super::second::{imported};
    } }
}

#[test]
fn a_macro_may_be_given_a_name_inside_brackets() {
    is_false(|| given::defined() == 1 || given::imported() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || given::defined() == 1), "might supply");
    is_declined_for(&check!(for x in L[u32], !hit(x) || given::imported() == 1), "might supply");
    is_proven(&check!(for x in L[u32], !hit(x) || given::untouched() == 1));
}

struct Scored;

impl Scored {
    fn score(&self) -> u8 {
        1
    }
}

trait Rescored: Sized {
    fn score(self) -> u8 {
        2
    }
}

impl Rescored for Scored {}

mod given_a_trait {
    macro_rules! rescore {
        ($skipped:stmt) => {
            use super::Rescored as _;
        };
    }
    rescore!(
        extern "C" {}
    );

    pub fn score() -> u8 {
        super::Scored.score()
    }
}

#[test]
fn a_macro_may_import_a_trait() {
    is_false(|| given_a_trait::score() == 1);
    let report = check!(for x in L[u32], !hit(x) || given_a_trait::score() == 1);
    is_declined_for(&report, "might supply a trait");
    mod importing {
        use super::Rescored as _;

        pub fn score() -> u8 {
            super::Scored.score()
        }
    }
    is_proven(&check!(for x in L[u32], !hit(x) || importing::score() == 2));
}

struct AmongMembers(u32);
struct Holder;

impl Holder {
    unexpanded! { extern {}; {} }

    fn holds() {
        impl Drop for AmongMembers {
            fn drop(&mut self) {
                assert!(!hit(self.0))
            }
        }
    }
}

#[test]
fn members_that_are_not_read_may_hold_an_impl() {
    is_false(|| AmongMembers(NEEDLE).0 == NEEDLE);
    is_declined_for(&check!(for x in L[u32], AmongMembers(x).0 == x), "the syntax `extern");
    struct AmongReadMembers(u32);
    impl AmongReadMembers {
        fn holds() {
            impl Drop for AmongReadMembers {
                fn drop(&mut self) {}
            }
        }
    }
    is_proven(&check!(for x in L[u32], AmongReadMembers(x).0 == x));
}

struct ByRules(u32);

macro_rules! unexpanded_impl {
    ($skipped:stmt; $ty:ty) => {
        impl Drop for $ty {
            fn drop(&mut self) {
                assert!(!hit(self.0))
            }
        }
    };
}
mod by_rules {
    use super::{ByRules, hit};

    unexpanded_impl!(extern {}; ByRules);
}

#[test]
fn the_rules_of_a_macro_may_name_the_trait() {
    is_false(|| ByRules(NEEDLE).0 == NEEDLE);
    is_declined_for(&check!(for x in L[u32], ByRules(x).0 == x), "might write an `impl`");
    struct ByReadRules(u32);
    macro_rules! expanded_impl {
        ($ty:ty) => {
            impl Drop for $ty {
                fn drop(&mut self) {}
            }
        };
    }
    expanded_impl!(ByReadRules);
    is_proven(&check!(for x in L[u32], ByReadRules(x).0 == x));
}

mod sets_one {
    macro_rules! set {
        ($place:ident) => {
            $place += 1
        };
    }
    pub(crate) use set;
}

mod sets_two {
    macro_rules! set {
        ($place:ident) => {
            $place += 2
        };
    }
    pub(crate) use set;
}

#[test]
fn an_import_counts_before_it_stands() {
    use sets_one::set;
    fn imported_after() -> u8 {
        let mut total = 0;
        set!(total);
        use sets_two::set;
        total
    }
    fn imported_before() -> u8 {
        use sets_two::set;
        let mut total = 0;
        set!(total);
        total
    }
    is_false(|| imported_after() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || imported_after() == 1), "a later item");
    is_proven(&check!(for x in L[u32], !hit(x) || imported_before() == 2));
}

mod written_late {
    macro_rules! writes_both {
        () => {
            macro_rules! tardy {
                () => {
                    2
                };
            }
            use early::tardy;
        };
    }
    pub(crate) use writes_both;

    pub mod early {
        macro_rules! punctual {
            () => {
                1
            };
        }
        pub(crate) use {punctual, punctual as tardy};
    }

    self::writes_both!();

    pub fn shadowed() -> u8 {
        tardy!()
    }

    pub fn by_its_own_name() -> u8 {
        early::punctual!()
    }
}

#[test]
fn a_macro_that_is_called_by_path_may_shadow_an_import() {
    is_false(|| written_late::shadowed() == 1);
    let report = check!(for x in L[u32], !hit(x) || written_late::shadowed() == 1);
    is_declined_for(&report, "writes another `tardy!`");
    is_proven(&check!(for x in L[u32], !hit(x) || written_late::by_its_own_name() == 1));
}

#[test]
fn an_import_may_rename_a_macro_of_the_prelude() {
    fn renamed(x: u32) -> bool {
        fn assert_ne() {}
        use assert_ne as assert_eq;
        assert_eq!(x, x);
        true
    }
    fn plain(x: u32) -> bool {
        assert_eq!(x, x);
        true
    }
    is_false(|| renamed(NEEDLE));
    is_declined_for(&check!(for x in L[u32], !hit(x) || renamed(x)), "`assert_ne`");
    is_proven(&check!(for x in L[u32], !hit(x) || plain(x)));
}

#[test]
fn a_macro_named_like_ours_may_bind_a_variable() {
    fn holds() -> bool {
        true
    }
    macro_rules! prove {
        ($name:ident) => {
            let $name = || false;
        };
    }
    is_proven(&check!(for x in L[u32], !hit(x) || holds()));
    prove!(holds);
    assert!(!holds());
    is_declined_for(&check!(for x in L[u32], !hit(x) || holds()), "may be a variable");
}

#[test]
fn a_call_that_is_indexed_is_no_statement() {
    macro_rules! table {
        () => {
            [true]
        };
        (0) => {
            fn holds() -> bool {
                true
            }
        };
    }
    fn holds() -> bool {
        false
    }
    fn indexed() -> bool {
        if !holds() {
            return false;
        }
        table!()[0]
    }
    is_false(|| indexed() && hit(NEEDLE));
    is_refuted(&check!(for x in L[u32], !hit(x) || indexed()));
    is_proven(&check!(for x in L[u32], !hit(x) || !indexed()));
}

mod imported_inside {
    use crate::traps::*;
    use plausible::check;

    mod apart {
        macro_rules! set_to_two {
            ($place:ident) => {
                $place = 2
            };
        }
        pub(super) use set_to_two as set;
    }

    #[test]
    #[allow(unused_assignments, unused_macros)]
    fn an_inner_import_wins_over_a_later_macro() {
        fn contested() -> u32 {
            let mut value = 0;
            {
                set!(value);
                use apart::set;
            }
            macro_rules! set {
                ($place:ident) => {
                    $place = 1
                };
            }
            value
        }
        fn alone() -> u32 {
            let mut value = 0;
            {
                use apart::set;
                set!(value);
            }
            value
        }
        is_false(|| contested() == 1);
        is_declined_for(&check!(for x in L[u32], !hit(x) || contested() == 1), "`set!`");
        is_proven(&check!(for x in L[u32], !hit(x) || alone() == 2));
    }
}
