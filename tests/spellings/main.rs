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
/// care keeps it from a sketch. Each gives a part of the reason.
macro_rules! not_proven {
    ($($name:ident: $report:expr => $reason:literal;)*) => {$(
        #[test]
        fn $name() {
            let report = $report;
            assert!(report.declined().is_some_and(|why| why.contains($reason)), "{report}");
        }
    )*};
}

mod accumulators;
mod binding_traps;
mod bound_traps;
mod branches;
mod budgets;
mod capacity_traps;
mod capture_traps;
mod careless;
mod cast_traps;
mod clause_traps;
mod clauses;
mod closure_traps;
mod coercion_traps;
mod contest_traps;
mod conversion_traps;
mod derive_traps;
mod early_exits;
mod expectation_traps;
mod expressions;
mod file_traps;
mod folders;
#[rustfmt::skip]
mod fragment_traps;
mod hidden_impl_traps;
#[rustfmt::skip]
mod hygiene_traps;
mod impl_traps;
mod implied_traps;
mod import_traps;
mod lending_traps;
mod machine_traps;
mod machines;
mod macro_scope_traps;
mod macro_traps;
mod message_traps;
mod name_traps;
mod number_traps;
mod pattern_traps;
mod privacy_traps;
mod properties;
#[rustfmt::skip]
mod real_code;
mod reference_traps;
mod rival_traps;
mod search_trees;
mod shapes;
mod stand_in_traps;
mod std_traps;
#[rustfmt::skip]
mod surroundings;
#[rustfmt::skip]
mod token_traps;
mod traps;
mod undecided_traps;
#[rustfmt::skip]
mod unexpanded_traps;
mod unlisted_trait_traps;
mod unseen_item_traps;
mod wide_model_traps;
