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
fn flattened_arrays_promise_all_of_their_elements() {
    type Large = [[[[u8; 64]; 64]; 64]; 64];
    fn large(_: u8) -> [Large; 2] {
        unreachable!()
    }
    fn flattened<T>(count: u64, make: fn(u8) -> T) -> bool {
        let _all: Vec<T> = (0..count).flat_map(|_| [0u8; 64]).map(make).collect();
        true
    }
    assert_eq!((0..1u64 << 32).flat_map(|_| [0u8; 64]).size_hint().0, 1 << 38);
    let report = check!(for _x in L[u32], flattened(0, large); trusting = [large]);
    is_declined_for(&report, "collecting values as large as");
    is_proven(&check!(for x in L[u32], flattened(if hit(x) { 3 } else { 0 }, u16::from)));
}

#[test]
fn a_type_of_std_may_have_no_size() {
    fn grows<T>(mut list: Vec<T>, mut more: Vec<T>) -> bool {
        list.append(&mut more);
        true
    }
    let report = check!(for _x in L[u32], grows(Vec::<std::iter::Empty<u8>>::new(), Vec::new()));
    is_declined_for(&report, "may have no size");
    let report =
        check!(for _x in L[u32], grows(Vec::<std::marker::PhantomPinned>::new(), Vec::new()));
    is_declined_for(&report, "may have no size");
    is_proven(&check!(for _x in L[u32], grows(Vec::<std::time::Duration>::new(), Vec::new())));
}

#[test]
fn room_is_added_to_a_length_that_may_be_the_greatest() {
    fn has_room<T: Clone>(list: &Vec<T>) -> bool {
        list.clone().reserve(1);
        true
    }
    is_false(|| {
        Vec::from([(); usize::MAX]).reserve(1);
        true
    });
    is_declined_for(&check!(for list in L[Vec<()>], has_room(list)), "may overflow");
    is_proven(&check!(for list in L[Vec<u8>], has_room(list)));
}
