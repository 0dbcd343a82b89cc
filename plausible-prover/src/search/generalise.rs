//! From the facts of a branch that would not close, to lemmas that would close it.
//!
//! If the goal is true, those facts contradict each other. So some few of them hold together on
//! no sample, and often still do when a subterm is replaced by a variable.

use super::Search;
use super::candidate::variables_of;
use super::conjecture::size;
use super::tester::{Rows, Tester};
use crate::kernel::{Branch, Op, Program, Sort, Term};
use plausible_lean::{Arrange, CollectVec};

const MAX_LITERALS: usize = 14;
const MAX_CLAUSES: usize = 3;
const WORK_FOR_A_GOAL: u64 = 25_000;
const MAX_SIZE: usize = 70;

/// Formulas that are said not to hold all at once.
type Clause = Vec<Term>;

/// Each place where a term occurs, as the term and the path to it, outermost first.
fn places(
    program: &Program,
    term: Term,
    path: &mut Vec<usize>,
    found: &mut Vec<(Term, Vec<usize>)>,
) {
    if found.len() < 300 {
        found.push((term, path.clone()));
        for (at, &arg) in program.node(term).args.iter().enumerate() {
            path.push(at);
            places(program, arg, path, found);
            path.pop();
        }
    }
}

fn places_in(program: &Program, clause: &[Term]) -> Vec<(Term, Vec<usize>)> {
    let mut found = Vec::new();
    for (at, &literal) in clause.iter().enumerate() {
        places(program, literal, &mut vec![at], &mut found);
    }
    found
}

fn replace_at(program: &mut Program, terms: &[Term], paths: &[&[usize]], new: Term) -> Vec<Term> {
    let replaced = |(at, &term): (usize, &Term)| {
        let inner: Vec<&[usize]> =
            paths.iter().filter(|path| path[0] == at).map(|path| &path[1..]).collect_vec();
        let node = program.node(term).clone();
        match inner.first() {
            None => term,
            Some([]) => new,
            Some(_) => {
                let args = replace_at(program, &node.args, &inner, new);
                program.make(&node.op, &args, node.sort)
            }
        }
    };
    terms.iter().enumerate().map(replaced).collect_vec()
}

fn fresh(program: &mut Program, clause: &[Term], like: Term) -> Term {
    let number = clause.iter().map(|&literal| program.node(literal).variables).max().unwrap_or(0);
    program.var(number, program.sort(like))
}

fn abstracted(program: &mut Program, clause: &[Term], term: Term) -> Clause {
    let variable = fresh(program, clause, term);
    clause.iter().map(|&literal| program.substitute(literal, &[(term, variable)])).collect_vec()
}

/// The compound subterms that a variable could stand for, largest first, with how often each occurs.
fn compounds(program: &Program, clause: &[Term]) -> Vec<(Term, usize)> {
    let mut counts: Vec<(Term, usize)> = Vec::new();
    for (term, _) in places_in(program, clause) {
        let node = program.node(term);
        if node.sort != Sort::Bool && !matches!(node.op, Op::Var(_) | Op::If) {
            match counts.iter_mut().find(|(own, _)| *own == term) {
                Some((_, count)) => *count += 1,
                None => counts.push((term, 1)),
            }
        }
    }
    counts.arrange_by_key(|&(term, _)| std::cmp::Reverse(program.node(term).height));
    counts
}

/// Whether `shape` is constructors and variables. If so, the tests that `tree` has that shape, and
/// the field that each variable stands for.
fn as_fields(
    program: &mut Program,
    tree: Term,
    shape: Term,
    tests: &mut Vec<Term>,
    fields: &mut Vec<(Term, Term)>,
) -> bool {
    let node = program.node(shape).clone();
    let Op::Build(variant) = node.op else {
        fields.push((shape, tree));
        return matches!(node.op, Op::Var(_));
    };
    tests.push(program.is(variant, tree));
    node.args.iter().enumerate().all(|(position, &part)| {
        let field = program.field(variant, position, tree);
        as_fields(program, field, part, tests, fields)
    })
}

