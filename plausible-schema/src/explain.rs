//! Saying what a keyword expected, and following a failure through unions to its cause.

use crate::Schema;
use crate::document::{Document, Keyword, NodeId};
use crate::validate::{Violation, validate};
use crate::value::{Kind, pointer_step};
use plausible_core::internal::on_large_stack;
use serde_json::Value;

const MOST_LISTED: usize = 12;

impl Schema {
    /// Why `value` is not a member. Unlike [`Schema::contains`], it goes into the branch of a union
    /// that the value seems meant for, and says what was expected.
    pub fn explain(&self, value: &Value) -> Option<Violation> {
        match self.source() {
            Some((document, node)) => on_large_stack(|| explain(document, node, value)),
            None => self.contains(value).err(),
        }
    }
}

pub fn explain(document: &Document, node: NodeId, value: &Value) -> Option<Violation> {
    let (at, violation) = described(document, node, value)?;
    let part = value.pointer(&violation.instance_path)?;
    let inner = match broken_keyword(document, at, &violation) {
        Some(Keyword::AnyOf(branches) | Keyword::OneOf(branches)) => {
            through_union(document, branches, part, &violation)
        }
        _ => None,
    };
    Some(match inner {
        Some(inner) => {
            Violation { instance_path: violation.instance_path + &inner.instance_path, ..inner }
        }
        None => violation,
    })
}

fn broken_keyword<'d>(document: &'d Document, at: NodeId, why: &Violation) -> Option<&'d Keyword> {
    document.nodes[at].keywords.iter().find(|keyword| name(keyword) == why.keyword)
}

fn described(document: &Document, node: NodeId, value: &Value) -> Option<(NodeId, Violation)> {
    let (at, violation) = validate(document, node, value).err()?;
    let expected = match broken_keyword(document, at, &violation) {
        Some(keyword) => expected(document, at, keyword),
        None => "nothing here".to_owned(),
    };
    let expected = violation.detail.is_none().then_some(expected);
    Some((at, Violation { expected, ..violation }))
}

/// `None` if no branch is to blame, as when several of a `oneOf` match.
fn through_union(
    document: &Document,
    branches: &[NodeId],
    value: &Value,
    union: &Violation,
) -> Option<Violation> {
    let (mut meant, mut others) = (Vec::new(), Vec::new());
    for &branch in branches {
        let (_, failure) = described(document, branch, value)?;
        let is_foreign = failure.instance_path.is_empty()
            && matches!(failure.keyword, "type" | "const" | "enum" | "false");
        match wrong_tag(document, branch, value) {
            _ if is_foreign => others.push(failure),
            Some(wrong) => others.push(wrong),
            None => meant.push((branch, failure.instance_path.matches('/').count())),
        }
    }
    let closeness = |&&(branch, depth): &&(NodeId, usize)| {
        let keys = value.as_object().into_iter().flat_map(|entries| entries.keys());
        (keys.filter(|key| !declarations(document, branch, key).is_empty()).count(), depth)
    };
    if let Some(&(branch, _)) = meant.iter().rev().max_by_key(closeness) {
        return explain(document, branch, value);
    }
    let path =
        others.iter().map(|other| &other.instance_path).max_by_key(|path| path.len())?.clone();
    let there = others.into_iter().filter(|other| other.instance_path == path);
    let expected = Some(listed(there.filter_map(|other| other.expected)));
    Some(Violation { instance_path: path, expected, ..union.clone() })
}

/// What a subschema, and those that it is made of, say of a property.
fn declarations(document: &Document, node: NodeId, key: &str) -> Vec<NodeId> {
    let tables =
        document.conjuncts(node).into_iter().filter_map(|n| document.nodes[n].properties());
    let named = tables.flat_map(|table| &table.named);
    named.filter(|(name, _)| **name == *key).map(|named| named.1).collect()
}

/// A property for which the branch allows only one value, and which has another.
fn wrong_tag(document: &Document, branch: NodeId, value: &Value) -> Option<Violation> {
    let is_constant = |node: &NodeId| {
        let is_single =
            |keyword: &Keyword| matches!(keyword, Keyword::Values(_, v) if v.len() == 1);
        document.nodes[*node].keywords.iter().any(is_single)
    };
    value.as_object()?.iter().find_map(|(key, tag)| {
        let declared = declarations(document, branch, key).into_iter();
        let mut constants = declared.flat_map(|node| document.conjuncts(node)).filter(is_constant);
        let (_, wrong) = constants.find_map(|node| described(document, node, tag))?;
        Some(Violation { instance_path: format!("/{}", pointer_step(key)), ..wrong })
    })
}

fn listed(options: impl IntoIterator<Item = String>) -> String {
    let mut distinct = Vec::new();
    for option in options {
        if distinct.len() == MOST_LISTED {
            distinct.push("others".to_owned());
            break;
        }
        if !distinct.contains(&option) {
            distinct.push(option);
        }
    }
    match distinct.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => distinct.pop().unwrap_or_else(|| "nothing".to_owned()),
    }
}

