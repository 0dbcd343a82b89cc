//! The checks that a family's kernel agrees with itself.

use super::Check;
use super::trial::{Drawn, Miss, Outcome, Trial, applies, ensure};
use crate::address::{Place, Reach};
use crate::{Carrier, Count, Decline, Family, Fiber, Random};
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use std::collections::{BTreeMap, BTreeSet};

/// How many neighbouring ranks are compared.
const WINDOW: u8 = 4;
/// How many values near a member are tried.
const MUTATIONS: usize = 6;
/// The largest fiber that is listed in full.
const LISTED: usize = 1_000;
/// The largest fiber that a sampler is tested on, and the samples for each of its members.
const TALLIED: usize = 60;
const SAMPLES_EACH: usize = 40;
/// A fair sampler is this many deviations out about once in a billion fibers.
const DEVIATIONS: f64 = 6.0;

pub(super) fn trials<F: Family>(family: &F) -> Vec<Trial<'_>> {
    let mut trials = vec![
        Trial::members(Check::Member, family, is_member),
        Trial::members(Check::RoundTrip, family, round_trips),
        Trial::members(Check::Injective, family, is_injective),
        Trial::small_fibers(Check::CountMatches, family, count_matches),
        Trial::members(Check::NonMembers, family, agrees_on_neighbours),
    ];
    if F::Element::SCALAR {
        trials.push(Trial::members(Check::Ascending, family, ascends));
    }
    trials.extend([
        Trial::small_fibers(Check::Table, family, keeps_to_its_table),
        Trial::members(Check::Fiber, family, fiber_agrees),
        Trial::small_fibers(Check::Uniform, family, samples_uniformly),
    ]);
    trials
}

fn rank_of<'a, F: Family>(drawn: &'a Drawn<'_, F>) -> Result<&'a BigUint, Miss> {
    if let Place::Rank(rank) = &drawn.place { Ok(rank) } else { Err(Miss::Inapplicable) }
}

fn shown(rank: Option<&BigUint>) -> String {
    rank.map_or("no rank".to_owned(), |rank| format!("rank {rank}"))
}

/// Every member of a fiber that has at most `limit`.
pub(super) fn listed<F: Family>(fiber: &Fiber<&F>, limit: usize) -> Result<Vec<F::Element>, Miss> {
    fiber.declaration()?.unrank.fits(fiber.query.budget)?;
    let count = fiber.count()?.finite().and_then(|count| count.to_usize());
    let ranks = 0..count.filter(|&count| count <= limit).ok_or(Miss::Inapplicable)?;
    Ok(ranks.map(|rank| fiber.member(&Place::Rank(rank.into()))).collect::<Result<_, _>>()?)
}

fn is_member<F: Family>(Drawn { fiber, element, .. }: &Drawn<'_, F>) -> Outcome {
    ensure!(element.is_well_formed(), "{element:?} is malformed");
    ensure!(fiber.contains(element)?, "{element:?} is not valid");
    Ok(())
}

fn round_trips<F: Family>(drawn: &Drawn<'_, F>) -> Outcome {
    let (Drawn { fiber, element, .. }, rank) = (drawn, rank_of(drawn)?);
    match fiber.rank(element)? {
        Some(found) if found == *rank => Ok(()),
        Some(first) if first < *rank && fiber.declaration()?.repeats => {
            let there = fiber.at(first.clone())?;
            ensure!(there == *element, "{element:?} has rank {first}, where {there:?} stands");
            Ok(())
        }
        found => {
            Err(Miss::Broken(format!("{element:?} has {}, not {rank}", shown(found.as_ref()))))
        }
    }
}

fn is_injective<F: Family>(drawn: &Drawn<'_, F>) -> Outcome {
    let Reach::Whole(count) = &drawn.reach else { return Err(Miss::Inapplicable) };
    applies(!drawn.fiber.declaration()?.repeats)?;
    let start = rank_of(drawn)?;
    let mut seen = BTreeMap::from([(drawn.element.clone(), start.clone())]);
    for rank in (1..WINDOW).map(|step| start + step).filter(|rank| rank < count) {
        let element = drawn.fiber.member(&Place::Rank(rank.clone()))?;
        if let Some(earlier) = seen.insert(element.clone(), rank.clone()) {
            return Err(Miss::Broken(format!("ranks {earlier} and {rank} both hold {element:?}")));
        }
    }
    Ok(())
}

/// Listing finds a count that is too high. One that is too low leaves out valid neighbours.
fn count_matches<F: Family>(fiber: &Fiber<&F>) -> Outcome {
    let members = listed(fiber, LISTED)?;
    let distinct: BTreeSet<&F::Element> = members.iter().collect();
    let (count, found) = (members.len(), distinct.len());
    let is_right = found == count || fiber.declaration()?.repeats;
    ensure!(is_right, "the count is {count}, but there are {found} distinct members");
    let mut random = Random::new(0);
    for member in &members {
        ensure!(
            fiber.contains(member)?,
            "the count of {count} takes in {member:?}, which is not valid"
        );
        for near in (0..MUTATIONS).map(|_| member.mutate(&mut random)) {
            let is_left_out = !distinct.contains(&near) && fiber.contains(&near)?;
            ensure!(!is_left_out, "the count of {count} leaves out {near:?}, which is valid");
        }
    }
    Ok(())
}

