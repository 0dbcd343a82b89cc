//! A finite space that is run in full is proven, and nothing else is proven that way.

use crate::support::*;
use plausible::space::{filter, from_fn, map, one_of, vec_of};
use plausible::{Arbitrary, Gen, Route, Sampleable, Tree, Verdict, check, language};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt::Debug;

/// How many distinct members were run, if the space was said to be exhausted.
fn exhausted<S: Sampleable<Value: Debug>>(space: S) -> Option<usize> {
    let mut seen = BTreeSet::new();
    let report = check!(for x in &space, { seen.insert(format!("{x:?}")); }; seed = 1);
    assert_eq!(report.verdict() == Verdict::Proven, report.route() == Route::Exhaustion);
    (report.verdict() == Verdict::Proven).then_some(seen.len())
}

#[test]
fn every_member_of_a_small_type_is_run() {
    #[derive(Debug, Arbitrary)]
    enum Setting {
        Off,
        Level(#[plausible(range = -2..3)] i64),
        Flags([bool; 3], #[plausible(len = 0..=2)] Vec<Option<bool>>),
    }
    assert_eq!(exhausted(language![Setting]), Some(1 + 5 + 8 * 13));
    assert_eq!(exhausted(language![(i8, Result<bool, ()>)]), Some(256 * 3));
    assert_eq!(exhausted(language![std::num::NonZeroI8]), Some(255));
    assert_eq!(exhausted(language![Vec<bool>, len in [2, 4]]), Some(4 + 8 + 16));
    assert_eq!(exhausted(language![BTreeSet<(bool, bool)>]), Some(16));
    assert_eq!(exhausted(language![BTreeMap<bool, bool>, len <= 2]), Some(9));
    assert_eq!(exhausted(language![BTreeSet<Option<bool>>, len == 2]), Some(3));
}

#[test]
fn every_member_of_a_small_range_or_combinator_is_run() {
    assert_eq!(exhausted(u128::MAX - 4..), Some(5));
    assert_eq!(exhausted(..i128::MIN + 3), Some(3));
    assert_eq!(exhausted('\u{d7fe}'..='\u{e001}'), Some(4));
    assert_eq!(exhausted(one_of((0..3, [10, 20], filter(30..40, |n| n % 2 == 0)))), Some(10));
    assert_eq!(exhausted(vec_of(map(0..3, |n| n * 2), 1..=2)), Some(12));
}

#[test]
fn every_small_tree_is_run() {
    #[derive(Debug, Arbitrary, Tree)]
    enum Backwards {
        Fork(Box<Self>, Box<Self>),
        Leaf(bool),
    }
    assert_eq!(exhausted(language![Binary, depth <= 4]), Some(26));
    assert_eq!(exhausted(language![Binary, nodes == 9]), Some(14));
    assert_eq!(exhausted(language![Backwards, depth <= 3]), Some(38));
    assert_eq!(exhausted(language![Rose, nodes <= 6]), Some(1 + 1 + 2 + 5 + 14 + 42));
    assert_eq!(exhausted(language![Rose, depth <= 3, width <= 2]), Some(13));
    assert_eq!(exhausted(language![Vec<Rose>, len <= 3, depth <= 2, width <= 1]), Some(15));
}

#[test]
fn an_infinite_or_vast_space_is_never_exhausted() {
    #[derive(Debug, Arbitrary)]
    enum Peano {
        Zero,
        Next(Box<Peano>),
    }
    #[derive(Debug, Arbitrary, Tree)]
    struct Padded(Vec<Option<Padded>>);
    assert_eq!(exhausted(language![Peano]), None);
    assert_eq!(exhausted(language![Vec<()>]), None);
    assert_eq!(exhausted(language![Rose, depth <= 2]), None);
    assert_eq!(exhausted(language![Padded, nodes <= 1]), None);
    assert_eq!(exhausted(language![Option<String>]), None);
    assert_eq!(exhausted(language![String, len <= 1]), None);
    assert_eq!(exhausted(language![Result<bool, f32>]), None);
    assert_eq!(exhausted(language![Result<bool, u64>]), None);
    assert_eq!(exhausted(0.0..=1.0), None);
}

#[test]
fn code_that_may_skip_values_is_never_exhausted() {
    #[derive(Debug)]
    struct Byte(#[allow(dead_code)] u8);
    impl Arbitrary for Byte {
        fn arbitrary(g: &mut Gen) -> Self {
            Byte(g.int(0..3))
        }
    }
    #[derive(Debug, Arbitrary)]
    struct Defaulted(bool, #[plausible(default)] u8);
    assert_eq!(exhausted(language![Option<Byte>]), None);
    assert_eq!(exhausted(language![Defaulted]), None);
    assert_eq!(exhausted(language![HashSet<bool>, len <= 2]), None);
    assert_eq!(exhausted((0..2, from_fn(Gen::bool))), None);
}

#[test]
fn dependent_spaces_are_exhausted_only_if_each_is_small() {
    // The prover does not read floats, so only exhaustion can settle this.
    let report = check!(for a in 0..10u32, for b in 0..a, assuming b != 1, f64::from(a ^ b) != 0.0);
    assert_eq!((report.route(), report.cases()), (Route::Exhaustion, 45 - 8));
    let report = check!(for a in 0..64u32, for b in 0..1u64 << a, b.count_ones() <= a; seed = 1);
    assert_ne!(report.route(), Route::Exhaustion);
}

#[test]
fn the_one_bad_member_of_a_finite_space_is_found() {
    has_witness(
        &check!(for n in 0..9_000u32, n.wrapping_mul(7_919) % 9_001 != 4_321; seed = 1),
        "n = 4979",
    );
}

#[test]
fn the_budget_decides_what_is_small() {
    has_verdict(
        &check!(for n in L[u16], n.reverse_bits().count_ones() == n.count_ones(); seed = 1),
        Verdict::Holds,
    );
    has_verdict(
        &check!(for n in L[u16], n.reverse_bits().count_ones() == n.count_ones(); budget = 65_536),
        Verdict::Proven,
    );
}
