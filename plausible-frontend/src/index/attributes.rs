//! `cfg`, `cfg_attr`, and which attributes leave an item as it is written.

use super::Crate;
use super::unseen::levels;
use crate::syntax::ast::{Attribute, Header};
use crate::syntax::literals::{self, Literal};
use crate::syntax::{Delimiter, Parser, Symbol, Token, TokenKind, text_of};
use crate::unread::{Read, Unread};
use crate::words::is_among;
use plausible_lean::CollectVec;

/// In order, so that `all` is a minimum and `any` a maximum.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    False,
    Unknown,
    True,
}

/// An attribute, out of any `cfg_attr`.
#[derive(Debug, Clone)]
pub struct Applied {
    pub tokens: Vec<Token>,
    pub applies: Truth,
}

const INERT: &str = "allow automatically_derived cfg cold coverage deny deprecated derive diagnostic doc \
    expect export_name forbid global_allocator ignore inline link link_name link_section macro_export macro_use \
    must_use no_link no_mangle no_std non_exhaustive path repr rustfmt clippy rust_analyzer should_panic \
    track_caller used warn";
/// Those of them whose names an import can take.
const SHADOWABLE: &str = "clippy derive diagnostic global_allocator rust_analyzer rustfmt";
const TESTS: &str = "rstest test test_case test_matrix";
const BESIDE_TESTS: &str =
    "awt case file_serial instrument parallel serial timeout trace traced_test";
/// The first names of the longer paths that are known.
const TOOLS: &str = "clippy diagnostic plausible rust_analyzer rustfmt";

/// The starts of the nightly features by which code that parses as stable Rust may mean something else.
const CHANGING_FEATURES: [&str; 9] = [
    "arbitrary_self_types",
    "deref_patterns",
    "min_specialization",
    "mut_ref",
    "no_core",
    "prelude_import",
    "ref_pat_",
    "specialization",
    "supertrait_item_shadowing",
];

impl Applied {
    /// Its one word, or its tool. Any other path has no name, since it may lead to any macro.
    pub fn name(&self) -> &str {
        let first = self.tokens.first().and_then(Token::name).map_or("", |name| &name.text);
        if self.is_one_word() || is_among(TOOLS, first) { first } else { "" }
    }

    pub(super) fn is_one_word(&self) -> bool {
        !self.tokens.iter().take(2).any(|token| token.is(b':'))
    }

    /// The last segment of its path.
    pub(super) fn last_name(&self) -> &str {
        let path = self.tokens.iter().take_while(|token| token.name().is_some() || token.is(b':'));
        path.last().and_then(Token::name).map_or("", |name| &name.text)
    }

    pub fn arguments(&self) -> &[Token] {
        self.tokens.last().and_then(Token::as_group).map_or(&[], |group| group.tokens())
    }

    /// The string of `name = ".."`.
    pub fn text(&self) -> Option<String> {
        string(self.tokens.last()?)
    }

    pub fn is_machine(&self) -> bool {
        self.name() == "plausible"
            && self.tokens.last().is_some_and(|last| last.word() == "machine")
    }

    pub fn is_property(&self) -> bool {
        self.last_name() == "property"
    }

    /// Whether it is named as one that makes a test, and leaves the body as it is written.
    pub(super) fn makes_test(&self) -> bool {
        is_among(TESTS, self.last_name())
    }

    /// The same, for one that goes beside such an attribute.
    pub(super) fn qualifies_test(&self) -> bool {
        is_among(BESIDE_TESTS, self.last_name())
    }

    /// Whether it marks a method of a machine.
    pub fn is_operation(&self) -> bool {
        matches!(self.name(), "start" | "step")
    }

    /// The brackets in its arguments. `duplicate_item` puts their contents anywhere in the item.
    pub(super) fn cells(&self) -> Vec<Token> {
        let all = levels(self.arguments()).into_iter().flatten();
        all.filter(|own| own.delimited(Delimiter::Bracket).is_some()).cloned().collect_vec()
    }

