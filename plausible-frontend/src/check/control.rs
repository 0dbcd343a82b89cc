//! Blocks, branches, loops and jumps.

use super::expressions::Expect;
use super::tree::{Arm, Binding, Expr, For, Kind, Label, Pattern};
use super::{Checker, choice, sequence, unit};
use crate::index::Expansion;
use crate::syntax::ast::{self, ExprKind, Statement};
use crate::syntax::{Delimiter, Group, Name, Parser};
use crate::types::{Head, Ty};
use crate::unread::{Read, Unread};
use std::rc::Rc;

/// Something that can be jumped out of.
pub(super) struct Target {
    name: Option<Name>,
    leaves: Label,
    /// For a loop, what `continue` leaves.
    goes_on: Option<Label>,
    ty: Ty,
    is_left: bool,
}

impl Target {
    pub(super) fn function(leaves: Label, result: &Ty) -> Target {
        Target { name: None, leaves, goes_on: None, ty: result.clone(), is_left: false }
    }
}

pub(super) fn jump(label: Label, value: Expr) -> Expr {
    Expr { kind: Kind::Jump(label, Box::new(value)), ty: Head::Never.into() }
}

fn labelled(label: Label, body: Expr, ty: Ty) -> Expr {
    Expr { kind: Kind::Labelled(label, Box::new(body)), ty }
}

impl Checker {
    /// The type that all branches are coerced to.
    fn joined(&mut self, expect: Expect<'_>) -> Ty {
        match expect {
            Expect::Coerced(ty) if !self.solver.is_unknown(ty) => ty.clone(),
            Expect::Like(ty) if self.solver.shallow(ty).is_reference() => ty.clone(),
            _ => self.fresh(),
        }
    }

    /// Whether rustc expects nothing of a branch, not even the type of an earlier one.
    fn leaves_branches_free(&self, expect: Expect<'_>) -> bool {
        expect.ty().is_none_or(|ty| self.solver.is_unknown(ty))
    }

    fn is_unit_expected(&self, expect: Expect<'_>) -> bool {
        matches!(expect, Expect::Coerced(ty) if self.solver.shallow(ty) == Ty::unit())
    }

    /// A branch, and whether it diverges.
    fn branch(&mut self, expr: &ast::Expr, ty: &Ty, is_free: bool) -> (Expr, bool) {
        let checked = self.expr(expr, if is_free { Expect::Nothing } else { Expect::Coerced(ty) });
        let diverges = self.solver.shallow(&checked.ty).head == Head::Never;
        let coerced = self.coerce(checked, ty).map_err(|unread| unread.at(&expr.place));
        (self.recover(coerced), diverges)
    }

    pub(super) fn conditional(
        &mut self,
        condition: &ast::Expr,
        yes: &ast::Expr,
        no: Option<&ast::Expr>,
        expect: Expect<'_>,
    ) -> Read<Expr> {
        let ty = if no.is_some() { self.joined(expect) } else { Ty::unit() };
        let is_free = no.is_some() && self.leaves_branches_free(expect);
        let scope = self.names.variables.len();
        let condition = self.coerced(condition, &Head::Bool.into());
        let (yes, first_diverges) = self.branch(yes, &ty, is_free);
        self.names.variables.truncate(scope);
        let (no, second_diverges) = no.map_or((unit(), false), |no| self.branch(no, &ty, is_free));
        Ok(choice(
            condition,
            yes,
            no,
            if first_diverges && second_diverges { Head::Never.into() } else { ty },
        ))
    }

    pub(super) fn matches(
        &mut self,
        scrutinee: &ast::Expr,
        arms: &[ast::Arm],
        expect: Expect<'_>,
    ) -> Read<Expr> {
        let scrutinee = self.inferred(scrutinee);
        let scrutinee = self.as_place(scrutinee);
        let (ty, scope) = (self.joined(expect), self.names.variables.len());
        let is_free = self.leaves_branches_free(expect);
        // rustc checks every pattern before any arm.
        let mut patterns = Vec::new();
        for arm in arms {
            if self.site.scope.krate.keeps(&arm.attributes)? {
                patterns.push((
                    arm,
                    self.whole_pattern(&arm.pattern, &scrutinee.ty),
                    self.names.variables.split_off(scope),
                ));
            }
        }
        let (mut checked, mut all_diverge) = (Vec::new(), true);
        for (arm, pattern, variables) in patterns {
            if pattern.borrows_mutably() {
                self.note_changed(&scrutinee);
            }
            self.names.variables.extend(variables);
            let guard = arm.guard.as_ref().map(|guard| self.coerced(guard, &Head::Bool.into()));
            let (body, diverges) = self.branch(&arm.body, &ty, is_free);
            self.names.variables.truncate(scope);
            all_diverge &= diverges;
            checked.push(Arm { pattern, guard, body });
        }
        Ok(Expr {
            kind: Kind::Match(Box::new(scrutinee), checked),
            ty: if all_diverge { Head::Never.into() } else { ty },
        })
    }

