//! Where a case comes from, and what becomes of it.

use crate::language::Extent;
use crate::space::{Coverage, DepthGap};
use crate::tape::Token;
use std::fmt;

/// Enough to draw one case again, in any process.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Origin {
    Example(u64),
    Hazard(u64),
    /// The digits of an odometer.
    Enumerated(Vec<u64>),
    /// The case's index, and how many of its draws were discarded before.
    Random(u64, u64),
    /// A small random draw for the shrinker.
    Fresh(u64),
    Tape(Vec<Token>),
    Bytes,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Failure {
    /// What the predicate gave, once it has been asked to explain.
    False(String),
    /// The message and the place.
    Panic(String, Option<String>),
    StackOverflow,
    /// How the worker ended, and its last words.
    Crash(String, String),
    /// The timeout, in milliseconds.
    Hang(u64),
    /// The cap, in MiB.
    Memory(u64),
}

impl Failure {
    pub(crate) fn is_fatal(&self) -> bool {
        !matches!(self, Failure::False(_) | Failure::Panic(..))
    }

    pub(crate) fn is_slow(&self) -> bool {
        matches!(self, Failure::Hang(_) | Failure::Memory(_))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::False(detail) if detail.is_empty() => f.write_str("the predicate was false"),
            Failure::False(detail) => f.write_str(detail),
            Failure::Panic(message, Some(place)) => write!(f, "panicked at {place}: {message}"),
            Failure::Panic(message, None) => write!(f, "panicked: {message}"),
            Failure::StackOverflow => f.write_str("stack overflow"),
            Failure::Crash(status, output) if output.is_empty() => {
                write!(f, "the process {status}")
            }
            Failure::Crash(status, output) => {
                write!(f, "the process {status}, after printing:\n{output}")
            }
            Failure::Hang(millis) => write!(
                f,
                "a hang: timed out after {} s (the option `timeout` sets this)",
                *millis as f64 / 1e3
            ),
            Failure::Memory(cap) => {
                write!(f, "used more than {cap} MiB of memory (PLAUSIBLE_MEMORY_MB sets this)")
            }
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Outcome {
    Passed,
    Failed(Failure),
    Discarded(String),
    /// It was drawn, and the listener did not want it run.
    Unwanted,
    /// The claim cannot be run at all.
    Error(String),
}

/// One variable of a witness.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Binding {
    pub(crate) name: String,
    pub(crate) shown: String,
    pub(crate) remark: Option<String>,
    pub(crate) extent: Option<Extent>,
}

/// One case, run with its choices recorded.
#[derive(Debug)]
pub(crate) struct Trace {
    pub(crate) tape: Vec<Token>,
    pub(crate) bindings: Vec<Binding>,
    pub(crate) outcome: Outcome,
}

/// What a run has seen so far.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// How often the predicate was run.
    pub(crate) cases: u64,
    pub(crate) hazards: u64,
    /// Random cases that were wanted, and those for which every draw was discarded.
    pub(crate) wanted: u64,
    pub(crate) abandoned: u64,
    pub(crate) discards: Vec<(String, u64)>,
    pub(crate) labels: Vec<(String, u64)>,
    pub(crate) reached: Option<Extent>,
    pub(crate) coverage: Vec<(String, Coverage)>,
    /// Why the proof does not describe the compiled code.
    pub(crate) withdrawal: Option<String>,
    /// Whether every member was run.
    pub(crate) exhausted: bool,
}

/// Past this many distinct labels or reasons, the rest are counted together.
const MAX_KINDS: usize = 64;

pub(crate) fn count(counts: &mut Vec<(String, u64)>, key: &str) {
    let known = |counts: &[(String, u64)], key: &str| counts.iter().position(|(own, _)| own == key);
    let key =
        if counts.len() >= MAX_KINDS && known(counts, key).is_none() { "(others)" } else { key };
    match known(counts, key) {
        Some(index) => counts[index].1 += 1,
        None => counts.push((key.to_owned(), 1)),
    }
}

impl Tally {
    pub(crate) fn reach(&mut self, extent: Option<Extent>) {
        if let Some(extent) = extent {
            self.reached = Some(self.reached.map_or(extent, |reached| reached.join(extent)));
        }
    }

    pub(crate) fn depth_gap(&self) -> Option<(&str, DepthGap)> {
        self.coverage.iter().find_map(|(name, coverage)| Some((name.as_str(), coverage.depth_gap?)))
    }
}

/// How the search for a failing case ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Ending {
    Clean,
    Failed(Origin, Failure),
    /// The worker died, and a second run did not show on which case.
    Unexplained(Failure),
    Error(String),
}
