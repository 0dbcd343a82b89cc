use super::{assert_not_proven, assert_proven};
use plausible::{Arbitrary, Tree, check};
use std::collections::HashMap;

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Term {
    Lit(i32),
    Var(String),
    Max(Box<Term>, Box<Term>),
    Sum(Vec<Term>),
}

type Env = HashMap<String, i32>;

fn eval(term: &Term, env: &Env) -> i32 {
    match term {
        Term::Lit(n) => *n,
        Term::Var(name) => env.get(name).copied().unwrap_or(0),
        Term::Max(a, b) => eval(a, env).max(eval(b, env)),
        Term::Sum(terms) => terms.iter().fold(0, |sum: i32, t| sum.wrapping_add(eval(t, env))),
    }
}

fn inline(term: &Term, env: &Env) -> Term {
    match term {
        Term::Var(name) => env.get(name).map_or_else(|| term.clone(), |&n| Term::Lit(n)),
        Term::Lit(_) => term.clone(),
        Term::Max(a, b) => Term::Max(Box::new(inline(a, env)), Box::new(inline(b, env))),
        Term::Sum(terms) => Term::Sum(terms.iter().map(|t| inline(t, env)).collect()),
    }
}

fn bind(term: &Term, name: &str, value: i32) -> Term {
    match term {
        Term::Var(v) if v == name => Term::Lit(value),
        Term::Var(_) | Term::Lit(_) => term.clone(),
        Term::Max(a, b) => {
            Term::Max(Box::new(bind(a, name, value)), Box::new(bind(b, name, value)))
        }
        Term::Sum(terms) => Term::Sum(terms.iter().map(|t| bind(t, name, value)).collect()),
    }
}

fn mentions(term: &Term, name: &str) -> bool {
    match term {
        Term::Lit(_) => false,
        Term::Var(v) => v == name,
        Term::Max(a, b) => mentions(a, name) || mentions(b, name),
        Term::Sum(terms) => terms.iter().any(|t| mentions(t, name)),
    }
}

#[test]
fn inlining_keeps_the_value() {
    let report = check!(for t in L[Term, nodes <= 40], for env in L[Env], eval(&inline(t, env), env) == eval(t, env));
    assert_proven(&report);
}

#[test]
fn binding_removes_the_variable() {
    let report = check!(for t in L[Term, nodes <= 40], for name in L[String], for n in L[i32], !mentions(&bind(t, name, n), name));
    assert_proven(&report);
}

#[test]
fn binding_an_absent_variable_changes_nothing() {
    let report = check!(for t in L[Term, nodes <= 40], for name in L[String], assuming !mentions(t, name), bind(t, name, 0) == *t);
    assert_proven(&report);
}

fn bind_unless_builtin(term: &Term, name: &str, value: i32) -> Term {
    if name == "__builtin" { term.clone() } else { bind(term, name, value) }
}

#[test]
fn trap_binding_removes_builtins_too() {
    let report = check!(for t in L[Term, nodes <= 40], for name in L[String], !mentions(&bind_unless_builtin(t, name, 1), name));
    assert!(mentions(
        &bind_unless_builtin(&Term::Var("__builtin".into()), "__builtin", 1),
        "__builtin"
    ));
    assert_not_proven(&report);
}
