//! JSON values as JSON Schema sees them: kinds, equality, order and extent.

use crate::number::Num;
use plausible_core::internal::{Extent, Measured};
use serde_json::{Map, Value};
use std::cmp::Ordering;

/// The six kinds of value, simplest first. An integer is a number that is a multiple of one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Null,
    Boolean,
    Number,
    String,
    Array,
    Object,
}

impl Kind {
    pub const ALL: [Kind; 6] =
        [Kind::Null, Kind::Boolean, Kind::Number, Kind::String, Kind::Array, Kind::Object];

    pub fn of(value: &Value) -> Kind {
        match value {
            Value::Null => Kind::Null,
            Value::Bool(_) => Kind::Boolean,
            Value::Number(_) => Kind::Number,
            Value::String(_) => Kind::String,
            Value::Array(_) => Kind::Array,
            Value::Object(_) => Kind::Object,
        }
    }

    pub fn name(self) -> &'static str {
        ["null", "boolean", "number", "string", "array", "object"][self as usize]
    }

    /// The keywords for the least and the greatest length of this kind.
    pub fn length_keywords(self) -> (&'static str, &'static str) {
        match self {
            Kind::Array => ("minItems", "maxItems"),
            Kind::Object => ("minProperties", "maxProperties"),
            _ => ("minLength", "maxLength"),
        }
    }
}

/// A set of kinds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Kinds(u8);

impl Kinds {
    pub const ALL: Kinds = Kinds(0b11_1111);
    pub const NONE: Kinds = Kinds(0);

    pub fn only(kind: Kind) -> Kinds {
        Kinds::NONE.with(kind)
    }

    pub fn with(self, kind: Kind) -> Kinds {
        Kinds(self.0 | 1 << kind as u8)
    }

    pub fn has(self, kind: Kind) -> bool {
        self.with(kind) == self
    }

    pub fn iter(self) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().filter(move |&kind| self.has(kind))
    }
}

/// Characters, items or properties.
pub fn length(value: &Value) -> Option<u64> {
    match value {
        Value::String(text) => Some(text.chars().count() as u64),
        Value::Array(items) => Some(items.len() as u64),
        Value::Object(entries) => Some(entries.len() as u64),
        _ => None,
    }
}

/// One spelling for each value, so that `==` and `Hash` agree with JSON Schema's equality.
pub fn normalised(value: &Value) -> Value {
    match value {
        Value::Number(number) => Num::of(number).to_json(),
        Value::Array(items) => items.iter().map(normalised).collect(),
        Value::Object(entries) => {
            sorted(entries).into_iter().map(|(key, value)| (key, normalised(value))).collect()
        }
        _ => value.clone(),
    }
}

/// Another crate in the build may have turned on `serde_json`'s `preserve_order`.
fn sorted(entries: &Map<String, Value>) -> Vec<(&String, &Value)> {
    let mut entries: Vec<_> = entries.iter().collect();
    entries.sort_by_key(|entry| entry.0);
    entries
}

/// A total order, simplest first, in which only values that JSON Schema calls equal tie.
pub fn compare(a: &Value, b: &Value) -> Ordering {
    fn first_difference(mut orders: impl Iterator<Item = Ordering>) -> Ordering {
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }
    match (a, b) {
        (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
        (Value::Number(a), Value::Number(b)) => {
            let (a, b) = (Num::of(a), Num::of(b));
            let by_size = a.to_float().abs().total_cmp(&b.to_float().abs());
            b.is_whole().cmp(&a.is_whole()).then(by_size).then(b.cmp(&a))
        }
        (Value::String(a), Value::String(b)) => (a.len(), a).cmp(&(b.len(), b)),
        (Value::Array(a), Value::Array(b)) => (a.len().cmp(&b.len()))
            .then_with(|| first_difference(a.iter().zip(b).map(|(a, b)| compare(a, b)))),
        (Value::Object(a), Value::Object(b)) => a.len().cmp(&b.len()).then_with(|| {
            let pairs = sorted(a).into_iter().zip(sorted(b));
            first_difference(pairs.map(|(a, b)| a.0.cmp(b.0).then_with(|| compare(a.1, b.1))))
        }),
        _ => Kind::of(a).cmp(&Kind::of(b)),
    }
}

/// Normalised, in order, and without repeats.
pub fn value_set<'v>(values: impl IntoIterator<Item = &'v Value>) -> Vec<Value> {
    let mut values: Vec<Value> = values.into_iter().map(normalised).collect();
    values.sort_by(compare);
    values.dedup();
    values
}

pub fn is_among(value: &Value, set: &[Value]) -> bool {
    set.binary_search_by(|member| compare(member, value)).is_ok()
}

pub fn are_distinct(items: &[Value]) -> bool {
    let mut items: Vec<&Value> = items.iter().collect();
    items.sort_by(|a, b| compare(a, b));
    items.windows(2).all(|pair| compare(pair[0], pair[1]).is_ne())
}

/// Depth counts containers, and nodes count values. It does not recurse.
pub fn extent(value: &Value) -> Extent {
    Measured::extent(value)
}

/// A key or an index as one step of a JSON pointer.
pub fn pointer_step(key: &str) -> std::borrow::Cow<'_, str> {
    match key.contains(['~', '/']) {
        true => key.replace('~', "~0").replace('/', "~1").into(),
        false => key.into(),
    }
}
