//! The payloads of hazards.

use super::{Chooser, Lengths};

/// The extreme that every payload of a hazard takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fill {
    /// Zero, empty, or the first variant.
    Simplest,
    /// The greatest value, or the longest.
    Highest,
    /// The least value.
    Lowest,
    /// The nth of each type's other notorious values.
    Edge(usize),
}

/// Characters that break escaping, case mapping, trimming and byte offsets.
pub(in crate::generator) const AWKWARD: [char; 24] = [
    ' ', '\0', '\n', 'ß', '"', '😀', '\\', '/', '.', '\t', '\r', '\'', '%', '<', '&', 'é', 'İ',
    'ﬃ', '\u{7f}', '\u{a0}', '\u{301}', '\u{2028}', '\u{feff}', '語',
];

pub(in crate::generator) const EDGES: usize = 12;

/// May lie outside the range; callers bring it back.
pub(in crate::generator) fn edge_integer(low: i128, high: i128, nth: usize) -> i128 {
    match nth % EDGES {
        0 => 1,
        1 => -1,
        2 => high.saturating_sub(1),
        3 => low.saturating_add(1),
        4 => high / 2 + 1,
        5 => high / 2,
        6 => low / 2,
        7 => 0,
        8 | 9 => high,
        _ => low,
    }
}

pub(in crate::generator) fn edge_float(notable: [f64; 4], nth: usize) -> f64 {
    let [largest, normal, smallest, epsilon] = notable;
    let edges =
        [f64::NAN, -0.0, largest, -largest, smallest, 1.0, -1.0, normal, epsilon, 1.0 / epsilon];
    edges[nth % edges.len()]
}

impl Chooser for Fill {
    fn integer(&mut self, low: i128, high: i128) -> i128 {
        match *self {
            Fill::Simplest => 0,
            Fill::Highest => high,
            Fill::Lowest => low,
            Fill::Edge(nth) => edge_integer(low, high, nth),
        }
    }

    fn float(&mut self, low: f64, high: f64, notable: [f64; 4]) -> f64 {
        match *self {
            Fill::Simplest => 0.0,
            Fill::Highest => high,
            Fill::Lowest => low,
            Fill::Edge(nth) => edge_float(notable, nth),
        }
    }

    fn character(&mut self) -> char {
        match *self {
            Fill::Simplest => 'a',
            Fill::Highest => char::MAX,
            Fill::Lowest => '\0',
            Fill::Edge(nth) => AWKWARD[nth % AWKWARD.len()],
        }
    }

    fn text(&mut self, lengths: Lengths) -> String {
        match self.length(lengths) {
            None | Some(0) => String::new(),
            Some(length) => std::iter::repeat_n(self.character(), length).collect(),
        }
    }

    fn alternative(&mut self, count: usize, simplest: usize, _: bool) -> usize {
        match *self {
            Fill::Simplest => simplest,
            Fill::Highest | Fill::Lowest => count - 1,
            Fill::Edge(nth) => (nth + 1) % count,
        }
    }

    fn length(&mut self, Lengths { min, max, room }: Lengths) -> Option<usize> {
        let wanted = match *self {
            Fill::Simplest => 0,
            Fill::Highest if room > 64 && max <= 10_000 => max,
            Fill::Highest => room,
            Fill::Lowest => room.min(2),
            Fill::Edge(_) => room.min(1),
        };
        Some(wanted.clamp(min, max))
    }
}
