//! How small, large, deep and wide the members of each place can be, for each limit on depth.
//!
//! With these, a draw meets bounds by choosing only what can still meet them.

use super::plan::{Container, Form, Grammar, Place, Slot};
use crate::limits::{MEMBER_DEPTH, MEMBER_SIZE};

/// Rows for a recursive schema. Deeper limits are read off the last.
const USUAL_ROWS: usize = 32;
const MOST_ROWS: usize = MEMBER_DEPTH + 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Measure {
    /// The fewest values.
    pub least: u32,
    /// Upper estimates of the most values, the greatest depth and the greatest width.
    pub most: u32,
    pub deepest: u32,
    pub widest: u32,
}

impl Measure {
    const DEAD: Measure = Measure { least: u32::MAX, most: 0, deepest: 0, widest: 0 };
    const SCALAR: Measure = Measure { least: 1, most: 1, deepest: 0, widest: 0 };

    pub fn is_live(self) -> bool {
        self.least < u32::MAX
    }

    fn or(self, other: Measure) -> Measure {
        Measure {
            least: self.least.min(other.least),
            most: self.most.max(other.most),
            deepest: self.deepest.max(other.deepest),
            widest: self.widest.max(other.widest),
        }
    }
}

pub fn clamped(count: usize) -> u32 {
    u32::try_from(count).unwrap_or(u32::MAX)
}

#[derive(PartialEq)]
struct Row {
    places: Vec<Measure>,
    shapes: Vec<Measure>,
}

pub struct Measures {
    /// `rows[d]` is for members no deeper than `d`.
    rows: Vec<Row>,
    /// With no limit on depth. It is `u32::MAX` for whatever leads to a cycle.
    place_depths: Vec<Option<u32>>,
    shape_depths: Vec<u32>,
    /// The bound on width that they keep to.
    pub width: usize,
}

impl Measures {
    pub fn new(grammar: &Grammar, width: usize) -> Measures {
        let mut rows = vec![row(grammar, 0, None, width)];
        let depth_of =
            |form: &Form| if let Form::Constant(_, extent) = form { extent.depth } else { 0 };
        let deepest_constant = grammar.shapes.iter().map(|shape| depth_of(&shape.form)).max();
        while let Some(last) = rows.last().filter(|_| rows.len() < MOST_ROWS) {
            let next = row(grammar, rows.len(), Some(&last.places), width);
            let is_settled = next.shapes.iter().zip(&last.shapes).all(|(a, b)| a.least == b.least);
            let is_enough = next == *last || (is_settled && rows.len() > USUAL_ROWS);
            if is_enough && Some(rows.len()) > deepest_constant {
                break;
            }
            rows.push(next);
        }
        let (place_depths, shape_depths) =
            (vec![None; grammar.places.len()], vec![0; grammar.shapes.len()]);
        let mut measures = Measures { rows, place_depths, shape_depths, width };
        for place in 0..grammar.places.len() {
            measures.sound(grammar, place);
        }
        measures
    }

    /// Whether some place may have members, but only deeper ones than were looked for.
    pub fn is_cut_short(&self) -> bool {
        self.rows.len() == MOST_ROWS
    }

    fn sound(&mut self, grammar: &Grammar, place: Place) -> u32 {
        if let Some(depth) = self.place_depths[place] {
            return depth;
        }
        self.place_depths[place] = Some(u32::MAX);
        let (last, mut deepest) = (self.rows.len() - 1, 0);
        for index in grammar.places[place].clone() {
            let mut depth = self.rows[last].shapes[index].deepest;
            if let Form::Container(container) = &grammar.shapes[index].form
                && self.rows[last].shapes[index].is_live()
            {
                let usable = usable_slots(container, &self.rows[last].places, self.width);
                for inner in usable.map(|slot| slot.place).collect::<Vec<_>>() {
                    depth = depth.max(self.sound(grammar, inner).saturating_add(1));
                }
            }
            self.shape_depths[index] = depth;
            deepest = deepest.max(depth);
        }
        *self.place_depths[place].insert(deepest)
    }

