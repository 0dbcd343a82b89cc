//! Running the shrinker's candidates, so that it keeps to one failure.

use super::executor::{Executor, Tracing};
use super::outcome::{Detail, Failure, Origin, Outcome, Trace};
use crate::shrink::{self, Attempt, Candidate, Limit, Oracle};
use crate::tape::{Token, compare};
use plausible_lean::CollectVec;
use std::time::{Duration, Instant};

/// How many failures of another kind are checked for being only the aftermath of earlier cases.
const DOUBTS: u32 = 3;
/// While shrinking, a case that takes this long is taken to hang. The result is then confirmed.
pub(super) const SHRINKING_TIMEOUT: Duration = Duration::from_millis(250);
/// How long to go on shrinking when each failing run costs a timeout.
pub(super) const SLOW_SHRINK_BUDGET: Duration = Duration::from_secs(20);
/// A tape longer than this that overflows the stack is a chain, and costly to run.
const LONG_CHAIN: usize = 5_000;
/// A tape longer than this is costly to run however it fails.
const HUGE_TAPE: usize = 100_000;
/// Bisecting a chain's length seldom misses this often in a row. Past it, the chain is bare.
const COSTLY_MISSES: u32 = 10;
/// How far to look for a number that a guard or a filter accepts, and in how long a tape.
const NUDGES: i128 = 16;
const NUDGED_TAPE: usize = 256;

/// What ended a shrink early.
#[derive(Clone, Copy)]
pub(super) enum Cutoff {
    Runs,
    Time,
    Size,
}

pub(super) struct Shrunk {
    pub(super) tape: Vec<Token>,
    pub(super) failure: Failure,
    pub(super) runs: u64,
    pub(super) cutoff: Option<Cutoff>,
    /// The smallest case that failed in another way.
    pub(super) other: Option<(Vec<Token>, Failure)>,
}

/// What to shrink, and how.
pub(super) struct Task {
    pub(super) tape: Vec<Token>,
    pub(super) failure: Failure,
    pub(super) timeout: Duration,
    pub(super) most_runs: u64,
    /// Whether cases are known to leave state behind, so that each failure needs a fresh process.
    pub(super) is_wary: bool,
}

pub(super) fn shrink(executor: &mut Executor<'_, '_>, task: Task) -> Shrunk {
    let Task { tape, failure, timeout, most_runs, is_wary } = task;
    let mut oracle = Shrinking {
        executor,
        timeout,
        deadline: None,
        failure,
        latest: tape.clone(),
        misses: 0,
        other: None,
        doubts: DOUBTS,
        is_wary,
    };
    let shrunk = shrink::shrink(tape, most_runs, &mut oracle);
    let cutoff = shrunk.limit.and_then(|limit| match limit {
        Limit::Runs => Some(Cutoff::Runs),
        Limit::Time if oracle.misses <= COSTLY_MISSES => Some(Cutoff::Time),
        // The depth that overflows is approximate anyway.
        Limit::Time => (oracle.failure != Failure::StackOverflow).then_some(Cutoff::Size),
    });
    Shrunk {
        tape: shrunk.tape,
        failure: oracle.failure,
        runs: shrunk.runs,
        cutoff,
        other: oracle.other,
    }
}

struct Shrinking<'e, 'a, 'b> {
    executor: &'e mut Executor<'a, 'b>,
    timeout: Duration,
    /// Until when slow failures are worth waiting for.
    deadline: Option<Instant>,
    /// The latest failure, and its tape.
    failure: Failure,
    latest: Vec<Token>,
    /// Costly candidates proposed since then.
    misses: u32,
    other: Option<(Vec<Token>, Failure)>,
    doubts: u32,
    is_wary: bool,
}

