//! Proving one formula on its own: choosing the induction, and keeping the goal that stays open.

use super::Search;
use super::candidate::{Candidate, variables_of};
use super::library::{Limits, Stuck};
use crate::kernel::{Branch, Op, Program, Sort, Term, Unfolding};
use crate::sorts::sorts_within;
use plausible_lean::{Arrange, CollectVec};

const WORK_TO_DERIVE: u64 = 1_500;
const WORK_TO_GO_DEEPER: u64 = 12_000;
const MAX_INDUCTIONS: usize = 4;

/// How many nodes a term has when it is written out, up to a limit.
pub(super) fn size(program: &Program, term: Term) -> usize {
    fn count(program: &Program, term: Term, total: &mut usize) {
        *total += usize::from(!matches!(program.node(term).op, Op::Not | Op::Bool(_)));
        for &arg in &program.node(term).args {
            if *total < 400 {
                count(program, arg, total);
            }
        }
    }
    let mut total = 0;
    count(program, term, &mut total);
    total
}

impl Search<'_> {
    /// The formula simplified, with its variables numbered in order after the claim's.
    pub(super) fn standardise(&mut self, formula: Term) -> Term {
        let program = &mut self.problem.program;
        let mut formula = Branch::new(program).simplify(formula);
        // Renaming can turn an equation round, which changes the order.
        for _ in 0..2 {
            let variables = variables_of(program, formula).into_iter().zip(self.measures.fixed..);
            let pairs = variables
                .map(|(own, number)| (own, program.var(number, program.sort(own))))
                .collect_vec();
            formula = program.substitute(formula, &pairs);
        }
        formula
    }

    /// Whether it follows from the lemmas with little work and no induction.
    pub(super) fn is_derivable(&mut self, statement: Term) -> bool {
        let (candidate, limits) =
            (self.law(statement, None), Limits { layers: 1, ..self.limits(WORK_TO_DERIVE) });
        self.library.derives(&mut self.problem.program, candidate, limits)
    }

    pub(super) fn law(&mut self, statement: Term, root: Option<Term>) -> Candidate {
        let program = &mut self.problem.program;
        let root = root.or_else(|| variables_of(program, statement).first().copied());
        let root = root.unwrap_or_else(|| program.var(0, Sort::Bool));
        Candidate::law(program, root, statement, self.measures.fixed)
    }

    /// The inductions worth trying, likeliest first: along the recursion of each function that has
    /// a measure, and on the variables that the most calls are waiting for.
    pub(super) fn inductions(&mut self, statement: Term) -> Vec<Candidate> {
        let program = &mut self.problem.program;
        let mut votes: Vec<(Term, i32)> =
            variables_of(program, statement).into_iter().map(|own| (own, 0)).collect_vec();
        votes.retain(|&(own, _)| self.sampler.is_unbounded(program.sort(own)));
        let mut measures: Vec<Vec<Term>> = Vec::new();
        for (function, call) in program.calls_in(statement) {
            if program.unfolding(function) == Unfolding::OnRequest {
                let measure = self.library.measure_at(program, call);
                if !measures.contains(&measure) {
                    measures.push(measure);
                }
            }
            for (position, &arg) in program.node(call).args.iter().enumerate() {
                let mut tree = arg;
                // The first item of a work list is what its loop takes apart next.
                while let (Op::Field(..) | Op::Build(_), [_, ..]) =
                    (&program.node(tree).op, &*program.node(tree).args)
                {
                    tree = program.node(tree).args[0];
                }
                if let Some((_, count)) = votes.iter_mut().find(|(own, _)| *own == tree) {
                    let is_decreasing = program.functions[function].decreasing == Some(position);
                    *count += if is_decreasing {
                        8
                    } else {
                        i32::from(self.measures.varies(function, position))
                    };
                }
            }
        }
        votes.arrange_by_key(|&(_, count)| -count);
        let waited_for = votes.iter().filter(|(_, count)| *count > 0).count();
        votes.truncate(waited_for.max(1));
        let mut all = Vec::new();
        for measure in measures.into_iter().take(2) {
            let mut candidate = self.law(statement, None);
            candidate.measure = measure;
            all.push(candidate);
        }
        all.extend(votes.into_iter().map(|(root, _)| self.law(statement, Some(root))));
        all.truncate(MAX_INDUCTIONS);
        all
    }

    /// Adds the formula to the lemmas, or says where each induction stopped.
    pub(super) fn establish(&mut self, statement: Term, work: u64) -> Result<(), Vec<Stuck>> {
        let mut stuck = Vec::new();
        let inductions = self.inductions(statement);
        if inductions.is_empty() {
            let (candidate, limits) = (self.law(statement, None), self.limits(work));
            return self
                .library
                .prove_all(&mut self.problem.program, vec![candidate], limits)
                .map_err(Vec::from_iter);
        }
        for candidate in inductions {
            match self.induct(vec![candidate], work) {
                Ok(()) => return Ok(()),
                Err(open) => stuck.extend(open),
            }
        }
        Err(stuck)
    }

    /// Proves formulas about sorts that hold each other, such as a tree and its list of children,
    /// by one induction.
    pub(super) fn establish_together(&mut self, statements: &[Term], work: u64) -> bool {
        let mut group: Vec<Candidate> = Vec::new();
        for &statement in statements {
            let inductions = self.inductions(statement);
            let program = &self.problem.program;
            let fits = |own: &Candidate| {
                let sort = program.sort(own.variables[0]);
                group.iter().map(|other| program.sort(other.variables[0])).all(|other| {
                    (other != sort || !own.measure.is_empty())
                        && sorts_within(program, sort).contains(&other)
                        && sorts_within(program, other).contains(&sort)
                })
            };
            let Some(candidate) = inductions.into_iter().find(fits) else { break };
            group.push(candidate);
        }
        group.len() > 1 && self.induct(group, work).is_ok()
    }

    /// Opens trees to a small depth, and with more steps to a larger one too.
    fn induct(&mut self, group: Vec<Candidate>, work: u64) -> Result<(), Vec<Stuck>> {
        let mut stuck: Vec<Stuck> = Vec::new();
        for layers in [2, 3].into_iter().take(if work > WORK_TO_GO_DEEPER { 2 } else { 1 }) {
            let limits = Limits { layers, ..self.limits(work) };
            match self.library.prove_all(&mut self.problem.program, group.clone(), limits) {
                Ok(()) => return Ok(()),
                Err(open) => stuck.extend(
                    open.filter(|open| stuck.iter().all(|known| known.facts != open.facts)),
                ),
            }
            if stuck.iter().any(|open| open.is_unfinished) {
                break;
            }
        }
        Err(stuck)
    }
}
