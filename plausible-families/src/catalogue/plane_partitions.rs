//! Plane partitions in a box.
//!
//! The columns of one are lattice paths that do not meet, so the ways to finish any prefix are a
//! determinant (Lindström, Gessel and Viennot). That ranks them without enumerating.

use super::arithmetic::{binomial, long_product, polynomial};
use crate::{Carrier, Count, Declaration, Decline, Family, Param, PlanePartition, Query, Random};
use num_bigint::{BigInt, BigUint};

/// `(a, b, c)`: the plane partitions of a rows and b columns with no height above c, ordered row by
/// row.
#[derive(Debug, Clone, Copy)]
pub struct BoxedPlanePartitions;

/// MacMahon's product, as a power of each prime, so that nothing large is divided.
fn macmahon([a, b, c]: [usize; 3]) -> BigUint {
    let power_in = |sides: &[usize], factor: usize| -> i64 {
        sides.iter().map(|side| side.saturating_sub(factor) as i64).sum()
    };
    let mut powers: Vec<i64> = (0..a + b + c)
        .map(|factor| {
            power_in(&[a, b, c, a + b + c], factor) - power_in(&[a + b, a + c, b + c], factor)
        })
        .collect();
    let mut count = BigUint::ONE;
    for factor in (2..a + b + c).rev() {
        let power = powers[factor];
        match (2..=factor.isqrt()).find(|divisor| factor % divisor == 0) {
            Some(divisor) => {
                [divisor, factor / divisor].into_iter().for_each(|part| powers[part] += power)
            }
            None => count *= BigUint::from(factor).pow(power as u32),
        }
    }
    count
}

/// A plane partition that is filled in up to one cell.
struct Prefix {
    rows: usize,
    /// The latest height in each column, or c.
    tops: Vec<usize>,
    /// How many cells are filled, row by row.
    filled: usize,
}

impl Prefix {
    fn new([a, b, c]: [usize; 3]) -> Prefix {
        Prefix { rows: a, tops: vec![c; b], filled: 0 }
    }

    fn column(&self) -> usize {
        self.filled % self.tops.len()
    }

    fn highest_next(&self) -> usize {
        self.tops[self.column()].min(self.tops[self.column().saturating_sub(1)])
    }

    fn fill(&mut self, height: usize) {
        let column = self.column();
        self.tops[column] = height;
        self.filled += 1;
    }

    /// The ways to finish with the next cell lower than `height`.
    fn ways_below(&self, height: usize) -> BigUint {
        let Some(cap) = height.checked_sub(1) else { return BigUint::ZERO };
        let (columns, rows_left) = (self.tops.len(), self.rows - self.filled / self.tops.len());
        let paths = |from: usize, to: usize| {
            let (cells, top) = match from < self.column() {
                true => (rows_left - 1, self.tops[from]),
                false => (rows_left, self.tops[from].min(cap)),
            };
            let across = (cells + from).checked_sub(to);
            across
                .map_or(BigInt::ZERO, |across| binomial((cells + top) as u64, across as u64).into())
        };
        determinant(
            (0..columns).map(|from| (0..columns).map(|to| paths(from, to)).collect()).collect(),
        )
    }
}

/// Bareiss's elimination. Each leading minor counts the fillings of some columns, so none is 0.
fn determinant(mut matrix: Vec<Vec<BigInt>>) -> BigUint {
    let mut previous = BigInt::from(1);
    for pivot in 0..matrix.len() {
        let (above, below) = matrix.split_at_mut(pivot + 1);
        let top = &above[pivot];
        for row in below {
            for column in pivot + 1..row.len() {
                row[column] = (&row[column] * &top[pivot] - &row[pivot] * &top[column]) / &previous;
            }
        }
        previous = top[pivot].clone();
    }
    previous.into_parts().1
}

impl Family for BoxedPlanePartitions {
    type Element = PlanePartition;

    fn name(&self) -> &str {
        "BoxedPlanePartitions"
    }

