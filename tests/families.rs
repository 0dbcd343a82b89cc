//! Families as spaces in claims.

use plausible::families::*;
use plausible::{Verdict, check, claim};

#[test]
fn a_family_is_a_space() {
    claim!(for p in Permutations, maps::inverse().apply(p).unwrap().len() == p.len());
    claim!(for p in Primes, p == 2 || p % 2 == 1);
    claim!(for rows in BoxedPlanePartitions, rows.is_well_formed(); cases = 100);
}

#[test]
fn parameters_shrink_first_and_then_the_rank() {
    for seed in 0..10 {
        let report = check!(for p in Permutations, p.len() < 9 || p.is_sorted(); seed = seed);
        assert_eq!(report.witness(), Some("p = [1, 2, 3, 4, 5, 6, 7, 9, 8]"));
        let report = check!(for p in Permutations, p.first() != Some(&5); seed = seed);
        assert_eq!(report.witness(), Some("p = [5, 1, 2, 3, 4]"));
    }
}

#[test]
fn parameters_shrink_past_a_loss_of_digits_in_the_rank() {
    for seed in [0, 8] {
        let report = check!(for p in Permutations, p.len() < 60 || p[0] == 1; seed = seed);
        assert!(report.witness().unwrap().starts_with("p = [2, 1, 3, 4, "), "{report}");
        assert!(report.to_string().contains("(address 60."), "{report}");
        let report = check!(for p in Permutations, p.len() < 30 || p[0] == 1; seed = seed);
        assert!(
            report.to_string().contains("(address 30.8841761993739701954543616000000)"),
            "{report}"
        );
    }
}

#[test]
fn a_report_shows_the_address() {
    let report = check!(for s in Combinations, s.len() != 2 || s[1] < 4; seed = 1);
    assert!(report.to_string().contains("s = [1, 4] (address 4.2.2)"), "{report}");
    assert!(report.replay().unwrap().starts_with("PLAUSIBLE_REPLAY="));
}

#[test]
fn an_endless_sequence_shrinks_to_its_first_failure() {
    let report = check!(for p in Primes, p % 10 != 9; seed = 1);
    assert_eq!(report.witness(), Some("p = 19"));
}

#[test]
fn ranks_lean_to_both_ends() {
    let report = check!(for p in Permutations.of([40]), !p.iter().rev().is_sorted(); seed = 1);
    assert_eq!(report.verdict(), Verdict::Falsified);
    let report =
        check!(for p in Permutations.of([40]), !p[..35].is_sorted() || p.is_sorted(); seed = 1);
    assert_eq!(report.verdict(), Verdict::Falsified);
}

#[test]
fn small_finite_spaces_are_run_in_full() {
    let outcome = |report: plausible::Report| (report.verdict(), report.cases());
    assert_eq!(
        outcome(check!(for p in Permutations.of([6]), p.len() == 6)),
        (Verdict::Proven, 720)
    );
    assert_eq!(
        outcome(check!(for p in Permutations.up_to(5), p.len() < 6)),
        (Verdict::Proven, 154)
    );
    assert_eq!(outcome(check!(for s in Combinations.up_to(4), s.len() < 5)), (Verdict::Proven, 31));
    let report = check!(for n in 0..5, for path in DyckPaths.of([n]), path.len() as u64 == 2 * n);
    assert_eq!(outcome(report), (Verdict::Proven, 23));
}

#[test]
fn nothing_is_proven_of_members_that_were_not_run() {
    let reports = [
        check!(for p in Permutations, p.is_well_formed(); cases = 50),
        check!(for p in Primes, p > 1; cases = 50),
        check!(for p in MersenneExponents, p > 1),
        check!(for p in PrimePairs.up_to(3), p > 1; cases = 50),
        // Too costly to unrank: sampled directly, or discarded.
        check!(for word in Necklaces.of([200, 1]), word.len() == 200; budget = 40),
        check!(for n in [3, 30], for p in BaxterPermutations.of([n]), p.len() == 3),
        check!(for n in [3, 30_000], for p in Permutations.of([n]), p.len() == 3),
    ];
    reports.iter().for_each(|report| assert_eq!(report.verdict(), Verdict::Holds, "{report}"));
}

#[test]
fn a_draw_over_budget_is_a_discard() {
    let report = check!(for p in BaxterPermutations.of([40]), p.is_empty());
    assert_eq!(report.verdict(), Verdict::GaveUp);
    assert!(
        report.to_string().contains("BaxterPermutations: over the budget of 10000"),
        "{report}"
    );
    let report =
        check!(for p in BaxterPermutations.of([15]), p.len() == 15; budget = 100_000, cases = 20);
    assert_eq!(report.verdict(), Verdict::Holds);
}

#[test]
fn a_direct_sampler_takes_over_and_its_parameters_shrink() {
    let report = check!(for word in Necklaces, word.len() < 40 || word.iter().all(|&letter| letter == 0); seed = 1);
    assert!(report.to_string().contains("(address 40.2.~0)"), "{report}");
}

#[test]
fn an_empty_fiber_is_an_error() {
    let report = check!(for s in Combinations.of([2, 3]), s.is_empty());
    assert_eq!(report.verdict(), Verdict::GaveUp);
    assert!(report.to_string().contains("Combinations(2, 3): there is no member"), "{report}");
}

#[test]
fn a_claim_can_see_the_address() {
    claim!(
        for drawn in Combinations.members().addressed(),
        let (address, subset) = drawn,
        subset.len() as u64 == address.params()[1]
    );
}

#[test]
fn an_example_must_be_a_member() {
    let report = check!(for p in Primes, p > 1; examples = [7, 9]);
    assert!(report.to_string().contains("example 2 is outside the space"), "{report}");
}

#[test]
fn a_helper_makes_a_space() {
    let squares = Scanned::new("Squares", &[], |_| Count::Infinite, |_, n| n.isqrt().pow(2) == n);
    assert_eq!(check!(for n in &squares, n < 50; seed = 1).witness(), Some("n = 64"));
}

#[test]
fn a_rank_of_many_digits_is_drawn_and_shrunk() {
    let report = check!(for p in Permutations.of([200]), p[3] < 100; seed = 1);
    assert_eq!(report.verdict(), Verdict::Falsified);
    assert!(report.witness().unwrap().starts_with("p = [1, 2, 3, 100, 4, 5, "), "{report}");
}
