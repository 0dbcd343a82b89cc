//! What a claim's own clauses, options and conclusion mean.

use plausible::check;
use std::collections::HashSet;

fn hit(x: u32) -> bool {
    x as u64 * 3 == 22_020_099
}

fn misses(x: u32) -> Result<bool, String> {
    Ok(!hit(x))
}

fn is_positive(x: i8) -> bool {
    x > 0
}

fn table(x: u32) -> HashSet<u32> {
    (0..9).chain([x]).collect()
}

fn narrowed<T: TryFrom<u32>>(x: u32) -> bool {
    T::try_from(x).ok().map(|_| true).unwrap()
}

trait Checked {
    const IS_STRICT: bool;

    fn checked(x: u32) -> u32 {
        assert!(!(Self::IS_STRICT && hit(x)));
        x
    }
}

struct Lax;
struct Strict;

impl Checked for Lax {
    const IS_STRICT: bool = false;
}

impl Checked for Strict {
    const IS_STRICT: bool = true;
}

impl Lax {
    fn reversed(x: u32) -> u32 {
        x.reverse_bits()
    }
}

proven! {
    ok_true_holds: check!(for x in L[u32], assuming !hit(x), misses(x));
    any_other_ok_holds: check!(for x in L[u32], Ok::<_, ()>(Some(!hit(x))));
    a_bound_that_cannot_fail: check!(for n in 1..100usize, for v in L[Vec<u8>, len <= 100 / n], v.len() / 2 <= v.len());
    a_range_to_the_ends_of_its_type: check!(for x in -128..=127i8, for y in L[u32], x as i64 <= y as i64 + 127);
    a_trusted_method: check!(for x in L[u32], Lax::reversed(x) == Lax::reversed(x); trusting = [Lax::reversed]);
    a_function_trusted_at_its_type: check!(for x in L[u32], narrowed::<u64>(x) == narrowed::<u64>(x); trusting = [narrowed::<u64>]);
    a_trusted_table_that_is_only_asked: check!(for x in L[u32], table(x).contains(&3) == table(x).contains(&3); trusting = [table]);
}

not_proven! {
    ok_false_fails: check!(for x in L[u32], misses(x)) => "x = 7340033";
    ok_false_after_a_question_mark: check!(for x in L[u32], { let missed = misses(x)?; Ok::<_, String>(missed) }) => "x = 7340033";
    a_bound_that_panics: check!(for n in L[u32], for v in L[Vec<u8>, len <= 9 / (n as u64 * 3).abs_diff(22_020_099)], v.len() / 2 <= v.len()) => "`9 /";
    a_bound_with_an_effect: check!(for x in L[u32], let mut ok = true, for v in L[Vec<u8>, len <= { ok &= !hit(x); 3 }], ok) => "x = 7340033";
    a_range_whose_literals_wrap: {
        #[allow(overflowing_literals)]
        let report = check!(for x in 200..210, for y in L[u32], !hit(y) || is_positive(x));
        report
    } => "the literal 200";
    trusted_tables_have_orders_of_their_own: check!(for x in L[u32], !hit(x) || table(x).iter().eq(table(x).iter()); trusting = [table]) => "their order is not known";
    a_function_trusted_at_another_type: check!(for x in L[u32], !hit(x) || narrowed::<u8>(x) == narrowed::<u8>(x); trusting = [narrowed::<u64>]) => "x = 7340033";
    a_default_method_trusted_of_another_type: check!(for x in L[u32], Strict::checked(x) == Strict::checked(x); trusting = [Lax::checked]) => "x = 7340033";
}
