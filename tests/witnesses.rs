//! Planted bugs are found, and shrunk to exactly their smallest witnesses.

mod planted;

use planted::Problem;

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
