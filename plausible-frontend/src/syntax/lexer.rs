//! Splits text into tokens, one level of brackets at a time. Text that is not Rust gives some
//! tokens, and never a panic. The loops are plain because the macro is built without optimisation.

use super::letters::has_one_spelling;
use super::token::{Delimiter, Group, Name, Token, TokenKind};
use crate::unread::Place;
use plausible_lean::CollectVec;
use std::ops::Range;
use std::rc::Rc;

/// What rustc takes for white space beyond ASCII, and a byte order mark.
const WIDE_SPACES: [char; 6] =
    ['\u{85}', '\u{200e}', '\u{200f}', '\u{2028}', '\u{2029}', '\u{feff}'];

#[derive(Debug)]
pub(super) struct Source {
    text: String,
    file: Rc<str>,
    line_starts: Vec<usize>,
}

/// Text that has not been split yet.
#[derive(Debug, Clone)]
pub(super) struct Unlexed {
    pub(super) source: Rc<Source>,
    pub(super) range: Range<usize>,
    pub(super) keeps_docs: bool,
}

/// The tokens of some text, which is said to be in this file.
pub fn lex(text: &str, file: &Rc<str>) -> Vec<Token> {
    split(text, file, false)
}

/// The same, with doc comments as attributes.
pub fn lex_with_docs(text: &str, file: &Rc<str>) -> Vec<Token> {
    split(text, file, true)
}

fn split(text: &str, file: &Rc<str>, keeps_docs: bool) -> Vec<Token> {
    let line_starts = text.match_indices('\n').map(|(at, _)| at + 1).collect_vec();
    let source = Rc::new(Source { text: text.to_owned(), file: file.clone(), line_starts });
    let from = |start: usize, keeps_docs: bool| {
        Unlexed { source: source.clone(), range: start..text.len(), keeps_docs }.tokens()
    };
    let opens_attribute = |token: &Token| token.delimited(Delimiter::Bracket).is_some();
    let code = text.trim_start_matches('\u{feff}');
    let has_shebang = code.starts_with("#!")
        && !code.starts_with("#![")
        && !from(text.len() - code.len() + 2, true).first().is_some_and(opens_attribute);
    from(if has_shebang { text.find('\n').unwrap_or(text.len()) } else { 0 }, keeps_docs)
}

/// Whether `cr"` may start a token. Before edition 2021 that string has escapes, and ends elsewhere.
pub fn may_have_raw_c_string(text: &str) -> bool {
    text.match_indices("cr").any(|(at, _)| {
        let goes_on = |last: char| last.is_ascii_alphanumeric() || matches!(last, '_' | '"');
        !text[..at].ends_with(goes_on) && text[at + 2..].trim_start_matches('#').starts_with('"')
    })
}

impl Unlexed {
    pub(super) fn text(&self) -> &str {
        self.source.text.get(self.range.clone()).unwrap_or_default()
    }

    pub(super) fn tokens(&self) -> Vec<Token> {
        let Source { file, line_starts, .. } = &*self.source;
        let mut tokens = Vec::new();
        let mut at = self.range.start;
        let mut line = line_starts.partition_point(|&start| start <= at);
        while at < self.range.end {
            let (kind, end) = self.token_at(at);
            if let Some(kind) = kind {
                while line < line_starts.len() && line_starts[line] <= at {
                    line += 1;
                }
                let place = Place { file: file.clone(), line: line as u32 + 1 };
                tokens.push(Token { kind, place, offset: at, was_joint: false });
            } else if self.keeps_docs {
                let place = Place { file: file.clone(), line: line as u32 + 1 };
                tokens.extend(doc_attribute(
                    self.source.text.get(at..end).unwrap_or_default(),
                    &place,
                ));
            }
            at = end;
        }
        tokens
    }

