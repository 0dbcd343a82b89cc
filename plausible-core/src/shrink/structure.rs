//! Passes that remove structure.

use super::Shrinker;
use crate::outline::{Outline, Span};
use crate::tape::{Group, Token, bulk};
use plausible_lean::{Arrange, CollectVec};

/// The most steps in a run that is searched for detours, and the most tries in one search.
const SHORT_RUN: usize = 12;
const REVALUED_RUNS: u64 = 600;

/// Puts a subtree in the place of one of its ancestors. Along the heaviest path it searches, so
/// that a chain of any length takes a few dozen runs.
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
    let path: Vec<usize> = std::iter::successors(heaviest(&at), heaviest).collect_vec();
    let length = path.len() as u128;
    if shrinker.search(length, |kept| best.hoisted(at, path[path.len() - 1 - kept as usize]))
        < length
    {
        return true;
    }
    let others = match best.span(at).len() < 200 {
        true => best.inside(at).filter(|&inner| best.tape[inner] == best.tape[at]).collect_vec(),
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
    let counter = counter_of(shrinker, at);
    let (best, items) = current(shrinker);
    shrinker.search(items.len() as u128, |kept| {
        without_items(&best, counter, &items, kept as usize..items.len())
    });
    let (best, items) = current(shrinker);
    shrinker.search(items.len() as u128, |kept| {
        without_items(&best, counter, &items, 0..items.len() - kept as usize)
    });
    let (mut index, mut run) = (0, 1);
    loop {
        let (best, items) = current(shrinker);
        if index >= items.len() || shrinker.is_spent() {
            return;
        }
        if shrinker.consider(without_items(
            &best,
            counter,
            &items,
            index..items.len().min(index + run),
        )) {
            run *= 2;
        } else if run > 1 {
            run = 1;
        } else {
            index += 1;
        }
    }
}

/// The nearest number outside the list that equals its length, if changing it changes the length.
fn counter_of(shrinker: &mut Shrinker<'_>, at: usize) -> Option<usize> {
    let best = shrinker.best.clone();
    let length = best.items(at).len() as i128;
    let counter = (0..at)
        .rev()
        .find(|&other| matches!(best.tape[other], Token::Int(value, _) if value == length))?;
    let drawn = shrinker.draw(best.with_values([(counter, length - 1)]))?;
    (bulk(&drawn) < bulk(&best.tape)).then_some(counter)
}

fn without_items(
    best: &Outline,
    counter: Option<usize>,
    items: &[Span],
    dropped: Span,
) -> Vec<Token> {
    let mut tape = best.without(items[dropped.start].start..items[dropped.end - 1].end);
    if let Some(Token::Int(length, _)) = counter.map(|at| &mut tape[at]) {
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
        let mut tapes: Vec<Vec<Token>> = beside
            .map(|&(position, value)| best.with_values([(position, value - 1)]))
            .collect_vec();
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

/// Drops an element, and lowers by one the numbers above some value in the elements after it.
/// Rescues a run of steps in which later ones index what earlier ones made.
pub(super) fn drop_and_renumber(shrinker: &mut Shrinker<'_>) {
    shrinker.at_each(|shrinker, _, at| while drop_one_renumbering(shrinker, at) {});
}

fn drop_one_renumbering(shrinker: &mut Shrinker<'_>, at: usize) -> bool {
    let best = shrinker.best.clone();
    if at >= best.tape.len() || best.group(at) != Some(Group::List) {
        return false;
    }
    let (items, integers) = (best.items(at), best.integers());
    let is_compound = |item: &&Span| {
        best.items(item.start).len() > 1 || matches!(best.tape[item.start + 1], Token::Variant(..))
    };
    items.iter().filter(is_compound).any(|item| {
        let could_index = |(position, value): &&(usize, i128)| {
            (item.end..best.span(at).end).contains(position) && (1..=items.len() as i128).contains(value)
        };
        let mut thresholds: Vec<Token> = integers.iter().filter(could_index).map(|&(position, _)| best.tape[position]).collect_vec();
        thresholds.arrange_by_key(|token| if let Token::Int(value, bits) = *token { (value, bits) } else { (0, 0) });
        thresholds.dedup();
        thresholds.into_iter().take(6).any(|threshold| {
            let is_above = |(position, _): &&(usize, i128)| {
                matches!((best.tape[*position], threshold), (Token::Int(value, bits), Token::Int(least, own)) if bits == own && value >= least)
            };
            let lowered = integers.iter().filter(could_index).filter(is_above).map(|&(position, value)| (position, value - 1));
            let mut tape = best.with_values(lowered);
            tape.drain(item.clone());
            !shrinker.is_spent() && shrinker.consider(tape)
        })
    })
}

/// Drops one or two neighbouring steps of a short run, and gives a number in another step a nearby or
/// an already used value. Rescues a run that reaches its state by a detour.
pub(super) fn drop_and_revalue(shrinker: &mut Shrinker<'_>) {
    let best = shrinker.best.clone();
    let is_step = |at: &usize| {
        best.group(*at) == Some(Group::Element) && matches!(best.tape[at + 1], Token::Variant(..))
    };
    let steps: Vec<Span> =
        (0..best.tape.len()).filter(is_step).map(|at| best.span(at)).collect_vec();
    if steps.len() > SHORT_RUN {
        return;
    }
    let pairs = steps
        .windows(2)
        .filter(|pair| pair[0].end == pair[1].start)
        .map(|pair| pair[0].start..pair[1].end);
    let (integers, runs_before) = (best.integers(), shrinker.runs);
    for dropped in steps.iter().cloned().chain(pairs) {
        let kept = integers.iter().filter(|(at, _)| !dropped.contains(at)).collect_vec();
        for &&(at, own) in &kept {
            let copies: Vec<usize> =
                kept.iter().filter(|(_, value)| *value == own).map(|(at, _)| *at).collect_vec();
            let others = integers
                .iter()
                .map(|&(_, value)| value)
                .chain([own.saturating_add(1), own.saturating_sub(1)]);
            let alone = [at];
            for (value, places) in
                others.flat_map(|value| [(value, &alone[..]), (value, &copies[..])])
            {
                let mut tape = best.with_values(places.iter().map(|&at| (at, value)));
                tape.drain(dropped.clone());
                if shrinker.is_spent()
                    || shrinker.runs - runs_before > REVALUED_RUNS
                    || shrinker.consider(tape)
                {
                    return;
                }
            }
        }
    }
}
