//! The search for a certificate. None of it is trusted: whatever it finds goes to the checker.
//!
//! It shows that the functions terminate, looks for a counterexample, and then has its sources
//! guess and prove lemmas until the claim follows from them or the budget is spent.

mod aim;
mod candidate;
mod cases;
mod citations;
mod conjecture;
mod definitions;
mod domains;
mod generalise;
mod guess;
mod hull;
mod instances;
mod library;
mod lifts;
mod matching;
mod measures;
mod recursion;
mod relaxation;
mod restate;
pub(crate) mod safety;
mod samples;
mod sequences;
mod simplex;
mod sources;
mod table;
mod tableau;
mod termination;
mod tester;

use crate::kernel::{
    Branch, CallGraph, Certificate, Evaluator, Op, Program, Sort, Term, Unfolding, Value,
};
use crate::problem::{Decline, Finding, Problem};
use crate::words;
pub(crate) use aim::aim;
use candidate::{Candidate, nested_calls};
pub(crate) use citations::lemmas_used;
pub(crate) use library::Stuck;
use library::{Library, Limits};
use measures::Measures;
use plausible_lean::{Arrange, CollectVec};
use samples::Sampler;
use sources::Sources;
use std::collections::{BTreeMap, HashMap};
use tester::Tester;

/// The steps for each unit of effort. docs/benchmarks.md gives what that is in time.
const WORK: u64 = 750_000;
const WORK_FOR_A_GOAL: u64 = 25_000;
const WORK_FOR_A_GUESS: u64 = 40_000;

struct Search<'a> {
    problem: &'a mut Problem,
    graph: CallGraph,
    /// The functions' bodies, with the restated ones put in. `graph` is of these.
    bodies: Vec<Term>,
    /// Functions, each with the simpler term over its parameters that it was proved to equal.
    restated: Vec<(usize, Term)>,
    /// The functions that join two lists.
    appends: Vec<usize>,
    /// The functions that have a rule for joined lists.
    distributing: Vec<usize>,
    /// The functions that such a rule was sought for.
    studied: Vec<usize>,
    measures: Measures,
    sampler: Sampler,
    tester: Tester,
    /// Fewer samples, which refute most guesses for less.
    quick_tester: Tester,
    /// For the tables of each sort, samples that reach the ends of the ranges.
    table_testers: BTreeMap<Sort, Tester>,
    /// The magnitudes at the ends of the fields' ranges, ascending.
    notable: Vec<i128>,
    factor_cap: i128,
    library: Library,
    /// The count of steps at which to stop.
    budget: u64,
    /// The claim without its premises.
    truth: Term,
    /// What is being proved: the claim, and once it `is_true`, its safety.
    goal: Candidate,
    is_true: bool,
    /// Set by a source after whose turn the goal should be tried at once.
    is_due: bool,
    is_last_chance: bool,
    /// The goal that was last tried, how many lemmas there were, and whether that was the last chance.
    last_attempt: Option<(Term, usize, bool)>,
    /// The goal's place among the lemmas.
    concluded: Option<usize>,
    /// Whether a formula followed at once from so many lemmas.
    derived: HashMap<(Term, usize), bool>,
    generalised: Vec<Vec<(Term, Term)>>,
    /// Where the induction on the claim itself last stopped.
    open_goal: Option<Stuck>,
    /// The user's lemmas that were not proved, each with the reason.
    hints: Vec<String>,
}

/// `goals` are the problem's truth and safety, with their premises.
pub(crate) fn find(problem: &mut Problem, goals: [Term; 2]) -> Finding {
    let mut search = Search::new(problem, goals[0]);
    let total = search.prepare();
    let explored = search.explore(goals);
    let proof = match explored.counterexample {
        Some(values) => Err(words::false_case(search.problem, &values)),
        None => total.and_then(|()| search.run(goals)),
    };
    Finding { proof, cases: explored.cases }
}