    fn params(&self) -> &[Param] {
        const { &[Param::axis("a", 0, 10_000), Param::axis("b", 0, 10_000), Param::axis("c", 0, 10_000)] }
    }

    fn declare(&self, q: &Query) -> Declaration {
        let [a, b, c] = q.params().map(|side| side as f64);
        let mut sides = [a, b, c];
        sides.sort_by(f64::total_cmp);
        let [short, middle, long] = sides;
        let bits = short * middle * (2.0 + long / (middle + 1.0)).log2();
        let determinants = a * b * (1.0 + (c + 1.0).log2());
        let each = b * b * (2.0 * b + 2.0 * (a.min(c) + b) + 8.0);
        let ranking = polynomial(a + b + determinants * each, bits);
        let sample = Some(polynomial(a + a * b * (8.0 + (a + b) / 2.0), 0.0));
        Declaration {
            sample,
            ..Declaration::ranked(long_product(8.0 * (a + b + c), bits), ranking)
        }
    }

    fn count(&self, q: &Query) -> Result<Count, Decline> {
        Ok(Count::Finite(macmahon(q.sizes())))
    }

    fn unrank(&self, q: &Query, rank: &BigUint) -> Result<PlanePartition, Decline> {
        let [a, b, _] = q.sizes();
        let (mut prefix, mut rank) = (Prefix::new(q.sizes()), rank.clone());
        let mut next_height = || {
            let (mut low, mut high, mut passed) = (0, prefix.highest_next(), BigUint::ZERO);
            while low < high {
                let middle = (low + high).div_ceil(2);
                match prefix.ways_below(middle) {
                    ways if ways <= rank => (low, passed) = (middle, ways),
                    _ => high = middle - 1,
                }
            }
            rank -= passed;
            prefix.fill(low);
            low
        };
        Ok(PlanePartition((0..a).map(|_| (0..b).map(|_| next_height()).collect()).collect()))
    }

    fn rank(&self, q: &Query, rows: &PlanePartition) -> Result<Option<BigUint>, Decline> {
        let mut prefix = Prefix::new(q.sizes());
        let passed = |&height: &usize| {
            let ways = prefix.ways_below(height);
            prefix.fill(height);
            ways
        };
        Ok(self.valid(q, rows)?.then(|| rows.iter().flatten().map(passed).sum()))
    }

    fn valid(&self, q: &Query, rows: &PlanePartition) -> Result<bool, Decline> {
        let [a, b, c] = q.sizes();
        let fits = |row: &Vec<usize>| row.len() == b && row.first().is_none_or(|&top| top <= c);
        Ok(rows.len() == a && rows.iter().all(fits) && rows.is_well_formed())
    }

    /// Krattenthaler's proof of the hook-content formula: fill the rectangle at random, and sort it
    /// by a jeu de taquin that reaches each semistandard tableau equally often.
    fn sample(&self, q: &Query, random: &mut Random) -> Result<PlanePartition, Decline> {
        let [a, b, c] = q.sizes();
        // A border that nothing exceeds stops each slide.
        let mut cells = vec![vec![i64::MAX - 1; b + 1]; a + 1];
        for (start_column, start_row) in
            (0..b).rev().flat_map(|j| (0..a).rev().map(move |i| (j, i)))
        {
            let (mut i, mut j) = (start_row, start_column);
            let entry = (a + c) as i64 - random.below(a + c + j - i) as i64;
            while entry > cells[i][j + 1] || entry >= cells[i + 1][j] {
                let (right, below) = (cells[i][j + 1], cells[i + 1][j]);
                if right + 1 < below {
                    (cells[i][j], j) = (right + 1, j + 1);
                } else {
                    (cells[i][j], i) = (below - 1, i + 1);
                }
            }
            cells[i][j] = entry;
        }
        let row =
            |i: usize| cells[i][..b].iter().map(|&entry| c + i + 1 - entry as usize).collect();
        Ok(PlanePartition((0..a).map(row).collect()))
    }
}
