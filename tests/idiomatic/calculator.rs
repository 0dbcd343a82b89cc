use super::{assert_not_proven, assert_proven};
use plausible::{Arbitrary, Tree, check};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Expr {
    Num(i64),
    X,
    Neg(Box<Expr>),
    Add(Box<Expr>, Box<Expr>),
    Mul(Box<Expr>, Box<Expr>),
}

impl Expr {
    fn eval(&self, x: i64) -> i64 {
        match self {
            Expr::Num(n) => *n,
            Expr::X => x,
            Expr::Neg(e) => e.eval(x).wrapping_neg(),
            Expr::Add(a, b) => a.eval(x).wrapping_add(b.eval(x)),
            Expr::Mul(a, b) => a.eval(x).wrapping_mul(b.eval(x)),
        }
    }

    fn size(&self) -> usize {
        match self {
            Expr::Num(_) | Expr::X => 1,
            Expr::Neg(e) => 1 + e.size(),
            Expr::Add(a, b) | Expr::Mul(a, b) => 1 + a.size() + b.size(),
        }
    }

    fn simplify(&self) -> Expr {
        match self {
            Expr::Neg(e) => match e.simplify() {
                Expr::Neg(inner) => *inner,
                e => Expr::Neg(Box::new(e)),
            },
            Expr::Add(a, b) => match (a.simplify(), b.simplify()) {
                (Expr::Num(a), Expr::Num(b)) => Expr::Num(a.wrapping_add(b)),
                (Expr::Num(0), e) | (e, Expr::Num(0)) => e,
                (a, b) => Expr::Add(Box::new(a), Box::new(b)),
            },
            Expr::Mul(a, b) => match (a.simplify(), b.simplify()) {
                (Expr::Num(0), _) | (_, Expr::Num(0)) => Expr::Num(0),
                (Expr::Num(1), e) | (e, Expr::Num(1)) => e,
                (a, b) => Expr::Mul(Box::new(a), Box::new(b)),
            },
            leaf => leaf.clone(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Op {
    Push(i64),
    Load,
    Neg,
    Add,
    Mul,
}

fn emit(expr: &Expr, code: &mut Vec<Op>) {
    match expr {
        Expr::Num(n) => code.push(Op::Push(*n)),
        Expr::X => code.push(Op::Load),
        Expr::Neg(e) => {
            emit(e, code);
            code.push(Op::Neg);
        }
        Expr::Add(a, b) => {
            emit(a, code);
            emit(b, code);
            code.push(Op::Add);
        }
        Expr::Mul(a, b) => {
            emit(a, code);
            emit(b, code);
            code.push(Op::Mul);
        }
    }
}

fn compile(expr: &Expr) -> Vec<Op> {
    let mut code = Vec::new();
    emit(expr, &mut code);
    code
}

fn run(code: &[Op], x: i64) -> Option<i64> {
    let mut stack: Vec<i64> = Vec::new();
    for op in code {
        let value = match *op {
            Op::Push(n) => n,
            Op::Load => x,
            Op::Neg => stack.pop()?.wrapping_neg(),
            Op::Add => stack.pop()?.wrapping_add(stack.pop()?),
            Op::Mul => stack.pop()?.wrapping_mul(stack.pop()?),
        };
        stack.push(value);
    }
    stack.pop()
}

#[test]
fn simplify_keeps_the_value() {
    let report =
        check!(for e in L[Expr, nodes <= 40], for x in L[i64], e.simplify().eval(x) == e.eval(x));
    assert_proven(&report);
}

#[test]
fn simplify_never_grows() {
    let report = check!(for e in L[Expr, nodes <= 40], e.simplify().size() <= e.size());
    assert_proven(&report);
}

#[test]
fn one_op_for_each_node() {
    let report = check!(for e in L[Expr, nodes <= 40], compile(e).len() == e.size());
    assert_proven(&report);
}

#[test]
fn compiled_code_agrees() {
    let report = check!(for e in L[Expr, nodes <= 40], for x in L[i64], run(&compile(e), x) == Some(e.eval(x)));
    assert_proven(&report);
}

fn narrow_constants(expr: &Expr) -> Expr {
    match expr {
        Expr::Num(n) if (0..=1_000_000).contains(n) && *n % 65_537 == 65_536 => {
            Expr::Num(i64::from(*n as u16))
        }
        Expr::Neg(e) => Expr::Neg(Box::new(narrow_constants(e))),
        Expr::Add(a, b) => Expr::Add(Box::new(narrow_constants(a)), Box::new(narrow_constants(b))),
        Expr::Mul(a, b) => Expr::Mul(Box::new(narrow_constants(a)), Box::new(narrow_constants(b))),
        leaf => leaf.clone(),
    }
}

#[test]
fn trap_narrowing_keeps_the_value() {
    let report = check!(for e in L[Expr, nodes <= 40], for x in L[i64], narrow_constants(e).eval(x) == e.eval(x));
    assert_ne!(narrow_constants(&Expr::Num(131_073)).eval(0), 131_073);
    assert_not_proven(&report);
}
