//! Giving objects the tag that a `discriminator` expects, and only the fields that their type has.
//!
//! Such a hint does not decide membership, so it narrows only what is sampled. Subschemas get
//! narrower copies, which stand only where narrowing one narrows the whole.

use crate::document::{Discriminator, Document, Keyword, Node, NodeId, Properties};
use crate::hash::Table;
use crate::number::{End, Num};
use crate::read::schemars::FIELD_LIMITS;
use crate::value::value_set;
use crate::{Emptiness, Schema};
use percent_encoding::percent_decode_str;
use serde_json::Value;
use std::sync::Arc;

struct Hinting<'d> {
    original: &'d Arc<Document>,
    nodes: Vec<Node>,
    /// Whether a hint can be reached from each of the original's subschemas.
    leads_to_one: Vec<bool>,
    /// By the original, and whether something that extends it has already given the tag.
    copies: Table<(NodeId, bool), NodeId>,
}

impl Schema {
    /// The members that follow the schema's hints, if it has any.
    pub(super) fn with_hints(&self) -> Option<Schema> {
        let (original, root) = self.source()?;
        if original.discriminators.is_empty() && original.closed.is_empty() {
            return None;
        }
        let mut hinting = Hinting {
            original,
            nodes: original.nodes.clone(),
            leads_to_one: leading_to_hints(original),
            copies: Table::default(),
        };
        let tagged = hinting.copy(root, false);
        let document = Document { nodes: hinting.nodes, ..(**original).clone() };
        (tagged != root).then(|| Schema::written(Arc::new(document), tagged))
    }
}

/// The subschemas of items and properties that every such part has to meet.
fn parts(keyword: &mut Keyword) -> Vec<&mut NodeId> {
    match keyword {
        Keyword::Items { prefix, rest } => prefix.iter_mut().chain(rest).collect(),
        Keyword::Properties(Properties { named, patterns, additional }) => {
            let named = named.iter_mut().map(|named| &mut named.1);
            named.chain(patterns.iter_mut().map(|rule| &mut rule.1)).chain(additional).collect()
        }
        Keyword::UnevaluatedItems(node) | Keyword::UnevaluatedProperties(node) => vec![node],
        _ => Vec::new(),
    }
}

fn leading_to_hints(document: &Document) -> Vec<bool> {
    let mut users = vec![Vec::new(); document.nodes.len()];
    for (user, node) in document.nodes.iter().enumerate() {
        for mut keyword in node.keywords.iter().cloned() {
            keyword.in_place().into_iter().for_each(|used| users[used].push(user));
            parts(&mut keyword).into_iter().for_each(|used| users[*used].push(user));
        }
    }
    let mut leads = vec![false; users.len()];
    let mut waiting: Vec<NodeId> =
        document.discriminators.keys().chain(&document.closed).copied().collect();
    while let Some(node) = waiting.pop() {
        if !std::mem::replace(&mut leads[node], true) {
            waiting.extend(&users[node]);
        }
    }
    leads
}

/// The name of a definition, or of a file that is one schema.
fn name_of(node: &Node) -> Option<String> {
    let name = match node.pointer.strip_suffix('#') {
        Some(file) => file.rsplit_once('/')?.1.split('.').next()?,
        None => {
            let (home, name) = node.pointer.rsplit_once('/')?;
            let homes = ["/schemas", "/$defs", "/definitions", "#"];
            homes.iter().any(|known| home.ends_with(known)).then_some(name)?
        }
    };
    Some(percent_decode_str(name).decode_utf8_lossy().replace("~1", "/").replace("~0", "~"))
}

