//! Choices read back from a tape.

use super::{Chooser, Lengths};
use crate::tape::{Group, Token};

/// Reads a tape forgivingly: what is missing is simplest, and what is left over is skipped.
pub(crate) struct Reader {
    tape: Vec<Token>,
    at: usize,
    /// How many open groups the tape does not have.
    imagined: usize,
}

impl Reader {
    pub(crate) fn new(tape: Vec<Token>) -> Self {
        Reader { tape, at: 0, imagined: 0 }
    }

    /// Takes the next token of the current group that `wanted` accepts.
    #[inline]
    fn take<T>(&mut self, wanted: impl Fn(Token) -> Option<T>) -> Option<T> {
        if self.imagined > 0 {
            return None;
        }
        let (mut at, mut nesting) = (self.at, 0usize);
        while at < self.tape.len() {
            let token = self.tape[at];
            at += 1;
            if nesting == 0
                && let Some(found) = wanted(token)
            {
                self.at = at;
                return Some(found);
            }
            match token {
                Token::Open(..) => nesting += 1,
                Token::Close => nesting = nesting.checked_sub(1)?,
                _ => {}
            }
        }
        None
    }

    pub(crate) fn is_at(&self, group: Group) -> bool {
        self.imagined == 0
            && matches!(self.tape.get(self.at), Some(Token::Open(found, _)) if *found == group)
    }

    /// Enters the next group of this kind, if the current group has one.
    fn try_open(&mut self, group: Group) -> bool {
        self.take(|token| matches!(token, Token::Open(found, _) if found == group).then_some(()))
            .is_some()
    }
}

impl Chooser for Reader {
    fn integer(&mut self, _: i128, _: i128) -> i128 {
        self.take(|token| if let Token::Int(value, _) = token { Some(value) } else { None })
            .unwrap_or(0)
    }

    fn float(&mut self, _: f64, _: f64, _: [f64; 4]) -> f64 {
        self.take(|token| if let Token::Float(bits) = token { Some(bits) } else { None })
            .map_or(0.0, f64::from_bits)
    }

    fn character(&mut self) -> char {
        self.take(Token::character).unwrap_or('a')
    }

    fn text(&mut self, Lengths { min, max, .. }: Lengths) -> String {
        (0..max)
            .map_while(|length| self.take(Token::character).or((length < min).then_some('a')))
            .collect()
    }

    fn alternative(&mut self, count: usize, simplest: usize, _: bool) -> usize {
        self.take(|token| if let Token::Variant(index, _) = token { Some(index) } else { None })
            .map_or(simplest, |index| (index as usize).min(count - 1))
    }

    fn has_another(&mut self, _: usize, _: bool) -> bool {
        self.try_open(Group::Element)
    }

    fn open(&mut self, group: Group) {
        if !self.try_open(group) {
            self.imagined += 1;
        }
    }

    fn close(&mut self) {
        if self.imagined > 0 {
            self.imagined -= 1;
        } else {
            self.take(|token| matches!(token, Token::Close).then_some(()));
        }
    }
}
