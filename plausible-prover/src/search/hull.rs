//! Finding the linear equations that columns of numbers satisfy.
//!
//! Elimination is modulo a prime, since sampled values can be huge. Small coefficients are read
//! back from their residues, and the equation is then checked exactly.

use plausible_lean::CollectVec;

const PRIME: u64 = (1 << 61) - 1;
const LARGEST_DENOMINATOR: u64 = 12;
const LARGEST_NUMERATOR: u64 = 1 << 40;

fn times(a: u64, b: u64) -> u64 {
    let product = a as u128 * b as u128;
    reduce((product as u64 & PRIME) + (product >> 61) as u64)
}

#[inline(always)]
fn reduce(sum: u64) -> u64 {
    if sum >= PRIME { sum - PRIME } else { sum }
}

fn inverse(value: u64) -> u64 {
    (0..61).rev().fold(1, |power, bit| {
        times(times(power, power), if (PRIME - 2) >> bit & 1 == 1 { value } else { 1 })
    })
}

/// Columns that are independent so far. The first is the constant 1.
pub(super) struct Hull {
    columns: Vec<Vec<i128>>,
    /// For each, its leading row, and its reduced values followed by how it combines the columns.
    reduced: Vec<(usize, Vec<u64>)>,
}

pub(super) enum Dependence {
    Independent,
    /// `scale * column` is the sum of the independent columns times these coefficients.
    Equation {
        scale: i128,
        coefficients: Vec<i128>,
    },
    /// It depends on them only by chance, or through coefficients too odd to be meant.
    Unclear,
}

impl Hull {
    pub(super) fn new(rows: usize) -> Hull {
        let mut hull = Hull { columns: Vec::new(), reduced: Vec::new() };
        hull.add(vec![1; rows]);
        hull
    }

    pub(super) fn add(&mut self, column: Vec<i128>) -> Dependence {
        let rows = column.len();
        let mut residues: Vec<u64> =
            column.iter().map(|value| value.rem_euclid(PRIME.into()) as u64).collect_vec();
        residues.resize(rows + self.columns.len(), 0);
        for (leading, basis) in &self.reduced {
            let (factor, residues, mut at) =
                (PRIME - residues[*leading], residues.as_mut_slice(), 0);
            while factor != PRIME && at < basis.len() {
                residues[at] = reduce(residues[at] + times(factor, basis.as_slice()[at]));
                at += 1;
            }
        }
        let Some(leading) = residues[..rows].iter().position(|&residue| residue != 0) else {
            return (1..=LARGEST_DENOMINATOR)
                .find_map(|scale| self.equation(&column, &residues[rows..], scale))
                .unwrap_or(Dependence::Unclear);
        };
        residues.push(1);
        let scale = inverse(residues[leading]);
        self.reduced.push((
            leading,
            residues.into_iter().map(|residue| times(residue, scale)).collect_vec(),
        ));
        self.columns.push(column);
        Dependence::Independent
    }

    fn equation(&self, column: &[i128], combination: &[u64], scale: u64) -> Option<Dependence> {
        let small = |&residue: &u64| match times(residue, scale) {
            negated if negated <= LARGEST_NUMERATOR => Some(-i128::from(negated)),
            negated => {
                Some(i128::from(PRIME - negated)).filter(|&value| value <= LARGEST_NUMERATOR.into())
            }
        };
        let coefficients: Vec<i128> = combination.iter().map(small).collect::<Option<_>>()?;
        let used: Vec<(&Vec<i128>, i128)> = self
            .columns
            .iter()
            .zip(coefficients.iter().copied())
            .filter(|(_, coefficient)| *coefficient != 0)
            .collect_vec();
        let holds = (0..column.len()).all(|row| {
            let sum = used.iter().try_fold(0i128, |sum, (column, coefficient)| {
                sum.checked_add(column[row].checked_mul(*coefficient)?)
            });
            sum.is_some() && sum == column[row].checked_mul(scale.into())
        });
        holds.then_some(Dependence::Equation { scale: scale.into(), coefficients })
    }
}
