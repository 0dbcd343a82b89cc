//! The simply typed lambda calculus, with de Bruijn indices.

use super::Mutant::*;
use super::Property::{self, *};
use super::{MUTANT, on};
use plausible::{Arbitrary, Report, Tree, check};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
pub enum Type {
    Bool,
    Fun(Box<Type>, Box<Type>),
}

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
pub enum Term {
    Var(i32),
    Lit(bool),
    Abs(Type, Box<Term>),
    App(Box<Term>, Box<Term>),
}

/// The innermost binder is last in `scope`.
fn type_of(e: &Term, scope: &[Type]) -> Option<Type> {
    match e {
        Term::Var(index) => scope.iter().rev().nth(usize::try_from(*index).ok()?).cloned(),
        Term::Lit(_) => Some(Type::Bool),
        Term::Abs(from, body) => {
            let mut inner = scope.to_vec();
            inner.push(from.clone());
            Some(Type::Fun(Box::new(from.clone()), Box::new(type_of(body, &inner)?)))
        }
        Term::App(f, x) => match type_of(f, scope)? {
            Type::Fun(from, to) if *from == type_of(x, scope)? => Some(*to),
            _ => None,
        },
    }
}

pub fn is_well_typed(e: &Term) -> bool {
    type_of(e, &[]).is_some()
}

impl Term {
    pub fn size(&self) -> usize {
        match self {
            Term::Abs(_, body) => 1 + body.size(),
            Term::App(f, x) => 1 + f.size() + x.size(),
            _ => 1,
        }
    }

    pub fn app(f: Term, x: Term) -> Term {
        Term::App(Box::new(f), Box::new(x))
    }

    fn shift(&self, by: i32, cutoff: i32) -> Term {
        match self {
            Term::Var(n) => {
                let stays = match MUTANT.get() {
                    ShiftVarNone => true,
                    ShiftVarAll => false,
                    ShiftVarLeq => *n <= cutoff,
                    _ => *n < cutoff,
                };
                Term::Var(if stays { *n } else { n + by })
            }
            Term::Lit(b) => Term::Lit(*b),
            Term::Abs(t, body) => Term::Abs(
                t.clone(),
                Box::new(body.shift(by, cutoff + i32::from(!on(ShiftAbsNoIncr)))),
            ),
            Term::App(f, x) => Term::app(f.shift(by, cutoff), x.shift(by, cutoff)),
        }
    }

    fn replace(&self, index: i32, with: &Term) -> Term {
        match self {
            Term::Var(n) if on(SubstVarAll) || (*n == index && !on(SubstVarNone)) => with.clone(),
            Term::Var(_) | Term::Lit(_) => self.clone(),
            Term::Abs(t, body) => {
                let with = if on(SubstAbsNoShift) { with.clone() } else { with.shift(1, 0) };
                Term::Abs(
                    t.clone(),
                    Box::new(body.replace(index + i32::from(!on(SubstAbsNoIncr)), &with)),
                )
            }
            Term::App(f, x) => Term::app(f.replace(index, with), x.replace(index, with)),
        }
    }

    fn beta(&self, argument: &Term) -> Term {
        match MUTANT.get() {
            SubstTopNoShift => self.replace(0, argument),
            SubstTopNoShiftBack => self.replace(0, &argument.shift(1, 0)),
            _ => self.replace(0, &argument.shift(1, 0)).shift(-1, 0),
        }
    }

    fn has_redex(&self) -> bool {
        match self {
            Term::Abs(_, body) => body.has_redex(),
            Term::App(f, x) => matches!(**f, Term::Abs(..)) || f.has_redex() || x.has_redex(),
            _ => false,
        }
    }

    /// Contracts every redex at once.
    fn step(&self) -> Term {
        match self {
            Term::Abs(t, body) => Term::Abs(t.clone(), Box::new(body.step())),
            Term::App(f, x) => match &**f {
                Term::Abs(_, body) => body.step().beta(&x.step()),
                _ => Term::app(f.step(), x.step()),
            },
            _ => self.clone(),
        }
    }
}

/// As in ETNA, running out of 40 steps passes. So, here, does growing past 2,000 nodes.
pub fn preserves(p: Property, e: &Term) -> bool {
    let mut reduced = e.step();
    let mut steps = 1;
    while p == MultiPreserve && reduced.has_redex() {
        if steps == 39 || reduced.size() > 2_000 {
            return true;
        }
        (reduced, steps) = (reduced.step(), steps + 1);
    }
    type_of(&reduced, &[]) == type_of(e, &[])
}

pub fn check_stlc(p: Property, cases: u64, seed: u64) -> Report {
    check!(
        for e in L[Term, nodes <= 41], assuming is_well_typed(e), preserves(p, e);
        cases = cases, seed = seed, isolate = false
    )
}
