//! Choosing what to aim a skeleton at: the depth ladder, the size ramp and the hazards' shapes.

use super::skeleton::{Aim, Skeleton};
use super::tables::{NEVER, PERIOD, TOO_MANY, Tables};
use super::{Bounds, Extent, Interval};
use crate::Gen;
use crate::generator::{Dice, Script, Style};
use crate::graph::Graph;
use crate::hazards::Spine;
use crate::order::{larger, smaller};
use std::sync::Arc;

/// Where an axis is unbounded, random draws stay within these.
pub const SAMPLED_DEPTH: usize = 8;
/// See [`SAMPLED_DEPTH`].
pub const SAMPLED_NODES: usize = 256;
/// See [`SAMPLED_DEPTH`].
pub const SAMPLED_WIDTH: usize = 16;
/// No draw has more records than this, unless a lower bound demands it.
pub const NODE_CEILING: usize = if cfg!(debug_assertions) { 100_000 } else { 600_000 };
/// A language whose smallest member is larger than this is refused.
pub(super) const LARGEST_BUILDABLE: usize = 10_000_000;

/// Plans members of one language, within caps on its unbounded axes.
pub(super) struct Planner {
    graph: Arc<Graph>,
    bounds: Bounds,
    tables: Tables,
    /// The shallowest and the deepest that a member can be.
    pub(super) depths: (usize, usize),
    pub(super) node_cap: u64,
    /// What `depth_near` gives for the first few depths, which every random draw asks about.
    near_depths: Box<[(usize, u64, u64)]>,
    /// A member, for when an aim keeps missing.
    fallback: (Script, Extent),
}

/// Why a language has no planner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Unplannable {
    NoMember,
    /// The tables see no obstacle, but no attempt met every bound.
    NoneFound,
    TooLarge,
}

impl Planner {
    /// The caps apply to unbounded axes, and stretch until the lower bounds can be met.
    pub(super) fn new(
        graph: &Arc<Graph>,
        bounds: Bounds,
        caps: Extent,
    ) -> Result<Planner, Unplannable> {
        if [bounds.depth, bounds.nodes, bounds.width, bounds.len]
            .iter()
            .any(|axis| axis.min > LARGEST_BUILDABLE)
        {
            return Err(Unplannable::TooLarge);
        }
        let cap = |axis: Interval, cap: usize| match axis.is_bounded() {
            true => axis.max.min(axis.min.max(NODE_CEILING)),
            false => cap.max(axis.min + axis.min / 4),
        };
        let (mut depth, mut width) = (cap(bounds.depth, caps.depth), cap(bounds.width, caps.width));
        let node_cap = cap(bounds.nodes, caps.nodes) as u64;
        loop {
            let attempt = Planner::within(graph, bounds, depth, width, node_cap);
            let stretch = |axis: Interval, cap: usize| {
                if axis.is_bounded() || cap > LARGEST_BUILDABLE { cap } else { cap * 2 }
            };
            let wider = (stretch(bounds.depth, depth), stretch(bounds.width, width));
            if !matches!(attempt, Err(Unplannable::NoMember)) || wider == (depth, width) {
                return attempt;
            }
            (depth, width) = wider;
        }
    }

    fn within(
        graph: &Arc<Graph>,
        bounds: Bounds,
        depth: usize,
        width: usize,
        node_cap: u64,
    ) -> Result<Planner, Unplannable> {
        let mut planner = Planner {
            graph: graph.clone(),
            bounds,
            tables: Tables::new(graph, depth, width as u64, bounds.width.min.max(1) as u64),
            depths: (0, 0),
            near_depths: Box::default(),
            node_cap,
            fallback: Default::default(),
        };
        let near = |from: usize| {
            (from..=depth.min(from + PERIOD)).find(|&depth| planner.nodes_at(depth).is_some())
        };
        // Too few records at small depths, and too many at large ones, with a stretch between.
        let can_fill = |depth| {
            let row = planner.tables.row(graph.root, depth);
            row.least < NEVER
                && row.most >= bounds.nodes.min as u64
                && (bounds.width.min == 0 || row.wide < NEVER)
        };
        let first = first_where(bounds.depth.min, depth, can_fill);
        let shallowest =
            (first..=depth.min(first + 8 * PERIOD)).find_map(near).ok_or(Unplannable::NoMember)?;
        let deepest = first_where(shallowest, depth, |depth| near(depth).is_none()) - 1;
        planner.depths = (shallowest, deepest);
        planner.near_depths = (0..=32).map(|depth| planner.depth_near(depth)).collect();
        planner.fallback = planner.find_member()?;
        Ok(planner)
    }

