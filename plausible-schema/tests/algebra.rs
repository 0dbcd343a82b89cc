//! Canonical forms and subset questions with known answers.

mod common;

use common::{canonical, oracle, samples, schema};
use plausible_schema::{Doubt, Subset};
use serde_json::{Map, Value, json};

fn form(written: Value) -> Value {
    let mut form = canonical(&written);
    form.as_object_mut().unwrap().remove("$schema");
    form
}

fn subset(a: Value, b: Value) -> Subset {
    schema(&a).subset_of(&schema(&b)).unwrap()
}

fn text(pattern: &str) -> Value {
    json!({ "type": "string", "pattern": pattern })
}

/// Each definition uses the one before it twice.
fn doubling(levels: usize, level: impl Fn(Value) -> Value) -> Value {
    let name = |level: usize| json!({ "$ref": format!("#/$defs/{level}") });
    let mut definitions: Map<String, Value> =
        (1..=levels).map(|at| (at.to_string(), level(name(at - 1)))).collect();
    definitions.insert("0".into(), json!({ "type": "integer" }));
    json!({ "$defs": definitions, "allOf": [name(levels)] })
}

#[test]
fn equivalent_spellings_have_one_form() {
    let pairs = [
        (
            json!({ "type": "integer", "exclusiveMinimum": 0.5, "maximum": 9.9 }),
            json!({ "type": "integer", "minimum": 1, "maximum": 9 }),
        ),
        (json!({ "type": "integer", "minimum": 1, "maximum": 1 }), json!({ "const": 1 })),
        (json!({ "enum": [2, 1.0, 2, "a"], "type": "number" }), json!({ "enum": [1, 2] })),
        (json!({ "not": { "not": { "type": "string" } } }), json!({ "type": "string" })),
        (json!({ "anyOf": [{ "minimum": 3 }, { "maximum": 5 }] }), json!({})),
        (
            json!({ "anyOf": [{ "type": "integer" }, { "type": "number" }, { "const": 3 }] }),
            json!({ "type": "number" }),
        ),
        (json!({ "enum": [true, false, null] }), json!({ "type": ["null", "boolean"] })),
        (
            json!({ "type": "array", "prefixItems": [true, false] }),
            json!({ "type": "array", "maxItems": 1 }),
        ),
        (json!({ "items": { "$ref": "#" } }), json!({})),
        (
            json!({ "type": "integer", "anyOf": [{ "minimum": 1, "maximum": 3 }, { "minimum": 4, "maximum": 7 }] }),
            json!({ "type": "integer", "minimum": 1, "maximum": 7 }),
        ),
        (
            json!({ "type": "array", "items": { "type": "array", "items": { "$ref": "#" } } }),
            json!({ "type": "array", "items": { "$ref": "#" } }),
        ),
    ];
    for (written, expected) in pairs {
        assert_eq!(form(written), expected);
    }
}

#[test]
fn a_reference_that_is_not_recursive_is_inlined() {
    let written = json!({ "type": "array", "items": { "$ref": "#/$defs/a" }, "$defs": { "a": { "type": "null" } } });
    assert_eq!(form(written), json!({ "type": "array", "items": { "type": "null" } }));
}

#[test]
fn shared_references_do_not_grow_exponentially() {
    let nested =
        doubling(60, |inner| json!({ "type": "object", "properties": { "l": inner, "r": inner } }));
    let in_place =
        doubling(60, |inner| json!({ "anyOf": [inner, { "allOf": [inner, { "minimum": 0 }] }] }));
    for written in [nested, in_place] {
        let once = canonical(&written);
        assert!(once.to_string().len() < 40_000);
        assert_eq!(canonical(&once), once);
        assert_eq!(subset(written.clone(), once), Subset::Yes);
        assert!(
            samples(&written, 20).iter().all(|sample| schema(&written).contains(sample).is_ok())
        );
    }
}

#[test]
fn many_independent_choices_stay_small_and_are_all_sampled() {
    let choice = |n| json!({ "oneOf": [{ "required": [format!("a{n}")] }, { "required": [format!("b{n}")] }] });
    let written = json!({ "type": "object", "allOf": (0..40).map(choice).collect::<Vec<_>>() });
    assert!(canonical(&written).to_string().len() < 10_000);
    let (members, validator) = (samples(&written, 50), oracle(&written));
    assert!(members.iter().all(|member| validator.is_valid(member)));
    for key in (0..40).flat_map(|n| [format!("a{n}"), format!("b{n}")]) {
        assert!(members.iter().any(|member| member.get(&key).is_some()), "{key}");
    }
}

#[test]
fn patterns_and_lengths_combine() {
    assert_eq!(
        subset(text("^[a-f]{3}$"), json!({ "maxLength": 3, "pattern": r"^\w+$" })),
        Subset::Yes
    );
    assert_eq!(subset(text("^(aa)+$"), text("^(aaaa)*(aa)?$")), Subset::Yes);
    assert_eq!(subset(text("^a+b?$"), text("^a{1,3}b?$")), Subset::No(json!("aaaa")));
    assert_eq!(subset(text("^😀.$"), json!({ "maxLength": 2 })), Subset::Yes);
    assert_eq!(subset(text(r"\bcat\b"), json!({ "not": text("^cats$") })), Subset::Yes);
}

