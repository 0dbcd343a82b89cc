//! Choosing characters and strings.

use super::dice::Roll;
use super::source::AWKWARD;
use super::style::Leaning;
use super::{Dice, Gen};
use crate::characters::{LAST_ORDINAL, PRINTABLE, char_at, ordinal_of};
use crate::order::{larger, smaller};
use crate::tape::{Group, Token};

/// A roll is enough for this many characters.
const CHARS_IN_A_ROLL: usize = 6;

#[inline(always)]
fn random_char(leaning: Leaning, roll: &mut Roll, dice: &mut Dice) -> char {
    let choices = match leaning {
        Leaning::Tiny => 2,
        Leaning::Digit => 5,
        Leaning::Small if roll.below(2) == 0 => 26,
        Leaning::Edge if roll.below(2) == 0 => return AWKWARD[roll.index(AWKWARD.len())],
        Leaning::Uniform if roll.below(4) == 0 => {
            return char_at(dice.leaning_low(0, LAST_ORDINAL.into()) as u32);
        }
        _ => PRINTABLE.len(),
    };
    PRINTABLE[roll.index(choices)] as char
}

impl Gen {
    /// A character that `fit` has mapped into the caller's set. Free draws take `preferred`.
    #[doc(hidden)]
    pub fn char_within(&mut self, preferred: Option<char>, fit: impl Fn(char) -> char) -> char {
        let character = fit(match (preferred.filter(|_| self.is_free()), self.source.chooser()) {
            (Some(preferred), _) => preferred,
            (None, Some(chooser)) => chooser.character(),
            (None, None) => {
                let mut roll = self.dice.spare();
                random_char(self.style.text(roll.below(8)), &mut roll, &mut self.dice)
            }
        });
        if self.recording {
            self.tape.push(Token::Char(ordinal_of(character)));
        }
        character
    }

    /// A string of `min..=max` characters.
    #[doc(hidden)]
    pub fn text(&mut self, min: usize, max: usize) -> String {
        self.open(Group::Text, 0);
        let lengths = self.lengths(min, max);
        let text = match self.source.chooser() {
            Some(chooser) => chooser.text(lengths),
            None => self.random_text(min, max),
        };
        if self.recording {
            self.tape.extend(text.chars().map(|character| Token::Char(ordinal_of(character))));
        }
        self.close();
        self.findings.last_length = text.len();
        text
    }

    /// Like [`Gen::text`], but a free draw takes `preferred`, which must be of such a length.
    #[doc(hidden)]
    pub fn text_preferring(&mut self, min: usize, max: usize, preferred: &str) -> String {
        if !self.is_free() {
            return self.text(min, max);
        }
        if self.recording {
            self.open(Group::Text, 0);
            self.tape.extend(preferred.chars().map(|character| Token::Char(ordinal_of(character))));
            self.close();
        }
        preferred.to_owned()
    }

    /// Lets random texts repeat the one whose characters these tokens begin with.
    pub(super) fn remember_text(&mut self, tokens: &[Token]) {
        let start = self.memory.text.len();
        self.memory.text.extend(tokens.iter().copied().map_while(Token::character));
        self.memory.spans.push((start, self.memory.text.len()));
    }

    fn random_text(&mut self, min: usize, max: usize) -> String {
        let mut roll = self.dice.spare();
        let mut leaning = self.style.text(roll.below(8));
        if self.sifting.is_guided() && roll.below(4) > 0 {
            leaning = if roll.below(3) == 0 { Leaning::Near } else { Leaning::Repeat };
        }
        let (memory, hints) = (&mut self.memory, self.context.hints.texts);
        let start = memory.text.len();
        match leaning {
            Leaning::Near if !hints.is_empty() && roll.below(2) == 0 => {
                memory.text.push_str(hints[roll.index(hints.len())]);
            }
            Leaning::Repeat | Leaning::Near if !memory.spans.is_empty() => {
                let (from, to) = memory.spans[roll.index(memory.spans.len())];
                memory.text.extend_from_within(from..to);
            }
            _ => {}
        }
        let mut length = 0;
        if memory.text.len() > start {
            length = memory.text[start..].chars().count();
        }
        let wanted = match leaning {
            Leaning::Repeat if length > 0 => length,
            Leaning::Near if length > 0 => length + (roll.below(4) == 0) as usize,
            Leaning::Tiny => min + [0, 1, 1, 2][roll.index(4)],
            Leaning::Small | Leaning::Digit | Leaning::Edge => min + roll.index(4) + roll.index(2),
            _ => min + self.dice.leaning_low(0, larger(self.allowance, 4)) as usize,
        };
        let wanted = larger(min as u64, smaller(wanted as u64, max as u64)) as usize;
        while length > wanted {
            memory.text.pop();
            length -= 1;
        }
        if wanted == 0 {
            return String::new();
        }
        while length < wanted {
            // What the choices above left of the first roll is enough for a short string.
            if length % CHARS_IN_A_ROLL == CHARS_IN_A_ROLL - 2 {
                roll = self.dice.spare();
            }
            memory.text.push(random_char(leaning, &mut roll, &mut self.dice));
            length += 1;
        }
        memory.spans.push((start, memory.text.len()));
        memory.text[start..].to_owned()
    }
}
