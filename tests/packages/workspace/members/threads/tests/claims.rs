use plausible::{check, claim, prove};
use threads::{Comment, replies_below, thread_depth, thread_size};

#[test]
fn unbounded() {
    let report = check!(for c in L[Comment], thread_size(c) >= 1).to_string();
    assert!(report.contains("stack overflow") && report.contains("mathematics is settled"));
}

#[test]
fn never_empty() {
    prove!(for c in L[Comment, depth <= 20], thread_size(c) >= 1);
}

#[test]
fn all_but_one_are_replies() {
    prove!(for c in L[Comment, depth <= 20], replies_below(c) == thread_size(c) - 1);
}

#[test]
fn two_comments() {
    let report = check!(for c in L[Comment, depth <= 20], thread_size(c) >= 2);
    assert!(report.to_string().contains("1 vs 2"));
}

#[test]
fn size_covers_depth() {
    claim!(for c in L[Comment, depth <= 20], thread_size(c) >= thread_depth(c));
}
