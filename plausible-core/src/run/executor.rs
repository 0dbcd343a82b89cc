//! One way to run cases, whether here or in a worker.

use super::case::Listener;
use super::outcome::{Binding, Detail, Ending, Origin, Outcome, Stage, Tally, Trace};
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
pub(super) struct Tracing {
    pub(super) detail: Detail,
    pub(super) timeout: Duration,
}

impl Executor<'_, '_> {
    pub(super) fn search(&mut self, name: &str) -> (Ending, Tally) {
        let mut progress = Progress {
            name,
            due: io::stderr().is_terminal().then(|| Instant::now() + Duration::from_secs(2)),
            shown: false,
        };
        match &mut self.worker {
            Some(worker) => worker.search(&mut progress),
            None => self.local.search(&mut progress),
        }
    }

    /// Makes the next case run where no other has, and says whether that can be done.
    pub(super) fn refresh(&mut self) -> bool {
        self.worker.as_mut().map(Supervisor::refresh).is_some()
    }

    /// Draws the case, and runs its predicate if `admit` accepts the tape.
    pub(super) fn trace(
        &mut self,
        origin: Origin,
        tracing: Tracing,
        admit: &mut dyn FnMut(&[Token]) -> bool,
    ) -> Trace {
        let trace = Trace {
            tape: Vec::new(),
            bindings: Vec::new(),
            outcome: Outcome::Unwanted,
            stage: Stage::Claim,
            backtrace: String::new(),
        };
        let mut recorder = Recorder { trace, admit, run: Vec::new(), calls: Vec::new() };
        recorder.trace.outcome = match &mut self.worker {
            Some(worker) => worker.trace(origin, tracing.detail, tracing.timeout, &mut recorder),
            None => self.local.trace(origin, tracing.detail, &mut recorder),
        };
        recorder.finish()
    }
}

struct Recorder<'a> {
    trace: Trace,
    admit: &'a mut dyn FnMut(&[Token]) -> bool,
    /// The whole tape and the calls, up to the latest call of a machine that is still running.
    run: Vec<Token>,
    calls: Vec<String>,
}

impl Recorder<'_> {
    /// If a machine's call never returned, the case ends with that call.
    fn finish(mut self) -> Trace {
        if !self.calls.is_empty() {
            let count =
                |wanted: fn(&Token) -> bool| self.run.iter().filter(|token| wanted(token)).count();
            let open = count(|token| matches!(token, Token::Open(..)))
                - count(|token| *token == Token::Close);
            self.trace.tape = [self.run, vec![Token::Close; open]].concat();
            if let Stage::Drawing(name) = std::mem::replace(&mut self.trace.stage, Stage::Claim) {
                self.trace.bindings.push(Binding::of_calls(&name, &self.calls));
            }
        }
        self.trace
    }
}

impl Listener for Recorder<'_> {
    fn drawn(&mut self, tokens: &[Token], binding: Option<Binding>) {
        self.trace.tape.extend_from_slice(tokens);
        self.trace.bindings.extend(binding);
        self.trace.stage = Stage::Claim;
        self.calls.clear();
    }

    fn calling(&mut self, from: usize, tokens: &[Token], call: String) {
        if from == 0 {
            self.calls.clear();
        }
        self.run.truncate(from);
        self.run.extend_from_slice(tokens);
        self.calls.push(call);
    }

    fn stage(&mut self, stage: Stage) {
        self.trace.stage = stage;
    }

    fn backtrace(&mut self, text: String) {
        self.trace.backtrace = text;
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
