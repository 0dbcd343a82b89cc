//! What each node of a type graph can achieve within a given depth and width.
//!
//! These figures let a plan meet tight bounds by construction. They are exact for a type that
//! holds one kind of record, and err toward "possible" otherwise.

use crate::graph::{Graph, Kind, Node};
use plausible_lean::CollectVec;

/// The cost of what cannot be done.
pub(super) const NEVER: u64 = 1 << 60;
/// Stands for any count too large to build.
pub(super) const TOO_MANY: u64 = 1 << 40;
/// Rows past this many are extrapolated.
const ROWS: usize = 96;
/// The most depths in a row that a type is expected to skip, and the usual period of its growth.
pub(super) const PERIOD: usize = 12;

/// Counts of records, for one node and one allowed depth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Row {
    pub(super) least: u64,
    pub(super) most: u64,
    /// The least that uses all the depth.
    pub(super) reach: u64,
    /// The least that holds a record of the wanted width.
    pub(super) wide: u64,
    /// How many records it adds to the width of the record that holds it.
    pub(super) direct_min: u64,
    pub(super) direct_max: u64,
    /// The size of the smallest and of the largest of those.
    pub(super) child_min: u64,
    pub(super) child_max: u64,
}

impl Row {
    const IMPOSSIBLE: Row =
        Row { least: NEVER, direct_min: NEVER, reach: NEVER, ..Row::nothing(0) };

    const fn nothing(depth: usize) -> Row {
        let reach = if depth == 0 { 0 } else { NEVER };
        Row {
            least: 0,
            most: 0,
            reach,
            wide: NEVER,
            direct_min: 0,
            direct_max: 0,
            child_min: NEVER,
            child_max: 0,
        }
    }

    fn either(self, other: Row) -> Row {
        Row {
            least: self.least.min(other.least),
            most: self.most.max(other.most),
            reach: self.reach.min(other.reach),
            wide: self.wide.min(other.wide),
            direct_min: self.direct_min.min(other.direct_min),
            direct_max: self.direct_max.max(other.direct_max),
            child_min: self.child_min.min(other.child_min),
            child_max: self.child_max.max(other.child_max),
        }
    }

    fn both(self, other: Row) -> Row {
        if self.least >= NEVER || other.least >= NEVER {
            return Row::IMPOSSIBLE;
        }
        let in_one =
            |mine: u64, theirs: u64| (mine + other.least).min(theirs + self.least).min(NEVER);
        Row {
            least: (self.least + other.least).min(TOO_MANY),
            most: (self.most + other.most).min(TOO_MANY),
            reach: in_one(self.reach, other.reach),
            wide: in_one(self.wide, other.wide),
            direct_min: (self.direct_min + other.direct_min).min(TOO_MANY),
            direct_max: (self.direct_max + other.direct_max).min(TOO_MANY),
            ..self.either(other)
        }
    }

    fn repeated(self, (min, max): (usize, usize), depth: usize) -> Row {
        let (min, max) = (min as u64, max as u64);
        if min > max || (self.least >= NEVER && min > 0) {
            return Row::IMPOSSIBLE;
        }
        if max == 0 || self.least >= NEVER {
            return Row::nothing(depth);
        }
        let others = times(self.least, min.max(1) - 1);
        Row {
            least: times(self.least, min),
            most: times(self.most, max),
            reach: (self.reach + others).min(NEVER),
            wide: (self.wide + others).min(NEVER),
            direct_min: times(self.direct_min, min),
            direct_max: times(self.direct_max, max),
            ..self
        }
    }

    /// The most records, with at most `direct` of them held directly.
    #[inline(always)]
    pub(super) fn most_with(&self, direct: u64) -> u64 {
        let by_width = times(self.child_max, direct);
        if by_width < self.most { by_width } else { self.most }
    }
}

#[inline(always)]
pub(super) fn times(a: u64, b: u64) -> u64 {
    let product = (a as u128).wrapping_mul(b as u128);
    if product < TOO_MANY as u128 { product as u64 } else { TOO_MANY }
}

/// The indices of an enum's variants, by what they can do with a budget of records.
pub(super) struct Variants {
    /// Those that can do with none.
    pub(super) sparing: Box<[usize]>,
    /// Those that can hold some.
    pub(super) spending: Box<[usize]>,
}

impl Variants {
    fn of(graph: &Graph, node: &Node) -> Variants {
        let those = |wanted: fn(&Node) -> bool| {
            let fields = node.parts.iter().map(|&part| &graph.nodes[part]).enumerate();
            let fitting = fields.filter(|(_, fields)| fields.inhabited && wanted(fields));
            fitting.map(|(index, _)| index).collect()
        };
        Variants {
            sparing: those(|fields| !fields.needs_records),
            spending: those(|fields| fields.holds_records),
        }
    }
}

pub(super) struct Tables {
    /// No record holds more than this many directly.
    pub(super) width: u64,
    /// The width that `Row::wide` is about.
    pub(super) wanted_width: u64,
    rows: Vec<Box<[Row]>>,
    /// The rows past the last are taken to repeat the growth of this many.
    period: usize,
    /// A node's record counts all differ from its least by multiples of this.
    pub(super) strides: Box<[u64]>,
    pub(super) variants: Box<[Variants]>,
}

