//! Drawing a field's values again before any law is imposed, so that a value differs from its parent.

use super::anatomy::{Anatomy, set_number};
use super::layout::{Field, Kind};
use crate::generator::Dice;
use crate::outline::Span;
use crate::tape::Token;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Redraw {
    None,
    All,
    Some,
    /// From so few values that they often meet.
    Tiny,
    /// From enough small values that few meet.
    Spread,
    Extremes,
    /// An index of an earlier element of its list, or of a record above it.
    Earlier,
    /// An index of any element of its list.
    Index,
}

pub(super) const REDRAWS: &[(Redraw, f64)] = &[
    (Redraw::None, 4.0),
    (Redraw::All, 1.3),
    (Redraw::Spread, 1.7),
    (Redraw::Some, 1.0),
    (Redraw::Tiny, 1.2),
    (Redraw::Extremes, 0.25),
    (Redraw::Earlier, 0.4),
    (Redraw::Index, 0.3),
];

impl Redraw {
    /// Tiny values go up to `tiny`. Texts change length, so their edits are returned instead of
    /// being made.
    pub(super) fn apply(
        self,
        (index, field): (usize, &Field),
        tiny: u64,
        anatomy: &Anatomy,
        tape: &mut [Token],
        dice: &mut Dice,
    ) -> Vec<(Span, Vec<Token>)> {
        let (cells, mut edits) = (anatomy.cells.iter().filter(|cell| cell.field == index), vec![]);
        let count = cells.clone().count() as u64;
        for cell in cells {
            let Some(sample) = field.samples.any(dice) else { break };
            let number = match (self, field.kind) {
                (Redraw::Some | Redraw::Extremes, _) if !dice.one_in(3) => continue,
                (Redraw::Tiny, Kind::Int(_)) => dice.between(0, tiny).into(),
                (Redraw::Extremes, Kind::Int(_)) => [field.low, field.high][dice.index(2)],
                (Redraw::Spread, Kind::Int(_)) => dice
                    .between(0, (8 * tiny * count).min(field.high.clamp(9, 1 << 20) as u64))
                    .into(),
                (Redraw::Index, Kind::Int(_)) => dice.below(count).into(),
                (Redraw::Earlier, Kind::Int(_)) => {
                    let last = (cell.nth + anatomy.nodes[cell.node].level.max(1)).max(2) as u64 - 2;
                    let back =
                        if tiny > 2 { dice.between(0, last) } else { dice.leaning_low(0, last) };
                    (last - back).into()
                }
                (Redraw::Tiny, Kind::Text) => {
                    let letter = Token::Char(dice.below(tiny) as u32);
                    edits.push((cell.at..cell.end, vec![tape[cell.at], letter, Token::Close]));
                    continue;
                }
                (_, Kind::Text) => {
                    edits.push((cell.at..cell.end, sample.clone()));
                    continue;
                }
                _ => {
                    tape[cell.at] = sample[0];
                    continue;
                }
            };
            set_number(&mut tape[cell.at], number);
        }
        edits
    }
}
