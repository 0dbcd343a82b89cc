//! What a macro must not put into a claim, since the claim is read from tokens that do not show it.

use super::{Crate, Item};
use crate::syntax::macro_rules::home_of_macros;
use crate::syntax::{
    Delimiter, Group, Name, Parser, Symbol, Token, calls_with_braces, leaves_of, may_be_joined,
    text_of,
};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;

/// Gives the words that both a macro and its caller write in it.
pub(super) fn ensure_is_read_as_written(claim: &[Token], krate: &Crate) -> Read<Vec<Symbol>> {
    ensure_all_are_at_home(claim, krate)?;
    ensure_fragments_stand_alone(claim)?;
    ensure_fragments_survive(claim)?;
    words_of_two_origins(claim)
}

/// The same for the attributes and the signature of a `#[property]`, which become a claim.
pub(super) fn ensure_property_is_read_as_written(property: &Item) -> Read<Vec<Symbol>> {
    let attributes = property.attributes.iter().flat_map(|own| own.arguments());
    let claim = attributes.chain(property.raw.head()).cloned().collect_vec();
    ensure_all_are_at_home(&claim, &property.scope.krate)?;
    let is_written_by_macro =
        leaves_of(&claim).iter().filter_map(Token::name).any(|own| own.mark != 0);
    if is_written_by_macro { words_of_two_origins(&claim) } else { Ok(Vec::new()) }
}

/// Once our macro has passed it on, a block at the start of a fragment may end a statement, and two
/// marks may become one.
pub(super) fn ensure_fragments_survive(tokens: &[Token]) -> Read<()> {
    for group in tokens.iter().filter_map(Token::as_group).filter(|own| own.is_written_by_macro()) {
        let may_split = group.fragment.as_deref().is_some_and(|kind| kind.starts_with("expr"))
            && (Parser::whole(group.tokens(), Parser::statement).is_err()
                || calls_with_braces(group.tokens()));
        if may_split || may_be_joined(group.tokens()) {
            return Err(Unread::no_source(format!(
                "the fragment `{}` may be read otherwise after a macro of ours has passed it on",
                text_of(group.tokens())
            )));
        }
        ensure_fragments_survive(group.tokens())?;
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

/// The tokens that the claim is read from do not say which of them a macro added, so such a word
/// must not be a variable, a label, or in the rules of a macro.
fn words_of_two_origins(claim: &[Token]) -> Read<Vec<Symbol>> {
    let mut names = Vec::new();
    for leaf in leaves_of(claim) {
        let mut parser = Parser::new(std::slice::from_ref(&leaf));
        names.extend(parser.name().ok());
        let label = parser.eat_lifetime().filter(|own| !matches!(&*own.text, "static" | "_"));
        names.extend(label.map(|own| Name { text: format!("'{}", own.text).into(), ..own }));
        // A string does not say who wrote it.
        let captured = leaf.captures().into_iter();
        names.extend(captured.map(|text| Name { text: text.into(), mark: u32::MAX }));
    }
    let has_twin = |one: &&Name| names.iter().any(|own| own.text == one.text && own != *one);
    let twins = names.iter().filter(has_twin).map(|name| name.text.clone()).collect_vec();
    let has_rules = claim.iter().any(|own| own.may_mention("macro_rules"));
    match twins.iter().find(|word| has_rules || word.starts_with('\'')) {
        Some(word) => Err(of_two_origins(word)),
        None => Ok(twins),
    }
}

pub fn of_two_origins(word: &str) -> Unread {
    Unread::no_source(format!(
        "both a macro and its caller write `{word}` in the claim, so it may mean several things"
    ))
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
