//! Claims that panic because collecting makes room for all that an iterator promises.

use crate::traps::*;
use plausible::check;
use std::iter::repeat;

/// It is -1 at the needle, and 2 elsewhere.
fn gap(x: u32) -> i32 {
    if hit(x) { -1 } else { 2 }
}

const OVERFLOWS: &str = ".collect()` at";

#[test]
fn padding_may_overflow_a_capacity() {
    fn pads(count: usize) -> bool {
        let _padding: Vec<u8> = repeat(0).take(count).collect();
        true
    }
    is_false(|| pads(gap(NEEDLE) as usize));
    is_declined_for(&check!(for x in L[u32], pads(gap(x) as usize)), OVERFLOWS);
    is_proven(&check!(for x in L[u32], pads(gap(x).unsigned_abs() as usize)));
}

#[test]
fn a_range_may_overflow_a_capacity() {
    fn numbers(count: usize) -> bool {
        let _halves: Vec<usize> = (0..count).map(|number| number / 2).collect();
        true
    }
    is_false(|| numbers(gap(NEEDLE) as usize));
    is_declined_for(&check!(for x in L[u32], numbers(gap(x) as usize)), OVERFLOWS);
    is_proven(&check!(for x in L[u32], numbers(gap(x).unsigned_abs() as usize)));
    is_proven(&check!(for list in L[Vec<u64>], numbers(list.len() / 2)));
}

#[test]
fn a_run_may_overflow_a_capacity() {
    fn decodes(count: usize) -> bool {
        let _decoded: Vec<u8> = [count].into_iter().flat_map(|run| repeat(0).take(run)).collect();
        true
    }
    is_false(|| decodes(gap(NEEDLE) as usize));
    is_declined_for(&check!(for x in L[u32], decodes(gap(x) as usize)), OVERFLOWS);
    is_proven(&check!(for x in L[u32], decodes(gap(x).unsigned_abs() as usize)));
}

#[test]
fn flattened_arrays_promise_their_number() {
    fn wrapped(end: u64) -> usize {
        (0..end).flat_map(|own| [own]).collect::<Vec<u64>>().len()
    }
    is_false(|| wrapped(u64::MAX) > 0);
    let report = check!(for x in L[u32], wrapped(if hit(x) { u64::MAX } else { 0 }) >= 0);
    assert!(report.to_string().contains("may overflow or panic"), "{report}");
    is_proven(&check!(for x in L[u32], !hit(x) || wrapped(0) == 0));
}

#[test]
fn small_multiples_of_multiples_are_not_small() {
    fn room(is_vast: bool, is_grown: bool) -> bool {
        let grown = |count: u64| if is_grown { count * 8 } else { 0 };
        let again = |count: u64| if is_vast { grown(count) * 8 } else { 0 };
        let count = again(again(again(again(again(if is_vast { 1 << 32 } else { 0 })))));
        let _all: Vec<u64> = (0..count).collect();
        true
    }
    is_false(|| room(true, true));
    let report = check!(for x in L[u32], room(hit(x), x > 9));
    assert!(report.to_string().contains("may overflow or panic"), "{report}");
    is_proven(&check!(for x in L[u32], room(false, x > 9)));
}

#[test]
fn a_repeated_value_is_no_list_in_memory() {
    fn widened(count: usize) -> bool {
        let _all: Vec<u64> = std::iter::repeat_n(0u8, count).map(u64::from).collect();
        true
    }
    is_false(|| widened(1 << 61));
    let report = check!(for x in L[u32], widened(if hit(x) { 1 << 61 } else { 0 }));
    assert!(report.to_string().contains("may overflow or panic"), "{report}");
    is_proven(&check!(for count in 0..9usize, for _x in L[u32], widened(count)));
}

#[test]
fn a_list_of_nothing_may_be_longer_than_memory() {
    fn widened<T>(list: &[T]) -> usize {
        (0..list.len()).map(|_| 0u64).collect::<Vec<_>>().len()
    }
    is_false(|| widened(&[(); 1 << 62]) > 0);
    is_declined_for(&check!(for list in L[Vec<()>], widened(list) == list.len()), "may overflow");
    is_proven(&check!(for list in L[Vec<u8>], widened(list) == list.len()));
}
