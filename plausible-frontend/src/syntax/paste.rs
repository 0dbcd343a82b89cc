//! Expanding the `paste!` of the crates paste and pastey, as far as the two agree.

use super::loose::{LOOSE, calls_with_braces, may_be_joined};
use super::macro_rules::opens_input;
use super::{Delimiter, Group, Name, Parser, Token, TokenKind, text_of};
use crate::unread::{Read, Unread};

/// Where some tokens stand.
#[derive(Clone, Copy, Default)]
struct Position {
    is_input: bool,
    is_attribute: bool,
}

/// What `paste!` makes of this input.
pub fn paste(input: &Group) -> Read<Vec<Token>> {
    expanded(input, Position::default())
}

impl Group {
    /// The inside of a `[<..>]`.
    pub fn pasted_pieces(&self) -> Option<&[Token]> {
        let tokens = if self.delimiter == Delimiter::Bracket { self.tokens() } else { &[] };
        match tokens {
            [open, pieces @ .., close] if open.is(b'<') && close.is(b'>') => Some(pieces),
            _ => None,
        }
    }
}

fn expanded(group: &Group, position: Position) -> Read<Vec<Token>> {
    let documented = group.documented();
    let mut written: Vec<Token> = Vec::new();
    for token in documented.as_deref().unwrap_or(group).tokens() {
        let Some(group) = token.as_group() else {
            written.push(token.clone());
            continue;
        };
        if let Some(pieces) = group.pasted_pieces() {
            let text = joined(pieces).ok_or_else(|| unread(token))?;
            written.push(pasted(&text, group.mark, token));
            continue;
        }
        let is_attribute = group.delimiter == Delimiter::Bracket && opens_attribute(&written);
        let inside = expanded(
            group,
            Position {
                is_input: position.is_input || opens_input(&written),
                is_attribute: position.is_attribute || is_attribute,
            },
        )?;
        let is_doc = inside.first().is_some_and(|own| own.word() == "doc") && !position.is_input;
        if (is_attribute && !is_doc && joins_a_value(&inside))
            || (group.delimiter == Delimiter::Invisible && calls_with_braces(&inside))
            || token.sealed_statement().is_some()
        {
            return Err(unread(token));
        }
        let group = match group.delimiter {
            Delimiter::Invisible if loses_brackets(group, position) => {
                written.extend(inside);
                continue;
            }
            Delimiter::Invisible => Group::new(group.delimiter, Some(LOOSE.into()), inside),
            _ => group.refilled(inside, group.mark),
        };
        written.push(Token { kind: TokenKind::Group(group), ..token.clone() });
    }
    match may_be_joined(&written) {
        true => Err(Unread::construct("two marks that `paste!` may join")),
        false => Ok(written),
    }
}

fn unread(token: &Token) -> Unread {
    let text = text_of(std::slice::from_ref(token));
    Unread::construct(format!("`{text}` in `paste!`")).at(&token.place)
}

pub fn opens_attribute(before: &[Token]) -> bool {
    before.iter().rfind(|token| !token.is(b'!')).is_some_and(|token| token.is(b'#'))
}

/// Whether the macro surely takes them away, or they make no difference here.
fn loses_brackets(fragment: &Group, position: Position) -> bool {
    let is_link =
        |pair: &[Token]| pair.len() == 2 && Parser::new(pair).at("::") && !pair[1].was_joint;
    let is_simple = match fragment.tokens() {
        [only] => !matches!(only.kind, TokenKind::Group(_) | TokenKind::Punct(..)),
        [first, rest @ ..] => {
            first.name().is_some()
                && rest.chunks(3).all(|own| {
                    own.split_last()
                        .is_some_and(|(last, link)| is_link(link) && last.name().is_some())
                })
        }
        [] => false,
    };
    match position.is_input {
        true => is_simple && !position.is_attribute,
        false => {
            is_simple
                || matches!(fragment.fragment.as_deref(), Some("block" | "item" | "meta" | "vis"))
        }
    }
}

