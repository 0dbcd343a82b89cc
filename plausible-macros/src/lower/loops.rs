//! Loops over lists, as recursive functions.
//!
//! The body is run once on an unknown element and unknown state. Each variable that it changes
//! becomes a function of the list, and whatever it reads from outside becomes a parameter.

use super::iterators::Sink;
use super::types::Ty;
use super::values::{Role, Value};
use super::{Label, Lowering, Run, Stop, Unlowered};
use plausible_prover::Safety;
use plausible_prover::kernel::{Op, Program, Sort, Term};

/// A variable that the body changes, or one field of it.
#[derive(Clone)]
pub(super) struct Carried {
    pub(super) slot: usize,
    field: Option<usize>,
    pub(super) ty: Ty,
    /// Stands for its value before a step; `next` is its value after.
    pub(super) variable: Term,
    pub(super) next: Term,
}

/// One step of a loop, over variables of its own.
pub(super) struct Step<'n> {
    pub(super) name: &'n str,
    /// Variables below this are from outside the loop.
    pub(super) base: u32,
    pub(super) whole: Term,
    pub(super) head: Term,
    pub(super) tail: Term,
    pub(super) carried: Vec<Carried>,
    /// That the loop ends with this step.
    pub(super) stops: Term,
    pub(super) reversed: bool,
}

/// What a generated function gives for an empty list and for one with a first element, from its
/// terms and its own value on the rest.
pub(super) type Cases = fn(&mut Lowering, &[Term], Term) -> [Term; 2];

type Exits = Vec<(Label, Term)>;

impl Step<'_> {
    pub(super) fn is_stateless(&self, program: &Program, term: Term) -> bool {
        program.node(term).variables <= self.base + 3
            || self.carried.iter().all(|state| !program.occurs(state.variable, term))
    }
}

impl Lowering {
    pub(super) fn traverse(
        &mut self,
        list: Term,
        ty: &Ty,
        reversed: bool,
        name: &str,
        body: &mut Sink<'_>,
    ) -> Run<()> {
        let (node, element) = (self.problem.program.node(list).clone(), ty.parts()[0].clone());
        match node.op {
            _ if self.types.inferring => {
                // The body may be run or not, and code after the loop must be reached either way.
                let stand_in = Value::Data(self.placeholder(&element)?, element);
                return self
                    .explore(&mut |this| {
                        body(this, stand_in.clone()).or_else(|stop| {
                            if let Stop::Jump(_) = stop { Ok(()) } else { Err(stop) }
                        })
                    })
                    .map(drop);
            }
            Op::Build(0) => return Ok(()),
            Op::Build(_) if !reversed => {
                body(self, Value::Data(node.args[0], element))?;
                return self.nested(|this| this.traverse(node.args[1], ty, false, name, body));
            }
            Op::If => {
                let taken = self.branch(node.args[0]);
                return self.traverse(
                    node.args[if taken { 1 } else { 2 }],
                    ty,
                    reversed,
                    name,
                    body,
                );
            }
            _ => {}
        }
        let (base, before) = (self.next_variable, self.state.clone());
        let summary = self.summarise(list, &element, reversed, name, body);
        (self.next_variable, self.state) = (base, before);
        let (step, safety, exits) = summary?;
        self.finish(list, &step, safety, &exits)
    }

    /// A tuple or a struct of totals is carried field by field, so that each has its closed form.
    fn pieces(&mut self, ty: &Ty) -> Run<Vec<(Option<usize>, Ty)>> {
        let ty = self.types.resolve(ty);
        Ok(match &*self.variants(&ty)? {
            [only] if !only.fields.is_empty() && !self.holds_records(&ty)? => only
                .fields
                .iter()
                .enumerate()
                .map(|(index, field)| (Some(index), field.ty.clone()))
                .collect(),
            _ => vec![(None, ty)],
        })
    }

    pub(super) fn current(&mut self, state: &Carried) -> Term {
        let whole = self.term_in(state.slot);
        state.field.map_or(whole, |field| self.problem.program.field(0, field, whole))
    }

    fn update(&mut self, state: &Carried, new: Term) -> Run<()> {
        let whole = match (state.field, self.read(state.slot)) {
            (Some(field), Value::Data(whole, ty)) => {
                self.with_field(whole, &self.types.resolve(&ty), field, new)?
            }
            _ => new,
        };
        self.store(state.slot, whole);
        Ok(())
    }

