//! One automaton for the strings that match some patterns and not others, at any length.

use super::Pattern;
use super::alphabet::{Alphabet, Characters, simplicity};
use super::ecma::anything;
use crate::hash::Table;
use crate::limits::AUTOMATON_STATES;
use plausible_core::internal::Dice;
use regex_automata::hybrid::dfa::DFA;
use regex_automata::nfa::thompson;
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};
use regex_syntax::hir::{ClassUnicode, Hir, Look};
use std::ops::ControlFlow;
use std::sync::Arc;

/// Deterministic, and state 0 is the start. Where a pattern is not regular it accepts too much.
#[derive(Debug)]
pub struct Automaton {
    /// Simplest characters first.
    edges: Vec<Vec<Edge>>,
    /// `layers[n][state]`: whether exactly `n` more characters can lead to acceptance. After the
    /// last layer they repeat from `cycle_start`.
    layers: Vec<Vec<bool>>,
    cycle_start: usize,
}

#[derive(Debug)]
struct Edge {
    characters: Arc<Characters>,
    target: usize,
}

/// Expressions that must each match or not, all together or (if not `wanted`) not all together.
struct Condition {
    parts: Vec<(usize, bool)>,
    wanted: bool,
}

const MOST_LAYER_CELLS: usize = 20_000_000;

impl Automaton {
    /// `None` if it would be too large.
    pub fn new(patterns: &[(Arc<Pattern>, bool)]) -> Option<Automaton> {
        let (expressions, conditions) = conditions(patterns);
        let alphabet = Alphabet::of(expressions.iter())?;
        let (edges, accepting) = explore(&alphabet, &expressions, &conditions)?;
        let mut seen: Table<Vec<bool>, usize> = Table::default();
        let (mut layers, mut layer) = (Vec::new(), accepting);
        while !seen.contains_key(&layer) {
            if layers.len() * edges.len() > MOST_LAYER_CELLS {
                return None;
            }
            let next = edges.iter().map(|out| out.iter().any(|edge| layer[edge.target])).collect();
            seen.insert(layer.clone(), layers.len());
            layers.push(std::mem::replace(&mut layer, next));
        }
        Some(Automaton { edges, cycle_start: seen[&layer], layers })
    }

    pub fn states(&self) -> usize {
        self.edges.len()
    }

    fn layer(&self, length: u64) -> &[bool] {
        let (start, period) =
            (self.cycle_start as u64, (self.layers.len() - self.cycle_start) as u64);
        let index =
            if length < start + period { length } else { start + (length - start) % period };
        &self.layers[index as usize]
    }

    /// The least length in `min..=max` that some accepted string has.
    pub fn shortest(&self, min: u64, max: u64) -> Option<u64> {
        let last = max.min(min.saturating_add(self.layers.len() as u64));
        (min..=last).find(|&length| self.layer(length)[0])
    }

    /// A length in `min..=max` that some accepted string has: `wanted`, or else above, or else below.
    pub fn length_near(&self, wanted: u64, min: u64, max: u64) -> Option<u64> {
        let wanted = wanted.clamp(min, max);
        self.shortest(wanted, max)
            .or_else(|| (min..wanted).rev().find(|&length| self.layer(length)[0]))
    }

    fn ways_on(&self, state: usize, left: u64) -> impl Iterator<Item = &Edge> + Clone {
        let layer = self.layer(left);
        self.edges[state].iter().filter(move |edge| layer[edge.target])
    }

    /// Shows `visit` each accepted string of a length that [`Automaton::shortest`] gave.
    pub fn each<T>(
        &self,
        length: u64,
        mut visit: impl FnMut(&str) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let options = |state, left| {
            let ways = self.ways_on(state, left);
            ways.flat_map(|edge| edge.characters.in_order().map(move |next| (next, edge.target)))
        };
        if length == 0 {
            return visit("");
        }
        let mut text = String::new();
        let mut open = vec![options(0, length - 1)];
        while let Some(innermost) = open.last_mut() {
            match innermost.next() {
                Some((next, state)) if (open.len() as u64) < length => {
                    text.push(next);
                    open.push(options(state, length - 1 - open.len() as u64));
                    continue;
                }
                Some((last, _)) => {
                    text.push(last);
                    visit(&text)?;
                }
                None => drop(open.pop()),
            }
            text.pop();
        }
        ControlFlow::Continue(())
    }

    /// A random accepted string of a length that some has. If `wild`, it need not be plain ASCII.
    pub fn random(&self, length: u64, dice: &mut Dice, wild: bool) -> String {
        // A class outweighs a single character, but not so far that separators become rare.
        let weight = |edge: &Edge| match edge.characters.plain_count() {
            0 if wild => 256,
            0 => 1,
            1..4 => 1024,
            _ => 3072,
        };
        let (mut text, mut state) = (String::with_capacity(length as usize), 0);
        for left in (0..length).rev() {
            let mut ways = self.ways_on(state, left);
            let mut roll = dice.below(ways.clone().map(weight).sum());
            let edge =
                ways.find(|edge| roll.checked_sub(weight(edge)).map(|rest| roll = rest).is_none());
            let edge = edge.expect("the length can be reached");
            let wild = wild && dice.one_in(4);
            text.push(edge.characters.pick(dice, wild));
            state = edge.target;
        }
        text
    }