fn agrees_on_neighbours<F: Family>(Drawn { fiber, element, place, .. }: &Drawn<'_, F>) -> Outcome {
    // Seeded by the address, so that the address alone replays the case.
    let mut random = Random::new(match place {
        Place::Rank(rank) => rank.iter_u64_digits().next().unwrap_or(0),
        Place::Seed(seed) => *seed,
    });
    for near in (0..MUTATIONS).map(|_| element.mutate(&mut random)) {
        let (is_valid, rank) = (fiber.contains(&near)?, fiber.rank(&near)?);
        let word = if is_valid { "valid" } else { "not valid" };
        ensure!(is_valid == rank.is_some(), "{near:?} is {word}, but has {}", shown(rank.as_ref()));
        if let Some(rank) = rank {
            let there = match fiber.at(rank.clone()) {
                Err(Decline::PastTheEnd { .. }) => None,
                answer => Some(answer?),
            };
            ensure!(
                there.as_ref() == Some(&near),
                "{near:?} has rank {rank}, which holds {there:?}"
            );
        }
    }
    Ok(())
}

fn ascends<F: Family>(drawn: &Drawn<'_, F>) -> Outcome {
    applies(matches!(drawn.reach, Reach::Endless(_) | Reach::Known(_)))?;
    let (term, next) = (&drawn.element, drawn.fiber.at(rank_of(drawn)? + 1u8)?);
    let ascends = *term < next || (*term == next && drawn.fiber.declaration()?.repeats);
    ensure!(ascends, "{term:?} is followed by {next:?}");
    Ok(())
}

fn keeps_to_its_table<F: Family>(fiber: &Fiber<&F>) -> Outcome {
    let known = fiber.declaration()?.known.ok_or(Miss::Inapplicable)?;
    // The kernel is asked directly, since the fiber would decline on its behalf.
    let at = |rank: BigUint| fiber.member(&Place::Rank(rank));
    for rank in (0..known).take(LISTED).chain(known.checked_sub(1)) {
        if let Err(decline) = at(rank.into()) {
            return Err(Miss::Broken(format!(
                "{known} are known, but rank {rank} declines: {decline}"
            )));
        }
    }
    for rank in [0, 1, 1_000, u64::MAX].map(|past| BigUint::from(known) + past) {
        if let Ok(element) = at(rank.clone()) {
            return Err(Miss::Broken(format!(
                "{known} are known, but rank {rank} gives {element:?}"
            )));
        }
    }
    Ok(())
}

fn fiber_agrees<F: Family>(drawn: &Drawn<'_, F>) -> Outcome {
    let Drawn { fiber, element, reach, .. } = drawn;
    let (family, q) = (fiber.family, &fiber.query);
    ensure!(fiber.contains(element)? == family.valid(q, element)?, "`contains` is not `valid`");
    if let Reach::Whole(_) | Reach::Sampled = reach {
        let choice = fiber.random_choice(0)?;
        ensure!(fiber.contains(&choice)?, "`random_choice` gives {choice:?}, which is not valid");
    }
    let Ok(rank) = rank_of(drawn) else { return Ok(()) };
    let (count, there) = (fiber.count()?, fiber.at(rank.clone())?);
    ensure!(count == family.count(q)?, "counting again does not give {count}");
    ensure!(there == *element, "`at` gives {there:?}, but `unrank` gave {element:?}");
    if let Count::Finite(count) = count {
        ensure!(fiber.at(count).is_err(), "`at` answers past the count");
    }
    Ok(())
}

fn samples_uniformly<F: Family>(fiber: &Fiber<&F>) -> Outcome {
    applies(fiber.can_sample(&fiber.declaration()?))?;
    let count = fiber.count()?.finite().and_then(|count| count.to_usize());
    let count = count.filter(|count| (1..=TALLIED).contains(count)).ok_or(Miss::Inapplicable)?;
    let (mut random, mut tally) = (Random::new(0), BTreeMap::new());
    for _ in 0..count * SAMPLES_EACH {
        *tally.entry(fiber.family.sample(&fiber.query, &mut random)?).or_insert(0.0) += 1.0;
    }
    for sample in tally.keys() {
        ensure!(fiber.contains(sample)?, "the sampler gives {sample:?}, which is not valid");
    }
    ensure!(tally.len() == count, "the sampler reaches {} of {count} members", tally.len());
    let expected = SAMPLES_EACH as f64;
    let chi_squared: f64 =
        tally.values().map(|seen: &f64| (seen - expected).powi(2) / expected).sum();
    // Wilson and Hilferty: the cube root is close to normal.
    let freedom = (count - 1).max(1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    let deviations = ((chi_squared / freedom).cbrt() - (1.0 - variance)) / variance.sqrt();
    ensure!(deviations < DEVIATIONS, "chi-squared is {chi_squared:.0} over {count} members");
    Ok(())
}
