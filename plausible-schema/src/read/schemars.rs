//! Types of Rust's standard library that refuse more than the schemas that schemars writes for them.

use serde_json::{Map, Value};

/// The most that a field of `Duration` or `SystemTime` can be without overflow.
pub const FIELD_LIMITS: [(&str, i128); 3] =
    [("nanos", 999_999_999), ("nanos_since_epoch", 999_999_999), ("secs_since_epoch", 1 << 39)];

/// Whether a subschema has the name and the fields of one. None allows any other property.
pub fn is_closed_type(entries: &Map<String, Value>, pointer: &str) -> bool {
    let title = entries.get("title").and_then(Value::as_str);
    let name = title.or(pointer.rsplit('/').next()).unwrap_or_default();
    let has = |schema: Option<&Value>, field: &str| {
        schema.is_some_and(|fields| fields.get(field).is_some())
    };
    let has_field = |field| has(entries.get("properties"), field);
    let has_variant = |variant| {
        let mut variants = entries.get("oneOf").and_then(Value::as_array).into_iter().flatten();
        variants.any(|schema| has(schema.get("properties"), variant))
    };
    match name.split_once("_of_") {
        None if name == "Duration" => has_field("secs"),
        None if name == "SystemTime" => has_field("secs_since_epoch"),
        Some(("Range", _)) => has_field("start"),
        Some(("Bound", _)) => has_variant("Included"),
        Some(("Result", _)) => has_variant("Ok"),
        _ => false,
    }
}
