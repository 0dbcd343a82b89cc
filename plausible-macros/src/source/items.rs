//! Splits a module, block or `impl` into items and statements, without parsing them.

use super::lexer::{Token, TokenKind, tokens};
use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Fn,
    Const,
    Static,
    Struct,
    Enum,
    Union,
    Alias,
    Trait,
    Module,
    Impl,
    Use,
    ExternCrate,
    ExternBlock,
    MacroRules,
    MacroCall,
    /// An inner attribute.
    Attribute,
    Statement,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    Private,
    Super,
    Crate,
    Public,
    /// `pub(in path)`
    Restricted,
}

#[derive(Debug, Clone)]
pub struct Item {
    pub kind: Kind,
    /// For a macro call, the macro's.
    pub name: String,
    pub visibility: Visibility,
    /// What is inside the brackets of each attribute.
    pub attributes: Vec<Range<usize>>,
    /// From the keyword to the end.
    pub range: Range<usize>,
    /// What is inside its closing braces.
    pub body: Option<Range<usize>>,
}

const BRACES: TokenKind = TokenKind::Group(b'{');

pub fn items(source: &str, range: Range<usize>) -> Vec<Item> {
    let all = tokens(source, range);
    let (mut items, mut rest) = (Vec::new(), all.as_slice());
    while !rest.is_empty() {
        items.extend(next_item(source, &mut rest));
    }
    items
}

fn next_item(source: &str, rest: &mut &[Token]) -> Option<Item> {
    let mut attributes = Vec::new();
    loop {
        match *rest {
            [hash, bang, group, after @ ..] if hash.is(b'#') && bang.is(b'!') => {
                *rest = after;
                let (kind, range) = (Kind::Attribute, group.start..group.end);
                return Some(Item {
                    kind,
                    name: String::new(),
                    visibility: Visibility::Private,
                    attributes: vec![group.inside()],
                    range,
                    body: None,
                });
            }
            [hash, group, after @ ..] if hash.is(b'#') && group.kind == TokenKind::Group(b'[') => {
                attributes.push(group.inside());
                *rest = after;
            }
            _ => break,
        }
    }
    let visibility = visibility(source, rest);
    let (kind, name) = classify(source, rest);
    let ends_at = |index: usize| match (rest[index].kind, kind) {
        (TokenKind::Punct(b';'), _) => true,
        (BRACES, Kind::Const | Kind::Static | Kind::Alias | Kind::Use) => false,
        (BRACES, Kind::Statement) => rest.get(index + 1).is_none_or(|next| {
            next.is(b'#')
                || (next.kind == TokenKind::Word
                    && !["else", "as", "in"].contains(&next.text(source)))
        }),
        (token, _) => token == BRACES,
    };
    let length =
        (0..rest.len()).find(|&index| ends_at(index)).map_or(rest.len(), |index| index + 1);
    let (own, after) = rest.split_at(length);
    *rest = after;
    let (first, last) = (own.first().filter(|first| !first.is(b';'))?, own.last()?);
    let body = (last.kind == BRACES).then(|| last.inside());
    Some(Item {
        kind,
        name: name.to_owned(),
        visibility,
        attributes,
        range: first.start..last.end,
        body,
    })
}

fn visibility(source: &str, rest: &mut &[Token]) -> Visibility {
    let (visibility, length) = match *rest {
        [word, group, ..]
            if word.is_word(source, "pub") && group.kind == TokenKind::Group(b'(') =>
        {
            match source[group.inside()].trim() {
                "crate" => (Visibility::Crate, 2),
                "super" => (Visibility::Super, 2),
                "self" => (Visibility::Private, 2),
                _ => (Visibility::Restricted, 2),
            }
        }
        [word, ..] if word.is_word(source, "pub") => (Visibility::Public, 1),
        _ => (Visibility::Private, 0),
    };
    *rest = &rest[length..];
    visibility
}

fn classify<'s>(source: &'s str, tokens: &[Token]) -> (Kind, &'s str) {
    let raw = |index: usize| {
        tokens
            .get(index)
            .filter(|token| token.kind == TokenKind::Word)
            .map_or("", |token| &source[token.start..token.end])
    };
    let name = |index: usize| raw(index).strip_prefix("r#").unwrap_or(raw(index));
    let kind_at = |index: usize| tokens.get(index).map(|token| token.kind);
    let mut at = 0;
    loop {
        match (raw(at), raw(at + 1)) {
            ("extern", "crate") => return (Kind::ExternCrate, ""),
            ("extern", _) => at += 1 + usize::from(kind_at(at + 1) == Some(TokenKind::Literal)),
            ("const", "fn" | "unsafe" | "async" | "extern")
            | (
                "unsafe" | "async" | "default" | "auto" | "safe",
                "fn" | "unsafe" | "impl" | "trait" | "extern" | "static",
            ) => at += 1,
            ("", _) if at > 0 && kind_at(at) == Some(BRACES) => return (Kind::ExternBlock, ""),
            _ => break,
        }
    }
    let kind = match (raw(at), raw(at + 1)) {
        ("impl", _) => return (Kind::Impl, ""),
        ("use", _) => return (Kind::Use, ""),
        ("macro_rules", _) if kind_at(at + 1) == Some(TokenKind::Punct(b'!')) => {
            return (Kind::MacroRules, name(at + 2));
        }
        ("static", "mut") => return (Kind::Static, name(at + 2)),
        (_, "") => Kind::Statement,
        ("fn", _) => Kind::Fn,
        ("const", _) => Kind::Const,
        ("static", _) => Kind::Static,
        ("struct", _) => Kind::Struct,
        ("enum", _) => Kind::Enum,
        ("union", _) => Kind::Union,
        ("type", _) => Kind::Alias,
        ("trait", _) => Kind::Trait,
        ("mod", _) => Kind::Module,
        _ => Kind::Statement,
    };
    if kind != Kind::Statement {
        return (kind, name(at + 1));
    }
    let path =
        tokens.iter().take_while(|token| token.kind == TokenKind::Word || token.is(b':')).count();
    let is_one_path = !tokens[..path]
        .windows(2)
        .any(|pair| pair[0].kind == pair[1].kind && pair[0].kind == TokenKind::Word);
    match (kind_at(path), kind_at(path + 1)) {
        (Some(TokenKind::Punct(b'!')), Some(TokenKind::Group(_)))
            if path > 0 && is_one_path && !["if", "while", "match", "return"].contains(&raw(0)) =>
        {
            (Kind::MacroCall, name(path - 1))
        }
        _ => (Kind::Statement, ""),
    }
}

/// The pieces of a comma-separated list.
pub fn comma_separated(source: &str, range: Range<usize>) -> Vec<Vec<Token>> {
    tokens(source, range)
        .split(|token| token.is(b','))
        .filter(|piece| !piece.is_empty())
        .map(<[Token]>::to_vec)
        .collect()
}
