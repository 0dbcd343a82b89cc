//! A check as the body of a claim.
//!
//! No kernel runs inside a draw. Counting happens between the draw of the parameters and that of
//! the rank, and the rest in the predicate, so a kernel that hangs or panics leaves a witness.

use super::Check;
use crate::address::{HAZARDS, Place, Reach};
use crate::space::discard;
use crate::{Address, Decline, Family, Fiber};
use plausible_core::Gen;
use plausible_core::internal::{Case, Stop, Variable};
use plausible_core::space::{Discard, Sampleable};
use std::cell::Cell;

/// The labels of cases that tested something, and of those that a family's kernel could not reach.
pub(super) const CHECKED: &str = "checked";
pub(super) const NEEDS_BIG_INTEGERS: &str = "needs big integers";

type Body<'a> = Box<dyn Fn(&mut Case<'_>) -> Result<(), Stop> + 'a>;

pub(crate) struct Trial<'a> {
    pub(super) check: Check,
    pub(super) body: Body<'a>,
}

/// Why a case did not simply pass.
pub(super) enum Miss {
    Broken(String),
    /// The check does not apply to this fiber or this member.
    Inapplicable,
    Declined(Decline),
}

pub(super) type Outcome = Result<(), Miss>;

impl From<Decline> for Miss {
    fn from(decline: Decline) -> Miss {
        Miss::Declined(decline)
    }
}

/// Breaks the check, with a message, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::checks::trial::Miss::Broken(format!($($message)*)));
        }
    };
}
pub(super) use ensure;

pub(super) fn applies(condition: bool) -> Outcome {
    if condition { Ok(()) } else { Err(Miss::Inapplicable) }
}

/// A drawn member, with its fiber.
pub(super) struct Drawn<'a, F: Family> {
    pub(super) fiber: Fiber<&'a F>,
    pub(super) reach: Reach,
    pub(super) place: Place,
    pub(super) element: F::Element,
}

impl<'a> Trial<'a> {
    /// A check with one case.
    pub(super) fn once(check: Check, test: impl Fn() -> Outcome + 'a) -> Trial<'a> {
        let body = move |case: &mut Case<'_>| {
            case.ready()?;
            conclude(case, test())
        };
        Trial { check, body: Box::new(body) }
    }

    /// A check of each of the family's small fibers.
    pub(super) fn small_fibers<F: Family>(
        check: Check,
        family: &'a F,
        test: impl Fn(&Fiber<&F>) -> Outcome + 'a,
    ) -> Trial<'a> {
        let body = move |case: &mut Case<'_>| {
            let (fiber, _) = bind_fiber(case, family, Some(small_span(family)))?;
            case.ready()?;
            conclude(case, test(&fiber))
        };
        Trial { check, body: Box::new(body) }
    }

    /// A check of fibers at drawn parameters, given a seed.
    pub(super) fn fibers<F: Family>(
        check: Check,
        family: &'a F,
        test: impl Fn(&Fiber<&F>, u64) -> Outcome + 'a,
    ) -> Trial<'a> {
        let body = move |case: &mut Case<'_>| {
            let (fiber, _) = bind_fiber(case, family, None)?;
            let seed = *case.bind(Variable::named("seed"), &(0..u64::MAX), None)?;
            case.ready()?;
            conclude(case, test(&fiber, seed))
        };
        Trial { check, body: Box::new(body) }
    }

    /// A check of drawn members.
    pub(super) fn members<F: Family>(
        check: Check,
        family: &'a F,
        test: impl Fn(&Drawn<'_, F>) -> Outcome + 'a,
    ) -> Trial<'a> {
        let body = move |case: &mut Case<'_>| {
            let (fiber, size) = bind_fiber(case, family, None)?;
            let reach = fiber.reach(size);
            if matches!(reach, Err(Decline::NeedsBigIntegers | Decline::WorkUnderstated { .. })) {
                case.ready()?;
                return conclude(case, reach.map(drop).map_err(Miss::from));
            }
            let places = Steered {
                enumerable: false,
                draw: |g: &mut Gen| match &reach {
                    Ok(reach) => {
                        Ok(Address { params: fiber.query.params.clone(), place: reach.choose(g) })
                    }
                    Err(decline) => Err(discard(family.name(), decline)),
                },
            };
            let place = case
                .bind(Variable { dependent: true, ..Variable::named("address") }, &places, None)?
                .place
                .clone();
            case.ready()?;
            let drawn = || {
                let element = fiber.member(&place)?;
                test(&Drawn { fiber, reach: reach?, place, element })
            };
            conclude(case, drawn())
        };
        Trial { check, body: Box::new(body) }
    }
}

/// How far above their least values parameters count as small: a few hundred fibers at most.
pub(super) fn small_span(family: &impl Family) -> u64 {
    [0, 12, 8, 4, 3, 2].get(family.params().len()).copied().unwrap_or(1)
}

/// Draws parameters, all within `span` of their least if that is given. Also gives the size.
fn bind_fiber<'a, F: Family>(
    case: &mut Case<'_>,
    family: &'a F,
    span: Option<u64>,
) -> Result<(Fiber<&'a F>, u64), Stop> {
    let limits = Cell::new((0, 0));
    let draw = |g: &mut Gen| {
        limits.set((g.budget(), g.size()));
        let Some(span) = span else { return family.members().choose_params(g) };
        let small = |param: &crate::Param| {
            param.min + g.int(0..=span.min(param.max.saturating_sub(param.min)))
        };
        Ok(family.params().iter().map(small).collect())
    };
    let space = Steered { enumerable: span.is_some(), draw };
    let params = case.bind(Variable::named("params"), &space, None)?.to_vec();
    let (budget, size) = limits.get();
    Ok((Fiber::new(family, params).budget(budget), size))
}

struct Steered<D> {
    enumerable: bool,
    draw: D,
}

impl<T, D: Fn(&mut Gen) -> Result<T, Discard>> Sampleable for Steered<D> {
    type Value = T;

    fn draw(&self, g: &mut Gen) -> Result<T, Discard> {
        (self.draw)(g)
    }

    fn hazards(&self) -> usize {
        HAZARDS
    }

    fn is_enumerable(&self) -> bool {
        self.enumerable
    }
}

/// A kernel may run out of budget, knowledge or bits. Any other decline breaks its own promises.
fn conclude(case: &mut Case<'_>, outcome: Outcome) -> Result<(), Stop> {
    let label = match outcome {
        Ok(()) => CHECKED,
        Err(Miss::Inapplicable) => "does not apply",
        Err(Miss::Declined(Decline::OverBudget { .. } | Decline::Unknown { .. })) => "declined",
        Err(Miss::Declined(Decline::NeedsBigIntegers)) => NEEDS_BIG_INTEGERS,
        Err(Miss::Declined(decline)) => {
            return Err(case.falsified(0, || format!("declined: {decline}")));
        }
        Err(Miss::Broken(detail)) => return Err(case.falsified(0, || detail)),
    };
    case.label(&label);
    Ok(())
}
