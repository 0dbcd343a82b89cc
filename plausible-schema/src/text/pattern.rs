//! One ECMA-262 pattern: how to match it, and what an automaton can know of it.

use super::alphabet::Characters;
use super::ecma::{self, Program, Translation};
use super::matcher;
use super::respell::respelled;
use crate::error::{Cause, Error};
use plausible_core::internal::Dice;
use regex_automata::meta;
use regex_syntax::hir::{Class, Hir, HirKind};
use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

/// Up to this length, compiling an automaton is likely to cost more than backtracking.
const SHORT_TEXT: usize = 12;
const MOST_BACKTRACKING: u64 = 5_000_000;
const LONGEST_SPELLING: usize = 1 << 20;

thread_local! {
    /// Inside [`within_matching_limit`], whether some match has had no answer.
    static GAVE_UP: Cell<Option<bool>> = const { Cell::new(None) };
    /// The first pattern that had none.
    static CULPRIT: Cell<String> = const { Cell::new(String::new()) };
}

/// Runs `work`, whose result is void if some pattern could not be matched within the limit.
pub fn within_matching_limit<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    let outer = GAVE_UP.replace(Some(false));
    let result = work();
    match GAVE_UP.replace(outer) {
        Some(true) => Err(Cause::CostlyPattern(CULPRIT.take()).into()),
        _ => Ok(result),
    }
}

/// Patterns are equal when their text is.
#[derive(Debug)]
pub struct Pattern {
    source: String,
    /// The source, in ECMA-262's own syntax.
    spelling: String,
    backtracker: regress::Regex,
    /// Whether it is valid with the `u` flag. Many real patterns are valid only without.
    is_unicode: bool,
    /// How many choices a match makes, unless it repeats a group and so has no such bound.
    choices: Option<u32>,
    program: OnceLock<Option<Program>>,
    translation: OnceLock<Translation>,
    /// The parts of the translation, each with whether it must match.
    linear: OnceLock<Option<Vec<(meta::Regex, bool)>>>,
}

impl Pattern {
    pub fn new(source: &str) -> Result<Pattern, Cause> {
        let spelling = respelled(source);
        let compile = |unicode| {
            let flags = regress::Flags { unicode, no_opt: true, ..regress::Flags::default() };
            regress::Regex::with_flags(&spelling, flags).map(|regex| (regex, unicode))
        };
        let (backtracker, is_unicode) =
            compile(true).or_else(|_| compile(false)).map_err(|error| Cause::BadPattern {
                pattern: source.to_owned(),
                reason: error.text.to_lowercase(),
            })?;
        let (translation, linear) = (OnceLock::new(), OnceLock::new());
        let repeats_a_group = [")*", ")+", "){"].iter().any(|sign| spelling.contains(sign));
        let choices = spelling.matches(['*', '+', '?', '{', '|']).count() as u32;
        Ok(Pattern {
            choices: (!repeats_a_group).then_some(choices),
            program: OnceLock::new(),
            source: source.to_owned(),
            spelling,
            backtracker,
            is_unicode,
            translation,
            linear,
        })
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub(super) fn translation(&self) -> &Translation {
        self.translation.get_or_init(|| ecma::translate(&self.spelling))
    }

    /// Whether an automaton accepts exactly the strings that match, and not merely all of them.
    pub fn is_regular(&self) -> bool {
        self.translation().is_exact
    }

    /// False also if it is past the limit, which [`within_matching_limit`] reports.
    pub fn matches(&self, text: &str) -> bool {
        self.try_match(text).unwrap_or_else(|| {
            if GAVE_UP.get() == Some(false) {
                GAVE_UP.set(Some(true));
                CULPRIT.set(self.source.clone());
            }
            false
        })
    }

    /// `None` if it is past the limit. The backtracker has none, so it gets only what is sure to be quick.
    pub fn try_match(&self, text: &str) -> Option<bool> {
        let ways = self.choices.and_then(|choices| (text.len() as u64 + 2).checked_pow(choices));
        let backtracked = || {
            ways.filter(|&ways| ways <= MOST_BACKTRACKING)
                .map(|_| self.backtracker.find(text).is_some())
        };
        if self.is_unicode
            && text.len() <= SHORT_TEXT
            && let Some(is_match) = backtracked()
        {
            return Some(is_match);
        }
        match self.linear() {
            Some(tests) if tests.iter().any(|(test, wanted)| test.is_match(text) != *wanted) => {
                Some(false)
            }
            Some(_) if self.is_regular() => Some(true),
            _ if GAVE_UP.get() == Some(true) => None,
            _ => {
                let program = self.program.get_or_init(|| ecma::program(&self.spelling)).as_ref();
                program.and_then(|program| matcher::is_match(program, text)).or_else(backtracked)
            }
        }
    }

    fn linear(&self) -> Option<&[(meta::Regex, bool)]> {
        let compile = || {
            let Translation { body, lookaheads, .. } = self.translation();
            let config = meta::Config::new().onepass(false).dfa(false).auto_prefilter(false);
            let mut builder = meta::Builder::new();
            builder.configure(config);
            let tests = lookaheads.iter().map(|(hir, wanted)| (hir, *wanted)).chain([(body, true)]);
            tests.map(|(hir, wanted)| Some((builder.build_from_hir(hir).ok()?, wanted))).collect()
        };
        self.linear.get_or_init(compile).as_deref()
    }

    /// A string that is likely to match, read off the pattern. With no dice it is a short one.
    pub fn spell(&self, mut dice: Option<&mut Dice>) -> String {
        let mut text = String::new();
        spell(&self.translation().body, &mut dice, &mut text);
        text
    }
}

fn spell(hir: &Hir, dice: &mut Option<&mut Dice>, text: &mut String) {
    match hir.kind() {
        HirKind::Literal(literal) => text.push_str(&String::from_utf8_lossy(&literal.0)),
        HirKind::Class(Class::Unicode(class)) => {
            let characters = Characters::new(class.clone());
            text.extend(match dice {
                Some(dice) => Some(characters.pick(dice, false)),
                None => characters.in_order().next(),
            });
        }
        HirKind::Repetition(repetition) => {
            let spare = repetition.max.map_or(8, |max| (max - repetition.min).min(8));
            let extra = dice.as_mut().map_or(0, |dice| dice.leaning_low(0, spare.into()));
            for _ in 0..(u64::from(repetition.min) + extra).min(LONGEST_SPELLING as u64) {
                let before = text.len();
                spell(&repetition.sub, dice, text);
                if text.len() == before || text.len() > LONGEST_SPELLING {
                    break;
                }
            }
        }
        HirKind::Concat(parts) => parts.iter().for_each(|part| spell(part, dice, text)),
        HirKind::Alternation(options) => {
            let option = dice.as_mut().map_or(0, |dice| dice.index(options.len()));
            spell(&options[option], dice, text);
        }
        _ => {}
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Pattern) -> bool {
        self.source == other.source
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.source.hash(state);
    }
}
