//! The planted bugs of trees in each tester, with the same number of cases and the same bounds.

use crate::peers::{hegel_settings, proptest_runner};
use crate::planted::bugs;
use crate::subjects::{Limits, NODES, STRING_LIMIT, Subject};
use plausible::check;
use proptest::test_runner::TestCaseError;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

const SEEDS: u64 = 20;
const CASES: u64 = 1_000;
/// The width is the most that plausible draws at random where no bound is stated.
const LIMITS: Limits = Limits { depth: 20, width: 16 };

thread_local! {
    /// The nodes of the latest value that failed, which after shrinking is the witness.
    static LAST_FAILURE: Cell<Option<u64>> = const { Cell::new(None) };
}

fn judge<T: Subject>(is_sound: fn(&T) -> bool, value: &T) -> bool {
    is_sound(value) || {
        LAST_FAILURE.set(Some(value.bulk().0));
        false
    }
}

fn in_plausible<T: Subject>(is_sound: fn(&T) -> bool, seed: u64) {
    drop(
        check!(for value in L[T, depth <= LIMITS.depth], judge(is_sound, value); cases = CASES, seed = seed, isolate = false),
    );
}

fn in_proptest<T: Subject>(is_sound: fn(&T) -> bool, seed: u64) {
    let test = |value| judge(is_sound, &value).then_some(()).ok_or(TestCaseError::fail("false"));
    drop(proptest_runner(CASES, seed, u32::MAX - 1).run(&T::strategy(LIMITS), test));
}

fn in_hegel<T: Subject>(is_sound: fn(&T) -> bool, seed: u64) {
    let test = |case| assert!(judge(is_sound, &T::draw_in_hegel(&case, LIMITS)));
    drop(panic::catch_unwind(AssertUnwindSafe(|| {
        hegel::Hegel::new(test).settings(hegel_settings(CASES, seed)).run()
    })));
}

/// quickcheck's own loop takes no closure, so this is that loop: draw, and then shrink greedily.
fn in_quickcheck<T: Subject>(is_sound: fn(&T) -> bool, seed: u64) {
    let mut g = quickcheck::Gen::from_size_and_seed(STRING_LIMIT, seed);
    let fails = |value: &T| !judge(is_sound, value);
    let mut failure = (0..CASES).map(|_| T::sized(&mut g, NODES, LIMITS.width)).find(fails);
    while let Some(value) = failure {
        failure = value.smaller().into_iter().find(fails);
    }
}

/// Gives each tester's runs that found the bug, and those that shrank it to `fewest` nodes.
fn row<T: Subject>(name: &str, is_sound: fn(&T) -> bool, fewest: u64) -> [[usize; 2]; 4] {
    let counts = [in_plausible::<T>, in_quickcheck, in_proptest, in_hegel].map(|tester| {
        let witness = |seed| {
            tester(is_sound, seed);
            LAST_FAILURE.take()
        };
        let sizes: Vec<u64> = (0..SEEDS).filter_map(witness).collect();
        [sizes.len(), sizes.iter().filter(|&&nodes| nodes <= fewest).count()]
    });
    print_row(name, counts);
    counts
}

fn print_row(name: &str, counts: [[usize; 2]; 4]) {
    println!(
        "| {name} | {} |",
        counts.map(|[found, least]| format!("{found}, {least}")).join(" | ")
    );
}

pub fn table() {
    println!(
        "Of {SEEDS} runs: those that found the bug, and those whose witness has the fewest nodes.\n"
    );
    println!("| problem | plausible | quickcheck | proptest | hegeltest |\n|---|---|---|---|---|");
    let rows = [
        row("deep", bugs::deep, 12),
        row("wide", bugs::wide, 15),
        row("grand", bugs::grand, 3),
        row("sum", bugs::sum, 2),
        row("utf", bugs::utf, 3),
        row("simp", bugs::simp, 5),
        row("calc", bugs::calc, 5),
        row("heap", bugs::heap, 4),
    ];
    let total = |tester: usize, kind: usize| rows.iter().map(|row| row[tester][kind]).sum();
    print_row("all", std::array::from_fn(|tester| [total(tester, 0), total(tester, 1)]));
}