/// Puts a term for each variable that is supposed to equal it. None if two trees are still
/// supposed to be equal that have variables of their own, since samples would hardly refute that.
fn resolved(program: &mut Program, mut clause: Clause) -> Option<Clause> {
    for at in 0..clause.len() {
        let node = program.node(clause[at]).clone();
        let (Op::Equal, &[a, b]) = (&node.op, &*node.args) else { continue };
        let is_free = |&(from, to): &(Term, Term)| {
            matches!(program.node(from).op, Op::Var(_)) && !program.occurs(from, to)
        };
        if let Some(pair) = [(a, b), (b, a)].into_iter().find(is_free) {
            clause.iter_mut().for_each(|literal| *literal = program.substitute(*literal, &[pair]));
        } else if clause.len() == 1 && [a, b].iter().all(|&side| program.node(side).variables > 0) {
            return None;
        }
    }
    clause.retain(|&literal| literal != Term::TRUE);
    Some(clause)
}

/// A lemma is of use only if matching its calls gives a value to each of its variables.
fn can_be_matched(program: &Program, statement: Term) -> bool {
    let calls: Vec<Term> =
        program.calls_in(statement).into_iter().map(|(_, call)| call).collect_vec();
    let inside = program.subterms(&calls);
    !calls.is_empty() && variables_of(program, statement).iter().all(|own| inside.contains(own))
}

fn denial(program: &mut Program, clause: &[Term]) -> Term {
    let together = program.all(clause);
    program.not(together)
}

