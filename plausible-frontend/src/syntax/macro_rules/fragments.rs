//! Where each kind of fragment starts and ends.
//!
//! Whether one may start decides which rule is picked, so the answer is rustc's own or an error.

use super::token_length;
use crate::syntax::expressions::OPERAND_FRAGMENTS;
use crate::syntax::parser::is_reserved;
use crate::syntax::{Delimiter, Group, Parser, Symbol, Token, TokenKind, text_of};
use crate::unread::{Read, Unread};
use crate::words::is_among;

/// Words that are kept for later, or are keywords in only some editions.
const UNSETTLED: &str = "abstract await become final macro override priv typeof unsized virtual";
/// Words that the parser takes for names, though to rustc they may open a longer form.
const OPENERS: &str = "async box do gen try yield";
const EXPRESSION_WORDS: &str =
    "break continue false for if loop match move return static true unsafe while";
const EXPRESSION_MARKS: &str = "! - * | || & && .. ... ..= < << :: #";
const TYPE_WORDS: &str = "_ extern fn for impl unsafe";
const TYPE_MARKS: &str = "! * & && ? < << ::";
const PATTERN_MARKS: &str = "- & && .. ... < << ::";

/// With at most one minus, if `is_signed`.
fn is_literal(tokens: &[Token], is_signed: bool) -> bool {
    match tokens {
        [minus, rest @ ..] if minus.is(b'-') => is_signed && is_literal(rest, false),
        [only] => match &only.kind {
            TokenKind::Group(group) => {
                group.delimiter == Delimiter::Invisible && is_literal(group.tokens(), is_signed)
            }
            TokenKind::Literal(_) => true,
            _ => matches!(only.word(), "true" | "false"),
        },
        _ => false,
    }
}

/// `next` is one token to rustc.
pub(super) fn may_begin(kind: &str, next: &[Token], editions: &[u32]) -> Read<bool> {
    let first = &next[0];
    let word = first.word();
    Ok(match (kind, &first.kind) {
        ("tt" | "item" | "stmt", _) => true,
        (_, TokenKind::Group(group)) if group.delimiter == Delimiter::Invisible => {
            return may_begin_with_fragment(kind, group);
        }
        ("ident", _) => first.name().is_some() && word != "_",
        ("lifetime", own) => matches!(own, TokenKind::Lifetime(_)),
        ("block", _) => first.delimited(Delimiter::Brace).is_some(),
        ("literal", _) => is_literal(next, false) || (first.is(b'-') && next.len() == 1),
        ("path" | "meta", _) => first.name().is_some() || (first.is(b':') && next.len() == 2),
        ("vis", _) => first.is(b',') || first.name().is_some() || may_begin("ty", next, editions)?,
        ("expr" | "expr_2021" | "ty", _)
            if is_among(UNSETTLED, word)
                || (if kind == "ty" { is_among(OPENERS, word) } else { word == "dyn" }) =>
        {
            return Parser::new(next).unexpected();
        }
        ("expr" | "expr_2021", TokenKind::Word { .. }) => match word {
            "_" | "const" => kind == "expr" && is_since(2024, editions)?,
            _ => !is_reserved(word) || is_among(EXPRESSION_WORDS, word),
        },
        ("expr" | "expr_2021", TokenKind::Punct(..)) => is_among(EXPRESSION_MARKS, &text_of(next)),
        ("expr" | "expr_2021", _) => true,
        ("ty", TokenKind::Word { .. }) => !is_reserved(word) || is_among(TYPE_WORDS, word),
        ("ty", TokenKind::Punct(..)) => is_among(TYPE_MARKS, &text_of(next)),
        ("ty", TokenKind::Literal(_)) | ("pat" | "pat_param", TokenKind::Lifetime(_)) => false,
        // A pattern can start so, yet rustc passes over the rule.
        ("pat" | "pat_param", _) if Parser::new(next).at("..=") => {
            return Parser::new(next).unexpected();
        }
        ("pat" | "pat_param", TokenKind::Punct(..)) => {
            let marks = text_of(next);
            is_among(PATTERN_MARKS, &marks) || (marks == "|" && takes_alternatives(kind, editions)?)
        }
        ("ty" | "pat" | "pat_param", _) => first.delimited(Delimiter::Brace).is_none(),
        _ => return Err(unknown(kind)),
    })
}

