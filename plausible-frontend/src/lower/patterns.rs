//! Matching. A pattern gives a condition, and sets its variables whether that holds or not.

use super::values::{Step, Value};
use super::{Frame, Lowering, Run, unread};
use crate::check::tree::{Arm, Binding, Expr, Local, Pattern};
use plausible_prover::kernel::{Sort, Term};
use std::rc::Rc;

/// What is being matched, and where it is.
#[derive(Clone)]
struct Subject {
    value: Value,
    place: Value,
}

type Bindings = Vec<(Local, Value)>;

impl Lowering {
    pub(super) fn binds(
        &mut self,
        pattern: &Pattern,
        scrutinee: &Expr,
        frame: &Rc<Frame>,
    ) -> Run<Term> {
        let place = self.place(scrutinee, pattern.borrows_mutably(), frame)?;
        self.bind(pattern, &place, frame)
    }

    pub(super) fn bind(
        &mut self,
        pattern: &Pattern,
        place: &Value,
        frame: &Rc<Frame>,
    ) -> Run<Term> {
        let (subject, mut bindings) =
            (Subject { value: self.load(place)?, place: place.clone() }, Vec::new());
        let condition = self.test(pattern, &subject, &mut bindings, frame)?;
        for (local, value) in bindings {
            self.store[frame.slot(local)] = value;
        }
        Ok(condition)
    }

    pub(super) fn matches(
        &mut self,
        scrutinee: &Expr,
        arms: &[Arm],
        frame: &Rc<Frame>,
    ) -> Run<Value> {
        let mut cases = Vec::new();
        for arm in arms {
            // A guard runs again for each alternative that matches.
            let alternatives = match &arm.pattern {
                Pattern::Or(alternatives) if arm.guard.is_some() => &alternatives[..],
                only => std::slice::from_ref(only),
            };
            if arm.guard.is_some()
                && alternatives.iter().any(|case| {
                    case.any(&|part| matches!(part, Pattern::Or(cases) if !are_disjoint(cases)))
                })
            {
                return unread("a guard on nested alternatives that may overlap");
            }
            cases.extend(alternatives.iter().map(|pattern| (pattern, arm)));
        }
        let place =
            self.place(scrutinee, arms.iter().any(|arm| arm.pattern.borrows_mutably()), frame)?;
        self.first_match(&place, scrutinee.is_overloaded(), &cases, frame)
    }

    /// `is_copy` says that the place may hold a copy of an element, which would miss a change.
    fn first_match(
        &mut self,
        place: &Value,
        is_copy: bool,
        cases: &[(&Pattern, &Arm)],
        frame: &Rc<Frame>,
    ) -> Run<Value> {
        let Some(((pattern, arm), later)) = cases.split_first() else { return self.panic() };
        let matches = self.bind(pattern, place, frame)?;
        let taken = match &arm.guard {
            // rustc has checked that the arms leave nothing out.
            None if later.is_empty() => Term::TRUE,
            None => matches,
            Some(guard) => {
                let before = if is_copy { self.store.clone() } else { Vec::new() };
                let holds = self.branch(
                    matches,
                    |this| this.eval(guard, frame),
                    |_| Ok(Value::Term(Term::FALSE)),
                )?;
                if self.has_changed_since(&before) {
                    return unread("a guard that may change the element being matched");
                }
                self.term_at(&holds, Some(Sort::Bool))?
            }
        };
        self.nesting += 1;
        let value = self.branch(
            taken,
            |this| this.eval(&arm.body, frame),
            |this| this.first_match(place, is_copy, later, frame),
        );
        self.nesting -= 1;
        value
    }

    fn below(&mut self, subject: &Subject, step: &Step) -> Run<Subject> {
        Ok(Subject { value: self.part(&subject.value, step)?, place: subject.place.then(step) })
    }

