//! Pasted names whose pieces a macro may replace.

use super::shapes::{is_pasted, levels, macros_called_in, refilled, without_insides};
use crate::syntax::{Symbol, Token, TokenKind, leaves_of, lex, text_of};
use plausible_lean::CollectVec;
use std::slice::from_ref;

/// The words that a macro such as `seq!` or `duplicate!` may replace before another pastes them.
pub fn variables_among(called: &str, tokens: &[Token]) -> Vec<Symbol> {
    let outside = without_insides(tokens, "fn");
    let is_paste = matches!(called, "paste" | "item") && macros_called_in(&outside).is_empty();
    if is_paste || !levels(&outside).into_iter().flatten().any(is_pasted) {
        return Vec::new();
    }
    let words = leaves_of(&without_pieces(&outside));
    let unsealed = words.windows(2).filter(|pair| !pair[0].is(b'$')).map(|pair| &pair[1]);
    words
        .first()
        .into_iter()
        .chain(unsealed)
        .filter_map(Token::name)
        .map(|name| name.text.clone())
        .collect_vec()
}

/// A name that is pasted from fragments alone holds one of the given words. Here is a paste for each.
pub fn pastes_of_fragments(tokens: &[Token], given: &[Token]) -> Vec<Token> {
    let outside = without_insides(tokens, "fn");
    let mut groups = levels(&outside).into_iter().flatten().filter_map(Token::as_group);
    if !groups.any(|group| group.may_paste_anything()) {
        return Vec::new();
    }
    let words =
        leaves_of(given).into_iter().filter(|word| !matches!(word.kind, TokenKind::Punct(..)));
    let paste =
        |word: Token| lex(&format!("[<$any {}>]", text_of(from_ref(&word))), &word.place.file);
    words.flat_map(paste).collect_vec()
}

fn without_pieces(tokens: &[Token]) -> Vec<Token> {
    let others = tokens.iter().filter(|token| !is_pasted(token));
    others.map(|token| refilled(token, |group| without_pieces(group.tokens()))).collect_vec()
}

/// With a `$` before each of these variables that is a piece of a pasted name.
pub fn with_fragments(tokens: &[Token], variables: &[Symbol], is_pieces: bool) -> Vec<Token> {
    let mut written: Vec<Token> = Vec::new();
    for token in tokens {
        let is_piece =
            is_pieces && written.last().is_none_or(|last| !last.is(b'$') && !last.is(b':'));
        if is_piece && token.name().is_some_and(|name| variables.contains(&name.text)) {
            written.push(Token::punct('$', false, &token.place));
        }
        written
            .push(refilled(token, |own| with_fragments(own.tokens(), variables, is_pasted(token))));
    }
    written
}
