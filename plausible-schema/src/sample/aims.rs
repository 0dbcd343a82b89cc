//! What each draw sets out to make: a hazard, a stop on the tour, or a rung of the depth ladder.

use super::draw::{Aim, DEEPEST, Manner};
use super::measures::{Measure, Measures, clamped};
use crate::limits::MEMBER_SIZE;
use plausible_core::Gen;
use plausible_core::internal::{
    Bounds, HAZARD_COMB_DEPTH, HAZARD_NODES, HAZARD_WIDTH, Hazard, HazardShape, SAMPLED_DEPTH,
    SAMPLED_NODES, SAMPLED_WIDTH, Spine, Subjects,
};

/// How far any draw goes toward an upper bound.
const CEILING: usize = 100_000;
/// The same for a random draw, of which there are many.
const RANDOM_CEILING: usize = 2_000;
/// A document on the tour stays well within what parsers read.
const TOURED_DEPTH: usize = 64;

/// A language, as far as aiming needs to know it.
pub struct Aiming<'a> {
    pub bounds: Bounds,
    pub measures: &'a Measures,
    pub tour_length: u32,
}

/// A stated bound, up to a ceiling, or else the cap for an axis with none.
fn limit(stated: usize, cap: usize, ceiling: usize) -> usize {
    if stated == usize::MAX { cap } else { stated.min(ceiling) }
}

