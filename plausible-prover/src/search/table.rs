//! The values of one sort's measures on samples.

use super::Search;
use super::candidate::{spine, variables_of};
use super::samples::{Mood, schedule};
use crate::evaluate::Value;
use crate::kernel::{Op, Sort, Term};

/// A set of rows.
pub(super) type Rows = u128;

const TAME_ROWS: usize = 56;
const WILD_ROWS: usize = 16;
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
    /// Each row's values, by the number and then the sort of the variable.
    rows: Vec<Vec<(Term, Value)>>,
    /// The rows whose numbers are within their ranges, and the others.
    pub(super) tame: Rows,
    pub(super) wild: Rows,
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
            .filter(|&measure| spine(program, measure).1 == root)
            .collect();
        own.sort_by_key(|&measure| {
            (
                spine(program, measure).0.len(),
                variables_of(program, measure).len(),
                !self.problem.advice.is_size(program, measure),
            )
        });
        own.truncate(MAX_COLUMNS);
        let mut others: Vec<Term> = own
            .iter()
            .flat_map(|&measure| variables_of(program, measure))
            .filter(|&variable| variable != root)
            .collect();
        others.sort();
        others.dedup();
        let mut columns = others.clone();
        for &other in &others {
            for &measure in &self.measures.all {
                let (calls, tree) = spine(program, measure);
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
        let (calls, sort) = (spine(program, measure).0, program.sort(root));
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
            terms.iter().flat_map(|&term| variables_of(&self.problem.program, term)).collect();
        variables.sort();
        variables.dedup();
        let domains: Vec<Term> = variables.iter().map(|&variable| self.domain(variable)).collect();
        let count = TAME_ROWS
            + if domains.iter().all(|&domain| domain == Term::TRUE) { 0 } else { WILD_ROWS };
        let rows = (0..count).map(|row| self.row(root, &variables, row)).collect();
        let mut table = Table {
            root,
            rows,
            tame: 0,
            wild: 0,
            numbers: Vec::new(),
            truths: Vec::new(),
            trees: Vec::new(),
        };
        let everything: Rows = (1 << count) - 1;
        table.tame = domains
            .into_iter()
            .filter(|&domain| domain != Term::TRUE)
            .fold(everything, |tame, domain| tame & self.truth_column(&table, domain).values);
        table.wild = everything & !table.tame;
        for term in terms {
            match self.problem.program.sort(term) {
                Sort::Bool => table.truths.push(self.truth_column(&table, term)),
                Sort::Int => table.numbers.push(self.column(&table, term, |values| {
                    values
                        .iter()
                        .map(|value| if let Value::Int(n) = value { *n } else { 0 })
                        .collect()
                })),
                Sort::Data(_) | Sort::Text => {
                    table.trees.push(self.column(&table, term, |values| values))
                }
                Sort::Opaque => {}
            }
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
        let own = variables_of(&self.problem.program, term);
        let (mut values, mut defined) = (Vec::with_capacity(table.rows.len()), 0);
        for (index, row) in table.rows.iter().enumerate() {
            let value =
                self.evaluate(term, row.iter().filter(|(variable, _)| own.contains(variable)));
            defined |= Rows::from(value.is_some()) << index;
            values.push(value.unwrap_or(Value::Opaque));
        }
        Column { term, values: convert(values), defined, rooted: own.contains(&table.root) }
    }

    /// In every third row, a number of the claim's own is one that the tree holds, as a key may be.
    fn row(&mut self, root: Term, variables: &[Term], row: usize) -> Vec<(Term, Value)> {
        let mut values: Vec<(Term, Value)> = variables
            .iter()
            .map(|&variable| (variable, self.sample(variable, variable == root, row)))
            .collect();
        if row % 3 == 1 && row < TAME_ROWS {
            let held = self.sample(root, true, row).numbers();
            for (variable, value) in &mut values {
                let own = self.problem.variables.iter().find(|own| own.term == *variable);
                let Some((low, high)) = own.and_then(|own| own.range) else { continue };
                let fitting: Vec<_> =
                    held.iter().filter(|number| (low..=high).contains(number)).collect();
                if !fitting.is_empty() {
                    *value = Value::Int(*fitting[row / 3 % fitting.len()]);
                }
            }
        }
        values
    }

    /// The tree is the same in every table of its sort, so that results on it are worked out once.
    fn sample(&mut self, variable: Term, is_root: bool, row: usize) -> Value {
        let sort = self.problem.program.sort(variable);
        if let Some((_, value)) = self.samples.iter().find(|(key, _)| *key == (variable, row)) {
            return value.clone();
        }
        let (size, mood) = schedule(if is_root {
            row
        } else {
            (row * 7 + row / 8 * variable.0 as usize + variable.0 as usize * 3) % 21
        });
        let mood = match mood {
            _ if row >= TAME_ROWS => [Mood::TooHigh, Mood::TooLow, Mood::Small]
                [if is_root { row % 5 / 2 } else { row % 3 }],
            // An accumulator at the end of its range says nothing about the fold.
            Mood::Highest | Mood::Lowest | Mood::Mixed if !is_root && !row.is_multiple_of(4) => {
                Mood::Small
            }
            mood => mood,
        };
        let range = self.range(variable);
        let value = self.sampler.value(&self.problem.program, sort, range, size, mood);
        if is_root {
            self.samples.push(((variable, row), value.clone()));
        }
        value
    }
}
