//! Which of a schema's properties, enum values and branches some samples reach.
//!
//! It reads the raw schema and asks the independent validator, and counts everything that the root
//! leads to, satisfiable or not. So its figures are lower bounds.

use jsonschema::Validator;
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};

pub struct Reach<'s> {
    root: &'s Value,
    /// Each is named by its pointer.
    pub targets: BTreeSet<String>,
    pub unreached: BTreeSet<String>,
    validators: HashMap<String, Validator>,
    patterns: HashMap<&'s str, Validator>,
    registry: jsonschema::Registry<'s>,
}

const ROOT: &str = "json-schema:///root.json";

fn step(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}

fn entries<'s>(
    schema: &'s Value,
    keyword: &str,
) -> impl Iterator<Item = (&'s String, &'s Value)> + use<'s> {
    schema[keyword].as_object().into_iter().flatten()
}

fn listed<'s>(
    schema: &'s Value,
    keyword: &str,
) -> impl Iterator<Item = (usize, &'s Value)> + use<'s> {
    schema[keyword].as_array().into_iter().flatten().enumerate()
}

impl<'s> Reach<'s> {
    pub fn new(root: &'s Value) -> Reach<'s> {
        let registry = jsonschema::Registry::new().add(ROOT, root).unwrap().prepare().unwrap();
        let (targets, unreached, validators, patterns) = Default::default();
        let mut reach = Reach { root, targets, unreached, validators, patterns, registry };
        reach.list(root, "", &mut BTreeSet::new());
        reach.unreached = reach.targets.clone();
        reach
    }

    pub fn share(&self) -> f64 {
        1.0 - self.unreached.len() as f64 / self.targets.len().max(1) as f64
    }

    /// The target of a reference by pointer, and whether it hides its siblings.
    fn referenced(&self, schema: &Value) -> Option<(&'s Value, String, bool)> {
        let fragment = schema["$ref"].as_str()?.split_once('#')?.1;
        let pointer = percent_encoding::percent_decode_str(fragment).decode_utf8_lossy();
        let is_old = self.root["$schema"].as_str().is_some_and(|uri| uri.contains("draft-0"));
        Some((self.root.pointer(&pointer)?, pointer.into_owned(), is_old))
    }

    fn list(&mut self, schema: &'s Value, at: &str, seen: &mut BTreeSet<String>) {
        if !schema.is_object() || !seen.insert(at.to_owned()) {
            return;
        }
        if let Some((target, pointer, hides_siblings)) = self.referenced(schema) {
            self.list(target, &pointer, seen);
            if hides_siblings {
                return;
            }
        }
        self.targets.extend(listed(schema, "enum").map(|(index, _)| format!("{at}/enum/{index}")));
        let mut inner: Vec<(&Value, String, bool)> = Vec::new();
        for keyword in ["properties", "patternProperties", "dependencies", "dependentSchemas"] {
            let place = |(key, sub): (&String, _)| {
                (sub, format!("{at}/{keyword}/{}", step(key)), keyword == "properties")
            };
            inner.extend(entries(schema, keyword).map(place));
        }
        for keyword in ["allOf", "anyOf", "oneOf", "items", "prefixItems"] {
            let is_branch = matches!(keyword, "anyOf" | "oneOf");
            inner.extend(
                listed(schema, keyword)
                    .map(|(index, sub)| (sub, format!("{at}/{keyword}/{index}"), is_branch)),
            );
        }
        for keyword in ["items", "additionalItems", "additionalProperties", "then", "else"] {
            let is_branch = matches!(keyword, "then" | "else");
            inner
                .extend(schema.get(keyword).map(|sub| (sub, format!("{at}/{keyword}"), is_branch)));
        }
        for (sub, pointer, is_target) in inner {
            self.list(sub, &pointer, seen);
            self.targets.extend((is_target && *sub != false).then_some(pointer));
        }
    }

    fn passes(&mut self, pointer: &str, value: &Value) -> bool {
        let build = || {
            let escaped =
                percent_encoding::utf8_percent_encode(pointer, percent_encoding::NON_ALPHANUMERIC);
            let reference =
                json!({ "$ref": format!("{ROOT}#{}", escaped.to_string().replace("%2F", "/")) });
            let options =
                jsonschema::options().with_registry(&self.registry).should_validate_formats(false);
            options.build(&reference).unwrap()
        };
        self.validators.entry(pointer.to_owned()).or_insert_with(build).is_valid(value)
    }

    fn matches(&mut self, pattern: &'s str, key: &str) -> bool {
        let build = || super::oracle(&json!({ "pattern": pattern }));
        self.patterns.entry(pattern).or_insert_with(build).is_valid(&key.into())
    }

    pub fn add(&mut self, sample: &Value) {
        if !self.unreached.is_empty() {
            self.visit(self.root, "", sample);
        }
    }

    fn enter(&mut self, schema: &'s Value, pointer: &str, value: &Value) {
        self.unreached.remove(pointer);
        self.visit(schema, pointer, value);
    }

    fn visit(&mut self, schema: &'s Value, at: &str, value: &Value) {
        if let Some((target, pointer, hides_siblings)) = self.referenced(schema) {
            self.visit(target, &pointer, value);
            if hides_siblings {
                return;
            }
        }
        let is_same = |listed: &Value| {
            listed == value || (value.is_number() && listed.as_f64() == value.as_f64())
        };
        for (index, _) in listed(schema, "enum").filter(|(_, listed)| is_same(listed)) {
            self.unreached.remove(&format!("{at}/enum/{index}"));
        }
        for keyword in ["allOf", "anyOf", "oneOf"] {
            for (index, branch) in listed(schema, keyword) {
                let pointer = format!("{at}/{keyword}/{index}");
                if keyword == "allOf" || self.passes(&pointer, value) {
                    self.enter(branch, &pointer, value);
                }
            }
        }
        if schema.get("if").is_some() {
            let keyword = if self.passes(&format!("{at}/if"), value) { "then" } else { "else" };
            self.enter(&schema[keyword], &format!("{at}/{keyword}"), value);
        }
        for keyword in ["dependencies", "dependentSchemas"] {
            for (key, sub) in entries(schema, keyword).filter(|(key, _)| value.get(key).is_some()) {
                self.visit(sub, &format!("{at}/{keyword}/{}", step(key)), value);
            }
        }
        if schema.is_object() {
            self.visit_parts(schema, at, value);
        }
    }

    fn visit_parts(&mut self, schema: &'s Value, at: &str, value: &Value) {
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            let places = [format!("/prefixItems/{index}"), format!("/items/{index}")];
            let rest = if schema["items"].is_array() { "/additionalItems" } else { "/items" };
            let mut places = places.iter().map(String::as_str).chain([rest]);
            if let Some((sub, place)) =
                places.find_map(|place| Some((schema.pointer(place)?, place)))
            {
                self.visit(sub, &format!("{at}{place}"), item);
            }
        }
        for (key, item) in value.as_object().into_iter().flatten() {
            let mut is_additional = true;
            if let Some(sub) = schema["properties"].get(key) {
                self.enter(sub, &format!("{at}/properties/{}", step(key)), item);
                is_additional = false;
            }
            for (pattern, sub) in entries(schema, "patternProperties") {
                if self.matches(pattern, key) {
                    self.visit(sub, &format!("{at}/patternProperties/{}", step(pattern)), item);
                    is_additional = false;
                }
            }
            if is_additional {
                self.visit(
                    &schema["additionalProperties"],
                    &format!("{at}/additionalProperties"),
                    item,
                );
            }
        }
    }
}
