//! The constants in a claim and in the functions that it may call. Code that singles a value out is
//! likely to be wrong at that value, and no random draw would hit it.

use crate::index::{Definition, Item, Location, Namespace, Site};
use crate::syntax::ast::{ItemKind, Path};
use crate::syntax::literals::{self, Literal};
use crate::syntax::{Parser, Token, TokenKind};
use crate::types::{constants, signature_of};
use plausible_lean::CollectVec;

const MAX_ITEMS: usize = 32;
const MAX_HINTS: usize = 24;
/// A method is looked for by its name alone, so a common name is passed over.
const MAX_NAMESAKES: usize = 3;

/// Values worth drawing.
#[derive(Default)]
pub struct Hints {
    /// Integers.
    pub numbers: Vec<i128>,
    /// Strings and characters.
    pub texts: Vec<String>,
    items: Vec<Item>,
    /// Whether the name of a type leads to its `impl`s.
    follows_types: bool,
}

/// The hints in these tokens, and in what they name if their place is known.
pub fn hints(tokens: &[Token], location: Option<&Location>) -> Hints {
    Hints::default().gathered(tokens, location)
}

/// The functions that these tokens may lead to, going by names alone, and that spell a large number.
pub(crate) fn functions_nearby(tokens: &[Token], location: &Location) -> Vec<Item> {
    let found = Hints { follows_types: true, ..Hints::default() }.gathered(tokens, Some(location));
    let members = found.items.iter().filter(|item| item.kind() == ItemKind::Impl);
    let members = members.flat_map(|item| item.members().unwrap_or_default());
    let has_large_number = |item: &&Item| {
        let mut own = Hints::default();
        own.scan(&item.raw.tokens, None);
        own.numbers.into_iter().any(is_large)
    };
    let functions =
        found.items.iter().chain(members).filter(|item| item.kind() == ItemKind::Function);
    functions.filter(has_large_number).cloned().collect_vec()
}

/// Whether random values would seldom be this one.
pub fn is_large(number: i128) -> bool {
    number.unsigned_abs() > 255
}

fn add<T: PartialEq>(all: &mut Vec<T>, new: T, most: usize) {
    if all.len() < most && !all.contains(&new) {
        all.push(new);
    }
}

impl Hints {
    fn gathered(mut self, tokens: &[Token], location: Option<&Location>) -> Hints {
        self.scan(tokens, location.map(|location| &location.site));
        let mut next = 0;
        while let Some(item) = self.items.get(next).cloned() {
            self.scan(&item.raw.tokens[1..], Some(&item.site()));
            next += 1;
        }
        self
    }

    fn scan(&mut self, tokens: &[Token], site: Option<&Site>) {
        for (index, token) in tokens.iter().enumerate() {
            let follows = |mark: u8| index > 0 && tokens[index - 1].is(mark);
            match (&token.kind, site) {
                (TokenKind::Group(group), _) => self.scan(group.tokens(), site),
                (TokenKind::Literal(text), _) => match literals::value(text)
                    .filter(|_| text.len() <= 80)
                {
                    Some(Literal::Int(number, _)) => {
                        let product = site
                            .filter(|_| !follows(b'*'))
                            .and_then(|site| product_at(&tokens[index..], site));
                        product.into_iter().chain([number]).filter(|number| *number > 2).for_each(
                            |number| {
                                add(
                                    &mut self.numbers,
                                    if follows(b'-') { -number } else { number },
                                    MAX_HINTS,
                                )
                            },
                        );
                    }
                    Some(Literal::Text(text)) => add(&mut self.texts, text, MAX_HINTS),
                    Some(Literal::Char(character)) => {
                        add(&mut self.texts, character.to_string(), MAX_HINTS)
                    }
                    _ => {}
                },
                (TokenKind::Word { name, .. }, Some(site)) if follows(b'.') || follows(b':') => {
                    self.members_named(&name.text, tokens.get(index + 1), site)
                }
                (TokenKind::Word { name, .. }, Some(site)) => {
                    if self.follows_types && name.text.starts_with(char::is_uppercase) {
                        self.impls_for(&name.text, site);
                    }
                    let named = Parser::new(&tokens[index..])
                        .path(false)
                        .and_then(|path| site.scope.resolve_nearby(&path, Namespace::Value));
                    if let Ok(Some(Definition::Item(item))) = named
                        && !item.is_std()
                    {
                        add(&mut self.items, item, MAX_ITEMS);
                    }
                }
                _ => {}
            }
        }
    }

    fn impls_for(&mut self, name: &str, site: &Site) {
        let meant = site.scope.resolve_nearby(&Path::of(&[name]), Namespace::Type);
        let Ok(Some(Definition::Item(ty))) = meant else { return };
        if ty.is_std() || self.items.contains(&ty) || self.items.len() >= MAX_ITEMS {
            return;
        }
        self.items.push(ty.clone());
        let is_for_it = |item: &Item| {
            let header = item.raw.tokens.split_last().map_or(&[][..], |(_, header)| header);
            !item.is_derived
                && header.iter().any(|token| token.word() == ty.name())
                && signature_of(item).is_ok_and(|own| {
                    own.ty.any(&|part| part.item() == Some(&ty))
                        || own.implemented.as_ref().is_some_and(|(of, _)| *of == ty)
                })
        };
        for item in ty.scope.krate.impls_from(0).into_iter().filter(is_for_it) {
            add(&mut self.items, item, MAX_ITEMS);
        }
    }

    fn members_named(&mut self, name: &str, next: Option<&Token>, site: &Site) {
        if next.and_then(Token::as_group).is_none() && !name.starts_with(char::is_uppercase) {
            return;
        }
        let found = site.scope.krate.members_named(name);
        for member in found
            .iter()
            .filter(|member| found.len() <= MAX_NAMESAKES && member.kind() != ItemKind::Alias)
        {
            add(&mut self.items, member.clone(), MAX_ITEMS);
        }
    }
}

/// The value of the literals here that are multiplied or shifted, such as `24 * 60 * 60`.
fn product_at(tokens: &[Token], site: &Site) -> Option<i128> {
    let run = tokens
        .iter()
        .take_while(|token| {
            matches!(
                token.kind,
                TokenKind::Literal(_) | TokenKind::Punct(b'*', _) | TokenKind::Punct(b'<', _)
            )
        })
        .count();
    let end =
        tokens[..run].iter().rposition(|token| matches!(token.kind, TokenKind::Literal(_)))?;
    constants::value(
        &Parser::whole(&tokens[..=end], Parser::expr).ok()?,
        site,
        crate::types::Int::I128,
    )
}
