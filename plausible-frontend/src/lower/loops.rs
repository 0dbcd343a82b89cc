//! Loops, as recursive functions.
//!
//! The body is run again with a variable for each value that it was seen to change, until it changes
//! no other. What the loop leaves behind is then a function of those variables.

use super::cursors::Cursor;
use super::flow::{Exit, Flow};
use super::values::{Tag, Value};
use super::{Lowering, Run};
use plausible_lean::{Arrange, CollectVec};
use plausible_prover::Safety;
use plausible_prover::kernel::{Op, Program, Sort, Term};
use std::ops::Range;

/// A value that changes from step to step.
#[derive(Clone, Copy)]
pub(super) struct Carried {
    pub(super) variable: Term,
    pub(super) initial: Term,
    /// Its value after a step that goes on.
    pub(super) next: Term,
}

/// One step of a loop, over variables of its own.
pub(super) struct Summary {
    /// Variables below this are from outside the loop.
    pub(super) base: u32,
    pub(super) carried: Vec<Carried>,
    pub(super) cursors: Vec<Cursor>,
    pub(super) flow: Flow,
    /// The variable for the list that it walks, which makes it end.
    pub(super) list: Option<Term>,
    /// Whether it walks that list from its end.
    pub(super) is_backward: bool,
}

impl Summary {
    pub(super) fn initial_values(&self) -> Vec<(Term, Term)> {
        self.carried.iter().map(|state| (state.variable, state.initial)).collect_vec()
    }
    /// The carried values that these terms depend on, in this or a later step. The list is first.
    pub(super) fn needed(&self, program: &Program, terms: &[Term]) -> Vec<Carried> {
        let (mut used, mut needed) = (terms.to_vec(), Vec::<Carried>::new());
        while let Some(state) = self.carried.iter().find(|state| {
            needed.iter().all(|known| known.variable != state.variable)
                && used.iter().any(|&term| program.occurs(state.variable, term))
        }) {
            needed.push(*state);
            used.push(state.next);
        }
        needed.arrange_by_key(|state| Some(state.variable) != self.list);
        needed
    }
}

impl Lowering {
    /// Runs code whose slots are cleared afterwards.
    pub(super) fn step_of_loop(
        &mut self,
        step: impl FnOnce(&mut Lowering) -> Run<Value>,
    ) -> Run<(Option<Value>, Flow)> {
        let earlier = self.empty_borrows;
        let outcome = self.region(step)?;
        if self.empty_borrows > earlier {
            super::unread("borrowing an empty array in a loop")
        } else {
            Ok(outcome)
        }
    }

    /// `locals` are the slots of the variables that are declared inside.
    pub(super) fn summarise(
        &mut self,
        locals: &Range<usize>,
        step: &mut dyn FnMut(&mut Lowering) -> Run<Value>,
    ) -> Run<(Summary, Vec<Value>)> {
        self.store[locals.clone()].fill(Value::Unset);
        let mut cursors = Vec::new();
        loop {
            let entry = self.store.clone();
            match self.summarise_with(cursors.clone(), locals, step)? {
                Ok(summarised) => return Ok(summarised),
                Err(moved) => {
                    self.store = entry;
                    cursors.push(self.start_cursor(moved)?);
                }
            }
        }
    }

    /// Given these cursors, each with its first target. The error is the slot of one more.
    fn summarise_with(
        &mut self,
        started: Vec<(Cursor, Term)>,
        locals: &Range<usize>,
        step: &mut dyn FnMut(&mut Lowering) -> Run<Value>,
    ) -> Run<Result<(Summary, Vec<Value>), usize>> {
        let (base, mut carried, mut cursors) = (self.next_variable, Vec::new(), Vec::new());
        for (mut cursor, initial) in started {
            carried.push(self.carry_cursor(&mut cursor, initial));
            cursors.push(cursor);
        }
        let mut before = self.store.clone();
        loop {
            let (value, mut flow) = self.step_of_loop(&mut *step)?;
            flow.goes_on = self.tidy(flow.goes_on);
            for cursor in cursors.iter_mut().filter(|_| value.is_some()) {
                self.advance(cursor, &before, flow.goes_on)?;
            }
            let (count, after) =
                (carried.len(), std::mem::replace(&mut self.store, before.clone()));
            if value.is_some()
                && let Some(moved) = self.moved_pointer(&after, flow.goes_on)?
            {
                return Ok(Err(moved));
            }
            for (slot, after) in before.iter_mut().zip(&after).filter(|_| value.is_some()) {
                if *slot != Value::Unset && (slot != after || count > 0) {
                    *slot = self.widened(slot, after, flow.goes_on, &mut carried)?;
                }
            }
            self.store = before.clone();
            if carried.len() == count {
                flow.exits
                    .iter_mut()
                    .filter_map(|exit| exit.store.get_mut(locals.clone()))
                    .for_each(|own| own.fill(Value::Unset));
                let summary =
                    Summary { base, carried, cursors, flow, list: None, is_backward: false };
                return Ok(Ok((summary, before)));
            }
        }
    }

