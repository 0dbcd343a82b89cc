//! Structures whose parts refer to each other by a name, a number or a digest.

use super::{Structure, has};
use plausible::{Arbitrary, Tree, check};
use std::collections::BTreeMap;

/// A trie with no dead branch, in which each node counts its words.
#[derive(Debug, Clone, Arbitrary, Tree)]
struct Trie {
    is_word: bool,
    words: usize,
    next: BTreeMap<char, Trie>,
}

impl Trie {
    fn is_valid(&self) -> bool {
        self.next.values().all(|node| node.is_valid() && node.words > 0)
            && self.words
                == usize::from(self.is_word)
                    + self.next.values().map(|node| node.words).sum::<usize>()
    }

    fn recount(&self, level: usize) -> usize {
        let is_passed = has("trie: a deep fork is no word") && level >= 3 && self.next.len() > 1;
        let reach =
            if has("trie: three branches below the root") && level > 0 { 3 } else { usize::MAX };
        usize::from(self.is_word && !is_passed)
            + self.next.values().take(reach).map(|node| node.recount(level + 1)).sum::<usize>()
    }
}

/// A reduced, ordered decision diagram.
#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Diagram {
    Constant(bool),
    Test { variable: u8, no: Box<Diagram>, yes: Box<Diagram> },
}

impl Diagram {
    fn is_valid(&self, above: Option<u8>) -> bool {
        let Diagram::Test { variable, no, yes } = self else { return true };
        let own = Some(*variable);
        above < own && no != yes && no.is_valid(own) && yes.is_valid(own)
    }

    fn given(&self, fixed: u8, level: usize) -> Diagram {
        let Diagram::Test { variable, no, yes } = self else { return self.clone() };
        let [no, yes] = [no, yes].map(|side| Box::new(side.given(fixed, level + 1)));
        let is_kept = (has("diagram: keeps a deep idle test") && level >= 3)
            || (has("diagram: merges only constants") && matches!(*no, Diagram::Test { .. }));
        if *variable == fixed || (no == yes && !is_kept) {
            return *yes;
        }
        Diagram::Test { variable: *variable, no, yes }
    }
}

/// A tree of parities, as a Merkle tree is one of hashes.
#[derive(Debug, Clone, Arbitrary, Tree)]
enum Parity {
    Block(u32),
    Pair(u32, Box<Parity>, Box<Parity>),
}

impl Parity {
    fn checked(&self) -> Option<u32> {
        match self {
            Parity::Block(word) => Some(*word),
            Parity::Pair(own, a, b) => Some(a.checked()? ^ b.checked()?).filter(|word| word == own),
        }
    }

    fn recomputed(&self, level: usize) -> u32 {
        match self {
            Parity::Block(word) => *word,
            Parity::Pair(_, a, b) => match [a, b].map(|side| side.recomputed(level + 1)) {
                [a, b] if has("parity: a deep or") && level >= 3 && a != b => a | b,
                [a, b] if has("parity: loses high bits") && level >= 2 => a ^ (b & 0xFFFF),
                [a, b] => a ^ b,
            },
        }
    }
}

/// A text as pieces of two buffers.
#[derive(Debug, Clone, Arbitrary)]
struct Table {
    original: Vec<u8>,
    added: Vec<u8>,
    pieces: Vec<Piece>,
    len: usize,
}

#[derive(Debug, Clone, Copy, Arbitrary)]
struct Piece {
    is_added: bool,
    start: usize,
    len: usize,
}

impl Table {
    fn text(&self, pieces: &[Piece]) -> Option<Vec<u8>> {
        let of = |piece: &Piece| {
            let buffer = if piece.is_added { &self.added } else { &self.original };
            buffer.get(piece.start..)?.get(..piece.len).filter(|bytes| !bytes.is_empty())
        };
        Some(pieces.iter().map(of).collect::<Option<Vec<_>>>()?.concat())
    }

    fn is_valid(&self) -> bool {
        self.text(&self.pieces).is_some_and(|text| text.len() == self.len)
    }

    fn merged(&self) -> Vec<Piece> {
        let mut merged: Vec<Piece> = Vec::new();
        for (at, piece) in self.pieces.iter().enumerate() {
            let is_blind = has("pieces: merges across buffers late") && at >= 3;
            let slack = usize::from(has("pieces: merges long ones over a gap") && piece.len > 2);
            match merged.last_mut() {
                Some(last)
                    if (last.is_added == piece.is_added || is_blind)
                        && last.start + last.len + slack == piece.start =>
                {
                    last.len += piece.len
                }
                _ => merged.push(*piece),
            }
        }
        merged
    }
}

