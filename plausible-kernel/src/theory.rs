//! Frozen programs, and the theorems about them.

use crate::termination::{self, CallGraph, Measures, Promise};
use crate::{Branch, Lemma, Op, Premises, Program, Proof, Refusal, Rules, Sort, Term, Unfolding};
use std::rc::Rc;

/// A program and its goals, which nothing can change any more.
#[derive(Debug)]
pub struct Theory {
    program: Program,
    goals: Vec<Term>,
}

/// That every function of a theory is total, and one of its goals is true for all values of its
/// variables. Only [`Theory::check`] makes one.
#[derive(Debug)]
pub struct Theorem<'t> {
    theory: &'t Theory,
    goal: usize,
}

impl Theorem<'_> {
    /// Whether it is this goal of this theory.
    pub fn states(&self, theory: &Theory, goal: usize) -> bool {
        std::ptr::eq(self.theory, theory) && self.goal == goal
    }
}

/// Why the functions are total and the goals true. None of it is believed.
#[derive(Debug, Clone, Default)]
pub struct Certificate {
    /// For each function that recurses on the parts of a tree, which parameter that is.
    pub decreasing: Vec<Option<usize>>,
    /// The measures of each other cycle of functions. Those functions may be unfolded only once
    /// earlier groups of lemmas have shown that the measures fall.
    pub measures: Vec<Measures>,
    /// What those functions are shown to return, along with their termination.
    pub promises: Vec<Promise>,
    /// The lemmas in the order of their groups, each with its proof.
    pub lemmas: Vec<(Lemma, Proof)>,
}

impl Certificate {
    /// Visits every term.
    pub fn for_each_term(&mut self, visit: &mut dyn FnMut(&mut Term)) {
        self.measures.iter_mut().flatten().flat_map(|(_, parts)| parts).for_each(&mut *visit);
        self.promises.iter_mut().for_each(|(_, formula)| visit(formula));
        for (lemma, proof) in &mut self.lemmas {
            visit(&mut lemma.statement);
            lemma.rule.iter_mut().flatten().for_each(&mut *visit);
            lemma.variables.iter_mut().chain(&mut lemma.measure).for_each(&mut *visit);
            proof.for_each_term(visit);
        }
    }
}

impl Theory {
    /// Freezes a copy of the program.
    ///
    /// # Errors
    /// If it is ill formed, or has a sort with no finite value.
    pub fn new(program: &Program, goals: &[Term]) -> Result<Theory, Refusal> {
        let mut inhabited = vec![false; program.data.len()];
        for _ in 0..program.data.len() {
            for (index, data) in program.data.iter().enumerate() {
                let has_value = |sort: Sort| match sort {
                    Sort::Data(inner) => inhabited.get(inner) == Some(&true),
                    _ => true,
                };
                let mut variants = data.variants.iter();
                inhabited[index] =
                    variants.any(|own| own.fields.iter().all(|field| has_value(field.sort)));
            }
        }
        if let Some(data) = inhabited.iter().position(|has_value| !has_value) {
            return Err(Refusal::NoFiniteValue { data });
        }
        let is_well_formed = !program.faulty
            && goals.iter().all(|&goal| program.sort(goal) == Sort::Bool)
            && calls_only_its_own(program, goals)
            && has_sound_bodies(program);
        let theory = || Theory { program: program.clone(), goals: goals.to_vec() };
        is_well_formed.then(theory).ok_or(Refusal::IllFormed)
    }

    /// The goals that the certificate proves. `terms` is where its terms were made. Any functions
    /// that it has after the theory's own are added to them, and must be total too.
    ///
    /// # Errors
    /// The first fault found.
    pub fn check(
        &self,
        terms: &Program,
        certificate: &Certificate,
    ) -> Result<Vec<Theorem<'_>>, Refusal> {
        let (mut program, mut certificate) = (self.program.clone(), certificate.clone());
        let mut imported = vec![None; terms.nodes().len()];
        add_functions(&mut program, terms, &mut imported)?;
        certificate
            .for_each_term(&mut |term| *term = import(&mut program, terms, *term, &mut imported));
        let lemmas: Vec<Lemma> =
            certificate.lemmas.iter().map(|(lemma, _)| lemma.clone()).collect();
        if program.faulty
            || !lemmas.is_sorted_by_key(|lemma| lemma.group)
            || !lemmas.iter().all(|lemma| lemma.is_well_formed(&mut program))
        {
            return Err(Refusal::IllFormed);
        }
        let graph = CallGraph::new(&program);
        program.unfolding = vec![Unfolding::Eager; program.functions.len()];
        program.rules = Rules::default();
        let mut pending = Vec::new();
        for measures in &certificate.measures {
            pending.push((
                measures,
                graph.obligations(&mut program, measures, &certificate.promises)?,
            ));
            measures
                .iter()
                .for_each(|&(function, _)| program.unfolding[function] = Unfolding::Never);
        }
        for (index, function) in program.functions.iter_mut().enumerate() {
            function.decreasing = certificate.decreasing.get(index).copied().flatten();
        }
        termination::check_structural(&program, &graph)?;

