//! Passes that simplify numbers, characters and strings where they stand.

use super::Shrinker;
use crate::outline::{Outline, Span};
use crate::tape::{Group, Token};
use plausible_lean::CollectVec;

/// The spans that hold a number other than zero, or the characters of a string.
fn payloads(best: &Outline) -> Vec<(Span, &'static [Token])> {
    let payload = |at: usize| -> Option<(Span, &'static [Token])> {
        match best.tape[at] {
            Token::Int(value, _) if value != 0 => Some((at..at + 1, &[Token::Int(0, 0)])),
            Token::Float(bits) if bits != 0 => Some((at..at + 1, &[Token::Float(0)])),
            Token::Open(Group::Text, _) if !best.inside(at).is_empty() => {
                Some((best.inside(at), &[]))
            }
            _ => None,
        }
    };
    (0..best.tape.len()).filter_map(payload).collect_vec()
}

/// Many failures are about shape alone, and one run shows it.
pub(super) fn clear_all_payloads(shrinker: &mut Shrinker<'_>) {
    let best = shrinker.best.clone();
    shrinker.consider(best.edited(&payloads(&best)));
}

/// Clears payloads in halves, quarters and so on, down to fours.
pub(super) fn clear_payloads(shrinker: &mut Shrinker<'_>) {
    let mut run = payloads(&shrinker.best).len() / 2;
    while run >= 4 && !shrinker.is_spent() {
        let mut start = 0;
        while !shrinker.is_spent() {
            let best = shrinker.best.clone();
            let all = payloads(&best);
            let Some(cleared) = all.get(start..start + run) else { break };
            if !shrinker.consider(best.edited(cleared)) {
                start += run;
            }
        }
        run /= 2;
    }
}

pub(super) fn lower_each(shrinker: &mut Shrinker<'_>) {
    shrinker.at_each(|shrinker, best, at| match best.tape[at] {
        Token::Float(bits) if bits != 0 => {
            lower_floats(shrinker, best, &[at], f64::from_bits(bits))
        }
        _ => lower_together(shrinker, best, &[at]),
    });
}

/// Where capitals, digits, the space, punctuation, controls and non-ASCII characters begin.
const CHARACTER_CLASSES: [i128; 8] = [26, 52, 62, 63, 95, 128, 0x100, 0x10000 - 0x800];

/// Lowers equal integers or characters at these positions, keeping them equal.
pub(super) fn lower_together(shrinker: &mut Shrinker<'_>, best: &Outline, positions: &[usize]) {
    let (mut value, landmarks): (i128, &[i128]) = match best.tape[positions[0]] {
        Token::Int(value, _) => (value, &[-1, 2, -2]),
        Token::Char(ordinal) => (ordinal.into(), &CHARACTER_CLASSES),
        _ => return,
    };
    let with = |value: i128| best.with_values(positions.iter().map(|&at| (at, value)));
    let rank = |value: i128| (value.unsigned_abs(), value < 0);
    let mut simpler = [0, 1].iter().chain(landmarks).filter(|&&other| rank(other) < rank(value));
    if simpler.any(|&other| shrinker.consider(with(other))) || value.unsigned_abs() <= 2 {
        return;
    }
    if value < 0 && shrinker.consider(with(value.saturating_neg())) {
        value = value.saturating_neg();
    }
    // A value that is already at its threshold would otherwise cost a whole search each round.
    let sign = value.signum();
    let mut steps = [value / 2, value - sign, value - 2 * sign, sign - value].into_iter();
    if let Some(lower) = steps.find(|&lower| shrinker.consider(with(lower))) {
        shrinker.search(lower.unsigned_abs(), |size| with(lower.signum() * size as i128));
    }
}

pub(super) fn lower_floats(
    shrinker: &mut Shrinker<'_>,
    best: &Outline,
    positions: &[usize],
    value: f64,
) {
    let with = |value: f64| {
        let mut tape = best.tape.clone();
        positions.iter().for_each(|&at| tape[at] = Token::Float(value.to_bits()));
        tape
    };
    let rounded = [1.0, 2.0, 4.0, 8.0, 256.0]
        .into_iter()
        .flat_map(|scale: f64| [(value * scale).floor() / scale, (value * scale).ceil() / scale]);
    let largest = [f64::MAX.copysign(value), f64::from(f32::MAX).copysign(value), f64::INFINITY];
    let mut simpler = [0.0, 1.0, -1.0, 0.5, value.abs()].into_iter().chain(rounded).chain(largest);
    if simpler.any(|other| shrinker.consider(with(other))) || !value.is_finite() {
        return;
    }
    // Bit patterns ascend with size, so one search covers every exponent.
    let whole = value.fract() == 0.0;
    let from_bits = |bits: u128| {
        let size = f64::from_bits(bits as u64);
        with(if whole { size.floor() } else { size }.copysign(value))
    };
    let (mut low, mut failing) = (0, u128::from(value.abs().to_bits()));
    while low < failing && shrinker.limit.is_none() {
        let middle = low + (failing - low) / 2;
        let candidate = from_bits(middle);
        if candidate == shrinker.best.tape || shrinker.consider(candidate) {
            failing = middle
        } else {
            low = middle + 1
        }
    }
}

/// Rescues failures that depend on a remainder or a bit, which no bisection finds.
pub(super) fn try_remainders(shrinker: &mut Shrinker<'_>) {
    shrinker.at_each(|shrinker, best, at| {
        let Token::Int(value @ 4.., _) = best.tape[at] else { return };
        let remainders = [100, 256, 1000, 1 << 16, 1 << 32].map(|modulus| value % modulus);
        let lowest_bit = value & value.wrapping_neg();
        let mut others = (3..=12)
            .chain(remainders)
            .chain([lowest_bit, value ^ lowest_bit])
            .filter(|&other| other < value);
        others.any(|other| shrinker.consider(best.with_values([(at, other)])));
    });
}
