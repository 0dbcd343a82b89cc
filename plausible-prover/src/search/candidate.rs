//! A guessed lemma, and the terms that call for its instances.

use crate::kernel::{Op, Program, Term};

#[derive(Debug, Clone)]
pub(super) struct Candidate {
    /// Induction is on the first.
    pub(super) variables: Vec<Term>,
    pub(super) statement: Term,
    /// How many folds it nests. Shallower lemmas are proved first, so that deeper ones can use
    /// them on computed trees.
    pub(super) nesting: usize,
    /// The functions that it mentions.
    pub(super) functions: Vec<usize>,
    triggers: Vec<Trigger>,
}

#[derive(Debug, Clone)]
struct Trigger {
    function: usize,
    pattern: Term,
    /// The inner call of a nest is a trigger only at a variable, or instances would feed on
    /// their own results.
    only_at_variables: bool,
}

/// The calls that `term` nests through their decreasing arguments, outermost first, and what the
/// innermost recurses on.
pub(super) fn spine(program: &Program, mut term: Term) -> (Vec<Term>, Term) {
    let mut calls = Vec::new();
    loop {
        let node = program.node(term);
        term = match node.op {
            Op::Call(function) if let Some(position) = program.functions[function].decreasing => {
                calls.push(term);
                node.args[position]
            }
            Op::Field(..) | Op::Is(_) if calls.is_empty() => node.args[0],
            _ => return (calls, term),
        };
    }
}

pub(super) fn variables_of(program: &Program, term: Term) -> Vec<Term> {
    let mut all = program.subterms(&[term]);
    all.retain(|&term| matches!(program.node(term).op, Op::Var(_)));
    all
}

impl Candidate {
    /// `about` are the terms that the statement is useful for. Variables below `fixed` are the
    /// claim's own, and stand for themselves where a trigger does not bind them.
    pub(super) fn new(
        program: &Program,
        root: Term,
        statement: Term,
        about: &[Term],
        fixed: u32,
    ) -> Candidate {
        let mut variables = vec![root];
        variables.extend(
            variables_of(program, statement).into_iter().filter(|&variable| variable != root),
        );
        let mut spines: Vec<Vec<Term>> = about
            .iter()
            .map(|&term| spine(program, term))
            .filter(|(_, end)| *end == root)
            .map(|(calls, _)| calls)
            .collect();
        let nesting = spines.iter().map(Vec::len).max().unwrap_or(0);
        // Either side of a law about several trees calls for it.
        let is_law = variables.len() > 1 && program.node(statement).op == Op::Equal;
        spines.retain(|calls| calls.len() == nesting || is_law);
        let is_open = |variable: &&Term| matches!(program.node(**variable).op, Op::Var(number) if number >= fixed);
        let mut triggers: Vec<Trigger> = Vec::new();
        for (depth, &pattern) in spines.iter().flat_map(|calls| calls.iter().enumerate()) {
            if let Op::Call(function) = program.node(pattern).op
                && variables
                    .iter()
                    .filter(is_open)
                    .all(|&variable| program.occurs(variable, pattern))
                && triggers.iter().all(|trigger| trigger.pattern != pattern)
            {
                triggers.push(Trigger { function, pattern, only_at_variables: depth > 0 });
            }
        }
        let functions = program.calls_in(statement).into_iter().map(|(callee, _)| callee).collect();
        Candidate { variables, statement, nesting, functions, triggers }
    }

    pub(super) fn has_triggers(&self) -> bool {
        !self.triggers.is_empty()
    }

    /// Gives `found` the values of the variables for each trigger that `call` matches.
    pub(super) fn instances_at(
        &self,
        program: &Program,
        function: usize,
        call: Term,
        found: &mut dyn FnMut(Vec<Term>),
    ) {
        for trigger in &self.triggers {
            if trigger.function != function {
                continue;
            }
            let mut bound = vec![None; self.variables.len()];
            if self.matches(program, trigger.pattern, call, &mut bound) {
                let values: Vec<Term> = bound
                    .iter()
                    .zip(&self.variables)
                    .map(|(value, own)| value.unwrap_or(*own))
                    .collect();
                if !trigger.only_at_variables || matches!(program.node(values[0]).op, Op::Var(_)) {
                    found(values);
                }
            }
        }
    }

    fn matches(
        &self,
        program: &Program,
        pattern: Term,
        term: Term,
        bound: &mut [Option<Term>],
    ) -> bool {
        let (wanted, actual) = (program.node(pattern), program.node(term));
        if let Op::Var(_) = wanted.op {
            let slot = self.variables.iter().position(|variable| variable.0 == pattern.0);
            return slot.is_some_and(|slot| {
                wanted.sort == actual.sort && *bound[slot].get_or_insert(term) == term
            });
        }
        wanted.op == actual.op
            && wanted.sort == actual.sort
            && wanted.args.len() == actual.args.len()
            && wanted
                .args
                .iter()
                .zip(&actual.args)
                .all(|(&pattern, &term)| self.matches(program, pattern, term, bound))
    }
}