    /// The token, if it is no space or comment, and its end.
    fn token_at(&self, start: usize) -> (Option<TokenKind>, usize) {
        let bytes = &self.source.text.as_bytes()[..self.range.end];
        let slice = |from: usize, to: usize| self.source.text.get(from..to).unwrap_or_default();
        let name = |from: usize, to: usize| Name { text: slice(from, to).into(), mark: 0 };
        let literal = |end: usize| {
            // After a quote, a digit starts a number and no suffix.
            let (end, is_number) = (end.min(bytes.len()), bytes[start].is_ascii_digit());
            let end = if !is_number && byte(bytes, end).is_ascii_digit() {
                end
            } else {
                word_end(bytes, end)
            };
            (Some(TokenKind::Literal(slice(start, end).into())), end)
        };
        let group = |delimiter: Delimiter| {
            let close = group_close(bytes, start);
            let text = Unlexed { range: start + 1..close, ..self.clone() };
            (Some(TokenKind::Group(Group::of_text(delimiter, text))), close + 1)
        };
        match (bytes[start], byte(bytes, start + 1)) {
            (b' ' | b'\t'..=b'\r', _) => (None, start + 1),
            (b'/', b'/' | b'*') => (None, comment_end(bytes, start)),
            (b'(', _) => group(Delimiter::Parenthesis),
            (b'[', _) => group(Delimiter::Bracket),
            (b'{', _) => group(Delimiter::Brace),
            (b'"', _) => literal(quoted_end(bytes, start)),
            (b'\'', _) if is_character(bytes, start) => literal(quoted_end(bytes, start)),
            (b'\'', _) => {
                let from = start + if bytes[start..].starts_with(b"'r#") { 3 } else { 1 };
                let end = word_end(bytes, from);
                (Some(TokenKind::Lifetime(name(start + 1, end))), end)
            }
            (b'b' | b'c', b'"') | (b'b', b'\'') => literal(quoted_end(bytes, start + 1)),
            (b'0'..=b'9', _) => literal(number_end(bytes, start)),
            (0x80.., _) if wide_space(bytes, start) > 0 => (None, start + wide_space(bytes, start)),
            (first, second) if is_word_byte(first) => {
                let end = word_end(bytes, start);
                let may_be_raw = matches!(&bytes[start..end], b"r" | b"br" | b"cr");
                if may_be_raw && let Some(end) = raw_string_end(bytes, end) {
                    return literal(end);
                }
                let is_raw = first == b'r' && second == b'#';
                let from = if is_raw { start + 2 } else { start };
                let end = word_end(bytes, from);
                let is_raw = is_raw || !has_one_spelling(slice(from, end));
                (Some(TokenKind::Word { name: name(from, end), is_raw }), end)
            }
            (first, second) => {
                let starts_comment =
                    second == b'/' && matches!(byte(bytes, start + 2), b'/' | b'*');
                let is_joint = b"!#$%&*+,-./:;<=>?@^|~".contains(&second) && !starts_comment;
                (Some(TokenKind::Punct(first, is_joint)), start + 1)
            }
        }
    }
}

/// The tokens that a doc comment stands for. Any other comment has none.
fn doc_attribute(comment: &str, place: &Place) -> Vec<Token> {
    let (is_inner, text) = match comment.as_bytes() {
        [b'/', b'/', b'/', b'/', ..] | [b'/', b'*', b'*', b'*' | b'/', ..] => return Vec::new(),
        [b'/', b'/', mark @ (b'/' | b'!'), ..] => {
            (*mark == b'!', comment[3..].trim_end_matches('\r'))
        }
        [b'/', b'*', mark @ (b'*' | b'!'), ..] => {
            (*mark == b'!', comment[3..].strip_suffix("*/").unwrap_or_default())
        }
        _ => return Vec::new(),
    };
    let text = Token::new(TokenKind::Literal(raw_string(text).into()), place);
    let name = TokenKind::Word { name: Name { text: "doc".into(), mark: 0 }, is_raw: false };
    let inside = vec![Token::new(name, place), Token::punct('=', false, place), text];
    let mut tokens = vec![Token::punct('#', false, place)];
    tokens.extend(is_inner.then(|| Token::punct('!', false, place)));
    tokens.push(Token::group(Delimiter::Bracket, inside, place));
    tokens
}

/// The literal that rustc gives a macro for a comment's text. It has the fewest hashes that will do.
fn raw_string(text: &str) -> String {
    let needed = |after: &str| 1 + after.len() - after.trim_start_matches('#').len();
    let hashes = "#".repeat(text.split('"').skip(1).map(needed).max().unwrap_or(0));
    format!("r{hashes}\"{text}\"{hashes}")
}

