//! Recursion that returns a `&mut` into one of its arguments, bare or in an `Option` or a `Result`.
//!
//! Its result is the borrowed value, and one more function puts such a result back into the argument.

use super::values::{Step, Value};
use super::{Lowering, Run, unread};
use crate::types::{Head, Ty};
use plausible_lean::CollectVec;
use plausible_prover::kernel::Term;
use std::rc::Rc;

/// How a result holds its `&mut`.
#[derive(Clone)]
pub(super) struct Lending {
    ty: Ty,
    /// The variant that has it, unless it is bare.
    variant: Option<usize>,
}

impl Lending {
    pub(super) fn of(ty: &Ty) -> Option<Lending> {
        let variant = match ty.std_name() {
            "Option" => Some(1),
            "Result" => Some(0),
            _ => None,
        };
        let pointer = if variant.is_some() { &ty.args[0] } else { ty };
        (pointer.head == Head::RefMut).then(|| Lending { ty: ty.clone(), variant })
    }

    /// The result's type, with the borrowed value for the pointer.
    pub(super) fn plain_type(&self) -> Ty {
        let mut args = self.ty.args.to_vec();
        if self.variant.is_none() {
            return args.remove(0);
        }
        args[0] = args[0].args[0].clone();
        Ty::new(self.ty.head.clone(), args)
    }

    fn steps(&self) -> Option<Step> {
        self.variant.map(|variant| Step::Field(variant, 0))
    }
}

impl Lowering {
    /// `result` as a value of `ty`, with `payload` where it has its pointer or its borrowed value.
    fn with_payload(
        &mut self,
        result: &Value,
        lending: &Lending,
        ty: &Ty,
        payload: Value,
    ) -> Run<Value> {
        let Some(variant) = lending.variant else { return Ok(payload) };
        let other = 1 - variant;
        let fields = (0..self.variants(ty)?[other].fields.len())
            .map(|index| self.part(result, &Step::Field(other, index)))
            .try_collect_vec()?;
        let sides = [Value::data(ty, variant, vec![payload]), Value::data(ty, other, fields)];
        Ok(Value::Choice(self.is(variant, result)?, Rc::new(sides)))
    }

    /// What a call returns, where `function` puts its `result` back into the argument at `place`.
    pub(super) fn borrowed_from(
        &mut self,
        place: &Value,
        lending: &Lending,
        (function, arguments): (usize, &[Term]),
        result: Term,
    ) -> Run<Value> {
        let hole = self.new_hole(function, arguments.len());
        let (arguments, result) = ([arguments, &[result]].concat(), Value::Term(result));
        let place = self.lend_hole(place, hole, &arguments, result.clone())?;
        let pointer = lending.steps().map_or(place.clone(), |step| place.then(&step));
        self.with_payload(&result, lending, &lending.ty, pointer)
    }

    /// The plain result of a body that gave `value`. `changed` is then put back into the first slot.
    pub(super) fn give_back(
        &mut self,
        value: &Value,
        lending: &Lending,
        changed: Term,
    ) -> Run<Value> {
        let payload = |this: &mut Lowering, whole: &Value| {
            lending.steps().map_or(Ok(whole.clone()), |step| this.part(whole, &step))
        };
        let (pointer, changed) = (payload(self, value)?, payload(self, &Value::Term(changed))?);
        if pointer != Value::Unset && !pointer.leads_into(0) {
            return unread("recursion that returns a `&mut` into other than its first");
        }
        let borrowed = self.load(&pointer)?;
        let is_lent = lending.variant.map_or(Ok(Term::TRUE), |variant| self.is(variant, value))?;
        let write = |this: &mut Lowering| this.assign(&pointer, &changed).map(|()| Value::Unset);
        self.branch(is_lent, write, |_| Ok(Value::Unset))?;
        self.with_payload(value, lending, &lending.plain_type(), borrowed)
    }
}
