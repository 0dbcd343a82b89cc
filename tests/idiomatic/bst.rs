use super::{assert_holds, assert_not_proven, assert_proven};
use plausible::{Arbitrary, Tree, check};
use std::cmp::Ordering;

#[derive(Debug, Clone, Default, PartialEq, Arbitrary, Tree)]
struct Set {
    root: Option<Box<Node>>,
}

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
struct Node {
    key: i32,
    left: Set,
    right: Set,
}

impl Set {
    fn insert(&mut self, key: i32) {
        match &mut self.root {
            None => {
                self.root =
                    Some(Box::new(Node { key, left: Set::default(), right: Set::default() }))
            }
            Some(node) => match key.cmp(&node.key) {
                Ordering::Less => node.left.insert(key),
                Ordering::Greater => node.right.insert(key),
                Ordering::Equal => {}
            },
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

    fn pop_min(&mut self) -> Option<i32> {
        let node = self.root.as_mut()?;
        if node.left.root.is_some() {
            return node.left.pop_min();
        }
        let node = self.root.take()?;
        *self = node.right;
        Some(node.key)
    }

    fn remove(&mut self, key: i32) {
        let Some(node) = &mut self.root else { return };
        match key.cmp(&node.key) {
            Ordering::Less => node.left.remove(key),
            Ordering::Greater => node.right.remove(key),
            Ordering::Equal => match node.right.pop_min() {
                Some(successor) => node.key = successor,
                None => *self = std::mem::take(&mut node.left),
            },
        }
    }

    fn len(&self) -> usize {
        self.root.as_ref().map_or(0, |node| 1 + node.left.len() + node.right.len())
    }

    fn is_valid(&self) -> bool {
        self.within(None, None)
    }

    fn within(&self, low: Option<i32>, high: Option<i32>) -> bool {
        let Some(node) = &self.root else { return true };
        low.is_none_or(|low| low < node.key)
            && high.is_none_or(|high| node.key < high)
            && node.left.within(low, Some(node.key))
            && node.right.within(Some(node.key), high)
    }

    fn to_vec(&self) -> Vec<i32> {
        let mut keys = Vec::new();
        self.collect_into(&mut keys);
        keys
    }

    fn collect_into(&self, keys: &mut Vec<i32>) {
        if let Some(node) = &self.root {
            node.left.collect_into(keys);
            keys.push(node.key);
            node.right.collect_into(keys);
        }
    }

    fn iter(&self) -> Iter<'_> {
        Iter { stack: Vec::new(), cursor: self.root.as_deref() }
    }
}

struct Iter<'a> {
    stack: Vec<&'a Node>,
    cursor: Option<&'a Node>,
}

impl Iterator for Iter<'_> {
    type Item = i32;

    fn next(&mut self) -> Option<i32> {
        while let Some(node) = self.cursor {
            self.stack.push(node);
            self.cursor = node.left.root.as_deref();
        }
        let node = self.stack.pop()?;
        self.cursor = node.right.root.as_deref();
        Some(node.key)
    }
}

#[test]
fn insert_then_contains() {
    let report = check!(for s in L[Set, nodes <= 41], for k in L[i32], { let mut s = s.clone(); s.insert(k); s.contains(k) });
    assert_proven(&report);
}

#[test]
fn insert_keeps_order() {
    let report = check!(for s in L[Set, nodes <= 41], for k in L[i32], assuming s.is_valid(), { let mut s = s.clone(); s.insert(k); s.is_valid() });
    assert_proven(&report);
}

#[test]
fn remove_drops_at_most_one() {
    let report = check!(for s in L[Set, nodes <= 41], for k in L[i32], { let mut t = s.clone(); t.remove(k); t.len() + 1 >= s.len() });
    assert_proven(&report);
}

#[test]
fn to_vec_is_sorted() {
    let report = check!(for s in L[Set, nodes <= 41], assuming s.is_valid(), s.to_vec().windows(2).all(|w| w[0] < w[1]));
    assert_holds(&report);
}

#[test]
fn iter_visits_every_key() {
    let report = check!(for s in L[Set, nodes <= 41], s.iter().count() == s.len());
    assert_holds(&report);
}

impl Set {
    fn live_keys(&self) -> usize {
        const TOMBSTONE: i32 = 0x0DEA_D000;
        self.root.as_ref().map_or(0, |n| {
            usize::from(n.key != TOMBSTONE) + n.left.live_keys() + n.right.live_keys()
        })
    }
}

#[test]
fn trap_every_key_is_live() {
    let report = check!(for s in L[Set, nodes <= 41], s.live_keys() == s.to_vec().len());
    let mut s = Set::default();
    s.insert(0x0DEA_D000);
    assert_ne!(s.live_keys(), s.to_vec().len());
    assert_not_proven(&report);
}
