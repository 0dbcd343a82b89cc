//! Recursive functions. Each becomes one function of the prover for its result, one for each value
//! behind a `&mut` that it changes, and one that says it runs safely.

use super::lending::Lending;
use super::measures::is_record;
use super::values::{Step, Tag, Value};
use super::{Instance, Lowering, Run, Stop, unread};
use crate::check::tree::Callee;
use crate::types::Ty;
use plausible_lean::CollectVec;
use plausible_prover::Safety;
use plausible_prover::kernel::{Op, Sort, Term};
use std::rc::Rc;

const MOST_SPREAD: usize = 6;

/// What is learnt on the way, and needed from the start. Each addition starts lowering again.
#[derive(Default)]
pub(super) struct Plan {
    pub(super) recursive: Vec<Callee>,
    /// The parameters, each behind a pointer, that a function has been seen to change when its
    /// arguments have this skeleton. In any other, the pointer may be one that is no longer alive.
    changed: Vec<(Callee, Shape, usize)>,
}

impl Plan {
    pub(super) fn is_recursive(&self, callee: &Callee) -> bool {
        self.recursive.contains(callee)
    }
}

/// Some arguments with a variable for each term in them, and a slot for each pointer.
#[derive(Clone, Default, PartialEq)]
struct Shape {
    arguments: Vec<Value>,
    store: Vec<Value>,
}

impl Shape {
    /// With one term for all, so that it means the same when lowering starts again.
    fn skeleton(&self) -> Shape {
        let [arguments, store] =
            [&self.arguments, &self.store].map(|own| own.iter().map(skeleton_of).collect_vec());
        Shape { arguments, store }
    }
}

fn skeleton_of(value: &Value) -> Value {
    match value {
        Value::Term(_) => Value::Term(Term::TRUE),
        Value::Parts(parts) => {
            Value::parts(parts.0.clone(), parts.1.iter().map(skeleton_of).collect_vec())
        }
        other => other.clone(),
    }
}

#[derive(Clone)]
pub(super) struct Outlined {
    callee: Callee,
    shape: Shape,
    result: Option<usize>,
    /// A parameter, and the function that gives its final value.
    outputs: Vec<(usize, usize)>,
    safety: usize,
    /// Where it returns a `&mut` into the first slot: how, and the function that puts it back.
    lends: Option<(Lending, usize)>,
}

/// What one call passes: the term for each variable, and the pointer for each slot.
#[derive(Default)]
struct Passed {
    terms: Vec<Term>,
    pointers: Vec<Value>,
    /// How many closures the value at hand is in.
    closures: usize,
    /// The pointers that closures hold. Each may lead to more than rustc takes to be borrowed.
    captured: Vec<Value>,
}

impl Lowering {
    /// A small struct that is no tree, as its fields. Lemmas are far easier to find about each.
    fn spread(&mut self, value: &Value, depth: u32) -> Run<Value> {
        let Ok(term) = self.term(value) else { return Ok(value.clone()) };
        match self.type_of(self.problem.program.sort(term)).filter(|_| depth > 0) {
            Some(ty)
                if self.is_product(&ty)?
                    && !self.is_recursive(&ty)?
                    && !is_record(&ty)
                    && self.variants(&ty)?[0].fields.len() <= MOST_SPREAD =>
            {
                let fields = (0..self.variants(&ty)?[0].fields.len()).map(|index| {
                    let field = self.part(&Value::Term(term), &Step::Field(0, index))?;
                    self.spread(&field, depth - 1)
                });
                Ok(Value::data(&ty, 0, fields.try_collect_vec()?))
            }
            _ => Ok(Value::Term(term)),
        }
    }

    /// The same as [`Self::abstracted`], but what is spread stays so.
    fn abstracted_fields(
        &mut self,
        value: &Value,
        store: &mut Vec<Value>,
        passed: &mut Passed,
    ) -> Run<Value> {
        match value {
            Value::Parts(parts) if self.term(value).is_ok() => {
                let fields =
                    parts.1.iter().map(|field| self.abstracted_fields(field, store, passed));
                Ok(Value::parts(parts.0.clone(), fields.try_collect_vec()?))
            }
            _ => self.abstracted(value, store, passed),
        }
    }

