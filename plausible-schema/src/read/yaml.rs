//! YAML 1.2 as JSON: the core schema's scalars, with aliases and merge keys expanded.

use super::numerals::Numerals;
use crate::error::{Cause, Limit};
use crate::hash::Table;
use crate::limits::{FILE_BYTES, PARSER_DEPTH, YAML_VALUES};
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, StrInput, Tag};
use serde_json::{Map, Number, Value};

/// What a value holds once its aliases are expanded.
#[derive(Clone, Copy, Default)]
struct Size {
    values: u64,
    bytes: u64,
}

struct Anchored {
    value: Value,
    size: Size,
}

struct Builder<'t, 'n> {
    parser: Parser<'t, StrInput<'t>>,
    anchors: Table<usize, Anchored>,
    numerals: &'n mut Numerals,
    built: Size,
    /// Anchored values are kept as copies, which nest as the anchors do.
    copied: Size,
}

pub fn parse(text: &str, numerals: &mut Numerals) -> Result<Value, Cause> {
    let (anchors, built, copied) = Default::default();
    let mut builder =
        Builder { parser: Parser::new_from_str(text), anchors, numerals, built, copied };
    let mut document = Value::Null;
    loop {
        match builder.next()? {
            (Event::StreamEnd, _) => return Ok(document),
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
            (event, at) => match builder.value(event, at, 0)? {
                Value::Null => {}
                value if document.is_null() => document = value,
                _ => return Err(invalid("a second document begins, and a file holds one", at)),
            },
        }
    }
}

fn invalid(reason: impl Into<String>, at: Marker) -> Cause {
    Cause::NotYaml { reason: reason.into(), line: at.line(), column: at.col() + 1 }
}

impl Size {
    fn grow(&mut self, by: Size) -> Result<(), Cause> {
        *self = Size { values: self.values + by.values, bytes: self.bytes + by.bytes };
        match self.values > YAML_VALUES || self.bytes > FILE_BYTES {
            true => Err(Cause::PastLimit(Limit::Expansion)),
            false => Ok(()),
        }
    }
}

