//! Settling a case's clauses, in enough ways to take every branch.
//!
//! Twenty independent choices have a million combinations. So each branch is taken once, along
//! with as many other new ones as fit, and only a few more combinations are added.

use super::plan::Standing;
use crate::error::Doubt;
use crate::hash::Set;
use crate::solve::{Solver, Witness};
use crate::term::{Case, Id, Term};
use std::collections::VecDeque;
use std::rc::Rc;

/// Ways that are kept in mind for variations.
const MOST_SPARE: usize = 256;

/// A case with nothing left open, or else with a list of candidates.
pub struct Settled {
    pub case: Case,
    pub witness: Rc<Witness>,
    pub standing: Standing,
}

/// How many settled cases may be made.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub branches: usize,
    pub variations: usize,
}

#[derive(Default)]
pub struct Cover {
    pub settled: Vec<Settled>,
    /// Members of cases that could not be settled.
    pub stranded: Vec<Rc<Witness>>,
    /// Why some members may be in no settled case.
    pub doubt: Option<Doubt>,
    /// Whether one position or key was made to stand for others like it.
    pub used_symmetry: bool,
    taken: Set<(Id, Id)>,
    untaken: VecDeque<Fork>,
    spare: VecDeque<Fork>,
}

struct Fork {
    rest: Rc<Case>,
    open: Id,
    way: Id,
}

impl Cover {
    pub fn of(solver: &mut Solver, case: Case, allowance: Allowance) -> Cover {
        let mut cover = Cover::default();
        if let Some(witness) = cover.member(solver, &case) {
            cover.settle(solver, case, witness, Standing::Branch);
        }
        while cover.settled.len() < allowance.branches
            && let Some(fork) = cover.untaken.pop_front()
        {
            match cover.taken.contains(&(fork.open, fork.way)) {
                true => cover.keep_spare(fork),
                false => cover.follow(solver, &fork, Standing::Branch),
            }
        }
        let enough = cover.settled.len() + allowance.variations;
        for _ in 0..8 * allowance.variations {
            let Some(fork) = cover.spare.pop_front().or_else(|| cover.untaken.pop_front()) else {
                break;
            };
            cover.follow(solver, &fork, Standing::Variation);
            if cover.settled.len() >= enough {
                break;
            }
        }
        if !(cover.untaken.is_empty() && cover.spare.is_empty()) {
            cover.doubt = Some(Doubt::Budget);
        }
        cover
    }

    fn member(&mut self, solver: &mut Solver, case: &Case) -> Option<Rc<Witness>> {
        solver.solve_case(case).built().unwrap_or_else(|doubt| {
            self.doubt = Some(doubt);
            None
        })
    }

    fn narrowed(
        &mut self,
        solver: &mut Solver,
        rest: &Case,
        way: Id,
    ) -> Option<(Case, Rc<Witness>)> {
        let case = rest.and(&solver.store, way)?;
        self.member(solver, &case).map(|witness| (case, witness))
    }

    fn keep_spare(&mut self, fork: Fork) {
        match self.spare.len() < MOST_SPARE {
            true => self.spare.push_back(fork),
            false => self.doubt = Some(Doubt::Budget),
        }
    }

    fn follow(&mut self, solver: &mut Solver, fork: &Fork, standing: Standing) {
        if let Some((case, witness)) = self.narrowed(solver, &fork.rest, fork.way) {
            self.taken.insert((fork.open, fork.way));
            self.settle(solver, case, witness, standing);
        }
    }

    /// Goes down one path, which never has to turn back, and notes the turnings that it passes.
    fn settle(
        &mut self,
        solver: &mut Solver,
        mut case: Case,
        mut witness: Rc<Witness>,
        standing: Standing,
    ) {
        while case.candidates(&solver.store).is_none() {
            let is_branching =
                |id: &Id| matches!(solver.store.term(*id), Term::Any(_) | Term::One(_));
            let Some(open) = case.open().find(is_branching).or(case.open().next()) else { break };
            // The ways to avoid something are worth a sample each only if that is all there is.
            let are_branches =
                is_branching(&open) || (self.taken.is_empty() && case.facts.is_empty());
            let rest = Rc::new(case.without(open));
            if !is_branching(&open) && is_entailed(solver, &case, open) {
                case = Rc::unwrap_or_clone(rest);
                continue;
            }
            let mut ways = match case.clauses.contains(&open) {
                true => solver.store.alternatives(open, case.kind).to_vec(),
                false => {
                    self.used_symmetry = true;
                    solver.placements(&case, open)
                }
            };
            if are_branches {
                ways.sort_by_key(|&way| self.taken.contains(&(open, way)));
            }
            let mut ways = ways.into_iter();
            let next = ways.find_map(|way| {
                let next = match solver.store.holds(way, &witness.value) {
                    true => (rest.and(&solver.store, way)?, witness.clone()),
                    false => self.narrowed(solver, &rest, way)?,
                };
                self.taken.insert((open, way));
                Some(next)
            });
            for fork in ways.map(|way| Fork { rest: rest.clone(), open, way }) {
                match are_branches && !self.taken.contains(&(open, fork.way)) {
                    true => self.untaken.push_back(fork),
                    false => self.keep_spare(fork),
                }
            }
            let Some(next) = next else {
                self.doubt = self.doubt.or(Some(Doubt::Budget));
                return self.stranded.push(witness);
            };
            (case, witness) = next;
        }
        self.settled.push(Settled { case, witness, standing });
    }
}

/// Whether the rest of the case already sees to this, as a tag does for the branches of a `oneOf`.
fn is_entailed(solver: &mut Solver, case: &Case, open: Id) -> bool {
    let broken = solver.store.opposite(open);
    let case = case.forgetting(open).and(&solver.store, broken);
    case.is_none_or(|case| solver.solve_case(&case).is_empty())
}
