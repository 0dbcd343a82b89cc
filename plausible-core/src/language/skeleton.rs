//! Growing a skeleton: the variants and lengths of everything that holds records.
//!
//! One budget of records is handed down and split, and one path is given the duty of reaching the
//! wanted depth or width. What a subtree leaves unspent goes to its later siblings.

use super::Extent;
use super::tables::{NEVER, Row, Tables, times};
use crate::generator::{Dice, Script, Style};
use crate::graph::{Graph, Kind, Node};

/// Which child carries a spine on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Spine {
    Anywhere,
    First,
    Middle,
    Last,
}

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
    #[inline]
    fn cost(&self, row: &Row) -> u64 {
        let cost = if self.reach { row.reach } else { row.least };
        if self.wide && row.wide > cost { row.wide } else { cost }
    }
}

/// Past this nesting, a type that recurses without passing a record takes its way out.
const MAX_NESTING: u32 = 24;

pub(super) struct Grower<'a> {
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

impl<'a> Grower<'a> {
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
        let mut grower = Grower {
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
            grower.grow(graph.root, want);
        }
        grower.extent
    }

    fn grow(&mut self, id: usize, want: Want) {
        let node = &self.nodes[id];
        match node.kind {
            Kind::Sum { record: true, .. } => self.record(node, want),
            Kind::Sum { .. } => self.variant(node, Want { nesting: want.nesting + 1, ..want }),
            Kind::List => self.list(node, Want { nesting: want.nesting + 1, ..want }),
            Kind::Product => self.product(id, want),
            Kind::Leaf => {}
        }
    }

    fn record(&mut self, node: &'a Node, want: Want) {
        let depth = want.depth.saturating_sub(1);
        let mut body = Want {
            nodes: want.nodes.saturating_sub(1),
            depth,
            reach: want.reach && depth > 0,
            wide: want.wide,
            direct_min: 0,
            direct_max: self.tables.width,
            nesting: 0,
        };
        if want.wide && self.is_wide_here(node, &body) {
            (body.wide, body.direct_min) = (false, self.aim.wide);
        }
        self.extent.nodes += 1;
        if self.aim.depth - depth > self.extent.depth {
            self.extent.depth = self.aim.depth - depth;
        }
        let siblings = self.direct;
        self.direct = 0;
        self.variant(node, body);
        if self.direct as usize > self.extent.width {
            self.extent.width = self.direct as usize;
        }
        self.direct = siblings + 1;
    }

    /// A wide record is placed as early as it can be, unless there are records to spare.
    fn is_wide_here(&mut self, node: &Node, body: &Want) -> bool {
        let rows = || node.parts.iter().map(|&part| self.tables.row(part, body.depth));
        let here = rows()
            .any(|row| self.tables.wide_here(&row) < NEVER && row.direct_max >= self.aim.wide);
        let below = rows().map(|row| row.wide + body.cost(&row)).min().unwrap_or(NEVER);
        let roomy = below + self.aim.wide < body.nodes && self.aim.wide == self.tables.wanted_width;
        here && !(roomy && self.aim.spine == Spine::Anywhere && self.dice.one_in(2))
    }

    fn variant(&mut self, node: &'a Node, want: Want) {
        let count = node.parts.len();
        let mut index = 0;
        if count > 1 {
            index = self.pick_variant(node, &want);
            self.script.push(index as u32);
        }
        if self.nodes[node.parts[index]].holds_records {
            self.product(node.parts[index], want);
        }
    }

    fn pick_variant(&mut self, node: &Node, want: &Want) -> usize {
        let Kind::Sum { simplest, .. } = node.kind else { return 0 };
        if want.nesting > MAX_NESTING {
            return simplest;
        }
        let count = node.parts.len();
        for tries in 0..if self.aim.spine == Spine::Anywhere { 8 } else { 0 } {
            let index = self.dice.index(count);
            if !self.style.avoids(node.parts[0] + index, tries)
                && self.misfit(node.parts[index], want) == 0
            {
                return index;
            }
        }
        let start =
            if self.aim.spine == Spine::Anywhere { self.dice.index(count) } else { simplest };
        let indices = (start..count).chain(0..start);
        let best = indices
            .map(|index| (self.misfit(node.parts[index], want), index))
            .min_by_key(|pair| pair.0);
        best.filter(|(misfit, _)| *misfit < NEVER).map_or(simplest, |(_, index)| index)
    }

    /// 0 if the variant can give just what is wanted, and more the further off it would be.
    #[inline]
    fn misfit(&self, id: usize, want: &Want) -> u64 {
        let row = self.tables.row(id, want.depth);
        if row.least > want.nodes || row.direct_min > want.direct_max {
            return NEVER;
        }
        let (most, stride) = (row.most_with(want.direct_max), self.tables.strides[id]);
        let dutiful = want.cost(&row) <= want.nodes && row.direct_max >= want.direct_min;
        let unspent = match most < want.nodes {
            true => want.nodes - most,
            false if stride > 1 => (want.nodes - row.least) % stride,
            false => 0,
        };
        if dutiful { unspent } else { unspent + NEVER / 2 }
    }

    fn product(&mut self, id: usize, want: Want) {
        let nodes = self.nodes;
        match *nodes[id].holders {
            [only] => self.grow(only, want),
            ref all => self.spread(all, all.len(), self.tables.row(id, want.depth), want),
        }
    }

    fn list(&mut self, node: &'a Node, want: Want) {
        let element = self.tables.row(node.parts[0], want.depth);
        let length = self.pick_length(node, &element, &want);
        self.script.push(length as u32);
        if length > 0 {
            let least = times(element.least, length);
            self.spread(&node.parts, length as usize, Row { least, ..element }, want);
        }
    }

    fn pick_length(&mut self, node: &Node, element: &Row, want: &Want) -> u64 {
        let (min, max) = (node.lengths.0 as u64, node.lengths.1 as u64);
        if (want.nodes == 0 && element.least > 0)
            || element.least >= NEVER
            || want.nesting > MAX_NESTING
        {
            return min;
        }
        let dutiful = want.cost(element).min(want.nodes);
        let by_nodes = match element.least {
            0 => want.nodes + 1,
            least => {
                want.nodes.checked_sub(dutiful.max(least)).map_or(0, |spare| 1 + spare / least)
            }
        };
        let longest = max.min(by_nodes).min(want.direct_max / element.direct_min.max(1));
        let for_nodes = want.nodes.div_ceil(element.most_with(want.direct_max).max(1));
        let shortest =
            for_nodes.max(want.direct_min.div_ceil(element.direct_max.max(1))).min(longest);
        let length = match self.aim.spine {
            Spine::Anywhere => {
                self.dice.between(shortest, longest.min(shortest.max(1) - 1 + self.aim.bushiness))
            }
            _ => self.aim.bushiness.clamp(shortest, longest),
        };
        length.max(min)
    }

    /// Shares the want among `count` parts, which are `ids`, or copies of its only member.
    fn spread(&mut self, ids: &[usize], count: usize, total: Row, want: Want) {
        let copies = ids.len() == 1;
        let (mut left, tables) = (want, self.tables);
        let (spine, wide) = match want.reach || want.wide {
            true => self.assign_duties(ids, count, total.least, &want),
            false => (count, count),
        };
        let mut previous: Option<(usize, Extent)> = None;
        for index in 0..count {
            let id = ids[if copies { 0 } else { index }];
            let row = tables.row(id, want.depth);
            let mut own = Want { reach: index == spine, wide: index == wide, ..left };
            let rest = self.rest(ids, index + 1..count, (spine, wide), &want);

            let needed = own.cost(&row);
            own.direct_max = left.direct_max.saturating_sub(rest.direct_min);
            let affordable = left
                .nodes
                .saturating_sub(rest.least)
                .min(row.most_with(own.direct_max))
                .max(needed);
            own.direct_min = left.direct_min.saturating_sub(rest.direct_max).min(row.direct_max);
            let rest_holds = rest.most_with(
                left.direct_max.saturating_sub(row.direct_min.max(u64::from(needed > 0))),
            );
            let mut required = needed
                .max(left.nodes.saturating_sub(rest_holds))
                .max(times(row.child_min, own.direct_min));
            if own.reach && own.wide {
                required = required.max(row.reach + row.wide - row.least);
            }
            let saved_for_width = times(
                rest.child_min,
                left.direct_min.saturating_sub(row.direct_max.min(1)).min(rest.direct_max),
            );
            let generous = affordable.min(left.nodes.saturating_sub(saved_for_width));
            own.nodes = self.share(
                required.min(affordable),
                generous,
                left.nodes.saturating_sub(rest.least + needed) / (count - index) as u64 + needed,
                &own,
            );
            let stride = tables.strides[id];
            if stride > 1 && own.nodes > row.least {
                own.nodes -= (own.nodes - row.least) % stride;
                if own.nodes < required && own.nodes + stride <= affordable {
                    own.nodes += stride;
                }
            }
            if rest.child_max > 0 && row.direct_max > 1 {
                let for_rest = left.nodes.saturating_sub(own.nodes);
                let seats = for_rest.div_ceil(rest.child_max).min(rest.direct_max);
                own.direct_max = own
                    .direct_max
                    .min(left.direct_max.saturating_sub(seats))
                    .max(row.direct_min)
                    .max(u64::from(needed > 0));
                let rest_fills = (for_rest / rest.child_min.max(1)).min(rest.direct_max);
                own.direct_min = left.direct_min.saturating_sub(rest_fills).min(row.direct_max);
            }

            let (before, direct, mark) = (self.extent, self.direct, self.script.len());
            let twin = previous.filter(|(_, earlier)| {
                let fits =
                    (required..=affordable).contains(&((before.nodes - earlier.nodes) as u64));
                self.style.twins
                    && fits
                    && !own.reach
                    && !own.wide
                    && row.direct_min == 1
                    && row.direct_max == 1
            });
            match twin {
                Some((start, earlier)) if copies || ids[index - 1] == id => {
                    self.script.repeat_from(start);
                    self.extent.nodes += before.nodes - earlier.nodes;
                    self.direct += 1;
                }
                _ => self.grow(id, own),
            }
            previous = Some((mark, before));
            left.nodes = left.nodes.saturating_sub((self.extent.nodes - before.nodes) as u64);
            left.direct_max = left.direct_max.saturating_sub(self.direct - direct);
            left.direct_min = left.direct_min.saturating_sub(self.direct - direct);
        }
    }

    /// A number in `low..=high` that is `fair` on average.
    #[inline]
    fn share(&mut self, low: u64, high: u64, fair: u64, own: &Want) -> u64 {
        match self.aim.spine {
            Spine::Anywhere => self.dice.between(low, high.min(low.max(2 * fair - low.min(fair)))),
            _ if own.reach => high.max(low),
            _ => low,
        }
    }

    /// The later parts taken together; `least` includes their duties.
    #[inline]
    fn rest(
        &self,
        ids: &[usize],
        later: std::ops::Range<usize>,
        (spine, wide): (usize, usize),
        want: &Want,
    ) -> Row {
        let mut rest = Row {
            least: 0,
            most: 0,
            reach: 0,
            wide: 0,
            direct_min: 0,
            direct_max: 0,
            child_min: NEVER,
            child_max: 0,
        };
        let copies = if ids.len() == 1 { later.len() as u64 } else { 1 };
        let mut index = later.start;
        while index < later.end {
            let row = self.tables.row(ids[if ids.len() == 1 { 0 } else { index }], want.depth);
            let covered = index..index + copies as usize;
            let duties =
                Want { reach: covered.contains(&spine), wide: covered.contains(&wide), ..*want };
            rest.least += times(row.least, copies)
                + (duties.cost(&row) - row.least.min(duties.cost(&row))).min(want.nodes);
            rest.most += times(row.most, copies);
            rest.direct_min +=
                times(row.direct_min, copies).max(u64::from(duties.reach || duties.wide));
            rest.direct_max += times(row.direct_max, copies);
            rest.child_min = rest.child_min.min(row.child_min);
            rest.child_max = rest.child_max.max(row.child_max);
            index = covered.end;
        }
        rest
    }

    /// Which part must reach the depth and which must hold the wide record; `count` for none.
    fn assign_duties(
        &mut self,
        ids: &[usize],
        count: usize,
        least: u64,
        want: &Want,
    ) -> (usize, usize) {
        let start = match self.aim.spine {
            Spine::Anywhere => self.dice.index(count),
            Spine::First => 0,
            Spine::Middle => count / 2,
            Spine::Last => count - 1,
        };
        let able = |reach: bool, wide: bool| {
            let order = (start..count).chain((0..start).rev()).take(ids.len());
            order.into_iter().find(|&index| {
                let row = self.tables.row(ids[index % ids.len()], want.depth);
                Want { reach, wide, ..*want }.cost(&row) + least <= want.nodes + row.least
            })
        };
        let both = able(want.reach, want.wide);
        let place = |wanted: bool, alone: Option<usize>| {
            if wanted { both.or(alone).unwrap_or(count) } else { count }
        };
        match both {
            Some(_) => (place(want.reach, None), place(want.wide, None)),
            None => (place(want.reach, able(true, false)), place(want.wide, able(false, true))),
        }
    }
}
