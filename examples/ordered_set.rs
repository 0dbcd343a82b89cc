//! Inserting into a search tree keeps it ordered, and the key is then found:
//! `cargo run --example ordered_set`.

use plausible::{Arbitrary, Tree, prove};
use std::cmp::Ordering;

#[derive(Debug, Clone, Default, Arbitrary, Tree)]
struct Set {
    root: Option<Box<Node>>,
}

#[derive(Debug, Clone, Arbitrary, Tree)]
struct Node {
    key: i32,
    left: Set,
    right: Set,
}

impl Set {
    fn insert(&mut self, key: i32) {
        let Some(node) = &mut self.root else {
            self.root = Some(Box::new(Node { key, left: Set::default(), right: Set::default() }));
            return;
        };
        match key.cmp(&node.key) {
            Ordering::Less => node.left.insert(key),
            Ordering::Greater => node.right.insert(key),
            Ordering::Equal => {}
        }
    }

    fn contains(&self, key: i32) -> bool {
        let mut cursor = &self.root;
        while let Some(node) = cursor {
            match key.cmp(&node.key) {
                Ordering::Less => cursor = &node.left.root,
                Ordering::Greater => cursor = &node.right.root,
                Ordering::Equal => return true,
            }
        }
        false
    }

    fn is_ordered(&self) -> bool {
        self.is_between(None, None)
    }

    fn is_between(&self, low: Option<i32>, high: Option<i32>) -> bool {
        let Some(node) = &self.root else { return true };
        low.is_none_or(|low| low < node.key)
            && high.is_none_or(|high| node.key < high)
            && node.left.is_between(low, Some(node.key))
            && node.right.is_between(Some(node.key), high)
    }
}

fn main() {
    prove!(for set in L[Set, depth <= 40], for key in L[i32], assuming set.is_ordered(), {
        let mut set = set.clone();
        set.insert(key);
        set.is_ordered() && set.contains(key)
    });
}
