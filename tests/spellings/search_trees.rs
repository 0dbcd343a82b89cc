//! Binary trees, as enums and as optional boxes.

use plausible::{Arbitrary, Tree, check, depth, nodes};
use std::cmp::{Ordering, max};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Set<K> {
    Empty,
    Fork { left: Box<Set<K>>, key: K, right: Box<Set<K>> },
}

use Set::{Empty, Fork};

impl<K: Ord + Clone> Set<K> {
    fn len(&self) -> usize {
        let Fork { left, right, .. } = self else { return 0 };
        left.len() + right.len() + 1
    }

    fn height(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Fork { left, right, .. } => max(left.height(), right.height()) + 1,
        }
    }

    fn has(&self, wanted: &K) -> bool {
        match self {
            Empty => false,
            Fork { left, key, right } => match wanted.cmp(key) {
                Ordering::Less => left.has(wanted),
                Ordering::Equal => true,
                Ordering::Greater => right.has(wanted),
            },
        }
    }

    fn with(&self, new: K) -> Self {
        match self {
            Empty => Fork { left: Box::new(Empty), key: new, right: Box::new(Empty) },
            Fork { left, key, right } if new < *key => {
                Fork { left: Box::new(left.with(new)), key: key.clone(), right: right.clone() }
            }
            Fork { left, key, right } if new > *key => {
                Fork { left: left.clone(), key: key.clone(), right: Box::new(right.with(new)) }
            }
            same => same.clone(),
        }
    }
}

type Ints = Set<i32>;

fn flip(set: &Ints) -> Ints {
    match set {
        Empty => Empty,
        Fork { left, key, right } => {
            Fork { left: flip(right).into(), key: *key, right: Box::new(flip(left)) }
        }
    }
}

fn total(set: &Ints) -> i64 {
    if let Fork { left, key, right } = set { total(left) + *key as i64 + total(right) } else { 0 }
}

fn in_order(set: &Ints) -> Vec<i32> {
    let Fork { left, key, right } = set else { return vec![] };
    let mut keys = in_order(left);
    keys.push(*key);
    keys.extend(in_order(right));
    keys
}

fn anywhere(set: &Ints, wanted: i32) -> bool {
    matches!(set, Fork { left, key, right } if *key == wanted || anywhere(left, wanted) || anywhere(right, wanted))
}

fn greatest(set: &Ints) -> Option<i32> {
    let Fork { left, key, right } = set else { return None };
    Some((*key).max(greatest(left).unwrap_or(*key)).max(greatest(right).unwrap_or(*key)))
}

fn between(set: &Ints, low: i64, high: i64) -> bool {
    match set {
        Empty => true,
        Fork { left, key, right } => {
            let key = i64::from(*key);
            low < key && key < high && between(left, low, key) && between(right, key, high)
        }
    }
}

fn is_search_tree(set: &Ints) -> bool {
    between(set, i64::MIN, i64::MAX)
}

fn are_mirrors(a: &Ints, b: &Ints) -> bool {
    match (a, b) {
        (Empty, Empty) => true,
        (Fork { left: al, key: ak, right: ar }, Fork { left: bl, key: bk, right: br }) => {
            ak == bk && are_mirrors(al, br) && are_mirrors(ar, bl)
        }
        _ => false,
    }
}

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
struct Node {
    weight: u16,
    left: Option<Box<Node>>,
    right: Option<Box<Node>>,
}

fn size(node: &Option<Box<Node>>) -> usize {
    node.as_ref().map_or(0, |node| 1 + size(&node.left) + size(&node.right))
}

fn levels(node: Option<&Node>) -> usize {
    match node {
        None => 0,
        Some(node) => 1 + levels(node.left.as_deref()).max(levels(node.right.as_deref())),
    }
}

fn edges(node: &Node) -> usize {
    [&node.left, &node.right].into_iter().flatten().map(|child| 1 + edges(child)).sum()
}

