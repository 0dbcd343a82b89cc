//! From a failing case to the witness that is reported.

use super::executor::{Executor, Tracing};
use super::frames;
use super::outcome::{Binding, Detail, Failure, Origin, Outcome, Stage, Trace};
use super::replay::{Replay, witness_check};
use super::settings::Settings;
use super::shrinking::{Cutoff, SHRINKING_TIMEOUT, Shrunk, Task, shrink};
use crate::tape::{Token, compare, digest};
use plausible_lean::CollectVec;
use std::time::Duration;

/// The most runs for shrinking a second failure, which is only mentioned.
const RUNS_FOR_ANOTHER: u64 = 500;

pub(super) struct Witness {
    pub(super) bindings: Vec<Binding>,
    pub(super) failure: Failure,
    /// None for an explicit example, which needs no tape to be run first.
    pub(super) tape: Option<Vec<Token>>,
    pub(super) shrink_runs: u64,
    pub(super) cutoff: Option<Cutoff>,
    /// Whether it did not fail in the same way when it was run again.
    pub(super) flaky: bool,
    pub(super) backtrace: String,
    /// What it printed in the worker.
    pub(super) output: String,
    /// A smaller case that fails in another way, and how.
    pub(super) another: Option<String>,
}

pub(super) fn printed(bindings: &[Binding]) -> String {
    let each: Vec<String> = bindings
        .iter()
        .map(|binding| format!("{} = {}", binding.name, binding.shown))
        .collect_vec();
    each.join(", ")
}

/// Looks closely at single cases, each in a fresh worker if there is one.
pub(super) struct Examiner<'e, 'a, 'b> {
    pub(super) executor: &'e mut Executor<'a, 'b>,
    pub(super) settings: &'e Settings,
}

