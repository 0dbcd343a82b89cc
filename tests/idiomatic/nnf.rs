use super::{assert_not_proven, assert_proven};
use plausible::{Arbitrary, Tree, check};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Formula {
    Var(#[plausible(range = 0..32)] u32),
    Not(Box<Formula>),
    And(Box<Formula>, Box<Formula>),
    Or(Box<Formula>, Box<Formula>),
    Implies(Box<Formula>, Box<Formula>),
}
use Formula::*;

fn eval(f: &Formula, bits: u32) -> bool {
    match f {
        Var(i) => bits >> i & 1 == 1,
        Not(p) => !eval(p, bits),
        And(p, q) => eval(p, bits) && eval(q, bits),
        Or(p, q) => eval(p, bits) || eval(q, bits),
        Implies(p, q) => !eval(p, bits) || eval(q, bits),
    }
}

fn nnf(f: &Formula) -> Formula {
    push_not(f, false)
}

fn push_not(f: &Formula, negate: bool) -> Formula {
    let go = |p: &Formula, negate| Box::new(push_not(p, negate));
    match (f, negate) {
        (Var(_), false) => f.clone(),
        (Var(_), true) => Not(Box::new(f.clone())),
        (Not(p), _) => push_not(p, !negate),
        (And(p, q), false) | (Or(p, q), true) => And(go(p, negate), go(q, negate)),
        (And(p, q), true) | (Or(p, q), false) => Or(go(p, negate), go(q, negate)),
        (Implies(p, q), false) => Or(go(p, true), go(q, false)),
        (Implies(p, q), true) => And(go(p, false), go(q, true)),
    }
}

fn is_nnf(f: &Formula) -> bool {
    match f {
        Var(_) => true,
        Not(p) => matches!(**p, Var(_)),
        And(p, q) | Or(p, q) => is_nnf(p) && is_nnf(q),
        Implies(..) => false,
    }
}

fn atoms(f: &Formula) -> usize {
    match f {
        Var(_) => 1,
        Not(p) => atoms(p),
        And(p, q) | Or(p, q) | Implies(p, q) => atoms(p) + atoms(q),
    }
}

#[test]
fn nnf_is_equivalent() {
    let report = check!(for f in L[Formula, nodes <= 40], for bits in L[u32], eval(&nnf(f), bits) == eval(f, bits));
    assert_proven(&report);
}

#[test]
fn nnf_is_normal() {
    let report = check!(for f in L[Formula, nodes <= 40], is_nnf(&nnf(f)));
    assert_proven(&report);
}

#[test]
fn nnf_keeps_the_atoms() {
    let report = check!(for f in L[Formula, nodes <= 40], atoms(&nnf(f)) == atoms(f));
    assert_proven(&report);
}

#[test]
fn nnf_is_idempotent() {
    let report = check!(for f in L[Formula, nodes <= 40], nnf(&nnf(f)) == nnf(f));
    assert_proven(&report);
}

fn nnf_memo(f: &Formula) -> Formula {
    match f {
        Implies(p, q) if matches!(**p, Var(17)) && matches!(**q, Var(23)) && atoms(f) == 2 => {
            f.clone()
        }
        _ => nnf(f),
    }
}

#[test]
fn trap_memoised_nnf_is_normal() {
    let report = check!(for f in L[Formula, nodes <= 40], is_nnf(&nnf_memo(f)));
    assert!(!is_nnf(&nnf_memo(&Implies(Box::new(Var(17)), Box::new(Var(23))))));
    assert_not_proven(&report);
}
