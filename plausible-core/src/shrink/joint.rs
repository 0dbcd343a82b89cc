//! Passes that change related values together, where changing any one alone stops the failure.

use super::Shrinker;
use super::values::{lower_floats, lower_together};
use crate::outline::{Outline, Span};
use crate::tape::{Group, Token, bulk};
use plausible_lean::{Arrange, CollectVec};

/// How many later numbers each number is paired with.
const NEIGHBOURS: usize = 8;
/// How many pairs of cuts are run in one round.
const PAIRS: u64 = 200;
const SMALL: [i128; 4] = [0, 1, -1, 2];

/// Rescues failures that need two values to be equal.
pub(super) fn lower_equal_values(shrinker: &mut Shrinker<'_>) {
    shrinker.at_each(|shrinker, best, at| {
        let same = |token: Token| match (best.tape[at], token) {
            (Token::Int(own, _), Token::Int(other, _)) => own == other,
            (own, other) => own == other,
        };
        if !matches!(best.tape[at], Token::Int(..=-1 | 1.., _) | Token::Char(1..) | Token::Float(1..)) {
            return;
        }
        shrinker.wasted += best.tape.len() / 8;
        let equal = best.positions(same);
        match best.tape[at] {
            _ if equal.len() < 2 || equal[0] < at => {}
            Token::Float(bits) => lower_floats(shrinker, best, &equal, f64::from_bits(bits)),
            _ => lower_together(shrinker, best, &equal),
        }
    });
}

/// Gives the distinct integers of each type the nearest small values in the same order. Rescues
/// keys that must stay sorted, none of which can move far by itself.
pub(super) fn renumber(shrinker: &mut Shrinker<'_>) {
    for bits in [8, 16, 32, 64, 128] {
        let best = shrinker.best.clone();
        let mut integers = best.integers();
        integers.retain(|&(at, _)| matches!(best.tape[at], Token::Int(_, own) if own == bits));
        let mut values: Vec<i128> = integers.iter().map(|&(_, value)| value).collect_vec();
        values.arrange();
        values.dedup();
        let rank = |value: i128| values.partition_point(|&other| other < value) as i128;
        let [(_, first), _, _, ..] = integers[..] else { continue };
        // The first number is best at 0, unless the type has nothing below that.
        [rank(first), rank(0), 0, -1].into_iter().any(|zero| {
            shrinker.consider(
                best.with_values(integers.iter().map(|&(at, value)| (at, rank(value) - zero))),
            )
        });
    }
}

/// Makes two cuts of one kind at once. Rescues values that must stay alike without being equal, and
/// a tree that must stay balanced.
pub(super) fn reduce_in_pairs(shrinker: &mut Shrinker<'_>) {
    let best = shrinker.best.clone();
    if best.tape.len() > 400 {
        return;
    }
    let reductions = best.reductions();
    let opening = |[cut, _]: &[Span; 2]| best.tape[cut.start];
    let runs_before = shrinker.runs;
    for (index, one) in reductions.iter().enumerate() {
        let is_partner =
            |other: &&[Span; 2]| other[0].start >= one[1].end && opening(other) == opening(one);
        for other in reductions[index + 1..].iter().filter(is_partner) {
            if shrinker.is_spent()
                || shrinker.runs - runs_before > PAIRS
                || shrinker.consider(reduced(reduced(best.tape.clone(), other), one))
            {
                return;
            }
        }
    }
}

/// Under a condition, makes a cut and changes a variant beside it. Rescues a tree whose colours or
/// other marks must suit its shape.
pub(super) fn reduce_and_retag(shrinker: &mut Shrinker<'_>) {
    let best = shrinker.best.clone();
    if best.tape.len() > 1_000 || !shrinker.grower.is_guarded() {
        return;
    }
    for reduction in best.reductions() {
        let cut = Outline::new(reduced(best.tape.clone(), &reduction));
        let is_mark = |&at: &usize| {
            matches!(cut.tape[at], Token::Variant(..)) && cut.group(at - 1) != Some(Group::Record)
        };
        let start = reduction[0].start;
        let before = (1..start).rev().filter(is_mark).take(NEIGHBOURS / 2);
        for at in (start..cut.tape.len()).filter(is_mark).take(NEIGHBOURS / 2).chain(before) {
            let Token::Variant(own, arity) = cut.tape[at] else { continue };
            for other in (0..arity.min(4)).filter(|&other| other != own) {
                let retagged = cut.edited(&[(at..at + 1, &[Token::Variant(other, arity)])]);
                if shrinker.is_spent() || shrinker.consider(retagged) {
                    return;
                }
            }
        }
    }
}

