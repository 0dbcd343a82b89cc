//! One ECMA-262 pattern: how to match it, and what an automaton can know of it.

use super::alphabet::Characters;
use super::ecma::{self, Translation};
use super::respell::respelled;
use crate::error::Cause;
use plausible_core::internal::Dice;
use regex_automata::meta;
use regex_syntax::hir::{Class, Hir, HirKind};
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

/// Up to this length no pattern makes a backtracker take long, and it needs no compiling.
const SHORT_TEXT: usize = 12;
const LONGEST_SPELLING: usize = 1 << 20;

/// Patterns are equal when their text is.
#[derive(Debug)]
pub struct Pattern {
    source: String,
    /// The source, in ECMA-262's own syntax.
    spelling: String,
    backtracker: regress::Regex,
    /// Whether it is valid with the `u` flag. Many real patterns are valid only without.
    is_unicode: bool,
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
        Ok(Pattern {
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

    /// Long text meets the backtracker only if no automaton can settle it.
    pub fn matches(&self, text: &str) -> bool {
        let is_quick = self.is_unicode && text.len() <= SHORT_TEXT;
        match if is_quick { None } else { self.linear() } {
            Some(tests) if tests.iter().any(|(test, wanted)| test.is_match(text) != *wanted) => {
                false
            }
            Some(_) if self.is_regular() => true,
            _ => self.backtracker.find(text).is_some(),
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
