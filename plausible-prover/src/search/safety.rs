//! Lemmas that say when a function runs without overflow or panic.

use super::candidate::{Candidate, nested_calls, variables_of};
use super::sources::bounds::{self, Step};
use super::{Search, WORK, goal_candidate};
use crate::kernel::{Op, Program, Sort, Term};
use plausible_lean::{Arrange, CollectVec};

/// What a function may be safe under, weakest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Premise {
    Nothing,
    /// Its results fit their types, as is enough where numbers only grow.
    ResultsFit,
    /// Its arguments are within the bounds of the claim's languages.
    Small,
    /// Together they are within a few times those, as the results of other functions are.
    Roomy,
    /// Besides that, each accumulator has room for a step at every record.
    Headroom,
    /// The first accumulator has, and the results fit.
    HeadroomAndResults,
    Likeliest,
}

const PREMISES: [Premise; 6] = [
    Premise::Nothing,
    Premise::ResultsFit,
    Premise::Small,
    Premise::Roomy,
    Premise::Headroom,
    Premise::HeadroomAndResults,
];

impl Search<'_> {
    /// Tries each kind of premise for the functions that are not yet shown safe under a weaker one.
    pub(super) fn prove_safe(&mut self, goal: &Candidate, broadly: bool) -> Option<usize> {
        let (mut open, mut tried) = (self.measures.safeties.clone(), Vec::new());
        let kinds = if broadly { &PREMISES[..] } else { &[Premise::Likeliest] };
        for (turn, &kind) in kinds.iter().enumerate() {
            let mut guesses =
                open.iter().map(|&call| self.safety_candidate(call, kind)).collect_vec();
            let known = self.library.count();
            self.drop_dependents(&open, &mut guesses);
            let statements: Vec<Term> =
                guesses.iter().flatten().map(|own| own.statement).collect_vec();
            if !statements.iter().all(|statement| tried.contains(statement)) {
                self.admit(guesses.iter().flatten().cloned().collect_vec());
                tried.extend(statements);
            }
            let is_proved = |guess: &Candidate| self.library.has_proved(guess.statement);
            let mut is_settled = guesses.iter().map(|own| own.as_ref().is_some_and(is_proved));
            open.retain(|_| is_settled.next() == Some(false) || kind > Premise::ResultsFit);
            if self.library.count() > known && kind > Premise::ResultsFit
                || open.is_empty()
                || turn + 1 == kinds.len()
            {
                let proved = self.derive(goal);
                if proved.is_some() || open.is_empty() {
                    return proved;
                }
            }
        }
        None
    }

    /// A guess about a function is not worth a try if the one about another in its cycle is false.
    fn drop_dependents(&self, calls: &[Term], guesses: &mut [Option<Candidate>]) {
        let function = |call: &Term| self.problem.program.calls_in(*call).last().map(|own| own.0);
        let refuted = calls.iter().zip(&*guesses).filter(|(_, guess)| guess.is_none());
        let refuted = refuted.filter_map(|(call, _)| function(call));
        let doomed: Vec<usize> = refuted.flat_map(|own| self.graph.cycle(own)).collect_vec();
        for (call, guess) in calls.iter().zip(guesses) {
            guess.take_if(|_| function(call).is_some_and(|own| doomed.contains(&own)));
        }
    }

    /// The first operation that cannot be shown safe when all the others are ignored. If the claim
    /// is not safe even with none, a call is at fault, and only an operation inside one is named.
    pub(super) fn unsafe_operation(&mut self, safety: Term) -> Option<usize> {
        let operations =
            operations_in(&self.problem.program, &[&self.bodies[..], &[safety]].concat());
        let in_calls = operations_in(&self.problem.program, &self.bodies);
        let library = self.library.clone();
        let written = self.problem.program.functions.clone();
        self.budget = self.problem.program.work + WORK / 4;
        let mut fails_alone = |operation: Option<usize>| {
            for (index, function) in written.iter().enumerate() {
                self.problem.program.functions[index].body =
                    only_operation(&mut self.problem.program, function.body, operation);
            }
            let alone = only_operation(&mut self.problem.program, safety, operation);
            let goal = self.problem.goal(alone);
            let goal = goal_candidate(self.problem, goal);
            let is_safe = self.prove_safe(&goal, true).is_some();
            self.library = library.clone();
            !is_safe
        };
        let culprit = match operations.iter().find(|&&operation| fails_alone(Some(operation))) {
            Some(first) if !in_calls.contains(first) && fails_alone(None) => in_calls.first(),
            found => found.or(operations.first()),
        };
        self.problem.program.functions = written;
        culprit.copied()
    }

    fn safety_candidate(&mut self, call: Term, kind: Premise) -> Option<Candidate> {
        let root = nested_calls(&self.problem.program, call).1;
        let mut statement = call;
        if self.has_obligations(call) {
            let premise = self.premise(call, kind)?;
            statement = self.problem.program.implies(premise, call);
            statement = self.within_domains(statement, self.reads_fields(call));
            let has_numbers = variables_of(&self.problem.program, call).len() > 1;
            (!has_numbers || !self.is_refuted_at_extremes(root, statement)).then_some(())?;
        }
        Some(Candidate::new(&self.problem.program, root, statement, &[call], self.measures.fixed))
    }

    fn has_obligations(&self, call: Term) -> bool {
        !operations_in(&self.problem.program, &self.bodies_behind(call)).is_empty()
    }

    /// Whether arithmetic behind this call involves a field, and so may depend on its range.
    pub(super) fn reads_numbers(&self, call: Term) -> bool {
        let program = &self.problem.program;
        let is_number = |term: Term| {
            matches!(
                (&program.node(term).op, program.sort(term)),
                (Op::Field(..) | Op::Ask(_), Sort::Int)
            )
        };
        program.subterms(&self.bodies_behind(call)).into_iter().any(is_number)
    }

    /// The same, but for the lengths of strings, which have no range to suppose.
    pub(super) fn reads_fields(&self, call: Term) -> bool {
        let program = &self.problem.program;
        let is_number = |&term: &Term| {
            matches!((&program.node(term).op, program.sort(term)), (Op::Field(..), Sort::Int))
        };
        // Fields that are only compared with each other may be anything.
        let (mut computed, bodies) = (Vec::new(), self.bodies_behind(call));
        for node in program.subterms(&bodies).into_iter().map(|term| program.node(term)) {
            match node.op {
                Op::Obligation(_) => computed.push(node.args[0]),
                Op::If if guards_panic_by_range(program, &node.args) => computed.push(node.args[0]),
                Op::If if node.sort == Sort::Int => computed.extend(&node.args[1..]),
                Op::Call(_) | Op::Build(_) if node.sort != Sort::Bool => {
                    let sums = node
                        .args
                        .iter()
                        .filter(|&&arg| matches!(program.node(arg).op, Op::Sum(..)));
                    computed.extend(sums)
                }
                _ => {}
            }
        }
        if !matches!(program.node(call).op, Op::Call(own) if self.problem.advice.is_safety(own)) {
            return program.subterms(&bodies).iter().any(is_number);
        }
        let is_fold = |&term: &Term| {
            matches!((&program.node(term).op, program.sort(term)), (Op::Call(_), Sort::Int))
        };
        program
            .subterms(&computed)
            .iter()
            .any(|term| is_number(term) || is_fold(term) && self.reads_fields(*term))
    }

    fn bodies_behind(&self, call: Term) -> Vec<Term> {
        let program = &self.problem.program;
        let Op::Call(function) = program.node(call).op else { return Vec::new() };
        let reached = (0..program.functions.len())
            .filter(|&other| other == function || self.graph.reaches[function][other]);
        reached.map(|other| self.bodies[other]).collect_vec()
    }

    fn premise(&mut self, call: Term, kind: Premise) -> Option<Term> {
        let variables = variables_of(&self.problem.program, call);
        let mut accumulators = self.measures.ranges.clone();
        accumulators.retain(|(variable, _)| variables.contains(variable));
        accumulators.arrange();
        accumulators.dedup();
        let reads_numbers = self.reads_numbers(call);
        let (program, advice) = (&mut self.problem.program, &self.problem.advice);
        let Op::Call(function) = program.node(call).op else { return None };
        let advised = advice.safeties.iter().find(|safety| safety.function == function)?;
        let results_fit = program.at_arguments(advised.results_fit, call);
        // Each kind of size, added up over the arguments.
        let mut sizes: Vec<(Term, i128)> = Vec::new();
        let mut each = Vec::new();
        for &variable in &variables {
            let sort = program.sort(variable);
            for (kind, size) in advice.sizes.iter().filter(|size| size.0 == sort).enumerate() {
                let own = program.call(size.1, &[variable]);
                each.push(program.within(own, None, Some(size.2)));
                match sizes.get_mut(kind) {
                    Some((total, most)) => {
                        (*total, *most) =
                            (program.sum(0, &[(*total, 1), (own, 1)]), size.2.max(*most))
                    }
                    None => sizes.push((own, size.2)),
                }
            }
        }
        let small = program.all(&each);
        let stated = sizes.iter().map(|&(size, most)| {
            program.within(
                size,
                None,
                Some(most.saturating_mul(if most < 1 << 32 { 8 } else { 1 })),
            )
        });
        let stated: Vec<Term> = stated.collect_vec();
        let roomy = program.all(&stated);
        let if_threaded = if accumulators.is_empty() { Term::TRUE } else { results_fit };
        Some(match kind {
            Premise::Nothing => Term::TRUE,
            Premise::Likeliest
                if self.measures.has_nests && !reads_numbers && results_fit != Term::TRUE =>
            {
                results_fit
            }
            Premise::ResultsFit => results_fit,
            Premise::Small | Premise::Likeliest => program.all(&[small, if_threaded]),
            Premise::Roomy => program.all(&[roomy, if_threaded]),
            Premise::Headroom | Premise::HeadroomAndResults => {
                let step = self.accumulator_step(function);
                let program = &mut self.problem.program;
                let mut rooms = vec![roomy];
                for (accumulator, (low, high)) in accumulators {
                    let records = sizes.first()?.0;
                    let top = program.sum(0, &[(accumulator, 1), (records, step)]);
                    let bottom = program.sum(0, &[(accumulator, 1), (records, -step)]);
                    rooms.push(program.within(top, None, Some(high)));
                    rooms.push(program.within(bottom, Some(low).filter(|&low| low < 0), None));
                }
                if kind == Premise::HeadroomAndResults {
                    rooms.truncate(3);
                    rooms.push(results_fit);
                }
                program.all(&rooms)
            }
        })
    }

    /// The most that the folds behind a function move a number by for each record.
    fn accumulator_step(&mut self, function: usize) -> i128 {
        let program = &self.problem.program;
        let folds = (0..self.bodies.len()).filter(|&own| {
            self.graph.reaches[function][own] && program.functions[own].result == Sort::Int
        });
        let mut steps: Vec<Step> =
            folds.collect_vec().into_iter().map(|own| bounds::steps(self, own)[0]).collect_vec();
        let program = &self.problem.program;
        for own in self.graph.cycle(function) {
            for (_, call) in self.graph.recursive_calls(own) {
                let numbers =
                    program.node(call).args.iter().filter(|&&arg| program.sort(arg) == Sort::Int);
                steps.extend(numbers.map(|&next| bounds::step(program, next, &[])));
            }
        }
        steps.iter().map(|step| step.up.max(step.down)).fold(1, i128::max).min(1 << 64)
    }
}

