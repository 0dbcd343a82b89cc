//! The spaces that a family gives a claim, derived from its declarations alone.

use crate::address::{HAZARDS, choose_params};
use crate::{Address, Carrier, Decline, Family, Fiber, Param};
use plausible_core::Gen;
use plausible_core::space::{Coverage, Discard, NotAMember, Sampleable};

/// The members of a family over a range of parameters. [`Family::members`] and [`Family::up_to`]
/// make one.
///
/// A draw picks parameters and then a rank, and they shrink in that order. A draw that costs more
/// than the claim's `budget` goes to the direct sampler if there is one, and is discarded if not.
#[derive(Debug, Clone)]
pub struct Members<F> {
    family: F,
    limit: Option<u64>,
}

/// [`Members`], each with its [`Address`], for claims that need the parameters or the rank.
#[derive(Debug, Clone)]
pub struct Addressed<F>(Members<F>);

impl<F: Family> Members<F> {
    pub(crate) fn new(family: F, limit: Option<u64>) -> Members<F> {
        Members { family, limit }
    }

    /// The same members, as pairs of an address and a member.
    pub fn addressed(self) -> Addressed<F> {
        Addressed(self)
    }

    pub(crate) fn choose_params(&self, g: &mut Gen) -> Result<Vec<u64>, Discard> {
        let (params, limit) = (self.family.params(), self.limit.unwrap_or(u64::MAX));
        match params.iter().find(|param| param.min > param.max.min(limit)) {
            None => Ok(choose_params(g, params, self.limit)),
            Some(param) => Err(Discard::empty(format!(
                "{} is empty: {} must be at least {} and at most {}",
                self.family.name(),
                param.name,
                param.min,
                param.max.min(limit)
            ))),
        }
    }

    fn draw_addressed(&self, g: &mut Gen) -> Result<(Address, F::Element), Discard> {
        let fiber = Fiber::new(&self.family, self.choose_params(g)?);
        draw_from(fiber, g).map_err(|decline| discard(self.family.name(), &decline))
    }
}

fn draw_from<F: Family>(fiber: Fiber<F>, g: &mut Gen) -> Result<(Address, F::Element), Decline> {
    let fiber = fiber.budget(g.budget());
    let drawn = fiber.reach(g.size()).and_then(|reach| {
        if !reach.is_whole() {
            g.spoil_enumeration();
        }
        let place = reach.choose(g);
        // Members that a count promises and the kernel withholds are missed, whatever it says.
        let element = fiber.member(&place).inspect_err(|_| g.spoil_enumeration())?;
        Ok((Address { params: fiber.query.params.clone(), place }, element))
    });
    match &drawn {
        Ok((address, _)) => g.remark(|| format!("address {address}")),
        Err(Decline::Empty) => {}
        Err(_) => g.spoil_enumeration(),
    }
    drawn
}

/// Reports count discards by their text, so it leaves out what varies from draw to draw.
pub(crate) fn discard(family: &str, decline: &Decline) -> Discard {
    Discard::new(match decline {
        Decline::OverBudget { budget, .. } => {
            format!(
                "{family}: over the budget of {budget}; narrow it with `up_to`, or raise `budget`"
            )
        }
        Decline::Empty => format!("{family}: no member at the drawn parameters"),
        other => format!("{family}: {other}"),
    })
}

impl<F: Family> Sampleable for Members<F> {
    type Value = F::Element;

    fn draw(&self, g: &mut Gen) -> Result<F::Element, Discard> {
        self.draw_addressed(g).map(|(_, element)| element)
    }

    /// An example comes without parameters, so unless there are none, only its form is checked.
    fn contains(&self, value: &F::Element) -> Result<(), NotAMember> {
        if self.family.params().is_empty() {
            return Sampleable::contains(&Fiber::new(&self.family, Vec::new()), value);
        }
        let malformed = || NotAMember::new(format!("malformed for {}", self.family.name()), "root");
        value.is_well_formed().then_some(()).ok_or_else(malformed)
    }

    fn hazards(&self) -> usize {
        HAZARDS
    }

