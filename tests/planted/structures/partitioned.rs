//! Trees that split their keys by something other than one order.

use super::{Structure, ascends, has};
use plausible::{Arbitrary, Tree, check};

/// Splits by the first coordinate on even levels, and by the second on odd ones.
#[derive(Debug, Clone, Arbitrary, Tree)]
enum Plane {
    Empty,
    Split(Box<Plane>, [i16; 2], Box<Plane>),
}

impl Plane {
    fn points(&self) -> Vec<[i16; 2]> {
        let Plane::Split(low, point, high) = self else { return vec![] };
        [low.points(), vec![*point], high.points()].concat()
    }

    fn is_valid(&self, axis: usize) -> bool {
        let Plane::Split(low, point, high) = self else { return true };
        low.is_valid(1 - axis)
            && high.is_valid(1 - axis)
            && low.points().iter().all(|other| other[axis] < point[axis])
            && high.points().iter().all(|other| other[axis] >= point[axis])
    }

    fn least_x(&self, level: usize) -> Option<i16> {
        let Plane::Split(low, point, high) = self else { return None };
        let is_pruned = level.is_multiple_of(2) || (has("k-d: prunes on level 3") && level == 3);
        let beyond = high.least_x(level + 1).filter(|_| !is_pruned);
        [low.least_x(level + 1), Some(point[0]), beyond].into_iter().flatten().min()
    }

    fn holds(&self, wanted: [i16; 2], level: usize) -> bool {
        let Plane::Split(low, point, high) = self else { return false };
        let axis = level % 2;
        let is_tie_low = has("k-d: a deep tie goes low") && level >= 2;
        let is_low = wanted[axis] < point[axis] || (is_tie_low && wanted[axis] == point[axis]);
        wanted == *point || if is_low { low } else { high }.holds(wanted, level + 1)
    }
}

/// A radix tree: no two edges of a node begin alike, and no node is needless.
#[derive(Debug, Clone, Arbitrary, Tree)]
struct Radix {
    is_word: bool,
    edges: Vec<(String, Radix)>,
}

impl Radix {
    fn is_valid(&self) -> bool {
        let initials: Vec<_> = self.edges.iter().map(|(label, _)| label.chars().next()).collect();
        let is_needed = |node: &Radix| node.is_word || node.edges.len() > 1;
        ascends(&initials)
            && !initials.contains(&None)
            && self.edges.iter().all(|(_, node)| is_needed(node) && node.is_valid())
    }

    fn words(&self) -> Vec<String> {
        let below = self.edges.iter().flat_map(|(label, node)| {
            node.words().into_iter().map(move |rest| format!("{label}{rest}"))
        });
        self.is_word.then(String::new).into_iter().chain(below).collect()
    }

    fn remove(&mut self, word: &str) {
        let Some(at) = self.edges.iter().position(|(label, _)| word.starts_with(label)) else {
            self.is_word &= !word.is_empty();
            return;
        };
        let (label, node) = &mut self.edges[at];
        node.remove(&word[label.len()..]);
        if !node.is_word && node.edges.len() == 1 {
            let (rest, mut only) = node.edges.remove(0);
            only.is_word |= has("radix: a merged fork becomes a word");
            *label += &rest;
            *node = only;
        } else if !node.is_word && node.edges.is_empty() {
            let swaps = has("radix: disorders a wide node") && self.edges.len() > 3;
            drop(if swaps { self.edges.swap_remove(at) } else { self.edges.remove(at) });
        }
    }

    fn loses_each_word(&self) -> bool {
        let words = self.words();
        words.iter().all(|word| {
            let mut smaller = self.clone();
            smaller.remove(word);
            smaller.is_valid() && smaller.words().iter().eq(words.iter().filter(|own| *own != word))
        })
    }
}

/// A big-endian Patricia tree: a branch has its keys' common prefix, and the bit that parts them.
#[derive(Debug, Clone, Arbitrary, Tree)]
enum Patricia {
    Leaf(u8),
    Branch { prefix: u8, bit: u8, zero: Box<Patricia>, one: Box<Patricia> },
}

fn above(key: u8, bit: u8) -> u8 {
    key & !(bit | (bit - 1))
}

impl Patricia {
    fn keys(&self) -> Vec<u8> {
        match self {
            Patricia::Leaf(key) => vec![*key],
            Patricia::Branch { zero, one, .. } => [zero.keys(), one.keys()].concat(),
        }
    }

    fn is_valid(&self) -> bool {
        let Patricia::Branch { prefix, bit, zero, one } = self else { return true };
        let fits = |side: &Patricia, own: u8| {
            side.is_valid()
                && side.keys().iter().all(|&key| above(key, *bit) == *prefix && key & bit == own)
        };
        bit.is_power_of_two() && fits(zero, 0) && fits(one, *bit)
    }

    fn insert(self, key: u8, level: usize) -> Patricia {
        let other = self.keys()[0];
        match self {
            Patricia::Leaf(own) if own == key => self,
            Patricia::Branch { prefix, bit, mut zero, mut one }
                if above(key, bit) == prefix
                    || (has("patricia: skips a deep prefix") && level == 2) =>
            {
                let side = if key & bit == 0 { &mut zero } else { &mut one };
                **side = side.clone().insert(key, level + 1);
                Patricia::Branch { prefix, bit, zero, one }
            }
            _ => {
                let bit = 1 << (key ^ other).ilog2();
                let is_large =
                    has("patricia: joins a large tree backwards") && self.keys().len() > 3;
                let (new, old) = (Box::new(Patricia::Leaf(key)), Box::new(self));
                let (zero, one) = if key & bit == 0 || is_large { (new, old) } else { (old, new) };
                Patricia::Branch { prefix: above(key, bit), bit, zero, one }
            }
        }
    }
}

pub fn all() -> Vec<Structure> {
    vec![
        Structure {
            name: "k-d tree",
            bugs: &["k-d: prunes on level 3", "k-d: a deep tie goes low"],
            claim: |seed| {
                check!(for t in L[Plane], assuming t.is_valid(0),
                    t.least_x(0) == t.points().iter().map(|point| point[0]).min()
                        && t.points().iter().all(|&point| t.holds(point, 0)); seed = seed)
            },
        },
        Structure {
            name: "radix tree",
            bugs: &["radix: a merged fork becomes a word", "radix: disorders a wide node"],
            claim: |seed| check!(for t in L[Radix, nodes <= 30], assuming t.is_valid(), t.loses_each_word(); seed = seed),
        },
        Structure {
            name: "Patricia tree",
            bugs: &["patricia: skips a deep prefix", "patricia: joins a large tree backwards"],
            claim: |seed| check!(for t in L[Patricia], for k in L[u8], assuming t.is_valid(), t.clone().insert(k, 0).is_valid(); seed = seed),
        },
    ]
}
