//! Writing a canonical term as a 2020-12 schema.

use super::layout::Layout;
use crate::hash::Table;
use crate::number::Num;
use crate::term::{FALSE, Id, Store, TRUE, Term};
use crate::value::{Kind, Kinds};
use serde_json::{Map, Value, json};

type Object = Map<String, Value>;

const DIALECT: &str = "https://json-schema.org/draft/2020-12/schema";

pub fn document(store: &Store, root: Id) -> Value {
    let root = store.resolve(root);
    let layout = Layout::new(store, root);
    let mut emitter =
        Emitter { store, layout, root, numbers: Table::default(), defined: Vec::new() };
    let mut document = object([("$schema", DIALECT.into())]);
    document.extend(emitter.keywords(root));
    let mut definitions = Object::new();
    while let Some(&id) = emitter.defined.get(definitions.len()) {
        definitions.insert(format!("d{}", definitions.len() + 1), emitter.keywords(id).into());
    }
    if !definitions.is_empty() {
        document.insert("$defs".into(), definitions.into());
    }
    document.into()
}

fn object<const N: usize>(entries: [(&str, Value); N]) -> Object {
    entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

struct Emitter<'s> {
    store: &'s Store,
    layout: Layout<'s>,
    root: Id,
    /// Definitions are numbered in order of first use.
    numbers: Table<Id, usize>,
    defined: Vec<Id>,
}

/// The keywords of one subschema. One that is already there goes under `allOf`.
#[derive(Default)]
struct Keywords {
    own: Object,
    extra: Vec<Value>,
}

impl Keywords {
    fn add(&mut self, group: Object) {
        match group.keys().any(|key| self.own.contains_key(key)) {
            true => self.extra.push(group.into()),
            false => self.own.extend(group),
        }
    }
}

