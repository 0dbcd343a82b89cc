//! Planning and drawing numbers and strings.

use super::plan::Form;
use crate::number::{Decimal, End, Num};
use crate::solve::{NumberFacts, Solver, StringFacts};
use crate::term::{Case, Store, Term};
use crate::text::{Automaton, Pattern, formats};
use num_bigint::BigInt;
use plausible_core::Gen;
use plausible_core::internal::Fill;
use serde_json::Value;
use std::sync::Arc;

const AWKWARD_TEXTS: [&str; 4] = ["\"\\/\n\0", "😀é\u{301}", " \u{feff}\u{2028}~", "0"];
const AWKWARD_FLOATS: [f64; 4] = [5e-324, 0.1, -1e300, 1.000_000_000_000_000_2];
const AWKWARD_COUNTS: [i128; 4] = [(1 << 53) + 1, -1, 1 << 31, 1 << 32];

/// A decimal of up to 15 digits survives any reader's floats.
const MOST_DIGITS: i128 = 999_999_999_999_999;
/// How many listed members stand in for a set that cannot be drawn from.
const LISTED: usize = 32;
/// A string's own bound is worth reaching up to here.
const LONGEST_REACHED: u64 = 5_000;

/// The numbers `count * digits * 10^-places`.
pub struct Grid {
    digits: i128,
    places: u32,
    counts: (i128, i128),
    /// Set if some points are not members.
    holes: Option<NumberFacts>,
    example: Num,
}

pub struct Floats {
    ends: (f64, f64),
    facts: NumberFacts,
    example: Num,
}

/// The facts within each format of numbers that leaves them a member, and whether any are lost.
pub fn in_widths(store: &Store, case: &Case, mut facts: NumberFacts) -> (NumberFacts, bool) {
    let mut is_narrowed = false;
    for &fact in &case.facts {
        let Term::Width(width) = *store.term(fact) else { continue };
        let mut narrow = facts.clone();
        // Every number that is drawn fits a double.
        if width.high.value != Num::Float(f64::MAX) {
            narrow.low = facts.low.filter(|low| width.low.is_below(low.value)).or(Some(width.low));
            narrow.high =
                facts.high.filter(|high| width.high.is_above(high.value)).or(Some(width.high));
        }
        if width.is_whole && !narrow.steps.contains(&Num::ONE) {
            narrow.steps.push(Num::ONE);
        }
        if narrow.simplest().value().is_some() {
            is_narrowed |=
                (narrow.low, narrow.high, &narrow.steps) != (facts.low, facts.high, &facts.steps);
            facts = narrow;
        }
    }
    (facts, is_narrowed)
}

/// The forms, and whether they have every member.
pub fn number_forms(facts: NumberFacts) -> (Vec<Form>, bool) {
    let Some(example) = facts.members(1).0.first().and_then(Value::as_number).map(Num::of) else {
        return (Vec::new(), false);
    };
    let step = facts.step();
    let grid = Grid::new(&facts, step.as_ref().unwrap_or(&Decimal::new(1, 0)), example);
    let is_exhaustive = step.is_some() && grid.as_ref().is_some_and(|(_, is_whole)| *is_whole);
    let mut forms: Vec<Form> =
        grid.into_iter().map(|(grid, _)| Form::Grid(Box::new(grid))).collect();
    if step.is_none() {
        let end = |end: Option<End>, none, inward: fn(f64) -> f64| match end {
            Some(End { value, exclusive: true }) => inward(value.to_float()),
            Some(End { value, .. }) => value.to_float(),
            None => none,
        };
        let ends =
            (end(facts.low, f64::MIN, f64::next_up), end(facts.high, f64::MAX, f64::next_down));
        // Validators differ on what divides a float too large to hold each of its digits.
        let safe = (ends.0.max(-(MOST_DIGITS as f64)), ends.1.min(MOST_DIGITS as f64));
        let ends = if facts.avoided_steps.is_empty() || safe.0 > safe.1 { ends } else { safe };
        if ends.0 <= ends.1 {
            forms.push(Form::Floats(Box::new(Floats { ends, facts: facts.clone(), example })));
        }
    }
    if forms.is_empty() {
        forms.push(Form::Scalars(facts.members(LISTED).0));
    }
    (forms, is_exhaustive)
}

