//! Running a carrier's laws on one family over it.

use super::Check;
use super::capabilities::listed;
use super::trial::{Miss, Outcome, Trial, applies, ensure};
use crate::laws::Test;
use crate::{Carrier, Family, Fiber, Law, Statistic};
use std::collections::BTreeMap;

/// The largest fiber whose distributions are compared.
const LISTED: usize = 5_040;

pub(super) fn trial<F: Family>(family: &F, law: Law<F::Element>) -> Option<Trial<'_>> {
    if law.only_over.is_some_and(|name| name != family.name()) {
        return None;
    }
    let check = Check::Law(law.name);
    Some(match law.test {
        Test::Each(test) => Trial::members(check, family, move |drawn| {
            let subject = &drawn.element;
            // A malformed subject is the family's fault, and another check reports it.
            applies(subject.is_well_formed())?;
            let outcome = test(subject).ok_or(Miss::Inapplicable)?;
            outcome.map_err(|detail| Miss::Broken(format!("on {subject:?}, {detail}")))
        }),
        Test::Equidistributed(first, second) => Trial::small_fibers(check, family, move |fiber| {
            are_equidistributed(fiber, [&first, &second])
        }),
    })
}

fn are_equidistributed<F: Family>(fiber: &Fiber<&F>, pair: [&Statistic<F::Element>; 2]) -> Outcome {
    let members = listed(fiber, LISTED)?;
    applies(members.iter().all(Carrier::is_well_formed))?;
    let mut tally: BTreeMap<usize, [usize; 2]> = BTreeMap::new();
    for (side, statistic) in pair.into_iter().enumerate() {
        for member in &members {
            tally.entry((statistic.function)(member)).or_default()[side] += 1;
        }
    }
    let [first, second] = pair.map(|statistic| &statistic.name);
    for (value, [often, other]) in tally {
        ensure!(often == other, "{first} is {value} on {often} members, but {second} on {other}");
    }
    Ok(())
}
