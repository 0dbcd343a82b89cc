//! Dyck paths, and the binary trees that they spell.

use super::arithmetic::{binomial, polynomial};
use crate::{BinaryTree, Carrier, Count, Declaration, Decline, DyckPath, Family, Param, Query};
use num_bigint::BigUint;

/// `(n)`: the Dyck paths of n steps up and n down, from the zigzag to the single peak.
#[derive(Debug, Clone, Copy)]
pub struct DyckPaths;

/// `(n)`: the binary trees of n nodes, in the order of their preorder words, from the comb that
/// leans right to the one that leans left.
#[derive(Debug, Clone, Copy)]
pub struct BinaryTrees;

const SIZE: &[Param] = &[Param::axis("n", 0, 100_000)];

fn catalan(n: u64) -> BigUint {
    binomial(2 * n, n) / (n + 1)
}

/// At each step, shows `goes_up` how many paths go down there instead.
fn sweep(n: u64, mut goes_up: impl FnMut(&BigUint) -> bool) {
    let (mut paths, mut ups, mut downs) = (catalan(n), n, n);
    while downs > 0 {
        // The ratio of two ballot numbers.
        let height = downs - ups;
        let going_down = &paths * (height * (downs + 1)) / ((height + 1) * (ups + downs));
        if goes_up(&going_down) {
            (paths, ups) = (paths - going_down, ups - 1);
        } else {
            (paths, downs) = (going_down, downs - 1);
        }
    }
}

macro_rules! catalan_families {
    ($($family:ident of $element:ident),*) => {$(
        impl Family for $family {
            type Element = $element;

            fn name(&self) -> &str {
                stringify!($family)
            }

            fn params(&self) -> &[Param] {
                SIZE
            }

            fn declare(&self, q: &Query) -> Declaration {
                let [n] = q.params().map(|n| n as f64);
                Declaration::ranked(polynomial(2.0 * n, 2.0 * n), polynomial(8.0 * n, 2.0 * n))
            }

            fn count(&self, q: &Query) -> Result<Count, Decline> {
                let [n] = q.params();
                Ok(Count::Finite(catalan(n)))
            }

            fn unrank(&self, q: &Query, rank: &BigUint) -> Result<$element, Decline> {
                let [n] = q.params();
                Ok($element(steps_at(n, rank.clone())))
            }

            fn rank(&self, q: &Query, element: &$element) -> Result<Option<BigUint>, Decline> {
                Ok(self.valid(q, element)?.then(|| rank_of(&element.0)))
            }

            fn valid(&self, q: &Query, element: &$element) -> Result<bool, Decline> {
                let [n] = q.sizes();
                Ok(element.0.len() == 2 * n && element.is_well_formed())
            }
        }
    )*};
}

catalan_families!(DyckPaths of DyckPath, BinaryTrees of BinaryTree);

fn steps_at(n: u64, mut rank: BigUint) -> Vec<u8> {
    let mut steps = Vec::new();
    sweep(n, |going_down| {
        let up = rank >= *going_down;
        if up {
            rank -= going_down;
        }
        steps.push(up.into());
        up
    });
    steps
}

fn rank_of(steps: &[u8]) -> BigUint {
    let (mut rank, mut rest) = (BigUint::ZERO, steps.iter());
    sweep(steps.len() as u64 / 2, |going_down| {
        let up = rest.next() == Some(&1);
        if up {
            rank += going_down;
        }
        up
    });
    rank
}
