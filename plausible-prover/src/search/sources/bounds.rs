//! The bounds that safety rests on. Samples say little about how large a number can get, so these
//! are read off the functions: a fold adds so much for each record, and so much for each byte.

use super::Source;
use crate::kernel::{Op, Program, Sort, Term};
use crate::search::Search;
use crate::search::candidate::{Candidate, nested_calls, variables_of};
use crate::sorts::{holds_itself, smallest};
use plausible_lean::CollectVec;
use std::collections::HashMap;

#[derive(Default)]
pub(super) struct Bounds {
    has_run: bool,
}

/// The most that one step of a fold takes away and adds, and how often it counts a string.
#[derive(Clone, Copy, Default)]
pub(crate) struct Step {
    pub(crate) down: i128,
    pub(crate) up: i128,
    texts: i128,
}

impl Step {
    fn of_range((low, high): (i128, i128)) -> Step {
        Step { down: low.saturating_neg().max(0), up: high.max(0), texts: 0 }
    }

    fn merged(self, other: Step, merge: fn(i128, i128) -> i128) -> Step {
        Step {
            down: merge(self.down, other.down),
            up: merge(self.up, other.up),
            texts: merge(self.texts, other.texts),
        }
    }

    fn times(self, factor: i128) -> Step {
        let [down, up] = if factor < 0 { [self.up, self.down] } else { [self.down, self.up] };
        let scaled = |own: i128| own.saturating_mul(factor.saturating_abs());
        Step { down: scaled(down), up: scaled(up), texts: scaled(self.texts) }
    }
}

/// What a body adds to the results of its calls, which are taken to be 0.
pub(crate) fn step(program: &Program, body: Term, ranges: &[(Term, (i128, i128))]) -> Step {
    let mut steps: HashMap<Term, Step> = HashMap::new();
    for term in program.subterms(&[body]) {
        let node = program.node(term);
        let parts = node.args.iter().map(|arg| steps[arg]);
        let own = match &node.op {
            Op::Sum(constant, coefficients) => {
                let parts = parts.zip(coefficients.iter()).map(|(part, &by)| part.times(by));
                let start = Step::of_range((*constant, *constant));
                parts.fold(start, |all, part| all.merged(part, i128::saturating_add))
            }
            Op::If => steps[&node.args[1]].merged(steps[&node.args[2]], i128::max),
            Op::Build(_) => parts.fold(Step::default(), |all, part| all.merged(part, i128::max)),
            Op::Quotient | Op::Remainder => steps[&node.args[0]],
            Op::Product => {
                let factor = steps[&node.args[1]];
                let mut product = steps[&node.args[0]].times(factor.up);
                product = product.merged(steps[&node.args[0]].times(-factor.down), i128::max);
                product
            }
            &Op::Wrap(low, high) => Step::of_range((low, high)),
            Op::Ask(_) if node.sort == Sort::Int => Step { texts: 1, ..Step::default() },
            &Op::Field(variant, at) if node.sort == Sort::Int => {
                let range = program.variants(program.sort(node.args[0]))[variant].fields[at].range;
                let is_of_a_result = !program.calls_in(term).is_empty()
                    && !holds_itself(program, program.sort(node.args[0]));
                range.filter(|_| !is_of_a_result).map(Step::of_range).unwrap_or_default()
            }
            _ => ranges
                .iter()
                .find(|own| own.0 == term)
                .map(|own| Step::of_range(own.1))
                .unwrap_or_default(),
        };
        steps.insert(term, own);
    }
    steps[&body]
}

/// The steps of a function and of those that it calls, added up: of all, and of those that walk
/// something that is no record.
pub(crate) fn steps(search: &mut Search<'_>, function: usize) -> [Step; 2] {
    let (mut all, mut between) = (Step::default(), Step::default());
    for own in (0..search.bodies.len()).filter(|&own| search.graph.reaches[function][own]) {
        let (program, advice) = (&mut search.problem.program, &search.problem.advice);
        let parameters = program.parameters(own);
        let fixed = advice
            .parameters
            .iter()
            .filter(|entry| entry.0 == own && !search.measures.varies(own, entry.1));
        let ranges = fixed.map(|entry| (parameters[entry.1], entry.2)).collect_vec();
        let step = step(program, search.bodies[own], &ranges);
        all = all.merged(step, i128::saturating_add);
        let walked = program.functions[own].decreasing.map(|at| program.sort(parameters[at]));
        if walked.is_some_and(|sort| crate::sorts::is_list(program, sort)) {
            between = between.merged(step, i128::saturating_add);
        }
    }
    [all, between]
}

/// The sizes of a tree: its records first, and then its bytes if they are counted.
fn sizes(search: &mut Search<'_>, tree: Term) -> Vec<Term> {
    let (program, advice) = (&mut search.problem.program, &search.problem.advice);
    let sort = program.sort(tree);
    let own = advice.sizes.iter().filter(|size| size.0 == sort);
    own.map(|size| program.call(size.1, &[tree])).collect_vec()
}

