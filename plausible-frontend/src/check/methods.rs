//! Which method a call means, in the order that the Reference gives: for each step of derefs, by
//! value, by `&` and by `&mut`; and for each of those, inherent methods and bounds before traits.

use super::Checker;
use super::candidates::{Candidate, Candidates, Fit, Missing, std_key};
use super::expressions::Expect;
use super::tree::{Callee, Expr, Kind};
use crate::index::{Item, Traits, std_names};
use crate::syntax::Token;
use crate::syntax::ast::{self, Segment};
use crate::types::{
    Class, Goal, Head, Ty, generics_of, has_stand_in, is_conditional, signature_of, trait_impls,
};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use std::rc::Rc;

fn referent(ty: &Ty) -> &Ty {
    if ty.is_reference() { referent(&ty.args[0]) } else { ty }
}

impl Checker {
    /// The first of these types that has a candidate, by its position, and that candidate.
    pub(super) fn first_pick(
        &mut self,
        candidates: &Candidates,
        types: &[Ty],
        is_receiver: bool,
    ) -> Read<Option<(usize, Candidate)>> {
        for (position, ty) in types.iter().enumerate() {
            let Some(picked) = self.pick(candidates, ty, is_receiver)? else { continue };
            if picked.doubt.is_some() && !picked.is_inherent() {
                self.ensure_no_fall_through(&picked, &types[position..], is_receiver)?;
            }
            // The call compiles, so a bound that was not decided holds if nothing else could be meant.
            if picked.doubt.is_some() && picked.is_of_std_trait() {
                self.ensure_no_later_rival(candidates, &picked, &types[position..], is_receiver)?;
            } else if let Some(doubt) = &picked.doubt {
                let others = candidates.filtered(|own| own.member != picked.member);
                let is_missing = |missing: &Missing| !matches!(missing, Missing::OfTrait(Some(of)) if of.is("Iterator"));
                if candidates.missing.iter().any(is_missing)
                    || self.first_pick(&others, &types[position..], is_receiver)?.is_some()
                    || self.may_mean_another_impl(&picked, &types[position..], is_receiver)?
                {
                    return Err(doubt.clone());
                }
            }
            return Ok(Some((position, picked)));
        }
        Ok(None)
    }

    /// Whether, should a condition fail for the first of these types, another `impl` serves a later one.
    pub(super) fn may_mean_another_impl(
        &mut self,
        picked: &Candidate,
        types: &[Ty],
        is_receiver: bool,
    ) -> Read<bool> {
        let Some(of) = picked.member.owner.as_ref().filter(|_| !picked.is_inherent()) else {
            return Ok(false);
        };
        let args = vec![self.solver.resolved(&types[0]); generics_of(of)?.count];
        let mut impls = trait_impls(of, &args, &self.solver.nearby)?;
        if of.is_std() {
            // What `std` gives a reference rests on the same condition, so only the user's count.
            let head = |ty: &Ty| referent(&self.solver.resolved(ty)).head.clone();
            let heads = types.iter().map(head).collect_vec();
            impls.retain(|item| {
                !item.is_std()
                    && !item.is_derived
                    && signature_of(item)
                        .map_or(true, |own| heads.contains(&referent(&own.ty).head))
            });
        }
        // Every reference has a `Clone` of its own.
        let count = impls.len() + usize::from(of.is("Clone"));
        if count < 2 || impls.iter().all(|item| is_conditional(item) == Ok(false)) {
            return Ok(false);
        }
        self.fits_a_later_type(picked, types, is_receiver)
    }

