//! How large a member we can afford to build, found by building a few small ones.
//!
//! A level of an enum with many variants takes kilobytes of stack in a debug build, and a record
//! with many fields takes as many tokens. Running out of either would be blamed on the claim.

use super::planner::Planner;
use crate::bounds::Bounds;
use crate::generator::{Context, Fill, Source};
use crate::hazards::{HazardShape, Spine};
use crate::walk::{Frame, Leaf, Observer};
use crate::{Gen, stack};

/// Members are measured at this depth, and none is refused that is no deeper.
pub(super) const TRIAL_DEPTH: usize = 24;
/// The longest tape of one member. Shrinking holds a few copies, at 32 bytes a token.
const MOST_TOKENS: usize = if usize::BITS >= 64 { 6_000_000 } else { 1_000_000 };
/// The share of the stack that building may take. Dropping cannot be measured, and gets the rest.
const STACK_SHARE: usize = 3;
/// The share of the stack that planning leaves free. It drops nothing deep, so this is only a margin.
const PLANNING_MARGIN: usize = 8;

#[derive(Debug, Clone, Copy)]
pub(super) struct Affordable {
    pub(super) depth: usize,
    pub(super) nodes: u64,
}

/// Builds the scripted member, and shows it to the observer.
pub(super) type Trial<'a> = &'a dyn Fn(&mut Gen, &mut dyn Observer);

impl Affordable {
    pub(super) const ANYTHING: Affordable = Affordable { depth: usize::MAX, nodes: u64::MAX };

    pub(super) fn measure(planner: &Planner, bounds: &Bounds, trial: Trial<'_>) -> Affordable {
        let mut affordable = Affordable::ANYTHING;
        let combs = [Spine::First, Spine::Middle, Spine::Last].map(HazardShape::Comb);
        for shape in [HazardShape::Chain(TRIAL_DEPTH)].into_iter().chain(combs) {
            let mut g = Gen::new(Context::PLAIN);
            (g.source, g.recording) = (Source::Fill(Fill::Simplest), true);
            let extent = planner.plan(&mut g, shape.aim(planner, bounds, TRIAL_DEPTH));
            let mut lowest = Lowest(stack::position());
            let top = lowest.0;
            let planning = top.saturating_sub(g.script.deepest_frame.unwrap_or(top));
            trial(&mut g, &mut lowest);
            let building = top - lowest.0.min(g.findings.lowest_frame.unwrap_or(top));
            let levels_in = |room: usize, used: usize| room / (used / extent.depth.max(1) + 1);
            let by_stack = levels_in(stack::size() / STACK_SHARE, building)
                .min(levels_in(stack::size() - stack::size() / PLANNING_MARGIN, planning));
            let by_tape = |count: usize| MOST_TOKENS / (g.tape.len() / count.max(1) + 1);
            // A comb's siblings are counted in its nodes, and a chain has none.
            let by_tape_in_depth = by_tape(if let HazardShape::Chain(_) = shape {
                extent.depth
            } else {
                extent.nodes
            });
            affordable.depth =
                affordable.depth.min(by_stack).min(by_tape_in_depth).max(TRIAL_DEPTH);
            affordable.nodes = affordable.nodes.min(by_tape(extent.nodes) as u64);
        }
        affordable
    }
}

/// Notes how far down the stack a walk goes.
struct Lowest(usize);

impl Observer for Lowest {
    fn open(&mut self, _: Frame) {
        self.0 = self.0.min(stack::position());
    }

    fn close(&mut self) {}

    fn leaf(&mut self, _: Leaf<'_>) {}
}
