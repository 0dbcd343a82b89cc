//! Lemmas that say when a function runs without overflow or panic.

use super::Search;
use super::candidate::{Candidate, spine, variables_of};
use crate::kernel::{Op, Program, Sort, Term};

impl Search<'_> {
    /// For each function, the likeliest condition; or, if `broadly`, every condition worth a try.
    pub(super) fn safety_candidates(&mut self, broadly: bool) -> Vec<Candidate> {
        let mut all = Vec::new();
        for call in self.measures.safeties.clone() {
            let root = spine(&self.problem.program, call).1;
            for condition in self.safety_conditions(call, root, broadly) {
                let mut statement = self.problem.program.implies(condition, call);
                if self.has_obligations(call) {
                    statement = self.within_domains(statement, self.reads_numbers(call));
                }
                all.push(Candidate::new(
                    &self.problem.program,
                    root,
                    statement,
                    &[call],
                    self.measures.fixed,
                ));
            }
        }
        all
    }

    fn has_obligations(&self, call: Term) -> bool {
        !operations_in(&self.problem.program, &self.bodies_behind(call)).is_empty()
    }

    /// Whether arithmetic behind this call involves a field, and so may depend on its range.
    fn reads_numbers(&self, call: Term) -> bool {
        let program = &self.problem.program;
        let is_number = |term: Term| {
            matches!(
                (&program.node(term).op, program.sort(term)),
                (Op::Field(..) | Op::Ask(_), Sort::Int)
            )
        };
        program.subterms(&self.bodies_behind(call)).into_iter().any(is_number)
    }

    fn bodies_behind(&self, call: Term) -> Vec<Term> {
        let program = &self.problem.program;
        let Op::Call(function) = program.node(call).op else { return Vec::new() };
        let reached = (0..program.functions.len())
            .filter(|&other| other == function || self.graph.reaches[function][other]);
        reached.map(|other| program.functions[other].body).collect()
    }

    fn safety_conditions(&mut self, call: Term, root: Term, broadly: bool) -> Vec<Term> {
        if !self.has_obligations(call) {
            return vec![Term::TRUE];
        }
        let (node, reads_numbers) =
            (self.problem.program.node(call).clone(), self.reads_numbers(call));
        let variables = variables_of(&self.problem.program, call);
        let accumulators: Vec<_> = self
            .measures
            .ranges
            .iter()
            .copied()
            .filter(|(variable, _)| variables.contains(variable))
            .collect();
        let (program, advice) = (&mut self.problem.program, &self.problem.advice);
        let advised = advice.safeties.iter().find(|safety| node.op == Op::Call(safety.function));
        let pairs: Vec<_> = node
            .args
            .iter()
            .zip(0..)
            .map(|(&arg, number)| (program.var(number, program.sort(arg)), arg))
            .collect();
        let results_fit =
            advised.map_or(Term::TRUE, |safety| program.substitute(safety.results_fit, &pairs));
        let mut sizes = Vec::new();
        for &variable in &variables {
            let sort = program.sort(variable);
            sizes.extend(
                advice
                    .sizes
                    .iter()
                    .filter(|size| size.0 == sort)
                    .map(|size| (variable, program.call(size.1, &[variable]), size.2)),
            );
        }
        let small = |program: &mut Program, slack: i128| {
            let each: Vec<Term> = sizes
                .iter()
                .map(|&(_, size, most)| {
                    program.within(size, None, Some(most.saturating_mul(slack)))
                })
                .collect();
            program.all(&each)
        };
        let fits = small(program, 1);
        let likeliest = match accumulators.is_empty() {
            _ if self.measures.has_nests && !reads_numbers && results_fit != Term::TRUE => {
                results_fit
            }
            true => fits,
            false => program.all(&[fits, results_fit]),
        };
        if !broadly {
            return vec![likeliest];
        }
        let mut conditions = vec![Term::TRUE, results_fit, fits];
        conditions.extend(self.measures.has_nests.then(|| small(program, 4)));
        // An accumulator that moves by a bounded step for each node has room for all of them.
        let own_size = sizes.iter().find(|size| size.0 == root).map(|size| size.1);
        for (step, size) in
            [1, self.factor_cap].into_iter().filter_map(|step| Some((step, own_size?)))
        {
            let mut rooms = Vec::new();
            for &(accumulator, (low, high)) in &accumulators {
                let (top, bottom) = (
                    program.sum(0, &[(accumulator, 1), (size, step)]),
                    program.sum(0, &[(accumulator, 1), (size, -step)]),
                );
                let room = [
                    fits,
                    program.within(top, None, Some(high)),
                    program.within(bottom, Some(low).filter(|&low| low < 0), None),
                ];
                rooms.push(program.all(&room));
            }
            conditions.push(program.all(&rooms));
            conditions.extend(rooms.iter().map(|&room| program.all(&[room, results_fit])));
        }
        conditions.push(likeliest);
        conditions.sort();
        conditions.dedup();
        conditions
    }
}

/// The operations whose obligations these terms hold, in order.
pub(crate) fn operations_in(program: &Program, terms: &[Term]) -> Vec<usize> {
    let site = |term: Term| {
        if let Op::Obligation(site) = program.node(term).op { Some(site) } else { None }
    };
    let mut sites: Vec<usize> = program.subterms(terms).into_iter().filter_map(site).collect();
    sites.sort_unstable();
    sites.dedup();
    sites
}

/// `term` without the obligations of any operation but one.
pub(super) fn only_operation(program: &mut Program, term: Term, kept: usize) -> Term {
    let is_other = |&term: &Term| {
        matches!(program.node(term).op, Op::Obligation(site) if site != kept)
            && program.sort(term) == Sort::Bool
    };
    let dropped: Vec<(Term, Term)> = program
        .subterms(&[term])
        .into_iter()
        .filter(is_other)
        .map(|term| (term, Term::TRUE))
        .collect();
    program.substitute(term, &dropped)
}
