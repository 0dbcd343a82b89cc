//! Guesses about trees and truths, and the conditions that other guesses may hold under.

use super::{ALWAYS, Condition, Guesser, Level, strip_not};
use crate::kernel::{Op, Term};
use crate::search::candidate::variables_of;
use crate::search::table::{Column, Rows, each_row};
use plausible_lean::CollectVec;

impl Guesser<'_, '_> {
    pub(super) fn equal_trees(&mut self) {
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
                Some((other, agree(other))).filter(|(_, holds)| table.in_range & !holds == 0)
            }) {
                let equation = program.equal(column.term, other.term);
                self.propose(ALWAYS, equation, holds, &[column.term, other.term]);
            }
        }
    }

    /// Proposes what is constant or equivalent among the boolean measures, and returns the rest,
    /// each way round, with whatever else is worth conditioning on.
    pub(super) fn conditions(&mut self) -> Vec<Condition> {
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
                        .find(|known| (known.1 ^ own.1) & table.in_range & column.defined == 0)?,
                ))
            });
            match same {
                _ if table.in_range & !column.defined != 0 => {}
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
            .collect_vec()
    }

    /// Which constructor the tree has, whether an accumulator came back unchanged, and how the
    /// other arguments compare.
    fn extra_conditions(&mut self) -> Vec<Term> {
        let (program, table) = (&mut self.search.problem.program, self.table);
        let (mut tree, fixed) = (table.root, self.search.measures.fixed);
        if matches!(program.variants(program.sort(tree)), [wrapper] if wrapper.fields.len() == 1) {
            tree = program.field(0, 0, tree);
        }
        let has_two_shapes = program.variants(program.sort(tree)).len() == 2;
        let mut tests = Vec::from_iter(has_two_shapes.then(|| program.is(1, tree)));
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
                let equal_rows = each_row(table.in_range)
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
    pub(super) fn clauses(&mut self, conditions: &[Condition]) {
        let in_range = self.table.in_range;
        let impossible = |rows: Rows| rows & in_range == 0;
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
}
