//! Guesses about what a condition asks of one field.
//!
//! A valid value refutes every law that it breaks. Among the rest, those that have led to valid
//! values are imposed most often. A wrong guess costs a discard, since the condition is the judge.

use super::anatomy::Anatomy;
use super::arm::{Arm, Bandit};
use super::bits::End;
use super::equations::{Equation, Measures};
use super::layout::{Kind, Layout};
use super::orders::{Order, Sequence, Walk};
use super::redraws::{REDRAWS, Redraw};
use super::references::{SCOPES, Scope};
use super::relations::Manner;
use crate::generator::Dice;
use crate::tape::Token;
use plausible_lean::CollectVec;

/// A refuted order may still be enough, as sorting an array makes it a heap.
const REFUTED_WEIGHT: f64 = 0.004;
/// After this many valid values, most are no longer checked against the laws.
const WELL_KNOWN: u32 = 150;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Law {
    Free,
    Order(Order),
    Related(Manner),
    Trie(End),
    Reference(Scope),
    Equation(Equation),
}

struct Guess {
    law: Law,
    refuted: bool,
    arm: Arm,
}

impl Guess {
    fn new(law: Law) -> Guess {
        Guess { law, refuted: false, arm: Arm::NEW }
    }
}

/// What bears on the choice of a law for one value.
#[derive(Clone, Copy)]
pub(super) struct Occasion {
    /// Whether to keep to what has paid best. A value with many fields is seldom valid while each
    /// of them is being experimented on.
    pub(super) is_greedy: bool,
    pub(super) is_tree: bool,
    /// Whether the field is in a record with children.
    pub(super) is_inner: bool,
    pub(super) is_mark: bool,
}

pub(super) struct Guesses {
    kind: Kind,
    /// `Free` first, and last the equations that still stand.
    all: Vec<Guess>,
    pub(super) redraws: Bandit<Redraw>,
    /// How many valid values have had the field, and whether any had it in a record with children.
    pub(super) sightings: u32,
    was_inner: bool,
}

impl Guesses {
    pub(super) fn new(kind: Kind) -> Guesses {
        let mut laws = vec![Law::Free];
        laws.extend(Order::all(kind).into_iter().map(Law::Order));
        if kind != Kind::Tag {
            laws.extend(SCOPES.map(Law::Reference));
        }
        if kind.is_number() {
            laws.extend([Manner::Lineal, Manner::Full, Manner::Tight].map(Law::Related));
        }
        if let Kind::Int(_) = kind {
            laws.extend([Law::Trie(End::High), Law::Trie(End::Low)]);
        }
        let (all, redraws) =
            (laws.into_iter().map(Guess::new).collect_vec(), Bandit::new(REDRAWS, 0.02));
        Guesses { kind, all, redraws, sightings: 0, was_inner: false }
    }

    pub(super) fn standing(&self) -> impl Iterator<Item = Law> {
        self.all[1..].iter().filter(|guess| !guess.refuted).map(|guess| guess.law)
    }

    /// How well a law has paid, or 0 if it is refuted.
    pub(super) fn rate(&self, law: Law) -> f64 {
        let guess = self.all.iter().find(|guess| !guess.refuted && guess.law == law);
        guess.map_or(0.0, |guess| guess.arm.rate())
    }

    /// The narrowest law by which its values seem to be names that something else binds.
    pub(super) fn reference(&self) -> Option<Law> {
        let binds = |law: &Law| matches!(law, Law::Reference(scope) if *scope != Scope::Below);
        self.standing().find(binds).filter(|_| self.sightings > 0)
    }

    /// Whether it cannot be redrawn freely, as a colour or an index cannot.
    pub(super) fn matters(&self) -> bool {
        self.redraws.rate(Redraw::All) < 0.5 * self.redraws.rate(Redraw::None)
    }

