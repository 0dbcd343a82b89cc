//! Values that take each branch of the source, for a claim that has been proved.
//!
//! Where the front end has misread a branch, its two sides may look alike, and then the proved
//! program has no trace of it. So the tests are taken from a second program, which keeps them all.

use super::Search;
use super::cases::{MAX_CALLS, MAX_CASES, WORK_FOR_ALL, input, is_narrow};
use crate::kernel::{Op, Program, Term, Value};
use crate::problem::{Input, Problem};
use plausible_lean::CollectVec;
use std::collections::VecDeque;

/// How often a function is entered, each time from another call.
const MAX_ENTRIES: usize = 3;

pub(crate) fn aim(problem: &mut Problem) -> Vec<Vec<Input>> {
    let targets = targets(problem);
    if targets.is_empty() {
        return Vec::new();
    }
    let mut search = Search::new(problem, Term::TRUE);
    search.plan_unfoldings();
    let (mut found, mut cases) = (Vec::<Vec<(Term, Value)>>::new(), Vec::new());
    for target in targets {
        if search.problem.program.work > WORK_FOR_ALL || cases.len() >= MAX_CASES {
            break;
        }
        let mut meets = |values: &Vec<_>| search.evaluate(target, values.iter());
        if found.iter().any(|values| meets(values) == Some(Value::Bool(true))) {
            continue;
        }
        let domains = search.problem.variables.iter().map(|own| own.domain).collect_vec();
        let within = search.problem.program.all(&[&[target], &domains[..]].concat());
        let Some(values) = search.satisfy(within) else { continue };
        let program = &search.problem.program;
        // The solver leaves the other variables at their simplest, where few misreadings show.
        let case = |(variable, value): &(Term, Value)| match program.occurs(*variable, target) {
            true => input(program, program.sort(*variable), value),
            false => Input::Any,
        };
        let case = values.iter().map(case).collect_vec();
        cases.extend((!cases.contains(&case)).then_some(case));
        found.push(values);
    }
    cases
}

/// For each side of each test that random values would miss, when it is taken.
fn targets(problem: &mut Problem) -> Vec<Term> {
    let Problem { program, advice, safety, .. } = problem;
    let (mut targets, mut entered) = (Vec::new(), Vec::new());
    // A body at its arguments, the path to it, and how many calls deep it is.
    let mut pending = VecDeque::from([(safety.unwrap_or(Term::TRUE), Term::TRUE, 0)]);
    while let Some((body, outer, depth)) = pending.pop_front() {
        let is_stop = |term: &Term| match program.node(*term).op {
            Op::Call(function) => advice.is_safety(function),
            ref op => *op == Problem::WATCH,
        };
        let stops = program.subterms(&[body]).into_iter().filter(is_stop).collect_vec();
        let passed = stops.iter().map(|&stop| (stop, Term::TRUE)).collect_vec();
        for stop in stops.into_iter().take(4 * MAX_CASES) {
            let inner = program.path_to(stop, body);
            let inner = program.substitute(inner, &passed);
            let (path, node) = (program.all(&[outer, inner]), program.node(stop).clone());
            match node.op {
                Op::Call(function) => {
                    let entries = entered.iter().filter(|own| **own == function).count();
                    if depth < MAX_CALLS && entries < MAX_ENTRIES {
                        entered.push(function);
                        pending.push_back((program.unfold(function, &node.args), path, depth + 1));
                    }
                }
                _ => add_sides(program, path, node.args[0], &mut targets),
            }
        }
        if targets.len() > 4 * MAX_CASES {
            break;
        }
    }
    program.faulty = false;
    targets
}

fn add_sides(program: &mut Program, path: Term, test: Term, targets: &mut Vec<Term>) {
    for side in [test, program.not(test)] {
        let target = program.all(&[path, side]);
        let is_rare = program.subterms(&[target]).iter().any(|&part| is_narrow(program, part));
        targets.extend((is_rare && !targets.contains(&target)).then_some(target));
    }
}
