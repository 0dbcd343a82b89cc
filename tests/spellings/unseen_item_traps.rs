//! False claims about items that are easy to overlook, or to see where rustc does not.

#![allow(dead_code, non_local_definitions, unused_imports, unused_macros)]

use crate::traps::*;
use plausible::check;

const LIMIT: u8 = 1;

mod one {
    pub const LIMIT: u8 = 1;
    pub fn limit() -> u8 {
        1
    }
}

mod two {
    pub const LIMIT: u8 = 2;
}

mod computed {
    pub use super::one::*;
    include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/spellings/hidden/computed.rs"));
}

#[test]
fn an_include_may_compute_its_path() {
    is_false(|| computed::LIMIT == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || computed::LIMIT == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || computed::LIMIT == 2));
}

mod selected {
    pub use super::one::*;
    std::cfg_select! {
        any() => { pub const LIMIT: u8 = 1; }
        _ => { pub const LIMIT: u8 = 2; }
    }
}

mod settled {
    std::cfg_select! {
        false => { pub use super::one::*; }
        _ => { pub use super::two::*; }
    }
}

mod unsettled {
    std::cfg_select! {
        panic = "abort" => { pub use super::two::*; }
        _ => { pub use super::two::*; }
    }
}

#[test]
fn cfg_select_writes_one_of_its_arms() {
    is_false(|| selected::LIMIT == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || selected::LIMIT == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || selected::LIMIT == 2));
}

#[test]
fn a_macro_that_is_not_read_may_import_a_glob() {
    {
        use unsettled::*;
        is_false(|| LIMIT == 1);
        let report = check!(for x in L[u32], !hit(x) || LIMIT == 1);
        is_declined_for(&report, "might supply any name");
    }
    fn settled_limit() -> u8 {
        use settled::*;
        LIMIT
    }
    is_proven(&check!(for x in L[u32], !hit(x) || settled_limit() == 2));
}

#[cfg(unix)]
#[test]
fn a_glob_of_unknown_names_may_shadow_an_outer_one() {
    fn parent_id() -> u32 {
        u32::MAX
    }
    fn parent() -> u32 {
        use std::os::unix::process::*;
        parent_id()
    }
    is_false(|| parent() == u32::MAX);
    let report = check!(for x in L[u32], !hit(x) || parent() == u32::MAX);
    is_declined_for(&report, "might supply `parent_id`");
    is_proven(&check!(for x in L[u32], !hit(x) || parent_id() == u32::MAX));
}

#[test]
fn a_path_that_a_macro_is_given_may_be_part_of_an_import() {
    macro_rules! import {
        (all of $module:path) => {
            use $module::*;
        };
        ($name:path) => {
            use two::{self as _, $name as RENAMED};
        };
    }
    fn by_glob() -> u8 {
        import!(all of two);
        LIMIT
    }
    import!(LIMIT);
    is_false(|| by_glob() == 1 || RENAMED == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || by_glob() == 1 || RENAMED == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || by_glob() + RENAMED == 4));
}

mod with_abi {
    pub use super::one::*;
    macro_rules! define {
        ($abi:literal) => {
            pub extern $abi fn limit() -> u8 { 2 }
        };
    }
    define!("C");
}

#[test]
fn a_macro_may_be_given_an_abi() {
    is_false(|| with_abi::limit() == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || with_abi::limit() == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || with_abi::limit() == 2));
}

struct Sealed(u32);
macro_rules! in_an_assertion {
    ($item:item) => {
        fn asserts() {
            assert!({ $item true });
        }
    };
}
in_an_assertion! {
    impl Drop for Sealed {
        fn drop(&mut self) {
            assert!(!hit(self.0));
        }
    }
}

#[test]
fn an_item_may_be_passed_on_to_a_standard_macro() {
    is_false(|| Sealed(NEEDLE).0 == NEEDLE);
    is_declined_for(&check!(for x in L[u32], Sealed(x).0 == x), "might write an `impl`");
    struct Unsealed(u32);
    fn asserts() {
        assert!({
            impl Drop for Unsealed {
                fn drop(&mut self) {}
            }
            true
        });
    }
    is_proven(&check!(for x in L[u32], Unsealed(x).0 == x));
}

struct Late(u32);
macro_rules! define_a_writer {
    ($name:ident) => {
        macro_rules! $name {
            () => {{
                impl Drop for Late {
                    fn drop(&mut self) {
                        assert!(!hit(self.0));
                    }
                }
            }};
        }
    };
}
fn calls_a_new_macro() {
    define_a_writer!(newly_named);
    let () = newly_named!();
}

#[test]
fn a_macro_that_a_macro_names_in_a_block_may_write_an_impl() {
    is_false(|| Late(NEEDLE).0 == NEEDLE);
    is_declined_for(&check!(for x in L[u32], Late(x).0 == x), "may overflow or panic");
    struct Unwritten(u32);
    is_proven(&check!(for x in L[u32], Unwritten(x).0 == x));
}