impl Grid {
    /// The part of the grid that plain arithmetic reaches, and whether that is all of it.
    fn new(facts: &NumberFacts, step: &Decimal, example: Num) -> Option<(Grid, bool)> {
        let scale = 10i128.checked_pow(step.exponent.max(0).unsigned_abs())?;
        let digits = i128::try_from(&step.digits).ok()?.checked_mul(scale)?;
        let places = step.exponent.min(0).unsigned_abs();
        let is_unsigned = facts.high.is_some() || example > Num::Int(i64::MAX.into());
        let (lowest, highest) = match places {
            0 if is_unsigned => (i64::MIN.into(), u64::MAX.into()),
            0 => (i64::MIN.into(), i64::MAX.into()),
            _ => (-MOST_DIGITS, MOST_DIGITS),
        };
        let (lowest, highest) = (BigInt::from(lowest / digits), BigInt::from(highest / digits));
        let (first, last) = facts.counts(step);
        let (first, last) =
            (first.filter(|first| *first >= lowest), last.filter(|last| *last <= highest));
        let is_whole = first.is_some() && last.is_some();
        let counts =
            (first.unwrap_or(lowest).try_into().ok()?, last.unwrap_or(highest).try_into().ok()?);
        let has_holes = !(facts.avoided_steps.is_empty() && facts.excluded.is_empty());
        let grid =
            Grid { digits, places, counts, holes: has_holes.then(|| facts.clone()), example };
        // The clamping may have left only zero of a grid that goes on.
        let is_useful = counts.0 < counts.1 || (counts.0 == counts.1 && is_whole);
        (is_useful && !facts.is_all_holes(step)).then_some((grid, is_whole))
    }

    pub fn points(&self) -> Option<usize> {
        usize::try_from(self.counts.1 - self.counts.0 + 1).ok()
    }

    fn number(&self, count: i128) -> Num {
        match (count * self.digits, self.places) {
            (whole, 0) => Num::Int(whole),
            // Both are exact as floats, so the quotient is the float nearest to the decimal.
            (digits, places @ ..=22) => Num::from_float(digits as f64 / 10i128.pow(places) as f64),
            (digits, places) => {
                Num::from_float(format!("{digits}e-{places}").parse().unwrap_or(0.0))
            }
        }
    }

    pub fn draw(&self, g: &mut Gen, fill: Option<Fill>) -> Value {
        let (first, last) = self.counts;
        let count = match fill {
            None => g.int(first..=last),
            Some(Fill::Simplest) => g.int_preferring(first, last, 0),
            Some(Fill::Highest) => g.int_preferring(first, last, last),
            Some(Fill::Lowest) => g.int_preferring(first, last, first),
            Some(Fill::Edge(nth)) => g.int_preferring(first, last, AWKWARD_COUNTS[nth]),
        };
        let Some(facts) = &self.holes else { return self.number(count).to_json() };
        let nearby = (0..16).flat_map(|distance| [count + distance, count - distance - 1]);
        let mut numbers =
            nearby.filter(|near| (first..=last).contains(near)).map(|near| self.number(near));
        numbers.find(|&number| facts.admits(number)).unwrap_or(self.example).to_json()
    }
}

impl Floats {
    pub fn draw(&self, g: &mut Gen, fill: Option<Fill>) -> Value {
        let (low, high) = self.ends;
        let only = match fill {
            _ if !g.is_free() => None,
            None => None,
            Some(Fill::Simplest) => Some(0.5),
            Some(Fill::Highest) => Some(high),
            Some(Fill::Lowest) => Some(low),
            Some(Fill::Edge(nth)) => Some(AWKWARD_FLOATS[nth]),
        };
        let (low, high) =
            only.map_or((low, high), |only| (only.clamp(low, high), only.clamp(low, high)));
        let float: f64 = g.float(low..=high);
        let mut nearby = [float, float + 0.5, float - 0.5].into_iter().map(Num::from_float);
        nearby.find(|&number| self.facts.admits(number)).unwrap_or(self.example).to_json()
    }
}

/// Whether a string that cannot be in its formats may do without them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Formats {
    Honoured,
    Waived,
}

/// A test that a listed value fails if it is plainly not in the case's formats.
pub fn format_test(store: &Store, case: &Case, mode: Formats) -> impl Fn(&Value) -> bool + use<> {
    let outline = |&fact| match store.term(fact) {
        Term::Format(name) if mode == Formats::Honoured => formats::outline(name),
        _ => None,
    };
    let outlines: Vec<Arc<Pattern>> = case.facts.iter().filter_map(outline).collect();
    move |value| value.as_str().is_none_or(|text| outlines.iter().all(|form| form.matches(text)))
}

pub struct Texts {
    /// With its formats among its patterns.
    facts: StringFacts,
    /// Set if it has any pattern.
    automaton: Option<Arc<Automaton>>,
    example: String,
    shortest: u64,
}

