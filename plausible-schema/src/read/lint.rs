//! Keywords that do nothing where their author surely meant something.

use super::Draft::{self, Draft4, Draft6, Draft7, Draft2019, Draft2020};
use super::walk::Dialect;
use super::{components, openapi};
use crate::text::formats;
use crate::warning::Concern;
use serde_json::{Map, Value};

/// The keywords that constrain a value, by the first draft that has them.
const CONSTRAINTS: [(Draft, &str); 5] = [
    (
        Draft4,
        "$ref type enum minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength \
         maxLength pattern format items additionalItems minItems maxItems uniqueItems properties \
         patternProperties additionalProperties required minProperties maxProperties dependencies \
         allOf anyOf oneOf not",
    ),
    (Draft6, "const contains propertyNames"),
    (Draft7, "if then else"),
    (
        Draft2019,
        "dependentRequired dependentSchemas minContains maxContains unevaluatedItems \
         unevaluatedProperties $recursiveRef",
    ),
    (Draft2020, "prefixItems $dynamicRef"),
];

const ANNOTATIONS: &str = "$schema $id id $anchor $dynamicAnchor $recursiveAnchor $vocabulary \
    $comment $defs definitions title description default examples example deprecated readOnly \
    writeOnly contentEncoding contentMediaType contentSchema nullable discriminator xml \
    externalDocs";

fn first_draft(key: &str) -> Option<Draft> {
    let has_key = |(_, keywords): &(Draft, &str)| keywords.split(' ').any(|keyword| keyword == key);
    CONSTRAINTS.into_iter().find(has_key).map(|(draft, _)| draft)
}

fn is_annotation(key: &str) -> bool {
    key.starts_with("x-") || ANNOTATIONS.split(' ').any(|annotation| annotation == key)
}

/// The keyword that differs from `key` only in case, in separators, or by a slip.
fn near_miss(key: &str) -> Option<&'static str> {
    let plain = |word: &str| word.to_lowercase().replace(['_', '-', ' ', '$'], "");
    let key = plain(key);
    let keywords = CONSTRAINTS.iter().flat_map(|(_, keywords)| keywords.split(' '));
    let misses = keywords.chain(["nullable"]).filter_map(|keyword| {
        let slips = match keyword.len() {
            ..4 => 0,
            4..12 => 1,
            _ => 2,
        };
        let distance = (keyword.len().abs_diff(key.len()) <= slips + 1)
            .then(|| strsim::osa_distance(&key, &plain(keyword)))?;
        (distance <= slips).then_some((distance, keyword))
    });
    let abbreviated = [("min", "minimum"), ("max", "maximum"), ("unique", "uniqueItems")];
    let abbreviated = abbreviated.into_iter().find(|(short, _)| *short == key);
    misses.min().map(|(_, keyword)| keyword).or(abbreviated.map(|(_, keyword)| keyword))
}

pub fn concern(key: &str, entries: &Map<String, Value>, dialect: Dialect) -> Option<Concern> {
    let (value, has) = (&entries[key], |sibling| entries.contains_key(sibling));
    let is_overridden = dialect.draft <= Draft7 && key != "$ref" && has("$ref");
    let needs = |sibling| (!has(sibling)).then(|| Concern::Alone(key.to_owned(), sibling));
    match (key, first_draft(key)) {
        ("nullable" | "x-nullable", _) if value != true => None,
        ("x-nullable", _) => Some(Concern::Nullable),
        ("nullable", _) if !dialect.has_nullable => Some(Concern::Nullable),
        ("nullable", _) | (_, Some(_)) if is_overridden => {
            Some(Concern::BesideReference(key.to_owned()))
        }
        ("nullable", _) => needs("type").or_else(|| {
            let values = entries.get("enum")?.as_array()?;
            (!values.contains(&Value::Null)).then_some(Concern::NullNotListed)
        }),
        (_, Some(first)) if first > dialect.draft => Some(Concern::OtherDraft(key.to_owned())),
        ("$recursiveRef" | "additionalItems", _) if dialect.draft == Draft2020 => {
            Some(Concern::OtherDraft(key.to_owned()))
        }
        ("then" | "else", _) => needs("if"),
        ("minContains" | "maxContains", _) => needs("contains"),
        ("exclusiveMinimum", _) if value == true => needs("minimum"),
        ("exclusiveMaximum", _) if value == true => needs("maximum"),
        ("format", _) => (value.as_str().filter(|name| !formats::is_known(name)))
            .map(|name| Concern::UnknownFormat(name.to_owned())),
        (_, None) if !is_annotation(key) => {
            near_miss(key).map(|keyword| Concern::NearMiss(key.to_owned(), keyword))
        }
        _ => None,
    }
}

/// Whether a value that would accept everything was plainly not written as a schema.
pub fn is_no_schema(value: &Value) -> bool {
    let Some(entries) = value.as_object() else { return false };
    let foreign = || entries.iter().filter(|(key, _)| !is_annotation(key));
    let is_meant = |key: &str| first_draft(key).or(near_miss(key).map(|_| Draft4)).is_some();
    if openapi::dialect(value).is_some() {
        return true;
    }
    !foreign().any(|(key, _)| is_meant(key))
        && (components::first_named(value).is_some()
            || foreign().any(|(_, inner)| inner.is_object())
            || (!entries.is_empty() && foreign().count() == entries.len()))
}
