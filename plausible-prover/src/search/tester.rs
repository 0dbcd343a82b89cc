//! Terms as columns of values. Each variable has fixed small samples, so a column is worked out once.

use super::samples::{Distribution, Sampler};
use crate::kernel::{Evaluator, Op, Program, Sort, Term, Value};
use plausible_lean::CollectVec;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::rc::Rc;

/// A set of rows.
pub(super) type Rows = u128;
/// A value for each row, unless it is unspecified or too costly there.
pub(super) type Column = Rc<[Option<Value>]>;

/// For keys that are hashes already.
#[derive(Default)]
pub(super) struct Prehashed(u64);

impl Hasher for Prehashed {
    fn finish(&self) -> u64 {
        self.0 ^ (self.0 >> 32)
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are u64")
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }
}

pub(super) type ByHash<T> = HashMap<u64, T, BuildHasherDefault<Prehashed>>;

#[inline(always)]
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    (hash ^ (hash >> 31) ^ word.rotate_left(23)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

pub(super) struct Tester {
    rows: usize,
    /// The most steps for one call.
    fuel: u64,
    sampler: Sampler,
    pub(super) bodies: Vec<Term>,
    columns: ByHash<Column>,
    /// The results of calls, by the function and the arguments.
    results: ByHash<Option<Value>>,
}

impl Tester {
    pub(super) fn new(sampler: &Sampler, rows: usize, fuel: u64) -> Tester {
        Tester {
            rows,
            fuel,
            sampler: sampler.clone(),
            bodies: Vec::new(),
            columns: ByHash::default(),
            results: ByHash::default(),
        }
    }

    /// Gives a variable these samples, unless it has some already.
    pub(super) fn preset(&mut self, program: &Program, variable: Term, column: Column) {
        self.columns.entry(program.node(variable).fingerprint).or_insert(column);
    }

    pub(super) fn has_column(&self, program: &Program, term: Term) -> bool {
        self.columns.contains_key(&program.node(term).fingerprint)
    }

    pub(super) fn all_rows(&self) -> Rows {
        (1 << self.rows) - 1
    }

    /// The rows where a formula is true, and those where it is false.
    pub(super) fn truth(&mut self, program: &mut Program, formula: Term) -> [Rows; 2] {
        let mut rows = [0, 0];
        for (row, value) in self.column(program, formula).iter().enumerate() {
            if let Some(Value::Bool(truth)) = value {
                rows[usize::from(!truth)] |= 1 << row;
            }
        }
        rows
    }

    /// A renaming that numbers the variables of each sort from `first`, so that their samples and
    /// the results on those are likely to be known already.
    pub(super) fn renumbered(
        program: &mut Program,
        formulas: &[Term],
        first: u32,
    ) -> Vec<(Term, Term)> {
        let mut pairs: Vec<(Term, Term)> = Vec::new();
        for term in program.subterms(formulas) {
            if let (Op::Var(_), sort) = (&program.node(term).op, program.sort(term)) {
                let earlier = pairs.iter().filter(|(own, _)| program.sort(*own) == sort).count();
                pairs.push((term, program.var(first + earlier as u32, sort)));
            }
        }
        pairs
    }

    /// Whether no row refutes a formula, and a fair number bear it out.
    pub(super) fn is_likely(&mut self, program: &mut Program, formula: Term) -> bool {
        let [true_rows, false_rows] = self.truth(program, formula);
        false_rows == 0 && true_rows.count_ones() as usize * 4 >= self.rows
    }

    pub(super) fn numbers(&mut self, program: &mut Program, term: Term) -> Vec<Option<i128>> {
        let number =
            |value: &Option<Value>| if let Some(Value::Int(n)) = value { Some(*n) } else { None };
        self.column(program, term).iter().map(number).collect_vec()
    }

    pub(super) fn column(&mut self, program: &mut Program, term: Term) -> Column {
        let node = program.node(term).clone();
        if let Some(known) = self.columns.get(&node.fingerprint) {
            return known.clone();
        }
        let args: Vec<Column> =
            node.args.iter().map(|&arg| self.column(program, arg)).collect_vec();
        let column: Column = match node.op {
            Op::Var(_) => self.samples(program, node.sort, node.fingerprint),
            Op::If => {
                let chosen = |row: usize| match args[0][row] {
                    Some(Value::Bool(truth)) => args[if truth { 1 } else { 2 }][row].clone(),
                    _ => None,
                };
                (0..self.rows).map(chosen).collect()
            }
            _ => self.apply(program, term, &args),
        };
        program.work += self.rows as u64 / 4;
        self.columns.insert(node.fingerprint, column.clone());
        column
    }

    fn samples(&mut self, program: &mut Program, sort: Sort, seed: u64) -> Column {
        const SIZES: [usize; 12] = [0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5];
        self.sampler.reseed(mix(seed, self.rows as u64));
        program.work += 3 * self.rows as u64;
        let sample = |_| {
            let size = SIZES[self.sampler.below(SIZES.len())];
            Some(self.sampler.value(program, sort, None, size, Distribution::Crowded))
        };
        (0..self.rows).map(sample).collect()
    }

    fn apply(&mut self, program: &mut Program, term: Term, args: &[Column]) -> Column {
        let node = program.node(term).clone();
        let mut column = Vec::with_capacity(self.rows);
        let mut spent = 0;
        'rows: for row in 0..self.rows {
            let mut values = Vec::with_capacity(args.len());
            for arg in args {
                let Some(value) = &arg[row] else {
                    column.push(None);
                    continue 'rows;
                };
                values.push(value.clone());
            }
            let mut evaluator =
                Evaluator::new(program.nodes(), &self.bodies, self.fuel).guessing(&program.data);
            column.push(if let Op::Call(function) = node.op {
                let key = values
                    .iter()
                    .fold(mix(1, function as u64), |key, value| mix(key, value.fingerprint()));
                self.results
                    .entry(key)
                    .or_insert_with(|| evaluator.evaluate(self.bodies[function], &values))
                    .clone()
            } else {
                evaluator.apply(&node, values)
            });
            spent += 3 + self.fuel - evaluator.fuel;
        }
        program.work += spent / 4;
        column.into()
    }
}
