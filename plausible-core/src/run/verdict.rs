//! Deciding the verdict from what was run and what was proved, and putting it into words.

use super::outcome::{Failure, Tally};
use super::report::{Report, Route, Verdict};
use super::session::DEPTH_WITHOUT_WORKER;
use super::witness::{Cutoff, SLOW_SHRINK_BUDGET, Witness, printed};
use super::{Induction, Job};
use crate::language::{Extent, NODE_CEILING};
use crate::space::DepthGap;

/// What the runs came to.
pub(super) enum Finding {
    NoFailure,
    Witness(Witness),
    Unexplained(Failure),
    Error(String),
}

pub(super) struct Evidence {
    pub(super) finding: Finding,
    pub(super) tally: Tally,
    /// Why there was no worker.
    pub(super) no_worker: Option<String>,
    /// What the witness printed in the worker.
    pub(super) output: String,
}

impl Report {
    pub(super) fn add(&mut self, caption: &str, text: impl Into<String>) {
        self.details.push((caption.to_owned(), text.into()));
    }

    pub(super) fn of(job: &Job<'_>, evidence: &Evidence) -> Report {
        let Evidence { finding, tally, .. } = evidence;
        let (sketch, declined) = standing_of_proof(job, evidence);
        let starved = tally.cases == 0 || tally.abandoned * 10 > tally.wanted * 9;
        let proved = sketch.is_some() && declined.is_none();
        let (verdict, route) = match finding {
            Finding::Witness(_) | Finding::Unexplained(_) => (Verdict::Falsified, Route::Sampling),
            // A fuzzer's input that leads to no member is no fault of the claim.
            Finding::NoFailure if job.settings.bytes.is_some() => (Verdict::Holds, Route::Sampling),
            Finding::NoFailure if tally.cases > 0 && tally.exhausted => {
                (Verdict::Proven, Route::Exhaustion)
            }
            Finding::NoFailure if tally.cases > 0 && proved => (Verdict::Proven, Route::Induction),
            Finding::NoFailure
                if !starved || (job.settings.shard.is_some() && tally.wanted == 0) =>
            {
                (Verdict::Holds, Route::Sampling)
            }
            Finding::NoFailure | Finding::Error(_) => (Verdict::GaveUp, Route::Sampling),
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
            Finding::Witness(witness) => report.describe_witness(witness, &evidence.output),
            Finding::Unexplained(failure) => {
                report.add("failed", format!("{failure}\nit did not recur, so there is no witness"))
            }
            Finding::Error(message) => {
                report.add("error", message);
                return report;
            }
            Finding::NoFailure => {}
        }
        report.describe_route(job, tally);
        report.describe_coverage(evidence);
        report
    }

    fn describe_witness(&mut self, witness: &Witness, output: &str) {
        self.witness = Some(printed(&witness.bindings));
        self.shrink_runs = witness.shrink_runs;
        for binding in &witness.bindings {
            let remark =
                binding.remark.as_ref().map_or(String::new(), |remark| format!(" ({remark})"));
            self.add("", format!("{} = {}{remark}", binding.name, binding.shown));
        }
        let depth = witness.bindings.iter().filter_map(|binding| Some(binding.extent?.depth)).max();
        match (&witness.failure, depth) {
            (Failure::StackOverflow, Some(depth @ 1..)) => {
                self.add("failed", format!("stack overflow at depth {depth}"))
            }
            (failure, _) => self.add("failed", failure.to_string()),
        }
        if witness.flaky {
            self.add("flaky", "it failed once, and passed when it was run again");
        }
        if !output.is_empty() {
            self.add("printed", output);
        }
        match witness.limit {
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
        if self.route != Route::Exhaustion {
            for (caption, text) in
                [("sketch", self.sketch.clone()), ("induction", self.declined.clone())]
            {
                text.into_iter().for_each(|text| self.add(caption, text));
            }
        }
    }

    fn describe_coverage(&mut self, Evidence { tally, no_worker, .. }: &Evidence) {
        let discards: u64 = tally.discards.iter().map(|(_, count)| count).sum();
        if self.verdict == Verdict::GaveUp
            || (discards > tally.cases && self.verdict == Verdict::Holds)
        {
            let reasons = by_count(&tally.discards)
                .into_iter()
                .take(4)
                .map(|(reason, count)| format!("{count} by {reason}"));
            self.add("discarded", reasons.collect::<Vec<_>>().join("\n"));
        }
        if self.verdict == Verdict::GaveUp {
            self.add(
                "advice",
                "draw the values you need instead of discarding the others, or raise `retries`",
            );
        }
        if !tally.labels.is_empty() {
            let share = |count: u64| count * 100 / tally.cases.max(1);
            let labels = by_count(&tally.labels)
                .into_iter()
                .map(|(label, count)| format!("{label}: {count} ({}%)", share(count)));
            self.add("labels", labels.collect::<Vec<_>>().join("\n"));
        }
        if let Some(Extent { depth, nodes, width, .. }) = tally.reached {
            self.add("reached", format!("depth {depth}, nodes {nodes}, width {width}"));
        }
        if self.verdict != Verdict::Holds {
            return;
        }
        for (name, coverage) in
            tally.coverage.iter().filter(|(_, coverage)| !coverage.sampling_choices.is_empty())
        {
            let choices = coverage.sampling_choices.join(", ");
            self.add(
                "sampled",
                format!("{name} within {choices}: sampling choices, not facts about the language"),
            );
        }
        if let Some(reason) = no_worker
            .as_ref()
            .filter(|_| tally.coverage.iter().any(|(_, coverage)| coverage.skipped_depth))
        {
            self.add("skipped", format!("members deeper than {DEPTH_WITHOUT_WORKER}, since it ran in-process with no worker: {reason}"));
        }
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
        DepthGap::PastCeiling => format!("`{name}` can be deeper than the {NODE_CEILING} levels that are run; lower its bound on `depth`"),
        DepthGap::NoWorker => format!("the deepest `{name}` was not run; set `isolate = true`, or lower its bound on `depth`"),
    });
    let caveat = match finding {
        _ if open.is_some() => open,
        Finding::Witness(Witness { failure: Failure::StackOverflow, .. }) => {
            stack.or(Some("the stack is too small for the bound on `depth`; lower it".to_owned()))
        }
        Finding::Witness(Witness { failure: Failure::False(_) | Failure::Panic(..), .. }) => {
            return (
                None,
                Some(
                    "withdrawn: a real run contradicts the proof, so it was not about this code"
                        .to_owned(),
                ),
            );
        }
        Finding::Witness(_) | Finding::Unexplained(_) => {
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

fn by_count(counts: &[(String, u64)]) -> Vec<(String, u64)> {
    let mut sorted = counts.to_vec();
    sorted.sort_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
    sorted
}
