//! Passes that keep every part, and move the simpler ones to the front.

use super::Shrinker;
use crate::tape::{Group, Token, compare};

/// How many later places each part is tried in.
const PLACES: usize = 12;

/// Exchanges two values or subtrees of one type.
pub(super) fn swap(shrinker: &mut Shrinker<'_>) {
    shrinker.at_each(|shrinker, best, at| {
        let alike = |other: Token| match (best.tape[at], other) {
            (Token::Int(_, own), Token::Int(_, other)) => own == other,
            (Token::Char(_), Token::Char(_)) | (Token::Float(_), Token::Float(_)) => true,
            (own @ Token::Open(..), other) => own == other,
            _ => false,
        };
        if !alike(best.tape[at]) {
            return;
        }
        let own = best.span(at);
        shrinker.wasted += best.tape.len() / 64;
        let partners =
            (own.end..best.tape.len()).filter(|&other| alike(best.tape[other])).take(PLACES);
        for other in partners.map(|other| best.span(other)) {
            let (first, second) = (&best.tape[own.clone()], &best.tape[other.clone()]);
            shrinker.wasted += first.len() + second.len();
            let improves = compare(&[second, first].concat(), &[first, second].concat()).is_lt();
            if improves && shrinker.consider(best.edited(&[(own.clone(), second), (other, first)]))
            {
                return;
            }
        }
    });
}

/// Moves a list's elements, all of them or the last, into a later list of its type or one that
/// encloses it. Rescues failures about a count or a set, however it is split up.
pub(super) fn move_elements(shrinker: &mut Shrinker<'_>) {
    shrinker.at_each(|shrinker, best, at| {
        if !matches!(best.group(at), Some(Group::List | Group::Text)) {
            return;
        }
        let Some(last) = best.items(at).pop() else { return };
        shrinker.wasted += best.tape.len() / 8;
        let own = best.span(at);
        let alike = |other: &usize| best.tape[*other] == best.tape[at];
        let enclosing = (0..at)
            .filter(alike)
            .filter(|&other| best.span(other).end > at)
            .map(|other| best.inside(other).end);
        let later: Vec<usize> =
            (own.end..best.tape.len()).filter(alike).map(|other| other + 1).collect();
        for place in enclosing.take(2).chain(later.into_iter().rev().take(PLACES)) {
            for moved in [best.inside(at), last.clone()] {
                let edits = [(moved.clone(), &[][..]), (place..place, &best.tape[moved])];
                if shrinker.is_spent() || shrinker.consider(best.edited(&edits)) {
                    return;
                }
            }
        }
    });
}