    /// Whether `value` matches. The pattern's variables stay in scope.
    pub(super) fn matching(&mut self, pattern: &ast::Pattern, value: Expr) -> Read<Expr> {
        let place = self.as_place(value);
        let pattern = self.whole_pattern(pattern, &place.ty);
        if pattern.borrows_mutably() {
            self.note_changed(&place);
        }
        Ok(Expr { kind: Kind::Let(Box::new(pattern), Box::new(place)), ty: Head::Bool.into() })
    }

    pub(super) fn block(
        &mut self,
        name: Option<&Name>,
        braces: &Rc<Group>,
        expect: Expect<'_>,
    ) -> Read<Expr> {
        let inner = self.site.block(braces);
        if !Rc::ptr_eq(&inner.scope, &self.site.scope) {
            inner.scope.ensure_items_do_not_run()?;
        }
        let (outer, scope) = (std::mem::replace(&mut self.site, inner), self.names.variables.len());
        let checked = match name {
            None => self.statements(braces, expect),
            Some(name) => {
                let (leaves, ty) = (self.new_label(), self.joined(expect));
                self.targets
                    .push(Target { name: Some(name.clone()), ..Target::function(leaves, &ty) });
                // A cast gives its type to the last value, and through that to each `break`.
                let last = if let Expect::Cast(_) = expect { expect } else { Expect::Coerced(&ty) };
                let body = self.statements(braces, last).and_then(|body| self.coerce(body, &ty));
                self.targets.pop();
                body.map(|body| labelled(leaves, body, ty))
            }
        };
        self.names.variables.truncate(scope);
        self.site = outer;
        checked
    }

    /// The statements in a group, with those that macros write in their places.
    fn flattened(&mut self, group: &Rc<Group>, depth: u32, all: &mut Vec<Statement>) -> Read<()> {
        let mut parser = Parser::new(group.tokens());
        if !self.site.scope.krate.keeps(&parser.inner_attributes())? || depth > 64 {
            return Err(Unread::construct("this block"));
        }
        let mut statements = parser.statements()?.into_iter().peekable();
        while let Some((attributes, statement)) = statements.next() {
            if !self.site.scope.krate.keeps(&attributes)? {
                continue;
            }
            let is_last = statements.peek().is_none();
            if let Statement::Expr(
                ast::Expr { kind: ExprKind::Macro(path, input), .. },
                has_semicolon,
            ) = &statement
                && (*has_semicolon || !is_last || depth > 0 || input.delimiter == Delimiter::Brace)
                && let Ok(Expansion::Tokens(tokens)) = self.site.expand(path, input, true)
            {
                self.flattened(&tokens, depth + 1, all)?;
                if let Some(Statement::Expr(_, ends)) = all.last_mut() {
                    *ends |= *has_semicolon;
                }
            } else {
                all.push(statement);
            }
        }
        Ok(())
    }