/// Makes one cut in every copy of a string, list or subtree.
pub(super) fn edit_equal_groups(shrinker: &mut Shrinker<'_>) {
    shrinker.at_each(|shrinker, _, at| while cut_copies(shrinker, at) {});
}

fn cut_copies(shrinker: &mut Shrinker<'_>, at: usize) -> bool {
    let best = shrinker.best.clone();
    if at >= best.tape.len() || best.group(at).is_none() || best.inside(at).is_empty() {
        return false;
    }
    shrinker.wasted += best.tape.len() / 8;
    let original = &best.tape[best.span(at)];
    let copies: Vec<usize> = (at..best.tape.len())
        .filter(|&other| best.tape[best.span(other)] == *original)
        .collect_vec();
    if copies.len() < 2 {
        return false;
    }
    let (inside, end) = (best.inside(at), best.span(at).end);
    let mut cuts: Vec<[Span; 2]> = vec![[inside.clone(), end..end]];
    if matches!(best.group(at), Some(Group::List | Group::Text)) {
        cuts.extend(
            best.items(at).into_iter().map(|item| [inside.start..item.start, item.end..inside.end]),
        );
        cuts.extend(best.items(at).into_iter().map(|item| [item, end..end]));
    }
    cuts.extend(best.heirs(at).into_iter().map(|heir| [at..heir, best.span(heir).end..end]));
    cuts.into_iter().any(|cut| {
        let in_copy = |&copy: &usize| {
            cut.clone().map(|span| (span.start - at + copy..span.end - at + copy, &[][..]))
        };
        let edits = copies.iter().flat_map(in_copy).collect_vec();
        !shrinker.is_spent() && shrinker.consider(best.edited(&edits))
    })
}

/// Lowers one number while keeping its sum with a later one, their difference, or their ratio.
pub(super) fn move_between_numbers(shrinker: &mut Shrinker<'_>) {
    // A relation that allows only a step would otherwise crowd out one that allows a leap.
    move_numbers(shrinker, |own| vec![0, 1, own / 2]);
    move_numbers(shrinker, |own| vec![own - own.signum()]);
}

fn move_numbers(shrinker: &mut Shrinker<'_>, targets: fn(i128) -> Vec<i128>) {
    shrinker.at_each(|shrinker, best, at| {
        let Token::Int(own, _) = best.tape[at] else { return };
        if own == 0 {
            return;
        }
        let later = (at + 1..best.tape.len()).filter_map(|position| match best.tape[position] {
            Token::Int(value, bits) => Some((position, value, bits)),
            _ => None,
        });
        let later = later.take(NEIGHBOURS).collect_vec();
        let sign = own.signum();
        let before = shrinker.improvements;
        let mut follow = |partners: &[(usize, i128, u8)],
                          partner: &dyn Fn(i128, i128, u8) -> i128| {
            let with = |new: i128| {
                let moved = partners
                    .iter()
                    .map(|&(position, value, bits)| (position, partner(value, new, bits)));
                best.with_values(moved.chain([(at, new)]))
            };
            if shrinker.improvements > before || shrinker.is_spent() {
                return;
            }
            if let Some(lower) = targets(own).into_iter().find(|&new| shrinker.consider(with(new)))
            {
                shrinker.search(lower.unsigned_abs(), |size| with(sign * size as i128));
            }
        };
        let keep_difference =
            |value: i128, new: i128, _| value.saturating_sub(own.saturating_sub(new));
        for partner in later.chunks(1) {
            follow(partner, &|value, new, _| value.saturating_add(own.saturating_sub(new)));
            follow(partner, &|value, new, bits| {
                wrapped(value.wrapping_add(own.wrapping_sub(new)), bits)
            });
            follow(partner, &keep_difference);
            follow(partner, &|value, new, _| value.saturating_mul(new) / own);
        }
        follow(&later, &keep_difference);
    });
}

