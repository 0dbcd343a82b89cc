//! The lemmas proved so far, and the loop that keeps those guesses which prove each other.

use super::candidate::{Candidate, nested_calls};
use super::citations::{lemmas_used, renumber};
use super::tableau::Tableau;
use crate::kernel::{
    Branch, CallGraph, Certificate, Lemma, Measures, Op, Premises, Program, Promise, Proof, Term,
    Unfolding,
};
use crate::problem::Advice;
use plausible_lean::{Arrange, CollectVec};

/// A branch of an induction that would not close.
#[derive(Clone)]
pub(crate) struct Stuck {
    pub(crate) statement: Term,
    /// The variable of the induction, and the constructor of this case.
    pub(crate) case: Option<(Term, usize)>,
    /// Terms, each with what it equals there.
    pub(crate) facts: Vec<(Term, Term)>,
    /// The variables that were taken apart, each with what it became.
    pub(crate) shapes: Vec<(Term, Term)>,
    /// Whether it was left only for want of steps.
    pub(crate) is_unfinished: bool,
}

#[derive(Clone, Default)]
pub(super) struct Library {
    candidates: Vec<Candidate>,
    lemmas: Vec<Lemma>,
    /// None for a guess that was dropped.
    proofs: Vec<Option<Proof>>,
    groups: usize,
    /// For each function, those that a proof about it is likely to need: what it calls, and sizes.
    related: Vec<Vec<bool>>,
    /// The functions that say another runs safely.
    safeties: Vec<usize>,
    /// The functions that say the numbers in a tree are within their ranges.
    domains: Vec<usize>,
    dropped: Vec<Term>,
    /// The indices of the lemmas that are proved.
    proved: Vec<usize>,
    measures: Vec<Measures>,
    promises: Vec<Promise>,
    /// The lemmas that show those to fall, and the rules. Every certificate has them.
    obligations: Vec<usize>,
    descents: Vec<(usize, usize)>,
}

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) factor_cap: i128,
    /// The count of steps at which to stop.
    pub(super) work: u64,
    /// The most for one attempt, so that a hopeless one does not use up the whole budget.
    pub(super) each: u64,
    /// How deep a tree may be taken apart.
    pub(super) layers: usize,
}

impl Library {
    pub(super) fn relate(&mut self, graph: &CallGraph, advice: &Advice) {
        let mut related = graph.reaches.clone();
        for (function, row) in related.iter_mut().enumerate() {
            row[function] = true;
            advice.sizes.iter().for_each(|size| row[size.1] = true);
        }
        self.safeties = advice.safeties.iter().map(|safety| safety.function).collect_vec();
        self.domains = advice.domains.iter().map(|domain| domain.1).collect_vec();
        self.related = related;
    }

    /// Lemmas about other folds unfold those folds too, and the cases of that can use up the work.
    fn focus(&self, index: usize, usable: &[usize]) -> Vec<usize> {
        let own = &self.candidates[index].functions;
        let is_related = |other: &usize| own.iter().any(|&function| self.related[function][*other]);
        usable
            .iter()
            .copied()
            .filter(|&lemma| self.candidates[lemma].functions.iter().all(is_related))
            .collect_vec()
    }

    pub(super) fn count(&self) -> usize {
        self.proved.len()
    }

    pub(super) fn has_proved(&self, statement: Term) -> bool {
        self.proved.iter().any(|&index| self.lemmas[index].statement == statement)
    }

    pub(super) fn has_dropped(&self, statement: Term) -> bool {
        self.dropped.contains(&statement) && !self.has_proved(statement)
    }

    pub(super) fn add_measures(
        &mut self,
        measures: Measures,
        promises: Vec<Promise>,
        obligations: Vec<(usize, usize)>,
    ) {
        self.measures.push(measures);
        self.promises.extend(promises);
        self.obligations.extend(obligations.iter().map(|own| own.1));
        self.descents.extend(obligations);
    }

    /// What falls as this call recurses, if its function has a measure.
    pub(super) fn measure_at(&self, program: &mut Program, call: Term) -> Vec<Term> {
        let own = self
            .measures
            .iter()
            .flatten()
            .find(|(function, _)| program.node(call).op == Op::Call(*function));
        own.iter()
            .flat_map(|(_, parts)| parts)
            .map(|&part| program.at_arguments(part, call))
            .collect_vec()
    }

