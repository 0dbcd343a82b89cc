//! Functions and rewrite rules that the search adds to the program.

use super::candidate::Candidate;
use super::library::Limits;
use super::{Search, recursion};
use crate::kernel::{CallGraph, Function, Op, Program, Rule, Sort, Term, Unfolding};
use plausible_lean::CollectVec;
use std::collections::HashMap;

const WORK_FOR_A_RULE: u64 = 15_000;

/// `term` with each call of one of these functions replaced by the term over its parameters.
pub(super) fn inlined(program: &mut Program, term: Term, restated: &[(usize, Term)]) -> Term {
    if restated.is_empty() {
        return term;
    }
    let mut changed: HashMap<Term, Term> = HashMap::new();
    for part in program.subterms(&[term]) {
        let node = program.node(part).clone();
        let args = node.args.iter().map(|arg| *changed.get(arg).unwrap_or(arg)).collect_vec();
        if let Some(&(function, body)) = restated.iter().find(|own| node.op == Op::Call(own.0)) {
            let bound = program.parameters(function).into_iter().zip(args).collect_vec();
            changed.insert(part, program.substitute(body, &bound));
        } else if *args != *node.args {
            changed.insert(part, program.make(&node.op, &args, node.sort));
        }
    }
    *changed.get(&term).unwrap_or(&term)
}

impl Search<'_> {
    /// Adds a function that is yet to be given its body.
    pub(super) fn declare(&mut self, name: &str, parameters: Vec<Sort>, result: Sort) -> usize {
        let program = &mut self.problem.program;
        let body = program.make(&Op::Unspecified, &[], result);
        let name = name.to_owned();
        program.functions.push(Function { name, parameters, result, body, decreasing: None });
        program.unfolding.push(Unfolding::Eager);
        program.functions.len() - 1
    }

    /// Gives declared functions their bodies, unless they cannot be shown to terminate.
    pub(super) fn define(&mut self, bodies: &[(usize, Term)]) -> bool {
        for &(function, body) in bodies {
            self.problem.program.functions[function].body = body;
        }
        self.refresh();
        let functions: Vec<usize> = bodies.iter().map(|own| own.0).collect_vec();
        let cycles = self.cycles_among(&functions);
        self.choose_unfoldings(&cycles);
        if cycles.iter().all(|cycle| self.show_total(cycle)) {
            return true;
        }
        let program = &mut self.problem.program;
        for function in functions {
            if program.unfolding[function] == Unfolding::Never {
                let body = program.make(&Op::Unspecified, &[], program.functions[function].result);
                (program.functions[function].body, program.functions[function].decreasing) =
                    (body, None);
                program.unfolding[function] = Unfolding::Eager;
            }
        }
        self.refresh();
        false
    }

    /// A term with the restated functions put in their simpler forms.
    pub(super) fn restated(&mut self, term: Term) -> Term {
        inlined(&mut self.problem.program, term, &self.restated)
    }

    /// Brings up to date all that is worked out from the functions.
    pub(super) fn refresh(&mut self) {
        let count = self.problem.program.functions.len();
        let bodies = (0..count).map(|function| {
            let own = self.restated.iter().find(|own| own.0 == function);
            self.restated(own.map_or(self.problem.program.functions[function].body, |own| own.1))
        });
        self.bodies = bodies.collect_vec();
        let program = &mut self.problem.program;
        self.graph = CallGraph::of_bodies(program, &self.bodies);
        program.work += 40 * count as u64;
        self.measures.varying = recursion::varying_parameters(program, &self.graph);
        self.library.relate(&self.graph, &self.problem.advice);
        let testers = [&mut self.tester, &mut self.quick_tester];
        for tester in testers.into_iter().chain(self.table_testers.values_mut()) {
            tester.bodies.clone_from(&self.bodies);
        }
    }

    /// Proves these equations by one induction, each along the recursion of the call that is given
    /// with it. From then on they are rewrite rules.
    pub(super) fn adopt(&mut self, rules: &[(Rule, Term)]) -> bool {
        let mut group: Vec<Candidate> = Vec::new();
        for &(rule, call) in rules {
            let program = &mut self.problem.program;
            let statement = program.equal(rule[0], rule[1]);
            let Op::Call(function) = program.node(call).op else { return false };
            let position = program.functions[function].decreasing.unwrap_or(0);
            let root = program.node(call).args.get(position).copied();
            let root = root.filter(|&root| matches!(program.node(root).op, Op::Var(_)));
            let measure = self.library.measure_at(program, call);
            group.push(self.law(statement, root).into_rule(rule, measure));
        }
        [2, 3].into_iter().any(|layers| {
            let limits = Limits { layers, ..self.limits(WORK_FOR_A_RULE) };
            self.library.prove_all(&mut self.problem.program, group.clone(), limits).is_ok()
        })
    }
}
