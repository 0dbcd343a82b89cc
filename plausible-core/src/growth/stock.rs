//! The material that new values are made of.

use super::anatomy::mix;
use super::layout::sorts_of_items;
use crate::generator::Dice;
use crate::outline::Outline;
use crate::tape::{Group, Token, depth};
use std::collections::BTreeMap;

const COUNTERS: usize = 1 << 10;
const POOL_SIZE: usize = 32;
/// A longer part of a random draw has too much in it to be valid by chance.
const LONGEST_RAW_PART: usize = 120;

/// A few of the things that were added, the later ones likelier.
pub(super) struct Pool<T>(Vec<T>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Pool(Vec::new())
    }
}

impl<T> Pool<T> {
    pub(super) fn add(&mut self, item: T, dice: &mut Dice) {
        match self.0.len() {
            POOL_SIZE => self.0[dice.index(POOL_SIZE)] = item,
            _ => self.0.push(item),
        }
    }

    pub(super) fn any(&self, dice: &mut Dice) -> Option<&T> {
        self.0.get(dice.index(self.0.len()))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// What a group opens with. Groups that open alike can replace each other.
pub(super) type Sort = (u8, u32);

pub(super) fn sort_of(token: Token) -> Option<Sort> {
    match token {
        // Labels below 2 are those of variables and of parts that have no type of their own.
        Token::Open(Group::Part, 0 | 1) => None,
        Token::Open(group, label) => Some((group as u8, label)),
        _ => None,
    }
}

/// The variant of a part, or of what an element holds.
fn variant(part: &[Token]) -> u32 {
    match part {
        [_, Token::Variant(index, _), ..]
        | [Token::Open(Group::Element, _), Token::Open(..), Token::Variant(index, _), ..] => *index,
        _ => 0,
    }
}

fn counter(opening: Token, variant: u32) -> usize {
    let (group, label) = sort_of(opening).unwrap_or_default();
    (mix(mix(group.into(), label.into()), variant.into()) >> 40) as usize % COUNTERS
}

type Shelves<K> = BTreeMap<(Sort, K), Pool<Vec<Token>>>;

#[derive(Default)]
pub(super) struct Stock {
    /// Parts of valid values, by depth.
    donors: Shelves<usize>,
    /// Parts of random draws, by whether they hold their own sort, and by variant.
    raw: Shelves<(bool, u32)>,
    /// How often each variant has been in valid values, by a digest of it and its sort.
    uses: Vec<u32>,
    /// The sorts of list that have been seen at two lengths, and a length of each of the others.
    lengths: Vec<(Token, Option<usize>)>,
}

impl Stock {
    pub(super) fn add_valid(&mut self, outline: &Outline, dice: &mut Dice) {
        let groups = outline.positions(|token| sort_of(token).is_some());
        self.uses.resize(COUNTERS, 0);
        for &at in &groups {
            self.uses[counter(outline.tape[at], variant(&outline.tape[at..]))] += 1;
        }
        let chosen =
            [0, dice.index(groups.len()), dice.index(groups.len()), dice.index(groups.len())];
        for &at in chosen.iter().filter_map(|&index| groups.get(index)) {
            let part = &outline.tape[outline.span(at)];
            let shelf =
                sort_of(part[0]).map(|sort| self.donors.entry((sort, depth(part))).or_default());
            shelf.into_iter().for_each(|shelf| shelf.add(part.to_vec(), dice));
        }
    }

    pub(super) fn add_raw(&mut self, outline: &Outline, dice: &mut Dice) {
        let groups = outline.positions(|token| sort_of(token).is_some());
        for &at in &groups {
            let part = &outline.tape[outline.span(at)];
            if outline.group(at) == Some(Group::List) {
                self.note_length(part[0], outline.items(at).len());
            }
            let Some(sort) = sort_of(part[0]).filter(|_| dice.index(groups.len()) < 16) else {
                continue;
            };
            let recurs = part[1..].contains(&part[0]);
            let shelf = (sort, (recurs, variant(part)));
            if part.len() <= LONGEST_RAW_PART || !self.raw.contains_key(&shelf) {
                self.raw.entry(shelf).or_default().add(part.to_vec(), dice);
            }
        }
    }

    fn note_length(&mut self, list: Token, length: usize) {
        match self.lengths.iter_mut().find(|(own, _)| *own == list) {
            Some((_, known)) => *known = known.filter(|&known| known == length),
            None => self.lengths.push((list, Some(length))),
        }
    }

    /// Whether this opens a text, or a list that is no array.
    pub(super) fn is_resizable(&self, token: Token) -> bool {
        match token {
            Token::Open(Group::List, _) => self.lengths.contains(&(token, None)),
            _ => matches!(token, Token::Open(Group::Text, _)),
        }
    }

    /// Whether the fields of the part that starts here would do for another variant.
    pub(super) fn suits_variant(&self, part: &[Token], other: u32, dice: &mut Dice) -> bool {
        let Some(sort) = sort_of(part[0]) else { return true };
        let shelf =
            [true, false].into_iter().find_map(|recurs| self.raw.get(&(sort, (recurs, other))));
        let model = shelf.and_then(|shelf| shelf.any(dice));
        model.is_none_or(|model| sorts_of_items(&model[2..]) == sorts_of_items(&part[2..]))
    }

    /// A part of a valid value, as deep as this or the next shallower.
    pub(super) fn donor(&self, sort: Sort, depth: usize, dice: &mut Dice) -> Option<&[Token]> {
        let shallower = self.donors.range((sort, 0)..=(sort, depth)).next_back();
        let (_, pool) =
            shallower.or_else(|| self.donors.range((sort, 0)..=(sort, depth + 1)).next())?;
        pool.any(dice).map(Vec::as_slice)
    }

    /// A part of a random draw, with the variants that valid values lack the likeliest.
    pub(super) fn raw(&self, sort: Sort, recurs: bool, dice: &mut Dice) -> Option<&[Token]> {
        let shelves = self.raw.range((sort, (recurs, 0))..=(sort, (recurs, u32::MAX)));
        let (count, mut best) = (shelves.clone().count(), None);
        for _ in 0..2 {
            let part = shelves.clone().nth(dice.index(count))?.1.any(dice)?;
            let uses = self.uses.get(counter(part[0], variant(part)));
            best = best.filter(|&(least, _)| least <= uses).or(Some((uses, part.as_slice())));
        }
        best.map(|(_, part)| part)
    }
}
