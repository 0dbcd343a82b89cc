//! The search for a failing case, in the order that the manual gives.

use super::case::Listener;
use super::outcome::{Ending, Origin, Outcome, Tally, count};
use super::session::{Manner, Session};
use super::{Induction, Mode};
use crate::generator::{DEFAULT_BUDGET, Source};
use crate::growth::{Growth, Proposal};
use crate::tape::Digest;
use plausible_lean::CollectVec;
use std::hash::Hasher;
use std::ops::ControlFlow;

/// `prove!` has no other way to pass, so it enumerates for longer.
const BUDGET_OF_PROVE: u64 = 1 << 20;
/// A guard that nothing passes in the tries of this many cases need not use up those of the rest.
const HOPELESS: u64 = 300;
/// How often laws are imposed on a refused hazard, and on how long a tape.
const REPAIRS: u64 = 8;
const LONGEST_REPAIR: usize = 8_000;

impl Session<'_, '_> {
    /// Runs examples, then either a whole finite space, or hazards and random draws.
    pub(super) fn search(&mut self, listener: &mut dyn Listener) -> (Ending, Tally) {
        self.tally = Tally::default();
        let ending = self.run_all(listener).break_value().unwrap_or(Ending::Clean);
        self.g.watch(false);
        self.tally.steps = self
            .g
            .findings
            .steps
            .drain(..)
            .map(|(name, count)| (name.to_owned(), count))
            .collect_vec();
        (ending, std::mem::take(&mut self.tally))
    }

    fn is_ours(&self, index: u64) -> bool {
        self.job.settings.shard.is_none_or(|shard| shard.holds(index))
    }

    fn run_all(&mut self, listener: &mut dyn Listener) -> ControlFlow<Ending> {
        let (claim, shard) = (self.job.claim, self.job.settings.shard);
        if self.job.settings.bytes.is_some() {
            return self.step(Origin::Bytes, false, listener).map_continue(drop);
        }
        self.run_examples(listener)?;
        let proven = matches!(claim.induction, Induction::Proven { .. });
        if !proven
            && !claim.is_ambiguous
            && let Some(counted) = self.enumerate(&|_| false, listener)?
        {
            self.g.findings.steps.clear();
            let is_ours = |index| shard.is_none_or(|shard| shard.holds(index));
            // A condition that remembers the count may refuse members when they come to be run.
            if self.enumerate(&is_ours, listener)? == Some(counted) {
                self.tally.exhausted = shard.is_none();
                return ControlFlow::Continue(());
            }
        }
        self.g.findings.steps.clear();
        let mut growth = Growth::new(self.stream());
        self.run_suggestions(&mut growth, listener)?;
        self.tally.discards.clear();
        let refused = self.run_hazards(listener)?;

        let cases = self.cases();
        let fixed = (claim.examples + claim.suggested.len() + self.hazards.total().max(1)) as u64;
        let mut random = cases.saturating_sub(fixed).max(cases.div_ceil(2));
        self.run_random(0..random, &mut growth, listener)?;
        for &hazard in &refused {
            self.repair_hazard(hazard, &mut growth, listener)?;
        }
        // Refused hazards were no cases, so others make up the number.
        if shard.is_none() && self.tally.abandoned == 0 {
            let start = random;
            random += cases.saturating_sub(self.tally.cases);
            self.run_random(start..random, &mut growth, listener)?;
        }
        ControlFlow::Continue(())
    }

    fn run_examples(&mut self, listener: &mut dyn Listener) -> ControlFlow<Ending> {
        for index in 0..self.job.claim.examples as u64 {
            if self.is_ours(index)
                && let Outcome::Discarded(reason) =
                    self.step(Origin::Example(index), false, listener)?
            {
                let message = format!("example {} is discarded by {reason}", index + 1);
                return ControlFlow::Break(Ending::Error(message, None));
            }
        }
        ControlFlow::Continue(())
    }

    /// Every shard draws every suggestion, since each has a growth of its own to seed.
    fn run_suggestions(
        &mut self,
        growth: &mut Growth,
        listener: &mut dyn Listener,
    ) -> ControlFlow<Ending> {
        self.g.watch(true);
        for index in 0..self.job.claim.suggested.len() as u64 {
            self.step(Origin::Suggested(index), !self.is_ours(index), listener)?;
            growth.seed(&self.g.tape, self.standing);
        }
        self.g.watch(false);
        ControlFlow::Continue(())
    }

    /// Gives those that a condition refused.
    fn run_hazards(&mut self, listener: &mut dyn Listener) -> ControlFlow<Ending, Vec<u64>> {
        let (mut index, mut refused) = (0, Vec::new());
        while index == 0 || index < self.hazards.total() as u64 {
            // Every shard draws the first hazard, to learn how many there are.
            if self.is_ours(index) || index == 0 {
                // A deep hazard can overflow a condition that would have refused it.
                if !refused.is_empty() && !self.accepts_shallow_hazard(index, listener) {
                    refused.push(index);
                    index += 1;
                    continue;
                }
                match self.step(Origin::Hazard(index), !self.is_ours(index), listener)? {
                    Outcome::Passed => self.tally.hazards += 1,
                    Outcome::Discarded(_) => refused.push(index),
                    _ => {}
                }
            }
            index += 1;
        }
        ControlFlow::Continue(refused)
    }

