//! Guessing lemmas from a table of samples. A guess need only be likely: each must then be proved.

use super::Search;
use super::candidate::{Candidate, spine, variables_of};
use super::hull::{Dependence, Hull};
use super::table::{Column, Rows, Table, each_row};
use crate::kernel::{Op, Sort, Term};

/// How far guessing goes. Each level includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    /// Equations, and bounds on single measures.
    Equations,
    /// One measure against another.
    Pairs,
    /// Equations and bounds that hold under one condition.
    Conditions,
    /// Three measures at once, pairs under a condition, and clauses of three conditions.
    Triples,
}

/// `constant + sum of coefficient * column`, by the columns' indices.
#[derive(Clone, PartialEq)]
struct Form {
    constant: i128,
    parts: Vec<(usize, i128)>,
}

struct Guesser<'g, 'a> {
    search: &'g mut Search<'a>,
    table: &'g Table,
    level: Level,
    found: Vec<Candidate>,
    /// Inequalities that hold under no condition, and so need not be repeated under one.
    general: Vec<Form>,
    /// The columns that no unconditional equation defines.
    basis: Vec<usize>,
}

/// A formula, and the rows where it is true.
type Condition = (Term, Rows);

const ALWAYS: Condition = (Term::TRUE, Rows::MAX);

pub(super) fn guess(search: &mut Search<'_>, table: &Table, level: Level) -> Vec<Candidate> {
    let mut guesser = Guesser {
        search,
        table,
        level,
        found: Vec::new(),
        general: Vec::new(),
        basis: (0..table.numbers.len()).collect(),
    };
    guesser.equal_trees();
    let conditions = guesser.conditions();
    guesser.basis = guesser.under(ALWAYS, level);
    if level >= Level::Pairs {
        guesser.preservations();
    }
    if level >= Level::Conditions {
        // Where the tree is just an empty one, unfolding says all that there is to say.
        let root = table.trees.iter().find(|column| column.term == table.root);
        let varies = |rows: Rows| {
            root.is_none_or(|root| {
                each_row(rows & table.tame).any(|row| !root.values[row].is_bare())
            })
        };
        for &condition in conditions.iter().filter(|condition| varies(condition.1)) {
            guesser.under(
                condition,
                if level == Level::Triples { Level::Pairs } else { Level::Equations },
            );
        }
        guesser.clauses(&conditions);
    }
    guesser.found
}

impl Guesser<'_, '_> {
    /// Adds `condition => conclusion`, where `holds` are the rows in which the conclusion is true.
    /// If it fails on a wild row, it is claimed only of variables within their domains.
    fn propose(
        &mut self,
        (condition, applies): Condition,
        conclusion: Term,
        holds: Rows,
        about: &[Term],
    ) {
        let mut statement = self.search.problem.program.implies(condition, conclusion);
        if self.table.wild & applies & !holds != 0 {
            statement = self.search.within_domains(statement, true);
        }
        let candidate = Candidate::new(
            &self.search.problem.program,
            self.table.root,
            statement,
            &[about, &[condition]].concat(),
            self.search.measures.fixed,
        );
        if statement != Term::TRUE && candidate.has_triggers() {
            self.found.push(candidate);
        }
    }

    fn equal_trees(&mut self) {
        let table = self.table;
        for (index, column) in table.trees.iter().enumerate().filter(|(_, column)| column.rooted) {
            let agree = |other: &Column<Vec<_>>| {
                each_row(column.defined & other.defined)
                    .filter(|&row| column.values[row] == other.values[row])
                    .map(|row| 1 << row)
                    .sum::<Rows>()
            };
            let program = &mut self.search.problem.program;
            let mut alike = table.trees[..index]
                .iter()
                .filter(|other| program.sort(other.term) == program.sort(column.term));
            if let Some((other, holds)) = alike.find_map(|other| {
                Some((other, agree(other))).filter(|(_, holds)| table.tame & !holds == 0)
            }) {
                let equation = program.equal(column.term, other.term);
                self.propose(ALWAYS, equation, holds, &[column.term, other.term]);
            }
        }
    }

    /// That a function keeps a property if it does so for the empty tree, as inserting keeps order.
    /// Too few samples have such properties for the table to show this.
    fn preservations(&mut self) {
        let (program, root) = (&mut self.search.problem.program, self.table.root);
        let sort = program.sort(root);
        let Some(variant) =
            program.variants(sort).iter().position(|variant| variant.fields.is_empty())
        else {
            return;
        };
        let empty = program.make(&Op::Build(variant), &[], sort);
        for column in &self.table.truths {
            if let [after, changed] = spine(program, column.term).0[..]
                && after == column.term
                && program.sort(changed) == sort
            {
                let premises = [
                    program.substitute(after, &[(changed, root)]),
                    program.substitute(after, &[(root, empty)]),
                ];
                let premises = program.all(&premises);
                let statement = program.implies(premises, after);
                self.found.push(Candidate::new(
                    program,
                    root,
                    statement,
                    &[after],
                    self.search.measures.fixed,
                ));
            }
        }
    }

