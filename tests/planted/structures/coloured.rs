//! Search trees whose balance is kept by a small mark on each node.

use super::{Structure, ascends, has};
use plausible::{Arbitrary, Tree, check};
use std::cmp::Ordering::{Equal, Greater, Less};

#[derive(Debug, Clone, Copy, PartialEq, Arbitrary)]
enum Tilt {
    Even,
    Left,
    Right,
}

/// An AVL tree that keeps only which side is the taller.
#[derive(Debug, Clone, Arbitrary, Tree)]
enum Tilted {
    Nil,
    Node(Tilt, Box<Tilted>, u64, Box<Tilted>),
}

impl Tilted {
    fn keys(&self) -> Vec<u64> {
        let Tilted::Node(_, left, key, right) = self else { return vec![] };
        [left.keys(), vec![*key], right.keys()].concat()
    }

    fn height(&self) -> Option<i32> {
        let Tilted::Node(tilt, left, _, right) = self else { return Some(0) };
        let (left, right) = (left.height()?, right.height()?);
        (right - left == [0, -1, 1][*tilt as usize]).then_some(1 + left.max(right))
    }

    /// How many rotations the removal of the least key takes, and whether the tree gets shorter.
    fn rotations(&self, is_faulty: bool) -> (usize, bool) {
        let Tilted::Node(tilt, left, _, right) = self else { return (0, true) };
        let (below, is_shorter) = left.rotations(is_faulty);
        match (tilt, &**right) {
            _ if matches!(**left, Tilted::Nil) => (0, true),
            _ if !is_shorter => (below, false),
            (Tilt::Right, _) if is_faulty && has("tilt: one rotation is enough") && below > 0 => {
                (below, false)
            }
            (Tilt::Right, Tilted::Node(Tilt::Left, inner, ..)) => {
                let is_missed = is_faulty
                    && has("tilt: a tall double rotation to the left")
                    && matches!(**inner, Tilted::Node(Tilt::Right, ..));
                (below + if is_missed { 1 } else { 2 }, true)
            }
            (Tilt::Right, Tilted::Node(own, ..)) => (below + 1, *own == Tilt::Right),
            _ => (below, *tilt == Tilt::Left),
        }
    }
}

/// A red-black tree that also counts its keys, to find the nth.
#[derive(Debug, Clone, Arbitrary, Tree)]
struct Counted {
    is_black: bool,
    key: i64,
    count: usize,
    left: Option<Box<Counted>>,
    right: Option<Box<Counted>>,
}

type Link = Option<Box<Counted>>;

fn is_red(link: &Link) -> bool {
    link.as_ref().is_some_and(|node| !node.is_black)
}

fn keys(link: &Link) -> Vec<i64> {
    link.as_ref().map_or(vec![], |n| [keys(&n.left), vec![n.key], keys(&n.right)].concat())
}

fn black_height(link: &Link) -> Option<usize> {
    let Some(n) = link else { return Some(0) };
    let height = black_height(&n.left).filter(|&height| Some(height) == black_height(&n.right))?;
    let is_apart = n.is_black || !(is_red(&n.left) || is_red(&n.right));
    (is_apart && n.count == keys(link).len()).then_some(height + usize::from(n.is_black))
}

fn is_counted(link: &Link) -> bool {
    !is_red(link) && black_height(link).is_some() && ascends(&keys(link))
}

fn counted(is_black: bool, left: Link, key: i64, right: Link) -> Link {
    let count = 1 + keys(&left).len() + keys(&right).len();
    Some(Box::new(Counted { is_black, key, count, left, right }))
}

fn inserted(link: Link, new: i64) -> Link {
    let Some(n) = link else { return counted(false, None, new, None) };
    let Counted { is_black, key, left, right, .. } = *n;
    let (left, right) = match new.cmp(&key) {
        Less => (inserted(left, new), right),
        Greater => (left, inserted(right, new)),
        Equal => (left, right),
    };
    let lift = |[a, b, c, d]: [Link; 4], [x, y, z]: [i64; 3]| {
        counted(false, counted(true, a, x, b), y, counted(true, c, z, d))
    };
    match (left, right) {
        (Some(l), d) if is_black && !l.is_black && is_red(&l.left) => {
            let (is_stale, low) = (has("counted: a high lift") && keys(&d).len() > 3, l.left?);
            let mut top = lift([low.left, low.right, l.right, d], [low.key, l.key, key])?;
            top.count -= usize::from(is_stale);
            Some(top)
        }
        (Some(l), d) if is_black && !l.is_black && is_red(&l.right) => {
            let mid = l.right?;
            lift([l.left, mid.left, mid.right, d], [l.key, mid.key, key])
        }
        (a, Some(r)) if is_black && !r.is_black && is_red(&r.left) => {
            let mid = r.left?;
            let is_swapped = has("counted: swaps inner subtrees beside a red uncle") && is_red(&a);
            let (b, c) = if is_swapped { (mid.right, mid.left) } else { (mid.left, mid.right) };
            lift([a, b, c, r.right], [key, mid.key, r.key])
        }
        (a, Some(r)) if is_black && !r.is_black && is_red(&r.right) => {
            let high = r.right?;
            lift([a, r.left, high.left, high.right], [key, r.key, high.key])
        }
        (left, right) => counted(is_black, left, key, right),
    }
}

