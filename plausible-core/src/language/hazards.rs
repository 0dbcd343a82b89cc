//! The members that are tried before any random draw, smallest first.

use super::planner::{NODE_CEILING, Planner};
use super::skeleton::{Aim, Spine};
use super::{Bounds, Extent};
use crate::generator::Fill;

/// How far hazards go on an unbounded axis: past 255, and in depth past any ordinary stack.
pub(super) const CAPS: Extent = Extent { depth: NODE_CEILING, nodes: 512, width: 300, leaves: 0 };

#[derive(Debug, Clone, Copy)]
pub(super) enum Outline {
    Smallest,
    Small,
    Widest,
    /// As deep as allowed but at most this, with nothing off the path.
    Chain(usize),
    /// The same, with siblings at each level.
    Spine(Spine),
    Largest,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Hazard {
    pub(super) outline: Outline,
    pub(super) fill: Fill,
    /// The size of its payloads.
    pub(super) allowance: u64,
}

const fn hazard(outline: Outline, fill: Fill, allowance: u64) -> Hazard {
    Hazard { outline, fill, allowance }
}

pub(super) const OF_PAYLOADS: &[Hazard] = &[
    hazard(Outline::Smallest, Fill::Simplest, 0),
    hazard(Outline::Smallest, Fill::Lowest, 3),
    hazard(Outline::Smallest, Fill::Highest, 3),
    hazard(Outline::Smallest, Fill::Edge(0), 3),
    hazard(Outline::Smallest, Fill::Edge(1), 3),
    hazard(Outline::Smallest, Fill::Edge(2), 3),
    hazard(Outline::Smallest, Fill::Edge(3), 3),
    hazard(Outline::Smallest, Fill::Edge(4), 3),
    hazard(Outline::Smallest, Fill::Highest, 300),
];

pub(super) const OF_TREES: &[Hazard] = &[
    hazard(Outline::Smallest, Fill::Simplest, 0),
    hazard(Outline::Smallest, Fill::Highest, 2),
    hazard(Outline::Small, Fill::Simplest, 0),
    hazard(Outline::Small, Fill::Lowest, 2),
    hazard(Outline::Small, Fill::Highest, 2),
    hazard(Outline::Small, Fill::Edge(0), 2),
    hazard(Outline::Small, Fill::Edge(1), 2),
    hazard(Outline::Small, Fill::Edge(3), 2),
    hazard(Outline::Smallest, Fill::Highest, 300),
    hazard(Outline::Chain(40), Fill::Highest, 1),
    hazard(Outline::Widest, Fill::Simplest, 0),
    hazard(Outline::Largest, Fill::Highest, 1),
    hazard(Outline::Largest, Fill::Lowest, 1),
    // These overflow a test's stack and a main thread's in debug, and are cheaper to shrink than
    // the longest.
    hazard(Outline::Chain(5_000), Fill::Simplest, 0),
    hazard(Outline::Chain(24_000), Fill::Simplest, 0),
    hazard(Outline::Chain(usize::MAX), Fill::Simplest, 0),
    // A recursive call through a later child often needs more stack than one through the first.
    hazard(Outline::Spine(Spine::First), Fill::Simplest, 0),
    hazard(Outline::Spine(Spine::Middle), Fill::Simplest, 0),
    hazard(Outline::Spine(Spine::Last), Fill::Simplest, 0),
];

impl Outline {
    pub(super) fn aim(self, planner: &Planner, bounds: &Bounds, safe_depth: usize) -> Aim {
        let deepest = planner.depths.1.min(safe_depth);
        match self {
            Outline::Smallest => planner.smallest(),
            Outline::Small => planner.sized(planner.depths.0 + 2, planner.smallest().nodes + 4),
            Outline::Widest => {
                let aim = planner.thinnest(planner.depths.0 + 1);
                planner.widened(Aim { spine: Spine::Last, ..aim }, planner.width_cap())
            }
            Outline::Chain(depth) => planner.thinnest(depth.min(deepest)),
            Outline::Spine(spine) => {
                let longest = if bounds.depth.is_bounded() { deepest } else { deepest.min(10_000) };
                // Where the nodes are bounded, the siblings have to be paid for in depth.
                let by_nodes =
                    bounds.nodes.max.div_ceil(if spine == Spine::Middle { 3 } else { 2 });
                let aim = planner.thinnest(longest.min(by_nodes));
                let bushiness = if spine == Spine::Middle { 3 } else { 2 };
                let nodes = (aim.nodes.max(aim.depth as u64 * bushiness)).min(planner.most_nodes());
                Aim { nodes, spine, bushiness, ..aim }
            }
            Outline::Largest => {
                let fits = |depth: &usize| {
                    planner.sized(*depth, u64::MAX).nodes
                        >= planner.node_cap.min(planner.most_nodes())
                };
                let mut depths = std::iter::successors(Some(5), |depth| Some(depth * 2))
                    .take_while(|&depth| depth < deepest);
                planner.sized(depths.find(fits).unwrap_or(deepest), u64::MAX)
            }
        }
    }
}