    /// The accepted string of this length that keeps each character of `text` wherever it can.
    pub fn mended(&self, text: &str, length: u64) -> String {
        let (mut wanted, mut state) = (text.chars(), 0);
        let step = |left| {
            let mut ways = self.ways_on(state, left);
            let kept = wanted.next().and_then(|wanted| {
                Some((ways.clone().find(|edge| edge.characters.has(wanted))?, wanted))
            });
            let (edge, character) = kept.or_else(|| {
                let edge = ways.next()?;
                Some((edge, edge.characters.in_order().next()?))
            })?;
            state = edge.target;
            Some(character)
        };
        (0..length).rev().map_while(step).collect()
    }
}

fn conditions(patterns: &[(Arc<Pattern>, bool)]) -> (Vec<Hir>, Vec<Condition>) {
    let (mut expressions, mut conditions, mut forbidden) = (Vec::new(), Vec::new(), Vec::new());
    let mut add = |hir: &Hir| {
        // A prefix that can never be used would keep states alive that are really dead.
        let is_anchored = hir.properties().look_set_prefix().contains(Look::Start);
        let before = if is_anchored { Hir::empty() } else { anything() };
        expressions.push(Hir::concat(vec![before, hir.clone(), anything(), Hir::look(Look::End)]));
        expressions.len() - 1
    };
    for (pattern, wanted) in patterns {
        let translation = pattern.translation();
        match (wanted, translation.is_exact, translation.lookaheads.is_empty()) {
            (false, false, _) => {}
            (false, true, true) => forbidden.push(translation.body.clone()),
            _ => {
                let mut parts = vec![(add(&translation.body), true)];
                parts
                    .extend(translation.lookaheads.iter().map(|(hir, wanted)| (add(hir), *wanted)));
                conditions.push(Condition { parts, wanted: *wanted });
            }
        }
    }
    // As one expression, since which of them matched is not worth a state.
    conditions
        .push(Condition { parts: vec![(add(&Hir::alternation(forbidden)), true)], wanted: false });
    (expressions, conditions)
}

/// Runs a lazy automaton through all its states. Gives their edges, and which of them accept.
fn explore(
    alphabet: &Alphabet,
    expressions: &[Hir],
    conditions: &[Condition],
) -> Option<(Vec<Vec<Edge>>, Vec<bool>)> {
    let respelled: Vec<Hir> = expressions.iter().map(|hir| alphabet.respell(hir)).collect();
    let config = thompson::Config::new()
        .utf8(false)
        .which_captures(thompson::WhichCaptures::None)
        .nfa_size_limit(Some(4 << 20));
    let nfa = thompson::Compiler::new().configure(config).build_many_from_hir(&respelled).ok()?;
    // Clearing the cache would renumber the states, so a full cache is an error.
    let config = DFA::config()
        .match_kind(MatchKind::All)
        .cache_capacity(32 << 20)
        .minimum_cache_clear_count(Some(0));
    let dfa = DFA::builder().configure(config).build_from_nfa(nfa).ok()?;
    let mut cache = dfa.create_cache();
    let first = dfa.start_state(&mut cache, &start::Config::new().anchored(Anchored::Yes)).ok()?;
    let (mut states, mut numbers) = (vec![first], Table::from_iter([(first, 0)]));
    let mut sets: Table<Vec<usize>, Arc<Characters>> = Table::default();
    let (mut edges, mut accepting) = (Vec::new(), Vec::new());
    while let Some(&state) = states.get(edges.len()) {
        if states.len() > AUTOMATON_STATES {
            return None;
        }
        let end = dfa.next_eoi_state(&mut cache, state).ok()?;
        let matches = if end.is_match() { dfa.match_len(&cache, end) } else { 0 };
        let matched = |part: usize| {
            (0..matches).any(|nth| dfa.match_pattern(&cache, end, nth).as_usize() == part)
        };
        accepting.push(conditions.iter().all(|Condition { parts, wanted }| {
            parts.iter().all(|&(part, wanted)| matched(part) == wanted) == *wanted
        }));
        let mut by_target: Vec<(usize, Vec<usize>)> = Vec::new();
        for (symbol, (byte, _)) in alphabet.symbols.iter().enumerate() {
            let next = dfa.next_state(&mut cache, state, *byte).ok()?;
            let target = *numbers.entry(next).or_insert_with(|| {
                states.push(next);
                states.len() - 1
            });
            match by_target.iter_mut().find(|(known, _)| *known == target) {
                Some((_, symbols)) => symbols.push(symbol),
                None => by_target.push((target, vec![symbol])),
            }
        }
        let edge = |(target, symbols): (usize, Vec<usize>)| {
            let characters = sets.entry(symbols).or_insert_with_key(|symbols| {
                let ranges = symbols.iter().flat_map(|&symbol| alphabet.symbols[symbol].1.iter());
                Arc::new(Characters::new(ClassUnicode::new(ranges.copied())))
            });
            Edge { characters: characters.clone(), target }
        };
        let mut out: Vec<Edge> = by_target.into_iter().map(edge).collect();
        out.sort_by_key(|edge| edge.characters.in_order().next().map(simplicity));
        edges.push(out);
    }
    Some((edges, accepting))
}
