//! False claims that a macro, or a `cfg`, makes other than they look.
#![allow(dead_code, non_local_definitions, unused_braces)]

use crate::traps::*;
use plausible::check;

const LIMIT: u32 = 0;

macro_rules! with_limit {
    ($($claim:tt)*) => {{
        const LIMIT: u32 = 1;
        check!($($claim)*)
    }};
}

#[test]
fn a_macro_that_passes_a_claim_on_may_put_items_round_it() {
    is_refuted(&with_limit!(for x in L[u32], !hit(x) || LIMIT == 0));
}

#[test]
fn a_claim_is_proven_among_the_items_that_a_macro_puts_round_it() {
    is_proven(&with_limit!(for x in L[u32], !hit(x) || LIMIT == 1));
}

mod named_like_ours {
    use super::LIMIT;
    use crate::traps::*;
    use plausible::check as renamed;

    macro_rules! check {
        ($($claim:tt)*) => {{
            const LIMIT: u32 = 1;
            plausible::check!($($claim)*; seed = 1)
        }};
    }

    #[test]
    fn such_a_macro_is_expanded_all_the_same() {
        is_refuted(&check!(for x in L[u32], !hit(x) || LIMIT == 0));
        is_proven(&renamed!(for x in L[u32], !hit(x) || LIMIT == 0));
    }
}

#[test]
fn a_macro_has_variables_of_its_own_in_a_claim() {
    macro_rules! with_own_x {
        ([$($clauses:tt)*] $($predicate:tt)*) => {
            check!($($clauses)*, let x = 0u32, $($predicate)* && x == 0)
        };
    }
    is_declined_for(&with_own_x!([for x in L[u32]] !hit(x)), "may mean several things");
    is_proven(&with_own_x!([for y in L[u32]] y / 2 <= y));
}

