//! The graph of a type: what it is made of, where it recurses and where it holds records.
//!
//! Each derive sees one type, so recursion through aliases and other types is found here, at run
//! time, once for each subject.

use crate::Arbitrary;
use crate::generator::length_limits;
use crate::tape::Digest;
use std::any::{TypeId, type_name};
use std::collections::BTreeMap;
use std::ops::RangeBounds;
use std::sync::{Arc, Mutex, PoisonError};

/// One level of a type's structure.
pub enum Shape {
    /// A number, a character or the like, all of whose values can be drawn.
    Scalar,
    /// Drawn by code that we cannot see into, and perhaps not in all its values.
    Opaque,
    /// A string.
    Text,
    /// A pointer or wrapper that adds no structure.
    Same(Part),
    /// A tuple.
    Product(Vec<Part>),
    /// A struct or enum: the fields of each variant.
    Sum {
        /// Whether the type derives `Tree`.
        record: bool,
        /// The fields of each variant.
        variants: Vec<Vec<Part>>,
    },
    /// A collection.
    List {
        /// The parts of one element: a key and a value, or just a value.
        element: Vec<Part>,
        /// Whether its order is left to a hasher, so that no enumeration covers it.
        hashed: bool,
        /// Whether the first parts of its elements all differ.
        keyed: bool,
    },
    /// An array.
    Array(Part, usize),
}

impl Shape {
    /// A derived struct or enum.
    pub fn sum(record: bool, variants: &[&[Part]]) -> Shape {
        Shape::Sum { record, variants: variants.iter().map(|fields| fields.to_vec()).collect() }
    }
}

/// A lazy reference to a type's shape.
#[derive(Clone, Copy)]
pub struct Part {
    id: TypeId,
    name: &'static str,
    shape: fn() -> Shape,
    lengths: Option<(usize, usize)>,
    stated: Option<(i128, i128)>,
}

impl Part {
    /// A field or element of this type.
    pub fn of<T: Arbitrary>() -> Part {
        Part {
            id: TypeId::of::<T>(),
            name: type_name::<T>(),
            shape: T::shape,
            lengths: None,
            stated: None,
        }
    }

    /// A field that the derive fills by other means than its type's instance.
    pub fn opaque() -> Part {
        struct Filled;
        Part {
            id: TypeId::of::<Filled>(),
            name: "_",
            shape: || Shape::Opaque,
            lengths: None,
            stated: None,
        }
    }

    /// Marks a field that has a `range` attribute.
    #[must_use]
    pub(crate) fn ranged(self, ends: (i128, i128)) -> Part {
        Part { stated: Some(ends), ..self }
    }

    /// Applies a field's `len` attribute.
    #[track_caller]
    #[must_use]
    pub fn sized(self, lengths: impl RangeBounds<usize>) -> Part {
        let (min, max) = length_limits(&lengths);
        Part { lengths: Some((min, max)), stated: Some((min as i128, max as i128)), ..self }
    }
}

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
    /// Whether code that we cannot see into draws it, and so may recurse.
    opaque: bool,
}

impl Node {
    /// Whether each of its values is a record.
    pub fn is_record(&self) -> bool {
        matches!(self.kind, Kind::Sum { record: true, .. })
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
    pub(crate) hashed: bool,
    pub(crate) field_bounds: bool,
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
        let Builder { nodes, opaque, hashed, field_bounds, .. } = builder;
        let mut graph = Graph { nodes, root, opaque, hashed, field_bounds };
        graph.find_recursion_and_records();
        graph.find_simplest_variants();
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
        !self.opaque && !self.hashed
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
                    Kind::Leaf => Some((0, node.opaque.into())),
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

#[derive(Default)]
struct Builder {
    nodes: Vec<Node>,
    known: BTreeMap<(TypeId, Option<(i128, i128)>), usize>,
    opaque: bool,
    hashed: bool,
    field_bounds: bool,
}

impl Builder {
    fn add(&mut self, part: Part) -> usize {
        self.field_bounds |= part.stated.is_some();
        if let Some(&id) = self.known.get(&(part.id, part.stated)) {
            return id;
        }
        let shape = (part.shape)();
        if let Shape::Same(inner) = shape {
            return self.add(Part { lengths: part.lengths, stated: part.stated, ..inner });
        }
        let id = self.push(Kind::Leaf, part, Box::default());
        self.known.insert((part.id, part.stated), id);
        let (kind, parts) = match shape {
            Shape::Scalar | Shape::Text | Shape::Same(_) => return id,
            Shape::Opaque => {
                (self.opaque, self.nodes[id].opaque) = (true, true);
                return id;
            }
            Shape::Product(parts) => {
                (Kind::Product, parts.into_iter().map(|part| self.add(part)).collect())
            }
            Shape::Sum { record, variants } => (
                Kind::Sum { record, simplest: 0 },
                variants.into_iter().map(|fields| self.product(part, fields)).collect(),
            ),
            Shape::List { element, hashed, keyed } => {
                self.hashed |= hashed;
                let element = self.product(part, element);
                if keyed {
                    let keys = self.most_values(self.nodes[element].parts[0], 6);
                    let (min, max) = self.nodes[id].lengths;
                    self.nodes[id].lengths.1 = max.min(keys).max(min);
                }
                (Kind::List, Box::from([element]))
            }
            Shape::Array(element, length) => {
                self.nodes[id].lengths = (length, length);
                (Kind::List, Box::from([self.product(part, vec![element])]))
            }
        };
        (self.nodes[id].kind, self.nodes[id].parts) = (kind, parts);
        id
    }

    /// How many values a small type has, which bounds a map with such keys; else `usize::MAX`.
    /// Looking only so many `levels` down ends any recursion.
    fn most_values(&self, id: usize, levels: u8) -> usize {
        let node = &self.nodes[id];
        let of_part = |&part: &usize| self.most_values(part, levels - 1);
        match node.kind {
            _ if levels == 0 => usize::MAX,
            Kind::Sum { .. } => node.parts.iter().map(of_part).fold(0, usize::saturating_add),
            Kind::Product => node.parts.iter().map(of_part).fold(1, usize::saturating_mul),
            Kind::Leaf if node.name == type_name::<bool>() => 2,
            Kind::Leaf if [type_name::<u8>(), type_name::<i8>()].contains(&node.name) => 256,
            Kind::Leaf | Kind::List => usize::MAX,
        }
    }

    fn product(&mut self, owner: Part, parts: Vec<Part>) -> usize {
        let parts = parts.into_iter().map(|part| self.add(part)).collect();
        self.push(Kind::Product, Part { lengths: None, stated: None, ..owner }, parts)
    }

    fn push(&mut self, kind: Kind, part: Part, parts: Box<[usize]>) -> usize {
        self.nodes.push(Node {
            kind,
            parts,
            holders: Box::default(),
            lengths: part.lengths.unwrap_or((0, usize::MAX)),
            holds_records: false,
            recursive: false,
            name: part.name,
            label: Digest::of_text(part.name) as u32 >> 12,
            stated: part.stated,
            branches: 0,
            inhabited: false,
            needs_records: false,
            recurses_uncounted: false,
            opaque: false,
        });
        self.nodes.len() - 1
    }
}

/// A type's name without its module paths.
pub(crate) fn short_name(name: &str) -> String {
    let pieces = name.split_inclusive(|c: char| !(c.is_alphanumeric() || "_:{}".contains(c)));
    pieces.map(|piece| piece.rsplit("::").next().unwrap_or(piece)).collect()
}
