//! Search trees that keep their balance.

use super::{Structure, ascends, has, with_key};
use plausible::{Arbitrary, Tree, check};
use std::cmp::Ordering::{Equal, Greater, Less};

/// One shape of node serves three trees, each of which caches something else in `note`.
#[derive(Debug, Clone, Arbitrary, Tree)]
pub struct Node {
    pub key: i32,
    pub note: u32,
    pub left: Link,
    pub right: Link,
}

pub type Link = Option<Box<Node>>;

pub fn keys(link: &Link) -> Vec<i32> {
    link.as_ref().map_or(vec![], |n| [keys(&n.left), vec![n.key], keys(&n.right)].concat())
}

fn note(link: &Link) -> u64 {
    link.as_ref().map_or(0, |n| n.note.into())
}

fn everywhere(link: &Link, holds: &dyn Fn(&Node) -> bool) -> bool {
    link.as_ref()
        .is_none_or(|n| everywhere(&n.left, holds) && everywhere(&n.right, holds) && holds(n))
}

fn insert(link: Link, key: i32, mend: fn(Box<Node>) -> Box<Node>) -> Link {
    let Some(mut n) = link else {
        return Some(Box::new(Node { key, note: 1, left: None, right: None }));
    };
    match key.cmp(&n.key) {
        Less => n.left = insert(n.left.take(), key, mend),
        Greater => n.right = insert(n.right.take(), key, mend),
        Equal => {}
    }
    Some(mend(n))
}

fn rotate_right(mut n: Box<Node>, update: fn(&mut Node)) -> Box<Node> {
    let mut top = n.left.take().expect("the left side is the heavier");
    n.left = top.right.take();
    if !has("avl: stale height after a rotation") {
        update(&mut n);
    }
    top.right = Some(n);
    update(&mut top);
    top
}

fn rotate_left(mut n: Box<Node>, update: fn(&mut Node)) -> Box<Node> {
    let mut top = n.right.take().expect("the right side is the heavier");
    n.right = top
        .left
        .take()
        .filter(|inner| !(has("weight: drops a large inner subtree") && inner.note > 2));
    update(&mut n);
    top.left = Some(n);
    update(&mut top);
    top
}

pub fn is_avl(link: &Link) -> bool {
    let is_sound = |n: &Node| {
        let (left, right) = (note(&n.left), note(&n.right));
        left.abs_diff(right) <= 1 && u64::from(n.note) == 1 + left.max(right)
    };
    everywhere(link, &is_sound) && ascends(&keys(link))
}

fn mend_avl(mut n: Box<Node>) -> Box<Node> {
    let update: fn(&mut Node) = |n| n.note = 1 + note(&n.left).max(note(&n.right)) as u32;
    let lean = |n: &Node| note(&n.right) as i64 - note(&n.left) as i64;
    update(&mut n);
    match lean(&n) {
        2 if has("avl: tall trees are left alone") && n.note >= 5 => n,
        2 => {
            let is_bent =
                |r: &Node| lean(r) < 0 || (has("avl: double rotation when level") && lean(r) == 0);
            n.right = n.right.take().map(|r| if is_bent(&r) { rotate_right(r, update) } else { r });
            rotate_left(n, update)
        }
        -2 => {
            n.left = n.left.take().map(|l| if lean(&l) > 0 { rotate_left(l, update) } else { l });
            rotate_right(n, update)
        }
        _ => n,
    }
}

fn without_least(link: Link, mend: fn(Box<Node>) -> Box<Node>) -> Link {
    let mut n = link?;
    if n.left.is_none() {
        return n.right;
    }
    n.left = without_least(n.left.take(), mend);
    Some(mend(n))
}

pub fn is_weight_balanced(link: &Link) -> bool {
    let is_sound = |n: &Node| {
        let (left, right) = (note(&n.left) + 1, note(&n.right) + 1);
        left <= 3 * right && right <= 3 * left && u64::from(n.note) == left + right - 1
    };
    everywhere(link, &is_sound) && ascends(&keys(link))
}

