//! Nodes drawn in a second, with each tester's own runner around a predicate that only counts.

use crate::best_of;
use crate::planted::bugs::{Comment, Expr};
use crate::subjects::{Limits, STRING_LIMIT, Subject};
use plausible::{check, language};
use proptest::test_runner::{Config, TestRunner};
use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const LIMITS: Limits = Limits { depth: 8, width: 8 };

static COUNTS: [AtomicU64; 3] = [const { AtomicU64::new(0) }; 3];

// These sizes give trees of about as many nodes as plausible draws.

impl quickcheck::Arbitrary for Comment {
    fn arbitrary(g: &mut quickcheck::Gen) -> Self {
        Comment::sized(g, 46, LIMITS.width)
    }
}

impl quickcheck::Arbitrary for Expr {
    fn arbitrary(g: &mut quickcheck::Gen) -> Self {
        Expr::sized(g, 8, LIMITS.width)
    }
}

fn count<T: Subject>(value: &T) -> bool {
    let (nodes, characters) = value.bulk();
    for (total, more) in COUNTS.iter().zip([1, nodes, characters]) {
        total.fetch_add(more, Relaxed);
    }
    true
}

fn in_plausible<T: Subject>(cases: u64) {
    drop(check!(for value in L[T, depth <= 8], count(value); cases = cases, isolate = false));
}

fn in_quickcheck<T: Subject + quickcheck::Arbitrary>(cases: u64) {
    let property: fn(T) -> bool = |value| count(&value);
    quickcheck::QuickCheck::new()
        .rng(quickcheck::Gen::new(STRING_LIMIT))
        .tests(cases)
        .max_tests(cases)
        .quickcheck(property);
}

fn in_proptest<T: Subject>(cases: u64) {
    let config = Config { cases: cases as u32, failure_persistence: None, ..Config::default() };
    TestRunner::new(config)
        .run(&T::strategy(LIMITS), |value| {
            assert!(count(&value));
            Ok(())
        })
        .expect("the property holds");
}

fn in_hegel<T: Subject>(cases: u64) {
    let settings = hegel::Settings::new()
        .test_cases(cases)
        .database(None)
        .suppress_health_check(hegel::HealthCheck::all());
    hegel::Hegel::new(|case| assert!(count(&T::draw_in_hegel(&case, LIMITS))))
        .settings(settings)
        .run();
}

fn rows<T: Subject + quickcheck::Arbitrary>(name: &str) {
    type Tester = (&'static str, fn(u64), u64);
    let testers: [Tester; 4] = [
        ("plausible", in_plausible::<T>, 10_000),
        ("quickcheck", in_quickcheck::<T>, 10_000),
        ("proptest", in_proptest::<T>, 1_000),
        ("hegeltest", in_hegel::<T>, 200),
    ];
    let mut ours = None;
    for (tester, run, cases) in testers {
        let (time, [draws, nodes, characters]) = best_of(5, || {
            run(if cfg!(debug_assertions) { cases / 4 } else { cases });
            COUNTS.each_ref().map(|total| total.swap(0, Relaxed) as f64)
        });
        let rate = nodes / time.as_secs_f64() / 1e3;
        let ratio = *ours.get_or_insert(rate) / rate;
        println!(
            "| {name} | {tester} | {:.1} | {:.0} | {rate:.0} | {ratio:.1} |",
            nodes / draws,
            characters / draws
        );
    }
}

fn floor<T: Subject>(name: &str) {
    const TREES: usize = 3_000;
    let language = language![T, depth <= 8];
    let trees: Vec<T> = language.samples(1).take(TREES).collect();
    let (drawing, ()) =
        best_of(7, || language.samples(1).take(TREES).for_each(|tree| drop(black_box(tree))));
    let (cloning, ()) = best_of(7, || trees.iter().for_each(|tree| drop(black_box(tree.clone()))));
    println!(
        "Drawing and dropping a {name} costs {:.1} times cloning and dropping it.",
        drawing.as_secs_f64() / cloning.as_secs_f64()
    );
}

pub fn table() {
    println!(
        "| type | tester | nodes a draw | characters a draw | thousand nodes a second | plausible's rate over this |\n|---|---|---|---|---|---|"
    );
    rows::<Comment>("Comment");
    rows::<Expr>("Expr");
    println!();
    floor::<Comment>("Comment");
    floor::<Expr>("Expr");
}
