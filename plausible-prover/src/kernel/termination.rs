//! Checks that every function is total, without which its definition could prove anything.

use super::{Op, Program, Refusal, Sort, Term};
use std::collections::BTreeMap;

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
        let calls: Vec<Vec<_>> =
            program.functions.iter().map(|function| program.calls_in(function.body)).collect();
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
pub(super) fn check(program: &Program) -> Result<(), Refusal> {
    let graph = CallGraph::new(program);
    let mut level_calls = vec![Vec::new(); program.functions.len()];
    for (index, function) in program.functions.iter().enumerate() {
        let is_parameter = |term: &Term| match program.node(*term).op {
            Op::Var(number) => {
                function.parameters.get(number as usize) == Some(&program.sort(*term))
            }
            _ => true,
        };
        let decreases_a_tree = function.decreasing.is_none_or(|position| {
            matches!(function.parameters.get(position), Some(Sort::Data(_)))
        });
        if program.sort(function.body) != function.result
            || !decreases_a_tree
            || !program.subterms(&[function.body]).iter().all(is_parameter)
        {
            return Err(Refusal::IllFormed);
        }
        for (callee, call) in graph.recursive_calls(index) {
            let argument = program.functions[callee]
                .decreasing
                .and_then(|position| program.node(call).args.get(position));
            match argument.and_then(|&argument| descent(program, argument)) {
                Some((parameter, steps))
                    if Some(parameter) == function.decreasing
                        && is_guarded(program, function.body, call, &steps) =>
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

/// A field is smaller only if the tree has that constructor, so under any other the call must not
/// be reached.
fn is_guarded(program: &Program, body: Term, call: Term, steps: &[(Term, usize)]) -> bool {
    steps.iter().enumerate().all(|(depth, &(tree, variant))| {
        (0..program.variants(program.sort(tree)).len()).filter(|&other| other != variant).all(
            |other| {
                let supposed = [&steps[..depth], &[(tree, other)]].concat();
                !Supposing { program, supposed: &supposed, call, seen: BTreeMap::new() }
                    .evaluate(body)
                    .1
            },
        )
    })
}

struct Supposing<'a> {
    program: &'a Program,
    supposed: &'a [(Term, usize)],
    call: Term,
    seen: BTreeMap<Term, (Option<bool>, bool)>,
}

impl Supposing<'_> {
    /// The term's truth, if the supposed constructors settle it, and whether it may reach the call.
    fn evaluate(&mut self, term: Term) -> (Option<bool>, bool) {
        if let Some(&known) = self.seen.get(&term) {
            return known;
        }
        let node = self.program.node(term);
        let (truth, reaches) = match (&node.op, &*node.args) {
            (Op::Bool(truth), _) => (Some(*truth), false),
            (Op::Is(wanted), [of])
                if let Some((_, variant)) = self.supposed.iter().find(|(tree, _)| tree == of) =>
            {
                (Some(variant == wanted), false)
            }
            (Op::Not, &[inner]) => {
                let (truth, reaches) = self.evaluate(inner);
                (truth.map(|truth| !truth), reaches)
            }
            (Op::If, &[condition, yes, no]) => {
                let (settled, in_condition) = self.evaluate(condition);
                let yes_side = self.evaluate(if settled == Some(false) { no } else { yes });
                let no_side = self.evaluate(if settled == Some(true) { yes } else { no });
                (
                    yes_side.0.filter(|_| yes_side.0 == no_side.0),
                    in_condition || yes_side.1 || no_side.1,
                )
            }
            (_, args) => (None, term == self.call || args.iter().any(|&arg| self.evaluate(arg).1)),
        };
        self.seen.insert(term, (truth, reaches));
        (truth, reaches)
    }
}
