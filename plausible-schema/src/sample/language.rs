//! `JsonLanguage`: the members of a schema that lie within bounds, as a space for claims.

use super::aims::Aiming;
use super::draw::{DEEPEST, Drawing};
use super::measures::{Measures, clamped};
use super::plan::{Fit, Plan, Side};
use crate::error::{Cause, Doubt, Error};
use crate::limits::MEMBER_SIZE;
use crate::value::{Kind, extent, length, pointer_step};
use crate::{Emptiness, Schema};
use plausible_core::Gen;
use plausible_core::internal::{
    Axis, Bounds, Extent, Interval, SAMPLED_DEPTH, SAMPLED_NODES, SAMPLED_WIDTH, Subjects,
};
use plausible_core::space::{Coverage, DepthGap, Discard, NotAMember, Sampleable, Samples};
use serde_json::Value;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// Tries at meeting bounds that pull against each other.
const TRIES: u32 = 30;
/// A language whose members can be larger is not worth counting.
const ENUMERABLE_NODES: u32 = 12;
/// The label of the part that a typed draw is bracketed in. A loose one is a bare record.
const TYPED: u32 = 2;

/// The members of a schema, within some bounds. `language![json, ..]`, `language![schema(path), ..]`
/// and [`Schema::language`] make one.
#[derive(Clone)]
pub struct JsonLanguage {
    /// The schema, or why it could not be read.
    pub(super) schema: Result<Schema, Arc<Error>>,
    /// As it was written in the brackets.
    pub(super) subject: Arc<str>,
    pub(super) side: Side,
    pub(super) bounds: Bounds,
    /// By [`Fit`].
    prepared: Arc<[OnceLock<Result<Prepared, Obstacle>>; 2]>,
}

struct Prepared {
    plan: Arc<Plan>,
    measures: Arc<Measures>,
}

/// Why nothing can be drawn.
enum Obstacle {
    Schema(Arc<Error>),
    Bounds(Option<Doubt>),
    TooLarge,
}

impl Schema {
    /// Its members, as a space that a claim can draw from.
    pub fn language(&self) -> JsonLanguage {
        JsonLanguage::new(
            Ok(self.as_sampled()),
            format!("{self:?}").into(),
            Side::Inside,
            Bounds::NONE,
        )
    }

    /// An endless run of members, which is the same for the same seed.
    ///
    /// # Errors
    /// Says why there is none.
    pub fn samples(&self, seed: u64) -> Result<impl Iterator<Item = Value> + use<>, Error> {
        self.as_sampled().inhabited_plan(Side::Inside)?;
        Ok(self.language().samples(seed))
    }

    pub(super) fn inhabited_plan(&self, side: Side) -> Result<Arc<Plan>, Error> {
        let plan = self.plan(side, Fit::Typed, Interval::ANY)?;
        if !plan.grammar.places[0].is_empty() {
            return Ok(plan);
        }
        let asked = if side == Side::Inside { self.clone() } else { self.complement() };
        let error = match asked.emptiness()? {
            Emptiness::Empty if side == Side::Outside => Error::at(Cause::NothingOutside, "#"),
            Emptiness::Empty => Error::at(Cause::EmptyLanguage, self.emptiest_part()),
            Emptiness::Unknown(doubt) => Error::at(Cause::NoMemberFound(doubt), "#"),
            Emptiness::Outsize(_) => Error::at(Cause::NoMemberFound(Doubt::TooLarge), "#"),
            Emptiness::Inhabited(_) => {
                Error::at(Cause::NoMemberFound(plan.grammar.doubt.unwrap_or(Doubt::Budget)), "#")
            }
        };
        Err(error.in_file(self.file()))
    }
}

impl JsonLanguage {
    pub(super) fn new(
        schema: Result<Schema, Arc<Error>>,
        subject: Arc<str>,
        side: Side,
        bounds: Bounds,
    ) -> Self {
        JsonLanguage { schema, subject, side, bounds, prepared: Arc::default() }
    }

    /// An endless run of members, which is the same for the same seed.
    ///
    /// # Panics
    /// The iterator panics if the schema could not be read, or the language is empty.
    pub fn samples(&self, seed: u64) -> impl Iterator<Item = Value> + use<> {
        Samples::new(self.clone(), seed)
    }