impl Examiner<'_, '_, '_> {
    /// Tells a crash of the claim from one in a generator, which is an error, and from one in a
    /// `Debug`, which only hides the value.
    pub(super) fn trace(&mut self, origin: &Origin, tracing: Tracing, runs: bool) -> Trace {
        self.executor.refresh();
        let trace = self.executor.trace(origin.clone(), tracing, &mut |_| runs);
        match (&trace.outcome, &trace.stage) {
            (Outcome::Failed(failure), Stage::Drawing(name)) => Trace {
                outcome: Outcome::Error(format!("drawing `{name}` failed: {failure}")),
                ..trace
            },
            (Outcome::Failed(failure), Stage::Showing(name)) => {
                let cause = failure.to_string();
                let shown = format!(
                    "<its `Debug` failed: {}>",
                    cause.split(',').next().unwrap_or_default()
                );
                let hidden = Binding { name: name.clone(), shown, remark: None, extent: None };
                let plain =
                    self.trace(origin, Tracing { detail: Detail::Choices, ..tracing }, runs);
                Trace { bindings: [trace.bindings, vec![hidden]].concat(), ..plain }
            }
            _ => trace,
        }
    }

    fn shrinking_timeout(&self, failure: &Failure) -> Duration {
        let full = self.settings.timeout;
        if let Failure::Hang(_) = failure { full.min(SHRINKING_TIMEOUT) } else { full }
    }

    /// The case as it was found, without running its predicate.
    ///
    /// # Errors
    /// It cannot be drawn.
    pub(super) fn as_found(
        &mut self,
        origin: &Origin,
        failure: Failure,
    ) -> Result<Witness, String> {
        let tracing = Tracing { detail: Detail::Values, timeout: self.shrinking_timeout(&failure) };
        match self.trace(origin, tracing, false) {
            Trace { outcome: Outcome::Error(message), .. } => Err(message),
            trace => Ok(Witness::of(origin, trace, failure)),
        }
    }

    /// Whether the case fails with no other before it. One that cannot be run is taken to.
    pub(super) fn fails_alone(&mut self, origin: &Origin) -> bool {
        let tracing = Tracing { detail: Detail::Choices, timeout: self.settings.timeout };
        matches!(self.trace(origin, tracing, true).outcome, Outcome::Failed(_) | Outcome::Error(_))
    }

    /// Runs a case that is known to fail once more, to say how.
    pub(super) fn explain(&mut self, origin: &Origin, known: Failure) -> Witness {
        let wants_frames =
            known == Failure::StackOverflow || (frames::are_wanted() && !known.is_slow());
        let detail = if wants_frames { Detail::Backtrace } else { Detail::Values };
        let trace = self.trace(origin, Tracing { detail, timeout: self.settings.timeout }, true);
        let (failure, flaky) = match &trace.outcome {
            Outcome::Failed(failure) if failure.is_like(&known) => (failure.clone(), false),
            // Printing the sides of a comparison, or a backtrace, can itself crash.
            Outcome::Failed(failure) if failure.is_fatal() => (known, false),
            Outcome::Error(_) => (known, false),
            _ => (known, true),
        };
        let output = self
            .executor
            .worker
            .as_mut()
            .and_then(|worker| worker.finish().ok())
            .unwrap_or_default();
        Witness { flaky, output, ..Witness::of(origin, trace, failure) }
    }

    /// The smallest case that fails by itself as this one does.
    pub(super) fn shrunk(&mut self, origin: &Origin, found: Witness) -> Witness {
        let Some(original) = found.tape.clone() else {
            return if found.failure.is_slow() {
                found
            } else {
                self.explain(origin, found.failure)
            };
        };
        let (timeout, most_runs) =
            (self.shrinking_timeout(&found.failure), self.settings.shrink_runs);
        let mut shrink_runs = 0;
        for is_wary in [false, true] {
            let task = Task {
                tape: original.clone(),
                failure: found.failure.clone(),
                timeout,
                most_runs,
                is_wary,
            };
            let Shrunk { tape, failure, runs, cutoff, other } = shrink(self.executor, task);
            shrink_runs += runs;
            let is_smaller = digest(&tape) != digest(&original);
            let other = other
                .filter(|(other, failure)| compare(other, &tape).is_lt() && !failure.is_slow());
            let smallest = if is_smaller { Origin::Tape(tape) } else { origin.clone() };
            let witness = self.explain(&smallest, failure);
            let is_lost = witness.tape.as_ref().is_some_and(Vec::is_empty) && !original.is_empty();
            let is_doubtful = is_lost || (witness.flaky && is_smaller);
            if !is_doubtful {
                let another =
                    other.filter(|_| !witness.flaky).and_then(|other| self.describe(other));
                return Witness { shrink_runs, cutoff, another, ..witness };
            }
            // What seemed to hang under the short timeout may only have been slow.
            if is_lost || found.failure.is_slow() || self.executor.worker.is_none() {
                break;
            }
        }
        let flaky =
            self.executor.worker.is_none() && self.explain(origin, found.failure.clone()).flaky;
        Witness { shrink_runs, flaky, ..found }
    }

    fn describe(&mut self, (tape, failure): (Vec<Token>, Failure)) -> Option<String> {
        let most_runs = self.settings.shrink_runs.min(RUNS_FOR_ANOTHER);
        let task =
            Task { tape, failure, timeout: self.settings.timeout, most_runs, is_wary: false };
        let shrunk = shrink(self.executor, task);
        let witness = self.explain(&Origin::Tape(shrunk.tape), shrunk.failure);
        (!witness.flaky).then(|| {
            format!("{}\nfails in another way: {}", printed(&witness.bindings), witness.failure)
        })
    }

    /// Runs a replayed or saved witness as it is. `saved_as` is how it was printed, if that is known.
    pub(super) fn recall(&mut self, replay: &Replay, saved_as: Option<&str>) -> Recalled {
        let origin = Origin::Tape(replay.tape.clone());
        let tracing = Tracing { detail: Detail::Values, timeout: self.settings.timeout };
        let drawn = self.trace(&origin, tracing, false);
        if let (Outcome::Error(message), Stage::Claim, []) =
            (&drawn.outcome, &drawn.stage, &drawn.tape[..])
        {
            return Recalled::CannotRun(message.clone());
        }
        if digest(&drawn.tape) != digest(&replay.tape) {
            return Recalled::Stale;
        }
        let trace = if drawn.outcome == Outcome::Unwanted {
            self.trace(&origin, tracing, true)
        } else {
            drawn
        };
        let text = printed(&trace.bindings);
        match trace.outcome.clone() {
            // Running it again would show nothing more, and a debugger should stop only once.
            Outcome::Failed(failure)
                if failure.is_slow()
                    || (self.executor.worker.is_none() && !frames::are_wanted()) =>
            {
                Recalled::Fails(Box::new(Witness::of(&origin, trace, failure)))
            }
            Outcome::Failed(failure) => Recalled::Fails(Box::new(self.explain(&origin, failure))),
            Outcome::Error(message) => Recalled::CannotRun(message),
            _ if witness_check(&text) == replay.check => Recalled::Passes,
            // A field that comes from the clock is not on the tape, and prints differently each time.
            _ if saved_as.is_some_and(|saved| differ_only_in_digits(saved, &text)) => {
                Recalled::Passes
            }
            _ if witness_check(&printed(&self.trace(&origin, tracing, false).bindings))
                != witness_check(&text) =>
            {
                Recalled::Passes
            }
            _ => Recalled::Stale,
        }
    }
}

fn differ_only_in_digits(one: &str, other: &str) -> bool {
    one.chars().filter(|c| !c.is_ascii_digit()).eq(other.chars().filter(|c| !c.is_ascii_digit()))
}

impl Witness {
    fn of(origin: &Origin, trace: Trace, failure: Failure) -> Witness {
        Witness {
            bindings: trace.bindings,
            failure,
            tape: Some(trace.tape).filter(|_| !matches!(origin, Origin::Example(_))),
            shrink_runs: 0,
            cutoff: None,
            flaky: false,
            backtrace: trace.backtrace,
            output: String::new(),
            another: None,
        }
    }
}

pub(super) enum Recalled {
    Fails(Box<Witness>),
    Passes,
    /// Its choices no longer make the value that was printed.
    Stale,
    CannotRun(String),
}
