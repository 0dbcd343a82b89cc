//! From a schema as written to a term. A reference survives only where it closes a cycle.

use super::unevaluated::Annotations;
use super::{FALSE, Id, Purpose, Store, TRUE, Term};
use crate::document::{Document, Keyword, Name, NodeId, Properties};
use crate::error::Error;
use crate::number::Num;
use crate::text::formats;
use crate::value::Kind;
use crate::width::Width;
use std::rc::Rc;

#[derive(Clone, Copy)]
enum Progress {
    New,
    /// With the reference that stands for it, once something inside has needed one.
    Open(Option<Id>),
    Done(Id),
}

pub(super) struct Lowering<'a> {
    pub(super) store: &'a mut Store,
    pub(super) document: &'a Document,
    pub(super) annotations: Vec<Option<Rc<Annotations>>>,
    progress: Vec<Progress>,
    identities: Vec<Option<Id>>,
}

/// The term of each subschema of a document, and of each of its keywords.
#[derive(Default)]
pub struct Lowered {
    pub nodes: Vec<Id>,
    pub keywords: Vec<Vec<Id>>,
}

impl Lowered {
    pub fn ids_mut(&mut self) -> impl Iterator<Item = &mut Id> {
        self.nodes.iter_mut().chain(self.keywords.iter_mut().flatten())
    }
}

impl Store {
    pub fn lower(&mut self, document: &Document, node: NodeId) -> Result<Id, Error> {
        Lowering::new(self, document)
            .part(node)
            .map_err(|error| error.in_file(document.file.as_deref()))
    }

    pub fn lower_whole(&mut self, document: &Document) -> Result<Lowered, Error> {
        Lowering::new(self, document)
            .whole()
            .map_err(|error| error.in_file(document.file.as_deref()))
    }
}

impl<'a> Lowering<'a> {
    fn new(store: &'a mut Store, document: &'a Document) -> Self {
        let count = document.nodes.len();
        let (progress, identities) = (vec![Progress::New; count], vec![None; count]);
        Lowering { store, document, annotations: vec![None; count], progress, identities }
    }

    fn whole(&mut self) -> Result<Lowered, Error> {
        let mut lowered = Lowered::default();
        for (index, node) in self.document.nodes.iter().enumerate() {
            lowered.nodes.push(self.node(index)?);
            let keywords = node.keywords.iter().map(|keyword| self.keyword(keyword, index));
            lowered.keywords.push(keywords.collect::<Result<_, _>>()?);
        }
        Ok(lowered)
    }

    /// A subschema that applies to the same value as its parent.
    pub(super) fn node(&mut self, node: NodeId) -> Result<Id, Error> {
        match self.progress[node] {
            Progress::Done(id) | Progress::Open(Some(id)) => return Ok(id),
            Progress::Open(None) => {
                let reference = self.store.declare();
                self.progress[node] = Progress::Open(Some(reference));
                return Ok(reference);
            }
            Progress::New => self.progress[node] = Progress::Open(None),
        }
        let mut parts = Vec::new();
        for keyword in &self.document.nodes[node].keywords {
            parts.push(self.keyword(keyword, node)?);
        }
        let mut id = self.store.all(parts);
        if let Progress::Open(Some(reference)) = self.progress[node] {
            self.store.define(reference, id);
            id = reference;
        }
        self.progress[node] = Progress::Done(id);
        Ok(id)
    }

    /// A subschema for an item, a property or the root. For sampling, look-alikes stay distinct.
    pub(super) fn part(&mut self, mut node: NodeId) -> Result<Id, Error> {
        while let [Keyword::Reference(target)] = self.document.nodes[node].keywords[..] {
            node = target;
        }
        let id = self.node(node)?;
        Ok(if id == TRUE { id } else { self.identified(node, id) })
    }

    /// A property that allows anything is still one that samples should have.
    fn declared(&mut self, node: NodeId) -> Result<Id, Error> {
        let id = self.part(node)?;
        Ok(if id == TRUE { self.identified(node, id) } else { id })
    }

    fn identified(&mut self, node: NodeId, id: Id) -> Id {
        if self.store.purpose != Purpose::Sampling || id == FALSE {
            return id;
        }
        *self.identities[node].get_or_insert_with(|| {
            let reference = self.store.declare();
            self.store.define(reference, id);
            reference
        })
    }

    fn nodes(&mut self, nodes: &[NodeId]) -> Result<Vec<Id>, Error> {
        nodes.iter().map(|&node| self.node(node)).collect()
    }

