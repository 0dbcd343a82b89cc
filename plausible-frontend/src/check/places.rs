//! Places: fields, indexing, derefs and borrows.

use super::Checker;
use super::tree::{Callee, Expr, Kind, Local};
use crate::index::Crate;
use crate::syntax::Token;
use crate::syntax::ast;
use crate::types::{Answer, Goal, Head, Ty, fields_of, has_stand_in, impls_for_head, trait_impls};
use crate::unread::{Read, Unread};
use std::rc::Rc;

const MAX_DEREFS: usize = 12;

impl Checker {
    pub(super) fn as_place(&mut self, expr: Expr) -> Expr {
        if expr.is_place() {
            expr
        } else {
            Expr { ty: expr.ty.clone(), kind: Kind::Temporary(self.new_local(), Box::new(expr)) }
        }
    }

    pub(super) fn borrow(&mut self, of: Expr, is_mut: bool) -> Expr {
        let of = if is_mut { self.as_place(of) } else { of };
        if is_mut {
            self.note_changed(&of);
        }
        Expr { ty: of.ty.borrowed(is_mut), kind: Kind::Borrow(is_mut, Box::new(of)) }
    }

    pub(super) fn note_used(&mut self, local: Local, is_changed: bool) {
        for (_, captures) in self.capturing.iter_mut().filter(|(first, _)| local < *first) {
            match captures.iter_mut().find(|(own, _)| *own == local) {
                Some((_, changed)) => *changed |= is_changed,
                None => captures.push((local, is_changed)),
            }
        }
    }

    /// A `&mut` as rustc passes it on: borrowed again, and not moved. That decides what a closure
    /// captures, and picks `DerefMut` and `IndexMut` on the way to it.
    pub(super) fn reborrowed(&mut self, expr: Expr) -> Expr {
        let ty = self.solver.shallow(&expr.ty);
        let matters = expr.is_overloaded() || (expr.is_place() && !self.capturing.is_empty());
        if ty.head != Head::RefMut || !matters {
            return expr;
        }
        self.borrow(Expr { kind: Kind::Deref(Box::new(expr)), ty: ty.args[0].clone() }, true)
    }

    /// Behind a reference, it is not the variable itself that changes, unless its own code leads there.
    pub(super) fn note_changed(&mut self, place: &Expr) {
        match &place.kind {
            Kind::Local(local) => self.note_used(*local, true),
            Kind::Deref(base)
                if self.solver.shallow(&base.ty).is_reference() && !base.is_overloaded() => {}
            Kind::Field(base, _)
            | Kind::Deref(base)
            | Kind::Unsize(base)
            | Kind::Overloaded(_, base, ..) => self.note_changed(base),
            _ => {}
        }
    }

    /// Whether the trait of `std` with this name may be implemented at these arguments.
    pub(super) fn implements(&mut self, name: &str, args: &[Ty]) -> Read<bool> {
        self.may_hold(Goal::Implements(Crate::std_item(name), args.into()))
    }

    pub(super) fn may_hold(&mut self, goal: Goal) -> Read<bool> {
        let answer = self.solver.probe(|solver| {
            solver.pending.push(goal);
            solver.evaluate(0)
        })?;
        Ok(answer != Answer::No)
    }

    /// A method of a trait of `std`, at these arguments.
    pub(super) fn std_method(&mut self, of: &str, name: &str, args: Vec<Ty>) -> Read<Callee> {
        let method =
            Crate::std_item(of).member(name, false)?.ok_or_else(|| Unread::not_found(name))?;
        self.callee(&method, args, &ast::Arguments::default())
    }

    /// Fails if one is written for it, on a condition that is not decided.
    fn has_deref(&mut self, ty: &Ty) -> Read<bool> {
        let (args, earlier) = (std::slice::from_ref(ty), self.solver.gap.take());
        let answer = self.implements("Deref", args);
        let is_written = || impls_for_head("Deref", ty).is_ok_and(|all| !all.is_empty());
        match (answer, std::mem::replace(&mut self.solver.gap, earlier)) {
            (Err(why), _) | (Ok(false), Some(why)) if is_written() => Err(why),
            (answer, _) => Ok(answer == Ok(true)),
        }
    }

    /// The type, and then each that `*` leads to from it.
    pub(super) fn derefs(&mut self, ty: &Ty) -> Read<Vec<Ty>> {
        let mut steps = vec![self.current(ty)?];
        loop {
            if steps.len() > MAX_DEREFS {
                return Err(Unread::construct("so many pointers in a row"));
            }
            let last = &steps[steps.len() - 1].clone();
            let may_be_overloaded = last.item().is_some_and(|item| !item.is_std())
                || matches!(last.head, Head::Parameter(_) | Head::Projection(_) | Head::Hidden(..));
            let target = match last.target() {
                Some(target) => target,
                None if may_be_overloaded && self.has_deref(last)? => {
                    self.overloaded_target(last)?
                }
                None => break,
            };
            let target = self.current(&target)?;
            // Where two types coerce to each other, the order of checking would decide between them.
            let may_be_another = target == *last && has_stand_in(&self.solver.resolved(last));
            if may_be_another || steps[..steps.len() - 1].contains(&target) {
                return Err(Unread::construct("a `Deref` that leads back to an earlier type"));
            }
            let is_fixed = target == *last;
            steps.push(target);
            if is_fixed {
                break;
            }
        }
        Ok(steps)
    }

