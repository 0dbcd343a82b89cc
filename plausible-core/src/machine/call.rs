//! One call of a machine's method, as its expansion sees it.

use super::Operation;
use crate::Gen;
use crate::generator::{Elements, Source};
use crate::graph::short_name;
use crate::space::{AsSpace, Sampleable, upheld};
use crate::stack::on_large_stack;
use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe};
use std::pin::Pin;
use std::task::{Context, Waker};

pub type Task<'t> = Pin<Box<dyn Future<Output = ()> + 't>>;

/// Runs a future to its end.
pub type Executor<'e> = dyn Fn(Task<'_>) + 'e;

/// The calls of one run.
pub struct Call<'c> {
    pub(super) g: &'c mut Gen,
    executor: Option<&'c Executor<'c>>,
    steps: &'static [Operation],
    /// The step at hand, or none for the start.
    pub(super) operation: Option<usize>,
    start: String,
    /// Whether its arguments could be drawn, and so it was called.
    pub(super) was_made: bool,
    /// How much of the tape has been announced.
    announced: usize,
}

impl<'c> Call<'c> {
    pub(super) fn new(
        g: &'c mut Gen,
        executor: Option<&'c Executor<'c>>,
        steps: &'static [Operation],
    ) -> Self {
        g.findings.calls.clear();
        steps.iter().for_each(|step| _ = g.findings.step_count(step.name));
        Call {
            g,
            executor,
            steps,
            operation: None,
            start: String::new(),
            was_made: false,
            announced: 0,
        }
    }

    pub(super) fn in_start<T>(
        &mut self,
        owner: &str,
        starts: &[Operation],
        start: fn(usize, &mut Call<'_>) -> Option<T>,
    ) -> Option<T> {
        let preferred = self.g.dice.weighted(starts.len(), |index| starts[index].weight.into());
        self.g.open(crate::tape::Group::Part, 0);
        let index = self.g.choose_preferring(starts.len(), preferred);
        if self.g.writes_calls {
            self.start = format!("{}::{}", owner.replacen('<', "::<", 1), starts[index].name);
        }
        let state = panic::catch_unwind(AssertUnwindSafe(|| start(index, self)));
        self.g.close();
        state.map_err(|payload| self.g.findings.panic = Some(payload)).ok().flatten()
    }

    /// Leaves out a step that could not be taken.
    pub(super) fn skip(&mut self, elements: &mut Elements) {
        self.g.drop_element(elements);
    }

    /// An argument, unless its space has no member just now.
    pub fn draw<S: AsSpace + ?Sized>(&mut self, space: &S) -> Option<S::Value> {
        let space = space.as_space();
        let g = &mut *self.g;
        if g.is_enumerating() && !space.is_enumerable() {
            g.spoil_enumeration();
            return None;
        }
        g.refill();
        g.allowance = g.allowance.min(2 + g.size() / 6);
        let drawn =
            on_large_stack(|| g.in_part(0, |g| space.draw(g)).and_then(|value| upheld(g, value)));
        // The space is another machine's, and one of its steps panicked.
        if let Some(payload) = g.findings.panic.take() {
            panic::resume_unwind(payload);
        }
        g.sifting.broken = None;
        if g.is_free() {
            g.source = Source::Random;
        }
        drawn.ok()
    }

    /// The method is about to be called. `arguments` gives them as source, and `suffix` follows them.
    pub fn begin(&mut self, arguments: impl FnOnce() -> Vec<String>, suffix: &str) {
        self.was_made = true;
        let name = self.operation.map_or(self.start.as_str(), |index| self.steps[index].name);
        let consumes = self.operation.is_some_and(|index| self.steps[index].consumes);
        let text = match self.g.writes_calls {
            true => format!(
                "{}{name}({}){suffix}",
                if consumes { "=" } else { "" },
                arguments().join(", ")
            ),
            false => String::new(),
        };
        if let Some(index) = self.operation {
            *self.g.findings.step_count(self.steps[index].name) += 1;
        }
        if let Some(announce) = self.g.before_call {
            announce(self.announced, &self.g.tape[self.announced..], &text);
            self.announced = self.g.tape.len();
        }
        if self.g.writes_calls {
            self.g.findings.calls.push(text);
        }
    }

    /// Runs an `async` method.
    ///
    /// # Panics
    /// If it has to wait, and the claim has no executor.
    pub fn block_on<F: Future>(&mut self, future: F) -> F::Output {
        let mut output = None;
        let mut task: Task<'_> = Box::pin(async { output = Some(future.await) });
        match self.executor {
            Some(executor) => executor(task),
            None => {
                let _ = task.as_mut().poll(&mut Context::from_waker(Waker::noop()));
                drop(task);
            }
        }
        output.expect("an `async` step needs an executor; give the claim the option `block_on`")
    }
}

/// A value's `Debug`, with its enum's name before a variant, and a float's before `NaN` or `inf`.
pub fn qualified<T: Debug>(value: &T) -> String {
    let (text, name) = (format!("{value:?}"), short_name(std::any::type_name::<T>()));
    let name = name.split('<').next().unwrap_or_default();
    let first: String = text.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    match (name, text.as_str()) {
        ("f32" | "f64", "NaN") => format!("{name}::NAN"),
        ("f32" | "f64", "inf") => format!("{name}::INFINITY"),
        ("f32" | "f64", "-inf") => format!("{name}::NEG_INFINITY"),
        _ if first.starts_with(char::is_uppercase) && first != name => format!("{name}::{text}"),
        _ => text,
    }
}