impl Hinting<'_> {
    fn add(&mut self, keywords: Vec<Keyword>) -> NodeId {
        self.nodes.push(Node { pointer: "#".to_owned(), keywords });
        self.nodes.len() - 1
    }

    fn copy(&mut self, node: NodeId, is_tagged: bool) -> NodeId {
        if !self.leads_to_one[node] {
            return node;
        }
        if let Some(&copy) = self.copies.get(&(node, is_tagged)) {
            return copy;
        }
        let (original, copy) = (self.original, self.add(Vec::new()));
        self.copies.insert((node, is_tagged), copy);
        let inherited = if is_tagged { None } else { self.inherited_tag(node) };
        let is_tagged = is_tagged || inherited.is_some();
        let mut keywords = Vec::from_iter(inherited);
        for mut keyword in original.nodes[node].keywords.iter().cloned() {
            parts(&mut keyword).into_iter().for_each(|part| *part = self.copy(*part, false));
            match &mut keyword {
                Keyword::Reference(inner) => *inner = self.copy(*inner, is_tagged),
                Keyword::AllOf(all) => {
                    all.iter_mut().for_each(|inner| *inner = self.copy(*inner, is_tagged));
                }
                Keyword::If { then, otherwise, .. } => {
                    let outcomes = then.iter_mut().chain(otherwise);
                    outcomes.for_each(|inner| *inner = self.copy(*inner, is_tagged));
                }
                _ => {}
            }
            // The union stays as it was, since a `oneOf` also needs the other branches to fail.
            if let Some(branches) = keyword.branches() {
                let tagged: Vec<NodeId> = match original.discriminators.get(&node) {
                    Some(hint) => branches.iter().map(|&one| self.branch(hint, one)).collect(),
                    None => branches.iter().map(|&one| self.copy(one, is_tagged)).collect(),
                };
                keywords.extend((tagged != branches).then_some(Keyword::AnyOf(tagged)));
            }
            keywords.push(keyword);
        }
        if let Some(fields) =
            original.nodes[node].properties().filter(|_| original.closed.contains(&node))
        {
            keywords.insert(0, self.only(fields));
        }
        self.nodes[copy].keywords = keywords;
        copy
    }

    fn only(&mut self, fields: &Properties) -> Keyword {
        let mut named = fields.named.clone();
        for (name, node) in &mut named {
            let limit = FIELD_LIMITS.iter().find(|(field, _)| *field == &**name);
            let end = limit.map(|&(_, most)| End { value: Num::Int(most), exclusive: false });
            *node = self.add(Vec::from_iter(end.map(Keyword::Maximum)));
        }
        let additional = Some(self.add(vec![Keyword::Never]));
        self.unobserved(vec![Keyword::Properties(Properties {
            named,
            patterns: Vec::new(),
            additional,
        })])
    }

    /// Beneath `not`, a property does not count as evaluated.
    fn unobserved(&mut self, keywords: Vec<Keyword>) -> Keyword {
        let inner = self.add(keywords);
        Keyword::Not(self.add(vec![Keyword::Not(inner)]))
    }

    /// For a parent with a discriminator and no union, or a schema that extends one.
    fn inherited_tag(&mut self, node: NodeId) -> Option<Keyword> {
        let original = self.original;
        let (parent, hint) = original.conjuncts(node).into_iter().find_map(|parent| {
            let is_union = original.nodes[parent].keywords.iter().any(|k| k.branches().is_some());
            Some((parent, original.discriminators.get(&parent).filter(|_| !is_union)?))
        })?;
        if parent == node && hint.mapping.iter().any(|(_, child)| *child != node) {
            let children = hint.mapping.iter().map(|&(_, child)| self.branch(hint, child));
            return Some(Keyword::AnyOf(children.collect()));
        }
        let is_alias = matches!(original.nodes[node].keywords[..], [Keyword::Reference(_)]);
        if is_alias { None } else { self.tag(hint, &[node]) }
    }

    fn branch(&mut self, hint: &Discriminator, branch: NodeId) -> NodeId {
        let mut aliases = vec![branch];
        while let [Keyword::Reference(next)] = self.nodes[aliases[aliases.len() - 1]].keywords[..] {
            aliases.push(next);
        }
        let copy = self.copy(branch, true);
        match self.tag(hint, &aliases) {
            Some(tag) => self.add(vec![Keyword::Reference(copy), tag]),
            None => copy,
        }
    }

    /// The tag of a schema that goes by these aliases, unless it has none or does not allow it.
    fn tag(&mut self, hint: &Discriminator, aliases: &[NodeId]) -> Option<Keyword> {
        let mapped = hint.mapping.iter().filter(|(_, target)| aliases.contains(target));
        let mut tags: Vec<Value> = mapped.map(|(tag, _)| tag.clone()).collect();
        if tags.is_empty() {
            tags.push(aliases.iter().find_map(|&alias| name_of(&self.nodes[alias]))?.into());
        }
        let (name, values) = (&hint.property, Keyword::Values("enum", value_set(&tags).into()));
        let asked = serde_json::json!({
            "type": "object", "required": [&**name], "properties": { &**name: { "enum": tags } }
        });
        let both = Schema::written(self.original.clone(), aliases[0])
            .intersect(&Schema::from_value(&asked).ok()?);
        if matches!(both.emptiness(), Ok(Emptiness::Empty)) {
            return None;
        }
        let named = vec![(name.clone(), self.add(vec![values]))];
        Some(self.unobserved(vec![
            Keyword::Required([name.clone()].into()),
            Keyword::Properties(Properties { named, ..Properties::default() }),
        ]))
    }
}
