//! Running cases in this process: one at a time, or the whole search for a failure.

use super::case::{Case, HazardCount, Listener, Stop, Why};
use super::outcome::{Ending, Failure, Origin, Outcome, Tally, count};
use super::settings::{DEFAULT_BUDGET, DEFAULT_CASES};
use super::{Induction, Job, Mode, panics};
use crate::Gen;
use crate::generator::{Context, Digits, Odometer, Reader, Source};
use crate::tape::Digest;
use std::hash::Hasher;
use std::ops::ControlFlow;

/// The clauses and predicate of a claim.
pub type Body<'b> = dyn FnMut(&mut Case<'_>) -> Result<(), Stop> + 'b;

/// Without a worker, a stack overflow would take every other test with it.
pub(super) const DEPTH_WITHOUT_WORKER: usize = 512;
/// A proof needs only enough cases to compare its model with the compiled code.
const CASES_BESIDE_A_PROOF: u64 = 100;
/// `prove!` has no other way to pass, so it enumerates for longer.
const BUDGET_OF_PROVE: u64 = 1 << 20;

pub(crate) fn case_seed(seed: u64, index: u64, attempt: u64) -> u64 {
    let mut digest = Digest::default();
    [seed, index, attempt].into_iter().for_each(|word| digest.write_u64(word));
    digest.finish()
}

pub(crate) fn ramped_size(index: u64, ramp: u64, max_size: u64) -> u64 {
    if index >= ramp { max_size } else { (max_size * (index + 1)).div_ceil(ramp) }
}

pub(super) struct Session<'a, 'b> {
    job: &'a Job<'a>,
    body: &'a mut Body<'b>,
    g: Gen,
    tally: Tally,
    hazards: HazardCount,
}

impl<'a, 'b> Session<'a, 'b> {
    pub(super) fn new(job: &'a Job<'a>, body: &'a mut Body<'b>, safe_depth: usize) -> Self {
        let settings = &job.settings;
        let context = Context {
            hints: job.claim.hints,
            index: 0,
            hazard: None,
            max_size: settings.max_size,
            budget: settings.budget.unwrap_or(DEFAULT_BUDGET),
            safe_depth,
        };
        Session {
            job,
            body,
            g: Gen::new(context),
            tally: Tally::default(),
            hazards: HazardCount::default(),
        }
    }

    /// Runs one case with its choices recorded.
    pub(super) fn trace(
        &mut self,
        origin: Origin,
        explaining: bool,
        listener: &mut dyn Listener,
    ) -> Outcome {
        if matches!(origin, Origin::Hazard(1..)) && self.hazards.most == 0 {
            // What a later hazard means depends on how many there are, which the first reveals.
            self.run(&Origin::Hazard(0), false, true, &mut Silent);
        }
        self.g.recording = true;
        let outcome = self.run(&origin, explaining, false, listener);
        self.g.recording = false;
        outcome
    }

    fn cases(&self) -> u64 {
        let proven = matches!(self.job.claim.induction, Induction::Proven { .. });
        self.job.settings.cases.unwrap_or(if proven { CASES_BESIDE_A_PROOF } else { DEFAULT_CASES })
    }

    fn restart(&mut self, origin: &Origin) {
        let (stream, max_size) =
            (self.job.settings.seed ^ u64::from(self.job.id) << 32, self.job.settings.max_size);
        let (source, seed, size) = match origin {
            // Hazards do not vary from run to run, so neither does a proof's verdict.
            Origin::Example(index) | Origin::Hazard(index) => {
                (Source::Random, *index, max_size.min(10))
            }
            Origin::Random(index, attempt) => {
                self.g.context.index = *index;
                let ramp = (self.cases() / 4).clamp(1, 100);
                let size = ramped_size(index + attempt * ramp.div_ceil(10), ramp, max_size);
                (Source::Random, case_seed(stream, *index, *attempt), size)
            }
            Origin::Fresh(index) => {
                self.g.context.index = *index;
                (Source::Random, case_seed(!stream, *index, 0), 2 + index % 4)
            }
            Origin::Enumerated(digits) => {
                (Source::Digits(Digits::Odometer(Odometer::at(digits))), 0, max_size)
            }
            Origin::Tape(tape) => (Source::Replay(Reader::new(tape.clone())), 0, max_size),
            Origin::Bytes => {
                let bytes = self.job.settings.bytes.clone().unwrap_or_default();
                let seed = Digest::of(&bytes);
                (Source::Digits(Digits::Bytes(bytes.into_iter())), seed, max_size)
            }
        };
        self.g.restart(source, seed, size);
    }

    fn run(
        &mut self,
        origin: &Origin,
        explaining: bool,
        counting: bool,
        listener: &mut dyn Listener,
    ) -> Outcome {
        self.restart(origin);
        listener.begin(origin, &self.tally);
        let mut case = Case {
            g: &mut self.g,
            listener,
            tally: &mut self.tally,
            origin,
            explaining,
            counting,
            variables: 0,
            drawing: None,
            label: None,
            hazards: &mut self.hazards,
        };
        let result = panics::catch(|| (self.body)(&mut case));
        let Case { drawing, label, listener, .. } = case;
        listener.idle();
        let outcome = match (result, drawing) {
            (Ok(Ok(())), _) => Outcome::Passed,
            (Ok(Err(Stop(Why::False(detail)))), _) => Outcome::Failed(Failure::False(detail)),
            (Ok(Err(Stop(Why::Discarded(reason)))), _) => Outcome::Discarded(reason.into_owned()),
            (Ok(Err(Stop(Why::Unwanted))), _) => Outcome::Unwanted,
            (Ok(Err(Stop(Why::Error(message)))), _) => Outcome::Error(message),
            (Err(panic), Some(name)) => Outcome::Error(format!("drawing `{name}` {panic}")),
            (Err(panic), None) => Outcome::Failed(panic),
        };
        let reached = self.g.findings.reached.take();
        if matches!(outcome, Outcome::Passed | Outcome::Failed(_)) {
            self.tally.reach(reached);
            label.inspect(|label| count(&mut self.tally.labels, label));
        }
        outcome
    }

