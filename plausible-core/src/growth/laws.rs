//! What valid values have shown of one variable, and bringing an edited value into line with it.

use super::anatomy::{Anatomy, number};
use super::equations::Equation;
use super::grammar::{Grammar, SIGNATURES, Signature};
use super::guesses::{Guesses, Law, Occasion};
use super::layout::{Kind, Layout};
use super::novelty::{Features, Role};
use super::redraws::Redraw;
use super::relations::Relations;
use crate::generator::Dice;
use crate::outline::{Span, edited};
use crate::tape::Token;
use plausible_lean::CollectVec;
use std::ops::RangeInclusive;

/// A field with no other values is a mark.
const MARKS: RangeInclusive<i128> = -2..=9;

/// How much is done to an edited value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Treat {
    Nothing,
    Equations,
    Laws,
    /// Laws, and redraws of all but the marks, which the grammar has got right.
    Derived,
    /// Laws and redraws.
    Fully,
}

/// What was done to one field.
#[derive(Clone, Copy)]
pub(super) struct Treatment {
    field: usize,
    redraw: Option<Redraw>,
    law: Law,
}

/// About how long it takes to treat a tape, in tokens read.
pub(super) fn work(treatments: &[Treatment], length: usize) -> usize {
    let is_related = treatments.iter().any(|treatment| matches!(treatment.law, Law::Related(_)));
    length * (1 + usize::from(is_related)) + treatments.len() * (16 + length / 32)
}

#[derive(Default)]
pub(super) struct Laws {
    pub(super) layout: Layout,
    guesses: Vec<Guesses>,
    relations: Relations,
    grammar: Grammar,
}

impl Laws {
    fn dissect(&mut self, tape: &[Token]) -> (Anatomy, Vec<usize>) {
        let anatomy = self.layout.dissect(tape);
        let new = &self.layout.fields[self.guesses.len()..];
        self.guesses.extend(new.iter().map(|field| Guesses::new(field.kind)));
        let mut is_present = vec![false; self.guesses.len()];
        anatomy.cells.iter().for_each(|cell| is_present[cell.field] = true);
        (anatomy, (0..is_present.len()).filter(|&field| is_present[field]).collect_vec())
    }

    /// Forgets what was learned, since the values that taught it have turned out not to be valid.
    pub(super) fn revive(&mut self) {
        *self = Laws { layout: std::mem::take(&mut self.layout), ..Laws::default() };
    }

    /// Learns from a valid value. One that the grammar derived has little to teach it.
    pub(super) fn observe(
        &mut self,
        tape: &[Token],
        is_derived: bool,
        dice: &mut Dice,
    ) -> Features {
        let (anatomy, mut present) = self.dissect(tape);
        for cell in &anatomy.cells {
            let field = &mut self.layout.fields[cell.field];
            field.is_mark &= field.kind == Kind::Tag || MARKS.contains(&number(tape[cell.at]));
        }
        let value = (&self.layout, &anatomy);
        if anatomy.nodes.len() > 1 && !is_derived {
            self.grammar.observe(&SIGNATURES, value, tape, dice);
        }
        for &field in &present {
            self.guesses[field].observe(field, value, tape, dice);
        }
        present.retain(|&field| self.layout.fields[field].kind.is_number());
        self.relations.observe(&present, value, tape, dice);
        self.features(tape, &anatomy)
    }

    pub(super) fn regrow(
        &mut self,
        signature: Signature,
        tape: &[Token],
        dice: &mut Dice,
    ) -> Option<Vec<Token>> {
        let anatomy = self.layout.dissect(tape);
        self.grammar.regrow(signature, (&self.layout, &anatomy), tape, dice)
    }

    fn features(&self, tape: &[Token], anatomy: &Anatomy) -> Features {
        let fields = || self.guesses.iter().zip(&self.layout.fields);
        let named: Vec<Kind> = fields()
            .filter(|(guesses, _)| guesses.reference().is_some())
            .map(|(_, field)| field.kind)
            .collect_vec();
        let roles = fields().map(|(guesses, field)| match field.kind {
            _ if guesses.reference().is_some() => Role::Use,
            kind if named.contains(&kind) => Role::Binder,
            _ if field.is_mark && guesses.matters() => Role::Mark,
            _ if field.is_mark => Role::Flag,
            _ => Role::Payload,
        });
        Features::of(tape, anatomy, &roles.collect_vec())
    }

    /// Redraws some fields, and imposes a law on each.
    pub(super) fn treat(
        &mut self,
        tape: &mut Vec<Token>,
        treat: Treat,
        dice: &mut Dice,
    ) -> (Vec<Treatment>, Features) {
        let (mut anatomy, mut present) = self.dissect(tape);
        if treat == Treat::Nothing {
            present.clear();
        }
        // New fields come last, so that they can take after those that are known.
        let (known, new): (Vec<usize>, _) =
            present.iter().partition(|&&field| self.guesses[field].sightings >= 3);
        present = [known, new].concat();
        let (is_greedy, is_tree) = (!dice.one_in(3), anatomy.nodes.len() > 2);
        // Fields are likelier to agree when all are tiny.
        let (tiny, are_all_tiny) = (dice.between(1, 4), !is_greedy && dice.one_in(8));
        let (mut treatments, mut edits) = (Vec::new(), Vec::new());
        for index in present {
            let (field, guesses) = (&self.layout.fields[index], &self.guesses[index]);
            let is_settled = treat == Treat::Derived && field.is_mark && guesses.matters();
            let redraw = match field.kind {
                _ if matches!(treat, Treat::Laws | Treat::Equations) || is_settled => None,
                Kind::Int(_) | Kind::Text if are_all_tiny => Some(Redraw::Tiny),
                _ => Some(guesses.pick_redraw(treat == Treat::Derived, dice)),
            };
            if let Some(redraw) = redraw.filter(|&redraw| redraw != Redraw::None) {
                edits.extend(redraw.apply((index, field), tiny, &anatomy, tape, dice));
            }
            let occasion = Occasion {
                is_greedy,
                is_tree,
                is_inner: anatomy.is_inner(index),
                is_mark: field.is_mark,
            };
            let law = self.pick_law(index, &treatments, occasion, dice);
            if treat == Treat::Equations && !matches!(law, Law::Equation(_)) {
                continue;
            }
            treatments.push(Treatment {
                field: index,
                redraw: redraw.filter(|_| !are_all_tiny),
                law,
            });
        }
        self.apply(&edits, &mut anatomy, tape);
        self.impose(&treatments, &mut anatomy, tape, dice);
        (treatments, self.features(tape, &anatomy))
    }

