//! False claims about what a pattern or a parameter names, and what a `match` sees.

use crate::traps::*;
use plausible::check;

#[test]
fn an_import_may_give_a_constant_the_name_of_a_variable() {
    #[allow(non_upper_case_globals, deprecated, deprecated_in_future)]
    fn is_matched(x: u32) -> bool {
        use std::u32::MAX as top;
        matches!(x, top)
    }
    fn is_bound(x: u32) -> bool {
        matches!(x, top if top == x)
    }
    is_false(|| is_matched(NEEDLE));
    is_refuted(&check!(for x in L[u32], !hit(x) || is_matched(x)));
    is_proven(&check!(for x in L[u32], is_bound(x)));
}

struct N;
impl N {
    const IS_OTHER: bool = false;
}
#[allow(dead_code)]
trait Other {
    const IS_OTHER: bool = true;
}
impl<T: ?Sized> Other for T {}
fn is_other<const N: usize>() -> bool {
    N::IS_OTHER
}

#[test]
fn a_const_parameter_does_not_hide_a_type() {
    fn named_apart<const M: usize>() -> bool {
        N::IS_OTHER
    }
    is_false(|| self::is_other::<1>());
    is_declined_for(
        &check!(for x in L[u32], !hit(x) || self::is_other::<1>()),
        "named like a type",
    );
    is_proven(&check!(for x in L[u32], !hit(x) || !named_apart::<1>()));
}

#[test]
fn a_guard_may_change_the_element_being_matched() {
    fn after_guard(x: u32) -> u32 {
        let mut all = [x];
        match all[0] {
            _ if std::mem::take(&mut all[0]) == 1 => 1,
            own => own,
        }
    }
    fn after_reading(x: u32) -> u32 {
        let all = [x];
        match all[0] {
            _ if all[0] == 1 => 1,
            own => own,
        }
    }
    is_false(|| after_guard(NEEDLE) == NEEDLE);
    is_declined_for(&check!(for x in L[u32], !hit(x) || after_guard(x) == x), "a guard that may");
    is_proven(&check!(for x in L[u32], after_reading(x) == x));
}
