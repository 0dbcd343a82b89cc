//! The values of one sort's measures on samples.

use super::Search;
use super::candidate::{nested_calls, variables_of};
use super::samples::{Distribution, schedule};
use super::tester::Tester;
use crate::kernel::Value;
use crate::kernel::{Op, Sort, Term, TextOp};
use plausible_lean::{Arrange, CollectVec};

/// A set of rows.
pub(super) type Rows = u128;

const ROWS_IN_RANGE: usize = 56;
const ROWS: usize = ROWS_IN_RANGE + 16;
const MOST_ROWS_LOST: u32 = 4;
const FUEL: u64 = 4_000;
const MAX_COLUMNS: usize = 28;

pub(super) struct Column<T> {
    pub(super) term: Term,
    pub(super) values: T,
    /// The rows where it has a value.
    pub(super) defined: Rows,
    /// Whether it depends on the tree, and not only on other arguments.
    pub(super) rooted: bool,
}

pub(super) struct Table {
    pub(super) root: Term,
    /// The rows whose numbers are within their ranges, and the others.
    pub(super) in_range: Rows,
    pub(super) out_of_range: Rows,
    /// Simplest first.
    pub(super) numbers: Vec<Column<Vec<i128>>>,
    pub(super) truths: Vec<Column<Rows>>,
    pub(super) trees: Vec<Column<Vec<Value>>>,
}

pub(super) fn each_row(rows: Rows) -> impl Iterator<Item = usize> + Clone {
    std::iter::successors(Some(rows), |rows| Some(rows & rows.wrapping_sub(1)))
        .take_while(|&rows| rows != 0)
        .map(|rows| rows.trailing_zeros() as usize)
}

