//! A schema as it was written, with references resolved and the drafts' spellings made one.

use crate::number::{End, Num};
use crate::text::Pattern;
use crate::value::{Kind, Kinds};
use serde_json::Value;
use std::sync::Arc;

pub type Name = Arc<str>;
/// An index into [`Document::nodes`].
pub type NodeId = usize;

/// Every subschema that the root, which is the first, can reach.
#[derive(Debug, Clone)]
pub struct Document {
    pub nodes: Vec<Node>,
    pub file: Option<String>,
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

impl Document {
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
