//! The keywords of one subschema, as its draft spells them.

use super::Draft::{Draft4, Draft6, Draft7, Draft2019, Draft2020};
use super::lint;
use super::walk::{Context, Dialect, Walk, malformed};
use crate::document::{Discriminator, Keyword, Name, NodeId, Properties};
use crate::error::Error;
use crate::number::{End, Num};
use crate::text::formats;
use crate::value::{Kind, Kinds, pointer_step, value_set};
use crate::warning::Concern;
use crate::width::Width;
use serde_json::{Map, Value};
use std::sync::Arc;

type Read<T> = Result<T, Error>;

struct Subschema<'a, 'f, 'r> {
    walk: &'a mut Walk<'f>,
    entries: &'r Map<String, Value>,
    context: &'a Context<'r>,
    pointer: &'a str,
    keywords: Vec<Keyword>,
}

pub fn read<'r>(
    walk: &mut Walk<'_>,
    entries: &'r Map<String, Value>,
    context: &Context<'r>,
    pointer: &str,
) -> Read<(Vec<Keyword>, Option<Discriminator>)> {
    let Dialect { draft, validates, applies, .. } = context.dialect;
    for key in entries.keys() {
        if let Some(concern) = lint::concern(key, entries, context.dialect) {
            walk.warn(concern, [pointer, "/", &pointer_step(key)].concat());
        }
    }
    let mut subschema = Subschema { walk, entries, context, pointer, keywords: Vec::new() };
    if let Some(reference) = entries.get("$ref").filter(|_| draft <= Draft7) {
        return Ok((vec![subschema.reference("$ref", reference)?], None));
    }
    for (key, value) in entries {
        let mut keyword = subschema.core(key, value)?;
        if keyword.is_none() && validates {
            keyword = subschema.assertion(key, value)?;
        }
        if keyword.is_none() && applies {
            keyword = subschema.applicator(key, value)?;
        }
        subschema.keywords.extend(keyword);
    }
    subschema.assert_format();
    let discriminator = subschema.discriminator()?;
    let mut keywords = subschema.keywords;
    // A wrong type is the most useful thing to report, and `unevaluated*` must see the rest.
    keywords.sort_by_key(|keyword| match keyword {
        Keyword::Type { .. } => 0,
        Keyword::UnevaluatedItems(_) | Keyword::UnevaluatedProperties(_) => 2,
        _ => 1,
    });
    Ok((keywords, discriminator))
}

impl<'r> Subschema<'_, '_, 'r> {
    fn core(&mut self, key: &str, value: &'r Value) -> Read<Option<Keyword>> {
        let draft = self.context.dialect.draft;
        Ok(match (key, draft) {
            ("$ref", _) | ("$recursiveRef", Draft2019) | ("$dynamicRef", Draft2020) => {
                Some(self.reference(key, value)?)
            }
            ("$id", _) if draft > Draft4 => self.text(key, value).map(|_| None)?,
            ("$defs" | "definitions", _) if key == "definitions" || draft > Draft7 => {
                self.object(key, value).map(|_| None)?
            }
            ("format", _) => Some(Keyword::Format(self.text(key, value)?.into())),
            ("contentEncoding" | "contentMediaType", _) => self.content().map(Keyword::Content),
            _ => None,
        })
    }

    fn assert_format(&mut self) {
        let name = self.entries.get("format").and_then(Value::as_str);
        let Some(name) = name.filter(|_| self.walk.reader.asserts_formats) else { return };
        match (Width::of(name), formats::grammar(name)) {
            (Some(width), _) => self.keywords.push(Keyword::Width(width)),
            (_, Some(grammar)) => self.keywords.push(Keyword::Pattern("format", grammar)),
            _ if formats::spellings(name).is_empty() => {}
            _ => self.walk.warn(Concern::UnassertedFormat(name.to_owned()), self.place("format")),
        }
    }

