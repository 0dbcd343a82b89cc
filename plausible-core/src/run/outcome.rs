//! Where a case comes from, and what becomes of it.

use crate::bounds::{Axis, Extent};
use crate::generator::Guide;
use crate::space::{Coverage, DepthGap};
use crate::tape::Token;
use std::fmt;

/// Enough to draw one case again, in any process.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Origin {
    Example(u64),
    Suggested(u64),
    Hazard(u64),
    /// The same hazard, no deeper than any condition can bear.
    ShallowHazard(u64),
    /// The digits of an odometer.
    Enumerated(Vec<u64>),
    /// The case's index, and how many of its draws were discarded before.
    Random(u64, u64),
    /// The same for a case that was grown, with the tapes that it follows.
    Grown(u64, u64, Guide),
    /// A small random draw for the shrinker.
    Fresh(u64),
    Tape(Vec<Token>),
    Bytes,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Failure {
    /// Which side of an `&&` was false, and what it gave, once it has been asked to explain.
    False(usize, String),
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
        !matches!(self, Failure::False(..) | Failure::Panic(..))
    }

    /// Whether the two may be one bug.
    pub(crate) fn is_like(&self, other: &Failure) -> bool {
        match (self, other) {
            (Failure::False(part, _), Failure::False(other, _)) => part == other,
            (Failure::Panic(_, place), Failure::Panic(_, other)) => place == other,
            (Failure::StackOverflow, Failure::StackOverflow)
            | (Failure::Crash(..), Failure::Crash(..)) => true,
            _ => self.is_slow() && other.is_slow(),
        }
    }

    pub(crate) fn is_slow(&self) -> bool {
        matches!(self, Failure::Hang(_) | Failure::Memory(_))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::False(_, detail) if detail.is_empty() => {
                f.write_str("the predicate was false")
            }
            Failure::False(_, detail) => f.write_str(detail),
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

impl Binding {
    /// A machine's state, as its start and then each step on the variable. A step that
    /// returns the next state is marked by `=`.
    pub(crate) fn of_calls(name: &str, calls: &[String]) -> Binding {
        let steps = calls.iter().skip(1).map(|call| match call.strip_prefix('=') {
            Some(call) => format!("; {name} = {name}.{call}"),
            None => format!("; {name}.{call}"),
        });
        Binding {
            name: name.to_owned(),
            shown: calls.iter().take(1).cloned().chain(steps).collect(),
            remark: None,
            extent: None,
        }
    }
}

/// One case, run with its choices recorded.
#[derive(Debug)]
pub(crate) struct Trace {
    pub(crate) tape: Vec<Token>,
    pub(crate) bindings: Vec<Binding>,
    pub(crate) outcome: Outcome,
    /// What was under way when it ended, if it was being explained.
    pub(crate) stage: Stage,
    pub(crate) backtrace: String,
}

/// How much to find out about a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    Choices,
    /// Its variables as text, and why it failed.
    Values,
    Backtrace,
}

/// Whose code a case is in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Stage {
    Claim,
    /// The generator of the variable with this name.
    Drawing(String),
    /// Its `Debug`.
    Showing(String),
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
    /// Tries that a filter or an invariant refused, in cases that then went on.
    pub(crate) refusals: u64,
    /// How many of the cases were grown.
    pub(crate) grown: u64,
    /// By variable.
    pub(crate) sizes: Vec<Sizes>,
    /// How often each step of a machine was taken.
    pub(crate) steps: Vec<(String, u64)>,
    pub(crate) labels: Vec<(String, u64)>,
    pub(crate) reached: Option<Extent>,
    pub(crate) coverage: Vec<(String, Coverage)>,
    /// Why the proof does not describe the compiled code.
    pub(crate) withdrawal: Option<String>,
    /// Whether every member was run.
    pub(crate) exhausted: bool,
}

/// How large one variable was in the random and grown cases.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Sizes {
    /// Whether a size is a length, and not a count of records.
    pub(crate) by_length: bool,
    /// How many valid cases had a size of each number of bits.
    pub(crate) counts: Vec<u64>,
    /// The largest in any random draw, valid or not.
    pub(crate) largest_drawn: usize,
}

impl Sizes {
    pub(crate) fn add(&mut self, (axis, size): (Axis, usize), is_random: bool, is_valid: bool) {
        self.by_length = matches!(axis, Axis::Len);
        self.largest_drawn = self.largest_drawn.max(if is_random { size } else { 0 });
        let bits = (usize::BITS - size.leading_zeros()) as usize;
        if is_valid {
            if self.counts.len() <= bits {
                self.counts.resize(bits + 1, 0);
            }
            self.counts[bits] += 1;
        }
    }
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
    /// Every case passed, and the worker then exited with an error.
    UncleanExit(Failure),
    /// With the case that led to it, if one did.
    Error(String, Option<Origin>),
}
