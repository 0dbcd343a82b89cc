//! A tree grammar learned from valid values, which draws whole new ones.
//!
//! Each subtree is given a state, such as its height. If a condition cannot tell subtrees of one
//! state apart, any of them can stand for any other, and a record that was seen once over children
//! of some states can be used wherever its own state is wanted.

use super::LONGEST_TAPE;
use super::anatomy::{Anatomy, mix, number};
use super::layout::Layout;
use crate::generator::Dice;
use crate::tape::Token;
use plausible_lean::CollectVec;
use std::collections::BTreeMap;

const MOST_STATES: usize = 4_000;
const MOST_PRODUCTIONS: usize = 32;
/// A derivation is given up at this depth.
const DEEPEST: usize = 40;

/// A guess at what makes subtrees interchangeable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Signature {
    Height,
    Size,
    /// The root's marks, and the count of each mark that every path has as often, like black.
    Colour,
    /// The marks of the root and of its children.
    Family,
}

pub(super) const SIGNATURES: [Signature; 4] =
    [Signature::Height, Signature::Size, Signature::Colour, Signature::Family];

/// A digest of a subtree's sort and marks, and a measure of it.
type State = (u64, u64);

/// A record without the records in it.
struct Production {
    digest: u64,
    /// The same at any height, so that a derivation can favour it throughout.
    style: u64,
    frame: Vec<Token>,
    /// Where each child goes in the frame, and its state.
    holes: Vec<(usize, State)>,
    /// Whether it has children and none is missing, so that it would do over taller ones too.
    is_liftable: bool,
    /// The fewest nodes that a subtree under it has had.
    least: usize,
}

#[derive(Default)]
pub(super) struct Grammar {
    productions: BTreeMap<State, Vec<Production>>,
    /// The colours that every path of a valid value has as often, and those that some have not.
    even: Vec<u64>,
    uneven: Vec<u64>,
    changes: u64,
}

/// The choices of one derivation.
struct Derivation<'a> {
    tape: Vec<Token>,
    /// Once these are spent, it ends as soon as it can.
    nodes_left: usize,
    /// Ranks the styles. Of `rivals` productions the first in rank is taken.
    salt: u64,
    rivals: u64,
    /// Whether a production may be borrowed from a lower state, and put over taller children.
    lifts: bool,
    dice: &'a mut Dice,
}

/// Each node's variant, and each of its marks.
fn colours(layout: &Layout, anatomy: &Anatomy, tape: &[Token]) -> Vec<(usize, u64)> {
    let mut all = anatomy.nodes.iter().map(|node| node.variant).enumerate().collect_vec();
    for cell in &anatomy.cells {
        if layout.fields[cell.field].is_mark && cell.list <= anatomy.nodes[cell.node].at {
            all.push((cell.node, mix(cell.field as u64, number(tape[cell.at]) as u64)));
        }
    }
    all
}

fn is_on_every_path(colour: u64, colours: &[(usize, u64)], anatomy: &Anatomy) -> bool {
    let mut counts = vec![0; anatomy.nodes.len()];
    colours.iter().for_each(|&(node, own)| counts[node] += usize::from(own == colour));
    (1..counts.len()).rev().all(|node| {
        let first = anatomy.children(node).next().map_or(0, |child| counts[child]);
        counts[node] += first;
        anatomy.children(node).all(|child| counts[child] == first)
    })
}

impl Grammar {
    fn states(
        &self,
        signature: Signature,
        colours: &[(usize, u64)],
        anatomy: &Anatomy,
        tape: &[Token],
    ) -> Vec<State> {
        let nodes = &anatomy.nodes[..];
        let (mut marks, mut measures) = (vec![0; nodes.len()], vec![0; nodes.len()]);
        let (marks, measures) = (&mut marks[..], &mut measures[..]);
        if let Signature::Colour | Signature::Family = signature {
            for &(node, colour) in colours {
                marks[node] = mix(marks[node], colour);
                measures[node] +=
                    u64::from(signature == Signature::Colour && self.even.contains(&colour));
            }
        }
        let mut states = vec![(0, 0); nodes.len()];
        // A measure by colour means something else once the even colours are others.
        let kind = if signature == Signature::Colour { self.changes + 4 } else { signature as u64 };
        let mut families = vec![kind; nodes.len()].into_boxed_slice();
        for index in (0..nodes.len()).rev() {
            let node = &nodes[index];
            let measure = match signature {
                Signature::Height => node.height as u64,
                _ => measures[index],
            };
            if let Token::Open(_, sort) = tape[node.at] {
                states[index] = (mix(mix(families[index], marks[index]), sort.into()), measure);
            }
            match signature {
                Signature::Size => measures[node.parent] += measure + u64::from(node.is_record),
                Signature::Colour if node.nth == 0 => measures[node.parent] += measure,
                Signature::Family => {
                    families[node.parent] = mix(families[node.parent], marks[index])
                }
                _ => {}
            }
        }
        states
    }

    fn sort_colours(&mut self, colours: &[(usize, u64)], anatomy: &Anatomy) {
        let mut tested = Vec::new();
        for &(_, colour) in colours {
            if tested.contains(&colour) || self.uneven.contains(&colour) {
                continue;
            }
            tested.push(colour);
            let is_even = is_on_every_path(colour, colours, anatomy);
            if is_even != self.even.contains(&colour) {
                self.changes += 1;
                self.even.retain(|&other| other != colour);
                self.even.extend(is_even.then_some(colour));
            }
            self.uneven.extend((!is_even).then_some(colour));
        }
    }

