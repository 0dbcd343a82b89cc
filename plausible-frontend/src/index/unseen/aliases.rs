//! The aliases that code which is not read may declare.

use super::shapes::items_in;
use crate::syntax::{Symbol, Token, leaves_of};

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

/// The tokens of an alias, without the keywords that declare it.
pub fn aliased_in(alias: &[Token]) -> Vec<Token> {
    let mut leaves = leaves_of(alias);
    let keywords = match leaves.iter().any(|own| own.word() == "use") {
        true => &["as", "use"][..],
        false => &["type"],
    };
    leaves.retain(|own| !keywords.contains(&own.word()));
    leaves
}
