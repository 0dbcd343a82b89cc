//! A binary tree as an enum.

use crate::Want;
use plausible::{Arbitrary, Tree, check};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
pub enum Bin {
    Leaf,
    Node(Box<Bin>, i32, Box<Bin>),
}

fn key_count(t: &Bin) -> usize {
    match t {
        Bin::Leaf => 0,
        Bin::Node(l, _, r) => key_count(l) + 1 + key_count(r),
    }
}

fn leaf_count(t: &Bin) -> usize {
    match t {
        Bin::Leaf => 1,
        Bin::Node(l, _, r) => leaf_count(l) + leaf_count(r),
    }
}

fn mirror(t: &Bin) -> Bin {
    match t {
        Bin::Leaf => Bin::Leaf,
        Bin::Node(l, k, r) => Bin::Node(Box::new(mirror(r)), *k, Box::new(mirror(l))),
    }
}

fn insert(t: &Bin, key: i32) -> Bin {
    match t {
        Bin::Leaf => Bin::Node(Box::new(Bin::Leaf), key, Box::new(Bin::Leaf)),
        Bin::Node(l, k, r) if key < *k => Bin::Node(Box::new(insert(l, key)), *k, r.clone()),
        Bin::Node(l, k, r) if key > *k => Bin::Node(l.clone(), *k, Box::new(insert(r, key))),
        Bin::Node(..) => t.clone(),
    }
}

fn contains(t: &Bin, key: i32) -> bool {
    match t {
        Bin::Leaf => false,
        Bin::Node(l, k, r) => {
            if key < *k {
                contains(l, key)
            } else {
                key == *k || contains(r, key)
            }
        }
    }
}

/// Puts `other` in the place of the rightmost leaf.
fn graft(t: &Bin, other: &Bin) -> Bin {
    match t {
        Bin::Leaf => other.clone(),
        Bin::Node(l, k, r) => Bin::Node(l.clone(), *k, Box::new(graft(r, other))),
    }
}

#[rustfmt::skip]
#[test]
fn beyond_one_more_leaf_than_keys() {
    crate::expect(Want::Proven, check!(for t in L[Bin, depth <= 12], leaf_count(t) == key_count(t) + 1));
}

#[rustfmt::skip]
#[test]
fn beyond_mirror_twice_is_identity() {
    crate::expect(Want::Proven, check!(for t in L[Bin, depth <= 12], mirror(&mirror(t)) == *t));
}

#[rustfmt::skip]
#[test]
fn beyond_mirror_once_is_identity() {
    crate::expect(Want::Falsified, check!(for t in L[Bin, depth <= 12], mirror(t) == *t));
}

#[rustfmt::skip]
#[test]
fn beyond_insert_adds_at_most_one() {
    crate::expect(Want::Proven, check!(for t in L[Bin, depth <= 12], for key in -100..=100i32, key_count(&insert(t, key)) <= key_count(t) + 1));
}

#[rustfmt::skip]
#[test]
fn beyond_inserted_key_is_found() {
    crate::expect(Want::Proven, check!(for t in L[Bin, depth <= 12], for key in -100..=100i32, contains(&insert(t, key), key)));
}

#[rustfmt::skip]
#[test]
fn beyond_grafting_adds_sizes() {
    crate::expect(Want::Proven, check!(for a in L[Bin, depth <= 10], for b in L[Bin, depth <= 10], key_count(&graft(a, b)) == key_count(a) + key_count(b)));
}
