//! The search for a certificate. None of it is trusted: whatever it finds goes to the checker.
//!
//! It collects the measures that the claim reaches, guesses facts about them from samples, keeps
//! the guesses that prove each other by induction, and closes the claim from those. It starts with
//! the cheapest guesses and widens them only while the claim stays open.

mod candidate;
mod guess;
mod hull;
mod library;
mod measures;
mod recursion;
mod relaxation;
pub(crate) mod safety;
mod samples;
mod simplex;
mod table;
mod tableau;

use crate::evaluate::{Evaluator, Value};
use crate::kernel::{self, Branch, CallGraph, Certificate, Refusal, Sort, Term};
use crate::problem::{Decline, Problem, Settled};
use crate::words;
use candidate::{Candidate, spine, variables_of};
use guess::Level;
use library::{Library, Limits};
use measures::Measures;
use samples::{Sampler, schedule};

/// All the steps that one claim may take. docs/benchmarks.md gives what that is in time.
const WORK: u64 = 750_000;

/// Each stage: how far to guess, and whether to bring in the measures of the language's bounds.
const STAGES: [(Level, bool); 5] = [
    (Level::Equations, false),
    (Level::Pairs, false),
    (Level::Conditions, false),
    (Level::Conditions, true),
    (Level::Triples, true),
];

struct Search<'a> {
    problem: &'a mut Problem,
    graph: CallGraph,
    bodies: Vec<Term>,
    measures: Measures,
    sampler: Sampler,
    samples: Vec<((Term, usize), Value)>,
    /// The magnitudes at the ends of the fields' ranges, ascending.
    notable: Vec<i128>,
    factor_cap: i128,
    library: Library,
    /// The latest tables, and how many measures there were then.
    tables: (usize, Vec<table::Table>),
}

/// Looks for a proof, and has it checked.
///
/// # Errors
/// Says why there is none.
pub fn prove(problem: &mut Problem) -> Result<Settled, Decline> {
    let (Some(truth), Some(safety), false) =
        (problem.truth, problem.safety, problem.program.faulty)
    else {
        return Err(Decline::TooLarge);
    };
    let graph = CallGraph::new(&problem.program);
    let total = recursion::choose_decreasing(&mut problem.program, &graph)
        .map_err(|function| Refusal::MayNotTerminate { function });
    // Evaluating a function that is not total might never end.
    total
        .and_then(|()| kernel::check(&mut problem.program, &Certificate::default(), &[]))
        .map_err(|refusal| match refusal {
            Refusal::MayNotTerminate { function } => {
                Decline::NotStructural(problem.program.functions[function].name.clone())
            }
            other => Decline::Refused(other),
        })?;
    let goals = [truth, safety].map(|conclusion| problem.goal(conclusion));
    if problem.program.faulty {
        return Err(Decline::TooLarge);
    }
    let mut search = Search::new(problem, graph, truth);
    search.try_to_refute(goals[0])?;
    let (proved, open) = search.run(truth, safety, goals)?;
    let (certificate, goals) =
        (search.library.certificate(&proved), goals[..proved.len()].to_vec());
    kernel::check(&mut problem.program, &certificate, &goals).map_err(Decline::Refused)?;
    let sketch = words::sketch(problem, &certificate, &goals);
    Ok(Settled { certificate, goals, open, sketch })
}