    fn abstracted(
        &mut self,
        value: &Value,
        store: &mut Vec<Value>,
        passed: &mut Passed,
    ) -> Run<Value> {
        if value.is_pointer() {
            passed.captured.extend((passed.closures > 0).then(|| value.clone()));
            // Closures that each use a field of a variable here hold pointers to all of it.
            if let Some(slot) = passed.pointers.iter().position(|known| known == value) {
                return Ok(Value::slot(slot));
            }
            let target = self.load(value)?;
            if passed.closures > 0 {
                self.close_holes(&target);
            }
            let target = self.spread(&target, 2)?;
            let target = self.abstracted_fields(&target, store, passed)?;
            if passed.pointers.iter().any(|known| known.may_overlap(value)) {
                return unread("recursion on two `&mut`s that may overlap");
            }
            store.push(target);
            passed.pointers.push(value.clone());
            return Ok(Value::slot(store.len() - 1));
        }
        match (self.term(value), value) {
            (_, Value::Unset) => Ok(Value::Unset),
            (Ok(term), _) => {
                let program = &mut self.problem.program;
                passed.terms.push(term);
                Ok(Value::Term(program.var(passed.terms.len() as u32 - 1, program.sort(term))))
            }
            (Err(_), Value::Parts(parts))
                if passed.terms.len() < 40 && !matches!(parts.0, Tag::Lent(_)) =>
            {
                let is_closure = usize::from(matches!(parts.0, Tag::Closure(..)));
                passed.closures += is_closure;
                let fields = parts
                    .1
                    .iter()
                    .map(|field| self.abstracted(field, store, passed))
                    .try_collect_vec()?;
                passed.closures -= is_closure;
                Ok(Value::parts(parts.0.clone(), fields))
            }
            (Err(stop), _) => Err(stop),
        }
    }

    pub(super) fn recursive_call(
        &mut self,
        callee: &Callee,
        instance: &Rc<Instance>,
        arguments: &[Value],
    ) -> Run<Value> {
        let (mut shape, mut passed) = (Shape::default(), Passed::default());
        for argument in arguments {
            let argument = self.abstracted(argument, &mut shape.store, &mut passed)?;
            shape.arguments.push(argument);
        }
        let known = self
            .calls
            .outlined
            .iter()
            .find(|known| known.callee == *callee && known.shape == shape)
            .cloned();
        let outlined =
            known.map_or_else(|| self.outline(callee, instance, shape, &passed.terms), Ok)?;
        let is_safe = self.problem.program.call(outlined.safety, &passed.terms);
        self.require(is_safe);
        let parameters = self.parameters_of(outlined.safety);
        for (target, pointer) in outlined.shape.store.iter().zip(&passed.pointers) {
            for &(parameter, function) in &outlined.outputs {
                if let Some(place) = place_of(parameters[parameter], target, pointer) {
                    let after = self.problem.program.call(function, &passed.terms);
                    self.assign(&place, &Value::Term(after))?;
                }
            }
        }
        let Some(function) = outlined.result else { return Ok(Value::unit()) };
        let result = self.problem.program.call(function, &passed.terms);
        match &outlined.lends {
            // A hole takes up the whole of its place, and the rest of that would stay in use.
            Some(_) if passed.captured.contains(&passed.pointers[0]) => {
                unread("recursion that returns a `&mut` into what a closure captures")
            }
            Some((lending, puts_back)) => self.borrowed_from(
                &passed.pointers[0],
                lending,
                (*puts_back, &passed.terms),
                result,
            ),
            None => Ok(Value::Term(result)),
        }
    }

