//! Search trees that keep their balance by a factor, a rank, or separators.

use super::{Structure, ascends, has, with_key};
use plausible::{Arbitrary, Tree, check};
use std::cmp::Ordering;

/// An AVL tree that stores the right height less the left, and no height.
#[derive(Debug, Clone, Arbitrary, Tree)]
enum Tilted {
    Empty,
    Node(Box<Tilted>, i32, i8, Box<Tilted>),
}

impl Tilted {
    fn node(left: Tilted, key: i32, tilt: i8, right: Tilted) -> Tilted {
        Tilted::Node(Box::new(left), key, tilt, Box::new(right))
    }

    fn keys(&self) -> Vec<i32> {
        let Tilted::Node(left, key, _, right) = self else { return vec![] };
        [left.keys(), vec![*key], right.keys()].concat()
    }

    fn height(&self) -> Option<i32> {
        let Tilted::Node(left, _, tilt, right) = self else { return Some(0) };
        let (left, right) = (left.height()?, right.height()?);
        ((-1..=1).contains(tilt) && right - left == i32::from(*tilt)).then(|| 1 + left.max(right))
    }

    fn is_valid(&self) -> bool {
        self.height().is_some() && ascends(&self.keys())
    }

    /// Also says whether the tree got shorter.
    fn without_least(self) -> (Tilted, bool) {
        let Tilted::Node(left, key, tilt, right) = self else { return (self, false) };
        if matches!(*left, Tilted::Empty) {
            return (*right, true);
        }
        let (left, is_shorter) = left.without_least();
        let tilt = tilt + i8::from(is_shorter);
        match *right {
            Tilted::Node(inner, next, lean, outer) if tilt == 2 => match *inner {
                Tilted::Node(a, middle, lowest, b) if lean < 0 => {
                    let lowest = if has("factors: ignores the grandchild") { 0 } else { lowest };
                    let left = Tilted::node(left, key, -lowest.max(0), *a);
                    let right = Tilted::node(*b, next, -lowest.min(0), *outer);
                    (Tilted::node(left, middle, 0, right), true)
                }
                inner => {
                    let left = Tilted::node(left, key, 1 - lean, inner);
                    let is_shorter = lean == 1 || has("factors: a rotation always shortens");
                    (Tilted::node(left, next, lean - 1, *outer), is_shorter)
                }
            },
            right => (Tilted::node(left, key, tilt, right), is_shorter && tilt == 0),
        }
    }
}

/// A weak AVL tree: a child's rank is one or two below its parent's, and a leaf's rank is 1.
#[derive(Debug, Clone, Arbitrary, Tree)]
struct Weak {
    key: i32,
    rank: u8,
    children: [Option<Box<Weak>>; 2],
}

type WeakLink = Option<Box<Weak>>;

fn rank(link: &WeakLink) -> u8 {
    link.as_ref().map_or(0, |node| node.rank)
}

fn weak_keys(link: &WeakLink) -> Vec<i32> {
    let Some(node) = link else { return vec![] };
    [weak_keys(&node.children[0]), vec![node.key], weak_keys(&node.children[1])].concat()
}

fn is_ranked(link: &WeakLink) -> bool {
    let Some(node) = link else { return true };
    let fits = |child| matches!(node.rank.checked_sub(rank(child)), Some(1 | 2));
    node.children.iter().all(|child| fits(child) && is_ranked(child))
        && (node.rank == 1 || node.children.iter().any(Option::is_some))
}

fn is_weak_avl(link: &WeakLink) -> bool {
    is_ranked(link) && ascends(&weak_keys(link))
}

impl Weak {
    fn lift(mut self: Box<Weak>, side: usize) -> Box<Weak> {
        let mut child = self.children[side].take().expect("it is the taller side");
        self.children[side] = child.children[1 - side].take();
        self.rank -= 1;
        child.children[1 - side] = Some(self);
        child
    }

