//! Running a body once for each way through it, and folding the runs back into terms.

use super::values::Context;
use super::{Label, Lowering, Run, Stop, Unlowered};
use plausible_prover::kernel::{Op, Sort, Term};
use quote::ToTokens;

const MAX_PATHS: usize = 600;
const INFERENCE_PASSES: usize = 4;

#[derive(Clone, Copy)]
enum Event {
    Branch(Term, bool),
    Require(Term),
}

/// The run in progress.
#[derive(Default)]
pub(super) struct Path {
    /// The decisions to repeat. Past them, each new branch is taken.
    script: Vec<bool>,
    decided: usize,
    events: Vec<Event>,
}

/// One finished run: what it met, and how it ended.
pub(super) struct Finished<T> {
    events: Vec<Event>,
    /// None after a panic.
    pub(super) end: Option<T>,
}

/// What is kept from one run to the next.
#[derive(Default)]
pub(super) struct Exploration {
    /// A run of this pass that stopped at a type which was not known.
    unknown: Option<Unlowered>,
    /// The address of each operation's syntax, by its index.
    operations: Vec<usize>,
}

impl Lowering {
    /// Solves the types that `run` involves, and then explores it.
    pub(super) fn infer_and_explore<T>(
        &mut self,
        mut run: impl FnMut(&mut Lowering) -> Run<T>,
    ) -> Run<Vec<Finished<T>>> {
        let was_faulty = self.problem.program.faulty;
        self.types.inferring = true;
        for pass in 1.. {
            let solved = self.types.solved;
            self.explore(&mut run)?;
            match self.exploration.unknown.take() {
                Some(reason) if pass == INFERENCE_PASSES || self.types.solved == solved => {
                    return Err(reason.into());
                }
                Some(_) => {}
                None => break,
            }
        }
        // The terms of that pass were stand-ins, and need not have been well sorted.
        (self.types.inferring, self.problem.program.faulty) = (false, was_faulty);
        self.types.apply_defaults();
        self.explore(&mut run)
    }

    /// Every run starts from the present state, which is put back afterwards.
    pub(super) fn explore<T>(
        &mut self,
        run: &mut dyn FnMut(&mut Lowering) -> Run<T>,
    ) -> Run<Vec<Finished<T>>> {
        let (outer, state) = (std::mem::take(&mut self.path), self.state.clone());
        let result = self.explore_from(&state, run);
        (self.path, self.state) = (outer, state);
        result
    }

    fn explore_from<T>(
        &mut self,
        state: &super::values::State,
        run: &mut dyn FnMut(&mut Lowering) -> Run<T>,
    ) -> Run<Vec<Finished<T>>> {
        let mut finished = Vec::new();
        while finished.len() < MAX_PATHS {
            self.state = state.clone();
            let end = match run(self) {
                Ok(end) => Some(end),
                Err(Stop::Panic) => None,
                Err(unknown @ Stop::Unknown(_)) => {
                    self.note_unknown(unknown);
                    None
                }
                Err(stop) => return Err(stop),
            };
            let Path { mut script, events, .. } = std::mem::take(&mut self.path);
            finished.push(Finished { events, end });
            let Some(last) = script.iter().rposition(|&taken| taken) else { return Ok(finished) };
            script.truncate(last);
            script.push(false);
            self.path.script = script;
        }
        Err(Unlowered::TooLarge.into())
    }

    /// Asks for another pass of inference, without ending this run.
    pub(super) fn note_unknown(&mut self, stop: Stop) {
        if let Stop::Unknown(reason) = stop {
            self.exploration.unknown = Some(reason);
        }
    }

    /// Whether the condition holds on this run. Inference takes both ways even when one is dead,
    /// since dead code constrains types too.
    pub(super) fn branch(&mut self, condition: Term) -> bool {
        let node = self.problem.program.node(condition).clone();
        match node.op {
            _ if self.types.inferring => {}
            Op::Bool(truth) => return truth,
            Op::Not => return !self.branch(node.args[0]),
            _ if let Some(known) = self.already_decided(condition) => return known,
            _ => {}
        }
        let path = &mut self.path;
        if path.decided == path.script.len() {
            path.script.push(true);
        }
        let taken = path.script[path.decided];
        path.decided += 1;
        path.events.push(Event::Branch(condition, taken));
        taken
    }

