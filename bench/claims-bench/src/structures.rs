//! Bugs behind sparse conditions, and how many of the valid shapes are reached.

use crate::best_of;
use crate::planted::structures::{self, Structure, balanced};
use balanced::{Link, Node};
use plausible::check;
use std::collections::BTreeSet;

const SEEDS: u64 = 10;
/// Shapes are counted up to this many keys.
const KEYS: usize = 9;

pub fn table() {
    bugs("common", structures::common());
    bugs("intricate", structures::intricate());
    bugs("held-out", structures::held_out());
    shapes("AVL", balanced::is_avl, |left, right| 1 + left.max(right));
    shapes("weight-balanced", balanced::is_weight_balanced, |left, right| 1 + left + right);
}

fn bugs(group: &str, structures: Vec<Structure>) {
    println!(
        "| structure | bugs | found, of {SEEDS} each | time for 1,000 valid cases |\n|---|---|---|---|"
    );
    let (mut found, mut runs) = (0, 0);
    for structure in structures {
        let finds =
            |bug| (0..SEEDS).filter(|&seed| structure.check(bug, seed).witness().is_some()).count();
        let each: Vec<usize> = structure.bugs.iter().copied().map(finds).collect();
        (found, runs) = (found + each.iter().sum::<usize>(), runs + each.len() * SEEDS as usize);
        let (time, report) = best_of(1, || structure.check("", 1));
        assert_eq!(report.witness(), None, "{report}");
        println!("| {} | {} | {each:?} | {time:.1?} |", structure.name, each.len());
    }
    println!("\n{found} of {runs} runs on {group} structures found their bug\n");
}

fn shape(link: &Link) -> String {
    link.as_ref()
        .map_or(".".to_owned(), |node| format!("({}{})", shape(&node.left), shape(&node.right)))
}

/// Every tree over these keys, with `note` computed from its children's.
fn every_tree(keys: std::ops::Range<i32>, note: fn(u32, u32) -> u32) -> Vec<Link> {
    let mut all = if keys.is_empty() { vec![None] } else { Vec::new() };
    for key in keys.clone() {
        for left in every_tree(keys.start..key, note) {
            for right in every_tree(key + 1..keys.end, note) {
                let [of_left, of_right] =
                    [&left, &right].map(|side| side.as_ref().map_or(0, |node| node.note));
                all.push(Some(Box::new(Node {
                    key,
                    note: note(of_left, of_right),
                    left: left.clone(),
                    right,
                })));
            }
        }
    }
    all
}

fn shapes(name: &str, is_valid: fn(&Link) -> bool, note: fn(u32, u32) -> u32) {
    let valid =
        (0..=KEYS as i32).flat_map(|keys| every_tree(0..keys, note)).filter(is_valid).count();
    let mut reached = 0;
    for seed in 0..SEEDS {
        let mut seen = BTreeSet::new();
        let _ = check!(for t in L[Link, nodes <= KEYS], assuming is_valid(t), { seen.insert(shape(t)); }; seed = seed);
        reached += seen.len();
    }
    println!(
        "{name}: a run reaches {} of the {valid} shapes of up to {KEYS} keys",
        reached / SEEDS as usize
    );
}
