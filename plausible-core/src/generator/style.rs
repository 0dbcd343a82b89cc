//! The leanings of one random draw.
//!
//! Mixing every kind of value into every draw makes it very unlikely that all the numbers in a
//! tree are small, or that one variant is absent. So each draw first picks a style.

use super::Dice;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leaning {
    /// From a handful of the simplest values, so that collisions are common.
    Tiny,
    /// Any single digit but zero, so that quotients and remainders are seldom trivial.
    Digit,
    Small,
    /// At or beside a limit of the type or range.
    Edge,
    /// An earlier value of this draw again.
    Repeat,
    /// Close to an earlier value, or to a literal in the claim's source.
    Near,
    /// Any order of magnitude.
    Scaled,
    Uniform,
}

use Leaning::{Digit, Edge, Near, Repeat, Scaled, Small, Tiny, Uniform};

type Mix = [Leaning; 8];

const BALANCED: Mix = [Tiny, Digit, Small, Edge, Repeat, Near, Scaled, Uniform];
const BROAD: Mix = [Small, Small, Scaled, Scaled, Scaled, Uniform, Uniform, Uniform];
const MIXES: [Mix; 14] = [
    BALANCED,
    BALANCED,
    BALANCED,
    BROAD,
    [Tiny; 8],
    [Tiny, Tiny, Tiny, Tiny, Digit, Digit, Digit, Small],
    [Tiny, Tiny, Tiny, Tiny, Small, Small, Repeat, Near],
    [Small; 8],
    [Digit; 8],
    [Digit, Digit, Digit, Digit, Digit, Digit, Small, Repeat],
    [Repeat, Repeat, Repeat, Repeat, Repeat, Repeat, Near, Scaled],
    [Repeat, Repeat, Near, Near, Near, Small, Scaled, Uniform],
    [Edge, Edge, Edge, Edge, Edge, Tiny, Tiny, Repeat],
    [Uniform, Uniform, Uniform, Uniform, Uniform, Uniform, Uniform, Edge],
];

#[derive(Debug, Clone, Copy)]
pub(crate) struct Style {
    numbers: &'static Mix,
    texts: &'static Mix,
    /// Decides which variants this draw avoids. Zero avoids none.
    salt: u64,
    /// How often an avoided variant is drawn again: a few times makes it rare, and many absent.
    persistence: u32,
    /// Whether a subtree tends to have the shape of its sibling.
    pub(crate) twins: bool,
}

impl Style {
    /// For values that have to differ from one another.
    pub(crate) const VARIED: Style =
        Style { numbers: &BROAD, texts: &BROAD, salt: 0, persistence: 0, twins: false };

    pub(crate) fn pick(dice: &mut Dice) -> Style {
        let mut roll = dice.spare();
        Style {
            numbers: &MIXES[roll.index(MIXES.len())],
            texts: &MIXES[roll.index(MIXES.len())],
            salt: if roll.below(2) == 0 { dice.roll() | 1 } else { 0 },
            persistence: [2, 3, 8][roll.index(3)],
            twins: roll.below(6) == 0,
        }
    }

    #[inline(always)]
    pub(crate) fn number(&self, roll: u64) -> Leaning {
        self.numbers[(roll & 7) as usize]
    }

    #[inline(always)]
    pub(crate) fn text(&self, roll: u64) -> Leaning {
        self.texts[(roll & 7) as usize]
    }

    /// Whether this draw avoids the variant with this key, where it has the choice.
    #[inline(always)]
    pub(crate) fn avoids(&self, key: usize, tries: u32) -> bool {
        tries < self.persistence && self.salt.rotate_left((key as u32).wrapping_mul(6)) >> 61 > 4
    }
}

/// Literals from the source of a claim and of the functions it calls.
#[derive(Debug, Clone, Copy, Default)]
pub struct Hints {
    /// The integer literals.
    pub numbers: &'static [i128],
    /// The string and character literals.
    pub texts: &'static [&'static str],
}
