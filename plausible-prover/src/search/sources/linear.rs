//! Linear facts about the measures that the claim reaches, kept if they prove each other.
//! It starts with the cheapest guesses, and widens them at each turn.

use super::Source;
use crate::kernel::{Sort, Term};
use crate::search::Search;
use crate::search::candidate::Candidate;
use crate::search::guess::{self, Level};
use crate::search::table::Table;
use plausible_lean::CollectVec;

/// Each stage: how far to guess, and whether to bring in the measures of the language's bounds.
const STAGES: [(Level, bool); 5] = [
    (Level::Equations, false),
    (Level::Pairs, false),
    (Level::Conditions, false),
    (Level::Conditions, true),
    (Level::Triples, true),
];

#[derive(Default)]
pub(super) struct Invariants {
    stage: usize,
    /// The latest tables, and how many measures there were then.
    tables: Vec<Table>,
    measured: usize,
}

impl Invariants {
    fn guesses(&mut self, search: &mut Search<'_>, level: Level) -> Vec<Candidate> {
        if std::mem::replace(&mut self.measured, search.measures.all.len()) != self.measured {
            let sorts = search.measures.sorts(&search.problem.program);
            self.tables = sorts.into_iter().map(|sort| search.table(sort)).collect_vec();
        }
        self.tables.iter().flat_map(|table| guess::guess(search, table, level)).collect_vec()
    }
}

impl Source for Invariants {
    /// Most of what is true of numbers is linear, and little else is.
    fn share(&self, search: &Search<'_>) -> u64 {
        if search.is_about_numbers() { 24 } else { 2 }
    }

    /// Safety may need facts about other measures, even if the last stage has run.
    fn aim(&mut self, search: &mut Search<'_>, _: &[Term]) {
        self.stage = if search.is_true { self.stage.min(STAGES.len() - 1) } else { 0 };
    }

    fn advance(&mut self, search: &mut Search<'_>) -> bool {
        let stage = self.stage;
        let Some(&(level, with_bounds)) = STAGES.get(stage) else { return false };
        self.stage += 1;
        if with_bounds {
            search.reach(&search.problem.bounds.clone());
        }
        let (program, advice) = (&mut search.problem.program, &search.problem.advice);
        if search.is_true && stage > 0 {
            let sizes = advice.sizes.iter().map(|size| (size.0, size.1)).collect_vec();
            search.measures.measure_results(program, advice, &sizes);
        }
        if stage == 1 {
            search.measures.measure_results(program, advice, &advice.domains);
        }
        if stage > 0 && STAGES[stage - 1].0 == level && self.measured == search.measures.all.len() {
            return true;
        }
        let own = if search.is_true { Vec::new() } else { search.own_hypotheses() };
        let mut guesses = self.guesses(search, level);
        guesses.extend(own.iter().filter(|_| level == Level::Conditions).cloned());
        search.admit(guesses.clone());
        // Few samples are out of range, so they may not show that a guess needs the ranges.
        guesses
            .retain(|guess| search.library.has_dropped(guess.statement) && level <= Level::Pairs);
        let mut has_changed = false;
        guesses.retain_mut(|guess| {
            let (bare, advice) = (guess.statement, &search.problem.advice);
            if advice.domains.iter().any(|own| guess.functions.contains(&own.1)) {
                return true;
            }
            let mut calls = search.problem.program.calls_in(bare);
            let has_numbers =
                guess.variables.iter().any(|&own| search.problem.program.sort(own) == Sort::Int);
            calls.retain(|&(_, call)| {
                search.problem.program.sort(call) == Sort::Int
                    && (has_numbers || search.reads_fields(call))
            });
            let ranged = search.within_domains(bare, true);
            guess.reword(&search.problem.program, ranged);
            let is_new = guess.statement != bare && !calls.is_empty();
            has_changed |= is_new;
            is_new
        });
        if has_changed {
            search.admit(guesses);
        }
        search.is_due = true;
        // The claim is tried as its own hypothesis after the guesses, which it can lean on.
        if !search.is_true && search.conclude().is_none() {
            search.admit(own);
        }
        true
    }
}