        let (mut branch, mut proved) = (Branch::new(&mut program), Vec::new());
        for group in certificate.lemmas.chunk_by(|a, b| a.0.group == b.0.group) {
            for (lemma, proof) in group {
                let premises = Premises { lemmas: &lemmas, proving: lemma };
                branch.scoped(|branch| {
                    premises.deny(branch);
                    premises.verify(branch, proof)
                })?;
            }
            proved.extend(group.iter().map(|(lemma, _)| lemma.statement));
            for rule in group.iter().filter_map(|(lemma, _)| lemma.rule) {
                branch.program.add_rule(rule);
            }
            let are_met =
                |own: &mut (_, Vec<(_, Term)>)| own.1.iter().all(|(_, term)| proved.contains(term));
            for (measures, _) in pending.extract_if(.., are_met) {
                for &(function, _) in measures {
                    branch.program.unfolding[function] = Unfolding::OnRequest;
                }
            }
        }
        if let Some((measures, _)) = pending.first() {
            return Err(Refusal::MayNotTerminate { function: measures[0].0 });
        }
        if program.faulty {
            return Err(Refusal::IllFormed);
        }
        let goals = (0..self.goals.len()).filter(|&goal| proved.contains(&self.goals[goal]));
        Ok(goals.map(|goal| Theorem { theory: self, goal }).collect())
    }
}

fn has_sound_bodies(program: &Program) -> bool {
    program.functions.iter().all(|function| {
        program.sort(function.body) == function.result
            && program.is_over(function.body, &function.parameters)
    })
}

/// Otherwise a certificate could say what the missing function means.
fn calls_only_its_own(program: &Program, goals: &[Term]) -> bool {
    let bodies = program.functions.iter().map(|function| function.body);
    let is_missing = |&term: &Term| matches!(program.node(term).op, Op::Call(callee) if callee >= program.functions.len());
    !program
        .subterms(&bodies.chain(goals.iter().copied()).collect::<Vec<_>>())
        .iter()
        .any(is_missing)
}

/// No goal and no function of the theory mentions these, so they change the meaning of none.
fn add_functions(
    program: &mut Program,
    from: &Program,
    imported: &mut [Option<Term>],
) -> Result<(), Refusal> {
    let first = program.functions.len();
    program.functions.extend(from.functions.iter().skip(first).cloned());
    let is_unknown = |sort: &Sort| matches!(*sort, Sort::Data(data) if data >= program.data.len());
    if program
        .functions
        .iter()
        .any(|own| own.parameters.iter().chain([&own.result]).any(is_unknown))
    {
        return Err(Refusal::IllFormed);
    }
    for function in first..program.functions.len() {
        let body = import(program, from, program.functions[function].body, imported);
        program.functions[function].body = body;
    }
    has_sound_bodies(program).then_some(()).ok_or(Refusal::IllFormed)
}

/// Makes a term of `from` again in `program`, which checks its sorts.
fn import(program: &mut Program, from: &Program, term: Term, done: &mut [Option<Term>]) -> Term {
    let index = term.0 as usize;
    let Some(node) = from.nodes().get(index) else { return program.fault(Sort::Bool) };
    if program.nodes().get(index).is_some_and(|own| Rc::ptr_eq(own, node)) {
        return term;
    }
    if matches!(node.sort, Sort::Data(data) if data >= program.data.len())
        || matches!(node.op, Op::Var(number) if number > u32::MAX / 2)
    {
        return program.fault(Sort::Bool);
    }
    if let Some(known) = done[index] {
        return known;
    }
    let args: Vec<Term> = node.args.iter().map(|&arg| import(program, from, arg, done)).collect();
    *done[index].insert(program.make(&node.op, &args, node.sort))
}
