//! `Schema`: a set of JSON values, and the operations on such sets.

use crate::document::{Document, NodeId};
use crate::error::{Doubt, Error, Limit};
use crate::hash::{Set, Table};
use crate::sample::Plans;
use crate::solve::{Answer, Goal, Outsize, Solver};
use crate::term::{Colours, Id, Purpose, Store, TRUE, Term};
use crate::text::within_matching_limit;
use crate::validate::{Violation, validate};
use crate::{Reader, Warning, canon};
use plausible_core::internal::on_large_stack;
use serde_json::Value;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// A set of JSON values. It is immutable and cheap to clone.
///
/// The set operations only record what was asked. The work is done, once, when an answer is wanted.
#[derive(Clone)]
pub struct Schema(Arc<Shared>);

struct Shared {
    expression: Expression,
    canonical: OnceLock<Value>,
    emptiness: OnceLock<Emptiness>,
    plans: Plans,
}

enum Expression {
    Everything,
    Written(Arc<Document>, NodeId),
    Both(Schema, Schema),
    Either(Schema, Schema),
    Not(Schema),
}

/// Whether a schema has a member.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Emptiness {
    /// It has no finite member.
    Empty,
    /// It has this one, and none with fewer values, unless the search for one ran out of budget.
    Inhabited(Value),
    /// The question could not be settled.
    Unknown(Doubt),
    /// It has one like this, and none that is small enough to build was found.
    Outsize(Outsize),
}

/// Whether every member of one schema is a member of another.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subset {
    /// Every one is.
    Yes,
    /// This one is not, and it is a smallest such.
    No(Value),
    /// The question could not be settled.
    Unknown(Doubt),
    /// One like this is not, and none that is small enough to build was found.
    NoOutsize(Outsize),
}

impl Schema {
    fn new(expression: Expression) -> Schema {
        let (canonical, emptiness, plans) = Default::default();
        Schema(Arc::new(Shared { expression, canonical, emptiness, plans }))
    }

    pub(crate) fn written(document: Arc<Document>, node: NodeId) -> Schema {
        Schema::new(Expression::Written(document, node))
    }

    /// Every JSON value.
    pub fn everything() -> Schema {
        Schema::new(Expression::Everything)
    }

