//! Finding why each function terminates: a tree that it takes apart, or else a measure that falls.

use super::Search;
use super::recursion::choose_decreasing;
use crate::kernel::{CallGraph, Measures, Op, Program, Promise, Sort, Term, Unfolding};
use crate::sorts::holds_itself;
use plausible_lean::{Arrange, CollectVec};

const MAX_PARTS: usize = 4;
const MAX_PROMISED_PARTS: usize = 12;
const MAX_CHOICES: usize = 600;
const WORK_FOR_A_CALL: u64 = 8_000;

/// Functions, each with a lemma that its measure falls at one of its calls.
type Descents = Vec<(usize, usize)>;

/// A call within a cycle. Functions are known by their places in the cycle.
struct Edge {
    caller: usize,
    callee: usize,
    call: Term,
    path: Term,
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Falls,
    NeverRises,
    Unknown,
}

fn size_of(program: &mut Program, term: Term) -> Option<Term> {
    matches!(program.sort(term), Sort::Data(_)).then(|| program.make(&Op::Size, &[term], Sort::Int))
}

fn total(program: &mut Program, parts: &[Term]) -> Term {
    program.sum(0, &parts.iter().map(|&part| (part, 1)).collect_vec())
}

/// For each function, the length of the longest chain of these calls from it, unless they loop.
fn ranks(count: usize, edges: &[Edge]) -> Option<Vec<usize>> {
    let mut ranks = vec![0; count];
    for _ in 0..count {
        edges
            .iter()
            .for_each(|edge| ranks[edge.caller] = ranks[edge.caller].max(ranks[edge.callee] + 1));
    }
    edges.iter().all(|edge| ranks[edge.caller] > ranks[edge.callee]).then_some(ranks)
}

