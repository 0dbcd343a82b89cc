//! Where choices come from. Every source but the dice answers through one trait.

mod digits;
mod fill;
mod replay;

pub(crate) use digits::{Bytes, Odometer};
pub use fill::Fill;
pub(super) use fill::{AWKWARD, EDGES, edge_float, edge_integer};
pub(crate) use replay::Reader;

use crate::tape::Group;

pub(crate) enum Source {
    Random,
    /// Every payload takes the same kind of extreme.
    Fill(Fill),
    Replay(Reader),
    Bytes(Bytes),
    Odometer(Odometer),
}

impl Source {
    /// What makes the choices, unless the dice do.
    #[inline(always)]
    pub(super) fn chooser(&mut self) -> Option<&mut dyn Chooser> {
        if let Source::Random = self { None } else { self.dispatch() }
    }

    #[inline(never)]
    fn dispatch(&mut self) -> Option<&mut dyn Chooser> {
        match self {
            Source::Random => None,
            Source::Fill(fill) => Some(fill),
            Source::Replay(reader) => Some(reader),
            Source::Bytes(bytes) => Some(bytes),
            Source::Odometer(odometer) => Some(odometer),
        }
    }
}

/// One answer for each kind of choice. A number may lie outside its range: `Gen` brings it back.
pub(super) trait Chooser {
    fn integer(&mut self, low: i128, high: i128) -> i128;

    /// `notable` is the type's [`Float::NOTABLE`](super::Float).
    fn float(&mut self, low: f64, high: f64, notable: [f64; 4]) -> f64;

    fn character(&mut self) -> char;

    fn text(&mut self, lengths: Lengths) -> String;

    /// An index in `0..count`. `simplest` is the way out of any recursion.
    fn alternative(&mut self, count: usize, simplest: usize, may_grow: bool) -> usize;

    /// The length of a collection, unless it is decided one element at a time.
    fn length(&mut self, _lengths: Lengths) -> Option<usize> {
        None
    }

    /// Whether a collection of this length, which could end here, has another element.
    fn has_another(&mut self, _length: usize, _may_grow: bool) -> bool {
        false
    }

    fn open(&mut self, _group: Group) {}

    fn close(&mut self) {}
}

/// How long a string or collection may be.
#[derive(Clone, Copy)]
pub(super) struct Lengths {
    pub(super) min: usize,
    pub(super) max: usize,
    /// What the draw's budget has left for it.
    pub(super) room: usize,
}