impl Aiming<'_> {
    fn root(&self, room: usize) -> Measure {
        self.measures.place(0, room)
    }

    /// The least aim that can meet the bounds.
    fn floor(&self) -> (Aim, Manner) {
        let Bounds { depth, nodes, width, .. } = self.bounds;
        let (cap, wide, many) =
            (clamped(nodes.max).min(u32::MAX - 1), clamped(width.min), clamped(nodes.min));
        let is_enough =
            |root: Measure| root.least <= cap && root.widest >= wide && root.most >= many;
        let room =
            self.measures.least_room(is_enough).unwrap_or(nodes.min).max(depth.min).min(depth.max);
        let aim = Aim { room, depth: depth.min, cap, nodes: many, width: wide, ticket: None };
        let usual_width = limit(width.max, SAMPLED_WIDTH, RANDOM_CEILING).max(width.min);
        (aim, Manner { fill: None, fills: nodes.min > 1, usual_width, spine: Spine::Anywhere })
    }

    /// The aim with room for a depth, within the bounds.
    fn with_room(&self, aim: Aim, room: usize) -> Aim {
        Aim { room: aim.room.max(room.min(self.bounds.depth.max)), ..aim }
    }

    fn with_depth(&self, aim: Aim, depth: usize) -> Aim {
        let aim = self.with_room(aim, depth);
        Aim { depth: aim.depth.max(depth.min(self.root(aim.room).deepest as usize)), ..aim }
    }

    fn with_nodes(&self, aim: Aim, nodes: usize) -> Aim {
        Aim { nodes: aim.nodes.max(clamped(nodes)).min(aim.cap), ..aim }
    }

    /// For a draw whose choices are dictated, only the room counts.
    pub fn dictated(&self) -> (Aim, Manner) {
        (Aim::smallest(self.bounds.depth.max.min(DEEPEST)), self.floor().1)
    }

    /// An earlier try missed the bounds, so this one keeps closer to them.
    pub fn again(&self, g: &mut Gen, tried: u32) -> (Aim, Manner) {
        let (aim, manner) = self.floor();
        let aim =
            self.with_room(aim, aim.room + g.dice().leaning_low(0, (tried + 2).into()) as usize);
        (aim, Manner { usual_width: 1 + g.dice().index(manner.usual_width), ..manner })
    }

    pub fn hazard(&self, index: usize, safe_depth: usize) -> (Aim, Manner) {
        let hazards = Subjects::Documents.hazards();
        let Hazard { shape, fill, .. } = hazards[index % hazards.len()];
        let (floor, manner) = self.floor();
        let mut manner = Manner { fill: Some(fill), ..manner };
        let Bounds { depth, nodes, width, .. } = self.bounds;
        let deepest = safe_depth.min(DEEPEST).min(nodes.max);
        let aim = match shape {
            HazardShape::Smallest => self.with_room(floor, SAMPLED_DEPTH),
            HazardShape::Hollow => self.with_depth(floor, 1),
            HazardShape::Small => {
                let aim = self.with_depth(floor, floor.room + 2);
                manner.fills = true;
                self.with_nodes(aim, (self.root(aim.room).least as usize).saturating_add(12))
            }
            HazardShape::Widest => {
                let most = limit(width.max, HAZARD_WIDTH, CEILING).min(nodes.max - 1);
                let widest = self.root(depth.max).widest.min(clamped(most)).max(floor.width);
                let room = self.measures.least_room(|root| root.widest >= widest);
                Aim { width: widest, ..self.with_room(floor, room.unwrap_or(0)) }
            }
            HazardShape::Largest => {
                manner.fills = true;
                self.with_nodes(
                    self.with_room(floor, SAMPLED_DEPTH),
                    limit(nodes.max, HAZARD_NODES, CEILING),
                )
            }
            HazardShape::Chain(length) => self.with_depth(floor, length.min(deepest)),
            HazardShape::Comb(spine) => {
                manner.spine = spine;
                let paid_for = nodes.max / spine.children();
                self.with_depth(
                    floor,
                    limit(depth.max, HAZARD_COMB_DEPTH, DEEPEST).min(deepest).min(paid_for),
                )
            }
        };
        (aim, manner)
    }

    pub fn random(&self, g: &mut Gen) -> (Aim, Manner) {
        let (floor, manner) = self.floor();
        if let Some(ticket) = self.ticket(g.case_index()) {
            let aim = self.with_room(floor, TOURED_DEPTH.min(g.safe_depth()));
            return (Aim { ticket: Some(ticket), ..aim }, manner);
        }
        let Bounds { depth, nodes, .. } = self.bounds;
        let top =
            limit(depth.max, SAMPLED_DEPTH, RANDOM_CEILING).min(g.safe_depth()).min(nodes.max);
        let top = top.max(floor.room).min(self.root(usize::MAX).deepest as usize);
        // A size of 100 reaches the caps, and a smaller `max_size` stays short of them.
        let size = g.size().min(100);
        let scaled = |cap: usize| (cap as u64 * size).div_ceil(100);
        let (dice, rungs) = (g.dice(), u64::from(top.max(1).next_power_of_two().ilog2()) + 1);
        let rung = top.min(1 << dice.below((rungs * (size + 25)).div_ceil(100).min(rungs)));
        let aim = match dice.below(8) {
            0..=2 => self.with_depth(floor, rung),
            3 => self.with_depth(floor, dice.between(0, rung as u64) as usize),
            4 => self.with_room(floor, rung),
            _ => self.with_room(floor, top.min(SAMPLED_DEPTH)),
        };
        let least = u64::from(self.root(aim.room).least).min(MEMBER_SIZE);
        let most = scaled(limit(nodes.max, SAMPLED_NODES, RANDOM_CEILING)).max(least);
        let nodes = if dice.one_in(16) { most } else { dice.leaning_low(least, most) };
        let usual_width = scaled(manner.usual_width).max(2) as usize;
        (self.with_nodes(aim, nodes as usize), Manner { usual_width, ..manner })
    }

    /// The tour takes most of the first cases, half of the next until it is done, and then a few.
    fn ticket(&self, index: u64) -> Option<u32> {
        const EAGER_CASES: u64 = 64;
        let length = u64::from(self.tour_length);
        let ticket = match index {
            ..EAGER_CASES => (!index.is_multiple_of(8)).then(|| index - index / 8 - 1),
            _ => (index % 2 == 1).then(|| EAGER_CASES / 8 * 7 + (index - EAGER_CASES) / 2),
        };
        let again = || (index % 16 == 15 && length > 0).then(|| index / 16 % length);
        ticket.filter(|&ticket| ticket < length).or_else(again).map(|ticket| ticket as u32)
    }
}