    /// `before`, with a variable wherever a step changes it. A struct is carried field by field.
    fn widened(
        &mut self,
        before: &Value,
        after: &Value,
        goes_on: Term,
        carried: &mut Vec<Carried>,
    ) -> Run<Value> {
        if let Some(index) = carried.iter().position(|state| Value::Term(state.variable) == *before)
        {
            let next =
                self.term_at(after, Some(self.problem.program.sort(carried[index].variable)))?;
            carried[index].next = self.restrict(next, goes_on);
            return Ok(before.clone());
        }
        if before == after || *before == Value::Unset {
            self.note_steady(before, carried);
            return Ok(before.clone());
        }
        let after = self.restrict_value(after, goes_on)?;
        let is_product = |this: &mut Lowering, tag: &Tag| match tag {
            Tag::Data(ty, _) => Ok(this.is_product(ty)? && !super::measures::is_record(ty)),
            _ => Ok::<bool, super::Stop>(true),
        };
        match (before, &after) {
            _ if *before == after => self.note_steady(before, carried),
            (Value::Parts(one), Value::Parts(other))
                if one.0 == other.0 && is_product(self, &one.0)? =>
            {
                let fields = one
                    .1
                    .iter()
                    .zip(&other.1)
                    .map(|(before, after)| self.widened(before, after, goes_on, carried))
                    .try_collect_vec()?;
                return Ok(Value::parts(one.0.clone(), fields));
            }
            (Value::Parts(parts), Value::Term(term))
                if matches!(parts.0, Tag::Data(..)) && is_product(self, &parts.0)? =>
            {
                self.close_holes(before);
                let opened = self.opened(*term, 0)?;
                let (Value::Parts(other), tag) = (&opened, parts.0.clone()) else {
                    return Ok(opened);
                };
                return self.widened(before, &Value::parts(tag, other.1.clone()), goes_on, carried);
            }
            (Value::Term(term), Value::Parts(parts))
                if matches!(parts.0, Tag::Data(..)) && is_product(self, &parts.0)? =>
            {
                let opened = self.opened(*term, 0)?;
                let (Value::Parts(own), tag) = (&opened, parts.0.clone()) else {
                    return Ok(opened);
                };
                return self.widened(&Value::parts(tag, own.1.clone()), &after, goes_on, carried);
            }
            _ => {
                self.close_holes(before);
                // An earlier run may have left variables in its fields.
                let earlier = carried.iter().map(|own| (own.variable, own.initial)).collect_vec();
                let initial = self.term(before)?;
                let initial = self.problem.program.substitute(initial, &earlier);
                let variable = self.new_variable(self.problem.program.sort(initial));
                carried.push(Carried { variable, initial, next: variable });
                return Ok(Value::Term(variable));
            }
        }
        Ok(before.clone())
    }

    /// A variable in a value that this run left alone is its own next value.
    fn note_steady(&self, value: &Value, carried: &mut [Carried]) {
        match value {
            Value::Term(term) => carried
                .iter_mut()
                .filter(|state| state.variable == *term)
                .for_each(|state| state.next = *term),
            Value::Parts(parts) => {
                parts.1.iter().for_each(|field| self.note_steady(field, carried))
            }
            _ => {}
        }
    }

    /// Leaves the loop by each of its exits.
    pub(super) fn finish(&mut self, summary: &Summary, finals: &[(Term, Term)]) -> Run<Value> {
        let initial = summary.initial_values();
        let is_safe = self.safety_of_loop(summary, finals)?;
        let is_safe = self.problem.program.substitute(is_safe, &initial);
        let (mut exits, mut none_yet) = (Vec::new(), Term::TRUE);
        for (index, exit) in summary.flow.exits.iter().enumerate() {
            let taken = self.tidy(exit.condition);
            let condition = if index + 1 == summary.flow.exits.len() {
                none_yet
            } else {
                self.at_the_end(summary, taken, Term::TRUE, &[])?
            };
            let condition = self.problem.program.substitute(condition, &initial);
            none_yet = self.choose(condition, Term::FALSE, none_yet);
            let mut left = |this: &mut Lowering, term: Term| {
                if this.problem.program.node(term).variables <= summary.base {
                    return Ok(term);
                }
                let term = this.restrict(term, taken);
                let term = this.at_the_end(summary, term, taken, finals)?;
                Ok(this.problem.program.substitute(term, &initial))
            };
            let store = exit
                .store
                .iter()
                .take(self.store.len())
                .cloned()
                .collect_vec()
                .iter()
                .map(|value| self.map_terms(value, &mut left))
                .try_collect_vec()?;
            exits.push(Exit {
                label: exit.label,
                condition,
                store,
                value: self.map_terms(&exit.value, &mut left)?,
            });
        }
        for cursor in summary.cursors.iter().rev() {
            self.end_cursor(summary, cursor, &mut exits)?;
        }
        self.absorb(None, Flow { goes_on: Term::FALSE, is_safe, exits })
    }