impl<'a> Search<'a> {
    fn new(problem: &'a mut Problem, graph: CallGraph, truth: Term) -> Search<'a> {
        let program = &mut problem.program;
        program.work = 0;
        let bodies: Vec<Term> = program.functions.iter().map(|function| function.body).collect();
        let is_domain =
            |index: &usize| problem.advice.domains.iter().any(|domain| domain.1 == *index);
        let own: Vec<Term> = (0..bodies.len())
            .filter(|index| !is_domain(index) && !problem.advice.is_safety(*index))
            .map(|index| bodies[index])
            .chain([truth])
            .collect();
        let fields =
            program.data.iter().flat_map(|data| &data.variants).flat_map(|variant| &variant.fields);
        let ranges = fields.filter(|field| field.sort == Sort::Int).filter_map(|field| field.range);
        let mut notable: Vec<i128> = ranges
            .flat_map(|(low, high)| [low.saturating_abs(), high.saturating_abs()])
            .filter(|end| (2..=1 << 64).contains(end))
            .collect();
        notable.sort_unstable();
        notable.dedup();
        Search {
            measures: Measures::new(
                problem.variables.len() as u32,
                recursion::varying_parameters(program, &graph),
            ),
            sampler: Sampler::new(program, &own),
            factor_cap: notable.iter().copied().rfind(|&end| end <= 1 << 32).unwrap_or(1),
            library: Library::new(&graph, &problem.advice),
            problem,
            graph,
            bodies,
            samples: Vec::new(),
            notable,
            tables: Default::default(),
        }
    }

    fn limits(&self) -> Limits {
        Limits { factor_cap: self.factor_cap, work: WORK }
    }

    /// The indices of the goals that were proved, and the operation that keeps the second open.
    fn run(
        &mut self,
        truth: Term,
        safety: Term,
        goals: [Term; 2],
    ) -> Result<(Vec<usize>, Option<usize>), Decline> {
        let [true_goal, safe_goal] = goals.map(|goal| self.as_candidate(goal));
        let (limits, mut settled, own_hypotheses) =
            (self.limits(), None, self.own_hypotheses(truth));
        self.reach(&[truth, safety]);
        let folds = self.measures.folds_over_results(&self.problem.program);
        self.measures.measure_results(&mut self.problem.program, &self.problem.advice, &folds);
        let mut counted = 0;
        for (stage, (level, with_bounds)) in STAGES.into_iter().enumerate() {
            if with_bounds {
                self.reach(&self.problem.bounds.clone());
            }
            if settled.is_some() {
                let sizes: Vec<_> =
                    self.problem.advice.sizes.iter().map(|size| (size.0, size.1)).collect();
                self.measures.measure_results(
                    &mut self.problem.program,
                    &self.problem.advice,
                    &sizes,
                );
            }
            if stage == 1 {
                self.measures.measure_results(
                    &mut self.problem.program,
                    &self.problem.advice,
                    &self.problem.advice.domains,
                );
            }
            let is_repeat = std::mem::replace(&mut counted, self.measures.all.len()) == counted
                && stage > 0
                && STAGES[stage - 1].0 == level;
            if is_repeat || self.problem.program.work > WORK {
                continue;
            }
            let mut guesses = self.guesses(level);
            guesses.extend(
                own_hypotheses
                    .iter()
                    .filter(|_| settled.is_none() && level == Level::Conditions)
                    .cloned(),
            );
            // The claim is tried as its own hypothesis after the guesses, which it can lean on.
            for guesses in [guesses, own_hypotheses.clone()]
                .into_iter()
                .take(if settled.is_some() { 1 } else { 2 })
            {
                let known = self.library.statements().count();
                self.library.admit(&mut self.problem.program, guesses, limits);
                if settled.is_none() && (self.library.statements().count() > known || stage == 0) {
                    settled = self.library.conclude(&mut self.problem.program, &true_goal, limits);
                }
                if settled.is_some() {
                    break;
                }
            }
            if let Some(settled) = settled
                && let Some(safe) = self.prove_safe(&safe_goal, stage > 0)
            {
                return Ok((vec![settled, safe], None));
            }
        }
        match settled {
            Some(settled) => Ok((vec![settled], Some(self.unsafe_operation(safety)))),
            None => Err(self.open_case(&own_hypotheses)),
        }
    }

    /// Adds the measures of these formulas, and the sizes of the trees that safety is about.
    fn reach(&mut self, formulas: &[Term]) {
        let Problem { program, advice, .. } = &mut *self.problem;
        formulas.iter().for_each(|&formula| self.measures.reach(program, advice, formula));
        for call in self.measures.safeties.clone() {
            let root = spine(program, call).1;
            for size in advice
                .sizes
                .iter()
                .filter(|size| size.0 == program.sort(root))
                .copied()
                .collect::<Vec<_>>()
            {
                let size = program.call(size.1, &[root]);
                self.measures.reach(program, advice, size);
            }
        }
    }

    fn guesses(&mut self, level: Level) -> Vec<Candidate> {
        let (measured, mut tables) = std::mem::take(&mut self.tables);
        if measured != self.measures.all.len() {
            tables = self
                .measures
                .sorts(&self.problem.program)
                .into_iter()
                .map(|sort| self.table(sort))
                .collect();
        }
        let guesses = tables.iter().flat_map(|table| guess::guess(self, table, level)).collect();
        self.tables = (self.measures.all.len(), tables);
        guesses
    }

    fn as_candidate(&mut self, goal: Term) -> Candidate {
        let first = self.problem.variables.first().map(|variable| variable.term);
        let root = first.unwrap_or_else(|| self.problem.program.var(0, Sort::Bool));
        let mut candidate = Candidate::new(&self.problem.program, root, goal, &[], 0);
        // Lemmas mention the claim's variables, even those that this goal does not.
        let missing: Vec<Term> = self
            .problem
            .variables
            .iter()
            .map(|variable| variable.term)
            .filter(|term| !candidate.variables.contains(term))
            .collect();
        candidate.variables.extend(missing);
        candidate
    }

    /// The claim itself as a hypothesis about each of its trees, with and without the domains.
    fn own_hypotheses(&mut self, truth: Term) -> Vec<Candidate> {
        let truth = Branch::new(&mut self.problem.program).simplify(truth);
        let mut statements = vec![truth, self.within_domains(truth, true)];
        statements.dedup();
        let program = &self.problem.program;
        let about = program.subterms(&[truth]);
        let pairs =
            self.problem.variables.iter().flat_map(|variable| {
                statements.iter().map(|&statement| (variable.term, statement))
            });
        pairs
            .map(|(root, statement)| {
                Candidate::new(program, root, statement, &about, self.measures.fixed)
            })
            .filter(Candidate::has_triggers)
            .collect()
    }

    fn prove_safe(&mut self, goal: &Candidate, broadly: bool) -> Option<usize> {
        let limits = self.limits();
        for broadly in [false, true].into_iter().filter(|&wide| broadly || !wide) {
            let guesses = self.safety_candidates(broadly);
            self.library.admit(&mut self.problem.program, guesses, limits);
            if let Some(index) = self.library.conclude(&mut self.problem.program, goal, limits) {
                return Some(index);
            }
        }

        None
    }

    /// The first operation that cannot be shown safe when all the others are ignored.
    fn unsafe_operation(&mut self, safety: Term) -> usize {
        let operations =
            safety::operations_in(&self.problem.program, &[&self.bodies[..], &[safety]].concat());
        let library = self.library.clone();
        self.problem.program.work = self.problem.program.work.min(WORK * 3 / 4);
        let culprit = operations.iter().copied().find(|&operation| {
            for (index, &body) in self.bodies.iter().enumerate() {
                self.problem.program.functions[index].body =
                    safety::only_operation(&mut self.problem.program, body, operation);
            }
            let alone = safety::only_operation(&mut self.problem.program, safety, operation);
            let goal = self.problem.goal(alone);
            let goal = self.as_candidate(goal);
            let is_safe = self.prove_safe(&goal, true).is_some();
            self.library = library.clone();
            !is_safe
        });
        self.problem
            .program
            .functions
            .iter_mut()
            .zip(&self.bodies)
            .for_each(|(function, &body)| function.body = body);
        culprit.or(operations.first().copied()).unwrap_or(0)
    }

    /// A claim that is false of a sample would cost the whole budget to fail on.
    fn try_to_refute(&mut self, goal: Term) -> Result<(), Decline> {
        for row in 0..24 {
            let variables = self.problem.variables.clone();
            let sample = |(index, variable): (usize, &crate::Variable)| {
                let (size, mood) = schedule(if row < 5 { row } else { row + index * 3 });
                (
                    variable.term,
                    self.sampler.value(
                        &self.problem.program,
                        self.problem.program.sort(variable.term),
                        variable.range,
                        size,
                        mood,
                    ),
                )
            };
            let values: Vec<(Term, Value)> = variables.iter().enumerate().map(sample).collect();
            if self.evaluate(goal, values.iter()) == Some(Value::Bool(false)) {
                return Err(words::false_case(self.problem, &values));
            }
        }
        Ok(())
    }

    fn open_case(&self, own_hypotheses: &[Candidate]) -> Decline {
        let case = own_hypotheses.iter().rev().find_map(|own| {
            let (_, variant) = self
                .library
                .open_cases
                .iter()
                .rfind(|(statement, _)| *statement == own.statement)?;
            Some((self.problem.program.sort(own.variables[0]), *variant))
        });
        words::open_case(self.problem, case, self.library.statements())
    }

    fn evaluate<'v>(
        &mut self,
        term: Term,
        values: impl Iterator<Item = &'v (Term, Value)>,
    ) -> Option<Value> {
        const FUEL: u64 = 5_000;
        let program = &mut self.problem.program;
        let mut by_number = Vec::new();
        for (variable, value) in values {
            let number = program.node(*variable).variables as usize - 1;
            by_number.resize(by_number.len().max(number + 1), Value::Opaque);
            by_number[number] = value.clone();
        }
        let mut evaluator = Evaluator {
            nodes: &program.nodes,
            bodies: &self.bodies,
            fuel: if program.work > WORK { 0 } else { FUEL },
        };
        let value = evaluator.evaluate(term, &by_number);
        program.work += 1 + (FUEL - evaluator.fuel) / 4;
        value
    }

