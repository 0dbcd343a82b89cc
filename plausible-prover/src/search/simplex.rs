//! Decides whether linear inequalities have a rational solution, exactly.

use crate::kernel::gcd;
use plausible_lean::CollectVec;

pub(super) enum Answer {
    /// The value of each unknown, times the denominator that follows.
    Feasible(Vec<i128>, i128),
    /// Rows, with multipliers that add them up to a negative constant.
    Infeasible(Vec<(usize, i128)>),
}

/// Each row is a coefficient for each unknown and then a constant, and says that their sum is at
/// least 0. None if a number overflows.
///
/// Variables below `unknowns` are free, and the rest are the rows' slacks. Row `i` of the tableau
/// reads `scale[i] * basic[i] = sum of row[j] * outside[j] + constant`. The least index always
/// pivots, which rules out cycling.
pub(super) fn solve(mut rows: Vec<Vec<i128>>, unknowns: usize, work: &mut u64) -> Option<Answer> {
    let mut basic: Vec<usize> = (unknowns..unknowns + rows.len()).collect_vec();
    let mut outside: Vec<usize> = (0..unknowns).collect_vec();
    let mut scale = vec![1i128; rows.len()];
    loop {
        let violated =
            (0..rows.len()).filter(|&row| basic[row] >= unknowns && rows[row][unknowns] < 0);
        let Some(row) = violated.min_by_key(|&row| basic[row]) else {
            return solution(&rows, &basic, &scale, unknowns);
        };
        let helps = |column: &usize| {
            rows[row][*column] > 0 || (rows[row][*column] < 0 && outside[*column] < unknowns)
        };
        let Some(column) = (0..unknowns).filter(helps).min_by_key(|&column| outside[column]) else {
            let others = (0..unknowns)
                .filter(|&column| rows[row][column] != 0)
                .map(|column| (outside[column] - unknowns, -rows[row][column]));
            return Some(Answer::Infeasible(
                others.chain([(basic[row] - unknowns, scale[row])]).collect_vec(),
            ));
        };
        let mut pivot = std::mem::take(&mut rows[row]);
        let (entering, sign) = (pivot[column].checked_abs()?, pivot[column].signum());
        pivot[column] = -scale[row];
        for value in &mut pivot {
            *value = value.checked_mul(-sign)?;
        }
        for (other, other_scale) in rows.iter_mut().zip(&mut scale) {
            if other.get(column).is_some_and(|&factor| factor != 0) {
                *work += 1 + unknowns as u64 / 6;
                eliminate(other, other_scale, &pivot, entering, column)?;
            }
        }
        *work += 1 + rows.len() as u64 / 4;
        (rows[row], scale[row]) = (pivot, entering);
        std::mem::swap(&mut basic[row], &mut outside[column]);
    }
}

fn eliminate(
    row: &mut [i128],
    scale: &mut i128,
    pivot: &[i128],
    pivot_scale: i128,
    column: usize,
) -> Option<()> {
    let factor = std::mem::take(&mut row[column]);
    let mut at = 0;
    while at < row.len() {
        if pivot_scale != 1 {
            row[at] = row[at].checked_mul(pivot_scale)?;
        }
        if pivot[at] != 0 {
            row[at] = row[at].checked_add(pivot[at].checked_mul(factor)?)?;
        }
        at += 1;
    }
    *scale = scale.checked_mul(pivot_scale)?;
    if *scale != 1 {
        let common = row
            .iter()
            .fold(*scale, |common, &value| if common == 1 { 1 } else { gcd(common, value) });
        *scale /= common;
        row.iter_mut().for_each(|value| *value /= common);
    }
    Some(())
}

fn solution(
    rows: &[Vec<i128>],
    basic: &[usize],
    scale: &[i128],
    unknowns: usize,
) -> Option<Answer> {
    let solved = || (0..rows.len()).filter(|&row| basic[row] < unknowns);
    let denominator = solved().try_fold(1i128, |common, row| {
        (common / gcd(common, scale[row])).checked_mul(scale[row])
    })?;
    let mut values = vec![0; unknowns];
    for row in solved() {
        values[basic[row]] = rows[row][unknowns].checked_mul(denominator / scale[row])?;
    }
    Some(Answer::Feasible(values, denominator))
}
