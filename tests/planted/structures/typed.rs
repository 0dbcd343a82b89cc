//! Programs that must be well typed.

use super::{Structure, has};
use plausible::{Arbitrary, Tree, check};
use std::mem::discriminant;

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Term {
    Int(i8),
    Bool(bool),
    Name(String),
    Add(Box<Term>, Box<Term>),
    Less(Box<Term>, Box<Term>),
    If(Box<Term>, Box<Term>, Box<Term>),
    Let(String, Box<Term>, Box<Term>),
}

/// Both branches are evaluated, so that a value also shows that the term is well typed.
fn value(term: &Term, scope: &[(&str, Term)]) -> Option<Term> {
    let of = |term| value(term, scope);
    Some(match term {
        Term::Int(_) | Term::Bool(_) => term.clone(),
        Term::Name(name) => scope.iter().rfind(|(own, _)| own == name)?.1.clone(),
        Term::Add(a, b) | Term::Less(a, b) => match (term, of(a)?, of(b)?) {
            (Term::Add(..), Term::Int(a), Term::Int(b)) => Term::Int(a.wrapping_add(b)),
            (_, Term::Int(a), Term::Int(b)) => Term::Bool(a < b),
            _ => return None,
        },
        Term::If(test, a, b) => match (of(test)?, of(a)?, of(b)?) {
            (Term::Bool(test), a, b) if discriminant(&a) == discriminant(&b) => {
                if test {
                    a
                } else {
                    b
                }
            }
            _ => return None,
        },
        Term::Let(name, bound, body) => value(body, &[scope, &[(name, of(bound)?)]].concat())?,
    })
}

fn substituted(term: &Term, name: &str, constant: &Term) -> Term {
    let within = |term: &Term| Box::new(substituted(term, name, constant));
    match term {
        Term::Name(own) if own == name => constant.clone(),
        Term::Int(_) | Term::Bool(_) | Term::Name(_) => term.clone(),
        Term::Add(a, b) => Term::Add(within(a), within(b)),
        Term::Less(a, b) => Term::Less(within(a), within(b)),
        Term::If(test, a, b) if has("terms: skips a test") => {
            Term::If(test.clone(), within(a), within(b))
        }
        Term::If(test, a, b) => Term::If(within(test), within(a), within(b)),
        Term::Let(own, ..) if own == name && has("terms: a shadow hides its own definition") => {
            term.clone()
        }
        Term::Let(own, bound, body) if own == name && !has("terms: ignores shadowing") => {
            Term::Let(own.clone(), within(bound), body.clone())
        }
        Term::Let(own, bound, body) => Term::Let(own.clone(), within(bound), within(body)),
    }
}

/// Replaces each name by its value, outermost first.
fn inlined(term: &Term) -> Option<Term> {
    let within = |term: &Term| inlined(term).map(Box::new);
    Some(match term {
        Term::Int(_) | Term::Bool(_) | Term::Name(_) => term.clone(),
        Term::Add(a, b) => Term::Add(within(a)?, within(b)?),
        Term::Less(a, b) => Term::Less(within(a)?, within(b)?),
        Term::If(test, a, b) => Term::If(within(test)?, within(a)?, within(b)?),
        Term::Let(name, bound, body) => inlined(&substituted(body, name, &value(bound, &[])?))?,
    })
}

#[derive(Debug, Clone, Copy, Arbitrary)]
enum Instruction {
    Push(i16),
    Pop,
    Swap,
    Subtract,
    Pick(u8),
}

/// The stack at the end, unless the program reaches below it.
fn execute(program: &[Instruction]) -> Option<Vec<i16>> {
    let mut stack = Vec::new();
    for instruction in program {
        let length = stack.len();
        match *instruction {
            Instruction::Push(number) => stack.push(number),
            Instruction::Pop => _ = stack.pop()?,
            Instruction::Swap => stack.swap(length.checked_sub(2)?, length - 1),
            Instruction::Subtract => {
                let (b, a) = (stack.pop()?, stack.pop()?);
                stack.push(a.wrapping_sub(b));
            }
            Instruction::Pick(below) => {
                stack.push(stack[length.checked_sub(usize::from(below) + 1)?])
            }
        }
    }
    Some(stack)
}

fn optimised(program: &[Instruction]) -> Vec<Instruction> {
    use Instruction::*;
    let mut done = Vec::new();
    for &instruction in program {
        done.push(instruction);
        let dropped = match done[..] {
            [.., Push(_) | Pick(_), Pop] | [.., Swap, Swap] => 2,
            [.., Pick(2..), Swap, Pop] if has("stack: drops a deep pick") => 3,
            [.., Swap, Subtract, Swap, Subtract]
                if has("stack: cancels two reversed subtractions") =>
            {
                4
            }
            _ => 0,
        };
        done.truncate(done.len() - dropped);
    }
    done
}

pub fn all() -> Vec<Structure> {
    vec![
        Structure {
            name: "typed terms with names",
            bugs: &[
                "terms: skips a test",
                "terms: ignores shadowing",
                "terms: a shadow hides its own definition",
            ],
            claim: |seed| {
                check!(for t in L[Term], assuming value(t, &[]).is_some(),
                    inlined(t).and_then(|t| value(&t, &[])) == value(t, &[]); seed = seed)
            },
        },
        Structure {
            name: "stack programs",
            bugs: &["stack: drops a deep pick", "stack: cancels two reversed subtractions"],
            claim: |seed| check!(for p in L[Vec<Instruction>], assuming execute(p).is_some(), execute(&optimised(p)) == execute(p); seed = seed),
        },
    ]
}
