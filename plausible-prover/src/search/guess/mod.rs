//! Guessing lemmas from a table of samples. A guess need only be likely: each must then be proved.

mod conditions;
mod linear;

use super::Search;
use super::candidate::Candidate;
use super::table::{Rows, Table, each_row};
use crate::kernel::{Op, Term, Value};
use plausible_lean::CollectVec;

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
        basis: (0..table.numbers.len()).collect_vec(),
    };
    guesser.equal_trees();
    let conditions = guesser.conditions();
    guesser.basis = guesser.under(ALWAYS, level);
    if level >= Level::Conditions {
        // Where the tree is just an empty one, unfolding says all that there is to say.
        let program = &guesser.search.problem.program;
        let is_wrapper = program.variants(program.sort(table.root)).len() == 1;
        let root = table.trees.iter().find(|column| column.term == table.root);
        let is_empty = |tree: &Value| {
            tree.is_bare()
                || matches!(tree, Value::Tree(own) if matches!(&own.fields[..], [only @ Value::Tree(_)] if only.is_bare() && is_wrapper))
        };
        let varies = |rows: Rows| {
            root.is_none_or(|root| {
                each_row(rows & table.in_range).any(|row| !is_empty(&root.values[row]))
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
    /// If it fails on a row out of range, it is claimed only of variables within their domains.
    fn propose(
        &mut self,
        (condition, applies): Condition,
        conclusion: Term,
        holds: Rows,
        about: &[Term],
    ) {
        if self.search.domain(self.table.root) == conclusion {
            return;
        }
        let mut statement = self.search.problem.program.implies(condition, conclusion);
        if self.table.out_of_range & applies & !holds != 0 {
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
}

fn strip_not(search: &Search<'_>, term: Term) -> Term {
    let node = search.problem.program.node(term);
    if node.op == Op::Not { node.args[0] } else { term }
}
