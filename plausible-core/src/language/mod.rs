//! Languages: the values of a type that lie within bounds.

mod cost;
mod extremes;
mod measure;
mod obstacle;
mod outside;
mod planner;
mod skeleton;
mod suggested;
mod survey;
mod tables;

pub use measure::{Measured, depth, leaves, nodes, width};
pub use outside::OutsideOf;
pub use planner::{NODE_CEILING, SAMPLED_DEPTH, SAMPLED_NODES, SAMPLED_WIDTH};

use crate::arbitrary::Collection;
use crate::bounds::{Axis, Bounds, Extent, Interval};
use crate::generator::{Script, Source, Used};
use crate::graph::{Filling, Graph, Kind, Place, short_name};
use crate::hazards::{Hazard, OF_PAYLOADS, Subjects};
use crate::order::{larger, smaller};
use crate::space::{
    Choices, Coverage, DepthGap, Discard, NotAMember, Plain, Sampleable, Samples, upheld,
};
use crate::stack::on_large_stack;
use crate::walk::Observer;
use crate::{Arbitrary, Gen};
use cost::{Affordable, Trial};
use obstacle::Obstacle;
use planner::{Planner, Unplannable};
use plausible_lean::CollectVec;
use std::any::{TypeId, type_name};
use std::collections::VecDeque;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use survey::Survey;

/// The values of `T` within some bounds. `language![T, ..]` makes one.
pub struct Language<T> {
    name: &'static str,
    plans: Arc<Plans>,
    // The instance is held as functions, so that only making a language asks for it, and a subject
    // without one is one error.
    build: Build<T>,
    walk: fn(&T, &mut dyn Observer),
    length: Option<fn(&T) -> usize>,
}

type Build<T> = Arc<dyn Fn(&mut Gen, Place<'_>) -> T + Send + Sync + RefUnwindSafe>;

/// The part of a language that needs no type, so that it is compiled once.
struct Plans {
    subject: TypeId,
    /// The subject's graph, and the same with its `len` applied.
    whole: Arc<Graph>,
    graph: Arc<Graph>,
    bounds: Bounds,
    /// Whether the subject has a length, and no records to be measured by.
    is_flat_collection: bool,
    affordable: OnceLock<Affordable>,
    obstacle: OnceLock<Option<Obstacle>>,
    random: OnceLock<Result<Planner, Unplannable>>,
    hazards: OnceLock<Result<Planner, Unplannable>>,
}

impl<T> Clone for Language<T> {
    fn clone(&self) -> Self {
        Language { plans: self.plans.clone(), build: self.build.clone(), ..*self }
    }
}

impl<T> fmt::Display for Language<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "L[{}{}]", short_name(self.name), self.plans.bounds)
    }
}

impl<T> fmt::Debug for Language<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What `L[T, ..]` expands to.
pub fn language<T: Arbitrary>(bounds: Bounds) -> Language<T> {
    let plans = Plans::of(TypeId::of::<T>(), &Graph::of::<T>, bounds);
    Language {
        name: type_name::<T>(),
        plans,
        build: Arc::new(T::build),
        walk: T::walk,
        length: None,
    }
}

/// The same, where the bounds include `len`.
pub fn collection_language<T: Collection>(bounds: Bounds) -> Language<T> {
    Language { length: Some(T::length), ..language(bounds) }
}

