//! A guessed lemma, and the terms that call for its instances.

use super::matching::Patterns;
use crate::kernel::{Op, Program, Rule, Term, TextOp};
use crate::sorts::holds_itself;
use plausible_lean::CollectVec;
use std::rc::Rc;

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
    /// What falls in its induction, unless that is on the parts of its first variable.
    pub(super) measure: Vec<Term>,
    /// A fact about measures has triggers, and any other law has patterns.
    triggers: Vec<Trigger>,
    pub(super) patterns: Option<Rc<Patterns>>,
    /// Whether it is about the claim's own variables, and so is wanted at those.
    pub(super) is_own: bool,
    /// Whether it is a fact about measures that asks for the constructor of a recursive tree.
    pub(super) tests_shape: bool,
    /// Its two sides, if it is to be a rewrite rule.
    pub(super) rule: Option<Rule>,
    /// Whether its induction may need it at terms of any size, such as an accumulator grows to.
    pub(super) is_unbounded: bool,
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
pub(super) fn nested_calls(program: &Program, mut term: Term) -> (Vec<Term>, Term) {
    let mut calls = Vec::new();
    loop {
        let node = program.node(term);
        term = match node.op {
            Op::Call(function) => {
                let Some(position) = program.functions[function].decreasing else {
                    return (calls, term);
                };
                calls.push(term);
                node.args[position]
            }
            Op::Field(..) | Op::Is(_) | Op::Ask(TextOp::Bytes) if calls.is_empty() => node.args[0],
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
        let mut nests: Vec<Vec<Term>> = about
            .iter()
            .map(|&term| nested_calls(program, term))
            .filter(|(_, end)| *end == root)
            .map(|(calls, _)| calls)
            .collect_vec();
        let nesting = nests.iter().map(Vec::len).max().unwrap_or(0);
        // Either side of a law about several trees calls for it.
        let is_law = variables.len() > 1 && program.node(statement).op == Op::Equal;
        nests.retain(|calls| calls.len() == nesting || is_law);
        let is_open = |variable: &&Term| matches!(program.node(**variable).op, Op::Var(number) if number >= fixed);
        let mut triggers: Vec<Trigger> = Vec::new();
        for (depth, &pattern) in nests.iter().flat_map(|calls| calls.iter().enumerate()) {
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
        let is_test = |term: &Term| {
            matches!(program.node(*term).op, Op::Is(_))
                && holds_itself(program, program.sort(program.node(*term).args[0]))
        };
        let tests_shape =
            !triggers.is_empty() && program.subterms(&[statement]).iter().any(is_test);
        let functions =
            program.calls_in(statement).into_iter().map(|(callee, _)| callee).collect_vec();
        Candidate {
            variables,
            statement,
            nesting,
            functions,
            triggers,
            measure: Vec::new(),
            patterns: None,
            is_own: false,
            tests_shape,
            rule: None,
            is_unbounded: false,
        }
    }

    /// A formula of any shape. Variables below `fixed` are the claim's own.
    pub(super) fn law(program: &Program, root: Term, statement: Term, fixed: u32) -> Candidate {
        let plain = Candidate::new(program, root, statement, &[], 0);
        let patterns = Some(Rc::new(Patterns::new(program, statement, &plain.variables)));
        Candidate { patterns, is_own: program.node(statement).variables <= fixed, ..plain }
    }

    /// The same equation, to be proved along this measure and then rewritten by.
    pub(super) fn into_rule(self, rule: Rule, measure: Vec<Term>) -> Candidate {
        Candidate { rule: Some(rule), measure, is_own: false, ..self.at_any_height() }
    }

    pub(super) fn at_any_height(self) -> Candidate {
        Candidate { is_unbounded: true, ..self }
    }

    /// The same formula, to be used even though it asks for a constructor.
    pub(super) fn of_any_shape(self) -> Candidate {
        Candidate { tests_shape: false, ..self }
    }

    /// The same formula, never to be used.
    pub(super) fn without_patterns(self) -> Candidate {
        Candidate { patterns: None, ..self }
    }

    /// An induction along a call's recursion needs its hypotheses at the calls that it makes.
    pub(super) fn add_trigger(&mut self, program: &Program, pattern: Term) {
        if let Op::Call(function) = program.node(pattern).op
            && self.patterns.is_none()
            && self.triggers.iter().all(|own| !program.occurs(pattern, own.pattern))
            && self.variables.iter().all(|&own| program.occurs(own, pattern))
        {
            self.triggers.push(Trigger { function, pattern, only_at_variables: false });
        }
    }

    /// The same guess under more premises.
    pub(super) fn reword(&mut self, program: &Program, statement: Term) {
        self.statement = statement;
        self.functions = program.calls_in(statement).into_iter().map(|own| own.0).collect_vec();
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
                    .collect_vec();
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
