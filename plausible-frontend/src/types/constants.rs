//! Small constants: lengths, discriminants and bounds. Only what has one value in every integer
//! type that can hold it is worked out, so no types are needed.

use super::{Head, Int, Written, signature_of};
use crate::index::{Definition, Namespace, Site};
use crate::syntax::Parser;
use crate::syntax::ast::{Expr, ExprKind, ItemKind};
use crate::syntax::literals::Literal;

/// Its literals are of the type `int`, unless some part of it says otherwise.
pub fn value(expr: &Expr, site: &Site, int: Int) -> Option<i128> {
    within(expr, site, 16)?.at(int)
}

/// A value that holds only if the literals behind it fit their type. With a lint off, one that does
/// not wraps round.
#[derive(Clone, Copy)]
struct Worked {
    value: i128,
    int: Option<Int>,
    largest_literal: i128,
}

impl Worked {
    fn typed(value: i128, int: Int) -> Worked {
        Worked { value, int: Some(int), largest_literal: 0 }
    }

    fn at(self, otherwise: Int) -> Option<i128> {
        let (_, most) = self.int.unwrap_or(otherwise).safe_range();
        (self.largest_literal <= most).then_some(self.value)
    }
}

/// The ends of a range, both included.
pub fn ends(expr: &Expr, site: &Site, int: Int) -> Option<(Option<i128>, Option<i128>)> {
    let end = |end: &Option<Box<Expr>>| {
        end.as_ref().map_or(Some(None), |end| value(end, site, int).map(Some))
    };
    match &expr.kind {
        ExprKind::Parenthesised(inner) => ends(inner, site, int),
        ExprKind::Range { start, end: last, is_inclusive } => {
            Some((end(start)?, end(last)?.map(|last| last - i128::from(!is_inclusive))))
        }
        _ => None,
    }
}

fn within(expr: &Expr, site: &Site, depth: u32) -> Option<Worked> {
    let of = |expr: &Expr| within(expr, site, depth.checked_sub(1)?);
    let is_literal = |expr: &Expr| matches!(expr.kind, ExprKind::Literal(_));
    match &expr.kind {
        ExprKind::Literal(Literal::Int(value, suffix)) => {
            Some(Worked { value: *value, int: Int::named(suffix), largest_literal: *value })
        }
        ExprKind::Parenthesised(inner) => of(inner),
        ExprKind::Block(None, braces) => of(&Parser::whole(braces.tokens(), Parser::expr).ok()?),
        ExprKind::Unary(b'-', inner, _) => {
            let own = of(inner)?;
            let largest_literal = own.largest_literal - i128::from(is_literal(inner));
            Some(Worked { value: own.value.checked_neg()?, largest_literal, ..own })
        }
        ExprKind::Cast(inner, ty, _) => {
            let int = Written { site, item: None }.ty(ty).ok()?.int()?;
            let value = of(inner)?.at(Int::I32).filter(|value| (0..=127).contains(value))?;
            Some(Worked::typed(value, int))
        }
        ExprKind::Binary(operator, left, right, _) => {
            let (a, b) = (of(left)?, of(right)?);
            let value = match (*operator, a.value, b.value) {
                ("+", a, b) => a.checked_add(b),
                ("-", a, b) => a.checked_sub(b),
                ("*", a, b) => a.checked_mul(b),
                ("/", a, b) => a.checked_div(b),
                // A shift into the sign bit, or past it, gives no error.
                ("<<", 1, bits @ (0..=6 | 8..=14 | 16..=30))
                    if is_literal(left) && a.int.is_none() && (depth == 16 || bits < 7) =>
                {
                    return Some(Worked { value: 1 << b.at(Int::I32)?, ..a });
                }
                _ => None,
            }?;
            let largest_literal = a.largest_literal.max(b.largest_literal);
            Some(Worked { value, int: a.int.or(b.int), largest_literal })
        }
        ExprKind::Path(path) if path.qualified.is_none() => {
            match site.scope.resolve_prefix(path, Namespace::Value).ok()? {
                (Definition::Item(item), length)
                    if item.kind() == ItemKind::Const && length == path.segments.len() =>
                {
                    let value =
                        Parser::whole(item.header().ok()?.body.as_ref()?, Parser::expr).ok()?;
                    let Head::Int(int) = signature_of(&item).ok()?.ty.head else { return None };
                    let (least, most) = int.safe_range();
                    let value = within(&value, &item.site(), depth.checked_sub(1)?)?.at(int)?;
                    (least..=most).contains(&value).then_some(Worked::typed(value, int))
                }
                (Definition::Primitive(name), 1) => {
                    let int = Int::named(&name)?;
                    match (int.range()?, &*path.segments.get(1)?.name.text) {
                        ((least, _), "MIN") => Some(Worked::typed(least, int)),
                        ((_, most), "MAX") => Some(Worked::typed(most, int)),
                        _ => None,
                    }
                }
                _ => None,
            }
        }
        _ => None,
    }
}
