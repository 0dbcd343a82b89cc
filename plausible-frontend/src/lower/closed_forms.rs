//! Carried values that are a sum, an extreme, a flag or a growing list.
//!
//! Such a value ends as its first one combined with a function that does not carry it, which needs
//! far simpler lemmas than a function with an accumulator.

use super::loops::{Carried, Summary};
use super::{Lowering, Run};
use plausible_prover::kernel::{Op, Sort, Term};

impl Lowering {
    /// The carried variables that have a closed form, each with its value in the last step.
    pub(super) fn closed_forms(&mut self, summary: &Summary) -> Run<Vec<(Term, Term)>> {
        let mut finals = Vec::new();
        for state in summary.carried.iter().filter(|state| Some(state.variable) != summary.list) {
            let last = match self.problem.program.sort(state.variable) {
                _ if state.next == state.variable => Some(state.variable),
                _ if self.depends_on(summary, summary.flow.goes_on, state) => None,
                Sort::Bool => self.flag(summary, state)?,
                Sort::Int => match self.sum_of(summary, state)? {
                    None => self.extreme_of(summary, state, true)?.map_or_else(
                        || self.extreme_of(summary, state, false),
                        |found| Ok(Some(found)),
                    )?,
                    found => found,
                },
                _ => self.appended(summary, state)?,
            };
            finals.extend(last.map(|last| (state.variable, last)));
        }
        Ok(finals)
    }

    /// Backwards, the steps before this one are those that a forward walk has yet to see.
    fn depends_on(&self, summary: &Summary, term: Term, state: &Carried) -> bool {
        let is_barred = |other: &Carried| {
            other.variable == state.variable
                || (summary.is_backward && Some(other.variable) != summary.list)
        };
        summary.needed(&self.problem.program, &[term]).iter().any(is_barred)
    }

    /// Applies `leaf` under each `if` whose condition does not depend on the state.
    fn under_choices(
        &mut self,
        summary: &Summary,
        state: &Carried,
        term: Term,
        leaf: &dyn Fn(&mut Lowering, Term) -> Option<Term>,
    ) -> Option<Term> {
        let node = self.problem.program.node(term).clone();
        if node.op != Op::If || self.depends_on(summary, node.args[0], state) {
            return leaf(self, term).filter(|&part| !self.depends_on(summary, part, state));
        }
        let (yes, no) = (
            self.under_choices(summary, state, node.args[1], leaf)?,
            self.under_choices(summary, state, node.args[2], leaf)?,
        );
        Some(self.problem.program.choose(node.args[0], yes, no))
    }

    /// A boolean that, once it has one value, keeps it.
    fn flag(&mut self, summary: &Summary, state: &Carried) -> Run<Option<Term>> {
        let program = &mut self.problem.program;
        let [from_true, from_false] = [Term::TRUE, Term::FALSE]
            .map(|value| program.substitute(state.next, &[(state.variable, value)]));
        let sticky = from_true == Term::TRUE;
        let flips = if sticky { from_false } else { program.not(from_true) };
        if self.depends_on(summary, flips, state) || (!sticky && from_false != Term::FALSE) {
            return Ok(None);
        }
        let flipped = self.recurse(
            summary,
            "any",
            Sort::Bool,
            &|this, rest| Ok(this.or(flips, rest)),
            Term::FALSE,
        )?;
        Ok(Some(self.choose(flipped, Term::truth(sticky), state.variable)))
    }

    fn sum_of(&mut self, summary: &Summary, state: &Carried) -> Run<Option<Term>> {
        let Some(added) = self.under_choices(summary, state, state.next, &|this, next| {
            Some(this.problem.program.minus(next, state.variable))
        }) else {
            return Ok(None);
        };
        let total = match summary.list.zip(self.problem.program.as_int(added)) {
            Some((list, each)) if summary.flow.goes_on == self.problem.program.is(1, list) => {
                (self.length(list)?, each)
            }
            _ => {
                let zero = self.problem.program.int(0);
                (
                    self.recurse(
                        summary,
                        "sum",
                        Sort::Int,
                        &|this, rest| Ok(this.problem.program.sum(0, &[(added, 1), (rest, 1)])),
                        zero,
                    )?,
                    1,
                )
            }
        };
        Ok(Some(self.problem.program.sum(0, &[(state.variable, 1), total])))
    }

    fn extreme_of(
        &mut self,
        summary: &Summary,
        state: &Carried,
        is_max: bool,
    ) -> Run<Option<Term>> {
        let own = state.variable;
        // No unsigned number is below 0. Otherwise the first value does for a step that adds nothing.
        let zero = self.problem.program.int(0);
        let is_natural = is_max && self.numbers.get(&own).is_some_and(|int| !int.is_signed);
        let neutral = if is_natural { zero } else { state.initial };
        let element = self.under_choices(summary, state, state.next, &|this, next| {
            let node = this.problem.program.node(next);
            let branches = if node.op == Op::If { node.args[1..].to_vec() } else { Vec::new() };
            let is_better = |&element: &Term| {
                next == this.extreme(is_max, own, element)
                    || next == this.extreme(is_max, element, own)
            };
            if next == own {
                Some(neutral)
            } else {
                branches.into_iter().filter(|&branch| branch != own).find(is_better)
            }
        });
        let Some(element) = element else { return Ok(None) };
        let name = if is_max { "max" } else { "min" };
        let best = self.recurse(
            summary,
            name,
            Sort::Int,
            &|this, rest| Ok(this.extreme(is_max, element, rest)),
            neutral,
        )?;
        Ok(Some(if state.initial == neutral && !summary.is_backward {
            best
        } else {
            self.extreme(is_max, own, best)
        }))
    }

    fn appended(&mut self, summary: &Summary, state: &Carried) -> Run<Option<Term>> {
        let sort = self.problem.program.sort(state.variable);
        let Some(empty) = self.empty(sort) else { return Ok(None) };
        let Some(suffix) = self.suffix(summary, state, state.next, empty) else { return Ok(None) };
        let is_whole = summary.list.is_some_and(|list| {
            self.problem.program.is(1, list) == summary.flow.goes_on
                && !summary.is_backward
                && self.is_head_alone(suffix, list)
        });
        let all = match summary.list {
            Some(list) if is_whole => list,
            _ => self.recurse(
                summary,
                "collect",
                sort,
                &|this, rest| {
                    if summary.is_backward {
                        this.append(rest, suffix)
                    } else {
                        this.append(suffix, rest)
                    }
                },
                empty,
            )?,
        };
        self.note_keys(summary, suffix, all);
        self.append(if summary.is_backward { state.variable } else { state.initial }, all).map(Some)
    }

    fn is_head_alone(&mut self, suffix: Term, list: Term) -> bool {
        let program = &mut self.problem.program;
        let node = program.node(suffix).clone();
        node.sort == program.sort(list)
            && node.op == Op::Build(1)
            && node.args[0] == program.field(1, 0, list)
            && program.node(node.args[1]).op == Op::Build(0)
    }

    /// What `next` adds to the end of the state.
    fn suffix(
        &mut self,
        summary: &Summary,
        state: &Carried,
        next: Term,
        empty: Term,
    ) -> Option<Term> {
        self.under_choices(summary, state, next, &|this, next| {
            if next == state.variable {
                return Some(empty);
            }
            let (start, end) = this.as_appended(next)?;
            let start = this.suffix(summary, state, start, empty)?;
            this.append(start, end).ok()
        })
    }
}
