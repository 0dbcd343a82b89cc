//! Characters that no pattern tells apart, taken as one symbol.
//!
//! An automaton over these symbols takes one step for each character, so lengths can be counted
//! on it, and it stays small however large the classes are.

use super::ecma::{WORD, class};
use crate::hash::Set;
use plausible_core::internal::Dice;
use regex_syntax::hir::{
    Class, ClassBytes, ClassBytesRange, ClassUnicode, Hir, HirKind, Repetition,
};

pub struct Alphabet {
    /// Each symbol's byte and characters. The byte is a word byte just when they are word
    /// characters, so that `\b` keeps its meaning.
    pub symbols: Vec<(u8, ClassUnicode)>,
}

pub fn has(class: &ClassUnicode, character: char) -> bool {
    let at = class.ranges().partition_point(|range| range.end() < character);
    class.ranges().get(at).is_some_and(|range| range.start() <= character)
}

fn collect_classes(hir: &Hir, classes: &mut Set<Vec<(char, char)>>) {
    match hir.kind() {
        HirKind::Literal(literal) => {
            classes
                .extend(String::from_utf8_lossy(&literal.0).chars().map(|only| vec![(only, only)]));
        }
        HirKind::Class(Class::Unicode(class)) => {
            classes.insert(class.iter().map(|range| (range.start(), range.end())).collect());
        }
        other => other.subs().iter().for_each(|sub| collect_classes(sub, classes)),
    }
}

impl Alphabet {
    /// `None` if the expressions tell apart more kinds of character than there are bytes.
    pub fn of<'h>(expressions: impl Iterator<Item = &'h Hir>) -> Option<Alphabet> {
        let mut classes = Set::from_iter([WORD.to_vec()]);
        expressions.for_each(|hir| collect_classes(hir, &mut classes));
        let mut blocks = vec![class(&[('\0', char::MAX)])];
        for splitter in classes.iter().map(|ranges| class(ranges)) {
            for index in 0..blocks.len() {
                let mut inside = blocks[index].clone();
                inside.intersect(&splitter);
                if !inside.ranges().is_empty() && inside != blocks[index] {
                    blocks[index].difference(&splitter);
                    blocks.push(inside);
                }
            }
            if blocks.len() > 256 {
                return None;
            }
        }
        blocks.sort_by_key(|block| block.ranges()[0].start());
        let word = class(WORD);
        let mut other_bytes = (0..=u8::MAX).filter(|&byte| !has(&word, byte.into()));
        let symbols = blocks.into_iter().map(|block| match block.ranges()[0].start() {
            first if has(&word, first) => Some((first as u8, block)),
            _ => Some((other_bytes.next()?, block)),
        });
        Some(Alphabet { symbols: symbols.collect::<Option<_>>()? })
    }

    /// The same expression, over the symbols' bytes.
    pub fn respell(&self, hir: &Hir) -> Hir {
        let bytes_in = |class: &ClassUnicode| {
            let inside =
                self.symbols.iter().filter(|(_, block)| has(class, block.ranges()[0].start()));
            let ranges = inside.map(|&(byte, _)| ClassBytesRange::new(byte, byte));
            Hir::class(Class::Bytes(ClassBytes::new(ranges)))
        };
        let each = |subs: &[Hir]| subs.iter().map(|sub| self.respell(sub)).collect();
        match hir.kind() {
            HirKind::Literal(literal) => {
                let byte_of = |only| self.symbols.iter().find(|(_, block)| has(block, only));
                let text = String::from_utf8_lossy(&literal.0);
                Hir::literal(
                    text.chars().filter_map(byte_of).map(|symbol| symbol.0).collect::<Vec<_>>(),
                )
            }
            HirKind::Class(Class::Unicode(class)) => bytes_in(class),
            HirKind::Repetition(Repetition { min, max, sub, .. }) => {
                let sub = Box::new(self.respell(sub));
                Hir::repetition(Repetition { min: *min, max: *max, greedy: true, sub })
            }
            HirKind::Concat(subs) => Hir::concat(each(subs)),
            HirKind::Alternation(subs) => Hir::alternation(each(subs)),
            _ => hir.clone(),
        }
    }
}

/// A set of characters that is not empty, ready to be picked from.
#[derive(Debug)]
pub struct Characters {
    class: ClassUnicode,
    /// Its printable ASCII members, simplest first.
    plain: Vec<u8>,
}

/// Letters, digits, then the rest: the order that the shrinker uses.
pub fn simplicity(character: char) -> (u8, char) {
    let rank = match character {
        'a'..='z' => 0,
        'A'..='Z' => 1,
        '0'..='9' => 2,
        ' '..='~' => 3,
        _ => 4,
    };
    (rank, character)
}

impl Characters {
    pub fn new(class: ClassUnicode) -> Characters {
        let printable =
            class.iter().flat_map(|range| range.start().max(' ')..=range.end().min('~'));
        let mut plain: Vec<u8> = printable.map(|character| character as u8).collect();
        plain.sort_by_key(|&byte| simplicity(byte.into()));
        Characters { class, plain }
    }

    pub fn has(&self, character: char) -> bool {
        has(&self.class, character)
    }

    pub fn plain_count(&self) -> usize {
        self.plain.len()
    }

    pub fn in_order(&self) -> impl Iterator<Item = char> {
        let all = self.class.iter().flat_map(|range| range.start()..=range.end());
        let others = all.filter(|character| !(' '..='~').contains(character));
        self.plain.iter().map(|&byte| char::from(byte)).chain(others)
    }

    /// A printable ASCII member, unless `wild` or there is none.
    pub fn pick(&self, dice: &mut Dice, wild: bool) -> char {
        if !wild && !self.plain.is_empty() {
            return self.plain[dice.index(self.plain.len())].into();
        }
        let range = self.class.ranges()[dice.index(self.class.ranges().len())];
        let code = dice.leaning_low(range.start().into(), range.end().into());
        char::from_u32(code as u32).unwrap_or(range.start())
    }
}
