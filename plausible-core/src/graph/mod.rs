//! The graph of a type: what it is made of, where it recurses and where it holds records.
//!
//! Each derive sees one type, so recursion through aliases and other types is found here, at run
//! time, once for each subject.

mod builder;
mod shape;

pub(crate) use builder::Blueprint;
pub use shape::{Conditions, Part, Shape};

use crate::generator::Dice;
use crate::tape::Group;
use crate::{Arbitrary, Gen};
use builder::Builder;
use std::any::TypeId;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

/// What a node of the graph is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Holds no other node.
    Leaf,
    /// One of each part.
    Product,
    /// One of the parts, each a product.
    Sum {
        /// Whether each value is a record.
        record: bool,
        /// The variant with the fewest records, which also leads out of every recursion.
        simplest: usize,
    },
    /// The only part, a product, repeated between `lengths.0` and `lengths.1` times.
    List,
}

/// A type, or one variant or element of a type.
#[derive(Debug, Clone)]
pub struct Node {
    /// What it is.
    pub kind: Kind,
    /// The indices of the nodes it is made of.
    pub parts: Box<[usize]>,
    /// Those of its parts that hold records.
    pub(crate) holders: Box<[usize]>,
    /// The least and greatest length of a list or string.
    pub lengths: (usize, usize),
    /// Whether some value of it is or holds a record.
    pub holds_records: bool,
    /// Whether it can contain itself.
    pub recursive: bool,
    /// Whether it is a derived type that implements `Drop`.
    pub has_drop: bool,
    /// The type's name.
    pub name: &'static str,
    pub(crate) label: u32,
    /// The ends of its field's `range` or `len` attribute.
    pub stated: Option<(i128, i128)>,
    /// How many of its parts are recursive, and so share its budget.
    pub(crate) branches: u64,
    /// Whether it has any finite value.
    pub(crate) inhabited: bool,
    /// Whether every value of it is or holds a record.
    pub(crate) needs_records: bool,
    /// Whether it can contain itself with no record on the way.
    pub(crate) recurses_uncounted: bool,
    pub(crate) filling: Filling,
    /// How often each variant is drawn. Empty where they are alike.
    pub(crate) weights: Box<[u32]>,
}

/// How a node that holds no other gets its value.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Filling {
    /// With no choice of its own.
    Given,
    Scalar(fn(&mut Gen)),
    Text,
    /// The text that is its node's name.
    #[cfg(feature = "serde")]
    Constant,
    /// By code that we cannot see into, and so may recurse.
    Opaque,
}

impl Node {
    /// Whether each of its values is a record.
    pub fn is_record(&self) -> bool {
        matches!(self.kind, Kind::Sum { record: true, .. })
    }

    /// One of its variants, by their weights.
    #[inline(always)]
    pub(crate) fn any_variant(&self, dice: &mut Dice) -> usize {
        match *self.weights {
            [] => dice.index(self.parts.len()),
            ref weights => dice.weighted(weights.len(), |index| weights[index].into()),
        }
    }

    /// What brackets a struct or enum on the tape. Unless each level of a recursion weighs as a
    /// record does, shrinking can grow it without end.
    pub(crate) fn group(&self) -> Group {
        if self.is_record() || self.recurses_uncounted { Group::Record } else { Group::Part }
    }
}

/// Every node that a subject can reach. The subject itself is `nodes[root]`.
#[derive(Debug, Clone)]
pub struct Graph {
    /// The nodes.
    pub nodes: Vec<Node>,
    /// The subject's index.
    pub root: usize,
    /// Whether some part is drawn by code that may hold records unseen.
    pub opaque: bool,
    /// Whether some values cannot be drawn, such as the other orders of a hash map.
    partial: bool,
    pub(crate) field_bounds: bool,
    pub(crate) has_invariants: bool,
    /// Whether building a value runs the user's code, which may read a whole subtree each time.
    pub(crate) runs_code_at_records: bool,
}

/// A node, with the graph to find its parts in.
#[derive(Clone, Copy)]
pub struct Place<'g> {
    nodes: &'g [Node],
    pub(crate) node: &'g Node,
}

impl<'g> Place<'g> {
    #[inline(always)]
    pub(crate) fn part(self, index: usize) -> Place<'g> {
        Place { nodes: self.nodes, node: &self.nodes[self.node.parts[index]] }
    }
}

impl Graph {
    /// The graph of `T`, worked out on first use.
    pub fn of<T: Arbitrary>() -> Arc<Graph> {
        Graph::of_part(Part::of::<T>())
    }

