//! Deciding which slots of a container a free draw fills, and what each should aim at.

use super::draw::{Aim, Drawing};
use super::measures::{Measure, Measures, clamped};
use super::plan::{Container, Key};
use plausible_core::internal::{Dice, Fill, Spine};

/// A container's own bound on its length is worth reaching up to here.
const LONGEST_REACHED: usize = 300;

/// One item or entry to be drawn.
#[derive(Debug, Clone, Copy)]
pub struct Pick {
    pub slot: usize,
    /// The values set aside for it, and the most that it could use.
    least: u32,
    most: u32,
    depth: usize,
    width: u32,
    ticket: Option<u32>,
}

pub struct Selection<'a> {
    container: &'a Container,
    measures: &'a Measures,
    aim: Aim,
    fills: bool,
    max: usize,
    pub picks: Vec<Pick>,
    /// For an object, how often each slot is picked.
    uses: Vec<u32>,
    /// The values that the container and its picks use, or have set aside.
    spent: u32,
    /// What the picks that are yet to be drawn could use beyond that, and how many of them could.
    appetite: u64,
    hungry: u64,
}

impl<'a> Selection<'a> {
    pub fn new(
        drawing: &Drawing<'a>,
        dice: &mut Dice,
        shape: usize,
        container: &'a Container,
        aim: Aim,
    ) -> Self {
        let mut selection = Selection {
            container,
            measures: drawing.measures,
            aim,
            fills: drawing.manner.fills,
            max: container.max.min(drawing.measures.width),
            picks: Vec::with_capacity(container.required + 4),
            uses: if container.is_array { Vec::new() } else { vec![0; container.slots.len()] },
            spent: 1,
            appetite: 0,
            hungry: 0,
        };
        let mandatory = if container.is_array { container.min } else { container.required };
        (0..mandatory).for_each(|index| selection.push(container.slot_at(index)));
        if let Some(ticket) = aim.ticket {
            for stop in &drawing.plan.tour.stops[shape] {
                stop.calls(ticket).for_each(|inner| selection.visit(stop.slot, inner));
            }
        }
        selection.pursue_depth(dice);
        selection.pursue_width(dice);
        selection.pad(dice);
        selection.add_extras(drawing, dice);
        selection.place_spine(drawing.manner.spine, dice);
        selection
    }

    fn measure(&self, slot: usize) -> Measure {
        self.measures.place(self.container.slots[slot].place, self.aim.room - 1)
    }

    fn push(&mut self, slot: usize) {
        let Measure { least, most, .. } = self.measure(slot);
        self.picks.push(Pick { slot, least, most, depth: 0, width: 0, ticket: None });
        self.spent = self.spent.saturating_add(least);
        self.appetite += u64::from(most.saturating_sub(least));
        self.hungry += u64::from(most > least);
        if let Some(uses) = self.uses.get_mut(slot) {
            *uses += 1;
        }
    }

    /// Adds this slot of an object, or the next of an array, if that keeps the values within `limit`.
    fn try_push(&mut self, slot: usize, limit: u32) -> bool {
        if self.picks.len() >= self.max {
            return false;
        }
        let slot =
            if self.container.is_array { self.container.slot_at(self.picks.len()) } else { slot };
        let is_free = self
            .uses
            .get(slot)
            .is_none_or(|&uses| (uses as usize) < self.container.slots[slot].copies);
        let least = self.measure(slot).least;
        let fits = is_free && least < u32::MAX && self.spent.saturating_add(least) <= limit;
        if fits {
            self.push(slot);
        }
        fits
    }

    /// A pick of this slot, which is new unless one that `will_do` is there already.
    fn claim(&mut self, slot: usize, will_do: impl Fn(&Pick) -> bool) -> Option<usize> {
        let may_exist = self.uses.get(slot).is_none_or(|&uses| uses > 0);
        let picks = if may_exist { &self.picks[..] } else { &[] };
        if let Some(found) = picks.iter().position(|pick| pick.slot == slot && will_do(pick)) {
            return Some(found);
        }
        while self.try_push(slot, self.aim.cap) {
            let last = self.picks.len() - 1;
            if self.picks[last].slot >= slot {
                return Some(last).filter(|_| self.picks[last].slot == slot);
            }
        }
        None
    }

    fn visit(&mut self, slot: usize, ticket: Option<u32>) {
        if let Some(pick) = self.claim(slot, |pick| pick.ticket.is_none()) {
            self.picks[pick].ticket = ticket;
        }
    }

    /// A pick of one of the slots with the highest score, with this many values set aside for it.
    fn claim_best(
        &mut self,
        dice: &mut Dice,
        reserve: u32,
        score: impl Fn(Measure) -> u32,
    ) -> Option<usize> {
        let slots = &self.container.slots;
        let usable = match self.container.is_array {
            true => (0..slots.len().min(self.max))
                .take_while(|&slot| self.measure(slot).is_live())
                .count(),
            false if self.container.required < self.max => slots.len(),
            false => self.container.required,
        };
        let (mut best, mut best_merit, mut ties) = (None, (1, false), 0);
        for (index, slot) in slots[..usable].iter().enumerate() {
            // What the schema describes comes before what it merely allows.
            let is_described = !matches!(slot.key, Key::Fresh { is_incidental: true, .. });
            let merit = (score(self.measure(index)), is_described);
            if merit > best_merit {
                (best_merit, ties) = (merit, 0);
            }
            ties += u64::from(merit == best_merit);
            if merit == best_merit && dice.one_in(ties) {
                best = Some(index);
            }
        }
        let at = self.claim(best?, |_| true)?;
        let pick = &mut self.picks[at];
        let more = reserve
            .min(pick.most)
            .saturating_sub(pick.least)
            .min(self.aim.cap.saturating_sub(self.spent));
        self.hungry -= u64::from(more > 0 && pick.least + more == pick.most);
        pick.least += more;
        self.spent += more;
        self.appetite -= u64::from(more);
        Some(at)
    }

