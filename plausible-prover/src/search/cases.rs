//! Values worth running: those that break the claim in the model, and those that reach a branch
//! which random values would miss.

use super::Search;
use super::relaxation::{Relaxed, Solution, first_atom, relax};
use super::samples::{Distribution, schedule};
use crate::kernel::{Branch, Op, Program, Sort, Term, TextOp, Unfolding, Value};
use crate::problem::Input;
use crate::sorts::is_list;
use plausible_lean::{Arrange, CollectVec};

const SAMPLES: usize = 24;
pub(super) const MAX_CASES: usize = 48;
/// How many calls deep a branch is looked for.
pub(super) const MAX_CALLS: usize = 6;
const WORK_FOR_A_TARGET: u64 = 6_000;
pub(super) const WORK_FOR_ALL: u64 = 90_000;

#[derive(Default)]
pub(super) struct Explored {
    pub(super) cases: Vec<Vec<Input>>,
    /// Values of which the claim is false in the model.
    pub(super) counterexample: Option<Vec<(Term, Value)>>,
}

pub(super) fn input(program: &Program, sort: Sort, value: &Value) -> Input {
    let parts = |tree: &crate::kernel::Built| {
        let fields = program.variants(sort)[tree.variant].fields.iter().zip(&tree.fields);
        fields.map(|(field, value)| input(program, field.sort, value)).collect_vec()
    };
    match value {
        Value::Int(number) => Input::Int(*number),
        Value::Bool(truth) => Input::Bool(*truth),
        Value::Text(text) => Input::Text(text.to_string()),
        Value::Opaque => Input::Any,
        Value::Tree(tree) if !is_list(program, sort) => Input::Variant(tree.variant, parts(tree)),
        Value::Tree(tree) => {
            let mut parts = parts(tree);
            if let Some(Input::List(rest)) = parts.pop() {
                parts.extend(rest);
            }
            Input::List(parts)
        }
    }
}

/// Whether random values are unlikely to decide this test both ways.
pub(super) fn is_narrow(program: &Program, test: Term) -> bool {
    let node = program.node(test);
    match node.op {
        Op::Zero | Op::Ask(_) => true,
        Op::NonNegative => program.linear(node.args[0]).0.unsigned_abs() > 8,
        Op::Equal => program.sort(node.args[0]) == Sort::Text,
        _ => false,
    }
}

/// Looks for values under which the assumptions of a branch hold. It may be wrong about calls that
/// it could not unfold, so whatever it finds is only a suggestion.
struct Solver<'a, 'p> {
    branch: &'a mut Branch<'p>,
    limit: u64,
    axioms: Vec<Term>,
}

