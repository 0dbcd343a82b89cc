//! What may yet give a number its type, though no goal says so: the bounds of a user's type that
//! holds it, and the bounds that `std` has and its model leaves out.

use super::{Answer, Class, Solver};
use crate::index::Item;
use crate::types::{Goal, Head, Int, Ty, generics_of, signature_of};
use crate::unread::{Read, Unread};
use crate::words::is_among;
use plausible_lean::CollectVec;

/// The model cannot use an operator or a conversion without asking for it.
pub(super) fn may_be_asked_unseen(of: &Item) -> bool {
    of.is_std() && !is_among("Add AddAssign Div From Mul Neg Not Rem Sub SubAssign", of.name())
}

impl Solver {
    /// rustc requires the bounds of a struct or an enum wherever it meets one.
    pub fn require_bounds_of(&mut self, types: &[Ty]) -> Read<()> {
        for (item, ty) in self.holders_of_open_numbers(types) {
            self.require(&*generics_of(&item)?, &ty.args);
        }
        self.settle()
    }

    /// Fails if an `impl` that `std` may ask for would settle a number.
    pub fn ensure_no_impl_fixes_numbers(&mut self, types: &[Ty]) -> Read<()> {
        for (item, ty) in self.holders_of_open_numbers(types) {
            for found in item.scope.krate.impls_from(0) {
                let is_about_it = found.raw.tokens.iter().any(|own| own.may_mention(item.name()));
                let may_fix = self.may_fix_number(&found, &ty).unwrap_or(is_about_it);
                if may_fix {
                    return Err(Unread::untyped(format!("the type of a number in `{ty}`")));
                }
            }
        }
        Ok(())
    }

    /// Whether it is an open type of the user's, and an `impl` that `std` may have asked for is
    /// for only some of what it may be. rustc may then know more of it than we do.
    pub fn may_be_narrowed_unseen(&self, ty: &Ty) -> bool {
        let is_partial = |found: &Item, part: &Ty| {
            let (Ok(own), Ok(generics)) = (signature_of(found), generics_of(found)) else {
                return false;
            };
            let is_users = |goal: &Goal| matches!(goal, Goal::Implements(of, _) if !of.is_std());
            own.ty.head == part.head
                && found.header().is_ok_and(|header| !header.traits.is_empty())
                && own.implemented.as_ref().is_none_or(|(of, _)| may_be_asked_unseen(of))
                && (own.ty.args.iter().any(|arg| !matches!(arg.head, Head::Parameter(_)))
                    || generics.goals.iter().any(is_users))
        };
        self.resolved(ty).any(&|part| {
            let item = part.item().filter(|item| !item.is_std() && part.is_open());
            item.is_some_and(|item| {
                item.scope.krate.impls_from(0).iter().any(|found| is_partial(found, part))
            })
        })
    }

    /// The user's types, in and among these, that hold a number whose type is open.
    fn holders_of_open_numbers(&self, types: &[Ty]) -> Vec<(Item, Ty)> {
        let mut pending = types.iter().map(|ty| self.resolved(ty)).collect_vec();
        let mut holders = Vec::<(Item, Ty)>::new();
        while let Some(ty) = pending.pop() {
            if ty.any(&|part| self.is_open_number(part)) {
                pending.extend_from_slice(&ty.args);
                let is_new = holders.iter().all(|(_, known)| *known != ty);
                let item = ty.item().filter(|item| is_new && !item.is_std());
                holders.extend(item.map(|item| (item.clone(), ty.clone())));
            }
        }
        holders
    }

    pub(super) fn is_open_number(&self, ty: &Ty) -> bool {
        matches!(ty.head, Head::Variable(_)) && self.class(ty) != Class::Any
    }

    fn may_fix_number(&mut self, found: &Item, ty: &Ty) -> Read<bool> {
        if found.is_derived || found.header()?.traits.is_empty() {
            return Ok(false);
        }
        let signature = signature_of(found)?;
        if signature.implemented.as_ref().is_some_and(|(of, _)| !may_be_asked_unseen(of)) {
            return Ok(false);
        }
        let (may_apply, narrowed) = self.supposing(found, ty)?;
        if !may_apply {
            return Ok(false);
        }
        // If it applies to the types that numbers fall back to, it can lead to no others.
        let fallen = self.fallen_back(ty);
        Ok(narrowed != fallen || !self.supposing(found, &fallen)?.0)
    }

    /// Whether the `impl` may be for this type or a pointer to it, and what the type then falls back to.
    fn supposing(&mut self, found: &Item, ty: &Ty) -> Read<(bool, Ty)> {
        let (generics, mut own) = (generics_of(found)?, signature_of(found)?.ty.clone());
        while let Some(target) = own.target() {
            own = target;
        }
        Ok(self.probe(|solver| {
            let args = (0..generics.count).map(|_| solver.fresh()).collect_vec();
            let own = solver.instantiate(&own, &args);
            if !solver.unify(&own, ty) {
                return (false, ty.clone());
            }
            solver.require(&generics, &args);
            let may_apply = solver.evaluate(0) != Ok(Answer::No);
            (may_apply, solver.fallen_back(ty))
        }))
    }

    fn fallen_back(&self, ty: &Ty) -> Ty {
        self.resolved(ty).map(&mut |part| match (&part.head, self.class(part)) {
            (Head::Variable(_), Class::Integer) => Some(Head::Int(Int::I32).into()),
            (Head::Variable(_), Class::Float) => Some(Head::Opaque("f64".into()).into()),
            (Head::Variable(_), Class::Any) => Some(Head::Error.into()),
            _ => None,
        })
    }
}
