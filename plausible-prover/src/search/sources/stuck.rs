//! Lemmas made from the goal at which an induction stopped, and from theirs in turn.

use super::Source;
use crate::kernel::Term;
use crate::search::conjecture::size;
use crate::search::{Search, Stuck};
use plausible_lean::CollectVec;
use std::collections::VecDeque;

const MAX_DEPTH: usize = 4;
const WORK_FOR_A_TRY: u64 = 12_000;

struct Conjecture {
    statement: Term,
    /// The one that it would help to prove.
    parent: Option<usize>,
    depth: usize,
    /// The cheapest is tried next, and each failure makes it dearer.
    cost: usize,
    /// What those that it leads to cost, besides their size.
    base: usize,
    tries: u64,
    /// How many lemmas there were when it last failed.
    failed_at: Option<usize>,
    is_proved: bool,
}

#[derive(Default)]
pub(super) struct Generalisations {
    agenda: Vec<Conjecture>,
    /// How many of the first are forms of the goal itself.
    goals: usize,
    /// The goals that are yet to be generalised, each after its conjecture and its rank among that one's.
    open: VecDeque<(usize, usize, Stuck)>,
}

impl Generalisations {
    fn lineage(&self, index: usize) -> impl Iterator<Item = &Conjecture> {
        std::iter::successors(Some(&self.agenda[index]), |own| {
            own.parent.map(|parent| &self.agenda[parent])
        })
    }

    pub(super) fn add(&mut self, statement: Term, parent: Option<usize>, cost: usize) {
        if self.agenda.iter().all(|known| known.statement != statement) {
            let depth = parent.map_or(0, |parent| self.agenda[parent].depth + 1);
            let cost = cost + parent.map_or(0, |parent| self.agenda[parent].base + 5);
            let base = parent.map_or(cost, |parent| self.agenda[parent].base + 5);
            self.agenda.push(Conjecture {
                statement,
                parent,
                depth,
                cost,
                base,
                tries: 0,
                failed_at: None,
                is_proved: false,
            });
        }
    }

    /// What it was meant for is tried again at once.
    fn succeed(&mut self, index: usize) {
        self.agenda[index].is_proved = true;
        if let Some(parent) = self.agenda[index].parent {
            self.agenda[parent].cost = self.agenda[parent].cost.min(self.agenda[index].cost);
        }
    }
}

impl Source for Generalisations {
    /// Safety rests on bounds, which small samples say little about.
    fn delay(&self, search: &Search<'_>) -> u64 {
        if search.is_true { 20_000 } else { 0 }
    }

    fn aim(&mut self, _: &mut Search<'_>, goals: &[Term]) {
        self.agenda.clear();
        self.open.clear();
        self.goals = goals.len();
        for (position, &goal) in goals.iter().enumerate() {
            self.add(goal, None, 30 * position);
        }
    }

    fn advance(&mut self, search: &mut Search<'_>) -> bool {
        if let Some((parent, position, open)) = self.open.pop_front() {
            let lemmas = if search.has_generalised(&open) {
                Vec::new()
            } else {
                search.generalise(&open.facts)
            };
            for (rank, lemma) in lemmas.into_iter().enumerate() {
                let cost = size(&search.problem.program, lemma) + rank + 3 * position;
                self.add(lemma, Some(parent), cost);
            }
            return true;
        }
        let known = search.library.count();
        let is_due = |index: &usize| {
            self.agenda[*index].failed_at != Some(known)
                && self.lineage(*index).all(|own| !own.is_proved)
        };
        let Some(index) =
            (0..self.agenda.len()).filter(is_due).min_by_key(|&index| self.agenda[index].cost)
        else {
            return false;
        };
        let Conjecture { statement, depth, tries, .. } = self.agenda[index];
        let is_goal = index < self.goals;
        let started = search.problem.program.work;
        if search.library.has_proved(statement) || (!is_goal && search.is_derivable(statement)) {
            self.agenda[index].is_proved = true;
            return true;
        }
        let work = WORK_FOR_A_TRY
            * if is_goal { 2 + 2 * tries } else { 1 + tries }.min(4 * search.effort());
        let Err(stuck) = search.establish(statement, work) else {
            self.succeed(index);
            return true;
        };
        let lineage: Vec<Term> = self.lineage(index).map(|own| own.statement).collect_vec();
        if search.establish_together(&lineage, work) {
            self.succeed(index);
            return true;
        }
        let own = &mut self.agenda[index];
        (own.tries, own.failed_at) = (tries + 1, Some(known));
        // A try that failed quickly is worth making again whenever there is a new lemma.
        own.cost +=
            (1 + (search.problem.program.work - started) / 1_500).min(if is_goal { 8 } else { 14 })
                as usize;
        if is_goal {
            search.note_open_goal(statement, stuck.first());
        }
        let open = stuck.into_iter().enumerate().take(if depth < MAX_DEPTH { 3 } else { 0 });
        self.open.extend(open.map(|(position, stuck)| (index, position, stuck)));
        true
    }
}
