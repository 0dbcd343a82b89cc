//! The sampler, shrinker and runner of [plausible](https://docs.rs/plausible). Depend on that crate
//! instead: this one has no stable interface of its own.
//!
//! A draw asks [`Gen`] for choices. Passing cases leave no record; a failing one is drawn again
//! onto a tape, which is then shrunk, saved, or sent to another process.

mod arbitrary;
mod fields;
mod generator;
mod graph;
mod instances;
mod language;
mod order;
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
    pub use crate::fields::{
        Filled, Known, Ranged, WalkForeign, WalkInstance, WithoutInstance, walk_with_len,
    };
    pub use crate::generator::{Dice, Elements, Float, Hints, Integer, Scope};
    pub use crate::graph::{Graph, Kind, Node, Part, Place, Shape};
    pub use crate::language::{
        Axis, Bounds, Extent, Interval, Measured, NODE_CEILING, OutsideOf, SAMPLED_DEPTH,
        SAMPLED_NODES, SAMPLED_WIDTH, collection_language, language,
    };
    pub use crate::predicate::{
        BindByReference, BindByValue, Conclusion, Probe, ShowByDebug, ShowNothing, block_on,
        cloned, collect, comparison, with_any_error,
    };
    pub use crate::run::{
        Body, Case, Claim, Held, Induction, Mode, Options, Site, Stop, Variable, run,
    };
    pub use crate::stack::on_large_stack;
    pub use crate::walk::{Frame, Leaf, Observer};
}
