//! Laying out a skeleton: the variants and lengths of everything that holds records.
//!
//! One budget of records is handed down and split, and one path is given the duty of reaching the
//! wanted depth or width. What a subtree leaves unspent goes to its later siblings. Width is
//! planned for only where its bound is within reach.

mod spread;
mod width;

use super::Extent;
use super::tables::{NEVER, Row, Tables};
use crate::generator::{Dice, Script, Style};
use crate::graph::{Graph, Kind, Node};
use crate::hazards::Spine;
use crate::order::{larger, smaller};

/// What a whole skeleton should be like.
#[derive(Debug, Clone, Copy)]
pub(super) struct Aim {
    pub(super) nodes: u64,
    pub(super) depth: usize,
    /// Whether some path must use all the depth.
    pub(super) reach: bool,
    /// If not 0, some record must hold this many.
    pub(super) wide: u64,
    pub(super) spine: Spine,
    /// The length that lists tend toward.
    pub(super) bushiness: u64,
}

/// What one subtree should be like.
#[derive(Clone, Copy)]
struct Want {
    nodes: u64,
    depth: usize,
    reach: bool,
    wide: bool,
    direct_min: u64,
    direct_max: u64,
    /// Sums and lists entered since the last record.
    nesting: u32,
}

impl Want {
    /// A lower bound on the records needed.
    #[inline(always)]
    fn cost(&self, row: &Row) -> u64 {
        let cost = if self.reach { row.reach } else { row.least };
        if self.wide && row.wide > cost { row.wide } else { cost }
    }
}

/// Past this nesting, a type that recurses without passing a record takes its way out.
const MAX_NESTING: u32 = 24;
/// How many variants are drawn at random before all are compared.
const VARIANT_DRAWS: usize = 8;

pub(super) struct Skeleton<'a> {
    nodes: &'a [Node],
    tables: &'a Tables,
    dice: &'a mut Dice,
    style: Style,
    aim: Aim,
    script: &'a mut Script,
    extent: Extent,
    /// The records that the innermost open record holds so far.
    direct: u64,
}

impl<'a> Skeleton<'a> {
    /// Writes a skeleton close to the aim into `script`, in preorder, and measures it.
    pub(super) fn run(
        graph: &'a Graph,
        tables: &'a Tables,
        aim: Aim,
        style: Style,
        dice: &'a mut Dice,
        script: &'a mut Script,
    ) -> Extent {
        script.clear();
        let mut skeleton = Skeleton {
            nodes: &graph.nodes,
            tables,
            dice,
            style,
            aim,
            script,
            extent: Extent::default(),
            direct: 0,
        };
        let want = Want {
            nodes: aim.nodes,
            depth: aim.depth,
            reach: aim.reach,
            wide: aim.wide > 0,
            direct_min: 0,
            direct_max: NEVER,
            nesting: 0,
        };
        if graph.nodes[graph.root].holds_records {
            skeleton.lay_out(graph.root, &want);
        }
        skeleton.extent
    }

    fn lay_out(&mut self, id: usize, want: &Want) {
        let node = &self.nodes[id];
        match node.kind {
            Kind::Sum { record: true, .. } => self.record(id, want),
            Kind::Sum { .. } => self.variant(id, &Want { nesting: want.nesting + 1, ..*want }),
            Kind::List => self.list(node, &Want { nesting: want.nesting + 1, ..*want }),
            Kind::Product => self.product(node, want),
            Kind::Leaf => {}
        }
    }

    #[inline(always)]
    fn record(&mut self, id: usize, want: &Want) {
        let node = &self.nodes[id];
        let depth = if want.depth > 0 { want.depth - 1 } else { 0 };
        self.extent.nodes += 1;
        if self.aim.depth - depth > self.extent.depth {
            self.extent.depth = self.aim.depth - depth;
            self.script.deepest_frame = Some(crate::stack::position());
        }
        let mut body = Want {
            nodes: larger(want.nodes, 1) - 1,
            depth,
            reach: want.reach && depth > 0,
            wide: want.wide,
            direct_min: 0,
            direct_max: self.tables.width,
            nesting: 0,
        };
        if want.wide && self.is_wide_here(node, &body) {
            body.wide = false;
            body.direct_min = self.aim.wide;
        }
        let siblings = self.direct;
        self.direct = 0;
        self.variant(id, &body);
        if self.direct as usize > self.extent.width {
            self.extent.width = self.direct as usize;
        }
        self.direct = siblings + 1;
    }

    #[inline(always)]
    fn variant(&mut self, id: usize, want: &Want) {
        let node = &self.nodes[id];
        let mut index = 0;
        if node.parts.len() > 1 {
            index = self.pick_variant(id, want);
            self.script.push(index as u32);
        }
        self.product(&self.nodes[node.parts[index]], want);
    }

