//! A language gives members just when it has any. The oracle is a brute-force table of every
//! (depth, nodes, width) that a small value of the type can have.

use crate::support::*;
use plausible::{Arbitrary, Tree, check, depth, language, nodes, width};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

const MOST_NODES: usize = 9;

/// Depth, nodes and width.
type Extents = BTreeSet<[usize; 3]>;

/// One way to make a record: the kinds of record that it holds directly.
type Production = Vec<usize>;

/// The extents of the first kind of record, given the productions of each kind.
fn extents(kinds: &[Vec<Production>]) -> Extents {
    let mut known = vec![Extents::new(); kinds.len()];
    for _ in 0..MOST_NODES {
        let made = |children: &Production| {
            children.iter().fold(Extents::from([[1, 1, children.len()]]), |so_far, &kind| {
                let pairs = so_far.iter().flat_map(|a| known[kind].iter().map(move |b| (a, b)));
                let joined = pairs.map(|(a, b)| [a[0].max(b[0] + 1), a[1] + b[1], a[2].max(b[2])]);
                joined.filter(|extent| extent[1] <= MOST_NODES).collect()
            })
        };
        known = kinds.iter().map(|ways| ways.iter().flat_map(made).collect()).collect();
    }
    known.swap_remove(0)
}

fn lists_of(kind: usize, lengths: impl IntoIterator<Item = usize>) -> Vec<Production> {
    lengths.into_iter().map(|length| vec![kind; length]).collect()
}

fn agrees_with_brute_force<T: Arbitrary + Debug>(kinds: &[Vec<Production>]) {
    let possible = extents(kinds);
    let intervals =
        |most: usize| (0..=most).flat_map(move |n| [(n, n), (n, MOST_NODES + 1), (0, n)]);
    let mut wrong = Vec::new();
    for (n0, n1) in intervals(MOST_NODES).filter(|&(_, most)| most <= MOST_NODES) {
        for ((d0, d1), (w0, w1)) in intervals(4).flat_map(|d| intervals(3).map(move |w| (d, w))) {
            let inside = |[d, n, w]: [usize; 3]| {
                (d0..=d1).contains(&d) && (n0..=n1).contains(&n) && (w0..=w1).contains(&w)
            };
            let members = language![T, depth in [d0, d1], nodes in [n0, n1], width in [w0, w1]];
            let is_right = if possible.iter().copied().any(inside) {
                let drawn = std::panic::AssertUnwindSafe(|| {
                    members.samples(1).take(2).all(|v| inside([depth(&v), nodes(&v), width(&v)]))
                });
                std::panic::catch_unwind(drawn).unwrap_or(false)
            } else {
                check!(for _ in &members, false; seed = 1, budget = 0)
                    .to_string()
                    .contains(" empty")
            };
            if !is_right {
                wrong.push(members.to_string());
            }
        }
    }
    assert!(
        wrong.is_empty(),
        "{} are wrong, such as {:#?}",
        wrong.len(),
        &wrong[..wrong.len().min(8)]
    );
}

#[test]
fn lists_of_children() {
    agrees_with_brute_force::<Rose>(&[lists_of(0, 0..MOST_NODES)]);
}

#[test]
fn variants_of_uneven_arity() {
    #[derive(Debug, Arbitrary, Tree)]
    enum TwoThree {
        Three(Box<[Self; 3]>),
        Two(Box<Self>, Box<Self>),
        Leaf,
    }
    #[derive(Debug, Arbitrary, Tree)]
    enum OneFour {
        Leaf,
        One(Box<Self>),
        Four(Box<[Self; 4]>),
    }
    agrees_with_brute_force::<Binary>(&[lists_of(0, [0, 2])]);
    agrees_with_brute_force::<TwoThree>(&[lists_of(0, [0, 2, 3])]);
    agrees_with_brute_force::<OneFour>(&[lists_of(0, [0, 1, 4])]);
}

#[test]
fn optional_children_and_lists_with_their_own_bounds() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Search(Option<Box<Self>>, Option<Box<Self>>);
    #[derive(Debug, Arbitrary, Tree)]
    enum Page {
        Leaf,
        Inner(#[plausible(len = 2..=4)] Vec<Self>),
    }
    agrees_with_brute_force::<Search>(&[lists_of(0, 0..=2)]);
    agrees_with_brute_force::<Page>(&[lists_of(0, [0, 2, 3, 4])]);
}

#[test]
fn several_containers_in_one_record() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Mixed(Vec<Vec<Self>>, Option<Box<(Self, Self)>>, BTreeMap<u32, Self>);
    #[derive(Debug, Arbitrary, Tree)]
    struct Pairs(Vec<(Self, Self)>);
    agrees_with_brute_force::<Mixed>(&[lists_of(0, 0..MOST_NODES)]);
    agrees_with_brute_force::<Pairs>(&[lists_of(0, [0, 2, 4, 6, 8])]);
}

#[test]
fn mutually_recursive_records() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Block(Vec<Statement>);
    #[derive(Debug, Arbitrary, Tree)]
    enum Statement {
        Skip,
        Loop(Block),
        If(Binary, Block, Block),
    }
    agrees_with_brute_force::<Block>(&[
        lists_of(1, 0..MOST_NODES),
        vec![vec![], vec![0], vec![2, 0, 0]],
        lists_of(2, [0, 2]),
    ]);
}

#[test]
fn maps_with_few_keys() {
    #[derive(Debug, Arbitrary, PartialEq, Eq, PartialOrd, Ord)]
    enum Turn {
        Left,
        Straight,
        Right,
    }
    #[derive(Debug, Arbitrary, Tree)]
    struct Maze(BTreeMap<Turn, Self>);
    agrees_with_brute_force::<Maze>(&[lists_of(0, 0..=3)]);
    assert!(language![Maze, nodes == 60].samples(1).take(50).all(|maze| nodes(&maze) == 60));
}

#[test]
fn a_long_cycle_of_types_reaches_a_great_depth() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Through<T>(T);
    #[derive(Debug, Arbitrary, Tree)]
    struct Module(Option<Box<Inner>>);
    type Inner = Through<Through<Through<Through<Module>>>>;
    assert!(language![Module, depth == 201].samples(1).take(3).all(|m| depth(&m) == 201));
    gives_up(check!(for m in L[Module, depth == 202], depth(m) == 202), "is empty");
}

#[test]
fn large_tight_bounds_are_met_by_construction() {
    let measured = |c: &Comment| (depth(c), nodes(c), width(c));
    let all = |members: plausible::Language<Comment>, wanted| {
        assert!(members.samples(1).take(10).all(|c| measured(&c) == wanted), "{members}");
    };
    all(language![Comment, depth == 300, nodes == 300], (300, 300, 1));
    all(language![Comment, depth <= 2, nodes == 1_000], (2, 1_000, 999));
    all(language![Comment, depth <= 6, width <= 3, nodes >= 364], (6, 364, 3));
    all(language![Comment, depth >= 200, width >= 200, nodes <= 399], (200, 399, 200));
    assert!(
        language![Binary, depth <= 11, nodes >= 2_047]
            .samples(1)
            .take(3)
            .all(|b| nodes(&b) == 2_047)
    );
    assert!(language![Binary, nodes == 1_001].samples(1).take(20).all(|b| nodes(&b) == 1_001));
}
