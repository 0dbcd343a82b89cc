//! Integer partitions.

use super::arithmetic::{polynomial, total};
use crate::{Carrier, Count, Declaration, Decline, Family, IntegerPartition, Param, Query};
use num_bigint::BigUint;

/// `(n)`: the partitions of n, from `[1, 1, ..]` to `[n]`.
#[derive(Debug, Clone, Copy)]
pub struct IntegerPartitions;

/// The counts for 0 to n, by Euler's pentagonal numbers.
fn partition_numbers(n: usize) -> Vec<BigUint> {
    let mut counts = vec![BigUint::ONE];
    for m in 1..=n {
        let mut sums = [BigUint::ZERO, BigUint::ZERO];
        let pentagonal = (1..).flat_map(|k| [(k, k * (3 * k - 1) / 2), (k, k * (3 * k + 1) / 2)]);
        for (k, distance) in pentagonal.take_while(|&(_, distance)| distance <= m) {
            sums[k % 2] += &counts[m - distance];
        }
        let [subtracted, added] = sums;
        counts.push(added - subtracted);
    }
    counts
}

/// Offers `takes` each size of part from n down, with how many partitions of what is left have only
/// smaller parts. Sizes are struck out of one row of counts, so there is no square table.
fn sweep(n: usize, mut takes: impl FnMut(usize, &BigUint) -> bool) {
    let (mut counts, mut left) = (partition_numbers(n), n);
    for part in (1..=n).rev() {
        for m in (part..=left).rev() {
            let (lower, upper) = counts.split_at_mut(m);
            upper[0] -= &lower[m - part];
        }
        while left >= part && takes(part, &counts[left]) {
            left -= part;
        }
    }
}

impl Family for IntegerPartitions {
    type Element = IntegerPartition;

    fn name(&self) -> &str {
        "IntegerPartitions"
    }

    fn params(&self) -> &[Param] {
        const { &[Param::axis("n", 0, 1_000_000)] }
    }

    fn declare(&self, q: &Query) -> Declaration {
        let [n] = q.params().map(|n| n as f64);
        let (counting, bits) = (1.1 * n * n.sqrt(), 3.0 * n.sqrt());
        Declaration::ranked(polynomial(counting, bits), polynomial(counting + n * n / 2.0, bits))
    }

    fn count(&self, q: &Query) -> Result<Count, Decline> {
        let [n] = q.sizes();
        Ok(Count::Finite(partition_numbers(n).swap_remove(n)))
    }

    fn unrank(&self, q: &Query, rank: &BigUint) -> Result<IntegerPartition, Decline> {
        let [n] = q.sizes();
        let (mut rank, mut parts) = (rank.clone(), Vec::new());
        sweep(n, |part, earlier| {
            let takes = rank >= *earlier;
            if takes {
                rank -= earlier;
                parts.push(part);
            }
            takes
        });
        Ok(IntegerPartition(parts))
    }

    fn rank(&self, q: &Query, parts: &IntegerPartition) -> Result<Option<BigUint>, Decline> {
        let [n] = q.sizes();
        Ok(self.valid(q, parts)?.then(|| {
            let (mut rank, mut parts) = (BigUint::ZERO, parts.iter().peekable());
            sweep(n, |part, earlier| {
                parts.next_if_eq(&&part).inspect(|_| rank += earlier).is_some()
            });
            rank
        }))
    }

    fn valid(&self, q: &Query, parts: &IntegerPartition) -> Result<bool, Decline> {
        let [n] = q.sizes();
        Ok(parts.is_well_formed() && total(parts) == Some(n))
    }
}
