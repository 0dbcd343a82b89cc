//! Deciding the verdict from what was run and what was proved, and putting it into words.

use super::outcome::{Failure, Tally};
use super::report::{Report, Route, Verdict};
use super::settings::DEFAULT_CASES;
use super::shrinking::{Cutoff, SLOW_SHRINK_BUDGET};
use super::witness::{Witness, printed};
use super::{Induction, Job, frames, panics};
use crate::space::DepthGap;

const WRAPS: &str = "this build has no overflow checks, so an overflow would have gone unseen; \
    run it in debug, or set `overflow-checks = true` in the profile";

/// What the runs came to.
pub(super) enum Finding {
    NoFailure,
    Witness(Box<Witness>),
    /// Something failed, but no one case is to blame.
    NoWitness(Failure, Doubt),
    Error {
        message: String,
        backtrace: String,
    },
}

/// Why a failure has no witness. Some name the case that it showed in.
pub(super) enum Doubt {
    DidNotRecur,
    AtExit,
    AfterOtherCases(String),
    ByChance(String),
}

impl Finding {
    pub(super) fn error(message: String) -> Finding {
        Finding::Error { message, backtrace: String::new() }
    }

    pub(super) fn witness(&self) -> Option<&Witness> {
        if let Finding::Witness(witness) = self { Some(witness) } else { None }
    }
}

pub(super) struct Evidence {
    pub(super) finding: Finding,
    pub(super) tally: Tally,
    /// Why there was no worker.
    pub(super) no_worker: Option<String>,
}

impl Report {
    pub(super) fn add(&mut self, caption: &str, text: impl Into<String>) {
        self.details.push((caption.to_owned(), text.into()));
    }

    /// Whether every member passed, and nothing is known to stand in the way of a proof but the build.
    pub(super) fn awaits_overflow_checks(&self) -> bool {
        self.route == Route::Exhaustion && self.sketch.is_none()
    }

    pub(super) fn of(job: &Job<'_>, evidence: &Evidence) -> Report {
        let Evidence { finding, tally, .. } = evidence;
        let (sketch, declined) = standing_of_proof(job, evidence);
        let starved = tally.cases == 0 || tally.abandoned * 10 > tally.wanted * 9;
        let proved = sketch.is_some() && declined.is_none();
        let wraps = tally.exhausted && !checks_overflow(job);
        let (verdict, route) = match finding {
            Finding::Witness(_) | Finding::NoWitness(..) => (Verdict::Falsified, Route::Sampling),
            // A fuzzer's input that leads to no member is no fault of the claim.
            Finding::NoFailure if job.settings.bytes.is_some() => (Verdict::Holds, Route::Sampling),
            Finding::NoFailure if tally.cases > 0 && wraps => (Verdict::Holds, Route::Exhaustion),
            Finding::NoFailure if tally.cases > 0 && tally.exhausted => {
                (Verdict::Proven, Route::Exhaustion)
            }
            Finding::NoFailure if tally.cases > 0 && proved => (Verdict::Proven, Route::Induction),
            Finding::NoFailure
                if !starved || (job.settings.shard.is_some() && tally.wanted == 0) =>
            {
                (Verdict::Holds, Route::Sampling)
            }
            Finding::NoFailure | Finding::Error { .. } => (Verdict::GaveUp, Route::Sampling),
        };
        let mut report = Report {
            statement: job.claim.statement.to_owned(),
            verdict,
            route,
            seed: job.settings.seed,
            cases: tally.cases,
            shrink_runs: 0,
            witness: None,
            replay: None,
            sketch,
            declined,
            details: Vec::new(),
            warnings: Vec::new(),
        };
        match finding {
            Finding::Witness(witness) => report.describe_witness(witness),
            Finding::NoWitness(failure, doubt) => report.describe_doubt(failure, doubt),
            Finding::Error { message, backtrace } => {
                report.add("error", message);
                report.describe_backtrace(backtrace);
                return report;
            }
            Finding::NoFailure => {}
        }
        let asked = job.settings.cases.unwrap_or(DEFAULT_CASES);
        report.describe_shortfall(tally, job.settings.shard.is_none().then_some(asked));
        report.describe_route(job, tally);
        report.describe_coverage(evidence);
        report
    }

    fn describe_doubt(&mut self, failure: &Failure, doubt: &Doubt) {
        self.add("failed", failure.to_string());
        let (caption, text) = match doubt {
            Doubt::DidNotRecur => ("flaky", "it did not recur, so there is no witness".to_owned()),
            Doubt::AtExit => (
                "at exit",
                "every case passed, and then the worker exited with an error".to_owned(),
            ),
            Doubt::AfterOtherCases(case) => (
                "flaky",
                format!(
                    "it depends on what earlier cases left behind: it failed in each run, and passes by itself\nthe last case was {case}"
                ),
            ),
            Doubt::ByChance(case) => (
                "flaky",
                format!("it failed once, and passed when it was run again\nthe case was {case}"),
            ),
        };
        self.add(caption, text);
    }

    fn describe_backtrace(&mut self, backtrace: &str) {
        let shown = frames::of_the_claim(backtrace);
        if frames::are_wanted() && !shown.is_empty() {
            self.add("backtrace", shown);
        }
    }

