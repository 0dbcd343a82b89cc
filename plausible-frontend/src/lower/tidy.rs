//! Merged branches test one condition many times. This rewrites a term as a decision tree that
//! tests each once, which shows the structure of recursion. A term whose tree is large stays as it is.

use super::values::Value;
use super::{Lowering, Run};
use plausible_prover::kernel::{Op, Program, Sort, Term};
use std::collections::HashMap;

const MAX_STEPS: u32 = 6_000;

struct Tidier<'p> {
    program: &'p mut Program,
    /// The conditions that are settled on the way here.
    facts: Vec<(Term, bool)>,
    /// Whether a term has a condition in it.
    branches: HashMap<Term, bool>,
    steps: u32,
}

impl Tidier<'_> {
    fn has_branch(&mut self, term: Term) -> bool {
        let node = self.program.node(term).clone();
        if node.args.is_empty() || matches!(node.op, Op::If) {
            return !node.args.is_empty();
        }
        self.branches.get(&term).copied().unwrap_or_else(|| {
            let has = node
                .args
                .iter()
                .any(|&arg| self.program.sort(arg) == Sort::Bool || self.has_branch(arg));
            self.branches.insert(term, has);
            has
        })
    }

    fn known(&self, term: Term) -> Option<bool> {
        if let Some(&(_, truth)) = self.facts.iter().find(|fact| fact.0 == term) {
            return Some(truth);
        }
        let node = self.program.node(term);
        let Op::Is(_) = node.op else { return None };
        let mut others = self.facts.iter().filter(|fact| {
            matches!(self.program.node(fact.0).op, Op::Is(_))
                && self.program.node(fact.0).args == node.args
        });
        let count = others.clone().count();
        if others.any(|fact| fact.1) {
            Some(false)
        } else {
            (count + 1 == self.program.variants(self.program.sort(node.args[0])).len())
                .then_some(true)
        }
    }

    fn tidy(&mut self, term: Term) -> Option<Term> {
        self.steps = self.steps.checked_sub(1)?;
        let node = self.program.node(term).clone();
        let tidied = match node.op {
            Op::If => {
                let condition = self.tidy(node.args[0])?;
                return self.split(condition, node.args[1], node.args[2]);
            }
            _ if !self.has_branch(term) => term,
            _ => {
                let args =
                    node.args.iter().map(|&arg| self.tidy(arg)).collect::<Option<Vec<_>>>()?;
                if *args == *node.args {
                    term
                } else {
                    self.program.make(&node.op, &args, node.sort)
                }
            }
        };
        Some(if node.sort == Sort::Bool {
            self.known(tidied).map_or(tidied, Term::truth)
        } else {
            tidied
        })
    }

    /// `condition` is tidy already.
    fn split(&mut self, condition: Term, yes: Term, no: Term) -> Option<Term> {
        self.steps = self.steps.checked_sub(1)?;
        let node = self.program.node(condition).clone();
        match node.op {
            Op::Bool(truth) => return self.tidy(if truth { yes } else { no }),
            Op::Not => return self.split(node.args[0], no, yes),
            Op::If if matches!(self.program.node(node.args[0]).op, Op::If) => {
                let [yes, no] = [1, 2].map(|side| self.program.choose(node.args[side], yes, no));
                return self.split(node.args[0], yes, no);
            }
            _ => {}
        }
        let (atom, sides) = if node.op == Op::If {
            (node.args[0], [node.args[1], node.args[2]])
        } else {
            (condition, [Term::TRUE, Term::FALSE])
        };
        if let Some(truth) = self.known(atom) {
            return self.split(sides[usize::from(!truth)], yes, no);
        }
        let mut under = |truth: bool| {
            self.facts.push((atom, truth));
            let side = self.split(sides[usize::from(!truth)], yes, no);
            self.facts.pop();
            side
        };
        let (yes, no) = (under(true)?, under(false)?);
        Some(self.program.choose(atom, yes, no))
    }
}

impl Lowering {
    fn try_to_tidy(&mut self, term: Term) -> Option<Term> {
        let mut tidier = Tidier {
            program: &mut self.problem.program,
            facts: Vec::new(),
            branches: HashMap::new(),
            steps: MAX_STEPS,
        };
        let tidied = tidier.tidy(term);
        self.steps += (MAX_STEPS - tidier.steps) / 8;
        tidied
    }

    pub(super) fn tidy(&mut self, term: Term) -> Term {
        self.try_to_tidy(term).unwrap_or(term)
    }

    /// A term that equals this one wherever `care` holds.
    pub(super) fn restrict(&mut self, term: Term, care: Term) -> Term {
        let node = self.problem.program.node(term).clone();
        if node.args.is_empty() || care == Term::TRUE {
            return term;
        }
        // No term of the program has this variable, so it marks just the branches where `care` fails.
        let hole = self.problem.program.var(u32::MAX - 1, node.sort);
        let guarded = self.problem.program.choose(care, term, hole);
        self.try_to_tidy(guarded).and_then(|tree| self.without(tree, hole)).unwrap_or(term)
    }

    fn without(&mut self, tree: Term, hole: Term) -> Option<Term> {
        let node = self.problem.program.node(tree).clone();
        if node.variables != u32::MAX || tree == hole {
            return (tree != hole).then_some(tree);
        }
        Some(match (self.without(node.args[1], hole), self.without(node.args[2], hole)) {
            (Some(yes), Some(no)) => self.problem.program.choose(node.args[0], yes, no),
            (yes, no) => yes.or(no)?,
        })
    }

    pub(super) fn restrict_value(&mut self, value: &Value, care: Term) -> Run<Value> {
        self.map_terms(value, &mut |this, term| Ok(this.restrict(term, care)))
    }
}