    fn push(&mut self, candidate: Candidate) -> usize {
        self.lemmas.push(Lemma {
            variables: candidate.variables.clone(),
            statement: candidate.statement,
            measure: candidate.measure.clone(),
            group: self.groups,
            rule: candidate.rule,
        });
        self.candidates.push(candidate);
        self.proofs.push(None);
        self.proofs.len() - 1
    }

    fn truncate(&mut self, length: usize) {
        self.lemmas.truncate(length);
        self.candidates.truncate(length);
        self.proofs.truncate(length);
    }

    fn tableau<'a, 'p>(
        &'a self,
        branch: &'a mut Branch<'p>,
        index: usize,
        usable: &[usize],
        limits: Limits,
    ) -> Tableau<'a, 'p> {
        // A lemma that supposes the ranges is of no use where they are not known.
        let has_ranges = |own: usize| {
            self.candidates[own].functions.iter().any(|function| self.domains.contains(function))
        };
        let mut usable = usable.to_vec();
        usable.retain(|&lemma| has_ranges(index) || !has_ranges(lemma));
        branch.program.faulty = false;
        let work_limit = limits.work.min(branch.program.work + limits.each);
        let last_limit = limits.work.min(branch.program.work + 8 * limits.each);
        let premises = Premises { lemmas: &self.lemmas, proving: &self.lemmas[index] };
        Tableau {
            branch,
            premises,
            candidates: &self.candidates,
            usable,
            descents: &self.descents,
            is_focused: false,
            factor_cap: limits.factor_cap,
            work_limit,
            work_for_a_case: limits.each,
            last_limit,
            is_unbounded: self.candidates[index].is_unbounded,
            instances: Vec::new(),
            stuck: None,
            brought_in: Vec::new(),
            layers: Vec::new(),
            max_layers: limits.layers,
        }
    }

    /// Proves the largest subset of the guesses that is inductive, shallow nests first.
    pub(super) fn admit(
        &mut self,
        program: &mut Program,
        mut guesses: Vec<Candidate>,
        limits: Limits,
    ) {
        for guess in &mut guesses {
            let calls = program.calls_in(guess.statement);
            let mut rooted = calls.iter().filter(|&&(function, call)| {
                program.unfolding(function) == Unfolding::OnRequest
                    && nested_calls(program, call) == (vec![call], guess.variables[0])
            });
            if let Some(&(_, call)) = rooted.next() {
                guess.measure = self.measure_at(program, call);
                guess.add_trigger(program, call);
            }
        }
        let mut nestings: Vec<usize> = guesses.iter().map(|guess| guess.nesting).collect_vec();
        nestings.arrange();
        nestings.dedup();
        for nesting in nestings {
            guesses.retain(|guess| !self.has_proved(guess.statement));
            let mut group: Vec<Candidate> = Vec::new();
            for guess in guesses.iter().filter(|guess| guess.nesting <= nesting) {
                if group.iter().all(|other| {
                    (other.statement, other.variables[0]) != (guess.statement, guess.variables[0])
                }) {
                    group.push(guess.clone());
                }
            }
            self.prove_together(program, group, limits);
        }
    }

    fn induct(
        &self,
        branch: &mut Branch<'_>,
        index: usize,
        usable: &[usize],
        limits: Limits,
    ) -> Result<Proof, Option<Stuck>> {
        if self.candidates[index].functions.iter().any(|own| self.safeties.contains(own)) {
            let focus = self.focus(index, usable);
            let mut tableau = Tableau {
                is_focused: true,
                ..self.tableau(branch, index, &focus, Limits { each: limits.each / 2, ..limits })
            };
            if let (Ok(proof), false) = (tableau.by_induction(), branch.program.faulty) {
                return Ok(proof);
            }
        }
        self.tableau(branch, index, usable, limits).by_induction()
    }

    /// Drops each guess that does not follow from the others, until none drops.
    fn prove_together(&mut self, program: &mut Program, group: Vec<Candidate>, limits: Limits) {
        let mut usable = self.proved.clone();
        let limits = Limits { each: limits.each * if group.len() <= 2 { 2 } else { 1 }, ..limits };
        self.groups += 1;
        let mut alive: Vec<usize> = group.into_iter().map(|guess| self.push(guess)).collect_vec();
        usable.extend(&alive);
        let mut uses: Vec<Vec<usize>> = vec![Vec::new(); self.proofs.len()];
        let (mut branch, mut turn) = (Branch::new(program), 0);
        // Going round in turn finds the other failures before anything is proved a second time.
        while let Some(index) = alive
            .iter()
            .filter(|&&index| index >= turn)
            .chain(&alive)
            .copied()
            .find(|&index| self.proofs[index].is_none())
        {
            turn = index + 1;
            let attempt = self.induct(&mut branch, index, &usable, limits);
            match attempt {
                Ok(proof) if !branch.program.faulty => {
                    uses[index].clear();
                    lemmas_used(&proof, &mut uses[index]);
                    self.proofs[index] = Some(proof);
                }
                _ => {
                    self.dropped.push(self.lemmas[index].statement);
                    alive.retain(|&other| other != index);
                    usable.retain(|&other| other != index);
                    for &other in alive.iter().filter(|&&other| uses[other].contains(&index)) {
                        self.proofs[other] = None;
                    }
                }
            }
        }
        self.proved.extend(alive);
    }

