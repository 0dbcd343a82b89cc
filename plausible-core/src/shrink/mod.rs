//! Shrinking: editing a failing tape until no edit is both simpler and still failing.
//!
//! Passes only propose tapes. [`Shrinker::consider`] alone runs them and keeps the best, so a poor
//! pass costs time and never correctness.

mod afresh;
mod joint;
mod rearrange;
mod structure;
mod values;

use crate::generator::Guide;
use crate::growth::{Grower, Standing};
use crate::outline::Outline;
use crate::tape::{self, Token};
use std::collections::HashSet;
use std::rc::Rc;

/// Draws a candidate and, if `admit` accepts the tape that the draw really used, runs it.
pub(crate) trait Oracle {
    fn attempt(&mut self, candidate: Candidate, admit: &mut dyn FnMut(&[Token]) -> bool)
    -> Attempt;
}

pub(crate) enum Candidate {
    Tape(Vec<Token>),
    /// The nth of a series of small random draws.
    Fresh(u64),
    /// A grown case, with a number to draw its random variables by.
    Grown(u64, Guide),
}

/// What became of a candidate, with the tape that it really used.
pub(crate) enum Attempt {
    Failed(Vec<Token>),
    /// It met the claim's conditions, and passed or was not run.
    Valid(Vec<Token>),
    Refused(Vec<Token>),
    Skipped,
    OutOfTime,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    /// It is the new best.
    Kept,
    Valid,
    Refused,
    Skipped,
}

impl Fate {
    fn is_kept(self) -> bool {
        self == Fate::Kept
    }
}

/// What ended a shrink early.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Limit {
    Runs,
    Time,
}

pub(crate) struct Shrunk {
    pub(crate) tape: Vec<Token>,
    pub(crate) runs: u64,
    pub(crate) limit: Option<Limit>,
}

/// A pass gives up after this many tokens' worth of vain candidates in a row.
const PATIENCE: usize = 400_000;

const POLISHED_RECORDS: usize = 1_000;
/// The longest tape that a condition's laws are learned from and imposed on.
const LONGEST_LEARNED: usize = 8_000;
/// How many guesses at its cached fields a refused candidate gets.
const RECOMPUTATIONS: usize = 3;

type Pass = fn(&mut Shrinker<'_>);

/// Cheapest first. A later tier is tried only when all the earlier ones are stuck.
const TIERS: [&[Pass]; 4] = [
    &[
        structure::hoist,
        structure::drop_elements,
        structure::truncate,
        structure::blank_groups,
        values::clear_payloads,
        joint::renumber,
        joint::lower_equal_values,
        values::lower_each,
    ],
    &[
        structure::change_variants,
        joint::edit_equal_groups,
        rearrange::swap,
        joint::move_between_numbers,
        joint::reflect,
        rearrange::move_elements,
    ],
    &[
        structure::drop_and_renumber,
        structure::drop_counted,
        joint::reduce_in_pairs,
        joint::reduce_and_retag,
        joint::absorb_numbers,
        joint::try_small_values,
        values::try_remainders,
    ],
    &[
        joint::reduce_and_revalue,
        structure::drop_and_revalue,
        rearrange::explore_arrangements,
        afresh::draw,
        afresh::run,
        afresh::grow,
    ],
];

pub(crate) fn shrink(tape: Vec<Token>, max_runs: u64, oracle: &mut dyn Oracle) -> Shrunk {
    let mut shrinker = Shrinker {
        seen: HashSet::from([tape::digest(&tape)]),
        grower: Grower::new(0),
        original: tape.clone(),
        records_below: usize::MAX,
        regrown: None,
        best: Rc::new(Outline::new(tape)),
        oracle,
        runs: 0,
        max_runs,
        improvements: 0,
        wasted: 0,
        fresh_draws: 0,
        limit: None,
    };
    values::clear_all_payloads(&mut shrinker);
    // The later tiers mostly polish, which is lost on a witness too large to print.
    let tiers = |best: &Outline| {
        if tape::bulk(&best.tape).0 > POLISHED_RECORDS { &TIERS[..1] } else { &TIERS[..] }
    };
    let (mut size, mut rounds_at_size) = (tape::bulk(&shrinker.best.tape), 0);
    while tiers(&shrinker.best).iter().any(|tier| shrinker.improves_by(tier)) {
        let last = std::mem::replace(&mut size, tape::bulk(&shrinker.best.tape));
        rounds_at_size = if size == last { rounds_at_size + 1 } else { 0 };
        // Numbers that must stay close would otherwise creep down by turns, a little each round.
        if rounds_at_size >= 3 {
            shrinker.improves_by(&[joint::move_between_numbers]);
        }
    }
    Shrunk { tape: shrinker.best.tape.clone(), runs: shrinker.runs, limit: shrinker.limit }
}

pub(crate) struct Shrinker<'a> {
    best: Rc<Outline>,
    oracle: &'a mut dyn Oracle,
    seen: HashSet<u64>,
    runs: u64,
    max_runs: u64,
    improvements: u64,
    wasted: usize,
    fresh_draws: u64,
    grower: Grower,
    /// The first failing tape, which refutes more laws than a smaller one would.
    original: Vec<Token>,
    /// While regrowing, only cases with fewer records than this are run.
    records_below: usize,
    /// The number of records below which growth found nothing.
    regrown: Option<usize>,
    limit: Option<Limit>,
}

