//! A schema as it was written, with references resolved and the drafts' spellings made one.

use crate::hash::{Set, Table};
use crate::number::{End, Num};
use crate::text::Pattern;
use crate::value::{Kind, Kinds};
use crate::warning::Warning;
use crate::width::Width;
use serde_json::Value;
use std::collections::BTreeSet;
use std::sync::Arc;

pub type Name = Arc<str>;
/// An index into [`Document::nodes`].
pub type NodeId = usize;

/// Every subschema that the root, which is the first, can reach.
#[derive(Debug, Clone)]
pub struct Document {
    pub nodes: Vec<Node>,
    pub file: Option<String>,
    pub discriminators: Table<NodeId, Discriminator>,
    /// Subschemas of types that are known to refuse properties that they do not declare.
    pub closed: Set<NodeId>,
    pub rounded: Rounded,
    pub warnings: Vec<Warning>,
}

/// Numbers that stand for others with more digits, each with what was written if only one was.
pub type Rounded = Table<Num, Option<String>>;

/// OpenAPI's hint of which subschema an object is meant for. It does not decide membership.
#[derive(Debug, Clone)]
pub struct Discriminator {
    pub property: Name,
    pub mapping: Vec<(Value, NodeId)>,
}

#[derive(Debug, Clone, Default)]
pub struct Node {
    /// `#` and a JSON pointer, after a URI if it lies in another resource.
    pub pointer: String,
    /// `unevaluated*` come last, since they read what the others saw.
    pub keywords: Vec<Keyword>,
}