fn mend_weight(mut n: Box<Node>) -> Box<Node> {
    let update: fn(&mut Node) = |n| n.note = (1 + note(&n.left) + note(&n.right)) as u32;
    let weight = |link: &Link| note(link) + 1;
    let ratio = if has("weight: the wrong ratio") { 1 } else { 2 };
    update(&mut n);
    if weight(&n.right) > 3 * weight(&n.left) {
        let is_bent = |r: &Node| r.left.is_some() && weight(&r.left) >= ratio * weight(&r.right);
        n.right = n.right.take().map(|r| if is_bent(&r) { rotate_right(r, update) } else { r });
        rotate_left(n, update)
    } else if weight(&n.left) > 3 * weight(&n.right) {
        let is_bent = |l: &Node| weight(&l.right) >= 2 * weight(&l.left);
        n.left = n.left.take().map(|l| if is_bent(&l) { rotate_left(l, update) } else { l });
        rotate_right(n, update)
    } else {
        n
    }
}

fn is_aa(link: &Link) -> bool {
    let is_sound = |n: &Node| {
        let level = u64::from(n.note);
        let grandchild = n.right.as_ref().map_or(0, |right| note(&right.right));
        level == note(&n.left) + 1
            && (level - 1..=level).contains(&note(&n.right))
            && grandchild < level
    };
    everywhere(link, &is_sound) && ascends(&keys(link))
}

fn mend_aa(mut n: Box<Node>) -> Box<Node> {
    if note(&n.left) == u64::from(n.note) && !(has("aa: no skew above level 2") && n.note > 2) {
        n = rotate_right(n, |_| {});
    }
    if n.right.as_ref().is_some_and(|right| note(&right.right) == u64::from(n.note)) {
        n = rotate_left(n, |_| {});
        n.note = if has("aa: a split always gives level 2") { 2 } else { n.note + 1 };
    }
    n
}

fn keeps(
    t: &Link,
    key: i32,
    is_valid: fn(&Link) -> bool,
    mend: fn(Box<Node>) -> Box<Node>,
) -> bool {
    let larger = insert(t.clone(), key, mend);
    is_valid(&larger) && keys(&larger) == with_key(keys(t), key)
}

#[derive(Debug, Clone, Arbitrary, Tree)]
pub enum TwoThree {
    Empty,
    Two(Box<Self>, i32, Box<Self>),
    Three(Box<Self>, i32, Box<Self>, i32, Box<Self>),
}

/// A B-tree of order 4, or a 2-3 tree in another form.
#[derive(Debug, Clone, Arbitrary, Tree)]
struct Page {
    keys: Vec<i32>,
    children: Vec<Page>,
}

impl TwoThree {
    fn as_page(&self) -> Option<Page> {
        let (keys, children) = match self {
            TwoThree::Empty => return None,
            TwoThree::Two(a, x, b) => (vec![*x], vec![a, b]),
            TwoThree::Three(a, x, b, y, c) => (vec![*x, *y], vec![a, b, c]),
        };
        Some(Page {
            keys,
            children: children.into_iter().filter_map(|child| child.as_page()).collect(),
        })
    }
}

impl Page {
    fn height(&self, most_keys: usize) -> Option<usize> {
        let heights: Vec<usize> =
            self.children.iter().map(|child| child.height(most_keys)).collect::<Option<_>>()?;
        let is_even = heights.is_empty()
            || (heights.len() == self.keys.len() + 1 && heights.iter().all(|h| *h == heights[0]));
        (is_even && (1..=most_keys).contains(&self.keys.len()))
            .then(|| heights.first().map_or(1, |h| h + 1))
    }

    fn all_keys(&self) -> Vec<i32> {
        let below = |at: usize| self.children.get(at).map_or(vec![], Page::all_keys);
        (0..=self.keys.len())
            .flat_map(|at| below(at).into_iter().chain(self.keys.get(at).copied()))
            .collect()
    }

    fn is_valid(&self, most_keys: usize) -> bool {
        self.height(most_keys).is_some() && ascends(&self.all_keys())
    }

