//! True claims in the many ways that people write them, and false ones hidden by Rust's own rules.

#![allow(clippy::all, reason = "the point is to spell things in every way")]

/// One test for each claim, which must get the verdict.
macro_rules! proven {
    ($($name:ident: $report:expr;)*) => {$(
        #[test]
        fn $name() {
            let report = $report;
            assert_eq!(report.verdict(), plausible::Verdict::Proven, "{report}");
        }
    )*};
}

/// Each claim is false of some member that sampling is unlikely to draw, so only the macro's own
/// care keeps it from a sketch.
macro_rules! not_proven {
    ($($name:ident: $report:expr;)*) => {$(
        #[test]
        fn $name() {
            let report = $report;
            assert!(report.declined().is_some_and(|why| !why.starts_with("withdrawn")), "{report}");
        }
    )*};
}

mod accumulators;
mod expressions;
mod folders;
mod name_traps;
mod number_traps;
mod search_trees;
mod shapes;