impl Shrinking<'_, '_, '_> {
    fn run(&mut self, origin: Origin, admit: &mut dyn FnMut(&[Token]) -> bool) -> Trace {
        let tracing = Tracing { detail: Detail::Choices, timeout: self.timeout };
        let trace = self.executor.trace(origin, tracing, admit);
        let Outcome::Failed(failure) = &trace.outcome else { return trace };
        let is_doubted = self.is_wary || (!failure.is_like(&self.failure) && self.doubts > 0);
        if !is_doubted || failure.is_slow() || !self.executor.refresh() {
            return trace;
        }
        self.doubts = self.doubts.saturating_sub(1);
        let alone = self.executor.trace(Origin::Tape(trace.tape.clone()), tracing, &mut |_| true);
        self.is_wary |= !matches!(&alone.outcome, Outcome::Failed(again) if again.is_like(failure));
        if self.is_wary && alone.outcome != Outcome::Passed {
            self.executor.refresh();
        }
        alone
    }

    /// What to try instead of a discarded candidate that only lowers one number: the next few
    /// numbers. A search among scattered members would otherwise stop at the first gap.
    fn nudges(&self, candidate: &[Token]) -> Vec<Vec<Token>> {
        if candidate.len() != self.latest.len() || candidate.len() > NUDGED_TAPE {
            return Vec::new();
        }
        let changed: Vec<usize> =
            (0..candidate.len()).filter(|&at| candidate[at] != self.latest[at]).collect_vec();
        let [at] = changed[..] else { return Vec::new() };
        let (Token::Int(new, bits), Token::Int(old, _)) = (candidate[at], self.latest[at]) else {
            return Vec::new();
        };
        let gap = old.saturating_sub(new);
        let nudged = |step: i128| {
            let mut tape = candidate.to_vec();
            tape[at] = Token::Int(new + step * gap.signum(), bits);
            tape
        };
        (1..gap.saturating_abs().min(NUDGES)).map(nudged).collect_vec()
    }
}

impl Oracle for Shrinking<'_, '_, '_> {
    fn attempt(
        &mut self,
        candidate: Candidate,
        admit: &mut dyn FnMut(&[Token]) -> bool,
    ) -> Attempt {
        if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Attempt::OutOfTime;
        }
        let overflows = self.failure == Failure::StackOverflow;
        if let Candidate::Tape(tape) = &candidate
            && tape.len() > if overflows { LONG_CHAIN } else { HUGE_TAPE }
        {
            self.misses += 1;
            if self.misses > COSTLY_MISSES {
                return Attempt::OutOfTime;
            }
            // The last percent of a chain costs most of the time, and depends on the compiler.
            if overflows && tape.len() > self.latest.len() / 100 * 99 {
                return Attempt::Skipped;
            }
        }
        let (nudges, origin) = match candidate {
            Candidate::Tape(tape) => (self.nudges(&tape), Origin::Tape(tape)),
            Candidate::Fresh(index) => (Vec::new(), Origin::Fresh(index)),
            Candidate::Grown(index, guide) => (Vec::new(), Origin::Grown(index, 0, guide)),
        };
        let mut trace = self.run(origin, admit);
        let mut nudges = nudges.into_iter();
        while let (Outcome::Discarded(_), Some(tape)) = (&trace.outcome, nudges.next()) {
            trace = self.run(Origin::Tape(tape), admit);
        }
        let failure = match trace.outcome {
            Outcome::Failed(failure) => failure,
            Outcome::Passed | Outcome::Unwanted => return Attempt::Valid(trace.tape),
            Outcome::Discarded(_) => return Attempt::Refused(trace.tape),
            Outcome::Error(_) => return Attempt::Skipped,
        };
        if failure.is_slow() {
            self.deadline.get_or_insert(Instant::now() + SLOW_SHRINK_BUDGET);
        }
        if !failure.is_like(&self.failure) {
            if self.other.as_ref().is_none_or(|(other, _)| compare(&trace.tape, other).is_lt()) {
                self.other = Some((trace.tape, failure));
            }
            return Attempt::Skipped;
        }
        (self.failure, self.latest, self.misses) = (failure, trace.tape.clone(), 0);
        Attempt::Failed(trace.tape)
    }
}
