use super::{assert_not_proven, assert_proven};
use plausible::{Arbitrary, Tree, check};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Cell {
    Atom(u32),
    Pair(Box<Cell>, Box<Cell>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Token {
    Open,
    Close,
    Atom(u32),
}

fn encode(cell: &Cell) -> Vec<Token> {
    match cell {
        Cell::Atom(n) => vec![Token::Atom(*n)],
        Cell::Pair(a, b) => {
            let mut tokens = vec![Token::Open];
            tokens.extend(encode(a));
            tokens.extend(encode(b));
            tokens.push(Token::Close);
            tokens
        }
    }
}

fn decode(tokens: &[Token]) -> Option<(Cell, &[Token])> {
    match tokens {
        [Token::Atom(n), rest @ ..] => Some((Cell::Atom(*n), rest)),
        [Token::Open, rest @ ..] => {
            let (a, rest) = decode(rest)?;
            let (b, rest) = decode(rest)?;
            let [Token::Close, rest @ ..] = rest else { return None };
            Some((Cell::Pair(Box::new(a), Box::new(b)), rest))
        }
        _ => None,
    }
}

fn size(cell: &Cell) -> u64 {
    match cell {
        Cell::Atom(_) => 1,
        Cell::Pair(a, b) => 1 + size(a) + size(b),
    }
}

fn height(cell: &Cell) -> u32 {
    match cell {
        Cell::Atom(_) => 1,
        Cell::Pair(a, b) => 1 + height(a).max(height(b)),
    }
}

#[test]
fn round_trip() {
    let report = check!(for c in L[Cell, nodes <= 41], decode(&encode(c)).map(|(cell, _)| cell) == Some(c.clone()));
    assert_proven(&report);
}

#[test]
fn brackets_balance() {
    let report = check!(for c in L[Cell, nodes <= 41], let tokens = encode(c),
            tokens.iter().filter(|t| **t == Token::Open).count() == tokens.iter().filter(|t| **t == Token::Close).count());
    assert_proven(&report);
}

#[test]
fn size_is_odd() {
    let report = check!(for c in L[Cell, nodes <= 41], size(c) % 2 == 1);
    assert_proven(&report);
}

#[test]
fn size_is_below_two_to_the_height() {
    let report = check!(for c in L[Cell, nodes <= 41], size(c) < 1 << height(c));
    assert_proven(&report);
}

#[test]
fn trap_a_perfect_tree_of_height_six_cannot_be() {
    let report = check!(for c in L[Cell, nodes <= 201], size(c) != 63 || height(c) > 6);
    let c = (1..6).fold(Cell::Atom(0), |c, _| Cell::Pair(Box::new(c.clone()), Box::new(c)));
    assert!(size(&c) == 63 && height(&c) == 6);
    assert_not_proven(&report);
}
