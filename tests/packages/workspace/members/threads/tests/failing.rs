//! Claims whose output and files are inspected from outside. Most of them fail.

use plausible::{claim, property};
use std::io::Write;
use threads::Comment;

mod nested {
    use plausible::claim;
    use threads::{Comment, thread_depth};

    #[test]
    fn shallow() {
        claim!(for c in L[Comment, depth <= 20], {
            println!("ran depth {}", thread_depth(c));
            thread_depth(c) < 7
        });
    }
}

fn most_replies() -> usize {
    std::env::var("MOST_REPLIES").map_or(3, |most| most.parse().unwrap())
}

#[test]
fn few_replies() {
    claim!(for c in L[Comment, depth <= 20], c.replies.len() < most_replies());
}

#[property]
fn short_texts(text: &str) {
    assert!(text.chars().count() < 3);
}

#[test]
fn after_set_up() {
    let mut log = std::fs::File::options().create(true).append(true).open("set-up.log").unwrap();
    writeln!(log, "ran").unwrap();
    claim!(for n in L[u32], n < 10);
}

/// True for a reason that the prover cannot know, so that the cases decide.
fn show(kind: &str, case: &dyn std::fmt::Debug) -> bool {
    println!("\n{kind} case {case:?}");
    std::process::id() != 0
}

#[test]
fn prints_sampled() {
    claim!(for v in L[Vec<u64>], show("sampled", v); seed = 1, cases = 200, isolate = false);
}

#[test]
fn prints_finite() {
    claim!(for n in 0..100, assuming n % 7 != 0, show("finite", &n); seed = 1, isolate = false);
}
