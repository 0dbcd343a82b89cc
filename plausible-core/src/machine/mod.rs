//! Machines: the states that a type's own methods reach.

mod call;
mod schedule;

pub use call::{Call, Executor, qualified};

use crate::Gen;
use crate::bounds::{Axis, Bounds};
use crate::generator::Source;
use crate::graph::short_name;
use crate::space::{Coverage, Discard, Sampleable};
use plausible_lean::CollectVec;
use schedule::Schedule;
use std::any::type_name;
use std::marker::PhantomData;
use std::panic::{self, AssertUnwindSafe};

/// How long a run is drawn where `len` has no upper bound, and where it has a great one.
const SAMPLED_STEPS: usize = 50;
const MOST_STEPS: usize = 100_000;
/// Longer runs are too many to be worth counting.
const LONGEST_ENUMERATED: usize = 12;

/// A method marked `#[start]` or `#[step]`.
#[derive(Debug, Clone, Copy)]
pub struct Operation {
    /// The method's name.
    pub name: &'static str,
    /// How often it is picked, against the others.
    pub weight: u32,
    /// Whether it takes the state by value, and returns the next.
    pub consumes: bool,
}

/// What `#[plausible::machine]` implements.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a machine",
    label = "has no steps",
    note = "put `#[plausible::machine]` on an `impl` block, with `#[start]` and `#[step]` on its methods"
)]
pub trait Machine: Sized {
    /// The ways to begin.
    const STARTS: &'static [Operation];
    /// The ways to go on.
    const STEPS: &'static [Operation];

    /// Draws the arguments of a start, and calls it unless one cannot be drawn.
    fn __plausible_start(index: usize, call: &mut Call<'_>) -> Option<Self>;

    /// Whether a step's `when` holds.
    fn __plausible_allows(&self, index: usize) -> bool;

    /// The same as a start, for a step.
    fn __plausible_step(self, index: usize, call: &mut Call<'_>) -> Self;
}

/// What `L[reachable(T), ..]` draws from.
pub struct Reachable<'e, T> {
    bounds: Bounds,
    executor: Option<Box<Executor<'e>>>,
    state: PhantomData<fn() -> T>,
}

/// What `L[reachable(T), ..]` expands to.
pub fn reachable<'e, T: Machine>(bounds: Bounds) -> Reachable<'e, T> {
    Reachable { bounds, executor: None, state: PhantomData }
}

impl<'e, T: Machine> Reachable<'e, T> {
    /// Runs `async` methods on the claim's `block_on`.
    #[must_use]
    pub fn on(self, executor: impl Fn(call::Task<'_>) + 'e) -> Self {
        Reachable { executor: Some(Box::new(executor)), ..self }
    }

    /// An endless run of reachable states, which is the same for the same seed.
    pub fn samples(self, seed: u64) -> impl Iterator<Item = T> {
        crate::space::Samples::new(self, seed)
    }

    fn longest(&self) -> usize {
        let len = self.bounds.len;
        (if len.is_bounded() { len.max.min(MOST_STEPS) } else { SAMPLED_STEPS + len.min })
            .max(len.min)
    }

    /// Draws a run, and ends it early at a member that `is_sound` refuses.
    pub(crate) fn run(
        &self,
        g: &mut Gen,
        is_sound: &mut dyn FnMut(&T) -> bool,
    ) -> Result<T, Discard> {
        let len = self.bounds.len;
        if len.min > len.max {
            return Err(Discard::empty("the bounds on `len` clash"));
        }
        let mut schedule = Schedule::new(g, T::STEPS, (len.min, self.longest()));
        let hazard = std::mem::replace(&mut g.context.hazard, schedule.hazard_of_arguments);
        let (owner, is_free) = (short_name(type_name::<T>()), g.is_free());
        let mut call = Call::new(g, self.executor.as_deref(), T::STEPS);
        let mut state = call.in_start(&owner, T::STARTS, T::__plausible_start);
        let mut elements = call.g.begin_elements(0, 0, len.max, Some(schedule.length));
        let mut taken = 0;
        loop {
            let is_over = |state: &T| {
                T::STEPS.is_empty() || (call.was_made && taken >= len.min && !is_sound(state))
            };
            if state.as_ref().is_none_or(is_over) {
                elements.stop();
            }
            if !call.g.next_element(&mut elements) {
                break;
            }
            let before = state.take().expect("a run with no state has been stopped");
            call.was_made = false;
            let take_step = AssertUnwindSafe(|| {
                let allows = |index: usize| before.__plausible_allows(index);
                let preferred = if is_free { schedule.pick(call.g.dice(), &allows) } else { 0 };
                let index = call.g.choose_preferring(T::STEPS.len(), preferred);
                call.operation = Some(index);
                if allows(index) { before.__plausible_step(index, &mut call) } else { before }
            });
            state = panic::catch_unwind(take_step)
                .map_err(|payload| call.g.findings.panic = Some(payload))
                .ok();
            match call.was_made || state.is_none() {
                true => taken += 1,
                false => call.skip(&mut elements),
            }
        }
        g.context.hazard = hazard;
        (g.findings.reached, g.findings.size) = (None, Some((Axis::Len, taken)));
        if is_free {
            g.source = Source::Random;
        }
        match state {
            Some(_) if taken < len.min => {
                Err(Discard::new("a run that came to a stop below its bound on `len`"))
            }
            Some(state) => Ok(state),
            None => Err(Discard::new("a `#[start]` that gave no state")),
        }
    }
}

impl<T: Machine> Sampleable for Reachable<'_, T> {
    type Value = T;

    fn draw(&self, g: &mut Gen) -> Result<T, Discard> {
        self.run(g, &mut |_| true)
    }

    fn hazards(&self) -> usize {
        Schedule::hazards(T::STEPS)
    }

    fn is_enumerable(&self) -> bool {
        self.bounds.len.max <= LONGEST_ENUMERATED
    }

    fn is_a_run(&self) -> bool {
        true
    }

    fn coverage(&self, _safe_depth: usize) -> Coverage {
        let is_capped = self.longest() < self.bounds.len.max;
        let sampling_choices =
            is_capped.then(|| format!("len <= {}", self.longest())).into_iter().collect_vec();
        Coverage { sampling_choices, ..Coverage::default() }
    }
}
