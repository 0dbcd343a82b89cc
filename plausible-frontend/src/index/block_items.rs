//! The items among a block's statements.

use super::unseen::is_item_keyword;
use crate::syntax::ast::{ItemKind, RawItem};
use crate::syntax::{Delimiter, Parser, Token, opens_call};
use crate::unread::Unread;

/// Why these statements may hold an item that [`items_among`] does not find.
pub(super) fn hidden_item(tokens: &[Token]) -> Option<Unread> {
    let declares = |before: &[Token]| match before {
        [.., keyword, bang] if keyword.word() == "macro_rules" => bang.is(b'!'),
        [.., keyword, _, last] if keyword.word() == "crate" && last.word() == "as" => true,
        [.., last] => is_item_keyword(last.word()) || last.word() == "crate",
        [] => false,
    };
    let is_hidden = |&at: &usize| {
        tokens[at].is_sealed_item() || (tokens[at].is_ambiguous() && declares(&tokens[..at]))
    };
    let token = &tokens[(0..tokens.len()).find(is_hidden)?];
    Some(Unread::uncertain("a block has an item that is not read").at(&token.place))
}

/// The items among some statements, found without parsing those.
pub(super) fn items_among(tokens: &[Token]) -> Vec<RawItem> {
    let mut items = Vec::new();
    let mut parser = Parser::new(tokens);
    parser.inner_attributes();
    while !parser.rest.is_empty() {
        let mut ahead = Parser::new(parser.rest);
        if let Ok(Some(item)) = ahead.item(true) {
            // A call that anything else follows is part of an expression.
            let mut after_input = item.tokens.iter().skip_while(|token| !token.is(b'!')).skip(2);
            let is_item = match item.kind {
                ItemKind::MacroCall => after_input.all(|token| token.is(b';')),
                // A macro may give an `impl Trait` for a type.
                ItemKind::Impl => {
                    matches!(&item.tokens[..], [head @ .., body] if !opens_call(head) && body.delimited(Delimiter::Brace).is_some())
                }
                _ => true,
            };
            if is_item {
                items.push(item);
                parser = ahead;
                continue;
            }
        }
        let ends = |token: &Token| {
            token.is(b';')
                || token.as_group().is_some_and(|group| {
                    matches!(group.delimiter, Delimiter::Brace | Delimiter::Invisible)
                })
        };
        parser.skip(parser.rest.iter().position(ends).map_or(parser.rest.len(), |at| at + 1));
    }
    items
}
