//! Filling in templates.
//!
//! `‹one¦other›` is either text. `#` is a number that makes a template's names its own. `§cfg` is a
//! random condition and `§int` an integer type, each the same all through a template; `§n` is a new
//! small number each time.

use super::templates::KINDS;
use crate::compiled::FEATURE;
use crate::inputs::Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub struct Writer {
    pub random: Random,
    names: usize,
}

impl Writer {
    pub fn new(seed: u64) -> Writer {
        Writer { random: Random::seed_from_u64(seed), names: 0 }
    }

    pub fn pick<'t>(&mut self, choices: &[&'t str]) -> &'t str {
        choices.choose(&mut self.random).unwrap()
    }

    /// An `i64`. One template gives `p` to the next.
    pub fn program(&mut self) -> String {
        let mut text =
            "let (mut p, mut q) = (i64::from(a % 50), i64::from(i % 50) + i64::from(b % 3));"
                .to_owned();
        for _ in 0..self.random.random_range(1..=2) {
            let template = match KINDS.get(self.random.random_range(0..KINDS.len() + 2)) {
                Some(kind) => self.pick(kind).to_owned(),
                None => self.execution(),
            };
            text += &format!(" p = ({{ {} }}) % 1_000_003;", self.filled(&template));
        }
        text + " p"
    }

    fn condition(&mut self, depth: u32) -> String {
        match self.random.random_range(if depth == 0 { 3 } else { 0 }..6) {
            0 => format!("not({})", self.condition(depth - 1)),
            1 | 2 => {
                let parts: Vec<String> = (0..self.random.random_range(0..3))
                    .map(|_| self.condition(depth - 1))
                    .collect();
                format!("{}({})", self.pick(&["all", "any"]), parts.join(", "))
            }
            3 => format!("feature = {:?}", self.pick(&[FEATURE, "off"])),
            _ => self
                .pick(&[
                    "unix",
                    "windows",
                    "test",
                    "doc",
                    "true",
                    "false",
                    "target_os = \"none\"",
                    "unix",
                    "test",
                    "debug_assertions",
                ])
                .to_owned(),
        }
    }

    fn filled(&mut self, template: &str) -> String {
        self.names += 1;
        let int = self.pick(&["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "usize"]);
        let mut text = template
            .replace("#[", "\0[")
            .replace("#![", "\0![")
            .replace('#', &self.names.to_string())
            .replace('\0', "#");
        text = text.replace("§cfg", &self.condition(2)).replace("§int", int);
        text = with_choices_made(&text, &mut self.random);
        while text.contains("§n") {
            text = text.replacen("§n", &self.random.random_range(1..=9).to_string(), 1);
        }
        text.replace('\n', " ")
    }
}

/// With one side of each `‹one¦other›`.
pub fn with_choices_made(template: &str, random: &mut Random) -> String {
    let mut text = template.to_owned();
    while let Some(end) = text.find('›') {
        let start = text[..end].rfind('‹').unwrap();
        let choices: Vec<&str> = text[start + '‹'.len_utf8()..end].split('¦').collect();
        let chosen = (*choices.choose(random).unwrap()).to_owned();
        text.replace_range(start..end + '›'.len_utf8(), &chosen);
    }
    text
}
