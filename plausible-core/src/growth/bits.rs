//! The law of a binary trie: the keys under a record first differ at one bit, which parts them.

use super::anatomy::{Anatomy, number, set_number};
use super::layout::{Field, Kind};
use crate::generator::Dice;
use crate::tape::Token;
use plausible_lean::CollectVec;

/// The end of a key whose bits are read first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    High,
    Low,
}

/// What a record may cache of the bit that parts its keys.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cached {
    Mask,
    Index,
    /// The bits before it, which the keys share.
    Prefix,
}

/// For each subtree, the bits that are set in all its keys, and in any.
fn shared_bits(field: usize, anatomy: &Anatomy, tape: &[Token]) -> Vec<(u64, u64)> {
    let mut bits = vec![(u64::MAX, 0); anatomy.nodes.len()];
    let join = |one: (u64, u64), other: (u64, u64)| (one.0 & other.0, one.1 | other.1);
    for cell in anatomy.cells.iter().filter(|cell| cell.field == field) {
        let key = number(tape[cell.at]) as u64;
        bits[cell.node] = join(bits[cell.node], (key, key));
    }
    for node in (1..bits.len()).rev() {
        let parent = anatomy.nodes[node].parent;
        bits[parent] = join(bits[parent], bits[node]);
    }
    bits
}

impl End {
    fn parting(self, (all, any): (u64, u64)) -> Option<u32> {
        let differing = any & !all;
        differing.checked_ilog2().map(|high| match self {
            End::High => high,
            End::Low => differing.trailing_zeros(),
        })
    }

    pub(super) fn cached(
        self,
        cached: Cached,
        field: usize,
        anatomy: &Anatomy,
        tape: &[Token],
    ) -> Vec<i128> {
        let of = |bits: (u64, u64)| {
            let (index, key) = (self.parting(bits).unwrap_or(0), i128::from(bits.1));
            match (cached, self) {
                (Cached::Mask, _) => 1 << index,
                (Cached::Index, _) => index.into(),
                (Cached::Prefix, End::High) => key >> (index + 1) << (index + 1),
                (Cached::Prefix, End::Low) => key & ((1 << index) - 1),
            }
        };
        shared_bits(field, anatomy, tape).into_iter().map(of).collect_vec()
    }

    pub(super) fn holds(self, field: usize, anatomy: &Anatomy, tape: &[Token]) -> bool {
        let bits = shared_bits(field, anatomy, tape);
        (1..bits.len()).filter(|&node| anatomy.nodes[node].parent > 0).all(|node| {
            let (all, any) = bits[node];
            match self.parting(bits[anatomy.nodes[node].parent]) {
                Some(bit) if anatomy.nodes[node].nth == 0 => any >> bit & 1 == 0,
                Some(bit) => all >> bit & 1 == 1,
                None => anatomy.nodes[node].nth == 0 || all > any,
            }
        })
    }

    /// Gives the field keys that a trie of this shape would hold.
    pub(super) fn impose(
        self,
        (index, field): (usize, &Field),
        anatomy: &Anatomy,
        tape: &mut [Token],
        dice: &mut Dice,
    ) {
        let Kind::Int(bits) = field.kind else { return };
        let most = u64::from(bits.min(64) - u8::from(field.low < 0));
        let needed = (anatomy.nodes[0].height as u64).min(most);
        let width = if dice.one_in(2) { most } else { dice.leaning_low(needed, most) };
        let below = |bit: u64| ((1u128 << bit) - 1) as u64;
        // Each node's key so far, and the bit that parts its children.
        let mut splits = vec![(0, width); anatomy.nodes.len()];
        for (index, node) in anatomy.nodes.iter().enumerate().skip(1) {
            let (prefix, free) = splits[node.parent];
            let side = if node.nth > 0 && node.parent > 0 { 1 << free } else { 0 };
            let bit = dice.between(node.height as u64, free).min(free).saturating_sub(1);
            let skipped = below(free) & if node.height == 0 { u64::MAX } else { !below(bit + 1) };
            splits[index] = (prefix | side | (dice.roll() & skipped), bit);
        }
        for cell in anatomy.cells.iter().filter(|cell| cell.field == index) {
            let key = splits[cell.node].0;
            let mirrored = key.reverse_bits().unbounded_shr(64 - width as u32);
            set_number(&mut tape[cell.at], if self == End::High { key } else { mirrored }.into());
        }
    }
}
