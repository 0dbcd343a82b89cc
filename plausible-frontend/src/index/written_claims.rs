//! What a macro must not put into a claim, since the claim is read from tokens that do not show it.

use super::{Crate, Definition, Namespace, Scope};
use crate::syntax::ast::ItemKind;
use crate::syntax::macro_rules::home_of_macros;
use crate::syntax::{Delimiter, Group, Name, Parser, Token, text_of};
use crate::unread::{Read, Unread};
use std::rc::Rc;

pub(super) fn ensure_is_read_as_written(claim: &[Token], scope: &Rc<Scope>) -> Read<()> {
    ensure_all_are_at_home(claim, &scope.krate)?;
    ensure_one_origin_each(claim, scope)?;
    ensure_fragments_stand_alone(claim)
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
    let may_be_variable = |text: &str| match scope.lookup(text, Namespace::Value) {
        _ if !text.starts_with(char::is_uppercase) => text != "assuming",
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
