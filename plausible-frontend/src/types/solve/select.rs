//! Why a goal holds: by an `impl`, by a bound in scope, or as the language has it.

use super::{Answer, Class, Solver, Source};
use crate::index::{Crate, Item};
use crate::types::stand_ins::{is_bounded_as_in_std, is_unseen, may_be_told_apart};
use crate::types::std_facts::{
    has_unseen_conversions, is_class, is_marker, is_sized, may_have_twin, steps_through_characters,
    surely_lacks, tail,
};
use crate::types::{
    Goal, Head, Int, Ty, crates_of, generics_of, has_stand_in, is_call_trait, signature_of,
    trait_impls,
};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use std::rc::Rc;

/// The model has one `impl` for all numbers, where `std` has one for each. That it does not apply says
/// nothing of the others that `std` may have, and the same goes for the `IntoIterator` of all iterators.
fn is_for_a_class(item: &Item) -> bool {
    let is_class_bound = |goal: &Goal| matches!(goal, Goal::Implements(of, _) if is_class(of));
    let is_for_iterators = signature_of(item).is_ok_and(|own| {
        matches!(own.ty.head, Head::Parameter(_))
            && own.implemented.as_ref().is_some_and(|(of, _)| of.is("IntoIterator"))
    });
    item.is_std()
        && (is_for_iterators
            || generics_of(item).is_ok_and(|own| own.goals.iter().any(is_class_bound)))
}

impl Solver {
    /// A function may be a `dyn Fn`, and a type that is not read may end in a slice.
    pub fn is_surely_sized(&self, ty: &Ty) -> bool {
        let ty = self.resolved(ty);
        is_sized(&ty, &self.maybe_unsized) == Some(true)
            && tail(&ty).is_some_and(|tail| !is_unseen(&tail))
    }

    fn note_excess(&mut self, of: &Item, args: &[Ty]) {
        if self.excess.is_none() {
            self.excess = Some(self.unmet(&Goal::Implements(of.clone(), args.into())));
        }
    }

    fn built_in(&mut self, of: &Item, args: &[Ty]) -> Option<Answer> {
        let own = self.shallow(&args[0]);
        let answer = |truth: bool| if truth { Answer::Yes } else { Answer::No };
        Some(match (if of.is_std() { of.name() } else { "" }, &own.head) {
            (_, Head::Error) => Answer::Yes,
            ("Sized", _) => {
                if !self.is_surely_sized(&own) {
                    self.note_excess(of, args);
                }
                answer(is_sized(&self.resolved(&own), &self.maybe_unsized)?)
            }
            ("Integer" | "Scalar" | "Whole" | "Bits" | "Widens", _)
                if self.class(&own) == Class::Float =>
            {
                Answer::No
            }
            ("Widens", Head::Opaque(_)) if self.resolved(&own) == self.resolved(&args[1]) => {
                Answer::No
            }
            ("Whole", _) if own.is_plain_value() => Answer::Yes,
            (_, Head::Opaque(_)) if !own.is_float() => return None,
            (name, _) if is_marker(of) && (own.is_scalar() || self.class(&own) != Class::Any) => {
                answer(
                    name != "Error"
                        && !(matches!(name, "Eq" | "Hash") && self.class(&own) == Class::Float),
                )
            }
            ("Number", _) => answer(self.class(&own) != Class::Any),
            ("Integer", _) => answer(self.is_integer(&own)),
            ("Scalar" | "Whole", _) => answer(self.is_integer(&own) || own.is_scalar()),
            ("Bits", _) => answer(self.is_integer(&own) || own.head == Head::Bool),
            ("Widens", head) => match (head, self.shallow(&args[1]).head) {
                (Head::Char, Head::Variable(_)) => Answer::Maybe,
                _ if !self.is_integer(&own) => {
                    answer(own.head == Head::Char && self.shallow(&args[1]).int() == Some(Int::U8))
                }
                _ if self.class(&args[1]) == Class::Float => Answer::No,
                (Head::Variable(_), _) | (_, Head::Variable(_)) => Answer::Maybe,
                (Head::Int(to), Head::Int(from)) => answer(
                    *to != from
                        && to.holds_all_of(from)
                        && !from.is_size
                        && (!to.is_size || Int { bits: 16, ..*to }.holds_all_of(from)),
                ),
                (Head::Int(to), from) => {
                    let holds_characters = to.bits >= 32 && !to.is_signed && !to.is_size;
                    answer(from == Head::Bool || (from == Head::Char && holds_characters))
                }
                _ => Answer::No,
            },
            ("Fn" | "FnMut" | "FnOnce", Head::Callable) => {
                // Its type does not say whether it is safe, or changes or consumes what it holds.
                self.note_excess(of, args);
                answer(self.unify(&own.args[0], &args[1]))
            }
            _ => return None,
        })
    }

