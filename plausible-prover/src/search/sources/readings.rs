//! What one function makes of a list that another wrote: a parser of a printer's output, or a
//! machine of a compiler's. The list may go on, and the machine may start in any state.

use super::Source;
use crate::kernel::{Branch, Op, Sort, Term, Value};
use crate::search::Search;
use crate::search::candidate::{nested_calls, variables_of};
use crate::search::tester::Rows;
use crate::sorts::{holds_itself, sequence, smallest};
use plausible_lean::CollectVec;

const MAX_DEPTH: usize = 4;

#[derive(Default)]
pub(super) struct Readings {
    turns: u32,
}

/// Looks for a simple term that has the same values as a given one.
struct Explainer<'s, 'a> {
    search: &'s mut Search<'a>,
    /// What the simple term may be made of.
    atoms: Vec<Term>,
}

impl Explainer<'_, '_> {
    fn is_true(&mut self, formula: Term, rows: Rows) -> bool {
        let [true_rows, false_rows] =
            self.search.quick_tester.truth(&mut self.search.problem.program, formula);
        false_rows & rows == 0 && true_rows & rows != 0
    }

    fn agrees(&mut self, term: Term, guess: Term, rows: Rows) -> bool {
        let program = &mut self.search.problem.program;
        program.sort(term) == program.sort(guess) && {
            let equation = program.equal(term, guess);
            self.is_true(equation, rows)
        }
    }

    fn explain(&mut self, term: Term, rows: Rows, depth: usize) -> Option<Term> {
        let depth = depth.checked_sub(1)?;
        let program = &mut self.search.problem.program;
        let sort = program.sort(term);
        let mut plain = [&[smallest(program, sort), Term::TRUE], &self.atoms[..]].concat();
        let tests = self.atoms.iter().filter(|&&atom| program.sort(atom) == Sort::Bool);
        plain.extend(tests.copied().collect_vec().into_iter().map(|test| program.not(test)));
        if let Some(atom) = plain.into_iter().find(|&atom| self.agrees(term, atom, rows)) {
            return Some(atom);
        }
        self.as_constructor(term, rows, depth).or_else(|| self.as_join(term, rows, depth))
    }

    fn as_constructor(&mut self, term: Term, rows: Rows, depth: usize) -> Option<Term> {
        let program = &mut self.search.problem.program;
        let column = self.search.quick_tester.column(program, term);
        let Some(Value::Tree(first)) = column.get(rows.trailing_zeros() as usize)? else {
            return None;
        };
        let test = program.is(first.variant, term);
        self.is_true(test, rows).then_some(())?;
        let fields = (0..first.fields.len()).map(|at| {
            let field = self.search.problem.program.field(first.variant, at, term);
            self.explain(field, rows, depth)
        });
        let fields: Vec<Term> = fields.collect::<Option<_>>()?;
        let program = &mut self.search.problem.program;
        Some(program.make(&Op::Build(first.variant), &fields, program.sort(term)))
    }

    /// A list that it was given, joined to what it makes of an empty one.
    fn as_join(&mut self, term: Term, rows: Rows, depth: usize) -> Option<Term> {
        let program = &mut self.search.problem.program;
        let sort = program.sort(term);
        sequence(program, sort)?;
        let (mut given, empty) = (variables_of(program, term), smallest(program, sort));
        given.retain(|&own| program.sort(own) == sort);
        given.into_iter().find_map(|start| {
            let added = self.search.problem.program.substitute(term, &[(start, empty)]);
            let added = self.explain(added, rows, depth)?;
            [[start, added], [added, start]].into_iter().find_map(|[a, b]| {
                self.search.joined(a, b).filter(|&joined| self.agrees(term, joined, rows))
            })
        })
    }

