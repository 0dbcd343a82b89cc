//! Choosing characters and strings.

use super::dice::Roll;
use super::style::Leaning;
use super::{Dice, Digits, Fill, Gen, Source};
use crate::order::{larger, smaller};
use crate::tape::{Group, Token};

/// The printable ASCII characters, simplest first. All others follow in code point order.
const PRINTABLE: &[u8; 95] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 \
    !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
const SURROGATES: u32 = 0x800;
const LAST_ORDINAL: u32 = char::MAX as u32 - SURROGATES;

/// Characters that break escaping, case mapping, trimming and byte offsets.
const AWKWARD: [char; 24] = [
    ' ', '\0', '\n', 'ß', '"', '😀', '\\', '/', '.', '\t', '\r', '\'', '%', '<', '&', 'é', 'İ',
    'ﬃ', '\u{7f}', '\u{a0}', '\u{301}', '\u{2028}', '\u{feff}', '語',
];

fn char_at(ordinal: u32) -> char {
    let code = match ordinal {
        0..95 => PRINTABLE[ordinal as usize].into(),
        95..127 => ordinal - 95,
        127..0xD800 => ordinal,
        _ => ordinal.min(LAST_ORDINAL) + SURROGATES,
    };
    char::from_u32(code).expect("surrogates are stepped over")
}

fn ordinal_of(character: char) -> u32 {
    match character as u32 {
        code @ 0..32 => code + 95,
        code @ 32..127 => {
            PRINTABLE.iter().take_while(|&&byte| u32::from(byte) != code).count() as u32
        }
        code @ 127..0xD800 => code,
        code => code - SURROGATES,
    }
}

fn take_char(token: Token) -> Option<char> {
    if let Token::Char(ordinal) = token { Some(char_at(ordinal)) } else { None }
}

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

fn filling(fill: Fill) -> char {
    match fill {
        Fill::Simplest => 'a',
        Fill::Highest => char::MAX,
        Fill::Lowest => '\0',
        Fill::Edge(nth) => AWKWARD[nth % AWKWARD.len()],
    }
}

impl Gen {
    /// A character that `fit` has mapped into the caller's set. Free draws take `preferred`.
    #[doc(hidden)]
    pub fn char_within(&mut self, preferred: Option<char>, fit: impl Fn(char) -> char) -> char {
        let character = fit(match (&mut self.source, preferred) {
            (Source::Random | Source::Fill(_), Some(preferred)) => preferred,
            (Source::Random, None) => {
                let mut roll = self.dice.spare();
                random_char(self.style.text(roll.below(8)), &mut roll, &mut self.dice)
            }
            (Source::Fill(fill), None) => filling(*fill),
            (Source::Replay(reader), _) => reader.take(take_char).unwrap_or('a'),
            (Source::Digits(digits), _) => char_at(digits.next(LAST_ORDINAL.into()) as u32),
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
        let text = match &mut self.source {
            Source::Random => self.random_text(min, max),
            Source::Fill(fill) => {
                let fill = *fill;
                std::iter::repeat_n(filling(fill), self.filled_length(fill, min, max)).collect()
            }
            Source::Replay(reader) => (0..max)
                .map_while(|length| reader.take(take_char).or((length < min).then_some('a')))
                .collect(),
            Source::Digits(digits) => text_from_digits(digits, min, max),
        };
        if self.recording {
            self.tape.extend(text.chars().map(|character| Token::Char(ordinal_of(character))));
        }
        self.close();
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

    fn random_text(&mut self, min: usize, max: usize) -> String {
        let mut roll = self.dice.spare();
        let leaning = self.style.text(roll.below(8));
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

fn text_from_digits(digits: &mut Digits, min: usize, max: usize) -> String {
    if let Digits::Odometer(odometer) = digits {
        if max > 0 {
            odometer.breadth = u128::MAX;
        }
        return "a".repeat(min);
    }
    // Bytes stand for themselves, so that a fuzzer's dictionary and comparisons carry through.
    // Most strings are short, or the first would swallow the input that the rest of the value needs.
    let extra = match digits.next(255) {
        short @ 0..0xF0 => short % 16,
        _ => digits.next(255),
    };
    let length = min + (extra as usize).min(max - min);
    (0..length)
        .map(|_| match digits.next(255) as u8 {
            byte @ 0..0xF0 => char::from(byte),
            _ => char_at(digits.next(LAST_ORDINAL.into()) as u32),
        })
        .collect()
}
