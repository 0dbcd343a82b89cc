//! One case, as the expansion of a claim sees it.

use super::outcome::{Binding, Origin, Stage, Tally};
use super::panics;
use crate::Gen;
use crate::bounds::{Axis, Extent};
use crate::generator::{CallHook, Reader, Source};
use crate::graph::short_name;
use crate::machine::{Machine, Reachable};
use crate::space::{AsSpace, Choices, Discard, Plain, Sampleable, draw_variable, explores_like};
use crate::stack::on_large_stack;
use crate::tape::{Group, Token};
use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::{self, Debug, Display, Write};
use std::ops::Deref;

/// A witness is printed whole up to these.
const PRINTED_NODES: usize = 1_000;
const PRINTED_DEPTH: usize = 100;
const PRINTED_BYTES: usize = 1 << 20;
const LONG_TEXT: usize = 4_000;

/// Why a case ended before its predicate held.
#[derive(Debug)]
pub struct Stop(pub(super) Why);

#[derive(Debug)]
pub(super) enum Why {
    False(usize, String),
    Discarded(Cow<'static, str>),
    Unwanted,
    Error(String),
}

/// Follows cases as they run, in this process or from another.
pub(super) trait Listener {
    fn begin(&mut self, _origin: &Origin, _tally: &Tally) {}

    /// A draw begins or ends. The user's own code runs between draws.
    fn drawing(&mut self, _begins: bool) {}

    /// The case that is being explained comes to another stage.
    fn stage(&mut self, _stage: Stage) {}

    fn backtrace(&mut self, _text: String) {}

    /// One variable's choices, while recording.
    fn drawn(&mut self, _tokens: &[Token], _binding: Option<Binding>) {}

    fn call_hook(&self) -> Option<CallHook> {
        None
    }

    /// A machine in a worker is about to make a call. See [`CallHook`].
    fn calling(&mut self, _from: usize, _tokens: &[Token], _call: String) {}

    /// Whether to go on to the predicate.
    fn ready(&mut self) -> bool {
        true
    }

    /// The user's own code has finished.
    fn idle(&mut self) {}
}

pub(super) struct Silent;

impl Listener for Silent {}

/// The states of a machine, with each run cut short at the first that fails.
struct Prefixes<'p, 'e, T> {
    space: &'p Reachable<'e, T>,
    is_sound: RefCell<&'p mut dyn FnMut(&T) -> bool>,
}

impl<T: Machine> Sampleable for Prefixes<'_, '_, T> {
    type Value = T;

    fn draw(&self, g: &mut Gen) -> Result<T, Discard> {
        self.space.run(g, *self.is_sound.borrow_mut())
    }

    explores_like!(|this| this.space);
}

/// A case in progress.
pub struct Case<'r> {
    pub(super) g: &'r mut Gen,
    pub(super) listener: &'r mut dyn Listener,
    pub(super) tally: &'r mut Tally,
    pub(super) origin: &'r Origin,
    pub(super) suggested: &'r [&'r [Plain]],
    /// Whether the listener wants each variable's choices.
    pub(super) tracing: bool,
    pub(super) explaining: bool,
    /// Whether the case is only being counted, as part of a finite space.
    pub(super) counting: bool,
    pub(super) variables: usize,
    /// How many conditions it has passed.
    pub(super) passed: u32,
    /// Whether it has passed them all.
    pub(super) is_member: bool,
    /// The size of each variable that has one, with its index.
    pub(super) sizes: &'r mut Vec<(usize, (Axis, usize))>,
    pub(super) drawing: Option<&'static str>,
    pub(super) label: Option<String>,
    pub(super) hazards: &'r mut HazardCount,
}

/// The most hazards that any space has, and how many spaces have any.
#[derive(Debug, Default)]
pub(super) struct HazardCount {
    pub(super) most: usize,
    pub(super) spaces: usize,
}

/// A bound variable. One that was drawn is dropped on the large stack.
pub struct Held<'e, T>(Holding<'e, T>);

enum Holding<'e, T> {
    Drawn(Option<T>),
    Example(&'e T),
}

