//! The linear part of a branch: either it is contradictory, or its solution says where to split.

use super::simplex::{self, Answer};
use crate::kernel::{Branch, Fact, Op, Program, Sort, Term};
use plausible_lean::CollectVec;

pub(super) enum Relaxed {
    Contradictory(Vec<(Term, i128)>),
    Solved(Solution),
}

/// Values for the atoms of the linear facts, each times the denominator. Other atoms are 0.
pub(super) struct Solution {
    atoms: Vec<Term>,
    values: Vec<i128>,
    denominator: i128,
}

pub(super) fn relax(branch: &mut Branch<'_>) -> Option<Relaxed> {
    let program = &mut *branch.program;
    // A comparison, its sum, and whether that is negated: `sign * sum + offset >= 0`.
    let mut constraints: Vec<(Term, i128, i128)> = Vec::new();
    for fact in branch.facts.iter().filter(|fact| !fact.superseded) {
        match (&program.node(fact.term).op, fact.value) {
            (Op::NonNegative, Term::TRUE) => constraints.push((fact.term, 1, 0)),
            (Op::NonNegative, _) => constraints.push((fact.term, -1, -1)),
            (Op::Zero, Term::TRUE) => constraints.extend([(fact.term, 1, 0), (fact.term, -1, 0)]),
            _ => {}
        }
    }
    let sums = constraints
        .iter()
        .map(|&(comparison, ..)| program.linear(program.node(comparison).args[0]))
        .collect_vec();
    let mut atoms: Vec<Term> = Vec::new();
    let columns: Vec<Vec<usize>> = sums
        .iter()
        .map(|(_, parts)| parts.iter().map(|&(atom, _)| column_of(&mut atoms, atom)).collect_vec())
        .collect_vec();
    let mut rows = Vec::with_capacity(sums.len());
    for (((constant, parts), columns), &(_, sign, offset)) in
        sums.iter().zip(&columns).zip(&constraints)
    {
        let mut row = vec![0; atoms.len() + 1];
        for (&(_, coefficient), &column) in parts.iter().zip(columns) {
            row[column] = coefficient.checked_mul(sign)?;
        }
        row[atoms.len()] = constant.checked_mul(sign)?.checked_add(offset)?;
        rows.push(row);
    }
    program.work += 2 * rows.len() as u64;
    Some(match simplex::solve(rows, atoms.len(), &mut program.work)? {
        Answer::Feasible(values, denominator) => {
            Relaxed::Solved(Solution { atoms, values, denominator })
        }
        Answer::Infeasible(weights) => {
            let weighted = weights.into_iter().map(|(row, weight)| match constraints[row] {
                (equation, -1, 0) => (equation, -weight),
                (comparison, ..) => (comparison, weight),
            });
            Relaxed::Contradictory(weighted.collect_vec())
        }
    })
}

fn column_of(atoms: &mut Vec<Term>, atom: Term) -> usize {
    atoms.iter().position(|known| known.0 == atom.0).unwrap_or_else(|| {
        atoms.push(atom);
        atoms.len() - 1
    })
}

/// Evaluation stops at an atom that the solution says nothing about.
type Reading<T> = Result<T, Term>;

impl Solution {
    /// The atom to split on, so as to rule this solution out: first one behind a fact that it
    /// violates, then one that it leaves undecided.
    pub(super) fn objection(&self, program: &Program, facts: &[Fact]) -> Option<Term> {
        let mut undecided = None;
        let mut judge = |reading: Reading<bool>, choice: Term| match reading {
            Ok(agrees) => (!agrees).then(|| first_atom(program, choice)),
            Err(atom) => {
                undecided = undecided.or(Some(atom));
                None
            }
        };
        let formulas = facts
            .iter()
            .filter(|fact| !fact.superseded && matches!(program.node(fact.term).op, Op::If));
        let mut violated = formulas.filter_map(|fact| {
            judge(
                self.truth(program, fact.term).map(|truth| Term::truth(truth) == fact.value),
                fact.term,
            )
        });
        violated
            .next()
            .or_else(|| {
                let mut choices = self
                    .atoms
                    .iter()
                    .zip(&self.values)
                    .filter(|(atom, _)| matches!(program.node(**atom).op, Op::If));
                choices.find_map(|(&atom, &value)| {
                    judge(self.number(program, atom).map(|actual| actual == value), atom)
                })
            })
            .or(undecided)
    }