    /// The fewest and most records of a member of just this depth.
    fn nodes_at(&self, depth: usize) -> Option<(u64, u64)> {
        let row = self.tables.row(self.graph.root, depth);
        let wide = if self.bounds.width.min > 0 { row.wide } else { 0 };
        let mut least = row.reach.max(wide).max(self.bounds.nodes.min as u64);
        let stride = self.tables.strides[self.graph.root];
        if stride > 1 && least < NEVER {
            least += (stride - (least - row.least) % stride) % stride;
        }
        let most = row.most.min(self.bounds.nodes.max as u64);
        (least <= most && least < TOO_MANY).then_some((least, most))
    }

    /// The depth nearest to `wanted` that a member can have, with its fewest and most records.
    fn depth_near(&self, wanted: usize) -> (usize, u64, u64) {
        if wanted < self.near_depths.len() {
            return self.near_depths[wanted];
        }
        let wanted = wanted.clamp(self.depths.0, self.depths.1);
        let mut downward = (self.depths.0..=wanted).rev();
        let found = downward
            .find_map(|depth| self.nodes_at(depth).map(|(least, most)| (depth, least, most)));
        found.expect("the shallowest depth is possible")
    }

    pub(super) fn width_cap(&self) -> u64 {
        self.tables.width
    }

    pub(super) fn can_be_wider_than(&self, width: u64) -> bool {
        let records = self.graph.nodes.iter().filter(|node| node.is_record());
        let mut bodies = records.flat_map(|record| &record.parts);
        self.most_nodes() > width
            && bodies.any(|&body| {
                self.tables.row(body, self.depths.1.saturating_sub(1)).direct_max > width
            })
    }

    /// The most records that a member can have, if that is within the caps.
    pub(super) fn most_nodes(&self) -> u64 {
        self.depth_near(self.depths.1).2
    }

    /// The member with the fewest records at about this depth.
    pub(super) fn thinnest(&self, depth: usize) -> Aim {
        let (depth, nodes, _) = self.depth_near(depth);
        Aim {
            nodes,
            depth,
            reach: true,
            wide: self.bounds.width.min as u64,
            spine: Spine::First,
            bushiness: 1,
        }
    }

    pub(super) fn smallest(&self) -> Aim {
        let depths = self.depths.0..=self.depths.1.min(self.depths.0 + PERIOD);
        depths
            .map(|depth| self.thinnest(depth))
            .min_by_key(|aim| aim.nodes)
            .expect("a depth is possible")
    }

    /// As close to `nodes` records as this depth allows.
    pub(super) fn sized(&self, depth: usize, nodes: u64) -> Aim {
        let (depth, least, most) = self.depth_near(depth);
        let nodes = larger(least, smaller(nodes, smaller(self.node_cap, most)));
        let wide = self.bounds.width.min as u64;
        Aim { nodes, depth, reach: true, wide, spine: Spine::Anywhere, bushiness: 4 }
    }

    /// Gives the aim a record of this width, as far as there are records for it.
    pub(super) fn widened(&self, aim: Aim, width: u64) -> Aim {
        let (_, least, most) = self.depth_near(aim.depth);
        let child = self.tables.row(self.graph.root, aim.depth).child_min.min(4);
        let nodes = aim.nodes.max(least + width * child).min(most).min(self.node_cap.max(least));
        Aim { nodes, wide: aim.wide.max(width.min(nodes - least + 1)), ..aim }
    }

    fn find_member(&self) -> Result<(Script, Extent), Unplannable> {
        let smallest = self.smallest();
        if smallest.nodes > LARGEST_BUILDABLE as u64 {
            return Err(Unplannable::TooLarge);
        }
        let (mut dice, mut script) = (Dice::new(0), Script::default());
        let mut aim = smallest;
        for tried in 0..(2_000_000 / smallest.nodes.max(1)).clamp(8, 2_000) {
            let extent = Skeleton::run(
                &self.graph,
                &self.tables,
                aim,
                Style::VARIED,
                &mut dice,
                &mut script,
            );
            if self.bounds.admit(extent) {
                return Ok((script, extent));
            }
            let depth = dice.leaning_low(self.depths.0 as u64, self.depths.1 as u64) as usize;
            let nodes =
                dice.leaning_low(smallest.nodes, smallest.nodes + tried * smallest.nodes.max(4));
            aim = Aim { bushiness: 1 << dice.below(6), ..self.sized(depth, nodes) };
        }
        Err(Unplannable::NoneFound)
    }

