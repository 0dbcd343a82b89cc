//! Putting functions in forms that need simpler lemmas. Each form is proved equal to the old one.
//!
//! A function that always gives the same result becomes that result. A record that is threaded
//! through the recursion becomes its fields. A parameter that nothing reads is dropped, and so is an
//! accumulator: `write(t, out)` becomes `out + write(t)`.

use super::Search;
use super::definitions::inlined;
use crate::kernel::{Op, Program, Sort, Term, TextOp, Value};
use crate::problem::Safety;
use crate::sorts::{holds_itself, smallest};
use plausible_lean::CollectVec;

/// A new function: an old one at particular arguments, or one field of that.
struct Piece {
    function: usize,
    of: usize,
    /// The old function's arguments, over the new one's parameters.
    arguments: Vec<Term>,
    field: Option<usize>,
}

/// The new functions of a cycle, and each old one in terms of them.
#[derive(Default)]
struct Plan {
    pieces: Vec<Piece>,
    restated: Vec<(usize, Term)>,
}

/// What is passed for a parameter of an old function.
#[derive(Clone, Copy, PartialEq)]
enum Passing {
    Whole,
    Fields,
    Fixed(Term),
}

fn is_record(program: &Program, sort: Sort) -> bool {
    matches!(program.variants(sort), [only] if (1..=6).contains(&only.fields.len()))
        && !holds_itself(program, sort)
}

/// A value that has no text or opaque part, as a term.
fn literal(program: &mut Program, sort: Sort, value: &Value) -> Option<Term> {
    match value {
        Value::Bool(truth) => Some(Term::truth(*truth)),
        Value::Int(number) => Some(program.int(*number)),
        Value::Tree(tree) => {
            let fields = program.variants(sort)[tree.variant].fields.clone();
            let fields = fields.iter().zip(&tree.fields);
            let fields = fields.map(|(field, value)| literal(program, field.sort, value));
            let fields: Vec<Term> = fields.collect::<Option<_>>()?;
            Some(program.make(&Op::Build(tree.variant), &fields, sort))
        }
        Value::Text(_) | Value::Opaque => None,
    }
}

