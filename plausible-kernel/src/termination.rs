//! Checks that every function is total, without which its definition could prove anything.

use crate::{Op, Program, Refusal, Sort, Term, Unfolding};
use std::collections::BTreeMap;

/// The functions of one cycle of calls, each with integers over its parameters that fall, in
/// lexicographic order, at every call within the cycle.
pub type Measures = Vec<(usize, Vec<Term>)>;

/// A function, and a formula over its parameters and then its result. A parser that goes on from
/// where a call stopped terminates only because of what that call promises.
pub type Promise = (usize, Term);

/// Which functions call which.
pub struct CallGraph {
    /// Each function's calls, as the callee and the term.
    pub calls: Vec<Vec<(usize, Term)>>,
    /// `reaches[f][g]` if `f` calls `g`, directly or not.
    pub reaches: Vec<Vec<bool>>,
}

fn closure(edges: &[Vec<usize>]) -> Vec<Vec<bool>> {
    let from = |start: &Vec<usize>| {
        let (mut reached, mut pending) = (vec![false; edges.len()], start.clone());
        while let Some(next) = pending.pop() {
            if !std::mem::replace(&mut reached[next], true) {
                pending.extend(&edges[next]);
            }
        }
        reached
    };
    edges.iter().map(from).collect()
}

impl CallGraph {
    /// The graph of a whole program.
    pub fn new(program: &Program) -> CallGraph {
        let bodies: Vec<Term> = program.functions.iter().map(|function| function.body).collect();
        CallGraph::of_bodies(program, &bodies)
    }

    /// The graph that the program would have with these bodies.
    pub fn of_bodies(program: &Program, bodies: &[Term]) -> CallGraph {
        let calls: Vec<Vec<_>> = bodies.iter().map(|&body| program.calls_in(body)).collect();
        let edges: Vec<Vec<usize>> =
            calls.iter().map(|calls| calls.iter().map(|&(callee, _)| callee).collect()).collect();
        CallGraph { reaches: closure(&edges), calls }
    }

    /// The calls in `function` that may lead back to it.
    pub fn recursive_calls(&self, function: usize) -> impl Iterator<Item = (usize, Term)> + '_ {
        self.calls[function]
            .iter()
            .copied()
            .filter(move |&(callee, _)| self.reaches[callee][function])
    }

    /// The functions that both call this one and are called by it.
    pub fn cycle(&self, function: usize) -> Vec<usize> {
        let all = 0..self.calls.len();
        all.filter(|&other| self.reaches[function][other] && self.reaches[other][function])
            .collect()
    }

    /// Whether the cycles that are unfolded eagerly all recurse on the parts of a tree.
    ///
    /// # Errors
    /// Names a function that does not.
    pub fn check_structural(&self, program: &Program) -> Result<(), Refusal> {
        check_structural(program, self)
    }

    /// For each call within a cycle, the formula that the measure falls wherever it is reached;
    /// and for each function, that it keeps its promises. All may suppose that the calls at a lower
    /// measure keep theirs. Each comes with the function that it is about.
    ///
    /// # Errors
    /// If these are not the functions of one cycle in order, or a measure depends on one of them.
    pub fn obligations(
        &self,
        program: &mut Program,
        measures: &Measures,
        promises: &[Promise],
    ) -> Result<Vec<(usize, Term)>, Refusal> {
        let cycle: Vec<usize> = measures.iter().map(|(function, _)| *function).collect();
        let first =
            *cycle.first().filter(|&&first| first < self.calls.len()).ok_or(Refusal::IllFormed)?;
        let is_well_formed = |(function, parts): &(usize, Vec<Term>)| {
            parts.len() == measures[0].1.len()
                && parts.iter().all(|&part| {
                    program.sort(part) == Sort::Int
                        && program.is_over(part, &program.functions[*function].parameters)
                        && program
                            .calls_in(part)
                            .iter()
                            .all(|&(callee, _)| !self.reaches[callee][first])
                })
        };
        let is_plain = |&(function, formula): &Promise| {
            let own = &program.functions[function];
            program.sort(formula) == Sort::Bool
                && program.is_over(formula, &[&own.parameters[..], &[own.result]].concat())
                && program.calls_in(formula).is_empty()
        };
        if cycle != self.cycle(first)
            || !promises.iter().filter(|own| cycle.contains(&own.0)).all(is_plain)
            || !measures.iter().all(is_well_formed)
        {
            return Err(Refusal::IllFormed);
        }
        let mut obligations = Vec::new();
        for (caller, before) in measures {
            let (mut calls, mut kept) = (Vec::new(), Vec::new());
            for (callee, after) in measures {
                for &(_, call) in self.calls[*caller].iter().filter(|(own, _)| own == callee) {
                    let after: Vec<Term> =
                        after.iter().map(|&part| program.at_arguments(part, call)).collect();
                    let falls = program.falls(before, &after);
                    let promised =
                        program.promised(promises, *callee, &program.node(call).clone().args, call);
                    kept.push(program.implies(falls, promised));
                    calls.push((call, falls));
                }
            }
            let (kept, function) = (program.all(&kept), program.functions[*caller].clone());
            for (call, falls) in calls {
                let is_reached = program.path_to(call, function.body);
                let falls = program.implies(is_reached, falls);
                obligations.push((*caller, program.implies(kept, falls)));
            }
            let own = program.parameters(*caller);
            let promised = program.promised(promises, *caller, &own, function.body);
            obligations.extend(
                (promised != Term::TRUE).then(|| (*caller, program.implies(kept, promised))),
            );
        }
        Ok(obligations)
    }
}

