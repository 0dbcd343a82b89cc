//! The law that is learned and not guessed: how each number compares with those around it.
//!
//! Two numbers stand in a context, such as "the `x` of a record on an even level, and any `x` under
//! its first child". What valid values have shown of a context, such as that the first is always
//! the greater, is a rule. That covers the orders of k-d trees, quadtrees and nested ranges.

use super::anatomy::{Anatomy, mix, number, set_number};
use super::layout::{Kind, Layout};
use crate::generator::Dice;
use crate::tape::Token;
use plausible_lean::{Arrange, CollectVec};

/// Contexts are filed by their digests, in this many slots.
const SLOTS: usize = 1 << 14;
/// A rule may depend on a level's remainder by 2 or by 3.
const PERIOD: usize = 6;
/// A cell is related to this many of a record's, however long its lists.
const REACH: usize = 6;
const MOST_CELLS: usize = 400;

/// A set of outcomes of comparing the first of a pair with the second.
type Outcomes = u8;
const LESS: Outcomes = 1;
const EQUAL: Outcomes = 2;
const GREATER: Outcomes = 4;
const ANY: Outcomes = LESS | EQUAL | GREATER;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    /// Only the rules between one field's cells on one path, which seldom contradict each other.
    Lineal,
    Full,
    /// Every rule, with each value as small as they allow.
    Tight,
}

/// What has been seen of one context on each level.
type Rule = [Outcomes; PERIOD];

