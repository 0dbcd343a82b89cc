//! From a failing case to the witness that is reported.

use super::executor::{Executor, Manner};
use super::outcome::{Binding, Failure, Origin, Outcome};
use super::replay::{Replay, witness_check};
use super::settings::Settings;
use crate::shrink::{self, Attempt, Candidate, Limit, Oracle};
use crate::tape::{Token, digest};
use std::time::{Duration, Instant};

/// While shrinking, a case that takes this long is taken to hang. The result is then confirmed.
const SHRINKING_TIMEOUT: Duration = Duration::from_millis(250);
/// How long to go on shrinking when each failing run costs a timeout.
pub(super) const SLOW_SHRINK_BUDGET: Duration = Duration::from_secs(20);
/// A tape longer than this that overflows the stack is a spine, and costly to run.
const LONG_SPINE: usize = 5_000;
/// A tape longer than this is costly to run however it fails.
const HUGE_TAPE: usize = 100_000;
/// Bisecting a spine's length seldom misses this often in a row. Past it, the spine is bare.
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

pub(super) struct Witness {
    pub(super) bindings: Vec<Binding>,
    pub(super) failure: Failure,
    /// None for an explicit example, which needs no tape to be run first.
    pub(super) tape: Option<Vec<Token>>,
    pub(super) shrink_runs: u64,
    pub(super) limit: Option<Cutoff>,
    /// Whether it passed when it was run again.
    pub(super) flaky: bool,
}

pub(super) fn printed(bindings: &[Binding]) -> String {
    let each: Vec<String> =
        bindings.iter().map(|binding| format!("{} = {}", binding.name, binding.shown)).collect();
    each.join(", ")
}

struct Shrinking<'e, 'a, 'b> {
    executor: &'e mut Executor<'a, 'b>,
    timeout: Duration,
    /// Whether a hang counts as failing, and until when such slow failures are worth waiting for.
    slow: bool,
    deadline: Option<Instant>,
    /// The latest failure, and its tape.
    failure: Failure,
    latest: Vec<Token>,
    /// Costly candidates proposed since then.
    misses: u32,
}

impl Shrinking<'_, '_, '_> {
    /// What to try instead of a discarded candidate that only lowers one number: the next few
    /// numbers. A search among scattered members would otherwise stop at the first gap.
    fn nudges(&self, candidate: &[Token]) -> Vec<Vec<Token>> {
        if candidate.len() != self.latest.len() || candidate.len() > NUDGED_TAPE {
            return Vec::new();
        }
        let changed: Vec<usize> =
            (0..candidate.len()).filter(|&at| candidate[at] != self.latest[at]).collect();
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
        (1..gap.saturating_abs().min(NUDGES)).map(nudged).collect()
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
            && tape.len() > if overflows { LONG_SPINE } else { HUGE_TAPE }
        {
            self.misses += 1;
            if self.misses > COSTLY_MISSES {
                return Attempt::OutOfTime;
            }
            // The last percent of a spine costs most of the time, and depends on the compiler.
            if overflows && tape.len() > self.latest.len() / 100 * 99 {
                return Attempt::DidNotFail;
            }
        }
        let (nudges, origin) = match candidate {
            Candidate::Tape(tape) => (self.nudges(&tape), Origin::Tape(tape)),
            Candidate::Fresh(index) => (Vec::new(), Origin::Fresh(index)),
        };
        let manner = Manner { explain: false, timeout: self.timeout };
        let mut trace = self.executor.trace(origin, manner, admit);
        let mut nudges = nudges.into_iter();
        while let (Outcome::Discarded(_), Some(tape)) = (&trace.outcome, nudges.next()) {
            trace = self.executor.trace(Origin::Tape(tape), manner, admit);
        }
        let Outcome::Failed(failure) = trace.outcome else {
            return Attempt::DidNotFail;
        };
        if failure.is_slow() {
            self.deadline.get_or_insert(Instant::now() + SLOW_SHRINK_BUDGET);
            if !self.slow {
                return Attempt::DidNotFail;
            }
        }
        (self.failure, self.latest, self.misses) = (failure, trace.tape.clone(), 0);
        Attempt::Failed(trace.tape)
    }
}

