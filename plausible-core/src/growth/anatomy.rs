//! One variable's tape as a tree of records whose fields hold scalars.

use crate::characters::{char_at, ordinal_of};
use crate::tape::Token;

/// A record, a place where one is missing, or at index 0 the whole variable.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) at: usize,
    pub(super) end: usize,
    pub(super) parent: usize,
    /// The index after its last descendant.
    pub(super) after: usize,
    /// How many siblings come before it, and how many records lie above it and on its longest way down.
    pub(super) nth: usize,
    pub(super) level: usize,
    pub(super) height: usize,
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
    /// How many elements come before its own in that list, if the list is its record's.
    pub(super) nth: usize,
}

pub(super) struct Anatomy {
    /// In preorder.
    pub(super) nodes: Vec<Node>,
    /// In the order of the tape.
    pub(super) cells: Vec<Cell>,
}

#[inline(always)]
pub(super) fn mix(digest: u64, word: u64) -> u64 {
    (digest.rotate_left(23) ^ word).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl Anatomy {
    pub(super) fn place_nodes(&mut self) {
        let nodes = &mut self.nodes[..];
        for index in 1..nodes.len() {
            let Node { parent, after, nth, .. } = nodes[index];
            nodes[index].level = nodes[parent].level + 1;
            if after < nodes[parent].after {
                nodes[after].nth = nth + 1;
            }
        }
        for index in (1..nodes.len()).rev() {
            let Node { parent, height, is_record, .. } = nodes[index];
            if is_record && height >= nodes[parent].height {
                nodes[parent].height = height + 1;
            }
        }
    }

    /// Whether some record that has the field has children too.
    pub(super) fn is_inner(&self, field: usize) -> bool {
        self.nodes.len() > 2
            && self.cells.iter().any(|cell| cell.field == field && self.nodes[cell.node].height > 0)
    }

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
