//! The words that some code which is not read may write.

use super::shapes::levels;
use crate::syntax::literals::{self, Literal};
use crate::syntax::{Delimiter, Name, Symbol, Token, TokenKind, is_reserved};
use std::collections::BTreeSet;

#[derive(Clone, Default)]
pub struct Words {
    plain: BTreeSet<Symbol>,
    /// Whether rustc may take one for a word that is spelled otherwise.
    is_ambiguous: bool,
    /// The text of each word and literal, without case or underscores.
    pieces: BTreeSet<String>,
    /// What stands before each `~`, which `seq!` makes the start of a name. It is empty for a fragment.
    starts: BTreeSet<Symbol>,
    /// Whether there are brackets in which `paste!` may join the pieces.
    pub pastes: bool,
    /// Whether a piece may be any text: from `env!`, `replace`, or a range of letters or hex digits.
    computes: bool,
    has_raw_keyword: bool,
    marks: BTreeSet<u8>,
    /// Whether rules may put the tokens in any order, so that where one stands says nothing.
    pub is_shuffled: bool,
    /// Whether those are rules of the user's, and not just a table.
    pub has_rules: bool,
}

impl Words {
    pub fn of(tokens: &[Token]) -> Words {
        let mut words = Words::default();
        words.add(tokens);
        words
    }

    pub fn add(&mut self, tokens: &[Token]) {
        self.add_template(tokens, &[])
    }

    /// Each of these variables is replaced where it follows a `$`.
    fn add_template(&mut self, tokens: &[Token], variables: &[Name]) {
        for (at, token) in tokens.iter().enumerate() {
            match &token.kind {
                TokenKind::Word { name, .. }
                    if variables.contains(name) && at > 0 && tokens[at - 1].is(b'$') => {}
                TokenKind::Word { name, is_raw } => {
                    self.has_raw_keyword |= *is_raw && is_reserved(&name.text);
                    self.is_ambiguous |= token.is_ambiguous();
                    // Of the letters of ASCII, Unicode normalisation makes only `K` out of another.
                    self.add_name(&name.text.replace('\u{212a}', "K"));
                }
                TokenKind::Literal(text) => match literals::value(text) {
                    Some(Literal::Text(text)) => drop(self.pieces.insert(piece(&text))),
                    _ => self.computes |= text.ends_with('\'') || text.starts_with("0x"),
                },
                TokenKind::Punct(b'~', _) => {
                    let before = tokens[..at].last().and_then(Token::name);
                    self.starts.insert(before.map_or("".into(), |name| name.text.clone()));
                }
                TokenKind::Punct(b'*', _)
                    if !variables.is_empty() && ends_repetition(&tokens[..at]) => {}
                TokenKind::Punct(mark, _) => drop(self.marks.insert(*mark)),
                TokenKind::Lifetime(_) => {}
                TokenKind::Group(group) => {
                    // A macro sees a doc comment as an attribute.
                    let documented =
                        group.may_have_doc_comment().then(|| group.documented()).flatten();
                    self.pastes |= group.may_be_pasted();
                    self.add_template(documented.as_ref().unwrap_or(group).tokens(), variables);
                }
            }
        }
    }

    pub fn add_name(&mut self, name: &str) {
        if !self.plain.contains(name) {
            self.computes |= matches!(name, "env" | "replace");
            // Another macro may put its brackets together.
            self.pastes |= matches!(name, "paste" | "pastey");
            self.pieces.insert(piece(name));
            self.plain.insert(name.into());
        }
    }

    /// Adds what the body of a `macro_rules!` may write. Its matchers write nothing.
    pub fn add_rules(&mut self, body: &Token) {
        (self.is_shuffled, self.has_rules) = (true, true);
        let tokens = body.inside();
        for rule in tokens.split(|token| token.is(b';')) {
            match rule {
                [matcher, equals, _, template] if equals.is(b'=') => {
                    self.add_template(std::slice::from_ref(template), &bound_in(matcher))
                }
                other => self.add(other),
            }
        }
    }

    pub fn extend(&mut self, other: &Words) {
        self.plain.extend(other.plain.iter().cloned());
        self.is_ambiguous |= other.is_ambiguous;
        self.pieces.extend(other.pieces.iter().cloned());
        self.starts.extend(other.starts.iter().cloned());
        self.pastes |= other.pastes;
        self.computes |= other.computes;
        self.has_raw_keyword |= other.has_raw_keyword;
        self.marks.extend(&other.marks);
        self.is_shuffled |= other.is_shuffled;
        // Even a table may have defined a macro, whose rules these then are.
        self.has_rules |= other.is_shuffled;
    }

    pub fn has_mark(&self, mark: u8) -> bool {
        self.marks.contains(&mark)
    }

    /// Whether they may be put together as `<T as Trait>::Name`.
    pub fn may_project(&self) -> bool {
        self.may_spell("as") && self.has_mark(b'<')
    }

    pub fn may_implement(&self) -> bool {
        self.may_spell_any(&["derive", "impl", "include", "mod"])
    }

