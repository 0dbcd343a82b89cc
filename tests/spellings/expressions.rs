//! Syntax trees and their rewrites.

use plausible::{Arbitrary, Tree, check, depth, nodes};

#[derive(Debug, Clone, Copy, PartialEq, Arbitrary)]
enum Op {
    Add,
    Sub,
    Mul,
}

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Term {
    Lit(i32),
    X,
    Neg(Box<Term>),
    Bin(Op, Box<Term>, Box<Term>),
}

fn apply(op: Op, a: i32, b: i32) -> i32 {
    match op {
        Op::Add => a.wrapping_add(b),
        Op::Sub => a.wrapping_sub(b),
        Op::Mul => a.wrapping_mul(b),
    }
}

fn eval(term: &Term, x: i32) -> i32 {
    use Term::*;
    match term {
        Lit(n) => *n,
        X => x,
        Neg(a) => eval(a, x).wrapping_neg(),
        Bin(op, a, b) => apply(*op, eval(a, x), eval(b, x)),
    }
}

fn fold(term: &Term) -> Term {
    match term {
        Term::Neg(a) => match fold(a) {
            Term::Lit(n) => Term::Lit(n.wrapping_neg()),
            Term::Neg(inner) => *inner,
            a => Term::Neg(Box::new(a)),
        },
        Term::Bin(op, a, b) => match (op, fold(a), fold(b)) {
            (_, Term::Lit(a), Term::Lit(b)) => Term::Lit(apply(*op, a, b)),
            (Op::Add, Term::Lit(0), other) | (Op::Mul, other, Term::Lit(1)) => other,
            (_, a, b) => Term::Bin(*op, Box::new(a), Box::new(b)),
        },
        leaf => leaf.clone(),
    }
}

fn commuted(term: &Term) -> Term {
    match term {
        Term::Bin(op @ (Op::Add | Op::Mul), a, b) => {
            Term::Bin(*op, Box::new(commuted(b)), Box::new(commuted(a)))
        }
        Term::Bin(op, a, b) => Term::Bin(*op, Box::new(commuted(a)), Box::new(commuted(b))),
        Term::Neg(a) => Term::Neg(Box::new(commuted(a))),
        _ => term.clone(),
    }
}

fn is_closed(term: &Term) -> bool {
    match term {
        Term::Lit(_) => true,
        Term::X => false,
        Term::Neg(a) => is_closed(a),
        Term::Bin(_, a, b) => is_closed(a) && is_closed(b),
    }
}

fn stack_needed(term: &Term) -> usize {
    match term {
        Term::Lit(_) | Term::X => 1,
        Term::Neg(a) => stack_needed(a),
        Term::Bin(_, a, b) => std::cmp::max(stack_needed(a), 1 + stack_needed(b)),
    }
}

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Formula {
    Atom(bool),
    Not(Box<Formula>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

fn truth(formula: &Formula) -> bool {
    match formula {
        Formula::Atom(value) => *value,
        Formula::Not(inner) => !truth(inner),
        Formula::All(parts) => parts.iter().all(truth),
        Formula::Any(parts) => parts.iter().any(truth),
    }
}

fn negated(formula: &Formula) -> Formula {
    match formula {
        Formula::Atom(value) => Formula::Atom(!value),
        Formula::Not(inner) => (**inner).clone(),
        Formula::All(parts) => Formula::Any(parts.iter().map(negated).collect()),
        Formula::Any(parts) => Formula::All(parts.iter().map(negated).collect()),
    }
}

fn normal(formula: &Formula, positive: bool) -> Formula {
    match formula {
        Formula::Atom(value) => Formula::Atom(*value == positive),
        Formula::Not(inner) => normal(inner, !positive),
        Formula::All(parts) | Formula::Any(parts) => {
            let parts = parts.iter().map(|part| normal(part, positive)).collect();
            if matches!(formula, Formula::All(_)) == positive {
                Formula::All(parts)
            } else {
                Formula::Any(parts)
            }
        }
    }
}

fn negations(formula: &Formula) -> usize {
    match formula {
        Formula::Atom(_) => 0,
        Formula::Not(inner) => negations(inner) + 1,
        Formula::All(parts) | Formula::Any(parts) => parts.iter().map(negations).sum(),
    }
}

proven! {
    folding_keeps_the_value: check!(for t in L[Term, depth <= 8], for x in L[i32], eval(&fold(t), x) == eval(t, x));
    folding_never_grows: check!(for t in L[Term, depth <= 8], nodes(&fold(t)) <= nodes(t));
    commuting_keeps_the_value: check!(for t in L[Term, depth <= 8], for x in L[i32], eval(&commuted(t), x) == eval(t, x));
    a_closed_term_ignores_x: check!(for t in L[Term, depth <= 8], for x in L[i32], assuming is_closed(t), eval(t, x) == eval(t, 0));
    the_stack_is_within_the_depth: check!(for t in L[Term, depth <= 8], stack_needed(t) <= depth(t));
    de_morgan: check!(for f in L[Formula, depth <= 6], truth(&negated(f)) == !truth(f));
    normal_form_keeps_the_truth: check!(for f in L[Formula, depth <= 6], truth(&normal(f, true)) == truth(f));
    normal_form_has_no_negation: check!(for f in L[Formula, depth <= 6], negations(&normal(f, true)) == 0);
}
