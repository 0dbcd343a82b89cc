//! What a skeleton aims at, to be a hazard.

use super::planner::{NODE_CEILING, Planner};
use super::skeleton::Aim;
use super::{Bounds, Extent};
use crate::hazards::{HAZARD_COMB_DEPTH, HAZARD_NODES, HAZARD_WIDTH, HazardShape, Spine};

/// How far hazards go on an unbounded axis. The depth is past any ordinary stack.
pub(super) const CAPS: Extent =
    Extent { depth: NODE_CEILING, nodes: HAZARD_NODES, width: HAZARD_WIDTH, leaves: 0 };

/// The same for a type whose building runs the user's code at each record.
pub(super) const DEEPEST_WITH_CODE: usize = 1_000;

impl HazardShape {
    pub(super) fn aim(self, planner: &Planner, bounds: &Bounds, safe_depth: usize) -> Aim {
        let deepest = planner.depths.1.min(safe_depth);
        match self {
            HazardShape::Smallest | HazardShape::Hollow => planner.smallest(),
            HazardShape::Small => planner.sized(planner.depths.0 + 2, planner.smallest().nodes + 4),
            HazardShape::Widest => {
                let aim = planner.thinnest(planner.depths.0 + 1);
                planner.widened(Aim { spine: Spine::Last, ..aim }, planner.width_cap())
            }
            HazardShape::Chain(depth) => planner.thinnest(depth.min(deepest)),
            HazardShape::Comb(spine) => {
                let longest = if bounds.depth.is_bounded() {
                    deepest
                } else {
                    deepest.min(HAZARD_COMB_DEPTH)
                };
                // Where the nodes are bounded, the siblings have to be paid for in depth.
                let by_nodes = bounds.nodes.max.div_ceil(spine.children());
                let aim = planner.thinnest(longest.min(by_nodes));
                let bushiness = spine.children() as u64;
                let nodes = (aim.nodes.max(aim.depth as u64 * bushiness)).min(planner.most_nodes());
                Aim { nodes, spine, bushiness, ..aim }
            }
            HazardShape::Largest => {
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
