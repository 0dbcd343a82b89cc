//! Goals that rustc solves and we do not: those with no methods to run, and those that the model of
//! `std` leaves out. One may still settle a type, by an `impl` or a `where` clause that alone fits.

use super::{Class, Solver};
use crate::index::Item;
use crate::types::{Goal, Head, Ty, signature_of, trait_impls};
use crate::unread::{Read, Unread};

/// Whether a user's type has the trait for particular arguments.
fn has_special_impl(of: &Item, ty: &Ty) -> bool {
    let is_special = |item: &Item| {
        signature_of(item).map_or(true, |own| {
            own.ty.head == ty.head
                && own.ty.args.iter().any(|arg| !matches!(arg.head, Head::Parameter(_)))
        })
    };
    ty.item().is_some_and(|item| !item.is_std())
        && trait_impls(of, std::slice::from_ref(ty), &[])
            .map_or(true, |impls| impls.iter().any(is_special))
}

impl Solver {
    /// Fails if a goal that was not solved might have given some number its type.
    pub fn ensure_numbers_are_free(&self) -> Read<()> {
        for goal in self.idle.iter().map(|goal| goal.map(|ty| self.resolved(ty))) {
            let may_decide = match &goal {
                Goal::Foreign(ty, _) => ty.is_open(),
                Goal::Implements(of, args) => {
                    args[0].any(&|part| part.is_open() && has_special_impl(of, part))
                }
                Goal::Equals(..) => false,
            };
            if may_decide {
                return Err(self.unmet(&goal));
            }
        }
        Ok(())
    }

    /// Fails if a goal that was not solved is false, for then it gave rustc other types than ours.
    pub fn ensure_idle_goals_fit(&mut self) -> Read<()> {
        for goal in self.idle.clone() {
            let Goal::Implements(of, args) = &goal else { continue };
            let mut pending = vec![self.resolved(&args[0])];
            while let Some(part) = pending.pop() {
                pending.extend_from_slice(&part.args);
                if part.args.is_empty() || !has_special_impl(of, &part) {
                    continue;
                }
                let own = [part];
                let mut fits = |item: &Item| {
                    self.probe(|solver| solver.enter(item, &own)).is_ok_and(|args| args.is_some())
                };
                if !trait_impls(of, &own, &[])?.iter().any(&mut fits) {
                    return Err(self.unmet(&goal));
                }
            }
        }
        Ok(())
    }

    /// Fails if a number is open beside a `where` clause on a type that may have a number in it.
    pub fn ensure_no_clause_fixes_numbers(&self) -> Read<()> {
        let may_be_number =
            |ty: &Ty| self.class(ty) != Class::Any || matches!(ty.head, Head::Projection(_));
        match self.compounds_with_clauses().find(|ty| ty.any(&may_be_number)) {
            Some(ty) if self.values().iter().any(|value| self.is_open_number(value)) => {
                Err(Unread::untyped(format!("the type of a number beside a bound on `{ty}`")))
            }
            _ => Ok(()),
        }
    }

    /// Fails if rustc may know this type from a goal that was not solved, and so coerce to it.
    pub fn ensure_is_unknown_to_rustc(&self, unknown: &Ty) -> Read<()> {
        let may_fix = |part: &Ty| {
            let is_users = part.item().is_some_and(|item| !item.is_std());
            part.any(&|inner| inner == unknown)
                && (is_users || self.compounds_with_clauses().any(|ty| ty.head == part.head))
        };
        let is_about_it = |goal: &&Goal| match goal {
            Goal::Implements(_, args) => self.resolved(&args[0]).any(&may_fix),
            Goal::Foreign(ty, _) => self.resolved(ty).any(&may_fix),
            Goal::Equals(..) => false,
        };
        self.idle.iter().find(is_about_it).map_or(Ok(()), |goal| Err(self.unmet(goal)))
    }

    /// The types with arguments that a `where` clause gives a trait of `std`.
    fn compounds_with_clauses(&self) -> impl Iterator<Item = &Ty> {
        let bounded = self.assumed.iter().filter_map(|goal| match goal {
            Goal::Implements(of, args) => of.is_std().then(|| &args[0]),
            Goal::Foreign(ty, _) => Some(ty),
            Goal::Equals(..) => None,
        });
        bounded.filter(|ty| !ty.args.is_empty() && !matches!(ty.head, Head::Projection(_)))
    }
}
