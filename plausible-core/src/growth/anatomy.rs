//! Reading one variable's tape as a tree of records whose fields hold scalars.
//!
//! Nothing is known of the type but what its tapes have shown, so every kind of space can be read.

use super::stock::Pool;
use crate::characters::{char_at, ordinal_of};
use crate::generator::Dice;
use crate::tape::{Group, Token};
use std::collections::BTreeMap;

/// Written code can make every choice look like a field of its own.
const MOST_FIELDS: usize = 96;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// With its width in bits.
    Int(u8),
    Char,
    Float,
    Text,
    /// A `bool`, or a variant with no fields.
    Tag,
}

/// One scalar field of one variant, wherever it occurs.
pub(super) struct Field {
    pub(super) kind: Kind,
    /// The extremes that it has been seen to take.
    pub(super) low: i128,
    pub(super) high: i128,
    /// What random draws have put in it.
    pub(super) samples: Pool<Vec<Token>>,
}

/// What the tapes of one variable have shown of its type.
#[derive(Default)]
pub(super) struct Layout {
    pub(super) fields: Vec<Field>,
    by_path: BTreeMap<u64, usize>,
    /// The labels of the parts that can hold a record, such as an `Option` of one.
    holders: Vec<u32>,
}

/// A record, a place where one is missing, or at index 0 the whole variable.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) at: usize,
    pub(super) end: usize,
    pub(super) parent: usize,
    /// The index after its last descendant.
    pub(super) after: usize,
    pub(super) is_record: bool,
    /// Whether it is a record that has fields.
    pub(super) is_full: bool,
    /// Of the lists and strings that it holds directly.
    pub(super) elements: i128,
    pub(super) characters: i128,
    pub(super) bytes: i128,
    /// Digests of the field that it stands in, and of its variant.
    pub(super) place: u64,
    pub(super) variant: u64,
}

/// One occurrence of a field.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) at: usize,
    pub(super) end: usize,
    pub(super) field: usize,
    pub(super) node: usize,
    /// Where the innermost list around it starts.
    pub(super) list: usize,
}

pub(super) struct Anatomy {
    /// In preorder.
    pub(super) nodes: Vec<Node>,
    /// In the order of the tape.
    pub(super) cells: Vec<Cell>,
}

/// An open group.
#[derive(Clone, Copy)]
struct Frame {
    group: Group,
    label: u32,
    at: usize,
    /// A digest of the way here from the enclosing record.
    path: u64,
    items: u64,
    node: usize,
    list: usize,
    nodes_before: usize,
    records_before: usize,
}

