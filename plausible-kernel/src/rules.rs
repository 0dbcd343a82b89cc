//! Proved equations as rewrite rules. A rule does only what citing its lemma could do, so rules
//! need be neither confluent nor terminating: a rewrite that goes on too long is a fault.

use crate::{Op, Program, Term};

/// A pattern, and what its instances are rewritten to.
pub type Rule = [Term; 2];

/// The rules in force.
#[derive(Debug, Clone, Default)]
pub struct Rules {
    /// By the function that the pattern calls, or that it looks at the result of.
    by_function: Vec<Vec<Rule>>,
    /// The functions whose calls are regrouped, as those of an associative one are.
    regrouped: Vec<usize>,
}

impl Program {
    fn function_behind(&self, term: Term) -> Option<usize> {
        let node = self.node(term);
        match node.op {
            Op::Call(function) => Some(function),
            Op::Is(_) | Op::Size => self.function_behind(node.args[0]),
            _ => None,
        }
    }

    /// Has the simplifier use this rule. The checker does so only once its equation is proved.
    pub fn add_rule(&mut self, rule: Rule) {
        let Some(function) = self.function_behind(rule[0]) else { return };
        let node = self.node(rule[0]).clone();
        if matches!(*node.args, [first, _] if self.node(first).op == node.op) {
            self.rules.regrouped.push(function);
        }
        let by_function = &mut self.rules.by_function;
        by_function.resize(by_function.len().max(function + 1), Vec::new());
        by_function[function].push(rule);
    }

    /// Whether this term joins two lists or strings. Rules take such a term apart, so it is better
    /// rewritten to than from.
    pub fn is_join(&self, term: Term) -> bool {
        match self.node(term).op {
            Op::Call(function) => self.rules.regrouped.contains(&function),
            Op::Ask(question) => question == crate::TextOp::Concat,
            _ => false,
        }
    }

    /// What the first rule that matches this very term makes of it.
    pub fn rewritten(&mut self, term: Term) -> Option<Term> {
        let rules = self.rules.by_function.get(self.function_behind(term)?)?;
        let mut pairs = Vec::new();
        let &[_, result] = rules.iter().find(|rule| {
            pairs.clear();
            self.matches(rule[0], term, &mut pairs)
        })?;
        Some(self.substitute(result, &pairs))
    }

    fn matches(&self, pattern: Term, term: Term, pairs: &mut Vec<(Term, Term)>) -> bool {
        let (wanted, actual) = (self.node(pattern), self.node(term));
        if wanted.sort != actual.sort {
            return false;
        }
        if let Op::Var(_) = wanted.op {
            pairs.push((pattern, term));
            return pairs.iter().all(|&(own, value)| own != pattern || value == term);
        }
        wanted.op == actual.op
            && wanted.args.len() == actual.args.len()
            && wanted.args.iter().zip(&actual.args).all(|(&a, &b)| self.matches(a, b, pairs))
    }

    /// Whether `statement` is this rule's equation, and the pattern has all of the variables.
    pub(crate) fn is_rule_of(&mut self, [pattern, result]: Rule, statement: Term) -> bool {
        let is_bound =
            |&term: &Term| !matches!(self.node(term).op, Op::Var(_)) || self.occurs(term, pattern);
        self.subterms(&[result]).iter().all(is_bound) && self.equal(pattern, result) == statement
    }
}