    /// Swagger 2 gives only the property's name. A mapping's target is a name or a reference.
    fn discriminator(&mut self) -> Read<Option<Discriminator>> {
        let Some(written) = self.entries.get("discriminator") else { return Ok(None) };
        let Some(property) = written["propertyName"].as_str().or(written.as_str()) else {
            return Ok(None);
        };
        let (place, mut mapping) = (self.place("discriminator/mapping"), Vec::new());
        for (tag, target) in written["mapping"].as_object().into_iter().flatten() {
            let Some(target) = target.as_str() else { continue };
            let references = [format!("#/components/schemas/{target}"), target.to_owned()];
            match references.iter().find(|reference| self.context.can_resolve(reference)) {
                Some(reference) => {
                    let node = self.walk.follow("$ref", reference, self.context, &place)?;
                    mapping.push((tag.as_str().into(), node));
                }
                None => self.walk.warn(Concern::DanglingMapping(target.to_owned()), place.clone()),
            }
        }
        Ok(Some(Discriminator { property: property.into(), mapping }))
    }

    fn content(&self) -> Option<&'static str> {
        let is = |key, name| self.entries.get(key).is_some_and(|value| value == name);
        let encodings = ["base64", "base64url", "base32", "base32hex", "base16"];
        let encoding = encodings.into_iter().find(|name| is("contentEncoding", *name));
        match (encoding, is("contentMediaType", "application/json")) {
            (Some("base64" | "base64url"), true) => Some("json in base64"),
            (None, true) => Some("json"),
            _ => encoding,
        }
    }

    fn assertion(&mut self, key: &str, value: &'r Value) -> Read<Option<Keyword>> {
        let draft = self.context.dialect.draft;
        Ok(Some(match key {
            "type" => self.types(value)?,
            "enum" => {
                let values = value.as_array().ok_or_else(|| self.wrong(key, "an array", value))?;
                Keyword::Values("enum", value_set(values).into())
            }
            "const" if draft >= Draft6 => Keyword::Values("const", value_set([value]).into()),
            "minimum" => Keyword::Minimum(self.end(key, value, "exclusiveMinimum")?),
            "maximum" => Keyword::Maximum(self.end(key, value, "exclusiveMaximum")?),
            // Generators of OpenAPI 3.0 often write the later drafts' number, which has one meaning.
            "exclusiveMinimum" | "exclusiveMaximum"
                if draft == Draft4 && !(self.context.dialect.has_nullable && value.is_number()) =>
            {
                return self.flag(key, value).map(|_| None);
            }
            "exclusiveMinimum" => Keyword::Minimum(self.end(key, value, key)?),
            "exclusiveMaximum" => Keyword::Maximum(self.end(key, value, key)?),
            "multipleOf" => match value.as_number().map(Num::of) {
                Some(step) if step > Num::ZERO => Keyword::MultipleOf(step),
                _ => return Err(self.wrong(key, "a number above zero", value)),
            },
            "minLength" => Keyword::AtLeast(Kind::String, self.count(key, value)?),
            "maxLength" => Keyword::AtMost(Kind::String, self.count(key, value)?),
            "minItems" => Keyword::AtLeast(Kind::Array, self.count(key, value)?),
            "maxItems" => Keyword::AtMost(Kind::Array, self.count(key, value)?),
            "minProperties" => Keyword::AtLeast(Kind::Object, self.count(key, value)?),
            "maxProperties" => Keyword::AtMost(Kind::Object, self.count(key, value)?),
            "pattern" => {
                let (source, place) = (self.text(key, value)?, self.place(key));
                Keyword::Pattern("pattern", self.walk.pattern(source, &place)?)
            }
            "uniqueItems" if self.flag(key, value)? => Keyword::UniqueItems,
            "required" => Keyword::Required(self.names(key, value)?),
            "dependentRequired" if draft >= Draft2019 => {
                return self.dependencies("dependentRequired", value);
            }
            _ => return Ok(None),
        }))
    }

    fn applicator(&mut self, key: &str, value: &'r Value) -> Read<Option<Keyword>> {
        let draft = self.context.dialect.draft;
        Ok(Some(match key {
            "allOf" => Keyword::AllOf(self.branches(key, value)?),
            "anyOf" => Keyword::AnyOf(self.branches(key, value)?),
            "oneOf" => Keyword::OneOf(self.branches(key, value)?),
            "not" => Keyword::Not(self.child(key, value)?),
            "if" if draft >= Draft7 => Keyword::If {
                condition: self.child(key, value)?,
                then: self.sibling("then")?,
                otherwise: self.sibling("else")?,
            },
            "prefixItems" if draft == Draft2020 => {
                Keyword::Items { prefix: self.children(key, value)?, rest: self.sibling("items")? }
            }
            "items" => return self.items(value),
            "contains" if draft >= Draft6 => self.contains(value)?,
            "properties" | "patternProperties" | "additionalProperties" => {
                match self.keywords.iter().any(|done| matches!(done, Keyword::Properties(_))) {
                    true => return Ok(None),
                    false => Keyword::Properties(self.properties()?),
                }
            }
            "propertyNames" if draft >= Draft6 => Keyword::PropertyNames(self.child(key, value)?),
            // Later drafts split this keyword, but their metaschemas reserve it and validators honour it.
            "dependencies" => return self.dependencies("dependencies", value),
            "dependentSchemas" if draft >= Draft2019 => {
                return self.dependencies("dependentSchemas", value);
            }
            "unevaluatedItems" if draft >= Draft2019 => {
                Keyword::UnevaluatedItems(self.child(key, value)?)
            }
            "unevaluatedProperties" if draft >= Draft2019 => {
                Keyword::UnevaluatedProperties(self.child(key, value)?)
            }
            _ => return Ok(None),
        }))
    }

    fn reference(&mut self, key: &str, value: &'r Value) -> Read<Keyword> {
        let (reference, place) = (self.text(key, value)?, self.place(key));
        self.walk.follow(key, reference, self.context, &place).map(Keyword::Reference)
    }

    fn types(&self, value: &Value) -> Read<Keyword> {
        let (mut kinds, mut integer) = (Kinds::NONE, false);
        for name in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            match Kind::ALL.into_iter().find(|kind| name == kind.name()) {
                Some(kind) => kinds = kinds.with(kind),
                None if name == "integer" => integer = true,
                None => {
                    let expected =
                        "null, boolean, integer, number, string, array or object, quoted";
                    return Err(self.wrong("type", expected, name));
                }
            }
        }
        if let Some(nullable) = self.entries.get("nullable")
            && self.context.dialect.has_nullable
            && self.flag("nullable", nullable)?
        {
            kinds = kinds.with(Kind::Null);
        }
        let whole = integer && !kinds.has(Kind::Number);
        Ok(Keyword::Type { kinds: if whole { kinds.with(Kind::Number) } else { kinds }, whole })
    }

    /// Draft 4 marks an end as exclusive with a flag beside it.
    fn end(&self, key: &str, value: &Value, exclusive_key: &str) -> Read<End> {
        let number = value.as_number().ok_or_else(|| match value {
            Value::Bool(_) => {
                self.wrong(key, "a number (only draft 4 and OpenAPI 3.0 have flags here)", value)
            }
            _ => self.wrong(key, "a number", value),
        })?;
        let flagged = self.entries.get(exclusive_key) == Some(&Value::Bool(true));
        Ok(End { value: Num::of(number), exclusive: key == exclusive_key || flagged })
    }

    fn items(&mut self, value: &'r Value) -> Read<Option<Keyword>> {
        let is_latest = self.context.dialect.draft == Draft2020;
        let (prefix, rest) = match value {
            Value::Array(_) if is_latest => {
                let expected = "a schema (2020-12 lists positions in `prefixItems`)";
                return Err(self.wrong("items", expected, value));
            }
            Value::Array(_) => (self.children("items", value)?, self.sibling("additionalItems")?),
            _ if is_latest && self.entries.contains_key("prefixItems") => return Ok(None),
            _ => (Vec::new(), Some(self.child("items", value)?)),
        };
        Ok(Some(Keyword::Items { prefix, rest }))
    }

    fn contains(&mut self, value: &'r Value) -> Read<Keyword> {
        let Dialect { draft, validates, .. } = self.context.dialect;
        let count = |key| {
            let value = self.entries.get(key).filter(|_| draft >= Draft2019 && validates);
            value.map(|value| self.count(key, value)).transpose()
        };
        let (min, max) = (count("minContains")?.unwrap_or(1), count("maxContains")?);
        let item = self.child("contains", value)?;
        Ok(Keyword::Contains { item, min, max, evaluates: draft == Draft2020 })
    }

    fn properties(&mut self) -> Read<Properties> {
        let mut properties = Properties::default();
        if let Some(named) = self.entries.get("properties") {
            for (name, schema) in self.object("properties", named)? {
                let place = [self.pointer, "/properties/", &pointer_step(name)].concat();
                let node = self.walk.child(schema, self.context, place)?;
                properties.named.push((name.as_str().into(), node));
            }
            properties.named.sort();
        }
        if let Some(patterns) = self.entries.get("patternProperties") {
            for (source, schema) in self.object("patternProperties", patterns)? {
                let place = [self.pointer, "/patternProperties/", &pointer_step(source)].concat();
                let pattern = self.walk.pattern(source, &place)?;
                properties.patterns.push((pattern, self.walk.child(schema, self.context, place)?));
            }
        }
        properties.additional = self.sibling("additionalProperties")?;
        Ok(properties)
    }

    /// Adds one keyword for each dependency, and so returns none.
    fn dependencies(&mut self, key: &'static str, value: &'r Value) -> Read<Option<Keyword>> {
        for (name, needs) in self.object(key, value)? {
            let path = format!("{key}/{}", pointer_step(name));
            let name = Name::from(name.as_str());
            let is_list = key == "dependentRequired" || (key == "dependencies" && needs.is_array());
            let keyword = match is_list {
                true => Keyword::DependentRequired(key, name, self.names(&path, needs)?),
                false => Keyword::DependentSchema(name, self.child(&path, needs)?),
            };
            self.keywords.push(keyword);
        }
        Ok(None)
    }

    fn child(&mut self, path: &str, schema: &'r Value) -> Read<NodeId> {
        let place = self.place(path);
        self.walk.child(schema, self.context, place)
    }

    fn sibling(&mut self, key: &str) -> Read<Option<NodeId>> {
        self.entries.get(key).map(|schema| self.child(key, schema)).transpose()
    }

    fn children(&mut self, key: &str, value: &'r Value) -> Read<Vec<NodeId>> {
        let schemas =
            value.as_array().ok_or_else(|| self.wrong(key, "an array of schemas", value))?;
        let places = schemas.iter().enumerate();
        places.map(|(index, schema)| self.child(&format!("{key}/{index}"), schema)).collect()
    }

    fn branches(&mut self, key: &str, value: &'r Value) -> Read<Vec<NodeId>> {
        match self.children(key, value)? {
            none if none.is_empty() => Err(self.wrong(key, "at least one schema", value)),
            nodes => Ok(nodes),
        }
    }

    fn names(&self, path: &str, value: &Value) -> Read<Arc<[Name]>> {
        let names = value.as_array().and_then(|names| {
            names.iter().map(|name| name.as_str().map(Name::from)).collect::<Option<Vec<_>>>()
        });
        let mut names = names.ok_or_else(|| self.wrong(path, "an array of strings", value))?;
        names.sort();
        names.dedup();
        Ok(names.into())
    }

    fn count(&self, key: &str, value: &Value) -> Read<u64> {
        match value.as_number().map(Num::of) {
            Some(Num::Int(count @ 0..)) => Ok(count as u64),
            Some(huge) if huge.is_whole() && huge > Num::ZERO => Ok(u64::MAX),
            _ => Err(self.wrong(key, "an integer that is not negative", value)),
        }
    }

    fn flag(&self, key: &str, value: &Value) -> Read<bool> {
        value.as_bool().ok_or_else(|| self.wrong(key, "a boolean", value))
    }

    fn text(&self, key: &str, value: &'r Value) -> Read<&'r str> {
        value.as_str().ok_or_else(|| self.wrong(key, "a string", value))
    }

    fn object(&self, key: &str, value: &'r Value) -> Read<&'r Map<String, Value>> {
        value.as_object().ok_or_else(|| self.wrong(key, "an object", value))
    }

    fn place(&self, path: &str) -> String {
        [self.pointer, "/", path].concat()
    }

    fn wrong(&self, path: &str, expected: &'static str, found: &Value) -> Error {
        malformed(expected, found, self.place(path))
    }
}
