//! What a macro must not put into a claim, since the claim is read from tokens that do not show it.

use super::macros::{called_before, is_standard};
use super::resolve::is_primitive;
use super::{Crate, Definition, Item, Namespace, Scope};
use crate::syntax::ast::ItemKind;
use crate::syntax::macro_rules::home_of_macros;
use crate::syntax::{Delimiter, Group, Name, Parser, Token, leaves_of, text_of};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use std::rc::Rc;

pub(super) fn ensure_is_read_as_written(claim: &[Token], scope: &Rc<Scope>) -> Read<()> {
    ensure_all_are_at_home(claim, &scope.krate)?;
    ensure_one_origin_each(claim, scope)?;
    ensure_fragments_stand_alone(claim)?;
    ensure_fragments_survive(claim, false)
}

/// The same for the attributes and the signature of a `#[property]`, which become a claim.
pub(super) fn ensure_property_is_read_as_written(property: &Item) -> Read<()> {
    let attributes = property.attributes.iter().flat_map(|own| own.arguments());
    let claim = attributes.chain(property.raw.head()).cloned().collect_vec();
    ensure_all_are_at_home(&claim, &property.scope.krate)?;
    let is_written_by_macro =
        leaves_of(&claim).iter().filter_map(Token::name).any(|own| own.mark != 0);
    if is_written_by_macro { ensure_one_origin_each(&claim, &property.scope) } else { Ok(()) }
}

/// Once our macro has passed them on, a fragment's tokens are matched one by one, and a block at
/// their start may end a statement.
pub(super) fn ensure_fragments_survive(tokens: &[Token], is_input: bool) -> Read<()> {
    for (at, token) in tokens.iter().enumerate() {
        let Some(group) = token.as_group().filter(|own| own.is_written_by_macro()) else {
            continue;
        };
        let may_split = group.fragment.as_deref().is_some_and(|kind| kind.starts_with("expr"))
            && Parser::whole(group.tokens(), Parser::statement).is_err();
        if group.delimiter == Delimiter::Invisible && (is_input || may_split) {
            return Err(Unread::no_source(format!(
                "the fragment `{}` may be read otherwise after a macro of ours has passed it on",
                text_of(group.tokens())
            )));
        }
        let is_users = called_before(tokens, at)
            .is_some_and(|path| !is_standard(path.text().trim_start_matches("std::")));
        ensure_fragments_survive(group.tokens(), is_input || is_users)?;
    }
    Ok(())
}

/// The tokens that the claim is read from do not say which crate a name leads to, or its edition.
fn ensure_all_are_at_home(claim: &[Token], krate: &Crate) -> Read<()> {
    let own = krate.symbol();
    let leads_away = |name: &Name| {
        (name.text.starts_with('$') && name.text != own)
            || home_of_macros(name.mark).is_some()
            || (name.mark != 0 && &*name.text == "into_iter" && krate.editions().len() > 1)
    };
    let mut is_at_home = true;
    for token in claim {
        token.each_leaf(&mut |leaf| is_at_home &= !leaf.name().is_some_and(leads_away));
    }
    is_at_home
        .then_some(())
        .ok_or_else(|| Unread::no_source("a macro writes a name of its own crate in the claim"))
}

/// The tokens that the claim is read from do not say which of them a macro added.
fn ensure_one_origin_each(claim: &[Token], scope: &Rc<Scope>) -> Read<()> {
    let mut names = Vec::new();
    for token in claim.iter().take_while(|token| !token.is(b';')) {
        token.each_leaf(&mut |leaf| {
            let mut parser = Parser::new(std::slice::from_ref(leaf));
            names.extend(parser.name().ok());
            let label = parser.eat_lifetime().filter(|own| !matches!(&*own.text, "static" | "_"));
            names.extend(label.map(|own| Name { text: format!("'{}", own.text).into(), ..own }));
            // A string does not say who wrote it.
            let captured = leaf.captures().into_iter();
            names.extend(captured.map(|text| Name { text: text.into(), mark: u32::MAX }));
        });
    }
    let leaves = leaves_of(claim);
    // A variable may be named as a type is.
    let is_bound = |text: &str| {
        leaves.windows(2).any(|pair| {
            (pair[0].word() == text && (pair[1].word() == "in" || pair[1].is(b'@')))
                || (pair[1].word() == text
                    && (matches!(pair[0].word(), "for" | "let" | "mut" | "ref")
                        || pair[0].is(b'|'))
                    && scope.lookup(text, Namespace::Value) == Ok(None))
        })
    };
    let may_be_variable = |text: &str| match scope.lookup(text, Namespace::Value) {
        _ if is_bound(text) => true,
        _ if !text.starts_with(char::is_uppercase) => text != "assuming" && !is_primitive(text),
        Ok(Some(Definition::Item(item))) => item.kind() == ItemKind::Function,
        _ => false,
    };
    let has_twin = |one: &&Name| names.iter().any(|own| own.text == one.text && own != *one);
    match names.iter().filter(has_twin).find(|name| may_be_variable(&name.text)) {
        Some(name) => Err(Unread::no_source(format!(
            "both a macro and its caller write `{}` in the claim, so it may mean several things",
            name.text
        ))),
        None => Ok(()),
    }
}

/// On its way through a procedural macro, a fragment loses the unseen brackets around it. The
/// expansion restores them only around operators.
fn ensure_fragments_stand_alone(tokens: &[Token]) -> Read<()> {
    let separates = |token: &Token| token.is(b',') || token.is(b';');
    for (at, token) in tokens.iter().enumerate() {
        let Some(group) = token.as_group() else { continue };
        let (before, after) = (tokens[..at].last(), tokens.get(at + 1));
        // The value of an option or of a `let` runs to the next comma too.
        let is_assigned =
            matches!(&tokens[..at], [.., name, equals] if name.name().is_some() && equals.is(b'='));
        let is_alone = (is_assigned || before.is_none_or(separates)) && after.is_none_or(separates);
        let is_loose = group.delimiter == Delimiter::Invisible && !is_alone && !is_one_tree(group);
        if is_loose || token.sealed_statement().is_some() {
            return Err(Unread::no_source(format!(
                "a macro puts `{}` in the claim with no parentheses around it",
                text_of(group.tokens())
            )));
        }
        ensure_fragments_stand_alone(group.tokens())?;
    }
    Ok(())
}

fn is_one_tree(group: &Group) -> bool {
    matches!(group.tokens(), [only] if only.delimited(Delimiter::Invisible).is_none_or(|own| is_one_tree(own)))
}
