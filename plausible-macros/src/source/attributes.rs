//! Attributes, with `cfg` and `cfg_attr` worked out as far as they can be.

use super::crates::Crate;
use super::items::comma_separated;
use super::lexer::{Token, TokenKind, tokens};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    No,
    Maybe,
    Yes,
}

/// An attribute that may apply.
#[derive(Debug, Clone)]
pub struct Attribute {
    /// Its path, such as `derive` or `tokio::test`.
    pub name: String,
    /// What is in its brackets, or after its `=`.
    pub arguments: String,
    pub applies: Certainty,
}

/// Attributes that leave an item's meaning alone, and the helper attributes of common derives.
const INERT: &str = "allow warn deny forbid expect doc inline cold must_use track_caller deprecated cfg test ignore \
    derive repr non_exhaustive path macro_use automatically_derived default plausible serde schemars strum arbitrary proptest";

impl Attribute {
    pub fn is_inert(&self) -> bool {
        self.name.starts_with("rustfmt::")
            || self.name.starts_with("clippy::")
            || INERT.split_whitespace().any(|inert| inert == self.name)
    }

    /// Whether it is a `derive` of something with this name.
    pub fn derives(&self, name: &str) -> bool {
        self.name == "derive"
            && self
                .arguments
                .split(',')
                .any(|path| path.rsplit("::").next().is_some_and(|last| last.trim() == name))
    }

    /// Whether the item that it is on exists.
    pub fn enables(&self, krate: &Crate) -> Certainty {
        match self.name.as_str() {
            "cfg" => {
                condition(&self.arguments, &tokens(&self.arguments, 0..self.arguments.len()), krate)
                    .max(not(self.applies))
            }
            _ => Certainty::Yes,
        }
    }
}

/// The attributes that the text inside one `#[..]` stands for.
pub fn attributes_in(text: &str, krate: &Crate) -> Vec<Attribute> {
    let all = tokens(text, 0..text.len());
    let length =
        all.iter().take_while(|token| token.kind == TokenKind::Word || token.is(b':')).count();
    let name: String = all[..length].iter().map(|token| token.text(text)).collect();
    let arguments = match all[length..] {
        [group] if matches!(group.kind, TokenKind::Group(_)) => group.inside(),
        [_, value, ..] => value.start..text.len(),
        _ => 0..0,
    };
    if name != "cfg_attr" {
        return vec![Attribute {
            name,
            arguments: text[arguments].to_owned(),
            applies: Certainty::Yes,
        }];
    }
    let pieces = comma_separated(text, arguments);
    let applies = pieces.first().map_or(Certainty::Maybe, |first| condition(text, first, krate));
    let inner = pieces
        .iter()
        .skip(1)
        .flat_map(|piece| attributes_in(&text[piece[0].start..piece[piece.len() - 1].end], krate));
    inner
        .map(|attribute| Attribute { applies: attribute.applies.min(applies), ..attribute })
        .filter(|attribute| attribute.applies != Certainty::No)
        .collect()
}

fn not(certainty: Certainty) -> Certainty {
    [Certainty::Yes, Certainty::Maybe, Certainty::No][certainty as usize]
}

fn condition(text: &str, tokens: &[Token], krate: &Crate) -> Certainty {
    let known = |truth: bool| if truth { Certainty::Yes } else { Certainty::No };
    let each = |group: &Token| {
        comma_separated(text, group.inside())
            .into_iter()
            .map(|piece| condition(text, &piece, krate))
    };
    match (tokens.first().map(|first| first.text(text)), tokens) {
        (Some("all"), [_, group]) => each(group).min().unwrap_or(Certainty::Yes),
        (Some("any"), [_, group]) => each(group).max().unwrap_or(Certainty::No),
        (Some("not"), [_, group]) => not(each(group).next().unwrap_or(Certainty::Maybe)),
        (Some("test"), [_]) => known(krate.is_test),
        (Some("true"), [_]) => Certainty::Yes,
        (Some("false"), [_]) => Certainty::No,
        (Some("feature"), [_, _, name]) => match &krate.features {
            Some(features) if name.text(text).starts_with('"') => {
                known(features.iter().any(|feature| feature == name.text(text).trim_matches('"')))
            }
            _ => Certainty::Maybe,
        },
        _ => Certainty::Maybe,
    }
}
