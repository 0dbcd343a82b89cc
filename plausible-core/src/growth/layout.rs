//! Learning a variable's type from its tapes, and reading a tape by it.
//!
//! Nothing is known of the type but what its tapes have shown, so every kind of space can be read.

use super::anatomy::{Anatomy, Cell, Node, mix, number};
use super::stock::Pool;
use crate::characters::char_at;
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

impl Kind {
    pub(super) fn is_number(self) -> bool {
        matches!(self, Kind::Int(_) | Kind::Char | Kind::Float)
    }
}

/// One scalar field of one variant, wherever it occurs.
pub(super) struct Field {
    pub(super) kind: Kind,
    /// How many items come before it in its group.
    pub(super) item: u64,
    /// The extremes that it has been seen to take.
    pub(super) low: i128,
    pub(super) high: i128,
    /// What random draws have put in it.
    pub(super) samples: Pool<Vec<Token>>,
    /// Whether it takes only a few values in valid cases, as a colour or a rank does.
    pub(super) is_mark: bool,
    /// The least and the greatest place at which random draws have ended a list of it.
    lengths: (usize, usize),
}

impl Field {
    /// Whether its lists are arrays, so that each place in one may mean something else.
    pub(super) fn is_arrayed(&self) -> bool {
        self.lengths.0 == self.lengths.1
    }

    /// The greatest value to give it, if this many have to differ.
    pub(super) fn top(&self, count: usize) -> i128 {
        self.high.max(self.low.saturating_add(count as i128 - 1))
    }
}

/// What the tapes of one variable have shown of its type.
#[derive(Default)]
pub(super) struct Layout {
    pub(super) fields: Vec<Field>,
    by_path: BTreeMap<u64, usize>,
    /// The labels of the parts that can hold a record, such as an `Option` of one.
    holders: Vec<u32>,
    /// The label of each record that begins with a choice of two, and digests of what follows each.
    twofold: Vec<(u32, [u64; 2])>,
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
    /// How many elements of that list come before it.
    nth: usize,
    nodes_before: usize,
    records_before: usize,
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
            nth: 0,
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
                    outer.push(Frame {
                        nth: frame.nth + usize::from(group == Group::Element),
                        ..frame
                    });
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
                            frame.nth = 0;
                            records += 1;
                        }
                        Group::List => (frame.list, frame.nth) = (at, 0),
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
                && let Some(field) = self.field_at(path, kind, frame.items)
            {
                let Frame { node, list, nth, .. } = frame;
                anatomy.cells.push(Cell { at, end, field, node, list, nth });
            }
            at = end;
        }
        anatomy.nodes[0].after = anatomy.nodes.len();
        anatomy.place_nodes();
        anatomy
    }

    /// Whether this choice decides what else its group holds.
    fn picks_variant(&self, tape: &[Token], at: usize, frame: &Frame) -> bool {
        at == frame.at + 1
            && match frame.group {
                // A struct that begins with a `bool` has the same fields after either.
                Group::Record => !self
                    .twofold
                    .iter()
                    .any(|&(label, [one, other])| label == frame.label && one == other),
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

    fn field_at(&mut self, path: u64, kind: Kind, item: u64) -> Option<usize> {
        // An edit that changes a variant leaves scalars of the wrong kinds in it until it is drawn.
        let path = mix(
            path,
            match kind {
                Kind::Int(bits) => bits.into(),
                Kind::Char => 1,
                Kind::Float => 2,
                Kind::Text => 3,
                Kind::Tag => 4,
            },
        );
        match self.by_path.get(&path) {
            Some(&field) => Some(field),
            None if self.fields.len() == MOST_FIELDS => None,
            None => {
                self.by_path.insert(path, self.fields.len());
                let (samples, is_mark) =
                    (Pool::default(), matches!(kind, Kind::Int(_) | Kind::Tag));
                self.fields.push(Field {
                    kind,
                    item,
                    low: i128::MAX,
                    high: i128::MIN,
                    samples,
                    is_mark,
                    lengths: (usize::MAX, 0),
                });
                Some(self.fields.len() - 1)
            }
        }
    }

    fn note_fields(&mut self, label: u32, index: usize, rest: &[Token]) {
        let known = self.twofold.iter().position(|own| own.0 == label).unwrap_or_else(|| {
            self.twofold.push((label, [0, 1]));
            self.twofold.len() - 1
        });
        let digest = &mut self.twofold[known].1[index];
        if *digest == index as u64 {
            *digest = sorts_of_items(rest);
        }
    }

    /// Learns what a random draw puts in each field.
    pub(super) fn sample(&mut self, tape: &[Token], dice: &mut Dice) {
        for at in 0..tape.len() {
            if let [Token::Open(Group::Record, label), Token::Variant(index, 2), ..] = tape[at..] {
                self.note_fields(label, index as usize, &tape[at + 2..]);
            }
        }
        let cells = self.dissect(tape).cells;
        for (index, cell) in cells.iter().enumerate() {
            let (field, value) = (&mut self.fields[cell.field], number(tape[cell.at]));
            let is_next = |next: &Cell| {
                (next.field, next.list, next.node) == (cell.field, cell.list, cell.node)
            };
            if !cells[index + 1..].iter().take(8).any(is_next) {
                field.lengths = (field.lengths.0.min(cell.nth), field.lengths.1.max(cell.nth));
            }
            (field.low, field.high) = (field.low.min(value), field.high.max(value));
            // One large draw must not crowd out the styles of all the others.
            if field.samples.is_empty() || dice.index(cells.len()) < 8 {
                field.samples.add(tape[cell.at..cell.end].to_vec(), dice);
            }
        }
    }
}

/// A digest of the sorts of the items from here to the end of their group.
pub(super) fn sorts_of_items(mut rest: &[Token]) -> u64 {
    let mut digest = 2;
    while let Some(&token) = rest.first().filter(|&&token| token != Token::Close) {
        let sort = match token {
            Token::Open(_, label) => label,
            Token::Int(_, bits) => bits.into(),
            _ => 1,
        };
        (digest, rest) = (mix(digest, sort.into()), &rest[group_length(rest)..]);
    }
    digest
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
