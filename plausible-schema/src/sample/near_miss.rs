//! Changing a member in one place, so that one keyword is only just broken.

use crate::document::{Document, Keyword, NodeId};
use crate::hash::Set;
use crate::number::{End, Num};
use crate::validate::validate;
use crate::value::{Kind, pointer_step};
use plausible_core::Gen;
use serde_json::{Value, json};
use std::mem::discriminant;

const SITES_TRIED: usize = 8;
/// Deeper parts of a member are left alone.
const DEEPEST_SITE: usize = 200;
const LONGEST_PADDING: u64 = 100_000;

/// A keyword, and a part of the member that it applies to.
struct Site<'d> {
    keyword: &'d Keyword,
    node: NodeId,
    position: usize,
    path: String,
}

impl Site<'_> {
    /// It names the keyword and not the part, so it keeps its meaning while the member shrinks.
    fn name(&self) -> i128 {
        (self.node as i128) << 16 | self.position as i128
    }
}

pub fn near_miss(
    g: &mut Gen,
    document: &Document,
    root: NodeId,
    mut member: Value,
) -> Option<Value> {
    let mut search = Search { document, sites: Vec::new(), seen: Set::default() };
    search.visit(root, &member, "", 0);
    let sites = search.sites;
    let plan = if g.is_free() { plan(g, document, root, &sites, &mut member)? } else { (0, 0, 0) };
    g.in_part(0, |g| {
        let name = g.int_preferring(0, i64::MAX.into(), plan.0);
        let named: Vec<&Site<'_>> = sites.iter().filter(|site| site.name() == name).collect();
        let occurrence = g.int_preferring(0, u32::MAX.into(), plan.1 as i128) as usize;
        let variant = g.int_preferring(0, u32::MAX.into(), plan.2 as i128) as usize;
        let site = named.get(occurrence).or(named.last())?;
        let (_, replacement) = breaking(document, root, site, variant, &mut member)?;
        *member.pointer_mut(&site.path)? = replacement;
        Some(member)
    })
}

/// A keyword's name, which of its sites, and which change there. Each sort of keyword is as likely
/// as another, since otherwise nearly every miss would be of a `type`.
fn plan(
    g: &mut Gen,
    document: &Document,
    root: NodeId,
    sites: &[Site<'_>],
    member: &mut Value,
) -> Option<(i128, usize, usize)> {
    let mut sorts = Vec::new();
    for sort in sites.iter().map(|site| discriminant(site.keyword)) {
        if !sorts.contains(&sort) {
            sorts.push(sort);
        }
    }
    (0..SITES_TRIED).find_map(|_| {
        let sort = *sorts.get(g.dice().index(sorts.len()))?;
        let alike: Vec<usize> =
            (0..sites.len()).filter(|&at| discriminant(sites[at].keyword) == sort).collect();
        let at = alike[g.dice().index(alike.len())];
        let (variant, _) = breaking(document, root, &sites[at], g.dice().index(1 << 16), member)?;
        let name = sites[at].name();
        Some((name, sites[..at].iter().filter(|site| site.name() == name).count(), variant))
    })
}

/// The first change at a site, from this one on, that no other branch of the schema excuses.
fn breaking(
    document: &Document,
    root: NodeId,
    site: &Site<'_>,
    first: usize,
    member: &mut Value,
) -> Option<(usize, Value)> {
    let mut changes = changes(document, site.keyword, member.pointer(&site.path)?);
    let count = changes.len();
    let variant =
        (0..count.min(SITES_TRIED)).map(|later| (first + later) % count).find(|&variant| {
            let mut swap = |member: &mut Value| {
                member
                    .pointer_mut(&site.path)
                    .map(|part| std::mem::swap(part, &mut changes[variant]))
            };
            swap(member);
            let is_broken = validate(document, root, member).is_err();
            swap(member);
            is_broken
        })?;
    Some((variant, changes.swap_remove(variant)))
}

struct Search<'d> {
    document: &'d Document,
    sites: Vec<Site<'d>>,
    seen: Set<(NodeId, *const Value)>,
}

