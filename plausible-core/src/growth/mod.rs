//! Growth: meeting a condition that random draws seldom meet, knowing only its answers.
//!
//! Valid cases are kept and edited into larger ones, and laws that they all obey, such as an order
//! of keys, are imposed on the result. It all works on tapes, so any space can be grown, and the
//! compiled condition judges every case.

mod anatomy;
mod archive;
mod arm;
mod bits;
mod equations;
mod grammar;
mod grower;
mod guesses;
mod laws;
mod layout;
mod moves;
mod novelty;
mod orders;
mod redraws;
mod references;
mod relations;
mod stock;
mod tactics;

pub(crate) use grower::Grower;

use crate::Gen;
use crate::generator::{Dice, Guide};
use crate::stack::on_large_stack;
use crate::tape::Token;

/// How far a case got. Later is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// After passing this many conditions.
    Refused(u32),
    /// It passed every condition, but is too small for its space.
    BelowBounds,
    Valid,
}

pub(crate) enum Proposal {
    Random,
    /// A random draw that is only for growth to learn from. Those that are valid are mostly trivial.
    Scout,
    Grown(Guide),
}

/// Nothing longer is learned from or grown.
const LONGEST_TAPE: usize = 12_000;
/// Random draws are independent, which grown ones are not. They are left to do the work while this
/// share of what they draw, by length, is in valid cases.
const ENOUGH_BY_CHANCE: f64 = 0.3;
/// What is kept of that tally at each draw.
const MEMORY: f64 = 0.97;

/// Decides whether each draw of a run is random or grown. It costs nothing until draws are refused.
pub(crate) struct Growth {
    seed: u64,
    dice: Dice,
    grower: Option<Grower>,
    draws: u64,
    refusals: u64,
    /// The recent tokens of valid random draws, and of all.
    kept: f64,
    drawn: f64,
    /// Cases to learn from once there is a grower.
    seeds: Vec<(Vec<Token>, Standing)>,
}

impl Growth {
    pub(crate) fn new(seed: u64) -> Growth {
        let dice = Dice::new(!seed);
        Growth {
            seed,
            dice,
            grower: None,
            draws: 0,
            refusals: 0,
            kept: 0.0,
            drawn: 0.0,
            seeds: Vec::new(),
        }
    }

    /// Whether the next draw has to be recorded.
    pub(crate) fn is_learning(&self) -> bool {
        self.grower.is_some()
    }

    /// The grower, if random draws are not enough.
    pub(crate) fn grower(&mut self) -> Option<&mut Grower> {
        self.grower.as_mut().filter(|_| self.kept < ENOUGH_BY_CHANCE * self.drawn)
    }

    /// Offers a recorded case that came from elsewhere.
    pub(crate) fn seed(&mut self, tape: &[Token], standing: Standing) {
        self.seeds.push((tape.to_vec(), standing));
    }

    pub(crate) fn propose(&mut self) -> Proposal {
        if self.grower().is_none() {
            return Proposal::Random;
        }
        let is_in_drought = self.grower.as_ref().is_some_and(Grower::is_in_drought);
        // Random draws are long, and soon have little more to show.
        self.draws += 1;
        let scouting = 12 + (self.draws / 64).min(20);
        let is_random = self.dice.one_in(if is_in_drought { 3 } else { scouting });
        let grower = self.grower().filter(|_| !is_random);
        match grower.and_then(|grower| on_large_stack(|| grower.propose())) {
            Some(guide) => Proposal::Grown(guide),
            None if is_in_drought || self.dice.one_in(10) => Proposal::Random,
            None => Proposal::Scout,
        }
    }

    /// Takes in what `g` has just drawn.
    pub(crate) fn learn(&mut self, g: &Gen, is_random: bool, standing: Standing) {
        let Some(grower) = &mut self.grower else {
            self.draws += 1;
            self.refusals += u64::from(standing != Standing::Valid || g.sifting.refusals > 0);
            if self.refusals >= 3 && self.refusals * 8 > self.draws {
                let grower = self.grower.insert(Grower::new(self.seed));
                self.seeds
                    .drain(..)
                    .for_each(|(tape, standing)| grower.learn(&tape, false, standing));
            }
            return;
        };
        if is_random {
            let length = g.tape.len() as f64;
            self.kept = self.kept * MEMORY + if standing == Standing::Valid { length } else { 0.0 };
            self.drawn = self.drawn * MEMORY + length + g.sifting.refused_tokens as f64;
        }
        // Where chance is doing well, a few cases are enough to keep up.
        if self.kept < 1.5 * ENOUGH_BY_CHANCE * self.drawn || !is_random || self.dice.one_in(16) {
            grower.learn(&g.tape, is_random, standing);
        }
    }
}
