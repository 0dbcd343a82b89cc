//! Goals that rustc solves and we do not: those with no methods to run, and those that the model of
//! `std` leaves out. One may still settle a type, by an `impl` or a `where` clause that alone fits.

use super::open_numbers::may_be_asked_unseen;
use super::{Answer, Class, Solver};
use crate::index::Item;
use crate::types::{Goal, Head, Ty, generics_of, signature_of, trait_impls};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;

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

/// Whether it is like `T: Trait`, which gives no type to anything.
fn is_plain_bound(goal: &Goal) -> bool {
    let is_alone = match goal {
        Goal::Implements(_, args) => args.iter().all(|arg| *arg == args[0]),
        Goal::Equals(..) => false,
        Goal::Foreign(..) => true,
    };
    is_alone && matches!(goal.subject().head, Head::Parameter(_))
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

    /// For the pointers that gave their types to unknowns, each with how many of these types had been
    /// met. Fails if a goal about one of those is false, though it is never posed, for then rustc may
    /// have coerced the pointer to fit it.
    pub fn ensure_pointers_need_no_coercion(
        &mut self,
        pointers: &[(Ty, usize)],
        types: &[Ty],
    ) -> Read<()> {
        let pointers = pointers.iter().map(|(ty, met)| (self.resolved(ty), *met)).collect_vec();
        let Some((last, most_met)) = pointers.last() else { return Ok(()) };
        let doubt = |ty: &Ty| Unread::untyped(format!("whether a `{ty}` is coerced"));
        if self.compounds_with_clauses().any(|ty| ty.args.iter().any(Ty::has_pointer)) {
            return Err(doubt(last));
        }
        let mut seen = Vec::new();
        for (position, ty) in types[..*most_met].iter().enumerate() {
            let mut pending = vec![self.resolved(ty)];
            while let Some(ty) = pending.pop() {
                pending.extend_from_slice(&ty.args);
                let item = ty.item().filter(|item| !item.is_std() && !seen.contains(&ty));
                let Some(item) = item.filter(|_| !ty.args.is_empty()) else { continue };
                let is_held = |(pointer, met): &&(Ty, usize)| {
                    position < *met && ty.args.iter().any(|arg| arg.any(&|part| part == pointer))
                };
                if let Some((pointer, _)) = pointers.iter().find(is_held)
                    && !self.meets_unposed_goals(item, &ty)?
                {
                    return Err(doubt(pointer));
                }
                seen.push(ty.clone());
            }
        }
        Ok(())
    }

    /// Those are its own bounds, and the traits of `std` that it has for particular arguments.
    fn meets_unposed_goals(&mut self, item: &Item, ty: &Ty) -> Read<bool> {
        let bounds = generics_of(item)?;
        let is_formed = self.probe(|solver| {
            solver.require(&bounds, &ty.args);
            solver.evaluate(0) != Ok(Answer::No)
        });
        for found in item.scope.krate.impls_from(0) {
            let (Ok(own), Ok(generics)) = (signature_of(&found), generics_of(&found)) else {
                continue;
            };
            let may_fix = own.ty.args.iter().any(Ty::has_pointer)
                || generics.goals.iter().any(|goal| !is_plain_bound(goal));
            if own.ty.any(&|part| part.head == ty.head)
                && !found.header()?.traits.is_empty()
                && own.implemented.as_ref().is_none_or(|(of, _)| may_be_asked_unseen(of))
                && may_fix
                && !self.supposing(&found, ty)?.0
            {
                return Ok(false);
            }
        }
        Ok(is_formed)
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
