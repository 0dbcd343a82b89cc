//! A quick first try at the skeleton of a random draw.
//!
//! It shares out records and depth like the grower, but does not plan for width, which is most of
//! the grower's work and seldom matters. A sketch that misses is thrown away, and the grower is asked.

use super::Extent;
use super::skeleton::{Aim, Spine};
use super::tables::{NEVER, Row, Tables};
use crate::generator::{Dice, Script, Style};
use crate::graph::{Graph, Kind, Node};
use crate::order::{larger, smaller};

pub(super) struct Sketcher<'a> {
    nodes: &'a [Node],
    rows: &'a [Box<[Row]>],
    strides: &'a [u64],
    width: u64,
    bushiness: u64,
    /// The depth of the whole.
    top: usize,
    dice: &'a mut Dice,
    style: Style,
    script: &'a mut Script,
    /// The records that the innermost open record holds so far, and the most that any has held.
    held: u64,
    widest: u64,
    /// The least depth that any record has left below it.
    floor: usize,
    missed: bool,
}

impl<'a> Sketcher<'a> {
    /// Writes a skeleton of the aim's depth into `script` and measures it, if that goes well.
    pub(super) fn run(
        graph: &'a Graph,
        tables: &'a Tables,
        aim: &Aim,
        style: Style,
        dice: &'a mut Dice,
        script: &'a mut Script,
    ) -> Option<Extent> {
        let rows = tables.exact_rows();
        let is_loose = aim.wide == 0 && matches!(aim.spine, Spine::Anywhere);
        if !is_loose || aim.depth >= rows.len() || rows[aim.depth][graph.root].least > aim.nodes {
            return None;
        }
        script.clear();
        let mut sketcher = Sketcher {
            nodes: &graph.nodes,
            rows,
            strides: &tables.strides,
            width: tables.width,
            bushiness: aim.bushiness,
            top: aim.depth,
            dice,
            style,
            script,
            held: 0,
            widest: 0,
            floor: aim.depth,
            missed: false,
        };
        let nodes = sketcher.grow(graph.root, aim.nodes, aim.depth, aim.reach) as usize;
        let Sketcher { widest, floor, missed, .. } = sketcher;
        if missed || widest > tables.width || (aim.reach && floor > 0) {
            return None;
        }
        Some(Extent { depth: aim.depth - floor, nodes, width: widest as usize, leaves: 0 })
    }

    /// Spends at most `budget` records, which must cover the node's least, and says how many.
    fn grow(&mut self, id: usize, budget: u64, depth: usize, reach: bool) -> u64 {
        let node = &self.nodes[id];
        match node.kind {
            Kind::Sum { record: true, .. } => {
                let (siblings, depth) = (self.held, depth - 1);
                self.held = 0;
                let below = self.variant(node, budget - 1, depth, reach && depth > 0);
                if depth < self.floor {
                    self.floor = depth;
                }
                if self.held > self.widest {
                    self.widest = self.held;
                }
                self.held = siblings + 1;
                below + 1
            }
            // No depth is used up on the way round, so nothing here would end it.
            _ if node.recurses_uncounted => self.miss(),
            Kind::Sum { .. } => self.variant(node, budget, depth, reach),
            Kind::List => self.list(node, budget, depth, reach),
            Kind::Product | Kind::Leaf => self.product(node, budget, depth, reach),
        }
    }

    fn miss(&mut self) -> u64 {
        self.missed = true;
        0
    }

    /// How many more records the innermost open record may hold. The subject is in none.
    #[inline(always)]
    fn room(&self, depth: usize) -> u64 {
        if depth == self.top { NEVER } else { self.width.saturating_sub(self.held) }
    }

    #[inline(always)]
    fn variant(&mut self, node: &Node, budget: u64, depth: usize, reach: bool) -> u64 {
        let mut index = 0;
        if node.parts.len() > 1 {
            let Some(picked) = self.pick_variant(&node.parts, budget, depth, reach) else {
                return self.miss();
            };
            index = picked;
            self.script.push(index as u32);
        }
        self.product(&self.nodes[node.parts[index]], budget, depth, reach)
    }

    /// A variant that can spend the whole budget, or else the one that comes closest.
    fn pick_variant(
        &mut self,
        variants: &[usize],
        budget: u64,
        depth: usize,
        reach: bool,
    ) -> Option<usize> {
        if variants.len() > u64::BITS as usize {
            return None;
        }
        let (rows, room) = (&*self.rows[depth], self.room(depth));
        // One bit for each of the variants that leave the least unspent.
        let (mut best, mut ties, mut least_unspent) = (0u64, 0, NEVER);
        let mut index = variants.len();
        while index > 0 {
            index -= 1;
            let row = &rows[variants[index]];
            if (if reach { row.reach } else { row.least }) > budget || row.direct_min > room {
                continue;
            }
            let most = if row.direct_max > room { row.most_with(room) } else { row.most };
            let unspent = match self.strides[variants[index]] {
                _ if most <= budget => budget - most,
                0 | 1 => 0,
                stride => (budget - row.least) % stride,
            };
            if unspent < least_unspent {
                (best, ties, least_unspent) = (0, 0, unspent);
            }
            if unspent == least_unspent {
                (best, ties) = (best | 1 << index, ties + 1);
            }
        }
        match ties {
            0 => None,
            1 => Some(best.trailing_zeros() as usize),
            _ => Some(self.break_tie(best, ties, variants[0])),
        }
    }

