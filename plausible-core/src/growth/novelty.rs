//! How much a value differs from those that have been tried.
//!
//! A value is known by its features: each short path of variants, and each variant with those of
//! its children. Left alone, growth yields what is easiest to keep valid, such as terms with no
//! variables. Favouring rare features evens that out.

use super::anatomy::{Anatomy, Cell, mix, number};
use crate::tape::{Group, Token};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Features are counted by their digests, in this many counters.
const COUNTERS: usize = 1 << 14;
/// A value is scored as if it had this many more features, all common, so that small ones lose.
const DILUTION: f64 = 30.0;
/// Around this many features, a value begins to lose for being large: it is slow, and hides its bugs.
const CROWDING: f64 = 250.0;
/// Every count starts here, so that one unseen feature does not outweigh all the rest.
const HEAD_START: f64 = 16.0;

#[derive(Clone)]
pub(super) struct Features {
    counters: Rc<[usize]>,
    shape: u64,
    records: usize,
}

#[inline(always)]
fn counter(feature: u64) -> usize {
    (feature >> 40) as usize % COUNTERS
}

impl Features {
    /// The values of the fields that `matters` accepts count as part of their record's variant.
    pub(super) fn of(tape: &[Token], anatomy: &Anatomy, matters: &[bool]) -> Features {
        let nodes = &anatomy.nodes[..];
        if nodes.len() == 1 {
            return Features::of_flat(tape, anatomy);
        }
        let mut own: Box<[u64]> = nodes.iter().map(|node| mix(node.place, node.variant)).collect();
        for cell in &anatomy.cells {
            if matters[cell.field] {
                own[cell.node] = mix(own[cell.node], number(tape[cell.at]).clamp(-1, 3) as u64);
            }
        }
        // A name is as new as the number of records above it that bind the same one.
        let mut above: Vec<&Cell> = Vec::new();
        for cell in anatomy.cells.iter().filter(|cell| cell.end > cell.at + 1) {
            above.retain(|upper| (upper.node..nodes[upper.node].after).contains(&cell.node));
            let is_same = |upper: &&&Cell| tape[upper.at..upper.end] == tape[cell.at..cell.end];
            own[cell.node] =
                mix(own[cell.node], above.iter().filter(is_same).take(2).count() as u64);
            above.push(cell);
        }
        let (mut families, mut shape) = (own.clone(), 0);
        let mut counters = vec![0; 3 * (nodes.len() - 1)].into_boxed_slice();
        for index in (1..nodes.len()).rev() {
            let parent = nodes[index].parent;
            let pair = mix(own[index], own[parent]);
            families[parent] = mix(families[parent], own[index]);
            counters[3 * index - 1] = counter(own[index]);
            counters[3 * index - 2] = counter(mix(pair, own[nodes[parent].parent]));
            counters[3 * index - 3] = counter(mix(families[index], own[parent]));
            shape = mix(mix(shape, own[index]), nodes[index].elements as u64);
        }
        Features { counters: counters.into(), shape, records: nodes.len() - 1 }
    }

    /// With no records, the features are runs of variants, and the shape has the numbers' ups and downs.
    fn of_flat(tape: &[Token], anatomy: &Anatomy) -> Features {
        let (mut counters, mut runs, mut shape) = (Vec::new(), [0; 3], tape.len() as u64);
        for pair in tape.windows(2) {
            if let [Token::Open(Group::Part, label), Token::Variant(index, _)] = *pair {
                let variant = mix(label.into(), index.into());
                counters.extend(runs.map(|run| counter(mix(run, variant))));
                runs = [variant, mix(runs[0], variant), mix(runs[1], variant)];
                shape = mix(shape, variant);
            }
        }
        for pair in anatomy.cells.windows(2) {
            shape = mix(shape, number(tape[pair[0].at]).cmp(&number(tape[pair[1].at])) as u64);
        }
        Features { counters: counters.into(), shape, records: 0 }
    }
}

#[derive(Default)]
pub(super) struct Novelty {
    /// How often each feature has been in a valid value. A refused one counts for a little, or what
    /// the condition forbids would stay the rarest of all.
    seen: Box<[f64]>,
    shapes: BTreeMap<u64, f64>,
}

impl Novelty {
    pub(super) fn count(&mut self, features: &Features, is_valid: bool) {
        if self.seen.is_empty() {
            self.seen = vec![HEAD_START; COUNTERS].into();
        }
        for &counter in &*features.counters {
            self.seen[counter] += if is_valid { 1.0 } else { 0.1 };
        }
        if is_valid {
            *self.shapes.entry(features.shape).or_default() += 1.0;
        }
    }

    /// How seldom a value's features have been seen, on average.
    pub(super) fn rarity(&self, features: &Features) -> f64 {
        let (seen, mut counters, mut total) = (&*self.seen, &*features.counters, 0.001);
        while let ([counter, rest @ ..], [_, ..]) = (counters, seen) {
            (total, counters) = (total + 1.0 / seen[*counter], rest);
        }
        let count = features.counters.len() as f64;
        total / (DILUTION + count + count * count / CROWDING)
    }

    /// Whether a tree's shape has been run often, for its size.
    pub(super) fn is_worn(&self, features: &Features) -> bool {
        let runs = self.shapes.get(&features.shape).copied().unwrap_or(0.0);
        features.records > 0 && 4.0 * runs > (features.records + 1) as f64
    }

    /// The rarity, and less for a shape that has been run before.
    pub(super) fn of(&self, features: &Features) -> f64 {
        self.rarity(features) / (1.0 + self.shapes.get(&features.shape).unwrap_or(&0.0)).sqrt()
    }
}
