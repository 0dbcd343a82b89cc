//! What a macro must not put into a claim, since the claim is read from tokens that do not show it.

use super::Crate;
use crate::syntax::macro_rules::home_of_macros;
use crate::syntax::{Delimiter, Group, Name, Parser, Token, text_of};
use crate::unread::{Read, Unread};

pub(super) fn ensure_is_read_as_written(claim: &[Token], krate: &Crate) -> Read<()> {
    ensure_all_are_at_home(claim, krate)?;
    ensure_one_origin_each(claim)?;
    ensure_fragments_stand_alone(claim)
}

/// The tokens that the claim is read from do not say which crate a name leads to.
fn ensure_all_are_at_home(claim: &[Token], krate: &Crate) -> Read<()> {
    let own = krate.symbol();
    let leads_away = |name: &Name| {
        (name.text.starts_with('$') && name.text != own) || home_of_macros(name.mark).is_some()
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
fn ensure_one_origin_each(claim: &[Token]) -> Read<()> {
    let mut names = Vec::new();
    for token in claim.iter().take_while(|token| !token.is(b';')) {
        token.each_leaf(&mut |leaf| {
            names.extend(Parser::new(std::slice::from_ref(leaf)).name().ok())
        });
    }
    names.retain(|name| !name.text.starts_with(char::is_uppercase) && &*name.text != "assuming");
    match names.iter().find(|one| names.iter().any(|own| own.text == one.text && own != *one)) {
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
