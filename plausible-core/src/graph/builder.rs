//! Building a graph, from shapes or node by node.

use super::{Filling, Graph, Kind, Node, Part, Shape};
use crate::tape::Digest;
use std::any::{TypeId, type_name};
use std::collections::HashMap;

#[derive(Default)]
pub(super) struct Builder {
    nodes: Vec<Node>,
    known: HashMap<(TypeId, Option<(i128, i128)>), usize>,
    opaque: bool,
    partial: bool,
    field_bounds: bool,
    has_invariants: bool,
    runs_code_at_records: bool,
}

impl Builder {
    pub(super) fn finish(self, root: usize) -> Graph {
        let Builder {
            nodes,
            opaque,
            partial,
            field_bounds,
            has_invariants,
            runs_code_at_records,
            ..
        } = self;
        let mut graph = Graph {
            nodes,
            root,
            opaque,
            partial,
            field_bounds,
            has_invariants,
            runs_code_at_records,
        };
        graph.find_recursion_and_records();
        graph.find_simplest_variants();
        graph
    }

    pub(super) fn add(&mut self, part: Part) -> usize {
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
            Shape::Same(_) => return id,
            Shape::Scalar(draw) => return self.fill(id, Filling::Scalar(draw)),
            Shape::Text => return self.fill(id, Filling::Text),
            Shape::Opaque => {
                self.opaque = true;
                return self.fill(id, Filling::Opaque);
            }
            Shape::Given { may_hold_records } => {
                self.opaque |= may_hold_records;
                self.partial = true;
                return id;
            }
            Shape::Product(parts) => {
                (Kind::Product, parts.into_iter().map(|part| self.add(part)).collect())
            }
            Shape::Sum { record, conditions, variants } => {
                self.nodes[id].weights = conditions.weights.into();
                self.nodes[id].has_drop = conditions.has_drop;
                self.has_invariants |= conditions.invariant;
                self.runs_code_at_records |= conditions.invariant || conditions.computed;
                let variants = variants.into_iter().map(|fields| self.product(part, fields));
                (Kind::Sum { record, simplest: 0 }, variants.collect())
            }
            Shape::Computed => return id,
            Shape::List { element, hashed, keyed } => {
                self.partial |= hashed;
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

    fn fill(&mut self, id: usize, filling: Filling) -> usize {
        self.nodes[id].filling = filling;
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
            has_drop: false,
            name: part.name,
            label: Digest::of_text(part.name) as u32 >> 12,
            stated: part.stated,
            branches: 0,
            inhabited: false,
            needs_records: false,
            recurses_uncounted: false,
            filling: Filling::Given,
            weights: Box::default(),
        });
        self.nodes.len() - 1
    }
}

/// Builds the graph of a type that has no instance, node by node.
#[derive(Default)]
pub(crate) struct Blueprint(Builder);

impl Blueprint {
    /// A leaf, until it is defined.
    pub(crate) fn reserve(&mut self, name: &'static str) -> usize {
        self.0.push(Kind::Leaf, Part { name, ..Part::opaque() }, Box::default())
    }

    pub(crate) fn define(&mut self, id: usize, kind: Kind, parts: &[usize]) {
        (self.0.nodes[id].kind, self.0.nodes[id].parts) = (kind, parts.into());
    }

    /// Nothing says that the graph has every value of the type.
    pub(crate) fn finish(mut self, root: usize) -> Graph {
        self.0.partial = true;
        self.0.finish(root)
    }
}

#[cfg(feature = "serde")]
impl Blueprint {
    pub(crate) fn add(&mut self, name: &'static str, kind: Kind, parts: &[usize]) -> usize {
        self.0.push(kind, Part { name, ..Part::opaque() }, parts.into())
    }

    pub(crate) fn define_text(&mut self, id: usize) {
        self.0.fill(id, Filling::Text);
    }

    pub(crate) fn constant(&mut self, text: &'static str) -> usize {
        let id = self.reserve(text);
        self.0.fill(id, Filling::Constant)
    }

    pub(crate) fn weigh(&mut self, id: usize, weights: Box<[u32]>) {
        self.0.nodes[id].weights = weights;
    }
}
