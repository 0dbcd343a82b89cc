//! The tape: a flat record of every choice behind a value, and the order that says which is simpler.
//!
//! A tape holds what was chosen, never the dice that chose it, so it keeps its meaning when the
//! distributions change. Any edit of a well-bracketed tape still reads as some value.

use crate::characters::char_at;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

/// What a bracketed run of tokens stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Group {
    /// A value of a type that derives `Tree`.
    Record,
    /// Any other compound value.
    Part,
    List,
    Element,
    Text,
}

impl Group {
    pub(crate) fn around(self, inside: &[Token]) -> Vec<Token> {
        [&[Token::Open(self, 0)], inside, &[Token::Close]].concat()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Token {
    /// Groups with one label are interchangeable. Replaying does not read labels.
    Open(Group, u32),
    Close,
    /// A value, and the width in bits of its type.
    Int(i128, u8),
    /// An index, and how many there were to choose from.
    Variant(u32, u32),
    /// A character's place in the order of simplicity.
    Char(u32),
    /// The bits of an `f64`.
    Float(u64),
}

/// Opens a variable that a condition applies to.
pub(crate) const GUARDED: Token = Token::Open(Group::Part, 1);

impl Token {
    pub(crate) fn character(self) -> Option<char> {
        if let Token::Char(ordinal) = self { Some(char_at(ordinal)) } else { None }
    }

    fn rank(self) -> (u8, u128, bool) {
        match self {
            Token::Close => (0, 0, false),
            Token::Variant(index, _) => (1, index.into(), false),
            Token::Int(value, _) => (2, value.unsigned_abs(), value < 0),
            Token::Char(ordinal) => (3, ordinal.into(), false),
            Token::Float(bits) => (4, float_rank(bits), bits >> 63 == 1),
            Token::Open(..) => (5, 0, false),
        }
    }
}

/// Whole numbers come first, then short binary fractions, long ones, infinity and NaN.
fn float_rank(bits: u64) -> u128 {
    let size = f64::from_bits(bits).abs();
    let class: u128 = match size {
        _ if size.is_nan() => 8,
        _ if size.is_infinite() => 7,
        _ => [1.0, 2.0, 4.0, 8.0, 256.0]
            .iter()
            .position(|scale| (size * scale).fract() == 0.0)
            .map_or(6, |place| place as u128),
    };
    class << 64 | u128::from(size.to_bits())
}

/// How many records a tape holds, and how many elements and characters.
pub(crate) fn bulk(tape: &[Token]) -> (usize, usize) {
    let (mut records, mut elements) = (0, 0);
    for token in tape {
        match token {
            Token::Open(Group::Record, _) => records += 1,
            Token::Open(Group::Element, _) | Token::Char(_) => elements += 1,
            _ => {}
        }
    }
    (records, elements)
}

/// The most records that are open at once.
pub(crate) fn depth(tape: &[Token]) -> usize {
    let (mut depth, mut deepest, mut outer) = (0, 0, Vec::new());
    for token in tape {
        match token {
            Token::Open(group, _) => {
                outer.push(depth);
                if let Group::Record = group {
                    depth += 1;
                    deepest = deepest.max(depth);
                }
            }
            Token::Close => depth = outer.pop().unwrap_or(0),
            _ => {}
        }
    }
    deepest
}

/// Fewer records, then fewer elements and characters, then earlier values simpler.
pub(crate) fn compare(a: &[Token], b: &[Token]) -> Ordering {
    bulk(a).cmp(&bulk(b)).then_with(|| {
        let mut differences = a.iter().zip(b).filter(|(x, y)| x != y);
        differences
            .find_map(|(x, y)| Some(x.rank().cmp(&y.rank())).filter(|order| order.is_ne()))
            .unwrap_or(a.len().cmp(&b.len()))
    })
}

/// A digest of the choices alone, without what only the shrinker reads.
pub(crate) fn digest(tape: &[Token]) -> u64 {
    let mut digest = Digest::default();
    for token in tape {
        let (tag, value) = match *token {
            Token::Open(group, _) => (0, group as u128),
            Token::Close => (1, 0),
            Token::Int(value, _) => (2, value as u128),
            Token::Variant(index, _) => (3, index as u128),
            Token::Char(ordinal) => (4, ordinal as u128),
            Token::Float(bits) => (5, bits as u128),
        };
        digest.write_u64(((value >> 64) as u64).rotate_left(3) ^ tag);
        digest.write_u64(value as u64);
    }
    digest.finish()
}

/// A hash that is the same on every platform and in every release, since it is saved.
#[derive(Default)]
pub(crate) struct Digest(u64);

impl Digest {
    pub(crate) fn of_text(text: &str) -> u64 {
        let mut digest = Digest::default();
        digest.write(text.as_bytes());
        digest.finish()
    }

    /// For use within one run only: `Hash` is free to change.
    pub(crate) fn of(value: impl Hash) -> u64 {
        let mut digest = Digest::default();
        value.hash(&mut digest);
        digest.finish()
    }
}

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte.into());
        }
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = (self.0 ^ word ^ 0x243F_6A88_85A3_08D3) as u128 * 0x9E37_79B9_7F4A_7C15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