    /// The step, its safety, and the condition for each jump out of it.
    fn summarise<'n>(
        &mut self,
        list: Term,
        element: &Ty,
        reversed: bool,
        name: &'n str,
        body: &mut Sink<'_>,
    ) -> Run<(Step<'n>, Term, Exits)> {
        let (base, element_sort, list_sort) =
            (self.next_variable, self.sort(element)?, self.problem.program.sort(list));
        let [head, whole, tail] = [(0, element_sort), (1, list_sort), (2, list_sort)]
            .map(|(offset, sort)| self.problem.program.var(base + offset, sort));
        let (mut carried, mut initial) = (Vec::new(), Vec::new());
        self.next_variable += 3;
        for slot in 0..self.state.slots.len() {
            let (Value::Data(_, ty), false) =
                (self.read(slot), self.state.slots[slot].role == Role::Fixed)
            else {
                continue;
            };
            for (field, ty) in self.pieces(&ty)? {
                let sort = self.sort(&ty)?;
                let variable = self.problem.program.var(self.next_variable, sort);
                self.next_variable += 1;
                let state = Carried { slot, field, ty, variable, next: variable };
                initial.push((variable, self.current(&state)));
                self.update(&state, variable)?;
                carried.push(state);
            }
        }
        let runs = self.explore(&mut |this| {
            let exit = match body(this, Value::Data(head, element.clone())) {
                Ok(()) => None,
                Err(Stop::Jump(label)) => Some(label),
                Err(stop) => return Err(stop),
            };
            Ok((exit, carried.iter().map(|state| this.current(state)).collect::<Vec<Term>>()))
        })?;
        // What no step that goes on changes is the same at every step, and so is its first value.
        let ends = || runs.iter().filter_map(|run| run.end.as_ref());
        let goes_on_changed = |index: usize| {
            ends().any(|(exit, after)| exit.is_none() && after[index] != carried[index].variable)
        };
        let steady: Vec<(Term, Term)> = initial
            .iter()
            .enumerate()
            .filter(|(index, _)| !goes_on_changed(*index))
            .map(|(_, pair)| *pair)
            .collect();
        let mut changed = Vec::new();
        for (index, state) in carried
            .iter()
            .enumerate()
            .filter(|(index, state)| ends().any(|(_, after)| after[*index] != state.variable))
        {
            let next = self.value_of(&runs, state.variable, &|(_, after)| after[index]);
            changed.push(Carried {
                next: self.problem.program.substitute(next, &steady),
                ..state.clone()
            });
        }
        let mut labels: Vec<Label> = ends().filter_map(|(exit, _)| *exit).collect();
        labels.sort_unstable();
        labels.dedup();
        let mut leaves_by = |wanted: &dyn Fn(Label) -> bool| {
            let condition = self
                .value_of(&runs, Term::FALSE, &|(exit, _)| Term::truth(exit.is_some_and(wanted)));
            self.problem.program.substitute(condition, &steady)
        };
        let exits =
            labels.into_iter().map(|label| (label, leaves_by(&|exit| exit == label))).collect();
        let stops = leaves_by(&|_| true);
        let safety = self.safety_of(&runs);
        let safety = self.problem.program.substitute(safety, &steady);
        Ok((
            Step { name, base, whole, head, tail, carried: changed, stops, reversed },
            safety,
            exits,
        ))
    }

    fn finish(
        &mut self,
        list: Term,
        step: &Step<'_>,
        safety: Term,
        exits: &[(Label, Term)],
    ) -> Run<()> {
        let mut actual: Vec<(Term, Term)> =
            step.carried.iter().map(|state| (state.variable, self.current(state))).collect();
        actual.push((step.whole, list));
        let unordered = || Unlowered::Unsupported {
            construct: "a reversed loop that stops early, or whose result depends on the order"
                .to_owned(),
            place: format!("in `{}`", step.name),
        };
        let mut finals = Vec::new();
        for state in &step.carried {
            finals.push(match self.closed_form(step, state) {
                Some(result) if !step.reversed || step.stops == Term::FALSE => result,
                _ if step.reversed => return Err(unordered().into()),
                _ => self.recurse(
                    step,
                    step.name,
                    &[state.variable, step.stops, state.next],
                    |this, terms, rest| {
                        [terms[0], this.problem.program.choose(terms[1], terms[2], rest)]
                    },
                ),
            });
        }
        if step.reversed && !exits.is_empty() {
            return Err(unordered().into());
        }
        // What the first step checks whatever its element is, the caller is better placed to show.
        let (outer, safety) = split_conjuncts(&mut self.problem.program, safety, step.base);
        let has_first = self.problem.program.is(1, list);
        let outer = self.problem.program.implies(has_first, outer);
        self.require(outer);
        if safety != Term::TRUE {
            let is_safe = self.safety_of_loop(step, safety, &finals);
            let is_safe = self.problem.program.substitute(is_safe, &actual);
            self.require(is_safe);
        }
        for (state, result) in step.carried.iter().zip(finals) {
            let result = self.problem.program.substitute(result, &actual);
            self.update(state, result)?;
        }
        for &(label, leaves) in exits {
            let left = self.leaves(step, leaves);
            let left = self.problem.program.substitute(left, &actual);
            if self.branch(left) {
                // On this run it is known, which often settles the values that it left behind.
                for state in &step.carried {
                    let value = self.current(state);
                    let settled = self.problem.program.substitute(value, &[(left, Term::TRUE)]);
                    self.update(state, settled)?;
                }
                return Lowering::jump(label);
            }
        }
        Ok(())
    }

    /// That the loop stops at a step where `condition` holds.
    pub(super) fn leaves(&mut self, step: &Step<'_>, condition: Term) -> Term {
        let name = format!("stops_{}", step.name);
        self.recurse(step, &name, &[step.stops, condition], |this, terms, rest| {
            let on_stopping = if terms[0] == terms[1] { Term::TRUE } else { terms[1] };
            [Term::FALSE, this.problem.program.choose(terms[0], on_stopping, rest)]
        })
    }

    fn safety_of_loop(&mut self, step: &Step<'_>, mut safety: Term, finals: &[Term]) -> Term {
        let mut fits = Vec::new();
        for (state, &result) in step.carried.iter().zip(finals) {
            if let Ty::Int(int) = state.ty {
                let (low, high) = int.safe_range();
                fits.push(self.problem.program.within(
                    result,
                    int.signed.then_some(low),
                    Some(high),
                ));
            }
        }
        let mut in_order = Step { carried: step.carried.clone(), ..*step };
        if step.reversed {
            // Each step sees the state that the rest of the list left.
            let program = &mut self.problem.program;
            let after_rest: Vec<_> = step
                .carried
                .iter()
                .zip(finals)
                .map(|(state, &result)| {
                    (state.variable, program.substitute(result, &[(step.whole, step.tail)]))
                })
                .collect();
            safety = program.substitute(safety, &after_rest);
            in_order.carried.iter_mut().for_each(|state| state.next = state.variable);
        }
        let call =
            self.recurse(&in_order, step.name, &[safety, step.stops], |this, terms, rest| {
                let afterwards = this.problem.program.choose(terms[1], Term::TRUE, rest);
                [Term::TRUE, this.problem.program.all(&[terms[0], afterwards])]
            });
        let node = self.problem.program.node(call).clone();
        if let Op::Call(function) = node.op
            && !self.problem.advice.is_safety(function)
        {
            let mut pairs: Vec<_> =
                node.args.iter().copied().zip(self.parameters_of(function)).collect();
            let unpassed = step.carried.iter().filter(|state| !node.args.contains(&state.variable));
            pairs.extend(unpassed.map(|state| (state.variable, self.current(state))));
            let program = &mut self.problem.program;
            let mut usable: Vec<Term> =
                fits.iter().map(|&fits| program.substitute(fits, &pairs)).collect();
            usable.retain(|&fits| program.node(fits).variables as usize <= node.args.len());
            self.problem
                .advice
                .safeties
                .push(Safety { function, results_fit: program.all(&usable) });
        }
        call
    }

    /// The range of a parameter that `argument` is passed to within these terms.
    fn range_as_argument(&self, argument: Term, terms: &[Term]) -> Option<(i128, i128)> {
        let program = &self.problem.program;
        program.subterms(terms).into_iter().map(|term| program.node(term)).find_map(|node| {
            let mut parameters = self.problem.advice.parameters.iter();
            parameters
                .find(|entry| node.op == Op::Call(entry.0) && node.args[entry.1] == argument)
                .map(|entry| entry.2)
        })
    }

    /// A call, on `step.whole`, of the function that `cases` defines from `terms`. Its sort is that
    /// of the first term.
    pub(super) fn recurse(
        &mut self,
        step: &Step<'_>,
        name: &str,
        terms: &[Term],
        cases: Cases,
    ) -> Term {
        let program = &mut self.problem.program;
        let (mut used, mut states): (Vec<Term>, Vec<&Carried>) = (terms.to_vec(), Vec::new());
        while let Some(state) = step.carried.iter().find(|state| {
            states.iter().all(|known| known.variable != state.variable)
                && used.iter().any(|&term| program.occurs(state.variable, term))
        }) {
            states.push(state);
            used.push(state.next);
        }
        let mut arguments: Vec<Term> =
            [step.whole].into_iter().chain(states.iter().map(|state| state.variable)).collect();
        let mut visited = Vec::new();
        used.iter()
            .for_each(|&term| outer_parts(program, term, step.base, &mut visited, &mut arguments));
        let captured = arguments.clone();
        arguments.retain(|&argument| {
            let node = program.node(argument);
            !(matches!(node.op, Op::Sum(..))
                && node.args.iter().all(|atom| captured.contains(atom)))
        });
        let sorts: Vec<Sort> = arguments.iter().map(|&argument| program.sort(argument)).collect();
        let mut parameters: Vec<Term> =
            sorts.iter().zip(0..).map(|(&sort, number)| program.var(number, sort)).collect();
        let (list, [first, rest]) =
            (parameters[0], [0, 1].map(|field| program.field(1, field, parameters[0])));
        let pairs: Vec<_> = arguments
            .iter()
            .copied()
            .zip(parameters.iter().copied())
            .chain([(step.head, first), (step.tail, rest)])
            .collect();
        let renamed: Vec<Term> =
            used.iter().map(|&term| program.substitute(term, &pairs)).collect();
        let result = program.sort(terms[0]);
        parameters[0] = rest;
        parameters[1..=states.len()].copy_from_slice(&renamed[terms.len()..]);
        // Two loops that compute the same thing become one function, whatever their spelling.
        let placeholder = program.var(sorts.len() as u32, result);
        let shape = cases(self, &renamed, placeholder);
        let key = format!("{sorts:?} {shape:?} {parameters:?}");
        let function = self.helpers.get(&key).copied().unwrap_or_else(|| {
            let function = self.add_function(name, sorts, result);
            let program = &mut self.problem.program;
            let (has_first, on_rest) = (program.is(1, list), program.call(function, &parameters));
            let on_first = program.substitute(shape[1], &[(placeholder, on_rest)]);
            program.functions[function].body = program.choose(has_first, on_first, shape[0]);
            for (position, &argument) in arguments.iter().enumerate() {
                let carried =
                    states.iter().filter(|state| state.variable == argument).map(|state| &state.ty);
                let captured = self.state.slots.iter().filter_map(|slot| match &slot.value {
                    Value::Data(term, ty) if *term == argument => Some(ty),
                    _ => None,
                });
                let range = match carried.chain(captured).next().map(|ty| self.types.resolve(ty)) {
                    Some(Ty::Int(int)) => Some(int.safe_range()),
                    _ => self.range_as_argument(argument, &used),
                };
                self.problem
                    .advice
                    .parameters
                    .extend(range.map(|range| (function, position, range)));
            }
            self.helpers.insert(key, function);
            function
        });
        self.problem.program.call(function, &arguments)
    }
}

/// A conjunction as its parts from outside the loop, and the rest.
fn split_conjuncts(program: &mut Program, mut formula: Term, base: u32) -> (Term, Term) {
    let mut conjuncts = Vec::new();
    while let (Op::If, &[first, rest, Term::FALSE]) =
        (&program.node(formula).op, &*program.node(formula).args)
    {
        // Anything else may be the test that makes a later call well founded.
        if !matches!(program.node(first).op, Op::Obligation(_) | Op::Call(_)) {
            break;
        }
        conjuncts.push(first);
        formula = rest;
    }
    conjuncts.push(formula);
    let (outer, inner): (Vec<Term>, Vec<Term>) =
        conjuncts.into_iter().partition(|&conjunct| program.node(conjunct).variables <= base);
    (program.all(&outer), program.all(&inner))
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
    if node.variables <= base && !matches!(node.op, Op::Obligation(_) | Op::NonNegative | Op::Zero)
    {
        return found.push(term);
    }
    node.args.iter().for_each(|&arg| outer_parts(program, arg, base, visited, found));
}
