//! Matching lookaround and backreferences in a bounded number of steps.
//!
//! All the ways through the pattern advance together, as a set, so the many ways to one position
//! that make a backtracker exponential count as one.

use super::alphabet::has;
use super::ecma::{Construct, Program};
use crate::hash::Set;
use crate::limits::{MATCHING_STEPS, MATCHING_STEPS_PER_BYTE};
use regex_syntax::hir::{Class, Hir, HirKind, Look, Repetition};

/// A position in the text, and what the groups that are referred to hold there.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State<'t> {
    at: usize,
    captures: Vec<&'t str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Forward,
    Backward,
}

/// Its methods return `None` when they cannot tell.
struct Matcher<'t> {
    program: &'t Program,
    text: &'t str,
    steps_left: usize,
}

/// `None` if it takes too many steps, or depends on which match a lookaround finds first.
pub fn is_match(program: &Program, text: &str) -> Option<bool> {
    let steps_left = MATCHING_STEPS + MATCHING_STEPS_PER_BYTE * text.len();
    let starts = text.char_indices().map(|(at, _)| at).chain([text.len()]);
    let starts = starts.map(|at| State { at, captures: vec![""; program.referred.len()] });
    let mut matcher = Matcher { program, text, steps_left };
    Some(!matcher.run(&program.body, starts.collect(), Direction::Forward)?.is_empty())
}

impl<'t> Matcher<'t> {
    fn run(&mut self, hir: &Hir, states: Vec<State<'t>>, way: Direction) -> Option<Vec<State<'t>>> {
        if states.is_empty() {
            return Some(states);
        }
        self.steps_left = self.steps_left.checked_sub(states.len())?;
        let mut states = states.into_iter();
        Some(match hir.kind() {
            HirKind::Empty => states.collect(),
            HirKind::Literal(literal) => {
                states.filter_map(|state| self.past(&literal.0, state, way)).collect()
            }
            HirKind::Class(Class::Unicode(class)) => {
                let step = |state: State<'t>| {
                    let next = match way {
                        Direction::Forward => self.text[state.at..].chars().next(),
                        Direction::Backward => self.text[..state.at].chars().next_back(),
                    };
                    let next = next.filter(|&next| has(class, next))?;
                    self.past(next.encode_utf8(&mut [0; 4]).as_bytes(), state, way)
                };
                states.filter_map(step).collect()
            }
            // The only class of bytes is the empty one.
            HirKind::Class(Class::Bytes(_)) => Vec::new(),
            HirKind::Look(look) => states.filter(|state| self.sees(*look, state.at)).collect(),
            HirKind::Concat(parts) => {
                let step = |states, part| self.run(part, states, way);
                match way {
                    Direction::Forward => parts.iter().try_fold(states.collect(), step)?,
                    Direction::Backward => parts.iter().rev().try_fold(states.collect(), step)?,
                }
            }
            HirKind::Alternation(options) => {
                let mut ends = Set::default();
                for option in options {
                    ends.extend(self.run(option, states.as_slice().to_vec(), way)?);
                }
                ends.into_iter().collect()
            }
            HirKind::Repetition(repetition) => self.repeat(repetition, states.collect(), way)?,
            HirKind::Capture(marked) => {
                let construct = self.program.constructs[marked.index as usize];
                if matches!(construct, Construct::Group(group) if self.slot(group).is_none()) {
                    return self.run(&marked.sub, states.collect(), way);
                }
                let ends = states.try_fold(Set::default(), |mut ends, state| {
                    ends.extend(self.construct(construct, &marked.sub, state, way)?);
                    Some(ends)
                });
                ends?.into_iter().collect()
            }
        })
    }

    fn slot(&self, group: usize) -> Option<usize> {
        self.program.referred.iter().position(|&referred| referred == group)
    }

    fn past(&self, bytes: &[u8], state: State<'t>, way: Direction) -> Option<State<'t>> {
        let (before, after) = self.text.as_bytes().split_at(state.at);
        let at = match way {
            Direction::Forward => after.starts_with(bytes).then(|| state.at + bytes.len()),
            Direction::Backward => before.ends_with(bytes).then(|| state.at - bytes.len()),
        };
        Some(State { at: at?, ..state })
    }

    fn sees(&self, look: Look, at: usize) -> bool {
        let (before, after) = self.text.as_bytes().split_at(at);
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let is_boundary = before.last().is_some_and(is_word) != after.first().is_some_and(is_word);
        match look {
            Look::Start => before.is_empty(),
            Look::End => after.is_empty(),
            Look::WordAscii => is_boundary,
            _ => !is_boundary,
        }
    }

    fn repeat(
        &mut self,
        Repetition { min, max, sub, .. }: &Repetition,
        mut states: Vec<State<'t>>,
        way: Direction,
    ) -> Option<Vec<State<'t>>> {
        let slots = if self.program.referred.is_empty() { Vec::new() } else { self.slots_in(sub) };
        let mut ends = Set::default();
        for round in 0.. {
            if round >= *min {
                states.retain(|state| ends.insert(state.clone()));
            }
            if states.is_empty() || Some(round) == *max {
                break;
            }
            if slots.is_empty() {
                states = self.run(sub, states, way)?;
                continue;
            }
            // Each round forgets what the last one captured, and a spare round may not be empty.
            let mut next = Set::default();
            for mut state in states {
                let start = state.at;
                slots.iter().for_each(|&slot| state.captures[slot] = "");
                let after = self.run(sub, vec![state], way)?;
                next.extend(after.into_iter().filter(|end| round < *min || end.at != start));
            }
            states = next.into_iter().collect();
        }
        Some(ends.into_iter().collect())
    }

    fn slots_in(&self, hir: &Hir) -> Vec<usize> {
        let mut slots: Vec<_> =
            hir.kind().subs().iter().flat_map(|sub| self.slots_in(sub)).collect();
        if let HirKind::Capture(marked) = hir.kind()
            && let Construct::Group(group) = self.program.constructs[marked.index as usize]
        {
            slots.extend(self.slot(group));
        }
        slots
    }

    fn construct(
        &mut self,
        construct: Construct,
        sub: &Hir,
        state: State<'t>,
        way: Direction,
    ) -> Option<Vec<State<'t>>> {
        let start = state.at;
        match construct {
            Construct::Group(group) => {
                let (slot, mut ends) = (self.slot(group)?, self.run(sub, vec![state], way)?);
                for end in &mut ends {
                    end.captures[slot] = &self.text[start.min(end.at)..start.max(end.at)];
                    self.steps_left = self.steps_left.checked_sub(start.abs_diff(end.at) / 64)?;
                }
                Some(ends)
            }
            Construct::Backreference(group) => {
                let captured = state.captures[self.slot(group)?];
                Some(self.past(captured.as_bytes(), state, way).into_iter().collect())
            }
            Construct::Lookaround { is_behind, wanted } => {
                let way = if is_behind { Direction::Backward } else { Direction::Forward };
                match (&self.run(sub, vec![state.clone()], way)?[..], wanted) {
                    ([], false) => Some(vec![state]),
                    ([], true) | (_, false) => Some(Vec::new()),
                    ([first, others @ ..], true) => (others.iter())
                        .all(|other| other.captures == first.captures)
                        .then(|| vec![State { at: start, ..first.clone() }]),
                }
            }
        }
    }
}