impl<T> Held<'_, T> {
    /// Gives the value to a `#[property]` parameter. Such a claim has no explicit examples.
    pub fn into_drawn(mut held: Self) -> T {
        match &mut held.0 {
            Holding::Drawn(value) => value.take().expect("the value is taken once"),
            Holding::Example(_) => unreachable!("examples are cloned instead"),
        }
    }
}

impl<T> Deref for Held<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match &self.0 {
            Holding::Drawn(value) => value.as_ref().expect("the value is taken only at the end"),
            Holding::Example(value) => value,
        }
    }
}

impl<T> Drop for Held<'_, T> {
    fn drop(&mut self) {
        if let Holding::Drawn(value) = &mut self.0
            && std::mem::needs_drop::<T>()
        {
            on_large_stack(|| *value = None);
        }
    }
}

/// What a `for` clause says about its variable.
#[derive(Debug, Clone, Copy)]
pub struct Variable {
    /// Its name.
    pub name: &'static str,
    /// Whether its space is computed from earlier variables.
    pub dependent: bool,
    /// Whether an `assuming` clause reads it, directly or not.
    pub guarded: bool,
}

impl Variable {
    /// One that nothing else in its claim depends on.
    pub fn named(name: &'static str) -> Variable {
        Variable { name, dependent: false, guarded: false }
    }
}

