//! Where a call has a second meaning, and the first hangs on a bound of `std`. The model gives methods
//! and traits to more or fewer types than `std` does, so its choice between the two may not be rustc's.

use super::Checker;
use super::candidates::{Candidate, Candidates, Fit, std_key};
use crate::index::{Crate, Item, std_names};
use crate::types::{
    Class, Goal, Head, Ty, generics_of, has_stand_in, inherent_impls, signature_of, trait_impls,
};
use crate::unread::{Read, Unread};
use crate::words::is_among;

/// The methods that a collection has whatever it holds.
const FOR_ANY_ELEMENT: &str = "clear into_keys into_values is_empty iter iter_mut keys len new retain values \
    values_mut with_capacity";

/// Whether the model may misjudge a bound on one of its arguments.
fn holds_approximation(ty: &Ty) -> bool {
    let is_hashed = |part: &Ty| part.std_name().starts_with("Hash");
    ty.args.iter().any(|arg| has_stand_in(arg) || arg.any(&is_hashed))
}

/// What it leads to with no code of the user's. An array counts as a slice.
fn pointee(ty: &Ty) -> Ty {
    match ty.target() {
        Some(target) => pointee(&target),
        None if ty.head == Head::Array => Ty::new(Head::Slice, &ty.args[..1]),
        None => ty.clone(),
    }
}

impl Checker {
    pub(super) fn ensure_no_rival(
        &self,
        candidates: &Candidates,
        steps: &[Ty],
        picked: &Candidate,
        is_receiver: bool,
    ) -> Read<()> {
        let name = picked.member.name();
        let has_rival = match (picked.member.is_std(), picked.is_inherent()) {
            (false, false) => steps.iter().any(|step| self.std_has_own(step, name, is_receiver)),
            (true, true) => {
                let may_lack_it = |step: &Ty| {
                    let may_fail_bound = self.may_lack_hashing(step)
                        || holds_approximation(&self.solver.resolved(step));
                    (may_fail_bound && !is_among(FOR_ANY_ELEMENT, name))
                        || self.may_lack_size(step, name)
                };
                candidates.groups[1].iter().any(|other| !other.member.is_std())
                    && steps.iter().any(may_lack_it)
            }
            _ => false,
        };
        if has_rival { Err(Unread::untyped(format!("which `{name}` is meant"))) } else { Ok(()) }
    }

    /// Where the real `std` may lack the `impl` that was picked for the first of these types, rustc
    /// would go on to the later ones.
    pub(super) fn ensure_no_later_rival(
        &mut self,
        candidates: &Candidates,
        picked: &Candidate,
        types: &[Ty],
        is_receiver: bool,
    ) -> Read<()> {
        let others = candidates.filtered(|other| !other.is_of_std_trait());
        if self.first_pick(&others, types, is_receiver)?.is_some()
            || self.may_mean_another_impl(picked, types, is_receiver)?
        {
            return Err(Unread::untyped(format!("which `{}` is meant", picked.member.name())));
        }
        Ok(())
    }

    /// Where the first of these types may not really have the trait, no later one may have it, unless
    /// that is known to rest on the same condition.
    pub(super) fn ensure_no_fall_through(
        &mut self,
        picked: &Candidate,
        types: &[Ty],
        is_receiver: bool,
    ) -> Read<()> {
        let (name, first) = (picked.member.name(), self.solver.resolved(&types[0]));
        let is_unknown = first.any(&|part| self.solver.is_unknown(part));
        picked.fit(&mut self.solver, &first, is_receiver)?;
        if self.solver.excess.is_none() && !is_unknown {
            return Ok(());
        }
        let own = pointee(&first);
        let is_iterator = self.implements("Iterator", std::slice::from_ref(&own)) == Ok(true);
        for later in types {
            let later = self.solver.resolved(later);
            let is_forwarded = match (picked.member.is_std(), name) {
                // A reference has these whatever it leads to.
                (true, "clone") => !is_unknown && !self.may_lack_clone(&first),
                (true, "to_owned" | "clone_into") => false,
                (true, _) => true,
                (false, _) => is_iterator && later.head != Head::Ref,
            };
            let is_alike = later == first || (is_forwarded && pointee(&later) == own);
            if !is_alike && !matches!(picked.fit(&mut self.solver, &later, is_receiver)?, Fit::No) {
                return Err(Unread::untyped(format!("which `{name}` is meant")));
            }
        }
        Ok(())
    }

