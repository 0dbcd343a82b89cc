//! Evaluating expressions and places.

use super::sorts::concrete;
use super::values::{Step, Tag, Value};
use super::{Frame, Instance, Lowering, MAX_NESTING, MAX_STEPS, MAX_WORK, Run, unread};
use crate::check::tree::{Callee, Expr, Kind, Local, Origin};
use crate::index::Crate;
use crate::types::{Head, Ty};
use crate::unread::Unread;
use plausible_lean::CollectVec;
use plausible_prover::kernel::{Op, Sort, Term};
use std::rc::Rc;

impl Instance {
    pub(super) fn ty(&self, ty: &Ty) -> Run<Ty> {
        Ok(concrete(&self.body.ty(ty).instantiate(&self.args))?)
    }
}

impl Frame {
    pub(super) fn ty(&self, ty: &Ty) -> Run<Ty> {
        self.instance.ty(ty)
    }

    pub(super) fn slot(&self, local: Local) -> usize {
        self.base + local - self.first
    }

    pub(super) fn place(&self, local: Local) -> Value {
        self.captured
            .iter()
            .find(|captured| captured.0 == local)
            .map_or_else(|| Value::slot(self.slot(local)), |captured| captured.1.clone())
    }
}

impl Lowering {
    pub(super) fn eval(&mut self, expr: &Expr, frame: &Rc<Frame>) -> Run<Value> {
        if expr.is_overloaded() && frame.instance.body.ty(&expr.ty).head == Head::RefMut {
            return unread("this use of a `&mut` behind an index or a `Deref`");
        }
        self.read(expr, frame)
    }

    /// The value of an expression, which stays where it is.
    fn read(&mut self, expr: &Expr, frame: &Rc<Frame>) -> Run<Value> {
        self.steps += 1;
        let program = &self.problem.program;
        if self.steps > MAX_STEPS
            || self.nesting > MAX_NESTING
            || program.work > MAX_WORK
            || program.faulty
        {
            return Err(Unread::TOO_LARGE.into());
        }
        self.nesting += 1;
        let value = match &expr.kind {
            Kind::Sequence(steps) => {
                steps.iter().try_fold(Value::Unset, |_, step| self.eval(step, frame))
            }
            Kind::If(condition, yes, no) => self.truth(condition, frame).and_then(|condition| {
                self.watch_untaken(condition, [yes, no], frame)?;
                self.branch(condition, |this| this.eval(yes, frame), |this| this.eval(no, frame))
            }),
            Kind::Call(callee, arguments, origin) => self
                .all(arguments, frame)
                .and_then(|arguments| self.call_from(callee, arguments, origin, frame)),
            Kind::Match(scrutinee, arms) => self.matches(scrutinee, arms, frame),
            Kind::Labelled(label, body) => {
                self.labelled(frame.labels + label, |this| this.eval(body, frame))
            }
            Kind::Borrow(false, of) => self.read(of, frame),
            _ => self.by_kind(expr, frame),
        };
        // Every value is noted, so a term is seen at its own type before a conversion gives it another.
        value.iter().for_each(|value| self.note_number(value, &expr.ty, frame));
        self.nesting -= 1;
        value
    }

    pub(super) fn all(&mut self, exprs: &[Expr], frame: &Rc<Frame>) -> Run<Vec<Value>> {
        exprs.iter().map(|expr| self.eval(expr, frame)).try_collect_vec()
    }

    pub(super) fn truth(&mut self, expr: &Expr, frame: &Rc<Frame>) -> Run<Term> {
        let value = self.eval(expr, frame)?;
        self.term_at(&value, Some(Sort::Bool))
    }

    /// Runs some code in the name of an operation, if that is the user's own.
    pub(super) fn at<T>(
        &mut self,
        origin: &Origin,
        code: impl FnOnce(&mut Lowering) -> Run<T>,
    ) -> Run<T> {
        if origin.place.file.is_empty() {
            return code(self);
        }
        let outer = std::mem::replace(&mut self.origin, origin.clone());
        let result = code(self).map_err(|stop| {
            if let super::Stop::Unread(unread) = stop {
                unread.at(&origin.place).into()
            } else {
                stop
            }
        });
        self.origin = outer;
        result
    }

