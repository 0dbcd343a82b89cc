//! False claims that a careless reading of Rust would prove, by the kind of mistake. Each test confirms
//! its counterexample by a direct call, pins why there is no proof, and proves a true twin.
#![allow(unused, nonstandard_style, reason = "the traps lie in code that rustc warns of")]

#[cfg(not(windows))]
mod configuration;
mod execution;
mod inference;
#[rustfmt::skip]
mod names;
#[rustfmt::skip]
mod unseen_code;

use crate::traps::*;
use plausible::{Report, Verdict, check};

/// The model is false too, and the value that shows it was run.
#[track_caller]
fn is_falsified(report: &Report) {
    assert_eq!(report.verdict(), Verdict::Falsified, "{report}");
    is_refuted(report);
}