/// The operations whose obligations these terms hold, in order.
pub(crate) fn operations_in(program: &Program, terms: &[Term]) -> Vec<usize> {
    let site = |term: Term| {
        if let Op::Obligation(site) = program.node(term).op { Some(site) } else { None }
    };
    let mut sites: Vec<usize> = program.subterms(terms).into_iter().filter_map(site).collect_vec();
    sites.arrange();
    sites.dedup();
    sites
}

/// `term` without the obligations of any operation but one.
pub(super) fn only_operation(program: &mut Program, term: Term, kept: Option<usize>) -> Term {
    let is_other = |&term: &Term| {
        matches!(program.node(term).op, Op::Obligation(site) if Some(site) != kept)
            && program.sort(term) == Sort::Bool
    };
    let dropped: Vec<(Term, Term)> = program
        .subterms(&[term])
        .into_iter()
        .filter(is_other)
        .map(|term| (term, Term::TRUE))
        .collect_vec();
    program.substitute(term, &dropped)
}

/// Whether this `if` compares one number with a constant, and panics on one side.
fn guards_panic_by_range(program: &Program, choice: &[Term]) -> bool {
    let panics = |&side: &Term| {
        let node = program.node(side);
        let first = if node.op == Op::If { program.node(node.args[0]) } else { node };
        matches!(first.op, Op::Obligation(_)) && first.args[0] == Term::FALSE
    };
    let is_between_numbers = |&part: &Term| {
        matches!(program.node(part).op, Op::Sum(..)) && program.node(part).args.len() > 1
    };
    choice[1..].iter().any(panics) && !program.subterms(&choice[..1]).iter().any(is_between_numbers)
}
