//! Drawing arrays and objects.

use super::draw::{Aim, Drawing, choose};
use super::plan::{Container, Key};
use super::selection::Selection;
use crate::hash::Set;
use plausible_core::Gen;
use serde_json::{Map, Value};

/// Draws of an item or a key that has to differ from the others.
const TRIES: u32 = 6;

impl<'a> Drawing<'a> {
    pub fn container(
        &mut self,
        g: &mut Gen,
        shape: usize,
        container: &'a Container,
        aim: Aim,
    ) -> Option<Value> {
        let selection = g.is_free().then(|| Selection::new(self, g.dice(), shape, container, aim));
        let mut parts = Parts { container, selection, room: aim.room - 1, label: shape as u32 };
        if container.is_array { self.array(g, &mut parts) } else { self.object(g, &mut parts) }
    }

    /// Draws the nth part from this slot, with the aim that was selected for it.
    fn part<T>(
        &mut self,
        g: &mut Gen,
        parts: &mut Parts<'_>,
        (nth, slot): (usize, usize),
        draw: impl FnOnce(&mut Self, &mut Gen, Aim) -> T,
    ) -> T {
        let Some(selection) =
            parts.selection.as_mut().filter(|selection| nth < selection.picks.len())
        else {
            return draw(self, g, Aim::smallest(parts.room));
        };
        let (pick, before) = (selection.picks[nth], self.nodes);
        let aim = selection.aim_for(g.dice(), pick);
        let part = draw(self, g, if pick.slot == slot { aim } else { Aim::smallest(parts.room) });
        selection.settle(pick, self.nodes - before);
        part
    }

    fn array(&mut self, g: &mut Gen, parts: &mut Parts<'_>) -> Option<Value> {
        let container = parts.container;
        let max = container.max.min(self.measures.width);
        let mut elements = g.begin_elements(parts.label, container.min, max, parts.count());
        let mut items: Vec<Value> = Vec::with_capacity(elements.capacity());
        let (mut taken, mut nth, mut is_stuck) = (Set::default(), 0, false);
        while g.next_element(&mut elements) {
            let slot = container.slot_at(items.len());
            let place = container.slots[slot].place;
            let item = self.part(g, parts, (nth, slot), |drawing, g, aim| match container.twins {
                Some((first, second)) if second == items.len() => Some(items[first].clone()),
                _ if container.distinct.is_some() => drawing.differing(g, |drawing, g, tried| {
                    let aim = if tried == 0 {
                        aim
                    } else {
                        Aim { ticket: None, nodes: aim.nodes + tried, ..aim }
                    };
                    drawing.value(g, place, aim).filter(|item| !taken.contains(item))
                }),
                _ => drawing.value(g, place, aim),
            });
            nth += 1;
            let is_needed = nth <= container.min;
            let item =
                item.or_else(|| spare_item(container, items.len(), &taken).filter(|_| is_needed));
            match item {
                Some(item) => {
                    taken.extend(container.distinct.is_some().then(|| item.clone()));
                    items.push(item);
                }
                None if is_needed => is_stuck = true,
                None => g.drop_element(&mut elements),
            }
        }
        if is_stuck { container.distinct.clone().map(Value::Array) } else { Some(items.into()) }
    }

    /// Draws until something new comes up. Only the first try keeps a hazard's fill.
    fn differing<T>(
        &mut self,
        g: &mut Gen,
        mut draw: impl FnMut(&mut Self, &mut Gen, u32) -> Option<T>,
    ) -> Option<T> {
        let (fill, nodes, mut tried) = (self.manner.fill, self.nodes, 0);
        let found = g.retry(TRIES, |g| {
            self.nodes = nodes;
            let found = draw(self, g, tried);
            (self.manner.fill, tried) = (None, tried + 1);
            found
        });
        self.manner.fill = fill;
        found
    }