/// A weak AVL tree: a child's rank is one or two below its parent's, and a leaf's is zero.
#[derive(Debug, Clone, Arbitrary, Tree)]
enum Weak {
    Nil,
    Node { key: i16, rank: i8, left: Box<Weak>, right: Box<Weak> },
}

impl Weak {
    fn rank(&self) -> i32 {
        if let Weak::Node { rank, .. } = self { (*rank).into() } else { -1 }
    }

    fn is_valid(&self, low: i32, high: i32) -> bool {
        let Weak::Node { key, rank, left, right } = self else { return true };
        let gaps = [left, right].map(|side| self.rank() - side.rank());
        let key = i32::from(*key);
        (low < key && key < high && gaps.iter().all(|gap| (1..=2).contains(gap)))
            && (*rank != 1 || gaps != [2, 2])
            && left.is_valid(low, key)
            && right.is_valid(key, high)
    }

    /// The nodes that an insertion promotes, or nothing once the promotions have stopped.
    fn promotions(&self, new: i16, is_faulty: bool) -> Option<usize> {
        let Weak::Node { key, rank, left, right } = self else { return Some(0) };
        let (near, far) = if new < *key { (left, right) } else { (right, left) };
        let below = near.promotions(new, is_faulty).filter(|_| new != *key)?;
        let gaps = [near, far].map(|side| self.rank() - side.rank());
        let is_wrong = (has("weak: promotes a 2,2 node") && gaps == [2, 2] && *rank > 2)
            || (has("weak: promotes instead of rotating high up") && gaps == [1, 2] && *rank > 2);
        (gaps == [1, 1] || (is_faulty && is_wrong)).then_some(below + 1)
    }
}

/// A scapegoat tree. No side holds more than two thirds of a subtree, and only the root counts.
#[derive(Debug, Clone, Arbitrary)]
struct Scapegoat {
    len: usize,
    root: Option<Box<Plain>>,
}

#[derive(Debug, Clone, Arbitrary, Tree)]
struct Plain(Option<Box<Plain>>, i32, Option<Box<Plain>>);

fn plain_keys(link: &Option<Box<Plain>>) -> Vec<i32> {
    link.as_ref().map_or(vec![], |n| [plain_keys(&n.0), vec![n.1], plain_keys(&n.2)].concat())
}

fn is_even(link: &Option<Box<Plain>>) -> bool {
    link.as_ref().is_none_or(|n| {
        let is_light = |side| 3 * plain_keys(side).len() <= 2 * plain_keys(link).len();
        [&n.0, &n.2].into_iter().all(|side| is_light(side) && is_even(side))
    })
}

/// The sizes of the subtrees that a new key would tip over, lowest first.
fn goats(link: &Option<Box<Plain>>, key: i32) -> Vec<usize> {
    let Some(n) = link.as_ref().filter(|_| !plain_keys(link).contains(&key)) else { return vec![] };
    let (side, size) = (if key < n.1 { &n.0 } else { &n.2 }, plain_keys(link).len() + 1);
    let mut all = goats(side, key);
    all.extend((3 * (plain_keys(side).len() + 1) > 2 * size).then_some(size));
    all
}

fn rebuilt(goats: &[usize]) -> Option<usize> {
    let last = goats.len().min(if has("scapegoat: looks at two goats") { 2 } else { usize::MAX });
    goats[..last]
        .last()
        .copied()
        .filter(|&size| !(has("scapegoat: spares a large one") && size > 20))
}

pub fn all() -> Vec<Structure> {
    vec![
        Structure {
            name: "AVL tree with tilts",
            bugs: &["tilt: one rotation is enough", "tilt: a tall double rotation to the left"],
            claim: |seed| {
                check!(for t in L[Tilted], assuming t.height().is_some() && ascends(&t.keys()),
                    t.rotations(true) == t.rotations(false); seed = seed)
            },
        },
        Structure {
            name: "counted red-black tree",
            bugs: &["counted: a high lift", "counted: swaps inner subtrees beside a red uncle"],
            claim: |seed| {
                check!(for t in L[Link], for k in L[i64], assuming is_counted(t),
                    is_counted(&inserted(t.clone(), k).map(|n| Box::new(Counted { is_black: true, ..*n }))); seed = seed)
            },
        },
        Structure {
            name: "weak AVL tree",
            bugs: &["weak: promotes a 2,2 node", "weak: promotes instead of rotating high up"],
            claim: |seed| {
                check!(for t in L[Weak], for k in L[i16], assuming t.is_valid(i32::MIN, i32::MAX),
                    t.promotions(k, true) == t.promotions(k, false); seed = seed)
            },
        },
        Structure {
            name: "scapegoat tree",
            bugs: &["scapegoat: looks at two goats", "scapegoat: spares a large one"],
            claim: |seed| {
                check!(for t in L[Scapegoat], for k in L[i32],
                    assuming is_even(&t.root) && ascends(&plain_keys(&t.root)) && t.len == plain_keys(&t.root).len(),
                    rebuilt(&goats(&t.root, k)) == goats(&t.root, k).last().copied(); seed = seed)
            },
        },
    ]
}
