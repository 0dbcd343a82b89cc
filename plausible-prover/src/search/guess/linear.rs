//! Guesses about numbers: equations, extremes, inequalities and ratios.

use super::{ALWAYS, Condition, Form, Guesser, Level, strip_not};
use crate::kernel::{Op, Sort, Term};
use crate::search::hull::{Dependence, Hull};
use crate::search::table::{Column, each_row};
use plausible_lean::{Arrange, CollectVec};

impl Guesser<'_, '_> {
    /// Guesses on the rows where a condition holds, and returns the columns independent there.
    pub(super) fn under(&mut self, condition: Condition, level: Level) -> Vec<usize> {
        let (table, rows) = (self.table, self.table.in_range & condition.1);
        let count = rows.count_ones() as usize;
        if count == 0 {
            return Vec::new();
        }
        let (mut hull, mut basis) = (Hull::new(count), Vec::new());
        for index in self.basis.clone() {
            let column = &table.numbers[index];
            if rows & !column.defined != 0 {
                basis.extend((condition == ALWAYS).then_some(index));
                continue;
            }
            self.search.problem.program.work += (count * (basis.len() + 2) / 8) as u64;
            match hull.add(each_row(rows).map(|row| column.values[row]).collect_vec()) {
                Dependence::Independent => basis.push(index),
                Dependence::Equation { scale, coefficients } if column.rooted => {
                    let defined =
                        basis.iter().filter(|&&index| rows & !table.numbers[index].defined == 0);
                    let mut parts: Vec<(usize, i128)> = defined
                        .copied()
                        .zip(coefficients[1..].iter().copied())
                        .filter(|part| part.1 != 0)
                        .collect_vec();
                    // With few rows, any column is some mix of the others.
                    if count > 2 * parts.len() + 1 {
                        parts.push((index, -scale));
                        self.relation(
                            condition,
                            &Form { constant: coefficients[0], parts },
                            Op::Zero,
                        );
                    }
                }
                _ => {}
            }
        }
        if condition == ALWAYS {
            let all = basis.clone();
            basis.retain(|index| {
                !(table.numbers[*index].rooted
                    && self.is_extreme(
                        &table.numbers[*index],
                        &all[..all.partition_point(|other| other < index)],
                    ))
            });
        }
        let defined: Vec<usize> = basis
            .iter()
            .copied()
            .filter(|&index| rows & !table.numbers[index].defined == 0)
            .collect_vec();
        self.inequalities(condition, &defined, level);
        basis
    }

    /// Proposes that a column is the greater or the lesser of two others, if it is.
    fn is_extreme(&mut self, column: &Column<Vec<i128>>, basis: &[usize]) -> bool {
        let (table, program) = (self.table, &mut self.search.problem.program);
        let rows = table.in_range | table.out_of_range;
        for (position, a) in basis.iter().map(|&index| &table.numbers[index]).enumerate() {
            for (b, is_max) in basis[position + 1..]
                .iter()
                .flat_map(|&index| [true, false].map(|is_max| (&table.numbers[index], is_max)))
            {
                let agrees = |row: &usize| {
                    column.values[*row]
                        == if (a.values[*row] <= b.values[*row]) == is_max {
                            b.values[*row]
                        } else {
                            a.values[*row]
                        }
                };
                if !(a.rooted && b.rooted) && each_row(table.in_range).all(|row| agrees(&row)) {
                    let ordered = program.at_most(a.term, b.term);
                    let extreme = if is_max {
                        program.choose(ordered, b.term, a.term)
                    } else {
                        program.choose(ordered, a.term, b.term)
                    };
                    let equation = program.equal(column.term, extreme);
                    self.propose(
                        ALWAYS,
                        equation,
                        each_row(rows).filter(agrees).map(|row| 1 << row).sum(),
                        &[column.term],
                    );
                    return true;
                }
            }
        }
        false
    }

    fn values(&self, parts: &[(usize, i128)], row: usize) -> i128 {
        let mut total = 0i128;
        for &(index, coefficient) in parts {
            total = total
                .saturating_add(self.table.numbers[index].values[row].saturating_mul(coefficient));
        }
        total
    }

