//! The edits that make a new value out of a valid one.

use super::anatomy::{number, set_number};
use super::grammar::Signature;
use super::stock::{Stock, sort_of};
use crate::generator::Dice;
use crate::outline::{Outline, Span};
use crate::tape::{Group, Token, depth};
use plausible_lean::CollectVec;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Move {
    /// Takes a random draw in place of a valid value, and leaves it to the laws.
    Adopt,
    /// Leaves the shape as it is.
    Keep,
    /// Derives the value or a part of it anew from the grammar.
    Regrow(Signature),
    /// Puts the whole value under a new record.
    Compose(Siblings),
    /// Puts a part of it under a new record.
    Wrap(Siblings),
    WrapTwice,
    /// Puts a part in the place of one inside a donor, and the donor in its place.
    Embed,
    /// Stacks one record on copies of itself, which is how a balanced tree can begin.
    Stack,
    /// Replaces a part by a donor of its depth, or one level deeper.
    Exchange,
    /// Replaces a part by any donor.
    Graft,
    /// Replaces a part by a new leaf.
    Sprout,
    /// Replaces a part by a copy of another.
    Copy,
    /// Exchanges two children of one record.
    Mirror,
    /// Replaces a part by one inside it.
    Hoist,
    Insert,
    /// Adds an element to each list of one record, as a key comes with a child.
    InsertInEach,
    Remove,
    /// Joins a list and a donor's.
    Join,
    Nudge,
    /// The same, with no law to undo it. It shows which laws are stricter than the condition.
    Probe,
    /// Gives every copy of one scalar the value of another, as when two names become one.
    Unify,
    ChangeVariant,
}

/// What a wrapped part gets beside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Siblings {
    Any,
    AsDeep,
    Copies,
}

pub(super) const MOVES: &[(Move, f64)] = &[
    (Move::Adopt, 2.0),
    (Move::Keep, 0.5),
    (Move::Compose(Siblings::Any), 1.0),
    (Move::Compose(Siblings::AsDeep), 1.5),
    (Move::Compose(Siblings::Copies), 0.3),
    (Move::Wrap(Siblings::Any), 1.0),
    (Move::Wrap(Siblings::AsDeep), 1.5),
    (Move::Wrap(Siblings::Copies), 2.0),
    (Move::WrapTwice, 1.5),
    (Move::Embed, 1.5),
    (Move::Stack, 0.2),
    (Move::Exchange, 1.0),
    (Move::Graft, 1.0),
    (Move::Sprout, 1.0),
    (Move::Copy, 0.5),
    (Move::Mirror, 1.0),
    (Move::Hoist, 0.3),
    (Move::Insert, 3.0),
    (Move::InsertInEach, 0.7),
    (Move::Remove, 0.4),
    (Move::Join, 0.7),
    (Move::Unify, 0.7),
    (Move::Nudge, 0.7),
    (Move::ChangeVariant, 0.7),
];

pub(super) const REGROWTHS: &[(Move, f64)] = &[
    (Move::Regrow(Signature::Height), 1.0),
    (Move::Regrow(Signature::Size), 1.0),
    (Move::Regrow(Signature::Colour), 1.0),
    (Move::Regrow(Signature::Family), 1.0),
];

/// The most tokens that stacking may come to.
const TALLEST_STACK: usize = 4_000;

pub(super) struct Editor<'a> {
    pub(super) value: &'a Outline,
    pub(super) stock: &'a Stock,
    pub(super) dice: &'a mut Dice,
}

fn is_compound(token: Token) -> bool {
    matches!(token, Token::Open(Group::Record | Group::Part, _)) && sort_of(token).is_some()
}