    fn fits_a_later_type(
        &mut self,
        picked: &Candidate,
        types: &[Ty],
        is_receiver: bool,
    ) -> Read<bool> {
        // The same type may come again, by another way.
        for ty in types.iter().filter(|ty| **ty != types[0]) {
            if !matches!(picked.fit(&mut self.solver, ty, is_receiver)?, Fit::No) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The one candidate for this type, in the first group that has any. It has a doubt if it may not apply.
    fn pick(
        &mut self,
        candidates: &Candidates,
        ty: &Ty,
        is_receiver: bool,
    ) -> Read<Option<Candidate>> {
        let own = self.solver.resolved(ty);
        if has_stand_in(&own) {
            candidates.ensure_told_apart(&own)?;
        }
        for group in &candidates.groups {
            let (mut found, mut undecided) = (Vec::new(), Vec::new());
            for candidate in group {
                if is_receiver && !candidate.member.header()?.has_receiver {
                    continue;
                }
                match candidate.fit(&mut self.solver, ty, is_receiver)? {
                    Fit::Yes => {
                        found.push(candidate.doubt.clone().map_or(Ok(candidate.clone()), Err)?)
                    }
                    Fit::Likely(doubt) => {
                        candidate.doubt.clone().map_or(Ok(()), Err)?;
                        found.push(Candidate { doubt: Some(doubt), ..candidate.clone() });
                    }
                    Fit::No => {}
                    Fit::Unknown(doubt) => undecided.push((candidate, doubt)),
                }
            }
            match &found[..] {
                [] => match undecided.pop() {
                    Some((only, doubt)) if only.is_inherent() && undecided.is_empty() => {
                        return Ok(Some(Candidate { doubt: Some(doubt), ..only.clone() }));
                    }
                    Some((_, doubt)) => return Err(doubt),
                    None => {}
                },
                [only] => return Ok(Some(only.clone())),
                [first, rest @ ..] if rest.iter().all(|other| other.member == first.member) => {
                    return Ok(Some(Candidate { bound: None, ..first.clone() }));
                }
                [first, ..] => {
                    return Err(Unread::untyped(format!(
                        "which `{}` is meant",
                        first.member.name()
                    )));
                }
            }
        }
        Ok(None)
    }

    /// Fails if something that the model lacks might have been found by this step.
    fn ensure_nothing_missed(
        &mut self,
        candidates: &Candidates,
        steps: &[Ty],
        picked: &Candidate,
    ) -> Read<()> {
        let name = picked.member.name();
        let last = steps.len() - 1;
        let is_inherent = picked.is_inherent();
        for missing in &candidates.missing {
            let may_precede = match missing {
                Missing::Inherent(index) => {
                    *index <= last || (*index == last + 1 && steps[last].is_reference())
                }
                Missing::OfTrait(Some(of)) if of.header()?.generics.parameters.is_empty() => {
                    let mut applies = false;
                    // No iterator of `std` has a method of its own that one of its traits hides.
                    let is_settled = is_inherent && picked.member.is_std();
                    let heeds_gaps = of.name().ends_with("Iterator") || !picked.member.is_std();
                    let mut types = steps[..steps.len() - usize::from(is_settled)].to_vec();
                    // The user may have made an iterator of a reference.
                    let own =
                        steps.iter().filter(|step| step.item().is_some_and(|own| !own.is_std()));
                    for step in own.filter(|_| of.name().ends_with("Iterator")) {
                        types.extend([false, true].map(|is_mut| step.borrowed(is_mut)));
                    }
                    for step in &types {
                        self.solver.gap = None;
                        applies |= self
                            .may_hold(Goal::Implements(of.clone(), [step.clone()].into()))?
                            || (heeds_gaps && self.solver.gap.is_some());
                    }
                    applies
                }
                Missing::OfUnlisted(index) if *index > last => false,
                // A trait comes first only with a shorter way to its receiver.
                Missing::OfTrait(_) | Missing::OfUnlisted(_) => {
                    !(is_inherent
                        && (picked.member.is_std()
                            || (last == 0
                                && signature_of(&picked.member)?
                                    .parameters
                                    .first()
                                    .is_none_or(|first| first.head == steps[0].head))))
                }
            };
            if may_precede {
                return Err(Unread::construct(format!(
                    "the method `{name}` of `{}`",
                    self.solver.resolved(&steps[last])
                )));
            }
        }
        // A derive cannot repeat a method that its type has, but may come before a `Deref`.
        let unknown = steps[..steps.len() - usize::from(is_inherent)]
            .iter()
            .find_map(|step| step.item()?.derives().unknown.clone());
        unknown.map_or(Ok(()), Err)
    }

    fn confirm(
        &mut self,
        picked: &Candidate,
        ty: &Ty,
        is_receiver: bool,
        written: &Segment,
    ) -> Read<Callee> {
        let outer = picked.enter(&mut self.solver, ty, is_receiver)?.unwrap_or_default();
        self.callee(&picked.member, outer, &written.arguments)
    }

    /// Whether a published trait is seen to have this member. Such traits are otherwise left for last,
    /// since they may not be readable.
    fn has_published_rival(&self, name: &str) -> bool {
        let nearby = self.site.scope.traits(false);
        let is_rival = |(of, _): &(Item, _)| {
            nearby.known.iter().all(|(own, _)| own != of)
                && of.member(name, false).is_ok_and(|own| own.is_some())
        };
        let is_foreign_rival =
            |of: &String| !nearby.foreign.contains(of) && std_names::trait_has(of, name);
        let has_rival = |all: Rc<Traits>| {
            all.known.iter().any(is_rival) || all.foreign.iter().any(is_foreign_rival)
        };
        nearby.passes_over_published && has_rival(self.site.scope.traits(true))
    }

    /// `Type::name`
    pub(super) fn associated_item(&mut self, ty: &Ty, written: &Segment) -> Read<Callee> {
        let steps = std::slice::from_ref(ty);
        for thorough in [false, true] {
            let candidates = self.candidates(steps, &written.name.text, thorough)?;
            if let Some((_, picked)) = self.first_pick(&candidates, steps, false)? {
                if !thorough
                    && picked.doubt.is_some()
                    && self.has_published_rival(&written.name.text)
                {
                    continue;
                }
                self.ensure_nothing_missed(&candidates, steps, &picked)?;
                self.ensure_no_rival(&candidates, steps, &picked, false)?;
                return self.confirm(&picked, ty, false, written);
            }
        }
        Err(Unread::construct(format!("`{}::{}`", self.solver.resolved(ty), written.name.text)))
    }

    /// In the order of trial: how many derefs, and whether a borrow follows and is mutable.
    fn ways_to_receiver(&self, steps: &[Ty], written: &Segment) -> Vec<(usize, Option<bool>)> {
        let mut ways = Vec::new();
        for (count, step) in steps.iter().enumerate() {
            let is_boxed_slice = step.std_name() == "Box" && steps[count + 1].head == Head::Slice;
            let by_reference_only = &*written.name.text == "into_iter"
                && ((step.head == Head::Array && self.edition() < 2021)
                    || (is_boxed_slice && self.edition() < 2024));
            let is_unsized = count > 0 && steps[count - 1].head == Head::Array;
            ways.extend(
                [None, Some(false), Some(true)]
                    .into_iter()
                    .skip(usize::from(by_reference_only || is_unsized))
                    .map(|borrow| (count, borrow)),
            );
        }
        ways
    }

    /// A number has its own methods only once its type is known, which rustc may learn sooner or later
    /// than we do. Until then a user's trait with the same method wins.
    fn ensure_timing_is_harmless(
        &self,
        candidates: &Candidates,
        steps: &[Ty],
        reached: usize,
        name: &str,
    ) -> Read<()> {
        let has_own = |step: &Ty| {
            let class = self.solver.class(step);
            class != Class::Any
                && std_names::type_has(std_key(step, class), name)
                && self.solver.may_be_inferred_number(step)
        };
        let is_contested = candidates.groups[1].iter().any(|candidate| !candidate.member.is_std())
            && steps[..reached].iter().any(has_own);
        let may_be_known = candidates.groups.iter().map(Vec::len).sum::<usize>() > 1
            && steps.iter().any(|step| self.solver.may_be_narrowed_unseen(step));
        let may_be_bounded = self.solver.has_open_foreign_goal()
            && steps.iter().any(|step| self.solver.resolved(step).is_open());
        if is_contested || may_be_known || may_be_bounded {
            Err(Unread::untyped(format!("which `{name}` is meant")))
        } else {
            Ok(())
        }
    }

    /// The method, and the receiver as it takes it.
    pub(super) fn method(&mut self, receiver: Expr, written: &Segment) -> Read<(Callee, Expr)> {
        let name = &*written.name.text;
        self.solver.settle()?;
        let steps = self.unsizing_derefs(&receiver.ty)?;
        self.known(&steps[steps.len() - 1])?;
        let ways = self.ways_to_receiver(&steps, written);
        let types: Vec<Ty> = ways
            .iter()
            .map(|&(count, borrow)| {
                borrow.map_or(steps[count].clone(), |is_mut| steps[count].borrowed(is_mut))
            })
            .collect_vec();
        for thorough in [false, true] {
            let candidates = self.candidates(&steps, name, thorough)?;
            let Some((position, picked)) = self.first_pick(&candidates, &types, true)? else {
                continue;
            };
            // At the first try, a second method that applied would be an error or come later.
            let may_lose = position > 0 || picked.doubt.is_some();
            if !thorough && may_lose && self.has_published_rival(name) {
                continue;
            }
            let (count, borrow) = ways[position];
            // An older edition hides only the `into_iter` of `std` from an array or a box.
            let unsizings = steps.iter().filter(|step| step.head == Head::Array).count();
            let is_hiding = ways.len() + unsizings < 3 * steps.len();
            if is_hiding && candidates.groups.iter().flatten().any(|own| !own.member.is_std()) {
                return Err(Unread::untyped(format!("which `{name}` is meant")));
            }
            if name == "into_iter"
                && written.name.mark != 0
                && steps
                    .iter()
                    .any(|step| matches!(step.head, Head::Array) || step.std_name() == "Box")
            {
                return Err(Unread::construct(
                    "`into_iter` on an array or a box, in a macro of any edition,",
                ));
            }
            self.ensure_nothing_missed(&candidates, &steps[..=count], &picked)?;
            // A method of what a pointer leads to may take that pointer as its `self`.
            let is_pointer = steps[count].is_reference() || steps[count].std_name() == "Box";
            let reached = &steps[..steps.len().min(count + 1 + usize::from(is_pointer))];
            self.ensure_no_rival(&candidates, reached, &picked, true)?;
            self.ensure_timing_is_harmless(&candidates, &steps, reached.len(), name)?;
            let callee = self.confirm(&picked, &types[position], true, written)?;
            let receiver = self.follow(receiver, &steps[..=count])?;
            return Ok((
                callee,
                if let Some(is_mut) = borrow {
                    self.borrow(receiver, is_mut)
                } else {
                    self.reborrowed(receiver)
                },
            ));
        }
        let owner = steps.iter().find(|step| !step.is_reference()).unwrap_or(&steps[0]);
        Err(Unread::construct(format!("the method `{name}` of `{}`", self.solver.resolved(owner))))
    }

    pub(super) fn method_call(
        &mut self,
        receiver: &ast::Expr,
        written: &Segment,
        arguments: &[ast::Expr],
        text: &Rc<[Token]>,
        expect: Expect<'_>,
    ) -> Read<Expr> {
        let receiver = self.inferred(receiver);
        let (callee, receiver) =
            self.method(receiver, written).inspect_err(|_| self.look_through(arguments))?;
        let (parameters, ty) = self.signature(&callee)?;
        if callee.item.is_std() {
            self.adopt(&ty, expect);
        }
        let arguments = std::iter::once(receiver)
            .chain(self.arguments_for(&ty, expect, arguments, &parameters[1..])?)
            .collect_vec();
        Ok(Expr { kind: Kind::Call(callee, arguments, self.origin(Some(text))), ty })
    }
}
