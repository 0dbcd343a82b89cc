//! Blocks, assignment and control flow.

use super::expressions::bare;
use super::types::{Former, Ty};
use super::values::{Context, Role, Value};
use super::{Lowering, Run};
use plausible_prover::kernel::Term;
use syn::{BinOp, Block, Expr, Pat, Stmt, UnOp};

impl Lowering {
    /// Items are allowed only where `context` is the scope of this very block.
    pub(super) fn block(
        &mut self,
        block: &'static Block,
        has_scope: bool,
        context: &Context,
    ) -> Run<Value> {
        let mut context = context.clone();
        if let Some(item) =
            block.stmts.iter().find(|statement| matches!(statement, Stmt::Item(_)) && !has_scope)
        {
            return Err(self.unsupported("an item in an inner block", item, &context));
        }
        for (index, statement) in block.stmts.iter().enumerate() {
            let (value, has_semicolon) = match statement {
                Stmt::Item(_) => continue,
                Stmt::Local(local) => {
                    self.local(local, &block.stmts[index + 1..], &mut context)?;
                    continue;
                }
                Stmt::Expr(expr, semicolon) => (self.eval(expr, &context)?, semicolon.is_some()),
                Stmt::Macro(call) => {
                    (self.macro_call(&call.mac, &context)?, call.semi_token.is_some())
                }
            };
            if index + 1 == block.stmts.len() && !has_semicolon {
                return Ok(value);
            }
        }
        self.unit()
    }

    fn local(
        &mut self,
        local: &'static syn::Local,
        later: &[Stmt],
        context: &mut Context,
    ) -> Run<()> {
        let Some(init) = &local.init else {
            // Rust sees to it that it is assigned before it is read.
            let (name, ty) = match &local.pat {
                Pat::Type(typed) => (&*typed.pat, self.ty(&typed.ty, context)?),
                name => (name, self.types.unknown_at(context.key(local), false)),
            };
            let Pat::Ident(name) = name else {
                return Err(self.unsupported("", &local.pat, context));
            };
            let unset = Value::Data(self.placeholder(&ty)?, ty);
            context.name(super::syntax::name_of(&name.ident), self.new_slot(unset, Role::Mutable));
            return Ok(());
        };
        let (value, outer) = (self.eval(&init.expr, context)?, context.clone());
        // The body of a closure or an iterator that is never run would still constrain types.
        let is_used = |name: &syn::Ident| {
            later.iter().any(|statement| crate::tokens::idents(statement).contains(name))
        };
        if !matches!(value, Value::Data(..))
            && !crate::tokens::idents(&local.pat).first().is_some_and(is_used)
        {
            return Err(self.unsupported("an unused closure or iterator", &local.pat, context));
        }
        match &init.diverge {
            None => self.bind(&local.pat, value, context),
            Some(_) if self.matches(&local.pat, value, context)? => Ok(()),
            Some((_, otherwise)) => {
                self.eval(otherwise, &outer).and_then(|_| Err(self.panic(otherwise, &outer)))
            }
        }
    }

    /// Assigns to a variable, or to a field of one.
    pub(super) fn assign(
        &mut self,
        target: &'static Expr,
        value: Value,
        context: &Context,
    ) -> Run<Value> {
        match bare(target) {
            _ if let Some(slot) = context.local(target) => {
                let (_, ty) = self.data(self.read(slot), target, context)?;
                if self.state.slots[slot].role == Role::Fixed || slot < self.state.frozen {
                    return Err(self.unsupported(
                        "an assignment from inside a lazy closure",
                        target,
                        context,
                    ));
                }
                let term = self.expect(value, &ty, target, context)?;
                self.store(slot, term);
                self.unit()
            }
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => {
                self.eval(target, context)?;
                self.assign(&unary.expr, value, context)
            }
            Expr::Field(access) => {
                let base = self.eval_place(&access.base, context)?;
                let (base, ty) = self.data(base, target, context)?;
                let (index, field_ty) = self.field_of(&ty, access, context)?;
                let new = self.expect(value, &field_ty, target, context)?;
                let updated = self.with_field(base, &ty, index, new)?;
                self.assign(&access.base, Value::Data(updated, ty), context)
            }
            _ => Err(self.unsupported("an assignment to this", target, context)),
        }
    }