    /// Imposes a standing equation on each field that has one, and says whether any has.
    pub(super) fn recompute(&mut self, tape: &mut Vec<Token>, dice: &mut Dice) -> bool {
        let (mut anatomy, present) = self.dissect(tape);
        let treatment = |field: usize| {
            let mut laws: Vec<Law> = self.guesses[field].standing().collect_vec();
            laws.retain(|law| match law {
                Law::Equation(own) => !own.is_for_inner_records() || anatomy.is_inner(field),
                _ => false,
            });
            Some(Treatment { field, redraw: None, law: *laws.get(dice.index(laws.len()))? })
        };
        let treatments: Vec<Treatment> = present.into_iter().filter_map(treatment).collect_vec();
        self.impose(&treatments, &mut anatomy, tape, dice);
        !treatments.is_empty()
    }

    fn pick_law(
        &self,
        field: usize,
        earlier: &[Treatment],
        occasion: Occasion,
        dice: &mut Dice,
    ) -> Law {
        let (guesses, kind) = (&self.guesses[field], self.layout.fields[field].kind);
        // A field of a variant that is new may be like one of another variant.
        if guesses.sightings < 3 && dice.one_in(2) {
            let like = earlier.get(dice.index(earlier.len())).filter(|_| dice.one_in(2));
            let is_alike = |other: &&Treatment| self.layout.fields[other.field].kind == kind;
            let twin = earlier.iter().filter(is_alike).find(|other| {
                self.layout.fields[other.field].item == self.layout.fields[field].item
            });
            if let Some(other) =
                like.filter(is_alike).or(twin).filter(|other| other.law != Law::Free)
            {
                return other.law;
            }
        }
        let own = match kind {
            Kind::Int(_) if guesses.sightings == 0 && dice.one_in(3) => {
                Law::Equation(Equation::any(field, &self.layout, dice))
            }
            _ => guesses.pick(occasion, dice),
        };
        // The keys of a tree's several variants are ordered together.
        let least = if matches!(own, Law::Equation(_)) { 0.7 } else { 0.2 } * guesses.rate(own);
        let is_shared = |other: &&Treatment| {
            matches!(other.law, Law::Order(_) | Law::Related(_))
                && self.layout.fields[other.field].kind == kind
                && guesses.rate(other.law) > least
        };
        let is_sure = occasion.is_greedy && guesses.sightings >= 20;
        let shared =
            earlier.iter().find(is_shared).filter(|_| !dice.one_in(if is_sure { 16 } else { 3 }));
        shared.map_or(own, |other| other.law)
    }

    fn impose(
        &mut self,
        treatments: &[Treatment],
        anatomy: &mut Anatomy,
        tape: &mut Vec<Token>,
        dice: &mut Dice,
    ) {
        let mut edits = Vec::new();
        for &Treatment { field, law, .. } in treatments {
            let (layout, mut fields) = (&self.layout, Vec::new());
            for other in treatments.iter().filter(|other| other.law == law) {
                if layout.fields[other.field].kind == layout.fields[field].kind {
                    fields.push(other.field);
                }
            }
            match law {
                Law::Trie(end) => end.impose((field, &layout.fields[field]), anatomy, tape, dice),
                _ if fields[0] != field => {}
                Law::Order(order) => {
                    edits.extend(order.impose(&fields, (layout, anatomy), tape, dice))
                }
                Law::Related(manner) => {
                    self.relations.impose((&fields, manner), (layout, anatomy), tape, dice)
                }
                Law::Free | Law::Reference(_) | Law::Equation(_) => {}
            }
        }
        self.apply(&edits, anatomy, tape);
        let mut equations = Vec::new();
        for &Treatment { field, law, .. } in treatments {
            match law {
                Law::Reference(scope) => {
                    let edits = scope.impose(field, (&self.layout, anatomy), tape, dice);
                    self.apply(&edits, anatomy, tape);
                }
                Law::Equation(equation) => equations.push((field, equation)),
                _ => {}
            }
        }
        // One equation may read the field of another, in either order.
        for _ in 0..equations.len().min(2) {
            equations.iter().for_each(|&(field, equation)| equation.impose(field, anatomy, tape));
        }
    }

    fn apply(
        &mut self,
        edits: &[(Span, Vec<Token>)],
        anatomy: &mut Anatomy,
        tape: &mut Vec<Token>,
    ) {
        if !edits.is_empty() {
            let edits =
                edits.iter().map(|(span, tokens)| (span.clone(), &tokens[..])).collect_vec();
            *tape = edited(tape, &edits);
            *anatomy = self.dissect(tape).0;
        }
    }

    pub(super) fn pay(&mut self, treatments: &[Treatment], reward: f64) {
        for treatment in treatments {
            if let Some(guesses) = self.guesses.get_mut(treatment.field) {
                guesses.pay(treatment.redraw, treatment.law, reward);
            }
        }
    }
}
