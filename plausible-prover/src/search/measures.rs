//! The measures that a claim reaches: its folds and their nests, with the tree made a variable.
//!
//! Unfolding a measure once, on each constructor, shows which other measures an induction needs.

use super::candidate::nested_calls;
use crate::kernel::{Branch, Op, Program, Sort, Term, Unfolding};
use crate::problem::Advice;
use plausible_lean::{Arrange, CollectVec};

const MAX_MEASURES: usize = 120;
/// Variables from here up are the fields of an unfolded tree.
const FIELD_VARIABLES: u32 = 1_000;

/// Variables below `fixed` are the claim's. `fixed` itself is the tree, at whatever sort, and those
/// above it are the other arguments that had to be generalised.
pub(super) struct Measures {
    pub(super) all: Vec<Term>,
    /// Calls of the functions that say another runs safely.
    pub(super) safeties: Vec<Term>,
    /// The usual range of each generalised number.
    pub(super) ranges: Vec<(Term, (i128, i128))>,
    pub(super) fixed: u32,
    /// Whether some fold is applied to the result of another.
    pub(super) has_nests: bool,
    pub(super) varying: Vec<Vec<bool>>,
    deepest: usize,
}

impl Measures {
    pub(super) fn new(fixed: u32) -> Measures {
        Measures {
            all: Vec::new(),
            safeties: Vec::new(),
            ranges: Vec::new(),
            fixed,
            has_nests: false,
            varying: Vec::new(),
            deepest: 2,
        }
    }

    /// Whether recursive calls change this parameter.
    pub(super) fn varies(&self, function: usize, position: usize) -> bool {
        self.varying[function][position]
    }

    /// Adds the measures in a formula about the claim's variables, and all that they lead to.
    pub(super) fn reach(&mut self, program: &mut Program, advice: &Advice, formula: Term) {
        let formula = Branch::new(program).simplify(formula);
        let nests = program
            .subterms(&[formula])
            .into_iter()
            .map(|term| nested_calls(program, term).0.len());
        self.deepest = nests.max().unwrap_or(0).clamp(self.deepest, 3);
        let mut pending = self.harvest(program, advice, formula);
        let mut branch = Branch::new(program);
        while let Some(measure) = pending.pop() {
            let (calls, root) = nested_calls(branch.program, measure);
            if let Some(&innermost) = calls.last()
                && let Op::Call(function) = branch.program.node(innermost).op
                && branch.program.unfolding(function) == Unfolding::OnRequest
            {
                let body =
                    branch.program.at_arguments(branch.program.functions[function].body, innermost);
                let unfolded = branch.program.substitute(measure, &[(innermost, body)]);
                let unfolded = branch.simplify(unfolded);
                pending.extend(self.harvest(branch.program, advice, unfolded));
                continue;
            }
            for variant in 0..branch.program.variants(branch.program.sort(root)).len() {
                let unfolded = branch.scoped(|branch| {
                    branch.variables = FIELD_VARIABLES;
                    branch.assume_variant(root, variant);
                    branch.simplify(measure)
                });
                pending.extend(self.harvest(branch.program, advice, unfolded));
            }
        }
    }

    fn harvest(&mut self, program: &mut Program, advice: &Advice, term: Term) -> Vec<Term> {
        let mut new = Vec::new();
        for (function, term) in program.calls_in(term) {
            if program.is_join(term) {
                continue;
            }
            let is_safety = advice.is_safety(function);
            let (calls, _) = nested_calls(program, term);
            self.has_nests |= calls.len() > 1;
            for length in 1..=calls.len().min(if is_safety { 1 } else { self.deepest }) {
                let measure = self.generalise(program, advice, &calls[..length], &mut Vec::new());
                let known = if is_safety { &mut self.safeties } else { &mut self.all };
                if !known.contains(&measure) && known.len() < MAX_MEASURES {
                    known.push(measure);
                    new.push(measure);
                }
            }
        }
        new
    }

    /// The nest of these calls, on the tree variable. An argument stays only if it is the same all
    /// the way down and is written in the claim's own terms.
    fn generalise(
        &mut self,
        program: &mut Program,
        advice: &Advice,
        calls: &[Term],
        replaced: &mut Vec<Term>,
    ) -> Term {
        let node = program.node(calls[0]).clone();
        let Op::Call(function) = node.op else { unreachable!("a nest holds only calls") };
        let decreasing = program.functions[function].decreasing;
        let inner =
            (calls.len() > 1).then(|| self.generalise(program, advice, &calls[1..], replaced));
        let mut args = node.args.to_vec();
        for (position, arg) in args.iter_mut().enumerate() {
            let sort = program.sort(*arg);
            let is_plain = || {
                program.node(*arg).variables <= self.fixed
                    && program.node(*arg).height <= 2
                    && nested_calls(program, *arg).0.is_empty()
            };
            if Some(position) == decreasing {
                *arg = inner.unwrap_or_else(|| program.var(self.fixed, sort));
                let range = advice
                    .parameters
                    .iter()
                    .find(|entry| (entry.0, entry.1) == (function, position));
                self.ranges.extend(range.map(|entry| (*arg, entry.2)));
            } else if self.varying[function][position] || !is_plain() {
                // Two accumulators that happen to start equal must still be two variables.
                let shared = replaced
                    .iter()
                    .position(|earlier| earlier == arg)
                    .filter(|_| !self.varying[function][position]);
                let index = shared.unwrap_or_else(|| {
                    replaced.push(*arg);
                    replaced.len() - 1
                });
                *arg = program.var(self.fixed + 1 + index as u32, sort);
                let range = advice
                    .parameters
                    .iter()
                    .find(|entry| (entry.0, entry.1) == (function, position));
                self.ranges.extend(range.map(|entry| (*arg, entry.2)));
            }
        }
        program.call(function, &args)
    }

    /// The sorts that measures are of.
    pub(super) fn sorts(&self, program: &Program) -> Vec<Sort> {
        let mut sorts: Vec<Sort> = self
            .all
            .iter()
            .map(|&measure| program.sort(nested_calls(program, measure).1))
            .collect_vec();
        sorts.arrange();
        sorts.dedup();
        sorts
    }

    /// The folds that are applied to the result of some function. Lemmas carry them on to the trees
    /// that were passed to that function, which other functions made.
    pub(super) fn folds_over_results(&self, program: &Program) -> Vec<(Sort, usize)> {
        let fold = |&measure: &Term| match (&program.node(measure).op, &*program.node(measure).args)
        {
            (&Op::Call(function), &[inner]) if matches!(program.node(inner).op, Op::Call(_)) => {
                Some((program.sort(inner), function))
            }
            _ => None,
        };
        self.all.iter().filter_map(fold).collect_vec()
    }

    /// Applies these folds, each of a sort, to the trees that functions return.
    pub(super) fn measure_results(
        &mut self,
        program: &mut Program,
        advice: &Advice,
        folds: &[(Sort, usize)],
    ) {
        for measure in self.all.clone() {
            let sort = program.sort(measure);
            for &(_, function) in folds.iter().filter(|(own, _)| *own == sort) {
                if nested_calls(program, measure).0.len() == 1 {
                    let nest = program.call(function, &[measure]);
                    self.reach(program, advice, nest);
                }
            }
        }
    }
}
