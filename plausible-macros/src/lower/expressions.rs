//! Expressions.

use super::iterators::Iter;
use super::syntax::name_of;
use super::types::{Former, Int, Ty};
use super::values::{Context, Role, Value};
use super::{Lowering, Run};
use plausible_prover::kernel::{Op, Sort, Term};
use std::rc::Rc;
use syn::{BinOp, Expr, Lit, Member, RangeLimits, UnOp};

pub(super) fn member_name(member: &Member) -> String {
    match member {
        Member::Named(ident) => name_of(ident),
        Member::Unnamed(index) => index.index.to_string(),
    }
}

pub(super) fn bare(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(paren) => bare(&paren.expr),
        Expr::Group(group) => bare(&group.expr),
        _ => expr,
    }
}

impl Context {
    /// The variable that an expression is, if it is just that.
    pub(super) fn local(&self, expr: &Expr) -> Option<usize> {
        let Expr::Path(path) = bare(expr) else { return None };
        self.slot_of(&name_of(path.path.get_ident().filter(|_| path.qself.is_none())?))
    }
}

impl Lowering {
    pub(super) fn eval(&mut self, expr: &'static Expr, context: &Context) -> Run<Value> {
        self.nested(|this| this.eval_inside(bare(expr), context))
    }

    pub(super) fn eval_data(&mut self, expr: &'static Expr, context: &Context) -> Run<(Term, Ty)> {
        let value = self.eval(expr, context)?;
        self.data(value, expr, context)
    }

    pub(super) fn eval_as(&mut self, expr: &'static Expr, ty: &Ty, context: &Context) -> Run<Term> {
        let value = self.eval(expr, context)?;
        self.expect(value, ty, expr, context)
    }

    /// An expression that is only read through, and so may be a `&mut` parameter.
    pub(super) fn eval_place(&mut self, expr: &'static Expr, context: &Context) -> Run<Value> {
        match context.local(expr) {
            Some(slot) => Ok(self.read(slot)),
            None => self.eval(expr, context),
        }
    }

    fn eval_inside(&mut self, expr: &'static Expr, context: &Context) -> Run<Value> {
        match expr {
            Expr::Lit(literal) => self.literal(&literal.lit, context),
            Expr::Path(_) if let Some(slot) = context.local(expr) => {
                match self.state.slots[slot].role {
                    Role::Borrowed => {
                        Err(self.unsupported("a second name for a `&mut` parameter", expr, context))
                    }
                    _ => Ok(self.read(slot)),
                }
            }
            Expr::Path(path) => self.path_value(expr, path, context),
            Expr::Reference(reference) if reference.mutability.is_none() => {
                self.eval_place(&reference.expr, context)
            }
            Expr::Unary(unary) => self.unary(unary, context),
            Expr::Binary(binary) => self.binary(binary, context),
            Expr::Cast(cast) => self.cast(cast, context),
            Expr::Field(access) => {
                let base = self.eval_place(&access.base, context)?;
                let (base, ty) = self.data(base, expr, context)?;
                let (index, ty) = self.field_of(&ty, access, context)?;
                Ok(Value::Data(self.problem.program.field(0, index, base), ty))
            }
            Expr::Index(index) => self.index(index, context),
            Expr::Tuple(tuple) => {
                let parts = tuple
                    .elems
                    .iter()
                    .map(|part| self.eval_data(part, context))
                    .collect::<Run<_>>()?;
                self.tuple(parts)
            }
            Expr::Array(array) => {
                let element = self.types.unknown_at(context.key(array), false);
                let terms: Vec<Term> = array
                    .elems
                    .iter()
                    .map(|part| self.eval_as(part, &element, context))
                    .collect::<Run<_>>()?;
                self.built(0, &terms, Ty::Of(Former::Array(terms.len()), vec![element]))
            }
            Expr::Struct(literal) => self.struct_literal(literal, context),
            Expr::Call(call) => self.call(call, context),
            Expr::MethodCall(call) => self.method(call, context),
            Expr::Closure(closure) => {
                // A `move` closure would keep a copy, where we would see the later value.
                let is_mutable = |name: syn::Ident| {
                    context
                        .slot_of(&name_of(&name))
                        .is_some_and(|slot| self.state.slots[slot].role != Role::Fixed)
                };
                match closure.asyncness.is_some()
                    || (closure.capture.is_some()
                        && crate::tokens::idents(&closure.body).into_iter().any(is_mutable))
                {
                    true => Err(self.unsupported(
                        "an `async` closure, or a `move` closure over a mutable variable",
                        expr,
                        context,
                    )),
                    false => Ok(Value::Callable(expr, context.clone())),
                }
            }
            Expr::Range(range) => self.index_range(range, context),
            Expr::Macro(call) => self.macro_call(&call.mac, context),
            _ => self.control(expr, context),
        }
    }

