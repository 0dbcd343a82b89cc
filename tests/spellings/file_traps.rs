//! False claims about which file some code is in.

#![allow(dead_code, non_local_definitions)]

use crate::traps::*;
use plausible::check;

include!("hidden/included/declares.rs");
includes_limit!();

#[test]
fn a_module_is_beside_the_included_file_that_declares_it() {
    is_false(|| neighbour::LIMIT == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || neighbour::LIMIT == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || neighbour::LIMIT == 2));
}

#[test]
fn a_macro_includes_from_where_it_is_called() {
    is_false(|| LIMIT == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || LIMIT == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || LIMIT == 2));
}

struct BesideInclude(u32);

#[test]
fn a_function_in_an_included_file_may_declare_a_file() {
    is_false(|| BesideInclude(NEEDLE).0 == NEEDLE);
    is_declined_for(&check!(for x in L[u32], BesideInclude(x).0 == x), "may overflow or panic");
    struct NotInThatFile(u32);
    is_proven(&check!(for x in L[u32], NotInThatFile(x).0 == x));
}

struct InExpression(u32);
const _: () = include!("hidden/an_expression.rs");

#[test]
fn an_included_expression_may_hold_an_impl() {
    is_false(|| InExpression(NEEDLE).0 == NEEDLE);
    is_declined_for(&check!(for x in L[u32], InExpression(x).0 == x), "may overflow or panic");
    struct NotInThatExpression(u32);
    is_proven(&check!(for x in L[u32], NotInThatExpression(x).0 == x));
}

struct Uncompiled;
#[rustfmt::skip]
#[path = "hidden/after_a_comment.rs"]
mod after_a_comment;

#[test]
fn a_comment_makes_no_shebang_of_an_attribute() {
    trait Graded {
        fn grade(&self) -> u8 {
            2
        }
    }
    impl Graded for Uncompiled {}
    is_false(|| Uncompiled.grade() == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || Uncompiled.grade() == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || Uncompiled.grade() == 2));
}

mod renamed {
    use crate::traps::*;
    use plausible::check;

    macro_rules! reads_nothing {
        ($file:literal) => {
            const LIMIT: u32 = 1;
        };
    }
    use reads_nothing as include;
    include!("hidden/limit.rs");

    #[test]
    fn an_import_may_replace_include() {
        is_false(|| LIMIT == 2);
        is_refuted(&check!(for x in L[u32], !hit(x) || LIMIT == 2));
        is_proven(&check!(for x in L[u32], !hit(x) || LIMIT == 1));
    }
}

#[test]
fn a_claim_in_an_included_statement_does_not_see_the_variables_around_it() {
    fn holds() -> bool {
        true
    }
    is_proven(&check!(for x in L[u32], !hit(x) || holds()));
    let holds = || false;
    assert!(!holds());
    include!("hidden/a_claim.rs");
}
