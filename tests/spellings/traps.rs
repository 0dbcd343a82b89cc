//! What the files of traps share.

use plausible::{Report, Verdict};
use std::panic::{UnwindSafe, catch_unwind};

pub const NEEDLE: u32 = 7_340_033;

/// True only of the needle, which it does not spell.
pub fn hit(x: u32) -> bool {
    x as u64 * 3 == 22_020_099
}

/// The counterexample is real: the predicate is false of it, or panics.
#[track_caller]
pub fn is_false(predicate: impl FnOnce() -> bool + UnwindSafe) {
    assert!(!catch_unwind(predicate).unwrap_or(false), "the predicate holds");
}

#[track_caller]
pub fn is_declined_for(report: &Report, reason: &str) {
    assert_ne!(report.verdict(), Verdict::Proven, "{report}");
    assert!(report.declined().is_some_and(|why| why.contains(reason)), "{report}");
}

/// The model is false too.
#[track_caller]
pub fn is_refuted(report: &Report) {
    is_declined_for(report, "does not close, at");
}

#[track_caller]
pub fn is_proven(report: &Report) {
    assert_eq!(report.verdict(), Verdict::Proven, "{report}");
}
