//! The members that are tried before any random draw, for derived types and for JSON alike.

use crate::generator::Fill::{self, Edge, Highest, Lowest, Simplest};
use HazardShape::{Chain, Comb, Hollow, Largest, Small, Smallest, Widest};
use Subjects::{All, Documents, Records};
use plausible_lean::CollectVec;
use std::sync::OnceLock;

/// How many nodes a hazard has where nothing bounds them: past 255.
pub const HAZARD_NODES: usize = 512;
/// The same for width.
pub const HAZARD_WIDTH: usize = 300;
/// The same for the depth of a [`Comb`].
pub const HAZARD_COMB_DEPTH: usize = 10_000;
/// The deepest document that `serde_json` reads.
pub const PARSER_DEPTH: usize = 127;

/// Which child the spine, a tree's deepest path, goes through.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Spine {
    Anywhere,
    First,
    Middle,
    Last,
}

impl Spine {
    /// How many children each level needs, for the spine to pass through this one.
    pub fn children(self) -> usize {
        if self == Spine::Middle { 3 } else { 2 }
    }
}

/// The shape of a hazard.
#[derive(Debug, Clone, Copy)]
pub enum HazardShape {
    /// The fewest nodes.
    Smallest,
    /// The smallest container.
    Hollow,
    /// A few nodes more than the fewest.
    Small,
    /// One node with the most children.
    Widest,
    /// The most nodes.
    Largest,
    /// As deep as allowed but at most this, with nothing off the spine.
    Chain(usize),
    /// The same, with siblings at each level.
    Comb(Spine),
}

/// The spaces that a hazard is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subjects {
    /// Both of the others.
    All,
    /// Types that hold records.
    Records,
    /// JSON.
    Documents,
}

/// One hazard.
#[derive(Debug, Clone, Copy)]
pub struct Hazard {
    subjects: Subjects,
    /// Its shape.
    pub shape: HazardShape,
    /// Its payloads.
    pub fill: Fill,
    /// The size of its payloads.
    pub(crate) allowance: u64,
}

const fn hazard(subjects: Subjects, shape: HazardShape, fill: Fill, allowance: u64) -> Hazard {
    Hazard { subjects, shape, fill, allowance }
}

/// For a type that holds no record.
pub(crate) const OF_PAYLOADS: &[Hazard] = &[
    hazard(All, Smallest, Simplest, 0),
    hazard(All, Smallest, Lowest, 3),
    hazard(All, Smallest, Highest, 3),
    hazard(All, Smallest, Edge(0), 3),
    hazard(All, Smallest, Edge(1), 3),
    hazard(All, Smallest, Edge(2), 3),
    hazard(All, Smallest, Edge(3), 3),
    hazard(All, Smallest, Edge(4), 3),
    hazard(All, Smallest, Highest, 300),
];

/// Smallest first.
const OF_TREES: &[Hazard] = &[
    hazard(All, Smallest, Simplest, 0),
    hazard(Documents, Hollow, Simplest, 0),
    hazard(All, Smallest, Highest, 2),
    hazard(Documents, Smallest, Lowest, 2),
    hazard(All, Small, Simplest, 0),
    hazard(All, Small, Lowest, 2),
    hazard(All, Small, Highest, 2),
    hazard(All, Small, Edge(0), 2),
    hazard(All, Small, Edge(1), 2),
    hazard(Documents, Small, Edge(2), 2),
    hazard(All, Small, Edge(3), 2),
    hazard(Records, Smallest, Highest, 300),
    hazard(All, Chain(40), Highest, 1),
    hazard(All, Widest, Simplest, 0),
    hazard(All, Largest, Highest, 1),
    hazard(All, Largest, Lowest, 1),
    hazard(Documents, Largest, Edge(0), 1),
    hazard(Documents, Chain(PARSER_DEPTH), Simplest, 0),
    hazard(Documents, Chain(PARSER_DEPTH + 1), Simplest, 0),
    // These overflow a test's stack and a main thread's in debug, and are cheaper to shrink than
    // the longest. A level of JSON takes more stack than a record.
    hazard(Documents, Chain(1_000), Simplest, 0),
    hazard(Records, Chain(5_000), Simplest, 0),
    hazard(Documents, Chain(8_000), Simplest, 0),
    hazard(Records, Chain(24_000), Simplest, 0),
    hazard(All, Chain(usize::MAX), Simplest, 0),
    // A recursive call through a later child often needs more stack than one through the first.
    hazard(All, Comb(Spine::First), Simplest, 0),
    hazard(All, Comb(Spine::Middle), Simplest, 0),
    hazard(All, Comb(Spine::Last), Simplest, 0),
];

impl Subjects {
    /// Their hazards, in the order that they are run.
    pub fn hazards(self) -> &'static [Hazard] {
        static LISTS: [OnceLock<Vec<Hazard>>; 3] = [const { OnceLock::new() }; 3];
        let applies = |hazard: &Hazard| hazard.subjects == All || hazard.subjects == self;
        LISTS[self as usize].get_or_init(|| OF_TREES.iter().copied().filter(applies).collect_vec())
    }
}
