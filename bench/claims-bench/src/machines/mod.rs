//! Machines with planted bugs: how often each tester finds the bug, and the shortest run to it.

mod peers;
mod planted;

use plausible::Report;
use std::fmt::Debug;

const SEEDS: u64 = 20;
const CASES: u64 = 1_000;
const STEPS: usize = 60;

/// One machine, in a form that each tester can drive.
trait Planted: Default + Clone + Debug + Send + 'static {
    const STEP_COUNT: usize;

    /// How many values each argument of a step can take, if the step is allowed.
    fn ranges(&self, step: usize) -> Option<Vec<usize>>;

    fn apply(&mut self, step: usize, arguments: &[usize]);

    fn is_sound(&self) -> bool;

    fn check(seed: u64) -> Report;
}

/// The length of the shrunk run, if the bug is found.
type Tester = fn(u64) -> Option<usize>;

fn row<M: Planted>(name: &str, shortest: usize) -> [[usize; 2]; 3] {
    let in_plausible: Tester = |seed| Some(M::check(seed).witness()?.matches("; ").count());
    let counts = [in_plausible, peers::in_proptest::<M>, peers::in_hegel::<M>].map(|tester| {
        let lengths: Vec<usize> = (0..SEEDS).filter_map(tester).collect();
        assert!(
            lengths.iter().all(|&length| length >= shortest),
            "{name} has a shorter run: {lengths:?}"
        );
        [lengths.len(), lengths.iter().filter(|&&length| length == shortest).count()]
    });
    println!("| {name} | {shortest} | {} |", cells(counts));
    counts
}

fn cells(counts: [[usize; 2]; 3]) -> String {
    counts.map(|[found, shortest]| format!("{found}, {shortest}")).join(" | ")
}

pub fn table() {
    println!("Of {SEEDS} seeds: found, and shrunk to the shortest run.\n");
    println!(
        "| machine | shortest | plausible | proptest-state-machine | hegeltest |\n|---|---|---|---|---|"
    );
    let rows = [
        row::<planted::Ring>("ring buffer", 10),
        row::<planted::Cache>("LRU cache", 5),
        row::<planted::Slab>("slab with handles", 6),
        row::<planted::Editor>("undo and redo", 5),
        row::<planted::Bank>("accounts", 5),
        row::<planted::Table>("open addressing", 4),
        row::<planted::Sets>("union-find", 7),
        row::<planted::Pool>("pool that shrinks", 42),
        row::<planted::Store>("nested transactions", 5),
    ];
    let total =
        |tester: usize| [0, 1].map(|column| rows.iter().map(|row| row[tester][column]).sum());
    println!("| all, of {} | | {} |", rows.len() * SEEDS as usize, cells([0, 1, 2].map(total)));
}