    /// Takes in the productions of a valid value.
    pub(super) fn observe(
        &mut self,
        signatures: &[Signature],
        (layout, anatomy): (&Layout, &Anatomy),
        tape: &[Token],
        dice: &mut Dice,
    ) {
        let colours = colours(layout, anatomy, tape);
        self.sort_colours(&colours, anatomy);
        let mut labels: Vec<u64> =
            anatomy.nodes.iter().map(|node| node.elements as u64).collect_vec();
        colours.iter().for_each(|&(node, colour)| labels[node] = mix(labels[node], colour));
        for &signature in signatures {
            let states = self.states(signature, &colours, anatomy, tape);
            for node in 0..if self.productions.len() < MOST_STATES { states.len() } else { 0 } {
                if node == 0 || anatomy.nodes[node].is_record {
                    self.add(node, (&labels, &states), anatomy, tape, dice);
                }
            }
        }
    }

    fn add(
        &mut self,
        index: usize,
        (labels, states): (&[u64], &[State]),
        anatomy: &Anatomy,
        tape: &[Token],
        dice: &mut Dice,
    ) {
        let (node, mut digest) = (&anatomy.nodes[index], labels[index]);
        let mut child = index + 1;
        while child < node.after {
            (digest, child) =
                (mix(mix(digest, states[child].0), states[child].1), anatomy.nodes[child].after);
        }
        let known = self.productions.entry(states[index]).or_default();
        let (same, size) = (known.iter().position(|own| own.digest == digest), node.after - index);
        // A frame is renewed now and then, for the sake of its scalars.
        if same.is_some_and(|same| known[same].least <= size && !dice.one_in(32)) {
            return;
        }
        let least = same.map_or(size, |same| size.min(known[same].least));
        let mut new = Production {
            digest,
            style: labels[index],
            frame: vec![],
            holes: vec![],
            is_liftable: node.height > 0,
            least,
        };
        let (mut copied, mut last_size) = (node.at, 0);
        for child in anatomy.children(index) {
            let inner = &anatomy.nodes[child];
            let size = inner.after - child;
            new.style = mix(mix(new.style, labels[child]), size.cmp(&last_size) as u64);
            last_size = size;
            new.is_liftable &= inner.is_record;
            if inner.is_record {
                new.frame.extend_from_slice(&tape[copied..inner.at]);
                new.holes.push((new.frame.len(), states[child]));
                copied = inner.end;
            }
        }
        new.frame.extend_from_slice(&tape[copied..node.end]);
        // The first stays, since it is made only of states that were known before.
        let room = (known.len() == MOST_PRODUCTIONS).then(|| 1 + dice.index(known.len() - 1));
        match same.or(room) {
            Some(at) => known[at] = new,
            None => known.push(new),
        }
    }

    /// A valid value with all of it, or one subtree, derived anew.
    pub(super) fn regrow(
        &mut self,
        signature: Signature,
        (layout, anatomy): (&Layout, &Anatomy),
        tape: &[Token],
        dice: &mut Dice,
    ) -> Option<Vec<Token>> {
        if anatomy.nodes.len() == 1 {
            return None;
        }
        // It may have been seen before its marks were known.
        if dice.one_in(6) {
            self.observe(&[signature], (layout, anatomy), tape, dice);
        }
        let states = self.states(signature, &colours(layout, anatomy, tape), anatomy, tape);
        let index = if dice.one_in(2) { 0 } else { anatomy.nodes[dice.index(states.len())].parent };
        let node = &anatomy.nodes[index];
        let mut derivation = Derivation {
            tape: tape[..node.at].to_vec(),
            nodes_left: (node.after - index) * (2 + dice.index(3)),
            salt: dice.roll(),
            rivals: [1, 1, 2, 3, 6][dice.index(5)],
            lifts: matches!(signature, Signature::Height | Signature::Colour) && dice.one_in(2),
            dice,
        };
        self.derive(states[index], 0, &mut derivation)?;
        derivation.tape.extend_from_slice(&tape[node.end..]);
        Some(derivation.tape)
    }

    fn derive(&self, state: State, depth: usize, derivation: &mut Derivation<'_>) -> Option<()> {
        if depth == DEEPEST || derivation.tape.len() > LONGEST_TAPE {
            return None;
        }
        let own = self.productions.get(&state);
        let (mut chosen, mut lift) = (own.map(|known| derivation.choose(known)), 0);
        if derivation.lifts
            && (own.is_none() || (derivation.nodes_left > 0 && derivation.dice.one_in(2)))
        {
            let lower = |lift| {
                let known = self.productions.get(&(state.0, state.1.checked_sub(lift)?))?;
                Some((derivation.choose(known), lift)).filter(|(own, _)| own.is_liftable)
            };
            if let Some(lower) = [1, 2, 1, 3].into_iter().find_map(lower) {
                (chosen, lift) = (Some(lower.0), lower.1);
            }
        }
        derivation.nodes_left = derivation.nodes_left.saturating_sub(1);
        let (Production { frame, holes, .. }, mut copied) = (chosen?, 0);
        for &(at, (kind, measure)) in holes {
            derivation.tape.extend_from_slice(&frame[copied..at]);
            self.derive((kind, measure + lift), depth + 1, derivation)?;
            copied = at;
        }
        derivation.tape.extend_from_slice(&frame[copied..]);
        Some(())
    }
}

impl Derivation<'_> {
    fn choose<'p>(&mut self, known: &'p [Production]) -> &'p Production {
        let mut chosen = &known[self.dice.index(known.len())];
        if self.nodes_left == 0 {
            return known
                .iter()
                .fold(chosen, |best, own| if own.least < best.least { own } else { best });
        }
        for _ in 1..self.rivals {
            let rival = &known[self.dice.index(known.len())];
            if mix(rival.style, self.salt) < mix(chosen.style, self.salt) {
                chosen = rival;
            }
        }
        chosen
    }
}
