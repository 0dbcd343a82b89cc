//! `loop` and `for`, and the walks over a list that the model's iterators come down to.

use super::flow::PANIC;
use super::values::{Step, Tag, Value};
use super::{Frame, Lowering, Run, Stop};
use crate::check::tree::{Expr, For};
use plausible_lean::Arrange;
use plausible_prover::kernel::{Op, Sort, Term};
use std::ops::Range;
use std::rc::Rc;

const NO_JUMP: usize = 0;

fn done(truth: bool) -> Run<Value> {
    Ok(Value::Term(Term::truth(truth)))
}

impl Lowering {
    pub(super) fn repeat(
        &mut self,
        locals: Range<usize>,
        body: &Expr,
        frame: &Rc<Frame>,
    ) -> Run<Value> {
        let (summary, _) = self.summarise(&locals, &mut |this| this.eval(body, frame))?;
        let finals = self.closed_forms(&summary)?;
        self.finish(&summary, &finals)
    }

    /// The body is given to the iterator as a closure. A jump out of it stops the iterator, and is
    /// made once that has returned.
    pub(super) fn for_loop(&mut self, own: &Rc<For>, frame: &Rc<Frame>) -> Run<Value> {
        let (iterator, each, pending) = (
            self.eval(&own.iterator, frame)?,
            self.resolved_in(&own.each, frame)?,
            frame.slot(own.pending),
        );
        let depth = self.calls.loop_bodies.len();
        self.calls.loop_bodies.push((own.clone(), frame.clone()));
        self.store[pending] = Value::parts(Tag::Jump(NO_JUMP), Vec::new());
        let slots = self.store.len();
        self.store.push(Value::parts(Tag::LoopBody(depth), Vec::new()));
        let finished = self.call(&each, vec![iterator, Value::slot(slots)]);
        self.calls.loop_bodies.pop();
        self.store.truncate(slots);
        finished?;
        let waiting = std::mem::take(&mut self.store[pending]);
        self.resume(&waiting)
    }

    fn resume(&mut self, waiting: &Value) -> Run<Value> {
        match waiting {
            Value::Choice(condition, sides) => self.branch(
                *condition,
                |this| this.resume(&sides[0]),
                |this| this.resume(&sides[1]),
            ),
            Value::Parts(parts) if !parts.1.is_empty() => {
                let Tag::Jump(label) = parts.0 else { return Ok(Value::unit()) };
                self.jump(label, parts.1[0].clone())
            }
            _ => Ok(Value::unit()),
        }
    }

    /// Runs the body of a `for` on one element. The result says whether to go on.
    pub(super) fn loop_body(&mut self, depth: usize, mut arguments: Vec<Value>) -> Run<Value> {
        let (own, frame) = self.calls.loop_bodies[depth].clone();
        if self.store.len() < frame.slot(own.locals.end) {
            return super::unread("an iterator that is recursive");
        }
        self.store[frame.slot(own.element)] = arguments.remove(0);
        let slots = self.store.len();
        let (mut value, mut flow) =
            self.step_of_loop(|this| this.eval(&own.body, &frame).and_then(|_| done(true)))?;
        while let Some(index) = flow.exits.iter().position(|exit| exit.label != PANIC) {
            let mut exit = flow.exits.remove(index);
            let value_of_jump = std::mem::replace(&mut exit.value, Value::Term(Term::FALSE));
            exit.store[frame.slot(own.pending)] =
                Value::parts(Tag::Jump(exit.label), vec![value_of_jump]);
            value = Some(self.land(exit, value, &mut flow));
            self.store.truncate(slots);
        }
        if value.is_some() {
            self.store[frame.slot(own.locals.start)..frame.slot(own.locals.end)].fill(Value::Unset);
        }
        self.absorb(value, flow)
    }

