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