    fn by_kind(&mut self, expr: &Expr, frame: &Rc<Frame>) -> Run<Value> {
        Ok(match &expr.kind {
            Kind::Int(value) => self.literal(*value, &frame.ty(&expr.ty)?)?,
            Kind::Bool(truth) => Value::Term(Term::truth(*truth)),
            Kind::Text(text) => {
                Value::Term(self.problem.program.make(&Op::Text(text.clone()), &[], Sort::Text))
            }
            // rustc saw the block diverge, so the model must too.
            Kind::Arbitrary => return self.panic(),
            Kind::Local(local) => self.load(&frame.place(*local))?,
            Kind::Temporary(local, value) => {
                let value = self.eval(value, frame)?;
                self.empty_borrows += usize::from(value.holds_empty_array());
                self.store[frame.slot(*local)] = value.clone();
                value
            }
            Kind::Field(..) | Kind::Deref(_) | Kind::Unsize(_) => self.projection(expr, frame)?,
            Kind::Overloaded(callee, base, index, origin, _) => {
                let place = self.place(base, false, frame)?;
                let whole = self.load(&place)?;
                let copied = if base.is_overloaded() { self.store.clone() } else { Vec::new() };
                let index = index.as_ref().map(|own| self.steady_index(own, frame)).transpose()?;
                // An array would be seen as it is now, and anything else as it was.
                if self.has_changed_since(&copied) || self.load(&place)? != whole {
                    return unread("an index that may change what it indexes");
                }
                let arguments = std::iter::once(whole).chain(index).collect_vec();
                self.call_from(callee, arguments, origin, frame)?
            }
            Kind::Borrow(_, of) => self.place(of, true, frame)?,
            Kind::Build(variant, fields, base) => {
                self.build(&frame.ty(&expr.ty)?, *variant, fields, base.as_deref(), frame)?
            }
            Kind::Repeat(element) => {
                let (element, ty) = (self.eval(element, frame)?, frame.ty(&expr.ty)?);
                Value::data(&ty, 0, vec![element; self.variants(&ty)?[0].fields.len()])
            }
            Kind::List(elements) => {
                Value::list(&frame.ty(&expr.ty)?.args[0], self.all(elements, frame)?)
            }
            Kind::Constructor(variant) => Value::parts(
                Tag::Constructor(frame.ty(&expr.ty)?.args[1].clone(), *variant),
                Vec::new(),
            ),
            Kind::Function(callee) => {
                Value::parts(Tag::Function(self.resolved_in(callee, frame)?), Vec::new())
            }
            Kind::Closure(index) => self.closure(*index, frame)?,
            Kind::Apply(callee, arguments) => self.apply_to(callee, arguments, frame)?,
            Kind::Cast(operand, origin) => {
                let value = self.eval(operand, frame)?;
                self.at(origin, |this| {
                    this.cast(&value, &frame.ty(&operand.ty)?, &frame.ty(&expr.ty)?)
                })?
            }
            Kind::Assign(place, value) => {
                let (value, place) = (self.eval(value, frame)?, self.place(place, true, frame)?);
                self.assign(&place, &value).map(|()| Value::unit())?
            }
            Kind::Update(callee, place, value, origin) => {
                // Between primitives the right side runs first, and otherwise the left.
                let types = [place, value].map(|side| frame.instance.body.ty(&side.ty));
                let is_primitive = types.iter().all(|ty| ty.is_scalar() || ty.is_float());
                let early = is_primitive.then(|| self.eval(value, frame)).transpose()?;
                let arguments = vec![
                    self.place(place, true, frame)?,
                    early.map_or_else(|| self.eval(value, frame), Ok)?,
                ];
                let old = self.load(&arguments[0])?;
                self.note_number(&old, &place.ty, frame);
                self.call_from(callee, arguments, origin, frame)?
            }
            Kind::Let(pattern, scrutinee) => Value::Term(self.binds(pattern, scrutinee, frame)?),
            Kind::Loop(locals, body) => {
                self.repeat(frame.slot(locals.start)..frame.slot(locals.end), body, frame)?
            }
            Kind::For(own) => self.for_loop(own, frame)?,
            Kind::Jump(label, value) => {
                let value = self.eval(value, frame)?;
                self.jump(frame.labels + label, value)?
            }
            Kind::Panic(origin) => self.at(origin, Lowering::panic)?,
            Kind::Observe(side, value) => {
                let value = self.eval(value, frame)?;
                self.observed.resize(self.observed.len().max(side + 1), None);
                self.observed[*side] = self.term(&value).ok();
                value
            }
            Kind::Sequence(_)
            | Kind::If(..)
            | Kind::Call(..)
            | Kind::Match(..)
            | Kind::Labelled(..) => self.read(expr, frame)?,
        })
    }

    /// Whether a slot that had a value in this earlier store now has another.
    pub(super) fn has_changed_since(&self, earlier: &[Value]) -> bool {
        earlier.iter().zip(&self.store).any(|(old, new)| *old != Value::Unset && old != new)
    }

