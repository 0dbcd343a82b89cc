//! Compiled into the generated program: its types, and the judge of its proofs.

use plausible::{Arbitrary, Language, Report, Tree};
use std::any::Any;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
pub struct Rose {
    pub key: u8,
    pub flag: bool,
    pub kids: Vec<Rose>,
}

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
pub enum Bin {
    Leaf,
    Node(Box<Bin>, u8, bool, Box<Bin>),
}

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
pub struct Link {
    pub key: u8,
    pub flag: bool,
    pub l: Option<Box<Link>>,
    pub r: Option<Box<Link>>,
}

type Payload = (u8, bool);

/// Builds trees without the library's own sampler.
pub trait Grown: Arbitrary + Debug + Clone {
    const MOST_CHILDREN: usize;

    fn node(payload: Payload, children: [Option<Self>; 2], more: Vec<Self>) -> Self;

    fn empty() -> Option<Self> {
        None
    }
}

impl Grown for Rose {
    const MOST_CHILDREN: usize = usize::MAX;

    fn node((key, flag): Payload, children: [Option<Self>; 2], more: Vec<Self>) -> Self {
        Rose { key, flag, kids: children.into_iter().flatten().chain(more).collect() }
    }
}

impl Grown for Bin {
    const MOST_CHILDREN: usize = 2;

    fn node((key, flag): Payload, children: [Option<Self>; 2], _: Vec<Self>) -> Self {
        let [l, r] = children.map(|child| Box::new(child.unwrap_or(Bin::Leaf)));
        Bin::Node(l, key, flag, r)
    }

    fn empty() -> Option<Self> {
        Some(Bin::Leaf)
    }
}

impl Grown for Link {
    const MOST_CHILDREN: usize = 2;

    fn node((key, flag): Payload, children: [Option<Self>; 2], _: Vec<Self>) -> Self {
        let [l, r] = children.map(|child| child.map(Box::new));
        Link { key, flag, l, r }
    }
}

const KEYS: [u8; 6] = [0, 1, 2, 3, 254, 255];

fn payloads() -> impl Iterator<Item = Payload> + Clone {
    KEYS.into_iter().flat_map(|key| [(key, false), (key, true)])
}

/// Every tree of exactly `size` nodes with these payloads. None stands for the empty tree.
fn every<T: Grown>(size: usize, payloads: &[Payload]) -> Vec<Option<T>> {
    let mut all = if size == 0 { vec![None] } else { Vec::new() };
    for left in 0..size {
        for (l, r) in every::<T>(left, payloads).iter().flat_map(|l| every::<T>(size - 1 - left, payloads).into_iter().map(move |r| (l.clone(), r))) {
            all.extend(payloads.iter().map(|&payload| Some(T::node(payload, [l.clone(), r.clone()], Vec::new()))));
        }
    }
    all
}

/// A tree of about `size` nodes, each with up to `fan` children.
fn regular<T: Grown>(size: usize, fan: usize, payload: Payload) -> Option<T> {
    let below = size.checked_sub(1)?;
    let mut children = (0..fan.min(below)).filter_map(|child| regular((below + child) / fan.min(below), fan, payload));
    Some(T::node(payload, [children.next(), children.next()], children.collect()))
}

/// Every tree of up to three nodes at each edge value, every one of four and five at the extremes,
/// and chains, full trees and stars at the sizes where small integers overflow.
fn trial_trees<T: Grown>() -> Vec<T> {
    let all: Vec<Payload> = payloads().collect();
    let small = (1..=3).flat_map(|size| every(size, &all)).chain((4..=5).flat_map(|size| every(size, &[(0, false), (255, true)])));
    let sizes = [4, 5, 6, 7, 8, 13, 19, 25, 40, 51, 63, 127, 128, 255, 256, 700];
    let shapes = sizes.into_iter().flat_map(|size| [1, 2, 3, size].into_iter().filter(|&fan| fan <= T::MOST_CHILDREN).map(move |fan| (size, fan)));
    small.chain(shapes.flat_map(|(size, fan)| payloads().map(move |payload| regular(size, fan, payload)))).chain([T::empty()]).flatten().collect()
}

#[derive(Default)]
pub struct Judge {
    /// The trial trees of each language.
 members: BTreeMap<String, Box<dyn Any>>,
    pub claims: usize,
    pub proofs: usize,
    pub unsound: usize,
}

impl Judge {
    /// A proof that the macro made must survive every trial tree, whether or not the hazards and
    /// the cross-check would have caught it.
    pub fn claim<T: Grown>(&mut self, report: Report, language: Language<T>, holds: impl Fn(&T) -> bool) {
        self.claims += 1;
        let was_withdrawn = report.declined().is_some_and(|why| why.starts_with("withdrawn"));
        if report.declined().is_some() && !was_withdrawn {
            return;
        }
        self.proofs += 1;
        let members = self.members.entry(language.to_string()).or_insert_with(|| {
            let trees = trial_trees::<T>().into_iter().filter(|tree| language.contains(tree).is_ok());
            Box::new(trees.chain(language.samples(0).take(200)).collect::<Vec<T>>())
        });
        let mut members = members.downcast_ref::<Vec<T>>().expect("a language has one type").iter();
        let witness = members.find(|tree| !panic::catch_unwind(AssertUnwindSafe(|| holds(tree))).unwrap_or(false));
        if witness.is_some() || was_withdrawn {
            self.unsound += 1;
            println!("UNSOUND {report}\n  fails on {witness:?}");
        }
    }
}
