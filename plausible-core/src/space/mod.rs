//! Spaces: what a claim's variables range over, and ways to combine them.
//!
//! Besides `L[..]`, these are spaces: a range of integers, floats or characters; an array, slice
//! or vector of constants; a tuple of spaces; and whatever the functions here return. They all
//! shrink and replay with no further code.
//!
//! The combinators are functions, because `map` and `filter` already mean something on a range.

mod as_space;
mod combinators;
mod errors;
mod literals;
mod plain;
#[cfg(feature = "regex")]
mod regex;
mod samples;
#[cfg(feature = "arbitrary")]
mod unstructured;

pub use as_space::AsSpace;
pub use combinators::{Alternatives, filter, from_fn, just, map, one_of, vec_of, weighted};
pub use errors::{Discard, NotAMember};
#[doc(hidden)]
pub use plain::{Choices, Plain};
#[cfg(feature = "regex")]
pub use regex::regex;
#[doc(hidden)]
pub use samples::Samples;
#[cfg(feature = "arbitrary")]
pub use unstructured::unstructured;

use crate::Gen;
use crate::bounds::Extent;
use crate::stack::on_large_stack;

/// A set of values that a claim can draw from.
///
/// A draw is a function of the choices it asks [`Gen`] for. Those choices are what is shrunk, saved
/// and sent between processes, so an implementation supplies no shrinker.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a space that a claim can draw from",
    label = "not a space",
    note = "write `L[Type]`, a range, an array of constants, or a function from `plausible::space`"
)]
pub trait Sampleable {
    /// The type of its members.
    type Value;

    /// Draws a member.
    ///
    /// # Errors
    /// Discards the draw where these choices lead to no member.
    fn draw(&self, g: &mut Gen) -> Result<Self::Value, Discard>;

    /// Checks an explicit example. By default every value is accepted.
    ///
    /// # Errors
    /// Says why the value is not a member.
    fn contains(&self, _value: &Self::Value) -> Result<(), NotAMember> {
        Ok(())
    }

    /// How many hazards `draw` gives, by `Gen::hazard`. The index may exceed this; wrap it.
    #[doc(hidden)]
    fn hazards(&self) -> usize {
        0
    }

    /// The choices that draw a suggested value, if the space can work them out.
    #[doc(hidden)]
    fn choices_for(&self, _value: &Plain) -> Option<Choices> {
        None
    }

    /// Whether running `draw` on every sequence of choices visits every member. A claim may be
    /// called proven on the strength of this.
    #[doc(hidden)]
    fn is_enumerable(&self) -> bool {
        false
    }

    /// Whether drawing runs the code under test, as a machine's steps do.
    #[doc(hidden)]
    fn is_a_run(&self) -> bool {
        false
    }

    /// A member's measures, which decide whether it is printed or summarised.
    #[doc(hidden)]
    fn extent(&self, _value: &Self::Value) -> Option<Extent> {
        None
    }

    /// What draws no deeper than `safe_depth` leave unexplored.
    #[doc(hidden)]
    fn coverage(&self, _safe_depth: usize) -> Coverage {
        Coverage::default()
    }
}

/// The value, unless an invariant was broken while it was drawn.
pub(crate) fn upheld<T>(g: &Gen, value: T) -> Result<T, Discard> {
    match g.sifting.broken {
        None => Ok(value),
        Some(invariant) => Err(Discard::new(invariant)),
    }
}

/// Draws the variable with this index of a case.
pub(crate) fn draw_variable<S: Sampleable + ?Sized>(
    g: &mut Gen,
    (index, is_guarded): (usize, bool),
    space: &S,
) -> Result<S::Value, Discard> {
    let mut draw = || {
        g.begin_variable(index);
        let drawn = space.draw(g).and_then(|value| upheld(g, value));
        // Any space may refuse an edited tape, so only a refused free draw shows a condition.
        g.end_variable(is_guarded || (drawn.is_err() && g.is_free()));
        drawn
    };
    if space.is_a_run() { draw() } else { on_large_stack(draw) }
}

/// What the draws from a space leave unexplored.
#[doc(hidden)]
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Coverage {
    /// Caps on unbounded axes, such as `depth <= 8`.
    pub sampling_choices: Vec<String>,
    /// Why the deepest member is not among the hazards.
    pub depth_gap: Option<DepthGap>,
    /// Whether members were left out because they could overflow the stack.
    pub skipped_depth: bool,
}

/// Why the deepest member of a space is not run.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DepthGap {
    /// There is none.
    Unbounded,
    /// It has more records than hazards may have.
    PastCeiling,
    /// It could overflow the stack of a process that has no worker.
    NoWorker,
}

impl Coverage {
    fn join(mut self, other: Coverage) -> Coverage {
        self.sampling_choices.extend(other.sampling_choices);
        self.depth_gap = self.depth_gap.or(other.depth_gap);
        self.skipped_depth |= other.skipped_depth;
        self
    }
}

/// Writes the hidden methods of a space that draws from the space in one of its fields.
macro_rules! explores_like {
    (|$this:ident| $inner:expr) => {
        fn hazards(&self) -> usize {
            let $this = self;
            $inner.hazards()
        }

        fn is_enumerable(&self) -> bool {
            let $this = self;
            $inner.is_enumerable()
        }

        fn is_a_run(&self) -> bool {
            let $this = self;
            $inner.is_a_run()
        }

        fn coverage(&self, safe_depth: usize) -> $crate::space::Coverage {
            let $this = self;
            $inner.coverage(safe_depth)
        }
    };
}
pub(crate) use explores_like;

impl<S: Sampleable + ?Sized> Sampleable for &S {
    type Value = S::Value;

    fn draw(&self, g: &mut Gen) -> Result<S::Value, Discard> {
        S::draw(self, g)
    }

    fn contains(&self, value: &S::Value) -> Result<(), NotAMember> {
        S::contains(self, value)
    }

    fn extent(&self, value: &S::Value) -> Option<Extent> {
        S::extent(self, value)
    }

    fn choices_for(&self, value: &Plain) -> Option<Choices> {
        S::choices_for(self, value)
    }

    explores_like!(|this| **this);
}
