//! Finding the schemas in an OpenAPI document, or in a file of definitions.

use super::openapi;
use crate::error::{Cause, Limit};
use crate::limits::SUBSCHEMAS;
use crate::value::pointer_step;
use referencing::Resolver;
use serde_json::Value;
use std::collections::BTreeMap;

/// Where a document keeps its named schemas.
const HOMES: [&str; 3] = ["/components/schemas", "/$defs", "/definitions"];
/// Where an OpenAPI or Swagger document may have schemas with no name.
const SECTIONS: [&str; 5] = ["paths", "webhooks", "components", "parameters", "responses"];

/// A pointer to one of the document's named schemas, if it has any.
pub fn first_named(document: &Value) -> Option<String> {
    HOMES.into_iter().find_map(|home| {
        let name = document.pointer(home)?.as_object()?.keys().next()?;
        Some(format!("{home}/{}", pointer_step(name)))
    })
}

/// A reference to each schema, by a name that another version of the document would share.
pub fn references<'r>(
    document: &'r Value,
    resolver: &Resolver<'r>,
) -> Result<BTreeMap<String, String>, Cause> {
    let mut search = Search { found: BTreeMap::new(), open: Vec::new(), followed: 0 };
    let root = Part { value: document, resolver: resolver.clone(), reference: "#".to_owned() };
    for home in HOMES {
        let schemas =
            home.split('/').skip(1).fold(root.clone(), |part, key| search.resolved(part).get(key));
        let schemas = search.resolved(schemas);
        for name in schemas.keys() {
            let is_taken = search.found.contains_key(name);
            let unique = if is_taken { format!("{home}/{name}") } else { name.clone() };
            search.found.insert(unique, schemas.get(name).reference);
        }
    }
    for section in SECTIONS.into_iter().filter(|_| openapi::dialect(document).is_some()) {
        search.unnamed(root.get(section), &format!("/{section}"));
    }
    match search.followed > SUBSCHEMAS {
        true => Err(Cause::PastLimit(Limit::Subschemas)),
        false => Ok(search.found),
    }
}

/// A value in the document or in a file that it refers to.
#[derive(Clone)]
struct Part<'r> {
    value: &'r Value,
    resolver: Resolver<'r>,
    /// What leads to it from the document.
    reference: String,
}

impl<'r> Part<'r> {
    fn keys(&self) -> impl Iterator<Item = &'r String> + use<'r> {
        self.value.as_object().into_iter().flat_map(|entries| entries.keys())
    }

    fn get(&self, key: &str) -> Part<'r> {
        let step = format!("/{}", pointer_step(key));
        Part {
            value: self.value.pointer(&step).unwrap_or(&Value::Null),
            resolver: self.resolver.clone(),
            reference: self.reference.clone() + &step.replace('%', "%25"),
        }
    }
}

struct Search {
    found: BTreeMap<String, String>,
    /// The parts that are being searched, since a callback may refer to its own path.
    open: Vec<*const Value>,
    followed: usize,
}

impl Search {
    /// What a Reference Object stands for. One that leads nowhere is kept as a schema, so that
    /// reading it reports the cause.
    fn resolved<'r>(&mut self, mut part: Part<'r>) -> Part<'r> {
        while let Some(reference) =
            part.value["$ref"].as_str().filter(|_| self.followed <= SUBSCHEMAS)
        {
            self.followed += 1;
            let Ok(target) = part.resolver.lookup(reference) else {
                self.found.insert(part.reference.clone(), part.reference.clone());
                return Part { value: &Value::Null, ..part };
            };
            let (value, resolver, _) = target.into_inner();
            let fragment = reference.split_once('#').map_or("", |(_, fragment)| fragment);
            part = Part {
                value,
                reference: format!("{}#{fragment}", resolver.base_uri().as_str()),
                resolver,
            };
        }
        part
    }

    fn unnamed(&mut self, part: Part<'_>, name: &str) {
        let part = self.resolved(part);
        if self.open.contains(&std::ptr::from_ref(part.value))
            || self.open.len() > crate::PARSER_DEPTH
        {
            return;
        }
        self.open.push(part.value);
        // Parameters are listed in any order.
        for index in 0..part.value.as_array().map_or(0, Vec::len) {
            let item = self.resolved(part.get(&index.to_string()));
            if let (Some(location), Some(own)) =
                (item.value["in"].as_str(), item.value["name"].as_str())
            {
                self.unnamed(item, &format!("{name}/{location}:{own}"));
            }
        }
        let holds_names = name.ends_with("/headers")
            || (name.starts_with("/components") && name.matches('/').count() == 2);
        for key in part.keys() {
            let inner = format!("{name}/{}", pointer_step(key));
            match key.as_str() {
                _ if holds_names => self.unnamed(part.get(key), &inner),
                "schema" => drop(self.found.insert(inner, part.get(key).reference)),
                "schemas" | "example" | "examples" | "links" | "description" | "default"
                    if !name.ends_with("/responses") => {}
                extension if extension.starts_with("x-") => {}
                _ => self.unnamed(part.get(key), &inner),
            }
        }
        self.open.pop();
    }
}