impl Witness {
    /// Shrinks a failing case, and runs the result once more to explain it.
    pub(super) fn shrunk(
        executor: &mut Executor<'_, '_>,
        settings: &Settings,
        origin: Origin,
        failure: Failure,
    ) -> Witness {
        let short = settings.timeout.min(SHRINKING_TIMEOUT);
        let timeout = if matches!(failure, Failure::Hang(_)) { short } else { settings.timeout };
        let explain = |executor: &mut Executor<'_, '_>,
                       origin: Origin,
                       known: Failure,
                       run: bool| {
            let timeout = if run { settings.timeout } else { timeout };
            let is_example = matches!(origin, Origin::Example(_));
            let trace = executor.trace(origin, Manner { explain: true, timeout }, &mut |_| run);
            let (failure, flaky) = match trace.outcome {
                Outcome::Failed(failure) if run => (failure, false),
                _ => (known, run),
            };
            let tape = Some(trace.tape).filter(|_| !is_example);
            Witness { bindings: trace.bindings, failure, tape, shrink_runs: 0, limit: None, flaky }
        };
        let slow = failure.is_slow();
        if matches!(origin, Origin::Example(_)) {
            return explain(executor, origin, failure, !slow);
        }
        let original =
            executor.trace(origin.clone(), Manner { explain: false, timeout }, &mut |_| false).tape;
        let unshrunk = digest(&original);
        let mut oracle = Shrinking {
            executor,
            timeout,
            slow,
            deadline: None,
            failure: failure.clone(),
            latest: original.clone(),
            misses: 0,
        };
        let shrunk = shrink::shrink(original, settings.shrink_runs, &mut oracle);
        let limit = shrunk.limit.and_then(|limit| match limit {
            Limit::Runs => Some(Cutoff::Runs),
            Limit::Time if oracle.misses <= COSTLY_MISSES => Some(Cutoff::Time),
            // The depth that overflows is approximate anyway.
            Limit::Time => (oracle.failure != Failure::StackOverflow).then_some(Cutoff::Size),
        });
        let last_failure = oracle.failure;
        let smaller = (digest(&shrunk.tape) != unshrunk)
            .then(|| explain(executor, Origin::Tape(shrunk.tape), last_failure, true));
        // What seemed to hang under the short timeout may only have been slow.
        let confirmed = smaller.filter(|witness| !(slow && witness.flaky));
        let witness = confirmed.unwrap_or_else(|| explain(executor, origin, failure, !slow));
        Witness { shrink_runs: shrunk.runs, limit, ..witness }
    }
}

pub(super) enum Recalled {
    Fails(Witness),
    Passes,
    /// Its choices no longer make the value that was printed.
    Stale,
}

/// Runs a replayed or saved witness as it is.
pub(super) fn recall(
    executor: &mut Executor<'_, '_>,
    settings: &Settings,
    replay: &Replay,
) -> Recalled {
    let mut trace = |run: bool| {
        let manner = Manner { explain: true, timeout: settings.timeout };
        executor.trace(Origin::Tape(replay.tape.clone()), manner, &mut |_| run)
    };
    let drawn = trace(false);
    if digest(&drawn.tape) != digest(&replay.tape)
        || witness_check(&printed(&drawn.bindings)) != replay.check
    {
        return Recalled::Stale;
    }
    let outcome =
        if drawn.outcome == Outcome::Unwanted { trace(true).outcome } else { drawn.outcome };
    match outcome {
        Outcome::Failed(failure) => {
            let tape = Some(drawn.tape);
            Recalled::Fails(Witness {
                bindings: drawn.bindings,
                failure,
                tape,
                shrink_runs: 0,
                limit: None,
                flaky: false,
            })
        }
        _ => Recalled::Passes,
    }
}
