//! An expression simplifier with one rule too many: `cargo run --example simplifier`.

use plausible::{Arbitrary, Tree, Verdict, check};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Expr {
    Number(i32),
    X,
    Add(Box<Expr>, Box<Expr>),
    Subtract(Box<Expr>, Box<Expr>),
}

use Expr::{Add, Number, Subtract, X};

fn evaluate(expr: &Expr, x: i32) -> i32 {
    match expr {
        Number(n) => *n,
        X => x,
        Add(left, right) => evaluate(left, x).wrapping_add(evaluate(right, x)),
        Subtract(left, right) => evaluate(left, x).wrapping_sub(evaluate(right, x)),
    }
}

/// Simplifies from the leaves up, leaving each difference to `subtract`.
fn simplify(expr: &Expr, subtract: fn(Expr, Expr) -> Expr) -> Expr {
    match expr {
        Add(left, right) => match (simplify(left, subtract), simplify(right, subtract)) {
            (Number(0), other) | (other, Number(0)) => other,
            (left, right) => Add(Box::new(left), Box::new(right)),
        },
        Subtract(left, right) => subtract(simplify(left, subtract), simplify(right, subtract)),
        leaf => leaf.clone(),
    }
}

/// The bug: the rule was copied from addition, but `0 - e` is not `e`.
fn subtract_like_add(left: Expr, right: Expr) -> Expr {
    match (left, right) {
        (Number(0), other) | (other, Number(0)) => other,
        (left, right) => subtract(left, right),
    }
}

fn subtract(left: Expr, right: Expr) -> Expr {
    match (left, right) {
        (left, Number(0)) => left,
        (left, right) if left == right => Number(0),
        (left, right) => Subtract(Box::new(left), Box::new(right)),
    }
}

fn main() {
    let bug = check!(
        for e in L[Expr, depth <= 8], for x in L[i32],
        evaluate(&simplify(e, subtract_like_add), x) == evaluate(e, x)
    );
    let fix = check!(
        for e in L[Expr, depth <= 8], for x in L[i32],
        evaluate(&simplify(e, subtract), x) == evaluate(e, x)
    );
    println!("{bug}\n\n{fix}");
    assert_eq!((bug.verdict(), fix.verdict()), (Verdict::Falsified, Verdict::Proven));
}