impl Search<'_> {
    /// Likely lemmas that contradict these facts, the most general first.
    pub(super) fn generalise(&mut self, facts: &[(Term, Term)]) -> Vec<Term> {
        let most = self.problem.program.work
            + (self.problem.program.work / 8)
                .max(15_000)
                .min(2 * WORK_FOR_A_GOAL * self.effort().min(3));
        let budget = self.budget;
        self.budget = budget.min(most);
        let lemmas = self.lemmas_against(facts);
        self.budget = budget;
        lemmas
    }

    fn lemmas_against(&mut self, facts: &[(Term, Term)]) -> Vec<Term> {
        let limit = self.problem.program.work + WORK_FOR_A_GOAL;
        let program = &mut self.problem.program;
        // Sizes are there only to justify the induction.
        let is_plain = |&(term, _): &(Term, Term)| {
            program.subterms(&[term]).iter().all(|&own| program.node(own).op != Op::Size)
        };
        let facts: Vec<(Term, Term)> = facts.iter().copied().filter(is_plain).collect_vec();
        let sides: Vec<Term> = facts.iter().flat_map(|&(term, value)| [term, value]).collect_vec();
        let pairs = Tester::renumbered(program, &sides, 0);
        let renamed =
            |(term, value)| (program.substitute(term, &pairs), program.substitute(value, &pairs));
        let facts = &facts.into_iter().map(renamed).collect_vec();
        let literals = self.literals(facts);
        let program = &mut self.problem.program;
        let mut shared = compounds(program, &literals);
        shared.retain(|&(term, count)| count > 1 && matches!(program.node(term).op, Op::Call(_)));
        let mut views = vec![literals.clone()];
        views.extend(
            shared.iter().rev().take(3).map(|&(term, _)| abstracted(program, &literals, term)),
        );
        let mut clauses: Vec<Clause> = Vec::new();
        for view in views.into_iter().rev() {
            if !self.is_spent() {
                clauses.extend(self.contradictions(&view));
            }
        }
        for clause in clauses.clone().iter().take(MAX_CLAUSES) {
            clauses.extend(self.rewritten(clause, facts));
        }
        let mut lemmas = Vec::new();
        for clause in clauses {
            if !lemmas.is_empty() && self.problem.program.work > limit {
                break;
            }
            let narrowest = self.without_context(&clause);
            let general = self.widen(narrowest.clone());
            let whole = if narrowest == clause { general.clone() } else { self.widen(clause) };
            for clause in [general, whole, narrowest] {
                let Some(clause) = resolved(&mut self.problem.program, clause) else { continue };
                if !self.is_contradictory(&clause, true) {
                    continue;
                }
                let statement = denial(&mut self.problem.program, &clause);
                let statement = self.standardise(statement);
                let program = &self.problem.program;
                if !lemmas.contains(&statement)
                    && size(program, statement) <= MAX_SIZE
                    && can_be_matched(program, statement)
                {
                    lemmas.push(statement);
                }
            }
        }
        lemmas
    }

    /// The facts as formulas. Where the result of a call was taken apart, its parts are written as
    /// its fields, for a sample would seldom give them the right values.
    fn literals(&mut self, facts: &[(Term, Term)]) -> Vec<Term> {
        let program = &mut self.problem.program;
        let mut literals: Vec<Term> =
            facts.iter().map(|&(term, value)| program.equal(term, value)).collect_vec();
        for at in 0..literals.len() {
            let node = program.node(literals[at]).clone();
            let (Op::Equal, &[a, b]) = (&node.op, &*node.args) else { continue };
            let (call, shape) = if let Op::Build(_) = program.node(a).op { (b, a) } else { (a, b) };
            let (mut tests, mut fields) = (Vec::new(), Vec::new());
            if as_fields(program, call, shape, &mut tests, &mut fields)
                && fields.iter().all(|&(own, _)| !program.occurs(own, call))
                && !tests.is_empty()
            {
                literals
                    .iter_mut()
                    .for_each(|literal| *literal = program.substitute(*literal, &fields));
                literals[at] = program.all(&tests);
            }
        }
        literals.retain(|&literal| size(program, literal) <= MAX_SIZE);
        // What is true of every sample is mostly an instance of a lemma, and matters least.
        let mut ranked: Vec<(bool, Term)> = literals
            .into_iter()
            .take(3 * MAX_LITERALS)
            .map_while(|literal| {
                let is_affordable = program.work <= self.budget;
                is_affordable.then(|| (self.quick_tester.truth(program, literal)[1] == 0, literal))
            })
            .collect_vec();
        ranked.arrange_by_key(|&(is_valid, literal)| {
            (is_valid, is_valid && program.node(literal).op == Op::Equal)
        });
        ranked.into_iter().take(MAX_LITERALS).map(|(_, literal)| literal).collect_vec()
    }

    /// The smallest sets of these that hold together on no sample.
    fn contradictions(&mut self, literals: &[Term]) -> Vec<Clause> {
        let program = &mut self.problem.program;
        let possible = |literal: &Term| {
            !self.quick_tester.truth(program, *literal)[1] & self.quick_tester.all_rows()
        };
        let rows: Vec<Rows> = literals.iter().map(possible).collect_vec();
        let mut found: Vec<Vec<usize>> = Vec::new();
        let mut open: Vec<(Vec<usize>, Rows)> = vec![(Vec::new(), self.quick_tester.all_rows())];
        for _ in 0..4 {
            for (set, together) in std::mem::take(&mut open) {
                for (next, &own) in
                    rows.iter().enumerate().skip(set.last().map_or(0, |last| last + 1))
                {
                    let (larger, left) = ([&set[..], &[next]].concat(), together & own);
                    program.work += 1;
                    if left == together
                        || found.iter().any(|known| known.iter().all(|own| larger.contains(own)))
                    {
                        continue;
                    }
                    if left == 0 { found.push(larger) } else { open.push((larger, left)) }
                }
            }
        }
        let mut clauses: Vec<Clause> =
            found.iter().map(|set| set.iter().map(|&at| literals[at]).collect_vec()).collect_vec();
        clauses
            .retain(|clause| clause.iter().any(|&literal| !program.calls_in(literal).is_empty()));
        clauses.truncate(4 * MAX_CLAUSES);
        clauses
            .into_iter()
            .filter(|clause| self.is_contradictory(clause, clause.len() > 1))
            .take(MAX_CLAUSES)
            .collect_vec()
    }

    /// A set of several literals is seldom met by chance, so it is also tried on other samples.
    fn is_contradictory(&mut self, clause: &[Term], is_final: bool) -> bool {
        if self.is_spent() {
            return false;
        }
        let program = &mut self.problem.program;
        let statement = denial(program, clause);
        let rounds = [0, 1, 2, 3, 4][clause.len().min(4)];
        let mut rounds = (0..rounds)
            .map(|round| {
                let pairs = Tester::renumbered(program, &[statement], round * 16);
                program.substitute(statement, &pairs)
            })
            .collect_vec()
            .into_iter();
        rounds.clone().all(|own| self.quick_tester.is_likely(program, own))
            && (!is_final || rounds.all(|own| self.tester.is_likely(program, own)))
    }

    /// The branch used each equation one way round. These use one the other way, on one side.
    fn rewritten(&mut self, clause: &[Term], facts: &[(Term, Term)]) -> Vec<Clause> {
        let program = &mut self.problem.program;
        let found = places_in(program, clause);
        let mut all = Vec::new();
        for &(term, value) in facts.iter().filter(|(_, value)| value.0 > 1) {
            for (_, path) in found.iter().filter(|(own, _)| *own == value).take(3) {
                all.push(replace_at(program, clause, &[path], term));
            }
        }
        all.into_iter().take(6).filter(|clause| self.is_contradictory(clause, false)).collect_vec()
    }

    /// Where two calls of one function are to be equal, that the arguments in which they differ are.
    fn without_context(&mut self, clause: &[Term]) -> Clause {
        for (at, &literal) in clause.iter().enumerate() {
            let program = &mut self.problem.program;
            let claimed = program.not(literal);
            let (Op::Equal, &[a, b]) = (&program.node(claimed).op, &*program.node(claimed).args)
            else {
                continue;
            };
            let (a, b) = (program.node(a).clone(), program.node(b).clone());
            if a.op == b.op && matches!(a.op, Op::Call(_)) {
                let equations: Vec<Term> =
                    a.args.iter().zip(&b.args).map(|(&a, &b)| program.equal(a, b)).collect_vec();
                let mut inner = clause.to_vec();
                inner[at] = denial(program, &equations);
                if self.is_contradictory(&inner, false) {
                    return self.without_context(&inner);
                }
            }
        }
        clause.to_vec()
    }

    fn is_useful(&mut self, clause: &[Term]) -> bool {
        if self.is_spent() {
            return false;
        }
        let program = &mut self.problem.program;
        let statement = denial(program, clause);
        Branch::new(program).simplify(statement) != Term::TRUE
            && self.is_contradictory(clause, clause.len() > 1)
    }

    /// Puts variables for subterms, and tells apart the occurrences of a variable, while the
    /// samples allow.
    fn widen(&mut self, mut clause: Clause) -> Clause {
        for (term, _) in compounds(&self.problem.program, &clause).into_iter().take(14) {
            let wider = abstracted(&mut self.problem.program, &clause, term);
            if wider != clause && self.is_useful(&wider) {
                clause = wider;
            }
        }
        for flag in [Term::TRUE, Term::FALSE] {
            let program = &mut self.problem.program;
            let found = places_in(program, &clause);
            let is_argument = |path: &[usize]| {
                found.iter().any(|(own, outer)| {
                    outer[..] == path[..path.len() - 1]
                        && matches!(program.node(*own).op, Op::Call(_))
                })
            };
            let paths: Vec<&[usize]> = found
                .iter()
                .filter(|(own, path)| *own == flag && is_argument(path))
                .map(|(_, path)| &path[..])
                .collect_vec();
            let variable = fresh(program, &clause, flag);
            let wider = replace_at(program, &clause, &paths, variable);
            if wider != clause && self.is_useful(&wider) {
                clause = wider;
            }
        }
        let found = places_in(&self.problem.program, &clause);
        let mut tries = 0;
        for (at, (term, path)) in found.iter().enumerate() {
            let others: Vec<&[usize]> = found[at + 1..]
                .iter()
                .filter(|(own, _)| own == term)
                .map(|(_, path)| &path[..])
                .collect_vec();
            let node = self.problem.program.node(*term);
            if others.len() < 2 || node.height > 0 || !matches!(node.sort, Sort::Data(_)) {
                continue;
            }
            for other in others {
                let program = &mut self.problem.program;
                let variable = fresh(program, &clause, *term);
                let wider = replace_at(program, &clause, &[path, other], variable);
                tries += 1;
                if tries <= 8 && self.is_useful(&wider) {
                    return wider;
                }
            }
        }
        clause
    }
}