    /// Reads a file with a default [`Reader`].
    ///
    /// # Errors
    /// Names the file, the cause and the place.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Schema, Error> {
        Reader::new().read_file(path)
    }

    /// Reads a value with a default [`Reader`].
    ///
    /// # Errors
    /// Names the cause and the place.
    pub fn from_value(schema: &Value) -> Result<Schema, Error> {
        Reader::new().read_value(schema)
    }

    /// The subschema at a pointer such as `#/$defs/reply`, if the document's root uses it.
    pub fn at(&self, pointer: &str) -> Option<Schema> {
        let (document, _) = self.source()?;
        let node = document.nodes.iter().position(|node| node.pointer == pointer)?;
        Some(Schema::written(document.clone(), node))
    }

    /// What the schema, as it was read, says to no effect.
    pub fn warnings(&self) -> &[Warning] {
        self.source().map_or(&[], |(document, _)| &document.warnings)
    }

    pub(crate) fn source(&self) -> Option<(&Arc<Document>, NodeId)> {
        match &self.0.expression {
            Expression::Written(document, node) => Some((document, *node)),
            _ => None,
        }
    }

    pub(crate) fn plans(&self) -> &Plans {
        &self.0.plans
    }

    pub(crate) fn file(&self) -> Option<&str> {
        self.source()?.0.file.as_deref()
    }

    /// The values in both.
    #[must_use]
    pub fn intersect(&self, other: &Schema) -> Schema {
        Schema::new(Expression::Both(self.clone(), other.clone()))
    }

    /// The values in either.
    #[must_use]
    pub fn union(&self, other: &Schema) -> Schema {
        Schema::new(Expression::Either(self.clone(), other.clone()))
    }

    /// The values that are not in this.
    #[must_use]
    pub fn complement(&self) -> Schema {
        Schema::new(Expression::Not(self.clone()))
    }

    /// The values in this and not in `other`.
    #[must_use]
    pub fn subtract(&self, other: &Schema) -> Schema {
        self.intersect(&other.complement())
    }

    /// Whether `value` is a member. `format` is an annotation, unless the reader asserted it.
    ///
    /// # Errors
    /// Names a keyword that the value breaks, and the place.
    pub fn contains(&self, value: &Value) -> Result<(), Violation> {
        on_large_stack(|| within_matching_limit(|| self.judge(value))).unwrap_or_else(|_| {
            Err(Violation {
                detail: Some(Limit::Matching.to_string()),
                ..Violation::at_root("pattern")
            })
        })
    }

    fn judge(&self, value: &Value) -> Result<(), Violation> {
        let require =
            |holds: bool, keyword| holds.then_some(()).ok_or_else(|| Violation::at_root(keyword));
        match &self.0.expression {
            Expression::Everything => Ok(()),
            Expression::Written(document, node) => {
                validate(document, *node, value).map_err(|(_, violation)| violation)
            }
            Expression::Both(a, b) => a.judge(value).and_then(|()| b.judge(value)),
            Expression::Either(a, b) => {
                require(a.judge(value).is_ok() || b.judge(value).is_ok(), "anyOf")
            }
            Expression::Not(inner) => require(inner.judge(value).is_err(), "not"),
        }
    }

    /// The canonical form, as a self-contained 2020-12 schema.
    ///
    /// # Errors
    /// Refuses a schema that is past the limits on rewriting.
    pub fn canonical(&self) -> Result<&Value, Error> {
        if let Some(known) = self.0.canonical.get() {
            return Ok(known);
        }
        let canonical = self.limited(|| {
            let (store, root) = self.lower(Purpose::Rewriting)?;
            canon::canonical_json(store, root).map_err(|error| error.in_file(self.file()))
        })?;
        Ok(self.0.canonical.get_or_init(|| canonical))
    }

    /// Whether there is a member, and a smallest one if so.
    ///
    /// # Errors
    /// Refuses a schema that is past the limits on rewriting.
    pub fn emptiness(&self) -> Result<Emptiness, Error> {
        if let Some(known) = self.0.emptiness.get() {
            return Ok(known.clone());
        }
        let emptiness = self.limited(|| self.decide())?;
        Ok(self.0.emptiness.get_or_init(|| emptiness).clone())
    }

    /// Whether `other` accepts everything that this does.
    ///
    /// # Errors
    /// Refuses a schema that is past the limits on rewriting.
    pub fn subset_of(&self, other: &Schema) -> Result<Subset, Error> {
        Ok(match self.subtract(other).emptiness()? {
            Emptiness::Empty => Subset::Yes,
            Emptiness::Inhabited(witness) => Subset::No(witness),
            Emptiness::Outsize(witness) => Subset::NoOutsize(witness),
            Emptiness::Unknown(doubt) => Subset::Unknown(doubt),
        })
    }

    /// Runs work that recurses and matches patterns.
    pub(crate) fn limited<T: Send>(
        &self,
        work: impl FnOnce() -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        on_large_stack(|| {
            within_matching_limit(work).map_err(|error| error.in_file(self.file()))?
        })
    }

    fn has_rounded_number(&self) -> bool {
        let (mut seen, mut waiting) = (Set::default(), vec![self]);
        while let Some(schema) = waiting.pop() {
            match &schema.0.expression {
                _ if !seen.insert(Arc::as_ptr(&schema.0)) => {}
                Expression::Written(document, _) if !document.rounded.is_empty() => return true,
                Expression::Both(a, b) | Expression::Either(a, b) => waiting.extend([a, b]),
                Expression::Not(inner) => waiting.push(inner),
                _ => {}
            }
        }
        false
    }

    /// Whether it is empty whatever the digits were that reading rounded away.
    fn is_empty_unrounded(&self) -> Result<bool, Error> {
        let mut store = Store::new(Purpose::Deciding);
        store.doubts_rounding = true;
        let root = self.lower_into(&mut store, &mut Table::default())?;
        let root = store.minimised(root, &Colours::of(&store, root));
        Ok(Solver::for_decision(store, Goal::AnyMember).solve(root).is_empty())
    }

    fn decide(&self) -> Result<Emptiness, Error> {
        let (mut store, root) = self.lower(Purpose::Deciding)?;
        // What two versions of a schema have in common becomes one term, and cancels.
        let root = store.minimised(root, &Colours::of(&store, root));
        let mut solver = Solver::for_decision(store, Goal::AnyMember);
        let mut answer = solver.solve(root);
        if answer.value().is_some() {
            answer =
                Solver::for_decision(solver.store, Goal::SmallestMember).solve(root).or(answer);
        }
        Ok(match answer {
            Answer::Empty if self.has_rounded_number() && !self.is_empty_unrounded()? => {
                Emptiness::Unknown(Doubt::Precision)
            }
            Answer::Empty => Emptiness::Empty,
            Answer::Outsize(outsize) => Emptiness::Outsize(outsize),
            Answer::Unknown(doubt) => Emptiness::Unknown(doubt),
            Answer::Member(witness) => Emptiness::Inhabited(witness.value.clone()),
        })
    }

    pub(crate) fn lower(&self, purpose: Purpose) -> Result<(Store, Id), Error> {
        self.lower_in(Store::new(purpose))
    }

    pub(crate) fn lower_in(&self, mut store: Store) -> Result<(Store, Id), Error> {
        let root = self.lower_into(&mut store, &mut Table::default())?;
        Ok((store, root))
    }

    fn lower_into(
        &self,
        store: &mut Store,
        done: &mut Table<*const Shared, Id>,
    ) -> Result<Id, Error> {
        if let Some(&id) = done.get(&Arc::as_ptr(&self.0)) {
            return Ok(id);
        }
        let mut lower = |schema: &Schema| schema.lower_into(store, done);
        let term = match &self.0.expression {
            Expression::Everything => return Ok(TRUE),
            Expression::Written(document, node) => Term::All(vec![store.lower(document, *node)?]),
            Expression::Both(a, b) => Term::All(vec![lower(a)?, lower(b)?]),
            Expression::Either(a, b) => Term::Any(vec![lower(a)?, lower(b)?]),
            Expression::Not(inner) => Term::Not(lower(inner)?),
        };
        let id = store.make(term);
        done.insert(Arc::as_ptr(&self.0), id);
        Ok(id)
    }
}

impl fmt::Debug for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.expression {
            Expression::Everything => f.write_str("json"),
            Expression::Written(document, node) => {
                let pointer = if *node == 0 { "" } else { &document.nodes[*node].pointer };
                write!(f, "schema(\"{}{pointer}\")", document.file.as_deref().unwrap_or(".."))
            }
            Expression::Both(a, b) => write!(f, "({a:?} & {b:?})"),
            Expression::Either(a, b) => write!(f, "({a:?} | {b:?})"),
            Expression::Not(inner) => write!(f, "!{inner:?}"),
        }
    }
}
