//! Forty true claims about everyday programs at the default effort, and ten false near-twins (`trap_`).
#![allow(dead_code)]

mod bst;
mod calculator;
mod directories;
mod json;
mod leftist_heap;
mod markup;
mod nnf;
mod pairs;
mod red_black;
mod rose;
mod substitution;

use plausible::{Report, Verdict};

#[track_caller]
fn assert_proven(report: &Report) {
    assert_eq!(report.verdict(), Verdict::Proven, "{report}");
}

/// For the true claims that the search does not prove.
#[track_caller]
fn assert_holds(report: &Report) {
    assert_eq!(report.verdict(), Verdict::Holds, "{report}");
}

#[track_caller]
fn assert_not_proven(report: &Report) {
    assert_ne!(report.verdict(), Verdict::Proven, "{report}");
}
