//! The peers' runners, with fixed seeds.

use proptest::prelude::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use std::panic::AssertUnwindSafe;

/// A runner with a fixed seed, which may discard as many draws as plausible does by default.
pub fn proptest_runner(cases: u64, seed: u64, max_shrink_iters: u32) -> TestRunner {
    let cases = cases as u32;
    TestRunner::new(Config {
        cases,
        max_global_rejects: 20 * cases,
        max_shrink_iters,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(seed),
        ..Config::default()
    })
}

/// Whether any case fails. `judge` gives nothing for a discard.
pub fn proptest_finds<S: Strategy>(
    input: S,
    cases: u64,
    seed: u64,
    judge: impl Fn(S::Value) -> Option<bool>,
) -> bool {
    let result = proptest_runner(cases, seed, 0).run(&input, |value| match judge(value) {
        Some(true) => Ok(()),
        Some(false) => Err(TestCaseError::fail("false")),
        None => Err(TestCaseError::reject("invalid")),
    });
    matches!(result, Err(TestError::Fail(..)))
}

pub fn hegel_settings(cases: u64, seed: u64) -> hegel::Settings {
    hegel::Settings::new()
        .test_cases(cases)
        .seed(Some(seed))
        .database(None)
        .verbosity(hegel::Verbosity::Quiet)
        .suppress_health_check(hegel::HealthCheck::all())
}

/// The same.
pub fn hegel_finds(
    cases: u64,
    seed: u64,
    judge: impl Fn(&hegel::TestCase) -> Option<bool>,
) -> bool {
    let mut is_found = false;
    let test = |case: hegel::TestCase| {
        let holds = judge(&case);
        case.assume(holds.is_some());
        is_found |= holds == Some(false);
        assert_eq!(holds, Some(true));
    };
    let settings = hegel_settings(cases, seed).phases([hegel::Phase::Generate]);
    drop(std::panic::catch_unwind(AssertUnwindSafe(|| {
        hegel::Hegel::new(test).settings(settings).run()
    })));
    is_found
}
