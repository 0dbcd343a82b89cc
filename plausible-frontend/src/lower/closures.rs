//! Making and calling closures. Each captures whole variables, where rustc may capture their parts.

use super::values::{Step, Tag, Value};
use super::{Frame, Instance, Lowering, Run, unread};
use crate::check::tree::{Closure, Expr, Kind, Local};
use crate::types::Head;
use plausible_prover::lean::CollectVec;
use std::rc::Rc;

impl Lowering {
    pub(super) fn closure(&mut self, index: usize, frame: &Frame) -> Run<Value> {
        let closure = &frame.instance.body.closures[index];
        let capture = |&(local, by_pointer): &(Local, bool)| {
            if by_pointer { Ok(frame.place(local)) } else { self.load(&frame.place(local)) }
        };
        let mut fields = closure.captures.iter().map(capture).try_collect_vec()?;
        fields.extend(self.references_used(closure, &fields)?);
        Ok(Value::parts(Tag::Closure(frame.instance.clone(), index), fields))
    }

    /// The references that it reaches through a pointer. rustc may capture what they lead to, and
    /// so let them be replaced while the closure lives.
    fn references_used(&mut self, closure: &Closure, captured: &[Value]) -> Run<Vec<Value>> {
        let mut references = Vec::new();
        for (local, fields) in &closure.references {
            let Some(position) = closure.captures.iter().position(|own| own.0 == *local) else {
                continue;
            };
            let (mut value, mut may_change) = (captured[position].clone(), false);
            for &field in fields {
                while value.is_pointer() {
                    (value, may_change) = (self.load(&value)?, true);
                }
                value = self.part(&value, &Step::Field(0, field))?;
            }
            references.extend(may_change.then_some(value));
        }
        Ok(references)
    }

    /// Calls the closure at `place`, which has these fields.
    pub(super) fn call_closure(
        &mut self,
        (instance, index): (&Rc<Instance>, usize),
        (place, fields): (&Value, &[Value]),
        arguments: Vec<Value>,
    ) -> Run<Value> {
        let closure = &instance.body.closures[index];
        if self.references_used(closure, fields)? != fields[closure.captures.len()..] {
            return unread("a closure that uses a reference which has been replaced");
        }
        let (slots, is_copied) = (self.store.len(), closure.is_once && closure.has_state);
        let place = if is_copied {
            let copy = self.load(place)?;
            self.store.push(copy);
            &Value::slot(slots)
        } else {
            place
        };
        let captured =
            closure.captures.iter().enumerate().map(|(position, &(local, by_pointer))| {
                let own = if by_pointer {
                    fields[position].clone()
                } else {
                    place.then(&Step::Field(0, position))
                };
                (local, own, by_pointer)
            });
        let value = self.run(
            instance,
            &closure.function,
            closure.locals.clone(),
            captured.collect_vec(),
            arguments,
        );
        self.store.truncate(slots);
        value
    }

    /// A call in the user's code of something that is not a named function.
    pub(super) fn apply_to(
        &mut self,
        callee: &Expr,
        arguments: &[Expr],
        frame: &Rc<Frame>,
    ) -> Run<Value> {
        let place = self.place(callee, false, frame)?;
        let before = self.load(&place)?;
        // The place is then a copy, and was found by `Index` or `Deref` where rustc may use their twins.
        if callee.is_overloaded() && (self.has_effects(&before)? || !is_element(callee, frame)) {
            return unread("calling a closure that may change, behind an index or a `Deref`,");
        }
        let arguments = self.all(arguments, frame)?;
        if self.load(&place)? != before {
            return unread("an argument that changes the function being called");
        }
        self.apply(&place, arguments)
    }

    /// Whether running it, or a closure in it, may change something.
    pub(super) fn has_effects(&mut self, value: &Value) -> Run<bool> {
        let parts = match value {
            Value::Parts(parts) => {
                if let Tag::Closure(instance, index) = &parts.0
                    && (instance.body.closures[*index].has_state || value.points_from(0))
                {
                    return Ok(true);
                }
                parts.1.clone()
            }
            Value::Choice(_, sides) => sides.to_vec(),
            Value::Pointer(..) => vec![self.load(value)?],
            Value::Term(_) | Value::Unset => Vec::new(),
        };
        parts.iter().try_fold(false, |found, part| Ok(found || self.has_effects(part)?))
    }
}

/// Whether all that is overloaded on the way to this place is indexing a slice.
fn is_element(place: &Expr, frame: &Frame) -> bool {
    match &place.kind {
        Kind::Overloaded(_, base, ..) if frame.instance.body.ty(&base.ty).head != Head::Slice => {
            false
        }
        Kind::Overloaded(_, base, ..)
        | Kind::Field(base, _)
        | Kind::Deref(base)
        | Kind::Unsize(base) => is_element(base, frame),
        _ => true,
    }
}
