//! Whether rustc may see a block diverge, where none of its statements has the type `!`.

use super::Checker;
use super::tree::{Arm, Expr, Kind};
use crate::types::Head;

impl Checker {
    /// Whether every way through it may pass an expression of that type. It errs towards yes.
    pub(super) fn may_diverge(&self, expr: &Expr) -> bool {
        let may = |part: &Expr| self.may_diverge(part);
        if self.solver.shallow(&expr.ty).head == Head::Never {
            return true;
        }
        match &expr.kind {
            Kind::If(condition, yes, no) => may(condition) || (may(yes) && may(no)),
            Kind::Match(scrutinee, arms) => {
                let ends = |arm: &Arm| may(&arm.body) || arm.guard.iter().any(may);
                may(scrutinee) || arms.iter().all(ends)
            }
            Kind::For(own) => may(&own.iterator),
            Kind::List(parts) | Kind::Call(_, parts, _) | Kind::Sequence(parts) => {
                parts.iter().any(may)
            }
            Kind::Apply(callee, arguments) => may(callee) || arguments.iter().any(may),
            Kind::Build(_, fields, base) => {
                fields.iter().any(|(_, field)| may(field)) || base.as_deref().is_some_and(may)
            }
            Kind::Overloaded(_, base, index, ..) => may(base) || index.as_deref().is_some_and(may),
            Kind::Assign(left, right) | Kind::Update(_, left, right, _) => may(left) || may(right),
            Kind::Borrow(_, part)
            | Kind::Cast(part, _)
            | Kind::Deref(part)
            | Kind::Field(part, _)
            | Kind::Labelled(_, part)
            | Kind::Let(_, part)
            | Kind::Observe(_, part)
            | Kind::Repeat(part)
            | Kind::Temporary(_, part)
            | Kind::Unsize(part) => may(part),
            Kind::Jump(..) | Kind::Panic(_) => true,
            // A loop that is never left has the type itself.
            Kind::Loop(..)
            | Kind::Arbitrary
            | Kind::Bool(_)
            | Kind::Closure(_)
            | Kind::Constructor(_)
            | Kind::Function(_)
            | Kind::Int(_)
            | Kind::Local(_)
            | Kind::Text(_) => false,
        }
    }
}