impl<T> Language<T> {
    /// For a type with no instance. The type of the function `graph` tells its plans from others.
    pub(crate) fn of_graph<G: Fn() -> Arc<Graph> + 'static>(
        graph: G,
        bounds: Bounds,
        build: Build<T>,
        walk: fn(&T, &mut dyn Observer),
    ) -> Self {
        let plans = Plans::of(TypeId::of::<G>(), &graph, bounds);
        Language { name: plans.graph.root().node.name, plans, build, walk, length: None }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn with_length(self, length: fn(&T) -> usize) -> Self {
        Language { length: Some(length), ..self }
    }

    fn with_bounds(&self, bounds: Bounds) -> Self {
        Language {
            plans: Plans::of(self.plans.subject, &|| self.plans.whole.clone(), bounds),
            build: self.build.clone(),
            ..*self
        }
    }

    /// An endless run of members, which is the same for the same seed. They start small.
    ///
    /// # Panics
    /// The iterator panics if the language is empty.
    pub fn samples(&self, seed: u64) -> impl Iterator<Item = T> + use<T> {
        Samples::new(self.clone(), seed)
    }

    /// Whether `value` is a member.
    ///
    /// # Errors
    /// Names the first bound that it breaks, or the cycle that it contains, and the place.
    pub fn contains(&self, value: &T) -> Result<(), NotAMember> {
        self.measure_member(value, self.plans.bounds, true).map(drop)
    }

    fn measure_member(
        &self,
        value: &T,
        bounds: Bounds,
        checks_invariants: bool,
    ) -> Result<Extent, NotAMember> {
        let survey = Survey::run(bounds, |survey| {
            survey.checks_invariants = checks_invariants;
            (self.walk)(value, survey);
        });
        survey.judge(self.length.map(|length| length(value)))
    }

    /// Builds the member with this skeleton: each variant and length that holds records, in
    /// preorder. Its payloads are drawn as usual.
    #[doc(hidden)]
    pub fn build_skeleton(&self, g: &mut Gen, skeleton: &[u32]) -> Result<T, Discard> {
        g.script = Script::of(skeleton);
        g.dictated_script = true;
        let value = self.build(g, true);
        g.dictated_script = false;
        self.admit(g, value)
    }

    fn build(&self, g: &mut Gen, scripted: bool) -> T {
        (g.scripted, g.limits, g.used, g.irregular) =
            (scripted, self.plans.bounds, Used::default(), false);
        let value = (self.build)(g, self.plans.graph.root());
        (g.scripted, g.limits) = (false, Bounds::NONE);
        value
    }

    fn try_out(&self, g: &mut Gen, observer: &mut dyn Observer) {
        (self.walk)(&self.build(g, true), observer);
    }

    fn admit(&self, g: &mut Gen, value: T) -> Result<T, Discard> {
        let value = upheld(g, value)?;
        // Building has checked the invariants, unless written code made some of the value.
        let measured = |bounds| self.measure_member(&value, bounds, self.plans.graph.opaque);
        match measured(self.plans.bounds) {
            Ok(extent) if extent.nodes > 0 => g.reached(extent),
            Err(_)
                if g.sifting.is_guided()
                    && !g.is_free()
                    && !g.oversteps
                    && measured(self.plans.bounds.upper()).is_ok() =>
            {
                g.sifting.is_below_bounds = true;
            }
            Err(fault) if !g.oversteps => {
                return Err(Discard::new(format!("not in {self}: {fault}")));
            }
            _ => {}
        }
        Ok(value)
    }

    /// The type graph, with the subject's `len` applied, and the bounds.
    #[doc(hidden)]
    pub fn structure(&self) -> (&Graph, Bounds) {
        (&self.plans.graph, self.plans.bounds)
    }

    fn draw_once(&self, g: &mut Gen) -> Result<T, Discard> {
        let planned = self.plans.prepare(g, &|g, observer| self.try_out(g, observer));
        let value = self.build(g, planned.is_some());
        g.findings.size = match planned {
            Some(extent) => Some((Axis::Nodes, extent.nodes)),
            None => self.plans.is_flat_collection.then_some((Axis::Len, g.findings.last_length)),
        };
        let value = upheld(g, value)?;
        match planned {
            Some(extent) if !g.irregular && !self.plans.graph.opaque => g.reached(extent),
            None if !g.irregular && self.plans.is_plain_payload() => {}
            _ => return self.admit(g, value),
        }
        Ok(value)
    }
}

impl Plans {
    /// A language that depends on a variable, or stands in a fuzz target, is named again for each
    /// case. The latest few are kept, since planning costs more than most cases do.
    fn of(subject: TypeId, graph: &dyn Fn() -> Arc<Graph>, bounds: Bounds) -> Arc<Plans> {
        const KEPT: usize = 128;
        static RECENT: Mutex<VecDeque<Arc<Plans>>> = Mutex::new(VecDeque::new());
        let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(plans) =
            recent().iter().find(|plans| plans.subject == subject && plans.bounds == bounds)
        {
            return plans.clone();
        }
        let whole = graph();
        let mut graph = whole.clone();
        if bounds.len != Interval::ANY {
            graph = Arc::new(graph.with_root_lengths(bounds.len.min, bounds.len.max));
        }
        let root = graph.root().node;
        let has_length = root.kind == Kind::List || matches!(root.filling, Filling::Text);
        let plans = Arc::new(Plans {
            is_flat_collection: has_length && !root.holds_records,
            subject,
            whole,
            graph,
            bounds,
            affordable: OnceLock::new(),
            obstacle: OnceLock::new(),
            random: OnceLock::new(),
            hazards: OnceLock::new(),
        });
        let mut recent = recent();
        recent.truncate(KEPT - 1);
        recent.push_front(plans.clone());
        plans
    }

