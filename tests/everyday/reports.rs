//! What a report says.

use crate::support::*;
use plausible::{Route, Verdict, check};

#[test]
fn a_failed_comparison_shows_both_sides_and_why_induction_declined() {
    let report = check!(for c in L[Comment, depth <= 20], thread_size(c) >= 2; seed = 9);
    has_witness(&report, r#"c = Comment { author: "", body: "", replies: [] }"#);
    assert!(
        report
            .to_string()
            .starts_with("falsified: for c in L[Comment, depth <= 20], thread_size(c) >= 2\n")
    );
    says(&report, "thread_size(c) >= 2: 1 vs 2");
    says(&report, "seed 9");
    assert!(report.declined().unwrap().contains("base case"));
    assert!(report.replay().unwrap().starts_with("PLAUSIBLE_REPLAY=v1."));
}

#[test]
fn a_proof_has_a_sketch_and_no_witness() {
    let report = check!(for c in L[Comment, depth <= 20], thread_size(c) >= 1; seed = 1);
    assert_eq!((report.verdict(), report.route()), (Verdict::Proven, Route::Induction));
    assert_eq!((report.witness(), report.replay(), report.declined()), (None, None, None));
    assert!(report.sketch().unwrap().contains("base case"));
}

#[test]
fn the_false_half_of_a_conjunction_is_named() {
    says(&check!(for n in L[u32], n != 900_001 && n < 4; seed = 1), "failed     n < 4: 4 vs 4");
}

#[test]
fn a_panic_is_shown_once_with_its_place() {
    let report = check!(for n in L[u32], assert!(n < 4, "{} is too big", n); seed = 1);
    assert_eq!(report.to_string().matches("4 is too big").count(), 1, "{report}");
    says(&report, &format!("panicked at {}:", file!()));
}

#[test]
fn sampling_caps_are_called_choices() {
    let report =
        check!(for c in L[Comment, depth <= 6], !format!("{c:?}").is_empty(); seed = 1, cases = 50);
    has_verdict(&report, Verdict::Holds);
    says(&report, "nodes <= 256, width <= 16: sampling choices");
    says(&report, "reached    depth 6,");
}

#[test]
fn giving_up_names_the_guard_and_the_count() {
    let report = check!(for c in L[Comment], assuming c.author.len() > 1_000_000, thread_size(c) >= 2; seed = 1, retries = 1);
    gives_up(report, " by `assuming c.author.len() > 1_000_000`");
}

#[test]
fn a_failure_that_does_not_recur_is_called_flaky() {
    let mut runs = 0;
    let report = check!(for _ in L[u64], { runs += 1; runs != 20 }; seed = 1);
    has_verdict(&report, Verdict::Falsified);
    says(&report, "flaky");
}
