//! Guesses about trees and truths, and the conditions that other guesses may hold under.

use super::{ALWAYS, Condition, Guesser, Level, strip_not};
use crate::kernel::{Op, Term};
use crate::search::candidate::{Candidate, spine, variables_of};
use crate::search::table::{Column, Rows, each_row};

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
                Some((other, agree(other))).filter(|(_, holds)| table.tame & !holds == 0)
            }) {
                let equation = program.equal(column.term, other.term);
                self.propose(ALWAYS, equation, holds, &[column.term, other.term]);
            }
        }
    }

    /// That a function keeps a property if it does so for the empty tree, as inserting keeps order.
    /// Too few samples have such properties for the table to show this.
    pub(super) fn preservations(&mut self) {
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
    pub(super) fn clauses(&mut self, conditions: &[Condition]) {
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
}
