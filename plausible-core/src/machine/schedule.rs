//! Which steps a run takes.
//!
//! With every step on, a stack hardly ever fills. So most runs switch some steps off, and some
//! change which partway, so that a long filling is followed by a long draining.

use super::Operation;
use crate::Gen;
use crate::generator::Dice;

/// The hazards before those that each repeat one step: no steps, then each extreme of the arguments.
const GENERAL_HAZARDS: usize = 4;

pub(super) struct Schedule {
    pub(super) length: usize,
    pub(super) hazard_of_arguments: Option<usize>,
    steps: &'static [Operation],
    /// What each step's weight is multiplied by just now.
    factors: Vec<f64>,
    /// How many steps those last on average, if they change.
    phase: Option<u64>,
}

/// A step that is off is still taken when no other is allowed.
const OFF: f64 = 1e-9;

impl Schedule {
    pub(super) fn hazards(steps: &[Operation]) -> usize {
        GENERAL_HAZARDS + steps.len()
    }

    pub(super) fn new(
        g: &mut Gen,
        steps: &'static [Operation],
        (least, most): (usize, usize),
    ) -> Schedule {
        let factors = vec![1.0; steps.len()];
        let mut schedule =
            Schedule { length: most, hazard_of_arguments: None, steps, factors, phase: None };
        match g.hazard().map(|hazard| hazard % Schedule::hazards(steps)) {
            Some(0) => (schedule.length, schedule.hazard_of_arguments) = (least, Some(0)),
            Some(hazard @ ..GENERAL_HAZARDS) => schedule.hazard_of_arguments = Some(hazard - 1),
            Some(hazard) => {
                schedule.factors.fill(OFF);
                schedule.factors[hazard - GENERAL_HAZARDS] = 1.0;
            }
            None => {
                let reach =
                    least as u64 + ((most - least) as u64 * g.size().min(100)).div_ceil(100);
                let dice = g.dice();
                // A great bound is reached seldom, or it would take all the time.
                let reach = if reach > 200 {
                    dice.leaning_low(200, reach).max(least as u64)
                } else {
                    reach
                };
                schedule.length =
                    if dice.one_in(3) { dice.between(least as u64, reach) } else { reach } as usize;
                if !dice.one_in(4) {
                    schedule.switch(dice);
                    schedule.phase = dice.one_in(2).then(|| dice.between(3, 4 + reach / 2));
                }
            }
        }
        schedule
    }

    fn switch(&mut self, dice: &mut Dice) {
        self.factors.fill_with(|| [OFF, OFF, 0.15, 1.0, 1.0, 4.0][dice.index(6)]);
    }

    pub(super) fn pick(&mut self, dice: &mut Dice, allows: &dyn Fn(usize) -> bool) -> usize {
        if self.phase.is_some_and(|phase| dice.one_in(phase)) {
            self.switch(dice);
        }
        let weight = |index: usize| match allows(index) {
            true => f64::from(self.steps[index].weight) * self.factors[index],
            false => 0.0,
        };
        dice.weighted(self.steps.len(), weight)
    }
}
