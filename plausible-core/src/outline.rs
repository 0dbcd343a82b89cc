//! A tape together with its brackets, and the edits that shrinking and growth are made of.

use crate::tape::{Group, Token};
use plausible_lean::{Arrange, CollectVec};
use std::ops::Range;

/// A token, or a group from its opening to its close.
pub(crate) type Span = Range<usize>;

/// The tape with these disjoint spans replaced.
pub(crate) fn edited(tape: &[Token], edits: &[(Span, &[Token])]) -> Vec<Token> {
    let mut edits = edits.to_vec();
    edits.arrange_by_key(|(span, _)| (span.start, span.end));
    let (mut new, mut copied) = (Vec::with_capacity(tape.len()), 0);
    for (span, replacement) in edits {
        new.extend_from_slice(&tape[copied..span.start]);
        new.extend_from_slice(replacement);
        copied = span.end;
    }
    new.extend_from_slice(&tape[copied..]);
    new
}

pub(crate) struct Outline {
    pub(crate) tape: Vec<Token>,
    /// Where the span that starts at each position ends.
    ends: Box<[usize]>,
}

impl Outline {
    pub(crate) fn new(tape: Vec<Token>) -> Outline {
        let (mut ends, mut open) = (vec![0; tape.len()].into_boxed_slice(), Vec::new());
        for (at, token) in tape.iter().enumerate() {
            ends[at] = at + 1;
            match token {
                Token::Open(..) => open.push(at),
                Token::Close => ends[open.pop().expect("a recorded tape is balanced")] = at + 1,
                _ => {}
            }
        }
        Outline { tape, ends }
    }

    pub(crate) fn span(&self, at: usize) -> Span {
        at..self.ends[at]
    }

    /// The tokens between a group's brackets.
    pub(crate) fn inside(&self, at: usize) -> Span {
        at + 1..self.ends[at] - 1
    }

    pub(crate) fn group(&self, at: usize) -> Option<Group> {
        if let Token::Open(group, _) = self.tape[at] { Some(group) } else { None }
    }

    /// The spans directly inside a group.
    pub(crate) fn items(&self, at: usize) -> Vec<Span> {
        let inside = self.inside(at);
        let starts =
            std::iter::successors(Some(inside.start), |&item| self.ends.get(item).copied());
        starts.take_while(|&item| item < inside.end).map(|item| self.span(item)).collect_vec()
    }

    /// The outermost groups inside this one that could take its place.
    pub(crate) fn heirs(&self, at: usize) -> Vec<usize> {
        let (mut heirs, inside) = (Vec::new(), self.inside(at));
        let mut next = inside.start;
        while next < inside.end {
            if self.tape[next] == self.tape[at] {
                heirs.push(next);
                next = self.ends[next];
            } else {
                next += 1;
            }
        }
        heirs
    }

    pub(crate) fn positions(&self, wanted: impl Fn(Token) -> bool) -> Vec<usize> {
        (0..self.tape.len()).filter(|&at| wanted(self.tape[at])).collect_vec()
    }

    pub(crate) fn integers(&self) -> Vec<(usize, i128)> {
        let value = |(at, token): (usize, &Token)| {
            if let Token::Int(value, _) = token { Some((at, *value)) } else { None }
        };
        self.tape.iter().enumerate().filter_map(value).collect_vec()
    }

    pub(crate) fn edited(&self, edits: &[(Span, &[Token])]) -> Vec<Token> {
        edited(&self.tape, edits)
    }

    pub(crate) fn without(&self, span: Span) -> Vec<Token> {
        self.edited(&[(span, &[])])
    }

    pub(crate) fn hoisted(&self, at: usize, heir: usize) -> Vec<Token> {
        self.edited(&[(self.span(at), &self.tape[self.span(heir)])])
    }

    /// The tape with the integers or characters at these positions changed.
    pub(crate) fn with_values(
        &self,
        values: impl IntoIterator<Item = (usize, i128)>,
    ) -> Vec<Token> {
        let mut tape = self.tape.clone();
        for (at, value) in values {
            match &mut tape[at] {
                Token::Int(own, _) => *own = value,
                Token::Char(own) => *own = value.unsigned_abs() as u32,
                _ => {}
            }
        }
        tape
    }

    /// Every way to lose a record by one deletion or one hoist, as the spans that go.
    pub(crate) fn reductions(&self) -> Vec<[Span; 2]> {
        let mut all = Vec::new();
        for at in 0..self.tape.len() {
            let span = self.span(at);
            match self.group(at) {
                Some(Group::Element) => all.push([span.clone(), span.end..span.end]),
                Some(Group::Record | Group::Part) => {
                    let heirs = self.heirs(at).into_iter().map(|heir| self.span(heir));
                    all.extend(heirs.map(|heir| [span.start..heir.start, heir.end..span.end]));
                    if self.inside(at).any(|inner| self.group(inner) == Some(Group::Record)) {
                        all.push([self.inside(at), span.end..span.end]);
                    }
                }
                _ => {}
            }
        }
        all
    }
}