    fn holds_records(&self) -> bool {
        self.graph.root().node.holds_records
    }

    fn is_plain_payload(&self) -> bool {
        !self.holds_records() && !self.graph.opaque
    }

    fn random(&self) -> &Result<Planner, Unplannable> {
        let caps =
            Extent { depth: SAMPLED_DEPTH, nodes: SAMPLED_NODES, width: SAMPLED_WIDTH, leaves: 0 };
        self.random.get_or_init(|| on_large_stack(|| Planner::new(&self.graph, self.bounds, caps)))
    }

    fn hazards(&self) -> &Result<Planner, Unplannable> {
        self.hazards.get_or_init(|| {
            on_large_stack(|| Planner::new(&self.graph, self.bounds, extremes::CAPS))
        })
    }

    fn affordable(&self, trial: Trial<'_>) -> Affordable {
        *self.affordable.get_or_init(|| match self.hazards() {
            Ok(planner) if self.holds_records() && planner.depths.0 < cost::TRIAL_DEPTH => {
                let mut affordable =
                    on_large_stack(|| Affordable::measure(planner, &self.bounds, trial));
                // An invariant or a computed field may read its whole subtree, at each level.
                if self.graph.runs_code_at_records {
                    affordable.depth = affordable.depth.min(extremes::DEEPEST_WITH_CODE);
                }
                affordable
            }
            _ => Affordable::ANYTHING,
        })
    }

    fn hazard_list(&self) -> &'static [Hazard] {
        if self.holds_records() { Subjects::Records.hazards() } else { OF_PAYLOADS }
    }

    fn obstacle(&self) -> Option<Obstacle> {
        *self.obstacle.get_or_init(|| self.find_obstacle())
    }

    fn find_obstacle(&self) -> Option<Obstacle> {
        let structural = self.bounds.with(Axis::Len, Interval::ANY) != Bounds::NONE;
        let clash =
            Axis::ALL.into_iter().find(|&axis| self.bounds.on(axis).min > self.bounds.on(axis).max);
        Some(match clash {
            _ if !self.graph.root().node.inhabited => Obstacle::NoFiniteValue,
            Some(axis) => Obstacle::ClashingBounds(axis),
            None if self.bounds.len.min > self.graph.root().node.lengths.1 => Obstacle::TooFewKeys,
            None if structural && self.is_plain_payload() => Obstacle::BoundsOnPayload,
            None if self.bounds.len.min > planner::LARGEST_BUILDABLE => {
                Obstacle::Unplannable(Unplannable::TooLarge)
            }
            // What hand-written code draws is unknown until it is drawn.
            None if !self.holds_records() || self.graph.opaque => return None,
            None => Obstacle::Unplannable(*self.random().as_ref().err()?),
        })
    }

    /// Sets the generator up for one member, and gives its measures if they are planned.
    fn prepare(&self, g: &mut Gen, trial: Trial<'_>) -> Option<Extent> {
        let hazard = g.hazard().map(|index| self.hazard_list()[index % self.hazard_list().len()]);
        if let Some(hazard) = hazard {
            g.fill_with(hazard.fill, hazard.allowance, 4_000);
        }
        if !self.holds_records() || !g.is_free() {
            return None;
        }
        let planner =
            if hazard.is_some() { self.hazards() } else { self.random() }.as_ref().ok()?;
        // Most languages are too small for their cost to matter, and need no trial.
        let is_large = planner.depths.1 > cost::TRIAL_DEPTH || planner.node_cap > 1_000;
        let affordable = if is_large { self.affordable(trial) } else { Affordable::ANYTHING };
        let mut aim = match hazard {
            Some(hazard) => {
                hazard.shape.aim(planner, &self.bounds, g.safe_depth().min(affordable.depth))
            }
            None => planner.random_aim(g, affordable.depth),
        };
        if aim.nodes > affordable.nodes {
            aim.nodes = planner.sized(aim.depth, affordable.nodes).nodes;
        }
        let extent = planner.plan(g, aim);
        let records = larger(extent.nodes as u64, 1);
        g.allowance = smaller(g.allowance, larger(g.allowance * 2 / records, 6));
        g.fuel += 8 * records;
        Some(extent)
    }

    fn coverage(&self, safe_depth: usize, trial: Trial<'_>) -> Coverage {
        let mut coverage = Coverage::default();
        if self.graph.recurses_outside_records() {
            coverage.depth_gap = Some(DepthGap::Unbounded);
        }
        if !self.holds_records() {
            return coverage;
        }
        let (Ok(random), Ok(hazards)) = (self.random(), self.hazards()) else {
            coverage.depth_gap = Some(DepthGap::Unbounded);
            return coverage;
        };
        let stated = self.bounds.depth.max.min(self.bounds.nodes.max);
        let deepest = hazards.depths.1;
        if deepest + tables::PERIOD > NODE_CEILING && stated > NODE_CEILING {
            coverage.depth_gap = Some(if stated == usize::MAX {
                DepthGap::Unbounded
            } else {
                DepthGap::PastCeiling
            });
        } else if deepest > cost::TRIAL_DEPTH
            && deepest > self.affordable(trial).depth.max(hazards.depths.0)
        {
            coverage.depth_gap = Some(DepthGap::PastCeiling);
        } else if deepest > safe_depth.max(hazards.depths.0) {
            coverage.depth_gap = Some(DepthGap::NoWorker);
        }
        coverage.skipped_depth = deepest > safe_depth.max(hazards.depths.0);
        let caps = [
            (Axis::Depth, random.depths.1 as u64, deepest > random.depths.1),
            (Axis::Nodes, random.node_cap, hazards.most_nodes() > random.node_cap),
            (Axis::Width, random.width_cap(), hazards.can_be_wider_than(random.width_cap())),
        ];
        let chosen = caps
            .into_iter()
            .filter(|&(axis, _, binds)| binds && !self.bounds.on(axis).is_bounded());
        coverage.sampling_choices =
            chosen.map(|(axis, cap, _)| format!("{axis} <= {cap}")).collect_vec();
        coverage
    }

    /// A quick guess, so that a space which is plainly too large is not counted.
    fn may_be_small(&self) -> bool {
        let few_records =
            |planner: &Planner| planner.most_nodes() <= 64.max(planner.depths.1.min(200) as u64);
        self.graph.is_enumerable()
            && (!self.holds_records() || self.hazards().as_ref().is_ok_and(few_records))
    }
}