    /// The least value of a combination, and how many rows have it.
    fn least(&mut self, parts: &[(usize, i128)], rows: &[usize]) -> (i128, usize) {
        self.search.problem.program.work += rows.len() as u64 / 6;
        let (mut least, mut times) = (i128::MAX, 0);
        for &row in rows {
            let value = self.values(parts, row);
            if value < least {
                (least, times) = (value, 0);
            }
            times += usize::from(value == least);
        }
        (least, times)
    }

    fn relation(&mut self, condition: Condition, form: &Form, comparison: Op) {
        let is_true =
            |row: &usize| match self.values(&form.parts, *row).saturating_add(form.constant) {
                0 => true,
                value => value > 0 && comparison == Op::NonNegative,
            };
        // A number this large comes from the end of a range, whatever the rows out of range happen to say.
        let is_from_a_range = form
            .parts
            .iter()
            .map(|part| part.1)
            .chain([form.constant])
            .any(|number| number.unsigned_abs() > 100);
        let holds = each_row(self.table.out_of_range)
            .filter(|row| !is_from_a_range && is_true(row))
            .map(|row| 1 << row)
            .sum();
        let terms: Vec<(Term, i128)> = form
            .parts
            .iter()
            .map(|&(index, coefficient)| (self.table.numbers[index].term, coefficient))
            .collect_vec();
        let defined = if comparison == Op::Zero && condition == ALWAYS {
            &terms[terms.len() - 1..]
        } else {
            &terms
        };
        let about: Vec<Term> = defined
            .iter()
            .map(|&(term, _)| term)
            .chain([strip_not(self.search, condition.0)])
            .collect_vec();
        let sum = self.search.problem.program.sum(form.constant, &terms);
        let formula = self.search.problem.program.make(&comparison, &[sum], Sort::Bool);
        let formula = match condition {
            ALWAYS => terms.iter().fold(formula, |own, part| self.where_defined(part.0, own)),
            _ => formula,
        };
        self.propose(condition, formula, holds, &about);
    }

    /// The formula, said only of the variant that has this field. Samples may never show the
    /// other, as with the `None` of an overflow.
    fn where_defined(&mut self, number: Term, formula: Term) -> Term {
        let program = &mut self.search.problem.program;
        let node = program.node(number).clone();
        let Op::Field(variant, _) = node.op else { return formula };
        let is_there = program.is(variant, node.args[0]);
        program.implies(is_there, formula)
    }

    fn inequalities(&mut self, condition: Condition, basis: &[usize], level: Level) {
        let rows: Vec<usize> = each_row(self.table.in_range & condition.1).collect_vec();
        let signed: Vec<(usize, i128)> =
            basis.iter().flat_map(|&index| [(index, 1), (index, -1)]).collect_vec();
        let mut combinations: Vec<Vec<(usize, i128)>> =
            signed.iter().map(|&part| vec![part]).collect_vec();
        for size in 2..=[1, 2, 2, 3][level as usize] {
            let shorter = combinations.iter().filter(|parts| parts.len() == size - 1);
            let longer = shorter.flat_map(|parts| {
                signed
                    .iter()
                    .filter(|part| part.0 > parts[size - 2].0)
                    .map(|&part| [parts, &[part][..]].concat())
            });
            let longer = longer.filter(|_| size == 2 || basis.len() <= 9).collect_vec();
            combinations.extend(longer);
        }
        let mut accepted: Vec<Form> = Vec::new();
        for parts in combinations {
            let (least, times) = self.least(&parts, &rows);
            let is_notable = parts.len() == 1 && self.search.is_notable(least);
            if is_notable
                || (self.search.is_likely_constant(least) && times >= 3)
                || (least.unsigned_abs() <= 2 && times >= 2 && parts.len() < 3)
            {
                self.accept(condition, Form { constant: -least, parts }, &mut accepted);
            }
        }
        if level >= Level::Pairs && condition == ALWAYS {
            self.ratios(basis, &rows, &mut accepted);
        }
        if condition == ALWAYS {
            self.general = accepted;
        }
    }

