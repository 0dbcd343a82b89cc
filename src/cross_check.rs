//! Confirming, at test time, that a proof is about the code that really runs.
//!
//! The macro resolved names and types from text. Here rustc's own answers are compared with those,
//! and the lowered program is run beside the compiled one. Any difference withdraws the proof.

use crate::Arbitrary;
use crate::layout::{self, Layout};
use crate::reflect::reflect;
use plausible_core::internal::{Case, Graph, Induction, Probe, on_large_stack};
use plausible_kernel::{Model, Value};
use std::cell::{Cell, OnceCell};

/// The proof, if each pair of what rustc says and what the macro assumed agrees.
pub fn confirmed(sketch: &str, open: Option<&str>, facts: &[(&str, &str)]) -> Induction {
    let sketch = sketch.to_owned();
    // A function's type names its lifetimes too.
    let differs = |(actual, assumed): &&(&str, &str)| {
        let path = actual.split('<').next().unwrap_or_default().split("::");
        // rustdoc wraps a doc test in a function of its own.
        let named = path.filter(|own| *own != "{{closure}}" && !own.starts_with("_doctest_main_"));
        !named.eq(assumed.split("::"))
    };
    match (facts.iter().find(differs), open) {
        (Some((actual, assumed)), _) => Induction::declined(&format!(
            "the proof is about `{assumed}`, but the compiler means `{actual}`"
        )),
        _ if usize::BITS != 64 => Induction::declined("the proof takes `usize` to have 64 bits"),
        (None, Some(open)) => Induction::Settled { sketch, open: open.to_owned() },
        (None, None) => Induction::Proven { sketch },
    }
}

/// The lowered program of one claim.
pub struct CrossCheck {
    program: &'static str,
    model: OnceCell<Option<Model>>,
    layouts: &'static [Layout],
    subjects: &'static [usize],
    /// How many variables have had their types confirmed.
    confirmed: Cell<usize>,
}

impl CrossCheck {
    /// `subjects` gives the layout of each variable.
    pub fn new(
        program: &'static str,
        layouts: &'static [Layout],
        subjects: &'static [usize],
    ) -> Self {
        CrossCheck { program, model: OnceCell::new(), layouts, subjects, confirmed: Cell::new(0) }
    }

    /// Begins to follow a case.
    pub fn trial(&self, case: &Case<'_>) -> Trial<'_> {
        Trial {
            check: self,
            active: case.is_cross_checked(),
            variables: Vec::new(),
            sides: Vec::new(),
            fault: None,
        }
    }
}

/// The real values of one case. One that is too large to copy is none.
pub struct Trial<'c> {
    check: &'c CrossCheck,
    active: bool,
    variables: Vec<Option<Value>>,
    sides: Vec<Option<Value>>,
    fault: Option<String>,
}

impl Trial<'_> {
    /// The next variable.
    pub fn variable<T: Arbitrary>(&mut self, value: &T) {
        if !self.active {
            return;
        }
        let (check, index) = (self.check, self.variables.len());
        if check.confirmed.get() == index {
            match layout::compare(check.layouts, check.subjects[index], &Graph::of::<T>()) {
                Ok(()) => check.confirmed.set(index + 1),
                Err(name) => {
                    self.fault =
                        Some(format!("`{name}` is not the type that the proof took it for"))
                }
            }
        }
        self.variables.push(reflect(value));
    }

    /// The predicate has held. The model must agree, and on each side of each comparison too.
    pub fn finish(self, case: &mut Case<'_>) {
        case.cross_check(|| on_large_stack(|| self.compare()));
    }

    fn compare(mut self) -> Result<(), String> {
        self.fault.take().map_or(Ok(()), Err)?;
        let model = self
            .check
            .model
            .get_or_init(|| Model::decode(self.check.program))
            .as_ref()
            .ok_or("its model is unreadable")?;
        let Some(variables) = self.variables.drain(..).collect::<Option<Vec<Value>>>() else {
            return Ok(());
        };
        let real = [Some(Value::Bool(true))].into_iter().chain(self.sides.drain(..));
        for (index, real) in real.enumerate().filter_map(|(index, real)| Some((index, real?))) {
            match (model.output(index, &variables), &real) {
                (Some(Value::Int(modelled)), Value::Int(real)) if modelled != *real => {
                    return Err(format!(
                        "the compiled code gave {real} where its model gives {modelled}"
                    ));
                }
                (Some(modelled), _) if !modelled.may_equal(&real) => {
                    return Err("the compiled code and its model disagree".to_owned());
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl Drop for Trial<'_> {
    /// A list is copied as a chain, which is dropped by recursion.
    fn drop(&mut self) {
        if self.active {
            on_large_stack(|| {
                drop((std::mem::take(&mut self.variables), std::mem::take(&mut self.sides)))
            });
        }
    }
}

/// Records a side of a comparison that has an instance.
pub trait ObserveInstance {
    /// Adds it to the trial.
    fn __plausible_observe(&self, trial: &mut Trial<'_>);
}

impl<T: Arbitrary> ObserveInstance for Probe<'_, T> {
    fn __plausible_observe(&self, trial: &mut Trial<'_>) {
        if trial.active {
            trial.sides.push(reflect(self.0));
        }
    }
}

/// Passes over any other side.
pub trait ObserveNothing {
    /// Keeps its place in the trial.
    fn __plausible_observe(&self, trial: &mut Trial<'_>) {
        trial.sides.push(None);
    }
}

impl<T: ?Sized> ObserveNothing for &Probe<'_, T> {}
