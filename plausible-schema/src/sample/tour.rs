//! A short series of documents that together have every property, listed value and branch.
//!
//! Random draws find the corners of a large schema slowly. A tour gives each place a number of
//! tickets: a place spends one on each of its shapes' visits, and a container passes tickets to all
//! its slots at once. A ticket is only a number, so a draw needs no memory of earlier ones.

use super::plan::{Container, Form, Grammar, Key, Place, Standing};
use crate::hash::Set;
use std::collections::VecDeque;

/// Slots are spread over this many tickets, so that no one document has them all.
const WINDOW: u32 = 28;
/// A document should hold about this many of the things to be visited.
const THINGS_PER_VISIT: u32 = 48;
/// A slot that repeats is given copies until it needs no more tickets than this.
const VISITS_PER_LIST: u32 = 4;
const MOST_COPIES: u32 = 24;
const MOST_TICKETS: usize = 4_096;

pub struct Tour {
    /// For each place and ticket: a shape, and the ticket to show it.
    pub turns: Vec<Vec<(usize, u32)>>,
    /// For each shape.
    pub stops: Vec<Vec<Stop>>,
}

/// A slot that a shape's tickets `first..first + visits` must fill.
pub struct Stop {
    pub slot: usize,
    first: u32,
    visits: u32,
    copies: u32,
    /// The tickets of the slot's place, or none if it is toured from elsewhere.
    tickets: u32,
}

impl Stop {
    /// One item for each copy that this ticket calls for, with the ticket to pass on.
    pub fn calls(&self, ticket: u32) -> impl Iterator<Item = Option<u32>> {
        let visit = ticket.checked_sub(self.first).filter(|&visit| visit < self.visits);
        let start = visit.unwrap_or(0) * self.copies;
        let end = visit.map_or(0, |_| (start + self.copies).min(self.tickets.max(1)));
        (start..end).map(|inner| (inner < self.tickets).then_some(inner))
    }
}

/// How many tickets something needs, and how many things they visit.
#[derive(Clone, Copy, Default)]
struct Need {
    tickets: u32,
    things: u32,
}

impl Tour {
    pub fn new(grammar: &Grammar) -> Tour {
        let mut tour = Tour {
            turns: vec![Vec::new(); grammar.places.len()],
            stops: grammar.shapes.iter().map(|_| Vec::new()).collect(),
        };
        let order = tour.assign_places(grammar);
        let mut needs = vec![Need::default(); grammar.places.len()];
        for &place in order.iter().rev() {
            needs[place] = tour.schedule(grammar, place, &needs);
        }
        tour
    }

    pub fn length(&self) -> u32 {
        self.turns[0].len() as u32
    }

    /// Makes a stop of each slot that adds something to its place, and has each place toured from
    /// the first stop that reaches it. Gives the places, each before those that it tours.
    fn assign_places(&mut self, grammar: &Grammar) -> Vec<Place> {
        let (mut order, mut waiting) = (Vec::new(), VecDeque::from([0]));
        let mut is_reached = vec![false; grammar.places.len()];
        is_reached[0] = true;
        while let Some(place) = waiting.pop_front() {
            order.push(place);
            let (mut keys, mut edges) = (Set::default(), Set::default());
            let mut shapes: Vec<usize> = grammar.places[place].clone().collect();
            shapes.sort_by_key(|&shape| grammar.shapes[shape].standing != Standing::Branch);
            for shape in shapes {
                let Form::Container(container) = &grammar.shapes[shape].form else { continue };
                let standing = grammar.shapes[shape].standing;
                for (index, slot) in container.slots.iter().enumerate() {
                    let (key, origin) = match &slot.key {
                        Key::Fresh { is_incidental: true, .. } => continue,
                        _ if standing == Standing::Incidental => continue,
                        Key::Named { name, origin } => ((Some(&**name), 0), *origin),
                        Key::Position => ((None, index + 1), 0),
                        Key::Fresh { .. } => ((None, 0), 0),
                    };
                    let (is_new_key, is_new_edge) =
                        (keys.insert(key), edges.insert((key, origin, slot.place)));
                    if is_new_key || (is_new_edge && standing == Standing::Branch) {
                        let is_owner = !std::mem::replace(&mut is_reached[slot.place], true);
                        waiting.extend(is_owner.then_some(slot.place));
                        let tickets = is_owner.into();
                        self.stops[shape].push(Stop {
                            slot: index,
                            first: 0,
                            visits: 1,
                            copies: 1,
                            tickets,
                        });
                    }
                }
            }
        }
        order
    }

    /// Orders a place's tickets so that the early ones visit the most.
    fn schedule(&mut self, grammar: &Grammar, place: Place, needs: &[Need]) -> Need {
        let (mut turns, mut things) = (Vec::new(), 0u32);
        for index in grammar.places[place].clone() {
            let shape = &grammar.shapes[index];
            let need = match &shape.form {
                _ if shape.standing == Standing::Incidental => continue,
                Form::Scalars(values) => {
                    Need { tickets: values.len() as u32, things: values.len() as u32 }
                }
                Form::Container(container) if !self.stops[index].is_empty() => {
                    spread(container, &mut self.stops[index], needs, place == 0)
                }
                Form::Constant(..) => Need { tickets: 1, things: 1 },
                _ if shape.standing == Standing::Variation => continue,
                _ => Need { tickets: 1, things: 1 },
            };
            things = things.saturating_add(need.things);
            // Later tickets of a shape are left with only its longest lists.
            let gain = |ticket: u32| {
                f64::from(need.things) / f64::from(need.tickets)
                    * (1.5 - f64::from(ticket) / f64::from(need.tickets))
            };
            turns.extend((0..need.tickets).map(|ticket| (gain(ticket), index, ticket)));
        }
        turns.sort_by(|a, b| b.0.total_cmp(&a.0));
        turns.truncate(MOST_TICKETS);
        self.turns[place] = turns.into_iter().map(|(_, shape, ticket)| (shape, ticket)).collect();
        Need { tickets: self.turns[place].len() as u32, things }
    }
}

/// Gives each stop its run of tickets.
fn spread(container: &Container, stops: &mut [Stop], needs: &[Need], is_root: bool) -> Need {
    let spare = container.max.saturating_sub(container.required).clamp(1, 1 << 16) as u32;
    let (mut longest, mut load, mut things) = (1, 0u32, 1u32);
    for stop in stops.iter_mut() {
        let slot = &container.slots[stop.slot];
        let inner = if stop.tickets > 0 { needs[slot.place] } else { Need::default() };
        let most_copies = slot.copies.min(MOST_COPIES as usize) as u32;
        stop.tickets = inner.tickets;
        stop.copies = inner.tickets.div_ceil(VISITS_PER_LIST).min(most_copies).min(spare).max(1);
        stop.visits = inner.tickets.div_ceil(stop.copies).max(1);
        longest = longest.max(stop.visits);
        things = things.saturating_add(inner.things + 1);
        if stop.slot >= container.required {
            load = load.saturating_add(stop.visits * stop.copies);
        }
    }
    let crowded = if container.is_array { 0 } else { load.div_ceil(spare) };
    let unhurried = if is_root { (things / THINGS_PER_VISIT).min(WINDOW) } else { 0 };
    let tickets = longest.max(crowded).max(unhurried);
    let window = if crowded > 1 { tickets } else { tickets.min(WINDOW) };
    let mut next = 0;
    for stop in stops.iter_mut().filter(|stop| stop.visits < window) {
        stop.first = if next + stop.visits > window { 0 } else { next };
        next = stop.first + stop.visits;
    }
    Need { tickets, things }
}