    fn of_part(part: Part) -> Arc<Graph> {
        static GRAPHS: Mutex<BTreeMap<TypeId, Arc<Graph>>> = Mutex::new(BTreeMap::new());
        let graphs = || GRAPHS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(graph) = graphs().get(&part.id) {
            return graph.clone();
        }
        let mut builder = Builder::default();
        let root = builder.add(part);
        let graph = builder.finish(root);
        graphs().entry(part.id).or_insert(Arc::new(graph)).clone()
    }

    /// The same graph, with other lengths for the subject alone.
    pub(crate) fn with_root_lengths(&self, min: usize, max: usize) -> Graph {
        let mut graph = self.clone();
        let mut root = graph.nodes[self.root].clone();
        root.lengths = (min.max(root.lengths.0), max.min(root.lengths.1));
        graph.root = graph.nodes.len();
        graph.nodes.push(root);
        graph
    }

    /// Whether every sequence of choices, between them, builds every value.
    #[doc(hidden)]
    pub fn is_enumerable(&self) -> bool {
        !self.opaque && !self.partial
    }

    pub(crate) fn root(&self) -> Place<'_> {
        Place { nodes: &self.nodes, node: &self.nodes[self.root] }
    }

    /// Whether values can nest without end, and without passing a record.
    pub(crate) fn recurses_outside_records(&self) -> bool {
        self.nodes.iter().any(|node| node.recurses_uncounted)
    }

    /// The nodes below `start`, entering only those that `through` allows.
    fn reachable(&self, start: usize, through: impl Fn(&Node) -> bool) -> Vec<bool> {
        let mut seen = vec![false; self.nodes.len()];
        let mut pending = self.nodes[start].parts.to_vec();
        while let Some(id) = pending.pop() {
            if !seen[id] && through(&self.nodes[id]) {
                seen[id] = true;
                pending.extend(&self.nodes[id].parts);
            }
        }
        seen
    }

    fn find_recursion_and_records(&mut self) {
        for id in 0..self.nodes.len() {
            let below = self.reachable(id, |_| true);
            let holds =
                self.nodes.iter().zip(&below).any(|(node, below)| *below && node.is_record());
            let uncounted = below[id] && self.reachable(id, |node| !node.is_record())[id];
            let node = &mut self.nodes[id];
            (node.recursive, node.recurses_uncounted) = (below[id], uncounted);
            node.holds_records = holds || node.is_record();
        }
        for id in 0..self.nodes.len() {
            let parts = || self.nodes[id].parts.iter().copied();
            let branches = parts().filter(|&part| self.nodes[part].recursive).count() as u64;
            let holders = parts().filter(|&part| self.nodes[part].holds_records).collect();
            (self.nodes[id].branches, self.nodes[id].holders) = (branches, holders);
        }
    }

    /// A value costs its records first, and then its steps through recursive or opaque types, so the
    /// cheapest variant always leads to an end.
    fn find_simplest_variants(&mut self) {
        type Cost = Option<(u64, u64)>;
        let add = |a: Cost, b: Cost| Some((a?.0.saturating_add(b?.0), a?.1.saturating_add(b?.1)));
        let mut costs: Vec<Cost> = vec![None; self.nodes.len()];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (id, node) in self.nodes.iter_mut().enumerate().rev() {
                let parts = node.parts.iter().map(|&part| costs[part]);
                let cost = match &mut node.kind {
                    Kind::List if node.lengths.0 == 0 => Some((0, 0)),
                    Kind::List => costs[node.parts[0]].map(|(records, steps)| {
                        (records.saturating_mul(node.lengths.0 as u64), steps)
                    }),
                    Kind::Leaf => Some((0, matches!(node.filling, Filling::Opaque).into())),
                    Kind::Product => parts.fold(Some((0, 0)), add),
                    Kind::Sum { record, simplest } => {
                        let best =
                            parts.zip(0..).filter_map(|(cost, index)| Some((cost?, index))).min();
                        *simplest = best.map_or(0, |(_, index)| index);
                        add(
                            best.map(|(cost, _)| cost),
                            Some(((*record).into(), node.recursive.into())),
                        )
                    }
                };
                changed |= cost != costs[id];
                costs[id] = cost;
                node.inhabited = cost.is_some();
                node.needs_records = cost.is_some_and(|(records, _)| records > 0);
            }
        }
    }
}

/// A type's name without its module paths.
pub(crate) fn short_name(name: &str) -> String {
    let pieces = name.split_inclusive(|c: char| !(c.is_alphanumeric() || "_:{}".contains(c)));
    pieces.map(|piece| piece.rsplit("::").next().unwrap_or(piece)).collect()
}