    /// Whether the model may give what this refers to a `Clone` that it has not, as it does to a `dyn Fn()`.
    fn may_lack_clone(&self, reference: &Ty) -> bool {
        let may_be_object = |ty: &Ty| {
            ty.any(&|part| part.head == Head::Callable) && !self.solver.is_surely_sized(ty)
        };
        let is_doubtful = |part: &Ty| match part.std_name() {
            "Box" => may_be_object(&part.args[0]),
            name => name == "Flatten",
        };
        reference.args.iter().any(may_be_object) || reference.any(&is_doubtful)
    }

    /// Whether it may have the method in `std` and not in the model. Numbers are checked elsewhere.
    fn std_has_own(&self, ty: &Ty, name: &str, is_receiver: bool) -> bool {
        let key = match std_key(ty, Class::Any) {
            "" if !is_receiver => ty.std_name(),
            key => key,
        };
        let is_for_all = |member: &Item| {
            // The model's bounds on a pointer's own functions are narrower than the real ones.
            let is_free = |owner: &&Item| {
                is_receiver || generics_of(owner).is_ok_and(|own| own.goals.is_empty())
            };
            let own =
                member.owner.as_ref().filter(is_free).and_then(|owner| signature_of(owner).ok());
            own.is_some_and(|own| {
                own.ty.args.iter().all(|arg| matches!(arg.head, Head::Parameter(_)))
            })
        };
        std_names::type_has(key, name)
            && !inherent_impls(ty, name).is_ok_and(|all| all.iter().any(is_for_all))
    }

    /// Whether it has the method only if what it points to is `Sized`, which the model does not ask.
    fn may_lack_size(&self, ty: &Ty, name: &str) -> bool {
        let ty = self.solver.resolved(ty);
        let target = match (ty.std_name(), name) {
            ("Option" | "Result", "cloned" | "copied") => ty.args[0].target(),
            ("Arc" | "Box" | "Rc", _) => ty.target(),
            _ => None,
        };
        target.is_some_and(|target| !self.solver.is_surely_sized(&target))
    }

    /// Whether it is a hash table whose keys are not known to have `Hash` and `Eq`.
    fn may_lack_hashing(&self, table: &Ty) -> bool {
        let lacks = |part: &Ty| {
            ["Hash", "Eq"].into_iter().any(|of| !self.surely_has(part, &Crate::std_item(of)))
        };
        table.std_name().starts_with("Hash") && self.solver.resolved(&table.args[0]).any(&lacks)
    }

    /// For `Hash` or `Eq`, given that the type's arguments have it.
    fn surely_has(&self, ty: &Ty, of: &Item) -> bool {
        let is_for_it = |item: &Item| {
            (item.is_derived || ty.args.is_empty())
                && signature_of(item).is_ok_and(|own| own.ty.head == ty.head)
        };
        match &ty.head {
            Head::Parameter(_) | Head::Projection(_) | Head::Hidden(..) => {
                let goal = Goal::Implements(of.clone(), [ty.clone()].into());
                self.solver.known_of(ty).is_ok_and(|known| known.contains(&goal))
            }
            Head::Adt(item) if !item.is_std() => trait_impls(of, std::slice::from_ref(ty), &[])
                .is_ok_and(|impls| impls.iter().any(is_for_it)),
            Head::Adt(item) => matches!(
                item.name(),
                "Arc" | "Box" | "Cow" | "Option" | "Rc" | "Result" | "String" | "Vec"
            ),
            Head::Opaque(_) | Head::Callable => false,
            Head::Tuple => ty.args.len() <= 12,
            Head::Variable(_) => self.solver.class(ty) != Class::Float,
            _ => true,
        }
    }
}
