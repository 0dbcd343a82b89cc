//! The classic wrong test for a search tree, which compares each key only with its children:
//! `cargo run --example search_tree`.

use plausible::{Arbitrary, Tree, Verdict, check};

#[derive(Debug, Arbitrary, Tree)]
struct Node {
    left: Option<Box<Node>>,
    key: i32,
    right: Option<Box<Node>>,
}

fn keys_in_order(node: &Node) -> Vec<i32> {
    let below = |child: &Option<Box<Node>>| child.as_deref().map_or(Vec::new(), keys_in_order);
    [below(&node.left), vec![node.key], below(&node.right)].concat()
}

/// What it means to be a search tree.
fn keys_ascend(node: &Node) -> bool {
    keys_in_order(node).is_sorted_by(|a, b| a < b)
}

/// The bug: a grandchild can be on the wrong side of the root.
fn is_ordered_locally(node: &Node) -> bool {
    node.left.as_ref().is_none_or(|left| left.key < node.key && is_ordered_locally(left))
        && node.right.as_ref().is_none_or(|right| node.key < right.key && is_ordered_locally(right))
}

fn is_ordered_between(node: &Node, low: Option<i32>, high: Option<i32>) -> bool {
    let key = Some(node.key);
    low.is_none_or(|low| low < node.key)
        && high.is_none_or(|high| node.key < high)
        && node.left.as_ref().is_none_or(|left| is_ordered_between(left, low, key))
        && node.right.as_ref().is_none_or(|right| is_ordered_between(right, key, high))
}

fn main() {
    let bug =
        check!(for t in L[Node, nodes <= 12], is_ordered_locally(t) == keys_ascend(t); seed = 1);
    let fix =
        check!(for t in L[Node, nodes <= 12], is_ordered_between(t, None, None) == keys_ascend(t));
    println!("{bug}\n\n{fix}");
    assert_eq!((bug.verdict(), fix.verdict()), (Verdict::Falsified, Verdict::Holds));
}
