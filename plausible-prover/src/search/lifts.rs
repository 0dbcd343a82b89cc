//! Folds over a list that the program lacks. What a loop over a work list returns is usually what
//! some function returns for each item, put together, and a lemma needs a name for that.

use super::Search;
use super::candidate::{nested_calls, variables_of};
use crate::kernel::{Op, Sort, Term, Unfolding};
use crate::sorts::{is_list, smallest};
use plausible_lean::CollectVec;

const MAX_LIFTS: usize = 6;

/// How the values for the items are put together.
#[derive(Clone, Copy, PartialEq)]
enum Fold {
    All,
    Any,
    Forwards,
    Backwards,
}

impl Search<'_> {
    /// The fold of `value` over `list`, where `item` stands for each element.
    fn lift(&mut self, list: Term, item: Term, value: Term, fold: Fold) -> Option<Term> {
        let program = &mut self.problem.program;
        let mut arguments = vec![list];
        arguments.extend(variables_of(program, value).into_iter().filter(|&own| own != item));
        let sorts: Vec<Sort> = arguments.iter().map(|&own| program.sort(own)).collect_vec();
        let own: Vec<Term> =
            sorts.iter().zip(0..).map(|(&sort, at)| program.var(at, sort)).collect_vec();
        let [first, tail] = [0, 1].map(|field| program.field(1, field, own[0]));
        let mut pairs = arguments.iter().copied().zip(own.iter().copied()).collect_vec();
        pairs[0] = (item, first);
        let (of_first, result) = (program.substitute(value, &pairs), program.sort(value));
        if matches!(fold, Fold::Forwards | Fold::Backwards) {
            self.joined(of_first, of_first)?;
        }
        let body = |search: &mut Self, function: usize| {
            let program = &mut search.problem.program;
            let of_rest = program.call(function, &[&[tail], &own[1..]].concat());
            let (goes_on, nothing) = (program.is(1, own[0]), smallest(program, result));
            let (step, empty) = match fold {
                Fold::All => (program.all(&[of_first, of_rest]), Term::TRUE),
                Fold::Any => (program.choose(of_first, Term::TRUE, of_rest), Term::FALSE),
                Fold::Forwards => (search.joined(of_first, of_rest)?, nothing),
                Fold::Backwards => (search.joined(of_rest, of_first)?, nothing),
            };
            Some(search.problem.program.choose(goes_on, step, empty))
        };
        for function in 0..self.bodies.len() {
            let known = &self.problem.program.functions[function];
            if (&known.parameters, known.result) == (&sorts, result)
                && body(self, function) == Some(self.bodies[function])
            {
                return Some(self.problem.program.call(function, &arguments));
            }
        }
        let program = &self.problem.program;
        let name =
            program.calls_in(value).last().map_or("value", |own| &program.functions[own.0].name);
        let function = self.declare(&format!("{name}_of_each"), sorts.clone(), result);
        let body = body(self, function)?;
        self.define(&[(function, body)]).then(|| self.learn_laws(function))?;
        Some(self.problem.program.call(function, &arguments))
    }

    /// A variable for an element of this list, and the parts of it that are trees.
    fn item(&mut self, list: Sort) -> (Term, Vec<Term>) {
        let program = &mut self.problem.program;
        let sort = program.variants(list)[1].fields[0].sort;
        let item = program.var(self.measures.fixed + 8, sort);
        let mut parts = vec![item];
        if let ([tuple], false) =
            (program.variants(sort), crate::sorts::holds_itself(program, sort))
        {
            parts
                .extend((0..tuple.fields.len()).map(|at| program.field(0, at, item)).collect_vec());
        }
        (item, parts)
    }

    /// The sorts of lists that these measures walk, or only those that are work lists.
    fn lists_walked(&self, measures: &[Term], only_work_lists: bool) -> Vec<Sort> {
        let (program, mut sorts) = (&self.problem.program, Vec::new());
        for &measure in measures {
            if let (Op::Call(function), sort) =
                (&program.node(measure).op, program.sort(nested_calls(program, measure).1))
                && is_list(program, sort)
                && !sorts.contains(&sort)
                && (!only_work_lists || program.unfolding(*function) == Unfolding::OnRequest)
            {
                sorts.push(sort);
            }
        }
        sorts
    }

    /// Adds the claim's measures of a tree to those of a work list of such trees.
    pub(super) fn lift_measures(&mut self) {
        let mut lifts = Vec::new();
        for sort in self.lists_walked(&self.measures.all, true) {
            let (item, parts) = self.item(sort);
            let program = &mut self.problem.program;
            let list = program.var(self.measures.fixed, sort);
            for &measure in &self.measures.all {
                let (calls, root) = nested_calls(program, measure);
                let part = parts.iter().find(|&&part| program.sort(part) == program.sort(root));
                let ([_], Some(&part)) = (&calls[..], part) else { continue };
                let folds: &[Fold] = match program.sort(measure) {
                    Sort::Bool => &[Fold::Any, Fold::All],
                    Sort::Int => &[Fold::Forwards],
                    _ => &[Fold::Backwards, Fold::Forwards],
                };
                let value = program.substitute(measure, &[(root, part)]);
                lifts.extend(folds.iter().map(|&fold| (list, item, value, fold)));
            }
        }
        for (list, item, value, fold) in lifts.into_iter().take(MAX_LIFTS) {
            let lifted = self.lift(list, item, value, fold);
            self.reach(lifted.as_slice());
        }
    }

    /// Gives sizes and a domain to the lists that a function made, where safety depends on them.
    pub(super) fn lift_advice(&mut self) {
        for sort in self.lists_walked(&self.measures.safeties, false) {
            let (item, parts) = self.item(sort);
            let (program, advice) = (&mut self.problem.program, &self.problem.advice);
            let list = program.var(self.measures.fixed, sort);
            let (mut ranges, mut sizes) = (Vec::new(), Vec::new());
            for &part in &parts {
                let own = program.sort(part);
                let domain = advice.domains.iter().find(|domain| domain.0 == own);
                ranges.extend(domain.map(|domain| program.call(domain.1, &[part])));
                let known = advice.sizes.iter().filter(|size| size.0 == own);
                sizes.extend(known.map(|size| (program.call(size.1, &[part]), size.2)));
            }
            let element = program.variants(sort)[1].fields[0].clone();
            if let (Sort::Int, Some((low, high))) = (element.sort, element.range) {
                // The far end of a wide type bounds no sum, and is hard to show of a computed number.
                let near = |end: i128| Some(end).filter(|end| end.unsigned_abs() <= 1 << 32);
                ranges.push(program.within(item, near(low), near(high)));
            }
            let in_range = program.all(&ranges);
            sizes.retain(|_| advice.sizes.iter().all(|size| size.0 != sort));
            if in_range != Term::TRUE
                && advice.domains.iter().all(|domain| domain.0 != sort)
                && let Some(function) = self.lift_own(list, item, in_range, Fold::All)
            {
                self.problem.advice.domains.push((sort, function));
            }
            for (size, most) in sizes {
                let function = self.lift_own(list, item, size, Fold::Forwards);
                self.problem.advice.sizes.extend(function.map(|function| (sort, function, most)));
            }
        }
        self.refresh();
    }

    /// A fold that messages need not mention.
    fn lift_own(&mut self, list: Term, item: Term, value: Term, fold: Fold) -> Option<usize> {
        let call = self.lift(list, item, value, fold)?;
        let Op::Call(function) = self.problem.program.node(call).op else { return None };
        self.problem.advice.built_in.push(function);
        Some(function)
    }
}
