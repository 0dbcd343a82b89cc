//! Planted bugs are found, and shrunk to exactly their smallest witnesses.

mod planted;

use planted::Problem;
use planted::structures::Structure;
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

/// The names of those whose first bug one run does not find.
fn missed(structures: Vec<Structure>) -> Vec<&'static str> {
    let is_missed =
        |structure: &Structure| structure.check(structure.bugs[0], 1).witness().is_none();
    structures.into_iter().filter(is_missed).map(|structure| structure.name).collect()
}

#[test]
fn nearly_all_bugs_behind_common_conditions_are_found() {
    let missed = missed(planted::structures::common());
    assert!(missed.len() <= 2, "{missed:?}");
}

#[test]
fn most_bugs_behind_intricate_conditions_are_found() {
    let missed = missed(planted::structures::intricate());
    assert!(missed.len() <= 7, "{missed:?}");
}

#[test]
fn with_no_bug_planted_the_held_out_structures_pass() {
    for structure in planted::structures::held_out() {
        let report = structure.check("", 1);
        let passes = matches!(report.verdict(), Verdict::Holds | Verdict::Proven);
        assert!(passes, "{}:\n{report}", structure.name);
    }
}
