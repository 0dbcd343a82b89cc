//! Tapes as text that is safe in a shell, a file and an environment variable.
//!
//! Each token is one letter, with a decimal number where it has a value. `x5y40` repeats the 40
//! tokens that start 5 back, which keeps a long chain to one short line.

use crate::tape::{Group, Token, digest};
use plausible_lean::CollectVec;
use std::fmt::{self, Write};

/// The most tokens that a text may unpack to.
const MAX_TOKENS: usize = 20_000_000;
/// The shortest repetition worth a back-reference.
const MIN_REPEAT: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum TapeError {
    Unexpected { offset: usize },
    Unbalanced,
    TooLong,
}

impl fmt::Display for TapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TapeError::Unexpected { offset } => {
                write!(f, "the tape is unreadable at byte {offset}")
            }
            TapeError::Unbalanced => f.write_str("the tape is cut short"),
            TapeError::TooLong => write!(f, "the tape holds more than {MAX_TOKENS} choices"),
        }
    }
}

/// The stored form, which leaves out what replaying recomputes.
pub(crate) fn encode(tape: &[Token]) -> String {
    let bare: Vec<Token> = tape
        .iter()
        .map(|token| match *token {
            Token::Open(group, _) => Token::Open(group, 0),
            Token::Int(value, _) => Token::Int(value, 0),
            Token::Variant(index, _) => Token::Variant(index, 0),
            other => other,
        })
        .collect_vec();
    encode_in_full(&bare)
}

/// Keeps labels, widths and arities too, each after a `w`.
pub(crate) fn encode_in_full(tape: &[Token]) -> String {
    let mut text = String::new();
    let mut last_seen = vec![usize::MAX; tape.len().clamp(1, 4096)];
    let mut at = 0;
    while at < tape.len() {
        let repeat = tape.get(at..at + MIN_REPEAT).and_then(|window| {
            let slot = digest(window) as usize % last_seen.len();
            let earlier = std::mem::replace(&mut last_seen[slot], at);
            let pairs = tape.get(earlier..)?.iter().zip(&tape[at..]);
            let length = pairs.take_while(|(a, b)| a == b).count();
            (length >= MIN_REPEAT).then_some((at - earlier, length))
        });
        let written = match repeat {
            Some((distance, length)) => write!(text, "x{distance}y{length}"),
            None => write_token(&mut text, tape[at]),
        };
        written.expect("a string accepts any write");
        at += repeat.map_or(1, |(_, length)| length);
    }
    text
}

const GROUPS: [(Group, char); 5] = [
    (Group::Record, 'R'),
    (Group::Part, 'P'),
    (Group::List, 'L'),
    (Group::Element, 'E'),
    (Group::Text, 'T'),
];

fn write_token(text: &mut String, token: Token) -> fmt::Result {
    let detail = match token {
        Token::Open(group, label) => write!(text, "{}", GROUPS[group as usize].1).map(|()| label),
        Token::Close => write!(text, "_").map(|()| 0),
        Token::Int(value, bits) => {
            let sign = if value < 0 { 'n' } else { 'i' };
            write!(text, "{sign}{}", value.unsigned_abs()).map(|()| bits.into())
        }
        Token::Variant(index, arity) => write!(text, "v{index}").map(|()| arity),
        Token::Char(ordinal) => write!(text, "c{ordinal}").map(|()| 0),
        Token::Float(bits) => write!(text, "f{bits}").map(|()| 0),
    }?;
    if detail == 0 { Ok(()) } else { write!(text, "w{detail}") }
}

/// Reads tokens whose brackets need not balance.
pub(crate) fn decode_fragment(text: &str) -> Result<Vec<Token>, TapeError> {
    let mut tape = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let offset = text.len() - rest.len();
        match read_piece(&mut rest).ok_or(TapeError::Unexpected { offset })? {
            Piece::Token(token) => tape.push(token),
            Piece::Repeat { length, .. } if length > MAX_TOKENS.saturating_sub(tape.len()) => {
                return Err(TapeError::TooLong);
            }
            Piece::Repeat { distance, length } if (1..=tape.len()).contains(&distance) => {
                let start = tape.len() - distance;
                (start..start + length).for_each(|from| tape.push(tape[from]));
            }
            Piece::Repeat { .. } => return Err(TapeError::Unexpected { offset }),
        }
    }
    Ok(tape)
}

pub(crate) fn decode(text: &str) -> Result<Vec<Token>, TapeError> {
    let tape = decode_fragment(text)?;
    let open = tape.iter().try_fold(0usize, |open, token| match token {
        Token::Open(..) => Some(open + 1),
        Token::Close => open.checked_sub(1),
        _ => Some(open),
    });
    if open == Some(0) { Ok(tape) } else { Err(TapeError::Unbalanced) }
}

enum Piece {
    Token(Token),
    Repeat { distance: usize, length: usize },
}

fn read_piece(rest: &mut &str) -> Option<Piece> {
    let letter = rest.chars().next()?;
    *rest = &rest[letter.len_utf8()..];
    Some(Piece::Token(match letter {
        '_' => Token::Close,
        'i' => Token::Int(number(rest)?, detail(rest)?),
        'n' => Token::Int(0i128.checked_sub_unsigned(number(rest)?)?, detail(rest)?),
        'v' => Token::Variant(number(rest)?, detail(rest)?),
        'c' => Token::Char(number(rest)?),
        'f' => Token::Float(number(rest)?),
        'x' => {
            let distance = number(rest)?;
            *rest = rest.strip_prefix('y')?;
            return Some(Piece::Repeat { distance, length: number(rest)? });
        }
        _ => Token::Open(GROUPS.iter().find(|(_, own)| *own == letter)?.0, detail(rest)?),
    }))
}

fn number<N: std::str::FromStr>(rest: &mut &str) -> Option<N> {
    let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    *rest = after;
    digits.parse().ok()
}

fn detail<N: std::str::FromStr + Default>(rest: &mut &str) -> Option<N> {
    let Some(after) = rest.strip_prefix('w') else {
        return Some(N::default());
    };
    *rest = after;
    number(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_chain_is_one_short_line() {
        let level =
            [Token::Open(Group::Record, 7), Token::Int(i128::MIN, 128), Token::Variant(1, 2)];
        let mut tape = level.repeat(50_000);
        tape.extend(vec![Token::Close; 50_000]);
        let text = encode_in_full(&tape);
        assert!(text.len() < 100, "{text}");
        assert_eq!(decode(&text), Ok(tape));
    }

    #[test]
    fn damage_is_named() {
        assert_eq!(decode("Ri1?_"), Err(TapeError::Unexpected { offset: 3 }));
        assert_eq!(decode("Ri1"), Err(TapeError::Unbalanced));
        assert_eq!(decode("i1x2y9"), Err(TapeError::Unexpected { offset: 2 }));
        assert_eq!(decode("i1x1y99999999999"), Err(TapeError::TooLong));
    }
}
