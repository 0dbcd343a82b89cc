//! A `&mut` that a loop moves down a tree.
//!
//! What it points to is carried by the loop, in a slot of its own. After the loop, the tree that it
//! started at has a hole where it ended.

use super::flow::Exit;
use super::loops::{Carried, Summary};
use super::values::{Step, Tag, Value};
use super::{Lowering, Run, unread};
use crate::types::Ty;
use plausible_lean::CollectVec;
use plausible_prover::kernel::Term;
use std::rc::Rc;

#[derive(Clone)]
pub(super) struct Cursor {
    /// The slot of the pointer, and the slot that it leads to at the start of each step.
    slot: usize,
    target: usize,
    /// Where it first pointed.
    root: Value,
    /// Its type, if it is an `Option<&mut _>`. It is then taken for a pointer to that option.
    optional: Option<Ty>,
    /// A variable for the part that the last step starts at, and one for the part that the next does.
    last: Term,
    next: Term,
    /// What a step leaves of its target, around `next`.
    context: Term,
}

impl Cursor {
    /// What its root holds while the loop runs.
    fn stand_in(&self) -> Value {
        Value::parts(Tag::Lent(self.last), Vec::new())
    }
}

fn stray<T>() -> Run<T> {
    unread("a `&mut` that a loop moves other than down a tree")
}

impl Value {
    /// Whether each pointer that this may be leads into this slot.
    pub(super) fn leads_into(&self, slot: usize) -> bool {
        match self {
            Value::Choice(_, sides) => sides.iter().all(|side| side.leads_into(slot)),
            other => matches!(other, Value::Pointer(own, _) if *own == slot),
        }
    }

    /// With each pointer into `slot` leading into `place` instead.
    fn redirected(&self, slot: usize, place: &Value) -> Value {
        match self {
            Value::Pointer(own, steps) if *own == slot => {
                steps.iter().fold(place.clone(), |place, step| place.then(step))
            }
            Value::Parts(parts) if self.points_from(slot) => Value::parts(
                parts.0.clone(),
                parts.1.iter().map(|field| field.redirected(slot, place)).collect_vec(),
            ),
            Value::Choice(condition, sides) => Value::Choice(
                *condition,
                Rc::new(sides.each_ref().map(|side| side.redirected(slot, place))),
            ),
            _ => self.clone(),
        }
    }
}

impl Lowering {
    /// The place of the option that this is the `as_mut` of, and its own type.
    fn option_behind(&mut self, value: &Value) -> Run<Option<(Value, Ty)>> {
        let Value::Choice(condition, sides) = value else { return Ok(None) };
        if let [Value::Parts(some), Value::Parts(none)] = &**sides
            && let ((Tag::Data(ty, 1), [Value::Pointer(slot, steps)]), []) =
                ((&some.0, &some.1[..]), &none.1[..])
            && let [before @ .., Step::Field(1, 0)] = &steps[..]
        {
            let place = Value::Pointer(*slot, before.into());
            let option = self.load(&place)?;
            let option = self.term(&option)?;
            let is_option = self
                .type_of(self.problem.program.sort(option))
                .is_some_and(|own| own.std_name() == "Option" && own.head == ty.head);
            let is_same = is_option && self.problem.program.is(1, option) == *condition;
            return Ok(is_same.then(|| (place, ty.clone())));
        }
        let (yes, no) = (self.option_behind(&sides[0])?, self.option_behind(&sides[1])?);
        Ok(yes
            .zip(no)
            .map(|((yes, ty), (no, _))| (Value::Choice(*condition, Rc::new([yes, no])), ty)))
    }

    /// A slot whose pointer a step has changed. The store is as it was before that step.
    pub(super) fn moved_pointer(&mut self, after: &[Value], goes_on: Term) -> Run<Option<usize>> {
        for (slot, after) in after.iter().enumerate().take(self.store.len()) {
            if self.store[slot] == *after || !self.store[slot].points_from(0) {
                continue;
            }
            let before = self.store[slot].clone();
            if (before.is_pointer() || self.option_behind(&before)?.is_some())
                && self.restrict_value(after, goes_on)? != before
            {
                return Ok(Some(slot));
            }
        }
        Ok(None)
    }