    /// Refutes the laws that a valid value breaks.
    pub(super) fn observe(
        &mut self,
        field: usize,
        (layout, anatomy): (&Layout, &Anatomy),
        tape: &[Token],
        dice: &mut Dice,
    ) {
        self.sightings += 1;
        if self.sightings > WELL_KNOWN && !dice.one_in(6) {
            return;
        }
        self.was_inner = self.was_inner || anatomy.is_inner(field);
        let mut measures = Measures::new(field, anatomy, tape);
        let mut walked: Option<(Walk, Sequence)> = None;
        for guess in self.all.iter_mut().filter(|guess| !guess.refuted) {
            guess.refuted = match guess.law {
                Law::Free | Law::Related(_) => false,
                Law::Reference(scope) => !scope.holds(field, (layout, anatomy), tape),
                Law::Trie(end) => !end.holds(field, anatomy, tape),
                Law::Equation(equation) => !equation.holds(&mut measures),
                Law::Order(order) => {
                    walked.take_if(|(walk, _)| *walk != order.walk);
                    let walk =
                        || (order.walk, order.walk.sequence(&[field], layout, anatomy, tape));
                    !order.holds(&walked.get_or_insert_with(walk).1, anatomy, tape)
                }
            };
        }
        self.all.retain(|guess| !(guess.refuted && matches!(guess.law, Law::Equation(_))));
        if self.sightings == 1 && matches!(self.kind, Kind::Int(_)) {
            let fitting = Equation::fitting(field, layout, &mut measures);
            self.all.extend(fitting.into_iter().map(Law::Equation).map(Guess::new));
        }
    }

    pub(super) fn pick(&self, occasion: Occasion, dice: &mut Dice) -> Law {
        // Left alone now and then, a field can show that a law which always worked is not needed.
        if !occasion.is_greedy && dice.one_in(20) {
            return Law::Free;
        }
        // Marks that are all the same are often valid, and would be all that was ever tried.
        if self.kind == Kind::Tag && !dice.one_in(3) {
            return Law::Free;
        }
        let (mut orders, mut equations) = (0.0f64, 0.0f64);
        self.standing().for_each(|law| match law {
            Law::Order(_) | Law::Trie(_) | Law::Reference(_) => orders += 1.0,
            Law::Equation(_) => equations += 1.0,
            Law::Free | Law::Related(_) => {}
        });
        // Unlike an order, a reference does not hold of small values for want of a chance to fail.
        if let Some(law) = self.reference().filter(|_| equations == 0.0 && !dice.one_in(4)) {
            return law;
        }
        let (per_order, per_equation) = (3.0 / orders.max(3.0), 3.0 / equations.max(1.0));
        let weight = |index: usize| {
            let guess = &self.all[index];
            let share =
                match guess.law {
                    _ if guess.refuted && occasion.is_greedy => return 0.0,
                    _ if guess.refuted => REFUTED_WEIGHT,
                    Law::Free if orders + equations == 0.0 => 4.0,
                    Law::Free => 1.0,
                    Law::Trie(_) if !occasion.is_tree => return 0.0,
                    Law::Order(order) if order.is_usual() && occasion.is_tree => per_order.max(1.0),
                    Law::Order(_) | Law::Trie(_) => per_order,
                    Law::Related(Manner::Lineal) if !occasion.is_tree => return 0.0,
                    Law::Related(Manner::Tight) if occasion.is_mark => return 0.0,
                    Law::Related(Manner::Tight) => 0.05,
                    Law::Related(_) => 0.4,
                    Law::Reference(_) if self.sightings > 0 => 2.0,
                    Law::Reference(_) => 1.5,
                    Law::Equation(equation)
                        if equation.is_for_inner_records() && !self.was_inner =>
                    {
                        if occasion.is_inner { 2.0 } else { return 0.0 }
                    }
                    Law::Equation(equation) if equation.is_usual() => per_equation.max(0.5),
                    Law::Equation(_) => per_equation,
                };
            let merit = guess.arm.rate() * guess.arm.rate() + 1e-5;
            share * if occasion.is_greedy { merit * merit } else { merit }
        };
        self.all[dice.weighted(self.all.len(), weight)].law
    }

    /// Values are stale if they are the same few over and over.
    pub(super) fn pick_redraw(&self, is_stale: bool, dice: &mut Dice) -> Redraw {
        let redraw = match self.redraws.pick(dice) {
            Redraw::None if is_stale => self.redraws.pick(dice),
            redraw => redraw,
        };
        let is_risky = || self.redraws.rate(redraw) < 0.5 * self.redraws.rate(Redraw::None);
        if is_risky() && !dice.one_in(4) { Redraw::None } else { redraw }
    }

    pub(super) fn pay(&mut self, redraw: Option<Redraw>, law: Law, reward: f64) {
        redraw.into_iter().for_each(|redraw| self.redraws.pay(redraw, reward));
        if let Some(guess) = self.all.iter_mut().find(|guess| guess.law == law) {
            guess.arm.pay(reward);
        }
    }
}