impl<'a> Search<'a> {
    fn new(problem: &'a mut Problem, goal: Term) -> Search<'a> {
        let truth = problem.truth.unwrap_or(goal);
        let graph = CallGraph::new(&problem.program);
        let program = &mut problem.program;
        program.work = 0;
        let bodies: Vec<Term> =
            program.functions.iter().map(|function| function.body).collect_vec();
        let is_domain =
            |index: &usize| problem.advice.domains.iter().any(|domain| domain.1 == *index);
        let own: Vec<Term> = (0..bodies.len())
            .filter(|index| !is_domain(index) && !problem.advice.is_safety(*index))
            .map(|index| bodies[index])
            .chain([truth])
            .collect_vec();
        let fields =
            program.data.iter().flat_map(|data| &data.variants).flat_map(|variant| &variant.fields);
        let ranges = fields.filter(|field| field.sort == Sort::Int).filter_map(|field| field.range);
        let mut notable: Vec<i128> = ranges
            .flat_map(|(low, high)| [low.saturating_abs(), high.saturating_abs()])
            .filter(|end| (2..=1 << 64).contains(end))
            .collect_vec();
        notable.arrange();
        notable.dedup();
        let sampler = Sampler::new(program, &own);
        let mut search = Search {
            measures: Measures::new(problem.variables.len() as u32),
            tester: Tester::new(&sampler, 64, 1_200),
            quick_tester: Tester::new(&sampler, 28, 1_200),
            restated: Vec::new(),
            appends: Vec::new(),
            studied: Vec::new(),
            distributing: Vec::new(),
            factor_cap: notable.iter().copied().rfind(|&end| end <= 1 << 32).unwrap_or(1),
            library: Library::default(),
            budget: WORK * u64::from(problem.effort.max(1)),
            goal: goal_candidate(problem, goal),
            is_true: false,
            is_due: false,
            is_last_chance: false,
            last_attempt: None,
            concluded: None,
            table_testers: BTreeMap::new(),
            derived: HashMap::new(),
            generalised: Vec::new(),
            open_goal: None,
            hints: Vec::new(),
            problem,
            graph,
            bodies,
            sampler,
            notable,
            truth,
        };
        search.refresh();
        search
    }

    /// Returns the cycles of calls, each after those that it calls.
    fn plan_unfoldings(&mut self) -> Vec<Vec<usize>> {
        let functions: Vec<usize> = (0..self.bodies.len()).collect_vec();
        let cycles = self.cycles_among(&functions);
        self.problem.program.unfolding = vec![Unfolding::Eager; functions.len()];
        self.problem.program.functions.iter_mut().for_each(|function| function.decreasing = None);
        self.choose_unfoldings(&cycles);
        cycles
    }

    /// Shows that each function terminates, restates it, and learns its laws, after those that it calls.
    fn prepare(&mut self) -> Result<(), Decline> {
        let cycles = self.plan_unfoldings();
        self.find_appends();
        let is_used = self.functions_used();
        for cycle in cycles {
            if !self.show_total(&cycle) {
                let own = cycle.iter().find(|&&function| !self.problem.advice.is_safety(function));
                let name = &self.problem.program.functions[*own.unwrap_or(&cycle[0])].name;
                return Err(Decline::MayNotTerminate(name.clone()));
            }
            let mut pending = self.cycles_among(&cycle);
            pending.retain(|cycle| is_used[cycle[0]]);
            pending.reverse();
            while let Some(cycle) = pending.pop() {
                match self.restate(&cycle) {
                    Some(simpler) => pending.extend(simpler.into_iter().rev()),
                    None => cycle.into_iter().for_each(|function| self.learn_laws(function)),
                }
            }
        }
        self.truth = self.restated(self.truth);
        for at in 0..self.problem.advice.safeties.len() {
            self.problem.advice.safeties[at].results_fit =
                self.restated(self.problem.advice.safeties[at].results_fit);
        }
        Ok(())
    }

    /// For each function, whether the claim or a lemma of the user's may call it.
    fn functions_used(&self) -> Vec<bool> {
        let Problem { program, variables, bounds, truth, safety, lemmas, .. } = &*self.problem;
        let domains = variables.iter().map(|variable| &variable.domain);
        let hints = lemmas.iter().map(|hint| &hint.statement);
        let formulas = domains.chain(hints).chain(bounds).chain(truth).chain(safety);
        let called = formulas.flat_map(|&formula| program.calls_in(formula)).collect_vec();
        let is_used =
            |own| called.iter().any(|call| call.0 == own || self.graph.reaches[call.0][own]);
        (0..self.bodies.len()).map(is_used).collect_vec()
    }

    fn effort(&self) -> u64 {
        self.problem.effort.max(1).into()
    }

    fn is_spent(&self) -> bool {
        self.problem.program.work > self.budget
    }

    /// Makes sure of so many more steps.
    fn reserve(&mut self, work: u64) {
        self.budget = self.budget.max(self.problem.program.work + work);
    }

    /// `each` is the most for one attempt at one lemma.
    fn limits(&self, each: u64) -> Limits {
        Limits { factor_cap: self.factor_cap, work: self.budget, each, layers: 8 }
    }

    /// The certificate, and the operation to blame if it leaves safety open.
    fn run(&mut self, goals: [Term; 2]) -> Result<(Certificate, Option<usize>), Decline> {
        let safety = self.problem.safety.unwrap_or(goals[1]);
        let safety = self.restated(safety);
        self.reach(&[self.truth, safety]);
        self.lift_measures();
        let folds = self.measures.folds_over_results(&self.problem.program);
        self.measures.measure_results(&mut self.problem.program, &self.problem.advice, &folds);
        let mut sources = Sources::new();
        self.prove_hints(&mut sources);

        let forms = self.forms(self.truth, goals[0]);
        let Some(is_true) = self.pursue(&mut sources, &forms, Search::conclude) else {
            return Err(words::open_case(self.problem, self.open_goal.as_ref(), &self.hints));
        };
        (self.goal, self.is_true, self.concluded) =
            (goal_candidate(self.problem, goals[1]), true, None);
        self.reserve(WORK / 3);
        let goal = self.goal.clone();
        let is_safe = self.prove_safe(&goal, false).or_else(|| {
            self.lift_advice();
            self.reach(&[safety]);
            let forms = self.forms(safety, goals[1]);
            self.pursue(&mut sources, &forms, |search| search.prove_safe(&goal, true))
        });
        let suspect = if is_safe.is_some() { None } else { self.unsafe_operation(safety) };
        let proved: Vec<usize> = [is_true].into_iter().chain(is_safe).collect_vec();
        Ok((self.library.certificate(&self.problem.program, &proved), suspect))
    }

    /// Runs the sources until `attempt` succeeds. It is made when there are new lemmas, but not so
    /// often that it takes most of the budget.
    fn pursue(
        &mut self,
        sources: &mut Sources,
        forms: &[Term],
        attempt: impl Fn(&mut Self) -> Option<usize>,
    ) -> Option<usize> {
        sources.aim(self, forms);
        let (mut known, mut due, mut is_over) =
            (self.is_true.then(|| self.library.count()), 0, false);
        loop {
            let started = self.problem.program.work;
            let is_near = std::mem::take(&mut self.is_due)
                || forms.iter().any(|&form| self.library.has_proved(form));
            if is_over || known != Some(self.library.count()) && (started >= due || is_near) {
                self.is_last_chance = is_over;
                self.reserve(if is_over { 2 * WORK_FOR_A_GOAL } else { 0 });
                let proved = attempt(self);
                self.is_last_chance = false;
                if proved.is_some() {
                    return proved;
                }
                known = Some(self.library.count());
                due = self.problem.program.work + 2 * (self.problem.program.work - started);
            }
            if is_over || self.concluded.is_some() {
                return self.concluded;
            }
            is_over = self.is_spent() || !sources.advance(self);
        }
    }

    /// A formula with more and more of its premises, as far as the samples bear it out.
    fn forms(&mut self, bare: Term, whole: Term) -> Vec<Term> {
        let mut forms = Vec::new();
        for form in [bare, self.within_domains(bare, true), whole] {
            let program = &mut self.problem.program;
            let form = Branch::new(program).simplify(form);
            if !forms.contains(&form) && self.tester.truth(program, form)[1] == 0 {
                forms.push(form);
            }
        }
        forms
    }

    /// Each lemma of the user's gets an equal part of two thirds of the budget.
    fn prove_hints(&mut self, sources: &mut Sources) {
        let (budget, goal, truth) = (self.budget, self.goal.clone(), self.truth);
        let share = budget * 2 / 3 / self.problem.lemmas.len().max(1) as u64;
        for hint in self.problem.lemmas.clone() {
            let program = &mut self.problem.program;
            let domains: Vec<Term> =
                hint.variables.iter().map(|variable| variable.domain).collect_vec();
            let domains = program.all(&domains);
            let whole = program.implies(domains, hint.statement);
            let (bare, whole) = (self.standardise(hint.statement), self.standardise(whole));
            let mut forms = vec![bare, whole];
            forms.dedup();
            forms.retain(|&form| self.tester.truth(&mut self.problem.program, form)[1] == 0);
            self.reach(&[bare]);
            self.budget = self.problem.program.work + share;
            (self.goal, self.truth, self.concluded) = (self.law(whole, None), bare, None);
            if forms.is_empty() || self.pursue(sources, &forms, Search::conclude).is_none() {
                let fault = if forms.is_empty() { "is false" } else { "was not proven" };
                self.hints.push(format!("the lemma `{}` {fault}", hint.name));
            }
        }
        (self.budget, self.goal, self.truth) = (budget, goal, truth);
        (self.concluded, self.open_goal) = (None, None);
        self.reserve(budget / 3);
    }

    /// The goal's place among the lemmas, if it follows from them.
    fn conclude(&mut self) -> Option<usize> {
        let goal = self.goal.clone();
        self.concluded = self.concluded.or_else(|| self.derive(&goal));
        self.concluded
    }

    /// A goal that follows at all usually does so at once, so only the last attempt is a long one.
    fn derive(&mut self, goal: &Candidate) -> Option<usize> {
        let most = WORK_FOR_A_GOAL * self.effort().min(4);
        let each = if self.is_last_chance { most } else { self.patience(most) / 2 };
        let limits = self.limits(each);
        let attempt = (goal.statement, self.library.count(), self.is_last_chance);
        let is_new = self.last_attempt.replace(attempt) != Some(attempt);
        is_new.then(|| self.library.conclude(&mut self.problem.program, goal, limits))?
    }

    /// The steps for one attempt. Most proofs are short and most failures long, so it starts small,
    /// and grows with the steps spent.
    fn patience(&self, most: u64) -> u64 {
        let least = if self.is_true { 7_000 } else { 4_000 };
        (self.problem.program.work / 40).max(least).min(most)
    }

    /// Keeps the guesses that prove each other.
    fn admit(&mut self, guesses: Vec<Candidate>) {
        let most = WORK_FOR_A_GUESS / if self.is_about_numbers() { 1 } else { 3 };
        let limits = self.limits(self.patience(most));
        self.library.admit(&mut self.problem.program, guesses, limits);
    }

    fn note_open_goal(&mut self, statement: Term, stuck: Option<&Stuck>) {
        if self.open_goal.as_ref().is_none_or(|known| known.statement == statement) {
            self.open_goal = stuck.cloned();
        }
    }

    fn has_generalised(&mut self, stuck: &Stuck) -> bool {
        let is_known = self.generalised.contains(&stuck.facts);
        self.generalised.extend((!is_known).then(|| stuck.facts.clone()));
        is_known
    }

    /// The recursive functions that the claim's truth depends on.
    fn recursive_functions(&self) -> Vec<usize> {
        let (calls, reaches) = (self.problem.program.calls_in(self.truth), &self.graph.reaches);
        let is_reached = |own: usize| calls.iter().any(|&(callee, _)| reaches[callee][own]);
        (0..reaches.len()).filter(|&own| reaches[own][own] && is_reached(own)).collect_vec()
    }

    /// Whether some recursive function of the claim gives a number, or a record with one.
    fn is_about_numbers(&self) -> bool {
        let program = &self.problem.program;
        let is_number = |term: &Term| {
            matches!(program.node(*term).op, Op::Sum(..)) && !program.node(*term).args.is_empty()
        };
        let computes = |own: usize| {
            let function = &program.functions[own];
            function.result == Sort::Int
                || (function.result != Sort::Bool
                    && program
                        .subterms(&[function.body])
                        .iter()
                        .any(|term| is_number(term) && !program.calls_in(*term).is_empty()))
        };
        self.is_true || self.recursive_functions().into_iter().any(computes)
    }

    /// Adds the measures of these formulas, and the sizes of the trees that safety is about.
    fn reach(&mut self, formulas: &[Term]) {
        let Problem { program, advice, .. } = &mut *self.problem;
        formulas.iter().for_each(|&formula| self.measures.reach(program, advice, formula));
        for call in self.measures.safeties.clone() {
            let root = nested_calls(program, call).1;
            for size in advice
                .sizes
                .iter()
                .filter(|size| size.0 == program.sort(root))
                .copied()
                .collect_vec()
            {
                let size = program.call(size.1, &[root]);
                self.measures.reach(program, advice, size);
            }
        }
    }

    /// The claim itself as a hypothesis about each of its trees, with and without the domains.
    fn own_hypotheses(&mut self) -> Vec<Candidate> {
        let truth = Branch::new(&mut self.problem.program).simplify(self.truth);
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
            .collect_vec()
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
        let fuel = if program.work > self.budget { 0 } else { FUEL };
        let mut evaluator =
            Evaluator::new(program.nodes(), &self.bodies, fuel).guessing(&program.data);
        let value = evaluator.evaluate(term, &by_number);
        let spent = FUEL - evaluator.fuel;
        program.work += 1 + spent / 4;
        value
    }
}

/// The value of a term that has no variables.
fn evaluated(program: &Program, bodies: &[Term], term: Term) -> Option<Value> {
    Evaluator::new(program.nodes(), bodies, 500).guessing(&program.data).evaluate(term, &[])
}

/// Lemmas mention the claim's variables, so a goal has them all, even those that it does not use.
fn goal_candidate(problem: &mut Problem, goal: Term) -> Candidate {
    let own: Vec<Term> = problem.variables.iter().map(|variable| variable.term).collect_vec();
    let root = own.first().copied().unwrap_or_else(|| problem.program.var(0, Sort::Bool));
    let mut candidate = Candidate::new(&problem.program, root, goal, &[], 0);
    let missing: Vec<Term> =
        own.into_iter().filter(|term| !candidate.variables.contains(term)).collect_vec();
    candidate.variables.extend(missing);
    candidate
}