impl Search<'_> {
    fn visit(&mut self, node: NodeId, value: &Value, path: &str, depth: usize) {
        if depth > DEEPEST_SITE || !self.seen.insert((node, value)) {
            return;
        }
        let document = self.document;
        let passes = |node: &NodeId| validate(document, *node, value).is_ok();
        for (position, keyword) in document.nodes[node].keywords.iter().enumerate() {
            let same_value: Vec<NodeId> = match keyword {
                Keyword::Reference(_) | Keyword::AllOf(_) => keyword.in_place(),
                Keyword::AnyOf(nodes) | Keyword::OneOf(nodes) => {
                    nodes.iter().copied().filter(passes).collect()
                }
                Keyword::If { condition, then, otherwise } => {
                    if passes(condition) { then } else { otherwise }.iter().copied().collect()
                }
                Keyword::DependentSchema(name, node) => {
                    value.get(&**name).map(|_| *node).into_iter().collect()
                }
                Keyword::Not(_) | Keyword::Format(_) | Keyword::Content(_) => Vec::new(),
                _ => {
                    self.sites.push(Site { keyword, node, position, path: path.to_owned() });
                    Vec::new()
                }
            };
            same_value.into_iter().for_each(|inner| self.visit(inner, value, path, depth));
            match (keyword, value) {
                (Keyword::Items { prefix, rest }, Value::Array(items)) => {
                    for (index, item) in items.iter().enumerate() {
                        let Some(&inner) = prefix.get(index).or(rest.as_ref()) else { break };
                        self.visit(inner, item, &format!("{path}/{index}"), depth + 1);
                    }
                }
                (Keyword::Properties(properties), Value::Object(entries)) => {
                    for (key, item) in entries {
                        let path = format!("{path}/{}", pointer_step(key));
                        properties
                            .governing(key)
                            .for_each(|inner| self.visit(inner, item, &path, depth + 1));
                    }
                }
                _ => {}
            }
        }
    }
}

/// Values close to this one that are likely to break the keyword.
fn changes(document: &Document, keyword: &Keyword, value: &Value) -> Vec<Value> {
    let number = value.as_number().map(Num::of);
    let shifted = |by: f64| number.map(|number| Num::from_float(number.to_float() + by).to_json());
    let rejects = |node: NodeId, part: &Value| validate(document, node, part).is_err();
    match (keyword, value) {
        (Keyword::Type { kinds, whole }, _) => {
            let mut others =
                vec![json!(null), json!(false), json!(0), json!(""), json!([]), json!({})];
            others.extend((Kind::of(value) < Kind::String).then(|| value.to_string().into()));
            others.retain(|other| !kinds.has(Kind::of(other)));
            others.extend(shifted(0.5).filter(|_| *whole));
            others
        }
        (Keyword::Values(..), Value::Bool(flag)) => vec![(!flag).into()],
        (Keyword::Values(..), Value::Number(_)) => {
            [shifted(1.0), shifted(-1.0)].into_iter().flatten().collect()
        }
        (Keyword::Values(..) | Keyword::Pattern(..), Value::String(text)) => misspellings(text),
        (Keyword::Values(..), _) => vec![json!(null), json!(false), json!([]), json!({})],
        (Keyword::Minimum(end), Value::Number(_)) => just_past(*end, -1, value.is_f64()),
        (Keyword::Maximum(end), Value::Number(_)) => just_past(*end, 1, value.is_f64()),
        (Keyword::Width(width), Value::Number(_)) => {
            [just_past(width.high, 1, false), just_past(width.low, -1, false)].concat()
        }
        (Keyword::MultipleOf(step), _) => {
            [shifted(1.0), shifted(step.to_float() / 2.0)].into_iter().flatten().collect()
        }
        (Keyword::AtLeast(kind, min @ 1..), _) if *kind == Kind::of(value) => {
            resized(value, min - 1)
        }
        (Keyword::AtMost(kind, max), _) if *kind == Kind::of(value) => {
            resized(value, max.saturating_add(1))
        }
        (Keyword::UniqueItems, Value::Array(items)) => {
            items.iter().map(|item| with_item(items, item)).take(4).collect()
        }
        (Keyword::Items { .. } | Keyword::UnevaluatedItems(_), Value::Array(items)) => {
            vec![with_item(items, &Value::Null)]
        }
        (Keyword::Contains { item: node, min, max, .. }, Value::Array(items)) => {
            let (mut others, matching): (Vec<_>, Vec<_>) =
                items.iter().cloned().partition(|item| rejects(*node, item));
            let too_many = max.filter(|max| *max < LONGEST_PADDING).map(|max| {
                others
                    .iter()
                    .chain(matching.iter().cycle().take(max as usize + 1))
                    .cloned()
                    .collect()
            });
            others.extend(matching.into_iter().take(min.saturating_sub(1) as usize));
            [others.into()].into_iter().chain(too_many).collect()
        }
        (
            Keyword::Required(names) | Keyword::DependentRequired(_, _, names),
            Value::Object(entries),
        ) => {
            let without =
                |name: &str| entries.clone().into_iter().filter(|(key, _)| key != name).collect();
            names.iter().take(32).map(|name| without(name)).collect()
        }
        (Keyword::Properties(properties), Value::Object(entries)) => {
            let is_forbidden =
                |node: NodeId| matches!(document.nodes[node].keywords[..], [Keyword::Never]);
            let forbidden = properties.named.iter().filter(|named| is_forbidden(named.1));
            let mut keys: Vec<String> = forbidden.map(|(name, _)| name.to_string()).collect();
            if properties.additional.is_some_and(is_forbidden) {
                keys.extend(stray_keys(entries));
            }
            keys.into_iter().map(|key| with_entry(entries, key)).collect()
        }
        (Keyword::PropertyNames(_) | Keyword::UnevaluatedProperties(_), Value::Object(entries)) => {
            stray_keys(entries).into_iter().map(|key| with_entry(entries, key)).collect()
        }
        _ => Vec::new(),
    }
}

