//! Merging recursive terms that unfold to the same infinite tree.

use super::{Id, Store, TRUE, Term};
use crate::hash::{Set, Table, digest, mix};

/// A hash of what each reachable term unfolds to. It does not depend on ids, so it also puts
/// terms in an order that is the same however a schema was written.
pub struct Colours(Vec<u64>);

impl Colours {
    pub fn of(store: &Store, root: Id) -> Colours {
        let mut colours = Colours(vec![0; store.term_count()]);
        let (finite, recursive): (Vec<Id>, Vec<Id>) =
            store.reachable(root).into_iter().partition(|&id| !store.has_ref(id));
        for id in finite {
            let term = store.term(id);
            colours.0[id.0 as usize] = colours.blend(term, label(term), &term.children());
        }
        let recursive: Vec<_> = in_place_order(store, &recursive)
            .into_iter()
            .map(|id| (id, label(store.term(id)), store.successors(id)))
            .collect();
        let mut classes = 0;
        loop {
            // Atoms read the last pass and connectives this one, so a pass looks one level deeper
            // into a value, however the references fall.
            let atoms = recursive.iter().filter(|(id, ..)| !store.term(*id).is_connective());
            let deeper: Vec<(Id, u64)> = atoms
                .map(|(id, label, children)| {
                    (*id, colours.blend(store.term(*id), *label, children))
                })
                .collect();
            deeper.into_iter().for_each(|(id, colour)| colours.0[id.0 as usize] = colour);
            for (id, label, children) in
                recursive.iter().filter(|(id, ..)| store.term(*id).is_connective())
            {
                colours.0[id.0 as usize] = colours.blend(store.term(*id), *label, children);
            }
            let distinct: Set<u64> = recursive.iter().map(|(id, ..)| colours.get(*id)).collect();
            if distinct.len() <= classes {
                return colours;
            }
            classes = distinct.len();
        }
    }

    pub fn get(&self, id: Id) -> u64 {
        self.0[id.0 as usize]
    }

    fn blend(&self, term: &Term, label: u64, children: &[Id]) -> u64 {
        let mut colours: Vec<u64> = children.iter().map(|&child| self.get(child)).collect();
        match term {
            Term::Ref(_) => return colours[0],
            Term::One(_) | Term::All(_) | Term::Any(_) => colours.sort_unstable(),
            _ => {}
        }
        colours.into_iter().fold(label, mix)
    }

    /// Equal for minimal terms that unfold alike.
    pub fn fingerprint(&self, root: Id) -> u64 {
        let mut all: Vec<u64> = self.0.iter().copied().filter(|&colour| colour != 0).collect();
        all.sort_unstable();
        all.dedup();
        all.into_iter().fold(self.get(root), mix)
    }
}

/// A hash of all but the children.
fn label(term: &Term) -> u64 {
    match term {
        Term::Properties(named) => {
            named.iter().fold(1, |label, (name, _)| mix(label, digest(name)))
        }
        _ => digest(term.with_children(vec![TRUE; term.children().len()])),
    }
}

/// Each term after those that it applies to the same value.
fn in_place_order(store: &Store, terms: &[Id]) -> Vec<Id> {
    fn visit(store: &Store, id: Id, seen: &mut Set<Id>, order: &mut Vec<Id>) {
        if store.has_ref(id) && seen.insert(id) {
            if store.term(id).is_connective() {
                store.successors(id).into_iter().for_each(|next| visit(store, next, seen, order));
            }
            order.push(id);
        }
    }
    let (mut seen, mut order) = (Set::default(), Vec::new());
    terms.iter().for_each(|&id| visit(store, id, &mut seen, &mut order));
    order
}

impl Store {
    fn successors(&self, id: Id) -> Vec<Id> {
        match self.term(id) {
            Term::Ref(slot) => vec![self.definitions[*slot]],
            term => term.children(),
        }
    }

    /// In order of id, so that children come before parents.
    fn reachable(&self, root: Id) -> Vec<Id> {
        let (mut seen, mut waiting) = (vec![false; self.term_count()], vec![root]);
        while let Some(id) = waiting.pop() {
            if !std::mem::replace(&mut seen[id.0 as usize], true) {
                waiting.extend(self.successors(id));
            }
        }
        (0..seen.len() as u32).map(Id).filter(|id| seen[id.0 as usize]).collect()
    }

    /// The same term with one id for each colour. Every item or property that leads to a cycle
    /// becomes a reference, so that ids can be compared.
    pub fn minimised(&mut self, root: Id, colours: &Colours) -> Id {
        Rebuilding { store: self, colours, parts: Table::default(), bodies: Table::default() }
            .part(root)
    }

    /// Minimises several terms, so that what they have in common becomes one.
    pub fn minimise_each(&mut self, roots: Vec<&mut Id>) {
        let together = self.intern(Term::All(roots.iter().map(|root| **root).collect()));
        let (colours, (parts, bodies)) = (&Colours::of(self, together), Default::default());
        let mut rebuilding = Rebuilding { store: self, colours, parts, bodies };
        roots.into_iter().for_each(|root| *root = rebuilding.part(*root));
    }
}

struct Rebuilding<'a> {
    store: &'a mut Store,
    colours: &'a Colours,
    parts: Table<u64, Id>,
    bodies: Table<u64, Id>,
}

impl Rebuilding<'_> {
    fn part(&mut self, id: Id) -> Id {
        let (id, colour) = (self.store.resolve(id), self.colours.get(id));
        if !self.store.has_ref(id) {
            return id;
        }
        if let Some(&known) = self.parts.get(&colour) {
            return known;
        }
        let reference = self.store.declare();
        self.parts.insert(colour, reference);
        let body = self.body(id);
        self.store.define(reference, body);
        let part = if self.store.has_ref(body) { reference } else { body };
        self.parts.insert(colour, part);
        part
    }

    fn body(&mut self, id: Id) -> Id {
        let (id, colour) = (self.store.resolve(id), self.colours.get(id));
        if !self.store.has_ref(id) {
            return id;
        }
        if let Some(&known) = self.bodies.get(&colour) {
            return known;
        }
        let term = self.store.get(id);
        let rebuilt =
            |child| if term.is_connective() { self.body(child) } else { self.part(child) };
        let children = term.children().into_iter().map(rebuilt).collect();
        let body = self.store.make(term.with_children(children));
        self.bodies.insert(colour, body);
        body
    }
}
