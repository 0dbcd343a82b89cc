//! The order of a run: a replayed witness, saved failures, the search, shrinking, the report.

use super::executor::{Executor, Tracing};
use super::keeping::{Provisional, make_repeatable};
use super::outcome::{Detail, Ending, Failure, Origin, Tally};
use super::replay::Replay;
use super::report::{Report, Verdict};
use super::saved::{Progress, Saved, Store};
use super::session::{Body, DEPTH_WITHOUT_WORKER, Session};
use super::supervisor::Supervisor;
use super::turn::Turn;
use super::verdict::{Doubt, Evidence, Finding};
use super::witness::{Examiner, Recalled, Witness, printed};
use super::{Job, Mode, frames, unclaimed};
use std::io::{ErrorKind, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;

const WOULD_REPEAT_SET_UP: &str = "a worker would repeat the code before the claim; \
    put the claim first in its test, or set `isolate = true`";
const FAILED_IN_COMPANY: &str = "a case failed while other tests were running, and the whole run passed \
    alone; if a `static` lock keeps these tests apart, set `isolate = false`, since workers do not share it";

struct Judge<'a, 'b> {
    job: &'a Job<'a>,
    executor: Executor<'a, 'b>,
    turn: Option<Turn>,
    store: Option<Store>,
    /// The files that were saved for this very claim.
    own_files: Vec<PathBuf>,
    provisional: Provisional,
    tally: Tally,
    warnings: Vec<String>,
    no_worker: Option<String>,
}

pub(super) fn judge<'a>(job: &'a Job<'a>, body: &'a mut Body<'_>, nested: bool) -> Report {
    let mut judge = Judge {
        job,
        executor: Executor { local: Session::new(job, body, DEPTH_WITHOUT_WORKER), worker: None },
        turn: None,
        store: Store::of(job)
            .filter(|_| job.claim.mode != Mode::Check && job.settings.bytes.is_none()),
        own_files: Vec::new(),
        provisional: Provisional::default(),
        tally: Tally { cases: 1, ..Tally::default() },
        warnings: Vec::new(),
        no_worker: None,
    };
    let finding = judge.recall_all(nested).break_value().unwrap_or_else(|| judge.search());
    let Judge {
        executor, turn, store, own_files, provisional, mut tally, warnings, no_worker, ..
    } = judge;
    drop((executor, turn));
    for binding in finding.witness().iter().flat_map(|witness| &witness.bindings) {
        tally.reach(binding.extent.filter(|extent| extent.nodes > 0));
    }
    let evidence = Evidence { finding, tally, no_worker };
    let mut report = Report::of(job, &evidence);
    report.warnings = warnings;
    let is_repeatable =
        report.verdict == Verdict::Falsified || matches!(evidence.finding, Finding::Error { .. });
    if !is_repeatable
        || make_repeatable(job, evidence.finding.witness(), store.as_ref(), &mut report)
    {
        provisional.withdraw();
    }
    if job.claim.mode != Mode::Check
        && matches!(report.verdict, Verdict::Falsified | Verdict::GaveUp)
    {
        report.warnings.extend(unclaimed::settle(&own_files));
    }
    if let Some(path) = &job.settings.json {
        let file = std::fs::OpenOptions::new().create(true).append(true).open(path);
        // One write to a file opened for appending, so that parallel tests do not interleave.
        if let Err(error) =
            file.and_then(|mut file| file.write_all(report.to_json(&job.name).as_bytes()))
        {
            report
                .warnings
                .push(format!("PLAUSIBLE_JSON: cannot write to {}: {error}", path.display()));
        }
    }
    report
}

