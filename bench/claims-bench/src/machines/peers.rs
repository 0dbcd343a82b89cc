//! The machines in the peers. Each draws a step's arguments from the state, as plausible does.

use super::{CASES, Planted, STEPS};
use crate::peers::{hegel_settings, proptest_runner};
use hegel::stateful::{Invariant, Rule, StateMachine};
use hegel::{TestCase, generators};
use proptest::strategy::{BoxedStrategy, Just, Strategy, Union};
use proptest::test_runner::{TestCaseError, TestError};
use proptest_state_machine::ReferenceStateMachine;
use std::cell::Cell;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Default)]
struct Driven<M> {
    state: M,
    steps: usize,
}

impl<M: Planted> ReferenceStateMachine for Driven<M> {
    type State = M;
    type Transition = (usize, Vec<usize>);

    fn init_state() -> BoxedStrategy<M> {
        Just(M::default()).boxed()
    }

    fn transitions(state: &M) -> BoxedStrategy<Self::Transition> {
        let each = (0..M::STEP_COUNT).filter_map(|step| {
            let arguments: Vec<_> = state.ranges(step)?.into_iter().map(|count| 0..count).collect();
            Some((Just(step), arguments))
        });
        Union::new(each).boxed()
    }

    fn apply(mut state: M, (step, arguments): &Self::Transition) -> M {
        state.apply(*step, arguments);
        state
    }

    fn preconditions(state: &M, (step, arguments): &Self::Transition) -> bool {
        state.ranges(*step).is_some_and(|ranges| {
            arguments.iter().zip(ranges).all(|(argument, count)| *argument < count)
        })
    }
}

pub fn in_proptest<M: Planted>(seed: u64) -> Option<usize> {
    let runs = Driven::<M>::sequential_strategy(1..=STEPS);
    let least = Cell::new(None);
    let result = proptest_runner(CASES, seed, 10_000).run(&runs, |(mut state, steps, seen)| {
        for (index, (step, arguments)) in steps.iter().enumerate() {
            seen.iter().for_each(|seen| _ = seen.fetch_add(1, Relaxed));
            state.apply(*step, arguments);
            if !state.is_sound() {
                least.set(Some(index + 1));
                return Err(TestCaseError::fail("unsound"));
            }
        }
        Ok(())
    });
    least.get().filter(|_| matches!(result, Err(TestError::Fail(..))))
}

thread_local! {
    /// The length of the latest failing run. Hegel runs its smallest one last.
    static FAILED_AT: Cell<Option<usize>> = const { Cell::new(None) };
}

fn rule<M: Planted, const STEP: usize>(driven: &mut Driven<M>, case: TestCase) {
    let ranges = driven.state.ranges(STEP);
    case.assume(ranges.is_some());
    let draw =
        |count: usize| case.draw_silent(generators::integers::<usize>().max_value(count - 1));
    let arguments: Vec<usize> = ranges.into_iter().flatten().map(draw).collect();
    driven.state.apply(STEP, &arguments);
    driven.steps += 1;
}

impl<M: Planted> StateMachine for Driven<M> {
    fn rules(&self) -> Vec<Rule<Self>> {
        let rules = [rule::<M, 0>, rule::<M, 1>, rule::<M, 2>, rule::<M, 3>, rule::<M, 4>];
        (0..M::STEP_COUNT)
            .map(|step| Rule::new(&format!("step {step}"), 1.0, rules[step]))
            .collect()
    }

    fn invariants(&self) -> Vec<Invariant<Self>> {
        vec![Invariant::new_always_run("is sound", |driven: &mut Self, _| {
            if !driven.state.is_sound() {
                FAILED_AT.set(Some(driven.steps));
                panic!("unsound");
            }
        })]
    }
}

pub fn in_hegel<M: Planted>(seed: u64) -> Option<usize> {
    let test =
        |case| hegel::stateful::machine(Driven::<M>::default()).steps(STEPS as i64).run(case);
    drop(std::panic::catch_unwind(AssertUnwindSafe(|| {
        hegel::Hegel::new(test).settings(hegel_settings(CASES, seed)).run()
    })));
    FAILED_AT.take()
}
