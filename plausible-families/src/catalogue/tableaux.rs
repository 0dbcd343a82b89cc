//! Standard Young tableaux of every shape.

use super::polynomial;
use super::walks::{EXEMPTIONS, State, Walks};
use crate::maps::insertion_tableaux;
use crate::{
    Carrier, Check, Cost, Count, Declaration, Decline, Family, Param, Query, Random,
    StandardTableau,
};
use num_bigint::BigUint;
use std::f64::consts::PI;

/// `(n)`: the standard tableaux of n cells, ordered by the row of 1, then of 2, and so on.
#[derive(Debug, Clone, Copy)]
pub struct StandardTableaux;

static WALKS: Walks<Growing> = Walks::new();

/// A shape with cells still to add.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Growing {
    cells_left: usize,
    rows: Vec<u16>,
}

impl Growing {
    fn open_rows(&self) -> impl Iterator<Item = usize> {
        let is_open = |&row: &usize| row == 0 || self.rows.get(row) < self.rows.get(row - 1);
        (0..=self.rows.len()).filter(is_open)
    }
}

impl State for Growing {
    fn moves(&self) -> Vec<Growing> {
        let Some(cells_left) = self.cells_left.checked_sub(1) else { return Vec::new() };
        let grown = |row: usize| {
            let mut rows = self.rows.clone();
            rows.resize(rows.len().max(row + 1), 0);
            rows[row] += 1;
            Growing { cells_left, rows }
        };
        self.open_rows().map(grown).collect()
    }
}

/// Five units for each shape of up to n cells, by Hardy and Ramanujan's estimate.
fn shapes(n: f64) -> u64 {
    (1.0 + 5.0 * (PI * (2.0 * n / 3.0).sqrt()).exp() / (2.0 * PI * (2.0 * n + 1.0).sqrt())) as u64
}

/// The involutions of 0 to n things, which RSK matches with the tableaux.
fn involution_numbers(n: usize) -> Vec<BigUint> {
    let mut counts = vec![BigUint::ONE; 2];
    (2..=n).for_each(|m| counts.push(&counts[m - 1] + &counts[m - 2] * (m - 1)));
    counts
}

impl Family for StandardTableaux {
    type Element = StandardTableau;

    fn name(&self) -> &str {
        "StandardTableaux"
    }

    fn params(&self) -> &[Param] {
        const { &[Param::axis("n", 0, 10_000)] }
    }

    fn declare(&self, q: &Query) -> Declaration {
        let [n] = q.params().map(|n| n as f64);
        let bits = n * (n + 1.0).log2() / 4.0;
        let ranked =
            Declaration::ranked(polynomial(2.0 * n, bits), Cost::Enumerative { work: shapes(n) });
        Declaration { sample: Some(polynomial(24.0 * n, bits)), ..ranked }
    }

    fn exemptions(&self) -> &[(Check, &str)] {
        EXEMPTIONS
    }

    fn count(&self, q: &Query) -> Result<Count, Decline> {
        let [n] = q.sizes();
        Ok(Count::Finite(involution_numbers(n).swap_remove(n)))
    }

    fn unrank(&self, q: &Query, rank: &BigUint) -> Result<StandardTableau, Decline> {
        let [n] = q.sizes();
        let mut rows: Vec<Vec<usize>> = Vec::new();
        let walk = WALKS.unrank(Growing { cells_left: n, rows: Vec::new() }, rank);
        for ((shape, index), entry) in walk.into_iter().zip(1..) {
            let row = shape.open_rows().nth(index).expect("each move is an open row");
            rows.resize(rows.len().max(row + 1), Vec::new());
            rows[row].push(entry);
        }
        Ok(StandardTableau(rows))
    }

    fn rank(&self, q: &Query, rows: &StandardTableau) -> Result<Option<BigUint>, Decline> {
        let [n] = q.sizes();
        let choose = |shape: &Growing| {
            let entry = n + 1 - shape.cells_left;
            let index = shape.open_rows().position(|row| rows[row].contains(&entry));
            index.expect("each entry of a standard tableau extends an open row")
        };
        let start = Growing { cells_left: n, rows: Vec::new() };
        Ok(self.valid(q, rows)?.then(|| WALKS.rank(start, choose)))
    }

    fn valid(&self, q: &Query, rows: &StandardTableau) -> Result<bool, Decline> {
        Ok([rows.iter().map(Vec::len).sum::<usize>()] == q.sizes() && rows.is_well_formed())
    }

    fn sample(&self, q: &Query, random: &mut Random) -> Result<StandardTableau, Decline> {
        let [n] = q.sizes();
        let counts = involution_numbers(n);
        let (mut images, mut unpaired): (Vec<usize>, Vec<usize>) = (1..=n).zip(0..n).unzip();
        while let Some(last) = unpaired.pop() {
            let others = unpaired.len();
            if random.below_big(&counts[others + 1]) >= counts[others] {
                images.swap(last, unpaired.swap_remove(random.below(others)));
            }
        }
        Ok(insertion_tableaux(&images).insertion)
    }
}