    fn outline(
        &mut self,
        callee: &Callee,
        instance: &Rc<Instance>,
        shape: Shape,
        passed: &[Term],
    ) -> Run<Outlined> {
        if self.calls.outlined.iter().filter(|known| known.callee == *callee).count() > 8 {
            return unread("recursion that wraps its closure anew at each call");
        }
        let (name, ty) = (callee.item.name(), self.result_type(callee)?);
        let lending =
            Lending::of(&ty).filter(|_| matches!(shape.store.first(), Some(Value::Term(_))));
        let ty = lending.as_ref().map_or(ty, Lending::plain_type);
        let sorts: Vec<Sort> =
            passed.iter().map(|&term| self.problem.program.sort(term)).collect_vec();
        let result = (ty != Ty::unit() || lending.is_some())
            .then(|| self.sort(&ty).and_then(|sort| self.add_function(name, sorts.clone(), sort)))
            .transpose()?;
        let skeleton = shape.skeleton();
        let changed: Vec<usize> = self
            .plan
            .changed
            .iter()
            .filter(|(own, known, _)| own == callee && *known == skeleton)
            .map(|(.., index)| *index)
            .collect_vec();
        let outputs = changed
            .into_iter()
            .map(|index| {
                self.add_function(name, sorts.clone(), sorts[index]).map(|own| (index, own))
            })
            .try_collect_vec()?;
        let mut lends = None;
        if let (Some(lending), Some(Value::Term(lender))) = (lending, shape.store.first()) {
            let parameters = [&sorts[..], &[self.sort(&ty)?]].concat();
            lends = Some((
                lending,
                self.add_function(name, parameters, self.problem.program.sort(*lender))?,
            ));
        }
        let safety = self.add_function(name, sorts, Sort::Bool)?;
        let outlined = Outlined { callee: callee.clone(), shape, result, outputs, safety, lends };
        self.calls.outlined.push(outlined.clone());
        let parameters = self.parameters_of(safety);
        let mut fits = Vec::new();
        if let (Some(function), Some(int)) = (result, ty.int()) {
            let call = self.problem.program.call(function, &parameters);
            fits.push(self.fits(call, int));
        }
        let outer = (
            std::mem::take(&mut self.store),
            std::mem::take(&mut self.calls.active),
            std::mem::take(&mut self.numbers),
            std::mem::take(&mut self.lists.facts),
        );
        let was_outlining = std::mem::replace(&mut self.calls.is_outlining, true);
        let defined = self.define(&outlined, instance, &parameters, &mut fits);
        self.calls.is_outlining = was_outlining;
        (self.store, self.calls.active, self.numbers, self.lists.facts) = outer;
        defined?;
        let results_fit = self.problem.program.all(&fits);
        self.problem.advice.safeties.push(Safety { function: safety, results_fit });
        Ok(outlined)
    }

    fn define(
        &mut self,
        outlined: &Outlined,
        instance: &Rc<Instance>,
        parameters: &[Term],
        fits: &mut Vec<Term>,
    ) -> Run<()> {
        // Loops inside number their own variables after the parameters.
        self.next_variable = self.next_variable.max(parameters.len() as u32);
        self.store.clone_from(&outlined.shape.store);
        let (value, flow) =
            self.region(|this| this.inline(instance, outlined.shape.arguments.clone()))?;
        let mut bodies = vec![(outlined.safety, flow.is_safe)];
        let mut returned = |this: &mut Lowering, function: usize, value: &Value| {
            let sort = this.problem.program.functions[function].result;
            let (term, otherwise) = (this.term_at(value, Some(sort))?, this.unspecified(sort));
            // A panic matters to the result only where it guards a recursive call on a field.
            let returns =
                if this.calls_on_untested_field(term) { flow.goes_on } else { Term::TRUE };
            bodies.push((function, this.choose(returns, term, otherwise)));
            Ok::<(), Stop>(())
        };
        if let Some(mut value) = value {
            if let Some((lending, puts_back)) = &outlined.lends {
                let changed = self.parameters_of(*puts_back)[parameters.len()];
                value = self.give_back(&value, lending, changed)?;
                let lender = std::mem::replace(&mut self.store[0], outlined.shape.store[0].clone());
                returned(self, *puts_back, &lender)?;
            }
            outlined.result.iter().try_for_each(|&function| returned(self, function, &value))?;
            let mut finals = Vec::new();
            for (before, after) in outlined.shape.store.iter().zip(self.store.clone()) {
                self.final_values(before, &after, &mut finals)?;
            }
            for (variable, after) in finals {
                let index = parameters
                    .iter()
                    .position(|&parameter| parameter == variable)
                    .unwrap_or_default();
                match outlined.outputs.iter().find(|(own, _)| *own == index) {
                    Some(&(_, function)) => returned(self, function, &after)?,
                    None if self.term(&after)? == variable => {}
                    None => {
                        self.plan.changed.push((
                            outlined.callee.clone(),
                            outlined.shape.skeleton(),
                            index,
                        ));
                        return Err(Stop::Replanned);
                    }
                }
            }
        }
        for (function, body) in bodies {
            self.problem.program.functions[function].body = self.tidy(body);
            self.advise_ranges(function, parameters);
        }
        for &(index, function) in &outlined.outputs {
            if let Some(&int) = self.numbers.get(&parameters[index]) {
                let call = self.problem.program.call(function, parameters);
                fits.push(self.fits(call, int));
            }
        }
        Ok(())
    }

