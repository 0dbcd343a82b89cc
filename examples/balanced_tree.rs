//! An AVL tree whose removal forgets one rotation. Only a valid tree of several levels shows it,
//! and nothing here says how to make one.

use plausible::{Arbitrary, Tree, check};

#[derive(Debug, Clone, Arbitrary, Tree)]
struct Node {
    left: Link,
    key: i32,
    height: u8,
    right: Link,
}

type Link = Option<Box<Node>>;

fn height(link: &Link) -> u8 {
    link.as_ref().map_or(0, |node| node.height)
}

fn keys(link: &Link) -> Vec<i32> {
    link.as_ref()
        .map_or(vec![], |node| [keys(&node.left), vec![node.key], keys(&node.right)].concat())
}

fn is_avl(link: &Link) -> bool {
    let Some(node) = link else { return true };
    let (left, right) = (height(&node.left), height(&node.right));
    is_avl(&node.left)
        && is_avl(&node.right)
        && left.abs_diff(right) <= 1
        && node.height == 1 + left.max(right)
        && keys(link).is_sorted_by(|a, b| a < b)
}

fn join(left: Link, key: i32, right: Link) -> Link {
    Some(Box::new(Node { height: 1 + height(&left).max(height(&right)), left, key, right }))
}

fn without_least(link: Link) -> Link {
    let Node { left, key, right, .. } = *link?;
    if left.is_none() {
        return right;
    }
    let left = without_least(left);
    match right {
        // A right side that leans left needs two rotations, and gets one.
        Some(top) if top.height > height(&left) + 1 => {
            join(join(left, key, top.left), top.key, top.right)
        }
        right => join(left, key, right),
    }
}

fn main() {
    let ordered = check!(for t in L[Link, nodes <= 60], assuming is_avl(t), keys(&without_least(t.clone())).is_sorted(); seed = 1);
    let balanced = check!(for t in L[Link, nodes <= 60], assuming is_avl(t), is_avl(&without_least(t.clone())); seed = 1);
    println!("{ordered}\n\n{balanced}");
}