impl Search<'_> {
    /// The cycles of calls that these functions are in, each after those that it calls.
    pub(super) fn cycles_among(&self, functions: &[usize]) -> Vec<Vec<usize>> {
        let mut cycles: Vec<Vec<usize>> =
            functions.iter().map(|&own| self.graph.cycle(own)).collect_vec();
        cycles.retain(|cycle| !cycle.is_empty());
        cycles.arrange_by_key(|cycle| {
            (self.graph.reaches[cycle[0]].iter().filter(|own| **own).count(), cycle[0])
        });
        cycles.dedup();
        cycles
    }

    /// Has the cycles that recurse on the parts of a tree unfolded eagerly, and the others not yet.
    pub(super) fn choose_unfoldings(&mut self, cycles: &[Vec<usize>]) {
        let program = &mut self.problem.program;
        let graph = CallGraph::new(program);
        for cycle in cycles {
            if !choose_decreasing(program, &graph, cycle) {
                cycle.iter().for_each(|&own| program.unfolding[own] = Unfolding::Never);
            }
        }
    }

    /// The kernel asks this of the bodies as they were written, not as they are restated.
    pub(super) fn show_total(&mut self, cycle: &[usize]) -> bool {
        let program = &self.problem.program;
        if program.unfolding(cycle[0]) != Unfolding::Never {
            return true;
        }
        let restated = std::mem::replace(&mut self.graph, CallGraph::new(program));
        let is_total = self.show_measured(cycle).is_some();
        self.graph = restated;
        is_total
    }

    fn show_measured(&mut self, cycle: &[usize]) -> Option<()> {
        let plain = self.find_measures(cycle, &[]).or_else(|| {
            self.bound_results(cycle);
            self.find_measures(cycle, &[])
        });
        let (measures, promises, proofs) = match plain {
            Some(measures) => {
                let proofs = self.discharge(&measures, &[])?;
                (measures, Vec::new(), proofs)
            }
            None => self.find_with_promises(cycle)?,
        };
        let program = &mut self.problem.program;
        for (function, parts) in &measures {
            // Guesses are tabulated against one argument, so one that the measure reads is named.
            let own = program.parameters(*function);
            let is_read = |at: &usize| {
                self.measures.varies(*function, *at)
                    && parts.iter().any(|&part| program.occurs(own[*at], part))
            };
            let read =
                (0..own.len()).filter(is_read).min_by_key(|&at| program.sort(own[at]) == Sort::Int);
            program.functions[*function].decreasing = read.or((!own.is_empty()).then_some(0));
            program.unfolding[*function] = Unfolding::OnRequest;
        }
        self.library.add_measures(measures, promises.clone(), proofs);
        // The functions that call these may need their promises too.
        for &function in
            cycle.iter().filter(|&&function| promises.iter().any(|own| own.0 == function))
        {
            self.establish_promises(function, &promises);
        }
        Some(())
    }

    fn discharge(&mut self, measures: &Measures, promises: &[Promise]) -> Option<Descents> {
        let obligations =
            self.graph.obligations(&mut self.problem.program, measures, promises).ok()?;
        let prove = |(function, obligation): (usize, Term)| {
            let (goal, limits) =
                (self.law(obligation, None).without_patterns(), self.limits(6 * WORK_FOR_A_CALL));
            Some((function, self.library.conclude(&mut self.problem.program, &goal, limits)?))
        };
        obligations.into_iter().map(prove).collect()
    }

    /// The measures are chosen as if every call kept its promises, and then all are proved together.
    fn find_with_promises(
        &mut self,
        cycle: &[usize],
    ) -> Option<(Measures, Vec<Promise>, Descents)> {
        let promises: Vec<Promise> =
            cycle.iter().flat_map(|&function| self.likely_promises(function)).collect_vec();
        let measures = self.find_measures(cycle, &promises)?;
        let proofs = self.discharge(&measures, &promises)?;
        Some((measures, promises, proofs))
    }

    /// That a part of the result is no more than an argument: a shorter input, or a later position.
    fn likely_promises(&mut self, function: usize) -> Vec<Promise> {
        let program = &mut self.problem.program;
        let own = program.parameters(function);
        let result = program.var(own.len() as u32, program.functions[function].result);
        let (mut parts, mut promises) = (vec![(Term::TRUE, result)], Vec::new());
        let mut next = 0;
        while let Some(&(exists, part)) = parts.get(next).filter(|_| next < MAX_PROMISED_PARTS) {
            next += 1;
            let sort = program.sort(part);
            for (at, &parameter) in own.iter().enumerate() {
                let bound = match (size_of(program, part), size_of(program, parameter)) {
                    _ if program.sort(parameter) != sort || !self.measures.varies(function, at) => {
                        continue;
                    }
                    (Some(after), Some(before)) => program.at_most(after, before),
                    _ if sort == Sort::Int => program.at_most(parameter, part),
                    _ => continue,
                };
                promises.push((function, program.implies(exists, bound)));
            }
            for (index, variant) in program.variants(sort).to_vec().iter().enumerate() {
                for position in
                    (0..variant.fields.len()).filter(|_| !holds_itself(program, sort)).collect_vec()
                {
                    let tests = [exists, program.is(index, part)];
                    parts.push((program.all(&tests), program.field(index, position, part)));
                }
            }
        }
        let call = program.call(function, &own);
        promises.retain(|&promise| {
            let formula = program.promised(&[promise], function, &own, call);
            self.tester.is_likely(program, formula)
        });
        promises
    }

    fn establish_promises(&mut self, function: usize, promises: &[Promise]) {
        let program = &mut self.problem.program;
        let own = program.parameters(function);
        let call = program.call(function, &own);
        let formula = program.promised(promises, function, &own, call);
        let formula = self.standardise(formula);
        drop(self.establish(formula, 4 * WORK_FOR_A_CALL));
    }

    /// Each part is a choice that no remaining call raises, and accounts for those that lower it.
    fn find_measures(&mut self, cycle: &[usize], promises: &[Promise]) -> Option<Measures> {
        let (program, mut edges) = (&mut self.problem.program, Vec::new());
        for (caller, &function) in cycle.iter().enumerate() {
            let kept = self.graph.recursive_calls(function).map(|(callee, call)| {
                program.promised(promises, callee, &program.node(call).clone().args, call)
            });
            let kept: Vec<Term> = kept.collect_vec();
            for (callee, call) in self.graph.recursive_calls(function) {
                let path = program.path_to(call, program.functions[function].body);
                let path = program.all(&[&[path], &kept[..]].concat());
                edges.push(Edge {
                    caller,
                    callee: cycle.iter().position(|&own| own == callee)?,
                    call,
                    path,
                });
            }
        }
        let options: Vec<Vec<Term>> =
            cycle.iter().map(|&function| self.options(function)).collect_vec();
        let mut measures: Measures =
            cycle.iter().map(|&function| (function, Vec::new())).collect_vec();
        for _ in 0..MAX_PARTS {
            let (parts, is_last) = match ranks(cycle.len(), &edges) {
                Some(_) if edges.is_empty() => return Some(measures),
                Some(ranks) => (
                    ranks
                        .into_iter()
                        .map(|rank| self.problem.program.int(rank as i128))
                        .collect_vec(),
                    true,
                ),
                None => (
                    self.choose_parts(&options, &edges, &mut Vec::new(), &mut { MAX_CHOICES })?,
                    false,
                ),
            };
            measures.iter_mut().zip(&parts).for_each(|((_, own), &part)| own.push(part));
            edges.retain(|edge| !is_last && self.change(edge, &parts) != Change::Falls);
        }
        edges.is_empty().then_some(measures)
    }

    fn choose_parts(
        &mut self,
        options: &[Vec<Term>],
        edges: &[Edge],
        chosen: &mut Vec<Term>,
        tries: &mut usize,
    ) -> Option<Vec<Term>> {
        let next = chosen.len();
        if next == options.len() {
            return edges
                .iter()
                .any(|edge| self.change(edge, chosen) == Change::Falls)
                .then(|| chosen.clone());
        }
        options[next].iter().find_map(|&option| {
            *tries = tries.checked_sub(1)?;
            chosen.truncate(next);
            chosen.push(option);
            let mut decided = edges.iter().filter(|edge| edge.caller.max(edge.callee) == next);
            decided.all(|edge| self.change(edge, chosen) != Change::Unknown).then_some(())?;
            self.choose_parts(options, edges, chosen, tries)
        })
    }

    fn change(&mut self, edge: &Edge, parts: &[Term]) -> Change {
        let program = &mut self.problem.program;
        let (before, after) =
            (parts[edge.caller], program.at_arguments(parts[edge.callee], edge.call));
        let claims = [
            (program.falls(&[before], &[after]), Change::Falls),
            (program.at_most(after, before), Change::NeverRises),
        ];
        let shown = claims.into_iter().find(|&(claim, _)| {
            let statement = self.problem.program.implies(edge.path, claim);
            let (goal, limits) = (self.law(statement, None), self.limits(WORK_FOR_A_CALL));
            let key = (statement, self.library.count());
            *self
                .derived
                .entry(key)
                .or_insert_with(|| self.library.derives(&mut self.problem.program, goal, limits))
        });
        shown.map_or(Change::Unknown, |(_, change)| change)
    }

    /// What may fall: the size of a tree or of all, and the distance to failing one of its tests.
    fn options(&mut self, function: usize) -> Vec<Term> {
        let program = &mut self.problem.program;
        let mut own = program.parameters(function);
        let mut position = 0..;
        own.retain(|_| position.next().is_some_and(|at| self.measures.varies(function, at)));
        let mut options: Vec<Term> =
            own.iter().filter_map(|&parameter| size_of(program, parameter)).collect_vec();
        let sizes = options.clone();
        options.push(total(program, &sizes));
        for (at, &size) in sizes.iter().enumerate() {
            options.extend(sizes[..at].iter().map(|&other| total(program, &[size, other])));
        }
        let mut distances = Vec::new();
        for term in program.subterms(&[program.functions[function].body]) {
            let node = program.node(term).clone();
            if matches!(node.op, Op::NonNegative | Op::Zero)
                && own.iter().any(|&parameter| program.occurs(parameter, term))
                && program
                    .calls_in(term)
                    .iter()
                    .all(|&(callee, _)| !self.graph.reaches[callee][function])
                && program.linear(node.args[0]).0.unsigned_abs() < 1 << 100
            {
                distances.extend([1, -1].map(|sign| program.sum(0, &[(node.args[0], sign)])));
            }
        }
        // The ends of a machine integer's range are seldom what a loop runs to.
        distances.arrange_by_key(|&distance| program.linear(distance).0.unsigned_abs() > 100);
        own.retain(|&parameter| program.sort(parameter) == Sort::Int);
        options.extend(distances.iter().take(12).chain(&own));
        options.push(total(program, &own));
        // Two cursors, each of which runs to its own end.
        for (at, &distance) in distances.iter().enumerate().take(6) {
            options.extend(distances[..at].iter().map(|&other| total(program, &[distance, other])));
        }
        // A rotation keeps a tree's size, and shrinks one side.
        for tree in program.parameters(function) {
            for (index, variant) in
                program.variants(program.sort(tree)).to_vec().iter().enumerate().take(3)
            {
                for position in 0..variant.fields.len() {
                    let field = program.field(index, position, tree);
                    options.extend(size_of(program, field));
                }
            }
        }
        let mut distinct = Vec::new();
        options
            .into_iter()
            .for_each(|option| distinct.extend((!distinct.contains(&option)).then_some(option)));
        distinct
    }

    /// Proves how large the results are of the functions that this cycle calls.
    fn bound_results(&mut self, cycle: &[usize]) {
        let reaches = &self.graph.reaches;
        let mut helpers: Vec<usize> = (0..reaches.len())
            .filter(|&own| reaches[cycle[0]][own] && reaches[own][own] && !cycle.contains(&own))
            .collect_vec();
        helpers.arrange_by_key(|&own| reaches[own].iter().filter(|reached| **reached).count());
        for function in helpers {
            let program = &mut self.problem.program;
            let own = program.parameters(function);
            let call = program.call(function, &own);
            let Some(result) =
                size_of(program, call).or((program.sort(call) == Sort::Int).then_some(call))
            else {
                continue;
            };
            let sizes: Vec<Term> =
                own.iter().filter_map(|&parameter| size_of(program, parameter)).collect_vec();
            let mut limits: Vec<Term> =
                sizes.iter().copied().chain([total(program, &sizes)]).collect_vec();
            limits.dedup();
            let mut slacks: Vec<Term> =
                limits.into_iter().map(|limit| program.minus(limit, result)).collect_vec();
            slacks.extend((result == call).then_some(call));
            for slack in slacks {
                let program = &mut self.problem.program;
                let least = self.tester.numbers(program, slack).into_iter().flatten().min();
                if let Some(least) = least.filter(|least| least.unsigned_abs() <= 6) {
                    let bound = program.within(slack, Some(least), None);
                    let bound = self.standardise(bound);
                    drop(self.establish(bound, 2 * WORK_FOR_A_CALL));
                }
            }
        }
    }
}