impl Case<'_> {
    /// Which explicit example this case is, if it is one.
    pub fn example(&self) -> Option<usize> {
        if let Origin::Example(index) = self.origin { Some(*index as usize) } else { None }
    }

    /// A `for` clause.
    pub fn bind<'e, S: AsSpace + ?Sized>(
        &mut self,
        variable: Variable,
        space: &S,
        example: Option<&'e S::Value>,
    ) -> Result<Held<'e, S::Value>, Stop>
    where
        S::Value: Debug,
    {
        self.bind_shown(variable, &space.as_space(), example, |value| value)
    }

    /// A `for` clause over a machine, whose state is shown as the calls that made it.
    pub fn bind_run<'e, T: Machine>(
        &mut self,
        variable: Variable,
        space: &Reachable<'_, T>,
        example: Option<&'e T>,
    ) -> Result<Held<'e, T>, Stop> {
        self.bind_shown(variable, space, example, |_| &"an example")
    }

    /// The same for a claim's last variable. Every prefix of a run is a member, so `rest` is tried
    /// on each, and the run ends at the first that fails.
    pub fn bind_prefixes<T: Machine>(
        &mut self,
        variable: Variable,
        space: &Reachable<'_, T>,
        mut rest: impl FnMut(&mut Case<'_>, &T) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut refused = None;
        // An enumeration comes to each prefix by itself, and must find it as no predicate has left it.
        let held = if self.g.is_enumerating() {
            self.bind_run(variable, space, None)?
        } else {
            let (mut g, mut tally) = (Gen::new(self.g.context), Tally::default());
            let (mut hazards, mut sizes) = (HazardCount::default(), Vec::new());
            let mut aside = Case {
                g: &mut g,
                listener: &mut Silent,
                tally: &mut tally,
                hazards: &mut hazards,
                sizes: &mut sizes,
                tracing: true,
                explaining: false,
                label: None,
                ..*self
            };
            let mut is_sound = |state: &T| match panics::catch(|| rest(&mut aside, state)) {
                Ok(Err(Stop(Why::False(conjunct, _)))) => {
                    refused = Some(conjunct);
                    false
                }
                result => result.is_ok() || panics::take_discard().is_some(),
            };
            let prefixes = Prefixes { space, is_sound: RefCell::new(&mut is_sound) };
            self.bind_shown(variable, &prefixes, None, |_| &"")?
        };
        rest(self, &held)?;
        // Through a cell, the first try may have changed the state or an earlier variable.
        let detail = || "it is false when it is first asked, and true when asked again".to_owned();
        refused.map_or(Ok(()), |conjunct| Err(self.falsified(conjunct, detail)))
    }

    fn bind_shown<'e, S: Sampleable + ?Sized>(
        &mut self,
        variable: Variable,
        space: &S,
        example: Option<&'e S::Value>,
        as_debug: fn(&S::Value) -> &dyn Debug,
    ) -> Result<Held<'e, S::Value>, Stop> {
        let mark = self.g.tape.len();
        if self.g.is_enumerating() && !space.is_enumerable() {
            self.g.spoil_enumeration();
            return Err(Stop(Why::Unwanted));
        }
        if let Origin::Suggested(index) = *self.origin {
            self.follow_suggestion(index as usize, &|value| space.choices_for(value))?;
        }
        self.begin_draw(variable, space.hazards(), &|safe_depth| space.coverage(safe_depth));
        let reached_before = self.g.findings.reached.take();
        let held = Held(match example {
            Some(value) => {
                let number = self.example().unwrap_or(0) + 1;
                let outside = |fault| {
                    Why::Error(format!(
                        "example {number} is outside the space of `{}`: {fault}",
                        variable.name
                    ))
                };
                space.contains(value).map_err(outside).map_err(Stop)?;
                Holding::Example(value)
            }
            None => match draw_variable(self.g, (self.variables - 1, variable.guarded), space) {
                Ok(value) => Holding::Drawn(Some(value)),
                Err(discard) => return Err(self.discard(variable, discard, mark)),
            },
        });
        let drawn_from = self.g.findings.reached;
        self.note_size();
        reached_before.into_iter().for_each(|extent| self.g.reached(extent));
        self.announce(Stage::Showing, variable);
        let binding = self.calls_made(variable).or_else(|| {
            self.explaining.then(|| {
                // A combinator cannot measure its value, which may or may not hold the trees behind it.
                let is_long = |_: &Extent| show(as_debug(&held), LONG_TEXT).len() > LONG_TEXT;
                let extent = space.extent(&held).or_else(|| drawn_from.filter(is_long));
                let shown = show_within(as_debug(&held), extent, std::any::type_name::<S::Value>());
                Binding {
                    name: variable.name.to_owned(),
                    shown,
                    remark: self.g.findings.remark.take(),
                    extent,
                }
            })
        });
        self.end_draw(mark, binding);
        Ok(held)
    }

    fn discard(&mut self, variable: Variable, discard: Discard, mark: usize) -> Stop {
        self.note_size();
        let binding = self.calls_made(variable);
        self.end_draw(mark, binding);
        // A machine's step panicked. Its choices are on the tape, and the panic is the claim's.
        if let Some(payload) = self.g.findings.panic.take() {
            std::panic::resume_unwind(payload);
        }
        Stop(match discard.empty && !variable.dependent {
            true => Why::Error(discard.to_string()),
            false => Why::Discarded(discard.reason),
        })
    }

    fn calls_made(&mut self, variable: Variable) -> Option<Binding> {
        let calls = &mut self.g.findings.calls;
        (!calls.is_empty()).then(|| Binding::of_calls(variable.name, &std::mem::take(calls)))
    }

    fn announce(&mut self, stage: fn(String) -> Stage, variable: Variable) {
        if self.explaining {
            self.listener.stage(stage(variable.name.to_owned()));
        }
    }

    fn note_size(&mut self) {
        let findings = &mut self.g.findings;
        let by_records = findings.reached.map(|extent| (Axis::Nodes, extent.nodes));
        if let Some(size) = by_records.or(std::mem::take(&mut findings.size)) {
            self.sizes.push((self.variables - 1, size));
        }
    }

    fn follow_suggestion(
        &mut self,
        index: usize,
        choices_for: &dyn Fn(&Plain) -> Option<Choices>,
    ) -> Result<(), Stop> {
        let value = self.suggested[index].get(self.variables).filter(|&&value| value != Plain::Any);
        self.g.source = match value.and_then(choices_for) {
            Some(Choices(Some(tape))) => Source::Replay(Reader::new(Group::Part.around(&tape))),
            Some(Choices(None)) => return Err(Stop(Why::Discarded("its space".into()))),
            None => Source::Random,
        };
        Ok(())
    }

    fn begin_draw(
        &mut self,
        variable: Variable,
        hazards: usize,
        coverage: &dyn Fn(usize) -> crate::space::Coverage,
    ) {
        self.drawing = Some(variable.name);
        self.listener.drawing(true);
        self.announce(Stage::Drawing, variable);
        self.g.refill();
        self.g.findings.remark = None;
        if let Origin::Hazard(index) | Origin::ShallowHazard(index) = *self.origin {
            self.g.source = Source::Random;
            self.g.context.hazard = Some(self.hazards.for_variable(index as usize, self.variables));
            self.hazards.most = self.hazards.most.max(hazards);
            self.hazards.spaces = self.hazards.spaces.max(self.variables + 1);
        }
        if self.tally.coverage.len() == self.variables && !self.counting {
            self.tally.coverage.push((variable.name.to_owned(), coverage(self.g.safe_depth())));
        }
        self.variables += 1;
    }

    fn end_draw(&mut self, mark: usize, binding: Option<Binding>) {
        self.drawing = None;
        if self.tracing {
            self.listener.drawn(&self.g.tape[mark..], binding);
        }
        self.listener.drawing(false);
    }

    /// An `assuming` clause, or one side of an `&&` in it.
    #[inline]
    pub fn assume(&mut self, holds: bool, clause: &'static str) -> Result<(), Stop> {
        self.passed += u32::from(holds);
        if holds { Ok(()) } else { Err(Stop(Why::Discarded(clause.into()))) }
    }

    /// The clauses are done, and the predicate comes next.
    pub fn ready(&mut self) -> Result<(), Stop> {
        self.is_member = true;
        if self.g.sifting.is_below_bounds || self.counting || !self.listener.ready() {
            return Err(Stop(Why::Unwanted));
        }
        self.tally.cases += 1;
        Ok(())
    }

    /// The `label` option.
    pub fn label(&mut self, label: &dyn Display) {
        self.label = Some(label.to_string());
    }

    /// The conjunct with this index is false. `detail` is computed only for the final witness.
    pub fn falsified(&mut self, conjunct: usize, detail: impl FnOnce() -> String) -> Stop {
        self.listener.idle();
        Stop(Why::False(conjunct, if self.explaining { detail() } else { String::new() }))
    }

    /// Runs a check of the proof against this case, unless the case is only a step in shrinking.
    /// An error withdraws the proof.
    pub fn cross_check(&mut self, check: impl FnOnce() -> Result<(), String>) {
        if self.is_cross_checked() {
            self.listener.idle();
            self.tally.withdrawal = check().err();
        }
    }

    /// Whether [`Case::cross_check`] would run its check.
    pub fn is_cross_checked(&self) -> bool {
        !self.tracing && self.tally.withdrawal.is_none()
    }
}

