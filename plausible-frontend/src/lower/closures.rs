//! Making and calling closures. Each captures whole variables, where rustc may capture their parts.

use super::sorts::{has_own_clone, impl_of};
use super::values::{Step, Tag, Value};
use super::{Frame, Instance, Lowering, Run, unread};
use crate::check::tree::{Closure, Expr, Kind, Leg, Local, Way};
use crate::index::Crate;
use crate::types::{Goal, Head, Ty, generics_of};
use plausible_lean::CollectVec;
use std::rc::Rc;

/// A closure's type does not say what it holds, so that is noted for all of them together.
#[derive(Default)]
pub(super) struct Closures {
    /// Each by its function and its position there.
    made: Vec<(Rc<Instance>, usize)>,
    pub(super) is_any_cloned: bool,
}

fn is_copy(ty: &Ty, assumed: &[Goal]) -> bool {
    let holds_copies = |parts: &[Ty]| parts.iter().all(|part| is_copy(part, assumed));
    match &ty.head {
        Head::Adt(item) if !item.is_std() => ty.args.is_empty() && impl_of("Copy", ty).is_some(),
        Head::Array => holds_copies(&ty.args[..1]),
        Head::Parameter(_) => {
            assumed.contains(&Goal::Implements(Crate::std_item("Copy"), [ty.clone()].into()))
        }
        head if *head == Head::Tuple || ty.std_name() == "Option" => holds_copies(&ty.args),
        head => *head == Head::Ref || ty.is_scalar() || ty.is_float(),
    }
}

impl Instance {
    /// Whether rustc surely copies a value of a type in this body. It decides before it knows the
    /// type arguments, so only the bounds count.
    fn copies(&self, ty: &Ty) -> Run<bool> {
        Ok(match &self.item {
            Some(item) if item.is_std() => is_copy(&self.ty(ty)?, &[]),
            Some(item) => {
                is_copy(&self.body.ty(ty), &Goal::elaborated(generics_of(item)?.goals.clone())?)
            }
            None => is_copy(&self.body.ty(ty), &[]),
        })
    }
}

impl Lowering {
    pub(super) fn closure(&mut self, index: usize, frame: &Frame) -> Run<Value> {
        let closure = &frame.instance.body.closures[index];
        for (local, ty) in &closure.usage.taken {
            // It then owns the variable, so its changes would not reach the one that is left.
            if closure.captures.contains(&(*local, true)) && !frame.instance.copies(ty)? {
                return unread("a closure that both changes and moves a variable");
            }
        }
        let made = (frame.instance.clone(), index);
        if !self.closures.made.contains(&made) {
            self.closures.made.push(made);
        }
        let capture = |&(local, by_pointer): &(Local, bool)| {
            if by_pointer { Ok(frame.place(local)) } else { self.load(&frame.place(local)) }
        };
        let mut fields = closure.captures.iter().map(capture).try_collect_vec()?;
        fields.extend(self.replaceable(closure, &fields)?);
        Ok(Value::parts(Tag::Closure(frame.instance.clone(), index), fields))
    }

    /// What it reaches through a pointer, and rustc lets be replaced while it lives: a reference,
    /// where it may capture the target instead, and a closure that it moves by calling it.
    fn replaceable(&mut self, closure: &Closure, captured: &[Value]) -> Run<Vec<Value>> {
        let mut values = Vec::new();
        for way in &closure.usage.references {
            values.extend(self.behind_pointer(closure, captured, way)?);
        }
        for way in &closure.usage.called {
            if let Some(callee) = self.behind_pointer(closure, captured, way)?
                && self.may_be_consumed(&callee)?
            {
                values.push(callee);
            }
        }
        Ok(values)
    }

    /// The value at the end of this way, unless the closure has its own copy of that.
    fn behind_pointer(
        &mut self,
        closure: &Closure,
        captured: &[Value],
        way: &Way,
    ) -> Run<Option<Value>> {
        let Some(position) = closure.captures.iter().position(|own| own.0 == way.local) else {
            return Ok(None);
        };
        let by_pointer = closure.captures[position].1;
        if !by_pointer && !way.legs.contains(&Leg::Mutable) {
            return Ok(None);
        }
        let mut value = captured[position].clone();
        for leg in by_pointer.then_some(&Leg::Mutable).into_iter().chain(&way.legs) {
            value = match *leg {
                Leg::Field(variant, index) => self.part(&value, &Step::Field(variant, index))?,
                Leg::Shared => value,
                Leg::Mutable => self.load(&value)?,
            };
        }
        Ok(Some(value))
    }

    /// Whether it may be a closure that is only `FnOnce`.
    fn may_be_consumed(&mut self, callee: &Value) -> Run<bool> {
        match callee {
            Value::Parts(parts) => {
                let Tag::Closure(instance, index) = &parts.0 else { return Ok(false) };
                let (closure, fields) = (&instance.body.closures[*index], &parts.1);
                let mut is_consumed = closure.is_once;
                for (_, ty) in &closure.usage.taken {
                    is_consumed |= !instance.copies(ty)?;
                }
                for way in &closure.usage.called {
                    is_consumed |= match self.behind_pointer(closure, fields, way)? {
                        Some(inner) => self.may_be_consumed(&inner)?,
                        None => self.holds_consumed(&fields[..closure.captures.len()])?,
                    };
                }
                Ok(is_consumed)
            }
            Value::Choice(_, sides) => self.holds_consumed(&**sides),
            Value::Unset | Value::Term(_) | Value::Pointer(..) => Ok(false),
        }
    }

    fn holds_consumed(&mut self, values: &[Value]) -> Run<bool> {
        for value in values {
            let is_consumed = match value {
                Value::Parts(parts) if matches!(parts.0, Tag::Data(..)) => {
                    self.holds_consumed(&parts.1)?
                }
                other => self.may_be_consumed(other)?,
            };
            if is_consumed {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Cloning a closure clones what it holds, and the model only copies that.
    pub(super) fn ensure_closures_clone_plainly(&mut self) -> Run<()> {
        if !self.closures.is_any_cloned {
            return Ok(());
        }
        for (instance, index) in std::mem::take(&mut self.closures.made) {
            for ty in &instance.body.closures[index].usage.types {
                let ty = instance.ty(ty)?;
                if !ty.is_reference() && self.mentions(&ty, &has_own_clone)? {
                    return unread(format!("cloning a closure that may hold a `{ty}`"));
                }
            }
        }
        Ok(())
    }

    /// Calls the closure at `place`, which has these fields.
    pub(super) fn call_closure(
        &mut self,
        (instance, index): (&Rc<Instance>, usize),
        (place, fields): (&Value, &[Value]),
        arguments: Vec<Value>,
    ) -> Run<Value> {
        let closure = &instance.body.closures[index];
        if self.replaceable(closure, fields)? != fields[closure.captures.len()..] {
            return unread(
                "a closure that uses a reference which has been replaced, or calls a closure that has,",
            );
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
                (local, own)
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

    /// Whether the type has a function in it that is given a `&mut`.
    pub(super) fn may_change_arguments(&mut self, ty: &Ty) -> Run<bool> {
        let mut is_given = ty.head == Head::Callable
            && self.mentions(&ty.args[0], &|part| part.head == Head::RefMut)?;
        for part in ty.args.iter() {
            is_given = is_given || self.may_change_arguments(part)?;
        }
        Ok(is_given)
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