/// As in `#[path = "a" "b"]`, of which the macro makes one string.
fn joins_a_value(attribute: &[Token]) -> bool {
    let is_piece = |own: &Token| !own.is(b',') && !own.is(b'!');
    attribute.windows(3).any(|own| own[0].is(b'=') && own[1..].iter().all(is_piece))
        || attribute.iter().filter_map(Token::as_group).any(|own| joins_a_value(own.tokens()))
}

/// A name is as hygienic as the brackets that it was pasted in.
fn pasted(text: &str, mark: u32, brackets: &Token) -> Token {
    let kind = match text.starts_with(|first: char| first.is_ascii_digit()) {
        true => TokenKind::Literal(text.into()),
        false => TokenKind::Word { name: Name { text: text.into(), mark }, is_raw: false },
    };
    Token { kind, ..brackets.clone() }
}

/// Only words, numbers and strings in plain ASCII are read, and four modifiers.
fn joined(pieces: &[Token]) -> Option<String> {
    let mut texts = Vec::new();
    add_texts(pieces, &mut texts)?;
    let text = texts.concat();
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    (!text.is_empty() && text.chars().all(is_plain)).then_some(text)
}

fn add_texts(pieces: &[Token], texts: &mut Vec<String>) -> Option<()> {
    let mut pieces = pieces.iter();
    while let Some(piece) = pieces.next() {
        let text = match &piece.kind {
            TokenKind::Word { name, .. } => name.text.to_string(),
            TokenKind::Literal(text) => text.trim_matches('"').replace('-', "_"),
            TokenKind::Punct(b':', _) => modified(&texts.pop()?, pieces.next()?.word())?,
            TokenKind::Group(group) if group.delimiter == Delimiter::Invisible => {
                add_texts(group.tokens(), texts)?;
                continue;
            }
            _ => return None,
        };
        texts.push(text);
    }
    Some(())
}

fn modified(text: &str, modifier: &str) -> Option<String> {
    let after = std::iter::once('_').chain(text.chars()).zip(text.chars());
    Some(match modifier {
        "lower" => text.to_ascii_lowercase(),
        "upper" => text.to_ascii_uppercase(),
        "snake" => after
            .flat_map(|(before, letter)| {
                let gap = (letter.is_ascii_uppercase() && before != '_').then_some('_');
                gap.into_iter().chain([letter.to_ascii_lowercase()])
            })
            .collect(),
        "camel" => after
            .filter(|(_, letter)| *letter != '_')
            .map(|(before, letter)| match before {
                '_' => letter.to_ascii_uppercase(),
                'A'..='Z' => letter.to_ascii_lowercase(),
                _ => letter,
            })
            .collect(),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::paste;
    use crate::syntax::{lex, text_of};

    fn pasted(input: &str) -> Option<String> {
        let tokens = lex(&format!("{{ {input} }}"), &"".into());
        paste(tokens[0].as_group()?).ok().map(|tokens| text_of(&tokens))
    }

    #[test]
    fn pieces_are_joined_and_modified() {
        for (pieces, name) in [
            ("get_ x 2", "get_x2"),
            ("\"get-x\"", "get_x"),
            ("r#type _ Of:upper", "type_OF"),
            ("HttpURL_Id:snake", "http_u_r_l_id"),
            ("big_URLs:camel One:lower", "BigUrlsone"),
        ] {
            assert_eq!(pasted(&format!("f([<{pieces}>])")), Some(format!("f({name})")));
        }
    }

    #[test]
    fn any_other_piece_is_not_read() {
        for pieces in ["env!(\"A\")", "a:replace(a, b)", "a:lower_camel", "'a b", "é", "r\"a\""] {
            assert_eq!(pasted(&format!("[<{pieces}>]")), None, "{pieces}");
        }
    }

    #[test]
    fn only_docs_may_be_joined_in_an_attribute() {
        assert!(pasted("#[doc = \"a\" \"b\"] #[cfg(all(a = \"b\", c))] fn f() {}").is_some());
        assert_eq!(pasted("#[cfg(feature = \"a\" \"b\")] fn f() {}"), None);
    }
}