/// A union-find forest: ranks rise toward a root, which is its own parent.
fn is_forest(sets: &[(usize, u8)]) -> bool {
    sets.iter().enumerate().all(|(at, &(parent, rank))| {
        parent == at || sets.get(parent).is_some_and(|above| above.1 > rank)
    })
}

fn root(sets: &[(usize, u8)], mut at: usize, is_faulty: bool) -> usize {
    for steps in 0.. {
        let is_tired = (has("sets: takes three steps") && steps == 3)
            || (has("sets: never turns back twice") && steps == 2 && sets[at].0 < at);
        if sets[at].0 == at || (is_faulty && is_tired) {
            break;
        }
        at = sets[at].0;
    }
    at
}

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Value {
    Number(i8),
    Truth(bool),
    Variable(u8),
    Sum(Box<Value>, Box<Value>),
    Same(Box<Value>, Box<Value>),
}

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Statement {
    Declare(u8, Value),
    Assign(u8, Value),
    While(Value, Vec<Statement>),
    Block(Vec<Statement>),
}

/// Each variable in scope, with whether it is a number.
type Scope = Vec<(u8, bool)>;

fn is_number(value: &Value, scope: &Scope) -> Option<bool> {
    match value {
        Value::Number(_) => Some(true),
        Value::Truth(_) => Some(false),
        Value::Variable(name) => scope.iter().rfind(|own| own.0 == *name).map(|own| own.1),
        Value::Sum(a, b) => (is_number(a, scope)? && is_number(b, scope)?).then_some(true),
        Value::Same(a, b) => (is_number(a, scope)? == is_number(b, scope)?).then_some(false),
    }
}

fn checked(block: &[Statement], scope: &mut Scope, is_faulty: bool) -> Option<()> {
    for statement in block {
        let outer = scope.len();
        match statement {
            Statement::Declare(name, value) => {
                let is_early = is_faulty && has("scopes: a name is bound in its own value");
                let early = [&scope[..], &[(*name, false)]].concat();
                let own = is_number(value, if is_early { &early } else { scope })?;
                scope.push((*name, own));
            }
            Statement::Assign(name, value) => {
                let own = is_number(&Value::Variable(*name), scope)?;
                (own == is_number(value, scope)?).then_some(())?
            }
            Statement::While(test, body) => {
                (!is_number(test, scope)?).then_some(())?;
                checked(body, scope, is_faulty)?;
                if !(is_faulty && has("scopes: a loop leaks its names")) {
                    scope.truncate(outer);
                }
            }
            Statement::Block(body) => {
                checked(body, scope, is_faulty)?;
                scope.truncate(outer);
            }
        }
    }
    Some(())
}

pub fn all() -> Vec<Structure> {
    vec![
        Structure {
            name: "trie with counts",
            bugs: &["trie: a deep fork is no word", "trie: three branches below the root"],
            claim: |seed| check!(for t in L[Trie], assuming t.is_valid(), t.recount(0) == t.words; seed = seed),
        },
        Structure {
            name: "decision diagram",
            bugs: &["diagram: keeps a deep idle test", "diagram: merges only constants"],
            claim: |seed| check!(for d in L[Diagram], for v in L[u8], assuming d.is_valid(None), d.given(v, 0).is_valid(None); seed = seed),
        },
        Structure {
            name: "parity tree",
            bugs: &["parity: a deep or", "parity: loses high bits"],
            claim: |seed| check!(for t in L[Parity], assuming t.checked().is_some(), Some(t.recomputed(0)) == t.checked(); seed = seed),
        },
        Structure {
            name: "piece table",
            bugs: &["pieces: merges across buffers late", "pieces: merges long ones over a gap"],
            claim: |seed| check!(for t in L[Table], assuming t.is_valid(), t.text(&t.merged()) == t.text(&t.pieces); seed = seed),
        },
        Structure {
            name: "union-find",
            bugs: &["sets: takes three steps", "sets: never turns back twice"],
            claim: |seed| {
                check!(for sets in L[Vec<(usize, u8)>], assuming is_forest(sets),
                    (0..sets.len()).all(|at| root(sets, at, true) == root(sets, at, false)); seed = seed)
            },
        },
        Structure {
            name: "statements with scopes",
            bugs: &["scopes: a name is bound in its own value", "scopes: a loop leaks its names"],
            claim: |seed| {
                check!(for p in L[Vec<Statement>], assuming checked(p, &mut vec![], false).is_some(),
                    checked(p, &mut vec![], true).is_some(); seed = seed)
            },
        },
    ]
}
