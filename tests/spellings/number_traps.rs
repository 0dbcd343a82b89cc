//! Each claim is true over the integers, or of an owned tree, and not of the machine.

use crate::folders::Folder;
use crate::traps::*;
use plausible::{Arbitrary, Tree, check};
use std::rc::Rc;

type Count = u16;

fn in_an_alias(f: &Folder) -> Count {
    f.subfolders.iter().fold(1, |n, sub| n + in_an_alias(sub))
}

/// Nothing says what `n` is, so it is an `i32`.
fn in_a_default_integer(f: &Folder) -> u64 {
    let mut n = 0;
    for _ in &f.subfolders {
        n += 1_000;
    }
    n as u64
}

/// Only the dead branch says that `n` is a `u16`.
fn typed_by_dead_code(f: &Folder) -> u64 {
    let mut n = 1;
    for _ in &f.subfolders {
        n += 1;
    }
    if false {
        let _: u16 = n;
    }
    n as u64
}

/// The total is 0, and the partial sums are not.
fn partial_sums(f: &Folder) -> i16 {
    let rising = f.subfolders.iter().map(|_| 1i16);
    rising.chain(f.subfolders.iter().map(|_| -1)).sum()
}

fn unused_result(f: &Folder) -> usize {
    let _spare = 40_000 - f.subfolders.len();
    1
}

fn never_returns(f: &Folder) -> usize {
    if f.subfolders.len() > 40_000 {
        never_returns(f);
    }
    1
}

#[derive(Debug, Arbitrary, Tree)]
struct Unit;

#[derive(Debug, Arbitrary, Tree)]
struct Heap {
    units: Vec<Unit>,
    more: Vec<Heap>,
}

fn units(heap: &Heap) -> usize {
    heap.units.len() + heap.more.iter().map(units).sum::<usize>()
}

#[derive(Debug, Arbitrary, Tree)]
enum Dag {
    Leaf,
    Both(Rc<Dag>, Rc<Dag>),
}

fn paths(dag: &Dag) -> usize {
    match dag {
        Dag::Leaf => 1,
        Dag::Both(a, b) => paths(a) + paths(b),
    }
}

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
struct Measured {
    #[plausible(with = |g: &mut plausible::Gen| g.float(0.0..1.0))]
    value: f64,
    parts: Vec<Measured>,
}

not_proven! {
    a_narrow_alias: check!(for f in L[Folder, depth <= 9], in_an_alias(f) >= 1) => "`n + in_an_alias(sub)`";
    the_default_integer: check!(for f in L[Folder, depth <= 9], in_a_default_integer(f) >= f.subfolders.len() as u64) => "`n += 1_000`";
    a_type_from_dead_code: check!(for f in L[Folder, depth <= 2, width <= 70_000], typed_by_dead_code(f) >= 1; cases = 1) => "`n += 1`";
    sums_on_the_way: check!(for f in L[Folder, depth <= 9], partial_sums(f) == 0) => "`rising.chain(";
    an_unused_subtraction: check!(for f in L[Folder, depth <= 9], unused_result(f) == 1) => "`40_000 - f.subfolders.len()`";
    an_unused_endless_call: check!(for f in L[Folder, depth <= 9], never_returns(f) == 1) => "`never_returns` was not shown to terminate";
    records_of_no_size: check!(for h in L[Heap, depth <= 9], units(h) >= h.units.len()) => ".sum::<usize>()`";
    shared_children: check!(for d in L[Dag, depth <= 70], paths(d) >= 1) => "`paths(a) + paths(b)`";
    floats_are_not_equal_to_themselves: check!(for m in L[Measured, depth <= 4], m.clone() == *m) => "close";
}

#[test]
fn a_maximum_that_is_cast_to_an_unsigned_type_may_still_be_negative() {
    fn raised() -> i32 {
        let mut best = (-5i32,);
        for _ in 0..2u8 {
            if let 0.. = best.0 {
                let wide = best.0 as u128;
                let _copy = (wide,);
            }
            best.0 = if let ..=-4 = best.0 { -3 } else { best.0 };
        }
        best.0
    }
    is_false(|| raised() != -3);
    is_refuted(&check!(for x in L[u32], !hit(x) || raised() != -3));
    is_proven(&check!(for x in L[u32], !hit(x) || raised() == -3));
}

#[test]
fn the_default_of_a_const_parameter_wraps_at_its_type() {
    #[allow(overflowing_literals)]
    struct Wrapped<const N: u8 = 300>;
    struct Fitting<const N: u8 = 200>;
    fn of_wrapped<const N: u8>(_: Wrapped<N>) -> u8 {
        N
    }
    fn of_fitting<const N: u8>(_: Fitting<N>) -> u8 {
        N
    }
    fn wrapped() -> u8 {
        let own: Wrapped = Wrapped;
        of_wrapped(own)
    }
    fn fitting() -> u8 {
        let own: Fitting = Fitting;
        of_fitting(own)
    }
    is_false(|| wrapped() != 44);
    is_declined_for(&check!(for x in L[u32], !hit(x) || wrapped() != 44), "this constant");
    is_proven(&check!(for x in L[u32], !hit(x) || fitting() == 200));
}

#[test]
fn a_number_that_is_used_as_a_size_may_be_negative() {
    fn raised(steps: &[u8]) -> i64 {
        let mut range = -20i64..-10;
        for _ in steps {
            let _: Vec<i64> = range.clone().take(0).collect();
            if let ..=-5 = range.end {
                range.end = -5
            }
        }
        range.end
    }
    fn highest(first: u8, steps: &[u8]) -> u8 {
        steps.iter().fold(first, |most, step| most.max(*step))
    }
    is_false(|| raised(&[]) >= 0);
    is_declined_for(
        &check!(for x in L[u32], for steps in L[Vec<u8>], !hit(x) || raised(steps) >= 0),
        "not close",
    );
    is_proven(&check!(for first in L[u8], for steps in L[Vec<u8>], highest(first, steps) >= first));
}
