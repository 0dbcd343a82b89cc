//! Learning which of several options pays.

use crate::generator::Dice;

/// The recent rewards of one option.
#[derive(Debug, Clone, Copy)]
pub(super) struct Arm {
    won: f64,
    tried: f64,
}

/// What is kept of the past at each try, since what pays changes as values grow.
const MEMORY: f64 = 0.99;

impl Arm {
    /// Hopeful, so that every option gets tried.
    pub(super) const NEW: Arm = Arm { won: 0.5, tried: 1.0 };

    #[inline]
    pub(super) fn rate(self) -> f64 {
        self.won / self.tried
    }

    pub(super) fn pay(&mut self, reward: f64) {
        self.won = self.won * MEMORY + reward;
        self.tried = self.tried * MEMORY + 1.0;
    }
}

/// A fixed set of options, each taken by its own weight times how well it has paid.
#[derive(Debug, Clone)]
pub(super) struct Bandit<T: 'static> {
    options: &'static [(T, f64)],
    arms: Vec<Arm>,
    /// The share of the best rate that every option is credited with, so that none is forgotten.
    floor: f64,
}

impl<T: Copy + PartialEq> Bandit<T> {
    pub(super) fn new(options: &'static [(T, f64)], floor: f64) -> Self {
        Bandit { options, arms: vec![Arm::NEW; options.len()], floor }
    }

    pub(super) fn pick(&self, dice: &mut Dice) -> T {
        let floor = self.floor * self.arms.iter().fold(1e-9, |best, arm| arm.rate().max(best));
        let weight = |index: usize| self.options[index].1 * (self.arms[index].rate() + floor);
        self.options[dice.weighted(self.arms.len(), weight)].0
    }

    /// The one that has paid best of two picks.
    pub(super) fn pick_good(&self, dice: &mut Dice) -> T {
        let [one, other] = [self.pick(dice), self.pick(dice)];
        if self.rate(one) < self.rate(other) { other } else { one }
    }

    pub(super) fn rate(&self, option: T) -> f64 {
        let index = self.options.iter().position(|(own, _)| *own == option);
        index.map_or(0.0, |index| self.arms[index].rate())
    }

    pub(super) fn pay(&mut self, option: T, reward: f64) {
        if let Some(index) = self.options.iter().position(|(own, _)| *own == option) {
            self.arms[index].pay(reward);
        }
    }
}