    /// A parameter's `max` is a limit of the kernel and not of the family, so reaching it proves
    /// nothing.
    fn is_enumerable(&self) -> bool {
        let is_reached = |param: &Param| self.limit.is_some_and(|limit| limit <= param.max);
        self.family.params().iter().all(is_reached)
    }

    fn coverage(&self, _: usize) -> Coverage {
        let chosen = self.limit.is_none() && !self.family.params().is_empty();
        let choice = || "parameters that `max_size` and `budget` allow".to_owned();
        Coverage {
            sampling_choices: chosen.then(choice).into_iter().collect(),
            ..Coverage::default()
        }
    }
}

impl<F: Family> Sampleable for Addressed<F> {
    type Value = (Address, F::Element);

    fn draw(&self, g: &mut Gen) -> Result<Self::Value, Discard> {
        self.0.draw_addressed(g)
    }

    fn contains(&self, (address, element): &Self::Value) -> Result<(), NotAMember> {
        Sampleable::contains(&Fiber::new(&self.0.family, address.params.clone()), element)
    }

    fn hazards(&self) -> usize {
        HAZARDS
    }

    fn is_enumerable(&self) -> bool {
        self.0.is_enumerable()
    }

    fn coverage(&self, safe_depth: usize) -> Coverage {
        self.0.coverage(safe_depth)
    }
}

impl<F: Family> Sampleable for Fiber<F> {
    type Value = F::Element;

    fn draw(&self, g: &mut Gen) -> Result<F::Element, Discard> {
        match draw_from(Fiber::new(&self.family, self.query.params.clone()), g) {
            Ok((_, element)) => Ok(element),
            Err(
                decline @ (Decline::Empty | Decline::Arity { .. } | Decline::OutOfBounds { .. }),
            ) => Err(Discard::empty(format!("{self}: {decline}"))),
            Err(decline) => Err(discard(self.family.name(), &decline)),
        }
    }

    fn contains(&self, value: &F::Element) -> Result<(), NotAMember> {
        match Fiber::contains(self, value) {
            Ok(true) => Ok(()),
            Ok(false) => Err(NotAMember::new(format!("not a member of {self}"), "root")),
            Err(decline) => Err(NotAMember::new(format!("{self}: {decline}"), "root")),
        }
    }

    fn hazards(&self) -> usize {
        2
    }

    /// A draw that cannot reach every member spoils the enumeration.
    fn is_enumerable(&self) -> bool {
        true
    }
}

/// Makes a family's type a space, so that `claim!(for x in MyFamily, ..)` compiles.
///
/// Write `sampleable!(MyFamily)`, or `sampleable!([T: Bound] MyFamily<T>)` for a generic type.
/// Without it, write `MyFamily.members()` in the claim.
#[macro_export]
macro_rules! sampleable {
    ([$($generics:tt)*] $family:ty) => {
        impl<$($generics)*> $crate::__private::Sampleable for $family {
            type Value = <Self as $crate::Family>::Element;

            fn draw(
                &self,
                g: &mut $crate::__private::Gen,
            ) -> ::core::result::Result<Self::Value, $crate::__private::Discard> {
                $crate::__private::Sampleable::draw(&$crate::Family::members(self), g)
            }

            fn contains(
                &self,
                value: &Self::Value,
            ) -> ::core::result::Result<(), $crate::__private::NotAMember> {
                $crate::__private::Sampleable::contains(&$crate::Family::members(self), value)
            }

            fn hazards(&self) -> ::core::primitive::usize {
                $crate::__private::Sampleable::hazards(&$crate::Family::members(self))
            }

            fn is_enumerable(&self) -> ::core::primitive::bool {
                $crate::__private::Sampleable::is_enumerable(&$crate::Family::members(self))
            }

            fn coverage(&self, depth: ::core::primitive::usize) -> $crate::__private::Coverage {
                $crate::__private::Sampleable::coverage(&$crate::Family::members(self), depth)
            }
        }
    };
    ($family:ty) => {
        $crate::sampleable!([] $family);
    };
}
