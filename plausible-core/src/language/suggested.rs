//! Writing a suggested value as the choices that draw it.

use crate::Gen;
use crate::characters::ordinal_of;
use crate::fields::gapless;
use crate::generator::Fill;
use crate::graph::{Filling, Graph, Kind, Node, Place};
use crate::space::Plain;
use crate::tape::{Group, Token};
use plausible_lean::CollectVec;
use std::any::type_name;

/// Nothing, if the value is not of the type or breaks a field's own bound.
pub(super) fn transcribe(graph: &Graph, value: &Plain) -> Option<Vec<Token>> {
    let mut tape = Vec::new();
    write(&mut tape, graph.root(), value)?;
    Some(tape)
}

fn write(tape: &mut Vec<Token>, at: Place<'_>, value: &Plain) -> Option<()> {
    let node = at.node;
    match (node.kind, *value) {
        (Kind::Leaf, _) => return write_leaf(tape, node, value),
        (Kind::Product, Plain::Any) => {
            return (0..node.parts.len()).try_for_each(|index| write(tape, at.part(index), value));
        }
        (Kind::Product, Plain::Variant(0, parts) | Plain::List(parts)) => {
            return write_parts(tape, at, parts);
        }
        // A reader takes whatever a group lacks to be simplest.
        (Kind::Sum { .. }, Plain::Any) => tape.push(Token::Open(node.group(), 0)),
        (Kind::List, Plain::Any) => tape.push(Token::Open(Group::List, 0)),
        (Kind::Sum { .. }, Plain::Variant(index, fields)) if index < node.parts.len() => {
            tape.push(Token::Open(node.group(), 0));
            tape.extend((node.parts.len() > 1).then_some(Token::Variant(index as u32, 0)));
            write_parts(tape, at.part(index), fields)?;
        }
        (Kind::List, Plain::List(elements) | Plain::Variant(0, elements)) => {
            has_length(node, elements.len())?;
            let entry = at.part(0);
            tape.push(Token::Open(Group::List, 0));
            for element in elements {
                tape.push(Token::Open(Group::Element, 0));
                write(
                    tape,
                    if entry.node.parts.len() == 1 { entry.part(0) } else { entry },
                    element,
                )?;
                tape.push(Token::Close);
            }
        }
        _ => return None,
    }
    tape.push(Token::Close);
    Some(())
}

fn write_parts(tape: &mut Vec<Token>, at: Place<'_>, parts: &[Plain]) -> Option<()> {
    (parts.len() == at.node.parts.len()).then_some(())?;
    parts.iter().enumerate().try_for_each(|(index, part)| write(tape, at.part(index), part))
}

fn has_length(node: &Node, length: usize) -> Option<()> {
    (node.lengths.0..=node.lengths.1).contains(&length).then_some(())
}

fn write_leaf(tape: &mut Vec<Token>, node: &Node, value: &Plain) -> Option<()> {
    match (node.filling, *value) {
        (Filling::Given, _) => {}
        (Filling::Opaque, _) => tape.extend(Group::Part.around(&[])),
        (Filling::Text, Plain::Any) => tape.extend(Group::Text.around(&[])),
        (Filling::Text, Plain::Text(text)) => {
            let characters = text.chars().map(|c| Token::Char(ordinal_of(c))).collect_vec();
            has_length(node, characters.len())?;
            tape.extend(Group::Text.around(&characters));
        }
        (Filling::Scalar(_), Plain::Bool(truth)) => tape.push(Token::Variant(truth.into(), 0)),
        (Filling::Scalar(draw), Plain::Int(number)) => tape.extend(number_at(node, draw, number)?),
        (Filling::Scalar(_), Plain::Any) if is_char(node) && node.stated.is_some() => {
            tape.push(Token::Int(0, 0));
        }
        (Filling::Scalar(_), Plain::Any) if is_narrow(node) => tape.push(Token::Int(0, 0)),
        (Filling::Scalar(draw), _) => tape.extend(Gen::choices_of(Fill::Simplest, &draw)),
        _ => return None,
    }
    Some(())
}

fn is_char(node: &Node) -> bool {
    node.name == type_name::<char>()
}

/// Whether it is a field of integers whose `range` fits one token.
fn is_narrow(node: &Node) -> bool {
    node.stated.is_some_and(|(_, high)| high < i128::MAX)
}

fn number_at(node: &Node, draw: fn(&mut Gen), number: i128) -> Option<Vec<Token>> {
    if is_char(node) {
        let character = char::from_u32(number.try_into().ok()?)?;
        // A character with a `range` is drawn as a number.
        return Some(vec![match node.stated {
            Some(_) => Token::Int(gapless(character).into(), 0),
            None => Token::Char(ordinal_of(character)),
        }]);
    }
    if node.stated.is_some_and(|(low, high)| number < low || number > high) {
        return None;
    }
    let [lowest, highest] = [Fill::Lowest, Fill::Highest].map(|fill| Gen::choices_of(fill, &draw));
    match (&lowest[..], &highest[..]) {
        _ if is_narrow(node) => Some(vec![Token::Int(number, 0)]),
        (&[Token::Int(low, _)], &[Token::Int(high, _)]) => {
            (low..=high).contains(&number).then(|| vec![Token::Int(number, 0)])
        }
        // A `u128` is its half and its last bit.
        _ => (number >= 0).then(|| vec![Token::Int(number / 2, 0), Token::Int(number % 2, 0)]),
    }
}
