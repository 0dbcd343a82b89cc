//! Random 2020-12 schemas over a small vocabulary, so that their keywords collide.

use plausible::{Gen, Sampleable, space};
use serde_json::{Map, Value, json};
use std::fmt;

/// A schema that prints as JSON.
pub struct Written(pub Value);

impl fmt::Debug for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}

const TYPES: [&str; 7] = ["null", "boolean", "integer", "number", "string", "array", "object"];
const NAMES: [&str; 4] = ["a", "b", "ab", "c"];
const PATTERNS: [&str; 7] = ["^a", "b$", "a", "^[ab]*$", "^(ab)+$", r"^\w{2}$", "^(?!a)"];

pub fn schemas() -> impl Sampleable<Value = Written> {
    space::from_fn(|g| {
        let theme = THEMES[g.choose(THEMES.len())];
        let mut root = Writer { g, theme, may_refer: false }.keywords(3);
        let shared = Writer { g, theme, may_refer: false }.keywords(2);
        root.insert("$defs".into(), json!({ "shared": shared }));
        Written(root.into())
    })
}

const LOGIC: &[&str] = &["type", "not", "anyOf", "allOf", "oneOf", "if", "enum", "$ref"];
const NUMBERS: &[&str] =
    &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"];
const STRINGS: &[&str] = &["minLength", "maxLength", "pattern", "pattern"];
const ARRAYS: &[&str] = &[
    "items",
    "prefixItems",
    "minItems",
    "maxItems",
    "contains",
    "uniqueItems",
    "unevaluatedItems",
];
const OBJECTS: &[&str] = &[
    "properties",
    "required",
    "additionalProperties",
    "patternProperties",
    "minProperties",
    "maxProperties",
    "propertyNames",
    "dependentRequired",
    "dependentSchemas",
    "unevaluatedProperties",
    "properties",
];
const THEMES: [&[&[&str]]; 6] = [
    &[LOGIC, NUMBERS],
    &[LOGIC, STRINGS],
    &[LOGIC, ARRAYS],
    &[LOGIC, OBJECTS],
    &[LOGIC, OBJECTS, OBJECTS, STRINGS],
    &[LOGIC, NUMBERS, STRINGS, ARRAYS, OBJECTS],
];

struct Writer<'g> {
    g: &'g mut Gen,
    theme: &'static [&'static [&'static str]],
    /// Only an item or a property may refer, so that no cycle stays on one value.
    may_refer: bool,
}

impl Writer<'_> {
    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.g.choose(options.len())].clone()
    }

    fn keywords(&mut self, depth: usize) -> Map<String, Value> {
        let (theme, may_refer) = (self.theme, self.may_refer);
        let keyword = |g: &mut Gen| Writer { g, theme, may_refer }.keyword(depth);
        self.g.list(1..=depth.max(1), keyword).into_iter().flatten().collect()
    }

    fn schema(&mut self, depth: usize) -> Value {
        match self.g.choose(8) {
            0 => true.into(),
            1 => false.into(),
            _ if depth == 0 => json!({ "type": self.pick(&TYPES) }),
            _ => self.keywords(depth - 1).into(),
        }
    }

    fn part(&mut self, depth: usize) -> Value {
        let outer = std::mem::replace(&mut self.may_refer, true);
        let part = if self.g.choose(6) == 5 { json!({ "$ref": "#" }) } else { self.schema(depth) };
        self.may_refer = outer;
        part
    }

    fn constant(&mut self) -> Value {
        let constants =
            json!([null, true, 0, 1, 2, 0.5, "", "a", "ab", [], [0], [0, 0], {}, { "a": 0 }]);
        self.pick(constants.as_array().unwrap())
    }

    fn several(&mut self, mut one: impl FnMut(&mut Self) -> Value) -> Vec<Value> {
        (0..=self.g.choose(3)).map(|_| one(self)).collect()
    }

    fn names(&mut self) -> Value {
        let first = self.g.choose(NAMES.len());
        NAMES[first..].iter().take(1 + self.g.choose(2)).copied().collect()
    }

    fn table(&mut self, keys: &[&str], mut value: impl FnMut(&mut Self) -> Value) -> Value {
        (0..=self.g.choose(2)).map(|_| (self.pick(keys), value(self))).collect()
    }

    fn keyword(&mut self, depth: usize) -> Vec<(String, Value)> {
        let group = self.pick(self.theme);
        let key = self.pick(group);
        let mut siblings = Vec::new();
        let value = match key {
            "type" => self.pick(&TYPES).into(),
            "enum" => self.several(Self::constant).into(),
            "$ref" if self.may_refer => self.pick(&["#", "#/$defs/shared"]).into(),
            "$ref" => return Vec::new(),
            "not" | "propertyNames" => self.schema(depth),
            "anyOf" | "allOf" | "oneOf" => self.several(|writer| writer.schema(depth)).into(),
            "if" => {
                siblings = vec![("then", self.schema(depth)), ("else", self.schema(depth))];
                self.schema(depth)
            }
            "multipleOf" => self.pick(&[json!(1), json!(2), json!(3), json!(0.5), json!(1.5)]),
            _ if NUMBERS.contains(&key) => {
                self.pick(&[json!(0), json!(1), json!(-2), json!(2.5), json!(6)])
            }
            "pattern" => self.pick(&PATTERNS).into(),
            "prefixItems" => self.several(|writer| writer.part(depth)).into(),
            "contains" => {
                let count = self.pick(&["minContains", "maxContains", "x"]);
                siblings.push((count, self.g.choose(3).into()));
                self.part(depth)
            }
            "uniqueItems" => true.into(),
            "properties" => self.table(&NAMES, |writer| writer.part(depth)),
            "patternProperties" => self.table(&PATTERNS, |writer| writer.part(depth)),
            "required" => self.names(),
            "dependentRequired" => self.table(&NAMES, Self::names),
            "dependentSchemas" => self.table(&NAMES, |writer| writer.schema(depth)),
            _ if key.starts_with("min") || key.starts_with("max") => self.g.choose(4).into(),
            _ => self.part(depth),
        };
        siblings
            .into_iter()
            .chain([(key, value)])
            .map(|(key, value)| (key.to_owned(), value))
            .collect()
    }
}

/// Small values made of the same vocabulary. They owe nothing to the sampler.
pub fn probes() -> Vec<Value> {
    let scalars = json!([
        null, true, false, 0, 1, 2, 3, -2, 6, 7, 0.5, 1.5, 2.5, "", "a", "b", "ab", "ba", "abab",
        "c!"
    ]);
    let parts =
        json!([null, true, 0, 1, 0.5, "a", "b", [], [0], [[]], {}, { "a": 0 }, { "b": {} }]);
    let (mut probes, parts) = (scalars.as_array().unwrap().clone(), parts.as_array().unwrap());
    probes.extend([json!([]), json!({})]);
    for (index, part) in parts.iter().enumerate() {
        let other = &parts[(index * 5 + 3) % parts.len()];
        probes.extend([
            json!([part]),
            json!([part, part]),
            json!([part, other]),
            json!([other, part, part]),
        ]);
        probes.extend(NAMES.iter().chain(&["", "bb"]).map(|name| json!({ *name: part })));
        probes.extend([
            json!({ "a": part, "b": other }),
            json!({ "ab": part, "b": part, "c": other }),
        ]);
    }
    probes
}
