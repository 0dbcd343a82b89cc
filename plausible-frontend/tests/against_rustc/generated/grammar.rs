//! Random text from a grammar.
//!
//! A rule is `name:` and then an indented line for each alternative, which may start with a weight such
//! as `3×`. A line indented further continues the one before, as a new line of the text. The first
//! alternative is taken where the text is deep, so it must lead to an end.
//!
//! `§name` is an expansion of that rule, and `§name×6` is three to six, each on its own lines. `§name#`
//! is the same text all through its alternative. `‹one¦other›` is either text. `§id` is a new number.

use crate::inputs::Random;
use crate::random::with_choices_made;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::collections::HashMap;

const MAX_DEPTH: usize = 7;

pub struct Grammar {
    /// An alternative stands as often as its weight says.
    rules: HashMap<String, Vec<String>>,
}

impl Grammar {
    pub fn new(text: &str) -> Grammar {
        let (mut rules, mut name) = (HashMap::<String, Vec<_>>::new(), "");
        let joined = text.replace("\n        ", "\r");
        for line in joined.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
            let Some(alternative) = line.strip_prefix("    ") else {
                name = line.strip_suffix(':').expect("a rule starts with its name");
                continue;
            };
            let (weight, text) = alternative.split_once("× ").unwrap_or(("1", alternative));
            let copies = vec![text.replace('\r', "\n"); weight.parse().expect("a weight")];
            rules.entry(name.to_owned()).or_default().extend(copies);
        }
        Grammar { rules }
    }

    pub fn text(&self, rule: &str, random: &mut Random) -> String {
        Expander { grammar: self, random, ids: 0 }.rule(rule, 0)
    }
}

struct Expander<'a> {
    grammar: &'a Grammar,
    random: &'a mut Random,
    ids: usize,
}

impl Expander<'_> {
    fn rule(&mut self, name: &str, depth: usize) -> String {
        if name == "id" {
            self.ids += 1;
            return self.ids.to_string();
        }
        let all = self.grammar.rules.get(name).unwrap_or_else(|| panic!("no rule is `{name}`"));
        let allowed = if depth < MAX_DEPTH { &all[..] } else { &all[..1] };
        let chosen = with_choices_made(allowed.choose(self.random).unwrap(), self.random);
        self.alternative(&chosen, depth + 1)
    }

    fn alternative(&mut self, text: &str, depth: usize) -> String {
        let (mut pieces, mut shared) = (text.split('§'), HashMap::new());
        let mut written = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = split_while(piece, |own| own.is_ascii_lowercase() || own == '_');
            if let Some(rest) = rest.strip_prefix('#') {
                written += shared.entry(name).or_insert_with(|| self.rule(name, depth));
                written += rest;
            } else if let Some(counted) = rest.strip_prefix('×') {
                let (most, rest) = split_while(counted, |own| own.is_ascii_digit());
                let most: usize = most.parse().expect("a count");
                let count = self.random.random_range(most / 2..=most);
                let each: Vec<String> = (0..count).map(|_| self.rule(name, depth)).collect();
                written += &(each.join("\n") + rest);
            } else {
                written += &(self.rule(name, depth) + rest);
            }
        }
        written
    }
}

fn split_while(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|own| !test(own)).unwrap_or(text.len()))
}
