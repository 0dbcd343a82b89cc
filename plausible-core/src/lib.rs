//! The sampler, shrinker and runner of [plausible](https://docs.rs/plausible). Depend on that crate
//! instead: this one has no stable interface of its own.
//!
//! A draw asks [`Gen`] for choices. Passing cases leave no record; a failing one is drawn again
//! onto a tape, which is then shrunk, saved, or sent to another process.

mod arbitrary;
mod bounds;
mod characters;
mod difference;
mod fields;
mod foreign;
mod generator;
mod graph;
mod growth;
mod hazards;
mod instances;
mod language;
mod machine;
mod order;
mod outline;
mod predicate;
mod run;
mod shrink;
pub mod space;
mod stack;
mod tape;
mod tape_text;
mod walk;

pub use arbitrary::{Arbitrary, Parts, Tree};
pub use generator::Gen;
pub use language::{Language, depth, leaves, nodes, width};
pub use run::{Report, Route, Verdict};

/// What expansions and the project's other crates use.
#[doc(hidden)]
pub mod internal {
    pub use crate::arbitrary::{Collection, NotARecord};
    pub use crate::bounds::{Axis, Bounds, Extent, Interval, Limit};
    pub use crate::fields::{
        CompareByEquality, CompareNothing, Filled, Known, Ranged, WalkForeign, WalkInstance,
        WithoutInstance, check_invariants, walk_with_len,
    };
    #[cfg(feature = "serde")]
    pub use crate::foreign::serde_language;
    pub use crate::foreign::written;
    pub use crate::generator::{Dice, Elements, Fill, Float, Hints, Integer, Scope};
    pub use crate::graph::{Conditions, Graph, Kind, Node, Part, Place, Shape};
    pub use crate::hazards::{
        HAZARD_COMB_DEPTH, HAZARD_NODES, HAZARD_WIDTH, Hazard, HazardShape, PARSER_DEPTH, Spine,
        Subjects,
    };
    pub use crate::instances::borrowed::{leak, leak_slice, leak_text};
    pub use crate::instances::collections::{
        build_entries, build_keys, walk_elements, walk_entries,
    };
    pub use crate::language::{
        Measured, NODE_CEILING, OutsideOf, SAMPLED_DEPTH, SAMPLED_NODES, SAMPLED_WIDTH,
        collection_language, language,
    };
    pub use crate::machine::{Call, Machine, Operation, Reachable, qualified, reachable};
    pub use crate::predicate::{
        BindByReference, BindByValue, Conclusion, Probe, ShowByDebug, ShowNothing, block_on,
        cloned, collect, comparison, given, with_any_error,
    };
    pub use crate::run::{
        Body, Case, Claim, Held, Induction, Mode, Options, Site, Stop, Variable, discard, run,
    };
    pub use crate::space::{Choices, Plain};
    pub use crate::stack::on_large_stack;
    pub use crate::walk::{Frame, Leaf, Observer};
}