    /// The value of `term` in the last step, where it matters only if `taken` holds there.
    fn at_the_end(
        &mut self,
        summary: &Summary,
        term: Term,
        taken: Term,
        finals: &[(Term, Term)],
    ) -> Run<Term> {
        let program = &mut self.problem.program;
        let is_open = |state: &Carried| {
            program.occurs(state.variable, term)
                && finals.iter().all(|(known, _)| *known != state.variable)
        };
        if !summary.carried.iter().any(is_open) {
            return Ok(program.substitute(term, finals));
        }
        let sort = program.sort(term);
        let otherwise = self.simplest(sort, 3).unwrap_or_else(|| self.unspecified(sort));
        let term =
            if summary.flow.exits.len() > 1 { self.choose(taken, term, otherwise) } else { term };
        self.recurse(summary, "loop", sort, &|_, rest| Ok(rest), term)
    }

    /// A value for where any will do. An unspecified one would keep the search from running the function.
    fn simplest(&mut self, sort: Sort, depth: u32) -> Option<Term> {
        match sort {
            Sort::Bool => return Some(Term::FALSE),
            Sort::Int => return Some(self.problem.program.int(0)),
            Sort::Text => return self.empty(sort),
            _ => {}
        }
        let mut variants =
            self.problem.program.variants(sort).iter().cloned().enumerate().collect_vec();
        variants.arrange_by_key(|(_, variant)| variant.fields.len());
        variants.iter().take(4).find_map(|(index, variant)| {
            let each =
                variant.fields.iter().map(|field| self.simplest(field.sort, depth.checked_sub(1)?));
            let fields: Vec<Term> = each.collect::<Option<_>>()?;
            Some(self.problem.program.make(&Op::Build(*index), &fields, sort))
        })
    }

    /// It recurses even where nothing can fail, so that the loop is shown to end.
    fn safety_of_loop(&mut self, summary: &Summary, finals: &[(Term, Term)]) -> Run<Term> {
        let (first, step) = self.hoisted(summary);
        if summary.list.is_some() && step == Term::TRUE {
            return Ok(first);
        }
        self.safety_of_steps(summary, step, finals).map(|steps| self.and(first, steps))
    }

    /// What every step over a list checks whatever its element is, the caller is better placed to
    /// show. Returns that, and what is left to each step.
    fn hoisted(&mut self, summary: &Summary) -> (Term, Term) {
        let (mut first, mut step) = (Term::TRUE, summary.flow.is_safe);
        let Some(list) = summary.list else { return (first, step) };
        let has_first = self.problem.program.is(1, list);
        for check in self.problem.program.subterms(&[step]) {
            let node = self.problem.program.node(check).clone();
            if node.variables > summary.base
                || node.sort != Sort::Bool
                || !matches!(node.op, Op::Obligation(_) | Op::Call(_))
            {
                continue;
            }
            let if_it_fails = self
                .problem
                .program
                .substitute(step, &[(check, Term::FALSE), (has_first, Term::TRUE)]);
            if self.tidy(if_it_fails) == Term::FALSE {
                first = self.and(first, check);
                step = self.problem.program.substitute(step, &[(check, Term::TRUE)]);
            }
        }
        (self.problem.program.implies(has_first, first), step)
    }