    /// Draws a hazard to a modest depth, and says whether the conditions let it through.
    fn accepts_shallow_hazard(&mut self, index: u64, listener: &mut dyn Listener) -> bool {
        let outcome = self.run(&Origin::ShallowHazard(index), Manner::COUNTING, listener);
        !matches!(outcome, Outcome::Discarded(_))
    }

    /// Keeps a refused hazard's shape, and imposes on its fields the laws that growth has learned.
    fn repair_hazard(
        &mut self,
        index: u64,
        growth: &mut Growth,
        listener: &mut dyn Listener,
    ) -> ControlFlow<Ending> {
        let Some(grower) = growth.grower().filter(|_| self.tally.cases > 0) else {
            return ControlFlow::Continue(());
        };
        self.g.watch(true);
        self.accepts_shallow_hazard(index, listener);
        self.g.watch(false);
        let tape = std::mem::take(&mut self.g.tape);
        for attempt in (0..REPAIRS).take_while(|_| !tape.is_empty() && tape.len() <= LONGEST_REPAIR)
        {
            if self.step(Origin::Grown(index, attempt, grower.repair(&tape)), false, listener)?
                == Outcome::Passed
            {
                self.tally.hazards += 1;
                break;
            }
        }
        ControlFlow::Continue(())
    }

    fn run_random(
        &mut self,
        indices: std::ops::Range<u64>,
        growth: &mut Growth,
        listener: &mut dyn Listener,
    ) -> ControlFlow<Ending> {
        let tries_each = self.job.settings.retries.saturating_add(1);
        let wanted = indices.clone().filter(|&index| self.is_ours(index)).count() as u64;
        // What one case does not need is left for the others, since learning takes more at first.
        let mut tries = wanted.min(HOPELESS).saturating_mul(tries_each);
        (self.tally.wanted, self.tally.abandoned) =
            (self.tally.wanted + wanted, self.tally.abandoned + wanted);
        let mut to_come = wanted.saturating_sub(HOPELESS).saturating_mul(tries_each);
        for index in indices {
            if self.is_ours(index) {
                if !self.random_case(index, &mut tries, growth, listener)? {
                    break;
                }
                self.tally.abandoned -= 1;
                tries = tries.saturating_add(std::mem::take(&mut to_come));
            }
        }
        ControlFlow::Continue(())
    }

    /// Says whether a case was run before the tries ran out.
    fn random_case(
        &mut self,
        index: u64,
        tries: &mut u64,
        growth: &mut Growth,
        listener: &mut dyn Listener,
    ) -> ControlFlow<Ending, bool> {
        for attempt in 0..*tries {
            *tries -= 1;
            let proposal = growth.propose();
            let (is_random, is_scouting) =
                (!matches!(proposal, Proposal::Grown(_)), matches!(proposal, Proposal::Scout));
            let origin = match proposal {
                Proposal::Grown(guide) => Origin::Grown(index, attempt, guide),
                Proposal::Random | Proposal::Scout => Origin::Random(index, attempt),
            };
            self.g.watch(growth.is_learning());
            let outcome = self.step(origin, is_scouting && !self.discards_late, listener)?;
            growth.learn(&self.g, is_random, self.standing);
            if outcome == Outcome::Passed {
                self.tally.grown += u64::from(!is_random);
                self.tally.refusals += self.g.sifting.refusals;
                return ControlFlow::Continue(true);
            }
        }
        ControlFlow::Continue(false)
    }

    /// Visits every sequence of choices. If they fit the budget, gives a digest of which were members.
    /// Members whose number `is_run` refuses are only counted.
    fn enumerate(
        &mut self,
        is_run: &dyn Fn(u64) -> bool,
        listener: &mut dyn Listener,
    ) -> ControlFlow<Ending, Option<u64>> {
        let settings = &self.job.settings;
        let usual = if self.job.claim.mode == Mode::Prove {
            BUDGET_OF_PROVE
        } else {
            settings.cases.unwrap_or(DEFAULT_BUDGET)
        };
        let budget = settings.budget.unwrap_or(usual);
        self.tally.discards.clear();
        let (mut members, mut digest, mut next) = (0, Digest::default(), Some(Vec::new()));
        // Draws that overshoot a language's bounds are no members, so there is room for more.
        for _ in 0..budget.saturating_mul(4) {
            let Some(digits) = next.take() else { break };
            let outcome = self.step(Origin::Enumerated(digits), !is_run(members), listener)?;
            members += u64::from(!matches!(outcome, Outcome::Discarded(_)));
            digest.write_u64(self.was_member.into());
            let Source::Odometer(odometer) = &self.g.source else {
                return ControlFlow::Continue(None);
            };
            if members > budget || odometer.breadth > budget.into() {
                return ControlFlow::Continue(None);
            }
            next = odometer.successor();
        }
        ControlFlow::Continue(next.is_none().then(|| digest.finish()))
    }

    fn step(
        &mut self,
        origin: Origin,
        counting: bool,
        listener: &mut dyn Listener,
    ) -> ControlFlow<Ending, Outcome> {
        match self.run(&origin, Manner { counting, ..Manner::PLAIN }, listener) {
            Outcome::Failed(failure) => ControlFlow::Break(Ending::Failed(origin, failure)),
            Outcome::Error(message) => ControlFlow::Break(Ending::Error(message, Some(origin))),
            outcome => {
                if let Outcome::Discarded(reason) = &outcome {
                    count(&mut self.tally.discards, reason);
                }
                ControlFlow::Continue(outcome)
            }
        }
    }
}