    /// The `impl`s that might apply to these arguments, which are resolved.
    pub fn impls_for(&mut self, of: &Item, args: &[Ty]) -> Read<Vec<Item>> {
        let is_open = args.iter().any(|arg| arg.any(&|part| self.is_unknown(part)));
        self.has_asked_openly |= is_open;
        let count = if is_open { self.nearby.len() } else { self.nearby.len().min(1) };
        let found = trait_impls(of, args, &self.nearby[..count])?;
        if !is_open || !self.may_be_met_elsewhere(of, args, &found) {
            return Ok(found);
        }
        let is_new = |krate: &&Rc<Crate>| self.nearby.iter().all(|own| own.id != krate.id);
        let others = self.nearby[0].with_unpublished().iter().filter(is_new);
        trait_impls(of, args, &self.nearby.iter().chain(others).cloned().collect_vec())
    }

    /// Whether a crate whose types are never named may have the `impl`, which rustc picks once a
    /// number has fallen back. Where `std` has one for each number, none of ours settles a type.
    fn may_be_met_elsewhere(&self, of: &Item, args: &[Ty], found: &[Item]) -> bool {
        let Some(own) = self.nearby.first() else { return false };
        let is_foreign = |item: &Item| !item.is_std() && item.scope.krate.id != own.id;
        let has = |test: &dyn Fn(&Ty) -> bool| args.iter().any(|arg| arg.any(&test));
        let may_be_ours = of.is_std()
            && found.iter().any(|item| !item.is_std())
            && !(self.is_open_number(&args[0]) && found.iter().any(is_for_a_class));
        is_foreign(of)
            || (has(&|part| self.is_open_number(part))
                && (may_be_ours || has(&|part| part.item().is_some_and(is_foreign))))
    }

    /// Why the goal holds, or else whether it still may.
    pub fn select(&mut self, of: &Item, args: &[Ty], depth: u32) -> Read<Result<Source, Answer>> {
        let own = self.shallow(&args[0]);
        if self.is_unknown(&own) {
            return Ok(Err(Answer::Maybe));
        }
        let mut known = self.known_of(&own)?;
        known.retain(|goal| matches!(goal, Goal::Implements(other, written) if other == of && (written[0].head == own.head || matches!(written[0].head, Head::Projection(_)) || self.class(&written[0]) != Class::Any) && self.may_match(written, args, depth)));
        known.dedup();
        // A bound may be for another of the types that a stand-in is, or for just one lifetime.
        if !known.is_empty()
            && (is_call_trait(of) || args.iter().any(|arg| has_stand_in(&self.resolved(arg))))
        {
            self.note_excess(of, args);
        }
        if !known.is_empty() {
            self.ensure_no_impl_rivals_bound(of, args)?;
        }
        match &known[..] {
            [Goal::Implements(_, written)] => {
                let skipped = usize::from(written[0] == self.resolved(&own));
                self.matches(&written[skipped..], &args[skipped..]);
                return Ok(Ok(Source::Assumed));
            }
            [_, _, ..] if args.len() == 1 && !self.resolved(&own).is_open() => {
                return Ok(Ok(Source::Assumed));
            }
            [_, _, ..] => return Ok(Err(Answer::Maybe)),
            _ => {}
        }
        if let Some(answer) = self.built_in(of, args) {
            return Ok(if answer == Answer::Yes { Ok(Source::BuiltIn) } else { Err(answer) });
        }
        let args: Vec<Ty> = args.iter().map(|arg| self.resolved(arg)).collect_vec();
        if steps_through_characters(of, &args[0]) {
            return Err(self.unmet(&Goal::Implements(of.clone(), args.into())));
        }
        let impls = self.impls_for(of, &args)?;
        if may_be_told_apart(of, &impls, &args)? {
            let is_open = args.iter().any(Ty::is_open);
            let unread = Unread::untyped(format!("which `impl {}` is meant", of.name()));
            return if is_open { Ok(Err(Answer::Maybe)) } else { Err(unread) };
        }
        let mut candidates = Vec::new();
        for item in impls {
            let head = signature_of(&item)?.ty.head.clone();
            let is_open = matches!(head, Head::Parameter(_) | Head::Projection(_))
                || matches!(own.head, Head::Variable(_));
            if (is_open || head == own.head)
                && self.probe(|solver| solver.enter(&item, &args))?.is_some()
            {
                candidates.push(item);
            }
        }
        if candidates.len() > 1 || candidates.iter().any(is_for_a_class) {
            candidates = self.winnowed(candidates, &args, depth);
        }
        let is_never_copy = own.item().is_some_and(|item| !item.is_std())
            || matches!(own.std_name(), "Box" | "Rc" | "Arc" | "String" | "Vec");
        let is_beyond_the_model = of.is_std()
            && (is_marker(of) || matches!(own.head, Head::Opaque(_)))
            && !(of.is("Copy") && is_never_copy);
        match &candidates[..] {
            [] if is_beyond_the_model => {
                Err(self.unmet(&Goal::Implements(of.clone(), args.into())))
            }
            [] => {
                own.item().and_then(|item| item.derives().unknown.clone()).map_or(Ok(()), Err)?;
                // A trait that the model lacks may have this one as a supertrait.
                let is_foreign =
                    |goal: &Goal| matches!(goal, Goal::Foreign(ty, _) if *ty == args[0]);
                let may_be_implied = of.is_std() && self.known_of(&own)?.iter().any(is_foreign);
                if may_be_implied || !surely_lacks(&args[0], of) {
                    self.gap = Some(self.unmet(&Goal::Implements(of.clone(), args.into())));
                }
                Ok(Err(Answer::No))
            }
            [item] if !item.is_std() && self.may_have_rival_in_std(of, &args, depth) => {
                Ok(Err(Answer::Maybe))
            }
            [item] if self.may_be_unloaded(of, item, &args) => Ok(Err(Answer::Maybe)),
            [item] if item.is_std() && self.has_twin(of, item, &args)? => Ok(Err(Answer::Maybe)),
            [item] => {
                item.certain()?;
                if item.is_std() && !is_bounded_as_in_std(of, &own) {
                    self.excess =
                        Some(self.unmet(&Goal::Implements(of.clone(), args.clone().into())));
                }
                let own_args = self.enter(item, &args)?.unwrap_or_default();
                self.note_loose_fit(item, &own_args)?;
                self.require(&*generics_of(item)?, &own_args);
                Ok(Ok(Source::Impl(item.clone(), own_args)))
            }
            several => several.iter().try_for_each(Item::certain).map(|()| Err(Answer::Maybe)),
        }
    }