    pub(super) fn statements(&mut self, group: &Rc<Group>, expect: Expect<'_>) -> Read<Expr> {
        let mut all = Vec::new();
        self.flattened(group, 0, &mut all)?;
        let tail = all.pop_if(|last| matches!(last, Statement::Expr(_, false)));
        let (mut checked, mut diverges) = (Vec::new(), false);
        for statement in &all {
            let step = match statement {
                Statement::Item => unit(),
                Statement::Let { pattern, ty, value, otherwise } => {
                    let declared = self.declare(pattern, ty, value.as_ref(), otherwise.as_ref());
                    self.recover(declared)
                }
                Statement::Expr(expr, true) => self.inferred(expr),
                // Any other type means that rustc took it for the value of the block.
                Statement::Expr(expr, false) => {
                    let (step, never_ends) = self.branch(expr, &Ty::unit(), false);
                    diverges |= never_ends;
                    step
                }
            };
            diverges |= self.solver.shallow(&step.ty).head == Head::Never;
            checked.push(step);
        }
        checked.push(match tail {
            Some(Statement::Expr(tail, _)) => self.expr(&tail, expect),
            _ if diverges => Expr { kind: Kind::Arbitrary, ty: Head::Never.into() },
            // rustc then leaves the block's type open.
            _ if !self.is_unit_expected(expect)
                && checked.iter().any(|own| self.may_diverge(own)) =>
            {
                return Err(Unread::untyped("the type of a block that may never end"));
            }
            _ => unit(),
        });
        Ok(sequence(checked))
    }

    pub(super) fn declare(
        &mut self,
        pattern: &ast::Pattern,
        written: &ast::Type,
        value: Option<&ast::Expr>,
        otherwise: Option<&ast::Expr>,
    ) -> Read<Expr> {
        let ty = self.ty(written).unwrap_or_else(|unread| {
            self.note(unread);
            Head::Error.into()
        });
        let Some(value) = value else {
            self.whole_pattern(pattern, &ty);
            return Ok(unit());
        };
        let is_free =
            matches!((written, &value.kind), (ast::Type::Inferred, ExprKind::Closure { .. }));
        let checked = self.expr(value, if is_free { Expect::Free } else { Expect::Coerced(&ty) });
        let was_place = checked.is_place();
        let coerced = self.coerce(checked, &ty).map_err(|unread| unread.at(&value.place));
        let value = self.recover(coerced);
        let is_copied = was_place && !value.is_place();
        let otherwise = otherwise.map(|otherwise| self.inferred(otherwise));
        let matches = match pattern {
            // With no `else` it cannot be a constant, though it may be named like one.
            ast::Pattern::Name { name, by_ref: false, also: None, .. }
                if otherwise.is_none()
                    && self.site.scope.lookup_for_pattern(&name.text) == Ok(None) =>
            {
                let name = name.clone();
                self.matching(
                    &ast::Pattern::Name { name, by_ref: false, is_mut: true, also: None },
                    value,
                )?
            }
            _ => self.matching(pattern, value)?,
        };
        // rustc does not coerce what is bound by `ref`, so that leads to the place itself.
        if is_copied && matches!(&matches.kind, Kind::Let(pattern, _) if pattern.borrows()) {
            return Err(Unread::construct("`ref` on a reference whose type is written"));
        }
        Ok(match otherwise {
            Some(otherwise) => choice(matches, unit(), otherwise, Ty::unit()),
            None => sequence(vec![matches, unit()]),
        })
    }

    /// Checks the inside of a loop, which may be left with a value of `ty`.
    fn in_loop(
        &mut self,
        name: Option<&Name>,
        ty: &Ty,
        inside: impl FnOnce(&mut Checker, Label) -> Read<Expr>,
    ) -> Read<(Target, Expr)> {
        let (leaves, goes_on, scope) =
            (self.new_label(), self.new_label(), self.names.variables.len());
        self.targets.push(Target {
            name: name.cloned(),
            goes_on: Some(goes_on),
            ..Target::function(leaves, ty)
        });
        let body = inside(self, leaves);
        self.names.variables.truncate(scope);
        let target = self.targets.pop().ok_or(Unread::TOO_LARGE)?;
        Ok((target, labelled(goes_on, body?, Ty::unit())))
    }

    pub(super) fn repeat(
        &mut self,
        name: Option<&Name>,
        condition: Option<&ast::Expr>,
        body: &ast::Expr,
        expect: Expect<'_>,
    ) -> Read<Expr> {
        let (ty, first) =
            (if condition.is_some() { Ty::unit() } else { self.joined(expect) }, self.locals);
        let (target, body) = self.in_loop(name, &ty, |this, leaves| {
            let condition = condition.map(|condition| this.coerced(condition, &Head::Bool.into()));
            let body = this.coerced(body, &Ty::unit());
            Ok(match condition {
                Some(condition) => choice(condition, body, jump(leaves, unit()), Ty::unit()),
                None => body,
            })
        })?;
        let ty = if target.is_left || condition.is_some() { ty } else { Head::Never.into() };
        Ok(labelled(
            target.leaves,
            Expr { kind: Kind::Loop(first..self.locals, Box::new(body)), ty: ty.clone() },
            ty,
        ))
    }

