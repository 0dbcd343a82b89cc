//! Members of a tree language, drawn by the rank of their shape.

use super::Shapes;
use crate::address::{choose_rank, uniform_below};
use crate::fiber::USUAL_BUDGET;
use crate::{Decline, Family, Fiber};
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use plausible_core::internal::{Extent, Interval};
use plausible_core::space::{Discard, NotAMember, Sampleable};
use plausible_core::{Arbitrary, Gen};
use std::sync::OnceLock;

/// The most shapes that [`Shapes::every`] will run.
const MOST_SHAPES: usize = 1_000_000;

/// The space that [`Shapes::uniform`] makes.
pub struct UniformShape<T>(Sizes<T>);

/// The space that [`Shapes::every`] makes.
pub struct EveryShape<T> {
    sizes: Sizes<T>,
    /// How many shapes each size has, from 0 up.
    counts: OnceLock<Result<Vec<usize>, Discard>>,
}

/// The members whose number of records lies in an interval.
struct Sizes<T> {
    shapes: Shapes<T>,
    nodes: Interval,
}

impl<T: Arbitrary> Sizes<T> {
    /// Counts are made once and kept, so they get more than one draw's budget.
    fn fiber(&self, nodes: usize, budget: u64) -> Fiber<&Shapes<T>> {
        (&self.shapes).of([nodes as u64]).budget(budget.max(USUAL_BUDGET))
    }

    fn error(&self, problem: impl std::fmt::Display) -> Discard {
        let most = if self.nodes.min == self.nodes.max { "" } else { "at most " };
        Discard::empty(format!(
            "{} with {most}{} nodes: {problem}",
            self.shapes.name(),
            self.nodes.max
        ))
    }

    fn count(&self, nodes: usize, budget: u64) -> Result<BigUint, Discard> {
        let count = self.fiber(nodes, budget).count().map_err(|decline| self.error(decline))?;
        Ok(count.finite().expect("shapes are counted or declined"))
    }

    fn build(&self, g: &mut Gen, nodes: usize, rank: BigUint) -> Result<T, Discard> {
        g.remark(|| format!("shape {nodes}.{rank}"));
        let shape = self.fiber(nodes, g.budget()).at(rank).map_err(|decline| {
            g.spoil_enumeration();
            self.error(decline)
        })?;
        let skeleton = shape.skeleton();
        // A set or a map drops equal keys, and hand-written code may add records of its own.
        let build = |g: &mut Gen| {
            let value = self.shapes.language.build_skeleton(g, &skeleton).ok()?;
            (plausible_core::nodes(&value) == nodes).then_some(value)
        };
        g.retry(20, build).ok_or(Discard::new("payloads that changed the shape"))
    }

    fn contains(&self, value: &T) -> Result<(), NotAMember> {
        self.shapes.language.contains(value)?;
        match plausible_core::nodes(value) {
            nodes if self.nodes.contains(nodes) => Ok(()),
            nodes => {
                Err(NotAMember::new(self.error(format!("it has {nodes}")).to_string(), "root"))
            }
        }
    }

    /// Hand-written draws and hash orders may have values that no sequence of choices reaches.
    fn is_enumerable(&self) -> bool {
        self.shapes.shared.grammar.graph.is_enumerable()
    }
}

impl<T: Arbitrary> UniformShape<T> {
    pub(super) fn new(shapes: Shapes<T>, nodes: usize) -> UniformShape<T> {
        UniformShape(Sizes { shapes, nodes: Interval { min: nodes, max: nodes } })
    }
}

impl<T: Arbitrary> Sampleable for UniformShape<T> {
    type Value = T;

    fn draw(&self, g: &mut Gen) -> Result<T, Discard> {
        let nodes = self.0.nodes.max;
        let count = self.0.count(nodes, g.budget()).inspect_err(|_| g.spoil_enumeration())?;
        if count == BigUint::ZERO {
            return Err(self.0.error(Decline::Empty));
        }
        let preferred = uniform_below(g, &count);
        let rank = choose_rank(g, &count, &preferred);
        self.0.build(g, nodes, rank)
    }

    fn contains(&self, value: &T) -> Result<(), NotAMember> {
        self.0.contains(value)
    }

    fn is_enumerable(&self) -> bool {
        self.0.is_enumerable()
    }

    fn extent(&self, value: &T) -> Option<Extent> {
        self.0.shapes.language.extent(value)
    }
}

impl<T: Arbitrary> EveryShape<T> {
    pub(super) fn new(shapes: Shapes<T>, nodes: usize) -> EveryShape<T> {
        let sizes = Sizes { shapes, nodes: Interval { min: 0, max: nodes } };
        EveryShape { sizes, counts: OnceLock::new() }
    }

    fn counts(&self) -> Result<&[usize], Discard> {
        let count_all = || {
            let (mut counts, mut total) = (Vec::new(), 0usize);
            let largest =
                self.sizes.nodes.max.min(self.sizes.shapes.shared.grammar.bounds.nodes.max);
            for nodes in 0..=largest {
                let count = self.sizes.count(nodes, USUAL_BUDGET)?.to_usize().unwrap_or(usize::MAX);
                total = total.saturating_add(count);
                if total > MOST_SHAPES {
                    let problem =
                        format!("the limit of {MOST_SHAPES} shapes is passed at {nodes} nodes");
                    return Err(self.sizes.error(problem));
                }
                counts.push(count);
            }
            Ok(counts)
        };
        self.counts.get_or_init(count_all).as_deref().map_err(Discard::clone)
    }
}

impl<T: Arbitrary> Sampleable for EveryShape<T> {
    type Value = T;

    /// One index runs through all sizes, so that shrinking it also shrinks the tree.
    fn draw(&self, g: &mut Gen) -> Result<T, Discard> {
        let counts = self.counts().inspect_err(|_| g.spoil_enumeration())?;
        let total @ 1.. = counts.iter().sum() else { return Err(self.sizes.error(Decline::Empty)) };
        let preferred = g.hazard().map_or_else(|| g.dice().index(total), |index| index % total);
        let mut index = g.int_preferring(0, total as i128 - 1, preferred as i128) as usize;
        let mut nodes = 0;
        while index >= counts[nodes] {
            (index, nodes) = (index - counts[nodes], nodes + 1);
        }
        self.sizes.build(g, nodes, index.into())
    }

    fn contains(&self, value: &T) -> Result<(), NotAMember> {
        self.sizes.contains(value)
    }

    /// The runner runs every hazard, however few cases it is asked for.
    fn hazards(&self) -> usize {
        self.counts().map_or(0, |counts| counts.iter().sum())
    }

    fn is_enumerable(&self) -> bool {
        self.sizes.is_enumerable()
    }

    fn extent(&self, value: &T) -> Option<Extent> {
        self.sizes.shapes.language.extent(value)
    }
}
