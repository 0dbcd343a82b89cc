//! A compiler to a stack machine agrees with the interpreter: `cargo run --example stack_machine`.

use plausible::{Arbitrary, Tree, prove};

#[derive(Debug, Arbitrary, Tree)]
enum Expr {
    Number(i64),
    Input,
    Negate(Box<Expr>),
    Subtract(Box<Expr>, Box<Expr>),
    Multiply(Box<Expr>, Box<Expr>),
}

fn interpret(expr: &Expr, input: i64) -> i64 {
    match expr {
        Expr::Number(number) => *number,
        Expr::Input => input,
        Expr::Negate(a) => interpret(a, input).wrapping_neg(),
        Expr::Subtract(a, b) => interpret(a, input).wrapping_sub(interpret(b, input)),
        Expr::Multiply(a, b) => interpret(a, input).wrapping_mul(interpret(b, input)),
    }
}

#[derive(Clone, Copy)]
enum Op {
    Push(i64),
    Load,
    Negate,
    Subtract,
    Multiply,
}

fn compile(expr: &Expr) -> Vec<Op> {
    let mut code = Vec::new();
    emit(expr, &mut code);
    code
}

fn emit(expr: &Expr, code: &mut Vec<Op>) {
    match expr {
        Expr::Number(number) => code.push(Op::Push(*number)),
        Expr::Input => code.push(Op::Load),
        Expr::Negate(a) => {
            emit(a, code);
            code.push(Op::Negate);
        }
        Expr::Subtract(a, b) => {
            emit(a, code);
            emit(b, code);
            code.push(Op::Subtract);
        }
        Expr::Multiply(a, b) => {
            emit(a, code);
            emit(b, code);
            code.push(Op::Multiply);
        }
    }
}

/// None if the stack runs out.
fn run(code: &[Op], input: i64) -> Option<i64> {
    let mut stack: Vec<i64> = Vec::new();
    for op in code {
        let value = match *op {
            Op::Push(number) => number,
            Op::Load => input,
            Op::Negate => stack.pop()?.wrapping_neg(),
            Op::Subtract => {
                let right = stack.pop()?;
                stack.pop()?.wrapping_sub(right)
            }
            Op::Multiply => stack.pop()?.wrapping_mul(stack.pop()?),
        };
        stack.push(value);
    }
    stack.pop()
}

fn main() {
    prove!(
        for expr in L[Expr, depth <= 12],
        for input in L[i64],
        run(&compile(expr), input) == Some(interpret(expr, input))
    );
}
