//! Shrinking stays inside the language, and ends.

use crate::support::*;
use plausible::space::Discard;
use plausible::{Arbitrary, Gen, Sampleable, Tree, check};

fn mentions(c: &Comment) -> bool {
    c.body.contains('@') || c.replies.iter().any(mentions)
}

#[test]
fn a_tree_loses_its_depth() {
    for seed in 0..10 {
        let report = check!(for c in L[Comment, depth <= 20], !mentions(c); seed = seed);
        has_witness(&report, r#"c = Comment { author: "", body: "@", replies: [] }"#);
    }
}

#[test]
fn a_witness_keeps_its_lower_bound() {
    let at = Comment { body: "@".to_owned(), ..chain(1) };
    let expected = format!("c = {:?}", comment(vec![comment(vec![at])]));
    for seed in 0..10 {
        let report = check!(for c in L[Comment, depth in [3, 20]], !mentions(c); seed = seed, isolate = true);
        has_witness(&report, &expected);
    }
}

#[test]
fn a_space_of_ones_own_shrinks_with_no_shrinker() {
    struct Coins;
    impl Sampleable for Coins {
        type Value = &'static str;

        fn draw(&self, g: &mut Gen) -> Result<Self::Value, Discard> {
            Ok(if g.bool() { "tails" } else { "heads" })
        }
    }
    has_witness(&check!(for _c in Coins, false; seed = 1), r#"_c = "heads""#);
}

#[test]
fn two_trees_that_must_stay_alike_shrink_together() {
    #[derive(Debug, Arbitrary, Tree)]
    enum Formula {
        Yes,
        No,
        And(#[plausible(len = 2..)] Vec<Formula>),
        Not(Box<Formula>),
    }
    // It checks inclusion one way only.
    fn same(a: &Formula, b: &Formula) -> bool {
        match (a, b) {
            (Formula::Yes, Formula::Yes) | (Formula::No, Formula::No) => true,
            (Formula::Not(a), Formula::Not(b)) => same(a, b),
            (Formula::And(a), Formula::And(b)) => {
                a.len() == b.len() && a.iter().all(|x| b.iter().any(|y| same(x, y)))
            }
            _ => false,
        }
    }
    for seed in 0..10 {
        let report = check!(for a in L[Formula, depth <= 3], for b in L[Formula, depth <= 3], same(a, b) == same(b, a); seed = seed);
        has_witness(&report, "a = And([Yes, Yes]), b = And([Yes, No])");
    }
}

#[test]
fn two_numbers_that_must_stay_close_shrink_together() {
    for seed in 0..20 {
        let report = check!(for a in 1..=i32::MAX, for b in 1..=i32::MAX, a < 10 || !(1..=4).contains(&a.abs_diff(b)); seed = seed);
        has_witness(&report, "a = 10, b = 6");
    }
}