    /// A sum whose value is no integer, and the next integer up. A quotient is taken with the parts
    /// of its dividend, since splitting on it alone would go on for ever.
    pub(super) fn fraction(&self, program: &mut Program) -> Option<(Term, i128)> {
        let quotient = |&atom: &Term| {
            let node = program.node(atom);
            let divisor = program.as_int(*node.args.get(1).filter(|_| node.op == Op::Quotient)?)?;
            Some((atom, program.linear(node.args[0]).1, divisor))
        };
        let quotients =
            self.atoms.iter().filter_map(quotient).filter(|own| own.2 > 1).collect_vec();
        let mut sums = Vec::new();
        for (atom, parts, divisor) in &quotients {
            let (mut rest, mut sum) = (program.sum(0, parts), vec![(*atom, 1)]);
            for (other, inner, _) in
                quotients.iter().filter(|own| own.0 != *atom && own.2 == *divisor)
            {
                let left = program.linear(rest).1;
                let times = |&(part, scale): &(Term, i128)| {
                    left.iter()
                        .find(|own| own.0 == part && own.1 % scale == 0)
                        .map(|own| own.1 / scale)
                };
                if let Some(factor) = inner
                    .first()
                    .and_then(times)
                    .filter(|&factor| inner.iter().all(|part| times(part) == Some(factor)))
                {
                    let dividend = program.sum(0, inner);
                    rest = program.sum(0, &[(rest, 1), (dividend, -factor)]);
                    sum.push((*other, -factor));
                }
            }
            let left = program.linear(rest).1;
            if left.iter().all(|(_, coefficient)| coefficient % divisor == 0) {
                sum.extend(
                    left.into_iter().map(|(part, coefficient)| (part, -coefficient / divisor)),
                );
                sums.push(program.sum(0, &sum));
            }
        }
        sums.iter().chain(&self.atoms).find_map(|&sum| {
            let value = self
                .atoms
                .iter()
                .position(|&atom| atom == sum)
                .map(|at| self.values[at])
                .or_else(|| self.number(program, sum).ok())?;
            (value % self.denominator != 0).then(|| (sum, value.div_euclid(self.denominator) + 1))
        })
    }

    /// The value of an atom, rounded down.
    pub(super) fn value_of(&self, atom: Term) -> Option<i128> {
        self.atoms
            .iter()
            .position(|&own| own == atom)
            .map(|at| self.values[at].div_euclid(self.denominator))
    }

    fn truth(&self, program: &Program, formula: Term) -> Reading<bool> {
        let node = program.node(formula);
        match (&node.op, &*node.args) {
            (Op::Bool(truth), _) => Ok(*truth),
            (Op::Not, &[inner]) => Ok(!self.truth(program, inner)?),
            (Op::NonNegative, &[sum]) => Ok(self.number(program, sum)? >= 0),
            (Op::Zero, &[sum]) => Ok(self.number(program, sum)? == 0),
            (Op::If, &[condition, yes, no]) => {
                self.truth(program, if self.truth(program, condition)? { yes } else { no })
            }
            _ => Err(formula),
        }
    }

    fn number(&self, program: &Program, term: Term) -> Reading<i128> {
        let node = program.node(term);
        match (&node.op, &*node.args) {
            (Op::Sum(constant, coefficients), atoms) => {
                atoms.iter().zip(coefficients.iter()).try_fold(
                    constant.saturating_mul(self.denominator),
                    |total, (&atom, coefficient)| {
                        Ok(total.saturating_add(
                            self.number(program, atom)?.saturating_mul(*coefficient),
                        ))
                    },
                )
            }
            (Op::If, &[condition, yes, no]) => {
                self.number(program, if self.truth(program, condition)? { yes } else { no })
            }
            _ => Ok(self
                .atoms
                .iter()
                .position(|atom| atom.0 == term.0)
                .map_or(0, |column| self.values[column])),
        }
    }
}

/// The first thing that deciding a formula, or an `if`, turns on.
pub(super) fn first_atom(program: &Program, term: Term) -> Term {
    let node = program.node(term);
    match node.op {
        Op::If | Op::Not => first_atom(program, node.args[0]),
        Op::NonNegative | Op::Zero => {
            let sum = program.node(node.args[0]);
            let parts = if let Op::Sum(..) = sum.op { &sum.args } else { &node.args };
            let choice = parts.iter().find(|&&part| matches!(program.node(part).op, Op::If));
            choice.map_or(term, |&choice| first_atom(program, choice))
        }
        _ => {
            debug_assert_eq!(node.sort, Sort::Bool);
            term
        }
    }
}
