//! Structures whose shape is all but fixed by a field, or by their size.

use super::{Structure, ascends, has};
use plausible::{Arbitrary, Tree, check};
use std::cmp::Ordering::{Equal, Greater, Less};

#[derive(Debug, Clone, Arbitrary, Tree)]
struct Binomial {
    rank: u8,
    key: i32,
    children: Vec<Binomial>,
}

impl Binomial {
    fn is_valid(&self) -> bool {
        self.children.iter().map(|child| child.rank).eq(0..self.rank)
            && self.children.iter().all(|child| self.key <= child.key && child.is_valid())
    }

    fn linked(self, other: Binomial) -> Binomial {
        let is_kept =
            self.key <= other.key || (has("binomial: links rank 2 blindly") && self.rank == 2);
        let (mut top, below) = if is_kept { (self, other) } else { (other, self) };
        top.rank += 1;
        top.children.push(below);
        top
    }
}

fn is_forest(trees: &[Binomial]) -> bool {
    ascends(&trees.iter().map(|tree| tree.rank).collect::<Vec<_>>())
        && trees.iter().all(Binomial::is_valid)
}

fn melded(mut trees: Vec<Binomial>, others: &[Binomial]) -> Vec<Binomial> {
    for mut carry in others.iter().cloned() {
        for links in 0.. {
            let equal = trees.iter().position(|tree| tree.rank == carry.rank);
            let is_tired = has("binomial: stops after three carries") && links == 3;
            let Some(at) = equal.filter(|_| !is_tired) else { break };
            carry = carry.linked(trees.remove(at));
        }
        trees.insert(trees.partition_point(|tree| tree.rank < carry.rank), carry);
    }
    trees
}

/// A left-leaning red-black tree.
#[derive(Debug, Clone, Arbitrary, Tree)]
struct Leaning {
    key: u32,
    is_red: bool,
    sides: [Option<Box<Leaning>>; 2],
}

type Link = Option<Box<Leaning>>;

fn is_red(link: &Link) -> bool {
    link.as_ref().is_some_and(|node| node.is_red)
}

fn keys(link: &Link) -> Vec<u32> {
    link.as_ref().map_or(vec![], |n| [keys(&n.sides[0]), vec![n.key], keys(&n.sides[1])].concat())
}

fn black_height(link: &Link) -> Option<usize> {
    let Some(node) = link else { return Some(0) };
    let [left, right] = &node.sides;
    let height = black_height(left).filter(|&height| Some(height) == black_height(right))?;
    (!(is_red(right) || (node.is_red && is_red(left))))
        .then_some(height + usize::from(!node.is_red))
}

fn is_leaning(link: &Link) -> bool {
    !is_red(link) && black_height(link).is_some() && ascends(&keys(link))
}

fn raised(mut node: Box<Leaning>, side: usize) -> Box<Leaning> {
    let mut top = node.sides[side].take().expect("a red link has a node");
    node.sides[side] = top.sides[1 - side].take();
    (top.is_red, node.is_red) = (node.is_red, true);
    top.sides[1 - side] = Some(node);
    top
}

fn inserted(link: Link, key: u32) -> Box<Leaning> {
    let Some(mut node) = link else {
        return Box::new(Leaning { key, is_red: true, sides: [None, None] });
    };
    match key.cmp(&node.key) {
        Less => node.sides[0] = Some(inserted(node.sides[0].take(), key)),
        Greater => node.sides[1] = Some(inserted(node.sides[1].take(), key)),
        Equal => {}
    }
    let height = black_height(&node.sides[1]).unwrap_or(0);
    let is_skipped = has("leaning: leaves a high red pair") && node.is_red && height > 0;
    if is_red(&node.sides[1]) && !is_red(&node.sides[0]) && !is_skipped {
        node = raised(node, 1);
    }
    let is_skipped = has("leaning: no right rotation at height 2") && height == 2;
    if node.sides[0].as_ref().is_some_and(|n| n.is_red && is_red(&n.sides[0])) && !is_skipped {
        node = raised(node, 0);
    }
    if node.sides.iter().all(is_red) {
        node.is_red = true;
        node.sides.iter_mut().flatten().for_each(|child| child.is_red = false);
    }
    node
}

