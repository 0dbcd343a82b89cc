//! The kernel unfolds only what terminates, and reasons only about sorts that have values.

use crate::support::{claim, define, with_lists};
use plausible_prover::kernel::{
    CallGraph, Certificate, Instance, Lemma, Program, Proof, Refusal, Sort, Term, Theory,
};
use plausible_prover::{Decline, prove};

/// `f(n) = if n <= 0 { 0 } else { f(n + step) + 1 }`
fn stepping(step: i128) -> Program {
    let mut program = Program::default();
    define(&mut program, "f", (&[Sort::Int], Sort::Int), |program, own, args| {
        let next = program.sum(step, &[(args[0], 1)]);
        let below = program.call(own, &[next]);
        let (is_done, zero) = (program.within(args[0], None, Some(0)), program.int(0));
        let more = program.sum(1, &[(below, 1)]);
        program.choose(is_done, zero, more)
    });
    program
}

#[test]
fn a_counter_terminates_only_if_it_runs_to_its_bound() {
    let outcome = |step| {
        let mut problem = claim(stepping(step), &[Sort::Int], |program, args| {
            let call = program.call(0, args);
            program.at_most(args[0], call)
        });
        prove(&mut problem).map(|settled| settled.open)
    };
    assert_eq!(outcome(-1), Ok(None));
    for step in [0, 1] {
        assert_eq!(outcome(step), Err(Decline::MayNotTerminate("f".to_owned())));
    }
}

#[test]
fn a_definition_may_not_be_used_to_prove_its_own_termination() {
    let mut program = stepping(0);
    let n = program.var(0, Sort::Int);
    let (call, measures) = (program.call(0, &[n]), vec![(0, vec![n])]);
    let statement =
        CallGraph::new(&program).obligations(&mut program, &measures, &[]).unwrap()[0].1;
    let lemma = Lemma { variables: vec![n], statement, measure: vec![], group: 0, rule: None };
    let proof = Proof::Use(vec![Instance::Definition(call)], Box::new(Proof::Absurd));
    let mut certificate = Certificate {
        decreasing: vec![],
        measures: vec![measures],
        promises: vec![],
        lemmas: vec![(lemma, proof)],
    };
    let theory = Theory::new(&program, &[]).unwrap();
    assert_eq!(theory.check(&program, &certificate).unwrap_err(), Refusal::Circular);
    certificate.lemmas.clear();
    assert_eq!(
        theory.check(&program, &certificate).unwrap_err(),
        Refusal::MayNotTerminate { function: 0 }
    );
    certificate.measures[0][0].1 = vec![call];
    assert_eq!(theory.check(&program, &certificate).unwrap_err(), Refusal::IllFormed);
}

/// `f(n) = if n >= 3 { n + last } else { f(f(n + 1)) }`, which goes on from where a call stopped.
#[test]
fn nested_recursion_terminates_only_if_the_inner_call_does_not_go_back() {
    let outcome = |last: i128| {
        let mut program = Program::default();
        define(&mut program, "f", (&[Sort::Int], Sort::Int), |program, own, args| {
            let [next, end] = [1, last].map(|step| program.sum(step, &[(args[0], 1)]));
            let inner = program.call(own, &[next]);
            let (is_done, outer) =
                (program.within(args[0], Some(3), None), program.call(own, &[inner]));
            program.choose(is_done, end, outer)
        });
        let mut problem = claim(program, &[Sort::Int], |program, args| {
            let (call, least) = (program.call(0, args), program.sum(-1, &[(args[0], 1)]));
            program.at_most(least, call)
        });
        prove(&mut problem).map(|settled| settled.open)
    };
    assert_eq!(outcome(0), Ok(None));
    assert_eq!(outcome(-1), Err(Decline::MayNotTerminate("f".to_owned())));
}

#[test]
fn an_induction_may_not_descend_below_zero() {
    let mut program = Program::default();
    let n = program.var(0, Sort::Int);
    let below = program.sum(-1, &[(n, 1)]);
    let lemma = Lemma {
        variables: vec![n],
        statement: Term::FALSE,
        measure: vec![n],
        group: 0,
        rule: None,
    };
    let proof = Proof::Use(vec![Instance::Lemma(0, vec![below])], Box::new(Proof::Absurd));
    let certificate = Certificate { lemmas: vec![(lemma, proof)], ..Certificate::default() };
    let theory = Theory::new(&program, &[Term::FALSE]).unwrap();
    assert_eq!(theory.check(&program, &certificate).unwrap_err(), Refusal::NotAbsurd);
}

#[test]
fn a_sort_with_no_finite_value_is_refused() {
    let mut program = with_lists();
    program.data[0].variants.remove(0);
    assert_eq!(Theory::new(&program, &[]).unwrap_err(), Refusal::NoFiniteValue { data: 0 });
}

#[test]
fn a_proof_about_a_changed_copy_is_not_one_about_the_frozen_program() {
    let at_most_n = |program: &mut Program, args: &[Term]| {
        let call = program.call(0, args);
        program.at_most(args[0], call)
    };
    let mut problem = claim(stepping(-2), &[Sort::Int], at_most_n);
    let theory = Theory::new(&problem.program, &[problem.truth.unwrap()]).unwrap();
    problem.program.functions[0].body = problem.variables[0].term;
    let settled = prove(&mut problem).unwrap();
    assert!(theory.check(&settled.program, &settled.certificate).is_err());
}