    fn insert(link: WeakLink, key: i32) -> Box<Weak> {
        let Some(mut node) = link else {
            return Box::new(Weak { key, rank: 1, children: [None, None] });
        };
        if key == node.key {
            return node;
        }
        let side = usize::from(key > node.key);
        let mut child = Weak::insert(node.children[side].take(), key);
        let is_level = child.rank == node.rank;
        let must_rotate = is_level && node.rank - rank(&node.children[1 - side]) == 2;
        if must_rotate && child.rank - rank(&child.children[side]) == 2 {
            let is_deep = child.rank > 2;
            child = child.lift(1 - side);
            child.rank += u8::from(!(is_deep && has("weak AVL: a deep zigzag is not promoted")));
        }
        node.children[side] = Some(child);
        if must_rotate && !(side == 1 && has("weak AVL: never rotates left")) {
            return node.lift(side);
        }
        node.rank += u8::from(is_level);
        node
    }
}

/// A B+ tree of order 3. Each separator is the least key to its right.
#[derive(Debug, Clone, Arbitrary, Tree)]
enum Page {
    Leaf(Vec<i32>),
    Branch { separators: Vec<i32>, children: Vec<Page> },
}

impl Page {
    fn keys(&self) -> Vec<i32> {
        match self {
            Page::Leaf(keys) => keys.clone(),
            Page::Branch { children, .. } => children.iter().flat_map(Page::keys).collect(),
        }
    }

    fn height(&self) -> Option<usize> {
        match self {
            Page::Leaf(keys) => (1..=3).contains(&keys.len()).then_some(0),
            Page::Branch { separators, children } => {
                let heights: Vec<usize> =
                    children.iter().map(Page::height).collect::<Option<_>>()?;
                let is_sound = (2..=3).contains(&children.len())
                    && heights.iter().all(|&height| height == heights[0])
                    && children[1..].iter().map(|child| child.keys()[0]).eq(separators.clone());
                is_sound.then(|| heights[0] + 1)
            }
        }
    }

    fn is_valid(&self) -> bool {
        self.height().is_some() && ascends(&self.keys())
    }

    /// Gives the separator and the page that were split off, if any.
    fn insert(&mut self, key: i32) -> Option<(i32, Page)> {
        match self {
            Page::Leaf(keys) => {
                *keys = with_key(std::mem::take(keys), key);
                (keys.len() > 3).then(|| (keys[2], Page::Leaf(keys.split_off(2))))
            }
            Page::Branch { separators, children } => {
                let at = separators.partition_point(|separator| match separator.cmp(&key) {
                    Ordering::Equal => !has("B+: a tie goes left"),
                    order => order.is_lt(),
                });
                let (separator, page) = children[at].insert(key)?;
                separators.insert(at, separator);
                children.insert(at + 1, page);
                (children.len() > 3).then(|| {
                    let right = separators.split_off(2);
                    let middle = separators.remove(1);
                    let raised = if has("B+: a branch copies up") { right[0] } else { middle };
                    (raised, Page::Branch { separators: right, children: children.split_off(2) })
                })
            }
        }
    }

    fn with(mut self, key: i32) -> Page {
        match self.insert(key) {
            Some((separator, page)) => {
                Page::Branch { separators: vec![separator], children: vec![self, page] }
            }
            None => self,
        }
    }
}

pub fn all() -> Vec<Structure> {
    vec![
        Structure {
            name: "AVL tree with balance factors",
            bugs: &["factors: ignores the grandchild", "factors: a rotation always shortens"],
            claim: |seed| check!(for t in L[Tilted], assuming t.is_valid(), t.clone().without_least().0.is_valid(); seed = seed),
        },
        Structure {
            name: "weak AVL tree",
            bugs: &["weak AVL: a deep zigzag is not promoted", "weak AVL: never rotates left"],
            claim: |seed| check!(for t in L[WeakLink], for k in L[i32], assuming is_weak_avl(t), is_weak_avl(&Some(Weak::insert(t.clone(), k))); seed = seed),
        },
        Structure {
            name: "B+ tree",
            bugs: &["B+: a tie goes left", "B+: a branch copies up"],
            claim: |seed| check!(for t in L[Page], for k in L[i32], assuming t.is_valid(), t.clone().with(k).is_valid(); seed = seed),
        },
    ]
}
