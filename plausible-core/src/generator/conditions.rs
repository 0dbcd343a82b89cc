//! Drawing under a condition: following a grown case, sifting draws, and upholding invariants.

use super::{Gen, Reader, Source};
use crate::graph::Place;
use crate::tape::{GUARDED, Group, Token};

/// A tape for each variable of a case, or an empty one for a variable that is to be random.
pub(crate) type Guide = Vec<Vec<Token>>;

/// How often a value with no records in it is drawn again to meet its invariant.
const INVARIANT_TRIES: u32 = 16;

/// What conditions have made of the case being drawn.
#[derive(Debug, Default)]
pub(crate) struct Sifting {
    /// Whether growth is watching, and so wants to see a refused variable and not a retried one.
    pub(crate) is_watched: bool,
    /// Tries that a filter or a language refused, and how long they were.
    pub(crate) refusals: u64,
    pub(crate) refused_tokens: usize,
    /// The invariant that the value being drawn breaks.
    pub(crate) broken: Option<&'static str>,
    /// Whether a grown value is short of a lower bound. It is only a step toward one that is not.
    pub(crate) is_below_bounds: bool,
    pub(crate) guide: Guide,
    /// The integers of the guide, for its random variables to fall near.
    pub(super) landmarks: Vec<(i128, u8)>,
    /// The rank among them of the one that was used last.
    pub(super) last_landmark: Option<usize>,
    /// Where the current variable starts on the tape, and the refusals before it.
    start: usize,
    refusals_before: u64,
}

impl Sifting {
    #[inline]
    pub(super) fn clear(&mut self) {
        (self.refusals, self.refused_tokens, self.broken, self.is_below_bounds) =
            (0, 0, None, false);
        if !self.guide.is_empty() {
            self.guide.clear();
            self.landmarks.clear();
            self.last_landmark = None;
        }
    }

    pub(crate) fn is_guided(&self) -> bool {
        !self.guide.is_empty()
    }
}

impl Gen {
    /// Makes the case that has just been restarted follow a guide.
    pub(crate) fn follow(&mut self, guide: Guide) {
        for value in &guide {
            for (at, token) in value.iter().enumerate() {
                match *token {
                    Token::Int(number, bits) => self.sifting.landmarks.push((number, bits)),
                    Token::Open(Group::Text, _) => self.remember_text(&value[at + 1..]),
                    _ => {}
                }
            }
        }
        self.sifting.guide = guide;
    }

    /// Says whether growth is to learn from the next draws.
    pub(crate) fn watch(&mut self, is_watched: bool) {
        (self.recording, self.sifting.is_watched) = (is_watched, is_watched);
    }

    pub(crate) fn begin_variable(&mut self, index: usize) {
        if self.sifting.is_guided() {
            self.source = match self.sifting.guide.get_mut(index).map(std::mem::take) {
                Some(tape) if !tape.is_empty() => Source::Replay(Reader::new(tape)),
                _ => Source::Random,
            };
        }
        (self.sifting.start, self.sifting.refusals_before) =
            (self.tape.len(), self.sifting.refusals);
        self.open(Group::Part, 0);
    }

    /// Marks the variable on the tape if it is guarded, or has turned out to be.
    pub(crate) fn end_variable(&mut self, is_guarded: bool) {
        self.close();
        if self.recording && (is_guarded || self.sifting.refusals > self.sifting.refusals_before) {
            self.tape[self.sifting.start] = GUARDED;
        }
    }

    /// Like [`Gen::retry`], for a condition that growth may do better at.
    pub(crate) fn sift<T>(
        &mut self,
        tries: u32,
        mut draw: impl FnMut(&mut Gen) -> Option<T>,
    ) -> Option<T> {
        let start = self.tape.len();
        let is_whole_variable = self.sifting.is_watched && start == self.sifting.start + 1;
        let broken_before = self.sifting.broken;
        self.retry(if is_whole_variable { 1 } else { tries }, |g| {
            g.sifting.broken = broken_before;
            let drawn = draw(g);
            if drawn.is_none() {
                g.sifting.refusals += 1;
                g.sifting.refused_tokens +=
                    if is_whole_variable { 0 } else { g.tape.len() - start };
            }
            drawn
        })
    }

    /// Builds a value of a type that has invariants. `broken` names one that a value breaks.
    #[doc(hidden)]
    pub fn upholding<T>(
        &mut self,
        at: Place<'_>,
        broken: fn(&T) -> Option<&'static str>,
        mut build: impl FnMut(&mut Gen) -> T,
    ) -> T {
        // Drawing a planned value twice would use up the plan of whatever follows it.
        let is_planned = at.node.holds_records || at.node.recursive;
        let (mut last, mut own_fault) = (None, None);
        self.retry(if is_planned { 1 } else { INVARIANT_TRIES }, |g| {
            let value = last.insert(build(g));
            // An invariant may rely on those of the value's parts.
            own_fault = if g.sifting.broken.is_none() { broken(value) } else { None };
            own_fault.is_none().then_some(())
        });
        self.sifting.broken = self.sifting.broken.or(own_fault);
        last.expect("there was a try")
    }
}
