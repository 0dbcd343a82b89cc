//! Strings. A concatenation nests to the right, has no empty part, and has its literals joined.

use crate::{Op, Program, Sort, Term, TextOp};

/// Literals are joined only up to this many bytes, or doubling would exhaust the memory.
const LONGEST_JOINED: usize = 1 << 12;

/// The character with this code, or U+FFFD if there is none.
pub(crate) fn character(code: i128) -> char {
    u32::try_from(code).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

impl Program {
    pub(crate) fn ask(&mut self, question: TextOp, args: &[Term], sort: Sort) -> Term {
        let first = self.node(args[0]).clone();
        match (question, &first.op, self.as_int(args[0])) {
            (TextOp::Bytes, Op::Text(text), _) => self.int(text.len() as i128),
            (TextOp::Chars, Op::Text(text), _) => self.int(text.chars().count() as i128),
            (TextOp::Chars, Op::Ask(TextOp::OfChar), _) => self.int(1),
            (TextOp::Bytes | TextOp::Chars, Op::Ask(TextOp::Concat), _) => {
                let parts = [0, 1].map(|side| (self.ask(question, &[first.args[side]], sort), 1));
                self.sum(0, &parts)
            }
            (TextOp::OfChar, _, Some(code)) => self.text(&character(code).to_string()),
            (TextOp::Concat, ..) => self.concat(args[0], args[1]),
            _ => self.intern(Op::Ask(question), args, sort),
        }
    }

    fn text(&mut self, text: &str) -> Term {
        self.intern(Op::Text(text.into()), &[], Sort::Text)
    }

    fn concat(&mut self, a: Term, b: Term) -> Term {
        let (left, right) = (self.node(a).clone(), self.node(b).clone());
        let (next, rest) = match right.op {
            Op::Ask(TextOp::Concat) => (right.args[0], Some(right.args[1])),
            _ => (b, None),
        };
        match (&left.op, &self.node(next).clone().op) {
            (Op::Text(text), _) if text.is_empty() => b,
            (_, Op::Text(text)) if text.is_empty() => a,
            (Op::Ask(TextOp::Concat), _) => {
                let tail = self.concat(left.args[1], b);
                self.concat(left.args[0], tail)
            }
            (Op::Text(one), Op::Text(other)) if one.len() + other.len() <= LONGEST_JOINED => {
                let joined = self.text(&format!("{one}{other}"));
                rest.map_or(joined, |rest| self.concat(joined, rest))
            }
            _ => self.intern(Op::Ask(TextOp::Concat), &[a, b], Sort::Text),
        }
    }
}