impl<'t> Builder<'t, '_> {
    fn next(&mut self) -> Result<(Event<'t>, Marker), Cause> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, span.start)),
            Some(Err(error)) => Err(invalid(error.info(), *error.marker())),
            None => Ok((Event::StreamEnd, Marker::default())),
        }
    }

    fn value(&mut self, event: Event<'t>, at: Marker, depth: usize) -> Result<Value, Cause> {
        let before = self.built;
        self.built.grow(Size { values: 1, bytes: 0 })?;
        let (value, anchor) = match event {
            Event::Alias(anchor) => return self.alias(anchor, at, depth),
            Event::Scalar(text, style, anchor, tag) => {
                self.built.grow(Size { values: 0, bytes: text.len() as u64 })?;
                (self.scalar(&text, style, tag.as_deref(), at)?, anchor)
            }
            _ if depth == PARSER_DEPTH => return Err(Cause::PastLimit(Limit::Nesting)),
            Event::SequenceStart(anchor, tag) => {
                core_tag(tag.as_deref(), at)?;
                (self.sequence(depth + 1)?, anchor)
            }
            Event::MappingStart(anchor, tag) => {
                core_tag(tag.as_deref(), at)?;
                (self.mapping(depth + 1)?, anchor)
            }
            _ => return Err(invalid("expected a value", at)),
        };
        if anchor != 0 {
            let values = self.built.values - before.values;
            let size = Size { values, bytes: self.built.bytes - before.bytes };
            self.copied.grow(size)?;
            self.anchors.insert(anchor, Anchored { value: value.clone(), size });
        }
        Ok(value)
    }

    fn alias(&mut self, anchor: usize, at: Marker, depth: usize) -> Result<Value, Cause> {
        let Some(Anchored { value, size }) = self.anchors.get(&anchor) else {
            return Err(invalid("an alias lies inside its own anchor; use `$ref` to recurse", at));
        };
        self.built.grow(*size)?;
        match depth + crate::value::extent(value).depth > PARSER_DEPTH {
            true => Err(Cause::PastLimit(Limit::Nesting)),
            false => Ok(value.clone()),
        }
    }

    fn sequence(&mut self, depth: usize) -> Result<Value, Cause> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd, _) => return Ok(items.into()),
                (event, at) => items.push(self.value(event, at, depth)?),
            }
        }
    }

    fn mapping(&mut self, depth: usize) -> Result<Value, Cause> {
        let (mut entries, mut merged) = (Map::new(), Vec::new());
        loop {
            let (event, key_at) = self.next()?;
            let is_merge =
                matches!(&event, Event::Scalar(text, ScalarStyle::Plain, ..) if text == "<<");
            let key = match event {
                Event::MappingEnd => break,
                // A key such as `200` or `true` is the text that was written.
                Event::Scalar(text, _, anchor, _) => {
                    Event::Scalar(text, ScalarStyle::SingleQuoted, anchor, None)
                }
                other => other,
            };
            let key = match self.value(key, key_at, depth)? {
                Value::String(key) => key,
                Value::Array(_) | Value::Object(_) => {
                    return Err(invalid("a key must be a scalar", key_at));
                }
                scalar => scalar.to_string(),
            };
            let (event, at) = self.next()?;
            match self.value(event, at, depth)? {
                Value::Array(sources) if is_merge => {
                    merged.extend(sources.into_iter().map(|source| (source, at)));
                }
                source if is_merge => merged.push((source, at)),
                _ if entries.contains_key(&key) => {
                    return Err(invalid(format!("the key `{key}` is repeated"), key_at));
                }
                value => drop(entries.insert(key, value)),
            }
        }
        for (source, at) in merged {
            let Value::Object(source) = source else {
                return Err(invalid("`<<` merges only mappings", at));
            };
            for (key, value) in source {
                entries.entry(key).or_insert(value);
            }
        }
        Ok(entries.into())
    }

    fn scalar(
        &mut self,
        text: &str,
        style: ScalarStyle,
        tag: Option<&Tag>,
        at: Marker,
    ) -> Result<Value, Cause> {
        let is_resolved = match core_tag(tag, at)? {
            Some(name) => matches!(name, "null" | "bool" | "int" | "float"),
            None => style == ScalarStyle::Plain,
        };
        Ok(match text {
            _ if !is_resolved => text.into(),
            "" | "~" | "null" | "Null" | "NULL" => Value::Null,
            "true" | "True" | "TRUE" => true.into(),
            "false" | "False" | "FALSE" => false.into(),
            _ => self.number(text).map_or_else(|| text.into(), Value::Number),
        })
    }

    /// JSON has no infinity, so `.inf` stays text, which a keyword that needs a number refuses.
    fn number(&mut self, text: &str) -> Option<Number> {
        let radix = |prefix, radix| u64::from_str_radix(text.strip_prefix(prefix)?, radix).ok();
        let number = (radix("0x", 16).or_else(|| radix("0o", 8)).map(Number::from))
            .or_else(|| text.parse::<u64>().ok().map(Number::from))
            .or_else(|| text.parse::<i64>().ok().map(Number::from))
            .or_else(|| Number::from_f64(text.parse().ok()?))?;
        self.numerals.note(text, &number);
        Some(number)
    }
}

/// The name of a standard tag. Any other, such as `!include`, means something that we cannot know.
fn core_tag(tag: Option<&Tag>, at: Marker) -> Result<Option<&str>, Cause> {
    match tag {
        None => Ok(None),
        Some(tag) if tag.is_yaml_core_schema() => Ok(Some(&tag.suffix)),
        Some(tag) if [tag.handle.as_str(), &tag.suffix].concat() == "!" => Ok(Some("str")),
        Some(tag) => Err(invalid(format!("the tag `{tag}` has no meaning in JSON"), at)),
    }
}