    fn range(&self, variable: Term) -> Option<(i128, i128)> {
        let own = self
            .problem
            .variables
            .iter()
            .find(|own| own.term == variable)
            .and_then(|own| own.range);
        own.or_else(|| {
            self.measures.ranges.iter().find(|(own, _)| *own == variable).map(|(_, range)| *range)
        })
    }

    /// What a lemma may suppose of a variable. An accumulator's upper end is left out, since the
    /// integers go past it.
    fn domain(&mut self, variable: Term) -> Term {
        let sort = self.problem.program.sort(variable);
        if let Some(&(_, function)) =
            self.problem.advice.domains.iter().find(|domain| domain.0 == sort)
        {
            return self.problem.program.call(function, &[variable]);
        }
        let range = self.range(variable).filter(|_| sort == Sort::Int);
        let is_fixed = self.problem.program.node(variable).variables <= self.measures.fixed;
        let (low, high) = (
            range.map(|range| range.0).filter(|&low| is_fixed || low == 0),
            range.map(|range| range.1).filter(|_| is_fixed),
        );
        self.problem.program.within(variable, low, high)
    }

    fn within_domains(&mut self, statement: Term, trees_too: bool) -> Term {
        let mut variables = variables_of(&self.problem.program, statement);
        variables.retain(|&variable| trees_too || self.problem.program.sort(variable) == Sort::Int);
        let domains: Vec<Term> =
            variables.into_iter().map(|variable| self.domain(variable)).collect();
        let domains = self.problem.program.all(&domains);
        self.problem.program.implies(domains, statement)
    }

    /// Whether a guess may have this constant. Any other is an accident of the samples.
    fn is_likely_constant(&self, value: i128) -> bool {
        value.unsigned_abs() <= 2
            || self.sampler.numbers.iter().any(|number| number.abs_diff(value) <= 1)
    }

    fn is_notable(&self, value: i128) -> bool {
        self.notable.contains(&value.saturating_abs())
    }

    /// A round number from `value` up: the end of a range, or else a power of two well above it.
    fn notable_from(&self, value: i128) -> Option<i128> {
        let end =
            self.notable.iter().copied().find(|&end| end >= value).filter(|&end| end / 8 <= value);
        // The two ends of a signed type differ by one, and the larger serves for both.
        let end = end.map(|end| if self.is_notable(end + 1) { end + 1 } else { end });
        end.or_else(|| {
            [4, 8, 20, 36, 40, 68].into_iter().map(|bits| 1 << bits).find(|power| *power >= value)
        })
    }
}