/// The same, at a fragment that another macro has matched.
fn may_begin_with_fragment(kind: &str, group: &Group) -> Read<bool> {
    let passed = group.fragment.as_deref().unwrap_or_default();
    let starters = match kind {
        "vis" => return Ok(true),
        "literal" if passed.starts_with("expr") => return Ok(is_literal(group.tokens(), true)),
        "ident" | "lifetime" => return Ok(false),
        "literal" | "block" => kind,
        "expr" | "expr_2021" => OPERAND_FRAGMENTS,
        "ty" => "path ty",
        "path" | "meta" | "pat" | "pat_param" => {
            "expr expr_2021 literal meta pat pat_param path ty"
        }
        _ => return Err(unknown(kind)),
    };
    Ok(is_among(starters, passed))
}

fn takes_alternatives(kind: &str, editions: &[u32]) -> Read<bool> {
    Ok(kind == "pat" && is_since(2021, editions)?)
}

/// Whether the fragment has this edition or a later one. It may have any of these.
fn is_since(first: u32, editions: &[u32]) -> Read<bool> {
    match editions.iter().all(|&own| own >= first) {
        false if editions.iter().any(|&own| own >= first) => {
            Err(Unread::uncertain("what a macro matches depends on an edition"))
        }
        is_later => Ok(is_later),
    }
}

fn unknown(kind: &str) -> Unread {
    Unread::construct(format!("the macro fragment `{kind}`"))
}

/// Whether rustc may read a longer form where we read a name, as in `async move {}` and `&raw const x`.
/// A block at the start ends in the same place as a struct would.
fn may_open_longer_form(taken: &[Token], rest: &[Token]) -> bool {
    (0..taken.len()).any(|at| {
        let (word, next) = (taken[at].word(), taken.get(at + 1).or(rest.first()));
        let is_member =
            matches!(&taken[..at], [.., before, dot] if dot.is(b'.') && !before.is(b'.'));
        let is_block =
            at == 0 && taken.get(1).is_some_and(|own| own.delimited(Delimiter::Brace).is_some());
        let goes_on = |next: &Token| match next.kind {
            TokenKind::Punct(b',' | b';' | b'=', _) | TokenKind::Punct(b'.', false) => false,
            _ => !(word == "try" && next.is(b'!')),
        };
        match word {
            "raw" => next.is_some_and(|next| matches!(next.word(), "const" | "mut")),
            _ => {
                (is_among(OPENERS, word) || is_among(UNSETTLED, word))
                    && !is_member
                    && !is_block
                    && next.is_some_and(goes_on)
            }
        }
    })
}

/// Whether a word that rustc may reserve stands where an operand or a bound may also be left out.
fn may_end_before_keyword(taken: &[Token]) -> bool {
    taken.windows(3).any(|own| {
        own[0].is(b'.') && own[1].is(b'.') && (may_be_reserved(&own[2]) || own[2].word() == "dyn")
    }) || taken.windows(2).any(|own| {
        let may_end = matches!(own[0].word(), "break" | "dyn" | "impl" | "return")
            || own[0].is(b'+')
            || matches!(own[0].kind, TokenKind::Lifetime(_));
        may_end && may_be_reserved(&own[1])
    })
}

fn may_be_reserved(token: &Token) -> bool {
    is_among(OPENERS, token.word()) || is_among(UNSETTLED, token.word())
}

