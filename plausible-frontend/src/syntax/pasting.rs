//! The names that `paste!` may make of `[<..>]`, and `seq!` of `name~N`.

use super::literals::{self, Literal};
use super::{Delimiter, Group, Token, TokenKind, leaves_of, text_of};
use plausible_lean::CollectVec;

/// A modifier may change the case and the underscores.
fn plain(text: &str) -> String {
    text.to_uppercase().to_lowercase().replace(|own: char| !own.is_alphanumeric(), "")
}

fn text_of_piece(piece: &Token) -> String {
    match &piece.kind {
        TokenKind::Literal(text) => match literals::value(text) {
            Some(Literal::Text(text)) => plain(&text),
            _ => plain(text),
        },
        _ => plain(&text_of(std::slice::from_ref(piece))),
    }
}

/// Whether there is one such as `:replace("a", "b")` or `env!("NAME")`, which may give any text.
fn has_call(pieces: &[Token]) -> bool {
    pieces.windows(3).any(|own| {
        own[2].delimited(Delimiter::Parenthesis).is_some()
            && (own[0].is(b':') || own[1].is(b'!'))
            && !own[1].is(b'$')
    })
}

/// What is known of a pasted name.
#[derive(Debug)]
pub(super) enum Spelling {
    Whole(String),
    /// The pieces that are spelled out, among fragments.
    Partial {
        start: String,
        texts: Vec<String>,
    },
    Fragments,
    Computed,
}

impl Spelling {
    fn of(pieces: &[Token]) -> Spelling {
        // After these comes a fragment's name or a modifier.
        let is_spelled =
            |at: &usize| pieces[..*at].last().is_none_or(|own| !own.is(b'$') && !own.is(b':'));
        let spelled =
            (0..pieces.len()).filter(is_spelled).flat_map(|at| leaves_of(&pieces[at..=at]));
        let texts =
            spelled.map(|own| text_of_piece(&own)).filter(|text| !text.is_empty()).collect_vec();
        let start = pieces.first().filter(|own| own.name().is_some()).map(text_of_piece);
        match pieces.iter().any(|own| own.is(b'$')) {
            _ if has_call(pieces) => Spelling::Computed,
            false => Spelling::Whole(texts.concat()),
            true if texts.is_empty() => Spelling::Fragments,
            true => Spelling::Partial { start: start.unwrap_or_default(), texts },
        }
    }
}

pub fn may_number_into(tokens: &[Token], word: &str) -> bool {
    let is_start = |own: &Token| {
        own.name().map_or(own.as_group().is_some(), |name| word.starts_with(&*name.text))
    };
    tokens.windows(2).any(|pair| pair[1].is(b'~') && is_start(&pair[0]))
}

impl Group {
    pub fn pasted_pieces(&self) -> Option<&[Token]> {
        let tokens = if self.delimiter == Delimiter::Bracket { self.tokens() } else { &[] };
        match tokens {
            [open, pieces @ .., close] if open.is(b'<') && close.is(b'>') => Some(pieces),
            _ => None,
        }
    }

    fn spelling(&self) -> Option<&Spelling> {
        let pieces = self.pasted_pieces()?;
        Some(self.spelling.get_or_init(|| Box::new(Spelling::of(pieces))))
    }

    /// Unless it is all fragments, for which see [`Group::may_paste_anything`].
    pub fn may_paste_into(&self, word: &str) -> bool {
        self.spelling().is_some_and(|spelling| match spelling {
            Spelling::Computed => true,
            Spelling::Whole(text) => *text == plain(word),
            Spelling::Partial { start, texts } => {
                let word = plain(word);
                word.starts_with(start) && texts.iter().all(|text| word.contains(text))
            }
            Spelling::Fragments => false,
        })
    }

    pub fn may_paste_anything(&self) -> bool {
        matches!(self.spelling(), Some(Spelling::Fragments))
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::lex;

    fn pastes(pieces: &str, word: &str) -> bool {
        lex(pieces, &"".into())[0].as_group().is_some_and(|group| group.may_paste_into(word))
    }

    #[test]
    fn pieces_are_joined_in_any_case() {
        for pieces in ["[<get_ x>]", "[<\"get-x\">]", "[<Get:snake r\"x\">]", "[<get_ $name>]"] {
            assert!(pastes(pieces, "get_x"), "{pieces}");
        }
        for pieces in ["[<get_ y>]", "[get_x]", "[<set_ $name>]", "[<et_ $name>]", "[<$name>]"] {
            assert!(!pastes(pieces, "get_x"), "{pieces}");
        }
    }

    #[test]
    fn a_call_among_the_pieces_may_give_any_name() {
        assert!(pastes("[<set_x:replace(\"set\", \"get\")>]", "get_x"));
        assert!(pastes("[<env!(\"NAME\")>]", "get_x"));
        assert!(!pastes("[<set_ $name:snake $($rest)*>]", "get_x"));
    }

    #[test]
    fn a_name_may_be_numbered() {
        let input = lex("{ fn lane~N() {} }", &"".into());
        assert!(input[0].may_mention("lane3") && !input[0].may_mention("plane3"));
    }
}