#[derive(Debug, Clone)]
pub enum Keyword {
    /// The schema `false`.
    Never,
    Reference(NodeId),
    AllOf(Vec<NodeId>),
    AnyOf(Vec<NodeId>),
    OneOf(Vec<NodeId>),
    Not(NodeId),
    If {
        condition: NodeId,
        then: Option<NodeId>,
        otherwise: Option<NodeId>,
    },
    Type {
        kinds: Kinds,
        whole: bool,
    },
    /// `enum` or `const`, as a value set.
    Values(&'static str, Arc<[Value]>),
    Minimum(End),
    Maximum(End),
    MultipleOf(Num),
    AtLeast(Kind, u64),
    AtMost(Kind, u64),
    /// `pattern`, or the outline of a `format` that is asserted.
    Pattern(&'static str, Arc<Pattern>),
    Format(Name),
    /// A `format` of numbers that is asserted.
    Width(Width),
    /// What `contentEncoding` and `contentMediaType` ask for, as the name of a format.
    Content(&'static str),
    Items {
        prefix: Vec<NodeId>,
        rest: Option<NodeId>,
    },
    Contains {
        item: NodeId,
        min: u64,
        max: Option<u64>,
        evaluates: bool,
    },
    UniqueItems,
    Properties(Properties),
    PropertyNames(NodeId),
    /// In order, without repeats.
    Required(Arc<[Name]>),
    DependentRequired(&'static str, Name, Arc<[Name]>),
    DependentSchema(Name, NodeId),
    UnevaluatedItems(NodeId),
    UnevaluatedProperties(NodeId),
}

/// `properties`, `patternProperties` and `additionalProperties`.
#[derive(Debug, Clone, Default)]
pub struct Properties {
    /// In order of name.
    pub named: Vec<(Name, NodeId)>,
    pub patterns: Vec<(Arc<Pattern>, NodeId)>,
    pub additional: Option<NodeId>,
}

impl Properties {
    /// The subschemas that apply to the value at `key`.
    pub fn governing<'a>(&'a self, key: &'a str) -> impl Iterator<Item = NodeId> + 'a {
        let named = self.named.binary_search_by(|(name, _)| (**name).cmp(key)).ok();
        let matching = self.patterns.iter().filter(move |(pattern, _)| pattern.matches(key));
        let mut own = named
            .map(|at| self.named[at].1)
            .into_iter()
            .chain(matching.map(|rule| rule.1))
            .peekable();
        let additional = self.additional.filter(|_| own.peek().is_none());
        own.chain(additional)
    }
}

impl Keyword {
    /// The branches of a union.
    pub fn branches(&self) -> Option<&[NodeId]> {
        match self {
            Keyword::AnyOf(nodes) | Keyword::OneOf(nodes) => Some(nodes),
            _ => None,
        }
    }

    /// The subschemas that apply to the very value that this keyword does.
    pub fn in_place(&self) -> Vec<NodeId> {
        match self {
            Keyword::Reference(node) | Keyword::Not(node) | Keyword::DependentSchema(_, node) => {
                vec![*node]
            }
            Keyword::AllOf(nodes) | Keyword::AnyOf(nodes) | Keyword::OneOf(nodes) => nodes.clone(),
            Keyword::If { condition, then, otherwise } => {
                [Some(*condition), *then, *otherwise].into_iter().flatten().collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Node {
    pub fn format(&self) -> Option<&Name> {
        self.keywords.iter().find_map(|keyword| match keyword {
            Keyword::Format(name) => Some(name),
            _ => None,
        })
    }

    pub fn properties(&self) -> Option<&Properties> {
        self.keywords.iter().find_map(|keyword| match keyword {
            Keyword::Properties(properties) => Some(properties),
            _ => None,
        })
    }
}

impl Document {
    /// These subschemas, and all that the chosen keywords apply to the same value, in order.
    pub fn closure(
        &self,
        nodes: impl IntoIterator<Item = NodeId>,
        through: fn(&Keyword) -> bool,
    ) -> Vec<NodeId> {
        let (mut found, mut waiting) = (BTreeSet::new(), Vec::from_iter(nodes));
        while let Some(node) = waiting.pop() {
            if found.insert(node) {
                let keywords = self.nodes[node].keywords.iter().filter(|keyword| through(keyword));
                waiting.extend(keywords.flat_map(Keyword::in_place));
            }
        }
        found.into_iter().collect()
    }

    /// This subschema, and those that every one of its members meets as well.
    pub fn conjuncts(&self, node: NodeId) -> Vec<NodeId> {
        self.closure([node], |keyword| matches!(keyword, Keyword::Reference(_) | Keyword::AllOf(_)))
    }

    /// Whether the keyword holds a number that was rounded in reading.
    pub fn is_rounded(&self, keyword: &Keyword) -> bool {
        match keyword {
            _ if self.rounded.is_empty() => false,
            Keyword::Minimum(End { value, .. })
            | Keyword::Maximum(End { value, .. })
            | Keyword::MultipleOf(value) => self.rounded.contains_key(value),
            Keyword::Values(_, values) => {
                values.iter().any(|value| !self.rounded_in(value).is_empty())
            }
            _ => false,
        }
    }

    pub fn rounded_in(&self, value: &Value) -> Vec<Num> {
        match value {
            Value::Number(number) => {
                Some(Num::of(number)).into_iter().filter(|n| self.rounded.contains_key(n)).collect()
            }
            Value::Array(items) => items.iter().flat_map(|item| self.rounded_in(item)).collect(),
            Value::Object(entries) => {
                entries.values().flat_map(|item| self.rounded_in(item)).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn keywords(&self) -> impl Iterator<Item = &Keyword> {
        self.nodes.iter().flat_map(|node| &node.keywords)
    }

    /// A subschema that applies itself to the same value again, if there is one.
    pub fn find_circle(&self) -> Option<NodeId> {
        #[derive(Clone, Copy, PartialEq)]
        enum Mark {
            New,
            Open,
            Done,
        }
        fn visit(document: &Document, node: NodeId, marks: &mut [Mark]) -> Option<NodeId> {
            if marks[node] != Mark::New {
                return (marks[node] == Mark::Open).then_some(node);
            }
            marks[node] = Mark::Open;
            let mut next = document.nodes[node].keywords.iter().flat_map(Keyword::in_place);
            let circle = next.find_map(|next| visit(document, next, marks));
            marks[node] = Mark::Done;
            circle
        }
        let mut marks = vec![Mark::New; self.nodes.len()];
        (0..self.nodes.len()).find_map(|node| visit(self, node, &mut marks))
    }
}