/// A Braun heap: the left side is as large as the right, or larger by one.
#[derive(Debug, Clone, Arbitrary, Tree)]
enum Braun {
    Tip,
    Fork(u16, Box<Braun>, Box<Braun>),
}

impl Braun {
    fn checked_size(&self, floor: u16) -> Option<usize> {
        let Braun::Fork(key, left, right) = self else { return Some(0) };
        let (left, right) = (left.checked_size(*key)?, right.checked_size(*key)?);
        (floor <= *key && (right..=right + 1).contains(&left)).then_some(1 + left + right)
    }

    fn top(&self) -> Option<u16> {
        if let Braun::Fork(key, ..) = self { Some(*key) } else { None }
    }

    fn with_top(self, key: u16, level: usize) -> Braun {
        let Braun::Fork(_, mut left, mut right) = self else { return self };
        let is_blind = has("braun: ignores the right on level 2") && level == 2;
        let is_right = right.top().is_some() && right.top() < left.top() && !is_blind;
        let is_done = has("braun: stops above a lone child") && right.top().is_none() && level > 1;
        let side = if is_right { &mut right } else { &mut left };
        let least = side.top().filter(|&least| least < key && !is_done);
        if least.is_some() {
            **side = side.clone().with_top(key, level + 1);
        }
        Braun::Fork(least.unwrap_or(key), left, right)
    }
}

/// A circuit in a list. Each gate reads earlier ones.
#[derive(Debug, Clone, Copy, Arbitrary)]
enum Gate {
    Input(bool),
    Not(usize),
    And(usize, usize),
}

fn signals(gates: &[Gate]) -> Option<Vec<bool>> {
    let mut signals: Vec<bool> = Vec::new();
    for gate in gates {
        signals.push(match *gate {
            Gate::Input(signal) => signal,
            Gate::Not(a) => !*signals.get(a)?,
            Gate::And(a, b) => *signals.get(a)? & *signals.get(b)?,
        });
    }
    Some(signals)
}

fn simplified(gates: &[Gate]) -> Vec<Gate> {
    let simplify = |&gate: &Gate| match gate {
        Gate::And(a, b) => match (gates[a], gates[b]) {
            (Gate::Not(c), _) if c == b => Gate::Input(false),
            (Gate::Not(c), Gate::Not(d)) if has("circuit: cancels unlike negations") && c != d => {
                Gate::And(c, d)
            }
            (Gate::And(c, _), Gate::Not(d)) if has("circuit: drops a nested input") && c != d => {
                Gate::And(c, b)
            }
            _ => gate,
        },
        _ => gate,
    };
    gates.iter().map(simplify).collect()
}

pub fn all() -> Vec<Structure> {
    vec![
        Structure {
            name: "binomial heap",
            bugs: &["binomial: links rank 2 blindly", "binomial: stops after three carries"],
            claim: |seed| {
                check!(for a in L[Vec<Binomial>], for b in L[Vec<Binomial>], assuming is_forest(a) && is_forest(b),
                    is_forest(&melded(a.clone(), b)); seed = seed)
            },
        },
        Structure {
            name: "left-leaning red-black tree",
            bugs: &["leaning: leaves a high red pair", "leaning: no right rotation at height 2"],
            claim: |seed| {
                check!(for t in L[Link], for k in L[u32], assuming is_leaning(t),
                    is_leaning(&Some(Box::new(Leaning { is_red: false, ..*inserted(t.clone(), k) }))); seed = seed)
            },
        },
        Structure {
            name: "Braun heap",
            bugs: &["braun: ignores the right on level 2", "braun: stops above a lone child"],
            claim: |seed| {
                check!(for t in L[Braun], for k in L[u16], assuming t.checked_size(0).is_some(),
                    t.clone().with_top(k, 0).checked_size(0) == t.checked_size(0); seed = seed)
            },
        },
        Structure {
            name: "circuit",
            bugs: &["circuit: cancels unlike negations", "circuit: drops a nested input"],
            claim: |seed| check!(for c in L[Vec<Gate>], assuming signals(c).is_some(), signals(&simplified(c)) == signals(c); seed = seed),
        },
    ]
}