impl Emitter<'_> {
    fn schema(&mut self, id: Id) -> Value {
        match self.store.resolve(id) {
            TRUE => true.into(),
            FALSE => false.into(),
            id if id == self.root => json!({ "$ref": "#" }),
            id if self.layout.named.contains(&id) => {
                let number = self.numbers.entry(id).or_insert_with(|| {
                    self.defined.push(id);
                    self.defined.len()
                });
                json!({ "$ref": format!("#/$defs/d{number}") })
            }
            id => self.keywords(id).into(),
        }
    }

    fn keywords(&mut self, id: Id) -> Object {
        let store = self.store;
        let parts = self.layout.sorted(store.conjuncts(&id));
        let has = |wanted: Term| parts.iter().any(|&part| *store.term(part) == wanted);
        let is_integer =
            has(Term::Kinds(Kinds::only(Kind::Number))) && has(Term::MultipleOf(Num::ONE));
        let mut keywords = Keywords::default();
        self.items(&parts, &mut keywords);
        self.properties(&parts, &mut keywords);
        for &part in &parts {
            match store.term(part) {
                Term::Kinds(_) if is_integer => keywords.add(object([("type", "integer".into())])),
                Term::MultipleOf(Num::ONE) if is_integer => {}
                term => keywords.add(self.group(term)),
            }
        }
        if !keywords.extra.is_empty() {
            keywords.own.insert("allOf".into(), keywords.extra.into());
        }
        keywords.own
    }

    fn branches(&mut self, ids: &[Id]) -> Value {
        self.layout.sorted(ids).into_iter().map(|id| self.schema(id)).collect()
    }

    /// The keywords of a term that needs no help from its siblings.
    fn group(&mut self, term: &Term) -> Object {
        let entry = match term {
            Term::Any(none) if none.is_empty() => ("not", json!({})),
            Term::Any(ids) => ("anyOf", self.branches(ids)),
            Term::One(ids) => ("oneOf", self.branches(ids)),
            Term::Not(id) => ("not", self.schema(*id)),
            Term::Kinds(kinds) => match kinds.iter().map(Kind::name).collect::<Vec<_>>()[..] {
                [only] => ("type", only.into()),
                ref names => ("type", names.into()),
            },
            Term::Values(values) if values.len() == 1 => ("const", values[0].clone()),
            Term::Values(values) => ("enum", values[..].into()),
            Term::Minimum(end) if end.exclusive => ("exclusiveMinimum", end.value.to_json()),
            Term::Minimum(end) => ("minimum", end.value.to_json()),
            Term::Maximum(end) if end.exclusive => ("exclusiveMaximum", end.value.to_json()),
            Term::Maximum(end) => ("maximum", end.value.to_json()),
            Term::MultipleOf(step) => ("multipleOf", step.to_json()),
            Term::AtLeast(kind, length) => (kind.length_keywords().0, (*length).into()),
            Term::AtMost(kind, length) => (kind.length_keywords().1, (*length).into()),
            Term::Pattern(pattern) => ("pattern", pattern.source().into()),
            Term::Format(name) => ("format", (&**name).into()),
            Term::Contains { from: 0, item, count } => return self.contains(*item, *count),
            Term::Contains { from, item, .. } => {
                let others = object([("not", self.schema(*item))]);
                let none =
                    object([("prefixItems", vec![true; *from].into()), ("items", others.into())]);
                ("not", none.into())
            }
            Term::Unique => ("uniqueItems", true.into()),
            Term::Required(names) => ("required", names.iter().map(|name| &**name).collect()),
            Term::Names(id) => ("propertyNames", self.schema(*id)),
            _ => return Object::new(),
        };
        object([entry])
    }

    /// Two counts never share a subschema, since `contains` would clash.
    fn contains(&mut self, item: Id, count: u64) -> Object {
        let mut group = object([("contains", self.schema(item))]);
        group.extend((count > 1).then(|| ("minContains".to_owned(), count.into())));
        group
    }

    fn items(&mut self, parts: &[Id], keywords: &mut Keywords) {
        let (mut positions, mut tails) = (Vec::new(), Vec::new());
        for &part in parts {
            match *self.store.term(part) {
                Term::Item(index, item) => positions.push((index, item)),
                Term::Items(from, item) => tails.push((from, Some(item))),
                _ => {}
            }
        }
        while !(positions.is_empty() && tails.is_empty()) {
            let length = positions.iter().map(|(index, _)| index + 1).max().unwrap_or(0);
            let (length, rest) = tails.pop().unwrap_or((length, None));
            let mut prefix = vec![TRUE; length];
            positions.retain(|&(index, item)| {
                let free = prefix.get_mut(index).filter(|slot| **slot == TRUE);
                free.map(|slot| *slot = item).is_none()
            });
            let mut group = Object::new();
            if length > 0 {
                group.insert(
                    "prefixItems".into(),
                    prefix.into_iter().map(|id| self.schema(id)).collect(),
                );
            }
            group.extend(rest.map(|rest| ("items".to_owned(), self.schema(rest))));
            // `items` reads the `prefixItems` beside it.
            if keywords.own.is_empty() {
                keywords.own = group
            } else {
                keywords.extra.push(group.into())
            }
        }
    }

    fn properties(&mut self, parts: &[Id], keywords: &mut Keywords) {
        let store = self.store;
        let source =
            |id| if let Term::Pattern(pattern) = store.term(id) { pattern.source() } else { "" };
        let (mut named, mut matching, mut others) = (Object::new(), Object::new(), Vec::new());
        for &part in parts {
            let (keyword, list, entries) = match store.term(part) {
                Term::Properties(table) => (
                    "properties",
                    &mut named,
                    table.iter().map(|(name, id)| (&**name, *id)).collect(),
                ),
                Term::Entries { keys, value } => match store.excluded_keys(*keys) {
                    Some(excluded) => {
                        others.push((excluded, *value));
                        continue;
                    }
                    None => ("patternProperties", &mut matching, vec![(source(*keys), *value)]),
                },
                _ => continue,
            };
            for (key, id) in entries {
                match (list.contains_key(key), self.schema(id)) {
                    (true, schema) => keywords.extra.push(json!({ keyword: { key: schema } })),
                    (false, schema) => drop(list.insert(key.to_owned(), schema)),
                }
            }
        }
        // `additionalProperties` reads the names and patterns beside it, so it joins them only if
        // it excludes them all.
        let mut own = Some((named, matching));
        for ((names, patterns), value) in others {
            let patterns: Vec<&str> = patterns.into_iter().map(source).collect();
            let among = |list: &Object, keys: &[&str]| {
                keys.iter().filter(|key| list.contains_key(**key)).count() == list.len()
            };
            let joined =
                own.take_if(|(named, matching)| among(named, &names) && among(matching, &patterns));
            let is_joined = joined.is_some();
            let (mut named, mut matching) = joined.unwrap_or_default();
            for (list, keys) in [(&mut named, names), (&mut matching, patterns)] {
                let missing: Vec<&str> =
                    keys.into_iter().filter(|key| !list.contains_key(*key)).collect();
                list.extend(missing.into_iter().map(|key| (key.to_owned(), true.into())));
            }
            let mut group = listing(named, matching);
            group.insert("additionalProperties".into(), self.schema(value));
            if is_joined { keywords.add(group) } else { keywords.extra.push(group.into()) }
        }
        if let Some((named, matching)) = own {
            keywords.add(listing(named, matching));
        }
    }
}

fn listing(named: Object, matching: Object) -> Object {
    let lists = [("properties", named), ("patternProperties", matching)].into_iter();
    lists
        .filter(|(_, list)| !list.is_empty())
        .map(|(key, list)| (key.to_owned(), list.into()))
        .collect()
}
