//! Goals that rustc may pose of a type while that is still open, and we never do: its own bounds, and
//! the traits that `std` asks for. If the type that we end with meets each of those that could have
//! settled anything, then none settled it otherwise.

use super::open_numbers::may_be_asked_unseen;
use super::{Answer, Solver};
use crate::index::Item;
use crate::types::{Generics, Goal, Head, Ty, generics_of, impls_for_head, signature_of};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;

fn is_asked(of: &Item) -> bool {
    may_be_asked_unseen(of) && !of.is("Deref") && !of.is("DerefMut")
}

/// Whether it is like `T: Debug`, which a number or a pointer meets whatever its type.
fn is_plain_bound(goal: &Goal) -> bool {
    let is_plain = matches!(goal, Goal::Implements(of, args) if is_asked(of) && args.iter().all(|arg| *arg == args[0]));
    is_plain && matches!(goal.subject().head, Head::Parameter(_))
}

fn is_automatic(of: &Item) -> bool {
    ["Send", "Sync", "Unpin"].iter().any(|name| of.is(name))
}

/// The trait of an `impl` that `std` may ask for, or none within if its model lacks that.
fn asked_trait(found: &Item) -> Option<Option<Item>> {
    let has_trait = !found.is_derived && !found.header().ok()?.traits.is_empty();
    let of = signature_of(found).ok()?.implemented.as_ref().map(|(of, _)| of.clone());
    (has_trait && of.as_ref().is_none_or(is_asked)).then_some(of)
}

/// The type that it is for, behind any pointers.
fn pointee(found: &Item) -> Read<Ty> {
    let own = signature_of(found)?.ty.clone();
    Ok(std::iter::successors(Some(own.clone()), Ty::target).last().unwrap_or(own))
}

/// Whether two `impl`s of one trait differ only in the arguments of their type.
fn are_alike(one: &Item, other: &Item) -> bool {
    let (Ok(one), Ok(other)) = (signature_of(one), signature_of(other)) else { return false };
    one.header().len() == 1 && one.ty.target().is_none() && one.ty.head == other.ty.head
}

fn is_for_all_arguments(found: &Item) -> Read<bool> {
    let args = pointee(found)?.args;
    let is_free = |(at, arg): (usize, &Ty)| {
        matches!(arg.head, Head::Parameter(_)) && !args[..at].contains(arg)
    };
    Ok(args.iter().enumerate().all(is_free) && generics_of(found)?.goals.iter().all(is_plain_bound))
}

/// Those that have arguments and pass the test.
fn add_parts(ty: &Ty, test: &dyn Fn(&Ty) -> bool, parts: &mut Vec<Ty>) {
    if !ty.args.is_empty() && test(ty) {
        parts.push(ty.clone());
        ty.args.iter().for_each(|arg| add_parts(arg, test, parts));
    }
}

impl Solver {
    /// For types as they were known when they were met.
    pub fn ensure_unposed_goals_hold(&mut self, inferred: &[Ty]) -> Read<()> {
        let (mut open, mut bounded) = (Vec::new(), Vec::new());
        inferred.iter().for_each(|ty| add_parts(ty, &Ty::is_open, &mut open));
        for ty in self.idle.iter().map(Goal::subject).filter(|ty| ty.is_open()) {
            add_parts(&self.resolved(ty), &|_| true, &mut bounded);
        }
        let mut seen = Vec::new();
        for ty in open.iter().chain(&bounded) {
            let ty = self.resolved(ty);
            if !seen.contains(&ty) {
                if !self.meets_unposed_goals(&ty)? {
                    return Err(Unread::untyped(format!("what a bound makes of `{ty}`")));
                }
                seen.push(ty);
            }
        }
        Ok(())
    }

    /// Whether rustc may know more of an open type, from a trait that the model lacks.
    pub fn has_open_foreign_goal(&self) -> bool {
        self.idle
            .iter()
            .any(|goal| matches!(goal, Goal::Foreign(ty, _) if self.resolved(ty).is_open()))
    }

    fn meets_unposed_goals(&mut self, ty: &Ty) -> Read<bool> {
        let is_rival = |goal: &Goal| {
            matches!(goal, Goal::Implements(of, args) if may_be_asked_unseen(of)
                && !matches!(ty.head, Head::Projection(_))
                && args[0].head == ty.head
                && args[0] != *ty)
        };
        if self.assumed.iter().any(is_rival) {
            return Ok(false);
        }
        let is_abstract = |arg: &Ty| matches!(arg.head, Head::Parameter(_));
        let Some(item) = ty.item().filter(|own| !own.is_std() && !ty.args.iter().all(is_abstract))
        else {
            return Ok(true);
        };
        let mut bounds = generics_of(item)?.goals.clone();
        bounds.retain(|goal| !is_plain_bound(goal));
        let is_formed = self.probe(|solver| {
            solver.require(&Generics { count: 0, goals: bounds }, &ty.args);
            solver.evaluate(0) == Ok(Answer::Yes)
        });
        let impls = item.scope.krate.impls_from(0);
        let is_for_it = |found: &Item| pointee(found).is_ok_and(|own| own.head == ty.head);
        for found in &impls {
            let Some(of) = asked_trait(found) else { continue };
            if is_for_all_arguments(found).unwrap_or(false) {
                continue;
            }
            // Such a trait is asked of each field in turn.
            let may_reach_fields = |goal: &Goal| match (goal, &of) {
                (Goal::Implements(own, _), Some(of)) => own == of && is_automatic(of),
                (Goal::Foreign(..), None) => true,
                _ => false,
            };
            let is_twin = |own: &&Item| {
                *own == found
                    || (of.is_some()
                        && asked_trait(own) == Some(of.clone())
                        && are_alike(own, found))
            };
            if self.idle.iter().any(may_reach_fields)
                || (is_for_it(found)
                    && !impls.iter().filter(is_twin).any(|own| self.surely_applies(own, ty)))
            {
                return Ok(false);
            }
        }
        Ok(is_formed)
    }

    /// To this type, or to a pointer to it.
    fn surely_applies(&mut self, found: &Item, ty: &Ty) -> bool {
        let (Ok(generics), Ok(own)) = (generics_of(found), pointee(found)) else { return false };
        self.probe(|solver| {
            let args = (0..generics.count).map(|_| solver.fresh()).collect_vec();
            let own = solver.instantiate(&own, &args);
            solver.require(&generics, &args);
            solver.unify(&own, ty) && solver.evaluate(0) == Ok(Answer::Yes)
        })
    }

    /// We pose `Deref` of every step from a type, and rustc only of those that it takes.
    pub fn ensure_deref_settles_nothing(&mut self, ty: &Ty) -> Read<()> {
        let ty = self.resolved(ty);
        if ty.is_open() && ty.item().is_some() {
            for found in impls_for_head("Deref", &ty)? {
                if !is_for_all_arguments(&found)? {
                    return Err(Unread::untyped(format!("whether `{ty}` has a `Deref`")));
                }
            }
        }
        Ok(())
    }
}
