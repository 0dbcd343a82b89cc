//! Planted bugs are found, and shrunk to exactly their smallest witnesses.

mod planted;

use planted::Problem;
use plausible::Verdict;

#[track_caller]
fn assert_smallest(problems: Vec<Problem>) {
    for (problem, seed) in
        problems.iter().flat_map(|problem| (0..5).map(move |seed| (problem, seed)))
    {
        let report = (problem.run)(seed);
        assert_eq!(
            report.witness(),
            Some(problem.smallest.as_str()),
            "{}:\n{report}",
            problem.name
        );
    }
}

#[test]
fn bugs_in_trees_shrink_to_the_smallest_tree() {
    assert_smallest(planted::trees());
}

#[test]
fn the_shrinking_challenges_reach_their_known_minima() {
    assert_smallest(planted::challenges());
}

#[test]
fn most_bugs_behind_sparse_conditions_are_found() {
    let (structures, mut missed) = (planted::structures::all(), Vec::new());
    for structure in &structures {
        let bug = structure.bugs[0];
        missed.extend(structure.check(bug, 1).witness().is_none().then_some(structure.name));
    }
    assert!(5 * missed.len() <= structures.len(), "{missed:?}");
}

#[test]
fn with_no_bug_planted_the_structures_pass() {
    use planted::structures::{partitioned, shaped};
    for structure in partitioned::all().into_iter().chain(shaped::all()) {
        let report = structure.check("", 1);
        let passes = matches!(report.verdict(), Verdict::Holds | Verdict::Proven);
        assert!(passes, "{}:\n{report}", structure.name);
    }
}
