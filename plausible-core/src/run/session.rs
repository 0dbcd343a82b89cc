//! Running one case in this process.

use super::case::{Case, HazardCount, Listener, Silent, Stop, Why};
use super::outcome::{Detail, Failure, Origin, Outcome, Sizes, Tally, count};
use super::settings::DEFAULT_CASES;
use super::{Job, panics};
use crate::Gen;
use crate::bounds::Axis;
use crate::generator::{
    Bytes, Context, DEFAULT_BUDGET, Odometer, Reader, Source, case_seed, ramped_size,
};
use crate::growth::Standing;
use crate::tape::Digest;

/// The clauses and predicate of a claim.
pub type Body<'b> = dyn FnMut(&mut Case<'_>) -> Result<(), Stop> + 'b;

/// Without a worker, a stack overflow would take every other test with it.
pub(super) const DEPTH_WITHOUT_WORKER: usize = 512;
const SHALLOW: usize = 300;

/// How to run one case.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    /// Whether the listener wants its choices.
    pub(super) tracing: bool,
    pub(super) explaining: bool,
    /// Whether to stop short of the predicate.
    pub(super) counting: bool,
}

impl Manner {
    pub(super) const PLAIN: Manner = Manner { tracing: false, explaining: false, counting: false };
    pub(super) const COUNTING: Manner = Manner { counting: true, ..Manner::PLAIN };
}

pub(super) struct Session<'a, 'b> {
    pub(super) job: &'a Job<'a>,
    body: &'a mut Body<'b>,
    pub(super) g: Gen,
    pub(super) tally: Tally,
    pub(super) hazards: HazardCount,
    safe_depth: usize,
    /// Whether the predicate has discarded a case, so that none is known to be valid until it has run.
    pub(super) discards_late: bool,
    /// How far the latest case got, and how large its variables were.
    pub(super) standing: Standing,
    /// Whether the latest case passed all its clauses.
    pub(super) was_member: bool,
    sizes: Vec<(usize, (Axis, usize))>,
}

impl<'a, 'b> Session<'a, 'b> {
    pub(super) fn new(job: &'a Job<'a>, body: &'a mut Body<'b>, safe_depth: usize) -> Self {
        let settings = &job.settings;
        let context = Context {
            hints: job.claim.hints,
            index: 0,
            hazard: None,
            max_size: settings.max_size,
            budget: settings.budget.unwrap_or(DEFAULT_BUDGET),
            safe_depth,
        };
        Session {
            job,
            body,
            g: Gen::new(context),
            tally: Tally::default(),
            hazards: HazardCount::default(),
            safe_depth,
            discards_late: false,
            standing: Standing::Valid,
            was_member: false,
            sizes: Vec::new(),
        }
    }

    /// Runs one case with its choices recorded.
    pub(super) fn trace(
        &mut self,
        origin: Origin,
        detail: Detail,
        listener: &mut dyn Listener,
    ) -> Outcome {
        if matches!(origin, Origin::Hazard(1..) | Origin::ShallowHazard(1..))
            && self.hazards.most == 0
        {
            // What a later hazard means depends on how many there are, which the first reveals.
            self.run(&Origin::Hazard(0), Manner::COUNTING, &mut Silent);
        }
        self.g.recording = true;
        let explaining = detail >= Detail::Values;
        let mut run =
            || self.run(&origin, Manner { tracing: true, explaining, counting: false }, listener);
        let (outcome, backtrace) = if detail == Detail::Backtrace {
            panics::with_backtrace(run)
        } else {
            (run(), String::new())
        };
        if !backtrace.is_empty() {
            listener.backtrace(backtrace);
        }
        self.g.recording = false;
        outcome
    }

    /// The seed of this claim's draws.
    pub(super) fn stream(&self) -> u64 {
        self.job.settings.seed ^ u64::from(self.job.id) << 32
    }

    pub(super) fn cases(&self) -> u64 {
        self.job.settings.cases.unwrap_or(DEFAULT_CASES)
    }