    /// A bound settles what is open in a goal. Where an `impl` of the user's fits too, the outcome
    /// would hang on lifetimes and on the order of goals.
    fn ensure_no_impl_rivals_bound(&mut self, of: &Item, args: &[Ty]) -> Read<()> {
        let args = args.iter().map(|arg| self.resolved(arg)).collect_vec();
        if of.is_std() || !args[1..].iter().any(Ty::is_open) {
            return Ok(());
        }
        for item in self.impls_for(of, &args)? {
            if self.probe(|solver| solver.enter(&item, &args))?.is_some() {
                return Err(Unread::untyped(format!("which `impl {}` is meant", of.name())));
            }
        }
        Ok(())
    }

    /// rustc passes over a dependency that nothing names, so an `impl` there is at most a rival.
    fn may_be_unloaded(&self, of: &Item, only: &Item, args: &[Ty]) -> bool {
        let mut loaded = self.nearby.clone();
        args.iter().for_each(|arg| crates_of(arg, &mut loaded));
        loaded.iter().chain([&of.scope.krate]).all(|krate| krate.id != only.scope.krate.id)
    }

    fn has_twin(&self, of: &Item, only: &Item, args: &[Ty]) -> Read<bool> {
        let is_unknown = |ty: &Ty| self.is_unknown(ty);
        let implemented = &signature_of(only)?.implemented;
        Ok(implemented.iter().any(|(_, header)| may_have_twin(of, header, args, is_unknown)))
    }

    /// Whether an `impl` that the model lacks may be meant. Then a user's only one says nothing of an
    /// open type.
    fn may_have_rival_in_std(&mut self, of: &Item, args: &[Ty], depth: u32) -> bool {
        if !of.is_std() || !args.iter().any(Ty::is_open) {
            return false;
        }
        let mut own = &args[0];
        while own.is_reference() {
            own = &own.args[0];
        }
        // For these the model has each generic `impl` of `std`, but for the fallible conversions.
        let is_covered = own.item().is_some_and(|item| !item.is_std())
            || own.is_scalar()
            || self.class(own) != Class::Any;
        match of.name() {
            "TryInto" => true,
            _ if has_unseen_conversions(&args[0], of) => true,
            "TryFrom" => self.probe(|solver| {
                let reversed = [args[1].clone(), args[0].clone()];
                solver.pending.push(Goal::Implements(Crate::std_item("Into"), reversed.into()));
                solver.evaluate(depth) != Ok(Answer::No)
            }),
            _ => !is_covered && args[1..].iter().any(Ty::is_open),
        }
    }

    /// The arguments of an `impl`, if its header can be these.
    pub fn enter(&mut self, item: &Item, args: &[Ty]) -> Read<Option<Vec<Ty>>> {
        let signature = signature_of(item)?;
        let own: Vec<Ty> =
            (0..item.header()?.generics.parameters.len()).map(|_| self.fresh()).collect_vec();
        let header: Vec<Ty> =
            signature.header().iter().map(|ty| self.instantiate(ty, &own)).collect_vec();
        Ok(self.unify_all(&header, args).then_some(own))
    }

    /// Whether an `impl` applies, bounds and all. It is for use inside a probe.
    pub fn applies(&mut self, item: &Item, args: &[Ty], depth: u32) -> Read<Answer> {
        let Some(own) = self.enter(item, args)? else { return Ok(Answer::No) };
        self.note_loose_fit(item, &own)?;
        self.require(&*generics_of(item)?, &own);
        self.evaluate(depth)
    }
}
