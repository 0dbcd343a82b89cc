//! The true facts that the terms on a branch call for.

use super::matching::{Binding, Scene, is_application};
use super::tableau::Tableau;
use crate::kernel::{Instance, Op, Program, Sort, Term, Unfolding};
use plausible_lean::{Arrange, CollectVec};

/// The most instances of laws that one round adds, and that one branch holds.
const LAWS_IN_A_ROUND: usize = 24;
const INSTANCES_ON_A_BRANCH: usize = 120;
const STEPS_ON_A_BRANCH: usize = 4;
const DEFINITIONS_ON_A_BRANCH: usize = 8;

/// The trees of this sort that lie strictly inside `whole`.
fn parts(program: &Program, whole: Term, sort: Sort, found: &mut Vec<Term>) {
    if let Op::Build(_) = program.node(whole).op {
        for &field in &program.node(whole).args {
            if program.sort(field) == sort
                && program.node(field).variables > 0
                && !found.contains(&field)
            {
                found.push(field);
            }
            parts(program, field, sort, found);
        }
    }
}

fn has_field(program: &Program, term: Term) -> bool {
    let node = program.node(term);
    matches!(node.op, Op::Field(..))
        || (node.height <= 4 && node.args.iter().any(|&arg| has_field(program, arg)))
}

impl Tableau<'_, '_> {
    /// Leaves a branch that had only this many instances.
    pub(super) fn forget(&mut self, instances: usize) {
        self.instances.truncate(instances);
        self.brought_in.retain(|(count, _)| *count <= instances);
    }

    /// The instances that live terms call for, and that this branch lacks.
    pub(super) fn instantiate(&mut self, live: &[Term]) -> Vec<Instance> {
        let mut wanted = Vec::new();
        let program = &*self.branch.program;
        let mut exponents: Vec<Term> = Vec::new();
        for &term in live {
            match program.node(term).op {
                Op::Call(function) => {
                    for &index in &self.usable {
                        let mut found = |values| wanted.push(Instance::Lemma(index, values));
                        self.candidates[index].instances_at(program, function, term, &mut found);
                    }
                }
                Op::Wrap(..)
                | Op::Quotient
                | Op::Remainder
                | Op::Product
                | Op::Ask(_)
                | Op::Size => {
                    wanted.push(Instance::Axiom(term, self.factor_cap));
                }
                Op::PowerOfTwo => {
                    let own = program.node(term).args[0];
                    wanted.push(Instance::Axiom(term, self.factor_cap));
                    if program.linear(own).0 == 0 {
                        let pairs = exponents
                            .iter()
                            .take(4)
                            .flat_map(|&other| [[own, other], [other, own]]);
                        wanted.extend(pairs.map(Instance::Powers));
                        exponents.push(own);
                    }
                }
                _ => {}
            }
        }
        if self.instances.len() < INSTANCES_ON_A_BRANCH {
            wanted.extend(self.laws(live));
        }
        self.branch.program.work += wanted.len() as u64;
        let mut instances = Vec::new();
        for instance in wanted {
            if self.instances.contains(&instance) {
                continue;
            }
            let Ok(formula) = self.premises.formula(self.branch, &instance) else { continue };
            self.instances.push(instance.clone());
            if let Instance::Lemma(index, _) = instance
                && self.candidates[index].patterns.is_some()
                && self.premises.lemmas[index].group == self.premises.proving.group
                && (self.max_layers <= 2
                    || !self.premises.proving.measure.is_empty()
                    || self.instances.len() > 6)
            {
                let formula = self.branch.simplify(formula);
                let new = self
                    .branch
                    .program
                    .calls_in(formula)
                    .into_iter()
                    .filter(|(_, call)| !live.contains(call));
                self.brought_in.extend(new.map(|(_, call)| (self.instances.len(), call)));
            }
            instances.push(instance);
        }
        instances
    }