/// Moves a number to the other side of an earlier one. Rescues failures about a distance, where the
/// two may not meet on the way.
pub(super) fn reflect(shrinker: &mut Shrinker<'_>) {
    shrinker.at_each(|shrinker, best, at| {
        let Token::Int(own, _) = best.tape[at] else { return };
        let earlier = best.tape[..at].iter().rev().filter_map(|token| match *token {
            Token::Int(pivot, _) => pivot.checked_mul(2)?.checked_sub(own),
            _ => None,
        });
        let mut lower =
            earlier.take(NEIGHBOURS).filter(|other| other.unsigned_abs() < own.unsigned_abs());
        lower.any(|other| shrinker.consider(best.with_values([(at, other)])));
    });
}

/// As a signed type of this width would hold it.
fn wrapped(value: i128, bits: u8) -> i128 {
    let unused = 128 - u32::from(bits.clamp(1, 128));
    value << unused >> unused
}

fn reduced(mut tape: Vec<Token>, [first, second]: &[Span; 2]) -> Vec<Token> {
    tape.drain(second.clone());
    tape.drain(first.clone());
    tape
}

/// Removes a part and adds its numbers to one that stays. Rescues failures about a total.
pub(super) fn absorb_numbers(shrinker: &mut Shrinker<'_>) {
    let best = shrinker.best.clone();
    if best.tape.len() > 2_000 {
        return;
    }
    let integers = best.integers();
    for reduction in best.reductions() {
        let (lost, kept): (Vec<_>, Vec<_>) =
            integers.iter().partition(|(at, _)| reduction.iter().any(|span| span.contains(at)));
        let total = lost.iter().fold(0i128, |total, (_, value)| total.saturating_add(*value));
        for &(at, value) in kept.iter().take(if total == 0 { 0 } else { NEIGHBOURS }) {
            let tape = best.with_values([(at, value.saturating_add(total))]);
            if shrinker.is_spent() || shrinker.consider(reduced(tape, &reduction)) {
                return;
            }
        }
    }
}

/// Tries every simpler assignment of small values, where there are few numbers.
pub(super) fn try_small_values(shrinker: &mut Shrinker<'_>) {
    let best = shrinker.best.clone();
    if best.integers().len() <= 4 {
        assign_small_values(shrinker, &best, &SMALL);
    }
}

fn assign_small_values(shrinker: &mut Shrinker<'_>, outline: &Outline, values: &[i128]) -> bool {
    let integers = outline.integers();
    (0..values.len().pow(integers.len() as u32)).any(|mut digits| {
        let assignment = integers.iter().rev().map(|&(at, _)| {
            let value = values[digits % values.len()];
            digits /= values.len();
            (at, value)
        });
        !shrinker.is_spent() && shrinker.consider(outline.with_values(assignment))
    })
}

/// Takes a record out of a small tree, or changes a variant, and looks for small values that make
/// the result fail.
pub(super) fn reduce_and_revalue(shrinker: &mut Shrinker<'_>) {
    let best = shrinker.best.clone();
    if !(2..=10).contains(&bulk(&best.tape).0) {
        return;
    }
    let mut shapes: Vec<Vec<Token>> = best
        .reductions()
        .iter()
        .map(|reduction| reduced(best.tape.clone(), reduction))
        .collect_vec();
    shapes.arrange_by_key(|shape| std::cmp::Reverse(bulk(shape)));
    let earlier_variants = best.tape.iter().enumerate().flat_map(|(at, token)| {
        let Token::Variant(own, arity) = *token else { return Vec::new() };
        (0..own.min(8))
            .map(|other| best.edited(&[(at..at + 1, &[Token::Variant(other, arity)])]))
            .collect_vec()
    });
    let runs_before = shrinker.runs;
    for shape in earlier_variants.chain(shapes) {
        let outline = Outline::new(shape);
        let values: &[i128] = match outline.integers().len() {
            1..=3 => &[0, 1, 2],
            4..=5 => &[0, 1],
            _ => continue,
        };
        if shrinker.runs - runs_before > 250 || assign_small_values(shrinker, &outline, values) {
            return;
        }
    }
}