    fn test(
        &mut self,
        pattern: &Pattern,
        subject: &Subject,
        bindings: &mut Bindings,
        frame: &Rc<Frame>,
    ) -> Run<Term> {
        match pattern {
            Pattern::Wild => Ok(Term::TRUE),
            Pattern::Bind(local, binding, _, also) => {
                bindings.push((
                    *local,
                    if *binding == Binding::Mutable { &subject.place } else { &subject.value }
                        .clone(),
                ));
                self.test(also, subject, bindings, frame)
            }
            Pattern::Deref(false, inner) => self.test(inner, subject, bindings, frame),
            Pattern::Deref(true, inner) => {
                let target =
                    Subject { value: self.load(&subject.value)?, place: subject.value.clone() };
                self.test(inner, &target, bindings, frame)
            }
            Pattern::Variant(variant, fields) => {
                // A variable with no value yet can be matched, by a pattern that cannot fail.
                let mut conditions = match subject.value {
                    Value::Unset => Vec::new(),
                    _ => vec![self.is(*variant, &subject.value)?],
                };
                for (index, field) in fields {
                    let part = self.below(subject, &Step::Field(*variant, *index))?;
                    conditions.push(self.test(field, &part, bindings, frame)?);
                }
                Ok(self.problem.program.all(&conditions))
            }
            Pattern::Equals(_) | Pattern::Range(..) if subject.value == Value::Unset => {
                Ok(Term::FALSE)
            }
            Pattern::Equals(constant) => {
                let (value, ty) = (self.eval(constant, frame)?, frame.ty(&constant.ty)?);
                if !self.is_structural(&ty, "PartialEq")? {
                    return unread(format!("a constant of type `{ty}` as a pattern"));
                }
                self.equal(&subject.value, &value, &ty)
            }
            Pattern::Range(start, end, is_inclusive) => {
                let mut end_at = |end: &Option<Expr>| {
                    end.as_ref()
                        .map(|end| self.eval(end, frame).and_then(|value| self.term(&value)))
                        .transpose()
                };
                let (start, end, own) = (end_at(start)?, end_at(end)?, self.term(&subject.value)?);
                let program = &mut self.problem.program;
                let last = end.map(|end| program.sum(-i128::from(!is_inclusive), &[(end, 1)]));
                let conditions = [
                    start.map_or(Term::TRUE, |start| program.at_most(start, own)),
                    last.map_or(Term::TRUE, |last| program.at_most(own, last)),
                ];
                Ok(program.all(&conditions))
            }
            Pattern::Slice(first, middle, last) => {
                self.test_slice(subject.clone(), (first, middle.as_deref(), last), bindings, frame)
            }
            Pattern::Or(cases) => {
                let (mut any, mut merged) = (Term::FALSE, Bindings::new());
                for case in cases.iter().rev() {
                    let mut own = Bindings::new();
                    let matches = self.test(case, subject, &mut own, frame)?;
                    for (local, later) in merged {
                        match own.iter_mut().find(|(own, _)| *own == local) {
                            Some((_, value)) => *value = self.merge(matches, value, &later),
                            None => own.push((local, later)),
                        }
                    }
                    (any, merged) = (self.or(matches, any), own);
                }
                bindings.extend(merged);
                Ok(any)
            }
        }
    }

    fn test_slice(
        &mut self,
        mut rest: Subject,
        (first, middle, last): (&[Pattern], Option<&Pattern>, &[Pattern]),
        bindings: &mut Bindings,
        frame: &Rc<Frame>,
    ) -> Run<Term> {
        let mut conditions = Vec::new();
        for element in first {
            conditions.push(self.is(1, &rest.value)?);
            let head = self.below(&rest, &Step::Field(1, 0))?;
            conditions.push(self.test(element, &head, bindings, frame)?);
            rest = self.below(&rest, &Step::Field(1, 1))?;
        }
        if last.iter().chain(middle).any(Pattern::borrows_mutably) && !last.is_empty() {
            return unread("a `&mut` to the end of a slice in a pattern");
        }
        for element in last.iter().rev() {
            conditions.push(self.is(1, &rest.value)?);
            let (before, value) = self.split_last(&rest.value)?;
            conditions.push(self.test(
                element,
                &Subject { value, place: Value::Unset },
                bindings,
                frame,
            )?);
            rest = Subject { value: before, place: Value::Unset };
        }
        conditions.push(match middle {
            Some(middle) => self.test(middle, &rest, bindings, frame)?,
            None => self.is(0, &rest.value)?,
        });
        Ok(self.problem.program.all(&conditions))
    }
}

/// Whether each case is a variant or a literal of its own.
fn are_disjoint(cases: &[Pattern]) -> bool {
    fn key(pattern: &Pattern) -> Option<i128> {
        match pattern {
            Pattern::Deref(_, inner) => key(inner),
            Pattern::Variant(variant, _) => Some(*variant as i128),
            Pattern::Equals(Expr { kind: crate::check::tree::Kind::Int(value), .. }) => {
                Some(*value)
            }
            _ => None,
        }
    }
    cases.iter().enumerate().all(|(index, case)| {
        key(case).is_some() && cases[..index].iter().all(|earlier| key(earlier) != key(case))
    })
}