    /// A value has exactly one of its constructors.
    fn already_decided(&self, condition: Term) -> Option<bool> {
        let program = &self.problem.program;
        let tested = |term: Term| {
            matches!(program.node(term).op, Op::Is(_)).then(|| program.node(term).args[0])
        };
        let mut ruled_out = 0;
        for event in &self.path.events {
            match *event {
                Event::Branch(earlier, taken) if earlier == condition => return Some(taken),
                Event::Branch(earlier, true)
                    if tested(earlier).is_some() && tested(earlier) == tested(condition) =>
                {
                    return Some(false);
                }
                Event::Branch(earlier, false) if tested(earlier) == tested(condition) => {
                    ruled_out += 1
                }
                _ => {}
            }
        }
        (ruled_out + 1 == program.variants(program.sort(tested(condition)?)).len()).then_some(true)
    }

    /// From here on, the run is safe only if this holds.
    pub(super) fn require(&mut self, condition: Term) {
        if condition != Term::TRUE {
            self.path.events.push(Event::Require(condition));
        }
    }

    /// The same, on account of an operation in the source.
    pub(super) fn obligation<T: ToTokens>(
        &mut self,
        condition: Term,
        syntax: &T,
        context: &Context,
    ) {
        if condition == Term::TRUE || self.types.inferring {
            return;
        }
        let address = super::syntax::address(syntax);
        let site =
            self.exploration.operations.iter().position(|&known| known == address).unwrap_or_else(
                || {
                    self.exploration.operations.push(address);
                    let quoted = self.quote(syntax, context);
                    self.problem.operations.push(quoted);
                    self.problem.operations.len() - 1
                },
            );
        let tagged = self.problem.program.make(&Op::Obligation(site), &[condition], Sort::Bool);
        self.require(tagged);
    }

    pub(super) fn panic<T: ToTokens>(&mut self, syntax: &T, context: &Context) -> Stop {
        self.obligation(Term::FALSE, syntax, context);
        Stop::Panic
    }

    /// The term that is `leaf` of whichever run is taken, and `on_panic` or anything where that panics.
    pub(super) fn value_of<T>(
        &mut self,
        runs: &[Finished<T>],
        on_panic: Term,
        leaf: &dyn Fn(&T) -> Term,
    ) -> Term {
        self.fold(runs, 0, false, &|end| end.map_or(on_panic, leaf))
    }

    /// That every obligation on the run taken is met.
    pub(super) fn safety_of<T>(&mut self, runs: &[Finished<T>]) -> Term {
        self.fold(runs, 0, true, &|_| Term::TRUE)
    }

    /// These runs agree on their first `at` events.
    fn fold<T>(
        &mut self,
        runs: &[Finished<T>],
        at: usize,
        obligations: bool,
        leaf: &dyn Fn(Option<&T>) -> Term,
    ) -> Term {
        let events = &runs[0].events[at..];
        let straight = events.iter().take_while(|event| matches!(event, Event::Require(_))).count();
        let rest = match events.get(straight) {
            Some(&Event::Branch(condition, _)) => {
                let next = at + straight;
                let (yes, no) = runs.split_at(
                    runs.iter()
                        .take_while(|run| {
                            matches!(run.events.get(next), Some(Event::Branch(_, true)))
                        })
                        .count(),
                );
                // A value does not matter where there is a panic, which safety rules out. The test
                // of a constructor has to stay all the same, to keep recursion well founded.
                let is_arithmetic = matches!(
                    self.problem.program.node(condition).op,
                    Op::NonNegative | Op::Zero | Op::If
                );
                let is_moot = |runs: &[Finished<T>]| {
                    !obligations && is_arithmetic && runs.iter().all(|run| run.end.is_none())
                };
                let sides = [
                    if is_moot(yes) { no } else { yes },
                    if is_moot(no) && !is_moot(yes) { yes } else { no },
                ];
                let [yes, no] = sides.map(|runs| self.fold(runs, next + 1, obligations, leaf));
                self.problem.program.choose(condition, yes, no)
            }
            _ => leaf(runs[0].end.as_ref()),
        };
        let required = events[..straight].iter().filter_map(|event| {
            if let (Event::Require(term), true) = (event, obligations) { Some(*term) } else { None }
        });
        let mut all: Vec<Term> = required.collect();
        all.push(rest);
        if obligations { self.problem.program.all(&all) } else { rest }
    }

    pub(super) fn jump<T>(label: Label) -> Run<T> {
        Err(Stop::Jump(label))
    }
}
