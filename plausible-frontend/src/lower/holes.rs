//! A `&mut` to some depth of a tree, which no fixed path leads to.
//!
//! The tree is then kept as a function with a hole for the part that is borrowed, and the pointer
//! leads into the hole. Any other use of the tree fills the hole with what it then holds. A change through
//! an earlier `&mut` to another part leaves it filled, and its pointer is not read after that.

use super::values::{Step, Tag, Value};
use super::{Lowering, Run, unread};
use plausible_lean::CollectVec;
use plausible_prover::kernel::{Op, Term};

/// The tag of a tree with a hole. Its fields are the arguments of `function`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Hole {
    id: usize,
    pub(super) function: usize,
    /// Which of them is the borrowed part.
    pub(super) position: usize,
}

#[derive(Default)]
pub(super) struct Holes {
    count: usize,
    /// Those that may have been filled while their pointer was alive.
    closed: Vec<Hole>,
}

impl Value {
    fn add_holes(&self, found: &mut Vec<Hole>) {
        match self {
            Value::Parts(parts) => {
                if let Tag::Hole(hole) = parts.0 {
                    found.push(hole);
                }
                parts.1.iter().for_each(|field| field.add_holes(found));
            }
            Value::Choice(_, sides) => sides.iter().for_each(|side| side.add_holes(found)),
            _ => {}
        }
    }
}

impl Lowering {
    pub(super) fn new_hole(&mut self, function: usize, position: usize) -> Hole {
        self.holes.count += 1;
        Hole { id: self.holes.count, function, position }
    }

    fn holes_in(&self, value: &Value) -> Vec<Hole> {
        let mut found = Vec::new();
        if self.holes.count > 0 {
            value.add_holes(&mut found);
        }
        found
    }

    pub(super) fn holds_hole(&self, value: &Value) -> bool {
        !self.holes_in(value).is_empty()
    }

    /// For a value that becomes a term although the user's code has not used all of it.
    pub(super) fn close_holes(&mut self, value: &Value) {
        self.holes.closed.extend(self.holes_in(value));
    }

    /// The fields of `value`, if it has this hole. Where it has not, the pointer is not used.
    pub(super) fn around_hole(&self, value: &Value, hole: Hole) -> Run<Option<Vec<Value>>> {
        match value {
            _ if self.holes.closed.contains(&hole) => {
                unread("changing a value while a `&mut` deep into it is alive")
            }
            Value::Parts(parts) if parts.0 == Tag::Hole(hole) => Ok(Some(parts.1.clone())),
            _ => Ok(None),
        }
    }

    /// Puts the tree at `place`, with `part` in its hole, and returns the pointer to that.
    pub(super) fn lend_hole(
        &mut self,
        place: &Value,
        hole: Hole,
        arguments: &[Term],
        part: Value,
    ) -> Run<Value> {
        let mut fields: Vec<Value> = arguments.iter().copied().map(Value::Term).collect_vec();
        fields[hole.position] = part;
        self.assign(place, &Value::parts(Tag::Hole(hole), fields))?;
        Ok(place.then(&Step::Into(hole)))
    }

    pub(super) fn filled(&mut self, hole: Hole, fields: &[Value]) -> Run<Term> {
        let sorts = self.problem.program.functions[hole.function].parameters.clone();
        let each = fields.iter().zip(sorts).map(|(field, sort)| self.term_at(field, Some(sort)));
        let arguments = each.try_collect_vec()?;
        Ok(self.problem.program.call(hole.function, &arguments))
    }

    /// The hole that `variable` is in this call.
    pub(super) fn hole_in(&mut self, call: Term, variable: Term) -> Run<(Hole, Vec<Term>)> {
        let node = self.problem.program.node(call).clone();
        match (&node.op, node.args.iter().position(|&argument| argument == variable)) {
            (&Op::Call(function), Some(position)) => {
                Ok((self.new_hole(function, position), node.args.to_vec()))
            }
            _ => unread("this `&mut` that a loop moves along"),
        }
    }
}