    fn keyword(&mut self, keyword: &Keyword, owner: NodeId) -> Result<Id, Error> {
        if let Some(id) = self.store.unrounded(self.document, keyword) {
            return Ok(id);
        }
        let term = match keyword {
            Keyword::Never => return Ok(FALSE),
            Keyword::Reference(node) => return self.node(*node),
            Keyword::AllOf(nodes) => Term::All(self.nodes(nodes)?),
            Keyword::AnyOf(nodes) => Term::Any(self.nodes(nodes)?),
            Keyword::OneOf(nodes) => Term::One(self.nodes(nodes)?),
            Keyword::Not(node) => Term::Not(self.node(*node)?),
            Keyword::If { condition, then, otherwise } => {
                let condition = self.node(*condition)?;
                let then = then.map_or(Ok(TRUE), |node| self.node(node))?;
                let otherwise = otherwise.map_or(Ok(TRUE), |node| self.node(node))?;
                let denial = self.store.not(condition);
                return Ok(self.either([condition, then], [denial, otherwise]));
            }
            Keyword::Type { kinds, whole: false } => Term::Kinds(*kinds),
            Keyword::Type { kinds, whole: true } => {
                self.together([Term::Kinds(*kinds), Term::MultipleOf(Num::ONE)])
            }
            Keyword::Values(_, values) => Term::Values(values.clone()),
            Keyword::Minimum(end) => Term::Minimum(*end),
            Keyword::Maximum(end) => Term::Maximum(*end),
            Keyword::MultipleOf(step) => Term::MultipleOf(*step),
            Keyword::AtLeast(kind, length) => Term::AtLeast(*kind, *length),
            Keyword::AtMost(kind, length) => Term::AtMost(*kind, *length),
            Keyword::Pattern(_, pattern) => Term::Pattern(pattern.clone()),
            Keyword::Format(name)
                if self.store.knows_only_standard_formats && !formats::is_standard(name) =>
            {
                Term::Format(format!("unknown: {name}").into())
            }
            Keyword::Format(name) => {
                let width = Width::of(name).filter(|_| self.store.purpose == Purpose::Sampling);
                self.together(
                    width.map(Term::Width).into_iter().chain([Term::Format(name.clone())]),
                )
            }
            Keyword::Width(Width { low, high, is_whole }) => {
                let whole = is_whole.then_some(Term::MultipleOf(Num::ONE));
                self.together([Term::Minimum(*low), Term::Maximum(*high)].into_iter().chain(whole))
            }
            Keyword::Content(name) if self.store.purpose == Purpose::Sampling => {
                Term::Format((*name).into())
            }
            Keyword::Content(_) => return Ok(TRUE),
            Keyword::Items { prefix, rest } => self.items(prefix, *rest)?,
            Keyword::Contains { item, min, max, .. } => {
                let item = self.part(*item)?;
                let at_least = |count| Term::Contains { from: 0, item, count };
                let too_many = max.and_then(|max| max.checked_add(1));
                let too_many = too_many.map_or(FALSE, |count| self.store.make(at_least(count)));
                // Like the atoms, the keyword has to hold of what is not an array.
                let too_many = self.store.of_kind(Kind::Array, too_many);
                self.together([at_least(*min), Term::Not(too_many)])
            }
            Keyword::UniqueItems => Term::Unique,
            Keyword::Properties(properties) => self.properties(properties)?,
            Keyword::PropertyNames(node) => Term::Names(self.node(*node)?),
            Keyword::Required(names) => Term::Required(names.clone()),
            Keyword::DependentRequired(_, name, names) => {
                let needed = self.store.make(Term::Required(names.clone()));
                return Ok(self.dependency(name, needed));
            }
            Keyword::DependentSchema(name, node) => {
                let needed = self.node(*node)?;
                return Ok(self.dependency(name, needed));
            }
            Keyword::UnevaluatedItems(node) => return self.unevaluated_items(owner, *node),
            Keyword::UnevaluatedProperties(node) => {
                return self.unevaluated_properties(owner, *node);
            }
        };
        Ok(self.store.make(term))
    }

    fn together(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        Term::All(terms.into_iter().map(|term| self.store.make(term)).collect())
    }

    fn either(&mut self, first: [Id; 2], second: [Id; 2]) -> Id {
        let branches = [self.store.all(first), self.store.all(second)];
        self.store.any(branches)
    }

    fn dependency(&mut self, name: &Name, needed: Id) -> Id {
        let absent = self.store.property(name, FALSE);
        let present = self.store.not(absent);
        self.either([absent, TRUE], [present, needed])
    }

    fn items(&mut self, prefix: &[NodeId], rest: Option<NodeId>) -> Result<Term, Error> {
        let mut terms = Vec::new();
        for (index, &node) in prefix.iter().enumerate() {
            terms.push(Term::Item(index, self.part(node)?));
        }
        if let Some(rest) = rest {
            terms.push(Term::Items(prefix.len(), self.part(rest)?));
        }
        Ok(self.together(terms))
    }

    fn properties(&mut self, properties: &Properties) -> Result<Term, Error> {
        let mut named = Vec::with_capacity(properties.named.len());
        for (name, node) in &properties.named {
            named.push((name.clone(), self.declared(*node)?));
        }
        let (mut terms, mut patterns) = (vec![Term::Properties(named)], Vec::new());
        for (pattern, node) in &properties.patterns {
            let keys = self.store.make(Term::Pattern(pattern.clone()));
            patterns.push(keys);
            terms.push(Term::Entries { keys, value: self.declared(*node)? });
        }
        let value = properties.additional.map_or(Ok(TRUE), |node| self.part(node))?;
        if value != TRUE {
            let keys =
                self.store.other_keys(properties.named.iter().map(|(name, _)| name), &patterns);
            terms.push(Term::Entries { keys, value });
        }
        Ok(self.together(terms))
    }
}
