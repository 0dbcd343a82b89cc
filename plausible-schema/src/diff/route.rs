//! The way from the root of a value to one place in it.

use crate::document::{Document, Keyword, Name, NodeId};
use crate::hash::Table;
use crate::term::{FALSE, Id, Store, TRUE, Term};
use crate::value::{Kind, pointer_step};
use serde_json::Value;

#[derive(Debug, Clone)]
pub enum Step {
    Property(Name),
    /// Some property whose name is among these keys.
    Keys(Id),
    Item(usize),
    /// Some item from this index on.
    Items(usize),
    /// The same value, if it meets this term.
    Given(Id),
}

impl Step {
    /// The values in which this step can lead to a member of `inner`.
    fn around(&self, store: &mut Store, inner: Id) -> Id {
        let (kind, term) = match *self {
            _ if inner == FALSE => return FALSE,
            Step::Given(condition) => return store.all([condition, inner]),
            Step::Property(ref name) => (Kind::Object, store.present(name, inner)),
            Step::Keys(keys) => {
                let value = store.not(inner);
                let none = store.make(Term::Entries { keys, value });
                (Kind::Object, store.not(none))
            }
            Step::Item(index) => (Kind::Array, store.occupied(index, inner)),
            Step::Items(from) => {
                (Kind::Array, store.make(Term::Contains { from, item: inner, count: 1 }))
            }
        };
        store.of_kind(kind, term)
    }

    /// A term for all that this step can lead to in a member of `outer`, and perhaps more.
    pub fn inside(&self, store: &mut Store, outer: Id) -> Id {
        let kind = match *self {
            Step::Given(condition) => return store.all([outer, condition]),
            Step::Property(_) | Step::Keys(_) => Kind::Object,
            Step::Item(_) | Step::Items(_) => Kind::Array,
        };
        let projected = store.project(outer, kind);
        self.implied(store, projected, &mut Table::default())
    }

    fn implied(&self, store: &mut Store, outer: Id, known: &mut Table<Id, Id>) -> Id {
        if let Some(&inner) = known.get(&outer) {
            return inner;
        }
        let mut each = |store: &mut Store, ids: &[Id]| -> Vec<Id> {
            ids.iter().map(|&id| self.implied(store, id, known)).collect()
        };
        let inner = match (&*store.get(outer), self) {
            (Term::All(ids), _) => {
                let parts = each(store, ids);
                store.all(parts)
            }
            (Term::Any(ids) | Term::One(ids), _) => {
                let options = each(store, ids);
                store.any(options)
            }
            (Term::Properties(named), Step::Property(wanted)) => {
                named.iter().find(|(name, _)| name == wanted).map_or(TRUE, |named| named.1)
            }
            (Term::Entries { keys, value }, Step::Property(name))
                if store.holds(*keys, &(&**name).into()) =>
            {
                *value
            }
            (Term::Entries { keys, value }, Step::Keys(wanted)) if keys == wanted => *value,
            (Term::Item(at, item), Step::Item(index)) if at == index => *item,
            (Term::Items(from, item), Step::Item(index) | Step::Items(index)) if from <= index => {
                *item
            }
            _ => TRUE,
        };
        known.insert(outer, inner);
        inner
    }

    /// The subschemas that may describe where this step leads from these.
    pub fn follow(&self, document: &Document, nodes: &[NodeId]) -> Vec<NodeId> {
        let mut found = Vec::new();
        for keyword in nodes.iter().flat_map(|&node| &document.nodes[node].keywords) {
            match (keyword, self) {
                (_, Step::Given(_)) => return nodes.to_vec(),
                (Keyword::Properties(table), Step::Property(name)) => {
                    found.extend(table.governing(name));
                }
                (Keyword::Properties(table), Step::Keys(_)) => {
                    found.extend(table.patterns.iter().map(|rule| rule.1).chain(table.additional));
                }
                (Keyword::Items { prefix, rest }, Step::Item(index)) => {
                    found.extend(prefix.get(*index).or(rest.as_ref()));
                }
                (Keyword::Items { prefix, rest }, Step::Items(from)) => {
                    found.extend(prefix.iter().skip(*from).chain(rest));
                }
                _ => {}
            }
        }
        describing(document, found)
    }
}

/// These subschemas, and all that may describe the same value.
pub fn describing(document: &Document, nodes: impl IntoIterator<Item = NodeId>) -> Vec<NodeId> {
    document.closure(nodes, |keyword| !matches!(keyword, Keyword::Not(_)))
}

/// The values in which the steps lead to a member of `inner`.
pub fn around(store: &mut Store, steps: &[Step], inner: Id) -> Id {
    steps.iter().rev().fold(inner, |inner, step| step.around(store, inner))
}

/// The JSON pointer at which the steps lead to a member of `inner`. With no value to look in, `*`
/// stands for some key or index.
pub fn pointer(store: &mut Store, steps: &[Step], inner: Id, mut value: Option<&Value>) -> String {
    let mut pointer = String::new();
    for (taken, step) in steps.iter().enumerate() {
        let rest = around(store, &steps[taken + 1..], inner);
        let key = match step {
            Step::Given(_) => continue,
            Step::Property(name) => Some(name.to_string()),
            Step::Item(index) => Some(index.to_string()),
            Step::Keys(keys) => (value.and_then(Value::as_object).into_iter().flatten())
                .find(|(key, part)| {
                    store.holds(*keys, &key.as_str().into()) && store.holds(rest, part)
                })
                .map(|(key, _)| key.clone()),
            Step::Items(from) => (value.and_then(Value::as_array).into_iter().flatten())
                .skip(*from)
                .position(|item| store.holds(rest, item))
                .map(|later| (from + later).to_string()),
        };
        let step = format!("/{}", pointer_step(key.as_deref().unwrap_or("*")));
        value = value.and_then(|value| value.pointer(&step));
        pointer += &step;
    }
    pointer
}
