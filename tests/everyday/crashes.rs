//! A case that kills or stalls its process is a falsified claim with a shrunk witness.

use crate::support::*;
use plausible::{Verdict, check, nodes};
use std::time::Duration;

#[test]
fn a_stack_overflow_is_reported_with_its_depth_and_the_bound_to_add() {
    let report = check!(for c in L[Comment], thread_size(c) >= 1; seed = 1);
    has_verdict(&report, Verdict::Falsified);
    says(&report, "stack overflow at depth ");
    says(&report, "the mathematics is settled");
    says(&report, "`depth <= 20`");
    assert!(report.witness().unwrap().starts_with("c = <Comment, depth "));
}

#[test]
fn endless_recursion_shrinks_to_the_least_input() {
    fn countdown(n: u32) -> u32 {
        if n < 7 { n } else { countdown(std::hint::black_box(n)) ^ countdown(n) }
    }
    let report = check!(for n in L[u32], countdown(n) < 7; seed = 1);
    has_witness(&report, "n = 7");
    says(&report, "stack overflow");
}

#[test]
fn an_abort_or_an_exit_has_a_shrunk_witness() {
    let report = check!(for c in L[Comment, depth <= 5], if nodes(c) >= 3 { std::process::abort() }; seed = 1);
    has_witness(&report, &format!("c = {:?}", comment(vec![chain(1); 2])));
    let report =
        check!(for n in L[u32], if n >= 10 { std::process::exit(0) }; seed = 1, isolate = true);
    has_witness(&report, "n = 10");
}

#[test]
fn a_crash_in_a_random_or_an_enumerated_case_is_traced_to_it() {
    let report = check!(for v in L[Vec<u8>], if v.len() == 5 { std::process::abort() }; seed = 1);
    has_witness(&report, "v = [0, 0, 0, 0, 0]");
    let report = check!(for n in 0..200u8, if n == 77 { std::process::abort() }; isolate = true);
    has_witness(&report, "n = 77");
}

#[test]
fn a_hang_has_a_shrunk_witness() {
    let report = check!(for n in L[u32], if n >= 3 { loop { std::thread::park() } }; seed = 1, timeout = Duration::from_secs(1));
    has_witness(&report, "n = 3");
    says(&report, "timed out after 1 s");
}

#[test]
fn what_the_witness_prints_is_shown_once() {
    let report = check!(for n in L[u32], { println!("saw {n}"); n < 5 }; seed = 1);
    says(&report, "printed    saw 5\n");
}

#[test]
fn a_claim_after_set_up_runs_in_process_and_says_what_it_skipped() {
    let parent = std::process::id();
    let report = check!(for c in L[Comment], std::process::id() == parent && thread_size(c) >= 1; seed = 1, timeout = Duration::from_secs(9));
    has_verdict(&report, Verdict::Holds);
    says(&report, "members deeper than 512");
    says(&report, "`isolate = true`");
    says(&report, "`timeout` has no effect");
}

#[test]
fn isolate_asks_for_a_worker_after_set_up() {
    let limit = 4;
    let report =
        check!(for n in L[u32], if n > limit { std::process::abort() }; seed = 1, isolate = true);
    has_witness(&report, "n = 5");
}

#[test]
fn a_claim_on_another_thread_falls_back_to_running_in_process() {
    let claim = || check!(for n in L[u32], n < 5; seed = 1, isolate = true);
    let report = std::thread::spawn(claim).join().unwrap();
    has_witness(&report, "n = 5");
    says(&report, "ran in-process with no worker");
}