impl Solver<'_, '_> {
    fn suppose(&mut self, steps: usize, assume: impl FnOnce(&mut Branch<'_>)) -> Option<Solution> {
        let (mark, axioms) = (self.branch.mark(), self.axioms.len());
        assume(self.branch);
        self.branch.propagate();
        let found = self.solve(steps);
        if found.is_none() {
            self.branch.undo(mark);
            self.axioms.truncate(axioms);
        }
        found
    }

    fn either(&mut self, atom: Term, steps: usize) -> Option<Solution> {
        [true, false]
            .into_iter()
            .find_map(|truth| self.suppose(steps, |branch| branch.assume(atom, truth)))
    }

    /// Constructors with the fewest trees inside come first.
    fn any_variant(&mut self, tree: Term, steps: usize) -> Option<Solution> {
        let variants = self.branch.program.variants(self.branch.program.sort(tree));
        let mut order: Vec<usize> = (0..variants.len()).collect_vec();
        order.arrange_by_key(|&own| {
            variants[own].fields.iter().filter(|field| matches!(field.sort, Sort::Data(_))).count()
        });
        order
            .into_iter()
            .find_map(|variant| self.suppose(steps, |branch| branch.assume_variant(tree, variant)))
    }

    /// `steps` is how many more times it may take a tree apart, or unfold a call.
    fn solve(&mut self, steps: usize) -> Option<Solution> {
        if self.branch.absurd || self.branch.program.faulty || self.branch.program.work > self.limit
        {
            return None;
        }
        let live = self.branch.live_terms();
        let program = &*self.branch.program;
        let has_axiom = |term: &Term| {
            matches!(
                program.node(*term).op,
                Op::Wrap(..)
                    | Op::Quotient
                    | Op::Remainder
                    | Op::Ask(TextOp::Bytes | TextOp::Chars)
                    | Op::PowerOfTwo
            )
        };
        if let Some(term) =
            live.iter().copied().filter(has_axiom).find(|term| !self.axioms.contains(term))
        {
            self.axioms.push(term);
            let axiom = self.branch.program.axiom(term, 1);
            return self.suppose(steps, |branch| branch.assume(axiom, true));
        }
        let Relaxed::Solved(solution) = relax(self.branch)? else { return None };
        let program = &*self.branch.program;
        if let Some(&choice) = live.iter().rfind(|&&term| program.node(term).op == Op::If) {
            return self.either(first_atom(program, choice), steps);
        }
        for &term in &live {
            let node = program.node(term).clone();
            match node.op {
                Op::Is(_) | Op::Field(..)
                    if matches!(program.node(node.args[0]).op, Op::Var(_)) =>
                {
                    return self.any_variant(node.args[0], steps.checked_sub(1)?);
                }
                Op::Call(function) if program.unfolding(function) != Unfolding::Eager => {
                    let body = self.branch.program.unfold(function, &node.args);
                    if self.axioms.contains(&term) {
                        return None;
                    }
                    self.axioms.push(term);
                    return self.suppose(steps.checked_sub(1)?, |branch| {
                        branch.assume_definition(term, body)
                    });
                }
                Op::Call(function) => {
                    let tree = node.args[program.functions[function].decreasing?];
                    return self.any_variant(tree, steps.checked_sub(1)?);
                }
                _ => {}
            }
        }
        let Some((sum, ceiling)) = solution.fraction(self.branch.program) else {
            return Some(solution);
        };
        let at_least = self.branch.program.within(sum, Some(ceiling), None);
        self.either(at_least, steps.checked_sub(1)?)
    }

    /// A string with the parts and the length that the branch asks of this variable.
    fn text(&mut self, variable: Term, solution: &Solution) -> String {
        let (program, mut parts) =
            (&mut *self.branch.program, [String::new(), String::new(), String::new()]);
        for fact in self.branch.facts.iter().filter(|fact| fact.value == Term::TRUE) {
            let node = program.node(fact.term);
            if let (Op::Ask(question), &[own, part]) = (&node.op, &*node.args)
                && let (true, Op::Text(part)) = (own == variable, &program.node(part).op)
            {
                parts[usize::from(*question != TextOp::StartsWith)
                    + usize::from(*question == TextOp::EndsWith)]
                .push_str(part);
            }
        }
        let lengths = [TextOp::Bytes, TextOp::Chars]
            .map(|question| program.make(&Op::Ask(question), &[variable], Sort::Int));
        let length = lengths.into_iter().find_map(|length| {
            let length = self.branch.simplify(length);
            self.branch.program.as_int(length).or(solution.value_of(length))
        });
        let missing =
            (length.unwrap_or(0).clamp(0, 4_096) as usize).saturating_sub(parts.concat().len());
        parts[1].push_str(&"a".repeat(missing));
        parts.concat()
    }
}

impl Search<'_> {
    /// A claim that is false would cost the whole budget to fail on, so this comes before the proof.
    pub(super) fn explore(&mut self, goals: [Term; 2]) -> Explored {
        let (mut explored, started) = (Explored::default(), self.problem.program.work);
        let variables = self.problem.variables.clone();
        for row in 0..SAMPLES {
            let program = &self.problem.program;
            let sample = |(index, variable): (usize, &crate::Variable)| {
                let (size, distribution) = schedule(if row < 5 { row } else { row + index * 3 });
                (
                    variable.term,
                    self.sampler.value(
                        program,
                        program.sort(variable.term),
                        variable.range,
                        size,
                        distribution,
                    ),
                )
            };
            let values: Vec<(Term, Value)> = variables.iter().enumerate().map(sample).collect_vec();
            self.consider(values, goals, false, &mut explored);
        }
        let limit = self.problem.program.work + WORK_FOR_ALL;
        let mut targets = goals.map(|goal| self.problem.program.not(goal)).to_vec();
        let domains: Vec<Term> = variables.iter().map(|variable| variable.domain).collect_vec();
        let domains = self.problem.program.all(&domains);
        for branch in self.narrow_branches() {
            targets.push(self.problem.program.all(&[branch, domains]));
        }
        for target in targets {
            if self.problem.program.work > limit || explored.counterexample.is_some() {
                break;
            }
            if let Some(values) = self.satisfy(target) {
                self.consider(values, goals, true, &mut explored);
            }
        }
        self.budget += self.problem.program.work - started;
        explored
    }

