//! What a loop computes, as a linear function of where it starts: of its counters and accumulators.

use super::Source;
use crate::kernel::{Op, Sort, Term, Unfolding};
use crate::search::Search;
use crate::search::hull::{Dependence, Hull};
use plausible_lean::CollectVec;

const WORK_FOR_A_TRY: u64 = 24_000;
const FEWEST_ROWS: usize = 16;

#[derive(Default)]
pub(super) struct Loops {
    turns: u32,
}

/// That `result` is a linear function of `inputs` where `condition` holds, if the samples agree.
fn equation(
    search: &mut Search<'_>,
    result: Term,
    inputs: &[Term],
    condition: Term,
) -> Option<Term> {
    let program = &mut search.problem.program;
    let applies = search.tester.truth(program, condition)[0];
    let columns = inputs
        .iter()
        .chain([&result])
        .map(|&term| search.tester.numbers(program, term))
        .collect_vec();
    let is_usable = |row: &usize| {
        applies >> row & 1 == 1 && columns.iter().all(|column| column[*row].is_some())
    };
    let rows: Vec<usize> = (0..columns[0].len()).filter(is_usable).collect_vec();
    if rows.len() < FEWEST_ROWS {
        return None;
    }
    let mut hull = Hull::new(rows.len());
    let mut add =
        |at: usize| hull.add(rows.iter().filter_map(|&row| columns[at][row]).collect_vec());
    let basis: Vec<usize> =
        (0..inputs.len()).filter(|&at| matches!(add(at), Dependence::Independent)).collect_vec();
    let Dependence::Equation { scale, coefficients } = add(inputs.len()) else { return None };
    let parts = basis.iter().map(|&at| inputs[at]).zip(coefficients[1..].iter().copied());
    let difference = program.sum(coefficients[0], &parts.chain([(result, -scale)]).collect_vec());
    let is_equal = program.make(&Op::Zero, &[difference], Sort::Bool);
    Some(program.implies(condition, is_equal))
}

/// The numbers among these, and what the claim's other functions make of the trees.
fn inputs(search: &mut Search<'_>, values: &[Term], except: usize) -> Vec<Term> {
    let (functions, program) = (search.recursive_functions(), &mut search.problem.program);
    let mut found: Vec<Term> =
        values.iter().copied().filter(|&value| program.sort(value) == Sort::Int).collect_vec();
    for function in functions.into_iter().filter(|&function| function != except) {
        for &value in values {
            let own = &program.functions[function];
            if own.result == Sort::Int && own.parameters == [program.sort(value)] {
                found.push(program.call(function, &[value]));
            }
        }
    }
    found
}

fn guesses(search: &mut Search<'_>, function: usize) -> Vec<Term> {
    let (program, first) = (&mut search.problem.program, search.measures.fixed);
    let sorts = program.functions[function].parameters.clone();
    let own: Vec<Term> =
        sorts.iter().zip(first..).map(|(&sort, number)| program.var(number, sort)).collect_vec();
    let call = program.call(function, &own);
    let measure = search.library.measure_at(program, call);
    let is_running =
        measure.first().map_or(Term::TRUE, |&part| program.within(part, Some(0), None));
    let plain = inputs(search, &own, function);
    let closed = [Term::TRUE, is_running]
        .into_iter()
        .find_map(|condition| equation(search, call, &plain, condition));
    if let Some(closed) = closed {
        return vec![closed];
    }
    let mut numbers = own.clone();
    numbers.retain(|&own| search.problem.program.sort(own) == Sort::Int);
    let accumulated = |start: Term| {
        let zero = search.problem.program.int(0);
        let from_zero = search.problem.program.substitute(call, &[(start, zero)]);
        equation(search, call, &[start, from_zero], Term::TRUE)
    };
    numbers.into_iter().filter_map(accumulated).collect_vec()
}

impl Source for Loops {
    fn advance(&mut self, search: &mut Search<'_>) -> bool {
        self.turns += 1;
        for function in search.recursive_functions().into_iter().filter(|_| self.turns <= 3) {
            let program = &search.problem.program;
            if program.unfolding(function) == Unfolding::OnRequest
                && program.functions[function].result == Sort::Int
            {
                for guess in guesses(search, function) {
                    if !search.library.has_proved(guess) {
                        search.is_due |= search.establish(guess, WORK_FOR_A_TRY).is_ok();
                    }
                }
            }
        }
        false
    }
}