#[test]
fn patterns_are_in_ecma_262_s_dialect() {
    assert_eq!(subset(text(r"^\d$"), text("^[0-9]$")), Subset::Yes);
    assert_eq!(subset(text("^[^]$"), text("^.$")), Subset::No(json!("\n")));
    assert_eq!(subset(text("^a{,2}$"), json!({ "const": "a{,2}" })), Subset::Yes);
    assert_eq!(subset(text(r"^[[\-]\_$"), json!({ "enum": ["[_", "-_"] })), Subset::Yes);
    assert_eq!(subset(text(r"^\uD83D\uDE00$"), json!({ "const": "😀" })), Subset::Yes);
}

#[test]
fn modifiers_and_other_dialects_spellings_have_their_meaning() {
    let alike = [
        ("^(?i:ab)c$", "^[aA][bB]c$"),
        ("^(?i:[^a](?-i:b))$", "^[^aA]b$"),
        ("(?i)^ab$", "^[aA][bB]$"),
        ("^(a(?i)b|c)d$", "^(a[bB]|[cC])d$"),
        ("(?s)^a.$", "^a[^]$"),
        (r"\A(?P<digit>\d)\z", "^[0-9]$"),
        (r"^\pL\x{41}$", r"^\p{L}A$"),
        (r"^[(?i)|]\\A$", r"^[()?|i][\\]A$"),
    ];
    for (written, plain) in alike {
        assert_eq!(subset(text(written), text(plain)), Subset::Yes, "{written}");
        assert_eq!(subset(text(plain), text(written)), Subset::Yes, "{written}");
        assert_eq!(form(text(written)), text(written));
        let validator = oracle(&text(written));
        assert!(samples(&text(written), 50).iter().all(|member| validator.is_valid(member)));
    }
}

#[test]
fn lookaround_stays_as_a_local_check() {
    let (doubled, even) = (text(r"^(a+)\1$"), text("^(aa)+$"));
    assert_eq!(subset(doubled.clone(), even), Subset::Unknown(Doubt::Lookaround));
    let record = |age: Value| json!({ "type": "object", "properties": { "code": text("(?<!x)y"), "age": age } });
    assert_eq!(
        subset(record(json!({ "minimum": 1 })), record(json!({ "minimum": 0 }))),
        Subset::Yes
    );
    assert_eq!(
        subset(record(json!({ "minimum": 0 })), record(json!({ "minimum": 1 }))),
        Subset::No(json!({ "age": 0 }))
    );
    assert_eq!(form(record(json!(true)))["properties"]["code"], text("(?<!x)y"));
    for written in
        [doubled, text(r"^(?=.*\d)(?=.*[A-Z])(?!.*admin).{12,}$"), text(r"^[a-z.]+(?<!\.)$")]
    {
        let (members, validator) = (samples(&written, 100), oracle(&written));
        assert!(members.iter().all(|member| validator.is_valid(member)));
        assert!(members.iter().any(|member| *member != members[0]));
    }
}

#[test]
fn nested_repetition_does_not_backtrack_for_ever() {
    let nearly = json!(format!("{}!", "a".repeat(200)));
    for pattern in ["^([a-z]+)*$", "^(?!x)([a-z]+)*$", "^([a-z]+)*(?<!x)$"] {
        assert_eq!(schema(&text(pattern)).contains(&nearly).unwrap_err().keyword(), "pattern");
    }
}

#[test]
fn numbers_are_exact() {
    let multiple = |step: f64| json!({ "type": "number", "multipleOf": step });
    assert_eq!(subset(multiple(0.3), multiple(0.1)), Subset::Yes);
    assert_eq!(subset(multiple(0.1), multiple(0.2)), Subset::No(json!(0.1)));
    let up_to = |max: u64| json!({ "type": "integer", "maximum": max });
    assert_eq!(subset(up_to(u64::MAX), up_to(u64::MAX - 1)), Subset::No(json!(u64::MAX)));
}

#[test]
fn recursive_schemas_are_compared_to_any_depth() {
    let tree = |leaf: &str| json!({ "anyOf": [{ "type": leaf }, { "type": "array", "items": { "$ref": "#" } }] });
    assert_eq!(subset(tree("integer"), tree("number")), Subset::Yes);
    let lists = json!({ "type": "array", "items": { "$ref": "#" } });
    let shallow = json!({ "items": { "items": { "items": { "maxItems": 0 } } } });
    assert_eq!(subset(lists, shallow), Subset::No(json!([[[[[]]]]])));
}

#[test]
fn a_violation_names_the_keyword_and_both_places() {
    let written = json!({ "items": { "$ref": "#/$defs/a" }, "$defs": { "a": { "properties": { "x/y": { "maxLength": 1 } } } } });
    let violation = schema(&written).contains(&json!([{}, { "x/y": "long" }])).unwrap_err();
    assert_eq!(
        violation.to_string(),
        "`maxLength` of #/$defs/a/properties/x~1y is broken at /1/x~1y"
    );
    assert!(schema(&written).at(violation.schema_pointer()).unwrap().contains(&json!("a")).is_ok());
}

#[test]
fn dependent_schemas_evaluate_nothing_in_an_array() {
    let guarded =
        json!({ "dependentSchemas": { "a": { "items": true } }, "unevaluatedItems": false });
    assert_eq!(subset(guarded.clone(), json!({ "maxItems": 0 })), Subset::Yes);
    assert_eq!(subset(json!(true), guarded), Subset::No(json!([null])));
}