    fn safety_of_steps(
        &mut self,
        summary: &Summary,
        mut step: Term,
        finals: &[(Term, Term)],
    ) -> Run<Term> {
        if let Some(list) = summary.list.filter(|_| summary.is_backward) {
            // Each step sees the state that the rest of the list left.
            let program = &mut self.problem.program;
            let tail = program.field(1, 1, list);
            let after_rest = finals
                .iter()
                .map(|&(variable, last)| (variable, program.substitute(last, &[(list, tail)])))
                .collect_vec();
            step = program.substitute(step, &after_rest);
        }
        let steady = summary.carried.iter().map(|state| {
            if summary.is_backward && Some(state.variable) != summary.list {
                Carried { next: state.variable, ..*state }
            } else {
                *state
            }
        });
        let own = Summary {
            carried: steady.collect_vec(),
            cursors: Vec::new(),
            flow: Flow { exits: Vec::new(), ..summary.flow },
            ..*summary
        };
        let call = self.recurse(
            &own,
            "loop_is_safe",
            Sort::Bool,
            &|this, rest| Ok(this.and(step, rest)),
            step,
        )?;
        let node = self.problem.program.node(call).clone();
        if let Op::Call(function) = node.op
            && !self.problem.advice.is_safety(function)
            && self.problem.program.functions[function].name == "loop_is_safe"
        {
            let mut pairs =
                node.args.iter().copied().zip(self.parameters_of(function)).collect_vec();
            pairs.extend(
                summary
                    .carried
                    .iter()
                    .filter(|state| !node.args.contains(&state.variable))
                    .map(|state| (state.variable, state.initial)),
            );
            let mut fits = Vec::new();
            for &(variable, last) in finals {
                let Some(&int) = self.numbers.get(&variable) else { continue };
                let fit = self.fits(last, int);
                fits.push(self.problem.program.substitute(fit, &pairs));
            }
            fits.retain(|&fit| {
                self.problem.program.node(fit).variables as usize <= node.args.len()
            });
            let results_fit = self.problem.program.all(&fits);
            self.problem.advice.safeties.push(Safety { function, results_fit });
        }
        Ok(call)
    }

    /// A call, on the carried variables, of the function that is `at_the_end` in the last step, and
    /// in any other what `on_the_way` makes of its value at the next.
    pub(super) fn recurse(
        &mut self,
        summary: &Summary,
        name: &str,
        sort: Sort,
        on_the_way: &dyn Fn(&mut Lowering, Term) -> Run<Term>,
        at_the_end: Term,
    ) -> Run<Term> {
        let rest = self.new_variable(sort);
        let going_on = on_the_way(self, rest)?;
        let body = self.choose(summary.flow.goes_on, going_on, at_the_end);
        let body = self.tidy(body);
        let program = &mut self.problem.program;
        if !program.occurs(rest, body) {
            return Ok(body);
        }
        let states = summary.needed(program, &[body]);
        let mut arguments: Vec<Term> = states.iter().map(|state| state.variable).collect_vec();
        let mut visited = Vec::new();
        for term in std::iter::once(body).chain(states.iter().map(|state| state.next)) {
            outer_parts(program, term, summary.base, &mut visited, &mut arguments);
        }
        let sorts: Vec<Sort> =
            arguments.iter().map(|&argument| program.sort(argument)).collect_vec();
        let mut next: Vec<Term> =
            sorts.iter().zip(0..).map(|(&sort, number)| program.var(number, sort)).collect_vec();
        let placeholder = program.var(sorts.len() as u32, sort);
        let pairs = arguments
            .iter()
            .copied()
            .zip(next.iter().copied())
            .chain([(rest, placeholder)])
            .collect_vec();
        states
            .iter()
            .zip(&mut next)
            .for_each(|(state, next)| *next = program.substitute(state.next, &pairs));
        let shape = program.substitute(body, &pairs);
        // Two loops that compute the same thing become one function, whatever their spelling.
        let key = format!("{sorts:?} {shape:?} {next:?} {}", name == "loop_is_safe");
        if !self.helpers.contains_key(&key) {
            let function = self.add_function(name, sorts, sort)?;
            let program = &mut self.problem.program;
            let on_rest = program.call(function, &next);
            let body = program.substitute(shape, &[(placeholder, on_rest)]);
            self.problem.program.functions[function].body = self.tidy(body);
            self.advise_ranges(function, &arguments);
            self.helpers.insert(key.clone(), function);
        }
        Ok(self.problem.program.call(self.helpers[&key], &arguments))
    }
}

/// Adds the largest parts of a term that come from outside the loop, and are not constants.
fn outer_parts(
    program: &Program,
    term: Term,
    base: u32,
    visited: &mut Vec<Term>,
    found: &mut Vec<Term>,
) {
    let node = program.node(term);
    if node.variables == 0 || visited.contains(&term) {
        return;
    }
    visited.push(term);
    // A comparison stays inside, where lemmas about the loop can see what it compares.
    let stays = matches!(
        node.op,
        Op::Obligation(_) | Op::NonNegative | Op::Zero | Op::Sum(..) | Op::Not | Op::If
    );
    if node.variables <= base && !stays {
        return found.push(term);
    }
    node.args.iter().for_each(|&arg| outer_parts(program, arg, base, visited, found));
}