    /// Proves all of these by one induction, or none of them.
    pub(super) fn prove_all(
        &mut self,
        program: &mut Program,
        group: Vec<Candidate>,
        limits: Limits,
    ) -> Result<(), Option<Stuck>> {
        self.groups += 1;
        let first = self.lemmas.len();
        let mut usable: Vec<usize> = group.into_iter().map(|guess| self.push(guess)).collect_vec();
        // A guess about which constructor a result has would have every such result opened.
        let is_plain = |index: &&usize| limits.layers > 2 || !self.candidates[**index].tests_shape;
        usable.extend(self.proved.iter().filter(is_plain));
        let mut branch = Branch::new(program);
        for index in first..self.lemmas.len() {
            let attempt = self.tableau(&mut branch, index, &usable, limits).by_induction();
            match attempt {
                Ok(proof) if !branch.program.faulty => self.proofs[index] = Some(proof),
                failed => {
                    branch.program.faulty = false;
                    self.truncate(first);
                    return Err(failed.err().flatten());
                }
            }
        }
        self.proved.extend(first..self.lemmas.len());
        for index in first..self.lemmas.len() {
            if let Some(rule) = self.lemmas[index].rule {
                program.add_rule(rule);
                self.obligations.push(index);
            }
        }
        Ok(())
    }

    /// Whether a formula follows from the lemmas without taking any tree apart for its own sake.
    pub(super) fn derives(
        &mut self,
        program: &mut Program,
        goal: Candidate,
        limits: Limits,
    ) -> bool {
        self.groups += 1;
        let (index, mut branch) = (self.push(goal), Branch::new(program));
        let follows = self.tableau(&mut branch, index, &self.proved, limits).directly(0).is_some();
        self.truncate(index);
        !std::mem::take(&mut program.faulty) && follows
    }

    /// Proves a goal from the lemmas, and returns its index.
    pub(super) fn conclude(
        &mut self,
        program: &mut Program,
        goal: &Candidate,
        limits: Limits,
    ) -> Option<usize> {
        self.groups += 1;
        let index = self.push(goal.clone());
        self.proofs[index] = [(false, 2), (false, limits.layers), (true, limits.layers)]
            .into_iter()
            .find_map(|(is_focused, layers)| {
                let limits = Limits {
                    layers,
                    each: if layers < limits.layers { limits.each / 3 } else { limits.each },
                    ..limits
                };
                let mut branch = Branch::new(program);
                let tableau = self.tableau(&mut branch, index, &self.proved, limits);
                Tableau { is_focused, ..tableau }.directly(2).filter(|_| !program.faulty)
            });
        program.faulty = false;
        if self.proofs[index].is_none() {
            self.truncate(index);
            return None;
        }
        self.proved.push(index);
        Some(index)
    }

    /// The goals, with just the lemmas that they rest on.
    pub(super) fn certificate(&self, program: &Program, goals: &[usize]) -> Certificate {
        let proof_of =
            |index: usize| self.proofs[index].clone().expect("only proved lemmas are used");
        let mut needed = [goals, &self.obligations].concat();
        let mut next = 0;
        while next < needed.len() {
            lemmas_used(&proof_of(needed[next]), &mut needed);
            next += 1;
        }
        needed.arrange();
        needed.dedup();
        let renumbered = |&index: &usize| {
            let mut proof = proof_of(index);
            renumber(&mut proof, &|old| {
                needed.binary_search(&old).expect("it was found to be needed")
            });
            (self.lemmas[index].clone(), proof)
        };
        Certificate {
            decreasing: program.functions.iter().map(|function| function.decreasing).collect_vec(),
            measures: self.measures.clone(),
            promises: self.promises.clone(),
            lemmas: needed.iter().map(renumbered).collect_vec(),
        }
    }
}