impl Shrinker<'_> {
    fn improves_by(&mut self, passes: &[Pass]) -> bool {
        let before = self.improvements;
        for pass in passes {
            self.wasted = 0;
            pass(self);
        }
        self.improvements > before
    }

    /// Whether the current pass should stop.
    fn is_spent(&self) -> bool {
        self.limit.is_some() || self.wasted > PATIENCE
    }

    /// Keeps the candidate if what it draws is simpler than the best so far, and fails. One that a
    /// condition refuses is tried again with its cached fields brought up to date.
    fn consider(&mut self, candidate: Vec<Token>) -> bool {
        let copy = (candidate.len() <= LONGEST_LEARNED).then(|| candidate.clone());
        let fate = self.consider_as_it_is(candidate);
        let Some(refused) = copy.filter(|_| fate == Fate::Refused) else { return fate.is_kept() };
        for _ in 0..RECOMPUTATIONS {
            match self.grower.recompute(&refused).map(|tape| self.consider_as_it_is(tape)) {
                Some(Fate::Refused | Fate::Skipped) => {}
                fate => return fate == Some(Fate::Kept),
            }
        }
        false
    }

    fn consider_as_it_is(&mut self, candidate: Vec<Token>) -> Fate {
        self.wasted += candidate.len() + 1;
        let digest = tape::digest(&candidate);
        if self.seen.contains(&digest) {
            return Fate::Skipped;
        }
        let fate = self.attempt(Candidate::Tape(candidate));
        self.seen.insert(digest);
        fate
    }

    fn attempt(&mut self, candidate: Candidate) -> Fate {
        if self.runs >= self.max_runs {
            self.limit = Some(Limit::Runs);
        }
        if self.limit.is_some() {
            return Fate::Skipped;
        }
        let is_random = matches!(candidate, Candidate::Fresh(_));
        let (best, records_below) = (self.best.clone(), self.records_below);
        let (seen, runs) = (&mut self.seen, &mut self.runs);
        let mut admit = |drawn: &[Token]| {
            let admitted = tape::compare(drawn, &best.tape).is_lt()
                && (records_below == usize::MAX || tape::bulk(drawn).0 < records_below)
                && seen.insert(tape::digest(drawn));
            *runs += u64::from(admitted);
            admitted
        };
        let (drawn, fate) = match self.oracle.attempt(candidate, &mut admit) {
            // A `let` or a guard can fail before anything is admitted, so compare again.
            Attempt::Failed(drawn) if tape::compare(&drawn, &best.tape).is_lt() => {
                (drawn, Fate::Kept)
            }
            Attempt::Failed(drawn) | Attempt::Valid(drawn) => (drawn, Fate::Valid),
            Attempt::Refused(drawn) => (drawn, Fate::Refused),
            Attempt::Skipped => return Fate::Skipped,
            Attempt::OutOfTime => {
                self.limit = Some(Limit::Time);
                return Fate::Skipped;
            }
        };
        self.learn(&drawn, is_random, fate != Fate::Refused);
        if fate == Fate::Kept {
            self.best = Rc::new(Outline::new(drawn));
            self.improvements += 1;
            self.wasted = 0;
        }
        fate
    }

    /// What a tape draws, with no run of the predicate.
    fn draw(&mut self, tape: Vec<Token>) -> Option<Vec<Token>> {
        self.wasted += tape.len();
        match self.oracle.attempt(Candidate::Tape(tape), &mut |_| false) {
            Attempt::Valid(drawn) | Attempt::Refused(drawn) => Some(drawn),
            _ => None,
        }
    }

    /// Lets the grower find the laws of a condition, from the first time that one refuses a case.
    fn learn(&mut self, drawn: &[Token], is_random: bool, is_valid: bool) {
        if drawn.len() > LONGEST_LEARNED || (is_valid && !self.grower.is_guarded()) {
            return;
        }
        let was_guarded = self.grower.is_guarded();
        self.grower.learn(
            drawn,
            is_random,
            if is_valid { Standing::Valid } else { Standing::Refused(0) },
        );
        if !was_guarded {
            self.grower.learn(&self.original, true, Standing::Valid);
        }
    }

    /// Calls `edit` at each position of the best tape in turn, even as that tape changes.
    fn at_each(&mut self, mut edit: impl FnMut(&mut Self, &Outline, usize)) {
        let mut at = 0;
        while at < self.best.tape.len() && !self.is_spent() {
            let best = self.best.clone();
            edit(self, &best, at);
            at += 1;
        }
    }

    /// Finds the least `n < failing` whose candidate is kept, supposing that all larger ones would
    /// be. It tries 0, 1, 2, 4 ... first, since small candidates are cheap and often enough.
    fn search(&mut self, mut failing: u128, candidate: impl Fn(u128) -> Vec<Token>) -> u128 {
        let (mut low, mut guess) = (0, 0);
        while guess < failing {
            if self.consider(candidate(guess)) {
                failing = guess;
            } else {
                low = guess + 1;
                guess = if guess < 4 {
                    guess + guess.max(1)
                } else {
                    guess.saturating_mul(guess.min(16))
                };
            }
        }
        while low < failing && self.limit.is_none() {
            let middle = low + (failing - low) / 2;
            if self.consider(candidate(middle)) { failing = middle } else { low = middle + 1 }
        }
        failing
    }
}