impl Editor<'_> {
    /// The edited tape, unless the value has nothing for this move to work on.
    pub(super) fn apply(&mut self, edit: Move) -> Option<Vec<Token>> {
        let value = self.value;
        let (span, new): (Span, Vec<Token>) = match edit {
            Move::Adopt | Move::Keep => return Some(value.tape.clone()),
            Move::Regrow(_) => return None,
            Move::Insert => self.list().and_then(|list| self.insertion(list))?,
            Move::InsertInEach => return self.insert_in_each(),
            Move::Remove => {
                (self.list().and_then(|list| self.one_of(value.items(list)))?, Vec::new())
            }
            Move::Join => self.joining()?,
            Move::Unify => return self.unified(),
            Move::Nudge | Move::Probe => self.nudging()?,
            Move::ChangeVariant => {
                let at = self.place(|token| matches!(token, Token::Variant(_, 2..)))?;
                let Token::Variant(own, count) = value.tape[at] else { return None };
                let other = (own + self.dice.between(1, u64::from(count) - 1) as u32) % count;
                if !self.stock.suits_variant(&value.tape[at - 1..], other, self.dice) {
                    return None;
                }
                (at..at + 1, vec![Token::Variant(other, count)])
            }
            Move::Compose(_) | Move::Stack => {
                let at = self.outermost()?;
                (value.span(at), self.replacement(edit, at)?)
            }
            _ => {
                let at = self.part(edit != Move::Sprout)?;
                (value.span(at), self.replacement(edit, at)?)
            }
        };
        Some(value.edited(&[(span, &new)]))
    }

    fn replacement(&mut self, edit: Move, at: usize) -> Option<Vec<Token>> {
        let value = self.value;
        let old = &value.tape[value.span(at)];
        match edit {
            Move::Compose(siblings) | Move::Wrap(siblings) => self.wrapped(old, siblings),
            Move::WrapTwice => {
                let once = self.wrapped(old, Siblings::Any)?;
                self.wrapped(&once, Siblings::Any)
            }
            Move::Embed => {
                let depth = 2 + self.dice.index(3);
                let host = Outline::new(self.donor(old[0], Some(depth))?);
                let hole = self.one_of(
                    host.inside(0).filter(|&inner| host.tape[inner] == old[0]).collect_vec(),
                )?;
                Some(host.edited(&[(host.span(hole), old)]))
            }
            Move::Stack => self.stacked(old[0]),
            Move::Exchange => {
                let depth = depth(old) + self.dice.index(2);
                self.donor(old[0], Some(depth))
            }
            Move::Graft => self.donor(old[0], None),
            Move::Sprout => self.leaf(old[0]),
            Move::Copy => self
                .place(|token| token == old[0])
                .map(|other| value.tape[value.span(other)].to_vec()),
            Move::Mirror => self.mirrored(at),
            _ => self.one_of(value.heirs(at)).map(|heir| value.tape[value.span(heir)].to_vec()),
        }
    }

    fn mirrored(&mut self, at: usize) -> Option<Vec<Token>> {
        let value = self.value;
        let mut heirs = value.heirs(at);
        let first = self.dice.index(heirs.len().saturating_sub(1));
        let second = value.span(self.one_of(heirs.split_off(heirs.len().min(first + 1)))?);
        let (first, whole) = (value.span(heirs[first]), value.span(at));
        let before = whole.start..first.start;
        let between = first.end..second.start;
        let after = second.end..whole.end;
        Some([before, second, between, first, after].map(|span| &value.tape[span]).concat())
    }

    fn one_of<T>(&mut self, mut all: Vec<T>) -> Option<T> {
        (!all.is_empty()).then(|| all.swap_remove(self.dice.index(all.len())))
    }

    fn place(&mut self, wanted: impl Fn(Token) -> bool) -> Option<usize> {
        let tape = &self.value.tape;
        let probed = (0..12).map(|_| self.dice.index(tape.len())).find(|&at| wanted(tape[at]));
        probed.or_else(|| self.one_of(self.value.positions(wanted)))
    }

    /// A list or a text to edit. Those near the top are picked more often than their number would have it.
    fn list(&mut self) -> Option<usize> {
        let (value, tries) = (self.value, 1 << self.dice.below(4));
        let stock = self.stock;
        (0..tries)
            .map_while(|_| self.place(|token| stock.is_resizable(token)))
            .max_by_key(|&at| value.span(at).len())
    }

    /// A struct or enum to edit. It is mostly of the value's main sort, and large ones are picked
    /// more often than their number would have it.
    fn part(&mut self, favours_large: bool) -> Option<usize> {
        let main = self.outermost().filter(|_| !self.dice.one_in(6));
        if let Some(mut at) = main.filter(|_| favours_large) {
            // Each level is as likely as another.
            let mut path = vec![at];
            while let Some(heir) = self.one_of(self.value.heirs(at)) {
                at = heir;
                path.push(at);
            }
            return self.one_of(path);
        }
        let main = main.map(|at| self.value.tape[at]);
        let wanted = |token| main.map_or(is_compound(token), |main| token == main);
        let (value, tries) = (self.value, 1 + self.dice.below(if favours_large { 3 } else { 1 }));
        (0..tries).filter_map(|_| self.place(wanted)).max_by_key(|&at| value.span(at).len())
    }

    /// A part that can hold its own sort, and lies in no other such part.
    fn outermost(&mut self) -> Option<usize> {
        let (mut found, mut at) = (Vec::new(), 1);
        while let Some(&token) = self.value.tape.get(at) {
            let recurs = |sort| self.stock.raw(sort, true, self.dice).is_some();
            if is_compound(token) && sort_of(token).is_some_and(recurs) {
                found.push(at);
                at = self.value.span(at).end;
            } else {
                at += 1;
            }
        }
        self.one_of(found)
    }

    /// With no depth asked for, shallow ones are likelier, and some are new.
    fn donor(&mut self, like: Token, depth: Option<usize>) -> Option<Vec<Token>> {
        let is_new = depth.is_none() && self.dice.one_in(4);
        let depth =
            depth.unwrap_or_else(|| 1 + (0..).take_while(|_| self.dice.below(5) < 3).count());
        let donor = self.stock.donor(sort_of(like)?, depth, self.dice).filter(|_| !is_new);
        donor.map(<[Token]>::to_vec).or_else(|| self.leaf(like))
    }

    fn leaf(&mut self, like: Token) -> Option<Vec<Token>> {
        let leaf = self.stock.raw(sort_of(like)?, false, self.dice)?;
        Some(self.localised(leaf))
    }

    /// Makes some scalars tiny and others the same as the value's own, since an index or a name is
    /// seldom valid otherwise.
    fn localised(&mut self, part: &[Token]) -> Vec<Token> {
        let (part, mut new, mut at) = (Outline::new(part.to_vec()), Vec::new(), 0);
        while let Some(&token) = part.tape.get(at) {
            let is_scalar =
                matches!(token, Token::Int(..) | Token::Char(_) | Token::Open(Group::Text, _));
            let span = if is_scalar { part.span(at) } else { at..at + 1 };
            at = span.end;
            match (token, if is_scalar { self.dice.below(3) } else { 2 }) {
                (Token::Int(_, bits), 0) => {
                    new.push(Token::Int(self.dice.leaning_low(0, 3).into(), bits))
                }
                (_, 0 | 1) => {
                    new.extend_from_slice(match self.place(|other| are_alike(token, other)) {
                        Some(other) => &self.value.tape[self.value.span(other)],
                        None => &part.tape[span],
                    })
                }
                _ => new.extend_from_slice(&part.tape[span]),
            }
        }
        new
    }

    /// A record of this sort, emptied of the parts of its own sort. One from a valid value has
    /// fields that suit each other, and one from a random draw may be of a variant not yet seen.
    fn frame(&mut self, like: Token, below: usize) -> Option<Outline> {
        let sort = sort_of(like)?;
        let proven =
            self.stock.donor(sort, below + 1, self.dice).filter(|part| part[1..].contains(&like));
        let is_proven = proven.is_some() && self.dice.below(5) < 2;
        let model = if is_proven { proven } else { self.stock.raw(sort, true, self.dice) }?;
        let model = Outline::new(model.to_vec());
        let emptied =
            model.heirs(0).into_iter().map(|heir| (model.inside(heir), &[][..])).collect_vec();
        let frame = model.edited(&emptied);
        Some(Outline::new(if is_proven { frame } else { self.simplified(&Outline::new(frame)) }))
    }

    /// A random record with its lists cut short, and donors for its records of other sorts.
    fn simplified(&mut self, frame: &Outline) -> Vec<Token> {
        let (mut edits, mut at): (Vec<(Span, Vec<Token>)>, _) = (Vec::new(), 1);
        let children = [1, 2, 2, 2, 3, 4][self.dice.index(6)];
        while let Some(&token) = frame.tape.get(at) {
            let span = frame.span(at);
            let is_other = !frame.tape[span.clone()].contains(&frame.tape[0]);
            match token {
                Token::Open(Group::Record, _) if is_other => {
                    let depth = self.dice.one_in(2).then_some(1);
                    edits.extend(self.donor(token, depth).map(|donor| (span.clone(), donor)));
                    at = span.end;
                }
                Token::Open(Group::List, _) if self.stock.is_resizable(token) => {
                    // A record's lists are often as long as each other, or have a key between two children.
                    let length = match self.dice.below(4) {
                        _ if !is_other => children,
                        0 => self.dice.between(1, 4) as usize,
                        1 => children,
                        _ => children - 1,
                    };
                    let items = frame.items(at);
                    let kept = items.into_iter().cycle().take(length);
                    edits.push((
                        frame.inside(at),
                        kept.flat_map(|item| frame.tape[item].to_vec()).collect_vec(),
                    ));
                    at = span.end;
                }
                _ => at += 1,
            }
        }
        let edits = edits.iter().map(|(span, new)| (span.clone(), &new[..])).collect_vec();
        self.localised(&frame.edited(&edits))
    }

    fn wrapped(&mut self, old: &[Token], siblings: Siblings) -> Option<Vec<Token>> {
        let below = depth(old);
        let frame = self.frame(old[0], below)?;
        let holes = frame.heirs(0);
        let (own, is_level) = (self.dice.index(holes.len()), self.dice.one_in(2));
        let mut child = |index: usize| match siblings {
            _ if index == own => Some(old.to_vec()),
            Siblings::Copies => Some(old.to_vec()),
            Siblings::AsDeep => {
                let near =
                    if is_level { below } else { (below + self.dice.index(3)).saturating_sub(1) };
                self.donor(old[0], Some(near))
            }
            Siblings::Any => self.donor(old[0], None),
        };
        let children: Vec<Vec<Token>> = (0..holes.len()).map(&mut child).collect::<Option<_>>()?;
        let edits = holes
            .iter()
            .zip(&children)
            .map(|(&hole, child)| (frame.span(hole), &child[..]))
            .collect_vec();
        Some(frame.edited(&edits))
    }

    fn stacked(&mut self, like: Token) -> Option<Vec<Token>> {
        let frame = self.frame(like, 1)?;
        let holes = frame.heirs(0);
        let mut stack = self.donor(like, Some(1))?;
        for _ in 0..self.dice.between(1, 6) {
            if stack.len() * holes.len() < TALLEST_STACK {
                let edits = holes.iter().map(|&hole| (frame.span(hole), &stack[..])).collect_vec();
                stack = frame.edited(&edits);
            }
        }
        Some(stack)
    }

    /// Where an element may go in a list: at its end as often as not.
    fn gap(&mut self, list: usize) -> Span {
        let (items, end) = (self.value.items(list), self.value.inside(list).end);
        let at = items.get(self.dice.index(2 * items.len())).map_or(end, |item| item.start);
        at..at
    }

    fn insertion(&mut self, list: usize) -> Option<(Span, Vec<Token>)> {
        let value = self.value;
        if let Some(insertion) = self.insertion_by_depth(list).filter(|_| !self.dice.one_in(3)) {
            return Some(insertion);
        }
        let sibling = self.one_of(value.items(list)).map(|item| &value.tape[item]);
        let element = match (value.tape[list], sibling) {
            (_, Some(sibling)) if self.dice.one_in(4) => sibling.to_vec(),
            (Token::Open(Group::List, label), _) => {
                let depth = sibling.map(depth).filter(|_| self.dice.one_in(2));
                self.donor(Token::Open(Group::Element, label), depth)?
            }
            (text, _) => {
                let other = self.stock.raw(sort_of(text)?, false, self.dice)?;
                vec![
                    self.one_of(other[1..other.len() - 1].to_vec())
                        .filter(|token| matches!(token, Token::Char(_)))?,
                ]
            }
        };
        Some((self.gap(list), element))
    }

    /// If a list's trees are in order of depth, one of a depth that it lacks, in its place.
    fn insertion_by_depth(&mut self, list: usize) -> Option<(Span, Vec<Token>)> {
        let (value, items) = (self.value, self.value.items(list));
        let like = value.tape[items.first().filter(|_| items.len() <= 8)?.start];
        let depths: Vec<usize> =
            items.iter().map(|item| depth(&value.tape[item.clone()])).collect_vec();
        let rises = depths.get(1).map_or(self.dice.one_in(2), |&second| depths[0] < second);
        let precedes = |one: usize, other: usize| if rises { one < other } else { other < one };
        if depths[0] == 0 || !depths.is_sorted_by(|&one, &other| precedes(one, other)) {
            return None;
        }
        let deepest = depths[0].max(depths[depths.len() - 1]);
        let new =
            self.one_of((1..deepest + 2).filter(|new| !depths.contains(new)).collect_vec())?;
        let later = depths.iter().position(|&other| precedes(new, other));
        let at = later.map_or(value.inside(list).end, |later| items[later].start);
        Some((at..at, self.donor(like, Some(new))?))
    }

    fn insert_in_each(&mut self) -> Option<Vec<Token>> {
        let value = self.value;
        let mut lists = self.place(is_compound).map(|owner| value.items(owner))?;
        lists.retain(|item| value.group(item.start) == Some(Group::List));
        let edits = lists.iter().filter_map(|list| self.insertion(list.start)).collect_vec();
        let edits = edits.iter().map(|(span, new)| (span.clone(), &new[..])).collect_vec();
        (edits.len() > 1).then(|| value.edited(&edits))
    }

    fn joining(&mut self) -> Option<(Span, Vec<Token>)> {
        let list = self.list()?;
        let other = self
            .donor(self.value.tape[list], Some(depth(&self.value.tape[self.value.span(list)])))?;
        Some((self.gap(list), other[1..other.len() - 1].to_vec()))
    }

    fn unified(&mut self) -> Option<Vec<Token>> {
        let value = self.value;
        let old =
            self.place(|token| are_alike(token, token)).map(|at| &value.tape[value.span(at)])?;
        let new =
            self.place(|token| are_alike(token, old[0])).map(|at| &value.tape[value.span(at)])?;
        let copies = (0..value.tape.len()).filter(|&at| value.tape[at..].starts_with(old));
        Some(value.edited(&copies.map(|at| (value.span(at), new)).collect_vec()))
    }

    fn nudging(&mut self) -> Option<(Span, Vec<Token>)> {
        let value = self.value;
        let at = self.place(|token| are_alike(token, token))?;
        let other = if self.dice.one_in(2) {
            at
        } else {
            self.place(|token| are_alike(token, value.tape[at]))?
        };
        let mut new = value.tape[value.span(other)].to_vec();
        if other == at || self.dice.one_in(2) {
            let distance = i128::from(self.dice.leaning_low(1, 16));
            let moved = number(new[0]).saturating_add(if self.dice.one_in(2) {
                distance
            } else {
                -distance
            });
            set_number(&mut new[0], moved);
        }
        Some((value.span(at), new))
    }
}

/// Whether both are scalars of one kind.
fn are_alike(one: Token, other: Token) -> bool {
    match (one, other) {
        (Token::Int(_, one), Token::Int(_, other)) => one == other,
        (Token::Char(_), Token::Char(_))
        | (Token::Float(_), Token::Float(_))
        | (Token::Open(Group::Text, _), Token::Open(Group::Text, _)) => true,
        _ => false,
    }
}
