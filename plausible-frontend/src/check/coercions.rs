//! Coercions, and the check that it does not matter where they happen.
//!
//! rustc passes an expected type into more places than we do, and into fewer. So where a reference is
//! coerced to another, a value whose type was still open may be given the one by us and the other by rustc.

use super::Checker;
use super::tree::{Expr, Kind};
use crate::types::{Goal, Head, Ty};
use crate::unread::{Place, Read, Unread};
use plausible_lean::CollectVec;

#[derive(Default)]
pub(super) struct Coercions {
    /// For each that changed a type, the references from its source to its target.
    chains: Vec<Vec<Ty>>,
    open_values: Vec<OpenValue>,
}

struct OpenValue {
    ty: Ty,
    /// What was known of it then, with a `_` for the rest.
    known: Ty,
    place: Place,
}

impl Checker {
    /// For a value, or the result of a call whose arguments are still to be checked.
    pub(super) fn note_if_open(&mut self, ty: &Ty) {
        // No expectation chooses what a projection comes to.
        let is_projected = |part: &Ty| {
            let gives = |goal: &Goal| matches!(goal, Goal::Equals(_, value) if self.solver.shallow(value) == *part);
            self.solver.pending.iter().any(gives)
        };
        let is_unknown = |part: &Ty| self.solver.is_unknown(part) && !is_projected(part);
        let resolved = self.solver.resolved(ty);
        if resolved.any(&is_unknown) {
            let known = resolved.map(&mut |part| is_unknown(part).then(|| Head::Omitted.into()));
            let value = OpenValue { ty: ty.clone(), known, place: self.place.clone() };
            self.found.coercions.open_values.push(value);
        }
    }

    /// `&operand`, which is as open as its operand.
    pub(super) fn borrowed(
        &mut self,
        is_mut: bool,
        operand: impl FnOnce(&mut Checker) -> Expr,
    ) -> Expr {
        let earlier = self.found.coercions.open_values.len();
        let operand = operand(self);
        let (own, values) =
            (self.solver.resolved(&operand.ty), &mut self.found.coercions.open_values);
        let inner = values[earlier..].iter().filter(|value| self.solver.resolved(&value.ty) == own);
        let references = inner.map(|OpenValue { ty, known, place }| OpenValue {
            ty: ty.borrowed(is_mut),
            known: known.borrowed(is_mut),
            place: place.clone(),
        });
        values.extend(references.collect_vec());
        self.borrow(operand, is_mut)
    }

    /// Fails if an open value has one type of a coercion, and could have had another.
    pub(super) fn ensure_coercions_are_placed(&mut self) -> Read<()> {
        let Coercions { chains, open_values } = std::mem::take(&mut self.found.coercions);
        for chain in chains.iter().filter(|_| !self.site.scope.krate.is_std) {
            let chain = chain.iter().map(|ty| self.solver.resolved(ty)).collect_vec();
            for value in &open_values {
                let own = self.solver.resolved(&value.ty);
                let mut others = chain.iter().filter(|ty| chain.contains(&own) && **ty != own);
                let fits = |other: &&Ty| {
                    self.solver.probe(|solver| {
                        let known = value
                            .known
                            .map(&mut |part| (part.head == Head::Omitted).then(|| solver.fresh()));
                        solver.unify(&known, other)
                    })
                };
                if let Some(other) = others.find(fits) {
                    let what = format!("whether this is a `{own}` or a `{other}`");
                    return Err(Unread::untyped(what).at(&value.place));
                }
            }
        }
        Ok(())
    }

    pub(super) fn coerce(&mut self, expr: Expr, to: &Ty) -> Read<Expr> {
        let from = self.current(&expr.ty)?;
        if from.head == Head::Never {
            return Ok(Expr { kind: Kind::Sequence(vec![expr]), ty: to.clone() });
        }
        let target = if from.is_reference() { self.current(to)? } else { self.solver.shallow(to) };
        if self.solver.is_unknown(&target) && self.solver.resolved(&from).has_pointer() {
            self.solver.ensure_is_unknown_to_rustc(&target)?;
            self.solver.note_contests(|part| *part == target);
        }
        // Where branches meet, rustc would make the earlier `&mut` a `&` instead.
        if from.head == Head::Ref && target.head == Head::RefMut {
            return Err(Unread::construct("a `&` in a branch after one that gives a `&mut`"));
        }
        if from.is_reference() && target.is_reference() {
            let steps = self.unsizing_derefs(&from)?;
            let fits = |this: &mut Checker, step: &Ty| {
                this.solver.probe(|solver| solver.unify(step, &target.args[0]))
            };
            if let Some(last) = (1..steps.len()).find(|&index| fits(self, &steps[index])) {
                // rustc may have built the value at the expected type, and then needs no `Deref`.
                let is_alike = |step: &Ty| step.head == steps[last].head && step.target().is_none();
                if steps[1..last].iter().any(is_alike) {
                    return Err(Unread::construct("a `Deref` from a type to another of its kind"));
                }
                self.equate(&steps[last], &target.args[0])?;
                if last == 1 && from.head == target.head {
                    return Ok(self.reborrowed(expr));
                }
                let references =
                    |step: &Ty| [&from, &target].map(|own| step.borrowed(own.head == Head::RefMut));
                self.found
                    .coercions
                    .chains
                    .push(steps[1..=last].iter().flat_map(references).collect_vec());
                let place = self.follow(expr, &steps[..=last])?;
                return Ok(self.borrow(place, target.head == Head::RefMut));
            }
        }
        self.equate(&from, &target).map(|()| expr)
    }
}