    /// Whether `value` is a member.
    ///
    /// # Errors
    /// Names the bound or the keyword that it breaks, and the place as a JSON pointer.
    pub fn contains(&self, value: &Value) -> Result<(), NotAMember> {
        let schema =
            self.schema.as_ref().map_err(|error| NotAMember::new(error.to_string(), "root"))?;
        self.within_bounds(value, extent(value))?;
        schema
            .contains(value)
            .map_err(|violation| NotAMember::new(violation.reason(), violation.place()))
    }

    fn within_bounds(&self, value: &Value, extent: Extent) -> Result<(), NotAMember> {
        let measures =
            [(Axis::Depth, extent.depth), (Axis::Nodes, extent.nodes), (Axis::Width, extent.width)];
        for (axis, measure) in measures {
            if let Some(reason) = self.bounds.broken_by(axis, measure) {
                return Err(NotAMember::new(reason, place_past(value, self.bounds, axis)));
            }
        }
        let reason = match self.bounds.len {
            Interval::ANY => None,
            _ => match length(value) {
                Some(length) => self.bounds.broken_by(Axis::Len, length as usize),
                None => Some("`len` is bounded, but this is no string, array or object".to_owned()),
            },
        };
        reason.map_or(Ok(()), |reason| Err(NotAMember::new(reason, "root")))
    }

    fn prepare(&self, fit: Fit) -> Result<Prepared, Obstacle> {
        let schema = self.schema.as_ref().map_err(|error| Obstacle::Schema(error.clone()))?;
        let Bounds { depth, nodes, width, len } = self.bounds;
        let plan = schema.inhabited_plan(self.side).and_then(|_| schema.plan(self.side, fit, len));
        let plan = plan.map_err(|error| Obstacle::Schema(Arc::new(error)))?;
        let measures = plan.measures(width.max);
        let root = measures.place(0, depth.max.min(nodes.max));
        // A path of containers and a wide container share at most one value.
        let least = depth.min.max(width.min.saturating_add(depth.min.saturating_sub(1).max(1)));
        let is_empty =
            Axis::ALL.iter().any(|&axis| self.bounds.on(axis).min > self.bounds.on(axis).max)
                || !root.is_live()
                || least.max(root.least as usize) > nodes.max
                || root.most < clamped(nodes.min)
                || root.deepest < clamped(depth.min)
                || root.widest < clamped(width.min);
        match () {
            () if is_empty => Err(Obstacle::Bounds(plan.grammar.doubt)),
            () if depth.min > DEEPEST || least.max(nodes.min) as u64 > MEMBER_SIZE => {
                Err(Obstacle::TooLarge)
            }
            () => Ok(Prepared { plan, measures }),
        }
    }

    fn prepared(&self, fit: Fit) -> Result<&Prepared, Discard> {
        self.prepared[fit as usize].get_or_init(|| self.prepare(fit)).as_ref().map_err(|obstacle| {
            Discard::empty(match obstacle {
                Obstacle::Schema(error) => format!("{self}: {error}"),
                Obstacle::Bounds(None) => format!("{self} is empty: no member meets all its bounds"),
                Obstacle::Bounds(Some(_)) => {
                    format!("{self} seems to be empty: no member was found that meets all its bounds")
                }
                Obstacle::TooLarge => format!(
                    "{self} has no member small enough to build: the limits are depth {DEEPEST} and {} values",
                    MEMBER_SIZE
                ),
            })
        })
    }

    pub(super) fn is_inhabited(&self) -> bool {
        self.prepared(Fit::Typed).is_ok()
    }

