//! Passes that remove structure.

use super::Shrinker;
use super::outline::{Outline, Span};
use crate::tape::{Group, Token};

/// Puts a subtree in the place of one of its ancestors. Along the heaviest path it searches, so
/// that a spine of any length takes a few dozen runs.
pub(super) fn hoist(shrinker: &mut Shrinker<'_>) {
    shrinker.at_each(|shrinker, _, at| while hoist_into(shrinker, at) {});
}

fn hoist_into(shrinker: &mut Shrinker<'_>, at: usize) -> bool {
    let best = shrinker.best.clone();
    if at >= best.tape.len()
        || !matches!(best.group(at), Some(Group::Record | Group::Part | Group::List))
    {
        return false;
    }
    let heaviest =
        |&at: &usize| best.heirs(at).into_iter().max_by_key(|&heir| best.span(heir).len());
    // Finding heirs scans up to them, so following the path is linear in the tape.
    let path: Vec<usize> = std::iter::successors(heaviest(&at), heaviest).collect();
    let length = path.len() as u128;
    if shrinker.search(length, |kept| best.hoisted(at, path[path.len() - 1 - kept as usize]))
        < length
    {
        return true;
    }
    let others = match best.span(at).len() < 200 {
        true => best.inside(at).filter(|&inner| best.tape[inner] == best.tape[at]).collect(),
        false => best.heirs(at),
    };
    others.into_iter().any(|heir| !shrinker.is_spent() && shrinker.consider(best.hoisted(at, heir)))
}

/// Keeps only the first so many groups of a large value. Rescues a failure about sheer size, where
/// the other passes would run out of patience.
pub(super) fn truncate(shrinker: &mut Shrinker<'_>) {
    let best = shrinker.best.clone();
    let starts =
        best.positions(|token| matches!(token, Token::Open(Group::Record | Group::Element, _)));
    if starts.len() > 200 {
        shrinker.search(starts.len() as u128, |kept| {
            let end = starts[kept as usize];
            let open = (0..end).filter(|&at| best.span(at).end > end).count();
            [&best.tape[..end], &vec![Token::Close; open]].concat()
        });
    }
}

/// Drops elements of lists and characters of strings: a tail, a head, then runs in between.
pub(super) fn drop_elements(shrinker: &mut Shrinker<'_>) {
    shrinker.at_each(|shrinker, best, at| {
        if matches!(best.group(at), Some(Group::List | Group::Text)) && !best.inside(at).is_empty()
        {
            drop_from(shrinker, at);
        }
    });
}

fn drop_from(shrinker: &mut Shrinker<'_>, at: usize) {
    let current = |shrinker: &Shrinker<'_>| {
        let best = shrinker.best.clone();
        let is_list = at < best.tape.len() && best.group(at).is_some();
        let items = if is_list { best.items(at) } else { Vec::new() };
        (best, items)
    };
    let (best, items) = current(shrinker);
    shrinker.search(items.len() as u128, |kept| {
        without_items(&best, at, &items, kept as usize..items.len())
    });
    let (best, items) = current(shrinker);
    shrinker.search(items.len() as u128, |kept| {
        without_items(&best, at, &items, 0..items.len() - kept as usize)
    });
    let (mut index, mut run) = (0, 1);
    loop {
        let (best, items) = current(shrinker);
        if index >= items.len() || shrinker.is_spent() {
            return;
        }
        if shrinker.consider(without_items(&best, at, &items, index..items.len().min(index + run)))
        {
            run *= 2;
        } else if run > 1 {
            run = 1;
        } else {
            index += 1;
        }
    }
}

/// Where the number just before a list equals its length, it is probably the cause, and follows.
fn without_items(best: &Outline, at: usize, items: &[Span], dropped: Span) -> Vec<Token> {
    let mut tape = best.without(items[dropped.start].start..items[dropped.end - 1].end);
    let before = tape[..at]
        .iter_mut()
        .rev()
        .take(4)
        .find(|token| !matches!(token, Token::Open(..) | Token::Close));
    let is_own_variable =
        best.tape[..at].iter().rev().take(3).any(|token| *token == Token::Close) || at <= 3;
    if let Some(Token::Int(length, _)) = before
        && *length == items.len() as i128
        && is_own_variable
    {
        *length -= dropped.len() as i128;
    }
    tape
}

/// Replaces a compound value by the simplest of its type.
pub(super) fn blank_groups(shrinker: &mut Shrinker<'_>) {
    shrinker.at_each(|shrinker, best, at| {
        if matches!(best.group(at), Some(Group::Record | Group::Part)) {
            shrinker.consider(best.without(best.inside(at)));
        }
    });
}

/// Tries other variants with the same fields, then with the simplest fields, then with only the
/// first field gone. A later variant can be simpler too, by holding fewer records.
pub(super) fn change_variants(shrinker: &mut Shrinker<'_>) {
    shrinker.at_each(|shrinker, best, at| {
        let Token::Variant(own, arity) = best.tape[at] else { return };
        let leads_group = at > 0 && best.group(at - 1).is_some();
        let fields = if leads_group { best.items(at - 1) } else { Vec::new() };
        let all_fields = if leads_group { at..best.inside(at - 1).end } else { at..at + 1 };
        let first_field = at..fields.get(1).map_or(at + 1, |field| field.end);
        for other in (0..arity.min(512)).filter(|&other| other != own) {
            let variant = [Token::Variant(other, arity)];
            let mut replaced = [at..at + 1, all_fields.clone(), first_field.clone()].into_iter();
            if shrinker.is_spent()
                || replaced.any(|span| shrinker.consider(best.edited(&[(span, &variant)])))
            {
                return;
            }
        }
    });
}

/// Drops one item, alone or while lowering a number that may be a count or an index of such items.
/// Rescues loops over `Gen` that draw their length first, and an index that follows its list.
pub(super) fn drop_counted(shrinker: &mut Shrinker<'_>) {
    shrinker.at_each(|shrinker, _, at| while drop_one_counted(shrinker, at) {});
}

fn drop_one_counted(shrinker: &mut Shrinker<'_>, at: usize) -> bool {
    let best = shrinker.best.clone();
    if at >= best.tape.len()
        || !matches!(best.group(at), Some(Group::List | Group::Text | Group::Part))
    {
        return false;
    }
    let items = best.items(at);
    if items.len() < 2 {
        return false;
    }
    shrinker.wasted += best.tape.len() / 8;
    let mut counters = best.integers();
    counters.retain(|&(_, value)| (1..=items.len() as i128).contains(&value));
    for item in &items {
        let beside = counters.iter().filter(|(position, _)| !item.contains(position)).take(4);
        let mut tapes: Vec<Vec<Token>> =
            beside.map(|&(position, value)| best.with_values([(position, value - 1)])).collect();
        tapes.push(best.tape.clone());
        for mut tape in tapes {
            tape.drain(item.clone());
            if shrinker.is_spent() {
                return false;
            }
            if shrinker.consider(tape) {
                return true;
            }
        }
    }
    false
}