/// `None` if the formats cannot be honoured. `member` meets all but them.
pub fn text_form(
    solver: &mut Solver,
    facts: StringFacts,
    member: &Value,
    mode: Formats,
) -> Option<Form> {
    let mut spellings: Vec<_> = facts.formats.iter().map(|name| formats::spellings(name)).collect();
    spellings.retain(|spellings| !spellings.is_empty());
    for breadth in 0..spellings.iter().map(Vec::len).max().unwrap_or(0) {
        let mut formatted = facts.clone();
        let spelling = |all: &Vec<Arc<Pattern>>| (all[breadth.min(all.len() - 1)].clone(), true);
        formatted.patterns.extend(spellings.iter().map(spelling));
        if let Some(example) = solver.shortest_string(&formatted) {
            return Some(Texts::form(solver, formatted, example));
        }
    }
    let example = member.as_str()?.to_owned();
    (spellings.is_empty() || mode == Formats::Waived).then(|| Texts::form(solver, facts, example))
}

impl Texts {
    fn form(solver: &mut Solver, facts: StringFacts, example: String) -> Form {
        let automaton =
            if facts.patterns.is_empty() { None } else { solver.automaton(&facts.patterns) };
        if automaton.is_none() && !facts.patterns.is_empty() {
            return Form::Scalars(
                [example.into()].into_iter().chain(facts.spelled(8 * LISTED)).collect(),
            );
        }
        let shortest =
            automaton.as_ref().and_then(|automaton| automaton.shortest(facts.min, facts.max));
        let shortest = shortest.unwrap_or(facts.min);
        Form::Text(Box::new(Texts { facts, automaton, example, shortest }))
    }

    /// Any choices give a member: the tape's text is mended, or gives way to the example.
    pub fn draw(&self, g: &mut Gen, fill: Option<Fill>) -> String {
        let (min, max) =
            (self.facts.min as usize, usize::try_from(self.facts.max).unwrap_or(usize::MAX));
        let text = match &self.automaton {
            Some(automaton) if g.is_free() => {
                let text = self.accepted(automaton, g, fill);
                return g.text_preferring(min, max, &text);
            }
            Some(automaton) => {
                let text = g.text(min, max);
                let length = automaton.length_near(
                    text.chars().count() as u64,
                    self.shortest,
                    self.facts.max,
                );
                automaton.mended(&text, length.unwrap_or(self.shortest))
            }
            None if g.is_free() => self.plain(g, fill, min, max),
            None => g.text(min, max),
        };
        if self.facts.passes_residue(&text) { text } else { self.example.clone() }
    }

    fn longest(&self) -> u64 {
        if self.facts.max <= LONGEST_REACHED { self.facts.max } else { self.shortest + 40 }
    }

    fn plain(&self, g: &mut Gen, fill: Option<Fill>, min: usize, max: usize) -> String {
        let (characters, length) = match fill {
            None if self.facts.max <= LONGEST_REACHED && g.dice().one_in(4 + max as u64 / 8) => {
                return g.text(max, max);
            }
            None => return g.text(min, max),
            Some(Fill::Simplest) => ("a", min),
            Some(Fill::Highest) => ("\u{10ffff}", self.longest() as usize),
            Some(Fill::Lowest) => ("\0", 1),
            Some(Fill::Edge(nth)) => (AWKWARD_TEXTS[nth], AWKWARD_TEXTS[nth].chars().count()),
        };
        let text: String = characters.chars().cycle().take(length.clamp(min, max)).collect();
        g.text_preferring(min, max, &text)
    }

    fn accepted(&self, automaton: &Automaton, g: &mut Gen, fill: Option<Fill>) -> String {
        let dice = g.dice();
        let attempt = |tried: u64| {
            let wanted = match fill {
                Some(Fill::Simplest | Fill::Lowest) => self.shortest + tried,
                Some(Fill::Highest) => self.longest(),
                _ if dice.one_in(16 + self.longest() / 8) => self.longest(),
                _ => self.shortest + dice.leaning_low(0, 24 + tried),
            };
            let length = automaton.length_near(wanted, self.shortest, self.facts.max);
            let wild = matches!(fill, Some(Fill::Edge(_))) || dice.one_in(16);
            automaton.random(length.unwrap_or(self.shortest), dice, wild)
        };
        let found = (0..24).map(attempt).find(|text| self.facts.passes_residue(text));
        found.unwrap_or_else(|| self.example.clone())
    }
}