impl<'a, 'b> Judge<'a, 'b> {
    fn examiner(&mut self) -> Examiner<'_, 'a, 'b> {
        Examiner { executor: &mut self.executor, settings: &self.job.settings }
    }

    /// Runs a replayed witness and the saved failures, and starts the worker on the way.
    fn recall_all(&mut self, nested: bool) -> ControlFlow<Finding> {
        let replay = self.job.settings.replay.as_ref().filter(|replay| replay.claim == self.job.id);
        // Before any worker starts, so that a debugger stops in this process.
        replay
            .iter()
            .filter(|replay| !replay.fatal)
            .try_for_each(|replay| self.recall_line(replay))?;
        self.start_worker(nested)?;
        replay
            .iter()
            .filter(|replay| replay.fatal)
            .try_for_each(|replay| self.recall_line(replay))?;
        let files = self.store.as_ref().map(Store::load).unwrap_or_default();
        for Saved { path, content, .. } in files.iter().filter(|file| file.is_own) {
            self.own_files.push(path.clone());
            let damage = |problem| {
                format!(
                    "the saved failure {} is damaged, and was left as it is: {problem}",
                    path.display()
                )
            };
            self.warnings.extend(content.as_ref().err().map(damage));
        }
        files.iter().try_for_each(|file| self.recall_file(file))
    }

    fn start_worker(&mut self, nested: bool) -> ControlFlow<Finding> {
        let Job { claim, settings, .. } = self.job;
        let reason = match settings.isolate {
            _ if nested => "it is inside another claim".to_owned(),
            _ if settings.bytes.is_some() => "a fuzzer watches this process".to_owned(),
            _ if cfg!(any(miri, not(any(unix, windows)))) => {
                "this platform cannot start one".to_owned()
            }
            Some(false) => "`isolate` is off; set `isolate = true`".to_owned(),
            None if !claim.harmless_to_rerun => WOULD_REPEAT_SET_UP.to_owned(),
            _ => match (Turn::take(), Supervisor::start(self.job)) {
                (turn, Ok(worker)) => {
                    (self.turn, self.executor.worker) = (Some(turn), Some(worker));
                    return Continue(());
                }
                (_, Err(error)) if error.kind() == ErrorKind::Other => {
                    format!("{error}, so `isolate` had no effect")
                }
                // Going on without it would skip the very cases that crash.
                (_, Err(error)) => {
                    return Break(Finding::error(format!(
                        "the worker could not be started: {error}; set `isolate = false` to run without one"
                    )));
                }
            },
        };
        if settings.isolate == Some(true) && !nested {
            self.warnings.push(format!("ran in-process with no worker: {reason}"));
        } else if claim.options.timeout.is_some() && !nested {
            self.warnings.push(format!("`timeout` has no effect with no worker: {reason}"));
        }
        self.no_worker = Some(reason);
        Continue(())
    }

    /// Breaks with a failure, and otherwise says whether it is stale.
    fn recall(
        &mut self,
        replay: &Replay,
        saved_as: Option<&str>,
        what: &str,
    ) -> ControlFlow<Finding, bool> {
        if replay.fatal && self.executor.worker.is_none() {
            self.warnings
                .push(format!("{what} was skipped, since it needs a worker; set `isolate = true`"));
            return Continue(false);
        }
        let mut recalled = self.examiner().recall(replay, saved_as);
        if matches!(recalled, Recalled::Fails(_)) && self.turn.as_mut().is_some_and(Turn::go_alone)
        {
            recalled = self.examiner().recall(replay, saved_as);
        }
        self.turn.iter_mut().for_each(Turn::share);
        match recalled {
            Recalled::Fails(witness) => Break(Finding::Witness(witness)),
            Recalled::CannotRun(message) => {
                Break(Finding::error(format!("{what} could not be run: {message}")))
            }
            Recalled::Stale => Continue(true),
            Recalled::Passes => Continue(false),
        }
    }

    fn recall_line(&mut self, replay: &Replay) -> ControlFlow<Finding> {
        if self.recall(replay, None, "the replay line")? {
            self.warnings
                .push("the replay line is stale: the types or spaces have changed".to_owned());
        }
        Continue(())
    }

    fn recall_file(
        &mut self,
        Saved { path, is_own, progress, content }: &Saved,
    ) -> ControlFlow<Finding> {
        let Ok(content) = content else { return Continue(()) };
        let what = format!("the saved failure {}", path.display());
        let is_runnable = *is_own || !content.replay.fatal || self.executor.worker.is_some();
        let recalled = if is_runnable {
            self.recall(&content.replay, Some(&content.witness), &what)
        } else {
            Continue(true)
        };
        if !matches!(recalled, Continue(true)) {
            unclaimed::claim(path);
        }
        match (recalled, is_own) {
            (Continue(true), true) => {
                unclaimed::add(path, format!("{what} is stale: the types or spaces have changed"))
            }
            (Continue(true), false) => unclaimed::add(
                path,
                format!("{what} is for a claim that this test no longer makes"),
            ),
            (Continue(false), _) => {}
            (Break(Finding::Witness(witness)), _) if *progress == Progress::Unshrunk || !is_own => {
                self.provisional.file = Some(path.clone()).filter(|_| *is_own);
                let origin = Origin::Tape(content.replay.tape.clone());
                return Break(Finding::Witness(Box::new(
                    self.examiner().shrunk(&origin, *witness),
                )));
            }
            (Break(finding), _) => return Break(finding),
        }
        Continue(())
    }

    fn run_search(&mut self) -> Ending {
        self.executor.refresh();
        let (ending, tally) = self.executor.search(&self.job.name);
        self.tally = tally;
        match (ending, &mut self.executor.worker) {
            (Ending::Clean, Some(worker)) => {
                worker.finish().map_or_else(Ending::UncleanExit, |_| Ending::Clean)
            }
            (ending, _) => ending,
        }
    }

    fn search(&mut self) -> Finding {
        let ending = self.run_search();
        self.follow(ending, true)
    }

    fn follow(&mut self, ending: Ending, is_first_search: bool) -> Finding {
        match ending {
            Ending::Clean => Finding::NoFailure,
            Ending::Failed(origin, failure) => self.pursue(&origin, failure, is_first_search),
            Ending::Unexplained(failure) => Finding::NoWitness(failure, Doubt::DidNotRecur),
            Ending::UncleanExit(failure) => Finding::NoWitness(failure, Doubt::AtExit),
            Ending::Error(message, origin) => self.error_in(origin.as_ref(), message),
        }
    }

    fn error_in(&mut self, origin: Option<&Origin>, message: String) -> Finding {
        let tracing = Tracing { detail: Detail::Backtrace, timeout: self.job.settings.timeout };
        let trace = origin
            .filter(|_| frames::are_wanted())
            .map(|origin| self.examiner().trace(origin, tracing, false));
        Finding::Error {
            message,
            backtrace: trace.map(|trace| trace.backtrace).unwrap_or_default(),
        }
    }

    /// Keeps a failing case at once, makes sure that it fails by itself, and shrinks it.
    fn pursue(&mut self, origin: &Origin, failure: Failure, is_first_search: bool) -> Finding {
        let found = match self.examiner().as_found(origin, failure) {
            Ok(found) => found,
            Err(message) => return self.error_in(Some(origin), message),
        };
        let provisional = Provisional::keep(self.job, &found, self.store.as_ref());
        std::mem::replace(&mut self.provisional, provisional).withdraw();
        let had_company = self.turn.as_mut().map(Turn::go_alone);
        // A hang is confirmed once it is shrunk, since each run of it takes the whole timeout.
        let is_trusted = had_company.is_none() || matches!(found.failure, Failure::Hang(_));
        if is_trusted || self.examiner().fails_alone(origin) {
            self.turn.iter_mut().for_each(Turn::share);
            return Finding::Witness(Box::new(self.examiner().shrunk(origin, found)));
        }
        let Witness { failure, bindings, .. } = found;
        if !is_first_search {
            return Finding::NoWitness(failure, Doubt::AfterOtherCases(printed(&bindings)));
        }
        let first_tally = self.tally.clone();
        match self.run_search() {
            Ending::Clean if had_company == Some(true) => {
                self.warnings
                    .push(format!("{FAILED_IN_COMPANY}\nit was {}: {failure}", printed(&bindings)));
                Finding::NoFailure
            }
            Ending::Clean => {
                self.tally = first_tally;
                Finding::NoWitness(failure, Doubt::ByChance(printed(&bindings)))
            }
            ending => self.follow(ending, false),
        }
    }
}
