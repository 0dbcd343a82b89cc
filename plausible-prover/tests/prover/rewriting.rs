//! What the checker rewrites by: proved rules, functions that a certificate adds, and the parts of a formula.

use crate::support::{LIST, counter, define, with_lists};
use plausible_prover::kernel::{
    Branch, Certificate, Instance, Lemma, Program, Proof, Refusal, Sort, Term, Theory,
};

/// A function that is always zero, and its call on the first variable.
fn always_zero() -> (Program, Term) {
    let mut program = with_lists();
    let (function, list) = (counter(&mut program, "zero", 0), program.var(0, LIST));
    let call = program.call(function, &[list]);
    (program, call)
}

fn lemma(program: &mut Program, statement: Term, group: usize, rule: Option<[Term; 2]>) -> Lemma {
    Lemma { variables: vec![program.var(0, LIST)], statement, measure: vec![], group, rule }
}

/// How many goals the lemmas prove, whose terms were made in `terms`.
fn check(theory: &Theory, terms: &Program, lemmas: Vec<(Lemma, Proof)>) -> Result<usize, Refusal> {
    let decreasing = terms.functions.iter().map(|function| function.decreasing).collect();
    Ok(theory.check(terms, &Certificate { decreasing, lemmas, ..Certificate::default() })?.len())
}

#[test]
fn a_rule_rewrites_only_as_its_own_equation_and_only_once_that_is_proved() {
    let (mut program, call) = always_zero();
    program.functions[0].decreasing = Some(0);
    let [zero, one] = [0, 1].map(|number| program.int(number));
    let [is_zero, is_one] = [zero, one].map(|number| program.equal(call, number));
    let is_small = program.at_most(call, one);
    let theory = Theory::new(&program, &[is_small, is_one]).unwrap();
    let (list, rest) = (program.var(0, LIST), program.var(2, LIST));
    let step = Proof::Use(vec![Instance::Lemma(0, vec![rest])], Box::new(Proof::Absurd));
    let induction = Proof::Cases(list, vec![Proof::Absurd, step]);
    let mut attempt = |value: Term, first: (Term, &Proof), second: (Term, usize)| {
        let lemmas = vec![
            (lemma(&mut program, first.0, 0, Some([call, value])), first.1.clone()),
            (lemma(&mut program, second.0, second.1, None), Proof::Absurd),
        ];
        check(&theory, &program, lemmas)
    };
    assert_eq!(attempt(zero, (is_zero, &induction), (is_small, 1)), Ok(1));
    assert_eq!(attempt(zero, (is_zero, &induction), (is_small, 0)), Err(Refusal::NotAbsurd));
    assert_eq!(attempt(one, (is_zero, &induction), (is_one, 1)), Err(Refusal::IllFormed));
    assert_eq!(attempt(one, (is_one, &Proof::Absurd), (is_one, 1)), Err(Refusal::NotAbsurd));
}

#[test]
fn a_rule_that_came_with_the_program_is_not_believed() {
    let (mut program, call) = always_zero();
    program.functions[0].decreasing = Some(0);
    let one = program.int(1);
    let is_one = program.equal(call, one);
    program.add_rule([call, one]);
    let theory = Theory::new(&program, &[is_one]).unwrap();
    let lemmas = vec![(lemma(&mut program, is_one, 0, None), Proof::Absurd)];
    assert_eq!(check(&theory, &program, lemmas), Err(Refusal::NotAbsurd));
}

#[test]
fn a_function_that_a_certificate_adds_must_terminate() {
    let mut program = with_lists();
    let theory = Theory::new(&program, &[Term::FALSE]).unwrap();
    define(&mut program, "paradox", (&[LIST], Sort::Int), |program, own, args| {
        let again = program.call(own, args);
        program.sum(1, &[(again, 1)])
    });
    program.functions[0].decreasing = Some(0);
    assert_eq!(check(&theory, &program, vec![]), Err(Refusal::MayNotTerminate { function: 0 }));
}

#[test]
fn a_goal_may_not_call_a_function_that_is_left_for_the_certificate_to_add() {
    let (mut program, call) = always_zero();
    let goal = program.within(call, Some(0), None);
    program.functions.clear();
    assert_eq!(Theory::new(&program, &[goal]).unwrap_err(), Refusal::IllFormed);
}

/// Every choice between two choices over three atoms, under every truth of those atoms.
#[test]
fn assuming_a_formula_never_contradicts_values_that_satisfy_it() {
    let mut program = Program::default();
    let atoms = [0, 1, 2].map(|number| program.var(number, Sort::Bool));
    let mut leaves = vec![Term::TRUE, Term::FALSE, program.not(atoms[2])];
    leaves.extend(&atoms[1..]);
    let mut arms = Vec::new();
    for test in atoms {
        for &yes in &leaves {
            arms.extend(leaves.iter().map(|&no| program.choose(test, yes, no)));
        }
    }
    let pairs = arms.iter().flat_map(|&yes| arms.iter().map(move |&no| (yes, no)));
    for ((yes, no), row) in pairs.flat_map(|pair| (0..8).map(move |row| (pair, row))) {
        let formula = program.choose(atoms[0], yes, no);
        let values = [0, 1, 2].map(|at| (atoms[at], Term::truth(row >> at & 1 == 1)));
        let truth = program.substitute(formula, &values) == Term::TRUE;
        let mut branch = Branch::new(&mut program);
        branch.assume(formula, truth);
        values.iter().for_each(|&(atom, value)| branch.assume(atom, value == Term::TRUE));
        branch.propagate();
        assert!(!branch.absurd, "{formula:?} at {row}");
    }
}