    /// Proposes that a column is the greater or the lesser of two others, if it is.
    fn is_extreme(&mut self, column: &Column<Vec<i128>>, basis: &[usize]) -> bool {
        let (table, program) = (self.table, &mut self.search.problem.program);
        let rows = table.tame | table.wild;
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
                if !(a.rooted && b.rooted) && each_row(table.tame).all(|row| agrees(&row)) {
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

    /// Proposes what is constant or equivalent among the boolean measures, and returns the rest,
    /// each way round, with whatever else is worth conditioning on.
    fn conditions(&mut self) -> Vec<Condition> {
        let (table, mut distinct) = (self.table, vec![ALWAYS]);
        let mut extra = Vec::new();
        if self.level >= Level::Conditions {
            let tests = self.extra_conditions();
            extra.extend(tests.into_iter().map(|test| self.search.truth_column(table, test)));
        }
        for (column, is_measure) in extra
            .iter()
            .map(|column| (column, false))
            .chain(table.truths.iter().map(|column| (column, true)))
        {
            let both = [
                (column.term, column.values),
                (self.search.problem.program.not(column.term), !column.values),
            ];
            let same = both.iter().find_map(|own| {
                Some((
                    own,
                    *distinct
                        .iter()
                        .find(|known| (known.1 ^ own.1) & table.tame & column.defined == 0)?,
                ))
            });
            match same {
                _ if table.tame & !column.defined != 0 => {}
                Some((own, known)) if is_measure => {
                    let equivalence = self.search.problem.program.equal(own.0, known.0);
                    self.propose(ALWAYS, equivalence, !(own.1 ^ known.1), &[column.term, known.0]);
                }
                Some(_) => {}
                None => distinct.push(both[0]),
            }
        }
        let program = &mut self.search.problem.program;
        distinct[1..]
            .iter()
            .take(10)
            .flat_map(|&(term, rows)| [(term, rows), (program.not(term), !rows)])
            .collect()
    }

    /// Which constructor the tree has, whether an accumulator came back unchanged, and how the
    /// other arguments compare.
    fn extra_conditions(&mut self) -> Vec<Term> {
        let (program, table) = (&mut self.search.problem.program, self.table);
        let (variants, fixed) =
            (program.variants(program.sort(table.root)).len(), self.search.measures.fixed);
        let mut tests: Vec<Term> = (1..variants.min(2))
            .filter(|_| variants == 2)
            .map(|variant| program.is(variant, table.root))
            .collect();
        for (index, argument) in table
            .numbers
            .iter()
            .enumerate()
            .filter(|(_, column)| !column.rooted && self.level == Level::Triples)
        {
            let inputs = variables_of(program, argument.term);
            tests.extend(
                (inputs == [argument.term]).then(|| program.within(argument.term, Some(1), None)),
            );
            for other in &table.numbers[index + 1..] {
                let equal_rows = each_row(table.tame)
                    .filter(|&row| other.values[row] == argument.values[row])
                    .count();
                let is_generalised =
                    inputs.iter().all(|&input| program.node(input).variables > fixed);
                if other.rooted
                    && is_generalised
                    && equal_rows > 8
                    && inputs.iter().all(|&input| program.occurs(input, other.term))
                {
                    tests.push(program.equal(other.term, argument.term));
                } else if matches!(program.node(other.term).op, Op::Var(_)) {
                    tests.extend([
                        program.at_most(argument.term, other.term),
                        program.at_most(other.term, argument.term),
                    ]);
                }
            }
        }
        tests
    }

    /// Disjunctions of two conditions, or of three, that no shorter one implies.
    fn clauses(&mut self, conditions: &[Condition]) {
        let tame = self.table.tame;
        let impossible = |rows: Rows| rows & tame == 0;
        for (i, a) in conditions.iter().enumerate() {
            for (j, b) in conditions.iter().enumerate().skip((i | 1) + 1) {
                if impossible(a.1 & b.1) {
                    let conclusion = self.search.problem.program.not(b.0);
                    self.propose(
                        *a,
                        conclusion,
                        !b.1,
                        &[strip_not(self.search, a.0), strip_not(self.search, b.0)],
                    );
                    continue;
                }
                for c in conditions.iter().skip((j | 1) + 1) {
                    if self.level == Level::Triples
                        && impossible(a.1 & b.1 & c.1)
                        && !impossible(a.1 & c.1)
                        && !impossible(b.1 & c.1)
                    {
                        let program = &mut self.search.problem.program;
                        let (both, conclusion) = (program.all(&[a.0, b.0]), program.not(c.0));
                        let about = [a.0, b.0, c.0].map(|term| strip_not(self.search, term));
                        self.propose((both, a.1 & b.1), conclusion, !c.1, &about);
                    }
                }
            }
        }
    }

    /// Guesses on the rows where a condition holds, and returns the columns independent there.
    fn under(&mut self, condition: Condition, level: Level) -> Vec<usize> {
        let (table, rows) = (self.table, self.table.tame & condition.1);
        let count = rows.count_ones() as usize;
        let (mut hull, mut basis) = (Hull::new(count), Vec::new());
        for index in self.basis.clone() {
            let column = &table.numbers[index];
            if rows & !column.defined != 0 {
                basis.extend((condition == ALWAYS).then_some(index));
                continue;
            }
            self.search.problem.program.work += (count * (basis.len() + 2) / 8) as u64;
            match hull.add(each_row(rows).map(|row| column.values[row]).collect()) {
                Dependence::Independent => basis.push(index),
                Dependence::Equation { scale, coefficients } if column.rooted => {
                    let defined =
                        basis.iter().filter(|&&index| rows & !table.numbers[index].defined == 0);
                    let mut parts: Vec<(usize, i128)> = defined
                        .copied()
                        .zip(coefficients[1..].iter().copied())
                        .filter(|part| part.1 != 0)
                        .collect();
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
            .collect();
        self.inequalities(condition, &defined, level);
        basis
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
        // A number this large comes from the end of a range, whatever the wild rows happen to say.
        let is_from_a_range = form
            .parts
            .iter()
            .map(|part| part.1)
            .chain([form.constant])
            .any(|number| number.unsigned_abs() > 100);
        let holds = each_row(self.table.wild)
            .filter(|row| !is_from_a_range && is_true(row))
            .map(|row| 1 << row)
            .sum();
        let terms: Vec<(Term, i128)> = form
            .parts
            .iter()
            .map(|&(index, coefficient)| (self.table.numbers[index].term, coefficient))
            .collect();
        let defined = if comparison == Op::Zero && condition == ALWAYS {
            &terms[terms.len() - 1..]
        } else {
            &terms
        };
        let about: Vec<Term> = defined
            .iter()
            .map(|&(term, _)| term)
            .chain([strip_not(self.search, condition.0)])
            .collect();
        let sum = self.search.problem.program.sum(form.constant, &terms);
        let formula = self.search.problem.program.make(&comparison, &[sum], Sort::Bool);
        self.propose(condition, formula, holds, &about);
    }

    fn inequalities(&mut self, condition: Condition, basis: &[usize], level: Level) {
        let rows: Vec<usize> = each_row(self.table.tame & condition.1).collect();
        let signed: Vec<(usize, i128)> =
            basis.iter().flat_map(|&index| [(index, 1), (index, -1)]).collect();
        let mut combinations: Vec<Vec<(usize, i128)>> =
            signed.iter().map(|&part| vec![part]).collect();
        for size in 2..=[1, 2, 2, 3][level as usize] {
            let shorter = combinations.iter().filter(|parts| parts.len() == size - 1);
            let longer = shorter.flat_map(|parts| {
                signed
                    .iter()
                    .filter(|part| part.0 > parts[size - 2].0)
                    .map(|&part| [parts, &[part][..]].concat())
            });
            let longer: Vec<_> = longer.filter(|_| size == 2 || basis.len() <= 9).collect();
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
            rest.sort_unstable();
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
                let is_capped = accepted.iter().any(|form| form.parts == [(other, -sign)]);
                if is_capped || pairs.clone().any(|(value, count)| count == 0 && value > 0) {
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
                let attained = ratios.filter(|&pair| pair == (ratio, true)).count() >= 3;
                let is_size = self.search.is_size(numbers[count].term);
                let factors = [
                    attained.then_some(ratio),
                    self.search.notable_from(ratio).filter(|&notable| {
                        ratio > 0
                            && (is_size
                                || (notable <= 2 * ratio && self.search.is_notable(notable)))
                    }),
                ];
                for factor in factors.into_iter().flatten() {
                    let mut parts = vec![(count, factor), (other, -sign)];
                    parts.sort_unstable();
                    self.accept(ALWAYS, Form { constant: 0, parts }, accepted);
                }
            }
        }
    }
}

fn strip_not(search: &Search<'_>, term: Term) -> Term {
    let node = search.problem.program.node(term);
    if node.op == Op::Not { node.args[0] } else { term }
}