#[inline(always)]
pub(super) fn mix(digest: u64, word: u64) -> u64 {
    (digest.rotate_left(23) ^ word).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl Layout {
    pub(super) fn dissect(&mut self, tape: &[Token]) -> Anatomy {
        let whole = Node { end: tape.len(), ..Node::default() };
        let mut anatomy = Anatomy { nodes: vec![whole], cells: Vec::new() };
        let mut outer: Vec<Frame> = Vec::new();
        let mut frame = Frame {
            group: Group::Part,
            label: 0,
            at: 0,
            path: 0,
            items: 0,
            node: 0,
            list: 0,
            nodes_before: 1,
            records_before: 0,
        };
        let (mut records, mut at) = (0, 1);
        while at + 1 < tape.len() {
            let path = mix(frame.path, frame.items);
            frame.items += u64::from(!matches!(frame.group, Group::List));
            let mut end = at + 1;
            let kind = match tape[at] {
                Token::Int(_, bits) => Some(Kind::Int(bits)),
                Token::Char(_) => Some(Kind::Char),
                Token::Float(_) => Some(Kind::Float),
                Token::Variant(index, _) if self.picks_variant(tape, at, &frame) => {
                    frame.path = mix(path, index.into());
                    if matches!(frame.group, Group::Record) {
                        anatomy.nodes[frame.node].variant = frame.path;
                    }
                    None
                }
                Token::Variant(..) => Some(Kind::Tag),
                Token::Open(Group::Text, _) => {
                    let node = &mut anatomy.nodes[frame.node];
                    while let Token::Char(ordinal) = tape[end] {
                        node.characters += 1;
                        node.bytes += char_at(ordinal).len_utf8() as i128;
                        end += 1;
                    }
                    // A space that draws its own text may put anything between the brackets.
                    end = at + group_length(&tape[at..]);
                    Some(Kind::Text)
                }
                Token::Open(group, label) => {
                    outer.push(frame);
                    let nodes_before = anatomy.nodes.len();
                    frame = Frame {
                        group,
                        label,
                        at,
                        path,
                        items: 0,
                        nodes_before,
                        records_before: records,
                        ..frame
                    };
                    match group {
                        Group::Record => {
                            let variant = label.into();
                            let node =
                                Node { at, parent: frame.node, place: path, variant, ..whole };
                            anatomy.nodes.push(Node { is_record: true, ..node });
                            (frame.node, frame.path) = (nodes_before, variant);
                            records += 1;
                        }
                        Group::List => frame.list = at,
                        _ => {}
                    }
                    None
                }
                Token::Close => {
                    self.close(&mut anatomy, &frame, tape, at, records > frame.records_before);
                    frame = outer.pop().unwrap_or(frame);
                    None
                }
            };
            if let Some(kind) = kind
                && let Some(field) = self.field_at(path, kind)
            {
                anatomy.cells.push(Cell { at, end, field, node: frame.node, list: frame.list });
            }
            at = end;
        }
        anatomy.nodes[0].after = anatomy.nodes.len();
        anatomy
    }

    /// Whether this choice decides what else its group holds.
    fn picks_variant(&self, tape: &[Token], at: usize, frame: &Frame) -> bool {
        at == frame.at + 1
            && match frame.group {
                Group::Record => true,
                Group::Part if frame.at > 0 => {
                    !matches!(tape[at + 1], Token::Close) || self.holders.contains(&frame.label)
                }
                _ => false,
            }
    }

    fn close(
        &mut self,
        anatomy: &mut Anatomy,
        frame: &Frame,
        tape: &[Token],
        at: usize,
        held: bool,
    ) {
        let after = anatomy.nodes.len();
        match frame.group {
            Group::Record => {
                let node = &mut anatomy.nodes[frame.node];
                let is_bare = matches!(tape[frame.at + 1..at], [] | [Token::Variant(..)]);
                (node.end, node.after, node.is_full) = (at + 1, after, !is_bare);
            }
            Group::Element if !held => anatomy.nodes[frame.node].elements += 1,
            Group::Part if frame.label != 0 => match self.holders.contains(&frame.label) {
                false if held => self.holders.push(frame.label),
                true if after == frame.nodes_before => anatomy.nodes.push(Node {
                    at: frame.at,
                    end: at + 1,
                    parent: frame.node,
                    after: after + 1,
                    place: frame.path,
                    ..Node::default()
                }),
                _ => {}
            },
            _ => {}
        }
    }

    fn field_at(&mut self, path: u64, kind: Kind) -> Option<usize> {
        match self.by_path.get(&path) {
            Some(&field) => (self.fields[field].kind == kind).then_some(field),
            None if self.fields.len() == MOST_FIELDS => None,
            None => {
                self.by_path.insert(path, self.fields.len());
                let samples = Pool::default();
                self.fields.push(Field { kind, low: i128::MAX, high: i128::MIN, samples });
                Some(self.fields.len() - 1)
            }
        }
    }

    /// Learns what a random draw puts in each field.
    pub(super) fn sample(&mut self, tape: &[Token], dice: &mut Dice) {
        let cells = self.dissect(tape).cells;
        for cell in &cells {
            let (field, value) = (&mut self.fields[cell.field], number(tape[cell.at]));
            (field.low, field.high) = (field.low.min(value), field.high.max(value));
            // One large draw must not crowd out the styles of all the others.
            if field.samples.is_empty() || dice.index(cells.len()) < 8 {
                field.samples.add(tape[cell.at..cell.end].to_vec(), dice);
            }
        }
    }
}

impl Anatomy {
    /// The indices of a node's children, missing ones included.
    pub(super) fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let (mut next, after) = (node + 1, self.nodes[node].after);
        std::iter::from_fn(move || {
            let child = (next < after).then_some(next)?;
            next = self.nodes[child].after;
            Some(child)
        })
    }
}

/// How many tokens the group that starts here takes.
fn group_length(tape: &[Token]) -> usize {
    let mut open = 0;
    let last = tape.iter().position(|token| {
        open +=
            i32::from(matches!(token, Token::Open(..))) - i32::from(matches!(token, Token::Close));
        open == 0
    });
    last.map_or(tape.len(), |last| last + 1)
}

/// Flips a float's bits so that they ascend as its values do, and back.
fn ascending(bits: i64) -> i64 {
    bits ^ ((bits >> 63) & i64::MAX)
}

/// A scalar as a number that orders as it does.
#[inline]
pub(super) fn number(token: Token) -> i128 {
    match token {
        Token::Int(value, _) => value,
        Token::Variant(index, _) => index.into(),
        Token::Char(ordinal) => u32::from(char_at(ordinal)).into(),
        Token::Float(bits) => ascending(bits as i64).into(),
        Token::Open(..) | Token::Close => 0,
    }
}

/// The reverse of [`number`], as nearly as the token allows.
#[inline]
pub(super) fn set_number(token: &mut Token, number: i128) {
    match token {
        Token::Int(value, _) => *value = number,
        Token::Variant(index, count) => {
            *index = number.clamp(0, i128::from(*count).max(1) - 1) as u32
        }
        Token::Char(ordinal) => {
            let character = u32::try_from(number).ok().and_then(char::from_u32);
            *ordinal = character.map_or(*ordinal, ordinal_of);
        }
        Token::Float(bits) => *bits = ascending(number as i64) as u64,
        Token::Open(..) | Token::Close => {}
    }
}
