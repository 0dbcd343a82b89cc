//! Expressions, by kind, and those that only build a value.

use super::tree::{Expr, Kind};
use super::{Checker, MAX_NESTING, MAX_STEPS};
use crate::syntax::Symbol;
use crate::syntax::ast::{self, ExprKind, Type};
use crate::syntax::literals::Literal;
use crate::types::{Class, Head, Int, Ty};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;

/// What is known beforehand of an expression's type.
#[derive(Clone, Copy)]
pub(super) enum Expect<'t> {
    Nothing,
    /// It will be coerced to this.
    Coerced(&'t Ty),
    /// It is likely to be this.
    Like(&'t Ty),
    /// It will be cast to this, which gives a bare literal its type.
    Cast(&'t Ty),
    /// rustc too is certain to expect nothing.
    Free,
}

impl<'t> Expect<'t> {
    pub(super) fn ty(self) -> Option<&'t Ty> {
        if let Expect::Coerced(ty) | Expect::Like(ty) = self { Some(ty) } else { None }
    }
}

impl Checker {
    /// An expression that is not read gets the error type, and its fault is noted.
    pub(super) fn expr(&mut self, expr: &ast::Expr, expect: Expect<'_>) -> Expr {
        let outer = std::mem::replace(&mut self.place, expr.place.clone());
        self.steps += 1;
        self.nesting += 1;
        let checked = if self.steps > MAX_STEPS || self.nesting > MAX_NESTING {
            Err(Unread::TOO_LARGE)
        } else {
            self.by_kind(&expr.kind, expect).and_then(|checked| match expr.kind {
                ExprKind::If(..)
                | ExprKind::Match(..)
                | ExprKind::Loop(..)
                | ExprKind::Block(..) => self.ensure_branches_are_alike(checked, expect),
                _ => Ok(checked),
            })
        };
        let checked = self.recover(checked);
        self.note_type(&checked.ty);
        self.note_if_open(&checked.ty);
        self.nesting -= 1;
        self.place = outer;
        checked
    }

    /// rustc checks each branch against a type that is only likely, and we do not.
    fn ensure_branches_are_alike(&mut self, checked: Expr, expect: Expect<'_>) -> Read<Expr> {
        if let Expect::Like(like) = expect
            && !matches!(self.solver.shallow(like).head, Head::Slice | Head::Str)
            && self.current(&checked.ty)?.head != Head::Never
            && !self.solver.probe(|solver| solver.unify(&checked.ty, like))
        {
            let like = self.solver.resolved(like);
            return Err(Unread::untyped(format!("how these branches become `{like}`")));
        }
        Ok(checked)
    }

    pub(super) fn recover(&mut self, checked: Read<Expr>) -> Expr {
        checked.unwrap_or_else(|unread| {
            self.note(unread);
            Expr { kind: Kind::Arbitrary, ty: Head::Error.into() }
        })
    }

    pub(super) fn inferred(&mut self, expr: &ast::Expr) -> Expr {
        self.expr(expr, Expect::Nothing)
    }

    pub(super) fn coerced(&mut self, expr: &ast::Expr, ty: &Ty) -> Expr {
        let checked = self.expr(expr, Expect::Coerced(ty));
        let coerced = self.coerce(checked, ty).map_err(|unread| unread.at(&expr.place));
        self.recover(coerced)
    }

    pub(super) fn by_kind(&mut self, kind: &ExprKind, expect: Expect<'_>) -> Read<Expr> {
        match kind {
            ExprKind::Literal(literal) => self.literal(literal, expect),
            ExprKind::Path(path) => self.path_value(path),
            ExprKind::Parenthesised(inner) => Ok(self.expr(inner, expect)),
            ExprKind::Tuple(parts) => self.tuple(parts, expect),
            ExprKind::Array(elements) => self.array(elements, expect),
            ExprKind::Repeat(element, length) => {
                let (element, length) =
                    (self.inferred(element), self.ty(&Type::Constant(length.clone()))?);
                Ok(Expr {
                    ty: Ty::new(Head::Array, [element.ty.clone(), length]),
                    kind: Kind::Repeat(Box::new(element)),
                })
            }
            ExprKind::Struct(path, fields, base) => {
                self.structure(path, fields, base.as_deref(), expect)
            }
            ExprKind::Field(base, name) => self.field(base, name),
            ExprKind::Index(base, index, text) => self.index(base, index, text),
            ExprKind::Call(callee, arguments, text) => self.call(callee, arguments, text, expect),
            ExprKind::Method(receiver, name, arguments, text) => {
                self.method_call(receiver, name, arguments, text, expect)
            }
            ExprKind::Unary(operator, operand, text) => {
                self.unary(*operator, operand, text, expect)
            }
            ExprKind::Binary(operator, left, right, text) => {
                self.binary(operator, left, right, text)
            }
            ExprKind::Cast(operand, ty, text) => {
                let ty = self.ty(ty)?;
                let ty = self.current(&ty)?;
                let operand = self.expr(operand, Expect::Cast(&ty));
                let target = self.known(&ty)?;
                if !target.is_scalar() && !target.is_float() {
                    return self
                        .coerce(operand, &ty)
                        .map(|value| super::sequence(vec![value]))
                        .map_err(|_| Unread::construct(format!("a cast to `{target}`")));
                }
                Ok(Expr { kind: Kind::Cast(Box::new(operand), self.origin(Some(text))), ty })
            }
            ExprKind::Borrow { is_mut, of } => {
                let inner = expect
                    .ty()
                    .map(|ty| self.solver.shallow(ty))
                    .filter(Ty::is_reference)
                    .map(|ty| ty.args[0].clone());
                let like = inner.as_ref().map_or(Expect::Nothing, Expect::Like);
                Ok(self.borrowed(*is_mut, |this| this.expr(of, like)))
            }
            ExprKind::Range { start, end, is_inclusive } => {
                let name = match (start, end, is_inclusive) {
                    (Some(_), Some(_), false) => "range",
                    (Some(_), Some(_), true) => "range_inclusive",
                    (Some(_), None, _) => "range_from",
                    (None, Some(_), false) => "range_to",
                    (None, Some(_), true) => "range_to_inclusive",
                    (None, None, _) => "range_full",
                };
                let ends = start.iter().chain(end).map(|end| self.inferred(end)).collect_vec();
                self.std_call(name, ends)
            }
            ExprKind::Try(operand) => {
                let operand = self.inferred(operand);
                self.question_mark(operand)
            }
            ExprKind::Let(pattern, value) => {
                let value = self.inferred(value);
                self.matching(pattern, value)
            }
            ExprKind::If(condition, yes, no) => {
                self.conditional(condition, yes, no.as_deref(), expect)
            }
            ExprKind::Match(scrutinee, arms) => self.matches(scrutinee, arms, expect),
            ExprKind::Block(label, braces) => self.block(label.as_ref(), braces, expect),
            ExprKind::Loop(label, body) => self.repeat(label.as_ref(), None, body, expect),
            ExprKind::While(label, condition, body) => {
                self.repeat(label.as_ref(), Some(condition), body, Expect::Nothing)
            }
            ExprKind::For(label, pattern, source, body) => {
                self.for_loop(label.as_ref(), pattern, source, body)
            }
            ExprKind::Break(label, value) => self.leave(label.as_ref(), value.as_deref()),
            ExprKind::Continue(label) => self.go_on(label.as_ref()),
            ExprKind::Return(value) => self.give_back(value.as_deref()),
            ExprKind::Closure { is_move, parameters, result, body } => {
                self.closure(*is_move, parameters, result, body, expect)
            }
            ExprKind::Macro(path, input) => self.macro_call(path, input, expect),
            ExprKind::Underscore => Err(Unread::construct("`_` as an expression")),
            ExprKind::Other(what) => Err(Unread::construct(*what)),
        }
    }

    fn literal(&mut self, literal: &Literal, expect: Expect<'_>) -> Read<Expr> {
        let int =
            |value: i128, int: Int| Expr { kind: Kind::Int(value), ty: Head::Int(int).into() };
        Ok(match literal {
            Literal::Bool(truth) => super::truth(*truth),
            Literal::Int(value, suffix) => {
                let cast = if let Expect::Cast(ty) = expect {
                    Some(self.solver.shallow(ty))
                } else {
                    None
                };
                let of_cast = cast
                    .and_then(|ty| if ty.head == Head::Char { Some(Int::U8) } else { ty.int() });
                let like = expect.ty().and_then(|ty| self.solver.shallow(ty).int());
                if let Some(known) = Int::named(suffix).or(of_cast) {
                    return Ok(int(*value, known));
                }
                // It keeps a variable, since rustc may not have had the expectation.
                let ty = self.solver.fresh_of(Class::Integer);
                like.iter().try_for_each(|like| self.equate(&ty, &Head::Int(*like).into()))?;
                Expr { kind: Kind::Int(*value), ty: self.solver.shallow(&ty) }
            }
            Literal::Float(text) => {
                let stated = ["f32", "f64"].into_iter().find(|suffix| text.ends_with(suffix));
                let like = if let Expect::Cast(ty) = expect { Some(ty) } else { expect.ty() };
                let ty = stated
                    .map(|name| Head::Opaque(name.into()).into())
                    .or(like.map(|ty| self.solver.shallow(ty)).filter(Ty::is_float))
                    .unwrap_or_else(|| self.solver.fresh_of(Class::Float));
                let value = self.std_call("float_literal", vec![self.text(text)])?;
                self.equate(&value.ty, &ty)?;
                value
            }
            Literal::Char(character) => {
                Expr { kind: Kind::Int(u32::from(*character).into()), ty: Head::Char.into() }
            }
            Literal::Text(text) => self.text(text),
            Literal::Bytes(bytes) => {
                let elements =
                    bytes.iter().map(|byte| int((*byte).into(), Int::U8)).enumerate().collect_vec();
                let ty = Ty::new(
                    Head::Array,
                    [Head::Int(Int::U8).into(), Head::Constant(bytes.len() as i128).into()],
                );
                self.borrow(Expr { kind: Kind::Build(0, elements, None), ty }, false)
            }
        })
    }

    pub(super) fn text(&self, text: &str) -> Expr {
        Expr { kind: Kind::Text(text.into()), ty: Ty::from(Head::Str).borrowed(false) }
    }

    fn tuple(&mut self, parts: &[ast::Expr], expect: Expect<'_>) -> Read<Expr> {
        let like = expect
            .ty()
            .map(|ty| self.solver.shallow(ty))
            .filter(|ty| ty.head == Head::Tuple && ty.args.len() == parts.len());
        let check = |(index, part): (usize, &ast::Expr)| match (&like, expect) {
            (Some(like), Expect::Coerced(_)) => self.coerced(part, &like.args[index]),
            _ => self.inferred(part),
        };
        let parts: Vec<Expr> = parts.iter().enumerate().map(check).collect_vec();
        let ty = Ty::new(Head::Tuple, parts.iter().map(|part| part.ty.clone()).collect_vec());
        Ok(Expr { kind: Kind::Build(0, parts.into_iter().enumerate().collect_vec(), None), ty })
    }

    /// The elements, and their one type.
    pub(super) fn elements(
        &mut self,
        elements: &[ast::Expr],
        expect: Expect<'_>,
    ) -> (Vec<Expr>, Ty) {
        let like = expect
            .ty()
            .map(|ty| self.solver.shallow(ty))
            .filter(|ty| matches!(ty.head, Head::Array | Head::Slice) || ty.std_name() == "Vec");
        // A variable of their own, since a bound on the expected one does not reach into a `vec!`.
        let ty = self.fresh();
        if let Some(like) = like {
            self.solver.unify(&ty, &like.args[0]);
        }
        (elements.iter().map(|element| self.coerced(element, &ty)).collect_vec(), ty)
    }

    fn array(&mut self, elements: &[ast::Expr], expect: Expect<'_>) -> Read<Expr> {
        let (elements, element) = self.elements(elements, expect);
        let ty = Ty::new(Head::Array, [element, Head::Constant(elements.len() as i128).into()]);
        Ok(Expr { kind: Kind::Build(0, elements.into_iter().enumerate().collect_vec(), None), ty })
    }

    fn structure(
        &mut self,
        path: &ast::Path,
        fields: &[(Symbol, ast::Expr)],
        base: Option<&ast::Expr>,
        expect: Expect<'_>,
    ) -> Read<Expr> {
        let (ty, variant) = self.variant_named(path)?;
        self.adopt(&ty, expect);
        let mut values = Vec::new();
        for (name, value) in fields {
            let (index, field) =
                self.field_of(&ty, variant, name)?.ok_or_else(|| Unread::not_found(&**name))?;
            values.push((index, self.coerced(value, &field)));
        }
        let count =
            ty.item().and_then(|own| Some(own.header().ok()?.variants.get(variant)?.fields.len()));
        if base.is_none() && Some(values.len()) != count {
            return Err(Unread::construct(format!("a `{ty}` without each of its fields")));
        }
        let base = base.map(|base| Box::new(self.coerced(base, &ty)));
        Ok(Expr { kind: Kind::Build(variant, values, base), ty })
    }

    /// Takes the arguments of a value being built from the type that it will be coerced to, so that
    /// its fields are coerced too. A pointer may yet be unsized, and keeps its own.
    pub(super) fn adopt(&mut self, ty: &Ty, expect: Expect<'_>) {
        if let Expect::Coerced(wanted) = expect {
            let (ty, wanted) = (self.solver.shallow(ty), self.solver.shallow(wanted));
            let is_unsized = wanted.target().is_some_and(|target| {
                matches!(self.solver.shallow(&target).head, Head::Slice | Head::Opaque(_))
            }) && wanted.std_name() != "Vec";
            let is_open = self.solver.is_unknown(&ty)
                && (wanted.target().is_none() || wanted.std_name() == "Vec");
            if wanted.item().is_some()
                && (ty.head == wanted.head || is_open)
                && !is_unsized
                && self.solver.probe(|solver| solver.unify(&ty, &wanted))
            {
                self.solver.unify(&ty, &wanted);
            }
        }
    }
}