impl<T> Sampleable for Language<T> {
    type Value = T;

    fn draw(&self, g: &mut Gen) -> Result<T, Discard> {
        if let Some(reason) = self.plans.obstacle() {
            return Err(Discard::empty(format!("{self} {reason}")));
        }
        let (mut last_discard, mut always_short_of_keys) = (None, true);
        let drawn = g.sift(20, |g| {
            let (style, was_random) = (g.style, matches!(g.source, Source::Random));
            let drawn = self.draw_once(g).map_err(|discard| last_discard = Some(discard));
            always_short_of_keys &= std::mem::take(&mut g.short_of_keys);
            if was_random {
                (g.source, g.style) = (Source::Random, style);
            }
            drawn.ok()
        });
        drawn.ok_or_else(|| match always_short_of_keys {
            true => Discard::empty(format!(
                "{self} seems to be empty: too few distinct keys were found for its least length"
            )),
            false => last_discard.expect("a draw was discarded"),
        })
    }

    fn contains(&self, value: &T) -> Result<(), NotAMember> {
        Language::contains(self, value)
    }

    fn hazards(&self) -> usize {
        self.plans.hazard_list().len()
    }

    fn choices_for(&self, value: &Plain) -> Option<Choices> {
        Some(Choices(suggested::transcribe(&self.plans.graph, value)))
    }

    fn is_enumerable(&self) -> bool {
        self.plans.may_be_small() && self.plans.obstacle().is_none_or(Obstacle::leaves_no_member)
    }

    fn extent(&self, value: &T) -> Option<Extent> {
        Some(Survey::run(Bounds::NONE, |survey| (self.walk)(value, survey)).extent)
    }

    fn coverage(&self, safe_depth: usize) -> Coverage {
        self.plans.coverage(safe_depth, &|g, observer| self.try_out(g, observer))
    }
}