    fn overloaded_target(&mut self, ty: &Ty) -> Read<Ty> {
        self.solver.ensure_deref_settles_nothing(ty)?;
        let deref = Crate::std_item("Deref");
        let target = crate::types::associated_type(&deref, std::slice::from_ref(ty), "Target", 0)?;
        Ok(self.solver.normalized(&target.unwrap_or(Head::Error.into())))
    }

    /// `expr`, whose type is the first of these steps, taken to the last.
    pub(super) fn follow(&mut self, mut expr: Expr, steps: &[Ty]) -> Read<Expr> {
        for pair in steps.windows(2) {
            let base = Box::new(self.as_place(expr));
            let kind = match &pair[0] {
                array if array.head == Head::Array => Kind::Unsize(base),
                ty if ty.target().is_some() => Kind::Deref(base),
                ty => Kind::Overloaded(
                    self.std_method("Deref", "deref", vec![ty.clone()])?,
                    base,
                    None,
                    self.origin(None),
                    self.new_local(),
                ),
            };
            expr = Expr { kind, ty: pair[1].clone() };
        }
        Ok(expr)
    }

    /// The steps of a method call or an index, where an array at the end becomes a slice.
    pub(super) fn unsizing_derefs(&mut self, ty: &Ty) -> Read<Vec<Ty>> {
        let mut steps = self.derefs(ty)?;
        steps.extend(
            steps
                .last()
                .filter(|last| last.head == Head::Array)
                .map(|array| Ty::new(Head::Slice, [array.args[0].clone()])),
        );
        Ok(steps)
    }

    /// The position and the type of a field.
    pub(super) fn field_of(
        &mut self,
        ty: &Ty,
        variant: usize,
        name: &str,
    ) -> Read<Option<(usize, Ty)>> {
        let Some(item) = ty.item() else {
            let index = name.parse().ok().filter(|_| ty.head == Head::Tuple);
            return Ok(index.and_then(|index: usize| Some((index, ty.args.get(index)?.clone()))));
        };
        let fields = &item.header()?.variants[variant].fields;
        let Some(index) = fields.iter().position(|field| field.name.as_deref() == Some(name))
        else {
            return Ok(None);
        };
        self.found.opened.push(item.clone());
        Ok(Some((index, self.solver.instantiate(&fields_of(item)?[variant][index], &ty.args))))
    }

    pub(super) fn field(&mut self, base: &ast::Expr, name: &str) -> Read<Expr> {
        let base = self.inferred(base);
        let steps = self.derefs(&base.ty)?;
        for (count, step) in steps.iter().enumerate() {
            self.known(step)?;
            let item = step.item();
            if item.is_some_and(|item| item.kind() == ast::ItemKind::Enum) {
                continue;
            }
            let Some((index, ty)) = self.field_of(step, 0, name)? else { continue };
            if item.is_none_or(|item| {
                item.header().is_ok_and(|header| {
                    item.scope.shows(&header.variants[0].fields[index].visibility, &self.site.scope)
                })
            }) {
                let base = self.follow(base, &steps[..=count])?;
                return Ok(Expr { kind: Kind::Field(Box::new(self.as_place(base)), index), ty });
            }
        }
        Err(Unread::construct(format!(
            "the field `{name}` of `{}`",
            self.solver.resolved(&steps[steps.len() - 1])
        )))
    }

    /// Fails if a condition decides between indexing the first of these steps and a later one.
    fn ensure_index_is_uncontested(&mut self, steps: &[Ty], key: &Ty) -> Read<()> {
        let args = [self.solver.resolved(&steps[0]), key.clone()];
        for item in trait_impls(&Crate::std_item("Index"), &args, &self.solver.nearby)? {
            if steps.len() > 1 && self.solver.may_hang_on_condition(&item, &args)? {
                return Err(Unread::untyped("which `impl Index` is meant"));
            }
        }
        Ok(())
    }

    /// No user may give a `Vec` such a key, and the model leaves it to the slice.
    fn is_key_of_slice(&mut self, key: &Ty) -> Read<bool> {
        let key = self.current(key)?;
        Ok(self.solver.is_integer(&key) || key.std_name().starts_with("Range"))
    }

    pub(super) fn index(
        &mut self,
        base: &ast::Expr,
        index: &ast::Expr,
        text: &Rc<[Token]>,
    ) -> Read<Expr> {
        let (base, index) = (self.inferred(base), self.inferred(index));
        let steps = self.unsizing_derefs(&base.ty)?;
        for (count, step) in steps.iter().enumerate() {
            self.known(step)?;
            if step.std_name() == "Vec" && self.is_key_of_slice(&index.ty)? {
                continue;
            }
            let key = self.fresh();
            self.ensure_index_is_uncontested(&steps[count..], &key)?;
            if !self.implements("Index", &[step.clone(), key.clone()])? {
                continue;
            }
            if step.head == Head::Slice && self.solver.is_integer(&index.ty) {
                self.equate(&key, &Head::Int(crate::types::Int::USIZE).into())?;
            }
            let callee = self.std_method("Index", "index", vec![step.clone(), key.clone()])?;
            let (_, result) = self.signature(&callee)?;
            self.solver.settle()?;
            let (base, index) = (self.follow(base, &steps[..=count])?, self.coerce(index, &key)?);
            let kind = Kind::Overloaded(
                callee,
                Box::new(self.as_place(base)),
                Some(Box::new(index)),
                self.origin(Some(text)),
                self.new_local(),
            );
            return Ok(Expr { kind, ty: result.args[0].clone() });
        }
        Err(Unread::construct(format!("indexing `{}`", self.solver.resolved(&steps[0]))))
    }
}
