//! A syntax tree of expressions.

use crate::Want;
use plausible::{Arbitrary, Tree, check};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
pub enum Expr {
    Num(i64),
    Var,
    Neg(Box<Expr>),
    Add(Box<Expr>, Box<Expr>),
    Mul(Box<Expr>, Box<Expr>),
}

fn expr_size(e: &Expr) -> usize {
    match e {
        Expr::Num(_) | Expr::Var => 1,
        Expr::Neg(a) => 1 + expr_size(a),
        Expr::Add(a, b) | Expr::Mul(a, b) => 1 + expr_size(a) + expr_size(b),
    }
}

fn operands(e: &Expr) -> usize {
    match e {
        Expr::Num(_) | Expr::Var => 1,
        Expr::Neg(a) => operands(a),
        Expr::Add(a, b) | Expr::Mul(a, b) => operands(a) + operands(b),
    }
}

fn binary_operators(e: &Expr) -> usize {
    match e {
        Expr::Num(_) | Expr::Var => 0,
        Expr::Neg(a) => binary_operators(a),
        Expr::Add(a, b) | Expr::Mul(a, b) => 1 + binary_operators(a) + binary_operators(b),
    }
}

fn eval(e: &Expr, x: i64) -> i64 {
    match e {
        Expr::Num(n) => *n,
        Expr::Var => x,
        Expr::Neg(a) => eval(a, x).wrapping_neg(),
        Expr::Add(a, b) => eval(a, x).wrapping_add(eval(b, x)),
        Expr::Mul(a, b) => eval(a, x).wrapping_mul(eval(b, x)),
    }
}

fn substitute(e: &Expr, x: i64) -> Expr {
    match e {
        Expr::Num(n) => Expr::Num(*n),
        Expr::Var => Expr::Num(x),
        Expr::Neg(a) => Expr::Neg(Box::new(substitute(a, x))),
        Expr::Add(a, b) => Expr::Add(Box::new(substitute(a, x)), Box::new(substitute(b, x))),
        Expr::Mul(a, b) => Expr::Mul(Box::new(substitute(a, x)), Box::new(substitute(b, x))),
    }
}

/// Drops every addition of zero.
fn simplify(e: &Expr) -> Expr {
    match e {
        Expr::Num(_) | Expr::Var => e.clone(),
        Expr::Neg(a) => Expr::Neg(Box::new(simplify(a))),
        Expr::Add(a, b) => match (simplify(a), simplify(b)) {
            (Expr::Num(0), rest) | (rest, Expr::Num(0)) => rest,
            (a, b) => Expr::Add(Box::new(a), Box::new(b)),
        },
        Expr::Mul(a, b) => Expr::Mul(Box::new(simplify(a)), Box::new(simplify(b))),
    }
}

fn render(e: &Expr) -> String {
    match e {
        Expr::Num(n) => n.to_string(),
        Expr::Var => "x".to_owned(),
        Expr::Neg(a) => format!("-{}", render(a)),
        Expr::Add(a, b) => format!("({} + {})", render(a), render(b)),
        Expr::Mul(a, b) => format!("({} * {})", render(a), render(b)),
    }
}

// Not inductive as it stands: the step needs a strict inequality.
#[rustfmt::skip]
#[test]
fn beyond_needs_a_stronger_hypothesis() {
    crate::expect(Want::Proven, check!(for e in L[Expr, depth <= 12], binary_operators(e) <= operands(e)));
}

#[rustfmt::skip]
#[test]
fn beyond_simplify_never_grows() {
    crate::expect(Want::Proven, check!(for e in L[Expr, depth <= 12], expr_size(&simplify(e)) <= expr_size(e)));
}

#[rustfmt::skip]
#[test]
fn beyond_substitution_agrees_with_eval() {
    crate::expect(Want::Proven, check!(for e in L[Expr, depth <= 12], for x in -1000..=1000i64, eval(&substitute(e, x), 0) == eval(e, x)));
}

#[rustfmt::skip]
#[test]
fn open_one_bracket_per_operator() {
    crate::expect(Want::Passes, check!(for e in L[Expr, depth <= 12], render(e).matches('(').count() == binary_operators(e)));
}