fn mass(node: &Node) -> u32 {
    node.left.iter().chain(node.right.iter()).map(|child| mass(child)).sum::<u32>()
        + node.weight as u32
}

fn heaviest_path(node: &Node) -> u32 {
    let below = match (&node.left, &node.right) {
        (Some(a), Some(b)) => heaviest_path(a).max(heaviest_path(b)),
        (Some(only), None) | (None, Some(only)) => heaviest_path(only),
        (None, None) => 0,
    };
    u32::from(node.weight) + below
}

fn swapped(node: &Node) -> Node {
    let swap = |child: &Option<Box<Node>>| child.as_ref().map(|child| Box::new(swapped(child)));
    Node { weight: node.weight, left: swap(&node.right), right: swap(&node.left) }
}

fn pre_order(set: &Ints) -> Vec<i32> {
    match set {
        Empty => Vec::new(),
        Fork { left, key, right } => {
            let mut keys = [vec![*key], pre_order(left)].concat();
            keys.append(&mut pre_order(right));
            keys
        }
    }
}

fn is_balanced(set: &Ints) -> bool {
    let Fork { left, right, .. } = set else { return true };
    (left.height() as i32 - right.height() as i32).abs() <= 1
        && is_balanced(left)
        && is_balanced(right)
}

proven! {
    both_orders_have_one_length: check!(for s in L[Ints, depth <= 8], pre_order(s).len() == in_order(s).len());
    flipping_keeps_the_balance: check!(for s in L[Ints, depth <= 8], is_balanced(&flip(s)) == is_balanced(s));
    generic_methods: check!(for s in L[Set<u8>, depth <= 8], s.height() <= s.len());
    height_is_depth: check!(for s in L[Ints, depth <= 8], s.height() + 1 == depth(s));
    inserted_is_found: check!(for s in L[Ints, depth <= 8], for k in L[i32], s.with(k).has(&k));
    others_are_unaffected: check!(for s in L[Ints, depth <= 8], for j in L[i32], for k in L[i32], assuming j != k, s.with(k).has(&j) == s.has(&j));
    inserting_twice: check!(for s in L[Ints, depth <= 8], for k in L[i32], s.with(k).with(k) == s.with(k));
    inserting_counts: check!(for s in L[Ints, depth <= 8], for k in L[i32], s.with(k).len() == s.len() + usize::from(!s.has(&k)));
    inserting_adds_a_level_at_most: check!(for s in L[Ints, depth <= 8], for k in L[i32], s.with(k).height() <= s.height() + 1);
    inserting_keeps_order: check!(for s in L[Ints, depth <= 8], for k in L[i32], assuming is_search_tree(s), is_search_tree(&s.with(k)));
    flipping_keeps_the_height: check!(for s in L[Ints, depth <= 8], flip(s).height() == s.height());
    flipping_keeps_the_total: check!(for s in L[Ints, depth <= 8], total(&flip(s)) == total(s));
    flipping_mirrors: check!(for s in L[Ints, depth <= 8], are_mirrors(s, &flip(s)));
    listing_loses_nothing: check!(for s in L[Ints, depth <= 8], in_order(s).len() == s.len());
    searching_finds_only_what_is_there: check!(for s in L[Ints, depth <= 8], for k in L[i32], !s.has(&k) || anywhere(s, k));
    an_optional_result: check!(for s in L[Ints, depth <= 8], greatest(s).is_none() == (s.len() == 0));
    recursion_on_an_option: check!(for n in L[Node, depth <= 8], size(&n.left) + size(&n.right) + 1 == nodes(n));
    recursion_on_an_optional_reference: check!(for n in L[Node, depth <= 8], levels(Some(n)) == depth(n));
    an_array_of_options: check!(for n in L[Node, depth <= 8], edges(n) + 1 == nodes(n));
    chained_options: check!(for n in L[Node, depth <= 8], heaviest_path(n) <= mass(n));
    a_closure_used_twice: check!(for n in L[Node, depth <= 8], swapped(&swapped(n)) == *n);
}