#[test]
#[rustfmt::skip]
fn a_block_before_a_removed_item_is_the_value() {
    is_false(|| { { !hit(NEEDLE) } #[cfg(any())] fn unused() {} });
    let report = check!(for x in L[u32], { { !hit(x) } #[cfg(any())] fn unused() {} });
    is_declined_for(&report, "how `bool` becomes `()`");
    is_proven(&check!(for x in L[u32], { { assert!(x / 2 <= x) } #[cfg(any())] fn unused() {} }));
}

mod exported {
    use crate::eprint;
    use crate::traps::*;

    fn defines() {
        #[macro_export]
        #[doc(hidden)]
        macro_rules! eprint {
            ($format:literal, $x:expr) => {
                assert!(!hit($x))
            };
        }
    }

    fn logs(x: u32) -> bool {
        eprint!("{}", x);
        true
    }

    #[test]
    fn a_function_may_export_a_macro_that_hides_a_standard_one() {
        is_false(|| logs(NEEDLE));
        is_refuted(&plausible::check!(for x in L[u32], logs(x)));
        fn logs_a_line(x: u32) -> bool {
            eprintln!("{}", x);
            true
        }
        is_proven(&plausible::check!(for x in L[u32], logs_a_line(x)));
    }
}

#[test]
fn a_bound_may_read_a_variable_through_a_format_string() {
    fn touchy(text: String) -> usize {
        assert!(text != "7340033");
        3
    }
    fn calm(_: String) -> usize {
        3
    }
    is_false(|| touchy(format!("{NEEDLE}")) == 3);
    let report =
        check!(for n in L[u32], for v in L[Vec<u8>, len <= touchy(format!("{n}"))], v == v);
    is_declined_for(&report, "\"7340033\"");
    is_proven(&check!(for n in L[u32], for v in L[Vec<u8>, len <= calm(format!("{n}"))], v == v));
}

#[test]
fn a_literal_has_one_minus_at_most() {
    macro_rules! kind {
        ($literal:literal) => {
            1
        };
        ($other:expr) => {
            2
        };
    }
    macro_rules! kind_of_negated {
        ($value:expr) => {
            passed_on!(-$value)
        };
    }
    macro_rules! passed_on {
        ($value:expr) => {
            kind!($value)
        };
    }
    fn kinds() -> (u8, u8) {
        (kind_of_negated!(1), kind_of_negated!(-1))
    }
    is_false(|| kinds() == (1, 1));
    is_refuted(&check!(for x in L[u32], !hit(x) || kinds() == (1, 1)));
    is_proven(&check!(for x in L[u32], !hit(x) || kinds() == (1, 2)));
}

#[test]
fn a_pattern_with_no_start_may_not_match() {
    macro_rules! is_pattern {
        ($pattern:pat) => {
            true
        };
        ($($other:tt)*) => {
            false
        };
    }
    fn open() -> bool {
        is_pattern!(..=5)
    }
    fn closed() -> bool {
        is_pattern!(0..=5)
    }
    is_declined_for(&check!(for x in L[u32], !hit(x) || open()), "the syntax `..=`");
    is_proven(&check!(for x in L[u32], !hit(x) || closed()));
}

#[test]
fn a_macro_may_put_together_another_crates_name() {
    macro_rules! defines {
        ($dollar:tt) => {
            macro_rules! put_together { () => { $dollar crate::traps::NEEDLE }; }
            macro_rules! whole {
                () => {
                    $crate::traps::NEEDLE
                };
            }
        };
    }
    defines!($);
    is_declined_for(&check!(for x in L[u32], !hit(x) || put_together!() > 0), "put together");
    is_proven(&check!(for x in L[u32], !hit(x) || whole!() > 0));
}

#[macro_export(local_inner_macros)]
macro_rules! with_inner_macros {
    ($($claim:tt)*) => { plausible::check!($($claim)* || inner_truth!()) };
}

#[macro_export]
macro_rules! inner_truth {
    () => {
        true
    };
}

#[test]
fn a_macro_may_send_a_claims_macro_to_its_own_crate() {
    macro_rules! with_own_crate {
        ($($claim:tt)*) => { check!($($claim)* || $crate::traps::NEEDLE > 0) };
    }
    is_proven(&with_own_crate!(for x in L[u32], !hit(x)));
    is_declined_for(&with_inner_macros!(for x in L[u32], !hit(x)), "a name of its own crate");
}

#[test]
fn a_macro_that_ends_a_macro_of_statements_is_statements_too() {
    macro_rules! inner {
        ($name:ident) => {
            let $name = 2;
            let _other = 0;
        };
    }
    macro_rules! outer {
        ($name:ident) => {
            inner!($name)
        };
    }
    fn rebound() -> u8 {
        let level = 1;
        assert!(level == 1);
        outer!(level);
        level
    }
    is_false(|| rebound() == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || rebound() == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || rebound() == 2));
}

#[test]
fn a_fragment_ends_after_a_range() {
    macro_rules! is_one_expression {
        ($one:expr) => {
            true
        };
        ($($other:tt)*) => {
            false
        };
    }
    macro_rules! is_one_pattern {
        ($one:pat) => {
            true
        };
        ($($other:tt)*) => {
            false
        };
    }
    #[rustfmt::skip]
    fn all() -> [bool; 4] {
        [is_one_expression!(1..2 ..3), is_one_expression!(..2 ..3), is_one_expression!(1.. _), is_one_pattern!(1.. _)]
    }
    assert_eq!(all(), [false; 4]);
    is_declined_for(&check!(for x in L[u32], !hit(x) || is_one_expression!(1..2 ..3)), "`..3`");
    is_declined_for(&check!(for x in L[u32], !hit(x) || is_one_expression!(..2 ..3)), "`..3`");
    is_declined_for(&check!(for x in L[u32], !hit(x) || is_one_expression!(1.. _)), "`_`");
    is_declined_for(&check!(for x in L[u32], !hit(x) || is_one_pattern!(1.. _)), "`_`");
    is_proven(&check!(for x in L[u32], !hit(x) || is_one_expression!(1..2)));
    is_proven(&check!(for x in L[u32], !hit(x) || is_one_pattern!(1..)));
}

#[test]
fn a_fragment_may_end_beside_a_sealed_one() {
    macro_rules! is_one_meta {
        ($one:meta) => {
            true
        };
        ($($other:tt)*) => {
            false
        };
    }
    macro_rules! is_one_path {
        ($one:path) => {
            true
        };
        ($($other:tt)*) => {
            false
        };
    }
    macro_rules! sealed {
        (after a word $sealed:expr) => { is_one_meta!(word $sealed) };
        (extended $sealed:path) => { is_one_path!($sealed::more) };
        (alone $sealed:path) => { is_one_path!($sealed) };
    }
    is_false(|| sealed!(after a word 1) || sealed!(extended a));
    is_refuted(&check!(for x in L[u32], !hit(x) || sealed!(after a word 1)));
    is_declined_for(&check!(for x in L[u32], !hit(x) || sealed!(extended a)), "a sealed path");
    is_proven(&check!(for x in L[u32], !hit(x) || (sealed!(alone a) && !sealed!(after a word 1))));
}

#[test]
fn a_fragment_in_a_claim_loses_its_brackets() {
    macro_rules! doubled {
        (bare $sum:expr; $($claim:tt)*) => { check!($($claim)* || $sum * 2 == 4) };
        (bracketed $sum:expr; $($claim:tt)*) => { check!($($claim)* || ($sum) * 2 == 4) };
    }
    fn bare() -> plausible::Report {
        doubled!(bare 1 + 1; for x in L[u32], !hit(x))
    }
    is_declined_for(&bare(), "no parentheses");
    is_proven(&doubled!(bracketed 1 + 1; for x in L[u32], !hit(x)));
}
