//! Shrinking stays inside the language, and ends.

use crate::support::*;
use plausible::space::Discard;
use plausible::{Gen, Sampleable, check};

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