    /// Loads the generator with the script of a member, and returns that member's measures.
    pub(super) fn plan(&self, g: &mut Gen, mut aim: Aim) -> Extent {
        let Gen { style, dice, script, .. } = g;
        for tried in 0..12 {
            let extent = Skeleton::run(&self.graph, &self.tables, aim, *style, dice, script);
            if self.bounds.admit(extent) {
                return extent;
            }
            aim.spine = Spine::Anywhere;
            if tried >= 3 {
                aim = self.sized(aim.depth, aim.nodes + dice.below(aim.nodes + 1));
            }
        }
        script.clone_from(&self.fallback.0);
        self.fallback.1
    }

    pub(super) fn random_aim(&self, g: &mut Gen, deepest: usize) -> Aim {
        let size = g.size();
        // A size of 100 reaches the caps, and a smaller `max_size` stays short of them.
        let scaled = |cap: u64| (cap * smaller(size, 100)).div_ceil(100);
        let mut roll = g.dice.spare();
        let kind = roll.below(16);
        // Small shapes of every depth, since a bug often needs one shape and certain values.
        if matches!(kind, 1..=7) && self.bounds.depth.min <= 1 {
            let (fewest, roomy) = (self.depth_near(0).1, self.sized(5, u64::MAX));
            let nodes = smaller(fewest + 1 + roll.below(2 + scaled(9)), roomy.nodes);
            return Aim { nodes, reach: false, bushiness: 3, ..roomy };
        }
        let rung = self.rung(g.case_index(), size, larger(g.max_size(), 1), &mut g.dice);
        let (depth, least, most) = self.depth_near(rung.min(g.safe_depth()).min(deepest));
        let dice = &mut g.dice;
        let cap = scaled(thinned(self.node_cap, SAMPLED_NODES as u64, dice));
        let cap = larger(least, smaller(cap, most));
        let nodes = match roll.below(8) {
            0 => cap,
            1 => dice.between(least, cap),
            _ => dice.leaning_low(least, cap),
        };
        let width = scaled(thinned(self.tables.width, 2 * SAMPLED_WIDTH as u64, dice));
        let bushiness = dice.leaning_low(1, larger(width, 2));
        let aim = Aim { nodes, bushiness, ..self.sized(depth, nodes) };
        if kind == 0 { self.widened(aim, width) } else { aim }
    }

    /// Climbs 1, 2, 4 ... to the deepest, one rung a case, and sometimes stops between two rungs.
    fn rung(&self, index: u64, size: u64, max_size: u64, dice: &mut Dice) -> usize {
        let (shallowest, deepest) = (self.depths.0 as u64, self.depths.1 as u64);
        let span = thinned(deepest - shallowest + 1, 64, dice);
        let rungs = u64::from(span.next_power_of_two().ilog2()) + 1;
        let climbed = (rungs * size.min(max_size)).div_ceil(max_size).max(1);
        let rung = (1u64 << (index % climbed)).min(span);
        let offset = match dice.below(3) {
            _ if rung == 1 && span > 2 && !dice.one_in(4) => dice.between(2, span.min(5)),
            0 => dice.between(rung / 2 + 1, rung),
            _ => rung,
        };
        (shallowest + offset - 1) as usize
    }
}

/// Reaches `cap` rarely enough that the average stays within a few times `usual`.
fn thinned(cap: u64, usual: u64, dice: &mut Dice) -> u64 {
    let mut limit = usual * 2;
    while limit < cap && dice.one_in(2) {
        limit *= 2;
    }
    limit.min(cap)
}

/// The first number in `low..=high` that passes a monotone test, or `high + 1`.
fn first_where(mut low: usize, high: usize, test: impl Fn(usize) -> bool) -> usize {
    let mut end = high + 1;
    while low < end {
        let middle = low + (end - low) / 2;
        if test(middle) { end = middle } else { low = middle + 1 }
    }
    low
}