    pub(super) fn is_part_of_test(&self, all: &[Applied]) -> bool {
        self.makes_test() || (self.qualifies_test() && all.iter().any(Applied::makes_test))
    }

    /// Whether its spelling is enough to tell that it leaves the item as it is, beside these others.
    pub(super) fn is_known_among(&self, all: &[Applied]) -> bool {
        (self.is_inert() && !is_among(SHADOWABLE, self.name())) || self.is_part_of_test(all)
    }

    pub(super) fn is_inert(&self) -> bool {
        // Written raw, it is a name like any other.
        let is_keyword = self.tokens.first().is_some_and(|first| first.word() == "unsafe");
        is_keyword || is_among(INERT, self.name())
    }
}

/// Whether an attribute with this name applies.
pub(super) fn has(attributes: &[Applied], name: &str) -> Truth {
    let named = attributes.iter().filter(|attribute| attribute.name() == name);
    named.map(|attribute| attribute.applies).max().unwrap_or(Truth::False)
}

/// One that a crate with these attributes surely has.
pub(super) fn feature_that_changes_meanings(attributes: &[Applied]) -> Option<&str> {
    let lists =
        attributes.iter().filter(|own| own.name() == "feature" && own.applies == Truth::True);
    let mut features = lists.flat_map(Applied::arguments).map(Token::word);
    features.find(|feature| CHANGING_FEATURES.iter().any(|start| feature.starts_with(start)))
}

pub(super) fn string(token: &Token) -> Option<String> {
    match &token.kind {
        TokenKind::Literal(text) => match literals::value(text)? {
            Literal::Text(text) => Some(text),
            _ => None,
        },
        TokenKind::Group(group) => {
            string(group.tokens().first().filter(|_| group.tokens().len() == 1)?)
        }
        _ => None,
    }
}

pub(super) fn comma_separated(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split(|token| token.is(b',')).filter(|piece| !piece.is_empty())
}

impl From<bool> for Truth {
    fn from(truth: bool) -> Truth {
        if truth { Truth::True } else { Truth::False }
    }
}

impl Truth {
    pub(super) fn negated(self) -> Truth {
        if self == Truth::Unknown { self } else { (self == Truth::False).into() }
    }
}

impl Crate {
    pub fn condition(&self, tokens: &[Token]) -> Truth {
        match tokens {
            [condition @ .., comma] if comma.is(b',') => self.condition(condition),
            [operator, group] if group.as_group().is_some() => {
                let inside = group.inside();
                let parts = comma_separated(inside).map(|part| self.condition(part));
                match operator.word() {
                    "all" => parts.min().unwrap_or(Truth::True),
                    "any" => parts.max().unwrap_or(Truth::False),
                    "not" => parts.min().map_or(Truth::Unknown, Truth::negated),
                    _ => Truth::Unknown,
                }
            }
            [only] => match only.delimited(Delimiter::Invisible) {
                Some(sealed) => self.condition(sealed.tokens()),
                None => self.configuration.is_set(only.word(), None),
            },
            [name, _, value] => string(value).map_or(Truth::Unknown, |value| {
                self.configuration.is_set(name.word(), Some(&value))
            }),
            _ => Truth::Unknown,
        }
    }

    /// The arm that `cfg_select!` picks.
    pub(super) fn selected(&self, mut arms: &[Token]) -> Read<Vec<Token>> {
        while let Some(arrow) = (0..arms.len()).find(|&at| Parser::new(&arms[at..]).at("=>"))
            && let Some(arm) = arms.get(arrow + 2).and_then(|arm| arm.delimited(Delimiter::Brace))
        {
            match comma_separated(&arms[..arrow]).collect_vec()[..] {
                [[only]] if only.word() == "_" => return Ok(arm.tokens().to_vec()),
                [test] if self.condition(test) == Truth::True => return Ok(arm.tokens().to_vec()),
                [test] if self.condition(test) == Truth::False => arms = &arms[arrow + 3..],
                _ => break,
            }
        }
        Err(Unread::uncertain("the arm that `cfg_select!` picks is not known"))
    }