/// Whether what another macro matched is continued, where rustc may end the fragment after it.
fn extends_sealed(taken: &[Token]) -> bool {
    (1..taken.len()).any(|at| {
        let Some(sealed) = taken[at - 1].delimited(Delimiter::Invisible) else { return false };
        let next = Parser::new(&taken[at..]);
        next.at("::")
            || (next.at("!") && !next.at("!="))
            || match sealed.fragment.as_deref() {
                Some("path") => taken[at].delimited(Delimiter::Brace).is_some(),
                Some("pat" | "pat_param") => {
                    next.at(".") || next.at("@") || taken[at].as_group().is_some()
                }
                _ => false,
            }
    })
}

/// Only a `let` or a plain expression, since a sealed statement is not searched for items.
fn take_statement(input: &mut Parser<'_>) -> Read<()> {
    let may_be_item = input.at("#") || input.peek_group(Delimiter::Invisible).is_some();
    if may_be_item || input.clone().item(true)?.is_some() {
        return input.unexpected();
    }
    input.bare_statement()?;
    let has_ended = input.rest.is_empty() || [",", ";", "=>"].iter().any(|mark| input.at(mark));
    if has_ended { Ok(()) } else { input.unexpected() }
}

/// Takes the fragment that starts here. All but the plainest are sealed in an invisible group.
pub(super) fn take(kind: &Symbol, input: &mut Parser<'_>, editions: &[u32]) -> Read<Vec<Token>> {
    let start = input.rest;
    let passed = start[0].as_group().and_then(|group| group.fragment.as_ref());
    match &**kind {
        "tt" => input.skip(token_length(start)),
        "ident" | "lifetime" | "block" => input.skip(1),
        "item" | "meta" | "stmt" | "vis" if passed == Some(kind) => input.skip(1),
        "literal" => input.skip(1 + usize::from(start[0].is(b'-'))),
        "vis" => drop(input.visibility()?),
        "expr" | "expr_2021" => drop(input.expr()?),
        "ty" => drop(input.ty()?),
        "path" => drop(input.path(true)?),
        "pat" | "pat_param" => {
            let mut single = input.clone();
            let has_alternatives =
                input.at("|") || (single.single_pattern().is_ok() && single.at("|"));
            match has_alternatives && takes_alternatives(kind, editions)? {
                true => drop(input.pattern()?),
                false => drop(input.single_pattern()?),
            }
        }
        "item" => input.item(true)?.map_or_else(|| input.unexpected(), |_| Ok(()))?,
        "stmt" => take_statement(input)?,
        "meta" => {
            input.path(false)?;
            if !input.at("=>") && !input.at("==") && input.eat("=") {
                input.expr()?;
            } else if let Some(arguments) = input.rest.first().and_then(Token::as_group)
                && arguments.delimiter != Delimiter::Invisible
            {
                input.skip(1);
            }
        }
        _ => return Err(unknown(kind)),
    }
    // To rustc, a type may go on past any of these.
    if &**kind == "ty" && ["+", "!", "<"].iter().any(|mark| input.at(mark)) {
        return input.unexpected();
    }
    let tokens = input.since(start).to_vec();
    // What rustc splits off the end of a `>=` stays apart from the mark after it.
    let is_split = !tokens.is_empty() && token_length(&start[tokens.len() - 1..]) > 1;
    if is_split && &**kind != "tt" && token_length(input.rest) > 1 {
        return input.unexpected();
    }
    if &**kind != "item" && extends_sealed(&tokens) {
        return Err(Unread::construct("a fragment that goes on past a sealed path"));
    }
    let has_operands =
        matches!(&**kind, "expr" | "expr_2021" | "meta" | "pat" | "pat_param" | "stmt");
    let may_differ = match has_operands {
        true => may_open_longer_form(&tokens, input.rest) || may_end_before_keyword(&tokens),
        false => &**kind == "ty" && tokens.iter().any(may_be_reserved),
    };
    if may_differ {
        return input.unexpected();
    }
    if matches!(&**kind, "tt" | "ident" | "lifetime") || (tokens.len() == 1 && passed == Some(kind))
    {
        return Ok(tokens);
    }
    let sealed = Group::new(Delimiter::Invisible, Some(kind.clone()), tokens);
    Ok(vec![Token::new(TokenKind::Group(sealed), &start[0].place)])
}
