//! Our own code survives a very deep member.

use crate::support::*;
use plausible::{Verdict, check, depth, language, leaves, nodes};

/// A 32-bit target has a sixteenth of the stack to build on.
const DEEP: usize = if usize::BITS >= 64 { 100_000 } else { 4_000 };

#[test]
fn the_deepest_member_is_drawn_and_dropped() {
    let report = check!(for c in L[Comment, depth <= DEEP], c.replies.len() < usize::MAX; seed = 1);
    says(&report, &format!("depth {DEEP},"));
    passes(report);
}

#[test]
fn it_is_shrunk_and_summarised_in_a_worker() {
    let report = check!(for r in L[Rose, depth == DEEP], depth(r) < DEEP; seed = 1);
    has_witness(&report, &format!("r = <Rose, depth {DEEP}, {DEEP} nodes>"));
}

#[test]
fn it_is_shown_as_the_side_of_a_comparison_in_process() {
    let report =
        check!(for r in L[Rose, depth == DEEP], *r == Rose(vec![]); seed = 1, isolate = false);
    has_verdict(&report, Verdict::Falsified);
    says(&report, " ... vs Rose([])");
}

#[test]
fn it_is_measured_and_checked() {
    let thread = std::mem::ManuallyDrop::new(chain(DEEP));
    assert_eq!((depth(&*thread), nodes(&*thread), leaves(&*thread)), (DEEP, DEEP, 1));
    let fault = language![Comment, depth < DEEP].contains(&thread).unwrap_err().to_string();
    let broken = format!("depth <= {} is broken", DEEP - 1);
    assert!(fault.starts_with(&broken) && fault.len() < 1_000, "{fault}");
}
