//! Choosing the next move for one variable, by what each has earned and by the time that is left.

use super::arm::Bandit;
use super::moves::{MOVES, Move, REGROWTHS, Siblings};
use crate::generator::Dice;

pub(super) struct Tactics {
    /// The moves by how novel their valid values have been.
    edits: Bandit<Move>,
    regrowths: Bandit<Move>,
    /// The edits again, by how often they gave a valid value.
    safe_edits: Bandit<Move>,
    /// The share of the grammar's recent values that were valid.
    soundness: f64,
    /// How many cases have been spent on probes.
    probes: u64,
    /// Whether any valid value has been more than a leaf.
    has_grown: bool,
}

impl Tactics {
    pub(super) fn new() -> Tactics {
        Tactics {
            edits: Bandit::new(MOVES, 0.08),
            regrowths: Bandit::new(REGROWTHS, 0.03),
            safe_edits: Bandit::new(MOVES, 0.01),
            soundness: 0.0,
            probes: 0,
            has_grown: false,
        }
    }

    /// `leisure` is the share that is left of the time for experiments.
    pub(super) fn pick(&self, is_tree: bool, leisure: f64, dice: &mut Dice) -> Move {
        if is_tree && !self.has_grown && !dice.one_in(3) {
            return Move::Compose(Siblings::AsDeep);
        }
        if leisure > 0.0 && dice.one_in(12 + self.probes) {
            return Move::Probe;
        }
        // The grammar pays best at once, but yields only what edits have found. So they keep a
        // share of the proposals for as long as there is time for them.
        let (edit, most) = match leisure > 0.0 {
            true => (self.edits.pick(dice), 0.6 - 0.25 * leisure),
            false => (self.safe_edits.pick_good(dice), 0.9),
        };
        let regrowth = self.regrowths.pick(dice);
        let (own, other) = (self.regrowths.rate(regrowth), self.edits.rate(edit));
        if is_tree && dice.fraction() < most * own / (own + other / 2.0) { regrowth } else { edit }
    }

    /// An edit to make on top of another.
    pub(super) fn pick_second(&self, dice: &mut Dice) -> Move {
        self.edits.pick(dice)
    }

    /// Whether a small parent will do. What an edit finds in one, a sound grammar uses in large ones.
    pub(super) fn is_frugal(&self, edit: Move, dice: &mut Dice) -> bool {
        match edit {
            Move::Regrow(_) => false,
            Move::Probe => true,
            _ => dice.fraction() < self.soundness * self.soundness,
        }
    }

    pub(super) fn pay(&mut self, edit: Move, reward: f64) {
        self.edits.pay(edit, reward);
        self.regrowths.pay(edit, reward);
    }

    /// Notes what the condition said of a move's value, or that the move made none.
    pub(super) fn judge(&mut self, edit: Move, is_valid: bool, is_leaf: bool) {
        self.safe_edits.pay(edit, f64::from(is_valid && !is_leaf));
        self.has_grown |= is_valid && !is_leaf;
        match edit {
            Move::Regrow(_) => self.soundness += (f64::from(is_valid) - self.soundness) / 16.0,
            Move::Probe => self.probes += u64::from(is_valid),
            _ => {}
        }
    }
}
