//! Where choices come from when they are not left to the dice.

use crate::tape::{Group, Token};

pub(crate) enum Source {
    Random,
    /// Every payload takes the same kind of extreme.
    Fill(Fill),
    Replay(Reader),
    Digits(Digits),
}

/// The payload of a hazard.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fill {
    Simplest,
    Highest,
    Lowest,
    /// The nth of each type's other notorious values.
    Edge(usize),
}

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
    pub(crate) fn take<T>(&mut self, wanted: impl Fn(Token) -> Option<T>) -> Option<T> {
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

    /// Enters the next group of this kind, if the current group has one.
    pub(crate) fn try_open(&mut self, group: Group) -> bool {
        self.take(|token| matches!(token, Token::Open(found, _) if found == group).then_some(()))
            .is_some()
    }

    pub(crate) fn open(&mut self, group: Group) {
        if !self.try_open(group) {
            self.imagined += 1;
        }
    }

    pub(crate) fn close(&mut self) {
        if self.imagined > 0 {
            self.imagined -= 1;
        } else {
            self.take(|token| matches!(token, Token::Close).then_some(()));
        }
    }
}

/// A stream of bounded numbers, each of which makes one choice directly.
pub(crate) enum Digits {
    /// A fuzzer's input. Past its end every choice is the simplest.
    Bytes(std::vec::IntoIter<u8>),
    Odometer(Odometer),
}

impl Digits {
    /// A number in `0..=highest`.
    pub(crate) fn next(&mut self, highest: u128) -> u128 {
        match self {
            Digits::Bytes(bytes) => {
                let needed = (128 - highest.leading_zeros()).div_ceil(8);
                let raw = (0..needed).fold(0, |raw, place| {
                    raw | u128::from(bytes.next().unwrap_or(0)) << (8 * place)
                });
                highest.checked_add(1).map_or(raw, |count| raw % count)
            }
            Digits::Odometer(odometer) => odometer.next(highest),
        }
    }
}

/// Visits every sequence of choices once, simplest first.
#[derive(Debug, Clone, Default)]
pub(crate) struct Odometer {
    /// Each digit, with the highest value it can take.
    digits: Vec<(u64, u64)>,
    at: usize,
    /// The product of the sizes of the numeric ranges met in this draw.
    pub(crate) breadth: u128,
}

impl Odometer {
    pub(crate) fn at(digits: &[u64]) -> Self {
        let digits = digits.iter().map(|&digit| (digit, digit)).collect();
        Odometer { digits, at: 0, breadth: 1 }
    }

    fn next(&mut self, highest: u128) -> u128 {
        if highest > 1 {
            self.breadth = self.breadth.saturating_mul(highest.saturating_add(1));
        }
        if self.at == self.digits.len() {
            self.digits.push((0, 0));
        }
        let digit = &mut self.digits[self.at];
        digit.1 = u64::try_from(highest).unwrap_or(u64::MAX);
        self.at += 1;
        digit.0.min(digit.1).into()
    }

    /// The digits of the draw after this one, if there is one.
    pub(crate) fn successor(&self) -> Option<Vec<u64>> {
        let used = &self.digits[..self.at];
        let last = used.iter().rposition(|(digit, highest)| digit < highest)?;
        let mut digits: Vec<u64> = used[..=last].iter().map(|(digit, _)| *digit).collect();
        digits[last] += 1;
        Some(digits)
    }
}
