//! What a claim costs before its first random case, and how drawing and shrinking grow with size.

use crate::best_of;
use crate::planted::bugs::Comment;
use plausible::{Verdict, check, language, nodes};
use std::process::Command;

/// A worker runs `main` again, so the claim that has one is timed in a process of its own.
const ALONE: &str = "CLAIMS_BENCH_FIXED_COST";

pub fn table() {
    if std::env::var_os(ALONE).is_some() {
        let (time, report) = best_of(
            9,
            || check!(for c in L[Comment, depth <= 20], c.replies.len() < usize::MAX - c.body.capacity(); cases = 1, isolate = true),
        );
        assert_eq!(report.verdict(), Verdict::Holds);
        return println!(
            "| a passing claim's {} hazards and cases, worker included | {time:.1?} |",
            report.cases()
        );
    }
    let alone = Command::new(std::env::current_exe().expect("it is running"))
        .arg("costs")
        .env(ALONE, "1")
        .output()
        .expect("it can run itself");
    println!(
        "| work | time |\n|---|---|\n{}",
        String::from_utf8_lossy(&alone.stdout).lines().last().unwrap_or_default()
    );
    for size in [1_000, 10_000, 100_000] {
        let (wide, deep) = (
            language![Comment, nodes == size, depth <= 20],
            language![Comment, depth == size, nodes == size],
        );
        let (bushy, _) = best_of(3, || wide.samples(1).next());
        // A caller cannot drop so deep a tree on an ordinary stack.
        let (chain, ()) = best_of(3, || std::mem::forget(deep.samples(1).next()));
        println!("| drawing {size} nodes, as a bush and as a chain | {bushy:.1?}, {chain:.1?} |");
    }
    let (time, report) = best_of(
        1,
        || check!(for c in L[Comment, depth <= 20, nodes <= 20_000], nodes(c) < 10_000; seed = 1, isolate = false),
    );
    println!(
        "| finding and shrinking to `{}` | {time:.1?} |",
        report.witness().unwrap_or_default()
    );
}