    /// An equation for `term`, or one that holds where some test has one outcome.
    fn equation(&mut self, term: Term) -> Option<Term> {
        let program = &mut self.search.problem.program;
        let mut tests = vec![Term::TRUE];
        for &atom in
            self.atoms.iter().filter(|&&atom| program.sort(atom) == Sort::Bool).collect_vec()
        {
            tests.extend([atom, program.not(atom)]);
        }
        tests.into_iter().find_map(|test| {
            let rows = self.search.quick_tester.truth(&mut self.search.problem.program, test)[0];
            let simple = self.explain(term, rows, MAX_DEPTH)?;
            let program = &mut self.search.problem.program;
            let equation = program.equal(term, simple);
            let statement = program.implies(test, equation);
            self.search.tester.is_likely(program, statement).then_some(statement)
        })
    }
}

/// The variables of a term, and the claim's other measures of its tree, with their parts.
fn atoms(search: &mut Search<'_>, term: Term, root: Term) -> Vec<Term> {
    let program = &mut search.problem.program;
    let mut atoms = variables_of(program, term);
    let own = atoms.clone();
    for &measure in &search.measures.all {
        let is_known = |variable: &Term| {
            own.contains(variable) || program.node(*variable).variables <= search.measures.fixed
        };
        if nested_calls(program, measure) != (vec![measure], root)
            || !variables_of(program, measure).iter().all(is_known)
        {
            continue;
        }
        atoms.push(measure);
        let sort = program.sort(measure);
        if program.variants(sort).len() == 2 && !holds_itself(program, sort) {
            atoms.push(program.is(1, measure));
            for variant in 0..2 {
                let fields = 0..program.variants(sort)[variant].fields.len();
                atoms.extend(fields.map(|at| program.field(variant, at, measure)));
            }
        }
    }
    atoms
}

/// The nest with more after the list that was written, and the same of the reader's other results.
fn readings(search: &mut Search<'_>, nest: Term, written: Term) -> Option<Vec<Term>> {
    let program = &mut search.problem.program;
    sequence(program, program.sort(written))?;
    let rest = program.var(search.measures.fixed + 7, program.sort(written));
    let longer = search.joined(written, rest)?;
    let program = &mut search.problem.program;
    let continued = program.substitute(nest, &[(written, longer)]);
    // A reader with a law for joined lists gets to the rest by that.
    let read = if program.rewritten(continued).is_some() { nest } else { continued };
    let node = program.node(read).clone();
    let Op::Call(reader) = node.op else { return None };
    let own = program.functions[reader].parameters.clone();
    let functions = search.recursive_functions().into_iter();
    let program = &mut search.problem.program;
    let alike: Vec<usize> =
        functions.filter(|&other| program.functions[other].parameters == own).collect_vec();
    let has_state = (0..own.len()).filter(|&at| search.measures.varies(reader, at)).count() > 1;
    (has_state || read == continued)
        .then(|| alike.into_iter().map(|function| program.call(function, &node.args)).collect_vec())
}

impl Source for Readings {
    fn aim(&mut self, _: &mut Search<'_>, _: &[Term]) {
        self.turns = 0;
    }

    fn advance(&mut self, search: &mut Search<'_>) -> bool {
        self.turns += 1;
        if self.turns > 2 || search.is_true {
            return false;
        }
        let (mut guesses, mut seen) = (Vec::new(), Vec::new());
        for nest in search.measures.all.clone() {
            let (calls, root) = nested_calls(&search.problem.program, nest);
            let [_, written] = calls[..] else { continue };
            if search.problem.program.is_join(written)
                || search.problem.program.sort(written) == search.problem.program.sort(root)
            {
                continue;
            }
            for reading in readings(search, nest, written).into_iter().flatten() {
                if seen.contains(&reading) {
                    continue;
                }
                seen.push(reading);
                let atoms = atoms(search, reading, root);
                if let Some(statement) = (Explainer { search, atoms }).equation(reading) {
                    let statement = Branch::new(&mut search.problem.program).simplify(statement);
                    guesses.push(search.law(statement, Some(root)).at_any_height());
                }
            }
        }
        search.is_due |= !guesses.is_empty();
        search.admit(guesses);
        false
    }
}
