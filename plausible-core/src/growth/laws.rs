//! Guesses about what a condition asks of each field.
//!
//! A valid value refutes every law that it breaks. Among the rest, those that have led to valid
//! values are imposed most often. A wrong guess costs a discard, since the condition is the judge.

use super::anatomy::{Anatomy, Kind, Layout, set_number};
use super::arm::{Arm, Bandit};
use super::equations::{Equation, Measures};
use super::novelty::Features;
use super::orders::{Order, Sequence, Walk};
use crate::generator::Dice;
use crate::outline::{Span, edited};
use crate::tape::Token;

/// A refuted order may still be enough, as sorting an array makes it a heap.
const REFUTED_WEIGHT: f64 = 0.004;
/// After this many valid values, most are no longer checked against the laws.
const WELL_KNOWN: u32 = 150;

/// What is done to a field's values before any law, so that a value differs from its parent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Redraw {
    None,
    All,
    Some,
    Tiny,
    Extremes,
}

const REDRAWS: &[(Redraw, f64)] = &[
    (Redraw::None, 4.0),
    (Redraw::All, 1.5),
    (Redraw::Some, 1.0),
    (Redraw::Tiny, 1.5),
    (Redraw::Extremes, 0.25),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Law {
    Free,
    Order(Order),
    Equation(Equation),
}

struct Guess {
    law: Law,
    refuted: bool,
    arm: Arm,
}

struct Guesses {
    /// `Free`, then the orders, then the equations that still stand.
    all: Vec<Guess>,
    redraws: Bandit<Redraw>,
    /// How many valid values have had the field.
    sightings: u32,
}

/// What was done to one field.
#[derive(Clone, Copy)]
pub(super) struct Treatment {
    field: usize,
    redraw: Redraw,
    law: Law,
}

/// What is known of one variable's fields.
#[derive(Default)]
pub(super) struct Laws {
    pub(super) layout: Layout,
    guesses: Vec<Guesses>,
}

impl Guesses {
    fn new(kind: Kind) -> Guesses {
        let laws = [Law::Free].into_iter().chain(Order::all(kind).into_iter().map(Law::Order));
        Guesses {
            all: laws.map(Guess::new).collect(),
            redraws: Bandit::new(REDRAWS, 0.02),
            sightings: 0,
        }
    }

    fn standing(&self) -> impl Iterator<Item = Law> {
        self.all[1..].iter().filter(|guess| !guess.refuted).map(|guess| guess.law)
    }

    fn pick(&self, dice: &mut Dice) -> Law {
        // Left alone now and then, a field can show that a law which always worked is not needed.
        if dice.one_in(30) {
            return Law::Free;
        }
        let (mut orders, mut equations) = (0.0f64, 0.0f64);
        self.standing()
            .for_each(|law| if let Law::Order(_) = law { orders += 1.0 } else { equations += 1.0 });
        let (per_order, per_equation) = (3.0 / orders.max(3.0), 3.0 / equations.max(1.0));
        let weight = |index: usize| {
            let guess = &self.all[index];
            let share = match guess.law {
                _ if guess.refuted => REFUTED_WEIGHT,
                Law::Free if orders + equations == 0.0 => 4.0,
                Law::Free => 1.0,
                Law::Order(_) => per_order,
                Law::Equation(_) => per_equation,
            };
            share * (guess.arm.rate() * guess.arm.rate() + 1e-5)
        };
        self.all[dice.weighted(self.all.len(), weight)].law
    }
}

impl Guess {
    fn new(law: Law) -> Guess {
        Guess { law, refuted: false, arm: Arm::NEW }
    }
}

impl Laws {
    fn dissect(&mut self, tape: &[Token]) -> (Anatomy, Vec<usize>) {
        let anatomy = self.layout.dissect(tape);
        let new = &self.layout.fields[self.guesses.len()..];
        self.guesses.extend(new.iter().map(|field| Guesses::new(field.kind)));
        let mut is_present = vec![false; self.guesses.len()];
        anatomy.cells.iter().for_each(|cell| is_present[cell.field] = true);
        (anatomy, (0..is_present.len()).filter(|&field| is_present[field]).collect())
    }

    /// Forgets what was refuted, since the values that did it have turned out not to be valid.
    pub(super) fn revive(&mut self) {
        self.guesses.clear();
    }

    /// Refutes the laws that a valid value breaks.
    pub(super) fn observe(&mut self, tape: &[Token], dice: &mut Dice) -> Features {
        let (anatomy, present) = self.dissect(tape);
        for field in present {
            let guesses = &mut self.guesses[field];
            guesses.sightings += 1;
            if guesses.sightings > WELL_KNOWN && !dice.one_in(6) {
                continue;
            }
            let mut measures = Measures::new(&anatomy, tape);
            let mut walked: Option<(Walk, Sequence)> = None;
            for guess in guesses.all.iter_mut().filter(|guess| !guess.refuted) {
                guess.refuted = match guess.law {
                    Law::Free => false,
                    Law::Equation(equation) => !equation.holds(field, &mut measures),
                    Law::Order(order) => {
                        walked.take_if(|(walk, _)| *walk != order.walk);
                        let walk = || {
                            (
                                order.walk,
                                order.walk.sequence(&[field], &self.layout, &anatomy, tape),
                            )
                        };
                        !order.holds(&walked.get_or_insert_with(walk).1, &anatomy, tape)
                    }
                };
            }
            guesses.all.retain(|guess| !(guess.refuted && matches!(guess.law, Law::Equation(_))));
            if guesses.sightings == 1
                && matches!(self.layout.fields[field].kind, Kind::Int(_) | Kind::Tag)
            {
                let fitting = Equation::fitting(field, &self.layout, &mut measures);
                guesses.all.extend(fitting.into_iter().map(Law::Equation).map(Guess::new));
            }
        }
        self.features(tape, &anatomy)
    }

    /// A field that cannot be redrawn freely, such as a colour or an index, is part of the shape.
    fn features(&self, tape: &[Token], anatomy: &Anatomy) -> Features {
        let matters = |guesses: &Guesses| {
            guesses.redraws.rate(Redraw::All) < 0.5 * guesses.redraws.rate(Redraw::None)
        };
        Features::of(tape, anatomy, &self.guesses.iter().map(matters).collect::<Vec<_>>())
    }

    /// Redraws some fields if `varying`, and imposes a law on each.
    pub(super) fn treat(
        &mut self,
        tape: &mut Vec<Token>,
        varying: bool,
        dice: &mut Dice,
    ) -> (Vec<Treatment>, Features) {
        let (mut anatomy, present) = self.dissect(tape);
        let mut treatments: Vec<Treatment> = Vec::new();
        for field in present {
            let redraw =
                if varying { self.guesses[field].redraws.pick(dice) } else { Redraw::None };
            let law = self.pick_law(field, &treatments, dice);
            treatments.push(Treatment { field, redraw, law });
        }
        let edits = self.redraw(&treatments, &anatomy, tape, dice);
        self.apply(&edits, &mut anatomy, tape);
        self.impose(&treatments, &mut anatomy, tape, dice);
        (treatments, self.features(tape, &anatomy))
    }

    /// Imposes a standing equation on each field that has one, and says whether any has.
    pub(super) fn recompute(&mut self, tape: &mut Vec<Token>, dice: &mut Dice) -> bool {
        let (mut anatomy, present) = self.dissect(tape);
        let treatment = |field: usize| {
            let mut laws: Vec<Law> = self.guesses[field].standing().collect();
            laws.retain(|law| matches!(law, Law::Equation(_)));
            Some(Treatment { field, redraw: Redraw::None, law: *laws.get(dice.index(laws.len()))? })
        };
        let treatments: Vec<Treatment> = present.into_iter().filter_map(treatment).collect();
        self.impose(&treatments, &mut anatomy, tape, dice);
        !treatments.is_empty()
    }

    fn pick_law(&self, field: usize, earlier: &[Treatment], dice: &mut Dice) -> Law {
        let (guesses, kind) = (&self.guesses[field], self.layout.fields[field].kind);
        // The keys of a tree's several variants are ordered together.
        let is_shared = |other: &&Treatment| {
            matches!(other.law, Law::Order(_))
                && self.layout.fields[other.field].kind == kind
                && guesses.standing().any(|law| law == other.law)
        };
        match earlier.iter().find(is_shared) {
            Some(other) if !dice.one_in(if guesses.sightings < 20 { 3 } else { 10 }) => other.law,
            _ if guesses.sightings == 0 && matches!(kind, Kind::Int(_)) && dice.one_in(2) => {
                Law::Equation(Equation::any(&self.layout, dice))
            }
            _ => guesses.pick(dice),
        }
    }

    fn redraw(
        &self,
        treatments: &[Treatment],
        anatomy: &Anatomy,
        tape: &mut [Token],
        dice: &mut Dice,
    ) -> Vec<(Span, Vec<Token>)> {
        let mut edits = Vec::new();
        for Treatment { field: index, redraw, .. } in
            treatments.iter().filter(|each| each.redraw != Redraw::None)
        {
            let field = &self.layout.fields[*index];
            let tiny = dice.between(1, 4);
            for cell in anatomy.cells.iter().filter(|cell| cell.field == *index) {
                match (redraw, field.kind, field.samples.any(dice)) {
                    (_, _, None) => {}
                    (Redraw::Some | Redraw::Extremes, ..) if !dice.one_in(3) => {}
                    (Redraw::Tiny, Kind::Int(_), _) => {
                        set_number(&mut tape[cell.at], dice.between(0, tiny).into())
                    }
                    (Redraw::Extremes, Kind::Int(_), _) => {
                        set_number(
                            &mut tape[cell.at],
                            if dice.one_in(2) { field.low } else { field.high },
                        );
                    }
                    (_, Kind::Text, Some(sample)) => {
                        edits.push((cell.at..cell.end, sample.clone()))
                    }
                    (_, _, Some(sample)) => tape[cell.at] = sample[0],
                }
            }
        }
        edits
    }

    fn impose(
        &mut self,
        treatments: &[Treatment],
        anatomy: &mut Anatomy,
        tape: &mut Vec<Token>,
        dice: &mut Dice,
    ) {
        let mut edits = Vec::new();
        for treatment in treatments {
            let Law::Order(order) = treatment.law else { continue };
            let kind = |each: &Treatment| self.layout.fields[each.field].kind;
            let together = treatments
                .iter()
                .filter(|other| other.law == treatment.law && kind(other) == kind(treatment));
            let fields: Vec<usize> = together.map(|other| other.field).collect();
            if fields[0] == treatment.field {
                edits.extend(order.impose(&fields, (&self.layout, anatomy), tape, dice));
            }
        }
        self.apply(&edits, anatomy, tape);
        let equations = treatments.iter().filter_map(|treatment| match treatment.law {
            Law::Equation(equation) => Some((treatment.field, equation)),
            _ => None,
        });
        // One equation may read the field of another, in either order.
        for _ in 0..equations.clone().count().min(2) {
            equations.clone().for_each(|(field, equation)| equation.impose(field, anatomy, tape));
        }
    }

    fn apply(
        &mut self,
        edits: &[(Span, Vec<Token>)],
        anatomy: &mut Anatomy,
        tape: &mut Vec<Token>,
    ) {
        if !edits.is_empty() {
            let edits: Vec<_> =
                edits.iter().map(|(span, tokens)| (span.clone(), &tokens[..])).collect();
            *tape = edited(tape, &edits);
            *anatomy = self.dissect(tape).0;
        }
    }

    pub(super) fn pay(&mut self, treatments: &[Treatment], reward: f64) {
        for treatment in treatments {
            let Some(guesses) = self.guesses.get_mut(treatment.field) else { continue };
            guesses.redraws.pay(treatment.redraw, reward);
            if let Some(guess) = guesses.all.iter_mut().find(|guess| guess.law == treatment.law) {
                guess.arm.pay(reward);
            }
        }
    }
}
