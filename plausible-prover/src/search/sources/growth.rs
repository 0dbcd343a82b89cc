//! Facts about measures that the linear guesses miss: signs, remainders, and bounds by a power of two.

use super::Source;
use crate::kernel::{Op, Program, Sort, Term};
use crate::search::Search;
use crate::search::candidate::{Candidate, nested_calls};
use plausible_lean::{Arrange, CollectVec};

const MAX_MEASURES: usize = 8;

#[derive(Default)]
pub(super) struct Growth {
    /// It has a second turn, when linear facts may have been added.
    turns: u32,
}

/// The divisors and whether there is a power, in the claim and its functions.
fn operations(program: &Program, goal: Term) -> (Vec<i128>, bool) {
    let roots: Vec<Term> = program.functions.iter().map(|own| own.body).chain([goal]).collect_vec();
    let (mut divisors, mut has_power) = (Vec::new(), false);
    for term in program.subterms(&roots) {
        let node = program.node(term);
        has_power |= node.op == Op::PowerOfTwo;
        if let (Op::Quotient, Some(divisor @ 2..=8)) =
            (&node.op, node.args.last().and_then(|&last| program.as_int(last)))
        {
            divisors.push(divisor);
        }
    }
    divisors.arrange();
    divisors.dedup();
    (divisors, has_power)
}

/// That `sum` has the same remainder on every sample, if it varies and has.
fn congruence(search: &mut Search<'_>, sum: Term, divisor: i128) -> Option<Term> {
    let program = &mut search.problem.program;
    let values: Vec<i128> = search.tester.numbers(program, sum).into_iter().flatten().collect_vec();
    let remainder = values.first()?.rem_euclid(divisor);
    if values.iter().any(|value| value.rem_euclid(divisor) != remainder)
        || values.iter().all(|value| *value == values[0])
    {
        return None;
    }
    let args = [program.sum(-remainder, &[(sum, 1)]), program.int(divisor)];
    let left_over = program.make(&Op::Remainder, &args, Sort::Int);
    Some(program.make(&Op::Zero, &[left_over], Sort::Bool))
}

/// That a measure is never negative, within the domains if need be.
fn sign(search: &mut Search<'_>, measure: Term) -> Option<Term> {
    let program = &mut search.problem.program;
    let bare = program.within(measure, Some(0), None);
    let ranged = search.within_domains(bare, true);
    let is_likely = search.tester.is_likely(&mut search.problem.program, ranged);
    is_likely.then(|| if reads_no_field(search, measure) { bare } else { ranged })
}

fn reads_no_field(search: &Search<'_>, measure: Term) -> bool {
    !search.reads_numbers(measure)
        && search
            .problem
            .program
            .node(measure)
            .args
            .iter()
            .all(|&arg| search.problem.program.sort(arg) != Sort::Int)
}

/// The tightest bound on `difference` from below where `condition` holds, if it is near 0.
fn lower_bound(search: &mut Search<'_>, difference: Term, condition: Term) -> Option<Term> {
    let program = &mut search.problem.program;
    let applies = search.tester.truth(program, condition)[0];
    let values = search.tester.numbers(program, difference).into_iter().enumerate();
    let least =
        values.filter_map(|(row, value)| value.filter(|_| applies >> row & 1 == 1)).min()?;
    let bound = program.within(difference, Some(least), None);
    (least.unsigned_abs() <= 2).then(|| program.implies(condition, bound))
}

impl Source for Growth {
    fn aim(&mut self, _: &mut Search<'_>, _: &[Term]) {
        self.turns = 0;
    }

    fn delay(&self, _: &Search<'_>) -> u64 {
        1_000
    }

    fn advance(&mut self, search: &mut Search<'_>) -> bool {
        self.turns += 1;
        let program = &search.problem.program;
        let (divisors, has_power) = operations(program, search.goal.statement);
        if self.turns > if divisors.is_empty() && !has_power { 1 } else { 3 } {
            return false;
        }
        let measures = search.measures.all.clone();
        let mut guesses = Vec::new();
        for sort in search.measures.sorts(program) {
            let program = &search.problem.program;
            let of_sort = |result: Sort| {
                let fits = |own: &Term| {
                    program.sort(*own) == result
                        && program.sort(nested_calls(program, *own).1) == sort
                };
                measures.iter().copied().filter(fits).take(MAX_MEASURES).collect_vec()
            };
            let (numbers, conditions) = (of_sort(Sort::Int), of_sort(Sort::Bool));
            for (at, &a) in numbers.iter().enumerate() {
                let mut found: Vec<(Option<Term>, Term)> =
                    divisors.iter().map(|&by| (congruence(search, a, by), a)).collect_vec();
                let is_settled = found.iter().any(|(guess, _)| guess.is_some());
                if nested_calls(&search.problem.program, a).0.len() == 1 {
                    found.push((sign(search, a), a));
                }
                for &b in numbers[..at].iter().filter(|_| !is_settled) {
                    let difference = search.problem.program.minus(a, b);
                    found
                        .extend(divisors.iter().map(|&by| (congruence(search, difference, by), b)));
                }
                for &b in numbers.iter().filter(|&&b| has_power && b != a) {
                    let power = search.problem.program.make(&Op::PowerOfTwo, &[b], Sort::Int);
                    for (scale, sign) in [(1, 1), (2, 1), (1, -1), (2, -1)] {
                        let difference = search.problem.program.sum(
                            0,
                            &[
                                (power, scale * sign),
                                (a, -sign * if sign < 0 { 3 - scale } else { 1 }),
                            ],
                        );
                        let mut under = [Term::TRUE].into_iter().chain(conditions.iter().copied());
                        found.push((
                            under.find_map(|condition| lower_bound(search, difference, condition)),
                            b,
                        ));
                    }
                }
                let program = &search.problem.program;
                for (statement, b) in found.into_iter().filter_map(|(guess, b)| Some((guess?, b))) {
                    guesses.push(Candidate::new(
                        program,
                        nested_calls(program, a).1,
                        statement,
                        &[a, b],
                        search.measures.fixed,
                    ));
                }
            }
        }
        guesses.retain(Candidate::has_triggers);
        search.is_due |= !guesses.is_empty();
        search.admit(guesses);
        false
    }
}
