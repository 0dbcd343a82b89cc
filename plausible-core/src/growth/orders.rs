//! Laws that order the values of a field, as the keys of a search tree or a heap are ordered.

use super::anatomy::{Anatomy, Cell, number, set_number};
use super::layout::{Field, Kind, Layout};
use crate::generator::Dice;
use crate::outline::{Span, edited};
use crate::tape::Token;
use plausible_lean::{Arrange, CollectVec};

/// The sequence in which a law visits a field's cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Walk {
    AsWritten,
    Preorder,
    Postorder,
    /// A record's nth cell of the field comes after its nth child.
    Inorder,
    /// The same, counting all its cells of the field's kind, this many to a child.
    InorderByKind(usize),
    /// Each list by itself.
    EachList,
    /// Each record before those below it, and siblings in any order.
    Heap,
    /// The same, in a binary tree that is laid out level by level in a list.
    ArrayHeap,
    /// In the order that the values already have, so that only their spacing is at stake.
    ByValue,
    ByValueInEachList,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    Loose,
    Strict,
    /// 0, 1, 2 and so on.
    Counting,
    Equal,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Order {
    pub(super) walk: Walk,
    descending: bool,
    spacing: Spacing,
}

/// One field's cells along a walk: the run that each belongs to, and where it is.
pub(super) type Sequence = Vec<(usize, Cell)>;

impl Order {
    /// Grouped by walk.
    pub(super) fn all(kind: Kind) -> Vec<Order> {
        use {Spacing::*, Walk::*};
        let rising = |walk, spacing| Order { walk, descending: false, spacing };
        let mut all = vec![rising(AsWritten, Equal)];
        if kind == Kind::Tag {
            return all;
        }
        let walks = [
            AsWritten,
            Preorder,
            Postorder,
            Inorder,
            InorderByKind(1),
            InorderByKind(2),
            EachList,
            Heap,
            ArrayHeap,
        ];
        for walk in walks {
            for spacing in [Loose, Strict] {
                all.extend([false, true].map(|descending| Order { walk, descending, spacing }));
            }
        }
        all.extend([rising(ByValue, Strict), rising(ByValueInEachList, Strict)]);
        if let Kind::Int(_) = kind {
            all.extend(
                [ByValue, ByValueInEachList, Preorder, EachList].map(|walk| rising(walk, Counting)),
            );
        }
        all
    }

    /// Whether it is the order of a search tree or of a heap, which are tried first.
    pub(super) fn is_usual(self) -> bool {
        match (self.walk, self.spacing) {
            (Walk::Inorder | Walk::InorderByKind(1), Spacing::Strict) => !self.descending,
            (walk, spacing) => (walk, spacing) == (Walk::Heap, Spacing::Loose),
        }
    }

    /// Whether cells that stand in this law's walk obey it.
    pub(super) fn holds(self, sequence: &Sequence, anatomy: &Anatomy, tape: &[Token]) -> bool {
        let follows = |earlier: &Cell, later: &Cell| {
            let order = compare(tape, earlier, later);
            let order = if self.descending { order.reverse() } else { order };
            match self.spacing {
                Spacing::Loose => order.is_le(),
                Spacing::Strict => order.is_lt(),
                Spacing::Equal => order.is_eq(),
                Spacing::Counting => {
                    number(tape[earlier.at]).checked_add(1) == Some(number(tape[later.at]))
                }
            }
        };
        if self.walk == Walk::Heap {
            let mut above: Vec<&Cell> = Vec::new();
            return sequence.iter().all(|(_, cell)| {
                while above.last().is_some_and(|upper| anatomy.nodes[upper.node].after <= cell.node)
                {
                    above.pop();
                }
                let holds = above.last().is_none_or(|upper| follows(upper, cell));
                above.push(cell);
                holds
            });
        }
        if self.walk == Walk::ArrayHeap {
            return (1..sequence.len())
                .all(|at| follows(&sequence[(at - 1) / 2].1, &sequence[at].1));
        }
        sequence.chunk_by(|one, next| one.0 == next.0).all(|run| {
            (self.spacing != Spacing::Counting || number(tape[run[0].1.at]) == 0)
                && run.windows(2).all(|pair| follows(&pair[0].1, &pair[1].1))
        })
    }

    /// Makes the law hold of these fields together. Texts change length, so their edits are
    /// returned instead of being made.
    pub(super) fn impose(
        self,
        fields: &[usize],
        (layout, anatomy): (&Layout, &Anatomy),
        tape: &mut [Token],
        dice: &mut Dice,
    ) -> Vec<(Span, Vec<Token>)> {
        let mut sequence = self.walk.sequence(fields, layout, anatomy, tape);
        let mut edits = Vec::new();
        // Gaps leave room for another variable to fall between two keys.
        let gap = if self.spacing == Spacing::Strict && !dice.one_in(6) { 2 } else { 1 };
        let holds = self.holds(&sequence, anatomy, tape);
        if holds && (gap == 1 || matches!(self.walk, Walk::Heap | Walk::ArrayHeap)) {
            return edits;
        }
        if self.walk == Walk::Heap {
            let mut heights = vec![0; anatomy.nodes.len()];
            for node in 1..heights.len() {
                heights[node] = heights[anatomy.nodes[node].parent] + dice.between(1, 1 << 16);
            }
            sequence.arrange_by_key(|(_, cell)| heights[cell.node]);
        }
        if self.walk == Walk::ArrayHeap {
            let mut heights: Vec<(u64, _)> = Vec::new();
            for (at, entry) in sequence.into_iter().enumerate() {
                let above = heights.get(at.wrapping_sub(1) / 2).map_or(0, |(height, _)| *height);
                heights.push((above + 1 + dice.leaning_low(0, 1 << 16), entry));
            }
            heights.arrange_by_key(|(height, _)| *height);
            sequence = heights.into_iter().map(|(_, entry)| entry).collect_vec();
        }
        let field = &layout.fields[fields[0]];
        for run in sequence.chunk_by(|one, next| one.0 == next.0) {
            let mut cells: Vec<Cell> = run.iter().map(|(_, cell)| *cell).collect_vec();
            if self.descending {
                cells.reverse();
            }
            match field.kind {
                Kind::Text => edits.extend(self.order_texts(&cells, tape)),
                _ => self.order_numbers(&cells, (field, gap), tape, dice),
            }
        }
        edits
    }

