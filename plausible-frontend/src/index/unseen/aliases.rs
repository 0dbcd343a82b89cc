//! The aliases that code which is not read may declare.

use super::shapes::{items_in, levels, without_insides};
use crate::syntax::{Symbol, Token, leaves_of};

/// What each alias whose name is not one word may stand for. Any other code that is not read may use it.
pub fn assembled_aliases_among(tokens: &[Token], given: &[Token]) -> Vec<Token> {
    let is_assembled = |name: &[Token]| {
        name.first().is_some_and(|first| first.is(b'$') || first.as_group().is_some())
            || name.get(1).is_some_and(|next| next.is(b'~'))
    };
    let has_name_after = |tokens: &[Token], keyword: &str| {
        tokens.split(|own| own.word() == keyword).skip(1).any(is_assembled)
    };
    let outside = without_insides(tokens, "fn");
    let statements = levels(&outside).into_iter().flat_map(|level| level.split(|own| own.is(b';')));
    let mut meanings = Vec::new();
    for statement in statements {
        let start = statement.iter().rposition(|own| matches!(own.word(), "type" | "use"));
        let alias = &statement[start.unwrap_or(statement.len())..];
        let is_import = alias.first().is_some_and(|first| first.word() == "use");
        if has_name_after(alias, "type")
            || (is_import && levels(alias).into_iter().any(|own| has_name_after(own, "as")))
        {
            meanings.extend(leaves_of(alias));
        }
    }
    if meanings.iter().any(|own| own.is(b'$')) {
        meanings.extend(leaves_of(&without_insides(given, "fn")));
    }
    meanings.retain(|own| own.name().is_some());
    meanings
}

/// Each name that a `type` or a `use .. as` gives, with its tokens. Members and bodies are passed over.
pub fn add_aliases_among(tokens: &[Token], aliases: &mut Vec<(Symbol, Vec<Token>)>) {
    for item in items_in(tokens) {
        let has = |words: &[&str]| item.iter().any(|own| words.contains(&own.word()));
        if has(&["fn", "impl", "trait"]) && !has(&["type", "use"]) {
            continue;
        }
        let (keyword, words) =
            if has(&["use"]) { ("as", leaves_of(item)) } else { ("type", item.to_vec()) };
        let declared = words.windows(2).filter(|pair| pair[0].word() == keyword);
        let names = declared.filter_map(|pair| pair[1].name()).filter(|name| &*name.text != "_");
        aliases.extend(names.map(|name| (name.text.clone(), item.to_vec())));
        for group in item.iter().filter_map(Token::as_group) {
            add_aliases_among(group.tokens(), aliases);
        }
    }
}
