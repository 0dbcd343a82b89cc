//! Laws found by listing small terms over the claim's functions. Two terms with the same values
//! on the samples suggest an equation, and two formulas may suggest an implication.

use super::Source;
use super::stuck::Generalisations;
use crate::kernel::{Op, Program, Sort, Term, Unfolding};
use crate::search::Search;
use crate::search::candidate::variables_of;
use crate::search::conjecture::size;
use crate::search::matching::is_instance;
use crate::search::tester::{ByHash, Rows, Tester, mix};
use plausible_lean::{Arrange, CollectVec};
use std::collections::VecDeque;

const MAX_SIZE: usize = 9;
const VARIABLES_OF_A_SORT: u32 = 3;
const TERMS_OF_A_SIZE: usize = 2_500;
const TERMS_IN_A_TURN: usize = 60;
const MAX_PREMISES: usize = 40;
const MAX_CREDIT: i64 = 100_000;
const WORK_FOR_A_TRY: u64 = 6_000;

struct Symbol {
    op: Op,
    parameters: Vec<Sort>,
    result: Sort,
}

#[derive(Default)]
pub(super) struct Equations {
    symbols: Vec<Symbol>,
    /// For each size, one term for each column of values that no smaller term has.
    terms: Vec<Vec<Term>>,
    by_values: ByHash<Term>,
    /// The terms of the latest size that are yet to be run, as a symbol and its arguments.
    waiting: VecDeque<(usize, Vec<Term>)>,
    /// Small formulas either way round, and the rows where each is true.
    premises: Vec<(Term, Rows)>,
    guesses: VecDeque<Term>,
    seen: ByHash<()>,
    /// Terms that equal smaller ones, each with its variables. Their instances are not listed.
    reducible: Vec<(Term, Vec<Term>)>,
    /// The guesses that induction alone did not prove.
    failed: Generalisations,
    /// The steps spent on those, less the steps spent on new guesses.
    balance: i64,
}

fn is_stuck(program: &Program, call: Term) -> bool {
    let node = program.node(call);
    let Op::Call(function) = node.op else { return false };
    let is_built = |position: usize| matches!(program.node(node.args[position]).op, Op::Build(_));
    program.unfolding(function) != Unfolding::Eager
        || !program.functions[function].decreasing.is_some_and(is_built)
}

impl Equations {
    /// The symbols, and the variables as the first terms.
    fn start(&mut self, search: &mut Search<'_>) {
        let functions = search.recursive_functions();
        let program = &mut search.problem.program;
        let mut sorts: Vec<Sort> = Vec::new();
        for function in functions {
            let own = &program.functions[function];
            sorts.extend(own.parameters.iter().chain([&own.result]));
            self.symbols.push(Symbol {
                op: Op::Call(function),
                parameters: own.parameters.clone(),
                result: own.result,
            });
        }
        sorts.arrange();
        sorts.dedup();
        for sort in sorts.clone() {
            let variants = program.variants(sort).iter().enumerate();
            for (index, variant) in variants.filter(|(_, own)| own.fields.len() <= 3).take(4) {
                let parameters: Vec<Sort> =
                    variant.fields.iter().map(|field| field.sort).collect_vec();
                sorts.extend(&parameters);
                self.symbols.push(Symbol { op: Op::Build(index), parameters, result: sort });
            }
        }
        sorts.arrange();
        sorts.dedup();
        self.terms = vec![Vec::new(), Vec::new()];
        let zero = program.int(0);
        let mut first = vec![Term::TRUE, Term::FALSE, zero];
        for sort in sorts.into_iter().filter(|&sort| sort != Sort::Bool) {
            let count = if matches!(sort, Sort::Data(_)) { VARIABLES_OF_A_SORT } else { 2 };
            first.extend((0..count).map(|number| program.var(number, sort)));
            if self
                .symbols
                .iter()
                .any(|own| own.result == Sort::Bool && own.parameters.contains(&sort))
            {
                self.symbols.push(Symbol {
                    op: Op::Equal,
                    parameters: vec![sort; 2],
                    result: Sort::Bool,
                });
            }
            if sort == Sort::Int {
                self.symbols.push(Symbol {
                    op: Op::NonNegative,
                    parameters: vec![sort; 2],
                    result: Sort::Bool,
                });
            }
        }
        first.into_iter().for_each(|term| self.classify(search, term));
        self.list(&search.problem.program);
    }

    /// Lists the terms of the latest size.
    fn list(&mut self, program: &Program) {
        let total = self.terms.len() - 2;
        let mut all = Vec::new();
        for (index, symbol) in self.symbols.iter().enumerate() {
            let is_relation = matches!(symbol.op, Op::Equal | Op::NonNegative);
            let mut partial: Vec<(Vec<Term>, usize)> = vec![(Vec::new(), total)];
            for (position, &sort) in symbol.parameters.iter().enumerate() {
                let later = symbol.parameters.len() - position - 1;
                let mut longer = Vec::new();
                for (args, left) in partial {
                    for size in
                        (if later == 0 { left.max(1) } else { 1 })..=left.saturating_sub(later)
                    {
                        let fitting =
                            self.terms[size].iter().filter(|&&term| program.sort(term) == sort);
                        let room = TERMS_OF_A_SIZE.saturating_sub(longer.len());
                        longer.extend(
                            fitting
                                .take(room)
                                .map(|&term| ([&args[..], &[term]].concat(), left - size)),
                        );
                    }
                }
                partial = longer;
            }
            partial.retain(|(_, left)| *left == 0 && (!is_relation || total == 2));
            all.extend(
                partial.into_iter().enumerate().map(|(turn, (args, _))| (turn, index, args)),
            );
        }
        // If there are too many, each symbol keeps its first.
        all.arrange_by_key(|&(turn, ..)| turn);
        self.waiting =
            all.into_iter().take(TERMS_OF_A_SIZE).map(|(_, index, args)| (index, args)).collect();
    }