    fn order_numbers(
        self,
        cells: &[Cell],
        (field, gap): (&Field, i128),
        tape: &mut [Token],
        dice: &mut Dice,
    ) {
        let mut values: Vec<i128> = cells.iter().map(|cell| number(tape[cell.at])).collect_vec();
        let any = values[dice.index(values.len())];
        values.arrange();
        match self.spacing {
            Spacing::Loose => {}
            Spacing::Equal => values.fill(any),
            Spacing::Counting => values = (0..values.len() as i128).collect_vec(),
            Spacing::Strict => {
                values[0] = values[0]
                    .max(field.low.saturating_add(gap - 1).min(values[0].saturating_add(1)));
                for index in 1..values.len() {
                    values[index] = values[index].max(values[index - 1].saturating_add(gap));
                }
                // A narrow type may have no room for the gaps.
                let top = field.top(values.len());
                let gap =
                    if top.saturating_sub(field.low) > 2 * values.len() as i128 { gap } else { 1 };
                let mut top = top - (gap - 1);
                for value in values.iter_mut().rev() {
                    *value = top.min(*value);
                    top = value.saturating_sub(gap);
                }
            }
        }
        cells.iter().zip(values).for_each(|(cell, value)| set_number(&mut tape[cell.at], value));
    }

    fn order_texts(self, cells: &[Cell], tape: &[Token]) -> Vec<(Span, Vec<Token>)> {
        let mut sorted = cells.to_vec();
        sorted.arrange_by(&|one, other| compare(tape, one, other));
        let mut texts: Vec<Vec<Token>> =
            sorted.iter().map(|cell| tape[cell.at..cell.end].to_vec()).collect_vec();
        for index in 1..texts.len() {
            let (earlier, own) = (&texts[index - 1], &texts[index]);
            if self.spacing == Spacing::Equal {
                texts[index] = earlier.clone();
            } else if self.spacing == Spacing::Strict && characters(own).le(characters(earlier)) {
                texts[index] = successor(earlier);
            }
        }
        cells.iter().map(|cell| cell.at..cell.end).zip(texts).collect_vec()
    }
}

/// A slightly later text.
fn successor(text: &[Token]) -> Vec<Token> {
    let end = text.len() - 1;
    match text[end - 1] {
        Token::Char(letter @ 0..25) => edited(text, &[(end - 1..end, &[Token::Char(letter + 1)])]),
        _ => edited(text, &[(end..end, &[Token::Char(0)])]),
    }
}

fn characters(text: &[Token]) -> impl Iterator<Item = char> {
    text.iter().filter_map(|token| token.character())
}

fn compare(tape: &[Token], one: &Cell, other: &Cell) -> std::cmp::Ordering {
    match tape[one.at] {
        Token::Open(..) => {
            characters(&tape[one.at..one.end]).cmp(characters(&tape[other.at..other.end]))
        }
        token => number(token).cmp(&number(tape[other.at])),
    }
}

impl Walk {
    pub(super) fn sequence(
        self,
        fields: &[usize],
        layout: &Layout,
        anatomy: &Anatomy,
        tape: &[Token],
    ) -> Sequence {
        let kind = layout.fields[fields[0]].kind;
        let mut counts = vec![0; anatomy.nodes.len()];
        let mut keyed = Vec::new();
        for cell in &anatomy.cells {
            let (node, nth) = (&anatomy.nodes[cell.node], counts[cell.node]);
            let is_ours = fields.contains(&cell.field);
            let counts_too =
                matches!(self, Walk::InorderByKind(_)) && layout.fields[cell.field].kind == kind;
            counts[cell.node] += usize::from(is_ours || counts_too);
            if !is_ours {
                continue;
            }
            let after_child = |nth| {
                anatomy
                    .children(cell.node)
                    .nth(nth)
                    .map_or(node.end - 1, |child| anatomy.nodes[child].end)
            };
            let key = match self {
                Walk::AsWritten | Walk::ArrayHeap | Walk::ByValue => 0,
                Walk::Preorder | Walk::Heap => node.at,
                Walk::Postorder => node.end,
                Walk::Inorder => after_child(nth),
                Walk::InorderByKind(stride) => after_child(nth / stride),
                Walk::EachList | Walk::ByValueInEachList => cell.list,
            };
            keyed.push((key, *cell));
        }
        match self {
            Walk::AsWritten | Walk::ArrayHeap => {}
            Walk::ByValue | Walk::ByValueInEachList => {
                keyed.arrange_by(&|one, other| {
                    one.0.cmp(&other.0).then_with(|| compare(tape, &one.1, &other.1))
                });
            }
            _ => keyed.arrange_by_key(|(key, _)| *key),
        }
        if !matches!(self, Walk::EachList | Walk::ByValueInEachList) {
            keyed.iter_mut().for_each(|(run, _)| *run = 0);
        }
        keyed
    }
}
