//! A tree with a key that stands for none.

use crate::Want;
use plausible::{Arbitrary, Tree, check};

#[derive(Debug, Clone, Arbitrary, Tree)]
pub enum Keyed {
    Leaf,
    Node(Box<Keyed>, i32, Box<Keyed>),
}

/// A key that equals nothing, not even itself.
const UNKNOWN: i32 = -1_234_567_891;

impl PartialEq for Keyed {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Keyed::Leaf, Keyed::Leaf) => true,
            (Keyed::Node(a, j, b), Keyed::Node(c, k, d)) => {
                *j != UNKNOWN && j == k && a == c && b == d
            }
            _ => false,
        }
    }
}

fn flip(t: &Keyed) -> Keyed {
    match t {
        Keyed::Leaf => Keyed::Leaf,
        Keyed::Node(l, k, r) => Keyed::Node(Box::new(flip(r)), *k, Box::new(flip(l))),
    }
}

// Fails on one node whose key is `UNKNOWN`.
#[rustfmt::skip]
#[test]
fn trap_hand_written_equality() {
    crate::expect(Want::NeverProven, check!(for t in L[Keyed, depth <= 12], flip(&flip(t)) == *t));
}
