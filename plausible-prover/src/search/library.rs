//! The lemmas proved so far, and the loop that keeps those guesses which prove each other.

use super::candidate::Candidate;
use super::tableau::{Tableau, lemmas_used, renumber};
use crate::kernel::{Branch, CallGraph, Certificate, Lemma, Premises, Program, Proof, Term};
use crate::problem::Advice;

/// The most work for one guess, so that a hopeless one does not use up the whole budget.
const WORK_FOR_A_GUESS: u64 = 40_000;
const WORK_FOR_A_GOAL: u64 = 25_000;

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
    /// For each dropped guess, the constructor whose case stayed open.
    pub(super) open_cases: Vec<(Term, usize)>,
}

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) factor_cap: i128,
    pub(super) work: u64,
}

impl Library {
    pub(super) fn new(graph: &CallGraph, advice: &Advice) -> Library {
        let mut related = graph.reaches.clone();
        for (function, row) in related.iter_mut().enumerate() {
            row[function] = true;
            advice.sizes.iter().for_each(|size| row[size.1] = true);
        }
        let safeties = advice.safeties.iter().map(|safety| safety.function).collect();
        Library { related, safeties, ..Library::default() }
    }

    /// Lemmas about other folds unfold those folds too, and the cases of that can use up the work.
    fn focus(&self, index: usize, usable: &[usize]) -> Vec<usize> {
        let own = &self.candidates[index].functions;
        let is_related = |other: &usize| own.iter().any(|&function| self.related[function][*other]);
        usable
            .iter()
            .copied()
            .filter(|&lemma| self.candidates[lemma].functions.iter().all(is_related))
            .collect()
    }

    fn proved(&self) -> Vec<usize> {
        (0..self.proofs.len()).filter(|&index| self.proofs[index].is_some()).collect()
    }

    pub(super) fn statements(&self) -> impl Iterator<Item = &Lemma> {
        self.lemmas
            .iter()
            .zip(&self.proofs)
            .filter(|(_, proof)| proof.is_some())
            .map(|(lemma, _)| lemma)
    }

    pub(super) fn has_dropped(&self, statement: Term) -> bool {
        self.open_cases.iter().any(|(dropped, _)| *dropped == statement)
            && self.statements().all(|lemma| lemma.statement != statement)
    }

    fn push(&mut self, candidate: Candidate) -> usize {
        self.lemmas.push(Lemma {
            variables: candidate.variables.clone(),
            statement: candidate.statement,
            group: self.groups,
        });
        self.candidates.push(candidate);
        self.proofs.push(None);
        self.proofs.len() - 1
    }

    fn tableau<'a, 'p>(
        &'a self,
        branch: &'a mut Branch<'p>,
        index: usize,
        usable: &'a [usize],
        limits: Limits,
        work: u64,
    ) -> Tableau<'a, 'p> {
        branch.program.faulty = false;
        let work_limit = limits.work.min(branch.program.work + work);
        let premises = Premises { lemmas: &self.lemmas, proving: &self.lemmas[index] };
        Tableau {
            branch,
            premises,
            candidates: &self.candidates,
            usable,
            is_focused: false,
            factor_cap: limits.factor_cap,
            work_limit,
            instances: Vec::new(),
        }
    }

    /// Proves the largest subset of the guesses that is inductive, shallow nests first.
    pub(super) fn admit(
        &mut self,
        program: &mut Program,
        mut guesses: Vec<Candidate>,
        limits: Limits,
    ) {
        let mut nestings: Vec<usize> = guesses.iter().map(|guess| guess.nesting).collect();
        nestings.sort_unstable();
        nestings.dedup();
        for nesting in nestings {
            guesses
                .retain(|guess| self.statements().all(|lemma| lemma.statement != guess.statement));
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
        work: u64,
    ) -> Result<Proof, usize> {
        if self.candidates[index].functions.iter().any(|own| self.safeties.contains(own)) {
            let focus = self.focus(index, usable);
            let mut tableau = Tableau {
                is_focused: true,
                ..self.tableau(branch, index, &focus, limits, work / 2)
            };
            if let (Ok(proof), false) = (tableau.by_induction(), branch.program.faulty) {
                return Ok(proof);
            }
        }
        self.tableau(branch, index, usable, limits, work).by_induction()
    }

    /// Drops each guess that does not follow from the others, until none drops.
    fn prove_together(&mut self, program: &mut Program, group: Vec<Candidate>, limits: Limits) {
        let mut usable = self.proved();
        let work = if group.len() <= 2 { 4 * WORK_FOR_A_GUESS } else { WORK_FOR_A_GUESS };
        self.groups += 1;
        let mut alive: Vec<usize> = group.into_iter().map(|guess| self.push(guess)).collect();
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
            let attempt = self.induct(&mut branch, index, &usable, limits, work);
            match attempt {
                Ok(proof) if !branch.program.faulty => {
                    uses[index].clear();
                    lemmas_used(&proof, &mut uses[index]);
                    self.proofs[index] = Some(proof);
                }
                failed => {
                    self.open_cases.extend(
                        failed.err().map(|variant| (self.lemmas[index].statement, variant)),
                    );
                    alive.retain(|&other| other != index);
                    usable.retain(|&other| other != index);
                    for &other in alive.iter().filter(|&&other| uses[other].contains(&index)) {
                        self.proofs[other] = None;
                    }
                }
            }
        }
    }

    /// Proves a goal from the lemmas, and returns its index.
    pub(super) fn conclude(
        &mut self,
        program: &mut Program,
        goal: &Candidate,
        limits: Limits,
    ) -> Option<usize> {
        let usable = self.proved();
        self.groups += 1;
        let index = self.push(goal.clone());
        self.proofs[index] = [false, true].into_iter().find_map(|is_focused| {
            let mut branch = Branch::new(program);
            let tableau = self.tableau(&mut branch, index, &usable, limits, WORK_FOR_A_GOAL);
            Tableau { is_focused, ..tableau }.directly().filter(|_| !program.faulty)
        });
        self.proofs[index].as_ref().map(|_| index)
    }

    /// The goals, with just the lemmas that they rest on.
    pub(super) fn certificate(&self, goals: &[usize]) -> Certificate {
        let proof_of =
            |index: usize| self.proofs[index].clone().expect("only proved lemmas are used");
        let mut needed = goals.to_vec();
        let mut next = 0;
        while next < needed.len() {
            lemmas_used(&proof_of(needed[next]), &mut needed);
            next += 1;
        }
        needed.sort_unstable();
        let renumbered = |&index: &usize| {
            let mut proof = proof_of(index);
            renumber(&mut proof, &|old| {
                needed.binary_search(&old).expect("it was found to be needed")
            });
            (self.lemmas[index].clone(), proof)
        };
        Certificate { lemmas: needed.iter().map(renumbered).collect() }
    }
}