    fn object(&mut self, g: &mut Gen, parts: &mut Parts<'_>) -> Option<Value> {
        let container = parts.container;
        let (required, optional) = container.slots.split_at(container.required);
        let mut entries = Map::new();
        for (nth, slot) in required.iter().enumerate() {
            let Key::Named { name, .. } = &slot.key else {
                unreachable!("a required key has a name")
            };
            let value = self
                .part(g, parts, (nth, nth), |drawing, g, aim| drawing.value(g, slot.place, aim));
            entries.insert(name.to_string(), value?);
        }
        if optional.is_empty() {
            return Some(entries.into());
        }
        let mut nth = required.len();
        let (min, max) = (container.min - nth, container.max.min(self.measures.width) - nth);
        let mut elements =
            g.begin_elements(parts.label, min, max, parts.count().map(|count| count - nth));
        while g.next_element(&mut elements) {
            let picked = parts.selection.as_ref().and_then(|selection| selection.picks.get(nth));
            let preferred = picked.map_or(0, |pick| pick.slot - required.len());
            let chosen = required.len() + choose(g, optional.len(), preferred);
            let is_needed = nth < container.min;
            let key = self.key(g, parts, chosen, &entries).map(|key| (key, chosen));
            let key = key.or_else(|| is_needed.then(|| self.spare_key(parts, chosen, &entries))?);
            let entry = key.and_then(|(key, slot)| {
                let place = container.slots[slot].place;
                Some((
                    key,
                    self.part(g, parts, (nth, slot), |drawing, g, aim| {
                        drawing.value(g, place, aim)
                    })?,
                ))
            });
            match entry {
                Some((key, value)) => drop(entries.insert(key, value)),
                None if is_needed => {}
                None => g.drop_element(&mut elements),
            }
            nth += 1;
        }
        (entries.len() >= container.min).then(|| entries.into())
    }

    /// A key of this slot that is not yet taken.
    fn key(
        &mut self,
        g: &mut Gen,
        parts: &Parts<'_>,
        slot: usize,
        entries: &Map<String, Value>,
    ) -> Option<String> {
        let slot = &parts.container.slots[slot];
        match &slot.key {
            _ if !self.measures.place(slot.place, parts.room).is_live() => None,
            Key::Named { name, .. } => (!entries.contains_key(&**name)).then(|| name.to_string()),
            Key::Fresh { names, .. } => {
                let nodes = self.nodes;
                let key = self.differing(g, |drawing, g, _| {
                    match g.in_part(0, |g| drawing.unbracketed(g, *names, Aim::smallest(0)))? {
                        Value::String(key) if !entries.contains_key(&key) => Some(key),
                        _ => None,
                    }
                });
                self.nodes = nodes;
                key
            }
            Key::Position => None,
        }
    }

    /// Any key that is not yet taken, from the chosen slot if it has one.
    fn spare_key(
        &self,
        parts: &Parts<'_>,
        chosen: usize,
        entries: &Map<String, Value>,
    ) -> Option<(String, usize)> {
        let slots = &parts.container.slots;
        [chosen].into_iter().chain(parts.container.required..slots.len()).find_map(|index| {
            let is_free = |key: &&str| !entries.contains_key(*key);
            let key = match &slots[index].key {
                _ if !self.measures.place(slots[index].place, parts.room).is_live() => None,
                Key::Named { name, .. } => Some(&**name).filter(is_free),
                Key::Fresh { spares, .. } => spares.iter().map(String::as_str).find(is_free),
                Key::Position => None,
            };
            Some((key?.to_owned(), index))
        })
    }
}

struct Parts<'a> {
    container: &'a Container,
    /// Only a free draw has one.
    selection: Option<Selection<'a>>,
    /// The depth that a part must not pass.
    room: usize,
    label: u32,
}

impl Parts<'_> {
    fn count(&self) -> Option<usize> {
        self.selection.as_ref().map(|selection| selection.picks.len())
    }
}

/// An item of the known member that can stand at this index, and is not yet taken.
fn spare_item(container: &Container, index: usize, taken: &Set<Value>) -> Option<Value> {
    let known = container.distinct.iter().flatten().enumerate();
    let mut alike = known.filter(|(at, _)| container.slot_at(*at) == container.slot_at(index));
    alike.find(|(_, item)| !taken.contains(*item)).map(|(_, item)| item.clone())
}
