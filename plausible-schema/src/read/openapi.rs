//! The dialects of OpenAPI.

use super::Draft;
use super::walk::Dialect;
use serde_json::Value;

/// The dialect of the schemas in an OpenAPI or Swagger document.
pub fn dialect(document: &Value) -> Option<Dialect> {
    // YAML reads an unquoted `3.0` as a number.
    let version = match document.get("openapi").or(document.get("swagger"))? {
        Value::String(version) => version.clone(),
        Value::Number(version) => version.to_string(),
        _ => return None,
    };
    let mut parts = version.split('.');
    Some(match (parts.next()?, parts.next()) {
        ("2", _) => Dialect::whole(Draft::Draft4),
        ("3", None | Some("0")) => Dialect { has_nullable: true, ..Dialect::whole(Draft::Draft4) },
        _ => Dialect::whole(Draft::Draft2020),
    })
}

/// Whether this names the dialect of OpenAPI 3.1 or later, which adds only annotations to 2020-12.
pub fn is_base_dialect(uri: &str) -> bool {
    uri.strip_prefix("https://spec.openapis.org/oas/3.")
        .is_some_and(|end| end.contains("/dialect/"))
}

/// The registry finds `$id` and `$anchor` only beneath keywords, so it is shown a copy under one.
pub fn expose_identifiers(document: &mut Value) {
    fn has_identifier(value: &Value) -> bool {
        match value {
            Value::Array(items) => items.iter().any(has_identifier),
            Value::Object(entries) => entries.iter().any(|(key, inner)| {
                matches!(key.as_str(), "$id" | "$anchor" | "$dynamicAnchor")
                    || has_identifier(inner)
            }),
            _ => false,
        }
    }
    let is_modern = dialect(document).is_some_and(|dialect| dialect.draft == Draft::Draft2020);
    let schemas = document
        .pointer("/components/schemas")
        .filter(|schemas| is_modern && has_identifier(schemas));
    if let (Some(schemas), Some(entries)) = (schemas.cloned(), document.as_object_mut()) {
        entries.entry("$defs").or_insert(schemas);
    }
}