    /// Whether a condition holds on this run. Its `let`s bind names in `context`.
    pub(super) fn condition(
        &mut self,
        condition: &'static Expr,
        context: &mut Context,
    ) -> Run<bool> {
        match condition {
            Expr::Let(test) => {
                let value = self.eval(&test.expr, context)?;
                self.matches(&test.pat, value, context)
            }
            Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
                Ok(self.condition(&both.left, context)? && self.condition(&both.right, context)?)
            }
            _ => self.eval_as(condition, &Ty::Bool, context).map(|term| self.branch(term)),
        }
    }

    pub(super) fn control(&mut self, expr: &'static Expr, context: &Context) -> Run<Value> {
        match expr {
            Expr::Block(block) if block.label.is_none() => self.block(&block.block, false, context),
            Expr::Assign(assignment) => {
                let value = self.eval(&assignment.right, context)?;
                self.assign(&assignment.left, value, context)
            }
            Expr::If(choice) => {
                let mut inner = context.clone();
                let value = match (self.condition(&choice.cond, &mut inner)?, &choice.else_branch) {
                    (true, _) => self.block(&choice.then_branch, false, &inner)?,
                    (false, Some((_, otherwise))) => self.eval(otherwise, context)?,
                    (false, None) => self.unit()?,
                };
                self.joined(value, expr, context)
            }
            Expr::Match(choice) => {
                let subject = self.eval(&choice.expr, context)?;
                for arm in &choice.arms {
                    if let Some(inner) = self.enter_arm(&arm.pat, &subject, context)? {
                        let value = self.eval(&arm.body, &inner)?;
                        return self.joined(value, expr, context);
                    }
                }
                Err(self.panic(&*choice.expr, context))
            }
            Expr::ForLoop(each) if each.label.is_none() => {
                let source = self.eval(&each.expr, context)?;
                let iter = self.iterate(source, &each.expr, context)?;
                self.labelled(|this, end| {
                    this.drive(&iter, "loop", &mut |this, element| {
                        let body = |this: &mut Lowering, next| {
                            let mut inner =
                                Context { in_loop: Some((end, next)), ..context.clone() };
                            this.bind(&each.pat, element, &mut inner)?;
                            this.block(&each.body, false, &inner)
                        };
                        this.labelled(body).map(drop)
                    })
                })?;
                self.unit()
            }
            Expr::Break(jump)
                if let (None, None, Some((end, _))) =
                    (&jump.label, &jump.expr, context.in_loop) =>
            {
                Lowering::jump(end)
            }
            Expr::Continue(jump)
                if let (None, Some((_, next))) = (&jump.label, context.in_loop) =>
            {
                Lowering::jump(next)
            }
            Expr::Return(exit) => {
                let value = match &exit.expr {
                    Some(value) => self.eval(value, context)?,
                    None => self.unit()?,
                };
                self.leave(value, expr, context)
            }
            Expr::Try(attempt) => self.question_mark(attempt, context),
            Expr::While(_) | Expr::Loop(_) => {
                Err(self.unsupported("a loop that is not a `for`", expr, context))
            }
            _ => Err(self.unsupported("", expr, context)),
        }
    }

    /// The branches of one expression run apart, and must still have one type.
    pub(super) fn joined<T: quote::ToTokens>(
        &mut self,
        value: Value,
        syntax: &T,
        context: &Context,
    ) -> Run<Value> {
        if !matches!(value, Value::Data(..)) {
            return Ok(value);
        }
        let ty = self.types.unknown_at(context.key(syntax).with(99), false);
        Ok(Value::Data(self.expect(value, &ty, syntax, context)?, ty))
    }

    pub(super) fn leave(
        &mut self,
        value: Value,
        syntax: &dyn quote::ToTokens,
        context: &Context,
    ) -> Run<Value> {
        let (label, slot) = context.exit.ok_or_else(|| self.unsupported("", syntax, context))?;
        let (_, ty) = self.data(self.read(slot), syntax, context)?;
        let term = self.expect(value, &ty, syntax, context)?;
        self.store(slot, term);
        Lowering::jump(label)
    }

    /// Runs the body of a function or a closure, which returns a `ty`.
    pub(super) fn returning(
        &mut self,
        ty: &Ty,
        syntax: &dyn quote::ToTokens,
        context: &Context,
        body: impl FnOnce(&mut Lowering, &Context) -> Run<Value>,
    ) -> Run<Value> {
        let unset = Value::Data(self.placeholder(ty)?, ty.clone());
        let slot = self.new_slot(unset, Role::Mutable);
        match self.labelled(|this, label| {
            body(this, &Context { exit: Some((label, slot)), in_loop: None, ..context.clone() })
        })? {
            None => Ok(self.read(slot)),
            Some(value @ Value::Data(..)) => {
                Ok(Value::Data(self.expect(value, ty, syntax, context)?, ty.clone()))
            }
            Some(lazy) => Ok(lazy),
        }
    }

    fn question_mark(&mut self, attempt: &'static syn::ExprTry, context: &Context) -> Run<Value> {
        let (term, ty) = self.eval_data(&attempt.expr, context)?;
        let success = match ty.former() {
            Some(Former::Option) => 1,
            Some(Former::Result) => 0,
            _ => return Err(self.not_yet_known(attempt, context)),
        };
        let succeeded = self.problem.program.is(success, term);
        if self.branch(succeeded) {
            return Ok(Value::Data(
                self.problem.program.field(success, 0, term),
                ty.parts()[0].clone(),
            ));
        }
        let mut parts = ty.parts().to_vec();
        parts[0] = self.types.unknown_at(context.key(attempt), false);
        let error: Vec<Term> =
            (success == 0).then(|| self.problem.program.field(1, 0, term)).into_iter().collect();
        let failure = self.built(
            1 - success,
            &error,
            Ty::Of(if success == 1 { Former::Option } else { Former::Result }, parts),
        )?;
        self.leave(failure, attempt, context)
    }
}
