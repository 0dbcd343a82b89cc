//! Our own code survives a member 100,000 deep.

use crate::support::*;
use plausible::{Verdict, check, depth, language, leaves, nodes};

#[test]
fn the_deepest_member_is_drawn_and_dropped() {
    let report =
        check!(for c in L[Comment, depth <= 100_000], c.replies.len() < usize::MAX; seed = 1);
    says(&report, "depth 100000,");
    passes(report);
}

#[test]
fn it_is_shrunk_and_summarised_in_a_worker() {
    let report = check!(for r in L[Rose, depth == 100_000], depth(r) < 100_000; seed = 1);
    has_witness(&report, "r = <Rose, depth 100000, 100000 nodes>");
}

#[test]
fn it_is_shown_as_the_side_of_a_comparison_in_process() {
    let report =
        check!(for r in L[Rose, depth == 100_000], *r == Rose(vec![]); seed = 1, isolate = false);
    has_verdict(&report, Verdict::Falsified);
    says(&report, " ... vs Rose([])");
}

#[test]
fn it_is_measured_and_checked() {
    let thread = std::mem::ManuallyDrop::new(chain(100_000));
    assert_eq!((depth(&*thread), nodes(&*thread), leaves(&*thread)), (100_000, 100_000, 1));
    let fault = language![Comment, depth < 100_000].contains(&thread).unwrap_err().to_string();
    assert!(fault.starts_with("depth <= 99999 is broken") && fault.len() < 1_000, "{fault}");
}
