//! The lines of a report that say what was really tested.

use super::outcome::{Sizes, Tally};
use super::report::{Report, Route, Verdict};
use super::session::DEPTH_WITHOUT_WORKER;
use super::verdict::Evidence;
use crate::bounds::Extent;
use plausible_lean::{Arrange, CollectVec};

/// Valid cases are called small if all but this share of them, in percent, are under an eighth of
/// the largest draw.
const LARGE_SHARE: u64 = 3;

impl Sizes {
    fn unit(&self) -> &'static str {
        if self.by_length { "len" } else { "nodes" }
    }

    fn histogram(&self) -> Option<String> {
        let total: u64 = self.counts.iter().sum();
        let bars =
            self.counts.iter().enumerate().filter(|(_, count)| **count > 0).map(|(bits, count)| {
                let share = match count * 100 / total {
                    0 => "<1".to_owned(),
                    share => share.to_string(),
                };
                match bits {
                    0 | 1 => format!("{bits}: {share}%"),
                    _ => format!("{}-{}: {share}%", 1u64 << (bits - 1), (1u64 << bits) - 1),
                }
            });
        (total > 0).then(|| bars.collect_vec().join(", "))
    }

    /// The size that nearly all valid cases stay within, if that is far below what was drawn.
    fn small_limit(&self) -> Option<usize> {
        let (total, mut larger): (u64, u64) = (self.counts.iter().sum(), 0);
        let bits = self.counts.iter().rposition(|count| {
            larger += count;
            larger * 100 > total * LARGE_SHARE
        })?;
        Some((1 << bits) - 1).filter(|limit| {
            limit * 8 < self.largest_drawn || (*limit <= 3 && self.largest_drawn > 12)
        })
    }
}

impl Tally {
    fn discarded(&self) -> u64 {
        self.discards.iter().map(|(_, count)| count).sum()
    }

    fn sized_variables(&self) -> impl Iterator<Item = (&str, &Sizes)> {
        self.coverage.iter().map(|(name, _)| name.as_str()).zip(&self.sizes)
    }
}

impl Report {
    /// Says first if a claim that holds was tested less than it seems. A shard was asked for its share.
    pub(super) fn describe_shortfall(&mut self, tally: &Tally, asked: Option<u64>) {
        if (self.verdict, self.route) != (Verdict::Holds, Route::Sampling) {
            return;
        }
        let mut lines = Vec::new();
        if tally.abandoned > 0 {
            let (cases, asked) = (tally.cases, asked.unwrap_or(tally.cases + tally.abandoned));
            lines.push(format!("only {cases} of the {asked} cases asked for were run; no valid draw was found for the rest"));
        }
        for (name, sizes) in
            tally.sized_variables().filter(|_| tally.discarded() + tally.refusals > 0)
        {
            lines.extend(sizes.small_limit().map(|limit| {
                let (unit, drawn) = (sizes.unit(), sizes.largest_drawn);
                format!("the valid cases stayed small: nearly every `{name}` had {unit} <= {limit}, though draws reached {drawn}")
            }));
        }
        let idle = tally.steps.iter().filter(|(_, count)| *count == 0);
        lines.extend(idle.map(|(name, _)| format!("the step `{name}` never ran")));
        if !lines.is_empty() {
            self.add("weak", lines.join("\n"));
        }
    }

    fn describe_sizes(&mut self, tally: &Tally) {
        let line = |(name, sizes): (&str, &Sizes)| {
            Some(format!("{name} by {}: {}", sizes.unit(), sizes.histogram()?))
        };
        let lines: Vec<String> = tally.sized_variables().filter_map(line).collect_vec();
        if !lines.is_empty() {
            self.add("sizes", lines.join("\n"));
        }
    }

    fn describe_steps(&mut self, tally: &Tally) {
        let counts: Vec<String> =
            tally.steps.iter().map(|(name, count)| format!("{name}: {count}")).collect_vec();
        if !counts.is_empty() {
            self.add("steps", counts.join(", "));
        }
    }

    fn describe_discards(&mut self, tally: &Tally) {
        let discarded = tally.discarded();
        if discarded == 0 || (self.route == Route::Exhaustion && self.verdict != Verdict::GaveUp) {
            return;
        }
        let reasons = by_count(&tally.discards).into_iter().take(4);
        let mut lines: Vec<String> =
            reasons.map(|(reason, count)| format!("{count} by {reason}")).collect_vec();
        let grown = match tally.grown {
            0 => String::new(),
            grown => format!("; {grown} of the cases were grown from earlier ones"),
        };
        lines.push(format!("{}% of all draws{grown}", discarded * 100 / (discarded + tally.cases)));
        self.add("discarded", lines.join("\n"));
    }

    pub(super) fn describe_coverage(&mut self, Evidence { tally, no_worker, .. }: &Evidence) {
        if self.verdict != Verdict::Falsified {
            self.describe_sizes(tally);
            self.describe_steps(tally);
            self.describe_discards(tally);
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
            self.add("labels", labels.collect_vec().join("\n"));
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

fn by_count(counts: &[(String, u64)]) -> Vec<(String, u64)> {
    let mut sorted = counts.to_vec();
    sorted.arrange_by(&|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
    sorted
}