    fn describe_witness(&mut self, witness: &Witness) {
        self.witness = Some(printed(&witness.bindings));
        self.shrink_runs = witness.shrink_runs;
        for binding in &witness.bindings {
            let remark =
                binding.remark.as_ref().map_or(String::new(), |remark| format!(" ({remark})"));
            self.add("", format!("{} = {}{remark}", binding.name, binding.shown));
        }
        let depth = witness.bindings.iter().filter_map(|binding| Some(binding.extent?.depth)).max();
        let mut failed = witness.failure.to_string();
        if witness.failure == Failure::StackOverflow {
            failed
                .extend(depth.filter(|&depth| depth > 0).map(|depth| format!(" at depth {depth}")));
            failed.extend(
                frames::recursing(&witness.backtrace).map(|function| format!(", in `{function}`")),
            );
        }
        self.add("failed", failed);
        self.describe_backtrace(&witness.backtrace);
        if witness.flaky {
            self.add("flaky", "it failed once, and not in the same way when it was run again");
        }
        if !witness.output.is_empty() {
            self.add("printed", &witness.output);
        }
        witness.another.iter().for_each(|another| self.add("also", another));
        match witness.cutoff {
            Some(Cutoff::Runs) => self.add(
                "shrinking",
                "stopped at its limit on runs; raise PLAUSIBLE_SHRINK_RUNS for a smaller witness",
            ),
            Some(Cutoff::Time) => self.add(
                "shrinking",
                format!(
                    "stopped after {SLOW_SHRINK_BUDGET:?}; lower `timeout` for a smaller witness"
                ),
            ),
            Some(Cutoff::Size) => {
                self.add("shrinking", "stopped early, since each try at this size is slow")
            }
            None => {}
        }
    }

    fn describe_route(&mut self, job: &Job<'_>, tally: &Tally) {
        let (cases, seed) = (counted(tally.cases, "case"), self.seed);
        let shard = job
            .settings
            .shard
            .map_or(String::new(), |shard| format!(", shard {}/{}", shard.index, shard.count));
        let route = match (self.route, self.verdict) {
            (Route::Exhaustion, _) => {
                format!("exhaustion: the space is finite, and all of it was run ({cases})")
            }
            (Route::Induction, _) => format!(
                "induction, with the certificate checked; {} ran clean",
                counted(tally.hazards, "hazard")
            ),
            (_, Verdict::Falsified) => format!(
                "sampling: {cases}, then {} to shrink; seed {seed}{shard}",
                counted(self.shrink_runs, "run")
            ),
            _ => format!("sampling: {cases}; seed {seed}{shard}"),
        };
        self.add("route", route);
        if (self.route, self.verdict) == (Route::Exhaustion, Verdict::Holds) {
            self.add("unproven", WRAPS);
        }
        if self.verdict != Verdict::Proven || self.route != Route::Exhaustion {
            for (caption, text) in
                [("sketch", self.sketch.clone()), ("induction", self.declined.clone())]
            {
                text.into_iter().for_each(|text| self.add(caption, text));
            }
        }
    }
}

fn checks_overflow(job: &Job<'_>) -> bool {
    match cfg!(panic = "unwind") {
        true => panics::catch(|| (job.claim.increment)(u8::MAX)).is_err(),
        false => cfg!(debug_assertions),
    }
}

/// The sketch of the induction, and what keeps it from being a proof of the compiled code.
fn standing_of_proof(
    job: &Job<'_>,
    Evidence { finding, tally, .. }: &Evidence,
) -> (Option<String>, Option<String>) {
    let (sketch, open) = match &job.claim.induction {
        Induction::Declined(reason) => return (None, Some(format!("declined: {reason}"))),
        _ if tally.withdrawal.is_some() => {
            return (None, tally.withdrawal.as_ref().map(|reason| format!("withdrawn: {reason}")));
        }
        Induction::Settled { sketch, open } => (sketch, Some(open.clone())),
        Induction::Proven { sketch } => (sketch, None),
    };
    let stack = tally.depth_gap().map(|(name, gap)| match gap {
        DepthGap::Unbounded => format!("nothing bounds the depth of `{name}`, so the stack decides; add a bound such as `depth <= 20`"),
        DepthGap::PastCeiling => format!("`{name}` can be deeper than the members that are run; lower its bound on `depth`"),
        DepthGap::NoWorker => format!("the deepest `{name}` was not run; set `isolate = true`, or lower its bound on `depth`"),
    });
    let caveat = match (finding, finding.witness().map(|witness| &witness.failure)) {
        _ if open.is_some() => open,
        (_, Some(Failure::StackOverflow)) => {
            stack.or(Some("the stack is too small for the bound on `depth`; lower it".to_owned()))
        }
        (_, Some(Failure::False(..) | Failure::Panic(..))) => {
            return (
                None,
                Some(
                    "withdrawn: a real run contradicts the proof, so it was not about this code"
                        .to_owned(),
                ),
            );
        }
        (Finding::Witness(_) | Finding::NoWitness(..), _) => {
            Some("time and memory are not part of it".to_owned())
        }
        _ if job.settings.shard.is_some() || job.settings.bytes.is_some() => {
            Some("this run has only some of the hazards".to_owned())
        }
        _ => stack,
    };
    (Some(sketch.clone()), caveat.map(|caveat| format!("the mathematics is settled, but {caveat}")))
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