impl Program {
    /// What a function promises of this result for these arguments.
    pub fn promised(
        &mut self,
        promises: &[Promise],
        function: usize,
        args: &[Term],
        result: Term,
    ) -> Term {
        let values = args.iter().chain([&result]).zip(0..);
        let pairs: Vec<_> =
            values.map(|(&value, number)| (self.var(number, self.sort(value)), value)).collect();
        let own = promises.iter().filter(|(own, _)| *own == function);
        let formulas: Vec<Term> =
            own.map(|&(_, formula)| self.substitute(formula, &pairs)).collect();
        self.all(&formulas)
    }

    /// A term over a function's parameters, at the arguments of a call.
    pub fn at_arguments(&mut self, term: Term, call: Term) -> Term {
        let args = self.node(call).clone();
        let pairs =
            args.args.iter().zip(0..).map(|(&arg, number)| (self.var(number, self.sort(arg)), arg));
        let pairs: Vec<_> = pairs.collect();
        self.substitute(term, &pairs)
    }

    /// That `after` is lexicographically below `before`, at a place where `before` is not negative.
    /// No sequence can fall for ever.
    pub fn falls(&mut self, before: &[Term], after: &[Term]) -> Term {
        before.iter().zip(after).rfold(Term::FALSE, |later, (&before, &after)| {
            let next = self.sum(1, &[(after, 1)]);
            let here = [self.at_most(next, before), self.within(before, Some(0), None)];
            let level = [self.at_most(after, before), later];
            let (here, level) = (self.all(&here), self.all(&level));
            self.choose(here, Term::TRUE, level)
        })
    }

    /// The condition under which evaluating `whole` evaluates `part`.
    pub fn path_to(&mut self, part: Term, whole: Term) -> Term {
        let mut paths = BTreeMap::new();
        for term in self.subterms(&[whole]) {
            let node = self.node(term).clone();
            let inner = node.args.iter().map(|arg| paths[arg]);
            let path = match (&node.op, &*node.args) {
                _ if term == part => Term::TRUE,
                (Op::If, [condition, yes, no]) => {
                    let in_branch = self.choose(*condition, paths[yes], paths[no]);
                    self.choose(paths[condition], Term::TRUE, in_branch)
                }
                _ => inner.fold(Term::FALSE, |any, path| {
                    if any == path { any } else { self.choose(path, Term::TRUE, any) }
                }),
            };
            paths.insert(term, path);
        }
        paths[&whole]
    }
}

