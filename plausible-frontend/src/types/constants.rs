//! Small constants: lengths, discriminants and bounds. Only what has one value in every integer
//! type that can hold it is worked out, so no types are needed.

use super::{Head, Int, Written, signature_of};
use crate::index::{Definition, Namespace, Site};
use crate::syntax::Parser;
use crate::syntax::ast::{Expr, ExprKind, ItemKind, Type};
use crate::syntax::literals::Literal;

pub fn value(expr: &Expr, site: &Site) -> Option<i128> {
    within(expr, site, 16)
}

/// The ends of a range, both included.
pub fn ends(expr: &Expr, site: &Site) -> Option<(Option<i128>, Option<i128>)> {
    let end =
        |end: &Option<Box<Expr>>| end.as_ref().map_or(Some(None), |end| value(end, site).map(Some));
    match &expr.kind {
        ExprKind::Parenthesised(inner) => ends(inner, site),
        ExprKind::Range { start, end: last, is_inclusive } => {
            Some((end(start)?, end(last)?.map(|last| last - i128::from(!is_inclusive))))
        }
        _ => None,
    }
}

fn is_integer(ty: &Type, site: &Site) -> bool {
    matches!(Written { site, item: None }.ty(ty).map(|ty| ty.head.clone()), Ok(Head::Int(_)))
}

fn within(expr: &Expr, site: &Site, depth: u32) -> Option<i128> {
    let of = |expr: &Expr| within(expr, site, depth.checked_sub(1)?);
    match &expr.kind {
        ExprKind::Literal(Literal::Int(value, suffix)) => Some(*value).filter(|value| {
            Int::named(suffix)
                .is_none_or(|int| *value <= int.safe_range().1 + i128::from(int.is_signed))
        }),
        ExprKind::Parenthesised(inner) => of(inner),
        ExprKind::Block(None, braces) => of(&Parser::whole(braces.tokens(), Parser::expr).ok()?),
        ExprKind::Unary(b'-', inner, _) => of(inner)?.checked_neg(),
        ExprKind::Cast(inner, ty, _) if is_integer(ty, site) => {
            of(inner).filter(|value| (0..=127).contains(value))
        }
        ExprKind::Binary(operator, a, b, _) => match (*operator, of(a)?, of(b)?) {
            ("+", a, b) => a.checked_add(b),
            ("-", a, b) => a.checked_sub(b),
            ("*", a, b) => a.checked_mul(b),
            ("/", a, b) => a.checked_div(b),
            // A shift into the sign bit, or past it, gives no error.
            ("<<", 1, bits @ (0..=6 | 8..=14 | 16..=30))
                if matches!(&a.kind, ExprKind::Literal(Literal::Int(_, suffix)) if suffix.is_empty())
                    && (depth == 16 || bits < 7) =>
            {
                Some(1 << bits)
            }
            _ => None,
        },
        ExprKind::Path(path) if path.qualified.is_none() => {
            match site.scope.resolve_prefix(path, Namespace::Value).ok()? {
                (Definition::Item(item), length)
                    if item.kind() == ItemKind::Const && length == path.segments.len() =>
                {
                    let value =
                        Parser::whole(item.header().ok()?.body.as_ref()?, Parser::expr).ok()?;
                    // With a lint off, a literal that is too large for its type wraps round.
                    let Head::Int(int) = signature_of(&item).ok()?.ty.head else { return None };
                    let (least, most) = int.safe_range();
                    within(&value, &item.site(), depth.checked_sub(1)?)
                        .filter(|value| (least..=most).contains(value))
                }
                (Definition::Primitive(name), 1) => {
                    match (Int::named(&name)?.range()?, &*path.segments.get(1)?.name.text) {
                        ((least, _), "MIN") => Some(least),
                        ((_, most), "MAX") => Some(most),
                        _ => None,
                    }
                }
                _ => None,
            }
        }
        _ => None,
    }
}
