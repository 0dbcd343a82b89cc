//! Shrinking: editing a failing tape until no edit is both simpler and still failing.
//!
//! Passes only propose tapes. [`Shrinker::consider`] alone runs them and keeps the best, so a poor
//! pass costs time and never correctness.

mod joint;
mod outline;
mod rearrange;
mod structure;
mod values;

use crate::tape::{self, Token};
use outline::Outline;
use std::collections::HashSet;
use std::rc::Rc;

/// Draws a candidate and, if `admit` accepts the tape that the draw really used, runs it.
pub(crate) trait Oracle {
    fn attempt(&mut self, candidate: Candidate, admit: &mut dyn FnMut(&[Token]) -> bool)
    -> Attempt;
}

pub(crate) enum Candidate {
    Tape(Vec<Token>),
    /// The nth of a series of small random draws.
    Fresh(u64),
}

pub(crate) enum Attempt {
    Failed(Vec<Token>),
    DidNotFail,
    OutOfTime,
}

/// What ended a shrink early.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Limit {
    Runs,
    Time,
}

pub(crate) struct Shrunk {
    pub(crate) tape: Vec<Token>,
    pub(crate) runs: u64,
    pub(crate) limit: Option<Limit>,
}

/// A pass gives up after this many tokens' worth of vain candidates in a row.
const PATIENCE: usize = 400_000;

const POLISHED_RECORDS: usize = 1_000;

type Pass = fn(&mut Shrinker<'_>);

/// Cheapest first. A later tier is tried only when all the earlier ones are stuck.
const TIERS: [&[Pass]; 4] = [
    &[
        structure::hoist,
        structure::drop_elements,
        structure::truncate,
        structure::blank_groups,
        values::clear_payloads,
        joint::lower_equal_values,
        values::lower_each,
    ],
    &[
        structure::change_variants,
        joint::edit_equal_groups,
        rearrange::swap,
        joint::move_between_numbers,
        rearrange::move_elements,
    ],
    &[
        structure::drop_counted,
        joint::absorb_numbers,
        joint::try_small_values,
        values::try_remainders,
    ],
    &[joint::reduce_and_revalue, rearrange::explore_arrangements, draw_afresh],
];

pub(crate) fn shrink(tape: Vec<Token>, max_runs: u64, oracle: &mut dyn Oracle) -> Shrunk {
    let mut shrinker = Shrinker {
        seen: HashSet::from([tape::digest(&tape)]),
        best: Rc::new(Outline::new(tape)),
        oracle,
        runs: 0,
        max_runs,
        improvements: 0,
        wasted: 0,
        fresh_draws: 0,
        limit: None,
    };
    values::clear_all_payloads(&mut shrinker);
    // The later tiers mostly polish, which is lost on a witness too large to print.
    let tiers = |best: &Outline| {
        if tape::bulk(&best.tape).0 > POLISHED_RECORDS { &TIERS[..1] } else { &TIERS[..] }
    };
    while tiers(&shrinker.best).iter().any(|tier| shrinker.improves_by(tier)) {}
    Shrunk { tape: shrinker.best.tape.clone(), runs: shrinker.runs, limit: shrinker.limit }
}

pub(crate) struct Shrinker<'a> {
    best: Rc<Outline>,
    oracle: &'a mut dyn Oracle,
    seen: HashSet<u64>,
    runs: u64,
    max_runs: u64,
    improvements: u64,
    wasted: usize,
    fresh_draws: u64,
    limit: Option<Limit>,
}

impl Shrinker<'_> {
    fn improves_by(&mut self, passes: &[Pass]) -> bool {
        let before = self.improvements;
        for pass in passes {
            self.wasted = 0;
            pass(self);
        }
        self.improvements > before
    }

    /// Whether the current pass should stop.
    fn is_spent(&self) -> bool {
        self.limit.is_some() || self.wasted > PATIENCE
    }

    /// Keeps the candidate if what it draws is simpler than the best so far, and fails.
    fn consider(&mut self, candidate: Vec<Token>) -> bool {
        self.wasted += candidate.len() + 1;
        let digest = tape::digest(&candidate);
        !self.seen.contains(&digest) && {
            let improved = self.attempt(Candidate::Tape(candidate));
            self.seen.insert(digest);
            improved
        }
    }

    fn attempt(&mut self, candidate: Candidate) -> bool {
        if self.runs >= self.max_runs {
            self.limit = Some(Limit::Runs);
        }
        if self.limit.is_some() {
            return false;
        }
        let (best, seen, runs) = (&self.best.tape, &mut self.seen, &mut self.runs);
        let mut admit = |drawn: &[Token]| {
            let admitted = tape::compare(drawn, best).is_lt() && seen.insert(tape::digest(drawn));
            *runs += u64::from(admitted);
            admitted
        };
        match self.oracle.attempt(candidate, &mut admit) {
            // A `let` or a guard can fail before anything is admitted, so compare again.
            Attempt::Failed(drawn) if tape::compare(&drawn, best).is_lt() => {
                self.best = Rc::new(Outline::new(drawn));
                self.improvements += 1;
                self.wasted = 0;
                return true;
            }
            Attempt::OutOfTime => self.limit = Some(Limit::Time),
            _ => {}
        }
        false
    }

    /// Calls `edit` at each position of the best tape in turn, even as that tape changes.
    fn at_each(&mut self, mut edit: impl FnMut(&mut Self, &Outline, usize)) {
        let mut at = 0;
        while at < self.best.tape.len() && !self.is_spent() {
            let best = self.best.clone();
            edit(self, &best, at);
            at += 1;
        }
    }

    /// Finds the least `n < failing` whose candidate is kept, supposing that all larger ones would
    /// be. It tries 0, 1, 2, 4 ... first, since small candidates are cheap and often enough.
    fn search(&mut self, mut failing: u128, candidate: impl Fn(u128) -> Vec<Token>) -> u128 {
        let (mut low, mut probe) = (0, 0);
        while probe < failing {
            if self.consider(candidate(probe)) {
                failing = probe;
            } else {
                low = probe + 1;
                probe = if probe < 4 {
                    probe + probe.max(1)
                } else {
                    probe.saturating_mul(probe.min(16))
                };
            }
        }
        while low < failing && self.limit.is_none() {
            let middle = low + (failing - low) / 2;
            if self.consider(candidate(middle)) { failing = middle } else { low = middle + 1 }
        }
        failing
    }
}

/// Rescues a small tree whose smaller cousin has another shape and other values, so that no edit
/// leads there.
fn draw_afresh(shrinker: &mut Shrinker<'_>) {
    if !(3..=12).contains(&tape::bulk(&shrinker.best.tape).0) {
        return;
    }
    let runs_before = shrinker.runs;
    while shrinker.fresh_draws < 600 && shrinker.runs - runs_before < 150 {
        shrinker.fresh_draws += 1;
        if shrinker.attempt(Candidate::Fresh(shrinker.fresh_draws)) {
            return;
        }
    }
}
