//! The material that new values are made of.

use crate::generator::Dice;
use crate::outline::Outline;
use crate::tape::{Group, Token, depth};
use std::collections::BTreeMap;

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

type Shelves<K> = BTreeMap<(Sort, K), Pool<Vec<Token>>>;

#[derive(Default)]
pub(super) struct Stock {
    /// Parts of valid values, by depth.
    donors: Shelves<usize>,
    /// Parts of random draws, by whether they hold their own sort, and by variant.
    raw: Shelves<(bool, u32)>,
}

impl Stock {
    pub(super) fn add_valid(&mut self, outline: &Outline, dice: &mut Dice) {
        let groups = outline.positions(|token| sort_of(token).is_some());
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
            let Some(sort) = sort_of(part[0]).filter(|_| dice.index(groups.len()) < 16) else {
                continue;
            };
            let recurs = part[1..].contains(&part[0]);
            let variant = if let Token::Variant(index, _) = part[1] { index } else { 0 };
            let shelf = (sort, (recurs, variant));
            if part.len() <= LONGEST_RAW_PART || !self.raw.contains_key(&shelf) {
                self.raw.entry(shelf).or_default().add(part.to_vec(), dice);
            }
        }
    }

    /// A part of a valid value, as deep as this or the next shallower.
    pub(super) fn donor(&self, sort: Sort, depth: usize, dice: &mut Dice) -> Option<&[Token]> {
        let shallower = self.donors.range((sort, 0)..=(sort, depth)).next_back();
        let (_, pool) =
            shallower.or_else(|| self.donors.range((sort, 0)..=(sort, depth + 1)).next())?;
        pool.any(dice).map(Vec::as_slice)
    }

    /// A part of a random draw, with each variant as likely as another.
    pub(super) fn raw(&self, sort: Sort, recurs: bool, dice: &mut Dice) -> Option<&[Token]> {
        let mut shelves = self.raw.range((sort, (recurs, 0))..=(sort, (recurs, u32::MAX)));
        let (_, pool) = shelves.nth(dice.index(shelves.clone().count()))?;
        pool.any(dice).map(Vec::as_slice)
    }
}