impl Search<'_> {
    /// The terms worth tabulating for a sort: other arguments and their measures, then its own.
    fn columns(&mut self, root: Term) -> Vec<Term> {
        let program = &mut self.problem.program;
        let mut own: Vec<Term> = self
            .measures
            .all
            .iter()
            .copied()
            .filter(|&measure| nested_calls(program, measure).1 == root)
            .collect_vec();
        own.arrange_by_key(|&measure| {
            (
                nested_calls(program, measure).0.len(),
                variables_of(program, measure).len(),
                !self.problem.advice.is_size(program, measure),
            )
        });
        own.truncate(MAX_COLUMNS);
        let mut others: Vec<Term> = own
            .iter()
            .flat_map(|&measure| variables_of(program, measure))
            .filter(|&variable| variable != root)
            .collect_vec();
        others.arrange();
        others.dedup();
        let mut columns = others.clone();
        for &other in &others {
            for &measure in &self.measures.all {
                let (calls, tree) = nested_calls(program, measure);
                if calls.len() == 1
                    && program.sort(tree) == program.sort(other)
                    && variables_of(program, measure).iter().all(|&variable| {
                        variable == tree || program.node(variable).variables <= self.measures.fixed
                    })
                {
                    columns.push(program.substitute(measure, &[(tree, other)]));
                }
            }
        }
        columns.push(root);
        for measure in own {
            columns.extend(self.rearrangements(measure, root));
            self.with_projections(measure, 2, &mut columns);
        }
        columns
    }

    /// Where `join` makes one tree of two, what it or a fold over it often equals: `join` with an
    /// empty tree, regrouped, or moved outside the fold.
    fn rearrangements(&mut self, measure: Term, root: Term) -> Vec<Term> {
        let program = &mut self.problem.program;
        let (calls, sort) = (nested_calls(program, measure).0, program.sort(root));
        let Some(inner) = calls.last().map(|&call| program.node(call).clone()) else {
            return Vec::new();
        };
        let (&Op::Call(join), &[first, second]) = (&inner.op, &*inner.args) else {
            return Vec::new();
        };
        if first != root
            || [program.sort(second), inner.sort, program.sort(measure)] != [sort; 3]
            || calls.len() > 2
        {
            return Vec::new();
        }
        if let [_, joined] = calls[..] {
            let [one, other] =
                [root, second].map(|tree| program.substitute(measure, &[(joined, tree)]));
            return vec![program.call(join, &[one, other]), program.call(join, &[other, one])];
        }
        let third = program.var(self.measures.fixed + 2, sort);
        let later = program.call(join, &[second, third]);
        let mut terms =
            vec![program.call(join, &[root, later]), program.call(join, &[measure, third])];
        if let Some(variant) =
            program.variants(sort).iter().position(|variant| variant.fields.is_empty())
        {
            let empty = program.make(&Op::Build(variant), &[], sort);
            terms.push(program.call(join, &[root, empty]));
        }
        terms
    }

    /// A fold that returns a tuple or an option is also a fold for each part.
    fn with_projections(&mut self, term: Term, levels: usize, columns: &mut Vec<Term>) {
        columns.push(term);
        let sort = self.problem.program.sort(term);
        if sort == Sort::Text {
            columns.push(self.problem.program.make(&Op::Ask(TextOp::Bytes), &[term], Sort::Int));
        }
        let variants = self.problem.program.variants(sort).to_vec();
        let is_recursive = self.sampler.holds_itself(&self.problem.program, sort);
        if levels == 0 || variants.len() > 3 {
            return;
        }
        for (index, variant) in variants.iter().enumerate() {
            if index > 0 {
                columns.push(self.problem.program.is(index, term));
            }
            for field in (0..variant.fields.len()).filter(|_| !is_recursive) {
                let projection = self.problem.program.field(index, field, term);
                self.with_projections(projection, levels - 1, columns);
            }
        }
    }

    pub(super) fn table(&mut self, sort: Sort) -> Table {
        let root = self.problem.program.var(self.measures.fixed, sort);
        let terms = self.columns(root);
        let mut variables: Vec<Term> =
            terms.iter().flat_map(|&term| variables_of(&self.problem.program, term)).collect_vec();
        variables.arrange();
        variables.dedup();
        let domains: Vec<Term> =
            variables.iter().map(|&variable| self.domain(variable)).collect_vec();
        let has_ranges = domains.iter().any(|&domain| domain != Term::TRUE);
        let count = if has_ranges { ROWS } else { ROWS_IN_RANGE };
        self.draw(root, &variables);
        let mut table = Table {
            root,
            in_range: 0,
            out_of_range: 0,
            numbers: Vec::new(),
            truths: Vec::new(),
            trees: Vec::new(),
        };
        let everything: Rows = (1 << count) - 1;
        table.in_range = domains
            .into_iter()
            .filter(|&domain| domain != Term::TRUE)
            .fold(everything, |in_range, domain| {
                in_range & self.truth_column(&table, domain).values
            });
        table.out_of_range = everything & !table.in_range;
        for term in terms {
            if self.is_spent() {
                break;
            }
            match self.problem.program.sort(term) {
                Sort::Bool => table.truths.push(self.truth_column(&table, term)),
                Sort::Int => table.numbers.push(self.column(&table, term, |values| {
                    values
                        .iter()
                        .map(|value| if let Value::Int(n) = value { *n } else { 0 })
                        .collect_vec()
                })),
                Sort::Data(_) | Sort::Text => {
                    table.trees.push(self.column(&table, term, |values| values))
                }
                Sort::Opaque => {}
            }
        }
        // A fold may run out of fuel on the largest samples, and the others still say much of it.
        let lost = table.numbers.iter().fold(0, |lost, column| lost | !column.defined);
        if (table.in_range & lost).count_ones() <= MOST_ROWS_LOST {
            table.in_range &= !lost;
        }
        table
    }

    pub(super) fn truth_column(&mut self, table: &Table, term: Term) -> Column<Rows> {
        self.column(table, term, |values| {
            values
                .iter()
                .zip(0..)
                .map(|(value, row)| Rows::from(matches!(value, Value::Bool(true))) << row)
                .sum()
        })
    }

    fn column<T>(
        &mut self,
        table: &Table,
        term: Term,
        convert: impl FnOnce(Vec<Value>) -> T,
    ) -> Column<T> {
        let program = &mut self.problem.program;
        let tester = self.table_testers.get_mut(&program.sort(table.root)).expect("it was drawn");
        let column = tester.column(program, term);
        let defined = column.iter().zip(0..).map(|(value, row)| Rows::from(value.is_some()) << row);
        let values = column.iter().map(|value| value.clone().unwrap_or(Value::Opaque));
        let rooted = program.occurs(table.root, term);
        Column { term, values: convert(values.collect_vec()), defined: defined.sum(), rooted }
    }

    /// Whether some sample, perhaps with numbers at the ends of their ranges, makes a formula false.
    pub(super) fn is_refuted_at_extremes(&mut self, root: Term, formula: Term) -> bool {
        self.draw(root, &variables_of(&self.problem.program, formula));
        let program = &mut self.problem.program;
        let tester = self.table_testers.get_mut(&program.sort(root)).expect("it was drawn");
        tester.truth(program, formula)[1] & ((1 << ROWS_IN_RANGE) - 1) != 0
    }

    /// Gives samples to the variables that have none yet in the tables of this tree.
    fn draw(&mut self, root: Term, variables: &[Term]) {
        let sort = self.problem.program.sort(root);
        let mut tester = self
            .table_testers
            .remove(&sort)
            .unwrap_or_else(|| Tester::new(&self.sampler, ROWS, FUEL));
        tester.bodies.clone_from(&self.bodies);
        for &variable in [&root].into_iter().chain(variables) {
            if tester.has_column(&self.problem.program, variable) {
                continue;
            }
            let trees = (variable != root).then(|| tester.column(&mut self.problem.program, root));
            let values = (0..ROWS).map(|row| {
                let drawn = self.sample(variable, variable == root, row);
                let tree = trees.as_ref().and_then(|trees| trees[row].as_ref());
                Some(tree.and_then(|tree| self.number_held(variable, tree, row)).unwrap_or(drawn))
            });
            let column = values.collect();
            tester.preset(&self.problem.program, variable, column);
        }
        self.table_testers.insert(sort, tester);
    }

    /// In every third row, a number of the claim's own is one that the tree holds, as a key may be.
    fn number_held(&self, variable: Term, tree: &Value, row: usize) -> Option<Value> {
        let own = self.problem.variables.iter().find(|own| own.term == variable);
        let (low, high) = own?.range.filter(|_| row % 3 == 1 && row < ROWS_IN_RANGE)?;
        let mut held = tree.numbers();
        held.retain(|number| (low..=high).contains(number));
        held.get((row / 3).checked_rem(held.len())?).copied().map(Value::Int)
    }

    fn sample(&mut self, variable: Term, is_root: bool, row: usize) -> Value {
        let sort = self.problem.program.sort(variable);
        let (size, distribution) = schedule(if is_root {
            row
        } else {
            (row * 7 + row / 8 * variable.0 as usize + variable.0 as usize * 3) % 21
        });
        let distribution = match distribution {
            _ if row >= ROWS_IN_RANGE => {
                [Distribution::TooHigh, Distribution::TooLow, Distribution::Small]
                    [if is_root { row % 5 / 2 } else { row % 3 }]
            }
            // An accumulator at the end of its range says nothing about the fold.
            Distribution::Highest | Distribution::Lowest | Distribution::Mixed
                if !is_root && !row.is_multiple_of(4) =>
            {
                Distribution::Small
            }
            distribution => distribution,
        };
        let range = self.range(variable);
        self.sampler.value(&self.problem.program, sort, range, size, distribution)
    }
}
