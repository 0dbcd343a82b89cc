//! One way to run cases, whether here or in a worker.

use super::case::Listener;
use super::outcome::{Binding, Ending, Origin, Outcome, Tally, Trace};
use super::session::Session;
use super::supervisor::Supervisor;
use crate::tape::Token;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

pub(super) struct Executor<'a, 'b> {
    pub(super) local: Session<'a, 'b>,
    pub(super) worker: Option<Supervisor>,
}

/// How to run one recorded case.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub(super) explain: bool,
    pub(super) timeout: Duration,
}

impl Executor<'_, '_> {
    pub(super) fn probe(&mut self, name: &str) -> (Ending, Tally) {
        let mut progress = Progress {
            name,
            due: io::stderr().is_terminal().then(|| Instant::now() + Duration::from_secs(2)),
            shown: false,
        };
        match &mut self.worker {
            Some(worker) => worker.probe(&mut progress),
            None => self.local.probe(&mut progress),
        }
    }

    /// Draws the case, and runs its predicate if `admit` accepts the tape.
    pub(super) fn trace(
        &mut self,
        origin: Origin,
        manner: Manner,
        admit: &mut dyn FnMut(&[Token]) -> bool,
    ) -> Trace {
        let trace = Trace { tape: Vec::new(), bindings: Vec::new(), outcome: Outcome::Unwanted };
        let mut recorder = Recorder { trace, admit };
        recorder.trace.outcome = match &mut self.worker {
            Some(worker) => worker.trace(origin, manner.explain, manner.timeout, &mut recorder),
            None => self.local.trace(origin, manner.explain, &mut recorder),
        };
        recorder.trace
    }
}

struct Recorder<'a> {
    trace: Trace,
    admit: &'a mut dyn FnMut(&[Token]) -> bool,
}

impl Listener for Recorder<'_> {
    fn drawn(&mut self, tokens: &[Token], binding: Option<Binding>) {
        self.trace.tape.extend_from_slice(tokens);
        self.trace.bindings.extend(binding);
    }

    fn ready(&mut self) -> bool {
        (self.admit)(&self.trace.tape)
    }
}

/// A line on the terminal once a run has taken a while. It bypasses the test harness's capture.
struct Progress<'a> {
    name: &'a str,
    due: Option<Instant>,
    shown: bool,
}

const CLEAR_LINE: &str = "\r\x1b[K";

impl Listener for Progress<'_> {
    fn begin(&mut self, _: &Origin, tally: &Tally) {
        if self.due.is_some_and(|due| Instant::now() >= due) {
            (self.due, self.shown) = (Some(Instant::now() + Duration::from_millis(200)), true);
            drop(write!(io::stderr(), "{CLEAR_LINE}{}: {} cases", self.name, tally.cases));
        }
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        if self.shown {
            drop(write!(io::stderr(), "{CLEAR_LINE}"));
        }
    }
}
