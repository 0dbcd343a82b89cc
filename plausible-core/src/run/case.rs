//! One case, as the expansion of a claim sees it.

use super::outcome::{Binding, Origin, Tally};
use crate::Gen;
use crate::generator::Source;
use crate::graph::short_name;
use crate::language::Extent;
use crate::space::Sampleable;
use crate::stack::on_large_stack;
use crate::tape::Token;
use std::borrow::Cow;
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
    False(String),
    Discarded(Cow<'static, str>),
    Unwanted,
    Error(String),
}

/// Follows cases as they run, in this process or from another.
pub(super) trait Listener {
    fn begin(&mut self, _origin: &Origin, _tally: &Tally) {}

    /// A draw begins or ends. The user's own code runs between draws.
    fn drawing(&mut self, _begins: bool) {}

    /// One variable's choices, while recording.
    fn drawn(&mut self, _tokens: &[Token], _binding: Option<Binding>) {}

    /// Whether to go on to the predicate.
    fn ready(&mut self) -> bool {
        true
    }

    /// The user's own code has finished.
    fn idle(&mut self) {}
}

/// A case in progress.
pub struct Case<'r> {
    pub(super) g: &'r mut Gen,
    pub(super) listener: &'r mut dyn Listener,
    pub(super) tally: &'r mut Tally,
    pub(super) origin: &'r Origin,
    pub(super) explaining: bool,
    /// Whether the case is only being counted, as part of a finite space.
    pub(super) counting: bool,
    pub(super) variables: usize,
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
}

impl Case<'_> {
    /// Which explicit example this case is, if it is one.
    pub fn example(&self) -> Option<usize> {
        if let Origin::Example(index) = self.origin { Some(*index as usize) } else { None }
    }

    /// A `for` clause.
    pub fn bind<'e, S: Sampleable + ?Sized>(
        &mut self,
        variable: Variable,
        space: &S,
        example: Option<&'e S::Value>,
    ) -> Result<Held<'e, S::Value>, Stop>
    where
        S::Value: Debug,
    {
        let mark = self.g.tape.len();
        if self.g.is_enumerating() && !space.is_enumerable() {
            self.g.spoil_enumeration();
            return Err(Stop(Why::Unwanted));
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
            None => match on_large_stack(|| self.g.in_part(0, |g| space.draw(g))) {
                Ok(value) => Holding::Drawn(Some(value)),
                Err(discard) if discard.empty && !variable.dependent => {
                    return Err(Stop(Why::Error(discard.to_string())));
                }
                Err(discard) => return Err(Stop(Why::Discarded(discard.reason))),
            },
        });
        let drawn_from = self.g.findings.reached;
        reached_before.into_iter().for_each(|extent| self.g.reached(extent));
        let binding = self.explaining.then(|| {
            // A combinator cannot measure its value, which may or may not hold the trees behind it.
            let is_long = |_: &Extent| show(&*held, LONG_TEXT).len() > LONG_TEXT;
            let extent = space.extent(&held).or_else(|| drawn_from.filter(is_long));
            let shown = show_within(&*held, extent, std::any::type_name::<S::Value>());
            Binding {
                name: variable.name.to_owned(),
                shown,
                remark: self.g.findings.remark.take(),
                extent,
            }
        });
        self.end_draw(mark, binding);
        Ok(held)
    }

    fn begin_draw(
        &mut self,
        variable: Variable,
        hazards: usize,
        coverage: &dyn Fn(usize) -> crate::space::Coverage,
    ) {
        self.drawing = Some(variable.name);
        self.listener.drawing(true);
        self.g.refill();
        self.g.findings.remark = None;
        if let Origin::Hazard(index) = *self.origin {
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
        if self.g.recording {
            self.listener.drawn(&self.g.tape[mark..], binding);
        }
        self.listener.drawing(false);
    }

    /// An `assuming` clause.
    #[inline]
    pub fn assume(&mut self, holds: bool, clause: &'static str) -> Result<(), Stop> {
        if holds { Ok(()) } else { Err(Stop(Why::Discarded(clause.into()))) }
    }

    /// The clauses are done, and the predicate comes next.
    pub fn ready(&mut self) -> Result<(), Stop> {
        if self.counting || !self.listener.ready() {
            return Err(Stop(Why::Unwanted));
        }
        self.tally.cases += 1;
        Ok(())
    }

    /// The `label` option.
    pub fn label(&mut self, label: &dyn Display) {
        self.label = Some(label.to_string());
    }

    /// The predicate is false. `detail` is computed only for the final witness.
    pub fn falsified(&mut self, detail: impl FnOnce() -> String) -> Stop {
        self.listener.idle();
        Stop(Why::False(if self.explaining { detail() } else { String::new() }))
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
        !self.g.recording && self.tally.withdrawal.is_none()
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
    if on_large_stack(|| write!(text, "{value:?}")).is_err() {
        text.0.push_str(" ...");
    }
    text.0
}