    fn note_number(&mut self, value: &Value, ty: &Ty, frame: &Frame) {
        if let Value::Term(term) = value
            && matches!(self.problem.program.node(*term).op, Op::Var(_))
            && self.problem.program.sort(*term) == Sort::Int
            && let Some(int) = frame.ty(ty).ok().and_then(|ty| super::sorts::erased(&ty).int())
        {
            let known = self.numbers.entry(*term).or_insert(int);
            *known = if known.is_signed { *known } else { int };
        }
    }

    fn projection(&mut self, expr: &Expr, frame: &Rc<Frame>) -> Run<Value> {
        match &expr.kind {
            Kind::Field(base, index) => {
                let base = self.read(base, frame)?;
                self.part(&base, &Step::Field(0, *index))
            }
            Kind::Unsize(base) => {
                let array = self.read(base, frame)?;
                self.part(&array, &Step::AsList(frame.ty(&base.ty)?))
            }
            Kind::Deref(base) => {
                let value = self.read(base, frame)?;
                if frame.instance.body.ty(&base.ty).head == Head::RefMut {
                    self.load(&value)
                } else {
                    Ok(value)
                }
            }
            _ => self.read(expr, frame),
        }
    }

    /// A pointer to a place. `is_changed` picks `DerefMut` and `IndexMut` on the way.
    pub(super) fn place(&mut self, expr: &Expr, is_changed: bool, frame: &Rc<Frame>) -> Run<Value> {
        match &expr.kind {
            Kind::Local(local) => Ok(frame.place(*local)),
            Kind::Temporary(local, _) => {
                self.read(expr, frame).map(|_| Value::slot(frame.slot(*local)))
            }
            Kind::Field(base, index) => {
                Ok(self.place(base, is_changed, frame)?.then(&Step::Field(0, *index)))
            }
            Kind::Unsize(base) => {
                Ok(self.place(base, is_changed, frame)?.then(&Step::AsList(frame.ty(&base.ty)?)))
            }
            Kind::Deref(base) => {
                let head = frame.instance.body.ty(&base.ty).head;
                let place = self.place(base, is_changed && head != Head::Ref, frame)?;
                if head == Head::RefMut { self.load(&place) } else { Ok(place) }
            }
            Kind::Overloaded(callee, base, index, origin, _) if is_changed => {
                let (of, name) = if index.is_some() {
                    ("IndexMut", "index_mut")
                } else {
                    ("DerefMut", "deref_mut")
                };
                let item =
                    Crate::std_item(of).member(name, false)?.ok_or(Unread::not_found(name))?;
                let callee = self.resolve(Callee {
                    item,
                    args: callee.args.iter().map(|arg| frame.ty(arg)).collect::<Run<_>>()?,
                })?;
                let arguments = [
                    Some(self.place(base, true, frame)?),
                    index.as_ref().map(|index| self.steady_index(index, frame)).transpose()?,
                ];
                self.at(origin, |this| {
                    this.call(&callee, arguments.into_iter().flatten().collect_vec())
                })
            }
            Kind::Overloaded(.., temporary) => {
                let (value, slot) = (self.read(expr, frame)?, frame.slot(*temporary));
                self.store[slot] = value;
                Ok(Value::slot(slot))
            }
            _ => unread("this place"),
        }
    }

    /// rustc follows the pointers that lead to an array only after its index has run.
    fn steady_index(&mut self, index: &Expr, frame: &Rc<Frame>) -> Run<Value> {
        let before = self.store.clone();
        let value = self.eval(index, frame)?;
        let is_redirected = |(old, new): (&Value, &Value)| {
            old != new && old.points_from(0) && old.pointers() != new.pointers()
        };
        match before.iter().zip(&self.store).any(is_redirected) {
            true => unread("an index that may change what it indexes"),
            false => Ok(value),
        }
    }

    fn build(
        &mut self,
        ty: &Ty,
        variant: usize,
        fields: &[(usize, Expr)],
        base: Option<&Expr>,
        frame: &Rc<Frame>,
    ) -> Run<Value> {
        self.note_made(ty)?;
        let count =
            if base.is_some() { self.variants(ty)?[variant].fields.len() } else { fields.len() };
        let mut values = vec![None; count];
        for (index, field) in fields {
            values[*index] = Some(self.eval(field, frame)?);
        }
        let base = base.map(|base| self.eval(base, frame)).transpose()?.unwrap_or_default();
        let field = |(index, value): (usize, Option<Value>)| {
            value.map_or_else(|| self.part(&base, &Step::Field(variant, index)), Ok)
        };
        Ok(Value::data(ty, variant, values.into_iter().enumerate().map(field).try_collect_vec()?))
    }
}