impl Tables {
    pub(super) fn new(graph: &Graph, depth: usize, width: u64, wanted_width: u64) -> Tables {
        let mut tables = Tables {
            width,
            wanted_width,
            rows: Vec::new(),
            period: PERIOD,
            strides: Box::default(),
            variants: graph.nodes.iter().map(|node| Variants::of(graph, node)).collect(),
        };
        let holders: Vec<usize> =
            (0..graph.nodes.len()).rev().filter(|&id| graph.nodes[id].holds_records).collect_vec();
        for depth in 0..=depth.min(ROWS) {
            let start = |node: &Node| match node.holds_records || !node.inhabited {
                true => Row::IMPOSSIBLE,
                false => Row::nothing(depth),
            };
            let mut rows: Box<[Row]> = graph.nodes.iter().map(start).collect();
            // Only a cycle that passes no record keeps changing; its counts double away to TOO_MANY.
            for _ in 0..64 {
                let mut changed = false;
                for &id in &holders {
                    let row = tables.compute(&graph.nodes[id], &rows, depth);
                    changed |= std::mem::replace(&mut rows[id], row) != row;
                }
                if !changed {
                    break;
                }
            }
            tables.rows.push(rows);
        }
        tables.strides = strides(graph, &holders, &tables.rows[tables.rows.len() - 1]);
        if tables.rows.len() > ROWS {
            let period = (PERIOD..=ROWS / 3).find(|&period| tables.repeats(&holders, period));
            tables.period = period.unwrap_or(PERIOD);
        }
        tables
    }

    /// Growth repeats with the number of record types in a cycle.
    fn repeats(&self, holders: &[usize], period: usize) -> bool {
        let is_steady = |id: usize, depth: usize| {
            let [last, before, first] =
                [0, 1, 2].map(|back| self.rows[depth - back * period][id].reach);
            last + first == 2 * before
        };
        holders.iter().all(|&id| (ROWS - period + 1..=ROWS).all(|depth| is_steady(id, depth)))
    }

    fn compute(&self, node: &Node, rows: &[Row], depth: usize) -> Row {
        let parts = node.parts.iter().map(|&part| rows[part]);
        match node.kind {
            Kind::Leaf | Kind::Product => parts.fold(Row::nothing(depth), Row::both),
            Kind::List => rows[node.parts[0]].repeated(node.lengths, depth),
            Kind::Sum { record: false, .. } => parts.fold(Row::IMPOSSIBLE, Row::either),
            Kind::Sum { record: true, .. } if depth == 0 => Row::IMPOSSIBLE,
            Kind::Sum { record: true, .. } => {
                let bodies = node.parts.iter().map(|&part| self.rows[depth - 1][part]);
                let fitting = bodies.filter(|body| body.direct_min <= self.width);
                fitting.map(|body| self.record(body)).fold(Row::IMPOSSIBLE, Row::either)
            }
        }
    }

    fn record(&self, body: Row) -> Row {
        let (least, most) = (body.least + 1, body.most_with(self.width) + 1);
        let with_children =
            |cost: u64| if cost > 0 && self.width == 0 { NEVER } else { (cost + 1).min(NEVER) };
        let wide = self.wide_here(&body).min(body.wide);
        Row {
            least,
            most,
            reach: with_children(body.reach),
            wide: with_children(wide),
            direct_min: 1,
            direct_max: 1,
            child_min: least,
            child_max: most,
        }
    }

    /// The least for a record's body to be of the wanted width itself.
    pub(super) fn wide_here(&self, body: &Row) -> u64 {
        match body.direct_max.min(self.width) >= self.wanted_width {
            true => body.least.max(times(body.child_min, self.wanted_width)),
            false => NEVER,
        }
    }

    #[inline(always)]
    pub(super) fn row(&self, id: usize, depth: usize) -> Row {
        let rows: &[Box<[Row]>] = &self.rows;
        if depth < rows.len() { rows[depth][id] } else { self.extrapolated(id, depth) }
    }

    /// The same with no copy, for the paths that every record takes. `spare` may come to hold it.
    #[inline(always)]
    pub(super) fn row_in<'a>(
        &'a self,
        spare: &'a mut Option<Row>,
        id: usize,
        depth: usize,
    ) -> &'a Row {
        let rows: &[Box<[Row]>] = &self.rows;
        if depth < rows.len() {
            &rows[depth][id]
        } else {
            spare.insert(self.extrapolated(id, depth))
        }
    }

    #[cold]
    fn extrapolated(&self, id: usize, depth: usize) -> Row {
        let periods = (depth - ROWS).div_ceil(self.period);
        let base = depth - periods * self.period;
        let (last, before) = (self.rows[base][id], self.rows[base - self.period][id]);
        let onward = |last: u64, before: u64| {
            (last + times(last.saturating_sub(before), periods as u64)).min(last.max(TOO_MANY))
        };
        Row {
            most: onward(last.most, before.most),
            reach: onward(last.reach, before.reach),
            child_max: onward(last.child_max, before.child_max),
            ..last
        }
    }
}

fn strides(graph: &Graph, holders: &[usize], rows: &[Row]) -> Box<[u64]> {
    fn gcd(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let mut strides = vec![0; graph.nodes.len()];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &id in holders {
            let node = &graph.nodes[id];
            let possible = || node.parts.iter().copied().filter(|&part| rows[part].least < NEVER);
            let cheapest = possible().map(|part| rows[part].least).min().unwrap_or(0);
            let own = |part: usize| match node.kind {
                Kind::Sum { .. } => rows[part].least - cheapest,
                Kind::List if node.lengths.0 < node.lengths.1 => rows[part].least,
                _ => 0,
            };
            let stride = possible()
                .fold(strides[id], |stride, part| gcd(gcd(stride, strides[part]), own(part)));
            changed |= std::mem::replace(&mut strides[id], stride) != stride;
        }
    }
    strides.into()
}