    /// Gives the key and the page that a split passes up.
    fn insert(&mut self, key: i32, most_keys: usize) -> Option<(i32, Page)> {
        let at = match self.keys.binary_search(&key) {
            Ok(2)
                if has("b-tree: misses an inner page's third key") && !self.children.is_empty() =>
            {
                2
            }
            Ok(_) => return None,
            Err(at) => at,
        };
        if self.children.is_empty() {
            self.keys.insert(at, key);
        } else {
            let (middle, right) = self.children[at].insert(key, most_keys)?;
            let is_misplaced = has("2-3: a middle split goes last") && at == 1;
            self.keys.insert(at, middle);
            self.children.insert(if is_misplaced { self.children.len() } else { at + 1 }, right);
        }
        (self.keys.len() > most_keys).then(|| {
            let is_tall = self.children.first().is_some_and(|child| !child.children.is_empty());
            let is_cut_early = has("b-tree: an inner page splits unevenly")
                || (has("2-3: a split on level 3") && is_tall);
            let keys = self.keys.split_off(2);
            let children =
                self.children.split_off(self.children.len().min(if is_cut_early { 1 } else { 2 }));
            (self.keys.remove(1), Page { keys, children })
        })
    }

    fn takes(mut self, key: i32, most_keys: usize) -> bool {
        let expected = with_key(self.all_keys(), key);
        if let Some((middle, right)) = self.insert(key, most_keys) {
            self = Page { keys: vec![middle], children: vec![self, right] };
        }
        self.is_valid(most_keys) && self.all_keys() == expected
    }
}

pub fn is_two_three(t: &TwoThree) -> bool {
    fn height(t: &TwoThree) -> Option<usize> {
        match t {
            TwoThree::Empty => Some(0),
            TwoThree::Two(a, _, b) => height(a).filter(|h| Some(*h) == height(b)).map(|h| h + 1),
            TwoThree::Three(a, _, b, _, c) => {
                height(a).filter(|h| [height(b), height(c)] == [Some(*h); 2]).map(|h| h + 1)
            }
        }
    }
    height(t).is_some() && t.as_page().is_none_or(|page| ascends(&page.all_keys()))
}

pub fn all() -> Vec<Structure> {
    vec![
        Structure {
            name: "AVL tree",
            bugs: &[
                "avl: stale height after a rotation",
                "avl: double rotation when level",
                "avl: tall trees are left alone",
            ],
            claim: |seed| {
                check!(for t in L[Link], for k in L[i32], assuming is_avl(t),
                    keeps(t, k, is_avl, mend_avl) && is_avl(&without_least(t.clone(), mend_avl)); seed = seed)
            },
        },
        Structure {
            name: "weight-balanced tree",
            bugs: &["weight: drops a large inner subtree", "weight: the wrong ratio"],
            claim: |seed| {
                check!(for t in L[Link], for k in L[i32], assuming is_weight_balanced(t),
                    keeps(t, k, is_weight_balanced, mend_weight)
                        && is_weight_balanced(&without_least(t.clone(), mend_weight)); seed = seed)
            },
        },
        Structure {
            name: "AA tree",
            bugs: &["aa: no skew above level 2", "aa: a split always gives level 2"],
            claim: |seed| check!(for t in L[Link], for k in L[i32], assuming is_aa(t), keeps(t, k, is_aa, mend_aa); seed = seed),
        },
        Structure {
            name: "2-3 tree",
            bugs: &["2-3: a middle split goes last", "2-3: a split on level 3"],
            claim: |seed| {
                check!(for t in L[TwoThree], for k in L[i32], assuming is_two_three(t),
                    t.as_page().is_none_or(|page| page.takes(k, 2)); seed = seed)
            },
        },
        Structure {
            name: "B-tree",
            bugs: &[
                "b-tree: misses an inner page's third key",
                "b-tree: an inner page splits unevenly",
            ],
            claim: |seed| check!(for t in L[Page], for k in L[i32], assuming t.is_valid(3), t.clone().takes(k, 3); seed = seed),
        },
    ]
}
