//! The plan of a schema: a grammar whose every derivation is a member.

use super::measures::Measures;
use super::planner;
use super::scalars::{Floats, Grid, Texts};
use super::tour::Tour;
use crate::Schema;
use crate::document::Name;
use crate::error::{Doubt, Error};
use crate::hash::Table;
use crate::solve::{Goal, Solver};
use crate::term::Purpose;
use plausible_core::internal::{Extent, Interval, on_large_stack};
use serde_json::Value;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

/// An index into [`Grammar::places`]. The root's is 0.
pub type Place = usize;

#[derive(Default)]
pub struct Grammar {
    /// The shapes of each place. The first has the smallest member, so choosing it ends recursion.
    pub places: Vec<Range<usize>>,
    pub shapes: Vec<Shape>,
    /// Why it may lack a member of some depth, size or width that the schema has.
    pub doubt: Option<Doubt>,
    /// Whether it derives every member.
    pub is_exhaustive: bool,
}

pub struct Shape {
    pub form: Form,
    pub standing: Standing,
}

/// How much a shape deserves to be sampled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It is the first to take some branch of the schema.
    Branch,
    /// It combines branches that other shapes have taken.
    Variation,
    /// It is of a kind that the schema allows only by not mentioning it.
    Incidental,
}

pub enum Form {
    Scalars(Vec<Value>),
    Constant(Value, Extent),
    Grid(Box<Grid>),
    Floats(Box<Floats>),
    Text(Box<Texts>),
    Container(Box<Container>),
}

pub struct Container {
    pub is_array: bool,
    /// An array's positions, the last of which may repeat. Or an object's required names and then
    /// its other keys, those with the smallest values first.
    pub slots: Vec<Slot>,
    /// How many of the slots are required names.
    pub required: usize,
    pub min: usize,
    pub max: usize,
    /// Set if the items must differ, to the items of one member.
    pub distinct: Option<Vec<Value>>,
    /// Two positions that must be equal.
    pub twins: Option<(usize, usize)>,
}

pub struct Slot {
    pub key: Key,
    pub place: Place,
    /// How many times it can be used.
    pub copies: usize,
}

pub enum Key {
    Position,
    Named {
        name: Name,
        /// Tells apart the branches that each declare this name, even with one schema.
        origin: u64,
    },
    Fresh {
        names: Place,
        /// Enough keys to reach the object's least size.
        spares: Vec<String>,
        /// Whether the schema allows such keys only by not mentioning them.
        is_incidental: bool,
    },
}

impl Container {
    /// The slot of an array's item.
    pub fn slot_at(&self, index: usize) -> usize {
        index.min(self.slots.len().saturating_sub(1))
    }
}

impl Grammar {
    pub fn shapes_at(&self, place: Place) -> &[Shape] {
        &self.shapes[self.places[place].clone()]
    }
}

pub struct Plan {
    pub grammar: Grammar,
    pub tour: Tour,
    /// By the bound on width.
    measures: Mutex<Table<usize, Arc<Measures>>>,
}

impl Plan {
    pub fn new(grammar: Grammar) -> Plan {
        Plan { tour: Tour::new(&grammar), grammar, measures: Mutex::default() }
    }

    pub fn measures(&self, widest: usize) -> Arc<Measures> {
        let mut known = self.measures.lock().expect("no holder panics");
        let measure = || Arc::new(on_large_stack(|| Measures::new(&self.grammar, widest)));
        known.entry(widest).or_insert_with(measure).clone()
    }
}

/// Which side of a schema a language lies on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Inside,
    Outside,
}

/// How closely members follow the type that a schema was written for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fit {
    /// They keep to widths of numbers, discriminators and every known format.
    Typed,
    /// They keep only to standard formats. Nothing is drawn so, but some saved tapes are read so.
    Loose,
}

/// The last two are the least and the greatest length.
type Request = (Side, Fit, usize, usize);

/// The plans made for one schema so far.
#[derive(Default)]
pub struct Plans {
    by_request: Mutex<Table<Request, Arc<Plan>>>,
    rejects_something: OnceLock<bool>,
    /// What is sampled in its place, if anything is.
    pub(super) asserting: OnceLock<Option<Schema>>,
}

impl Schema {
    pub(super) fn plan(&self, side: Side, fit: Fit, length: Interval) -> Result<Arc<Plan>, Error> {
        let mut known = self.plans().by_request.lock().expect("no holder panics");
        let key = (side, fit, length.min, length.max);
        if let Some(plan) = known.get(&key) {
            return Ok(plan.clone());
        }
        let planned = if side == Side::Inside { self.clone() } else { self.complement() };
        let plan =
            Arc::new(self.limited(|| planner::grammar(&planned, fit, length).map(Plan::new))?);
        known.insert(key, plan.clone());
        Ok(plan)
    }

    pub(super) fn rejects_something(&self) -> bool {
        let search = || {
            self.complement().lower(Purpose::Deciding).is_ok_and(|(store, root)| {
                Solver::for_decision(store, Goal::AnyMember).solve(root).value().is_some()
            })
        };
        *self.plans().rejects_something.get_or_init(|| on_large_stack(search))
    }
}
