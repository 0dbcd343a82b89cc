//! The guard: quick checks, at small parameters, that a family's declarations make sense.

use super::Check;
use super::trial::{Miss, Outcome, Trial, applies, ensure, small_span};
use crate::address::{Place, Reach};
use crate::{Cost, Count, Decline, Family, Fiber};
use num_bigint::BigUint;

/// The budget that a claim has by default.
const BUDGET: u64 = 10_000;
/// How far along each parameter the declarations are read, beyond the small fibers.
const FAR: u64 = 32;

pub(super) fn trials<F: Family>(family: &F) -> Vec<Trial<'_>> {
    vec![
        Trial::once(Check::Sampleable, || is_sampleable(family)),
        Trial::once(Check::Smallest, || smallest_round_trips(family)),
        Trial::once(Check::WorkCoversCount, || of_each_fiber(family, work_covers_count)),
        Trial::once(Check::CountClass, || of_each_fiber(family, cost_suits_count)),
    ]
}

/// The small fibers, smallest first, and then some with all parameters raised together.
fn fibers<F: Family>(family: &F) -> impl Iterator<Item = Fiber<&F>> {
    let span = small_span(family);
    let mut all = vec![Vec::new()];
    for param in family.params() {
        let values = param.min..=param.max.min(param.min.saturating_add(span));
        let extended = |start: &Vec<u64>| {
            values.clone().map(|value| [&start[..], &[value]].concat()).collect::<Vec<_>>()
        };
        all = all.iter().flat_map(extended).take(4_096).collect();
    }
    all.sort_by_key(|params| params.iter().map(|&value| u128::from(value)).sum::<u128>());
    let raised =
        |by: u64| family.params().iter().map(|p| p.max.min(p.min.saturating_add(by))).collect();
    all.extend((span + 1..=FAR).map(raised));
    all.dedup();
    all.into_iter().map(move |params| Fiber::new(family, params).budget(BUDGET))
}

fn smallest<F: Family>(family: &F) -> Option<(Fiber<&F>, Reach)> {
    fibers(family).find_map(|fiber| fiber.reach(0).ok().map(|reach| (fiber, reach)))
}

fn is_sampleable<F: Family>(family: &F) -> Outcome {
    for param in family.params() {
        ensure!(param.min <= param.max, "the bounds of {} are empty", param.name);
    }
    let first = fibers(family).next().map(|fiber| (fiber.reach(0).err(), fiber));
    if let (None, Some((Some(decline), fiber))) = (smallest(family), first) {
        return Err(Miss::Broken(format!("no small fiber can be drawn from; {fiber}: {decline}")));
    }
    Ok(())
}

fn smallest_round_trips<F: Family>(family: &F) -> Outcome {
    let (fiber, reach) = smallest(family).ok_or(Miss::Inapplicable)?;
    let ranked = !matches!(reach, Reach::Sampled);
    let element = fiber.member(&if ranked { Place::Rank(BigUint::ZERO) } else { Place::Seed(0) });
    let element = element
        .map_err(|decline| Miss::Broken(format!("{fiber} has no first member: {decline}")))?;
    ensure!(fiber.contains(&element)?, "{element:?}, the first of {fiber}, is not valid");
    if ranked {
        let rank = fiber.rank(&element)?;
        ensure!(rank == Some(BigUint::ZERO), "{element:?}, the first of {fiber}, ranks {rank:?}");
    }
    Ok(())
}

fn of_each_fiber<F: Family>(family: &F, test: fn(&Fiber<&F>) -> Outcome) -> Outcome {
    let mut checked = false;
    for fiber in fibers(family) {
        match test(&fiber) {
            Ok(()) => checked = true,
            Err(Miss::Declined(understated @ Decline::WorkUnderstated { .. })) => {
                return Err(Miss::Broken(format!("{fiber}: {understated}")));
            }
            Err(Miss::Inapplicable | Miss::Declined(_)) => {}
            broken => return broken,
        }
    }
    applies(checked)
}

/// The declared work of each operation that enumerates.
fn enumerations<F: Family>(fiber: &Fiber<&F>) -> Result<Vec<u64>, Decline> {
    let declared = fiber.declaration()?;
    let costs = [declared.count, declared.unrank, declared.rank, declared.valid].into_iter();
    Ok(costs
        .filter(|cost| matches!(cost, Cost::Enumerative { .. }))
        .filter_map(Cost::work)
        .collect())
}

fn work_covers_count<F: Family>(fiber: &Fiber<&F>) -> Outcome {
    let work = enumerations(fiber)?.into_iter().max().ok_or(Miss::Inapplicable)?;
    let count = fiber.count()?.finite().ok_or(Miss::Inapplicable)?;
    let covers = work == u64::MAX || count <= work.into();
    ensure!(covers, "{fiber} has {count} members, but declares work of {work}");
    Ok(())
}

fn cost_suits_count<F: Family>(fiber: &Fiber<&F>) -> Outcome {
    let (declared, count) = (fiber.declaration()?, fiber.count()?);
    if count == Count::Open {
        let reachable = declared.known.is_some() || declared.unrank == Cost::Scan;
        ensure!(reachable, "the count of {fiber} is open, but it declares no table and no scan");
    }
    if count == Count::Infinite {
        ensure!(
            enumerations(fiber)?.is_empty(),
            "{fiber} is infinite, but declares an enumeration"
        );
    }
    Ok(())
}
