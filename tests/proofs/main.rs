//! Claims about recursive functions, each with the verdict that it must get.
//!
//! - `basic_`: folds over a list of children, against a constant or another fold.
//! - `beyond_`: other shapes of type, of recursion and of claim.
//! - `trap_`: false claims that a careless prover would accept.
//! - `open_`: true claims about functions that are not folds.
//!
//! An arithmetic overflow counts as a panic, so run these with overflow checks on.

#![cfg_attr(not(test), allow(dead_code, unused_imports))]

mod arithmetic;
mod binary;
mod files;
mod linked;
mod namesakes;
mod reviews;
mod sentinel;
mod threads;

use plausible::{Report, Verdict};

#[derive(Debug, Clone, Copy)]
enum Want {
    /// True, and nothing overflows or panics, for every member of the language.
    Proven,
    /// False or panicking on a member that is small, at an edge value or at a bound.
    Falsified,
    /// False or panicking only on rare members, which sampling may miss.
    NeverProven,
    /// True, with or without a proof.
    Passes,
}

#[track_caller]
fn expect(want: Want, report: Report) {
    let verdict = report.verdict();
    let met = match want {
        Want::Proven => verdict == Verdict::Proven,
        Want::Falsified => verdict == Verdict::Falsified,
        Want::NeverProven => {
            // It must be read, and fail for being false or unsafe: a decline or a withdrawal shows nothing.
            let is_fault =
                |why: &str| why.contains("not close") || why.contains("may overflow or panic");
            verdict != Verdict::Proven && report.declined().is_some_and(is_fault)
        }
        Want::Passes => verdict == Verdict::Holds || verdict == Verdict::Proven,
    };
    assert!(met, "wanted {want:?}, got {verdict:?}\n{report}");
}

fn main() {}