    fn draw_with(&self, g: &mut Gen, fit: Fit) -> Result<Value, Discard> {
        let Prepared { plan, measures } = self.prepared(fit)?;
        let aiming = Aiming { bounds: self.bounds, measures, tour_length: plan.tour.length() };
        let mut tried = 0;
        let drawn = g.retry(TRIES, |g| {
            let (aim, manner) = match g.hazard() {
                _ if !g.is_free() => aiming.dictated(),
                _ if tried > 0 => aiming.again(g, tried),
                Some(index) => aiming.hazard(index, g.safe_depth()),
                None => aiming.random(g),
            };
            tried += 1;
            let value = Drawing { plan, measures, manner, nodes: 0 }.value(g, 0, aim)?;
            let extent = extent(&value);
            self.bounds.admit(extent).then_some((value, extent))
        });
        let (value, extent) =
            drawn.ok_or_else(|| Discard::new(format!("a draw missed the bounds of {self}")))?;
        g.reached(extent);
        Ok(value)
    }
}

impl Sampleable for JsonLanguage {
    type Value = Value;

    fn draw(&self, g: &mut Gen) -> Result<Value, Discard> {
        match g.replays_a_record_next() {
            true => self.draw_with(g, Fit::Loose),
            false => g.in_part(TYPED, |g| self.draw_with(g, Fit::Typed)),
        }
    }

    fn contains(&self, value: &Value) -> Result<(), NotAMember> {
        JsonLanguage::contains(self, value)
    }

    fn hazards(&self) -> usize {
        Subjects::Documents.hazards().len()
    }

    fn is_enumerable(&self) -> bool {
        self.prepared(Fit::Typed).is_ok_and(|Prepared { plan, measures }| {
            plan.grammar.is_exhaustive
                && measures.place(0, self.bounds.depth.max).most <= ENUMERABLE_NODES
        })
    }

    fn extent(&self, value: &Value) -> Option<Extent> {
        Some(extent(value))
    }

    fn coverage(&self, safe_depth: usize) -> Coverage {
        let Ok(Prepared { measures, .. }) = self.prepared(Fit::Typed) else {
            return Coverage::default();
        };
        let stated = self.bounds.depth.max.min(self.bounds.nodes.max);
        let root = measures.place(0, stated);
        let caps = [
            (Axis::Depth, SAMPLED_DEPTH, root.deepest),
            (Axis::Nodes, SAMPLED_NODES, root.most),
            (Axis::Width, SAMPLED_WIDTH, root.widest),
        ];
        let chosen = caps.into_iter().filter_map(|(axis, cap, greatest)| {
            let cap = cap.max(self.bounds.on(axis).min);
            (!self.bounds.on(axis).is_bounded() && greatest as usize > cap)
                .then(|| format!("{axis} <= {cap}"))
        });
        let deepest = root.deepest as usize;
        let skipped_depth = deepest.min(DEEPEST) > safe_depth.max(self.bounds.depth.min);
        let depth_gap = match () {
            () if deepest > DEEPEST && stated == usize::MAX => Some(DepthGap::Unbounded),
            () if deepest > DEEPEST => Some(DepthGap::PastCeiling),
            () => skipped_depth.then_some(DepthGap::NoWorker),
        };
        Coverage { sampling_choices: chosen.collect(), depth_gap, skipped_depth }
    }
}

impl fmt::Display for JsonLanguage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "L[{}{}]", self.subject, self.bounds)
    }
}

impl fmt::Debug for JsonLanguage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The first container that is past the upper bound on depth or width, or else the root.
fn place_past(value: &Value, bounds: Bounds, axis: Axis) -> String {
    let mut path: Vec<String> = Vec::new();
    let mut waiting = vec![(value, 0, String::new())];
    while let Some((value, level, step)) = waiting.pop().filter(|_| axis != Axis::Nodes) {
        path.truncate(level);
        path.push(step);
        let held = length(value).unwrap_or(0) as usize;
        let measure = if axis == Axis::Depth { level + 1 } else { held };
        if Kind::of(value) >= Kind::Array && measure > bounds.on(axis).max {
            return if level == 0 { "root".to_owned() } else { path.join("/") };
        }
        let items = value
            .as_array()
            .into_iter()
            .flatten()
            .enumerate()
            .map(|(at, item)| (at.to_string(), item));
        let entries = value
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, item)| (pointer_step(key).into(), item));
        let parts: Vec<(String, &Value)> = items.chain(entries).collect();
        waiting.extend(parts.into_iter().rev().map(|(step, item)| (item, level + 1, step)));
    }
    "root".to_owned()
}