/// The keyword as it is written.
pub fn name(keyword: &Keyword) -> &'static str {
    match keyword {
        Keyword::Never => "false",
        Keyword::Reference(_) => "$ref",
        Keyword::AllOf(_) => "allOf",
        Keyword::AnyOf(_) => "anyOf",
        Keyword::OneOf(_) => "oneOf",
        Keyword::Not(_) => "not",
        Keyword::If { .. } => "if",
        Keyword::Type { .. } => "type",
        Keyword::Values(name, _) | Keyword::Pattern(name, _) => name,
        Keyword::DependentRequired(name, ..) => name,
        Keyword::Minimum(end) if end.exclusive => "exclusiveMinimum",
        Keyword::Minimum(_) => "minimum",
        Keyword::Maximum(end) if end.exclusive => "exclusiveMaximum",
        Keyword::Maximum(_) => "maximum",
        Keyword::MultipleOf(_) => "multipleOf",
        Keyword::AtLeast(kind, _) => kind.length_keywords().0,
        Keyword::AtMost(kind, _) => kind.length_keywords().1,
        Keyword::Format(_) | Keyword::Width(_) => "format",
        Keyword::Content(_) => "contentEncoding",
        Keyword::Items { .. } => "items",
        Keyword::Contains { .. } => "contains",
        Keyword::UniqueItems => "uniqueItems",
        Keyword::Properties(_) => "properties",
        Keyword::PropertyNames(_) => "propertyNames",
        Keyword::Required(_) => "required",
        Keyword::DependentSchema(..) => "dependentSchemas",
        Keyword::UnevaluatedItems(_) => "unevaluatedItems",
        Keyword::UnevaluatedProperties(_) => "unevaluatedProperties",
    }
}

/// What a keyword of this subschema asks for.
pub fn expected(document: &Document, at: NodeId, keyword: &Keyword) -> String {
    let counted = |kind, count| match (kind, count) {
        (Kind::Array, 1) => "1 item".to_owned(),
        (Kind::Object, 1) => "1 property".to_owned(),
        (_, 1) => "1 character".to_owned(),
        (Kind::Array, _) => format!("{count} items"),
        (Kind::Object, _) => format!("{count} properties"),
        _ => format!("{count} characters"),
    };
    let quoted = |name: &str| Value::from(name).to_string();
    let pointer = |node: &NodeId| &document.nodes[*node].pointer;
    match keyword {
        Keyword::Type { kinds, whole } => listed(kinds.iter().map(|kind| match kind {
            Kind::Number if *whole => "integer".to_owned(),
            _ => kind.name().to_owned(),
        })),
        Keyword::Values(_, values) => listed(values.iter().map(Value::to_string)),
        Keyword::Minimum(end) if end.exclusive => format!("more than {}", end.value.to_json()),
        Keyword::Minimum(end) => format!("at least {}", end.value.to_json()),
        Keyword::Maximum(end) if end.exclusive => format!("less than {}", end.value.to_json()),
        Keyword::Maximum(end) => format!("at most {}", end.value.to_json()),
        Keyword::MultipleOf(step) => format!("a multiple of {}", step.to_json()),
        Keyword::AtLeast(kind, min) => format!("at least {}", counted(*kind, *min)),
        Keyword::AtMost(kind, max) => format!("at most {}", counted(*kind, *max)),
        Keyword::Pattern("format", _) | Keyword::Format(_) | Keyword::Width(_) => {
            format!("the format {}", document.nodes[at].format().map_or("", |name| name))
        }
        Keyword::Pattern(_, pattern) => format!("a match of {}", quoted(pattern.source())),
        Keyword::UniqueItems => "items that all differ".to_owned(),
        Keyword::AnyOf(_) => "a match of one of its branches".to_owned(),
        Keyword::OneOf(_) => "a match of exactly one of its branches".to_owned(),
        Keyword::Not(node) => format!("no match of {}", pointer(node)),
        Keyword::PropertyNames(node) => format!("names that match {}", pointer(node)),
        Keyword::Contains { item, min, max, .. } => {
            let most = max.map_or(String::new(), |max| format!(" and at most {max}"));
            format!("at least {min}{most} of the items to match {}", pointer(item))
        }
        Keyword::DependentRequired(_, name, names) => {
            let names: Vec<String> = names.iter().map(|name| quoted(name)).collect();
            format!("{} along with {}", names.join(" and "), quoted(name))
        }
        Keyword::UnevaluatedItems(node) | Keyword::UnevaluatedProperties(node) => {
            format!("what no other keyword covers to match {}", pointer(node))
        }
        _ => "nothing here".to_owned(),
    }
}