    /// Makes the pointer in this slot a cursor. `last` is from outside the loop.
    pub(super) fn start_cursor(&mut self, slot: usize) -> Run<(Cursor, Term)> {
        let pointer = self.store[slot].clone();
        let (root, optional) = match self.option_behind(&pointer)? {
            Some((root, ty)) => (root, Some(ty)),
            None => (pointer, None),
        };
        let initial = self.load(&root)?;
        let initial = self.term(&initial)?;
        let (target, last) =
            (self.store.len(), self.new_variable(self.problem.program.sort(initial)));
        let cursor = Cursor { slot, target, root, optional, last, next: last, context: last };
        self.assign(&cursor.root, &cursor.stand_in())?;
        self.store.push(Value::Unset);
        Ok((cursor, initial))
    }

    /// Points a cursor at a new variable of the loop.
    pub(super) fn carry_cursor(&mut self, cursor: &mut Cursor, initial: Term) -> Carried {
        let sort = self.problem.program.sort(initial);
        let (variable, target) = (self.new_variable(sort), Value::slot(cursor.target));
        cursor.next = self.new_variable(sort);
        self.store[cursor.target] = Value::Term(variable);
        self.store[cursor.slot] = match &cursor.optional {
            None => target,
            Some(ty) => {
                let some = Value::data(ty, 1, vec![target.then(&Step::Field(1, 0))]);
                let sides = Rc::new([some, Value::data(ty, 0, Vec::new())]);
                Value::Choice(self.problem.program.is(1, variable), sides)
            }
        };
        Carried { variable, initial, next: variable }
    }

    /// After a step that goes on, moves what the cursor now points to into its target.
    pub(super) fn advance(
        &mut self,
        cursor: &mut Cursor,
        before: &[Value],
        goes_on: Term,
    ) -> Run<()> {
        let moved = std::mem::replace(&mut self.store[cursor.slot], before[cursor.slot].clone());
        let pointer = match cursor.optional {
            Some(_) => self.option_behind(&moved)?.map_or_else(stray, |found| Ok(found.0))?,
            None => moved,
        };
        let pointer = self.restrict_value(&pointer, goes_on)?;
        if !pointer.leads_into(cursor.target) {
            return stray();
        }
        let next = self.load(&pointer)?;
        self.assign(&pointer, &Value::Term(cursor.next))?;
        let context = std::mem::replace(&mut self.store[cursor.target], next);
        let context = self.term(&context)?;
        cursor.context = self.restrict(context, goes_on);
        Ok(())
    }

    /// Gives the tree back in each exit, with a hole for the cursor's last target.
    pub(super) fn end_cursor(
        &mut self,
        summary: &Summary,
        cursor: &Cursor,
        exits: &mut [Exit],
    ) -> Run<()> {
        let around = |this: &mut Lowering, rest: Term| {
            Ok(this.problem.program.substitute(cursor.context, &[(cursor.next, rest)]))
        };
        let sort = self.problem.program.sort(cursor.last);
        let call = self.recurse(summary, "after_the_loop", sort, &around, cursor.last)?;
        let ((hole, mut arguments), initial) =
            (self.hole_in(call, cursor.last)?, summary.initial_values());
        for argument in &mut arguments {
            *argument = self.problem.program.substitute(*argument, &initial);
        }
        for exit in exits.iter_mut().filter(|exit| exit.store.len() > cursor.target) {
            std::mem::swap(&mut self.store, &mut exit.store);
            let part = self.store.pop().unwrap_or_default();
            if self.load(&cursor.root)? != cursor.stand_in() {
                return stray();
            }
            let place = self.lend_hole(&cursor.root, hole, &arguments, part)?;
            std::mem::swap(&mut self.store, &mut exit.store);
            for value in exit.store.iter_mut().chain([&mut exit.value]) {
                *value = value.redirected(cursor.target, &place);
            }
        }
        self.store.truncate(cursor.target);
        Ok(())
    }
}
