//! The shapes of a tree language, as a family.

mod counting;
mod grammar;
mod ranking;
mod shape;
mod spaces;

pub use shape::Shape;
pub use spaces::{EveryShape, UniformShape};

use crate::catalogue::polynomial;
use crate::{Count, Declaration, Decline, Family, Param, Query};
use counting::Counter;
use grammar::Grammar;
use num_bigint::BigUint;
use plausible_core::internal::on_large_stack;
use plausible_core::{Arbitrary, Language};
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

const MOST_NODES: u64 = 100_000;

/// `(nodes)`: the shapes of a language's members that have this many records.
///
/// A shape is what remains of a value without its payloads: the variant of every enum and the length
/// of every collection that can hold a record. All the language's bounds apply, and so does `len` on
/// a field. Counts are kept, and shared between clones.
///
/// ```ignore
/// let shapes = Shapes::new(language![Comment, depth <= 20]);
/// assert_eq!((&shapes).of([5]).count()?.to_string(), "14");
/// claim!(for c in shapes.uniform(50), thread_size(c) == 50);
/// claim!(for c in shapes.every(8), thread_depth(c) <= thread_size(c));
/// ```
pub struct Shapes<T> {
    language: Language<T>,
    shared: Arc<Shared>,
}

struct Shared {
    name: String,
    grammar: Grammar,
    counts: Mutex<counting::Counts>,
}

impl<T> Clone for Shapes<T> {
    fn clone(&self) -> Self {
        Shapes { language: self.language.clone(), shared: self.shared.clone() }
    }
}

impl<T> fmt::Debug for Shapes<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shared.name)
    }
}

impl<T: Arbitrary> Shapes<T> {
    /// The shapes of `language![T, ..]`.
    pub fn new(language: Language<T>) -> Shapes<T> {
        let (graph, bounds) = language.structure();
        let (name, grammar) = (format!("Shapes({language})"), Grammar::new(graph.clone(), bounds));
        Shapes { shared: Arc::new(Shared { name, grammar, counts: Mutex::default() }), language }
    }

    /// The shape of a value, to rank or compare.
    pub fn shape_of(&self, value: &T) -> Shape {
        on_large_stack(|| Shape::read(&self.shared.grammar.graph, value))
    }

    /// A space of members with exactly this many records, with every shape equally likely.
    pub fn uniform(&self, nodes: usize) -> UniformShape<T> {
        UniformShape::new(self.clone(), nodes)
    }

    /// A space of members with at most this many records. A claim runs every shape at least once,
    /// with drawn payloads. If the payloads are few it runs them all, and is proven.
    pub fn every(&self, nodes: usize) -> EveryShape<T> {
        EveryShape::new(self.clone(), nodes)
    }

    /// Counting recurses once for each level of a shape.
    fn counting<R>(
        &self,
        q: &Query,
        work: impl FnOnce(&mut Counter<'_>, usize) -> Result<R, Decline>,
    ) -> Result<R, Decline> {
        let Shared { grammar, counts, .. } = &*self.shared;
        let mut counts = counts.lock().unwrap_or_else(PoisonError::into_inner);
        let [nodes] = q.sizes();
        on_large_stack(|| work(&mut Counter::new(grammar, &mut counts, q.budget), nodes))
    }
}

impl<T: Arbitrary> Family for Shapes<T> {
    type Element = Shape;

    fn name(&self) -> &str {
        &self.shared.name
    }

    fn params(&self) -> &[Param] {
        const { &[Param::axis("nodes", 0, MOST_NODES)] }
    }

    fn declare(&self, q: &Query) -> Declaration {
        let [nodes] = q.sizes();
        Declaration::all(polynomial(self.shared.grammar.products(nodes), nodes as f64))
    }

    fn count(&self, q: &Query) -> Result<Count, Decline> {
        self.counting(q, |counter, nodes| counter.total(nodes)).map(Count::Finite)
    }

    fn unrank(&self, q: &Query, rank: &BigUint) -> Result<Shape, Decline> {
        self.counting(q, |counter, nodes| counter.unrank(nodes, rank.clone()))
    }

    fn rank(&self, q: &Query, shape: &Shape) -> Result<Option<BigUint>, Decline> {
        self.counting(q, |counter, nodes| counter.rank(nodes, shape))
    }

    fn valid(&self, q: &Query, shape: &Shape) -> Result<bool, Decline> {
        Ok(self.rank(q, shape)?.is_some())
    }
}

crate::sampleable!([T: Arbitrary] Shapes<T>);
