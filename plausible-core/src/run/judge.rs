//! The order of a run: a replayed witness, saved failures, the search, shrinking, the report.

use super::executor::Executor;
use super::outcome::{Ending, Tally};
use super::replay::{Replay, witness_check};
use super::report::{Report, Verdict};
use super::saved::Store;
use super::session::{Body, DEPTH_WITHOUT_WORKER, Session};
use super::supervisor::Supervisor;
use super::verdict::{Evidence, Finding};
use super::witness::{Recalled, Witness, printed, recall};
use super::{Job, Mode};
use std::io::Write;

/// Operating systems refuse an environment variable much longer than this.
const LONGEST_REPLAY: usize = 30_000;
const WOULD_REPEAT_SET_UP: &str = "a worker would repeat the code before the claim; \
    put the claim first in its test, or set `isolate = true`";

struct Judge<'a, 'b> {
    job: &'a Job<'a>,
    executor: Executor<'a, 'b>,
    warnings: Vec<String>,
    no_worker: Option<String>,
}

pub(super) fn judge<'a>(job: &'a Job<'a>, body: &'a mut Body<'_>, nested: bool) -> Report {
    let executor = Executor { local: Session::new(job, body, DEPTH_WITHOUT_WORKER), worker: None };
    let mut judge = Judge { job, executor, warnings: Vec::new(), no_worker: None };
    let store =
        Store::of(job).filter(|_| job.claim.mode != Mode::Check && job.settings.bytes.is_none());
    let (finding, mut tally) = judge.investigate(store.as_ref(), nested);
    let mut output = String::new();
    if let Finding::Witness(witness) = &finding {
        witness
            .bindings
            .iter()
            .for_each(|binding| tally.reach(binding.extent.filter(|extent| extent.nodes > 0)));
        output = judge.executor.worker.as_mut().map(Supervisor::finish_output).unwrap_or_default();
    }
    let evidence = Evidence { finding, tally, no_worker: judge.no_worker.take(), output };
    let mut report = Report::of(job, &evidence);
    report.warnings = judge.warnings;
    if report.verdict == Verdict::Falsified {
        make_repeatable(job, &evidence.finding, store.as_ref(), &mut report);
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

impl Judge<'_, '_> {
    fn investigate(&mut self, store: Option<&Store>, nested: bool) -> (Finding, Tally) {
        let job = self.job;
        let replay = job.settings.replay.as_ref().filter(|replay| replay.claim == job.id);
        // Before any worker starts, so that a debugger stops in this process.
        let mut recalled = replay
            .filter(|replay| !replay.fatal)
            .and_then(|replay| self.recall(replay, "the replay line"));
        if recalled.is_none() {
            self.start_worker(nested);
            recalled = replay
                .filter(|replay| replay.fatal)
                .and_then(|replay| self.recall(replay, "the replay line"));
        }
        for (path, entry) in store.map(Store::load).unwrap_or_default() {
            let what = format!("the saved failure {}", path.display());
            match entry {
                Ok(replay) if recalled.is_none() => recalled = self.recall(&replay, &what),
                Ok(_) => {}
                Err(problem) => self
                    .warnings
                    .push(format!("{what} is damaged, and was left as it is: {problem}")),
            }
        }
        if let Some(witness) = recalled {
            return (Finding::Witness(witness), Tally { cases: 1, ..Tally::default() });
        }
        let (ending, tally) = self.executor.probe(&job.name);
        let finding = match ending {
            Ending::Clean => Finding::NoFailure,
            Ending::Failed(origin, failure) => Finding::Witness(Witness::shrunk(
                &mut self.executor,
                &job.settings,
                origin,
                failure,
            )),
            Ending::Unexplained(failure) => Finding::Unexplained(failure),
            Ending::Error(message) => Finding::Error(message),
        };
        (finding, tally)
    }

    fn start_worker(&mut self, nested: bool) {
        let Job { claim, settings, .. } = self.job;
        let started = match settings.isolate {
            _ if nested => Err("it is inside another claim".to_owned()),
            _ if settings.bytes.is_some() => Err("a fuzzer watches this process".to_owned()),
            Some(false) => Err("`isolate` is off; set `isolate = true`".to_owned()),
            None if !claim.harmless_to_rerun => Err(WOULD_REPEAT_SET_UP.to_owned()),
            _ => Supervisor::start(self.job)
                .map_err(|error| format!("{error}, so `isolate` had no effect")),
        };
        match started {
            Ok(worker) => self.executor.worker = Some(worker),
            Err(reason) => {
                if settings.isolate == Some(true) && !nested {
                    self.warnings.push(format!("ran in-process with no worker: {reason}"));
                } else if claim.options.timeout.is_some() && !nested {
                    self.warnings.push(format!("`timeout` has no effect with no worker: {reason}"));
                }
                self.no_worker = Some(reason);
            }
        }
    }

    fn recall(&mut self, replay: &Replay, what: &str) -> Option<Witness> {
        if replay.fatal && self.executor.worker.is_none() {
            self.warnings
                .push(format!("{what} was skipped, since it needs a worker; set `isolate = true`"));
            return None;
        }
        match recall(&mut self.executor, &self.job.settings, replay) {
            Recalled::Fails(witness) => return Some(witness),
            Recalled::Stale => self.warnings.push(format!(
                "{what} is stale: the types or spaces have changed, so it was not run"
            )),
            Recalled::Passes => {}
        }
        None
    }
}

/// Adds the replay line, and saves the witness.
fn make_repeatable(job: &Job<'_>, finding: &Finding, store: Option<&Store>, report: &mut Report) {
    let seed = job.settings.seed;
    let mut setting = format!("PLAUSIBLE_SEED={seed}");
    if let Finding::Witness(Witness { tape: Some(tape), bindings, failure, .. }) = finding {
        let witness = printed(bindings);
        let replay = Replay {
            claim: job.id,
            seed,
            fatal: failure.is_fatal(),
            check: witness_check(&witness),
            tape: tape.clone(),
        };
        let word = replay.to_string();
        if word.len() <= LONGEST_REPLAY {
            setting = format!("PLAUSIBLE_REPLAY={word}");
        }
        match store
            .map(|store| (store.folder(), store.save(job.claim.statement, &witness, &replay)))
        {
            Some((_, Ok(path))) => report.add("saved", path.display().to_string()),
            Some((folder, Err(error))) => report
                .warnings
                .push(format!("the failure could not be saved in {}: {error}", folder.display())),
            None => {}
        }
    }
    report.replay = Some(format!("{setting} {}", job.claim.site.command()));
}