/// The outcomes that a rule allows on a level, or none if it has not been seen.
fn allowed(seen: &Rule, level: usize, by_thirds: bool) -> Outcomes {
    let by_two = seen[level % 2] | seen[level % 2 + 2] | seen[level % 2 + 4];
    let by_three = seen[level % 3] | seen[level % 3 + 3];
    if by_thirds && seen[level] != 0 { by_two & by_three } else { by_two }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kinship {
    SameRecord,
    Sibling,
    Parent,
    Ancestor,
}

/// Two cells, and their context.
#[derive(Clone, Copy)]
struct Pair {
    first: usize,
    second: usize,
    kinship: Kinship,
    /// Digests of their fields.
    names: (u64, u64),
    slot: usize,
    /// That of their kinship and fields alone, which stands in while the context is new.
    wider_slot: usize,
    level: usize,
}

/// A rule that was always imposed could never be refuted, so now and then some are left out. Needless
/// rules imply each other, and have to be left out together.
#[derive(Clone, Copy)]
enum Doubt {
    None,
    UnlikeFields,
    AllButAncestors,
    /// Both of those.
    Most,
    SomeFields,
    SomeKinships,
    SomeLevels,
    SomeContexts,
}

impl Doubt {
    fn spares(self, pair: &Pair, salt: u64) -> bool {
        let (is_like, is_ancestor) =
            (pair.names.0 == pair.names.1, pair.kinship == Kinship::Ancestor);
        let lot = |word: u64| mix(salt, word) >> 61;
        match self {
            Doubt::None => true,
            Doubt::UnlikeFields => is_like,
            Doubt::AllButAncestors => is_ancestor,
            Doubt::Most => is_like && is_ancestor,
            Doubt::SomeFields => lot(pair.names.0.wrapping_add(pair.names.1)) > 2,
            Doubt::SomeKinships => lot(pair.kinship as u64) > 2,
            Doubt::SomeLevels => lot(mix(pair.names.0, pair.level as u64 % 2)) > 2,
            Doubt::SomeContexts => lot((2 * pair.slot + pair.level % 2) as u64) > 0,
        }
    }
}

#[derive(Default)]
pub(super) struct Relations {
    rules: Box<[Rule]>,
    /// How many pairs in a row have shown nothing new.
    stale: u64,
    impositions: u64,
}

/// Each cell of these fields with those of its own record, its last sibling and its ancestors.
fn pairs(fields: &[usize], layout: &Layout, anatomy: &Anatomy, tape: &[Token]) -> Vec<Pair> {
    let (nodes, cells) = (&anatomy.nodes[..], &anatomy.cells[..]);
    let (mut own, mut tags) = (vec![Vec::new(); nodes.len()], vec![0; nodes.len()]);
    let mut names = vec![0; cells.len()].into_boxed_slice();
    for (index, cell) in cells.iter().enumerate() {
        if fields.contains(&cell.field) {
            let place =
                if layout.fields[cell.field].is_arrayed() { cell.nth.min(REACH) } else { 0 };
            names[index] = mix(cell.field as u64, place as u64);
            own[cell.node].push(index);
        } else if layout.fields[cell.field].kind == Kind::Tag && cell.list <= nodes[cell.node].at {
            tags[cell.node] = mix(tags[cell.node], number(tape[cell.at]) as u64);
        }
    }
    let mut pairs = Vec::new();
    let mut relate = |first: usize, second: usize, kinship: Kinship, context: u64, level: usize| {
        let (one, other) = (cells[first].field, cells[second].field);
        if layout.fields[one].kind == layout.fields[other].kind {
            let names = (names[first], names[second]);
            let wider = mix(mix(kinship as u64, names.0), names.1);
            let (slot, wider_slot) =
                ((mix(wider, context) >> 40) as usize % SLOTS, (wider >> 40) as usize % SLOTS);
            pairs.push(Pair {
                first,
                second,
                kinship,
                names,
                slot,
                wider_slot,
                level: level % PERIOD,
            });
        }
    };
    for (index, node) in nodes.iter().enumerate() {
        let is_leaf = u64::from(node.height == 0);
        let parent = &nodes[node.parent];
        let sibling = anatomy.children(node.parent).take_while(|&other| other < index).last();
        for (nth, &cell) in own[index].iter().enumerate() {
            for back in 1..=nth.min(REACH) {
                relate(
                    own[index][nth - back],
                    cell,
                    Kinship::SameRecord,
                    mix(is_leaf, back as u64),
                    0,
                );
            }
            for &other in sibling.iter().flat_map(|&sibling| own[sibling].iter().take(REACH)) {
                relate(other, cell, Kinship::Sibling, mix(node.place, node.nth.min(3) as u64), 0);
            }
            let mut below = index;
            while below != 0 {
                let (child, above) = (&nodes[below], nodes[below].parent);
                for &other in own[above].iter().take(REACH) {
                    // In a list, a key stands between the children beside it.
                    let side = match layout.fields[cells[other].field].is_arrayed() {
                        true => child.nth.min(8) as i64,
                        false => (child.nth as i64 - cells[other].nth as i64).clamp(-1, 2),
                    };
                    let context = mix(mix(child.place, side as u64), tags[above]);
                    relate(other, cell, Kinship::Ancestor, context, nodes[above].level);
                    if below == index {
                        relate(
                            other,
                            cell,
                            Kinship::Parent,
                            mix(context, u64::from(child.after == parent.after)),
                            0,
                        );
                    }
                }
                below = above;
            }
        }
    }
    pairs
}

/// What the rules ask of a value's cells.
struct Constraints {
    /// For each cell, one that it must equal, or itself.
    leaders: Vec<usize>,
    /// For each leader, those that may not exceed it, and whether they must be less.
    lesser: Vec<Vec<(usize, bool)>>,
    /// Whether some rules are left out.
    is_doubtful: bool,
}

impl Constraints {
    fn leader(&self, mut cell: usize) -> usize {
        while self.leaders[cell] != cell {
            cell = self.leaders[cell];
        }
        cell
    }

    /// Lists a leader after those below it. A cycle is cut where it closes.
    fn list(&self, leader: usize, is_listed: &mut [bool], list: &mut Vec<usize>) {
        if !std::mem::replace(&mut is_listed[leader], true) {
            self.lesser[leader].iter().for_each(|&(other, _)| self.list(other, is_listed, list));
            list.push(leader);
        }
    }
}

impl Relations {
    pub(super) fn observe(
        &mut self,
        fields: &[usize],
        (layout, anatomy): (&Layout, &Anatomy),
        tape: &[Token],
        dice: &mut Dice,
    ) {
        // Looking takes time, and seldom shows anything new once it has not for a while.
        if anatomy.cells.len() > MOST_CELLS || dice.below((self.stale / 500).min(8)) > 0 {
            return;
        }
        if self.rules.is_empty() {
            self.rules = vec![[0; PERIOD]; SLOTS].into();
        }
        let values: Box<[i128]> = anatomy.cells.iter().map(|cell| number(tape[cell.at])).collect();
        for Pair { first, second, slot, wider_slot, level, .. } in
            pairs(fields, layout, anatomy, tape)
        {
            let outcome = 1 << (values[first].cmp(&values[second]) as i8 + 1);
            let seen = &mut self.rules[slot][level];
            self.stale = if *seen & outcome == 0 { 0 } else { self.stale + 1 };
            *seen |= outcome;
            self.rules[wider_slot][0] |= outcome;
        }
    }

    fn constraints(&mut self, pairs: &[Pair], cells: usize, dice: &mut Dice) -> Constraints {
        let mut constraints = Constraints {
            leaders: (0..cells).collect_vec(),
            lesser: vec![Vec::new(); cells],
            is_doubtful: false,
        };
        self.impositions += 1;
        let doubt = match dice.below(14 + (self.impositions / 8).min(48)) {
            0 => Doubt::UnlikeFields,
            1 => Doubt::AllButAncestors,
            2 => Doubt::Most,
            3 => Doubt::SomeFields,
            4 => Doubt::SomeKinships,
            5 | 6 => Doubt::SomeLevels,
            7 => Doubt::SomeContexts,
            _ => Doubt::None,
        };
        constraints.is_doubtful = !matches!(doubt, Doubt::None);
        let by_thirds = !constraints.is_doubtful || dice.one_in(3);
        let (salt, by_analogy, mut ordered) = (dice.roll(), dice.one_in(2), Vec::new());
        for pair @ &Pair { first, second, .. } in pairs {
            let allowed = match allowed(&self.rules[pair.slot], pair.level, by_thirds) {
                0 if by_analogy => match self.rules[pair.slot].iter().fold(0, |all, one| all | one)
                {
                    0 => self.rules[pair.wider_slot][0],
                    on_any_level => on_any_level,
                },
                allowed => allowed,
            };
            if allowed == 0 || allowed | EQUAL == ANY || !doubt.spares(pair, salt) {
                continue;
            } else if allowed == EQUAL {
                let (one, other) = (constraints.leader(first), constraints.leader(second));
                constraints.leaders[one.max(other)] = one.min(other);
            } else {
                let (low, high) =
                    if allowed & LESS != 0 { (first, second) } else { (second, first) };
                ordered.push((low, high, allowed & EQUAL == 0));
            }
        }
        for (low, high, is_strict) in ordered {
            let (low, high) = (constraints.leader(low), constraints.leader(high));
            if low != high {
                constraints.lesser[high].push((low, is_strict));
            }
        }
        constraints
    }

    /// Deals the values of these fields out again so that the rules hold.
    pub(super) fn impose(
        &mut self,
        (fields, manner): (&[usize], Manner),
        (layout, anatomy): (&Layout, &Anatomy),
        tape: &mut [Token],
        dice: &mut Dice,
    ) {
        let cells = &anatomy.cells[..];
        if self.rules.is_empty() || cells.len() > MOST_CELLS {
            return;
        }
        let mut pairs = pairs(fields, layout, anatomy, tape);
        if manner == Manner::Lineal {
            pairs.retain(|pair| pair.names.0 == pair.names.1 && pair.kinship == Kinship::Ancestor);
        }
        let constraints = self.constraints(&pairs, cells.len(), dice);
        let ours = || (0..cells.len()).filter(|&cell| fields.contains(&cells[cell].field));
        let mut sorted: Vec<(i128, usize)> = ours()
            .filter(|&cell| constraints.leaders[cell] == cell)
            .map(|cell| (number(tape[cells[cell].at]), cell))
            .collect_vec();
        sorted.arrange();
        // Values that are dealt in their old order keep every relation that they had, needed or not.
        let mut turns: Vec<usize> = sorted.iter().map(|&(_, cell)| cell).collect_vec();
        if constraints.is_doubtful || dice.one_in(3) {
            (1..turns.len()).for_each(|at| turns.swap(at, dice.index(at + 1)));
        }
        let (mut list, mut is_listed) = (Vec::new(), vec![false; cells.len()]);
        turns.iter().for_each(|&cell| constraints.list(cell, &mut is_listed, &mut list));

        let is_tight = manner == Manner::Tight;
        let gap = if is_tight || dice.one_in(5) { 1 } else { 2 };
        let floor = if dice.one_in(2) { 0 } else { sorted[0].0 };
        let mut values = vec![i128::MIN; cells.len()];
        for (&cell, &(value, _)) in list.iter().zip(&sorted) {
            values[cell] = if is_tight { floor } else { value };
            for &(other, is_strict) in &constraints.lesser[cell] {
                values[cell] =
                    values[cell].max(values[other].saturating_add(gap * i128::from(is_strict)));
            }
        }
        let top = layout.fields[fields[0]].top(list.len());
        for &cell in list.iter().rev() {
            values[cell] = values[cell].min(top);
            for &(other, is_strict) in &constraints.lesser[cell] {
                values[other] = values[other].min(values[cell].saturating_sub(is_strict.into()));
            }
        }
        for cell in ours() {
            set_number(&mut tape[cells[cell].at], values[constraints.leader(cell)]);
        }
    }
}