    fn extended(measure: Measure, depth: u32, room: usize) -> Measure {
        match depth > measure.deepest {
            true => Measure { deepest: depth.min(clamped(room)), most: u32::MAX, ..measure },
            false => measure,
        }
    }

    #[inline]
    pub fn place(&self, place: Place, room: usize) -> Measure {
        match self.rows.get(room) {
            Some(row) => row.places[place],
            None => {
                let last = self.rows[self.rows.len() - 1].places[place];
                Self::extended(last, self.place_depths[place].unwrap_or(0), room)
            }
        }
    }

    #[inline]
    pub fn shape(&self, shape: usize, room: usize) -> Measure {
        match self.rows.get(room) {
            Some(row) => row.shapes[shape],
            None => Self::extended(
                self.rows[self.rows.len() - 1].shapes[shape],
                self.shape_depths[shape],
                room,
            ),
        }
    }

    /// The least depth at which the root has a measure that is good enough.
    pub fn least_room(&self, is_enough: impl Fn(Measure) -> bool) -> Option<usize> {
        self.rows.iter().position(|row| row.places[0].is_live() && is_enough(row.places[0]))
    }
}

fn row(grammar: &Grammar, room: usize, below: Option<&[Measure]>, width: usize) -> Row {
    let of_form = |form: &Form| match (form, below) {
        (Form::Container(container), Some(below)) => of_container(container, below, width),
        (Form::Constant(_, extent), _) if extent.depth <= room && extent.width <= width => {
            let (least, deepest) = (clamped(extent.nodes), clamped(extent.depth));
            Measure { least, most: least, deepest, widest: clamped(extent.width) }
        }
        (Form::Container(_) | Form::Constant(..), _) => Measure::DEAD,
        _ => Measure::SCALAR,
    };
    let shapes: Vec<Measure> = grammar.shapes.iter().map(|shape| of_form(&shape.form)).collect();
    let of_place = |range: &std::ops::Range<usize>| {
        shapes[range.clone()].iter().fold(Measure::DEAD, |a, &b| a.or(b))
    };
    Row { places: grammar.places.iter().map(of_place).collect(), shapes }
}

/// The slots that some member fills.
fn usable_slots<'c>(
    container: &'c Container,
    below: &'c [Measure],
    width: usize,
) -> impl Iterator<Item = &'c Slot> {
    let max = container.max.min(width);
    let is_live = |slot: &&Slot| below[slot.place].is_live();
    let count = match container.is_array {
        true => container.slots.iter().take_while(is_live).count().min(max),
        false if container.required < max => usize::MAX,
        false => container.required,
    };
    container.slots.iter().take(count).filter(is_live)
}

fn of_container(container: &Container, below: &[Measure], width: usize) -> Measure {
    let (min, max) = (container.min, container.max.min(width));
    let (required, _) = container.slots.split_at(container.required);
    if min > max || required.iter().any(|slot| !below[slot.place].is_live()) {
        return Measure::DEAD;
    }
    let mut measure = Measure::SCALAR;
    let (mut capacity, mut padding) = (0usize, Vec::new());
    for (index, slot) in usable_slots(container, below, width).enumerate() {
        let inner = below[slot.place];
        let copies = slot.copies.min(max);
        capacity = capacity.saturating_add(copies);
        measure.most = measure.most.saturating_add(inner.most.saturating_mul(clamped(copies)));
        measure.deepest = measure.deepest.max(inner.deepest);
        measure.widest = measure.widest.max(inner.widest);
        if index < container.required {
            measure.least = measure.least.saturating_add(inner.least);
        } else if min > container.required {
            padding.push((inner.least, copies));
        }
    }
    if !container.is_array {
        padding.sort_unstable();
    }
    let mut lacking = min - container.required;
    for (least, copies) in padding {
        measure.least =
            measure.least.saturating_add(least.saturating_mul(clamped(copies.min(lacking))));
        lacking -= copies.min(lacking);
    }
    measure.deepest += 1;
    measure.widest = measure.widest.max(clamped(capacity.min(max)));
    if lacking > 0 || u64::from(measure.least) > MEMBER_SIZE + 1 { Measure::DEAD } else { measure }
}
