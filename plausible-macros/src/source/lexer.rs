//! Splits Rust text into tokens, one level of brackets at a time.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    /// A number, string, character or lifetime.
    Literal,
    Punct(u8),
    /// Everything from this opening bracket to its partner.
    Group(u8),
}

#[derive(Debug, Clone, Copy)]
pub struct Token {
    pub kind: TokenKind,
    pub start: usize,
    pub end: usize,
}

impl Token {
    /// A raw identifier loses its prefix.
    pub fn text(self, source: &str) -> &str {
        let text = &source[self.start..self.end];
        if self.kind == TokenKind::Word { text.strip_prefix("r#").unwrap_or(text) } else { text }
    }

    pub fn is_word(self, source: &str, word: &str) -> bool {
        self.kind == TokenKind::Word && &source[self.start..self.end] == word
    }

    pub fn is(self, punct: u8) -> bool {
        self.kind == TokenKind::Punct(punct)
    }

    /// What lies between a group's brackets.
    pub fn inside(self) -> Range<usize> {
        self.start + 1..(self.end - 1).max(self.start + 1)
    }
}

/// The tokens directly in `range`. Text that is not Rust gives some tokens, and never a panic.
pub fn tokens(source: &str, range: Range<usize>) -> Vec<Token> {
    let bytes = &source.as_bytes()[..range.end];
    let (mut tokens, mut at) = (Vec::new(), range.start);
    while at < bytes.len() {
        let start = at;
        let kind = match bytes[at] {
            b'(' | b'[' | b'{' => {
                at = group_end(bytes, at);
                Some(TokenKind::Group(bytes[start]))
            }
            _ => step(bytes, &mut at),
        };
        // An unclosed group can end in the middle of a character.
        let is_whole =
            !matches!(kind, Some(TokenKind::Group(_))) || source.is_char_boundary(at - 1);
        if let Some(kind) = kind.filter(|_| is_whole) {
            tokens.push(Token { kind, start, end: at });
        }
    }
    tokens
}

/// Every token in `range`, with each bracket as a mark of its own.
pub fn all_tokens(source: &str, range: Range<usize>) -> Vec<Token> {
    let bytes = &source.as_bytes()[..range.end];
    let (mut tokens, mut at) = (Vec::new(), range.start);
    while at < bytes.len() {
        let start = at;
        if let Some(kind) = step(bytes, &mut at) {
            tokens.push(Token { kind, start, end: at });
        }
    }
    tokens
}

/// Most of a large crate passes through this loop, unoptimised, so it looks only at what matters.
fn group_end(bytes: &[u8], mut at: usize) -> usize {
    let mut depth = 0usize;
    while at < bytes.len() {
        match bytes[at] {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' if depth == 1 => return at + 1,
            b')' | b']' | b'}' => depth -= 1,
            b'"' | b'#'
                if bytes[at - 1] == b'r'
                    && let Some(end) = raw_string_end(bytes, at) =>
            {
                at = end;
                continue;
            }
            b'"' | b'\'' | b'/' => {
                step(bytes, &mut at);
                continue;
            }
            _ => {}
        }
        at += 1;
    }
    bytes.len()
}

#[inline(always)]
fn byte(bytes: &[u8], at: usize) -> u8 {
    if at < bytes.len() { bytes[at] } else { 0 }
}

#[inline(always)]
fn is_word_byte(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | 0x80..)
}

/// Moves past one token, comment or space.
fn step(bytes: &[u8], at: &mut usize) -> Option<TokenKind> {
    let (start, first, second) = (*at, bytes[*at], byte(bytes, *at + 1));
    let mut end = start + 1;
    let kind = match (first, second) {
        (b' ' | b'\t' | b'\n' | b'\r', _) => None,
        (b'/', b'/') => {
            while end < bytes.len() && bytes[end] != b'\n' {
                end += 1;
            }
            None
        }
        (b'/', b'*') => {
            end = comment_end(bytes, start);
            None
        }
        (b'"', _) => {
            end = quoted_end(bytes, start);
            Some(TokenKind::Literal)
        }
        (b'\'', _) => {
            let width = if second < 0x80 { 1 } else { second.leading_ones() as usize };
            end = if second == b'\\' || byte(bytes, start + 1 + width) == b'\'' {
                quoted_end(bytes, start)
            } else {
                word_end(bytes, end)
            };
            Some(TokenKind::Literal)
        }
        _ if is_word_byte(first) => {
            end = word_end(bytes, start);
            let raw = matches!(&bytes[start..end], b"r" | b"br" | b"cr")
                .then(|| raw_string_end(bytes, end))
                .flatten();
            if raw.is_none() && first == b'r' && second == b'#' {
                end = word_end(bytes, start + 2);
            }
            end = raw.unwrap_or(end);
            Some(if raw.is_some() || first.is_ascii_digit() {
                TokenKind::Literal
            } else {
                TokenKind::Word
            })
        }
        _ => Some(TokenKind::Punct(first)),
    };
    *at = end.min(bytes.len());
    kind
}

fn word_end(bytes: &[u8], mut at: usize) -> usize {
    while is_word_byte(byte(bytes, at)) {
        at += 1;
    }
    at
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
    let mut depth = 0usize;
    while at < bytes.len() {
        match (bytes[at], byte(bytes, at + 1)) {
            (b'/', b'*') => (depth, at) = (depth + 1, at + 2),
            (b'*', b'/') if depth == 1 => return at + 2,
            (b'*', b'/') => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    at
}
