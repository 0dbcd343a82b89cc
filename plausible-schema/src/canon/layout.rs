//! Which terms are written once under `$defs`, and which in place.

use crate::hash::{Set, Table};
use crate::term::{Colours, Id, Store, Term};
use crate::value::Kind;

/// Shared terms are written out in place while that makes no more subschemas than this, or than
/// `GROWTH` times as many as sharing would.
const FREELY_INLINED: u64 = 1_000;
const GROWTH: u64 = 2;
/// Smaller terms are never worth a reference.
const SMALLEST_SHARED: u64 = 8;
/// A subschema adds up to four levels of JSON, and the output has to be readable again.
const TALLEST: usize = 24;

pub struct Layout<'s> {
    store: &'s Store,
    colours: Colours,
    /// The targets of references.
    pub named: Set<Id>,
    open: Set<Id>,
    uses: Table<Id, usize>,
    /// Inner ones first.
    order: Vec<(Id, Vec<Id>)>,
}

impl<'s> Layout<'s> {
    pub fn new(store: &'s Store, root: Id) -> Layout<'s> {
        let (named, open, uses) = Default::default();
        let colours = Colours::of(store, root);
        let mut layout = Layout { store, colours, named, open, uses, order: Vec::new() };
        layout.visit(store.resolve(root));
        let shared_size = layout.order.iter().map(|(_, inner)| inner.len() as u64).sum::<u64>();
        let inlined_size = layout.name_large_terms(false);
        if inlined_size > FREELY_INLINED.max(GROWTH * shared_size) {
            layout.name_large_terms(true);
        }
        layout
    }

    /// By kind, then in an order that depends only on what the terms are.
    pub fn sorted(&self, ids: &[Id]) -> Vec<Id> {
        let kind_of = |id: &Id| {
            self.store.conjuncts(id).iter().find_map(|&part| match self.store.term(part) {
                Term::Kinds(kinds) => kinds.iter().next(),
                Term::Values(values) => Some(Kind::of(&values[0])),
                _ => None,
            })
        };
        let mut ids = ids.to_vec();
        ids.sort_by_cached_key(|id| (kind_of(id), self.colours.get(*id)));
        ids
    }

    /// The subschemas that are written directly inside this one.
    fn inner(&self, id: Id) -> Vec<Id> {
        let of_part = |part: Id| match self.store.term(part) {
            Term::Any(branches) | Term::One(branches) => self.sorted(branches),
            Term::Entries { value, .. } => vec![*value],
            term => term.children(),
        };
        let parts = self.sorted(self.store.conjuncts(&id));
        parts.into_iter().flat_map(of_part).map(|inner| self.store.resolve(inner)).collect()
    }

    fn visit(&mut self, id: Id) {
        let uses = self.uses.entry(id).or_insert(0);
        *uses += 1;
        if *uses > 1 {
            self.named.extend(self.open.get(&id));
            return;
        }
        self.open.insert(id);
        let inner = self.inner(id);
        inner.iter().for_each(|&inner| self.visit(inner));
        self.open.remove(&id);
        self.order.push((id, inner));
    }

    /// Names the terms that are too tall and, if sharing, those used twice. Gives the size of it all.
    fn name_large_terms(&mut self, sharing: bool) -> u64 {
        let (mut measures, mut total) = (Table::<Id, (u64, usize)>::default(), 0u64);
        for (position, (id, inner)) in self.order.iter().enumerate() {
            let (size, height) = inner.iter().fold((1u64, 1), |(size, height), inner| {
                let (more, below) = measures.get(inner).copied().unwrap_or((1, 1));
                (size.saturating_add(more), height.max(below + 1))
            });
            if height > TALLEST || (sharing && self.uses[id] > 1 && size >= SMALLEST_SHARED) {
                self.named.insert(*id);
            }
            match self.named.contains(id) || position + 1 == self.order.len() {
                true => total = total.saturating_add(size),
                false => drop(measures.insert(*id, (size, height))),
            }
        }
        total
    }
}