type Entries = serde_json::Map<String, Value>;

fn misspellings(text: &str) -> Vec<Value> {
    let (mut headless, mut tailless) = (text.chars(), text.chars());
    headless.next();
    tailless.next_back();
    let edits = [
        tailless.collect(),
        format!("{text}a"),
        format!("{text} "),
        text.to_uppercase(),
        headless.collect(),
    ];
    edits.into_iter().chain([format!("!{text}"), String::new()]).map(Value::String).collect()
}

fn stray_keys(entries: &Entries) -> Vec<String> {
    let typo = entries.keys().next().map(|key| format!("{key}s"));
    ["a".to_owned(), "!".to_owned(), String::new()].into_iter().chain(typo).collect()
}

/// The nearest whole number past an end, in this direction, and the nearest float if that will do.
fn just_past(end: End, direction: i8, may_be_float: bool) -> Vec<Value> {
    let float = end.value.to_float();
    let (rounded, next) = if direction < 0 {
        (float.floor(), float.next_down())
    } else {
        (float.ceil(), float.next_up())
    };
    let whole = match end.value {
        Num::Int(_) if end.exclusive => end.value,
        Num::Int(int) if i64::try_from(int + i128::from(direction)).is_ok() => {
            Num::Int(int + i128::from(direction))
        }
        _ => Num::from_float(if rounded == float { next } else { rounded }),
    };
    let close = may_be_float.then(|| if end.exclusive { end.value } else { Num::from_float(next) });
    [whole]
        .into_iter()
        .chain(close)
        .filter(|number| number.to_float().is_finite())
        .map(Num::to_json)
        .collect()
}

fn with_item(items: &[Value], item: &Value) -> Value {
    items.iter().chain([item]).cloned().collect()
}

/// The new value is like one that is there, so that only its key is wrong.
fn with_entry(entries: &Entries, key: String) -> Value {
    let mut entries = entries.clone();
    let value = entries.values().find(|value| Kind::of(value) < Kind::Array).cloned();
    entries.entry(key).or_insert(value.unwrap_or_default());
    entries.into()
}

/// Cut short, or padded with repeats.
fn resized(value: &Value, length: u64) -> Vec<Value> {
    if length > LONGEST_PADDING {
        return Vec::new();
    }
    let length = length as usize;
    vec![match value {
        Value::String(text) => {
            let padding = std::iter::repeat(text.chars().next_back().unwrap_or('a'));
            text.chars().chain(padding).take(length).collect::<String>().into()
        }
        Value::Array(items) => {
            let padding = items.iter().min_by_key(|item| crate::value::extent(item).nodes);
            items
                .iter()
                .chain(std::iter::repeat(padding.unwrap_or(&Value::Null)))
                .take(length)
                .cloned()
                .collect()
        }
        _ => {
            let mut entries: Entries = value
                .as_object()
                .into_iter()
                .flatten()
                .take(length)
                .map(|(key, item)| (key.clone(), item.clone()))
                .collect();
            let (key, item) = entries
                .iter()
                .next()
                .map(|(key, item)| (key.clone(), item.clone()))
                .unwrap_or_default();
            for suffix in 0.. {
                if entries.len() == length {
                    break;
                }
                entries.entry(format!("{key}{suffix}")).or_insert_with(|| item.clone());
            }
            entries.into()
        }
    }]
}
