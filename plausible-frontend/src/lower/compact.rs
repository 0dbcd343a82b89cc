//! Copies what a problem uses into a new program. Trial runs of loops leave functions behind that
//! nothing calls, and that need not even end.

use plausible_prover::Problem;
use plausible_prover::kernel::{Function, Op, Program, Term};
use std::collections::HashMap;

struct Copier {
    old: Program,
    new: Program,
    functions: HashMap<usize, usize>,
    terms: HashMap<Term, Term>,
}

impl Copier {
    fn function(&mut self, old: usize) -> usize {
        let count = self.functions.len();
        *self.functions.entry(old).or_insert_with(|| {
            self.new
                .functions
                .push(Function { body: Term::FALSE, ..self.old.functions[old].clone() });
            count
        })
    }

    fn copy(&mut self, term: &mut Term) {
        if let Some(known) = self.terms.get(term) {
            return *term = *known;
        }
        let node = self.old.node(*term).clone();
        let mut args = node.args.to_vec();
        args.iter_mut().for_each(|arg| self.copy(arg));
        let op = if let Op::Call(function) = node.op {
            Op::Call(self.function(function))
        } else {
            node.op.clone()
        };
        let copy = self.new.make(&op, &args, node.sort);
        self.terms.insert(*term, copy);
        *term = copy;
    }

    fn copy_bodies(&mut self, done: &mut usize) {
        while let Some((&old, _)) = self.functions.iter().find(|(_, new)| **new == *done) {
            let mut body = self.old.functions[old].body;
            self.copy(&mut body);
            self.new.functions[*done].body = body;
            *done += 1;
        }
    }
}

pub(super) fn compact(problem: &mut Problem, outputs: &mut [Term]) {
    let old = std::mem::take(&mut problem.program);
    let mut new = Program::default();
    new.data.clone_from(&old.data);
    new.faulty = old.faulty;
    let mut copier = Copier { old, new, functions: HashMap::new(), terms: HashMap::new() };
    let Problem { variables, bounds, truth, safety, lemmas, advice, .. } = problem;
    for variable in variables {
        [&mut variable.term, &mut variable.domain].into_iter().for_each(|term| copier.copy(term));
    }
    truth.iter_mut().chain(safety).chain(bounds).chain(outputs).for_each(|term| copier.copy(term));
    for lemma in lemmas {
        let terms = lemma
            .variables
            .iter_mut()
            .flat_map(|variable| [&mut variable.term, &mut variable.domain]);
        terms.chain([&mut lemma.statement]).for_each(|term| copier.copy(term));
    }
    advice.sizes.iter_mut().for_each(|size| size.1 = copier.function(size.1));
    advice.domains.iter_mut().for_each(|domain| domain.1 = copier.function(domain.1));
    let mut done = 0;
    copier.copy_bodies(&mut done);
    // What a safety's results are may call functions that have safeties of their own.
    let mut waiting = std::mem::take(&mut advice.safeties);
    while let Some(index) =
        waiting.iter().position(|safety| copier.functions.contains_key(&safety.function))
    {
        let mut safety = waiting.remove(index);
        safety.function = copier.function(safety.function);
        copier.copy(&mut safety.results_fit);
        copier.copy_bodies(&mut done);
        advice.safeties.push(safety);
    }
    let renumber =
        |function: &mut usize| copier.functions.get(function).map(|new| *function = *new).is_some();
    advice.built_in.retain_mut(renumber);
    advice.parameters.retain_mut(|parameter| renumber(&mut parameter.0));
    problem.program = copier.new;
}