impl Search<'_> {
    /// Restates the functions of a cycle as far as it can. Returns the cycles that take its place.
    pub(super) fn restate(&mut self, cycle: &[usize]) -> Option<Vec<Vec<usize>>> {
        let planners = [Self::constants, Self::unpacked, Self::pruned, Self::unthreaded];
        planners.into_iter().find_map(|planner| {
            let plan = planner(self, cycle)?;
            let functions: Vec<usize> =
                plan.pieces.iter().map(|piece| piece.function).collect_vec();
            self.carry_out(plan).then(|| self.cycles_among(&functions))
        })
    }

    fn carry_out(&mut self, plan: Plan) -> bool {
        let mut bodies = Vec::new();
        for piece in &plan.pieces {
            let program = &mut self.problem.program;
            let old = program.parameters(piece.of);
            let pairs = old.into_iter().zip(piece.arguments.iter().copied()).collect_vec();
            let body = inlined(program, self.bodies[piece.of], &plan.restated);
            let body = program.substitute(body, &pairs);
            bodies
                .push((piece.function, piece.field.map_or(body, |at| program.field(0, at, body))));
        }
        if !self.define(&bodies) {
            return false;
        }
        let program = &mut self.problem.program;
        let rule = |&(function, body): &(usize, Term)| {
            let own = program.parameters(function);
            let call = program.call(function, &own);
            ([call, body], call)
        };
        let rules = plan.restated.iter().map(rule).collect_vec();
        if !self.adopt(&rules) {
            return false;
        }
        for (_, body) in &mut self.restated {
            *body = inlined(&mut self.problem.program, *body, &plan.restated);
        }
        self.restated.extend(&plan.restated);
        plan.pieces.iter().for_each(|piece| self.pass_on_advice(piece));
        self.refresh();
        true
    }

    fn pass_on_advice(&mut self, piece: &Piece) {
        let (program, advice) = (&mut self.problem.program, &mut self.problem.advice);
        let own = program.parameters(piece.function);
        let mut ranges = Vec::new();
        for (position, &argument) in piece.arguments.iter().enumerate() {
            let stated =
                advice.parameters.iter().find(|own| (own.0, own.1) == (piece.of, position));
            ranges.extend(stated.map(|stated| (argument, stated.2)));
            if let (Op::Build(_), [record]) =
                (&program.node(argument).op, program.variants(program.sort(argument)))
            {
                let fields = program.node(argument).args.iter().zip(&record.fields);
                let numbers = fields.filter(|(_, field)| field.sort == Sort::Int);
                ranges.extend(numbers.filter_map(|(&term, field)| Some((term, field.range?))));
            }
        }
        for (term, range) in ranges {
            let position = own.iter().position(|&parameter| parameter == term);
            advice.parameters.extend(position.map(|position| (piece.function, position, range)));
        }
        advice.built_in.extend(advice.built_in.contains(&piece.of).then_some(piece.function));
        if let Some(safety) = advice.safeties.iter().find(|own| own.function == piece.of) {
            let old = program.parameters(piece.of);
            let pairs = old.into_iter().zip(piece.arguments.iter().copied()).collect_vec();
            let results_fit = program.substitute(safety.results_fit, &pairs);
            advice.safeties.push(Safety { function: piece.function, results_fit });
        }
    }

    /// Declares a piece of `of`, and returns its call on the parameters of `of`.
    fn piece(
        &mut self,
        plan: &mut Plan,
        of: usize,
        passing: &[Passing],
        field: Option<usize>,
    ) -> Term {
        let program = &mut self.problem.program;
        let (mut passed, mut arguments) = (Vec::new(), Vec::new());
        let mut pass = |program: &mut Program, term: Term| {
            passed.push(term);
            program.var(passed.len() as u32 - 1, program.sort(term))
        };
        for (old, passing) in program.parameters(of).into_iter().zip(passing) {
            let sort = program.sort(old);
            arguments.push(match *passing {
                Passing::Whole => pass(program, old),
                Passing::Fixed(value) => value,
                Passing::Fields => {
                    let fields = (0..program.variants(sort)[0].fields.len()).map(|at| {
                        let field = program.field(0, at, old);
                        pass(program, field)
                    });
                    let fields: Vec<Term> = fields.collect_vec();
                    program.make(&Op::Build(0), &fields, sort)
                }
            });
        }
        let old = program.functions[of].clone();
        let field_of = |at: usize| &program.variants(old.result)[0].fields[at];
        let (name, result) = field.map(field_of).map_or((old.name.clone(), old.result), |own| {
            (format!("{}_{}", old.name, own.name), own.sort)
        });
        let sorts = passed.iter().map(|&term| program.sort(term)).collect_vec();
        let function = self.declare(&name, sorts, result);
        plan.pieces.push(Piece { function, of, arguments, field });
        self.problem.program.call(function, &passed)
    }

    fn constants(&mut self, cycle: &[usize]) -> Option<Plan> {
        let (program, mut restated) = (&mut self.problem.program, Vec::new());
        for &function in cycle {
            let sort = program.functions[function].result;
            let value = if self.problem.advice.is_safety(function) {
                Term::TRUE
            } else {
                let own = program.parameters(function);
                let least = own.iter().map(|&own| smallest(program, program.sort(own)));
                let least: Vec<Term> = least.collect_vec();
                let call = program.call(function, &least);
                let value = super::evaluated(program, &self.bodies, call)?;
                literal(program, sort, &value)?
            };
            restated.push((function, value));
        }
        let stays = |&(function, value): &(usize, Term)| {
            inlined(program, self.bodies[function], &restated) == value
        };
        restated.iter().all(stays).then(|| Plan { pieces: Vec::new(), restated })
    }

    fn unpacked(&mut self, cycle: &[usize]) -> Option<Plan> {
        let program = &self.problem.program;
        let passing = |&function: &usize| {
            let own = &program.functions[function];
            let each = own.parameters.iter().enumerate().map(|(position, &sort)| {
                let is_threaded =
                    self.measures.varies(function, position) && own.decreasing != Some(position);
                if is_threaded && is_record(program, sort) {
                    Passing::Fields
                } else {
                    Passing::Whole
                }
            });
            each.collect_vec()
        };
        let passings: Vec<Vec<Passing>> = cycle.iter().map(passing).collect_vec();
        let mut records = Vec::new();
        for (&function, passing) in cycle.iter().zip(&passings) {
            let sorts = program.functions[function].parameters.iter().zip(passing);
            records.extend(sorts.filter(|own| *own.1 == Passing::Fields).map(|own| *own.0));
        }
        records.first()?;
        let mut plan = Plan::default();
        for (&function, passing) in cycle.iter().zip(&passings) {
            let result = self.problem.program.functions[function].result;
            let body = if records.contains(&result) {
                let fields = 0..self.problem.program.variants(result)[0].fields.len();
                let fields = fields.map(|at| self.piece(&mut plan, function, passing, Some(at)));
                let fields: Vec<Term> = fields.collect_vec();
                self.problem.program.make(&Op::Build(0), &fields, result)
            } else {
                self.piece(&mut plan, function, passing, None)
            };
            plan.restated.push((function, body));
        }
        Some(plan)
    }

    /// For each function of the cycle and each parameter, whether the result may depend on it.
    fn parameters_read(&self, cycle: &[usize]) -> Vec<Vec<bool>> {
        let program = &self.problem.program;
        let unread = |&function: &usize| vec![false; program.functions[function].parameters.len()];
        let mut read: Vec<Vec<bool>> = cycle.iter().map(unread).collect_vec();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (at, &function) in cycle.iter().enumerate() {
                let mut needed = std::collections::BTreeSet::from([self.bodies[function]]);
                // A term is made after its arguments.
                while let Some(node) = needed.pop_last().map(|term| program.node(term)) {
                    let callee = cycle.iter().position(|&own| node.op == Op::Call(own));
                    let args = node.args.iter().enumerate();
                    let args = args.filter(|(at, _)| callee.is_none_or(|own| read[own][*at]));
                    needed.extend(args.map(|(_, &arg)| arg));
                    if let Op::Var(number) = node.op {
                        has_changed |= !std::mem::replace(&mut read[at][number as usize], true);
                    }
                }
            }
        }
        read
    }

    fn pruned(&mut self, cycle: &[usize]) -> Option<Plan> {
        let read = self.parameters_read(cycle);
        read.iter().flatten().find(|is_read| !**is_read)?;
        let mut plan = Plan::default();
        for (&function, read) in cycle.iter().zip(read) {
            let program = &mut self.problem.program;
            let sorts = program.functions[function].parameters.clone();
            let passing = sorts.into_iter().zip(read).map(|(sort, is_read)| {
                if is_read { Passing::Whole } else { Passing::Fixed(smallest(program, sort)) }
            });
            let passing: Vec<Passing> = passing.collect_vec();
            let body = self.piece(&mut plan, function, &passing, None);
            plan.restated.push((function, body));
        }
        Some(plan)
    }

    /// `a` and `b` added or joined, if their sort has such an operation.
    pub(super) fn joined(&mut self, a: Term, b: Term) -> Option<Term> {
        let sort = self.problem.program.sort(a);
        match sort {
            Sort::Int => Some(self.problem.program.sum(0, &[(a, 1), (b, 1)])),
            Sort::Text => Some(self.problem.program.make(&Op::Ask(TextOp::Concat), &[a, b], sort)),
            _ => self.append_for(sort).map(|append| self.problem.program.call(append, &[a, b])),
        }
    }

    /// The parameter that this function only adds to, and whether it ends up first.
    fn accumulator(&mut self, function: usize) -> Option<(usize, bool)> {
        let own = self.problem.program.functions[function].clone();
        let parameters = self.problem.program.parameters(function);
        let call = self.problem.program.call(function, &parameters);
        let mut choices = (0..parameters.len()).flat_map(|at| [(at, true), (at, false)]);
        choices.find(|&(position, is_first)| {
            if own.parameters[position] != own.result
                || own.decreasing == Some(position)
                || !self.measures.varies(function, position)
            {
                return false;
            }
            let (program, start) = (&mut self.problem.program, parameters[position]);
            let nothing = smallest(program, own.result);
            let added = program.substitute(call, &[(start, nothing)]);
            let [a, b] = if is_first { [start, added] } else { [added, start] };
            self.joined(a, b).is_some_and(|joined| self.seem_equal(call, joined))
        })
    }

    fn unthreaded(&mut self, cycle: &[usize]) -> Option<Plan> {
        let accumulators = cycle.iter().map(|&own| self.accumulator(own)).collect_vec();
        accumulators.iter().flatten().next()?;
        let mut plan = Plan::default();
        for (&function, accumulator) in cycle.iter().zip(accumulators) {
            let program = &mut self.problem.program;
            let parameters = program.parameters(function);
            let mut passing = vec![Passing::Whole; parameters.len()];
            if let Some((position, _)) = accumulator {
                passing[position] =
                    Passing::Fixed(smallest(program, program.sort(parameters[position])));
            }
            let added = self.piece(&mut plan, function, &passing, None);
            let body = match accumulator {
                None => added,
                Some((position, true)) => self.joined(parameters[position], added)?,
                Some((position, false)) => self.joined(added, parameters[position])?,
            };
            plan.restated.push((function, body));
        }
        Some(plan)
    }
}