    /// Runs examples, then either a whole finite space, or hazards and random draws.
    pub(super) fn probe(&mut self, listener: &mut dyn Listener) -> (Ending, Tally) {
        self.tally = Tally::default();
        let ending = self.search(listener).break_value().unwrap_or(Ending::Clean);
        (ending, std::mem::take(&mut self.tally))
    }

    fn search(&mut self, listener: &mut dyn Listener) -> ControlFlow<Ending> {
        if self.job.settings.bytes.is_some() {
            return self.step(Origin::Bytes, false, listener).map_continue(drop);
        }
        let shard = self.job.settings.shard;
        let is_ours = |index: u64| shard.is_none_or(|shard| shard.holds(index));
        for index in (0..self.job.claim.examples as u64).filter(|&index| is_ours(index)) {
            if let Outcome::Discarded(reason) =
                self.step(Origin::Example(index), false, listener)?
            {
                return ControlFlow::Break(Ending::Error(format!(
                    "example {} is discarded by {reason}",
                    index + 1
                )));
            }
        }
        let proven = matches!(self.job.claim.induction, Induction::Proven { .. });
        if !proven && self.enumerate(&|_| false, listener)? {
            self.tally.exhausted = self.enumerate(&is_ours, listener)? && shard.is_none();
            return ControlFlow::Continue(());
        }
        self.tally.discards.clear();
        let mut index = 0;
        while index == 0 || index < self.hazards.total() as u64 {
            // Every shard draws the first hazard, to learn how many there are.
            if is_ours(index) || index == 0 {
                let outcome = self.step(Origin::Hazard(index), !is_ours(index), listener)?;
                self.tally.hazards += u64::from(outcome == Outcome::Passed);
            }
            index += 1;
        }
        let cases = self.cases();
        let random =
            cases.saturating_sub(index + self.job.claim.examples as u64).max(cases.div_ceil(2));
        for index in (0..random).filter(|&index| is_ours(index)) {
            self.random_case(index, listener)?;
            // A guard that almost nothing passes need not use up every retry of every case.
            if self.tally.abandoned >= 200 && self.tally.abandoned == self.tally.wanted {
                break;
            }
        }
        ControlFlow::Continue(())
    }

    fn random_case(&mut self, index: u64, listener: &mut dyn Listener) -> ControlFlow<Ending> {
        self.tally.wanted += 1;
        for attempt in 0..=self.job.settings.retries {
            if self.step(Origin::Random(index, attempt), false, listener)? == Outcome::Passed {
                return ControlFlow::Continue(());
            }
        }
        self.tally.abandoned += 1;
        ControlFlow::Continue(())
    }

    /// Visits every sequence of choices, and says whether they fitted the budget. Members whose
    /// number `is_run` refuses are only counted.
    fn enumerate(
        &mut self,
        is_run: &dyn Fn(u64) -> bool,
        listener: &mut dyn Listener,
    ) -> ControlFlow<Ending, bool> {
        let settings = &self.job.settings;
        let usual = if self.job.claim.mode == Mode::Prove {
            BUDGET_OF_PROVE
        } else {
            settings.cases.unwrap_or(DEFAULT_BUDGET)
        };
        let budget = settings.budget.unwrap_or(usual);
        self.tally.discards.clear();
        let (mut members, mut next) = (0, Some(Vec::new()));
        // Draws that overshoot a language's bounds are no members, so there is room for more.
        for _ in 0..budget.saturating_mul(4) {
            let Some(digits) = next.take() else { break };
            let outcome = self.step(Origin::Enumerated(digits), !is_run(members), listener)?;
            members += u64::from(!matches!(outcome, Outcome::Discarded(_)));
            let Source::Digits(Digits::Odometer(odometer)) = &self.g.source else {
                return ControlFlow::Continue(false);
            };
            if members > budget || odometer.breadth > budget.into() {
                return ControlFlow::Continue(false);
            }
            next = odometer.successor();
        }
        ControlFlow::Continue(next.is_none())
    }

    fn step(
        &mut self,
        origin: Origin,
        counting: bool,
        listener: &mut dyn Listener,
    ) -> ControlFlow<Ending, Outcome> {
        match self.run(&origin, false, counting, listener) {
            Outcome::Failed(failure) => ControlFlow::Break(Ending::Failed(origin, failure)),
            Outcome::Error(message) => ControlFlow::Break(Ending::Error(message)),
            outcome => {
                if let Outcome::Discarded(reason) = &outcome {
                    count(&mut self.tally.discards, reason);
                }
                ControlFlow::Continue(outcome)
            }
        }
    }
}

struct Silent;

impl Listener for Silent {}