    fn restart(&mut self, origin: &Origin) {
        let (stream, max_size) = (self.stream(), self.job.settings.max_size);
        let (source, seed, size) = match origin {
            // Hazards do not vary from run to run, so neither does a proof's verdict.
            Origin::Example(index)
            | Origin::Suggested(index)
            | Origin::Hazard(index)
            | Origin::ShallowHazard(index) => (Source::Random, *index, max_size.min(10)),
            Origin::Random(index, attempt) | Origin::Grown(index, attempt, _) => {
                self.g.context.index = index.wrapping_add(*attempt);
                let ramp = (self.cases() / 4).clamp(1, 100);
                let size = ramped_size(
                    index.saturating_add(attempt.saturating_mul(ramp.div_ceil(10))),
                    ramp,
                    max_size,
                );
                (Source::Random, case_seed(stream, *index, *attempt), size)
            }
            Origin::Fresh(index) => {
                self.g.context.index = *index;
                (Source::Random, case_seed(!stream, *index, 0), 2 + index % 4)
            }
            Origin::Enumerated(digits) => (Source::Odometer(Odometer::at(digits)), 0, max_size),
            Origin::Tape(tape) => (Source::Replay(Reader::new(tape.clone())), 0, max_size),
            Origin::Bytes => {
                let bytes = self.job.settings.bytes.clone().unwrap_or_default();
                let seed = Digest::of(&bytes);
                (Source::Bytes(Bytes(bytes.into_iter())), seed, max_size)
            }
        };
        self.g.restart(source, seed, size);
        self.g.context.safe_depth =
            if let Origin::ShallowHazard(_) = origin { SHALLOW } else { self.safe_depth };
        if let Origin::Grown(_, _, guide) = origin {
            self.g.follow(guide.clone());
        }
        self.sizes.clear();
    }

    pub(super) fn run(
        &mut self,
        origin: &Origin,
        Manner { tracing, explaining, counting }: Manner,
        listener: &mut dyn Listener,
    ) -> Outcome {
        self.restart(origin);
        (self.g.writes_calls, self.g.before_call) = (explaining, listener.call_hook());
        listener.begin(origin, &self.tally);
        let cases_before = self.tally.cases;
        let mut case = Case {
            g: &mut self.g,
            listener,
            tally: &mut self.tally,
            origin,
            suggested: self.job.claim.suggested,
            tracing,
            explaining,
            counting,
            passed: 0,
            is_member: false,
            sizes: &mut self.sizes,
            variables: 0,
            drawing: None,
            label: None,
            hazards: &mut self.hazards,
        };
        let mut result = panics::catch(|| (self.body)(&mut case));
        let Case { drawing, label, listener, passed, is_member, .. } = case;
        self.was_member = is_member;
        listener.idle();
        if let Some(condition) = panics::take_discard().filter(|_| result.is_err()) {
            result = Ok(Err(Stop(Why::Discarded(condition.into()))));
            (self.tally.cases, self.discards_late) = (cases_before, true);
        } else if result.is_err() && drawing.is_none() && !self.g.sifting.is_below_bounds {
            // A step or a clause panicked before the predicate, and that was a case too.
            self.tally.cases = cases_before + 1;
        }
        let is_below_bounds = self.g.sifting.is_below_bounds;
        self.standing = match result {
            Ok(Err(Stop(Why::Discarded(_) | Why::Error(_)))) => Standing::Refused(passed),
            Ok(_) if is_below_bounds => Standing::BelowBounds,
            Err(_) if is_below_bounds => Standing::Refused(passed),
            _ => Standing::Valid,
        };
        let outcome = match (result, drawing) {
            // Whatever the clauses made of it, even a panic, it is no member.
            _ if is_below_bounds => Outcome::Discarded("a lower bound".to_owned()),
            (Ok(Ok(())), _) => Outcome::Passed,
            (Ok(Err(Stop(Why::False(part, detail)))), _) => {
                Outcome::Failed(Failure::False(part, detail))
            }
            (Ok(Err(Stop(Why::Discarded(reason)))), _) => Outcome::Discarded(reason.into_owned()),
            (Ok(Err(Stop(Why::Unwanted))), _) => Outcome::Unwanted,
            (Ok(Err(Stop(Why::Error(message)))), _) => Outcome::Error(message),
            (Err(panic), Some(name)) => Outcome::Error(format!("drawing `{name}` {panic}")),
            (Err(panic), None) => Outcome::Failed(panic),
        };
        if let Origin::Random(..) | Origin::Grown(..) = origin {
            for &(variable, size) in &self.sizes {
                if self.tally.sizes.len() <= variable {
                    self.tally.sizes.resize(variable + 1, Sizes::default());
                }
                self.tally.sizes[variable].add(
                    size,
                    matches!(origin, Origin::Random(..)),
                    matches!(outcome, Outcome::Passed),
                );
            }
        }
        let reached = self.g.findings.reached.take();
        if matches!(outcome, Outcome::Passed | Outcome::Failed(_)) {
            self.tally.reach(reached);
            label.inspect(|label| count(&mut self.tally.labels, label));
        }
        outcome
    }
}