    /// Those that are spelled out, and are no keywords.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.plain.iter().map(|word| &**word).filter(|word| self.has_raw_keyword || is_name(word))
    }

    /// Whether it may write words that it does not spell out.
    pub fn joins(&self) -> bool {
        self.pastes || !self.starts.is_empty()
    }

    /// It grows with what they may spell.
    pub fn size(&self) -> usize {
        let flags = [self.pastes, self.computes, self.is_shuffled];
        self.plain.len()
            + self.pieces.len()
            + self.marks.len()
            + self.starts.len()
            + flags.iter().filter(|flag| **flag).count()
    }

    /// Whether both may write one name that passes the test.
    pub fn may_share_name(&self, other: &Words, test: impl Fn(&str) -> bool) -> bool {
        let names_one = |own: &Words, of: &Words| {
            own.plain.iter().any(|word| of.may_spell(word) && is_name(word) && test(word))
        };
        let has_open_name = |own: &Words| own.joins() || own.is_ambiguous || own.has_raw_keyword;
        names_one(self, other)
            || names_one(other, self)
            || (has_open_name(self) && has_open_name(other))
    }

    pub fn may_spell_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.may_spell(word))
    }

    pub fn may_spell(&self, word: &str) -> bool {
        let is_start = |start: &Symbol| {
            word.strip_prefix(&**start).is_some_and(|rest| {
                self.computes || rest.starts_with(|own: char| own.is_ascii_digit())
            })
        };
        let may_number = !self.starts.is_empty()
            && (self.starts.iter().any(is_start)
                || (self.pastes
                    && (self.computes || word.contains(|own: char| own.is_ascii_digit())))
                || ((self.is_shuffled || self.starts.contains(""))
                    && self.plain.iter().any(is_start)));
        self.plain.contains(word)
            || (self.is_ambiguous && !word.is_ascii())
            || may_number
            || (self.pastes && (self.computes || self.may_join_into(word)))
    }

    /// A number may come from a range, in any base and with any suffix.
    fn may_join_into(&self, word: &str) -> bool {
        let text = piece(word);
        let mut is_reached = vec![false; text.len() + 1];
        is_reached[0] = true;
        for start in 0..text.len() {
            if !is_reached[start] {
                continue;
            }
            let is_number = text.as_bytes()[start].is_ascii_digit();
            for (end, is_end) in is_reached.iter_mut().enumerate().skip(start + 1) {
                *is_end |=
                    is_number || text.get(start..end).is_some_and(|own| self.pieces.contains(own));
            }
        }
        is_reached[text.len()] || !word.is_ascii()
    }
}

/// Whether a `*` after these tokens is the operator of a repetition.
fn ends_repetition(before: &[Token]) -> bool {
    let is_separator = |own: &Token| own.is(b',') || own.is(b';');
    let before =
        before.split_last().filter(|(last, _)| is_separator(last)).map_or(before, |own| own.1);
    matches!(before, [.., dollar, body] if dollar.is(b'$') && body.delimited(Delimiter::Parenthesis).is_some())
}

fn is_name(word: &str) -> bool {
    !is_reserved(word) && !matches!(word, "Self" | "crate" | "self" | "super")
}

/// The variables of a matcher: each `$name:kind`.
fn bound_in(matcher: &Token) -> Vec<Name> {
    let runs = levels(matcher.inside()).into_iter().flat_map(|level| level.windows(4));
    let bound = runs.filter(|own| own[0].is(b'$') && own[2].is(b':') && own[3].name().is_some());
    bound.filter_map(|own| own[1].name().cloned()).collect()
}

/// A modifier may change the case and the underscores.
fn piece(text: &str) -> String {
    text.to_uppercase().to_lowercase().replace(|own: char| !own.is_alphanumeric(), "")
}

#[cfg(test)]
mod tests {
    use super::Words;
    use crate::syntax::lex;

    fn spells(source: &str, word: &str) -> bool {
        Words::of(&lex(source, &"".into())).may_spell(word)
    }

    #[test]
    fn any_words_may_be_pasted_in_any_case() {
        for source in ["[<get_ x>]", "[<\"get-x\">]", "x, Get, [<$a $b>]", "[$($all)*] get x"] {
            assert!(spells(source, "get_x"), "{source}");
        }
        for source in ["[<get_ y>]", "[get x]", "[<set_ $name>] x"] {
            assert!(!spells(source, "get_x"), "{source}");
        }
    }

    #[test]
    fn a_computed_piece_may_give_any_name() {
        assert!(spells("[<set_x:replace(\"s\", \"g\")>]", "get_x"));
        assert!(spells("[<env!(\"NAME\")>]", "get_x"));
        assert!(spells("N in 'a'..='z' { [<get_ N>] }", "get_x"));
    }

    #[test]
    fn a_name_may_be_numbered() {
        for source in ["fn lane~N() {}", "fn [<lane N>]() {}"] {
            assert!(spells(source, "lane3") && !spells(source, "plane3"), "{source}");
        }
    }
}