    pub(super) fn for_loop(
        &mut self,
        name: Option<&Name>,
        pattern: &ast::Pattern,
        source: &ast::Expr,
        body: &ast::Expr,
    ) -> Read<Expr> {
        let source = self.inferred(source);
        let iterator = self.std_call("into_iterator", vec![source])?;
        let element = self.fresh();
        let sink =
            Ty::new(Head::Callable, [Ty::new(Head::Tuple, [element.clone()]), Head::Bool.into()]);
        let each = self.std_method("Iterator", "each", vec![iterator.ty.clone()])?;
        self.equate(&each.args[1], &sink)?;
        self.solver.settle()?;
        let (iterator, pending) = (self.borrow(iterator, true), self.new_local());
        let first = self.new_local();
        let (target, body) = self.in_loop(name, &Ty::unit(), |this, _| {
            let binds = this.matching(pattern, Expr { kind: Kind::Local(first), ty: element })?;
            Ok(sequence(vec![binds, this.coerced(body, &Ty::unit())]))
        })?;
        let kind = Kind::For(Rc::new(For {
            iterator,
            each,
            element: first,
            pending,
            locals: first..self.locals,
            body,
        }));
        Ok(labelled(target.leaves, Expr { kind, ty: Ty::unit() }, Ty::unit()))
    }

    fn target(&self, name: Option<&Name>) -> Read<usize> {
        let is_meant = |target: &Target| {
            if name.is_some() { target.name.as_ref() == name } else { target.goes_on.is_some() }
        };
        self.targets.iter().rposition(is_meant).ok_or(Unread::construct("a jump out of the claim"))
    }

    fn leave_with(&mut self, target: usize, value: Option<&ast::Expr>) -> Read<Expr> {
        let target =
            self.targets.get_mut(target).ok_or(Unread::construct("`return` in a clause"))?;
        target.is_left = true;
        let (label, ty) = (target.leaves, target.ty.clone());
        let value = match value {
            Some(value) => self.coerced(value, &ty),
            None => self.coerce(unit(), &ty)?,
        };
        Ok(jump(label, value))
    }

    pub(super) fn leave(&mut self, name: Option<&Name>, value: Option<&ast::Expr>) -> Read<Expr> {
        self.leave_with(self.target(name)?, value)
    }

    pub(super) fn go_on(&mut self, name: Option<&Name>) -> Read<Expr> {
        Ok(jump(
            self.targets[self.target(name)?].goes_on.ok_or(Unread::construct("`continue`"))?,
            unit(),
        ))
    }

    fn returning(&self) -> Read<usize> {
        let is_function = self
            .targets
            .first()
            .is_some_and(|first| first.goes_on.is_none() && first.name.is_none());
        is_function.then_some(0).ok_or(Unread::construct("leaving a clause early"))
    }

    pub(super) fn give_back(&mut self, value: Option<&ast::Expr>) -> Read<Expr> {
        self.leave_with(self.returning()?, value)
    }

    pub(super) fn question_mark(&mut self, operand: Expr) -> Read<Expr> {
        let Target { leaves, ty: result, .. } = &self.targets[self.returning()?];
        let (leaves, result) = (*leaves, result.clone());
        let outcome = self.std_call("branch", vec![operand])?;
        let outcome = self.as_place(outcome);
        self.found.outputs.push(outcome.ty.args[0].clone());
        let mut arms = Vec::new();
        for (variant, ty) in outcome.ty.args.iter().enumerate() {
            let local = self.new_local();
            let binds = Pattern::Bind(local, Binding::Value, ty.clone(), Box::new(Pattern::Wild));
            let mut body = Expr { kind: Kind::Local(local), ty: ty.clone() };
            if variant == 1 {
                body = self.std_call("from_residual", vec![body])?;
                self.equate(&body.ty, &result)?;
                body = jump(leaves, body);
            }
            arms.push(Arm {
                pattern: Pattern::Variant(variant, vec![(0, binds)]),
                guard: None,
                body,
            });
        }
        Ok(Expr { ty: outcome.ty.args[0].clone(), kind: Kind::Match(Box::new(outcome), arms) })
    }
}
