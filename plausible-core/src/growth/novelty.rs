//! How much a value differs from those that have been tried.
//!
//! A value is known by its features: each short path of variants, and each variant with those of
//! its children. Left alone, growth yields what is easiest to keep valid, such as terms with no
//! variables. Favouring rare features evens that out.

use super::anatomy::{Anatomy, Cell, Node, mix, number};
use crate::tape::{Group, Token};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Features are counted by their digests, in this many counters.
const COUNTERS: usize = 1 << 14;
/// A value is scored as if it had this many more features, all common, so that small ones lose.
const DILUTION: f64 = 30.0;
/// Around this many features, a value begins to lose for being large: it is slow, and hides its bugs.
const CROWDING: f64 = 250.0;
/// With fewer different numbers than this, a value loses for being dull.
const AMPLE_VARIETY: u32 = 6;
/// Every count starts here, so that one unseen feature does not outweigh all the rest.
const HEAD_START: f64 = 16.0;

/// What a field's values mean to a value's shape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Payload,
    /// They count as part of their record's variant.
    Mark,
    /// They are few, but free.
    Flag,
    /// It counts only which are the same. A name is bound in one field, and used in another.
    Binder,
    Use,
}

#[derive(Clone)]
pub(super) struct Features {
    counters: Rc<[usize]>,
    shape: u64,
    records: usize,
    /// From 0 to 1: whether its numbers differ. Where all are the same, most conditions hold.
    pub(super) variety: f64,
    /// How many of its scalars the condition has a say in, up to a few.
    constrained: usize,
}

fn variety(tape: &[Token], anatomy: &Anatomy, roles: &[Role]) -> f64 {
    let mut fields = vec![(0, 0u64); roles.len()].into_boxed_slice();
    for cell in &anatomy.cells {
        if let (Token::Int(value, _), Role::Payload | Role::Binder) =
            (tape[cell.at], roles[cell.field])
        {
            let (count, seen) = &mut fields[cell.field];
            (*count, *seen) = (*count + 1, *seen | 1 << (mix(0, value as u64) >> 58));
        }
    }
    let (mut found, mut possible) = (1, 1);
    for (&(count, seen), role) in fields.iter().zip(roles) {
        let ample = if *role == Role::Binder { 2 } else { AMPLE_VARIETY };
        (found, possible) = (found + seen.count_ones().min(ample), possible + ample.min(count));
    }
    f64::from(found) / f64::from(possible)
}

#[inline(always)]
fn counter(feature: u64) -> usize {
    (feature >> 40) as usize % COUNTERS
}

impl Features {
    pub(super) fn of(tape: &[Token], anatomy: &Anatomy, roles: &[Role]) -> Features {
        let nodes = &anatomy.nodes[..];
        let variety = variety(tape, anatomy, roles);
        if nodes.len() == 1 {
            return Features::of_flat(tape, anatomy, variety);
        }
        let mut own: Box<[u64]> = nodes.iter().map(|node| mix(node.place, node.variant)).collect();
        for cell in &anatomy.cells {
            if roles[cell.field] == Role::Mark {
                own[cell.node] = mix(own[cell.node], number(tape[cell.at]).clamp(-1, 3) as u64);
            }
        }
        // A name is as new as the number of records above it that bind the same one.
        let mut above: Vec<&Cell> = Vec::new();
        for cell in anatomy
            .cells
            .iter()
            .filter(|cell| matches!(roles[cell.field], Role::Binder | Role::Use))
        {
            let is_in_scope = |upper: &&Cell| cell.node < nodes[nodes[upper.node].parent].after;
            above.retain(is_in_scope);
            let is_same = |upper: &&&Cell| tape[upper.at..upper.end] == tape[cell.at..cell.end];
            let (mut over, mut beside) = (0, 0);
            for upper in above.iter().filter(is_same) {
                *(if cell.node < nodes[upper.node].after { &mut over } else { &mut beside }) += 1;
            }
            own[cell.node] = mix(own[cell.node], 2 * over.min(2) + beside.min(1));
            above.push(cell);
        }
        let is_constrained = |cell: &&Cell| matches!(roles[cell.field], Role::Mark | Role::Use);
        let constrained = anatomy.cells.iter().filter(is_constrained).take(4).count();
        let (mut families, mut shape, mut records) = (own.clone(), 0, 0);
        let mut counters = Vec::with_capacity(3 * nodes.len());
        for index in (1..nodes.len()).rev() {
            let Node { parent, height, elements, is_full, .. } = nodes[index];
            families[parent] = mix(families[parent], own[index]);
            shape = mix(mix(shape, own[index]), elements as u64);
            // An empty node is told by its parent's family.
            if is_full {
                records += 1;
                counters.push(counter(mix(families[index], height.min(4) as u64)));
                counters
                    .push(counter(mix(mix(own[index], own[parent]), own[nodes[parent].parent])));
                counters.push(counter(mix(families[index], own[parent])));
            }
        }
        Features { counters: counters.into(), shape, records: records.max(1), variety, constrained }
    }

    pub(super) fn is_leaf(&self) -> bool {
        self.records == 1
    }

    /// With no records, the features are runs of variants, and the shape has the numbers' ups and downs.
    fn of_flat(tape: &[Token], anatomy: &Anatomy, variety: f64) -> Features {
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
            // The first few elements of each list count, so that no list stays short for long.
            if pair[1].nth < 8 {
                counters.push(counter(mix(pair[1].field as u64, pair[1].nth as u64)));
            }
            shape = mix(shape, number(tape[pair[0].at]).cmp(&number(tape[pair[1].at])) as u64);
        }
        Features { counters: counters.into(), shape, records: 0, variety, constrained: 0 }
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
        (1.0 + features.constrained as f64 * 2.0) * features.variety * total
            / (DILUTION + count + count * count / CROWDING)
    }

    /// Whether a tree's shape has been run often, for its size.
    pub(super) fn is_worn(&self, features: &Features) -> bool {
        let runs = self.shapes.get(&features.shape).copied().unwrap_or(0.0);
        features.records > 0 && 2.0 * runs * runs > features.records as f64
    }

    /// The rarity, and less for a shape that has been run before.
    pub(super) fn of(&self, features: &Features) -> f64 {
        self.rarity(features) / (1.0 + self.shapes.get(&features.shape).unwrap_or(&0.0)).sqrt()
    }
}