    pub(super) fn literal(&mut self, literal: &'static Lit, context: &Context) -> Run<Value> {
        let program = &mut self.problem.program;
        Ok(match literal {
            Lit::Bool(truth) => Lowering::boolean(Term::truth(truth.value)),
            Lit::Char(character) => Value::Data(program.int(character.value() as i128), Ty::Char),
            Lit::Byte(byte) if let Some(int) = Int::named("u8") => {
                Value::Data(program.int(byte.value().into()), Ty::Int(int))
            }
            Lit::Str(text) => {
                Value::Data(program.make(&Op::Text(text.value().into()), &[], Sort::Text), Ty::Text)
            }
            Lit::Int(number)
                if let (Ok(value), false) =
                    (number.base10_parse::<i128>(), number.suffix().starts_with('f')) =>
            {
                let term = program.int(value);
                let ty = Int::named(number.suffix())
                    .map_or_else(|| self.types.unknown_at(context.key(literal), true), Ty::Int);
                // With the lint switched off, a literal that is too large wraps. `-128i8` is fine.
                if let Ty::Int(int) = ty
                    && !(int.safe_range().0
                        ..=int.safe_range().1 + i128::from(int.signed && self.negating))
                        .contains(&value)
                {
                    return Err(self.unsupported(
                        "a literal that does not fit its type",
                        literal,
                        context,
                    ));
                }
                Value::Data(term, ty)
            }
            _ => return Err(self.unsupported("", literal, context)),
        })
    }

    pub(super) fn field_of(
        &mut self,
        ty: &Ty,
        access: &syn::ExprField,
        context: &Context,
    ) -> Run<(usize, Ty)> {
        if let Ty::Unknown(_) = ty {
            return Err(self.not_yet_known(access, context));
        }
        let (variants, name) = (self.variants(ty)?, member_name(&access.member));
        // Where a field is private, Rust looks for one of that name behind `Deref`.
        let is_plain = self.declaration(ty).is_none_or(|declaration| {
            !declaration.item.text().contains("pub") || !declaration.item.may_implement("Deref")
        });
        let found = variants
            .first()
            .filter(|_| variants.len() == 1 && is_plain)
            .and_then(|only| only.fields.iter().enumerate().find(|(_, field)| field.name == name));
        found
            .map(|(index, field)| (index, field.ty.clone()))
            .ok_or_else(|| self.unsupported("this field", access, context))
    }

    fn unary(&mut self, unary: &'static syn::ExprUnary, context: &Context) -> Run<Value> {
        match unary.op {
            UnOp::Deref(_) => {
                let value = self.eval_place(&unary.expr, context)?;
                self.ensure_no_impl_of("Deref", &value, unary, context).map(|()| value)
            }
            UnOp::Not(_) => {
                let inner = self.eval_as(&unary.expr, &Ty::Bool, context)?;
                Ok(Lowering::boolean(self.problem.program.not(inner)))
            }
            _ => {
                self.negating = matches!(bare(&unary.expr), Expr::Lit(_));
                let inner = self.eval_data(&unary.expr, context);
                self.negating = false;
                let (inner, ty) = inner?;
                let negated = self.problem.program.sum(0, &[(inner, -1)]);
                self.fitted(negated, &ty, true, unary, context)
            }
        }
    }

