use super::assert_holds;
use plausible::{Arbitrary, Tree, check};
use std::cmp::Ordering;

#[derive(Debug, Clone, Copy, PartialEq, Arbitrary)]
enum Color {
    Red,
    Black,
}

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Rb {
    Leaf,
    Node(Color, Box<Rb>, u32, Box<Rb>),
}

fn node(color: Color, left: Rb, key: u32, right: Rb) -> Rb {
    Rb::Node(color, Box::new(left), key, Box::new(right))
}

fn is_red(tree: &Rb) -> bool {
    matches!(tree, Rb::Node(Color::Red, ..))
}

fn blacken(tree: Rb) -> Rb {
    match tree {
        Rb::Node(_, l, k, r) => Rb::Node(Color::Black, l, k, r),
        Rb::Leaf => Rb::Leaf,
    }
}

fn balance(color: Color, left: Rb, key: u32, right: Rb) -> Rb {
    use Color::*;
    match (color, left, right) {
        (Black, Rb::Node(Red, a, x, b), c) if is_red(&a) => {
            node(Red, blacken(*a), x, node(Black, *b, key, c))
        }
        (Black, Rb::Node(Red, a, x, inner), d) if is_red(&inner) => {
            let Rb::Node(_, b, y, c) = *inner else { unreachable!() };
            node(Red, node(Black, *a, x, *b), y, node(Black, *c, key, d))
        }
        (Black, a, Rb::Node(Red, b, y, c)) if is_red(&c) => {
            node(Red, node(Black, a, key, *b), y, blacken(*c))
        }
        (Black, a, Rb::Node(Red, inner, z, d)) if is_red(&inner) => {
            let Rb::Node(_, b, y, c) = *inner else { unreachable!() };
            node(Red, node(Black, a, key, *b), y, node(Black, *c, z, *d))
        }
        (color, left, right) => node(color, left, key, right),
    }
}

fn insert(tree: Rb, key: u32) -> Rb {
    fn go(tree: Rb, key: u32) -> Rb {
        match tree {
            Rb::Leaf => node(Color::Red, Rb::Leaf, key, Rb::Leaf),
            Rb::Node(color, l, k, r) => match key.cmp(&k) {
                Ordering::Less => balance(color, go(*l, key), k, *r),
                Ordering::Greater => balance(color, *l, k, go(*r, key)),
                Ordering::Equal => Rb::Node(color, l, k, r),
            },
        }
    }
    blacken(go(tree, key))
}

fn holds(tree: &Rb, key: u32) -> bool {
    match tree {
        Rb::Leaf => false,
        Rb::Node(_, l, k, r) => *k == key || holds(l, key) || holds(r, key),
    }
}

fn black_height(tree: &Rb) -> Option<usize> {
    match tree {
        Rb::Leaf => Some(0),
        Rb::Node(color, l, _, r) => {
            let (l, r) = (black_height(l)?, black_height(r)?);
            (l == r).then_some(l + usize::from(*color == Color::Black))
        }
    }
}

#[test]
fn insert_adds_exactly_the_key() {
    let report = check!(for t in L[Rb, nodes <= 31], for k in L[u32], for q in L[u32], holds(&insert(t.clone(), k), q) == (q == k || holds(t, q)));
    assert_holds(&report);
}

#[test]
fn insert_keeps_black_balance() {
    let report = check!(for t in L[Rb, nodes <= 31], for k in L[u32], assuming black_height(t).is_some(), black_height(&insert(t.clone(), k)).is_some());
    assert_holds(&report);
}
