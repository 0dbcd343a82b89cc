//! Baxter permutations.
//!
//! Write one from left to right, and look at the gaps of values that are still unused. It avoids
//! the patterns 2-41-3 and 3-14-2 just if each image falls in the gap next above or next below the
//! one before it. So what can follow a prefix depends only on the sizes of the gaps.

use super::polynomial;
use super::walks::{EXEMPTIONS, State, Walks};
use crate::{Carrier, Check, Cost, Count, Declaration, Decline, Family, Param, Permutation, Query};
use num_bigint::BigUint;

/// `(n)`: the permutations of 1 to n that avoid 2-41-3 and 3-14-2.
#[derive(Debug, Clone, Copy)]
pub struct BaxterPermutations;

static WALKS: Walks<Gaps> = Walks::new();

/// The sizes of the gaps in order of value, with a 0 where the latest image stands. No budget
/// covers an n that a byte cannot hold.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Gaps(Vec<u8>);

impl Gaps {
    fn start(n: usize) -> Gaps {
        Gaps([0].into_iter().chain((n > 0).then_some(n as u8)).collect())
    }

    fn latest(&self) -> usize {
        self.0.iter().position(|&size| size == 0).expect("one entry marks the latest image")
    }

    /// How many unused values lie below the two gaps that can be entered.
    fn passed_over(&self) -> usize {
        self.0[..self.latest().saturating_sub(1)].iter().map(|&size| usize::from(size)).sum()
    }
}

impl State for Gaps {
    fn moves(&self) -> Vec<Gaps> {
        let (latest, mut moves) = (self.latest(), Vec::new());
        let mut sizes = self.0.clone();
        sizes.remove(latest);
        for gap in latest.saturating_sub(1)..sizes.len().min(latest + 1) {
            for below in 0..sizes[gap] {
                let split = [below, 0, sizes[gap] - 1 - below];
                let kept = &split[usize::from(split[0] == 0)..3 - usize::from(split[2] == 0)];
                moves.push(Gaps([&sizes[..gap], kept, &sizes[gap + 1..]].concat()));
            }
        }
        moves
    }
}

/// The lists of gaps that fit among n values are a Fibonacci number, and each has fewer than n
/// places for the latest image.
fn states(n: u64) -> u64 {
    let fibonacci = (0..n.min(100)).fold((1u64, 1u64), |(a, b), _| (b, a.saturating_add(b))).1;
    fibonacci.saturating_mul(n.max(1))
}

impl Family for BaxterPermutations {
    type Element = Permutation;

    fn name(&self) -> &str {
        "BaxterPermutations"
    }

    fn params(&self) -> &[Param] {
        const { &[Param::axis("n", 0, 20_000)] }
    }

    fn declare(&self, q: &Query) -> Declaration {
        let [n] = q.params();
        let (ranking, n) = (Cost::Enumerative { work: states(n) }, n as f64);
        let valid = polynomial(n * n / 8.0, 0.0);
        Declaration { valid, ..Declaration::ranked(polynomial(4.0 * n, 1.5 * n), ranking) }
    }

    fn exemptions(&self) -> &[(Check, &str)] {
        EXEMPTIONS
    }

    fn count(&self, q: &Query) -> Result<Count, Decline> {
        let [n] = q.params();
        let (mut before, mut count) = (BigUint::ONE, BigUint::ONE);
        for m in 2..=n {
            let next = &count * (7 * m * m + 7 * m - 2) + before * (8 * (m - 1) * (m - 2));
            (before, count) = (count, next / ((m + 2) * (m + 3)));
        }
        Ok(Count::Finite(count))
    }

    fn unrank(&self, q: &Query, rank: &BigUint) -> Result<Permutation, Decline> {
        let [n] = q.sizes();
        let mut unused: Vec<usize> = (1..=n).collect();
        let walk = WALKS.unrank(Gaps::start(n), rank).into_iter();
        Ok(Permutation(
            walk.map(|(gaps, index)| unused.remove(gaps.passed_over() + index)).collect(),
        ))
    }

    fn rank(&self, q: &Query, images: &Permutation) -> Result<Option<BigUint>, Decline> {
        let mut rest = &images[..];
        let choose = |gaps: &Gaps| {
            let image = rest.split_off_first().expect("there is an image for each move");
            rest.iter().filter(|&later| later < image).count() - gaps.passed_over()
        };
        Ok(self.valid(q, images)?.then(|| WALKS.rank(Gaps::start(images.len()), choose)))
    }

    fn valid(&self, q: &Query, images: &Permutation) -> Result<bool, Decline> {
        if [images.len()] != q.sizes() || !images.is_well_formed() {
            return Ok(false);
        }
        let mut used = vec![false; images.len() + 1];
        Ok(images.windows(2).all(|pair| {
            used[pair[0]] = true;
            match pair[0] < pair[1] {
                true => used[pair[0]..pair[1]].is_sorted_by(|a, b| a >= b),
                false => used[pair[1]..pair[0]].is_sorted(),
            }
        }))
    }
}