    /// Pointers are erased, so it must be certain that the type's own impl is not what is meant.
    pub(super) fn ensure_no_impl_of(
        &self,
        name: &str,
        value: &Value,
        syntax: &dyn quote::ToTokens,
        context: &Context,
    ) -> Run<()> {
        let Value::Data(_, ty) = value else { return Ok(()) };
        let ty = self.types.resolve(ty);
        let inner = if ty.former() == Some(Former::Option) { &ty.parts()[0] } else { &ty };
        match self
            .declaration(inner)
            .is_some_and(|declaration| declaration.item.may_implement(name))
        {
            true => Err(self.unsupported(&format!("a type's own `{name}`"), syntax, context)),
            false => Ok(()),
        }
    }

    fn binary(&mut self, binary: &'static syn::ExprBinary, context: &Context) -> Run<Value> {
        if let BinOp::And(_) | BinOp::Or(_) = binary.op {
            let left = self.eval_as(&binary.left, &Ty::Bool, context)?;
            let decisive = matches!(binary.op, BinOp::Or(_));
            // Inference has no need to double its runs for an operand.
            if !self.types.inferring && self.branch(left) == decisive {
                return Ok(Lowering::boolean(Term::truth(decisive)));
            }
            return self.eval_as(&binary.right, &Ty::Bool, context).map(Lowering::boolean);
        }
        if super::integers::assigns(binary.op) {
            let right = self.eval_data(&binary.right, context)?;
            let left = self.eval_place(&binary.left, context)?;
            let left = self.data(left, binary, context)?;
            let result = self.operate(left, right, binary, context)?;
            return self.assign(&binary.left, result, context);
        }
        let (left, right) =
            (self.eval_data(&binary.left, context)?, self.eval_data(&binary.right, context)?);
        self.operate(left, right, binary, context)
    }

    fn struct_literal(
        &mut self,
        literal: &'static syn::ExprStruct,
        context: &Context,
    ) -> Run<Value> {
        let (ty, variant) = self
            .constructor(&literal.path, literal.qself.is_some(), true, context)?
            .ok_or_else(|| self.unsupported("", literal, context))?;
        let variants = self.variants(&ty)?;
        let fields = &variants[variant].fields;
        let mut terms = vec![None; fields.len()];
        for given in &literal.fields {
            let index = fields
                .iter()
                .position(|field| field.name == member_name(&given.member))
                .ok_or_else(|| self.unsupported("", given, context))?;
            terms[index] = Some(self.eval_as(&given.expr, &fields[index].ty, context)?);
        }
        let rest =
            literal.rest.as_ref().map(|rest| self.eval_as(rest, &ty, context)).transpose()?;
        let filled = terms.into_iter().enumerate().map(|(index, term)| {
            term.or_else(|| Some(self.problem.program.field(variant, index, rest?)))
        });
        let terms: Vec<Term> =
            filled.collect::<Option<_>>().ok_or_else(|| self.unsupported("", literal, context))?;
        self.construct(variant, &terms, ty, literal, context)
    }

    /// A value that the user's code makes is dropped too, and a `Drop` could panic.
    pub(super) fn construct(
        &mut self,
        variant: usize,
        fields: &[Term],
        ty: Ty,
        syntax: &dyn quote::ToTokens,
        context: &Context,
    ) -> Run<Value> {
        let value = self.built(variant, fields, ty)?;
        self.ensure_no_impl_of("Drop", &value, syntax, context).map(|()| value)
    }