    pub fn applied(&self, attributes: &[Attribute]) -> Vec<Applied> {
        let mut applied = Vec::new();
        attributes
            .iter()
            .for_each(|attribute| self.apply(attribute.tokens(), Truth::True, &mut applied));
        applied
    }

    fn apply(&self, tokens: &[Token], applies: Truth, applied: &mut Vec<Applied>) {
        if let Some(sealed) = tokens.first().and_then(|first| first.delimited(Delimiter::Invisible))
        {
            return self.apply(&[sealed.tokens(), &tokens[1..]].concat(), applies, applied);
        }
        let attribute = Applied { tokens: tokens.to_vec(), applies };
        if attribute.name() != "cfg_attr" {
            return applied.extend((applies != Truth::False).then_some(attribute));
        }
        let mut parts = comma_separated(attribute.arguments());
        let applies =
            parts.next().map_or(applies, |condition| self.condition(condition).min(applies));
        parts.for_each(|part| self.apply(part, applies, applied));
    }

    /// Whether what bears these attributes is compiled.
    pub(super) fn presence(&self, attributes: &[Applied]) -> Truth {
        let each = attributes.iter().map(|attribute| match attribute.name() {
            "cfg" => comma_separated(attribute.arguments())
                .map(|part| self.condition(part))
                .min()
                .unwrap_or(Truth::Unknown)
                .max(attribute.applies.negated()),
            "test" | "bench" => self
                .configuration
                .keeps_tests()
                .max(Truth::Unknown)
                .max(attribute.applies.negated()),
            _ if attribute.makes_test() || attribute.is_property() => {
                self.configuration.is_set("test", None).max(Truth::Unknown)
            }
            _ => Truth::True,
        });
        each.min().unwrap_or(Truth::True)
    }

    /// The same, for a statement, a field or an arm.
    pub fn keeps(&self, attributes: &[Attribute]) -> Read<bool> {
        match self.presence(&self.applied(attributes)) {
            Truth::Unknown => {
                let text =
                    attributes.iter().map(|attribute| text_of(attribute.tokens())).collect_vec();
                Err(Unread::uncertain(format!(
                    "the value of `#[{}]` is not known",
                    text.join("] #[")
                )))
            }
            known => Ok(known == Truth::True),
        }
    }

    /// Whether a function with these attributes is a test, and tests are left out. A procedural crate
    /// of the user's may have an attribute that takes the name.
    pub(super) fn removes_test(&self, attributes: &[Applied]) -> bool {
        // A macro that comes before the mark runs first.
        let is_harmless = |own: &&Applied| {
            own.is_known_among(attributes) || (own.is_inert() && own.arguments().is_empty())
        };
        let is_mark =
            |own: &Applied| matches!(own.name(), "test" | "bench") && own.applies == Truth::True;
        attributes.iter().find(|own| is_mark(own) || !is_harmless(own)).is_some_and(is_mark)
            && self.configuration.keeps_tests() == Truth::False
            && self.own_procedural_crates().is_empty()
    }

    pub(super) fn configured(&self, mut header: Header) -> Read<Header> {
        if let Some((attributes, ..)) = header.parameters.first() {
            header.has_receiver &= self.keeps(attributes)?;
        }
        self.retain(&mut header.parameters, |parameter| &parameter.0)?;
        self.retain(&mut header.variants, |variant| &variant.attributes)?;
        for variant in &mut header.variants {
            self.retain(&mut variant.fields, |field| &field.attributes)?;
            for (index, field) in variant.fields.iter_mut().enumerate() {
                field.name.get_or_insert_with(|| Symbol::from(index.to_string()));
            }
        }
        Ok(header)
    }

    fn retain<T>(&self, parts: &mut Vec<T>, attributes: impl Fn(&T) -> &[Attribute]) -> Read<()> {
        for part in std::mem::take(parts) {
            parts.extend(self.keeps(attributes(&part))?.then_some(part));
        }
        Ok(())
    }
}