    /// Hypotheses first, and then the instances of other laws at the smallest terms.
    fn laws(&mut self, live: &[Term]) -> Vec<Instance> {
        let proving = self.premises.proving;
        let whole = self.branch.simplify(proving.variables[0]);
        let mut equations = Vec::new();
        for index in 0..self.branch.facts.len() {
            let fact = self.branch.facts[index];
            if !fact.superseded
                && fact.value.0 > 1
                && matches!(self.branch.program.node(fact.term).op, Op::Call(_))
            {
                equations.push((fact.term, self.branch.simplify(fact.value)));
            }
        }
        let program = &*self.branch.program;
        let calls: Vec<Term> =
            live.iter().copied().filter(|&term| is_application(program, term)).collect_vec();
        // A hypothesis that matched what it brought in itself would never stop.
        let mut original = calls.clone();
        original.retain(|call| self.brought_in.iter().all(|(_, own)| own != call));
        let original = Scene { program, calls: original, equations: equations.clone() };
        let scene = Scene { program, calls, equations };
        let (mut found, mut work) = (Vec::new(), 0);
        let unfolded = self.branch.facts.iter().filter(|fact| fact.is_definition).take(1);
        let unfolded = unfolded.flat_map(|fact| program.calls_in(fact.value));
        let heights = unfolded.map(|(_, call)| program.node(call).height);
        let tallest = heights.fold(program.node(proving.statement).height, u32::max);
        for &index in &self.usable {
            let candidate = &self.candidates[index];
            let Some(patterns) = &candidate.patterns else { continue };
            let variables = &candidate.variables;
            let is_hypothesis = self.premises.lemmas[index].group == proving.group;
            let mut start: Binding = vec![None; variables.len()];
            let mut bindings = Vec::new();
            if !is_hypothesis {
                bindings = scene.instances(patterns, variables, &mut work);
                bindings.extend(
                    (candidate.is_own && proving.variables.contains(&variables[0]))
                        .then_some(start),
                );
            } else if candidate.measure.is_empty() {
                let mut smaller = Vec::new();
                parts(program, whole, program.sort(variables[0]), &mut smaller);
                for part in smaller {
                    start[0] = Some(part);
                    bindings.extend(original.hypotheses(patterns, variables, &start, &mut work));
                }
            } else {
                bindings = original.hypotheses(patterns, variables, &start, &mut work);
            }
            for binding in bindings {
                let values: Vec<Term> = binding
                    .iter()
                    .zip(variables)
                    .map(|(value, own)| value.unwrap_or(*own))
                    .collect_vec();
                let height =
                    values.iter().map(|&value| program.node(value).height).max().unwrap_or(0);
                // A field is of no use until its tree has been taken apart.
                let is_exact = is_hypothesis && candidate.is_unbounded;
                if !is_exact && values.iter().any(|&value| has_field(program, value)) {
                    continue;
                }
                let instance = Instance::Lemma(index, values);
                if (is_exact || height <= tallest) && !self.instances.contains(&instance) {
                    found.push((!is_hypothesis, height, instance));
                }
            }
        }
        self.branch.program.work += work;
        found.arrange_by_key(|&(is_lemma, height, _)| (is_lemma, height));
        found.into_iter().take(LAWS_IN_A_ROUND).map(|(.., instance)| instance).collect_vec()
    }

    fn definitions(&self) -> usize {
        self.instances.iter().filter(|own| matches!(own, Instance::Definition(_))).count()
    }

    /// The live calls that unfold only on request and have not yet, innermost first.
    pub(super) fn folded_calls(&self, live: &[Term]) -> Vec<Term> {
        let program = &*self.branch.program;
        let used = self.definitions();
        let is_folded = |call: &Term| {
            matches!(program.node(*call).op, Op::Call(function) if program.unfolding(function) == Unfolding::OnRequest)
                && used < DEFINITIONS_ON_A_BRANCH
                && !self.instances.contains(&Instance::Definition(*call))
                && !self.branch.facts.iter().any(|fact| fact.is_definition && fact.term == *call)
        };
        live.iter().copied().filter(is_folded).collect_vec()
    }

    /// Whether the facts decide that this call recurses no further, or at least which way it starts.
    pub(super) fn takes_a_step(&mut self, call: Term) -> bool {
        let node = self.branch.program.node(call).clone();
        let Op::Call(function) = node.op else { return false };
        let body = self.branch.program.unfold(function, &node.args);
        let body = self.branch.simplify(body);
        let program = &*self.branch.program;
        let is_built = |arg: &Term| matches!(program.node(*arg).op, Op::Build(_));
        let mut trees =
            node.args.iter().filter(|&&arg| matches!(program.sort(arg), Sort::Data(_))).peekable();
        let is_shallow = node.args.iter().all(|&arg| program.node(arg).height <= 5)
            && self.definitions() < STEPS_ON_A_BRANCH;
        program.calls_in(body).iter().all(|&(callee, _)| callee != function)
            || (is_shallow && trees.peek().is_some() && trees.all(is_built))
    }
}