    fn index(&mut self, index: &'static syn::ExprIndex, context: &Context) -> Run<Value> {
        let base = self.eval_place(&index.expr, context)?;
        let (mut list, ty) = self.data(base, index, context)?;
        let (position, is_tail) = match bare(&index.index) {
            Expr::Range(range) if range.end.is_none() => (range.start.as_deref(), true),
            position => (Some(position), false),
        };
        let position = position
            .map_or(Ok(None), |position| self.eval_as(position, &Ty::USIZE, context).map(Some))?;
        let result = if is_tail {
            ty.clone()
        } else {
            ty.parts().first().cloned().ok_or_else(|| self.not_yet_known(index, context))?
        };
        let steps = position.map_or(Some(0), |position| self.problem.program.as_int(position));
        match (ty.former(), steps) {
            _ if self.types.inferring => Ok(Value::Data(self.placeholder(&result)?, result)),
            _ if let Some(&(.., element)) = self
                .indexed
                .iter()
                .find(|entry| !is_tail && (entry.0, Some(entry.1)) == (list, position)) =>
            {
                Ok(Value::Data(element, result))
            }
            (Some(Former::Array(length)), Some(at))
                if !is_tail && (0..length as i128).contains(&at) =>
            {
                Ok(Value::Data(self.problem.program.field(0, at as usize, list), result))
            }
            (Some(Former::List(super::types::Listing::Sequence)), Some(steps @ 0..=8)) => {
                for step in 0..steps + i128::from(!is_tail) {
                    let has_element = self.problem.program.is(1, list);
                    if !self.branch(has_element) {
                        return Err(self.panic(index, context));
                    }
                    list = self.problem.program.field(1, usize::from(step < steps), list);
                }
                Ok(Value::Data(list, result))
            }
            _ => Err(self.unsupported("an index that is not a small constant", index, context)),
        }
    }

    /// `0..list.len()`, which is a traversal of the list.
    fn index_range(&mut self, range: &'static syn::ExprRange, context: &Context) -> Run<Value> {
        if let (Some(start), Some(Expr::MethodCall(end)), RangeLimits::HalfOpen(_)) =
            (&range.start, range.end.as_deref().map(bare), range.limits)
            && crate::claim::literal_value(start) == Some(0)
            && end.method == "len"
        {
            context.scope.ensure_no_trait_has("len")?;
            let (list, ty) = self.eval_data(&end.receiver, context)?;
            if ty.former() == Some(Former::List(super::types::Listing::Sequence)) {
                return Ok(Value::Iter(Rc::new(Iter::Indices(list, ty))));
            }
        }
        Err(self.unsupported("a range other than `0..list.len()`", range, context))
    }

    /// The value of a constant integer expression.
    pub(super) fn constant(&mut self, expr: &'static Expr, context: &Context) -> Run<i128> {
        let inferring = std::mem::replace(&mut self.types.inferring, false);
        let was_constant = std::mem::replace(&mut self.in_constant, true);
        let runs = self.explore(&mut |this| this.eval_data(expr, context));
        (self.types.inferring, self.in_constant) = (inferring, was_constant);
        let runs = runs?;
        let value = match (self.safety_of(&runs), runs.as_slice()) {
            (Term::TRUE, [only]) => {
                only.end.as_ref().and_then(|(term, _)| self.problem.program.as_int(*term))
            }
            _ => None,
        };
        value.ok_or_else(|| self.unsupported("a value that is not constant", expr, context))
    }

    /// The least and greatest members of a constant range.
    pub(super) fn constant_range(
        &mut self,
        range: &'static syn::ExprRange,
        context: &Context,
    ) -> Run<(Option<i128>, Option<i128>)> {
        let [start, end] = [&range.start, &range.end]
            .map(|end| end.as_deref().map(|end| self.constant(end, context)).transpose());
        Ok((
            start?,
            end?.map(|end| end - i128::from(matches!(range.limits, RangeLimits::HalfOpen(_)))),
        ))
    }
}
