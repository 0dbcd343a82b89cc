//! Skew partitions.
//!
//! One is a stack of rows, and a row of length l can sit on one of length m in min(l, m) + 1 ways:
//! by how many columns they share.

use super::arithmetic::{polynomial, total};
use super::backed_by;
use crate::{Carrier, Cost, Enumerated, IntegerPartition, Param, Query, Random, SkewPartition};
use num_bigint::BigUint;

/// `(n)`: the skew partitions of n cells with no empty row or column, ordered by the outer
/// partition and then the inner.
#[derive(Debug, Clone, Copy)]
pub struct SkewPartitions;

backed_by!(SkewPartitions, Enumerated<SkewPartition>, {
    let params = [Param::axis("n", 0, 10_000)];
    // Each further cell multiplies the count by less than 3.2.
    let work = |q: &Query| (2.0 * 3.2f64.powi(cells(q) as i32)) as u64;
    Enumerated::new("SkewPartitions", &params, work, all, is_member)
        .counted_by(table_cost, count)
        .sampled_by(table_cost, |q, random| Some(sample(cells(q), random)))
});

/// A row's length, and the columns that it shares with the row below.
type Row = (usize, usize);

fn cells(q: &Query) -> usize {
    q.sizes::<1>()[0]
}

fn stacked(from_bottom: &[Row]) -> SkewPartition {
    let (mut outer, mut inner) = (Vec::new(), Vec::new());
    for &(length, shared) in from_bottom {
        let start = outer.last().map_or(0, |end| end - shared);
        inner.extend((start > 0).then_some(start));
        outer.push(start + length);
    }
    outer.reverse();
    inner.reverse();
    SkewPartition { outer: IntegerPartition(outer), inner: IntegerPartition(inner) }
}

fn all(q: &Query) -> Vec<SkewPartition> {
    fn extend(rows: &mut Vec<Row>, left: usize, found: &mut Vec<SkewPartition>) {
        if left == 0 {
            found.push(stacked(rows));
        }
        let below = rows.last().map_or(0, |&(length, _)| length);
        for length in 1..=left {
            for shared in 0..=length.min(below) {
                rows.push((length, shared));
                extend(rows, left - length, found);
                rows.pop();
            }
        }
    }
    let mut found = Vec::new();
    extend(&mut Vec::new(), cells(q), &mut found);
    found.sort();
    found
}

fn is_member(q: &Query, skew: &SkewPartition) -> bool {
    let ends_below = skew.outer.iter().skip(1).chain(&[0]);
    skew.is_well_formed()
        && skew.rows().zip(ends_below).all(|((start, end), &below)| start < end && start <= below)
        && total(&skew.rows().map(|(start, end)| end - start).collect::<Vec<_>>()) == Some(cells(q))
}

fn table_cost(q: &Query) -> Cost {
    let n = cells(q) as f64;
    polynomial(3.0 * n * n, 1.7 * n)
}

/// The stacks of m cells whose top row has length l, at `[m][l]`.
fn stacks(n: usize) -> Vec<Vec<BigUint>> {
    let mut table: Vec<Vec<BigUint>> = (0..=n).map(|m| vec![BigUint::ZERO; m + 1]).collect();
    table[0][0] = BigUint::ONE;
    for m in 0..n {
        let mut long_enough: BigUint = table[m].iter().sum();
        let mut ways = long_enough.clone();
        for length in 1..=n - m {
            if let Some(too_short) = table[m].get(length - 1) {
                long_enough -= too_short;
            }
            ways += &long_enough;
            table[m + length][length] = ways.clone();
        }
    }
    table
}

fn count(q: &Query) -> BigUint {
    stacks(cells(q))[cells(q)].iter().sum()
}

fn sample(n: usize, random: &mut Random) -> SkewPartition {
    let (table, mut rows, mut left) = (stacks(n), Vec::new(), n);
    let mut length = random.weighted(&table[n]);
    while left > 0 {
        left -= length;
        let weigh = |(below, ways): (usize, &BigUint)| ways * (length.min(below) + 1);
        let below = random.weighted(&table[left].iter().enumerate().map(weigh).collect::<Vec<_>>());
        rows.push((length, random.below(length.min(below) + 1)));
        length = below;
    }
    rows.reverse();
    stacked(&rows)
}