/// If `term` is a parameter, or a field of a field of one, that parameter and the steps down from
/// it: each tree on the way, with the constructor that it is taken to have.
pub fn descent(program: &Program, term: Term) -> Option<(usize, Vec<(Term, usize)>)> {
    let node = program.node(term);
    match node.op {
        Op::Var(number) => Some((number as usize, Vec::new())),
        Op::Field(variant, _) => {
            let (parameter, mut steps) = descent(program, node.args[0])?;
            steps.push((node.args[0], variant));
            Some((parameter, steps))
        }
        _ => None,
    }
}

/// Around every cycle of calls, the decreasing argument never grows and at least once shrinks.
pub(crate) fn check_structural(program: &Program, graph: &CallGraph) -> Result<(), Refusal> {
    let mut level_calls = vec![Vec::new(); program.functions.len()];
    for (index, function) in program.functions.iter().enumerate() {
        if program.unfolding(index) != Unfolding::Eager {
            continue;
        }
        let decreases_a_tree = function.decreasing.is_none_or(|position| {
            matches!(function.parameters.get(position), Some(Sort::Data(_)))
        });
        if !decreases_a_tree {
            return Err(Refusal::IllFormed);
        }
        let mut reached = Reached::new();
        for (callee, call) in graph.recursive_calls(index) {
            let argument = program.functions[callee]
                .decreasing
                .and_then(|position| program.node(call).args.get(position));
            match argument.and_then(|&argument| descent(program, argument)) {
                Some((parameter, steps))
                    if Some(parameter) == function.decreasing
                        && is_guarded(program, function.body, call, &steps, &mut reached) =>
                {
                    level_calls[index].extend(steps.is_empty().then_some(callee));
                }
                _ => return Err(Refusal::MayNotTerminate { function: index }),
            }
        }
    }
    match closure(&level_calls).iter().enumerate().find(|(function, reached)| reached[*function]) {
        Some((function, _)) => Err(Refusal::MayNotTerminate { function }),
        None => Ok(()),
    }
}

/// For each supposition of constructors, the terms of one body that may be evaluated under it.
type Reached = BTreeMap<Vec<(Term, usize)>, BTreeMap<Term, Option<bool>>>;

/// A field is smaller only if the tree has that constructor, so under any other the call must not
/// be reached.
fn is_guarded(
    program: &Program,
    body: Term,
    call: Term,
    steps: &[(Term, usize)],
    reached: &mut Reached,
) -> bool {
    steps.iter().enumerate().all(|(depth, &(tree, variant))| {
        let mut others =
            (0..program.variants(program.sort(tree)).len()).filter(|&own| own != variant);
        others.all(|other| {
            let supposed = [&steps[..depth], &[(tree, other)]].concat();
            let terms = reached.entry(supposed).or_insert_with_key(|supposed| {
                let mut supposing = Supposing { program, supposed, seen: BTreeMap::new() };
                supposing.evaluate(body);
                supposing.seen
            });
            !terms.contains_key(&call)
        })
    })
}

struct Supposing<'a> {
    program: &'a Program,
    supposed: &'a [(Term, usize)],
    /// Every term that may be evaluated.
    seen: BTreeMap<Term, Option<bool>>,
}

impl Supposing<'_> {
    /// The term's truth, if the supposed constructors settle it.
    fn evaluate(&mut self, term: Term) -> Option<bool> {
        if let Some(&known) = self.seen.get(&term) {
            return known;
        }
        let node = self.program.node(term);
        let truth = match (&node.op, &*node.args) {
            (Op::Bool(truth), _) => Some(*truth),
            (Op::Is(wanted), &[of]) => {
                self.evaluate(of);
                let supposed = self.supposed.iter().find(|(tree, _)| *tree == of);
                supposed.map(|(_, variant)| variant == wanted)
            }
            (Op::Not, &[inner]) => self.evaluate(inner).map(|truth| !truth),
            (Op::If, &[condition, yes, no]) => {
                let settled = self.evaluate(condition);
                let yes_side = self.evaluate(if settled == Some(false) { no } else { yes });
                let no_side = self.evaluate(if settled == Some(true) { yes } else { no });
                yes_side.filter(|_| yes_side == no_side)
            }
            (_, args) => {
                for &arg in args {
                    self.evaluate(arg);
                }
                None
            }
        };
        self.seen.insert(term, truth);
        truth
    }
}