impl HazardCount {
    /// With several variables, the first round gives each the same hazard, so that extremes meet,
    /// and the second staggers them, so that opposite extremes do.
    pub(super) fn total(&self) -> usize {
        if self.spaces > 1 { self.most + self.most.min(5) } else { self.most }
    }

    fn for_variable(&self, index: usize, variable: usize) -> usize {
        match index.checked_sub(self.most) {
            Some(extra) if self.most > 0 => extra + variable,
            _ => index,
        }
    }
}

fn show_within(value: &dyn Debug, extent: Option<Extent>, type_name: &str) -> String {
    match extent {
        Some(Extent { depth, nodes, .. }) if depth > PRINTED_DEPTH || nodes > PRINTED_NODES => {
            format!("<{}, depth {depth}, {nodes} nodes>", short_name(type_name))
        }
        _ => show(value, PRINTED_BYTES),
    }
}

/// `{:?}` on the large stack, cut after about `limit` bytes.
pub fn show(value: &dyn Debug, limit: usize) -> String {
    struct Capped(String, usize);

    impl Write for Capped {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            let room = self.1.saturating_sub(self.0.len());
            self.0.extend(piece.chars().take(room));
            if piece.len() > room { Err(fmt::Error) } else { Ok(()) }
        }
    }

    let mut text = Capped(String::new(), limit);
    match panics::catch_aside(|| on_large_stack(|| write!(text, "{value:?}"))) {
        Ok(Ok(())) => {}
        Ok(Err(fmt::Error)) => text.0.push_str(" ..."),
        Err(panic) => text.0 += &format!("<its `Debug` {panic}>"),
    }
    text.0
}