/// Most of a large crate passes through this loop, so it looks only at what matters.
fn group_close(bytes: &[u8], mut at: usize) -> usize {
    let mut depth = 0usize;
    let length = bytes.len();
    // The end of the last literal or lifetime, whose letters prefix nothing.
    let mut settled = at;
    while at < length {
        at = match bytes[at] {
            b'(' | b'[' | b'{' => {
                depth += 1;
                at + 1
            }
            b')' | b']' | b'}' if depth == 1 => return at,
            b')' | b']' | b'}' => {
                depth -= 1;
                at + 1
            }
            b'"' | b'#' if bytes[at - 1] == b'r' && follows_raw_prefix(&bytes[settled..at]) => {
                // If no string follows, it is a raw name.
                settled = word_end(bytes, raw_string_end(bytes, at).unwrap_or(at + 1));
                settled
            }
            b'"' | b'\'' => {
                let is_lifetime = bytes[at] == b'\'' && !is_character(bytes, at);
                let end = if is_lifetime { at + 1 } else { quoted_end(bytes, at).min(length) };
                settled = word_end(bytes, end);
                settled
            }
            b'/' if matches!(byte(bytes, at + 1), b'/' | b'*') => comment_end(bytes, at),
            _ => at + 1,
        };
    }
    length
}

/// Whether the last word of this text is one that makes a string raw.
fn follows_raw_prefix(before: &[u8]) -> bool {
    let is_prefix = |prefix: &[u8]| {
        before.strip_suffix(prefix).is_some_and(|earlier| {
            let is_space = |space: &char| earlier.ends_with(space.to_string().as_bytes());
            !earlier.last().is_some_and(|&last| is_word_byte(last))
                || WIDE_SPACES.iter().any(is_space)
        })
    };
    is_prefix(b"r") || is_prefix(b"br") || is_prefix(b"cr")
}

#[inline(always)]
fn byte(bytes: &[u8], at: usize) -> u8 {
    if at < bytes.len() { bytes[at] } else { 0 }
}

#[inline(always)]
fn is_word_byte(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | 0x80..)
}

/// The length of the white space here, or 0.
fn wide_space(bytes: &[u8], at: usize) -> usize {
    let is_here = |space: &char| bytes[at..].starts_with(space.encode_utf8(&mut [0; 4]).as_bytes());
    WIDE_SPACES.into_iter().find(is_here).map_or(0, char::len_utf8)
}

fn word_end(bytes: &[u8], mut at: usize) -> usize {
    while is_word_byte(byte(bytes, at)) && (bytes[at] < 0x80 || wide_space(bytes, at) == 0) {
        at += 1;
    }
    at
}

/// `1.5e-3` is one token, and so is the `0.1` of `pair.0.1`. `1.max(2)`, `1..2` and `1u8.0` are not.
fn number_end(bytes: &[u8], start: usize) -> usize {
    let mut end = word_end(bytes, start);

    let next = byte(bytes, end + 1);
    let has_fraction =
        next.is_ascii_digit() || (next != b'.' && word_end(bytes, end + 1) == end + 1);
    let is_bare = bytes[start..end].iter().all(|byte| matches!(byte, b'0'..=b'9' | b'_'));
    if byte(bytes, end) == b'.' && has_fraction && is_bare {
        end = word_end(bytes, end + 1);
    }
    let is_decimal = bytes[start..end - 1].iter().all(|byte| b"0123456789._".contains(byte));
    if is_decimal && matches!((bytes[end - 1], byte(bytes, end)), (b'e' | b'E', b'+' | b'-')) {
        end += 1;
    }
    end
}

/// Whether this quote opens a character rather than a lifetime.
fn is_character(bytes: &[u8], start: usize) -> bool {
    let first = byte(bytes, start + 1);
    let width = if first < 0x80 { 1 } else { first.leading_ones() as usize };
    first == b'\\' || byte(bytes, start + 1 + width) == b'\''
}

fn quoted_end(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while at < bytes.len() && bytes[at] != bytes[start] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

fn raw_string_end(bytes: &[u8], start: usize) -> Option<usize> {
    let hashes = bytes[start..].iter().take_while(|&&byte| byte == b'#').count();
    let closes = |&at: &usize| {
        bytes[at] == b'"' && (1..=hashes).all(|offset| byte(bytes, at + offset) == b'#')
    };
    (byte(bytes, start + hashes) == b'"').then(|| {
        (start + hashes + 1..bytes.len()).find(closes).map_or(bytes.len(), |at| at + 1 + hashes)
    })
}

fn comment_end(bytes: &[u8], mut at: usize) -> usize {
    let length = bytes.len();
    if bytes[at + 1] == b'/' {
        while at < length && bytes[at] != b'\n' {
            at += 1;
        }
        return at;
    }
    let mut depth = 0usize;
    while at < length {
        match (bytes[at], byte(bytes, at + 1)) {
            (b'/', b'*') => (depth, at) = (depth + 1, at + 2),
            (b'*', b'/') if depth == 1 => return at + 2,
            (b'*', b'/') => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    at
}
