//! The messages between a test and its worker. Both are the same binary, so there is no version.
//!
//! A message is one line of space-separated words after a marker, which sets it apart from
//! whatever the predicate prints.

use super::outcome::{Binding, Detail, Ending, Failure, Origin, Outcome, Sizes, Stage, Tally};
use super::report::{Report, Route, Verdict};
use crate::bounds::Extent;
use crate::space::{Coverage, DepthGap};
use crate::tape::Token;
use crate::tape_text;
use std::str::Split;

const MARKER: &str = "\u{1}plausible\u{1}";

/// Which claim the worker is to serve.
pub(super) struct Assignment {
    pub(super) thread: String,
    pub(super) claim: u64,
    pub(super) seed: u64,
    /// The reports of the claims before it in the test.
    pub(super) earlier: Vec<Report>,
}

pub(super) enum Command {
    Assign(Assignment),
    /// Search for a failure; if true, announce every case.
    Search(bool),
    /// Run one case, and give it this many milliseconds.
    Trace(Origin, Detail, u64),
    /// Whether to run the predicate on what was drawn.
    Proceed(bool),
}

pub(super) enum Event {
    Hello,
    Began(Origin, Tally),
    /// The cases after this are not announced.
    Progress(Tally),
    Drawn(Vec<Token>, Option<Binding>),
    Reached(Stage),
    Backtrace(String),
    /// See `CallHook`.
    Calling(usize, Vec<Token>, String),
    Ready,
    Traced(Outcome),
    Searched(Ending, Tally),
    /// The watchdog's last words, with the number of cases so far.
    Stalled(Origin, Failure, u64),
}

pub(super) fn encode(message: &impl Wire) -> String {
    let mut line = MARKER.to_owned();
    message.put(&mut line);
    line + "\n"
}

/// Splits a line into what the predicate printed and the message after it.
pub(super) fn decode<M: Wire>(line: &str) -> (&str, Option<M>) {
    match line.split_once(MARKER) {
        Some((printed, words)) => (printed, M::take(&mut words.split(' '))),
        None => (line, None),
    }
}

pub(super) trait Wire: Sized {
    fn put(&self, line: &mut String);
    fn take(words: &mut Split<'_, char>) -> Option<Self>;
}

impl Wire for String {
    fn put(&self, line: &mut String) {
        line.push_str(
            &self.replace('%', "%p").replace(' ', "%s").replace('\n', "%n").replace('\r', "%r"),
        );
        line.push(' ');
    }

    fn take(words: &mut Split<'_, char>) -> Option<Self> {
        Some(
            words
                .next()?
                .replace("%r", "\r")
                .replace("%n", "\n")
                .replace("%s", " ")
                .replace("%p", "%"),
        )
    }
}

impl Wire for Vec<Token> {
    fn put(&self, line: &mut String) {
        line.push_str(&tape_text::encode_in_full(self));
        line.push(' ');
    }

    fn take(words: &mut Split<'_, char>) -> Option<Self> {
        tape_text::decode_fragment(words.next()?).ok()
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, line: &mut String) {
        self.len().put(line);
        self.iter().for_each(|item| item.put(line));
    }

    fn take(words: &mut Split<'_, char>) -> Option<Self> {
        (0..usize::take(words)?).map(|_| T::take(words)).collect()
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, line: &mut String) {
        self.is_some().put(line);
        self.iter().for_each(|item| item.put(line));
    }

    fn take(words: &mut Split<'_, char>) -> Option<Self> {
        if bool::take(words)? { T::take(words).map(Some) } else { Some(None) }
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn put(&self, line: &mut String) {
        self.0.put(line);
        self.1.put(line);
    }

    fn take(words: &mut Split<'_, char>) -> Option<Self> {
        Some((A::take(words)?, B::take(words)?))
    }
}

macro_rules! wire {
    (words $($type:ident)*) => {$(
        impl Wire for $type {
            fn put(&self, line: &mut String) {
                line.push_str(&format!("{self} "));
            }

            fn take(words: &mut Split<'_, char>) -> Option<Self> {
                words.next()?.parse().ok()
            }
        }
    )*};
    (structs $($type:ident { $($field:ident),* })*) => {$(
        impl Wire for $type {
            fn put(&self, line: &mut String) {
                $(self.$field.put(line);)*
            }

            fn take(words: &mut Split<'_, char>) -> Option<Self> {
                Some($type { $($field: Wire::take(words)?),* })
            }
        }
    )*};
    (enums $($type:ident { $($variant:ident $(($($field:ident),*))?),* })*) => {$(
        impl Wire for $type {
            fn put(&self, line: &mut String) {
                match self {
                    $($type::$variant $(($($field),*))? => {
                        line.push_str(concat!(stringify!($variant), " "));
                        $($($field.put(line);)*)?
                    })*
                }
            }

            fn take(words: &mut Split<'_, char>) -> Option<Self> {
                match words.next()? {
                    $(stringify!($variant) => {
                        $($(let $field = Wire::take(words)?;)*)?
                        Some($type::$variant $(($($field),*))?)
                    })*
                    _ => None,
                }
            }
        }
    )*};
}

wire!(words u64 usize bool);

wire! { structs
    Assignment { thread, claim, seed, earlier }
    Binding { name, shown, remark, extent }
    Coverage { sampling_choices, depth_gap, skipped_depth }
    Extent { depth, nodes, width, leaves }
    Report { statement, verdict, route, seed, cases, shrink_runs, witness, replay, sketch, declined, details, warnings }
    Sizes { by_length, counts, largest_drawn }
    Tally { cases, hazards, wanted, abandoned, discards, refusals, grown, sizes, steps, labels, reached, coverage, withdrawal, exhausted }
}

wire! { enums
    Command { Assign(assignment), Search(announce), Trace(origin, detail, millis), Proceed(run) }
    Detail { Choices, Values, Backtrace }
    Stage { Claim, Drawing(name), Showing(name) }
    DepthGap { Unbounded, PastCeiling, NoWorker }
    Ending { Clean, Failed(origin, failure), Unexplained(failure), UncleanExit(failure), Error(message, origin) }
    Event {
        Hello, Began(origin, tally), Progress(tally), Drawn(tokens, binding), Ready, Traced(outcome),
        Searched(ending, tally), Stalled(origin, failure, cases), Reached(stage), Backtrace(text),
        Calling(from, tokens, call)
    }
    Failure { False(part, detail), Panic(message, place), StackOverflow, Crash(status, output), Hang(millis), Memory(cap) }
    Origin { Example(index), Suggested(index), Hazard(index), ShallowHazard(index), Enumerated(digits), Random(index, attempt),
        Grown(index, attempt, guide), Fresh(index), Tape(tape), Bytes }
    Outcome { Passed, Failed(failure), Discarded(reason), Unwanted, Error(message) }
    Route { Induction, Exhaustion, Sampling }
    Verdict { Proven, Holds, Falsified, GaveUp }
}