    /// Whether it passes on a field of a variant that it never asks about.
    fn calls_on_untested_field(&self, term: Term) -> bool {
        let program = &self.problem.program;
        let all = program.subterms(&[term]);
        let subjects = |terms: &[Term], test: fn(&Op) -> bool| -> Vec<Term> {
            let nodes = terms.iter().map(|&term| program.node(term)).filter(|node| test(&node.op));
            nodes.flat_map(|node| node.args.to_vec()).collect_vec()
        };
        let tested = subjects(&all, |op| matches!(op, Op::Is(_)));
        let passed = program.subterms(&subjects(&all, |op| matches!(op, Op::Call(_))));
        let opened = subjects(&passed, |op| matches!(op, Op::Field(..)));
        opened.iter().any(|of| {
            let count = tested.iter().filter(|own| *own == of).count();
            count + 1 < program.variants(program.sort(*of)).len()
        })
    }

    /// Pairs each variable of a shape with what stands in its place now.
    fn final_values(
        &mut self,
        before: &Value,
        after: &Value,
        finals: &mut Vec<(Term, Value)>,
    ) -> Run<()> {
        match (before, after) {
            (Value::Term(variable), _) => finals.push((*variable, after.clone())),
            (Value::Parts(one), Value::Parts(other)) if one.0 == other.0 => {
                one.1
                    .iter()
                    .zip(&other.1)
                    .try_for_each(|(before, after)| self.final_values(before, after, finals))?;
            }
            (Value::Parts(parts), Value::Term(_)) if matches!(&parts.0, Tag::Data(ty, _) if self.is_product(ty)?) => {
                for (index, field) in parts.1.iter().enumerate() {
                    let after = self.part(after, &Step::Field(0, index))?;
                    self.final_values(field, &after, finals)?;
                }
            }
            _ if before == after => {}
            _ => return unread("recursion that redirects a `&mut`"),
        }
        Ok(())
    }

    pub(super) fn advise_ranges(&mut self, function: usize, arguments: &[Term]) {
        let range = |(position, argument): (usize, &Term)| {
            Some((function, position, self.numbers.get(argument)?.safe_range()))
        };
        self.problem.advice.parameters.extend(arguments.iter().enumerate().filter_map(range));
    }
}

/// Where a variable is, within a shape that is at `place`.
fn place_of(variable: Term, shape: &Value, place: &Value) -> Option<Value> {
    match shape {
        Value::Term(own) => (*own == variable).then(|| place.clone()),
        Value::Parts(parts) => {
            let variant = if let Tag::Data(_, variant) = parts.0 { variant } else { 0 };
            parts.1.iter().enumerate().find_map(|(index, field)| {
                place_of(variable, field, &place.then(&Step::Field(variant, index)))
            })
        }
        _ => None,
    }
}