    fn pursue_depth(&mut self, dice: &mut Dice) {
        let depth = self.aim.depth.saturating_sub(1);
        if depth > 0
            && let Some(pick) =
                self.claim_best(dice, clamped(depth), |inner| inner.deepest.min(clamped(depth)))
        {
            self.picks[pick].depth = depth;
        }
    }

    fn pursue_width(&mut self, dice: &mut Dice) {
        let width = self.aim.width;
        if width == 0 {
            return;
        }
        let live = (0..self.container.slots.len()).filter(|&slot| self.measure(slot).is_live());
        let capacity =
            live.fold(0, |sum, slot| self.container.slots[slot].copies.saturating_add(sum));
        let own = clamped(capacity.min(self.max)).min(width);
        let score = |inner: Measure| {
            if own < width && inner.widest > own { inner.widest.min(width) } else { 0 }
        };
        match self.claim_best(dice, width.saturating_add(1), score) {
            Some(pick) => self.picks[pick].width = width,
            None => self.sweep(0, self.aim.cap, |selection| selection.picks.len() < own as usize),
        }
    }

    /// Adds every slot that fits, starting from one, for as long as more is wanted.
    fn sweep(&mut self, start: usize, limit: u32, wants_more: impl Fn(&Self) -> bool) {
        let count = self.container.slots.len();
        for slot in (start..count).chain(0..start) {
            while wants_more(self) && self.try_push(slot, limit) {}
        }
    }

    /// Brings an object up to its least size: with any slots if there are values to spare, and
    /// otherwise with the smallest.
    fn pad(&mut self, dice: &mut Dice) {
        let min = self.container.min;
        if self.picks.len() < min {
            let lacking = clamped(min - self.picks.len());
            let start = dice.index(self.container.slots.len());
            let limit = self.aim.nodes.min(self.aim.cap).max(self.spent.saturating_add(lacking));
            self.sweep(start, limit, |selection| selection.picks.len() < min);
            self.sweep(0, u32::MAX, |selection| selection.picks.len() < min);
        }
    }

    fn add_extras(&mut self, drawing: &Drawing<'_>, dice: &mut Dice) {
        let (container, manner) = (self.container, drawing.manner);
        let (nodes, length) = (self.aim.nodes.min(self.aim.cap), self.picks.len());
        let optional = container.slots.len() - container.required;
        if manner.spine != Spine::Anywhere && self.aim.depth > 0 {
            let siblings = manner.spine.children();
            return self.sweep(0, self.aim.cap, |selection| selection.picks.len() < siblings);
        }
        if optional == 0 || self.spent >= nodes {
            return;
        }
        let is_bounded = container.is_array && container.max <= LONGEST_REACHED;
        if is_bounded
            && (manner.fill == Some(Fill::Highest)
                || (!self.fills && dice.one_in(8 + container.max as u64)))
        {
            return self.sweep(0, if self.fills { nodes } else { self.aim.cap }, |_| true);
        }
        let room = self.max.min(manner.usual_width).saturating_sub(length) as u64;
        let most = room.min((nodes - self.spent).into());
        let count = if dice.one_in(2) {
            dice.between(0, most)
        } else {
            dice.leaning_low(most.min(1), most)
        };
        for _ in 0..count {
            let slot = container.required + dice.index(optional);
            let is_incidental =
                matches!(container.slots[slot].key, Key::Fresh { is_incidental: true, .. });
            if !is_incidental || dice.one_in(2 * count) {
                self.try_push(slot, nodes);
            }
        }
        if self.fills {
            let is_short =
                |selection: &Self| u64::from(selection.spent) + selection.appetite < nodes.into();
            self.sweep(0, nodes, is_short);
        }
    }

    /// Moves the deep item of an array among the items like it.
    fn place_spine(&mut self, spine: Spine, dice: &mut Dice) {
        let deep =
            self.picks.iter().position(|pick| pick.depth > 0).filter(|_| self.container.is_array);
        let Some(deep) = deep else { return };
        let alike =
            self.picks[deep..].iter().take_while(|pick| pick.slot == self.picks[deep].slot).count();
        let offset = match spine {
            Spine::First => 0,
            Spine::Middle => alike / 2,
            Spine::Last => alike - 1,
            Spine::Anywhere => dice.index(alike),
        };
        self.picks.swap(deep, deep + offset);
    }

    /// The aim for a pick, with its share of the values that are left. Call it once for each, in order.
    pub fn aim_for(&mut self, dice: &mut Dice, pick: Pick) -> Aim {
        let appetite = u64::from(pick.most.saturating_sub(pick.least));
        let spare = u64::from(self.aim.nodes.min(self.aim.cap).saturating_sub(self.spent));
        self.appetite -= appetite;
        let mut share = match self.hungry {
            _ if appetite == 0 => 0,
            0 | 1 => spare,
            hungry => dice.between(0, (2 * spare).div_ceil(hungry).min(spare)),
        };
        self.hungry -= u64::from(appetite > 0);
        if self.fills {
            share = share.max(spare.saturating_sub(self.appetite));
        }
        Aim {
            room: self.aim.room - 1,
            depth: pick.depth,
            cap: pick.least.saturating_add(self.aim.cap.saturating_sub(self.spent)),
            nodes: pick.least + share.min(appetite) as u32,
            width: pick.width,
            ticket: pick.ticket,
        }
    }

    /// Notes how many values a pick turned out to use.
    pub fn settle(&mut self, pick: Pick, used: u32) {
        self.spent = self.spent.saturating_sub(pick.least).saturating_add(used);
    }
}
