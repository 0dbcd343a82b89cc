//! What each source of guesses is for, and the cases that the search asks to have run.

use crate::support::{
    LIST, claim, cons, counter, define, involution, on_list, variables, with_lists,
};
use plausible_prover::kernel::{Op, Program, Sort, Term, TextOp};
use plausible_prover::{Decline, Hint, Input, Problem, answer, prove};

#[track_caller]
fn assert_proven(mut problem: Problem) {
    assert_eq!(prove(&mut problem).map(|settled| settled.open), Ok(None));
}

#[test]
fn the_proof_does_not_depend_on_the_numbering_of_terms() {
    let [plain, shifted] = [0, 40].map(|unused| prove(&mut involution(unused)).unwrap().sketch);
    assert_eq!(plain, shifted);
}

#[test]
fn merging_terminates_by_a_measure_and_is_followed_by_induction() {
    let mut program = with_lists();
    let len = counter(&mut program, "len", 1);
    let merge = define(&mut program, "merge", (&[LIST, LIST], LIST), |program, own, args| {
        let (a, b) = (args[0], args[1]);
        on_list(program, a, b, |program, x, after_x| {
            on_list(program, b, a, |program, y, after_y| {
                let [left, right] = [(x, [after_x, b]), (y, [a, after_y])].map(|(first, rest)| {
                    let rest = program.call(own, &rest);
                    cons(program, first, rest)
                });
                let is_left = program.at_most(x, y);
                program.choose(is_left, left, right)
            })
        })
    });
    assert_proven(claim(program, &[LIST, LIST], |program, args| {
        let merged = program.call(merge, args);
        let [a, b, both] = [args[0], args[1], merged].map(|list| program.call(len, &[list]));
        let total = program.sum(0, &[(a, 1), (b, 1)]);
        program.equal(both, total)
    }));
}

#[test]
fn a_sum_of_even_numbers_is_even() {
    let mut program = with_lists();
    let doubled = define(&mut program, "doubled", (&[LIST], Sort::Int), |program, own, args| {
        let zero = program.int(0);
        on_list(program, args[0], zero, |program, first, rest| {
            let below = program.call(own, &[rest]);
            program.sum(0, &[(first, 2), (below, 1)])
        })
    });
    assert_proven(claim(program, &[LIST], |program, args| {
        let operands = [program.call(doubled, args), program.int(2)];
        let remainder = program.make(&Op::Remainder, &operands, Sort::Int);
        program.make(&Op::Zero, &[remainder], Sort::Bool)
    }));
}

#[test]
fn doubling_at_each_step_gives_a_power_of_two() {
    let mut program = with_lists();
    let len = counter(&mut program, "len", 1);
    let subsets = define(&mut program, "subsets", (&[LIST], Sort::Int), |program, own, args| {
        let one = program.int(1);
        on_list(program, args[0], one, |program, _, rest| {
            let below = program.call(own, &[rest]);
            program.sum(0, &[(below, 2)])
        })
    });
    assert_proven(claim(program, &[LIST], |program, args| {
        let (count, length) = (program.call(subsets, args), program.call(len, args));
        let power = program.make(&Op::PowerOfTwo, &[length], Sort::Int);
        program.equal(count, power)
    }));
}

#[test]
fn an_unknown_function_is_known_only_to_be_a_function() {
    let equal_results = |is_given: bool| {
        claim(Program::default(), &[Sort::Int; 2], |program, args| {
            let [a, b] = [0, 1].map(|at| program.make(&Op::Unknown(0), &[args[at]], Sort::Int));
            let premise = if is_given { program.equal(args[0], args[1]) } else { Term::TRUE };
            let conclusion = program.equal(a, b);
            program.implies(premise, conclusion)
        })
    };
    assert_proven(equal_results(true));
    assert!(prove(&mut equal_results(false)).is_err());
}

#[test]
fn a_character_adds_one_to_four_bytes() {
    let adds_at_most = |most: i128| {
        claim(Program::default(), &[Sort::Text, Sort::Int], |program, args| {
            let last = program.make(&Op::Ask(TextOp::OfChar), &[args[1]], Sort::Text);
            let longer = program.make(&Op::Ask(TextOp::Concat), &[args[0], last], Sort::Text);
            let [before, after] = [args[0], longer]
                .map(|text| program.make(&Op::Ask(TextOp::Bytes), &[text], Sort::Int));
            let added = program.minus(after, before);
            program.within(added, Some(1), Some(most))
        })
    };
    assert_proven(adds_at_most(4));
    assert!(prove(&mut adds_at_most(3)).is_err());
}

#[test]
fn a_needle_inside_a_list_is_solved_for() {
    let mut program = with_lists();
    let has_needle =
        define(&mut program, "has_needle", (&[LIST], Sort::Bool), |program, own, args| {
            on_list(program, args[0], Term::FALSE, |program, first, rest| {
                let difference = program.sum(-22_020_099, &[(first, 3)]);
                let (is_needle, later) = (
                    program.make(&Op::Zero, &[difference], Sort::Bool),
                    program.call(own, &[rest]),
                );
                program.choose(is_needle, Term::TRUE, later)
            })
        });
    let needle = vec![Input::List(vec![Input::Int(7_340_033)])];
    let mut reaching = claim(program.clone(), &[LIST], |program, args| {
        let call = program.call(has_needle, args);
        program.implies(call, call)
    });
    let reached = answer(&mut reaching, None);
    assert!(reached.outcome.is_ok() && reached.cases.contains(&needle), "{:?}", reached.cases);
    let mut denying = claim(program, &[LIST], |program, args| {
        let call = program.call(has_needle, args);
        program.not(call)
    });
    let broken = answer(&mut denying, None);
    assert!(matches!(broken.outcome, Err(Decline::FalseCase { .. })));
    assert_eq!(broken.cases[0], needle);
}

#[test]
fn a_lemma_of_the_users_is_never_assumed() {
    let mut program = with_lists();
    let len = counter(&mut program, "len", 1);
    let mut problem = claim(program, &[LIST], |program, args| {
        let length = program.call(len, args);
        program.within(length, None, Some(1_000))
    });
    let variables = variables(&mut problem.program, &[LIST]);
    problem.lemmas.push(Hint {
        name: "is_short".to_owned(),
        variables,
        statement: problem.truth.unwrap(),
    });
    let reason = prove(&mut problem).unwrap_err().to_string();
    assert!(reason.contains("the lemma `is_short` was not proven"), "{reason}");
    assert!(reason.contains("len(a[1..])"), "{reason}");
}