    #[inline(always)]
    fn pick_variant(&mut self, id: usize, want: &Want) -> usize {
        let node = &self.nodes[id];
        let variants = &self.tables.variants[id];
        if matches!(self.aim.spine, Spine::Anywhere) && want.nesting <= MAX_NESTING {
            let candidates = if want.nodes == 0 { &*variants.sparing } else { &*variants.spending };
            let mut draws = 0;
            while draws < VARIANT_DRAWS && draws < 2 * candidates.len() {
                let index = self.any_of(node, candidates);
                if want.nodes == 0 || self.misfit(node.parts[index], want) == 0 {
                    return index;
                }
                draws += 1;
            }
        }
        self.closest_variant(node, want)
    }

    /// One of these variants, by their weights or else in the draw's style.
    #[inline(always)]
    fn any_of(&mut self, node: &Node, variants: &[usize]) -> usize {
        if let [only] = *variants {
            return only;
        }
        if !node.weights.is_empty() {
            let weight = |at: usize| node.weights[variants[at]].into();
            return variants[self.dice.weighted(variants.len(), weight)];
        }
        let mut roll = self.dice.spare();
        let mut avoided = 0;
        loop {
            let index = variants[roll.index(variants.len())];
            if !self.style.avoids(node.parts[0] + index, avoided) {
                return index;
            }
            avoided += 1;
        }
    }

    fn closest_variant(&mut self, node: &Node, want: &Want) -> usize {
        let Kind::Sum { simplest, .. } = node.kind else { return 0 };
        if want.nesting > MAX_NESTING {
            return simplest;
        }
        let count = node.parts.len();
        let start =
            if self.aim.spine == Spine::Anywhere { self.dice.index(count) } else { simplest };
        let indices = (start..count).chain(0..start);
        let best = indices
            .map(|index| (self.misfit(node.parts[index], want), index))
            .min_by_key(|pair| pair.0);
        best.filter(|(misfit, _)| *misfit < NEVER).map_or(simplest, |(_, index)| index)
    }

    /// 0 if the variant can give just what is wanted, and more the further off it would be.
    #[inline(always)]
    fn misfit(&self, id: usize, want: &Want) -> u64 {
        let spare_row = &mut None;
        let row = self.tables.row_in(spare_row, id, want.depth);
        if row.least > want.nodes || row.direct_min > want.direct_max {
            return NEVER;
        }
        let most = row.most_with(want.direct_max);
        let stride = self.tables.strides[id];
        let dutiful = want.cost(row) <= want.nodes && row.direct_max >= want.direct_min;
        let unspent = match most < want.nodes {
            true => want.nodes - most,
            false if stride > 1 => (want.nodes - row.least) % stride,
            false => 0,
        };
        if dutiful { unspent } else { unspent + NEVER / 2 }
    }

    #[inline(always)]
    fn product(&mut self, node: &'a Node, want: &Want) {
        match *node.holders {
            [] => {}
            [only] => self.lay_out(only, want),
            ref all => self.spread(all, all.len(), want),
        }
    }

    fn list(&mut self, node: &'a Node, want: &Want) {
        let length = self.pick_length(node, want);
        self.script.push(length as u32);
        match length {
            0 => {}
            1 => self.product(&self.nodes[node.parts[0]], want),
            _ => self.spread(&node.parts, length as usize, want),
        }
    }

    #[inline(always)]
    fn pick_length(&mut self, node: &Node, want: &Want) -> u64 {
        let spare_row = &mut None;
        let element = self.tables.row_in(spare_row, node.parts[0], want.depth);
        let min = node.lengths.0 as u64;
        if element.least > want.nodes || want.nesting > MAX_NESTING {
            return min;
        }
        let first = larger(smaller(want.cost(element), want.nodes), element.least);
        let by_nodes = match element.least {
            0 => want.nodes + 1,
            least => 1 + (want.nodes - first) / least,
        };
        let by_width = want.direct_max / larger(element.direct_min, 1);
        let longest = smaller(node.lengths.1 as u64, smaller(by_nodes, by_width));
        let mut shortest = want.nodes.div_ceil(larger(element.most_with(want.direct_max), 1));
        if want.direct_min > 0 {
            shortest = larger(shortest, want.direct_min.div_ceil(larger(element.direct_max, 1)));
        }
        shortest = smaller(shortest, longest);
        let length = match self.aim.spine {
            Spine::Anywhere => {
                let bushy = larger(shortest, 1) - 1 + self.aim.bushiness;
                self.dice.between(shortest, smaller(longest, bushy))
            }
            _ => self.aim.bushiness.clamp(shortest, longest),
        };
        larger(length, min)
    }
}