    fn consider(
        &mut self,
        values: Vec<(Term, Value)>,
        goals: [Term; 2],
        is_wanted: bool,
        explored: &mut Explored,
    ) {
        if explored.counterexample.is_some() {
            return;
        }
        let [is_false, is_unsafe] =
            goals.map(|goal| self.evaluate(goal, values.iter()) == Some(Value::Bool(false)));
        let program = &self.problem.program;
        let case: Vec<Input> = values
            .iter()
            .map(|(term, value)| input(program, program.sort(*term), value))
            .collect_vec();
        let has_room = explored.cases.len() < if is_wanted { MAX_CASES } else { 2 };
        if is_false {
            explored.cases.insert(0, case);
            explored.counterexample = Some(values);
        } else if (is_wanted || is_unsafe) && has_room && !explored.cases.contains(&case) {
            explored.cases.push(case);
        }
    }

    /// For each narrow test that the claim reaches, when it is reached and true, and reached and false.
    fn narrow_branches(&mut self) -> Vec<Term> {
        let program = &mut self.problem.program;
        let (mut branches, mut entered) = (Vec::new(), Vec::new());
        // A body at its arguments, the path to it, and how many calls deep it is.
        let mut pending = std::collections::VecDeque::from([(self.truth, Term::TRUE, 0)]);
        while let Some((body, path, depth)) = pending.pop_front() {
            for term in program.subterms(&[body]) {
                let node = program.node(term).clone();
                let callee = if let Op::Call(function) = node.op { Some(function) } else { None };
                let callee = callee.filter(|own| depth < MAX_CALLS && !entered.contains(own));
                if branches.len() >= 2 * MAX_CASES
                    || (callee.is_none() && !is_narrow(program, term))
                {
                    continue;
                }
                let inner = program.path_to(term, body);
                let reached = program.all(&[path, inner]);
                if let Some(function) = callee {
                    entered.push(function);
                    pending.push_back((program.unfold(function, &node.args), reached, depth + 1));
                } else {
                    branches.extend(
                        [term, program.not(term)].map(|side| program.all(&[reached, side])),
                    );
                }
            }
        }
        program.faulty = false;
        branches
    }

    pub(super) fn satisfy(&mut self, target: Term) -> Option<Vec<(Term, Value)>> {
        let limit = self.problem.program.work + WORK_FOR_A_TARGET;
        let mut branch = Branch::new(&mut self.problem.program);
        branch.variables = self.measures.fixed;
        let mut solver = Solver { branch: &mut branch, limit, axioms: Vec::new() };
        let solution = [3, 6, 12]
            .into_iter()
            .find_map(|steps| solver.suppose(steps, |branch| branch.assume(target, true)));
        let shapes: Vec<Term> =
            self.problem.variables.iter().map(|own| solver.branch.simplify(own.term)).collect_vec();
        solver.branch.program.faulty = false;
        let (solution, mut leaves) = (solution?, Vec::new());
        for leaf in solver.branch.program.subterms(&shapes) {
            let node = solver.branch.program.node(leaf).clone();
            let value = match (&node.op, node.sort) {
                (Op::Var(_), Sort::Int) => Value::Int(solution.value_of(leaf).unwrap_or(0)),
                (Op::Var(_), Sort::Text) => Value::Text(solver.text(leaf, &solution).into()),
                (Op::Var(_), sort) => {
                    self.sampler.value(solver.branch.program, sort, None, 0, Distribution::Small)
                }
                _ => continue,
            };
            leaves.push((leaf, value));
        }
        let variables: Vec<Term> = self.problem.variables.iter().map(|own| own.term).collect_vec();
        variables
            .into_iter()
            .zip(shapes)
            .map(|(own, shape)| Some((own, self.evaluate(shape, leaves.iter())?)))
            .collect()
    }
}
