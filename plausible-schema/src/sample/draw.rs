//! Drawing one value from a plan.
//!
//! A free draw steers by an [`Aim`], with dice that are not recorded. The tape gets only the shape,
//! the slots and the payloads, and any edit of it draws some member.

use super::measures::{Measure, Measures, clamped};
use super::plan::{Form, Place, Plan, Shape, Standing};
use plausible_core::Gen;
use plausible_core::internal::{Fill, Spine};
use serde_json::Value;

/// No value is drawn deeper than this.
pub const DEEPEST: usize = 100_000;
/// A backstop for dictated choices, which can ask for anything.
const MOST_NODES: u32 = 4_000_000;

/// What a free draw tries to make of one value.
#[derive(Debug, Clone, Copy)]
pub struct Aim {
    /// The depth that it must not pass, and the depth that it should reach.
    pub room: usize,
    pub depth: usize,
    /// The values that it must not pass, and the values that it may spend.
    pub cap: u32,
    pub nodes: u32,
    /// The width that it should reach somewhere.
    pub width: u32,
    pub ticket: Option<u32>,
}

impl Aim {
    pub fn smallest(room: usize) -> Aim {
        Aim { room, depth: 0, cap: u32::MAX, nodes: 0, width: 0, ticket: None }
    }
}

/// What holds throughout a free draw.
#[derive(Debug, Clone, Copy)]
pub struct Manner {
    /// The extreme that payloads take, unless they are random.
    pub fill: Option<Fill>,
    /// Whether to spend all the values that the aim allows.
    pub fills: bool,
    /// The widest that a container is made for no particular reason.
    pub usual_width: usize,
    /// Unless it is anywhere, each container on the deepest path has siblings for it.
    pub spine: Spine,
}

pub struct Drawing<'a> {
    pub plan: &'a Plan,
    pub measures: &'a Measures,
    pub manner: Manner,
    /// The values drawn so far.
    pub nodes: u32,
}

impl Drawing<'_> {
    /// `None` if dictated choices run past a limit.
    pub fn value(&mut self, g: &mut Gen, place: Place, aim: Aim) -> Option<Value> {
        g.in_record(place as u32, |g| self.unbracketed(g, place, aim))
    }

    pub fn unbracketed(&mut self, g: &mut Gen, place: Place, aim: Aim) -> Option<Value> {
        self.nodes += 1;
        let (index, ticket) = self.shape(g, place, aim).filter(|_| self.nodes < MOST_NODES)?;
        let fill = self.manner.fill;
        Some(match &self.plan.grammar.shapes[index].form {
            Form::Scalars(values) => {
                let preferred = match (ticket, fill) {
                    (Some(ticket), _) => ticket as usize,
                    (None, Some(Fill::Simplest | Fill::Lowest)) => 0,
                    (None, Some(Fill::Highest)) => values.len() - 1,
                    (None, _) => g.dice().index(values.len()),
                };
                values[choose(g, values.len(), preferred)].clone()
            }
            Form::Constant(value, extent) => {
                self.nodes += clamped(extent.nodes - 1);
                value.clone()
            }
            Form::Grid(grid) => grid.draw(g, fill),
            Form::Floats(floats) => floats.draw(g, fill),
            Form::Text(texts) => texts.draw(g, fill).into(),
            Form::Container(container) => {
                self.container(g, index, container, Aim { ticket, ..aim })?
            }
        })
    }

    /// A shape that has a member within the aim's room, and the ticket to show it.
    fn shape(&self, g: &mut Gen, place: Place, aim: Aim) -> Option<(usize, Option<u32>)> {
        let shapes = self.plan.grammar.places[place].clone();
        let measure = |index| self.measures.shape(index, aim.room);
        let turn = aim.ticket.and_then(|ticket| self.plan.tour.turns[place].get(ticket as usize));
        let turn =
            turn.filter(|(index, _)| measure(*index).is_live() && measure(*index).least <= aim.cap);
        let preferred = match turn {
            Some(&(index, _)) => index,
            None if shapes.len() > 1 && g.is_free() => self.best_shape(g, place, aim),
            None => shapes.start,
        };
        let chosen = shapes.start + choose(g, shapes.len(), preferred - shapes.start);
        if shapes.contains(&chosen) && measure(chosen).is_live() {
            return Some((chosen, turn.map(|turn| turn.1)));
        }
        let smallest = shapes.min_by_key(|&index| measure(index).least)?;
        measure(smallest).is_live().then_some((smallest, None))
    }

    /// A weighted choice among the shapes that serve the aim best.
    fn best_shape(&self, g: &mut Gen, place: Place, aim: Aim) -> usize {
        let is_plainest = self.manner.fill == Some(Fill::Simplest);
        let merit = |measure: Measure| {
            (
                measure.is_live() && measure.least <= aim.cap,
                measure.deepest.min(clamped(aim.depth)),
                measure.widest.min(aim.width),
                !measure.least.saturating_sub(aim.nodes),
                if self.manner.fills { measure.most.min(aim.nodes) } else { 0 },
            )
        };
        let shapes = self.plan.grammar.places[place].clone();
        let (mut best, mut best_merit, mut total) =
            (shapes.start, merit(self.measures.shape(shapes.start, aim.room)), 0);
        for index in shapes {
            let merit = merit(self.measures.shape(index, aim.room));
            if merit > best_merit {
                (best_merit, total) = (merit, 0);
            }
            if merit == best_merit && !(is_plainest && total > 0 && aim.depth == 0) {
                let weight = weight(&self.plan.grammar.shapes[index], aim);
                total += weight;
                if g.dice().below(total) < weight {
                    best = index;
                }
            }
        }
        best
    }
}

fn weight(shape: &Shape, aim: Aim) -> u64 {
    let standing = match shape.standing {
        Standing::Branch => 24,
        Standing::Variation => 8,
        Standing::Incidental => 1,
    };
    standing
        * match &shape.form {
            Form::Scalars(values) => 1 + values.len().min(12) as u64 / 2,
            Form::Container(_) if aim.nodes > 2 => 6,
            _ => 2,
        }
}

/// A choice of one is no choice, and stays off the tape.
pub fn choose(g: &mut Gen, count: usize, preferred: usize) -> usize {
    if count > 1 { g.choose_preferring(count, preferred) } else { 0 }
}
