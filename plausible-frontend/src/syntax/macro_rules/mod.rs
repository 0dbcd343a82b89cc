//! Expanding `macro_rules!`. The call is known to compile, so what rustc would refuse need not be noticed.

mod fragments;
mod matcher;
mod writer;

use super::letters::has_one_spelling;
use super::{Delimiter, Group, Name, Parser, Symbol, Token, TokenKind, text_of};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
pub(super) use writer::opens_input;
pub use writer::{home_of_macros, may_name_variables};

/// A macro's rules, and what they take from the place where they are written.
pub struct Rules<'a> {
    pub body: &'a Group,
    /// What `$crate` stands for.
    pub own_crate: Symbol,
    /// Those that a fragment in them may have.
    pub editions: &'a [u32],
    /// Whether they, or their input, may have been split into tokens by an edition before 2021.
    pub has_old_tokens: bool,
    /// Whether they are in a function, whose variables they may name.
    pub is_local: bool,
    /// Whether a macro that they call by one name is the one at their crate's root.
    pub has_local_inner_macros: bool,
}

#[derive(Clone)]
enum Matched {
    Tokens(Vec<Token>),
    Repeated(Vec<Matched>),
}

/// Two macros' variables may be spelled alike, so each has its mark.
type Bindings = Vec<(Name, Matched)>;

/// `$( body ) separator operator`
struct Repetition<'t> {
    body: &'t [Token],
    separator: &'t [Token],
    operator: u8,
    length: usize,
}

impl Rules<'_> {
    /// What the first rule that matches `input` gives.
    pub fn expand(&self, input: &Group) -> Read<Vec<Token>> {
        if input.has_loose_fragment() || self.body.has_loose_fragment() {
            return Err(Unread::construct(
                "a macro over a fragment that a procedural macro has passed on",
            ));
        }
        let documented = input.documented();
        let input = documented.as_deref().unwrap_or(input);
        for rule in self.body.tokens().split(|token| token.is(b';')) {
            let [matcher, _, _, template] = rule else { continue };
            let (Some(matcher), Some(template)) = (matcher.as_group(), template.as_group()) else {
                continue;
            };
            self.ensure_is_matched_as_written(matcher)?;
            if let Some(bindings) = matcher::bindings(matcher.tokens(), input.tokens(), self)? {
                let template = template.documented().unwrap_or_else(|| template.clone());
                let mut named = variables(matcher.tokens());
                named.extend(variables(template.tokens()));
                named.iter().try_for_each(|name| ensure_plainly_spelled(&name.text))?;
                return writer::write(self, template.tokens(), &bindings);
            }
        }
        Err(Unread::construct("a macro call that no rule was found to match"))
    }

    /// On a rule's left side, `$crate` is one token, and a comment is none, unless a macro has
    /// passed it on, as even `vec!` does.
    fn ensure_is_matched_as_written(&self, matcher: &Group) -> Read<()> {
        let has_comment =
            match matcher.may_have_doc_comment().then(|| matcher.documented()).flatten() {
                Some(documented) if self.is_local => {
                    text_of(documented.tokens()) != text_of(matcher.tokens())
                }
                Some(documented) => has_attribute_for_separator(documented.tokens()),
                None => self.body.is_written_by_macro() && may_have_comment(matcher.tokens()),
            };
        let has_crate = matcher.may_mention("crate")
            && variables(matcher.tokens()).iter().any(|name| &*name.text == "crate");
        if has_comment || has_crate {
            return Err(Unread::construct("a macro rule that matches `$crate` or a doc comment"));
        }
        Ok(())
    }
}

fn has_attribute_for_separator(tokens: &[Token]) -> bool {
    tokens.windows(3).any(|own| own[0].is(b'$') && own[1].as_group().is_some() && own[2].is(b'#'))
        || tokens.iter().any(|own| has_attribute_for_separator(own.inside()))
}

fn may_have_comment(tokens: &[Token]) -> bool {
    matches!(tokens, [doc, _, Token { kind: TokenKind::Literal(_), .. }] if doc.word() == "doc")
        || tokens.iter().filter_map(Token::as_group).any(|group| may_have_comment(group.tokens()))
}

/// rustc compares names after Unicode normalisation, and this expander as they are written.
fn ensure_plainly_spelled(name: &str) -> Read<()> {
    match has_one_spelling(name) {
        true => Ok(()),
        false => Err(Unread::construct(format!("a macro that compares the name `{name}`"))),
    }
}

fn ensure_one_spelling(token: &Token) -> Read<()> {
    match &token.kind {
        TokenKind::Word { name, .. } | TokenKind::Lifetime(name) => {
            ensure_plainly_spelled(&name.text)
        }
        _ => Ok(()),
    }
}

/// Before edition 2021, `c"text"` and `'r#name` are several tokens each.
fn ensure_one_token(token: &Token, may_be_old: bool) -> Read<()> {
    let may_split = match &token.kind {
        TokenKind::Literal(text) => text.starts_with('c'),
        TokenKind::Lifetime(name) => name.text.starts_with("r#"),
        _ => false,
    };
    if may_be_old && may_split {
        Err(Unread::construct("a C string or a raw lifetime that an older edition splits"))
    } else {
        Ok(())
    }
}

fn repetition(tokens: &[Token]) -> Option<Repetition<'_>> {
    let [dollar, group, rest @ ..] = tokens else { return None };
    let body = group.delimited(Delimiter::Parenthesis).filter(|_| dollar.is(b'$'))?.tokens();
    let first = rest.get(..token_length(rest))?;
    let is_operator = matches!(first, [only] if only.is(b'*') || only.is(b'+') || only.is(b'?'));
    let separator = if is_operator { &[] } else { first };
    let TokenKind::Punct(operator, _) = rest.get(separator.len())?.kind else { return None };
    Some(Repetition { body, separator, operator, length: 3 + separator.len() })
}

/// How many marks here make one token to rustc.
pub(super) fn token_length(tokens: &[Token]) -> usize {
    const JOINED: [&str; 25] = [
        "<<=", ">>=", "...", "..=", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=",
        "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<", ">>", "..", "<-",
    ];
    if !matches!(tokens.first(), Some(Token { kind: TokenKind::Punct(_, true), .. })) {
        return 1;
    }
    JOINED.iter().find(|marks| Parser::new(tokens).at(marks)).map_or(1, |marks| marks.len())
}

fn variables(tokens: &[Token]) -> Vec<Name> {
    let named = tokens
        .windows(2)
        .filter(|pair| pair[0].is(b'$'))
        .filter_map(|pair| pair[1].name().cloned());
    let nested =
        tokens.iter().filter_map(Token::as_group).flat_map(|group| variables(group.tokens()));
    named.chain(nested).collect_vec()
}