    /// Proposes an inequality unless it is a known one, or the sum of two.
    fn accept(&mut self, condition: Condition, form: Form, accepted: &mut Vec<Form>) {
        let known = || accepted.iter().chain(&self.general);
        let is_implied = known().any(|one| {
            let mut rest = form.parts.clone();
            for &(index, coefficient) in &one.parts {
                match rest.iter().position(|part| part.0 == index) {
                    Some(at) => rest[at].1 -= coefficient,
                    None => rest.push((index, -coefficient)),
                }
            }
            rest.retain(|part| part.1 != 0);
            rest.arrange();
            let slack = form.constant.saturating_sub(one.constant);
            if rest.is_empty() {
                slack >= 0
            } else {
                rest.len() <= 3
                    && known().any(|other| other.parts == rest && other.constant <= slack)
            }
        });
        // A bound on a fold is a bound on that fold of a computed tree too.
        let fold = |form: &Form| match form.parts[..] {
            [(index, sign)] => Some((
                &self.search.problem.program.node(self.table.numbers[index].term).op,
                sign,
                form.constant,
            )),
            _ => None,
        };
        let is_inherited = fold(&form).is_some_and(|own| {
            matches!(own.0, Op::Call(_)) && known().any(|other| fold(other) == Some(own))
        });
        let proposed = self.found.len();
        if !is_implied
            && !is_inherited
            && form.parts.iter().any(|&(index, _)| self.table.numbers[index].rooted)
        {
            self.relation(condition, &form, Op::NonNegative);
        }
        // A guess that has failed once must not crowd out the weaker ones that may be true.
        if !self.found[proposed..]
            .iter()
            .any(|guess| self.search.library.has_dropped(guess.statement))
        {
            accepted.push(form);
        }
    }

    /// `a <= k * b` and `a >= k * b`, where `b` counts something and each thing adds a bounded amount.
    fn ratios(&mut self, basis: &[usize], rows: &[usize], accepted: &mut Vec<Form>) {
        let numbers = &self.table.numbers;
        let is_count = |index: &&usize| {
            numbers[**index].rooted
                && rows.iter().all(|&row| (0..=200).contains(&numbers[**index].values[row]))
        };
        for &count in basis.iter().filter(is_count) {
            for (&other, sign) in basis
                .iter()
                .filter(|&&other| other != count && numbers[other].rooted)
                .flat_map(|other| [(other, 1), (other, -1)])
            {
                let pairs = rows.iter().map(|&row| {
                    (numbers[other].values[row].saturating_mul(sign), numbers[count].values[row])
                });
                if pairs.clone().any(|(value, count)| count == 0 && value > 0) {
                    continue;
                }
                let ratios = pairs.filter(|(_, count)| *count > 0).map(|(value, count)| {
                    (value.saturating_add(count - 1).div_euclid(count), value % count == 0)
                });
                let Some(ratio) = ratios
                    .clone()
                    .map(|(ratio, _)| ratio)
                    .max()
                    .filter(|ratio| !(-1..=1).contains(ratio))
                else {
                    continue;
                };
                if ratio > 0 && accepted.iter().any(|form| form.parts == [(other, -sign)]) {
                    continue;
                }
                let times = ratios.filter(|&pair| pair == (ratio, true)).count();
                let is_likely = times >= 3 || self.search.is_likely_constant(ratio);
                let problem = &self.search.problem;
                let is_size = problem.advice.is_size(&problem.program, numbers[count].term);
                let factors = [
                    is_likely.then_some(ratio),
                    self.search.notable_from(ratio).filter(|&notable| {
                        ratio > 0
                            && (is_size
                                || (notable <= 2 * ratio && self.search.is_notable(notable)))
                    }),
                ];
                for factor in factors.into_iter().flatten() {
                    let mut parts = vec![(count, factor), (other, -sign)];
                    parts.arrange();
                    self.accept(ALWAYS, Form { constant: 0, parts }, accepted);
                }
            }
        }
    }
}
