//! Operators and assignments. Each operator is a call of its trait's method.

use super::expressions::Expect;
use super::tree::{Expr, Kind};
use super::{Checker, choice, sequence, truth};
use crate::syntax::Token;
use crate::syntax::ast::{self, ExprKind};
use crate::types::{Head, Ty};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use std::rc::Rc;

#[rustfmt::skip]
const TRAITS: [(&str, &str, &str); 16] = [
    ("+", "Add", "add"), ("-", "Sub", "sub"), ("*", "Mul", "mul"), ("/", "Div", "div"), ("%", "Rem", "rem"),
    ("&", "BitAnd", "bitand"), ("|", "BitOr", "bitor"), ("^", "BitXor", "bitxor"),
    ("<<", "Shl", "shl"), (">>", "Shr", "shr"), ("==", "PartialEq", "eq"), ("!=", "PartialEq", "ne"),
    ("<", "PartialOrd", "lt"), ("<=", "PartialOrd", "le"), (">", "PartialOrd", "gt"), (">=", "PartialOrd", "ge"),
];

fn is_literal(expr: &ast::Expr) -> bool {
    match &expr.kind {
        ExprKind::Parenthesised(inner) => is_literal(inner),
        kind => matches!(kind, ExprKind::Literal(_)),
    }
}

impl Checker {
    pub(super) fn unary(
        &mut self,
        operator: u8,
        operand: &ast::Expr,
        text: &Rc<[Token]>,
        expect: Expect<'_>,
    ) -> Read<Expr> {
        let expect = match expect {
            _ if operator == b'*' => Expect::Nothing,
            Expect::Coerced(ty) => Expect::Like(ty),
            other => other,
        };
        let checked = self.expr(operand, expect);
        let ty = self.known(&checked.ty)?;
        let (of, method) = match (operator, &checked.kind) {
            (b'*', _) => {
                let steps = self.derefs(&ty)?;
                return self.follow(
                    checked,
                    steps.get(..2).ok_or_else(|| Unread::construct(format!("`*` on `{ty}`")))?,
                );
            }
            (b'-', Kind::Int(value)) if is_literal(operand) => {
                return Ok(Expr { kind: Kind::Int(-value), ty });
            }
            (b'-', _) => ("Neg", "neg"),
            _ => ("Not", "not"),
        };
        let callee = self.std_method(of, method, vec![ty])?;
        let (_, ty) = self.signature(&callee)?;
        self.ensure_hint_is_harmless(&checked.ty, &ty, expect)?;
        Ok(Expr { kind: Kind::Call(callee, vec![checked], self.origin(Some(text))), ty })
    }

    /// rustc expects of an operand what it expects of the result, which may settle the operand's type.
    fn ensure_hint_is_harmless(
        &mut self,
        operand: &Ty,
        result: &Ty,
        expect: Expect<'_>,
    ) -> Read<()> {
        let Some(hint) = expect.ty() else { return Ok(()) };
        self.solver.settle()?;
        let [operand, result, hint] = [operand, result, hint].map(|ty| self.solver.resolved(ty));
        let is_alike = operand.head == hint.head || (operand.is_reference() && hint.is_reference());
        match is_alike && !operand.args.is_empty() && operand != result {
            true => Err(Unread::untyped(format!("the operand of an operator that gives `{hint}`"))),
            false => Ok(()),
        }
    }

    pub(super) fn binary(
        &mut self,
        operator: &'static str,
        left: &ast::Expr,
        right: &ast::Expr,
        text: &Rc<[Token]>,
    ) -> Read<Expr> {
        let bool = Ty::from(Head::Bool);
        match operator {
            "&&" => {
                let (left, right) = (self.coerced(left, &bool), self.coerced(right, &bool));
                Ok(choice(left, right, truth(false), bool))
            }
            "||" => {
                let (left, right) = (self.coerced(left, &bool), self.coerced(right, &bool));
                Ok(choice(left, truth(true), right, bool))
            }
            "=" => self.assign(left, right),
            _ => {
                let left = self.inferred(left);
                self.operate(operator, left, |this, ty| this.coerced(right, ty), Some(text))
            }
        }
    }

    /// The right side is checked once the left has narrowed the `impl`s, as in rustc.
    pub(super) fn operate(
        &mut self,
        operator: &'static str,
        left: Expr,
        right: impl FnOnce(&mut Checker, &Ty) -> Expr,
        text: Option<&Rc<[Token]>>,
    ) -> Read<Expr> {
        let known = |marks: &str| TRAITS.iter().find(|(own, ..)| *own == marks);
        let is_update = known(operator).is_none();
        let &(plain, of, method) = known(operator)
            .or(known(&operator[..operator.len() - 1]))
            .ok_or(Unread::construct(operator))?;
        let (of, method) = if is_update {
            (format!("{of}Assign"), format!("{method}_assign"))
        } else {
            (of.to_owned(), method.to_owned())
        };
        let other = self.fresh();
        let callee = self.std_method(&of, &method, vec![left.ty.clone(), other.clone()])?;
        let (_, ty) = self.signature(&callee)?;
        self.solver.settle()?;
        let right = right(self, &other);
        let origin = self.origin(text);
        self.found.operators.push((plain, left.ty.clone()));
        let kind = if is_update {
            let left = self.as_place(left);
            self.note_changed(&left);
            Kind::Update(callee, Box::new(left), Box::new(right), origin)
        } else if of.starts_with("Partial") {
            Kind::Call(callee, vec![self.borrow(left, false), self.borrow(right, false)], origin)
        } else {
            Kind::Call(callee, vec![left, right], origin)
        };
        Ok(Expr { kind, ty })
    }

    fn assign(&mut self, left: &ast::Expr, right: &ast::Expr) -> Read<Expr> {
        if matches!(left.kind, ExprKind::Tuple(_) | ExprKind::Underscore) {
            let value = self.inferred(right);
            let (local, ty) = (self.new_local(), value.ty.clone());
            let mut steps =
                vec![Expr { kind: Kind::Temporary(local, Box::new(value)), ty: ty.clone() }];
            self.assign_parts(
                left,
                &|| Expr { kind: Kind::Local(local), ty: ty.clone() },
                &mut steps,
            )?;
            steps.push(super::unit());
            return Ok(sequence(steps));
        }
        let place = self.inferred(left);
        let value = self.coerced(right, &place.ty);
        self.store(place, value)
    }

    fn store(&mut self, place: Expr, value: Expr) -> Read<Expr> {
        if !place.is_place() && place.ty.head != Head::Error {
            return Err(Unread::construct("this destructuring assignment"));
        }
        self.note_changed(&place);
        Ok(Expr { kind: Kind::Assign(Box::new(place), Box::new(value)), ty: Ty::unit() })
    }

    fn assign_parts(
        &mut self,
        left: &ast::Expr,
        value: &dyn Fn() -> Expr,
        steps: &mut Vec<Expr>,
    ) -> Read<()> {
        match &left.kind {
            ExprKind::Underscore => {}
            ExprKind::Tuple(parts) => {
                let ty = Ty::new(Head::Tuple, parts.iter().map(|_| self.fresh()).collect_vec());
                self.equate(&value().ty, &ty)?;
                for (index, part) in parts.iter().enumerate() {
                    self.assign_parts(
                        part,
                        &|| Expr {
                            kind: Kind::Field(Box::new(value()), index),
                            ty: ty.args[index].clone(),
                        },
                        steps,
                    )?;
                }
            }
            _ => {
                let place = self.inferred(left);
                let value = self.coerce(value(), &place.ty)?;
                steps.push(self.store(place, value)?);
            }
        }
        Ok(())
    }
}