    /// Takes each element off the list at `place` and gives it to `sink`, until that says to stop.
    /// The result says whether it never did.
    pub(super) fn each(
        &mut self,
        place: &Value,
        is_backward: bool,
        sink: &dyn Fn(&mut Lowering, Value) -> Run<Value>,
    ) -> Run<Value> {
        let list = self.load(place)?;
        let is_first = self.is(1, &list)?;
        if is_first == Term::FALSE {
            return done(true);
        }
        if let Some((condition, sides)) = self.as_choice(&list) {
            let on = |this: &mut Lowering, side: &Value| {
                this.assign(place, side).and_then(|()| this.each(place, is_backward, sink))
            };
            return self.branch(condition, |this| on(this, &sides[0]), |this| on(this, &sides[1]));
        }
        if is_first == Term::TRUE && !is_backward {
            let goes_on = self.take_first(place, sink)?;
            self.nesting += 1;
            let rest = self.branch(goes_on, |this| this.each(place, false, sink), |_| done(false));
            self.nesting -= 1;
            return rest;
        }
        let (label, list) = (self.new_labels(), self.term(&list)?);
        self.assign(place, &Value::Term(list))?;
        let before = self.store.clone();
        let Some(empty) = self.empty(self.problem.program.sort(list)) else {
            return super::unread("this loop");
        };
        let (mut summary, general) = self.summarise(&(0..0), &mut |this| {
            let list = this.load(place)?;
            let is_first = this.is(1, &list)?;
            let step = |this: &mut Lowering| {
                let goes_on = this.take_first(place, sink)?;
                this.branch(
                    goes_on,
                    |_| Ok(Value::Unset),
                    |this| this.jump(label + 1, Value::Unset),
                )
            };
            this.branch(is_first, step, |this| {
                this.assign(place, &Value::Term(empty))
                    .and_then(|()| this.jump(label, Value::Unset))
            })
        })?;
        self.store = general;
        let walked = self.load(place)?;
        let program = &mut self.problem.program;
        summary.list = summary
            .carried
            .iter()
            .find(|state| {
                Value::Term(state.variable) == walked
                    && state.next == program.field(1, 1, state.variable)
            })
            .map(|state| state.variable);
        summary.is_backward = is_backward;
        // The end of the list comes last, so that its condition is that no other exit was taken.
        summary.flow.exits.arrange_by_key(|exit| exit.label == label);
        let finals = self.closed_forms(&summary)?;
        if is_backward
            && (summary.list.is_none()
                || !summary.cursors.is_empty()
                || summary.flow.exits.len() > 1
                || finals.len() + 1 < summary.carried.len())
        {
            self.store = before;
            return self.each_of_reversed(place, list, sink);
        }
        self.labelled(label + 2, |this| {
            this.labelled(label + 1, |this| {
                this.labelled(label, |this| this.finish(&summary, &finals))?;
                this.jump(label + 2, Value::Term(Term::TRUE))
            })?;
            done(false)
        })
    }

    fn as_choice(&self, value: &Value) -> Option<(Term, [Value; 2])> {
        match value {
            Value::Choice(condition, sides) => Some((*condition, (**sides).clone())),
            Value::Term(term) => {
                let node = self.problem.program.node(*term);
                (node.op == Op::If)
                    .then(|| (node.args[0], [1, 2].map(|side| Value::Term(node.args[side]))))
            }
            _ => None,
        }
    }

    fn each_of_reversed(
        &mut self,
        place: &Value,
        list: Term,
        sink: &dyn Fn(&mut Lowering, Value) -> Run<Value>,
    ) -> Run<Value> {
        let reversed = self.reversed(list)?;
        self.assign(place, &Value::Term(reversed))?;
        let finished = self.each(place, false, sink)?;
        let rest = self.load(place)?;
        let rest = self.term(&rest).and_then(|rest| self.reversed(rest))?;
        self.assign(place, &Value::Term(rest)).map(|()| finished)
    }

    fn take_first(
        &mut self,
        place: &Value,
        sink: &dyn Fn(&mut Lowering, Value) -> Run<Value>,
    ) -> Run<Term> {
        let list = self.load(place)?;
        let (first, rest) =
            (self.part(&list, &Step::Field(1, 0))?, self.part(&list, &Step::Field(1, 1))?);
        self.assign(place, &rest)?;
        let goes_on = sink(self, first)?;
        self.term_at(&goes_on, Some(Sort::Bool))
    }

    /// Counts from 0 at `counter` to the length of a list by walking that list, so that indexing it
    /// by the count is seen to give a part of it.
    pub(super) fn each_index(&mut self, counter: &Value, length: Term, sink: &Value) -> Run<Value> {
        let list = self.measured_list(length).ok_or(Stop::Diverged)?;
        let slot = self.store.len();
        self.store.push(Value::Term(list));
        let finished = self.each(&Value::slot(slot), false, &|this, element| {
            let index = this.load(counter).and_then(|index| this.term(&index))?;
            let next = this.problem.program.sum(1, &[(index, 1)]);
            this.assign(counter, &Value::Term(next))?;
            this.lists.facts.elements.push((list, index, element));
            let goes_on = this.apply(sink, vec![Value::Term(index)]);
            this.lists.facts.elements.pop();
            goes_on
        });
        self.store.truncate(slot);
        finished
    }
}