/// The numbers in a result, each with the condition that it is there.
fn numbers_in(program: &mut Program, result: Term, exists: Term, found: &mut Vec<(Term, Term)>) {
    let sort = program.sort(result);
    found.extend((sort == Sort::Int).then_some((exists, result)));
    if holds_itself(program, sort) || program.variants(sort).len() > 2 {
        return;
    }
    for (index, variant) in program.variants(sort).to_vec().iter().enumerate() {
        for at in 0..variant.fields.len() {
            let tests = [exists, program.is(index, result)];
            let (exists, field) = (program.all(&tests), program.field(index, at, result));
            numbers_in(program, field, exists, found);
        }
    }
}

/// That the numbers which a fold returns are within so many steps of 0.
fn of_numbers(search: &mut Search<'_>, measure: Term, root: Term) -> Vec<Term> {
    let Op::Call(function) = search.problem.program.node(measure).op else { return Vec::new() };
    let ([all, between], sizes) = (steps(search, function), sizes(search, root));
    let needs_domain = all.up.max(all.down) > 64 || search.reads_fields(measure);
    let program = &mut search.problem.program;
    let least = smallest(program, program.sort(root));
    let least = sizes.first().map(|&records| program.substitute(records, &[(root, least)]));
    let least = least.map(|least| crate::kernel::Branch::new(program).simplify(least));
    let is_record = least.is_some_and(|least| program.as_int(least) != Some(0));
    let (mut numbers, mut found) = (Vec::new(), Vec::new());
    numbers_in(program, measure, Term::TRUE, &mut numbers);
    for (exists, number) in numbers {
        for (sign, each, spare) in [(-1, all.down, between.down), (1, all.up, between.up)] {
            let is_wanted = each < 1 << 66 && !(sign == 1 && sizes.contains(&measure));
            if !is_wanted || (each > 0 && sizes.is_empty()) {
                continue;
            }
            let mut parts = vec![(number, -sign)];
            parts.extend(sizes.iter().copied().zip([each, if sign == 1 { all.texts } else { 0 }]));
            let slack = program.sum(if is_record { -spare } else { 0 }, &parts);
            let bound = program.within(slack, Some(0), None);
            found.push(program.implies(exists, bound));
        }
    }
    let has_numbers = |&bound: &Term| search.within_domains(bound, needs_domain);
    found.iter().map(has_numbers).collect_vec()
}

/// That a function keeps the numbers in a tree within their ranges, and hardly adds to its sizes.
fn of_trees(search: &mut Search<'_>, measure: Term) -> Vec<(Term, Term)> {
    let mut found = Vec::new();
    let safeties = search.measures.safeties.clone();
    let is_tree = matches!(search.problem.program.sort(measure), Sort::Data(_));
    if is_tree && safeties.into_iter().any(|call| search.reads_fields(call)) {
        let in_range = search.domain(measure);
        found.push((search.within_domains(in_range, true), in_range));
    }
    let arguments = variables_of(&search.problem.program, measure);
    let given: Vec<Vec<Term>> = arguments.into_iter().map(|own| sizes(search, own)).collect_vec();
    for (kind, size) in sizes(search, measure).into_iter().enumerate() {
        let program = &mut search.problem.program;
        let bounds = [1, 2, 4].into_iter().find_map(|factor| {
            let parts = given.iter().filter_map(|own| Some((*own.get(kind)?, factor)));
            let slack = program.sum(0, &parts.chain([(size, -1)]).collect_vec());
            let values: Vec<i128> =
                search.tester.numbers(program, slack).into_iter().flatten().collect_vec();
            let least = *values.iter().min()?;
            let times = values.iter().filter(|value| **value == least).count();
            (times > 3 && least > -5).then(|| program.within(slack, Some(least), None))
        });
        found.extend(bounds.map(|bound| (bound, size)));
    }
    found
}

impl Source for Bounds {
    fn advance(&mut self, search: &mut Search<'_>) -> bool {
        if !search.is_true || std::mem::replace(&mut self.has_run, true) {
            return false;
        }
        let mut guesses = Vec::new();
        for measure in search.measures.all.clone() {
            let (calls, root) = nested_calls(&search.problem.program, measure);
            if calls.len() > 1 {
                continue;
            }
            let numbers = of_numbers(search, measure, root).into_iter().map(|own| (own, measure));
            for (statement, about) in numbers.chain(of_trees(search, measure)) {
                let (program, fixed) = (&mut search.problem.program, search.measures.fixed);
                if statement != Term::TRUE && search.quick_tester.truth(program, statement)[1] == 0
                {
                    guesses.push(Candidate::new(program, root, statement, &[about], fixed));
                }
            }
        }
        search.is_due = true;
        search.admit(guesses);
        false
    }
}