    /// One of the `count` bits of `tied`, in the draw's style. `key` tells one enum from another.
    fn break_tie(&mut self, tied: u64, count: usize, key: usize) -> usize {
        let (mut roll, mut tries) = (self.dice.spare(), 0);
        loop {
            let (mut later, mut skipped) = (tied, roll.index(count));
            while skipped > 0 {
                (later, skipped) = (later & (later - 1), skipped - 1);
            }
            let index = later.trailing_zeros() as usize;
            if !self.style.avoids(key + index, tries) {
                return index;
            }
            tries += 1;
        }
    }

    #[inline(always)]
    fn product(&mut self, node: &Node, budget: u64, depth: usize, reach: bool) -> u64 {
        match *node.holders {
            [] => 0,
            [only] => self.grow(only, budget, depth, reach),
            ref all => self.spread(all, all.len(), budget, depth, reach),
        }
    }

    fn list(&mut self, node: &Node, budget: u64, depth: usize, reach: bool) -> u64 {
        let element = &self.rows[depth][node.parts[0]];
        let mut length = node.lengths.0 as u64;
        if element.least <= budget {
            let room = self.room(depth);
            let first =
                if reach && element.reach <= budget { element.reach } else { element.least };
            let by_budget = match element.least {
                0 => budget + 1,
                least => 1 + (budget - first) / least,
            };
            let by_room = room / larger(element.direct_min, 1);
            let longest = smaller(node.lengths.1 as u64, smaller(by_budget, by_room));
            let shortest = smaller(budget.div_ceil(larger(element.most_with(room), 1)), longest);
            let bushy = smaller(longest, larger(shortest, 1) - 1 + self.bushiness);
            length = larger(length, self.dice.between(shortest, bushy));
        }
        self.script.push(length as u32);
        match length {
            0 => 0,
            1 => self.product(&self.nodes[node.parts[0]], budget, depth, reach),
            _ => self.spread(&node.parts, length as usize, budget, depth, reach),
        }
    }

    /// Shares the budget among `count` parts, which are `ids`, or copies of its only member.
    fn spread(
        &mut self,
        ids: &[usize],
        count: usize,
        budget: u64,
        depth: usize,
        reach: bool,
    ) -> u64 {
        let (rows, step) = (&*self.rows[depth], (ids.len() > 1) as usize);
        // What the parts still to come need and can take. Their need includes the spine's.
        let (mut rest_least, mut rest_most, mut index) = (0, 0, 0);
        let copies = (count / ids.len()) as u64;
        while index < ids.len() {
            rest_least += rows[ids[index]].least * copies;
            rest_most += rows[ids[index]].most * copies;
            index += 1;
        }
        let mut spine = count;
        if reach {
            let start = self.dice.index(count);
            let mut tried = 0;
            while spine == count && tried < ids.len() {
                let row = &rows[ids[(start + tried) % ids.len()]];
                if rest_least - row.least + row.reach <= budget {
                    (spine, rest_least) =
                        ((start + tried) % count, rest_least - row.least + row.reach);
                }
                tried += 1;
            }
        }
        let (mut left, mut previous) = (budget, (usize::MAX, 0, 0));
        index = 0;
        while index < count {
            let id = ids[index * step];
            let row = &rows[id];
            let needed = if index == spine { row.reach } else { row.least };
            rest_least -= needed;
            rest_most -= row.most;
            let high = larger(needed, smaller(left - rest_least, row.most));
            let low = smaller(high, larger(needed + rest_most, left) - rest_most);
            let mut share = low;
            if low < high {
                let fair = needed + (left - rest_least - needed) / (count - index) as u64;
                share = self.dice.between(low, smaller(high, 2 * fair - smaller(low, fair)));
                let stride = self.strides[id];
                if stride > 1 {
                    share -= (share - needed) % stride;
                    share += if share < low && share + stride <= high { stride } else { 0 };
                }
            }
            let mark = self.script.len();
            let (twin, twin_start, mut spent) = previous;
            let may_copy = self.style.twins && twin == id && index != spine;
            if may_copy
                && low <= spent
                && spent <= high
                && row.direct_min == 1
                && row.direct_max == 1
            {
                self.script.repeat_from(twin_start);
                self.held += 1;
            } else {
                spent = self.grow(id, share, depth, index == spine);
            }
            previous = (id, mark, spent);
            left -= spent;
            index += 1;
        }
        budget - left
    }
}