    fn classify(&mut self, search: &mut Search<'_>, term: Term) {
        let program = &mut search.problem.program;
        let column = search.quick_tester.column(program, term);
        if column.iter().flatten().count() * 2 < column.len() {
            return;
        }
        let sort = program.var(0, program.sort(term));
        let hash = column.iter().fold(program.node(sort).fingerprint, |hash, value| {
            mix(hash, value.as_ref().map_or(0, |value| value.fingerprint()))
        });
        if let Some(&known) = self.by_values.get(&hash) {
            let equation = program.equal(term, known);
            if self.guess(search, equation) {
                let program = &search.problem.program;
                if size(program, known) < size(program, term)
                    && matches!(program.node(term).op, Op::Call(_))
                {
                    self.reducible.push((term, variables_of(program, term)));
                }
                return;
            }
        }
        self.by_values.entry(hash).or_insert(term);
        self.terms.last_mut().expect("there is a size").push(term);
        if search.problem.program.sort(term) == Sort::Bool && term.0 > 1 {
            self.implications(search, term);
        }
    }

    fn implications(&mut self, search: &mut Search<'_>, formula: Term) {
        let program = &mut search.problem.program;
        let rows = search.quick_tester.truth(program, formula);
        let both = [(formula, rows[0]), (program.not(formula), rows[1])];
        let own = variables_of(program, formula);
        let mut found = Vec::new();
        for &(premise, applies) in &self.premises {
            for &(conclusion, holds) in &both {
                if applies & !holds == 0
                    && applies.count_ones() > 1
                    && variables_of(program, premise).iter().all(|variable| own.contains(variable))
                {
                    found.push(program.implies(premise, conclusion));
                }
            }
        }
        program.work += self.premises.len() as u64 / 4;
        found.into_iter().take(3).for_each(|implication| _ = self.guess(search, implication));
        if self.terms.len() <= 4 && self.premises.len() < MAX_PREMISES {
            self.premises.extend(both);
        }
    }

    /// Whether the formula is likely.
    fn guess(&mut self, search: &mut Search<'_>, formula: Term) -> bool {
        let statement = search.standardise(formula);
        let program = &mut search.problem.program;
        if statement == Term::TRUE || self.seen.contains_key(&program.node(statement).fingerprint) {
            return true;
        }
        let pairs = Tester::renumbered(program, &[statement], 0);
        let tested = program.substitute(statement, &pairs);
        let is_likely =
            !program.calls_in(statement).is_empty() && search.tester.is_likely(program, tested);
        if is_likely {
            self.seen.insert(program.node(statement).fingerprint, ());
            self.guesses.push_back(statement);
        }
        is_likely
    }

    /// False when every size has been listed, and every guess tried.
    fn go_on(&mut self, search: &mut Search<'_>) -> bool {
        if self.terms.is_empty() {
            self.start(search);
        } else if !self.waiting.is_empty() {
            self.run_waiting(search);
        } else if let Some(statement) = self.guesses.pop_front() {
            if !search.is_derivable(statement)
                && search.establish(statement, WORK_FOR_A_TRY).is_err()
            {
                self.failed.add(statement, None, 3 * size(&search.problem.program, statement));
            }
        } else if self.terms.len() <= MAX_SIZE {
            self.terms.push(Vec::new());
            self.list(&search.problem.program);
            search.problem.program.work += 2 * self.waiting.len() as u64;
        } else {
            return false;
        }
        true
    }

    fn run_waiting(&mut self, search: &mut Search<'_>) {
        for _ in 0..TERMS_IN_A_TURN {
            let Some((index, args)) = self.waiting.pop_front() else { break };
            let (program, symbol) = (&mut search.problem.program, &self.symbols[index]);
            let term = match symbol.op {
                Op::NonNegative => program.at_most(args[0], args[1]),
                _ => program.make(&symbol.op, &args, symbol.result),
            };
            // A call that takes a step is some other term in disguise.
            let is_reducible = |(pattern, variables): &(Term, Vec<Term>)| {
                program.node(*pattern).op == symbol.op
                    && is_instance(program, term, *pattern, variables)
            };
            let is_new = !matches!(symbol.op, Op::Call(_))
                || (is_stuck(program, term) && !self.reducible.iter().any(is_reducible));
            program.work += self.reducible.len() as u64 / 6;
            if is_new {
                self.classify(search, term);
            }
        }
        if self.waiting.is_empty() {
            // The most general of a size come first, and the rest then follow from them.
            let program = &search.problem.program;
            let generality = |&own: &Term| {
                (size(program, own), std::cmp::Reverse(variables_of(program, own).len()))
            };
            self.guesses.make_contiguous().arrange_by_key(generality);
        }
    }
}

impl Source for Equations {
    fn share(&self, search: &Search<'_>) -> u64 {
        if search.is_about_numbers() { 1 } else { 4 }
    }

    fn delay(&self, _: &Search<'_>) -> u64 {
        10_000
    }

    fn advance(&mut self, search: &mut Search<'_>) -> bool {
        if search.is_true {
            return false;
        }
        let before = search.problem.program.work;
        let is_retry = self.balance < 0 && self.failed.advance(search);
        let is_busy = is_retry || self.go_on(search) || self.failed.advance(search);
        let spent = (search.problem.program.work - before) as i64;
        self.balance = (self.balance + if is_retry { spent } else { -spent }).max(-MAX_CREDIT);
        is_busy
    }
}