struct Finished(u32);
#[cfg(any(panic = "abort", not(panic = "abort")))]
use std::ops::Drop as Finish;
impl Finish for Finished {
    fn drop(&mut self) {
        assert!(!hit(self.0));
    }
}

#[test]
fn a_trait_that_is_not_found_may_be_a_renamed_one() {
    is_false(|| Finished(NEEDLE).0 == NEEDLE);
    is_declined_for(&check!(for x in L[u32], Finished(x).0 == x), "depends on a `cfg`");
    struct Ended(u32);
    use std::ops::Drop as End;
    impl End for Ended {
        fn drop(&mut self) {}
    }
    is_proven(&check!(for x in L[u32], Ended(x).0 == x));
}

#[test]
fn a_test_may_be_rewritten_by_its_attribute() {
    let report = check!(for x in L[u32], !hit(x) || an_empty_test() == ());
    is_declined_for(&report, "might rewrite `an_empty_test`");
    fn an_empty_function() {}
    is_proven(&check!(for x in L[u32], !hit(x) || an_empty_function() == ()));
}

#[test]
fn an_empty_test() {}

struct InBlock;
struct InParameter;
trait Ranked {
    fn rank(&self) -> u8 {
        2
    }
}
impl Ranked for InBlock {}
impl Ranked for InParameter {}

#[rustfmt::skip]
fn has_a_removed_block() {
    { #![cfg(any())] impl InBlock { fn rank(&self) -> u8 { 1 } } }
}

#[rustfmt::skip]
struct HasARemovedParameter<
    #[cfg(any())] const N: usize = { impl InParameter { fn rank(&self) -> u8 { 1 } } 0 },
>;

#[test]
fn a_cfg_removes_an_impl_with_whatever_holds_it() {
    is_false(|| InBlock.rank() == 1 || InParameter.rank() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || InBlock.rank() == 1), "with a `cfg`");
    is_declined_for(&check!(for x in L[u32], !hit(x) || InParameter.rank() == 1), "with a `cfg`");
    struct UnderItsOwnCfg;
    impl Ranked for UnderItsOwnCfg {}
    #[cfg(false)]
    impl UnderItsOwnCfg {
        fn rank(&self) -> u8 {
            1
        }
    }
    is_proven(&check!(for x in L[u32], !hit(x) || UnderItsOwnCfg.rank() == 2));
}

/// The inner constant, and the type in the `impl`, start with the sign for kelvins.
#[rustfmt::skip]
mod normalised {
    use super::*;

    const K: u8 = 1;

    fn plain_twin() -> plausible::Report {
        const K: u8 = 2;
        check!(for x in L[u32], !hit(x) || K == 2)
    }

    #[test]
    fn an_item_in_a_block_may_be_spelled_otherwise() {
        const K: u8 = 2;
        is_false(|| K == 1);
        is_declined_for(&check!(for x in L[u32], !hit(x) || K == 1), "an item that is not read");
        is_proven(&plain_twin());
    }

    struct Kiln(u32);
    fn implements() {
        impl Drop for Kiln { fn drop(&mut self) { assert!(!hit(self.0)); } }
    }

    #[test]
    fn the_type_of_an_impl_may_be_spelled_otherwise() {
        is_false(|| Kiln(NEEDLE).0 == NEEDLE);
        is_declined_for(&check!(for x in L[u32], Kiln(x).0 == x), "the syntax");
        struct Oven(u32);
        impl Drop for Oven { fn drop(&mut self) {} }
        is_proven(&check!(for x in L[u32], Oven(x).0 == x));
    }
}

macro_rules! if_selected {
    ($item:item) => {
        std::cfg_select! { _ => { $item } }
    };
}

mod unparsed {
    pub use super::one::*;
    if_selected! { pub const LIMIT: u8 = 2; }
}

#[test]
fn an_expansion_that_does_not_parse_may_define_any_name() {
    is_false(|| unparsed::LIMIT == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || unparsed::LIMIT == 1), "the syntax");
    is_proven(&check!(for x in L[u32], !hit(x) || selected::LIMIT == 2));
}

macro_rules! defines_unexpanded {
    ([$name:ident] $statement:stmt) => {
        pub const $name: u8 = 2;
    };
}

mod given_in_brackets {
    pub use super::one::*;
    defines_unexpanded!([LIMIT] extern {});
}

#[test]
fn a_macro_that_is_not_expanded_may_define_a_name_in_brackets() {
    is_false(|| given_in_brackets::LIMIT == 1);
    let report = check!(for x in L[u32], !hit(x) || given_in_brackets::LIMIT == 1);
    is_declined_for(&report, "might supply `LIMIT`");
    is_proven(&check!(for x in L[u32], !hit(x) || given_in_brackets::limit() == 1));
}

#[test]
fn so_may_one_in_a_function() {
    defines_unexpanded!([LIMIT] extern {});
    fn limit() -> u8 {
        LIMIT
    }
    is_false(|| limit() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || limit() == 1), "might supply `LIMIT`");
    is_proven(&check!(for x in L[u32], !hit(x) || one::limit() == 1));
}
