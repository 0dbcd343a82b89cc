//! Maps and statistics on permutations.

use super::rsk;
use crate::{IntegerPartition, Law, Map, Permutation, Statistic};

/// The inverse permutation. An involution.
pub fn inverse() -> Map<Permutation, Permutation> {
    Map::new("inverse", inverted).involution()
}

/// The images in the opposite order. An involution.
pub fn reverse() -> Map<Permutation, Permutation> {
    Map::new("reverse", |p: &Permutation| Permutation(p.iter().rev().copied().collect()))
        .involution()
}

/// Each image i replaced by n + 1 - i. An involution.
pub fn complement() -> Map<Permutation, Permutation> {
    let complement = |p: &Permutation| Permutation(p.iter().map(|i| p.len() + 1 - i).collect());
    Map::new("complement", complement).involution()
}

/// The lengths of the cycles.
pub fn cycle_type() -> Map<Permutation, IntegerPartition> {
    Map::new("cycle type", |p| IntegerPartition(cycle_lengths(p)))
}

/// The conjugate whose cycles are runs of consecutive numbers, longest first. Idempotent.
pub fn cycle_type_representative() -> Map<Permutation, Permutation> {
    let representative = |p: &Permutation| {
        let mut images = Vec::new();
        for length in cycle_lengths(p) {
            let first = images.len() + 1;
            images.extend((first + 1..first + length).chain([first]));
        }
        Permutation(images)
    };
    Map::new("cycle type representative", representative).idempotent()
}

/// The permutation k with p(k(i)) = i + 1 around the circle. It declines unless the cycles of p
/// ascend and do not cross.
pub fn kreweras_complement() -> Map<Permutation, Permutation> {
    let complement = |p: &Permutation| is_non_crossing(p).then(|| rest_of_circle(p));
    Map::partial("Kreweras complement", complement).inverse(&inverse_kreweras_complement())
}

/// Undoes [`kreweras_complement`], on the same domain.
pub fn inverse_kreweras_complement() -> Map<Permutation, Permutation> {
    Map::partial("inverse Kreweras complement", |k: &Permutation| {
        let undone = || Permutation(inverted(k).iter().map(|i| i % k.len() + 1).collect());
        is_non_crossing(k).then(undone)
    })
}

fn inverted(p: &Permutation) -> Permutation {
    let mut places = vec![0; p.len()];
    p.iter().zip(1..).for_each(|(image, place)| places[image - 1] = place);
    Permutation(places)
}

fn rest_of_circle(p: &Permutation) -> Permutation {
    let mut rest = inverted(p);
    rest.0.rotate_left(p.len().min(1));
    rest
}

/// Just these permutations lie on a shortest path of transpositions to the full circle.
fn is_non_crossing(p: &Permutation) -> bool {
    p.is_empty() || cycle_lengths(p).len() + cycle_lengths(&rest_of_circle(p)).len() == p.len() + 1
}

fn cycle_lengths(p: &Permutation) -> Vec<usize> {
    let (mut seen, mut lengths) = (vec![false; p.len()], Vec::new());
    for start in 0..p.len() {
        let (mut at, mut length) = (start, 0);
        while !std::mem::replace(&mut seen[at], true) {
            (at, length) = (p[at] - 1, length + 1);
        }
        lengths.extend((length > 0).then_some(length));
    }
    lengths.sort_unstable_by(|a, b| b.cmp(a));
    lengths
}

fn descents(p: &Permutation) -> impl Iterator<Item = usize> {
    (1..p.len()).filter(|&place| p[place - 1] > p[place])
}

pub(crate) fn permutation_laws() -> Vec<Law<Permutation>> {
    let descent_count = || Statistic::new("descents", |p| descents(p).count());
    let ascents = Statistic::new("ascents", |p: &Permutation| {
        p.windows(2).filter(|pair| pair[0] < pair[1]).count()
    });
    let excedances = Statistic::new("excedances", |p: &Permutation| {
        p.iter().zip(1..).filter(|&(&image, place)| image > place).count()
    });
    let inversions = Statistic::new("inversions", |p: &Permutation| {
        (0..p.len()).map(|place| p[..place].iter().filter(|&&image| image > p[place]).count()).sum()
    });
    let major_index = Statistic::new("major index", |p| descents(p).sum());
    let of_statistics = vec![
        descent_count().equidistributed_with(ascents).only_over("BaxterPermutations"),
        descent_count().equidistributed_with(excedances).only_over("Permutations"),
        inversions.equidistributed_with(major_index).only_over("Permutations"),
    ];
    [
        inverse().laws(),
        reverse().laws(),
        complement().laws(),
        cycle_type().laws(),
        cycle_type_representative().laws(),
        kreweras_complement().laws(),
        rsk().laws(),
        of_statistics,
    ]
    .concat()
}
