//! Passes that keep every part, and move the simpler ones to the front.

use super::Shrinker;
use crate::outline::Outline;
use crate::tape::{Group, Token, bulk, compare, digest};
use plausible_lean::CollectVec;
use std::collections::{HashSet, VecDeque};

/// How many later places each part is tried in.
const PLACES: usize = 12;

/// How many arrangements of one small tree are looked at.
const ARRANGEMENTS: usize = 300;

fn are_alike(one: Token, other: Token) -> bool {
    match (one, other) {
        (Token::Int(_, one), Token::Int(_, other)) => one == other,
        (Token::Char(_), Token::Char(_)) | (Token::Float(_), Token::Float(_)) => true,
        (Token::Open(..), _) => one == other,
        _ => false,
    }
}

/// Looks several exchanges ahead, breadth first. Rescues a small tree whose simpler arrangement is
/// reached only through arrangements that pass.
pub(super) fn explore_arrangements(shrinker: &mut Shrinker<'_>) {
    let start = shrinker.best.tape.clone();
    if !(3..=8).contains(&bulk(&start).0) || start.len() > 200 {
        return;
    }
    let (mut seen, mut pending) = (HashSet::from([digest(&start)]), VecDeque::from([start]));
    while let Some(outline) =
        pending.pop_front().filter(|_| seen.len() < ARRANGEMENTS).map(Outline::new)
    {
        for first in (0..outline.tape.len()).map(|at| outline.span(at)) {
            let partners = (first.end..outline.tape.len())
                .filter(|&other| are_alike(outline.tape[first.start], outline.tape[other]));
            for second in partners.map(|other| outline.span(other)) {
                let tape = outline.edited(&[
                    (first.clone(), &outline.tape[second.clone()]),
                    (second, &outline.tape[first.clone()]),
                ]);
                if seen.insert(digest(&tape)) {
                    if compare(&tape, &shrinker.best.tape).is_lt()
                        && shrinker.consider(tape.clone())
                    {
                        return;
                    }
                    pending.push_back(tape);
                }
            }
        }
    }
}

/// Exchanges two values or subtrees of one type.
pub(super) fn swap(shrinker: &mut Shrinker<'_>) {
    shrinker.at_each(|shrinker, best, at| {
        let alike = |other: Token| are_alike(best.tape[at], other);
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
            (own.end..best.tape.len()).filter(alike).map(|other| other + 1).collect_vec();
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
