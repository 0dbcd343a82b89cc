//! Faults that other generators have had: the reported case, and others of its kind.

mod common;

use common::{canonical, oracle, samples, schema, strict_oracle};
use plausible_schema::{Cause, Emptiness};
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn cases() -> Vec<Value> {
    serde_json::from_str(include_str!("fixtures/faults.json")).unwrap()
}

fn reported(kind: &str) -> Value {
    cases().into_iter().find(|case| case["kind"] == kind).unwrap()["schema"].take()
}

fn valid_samples(written: &Value, count: usize) -> Vec<Value> {
    let (samples, validator) = (samples(written, count), oracle(written));
    assert_eq!(samples.iter().find(|sample| !validator.is_valid(sample)), None, "{written}");
    samples
}

fn distinct(values: impl IntoIterator<Item = Value>) -> BTreeSet<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

fn keys(value: &Value) -> Value {
    value.as_object().unwrap().keys().cloned().collect()
}

fn assert_empty(written: &Value) {
    let nothing = json!({ "$schema": "https://json-schema.org/draft/2020-12/schema", "not": {} });
    assert_eq!(canonical(written), nothing, "{written}");
    assert_eq!(canonical(&nothing), nothing);
    assert_eq!(schema(written).emptiness().unwrap(), Emptiness::Empty);
    assert!(matches!(schema(written).samples(0).err().unwrap().cause(), Cause::EmptyLanguage));
}

#[test]
fn every_labelled_value_is_judged_rightly_before_and_after_canon() {
    for case in cases() {
        let (before, after) = (schema(&case["schema"]), oracle(&canonical(&case["schema"])));
        for (list, label) in [("valid", true), ("invalid", false)] {
            for value in case[list].as_array().unwrap() {
                assert_eq!(before.contains(value).is_ok(), label, "{}: {value}", case["kind"]);
                assert_eq!(after.is_valid(value), label, "{}: {value}", case["kind"]);
            }
        }
    }
}

#[test]
fn recursive_references_give_finite_trees_of_several_depths() {
    let mutual = json!({
        "$ref": "#/$defs/even",
        "$defs": {
            "even": { "oneOf": [{ "type": "null" }, { "$ref": "#/$defs/box" }] },
            "box": { "type": "array", "minItems": 1, "items": { "$ref": "#/$defs/even" } },
        },
    });
    for written in
        [reported("recursive-ref-refused"), reported("recursive-ref-called-unsatisfiable"), mutual]
    {
        let nesting = |sample: &Value| sample.to_string().matches('[').count().min(3);
        let nestings: BTreeSet<usize> = valid_samples(&written, 200).iter().map(nesting).collect();
        assert!(nestings.len() >= 3 && nestings.contains(&3), "{written}: {nestings:?}");
    }
}

#[test]
fn recursion_with_no_way_out_is_empty() {
    assert_empty(
        &json!({ "type": "object", "required": ["next"], "properties": { "next": { "$ref": "#" } } }),
    );
    assert_empty(&json!({ "type": "array", "contains": { "$ref": "#" } }));
}

#[test]
fn negating_a_keyword_of_another_type_rejects_the_whole_type() {
    assert_empty(&reported("canonical-form-not-a-fixed-point"));
    assert_empty(&json!({ "type": "string", "not": { "minimum": 3 } }));
    assert_empty(&json!({ "type": ["null", "number"], "not": { "items": false } }));
}

#[test]
fn merged_objects_keep_each_side_s_closed_keys() {
    let members = valid_samples(&reported("unsound-object-intersection"), 200);
    assert_eq!(distinct(members.iter().map(keys)), distinct([json!([]), json!(["p"])]));
    let two_patterns = json!({ "type": "object", "allOf": [
        { "patternProperties": { "^a": { "type": "integer" } }, "additionalProperties": false },
        { "patternProperties": { "z$": { "minimum": 5 } }, "additionalProperties": false },
    ] });
    assert!(valid_samples(&two_patterns, 200).iter().any(|member| *member != json!({})));
}

#[test]
fn the_order_of_branches_does_not_show_and_no_format_is_dropped() {
    let mut written = reported("intersection-depends-on-order");
    let form = canonical(&written);
    written["allOf"].as_array_mut().unwrap().reverse();
    assert_eq!(canonical(&written), form);
    assert!(form.to_string().contains("ipv4") && form.to_string().contains("date"));
    assert!(valid_samples(&written, 20).iter().all(Value::is_string));
}

#[test]
fn one_of_takes_exactly_one_branch_and_each_turns_up() {
    let members = valid_samples(&reported("oneOf-treated-as-anyOf"), 50);
    assert_eq!(distinct(members), distinct([json!({ "cash": null }), json!({ "card": null })]));
    let multiples =
        json!({ "type": "integer", "oneOf": [{ "multipleOf": 2 }, { "multipleOf": 3 }] });
    let remainders = valid_samples(&multiples, 200)
        .into_iter()
        .map(|n| n.as_i64().unwrap().rem_euclid(6).into());
    assert_eq!(distinct(remainders), distinct([json!(2), json!(3), json!(4)]));
    assert_empty(&json!({ "oneOf": [{ "type": "string" }, { "type": "string" }] }));
}

#[test]
fn fractional_multiples_are_exact_even_when_large() {
    let large = |sample: &Value| sample.as_f64().unwrap().abs() > 1e7;
    assert!(valid_samples(&reported("fractional-multipleOf"), 500).iter().any(large));
    for step in [0.1, 0.01, 0.07, 1e-8, 123.456] {
        assert!(
            distinct(valid_samples(&json!({ "type": "number", "multipleOf": step }), 300)).len()
                > 50
        );
    }
    let both = json!({ "type": "number", "allOf": [{ "multipleOf": 0.4 }, { "multipleOf": 0.6 }] });
    assert_eq!(canonical(&both)["multipleOf"], 1.2);
}

#[test]
fn an_empty_range_yields_nothing() {
    assert_empty(&reported("empty-range-yields-values"));
    assert_empty(&json!({ "type": "integer", "minimum": 21, "maximum": 23, "multipleOf": 4 }));
    assert_empty(&json!({ "type": "integer", "exclusiveMinimum": 1, "exclusiveMaximum": 2 }));
    assert_empty(
        &json!({ "type": "string", "pattern": "^(ab)+$", "minLength": 3, "maxLength": 3 }),
    );
    assert_empty(&json!({ "type": "object", "required": ["a", "b"], "maxProperties": 1 }));
}

#[test]
fn unique_items_from_a_small_domain_end() {
    assert_eq!(distinct(valid_samples(&reported("uniqueItems-small-domain-hangs"), 300)).len(), 5);
    let unique = |items: Value, count: usize| json!({ "type": "array", "items": items, "uniqueItems": true, "minItems": count });
    let flags = json!({ "type": "object", "additionalProperties": false, "properties": { "a": { "type": "boolean" } } });
    let domains = [
        (json!({ "type": "boolean" }), 2),
        (json!({ "type": "integer", "minimum": 1, "maximum": 40 }), 40),
        (json!({ "type": "string", "pattern": "^[ab]{2}$" }), 4),
        (flags, 3),
    ];
    for (items, size) in domains {
        assert!(distinct(valid_samples(&unique(items.clone(), size), 30)).len() > 1);
        assert_empty(&unique(items, size + 1));
    }
}

#[test]
fn unevaluated_properties_allow_what_the_branches_evaluate() {
    let members = valid_samples(&reported("unevaluatedProperties-ignored"), 200);
    let expected = [json!([]), json!(["a"]), json!(["b"]), json!(["a", "b"])];
    assert_eq!(distinct(members.iter().map(keys)), distinct(expected));
    let conditional = json!({
        "type": "object",
        "properties": { "kind": { "enum": ["x", "y"] } },
        "required": ["kind"],
        "if": { "properties": { "kind": { "const": "x" } } },
        "then": { "properties": { "x": true } },
        "else": { "properties": { "y": true } },
        "unevaluatedProperties": false,
    });
    let expected = [json!(["kind"]), json!(["kind", "x"]), json!(["kind", "y"])];
    assert_eq!(distinct(valid_samples(&conditional, 200).iter().map(keys)), distinct(expected));
}

#[test]
fn known_formats_are_well_formed() {
    let formats = "date time date-time duration email idn-email hostname idn-hostname ipv4 ipv6 uri iri \
        uri-reference iri-reference uri-template uuid json-pointer relative-json-pointer regex";
    let mut schemas: Vec<Value> =
        formats.split(' ').map(|name| json!({ "type": "string", "format": name })).collect();
    let narrowed = [
        ("uri", "^git\\+ssh:"),
        ("uri", "^urn:"),
        ("uri-reference", "^\\./[A-Z]"),
        ("email", "@corp\\.io$"),
        ("hostname", "^[A-Z]"),
        ("date-time", "^1066"),
        ("uuid", "^[A-F]"),
        ("uri-template", "\\?"),
        ("regex", "^/"),
    ];
    schemas
        .extend(narrowed.map(
            |(name, pattern)| json!({ "type": "string", "format": name, "pattern": pattern }),
        ));
    for written in schemas {
        let (members, validator) = (samples(&written, 300), strict_oracle(&written));
        assert_eq!(members.iter().find(|member| !validator.is_valid(member)), None, "{written}");
        assert!(distinct(members).len() > 100, "{written}");
    }
}

#[test]
fn encoded_content_and_listed_strings_are_well_formed() {
    let encodings = ["base64", "base64url", "base32", "base32hex", "base16"];
    let encoded = encodings.map(|name| json!({ "type": "string", "contentEncoding": name }));
    let listed = json!({ "format": "uri", "enum": ["no scheme", "urn:a", "https://example.com"] });
    for mut written in encoded.into_iter().chain([listed]) {
        written["$schema"] = json!("http://json-schema.org/draft-07/schema#");
        let (members, validator) = (samples(&written, 100), strict_oracle(&written));
        assert_eq!(members.iter().find(|member| !validator.is_valid(member)), None, "{written}");
        assert!(distinct(members).len() > 1, "{written}");
    }
}

#[test]
fn a_schema_that_has_members_only_if_formats_are_asserted_is_sampled_so() {
    let format = |name| json!({ "type": "string", "format": name });
    let choices = [["ipv4", "ipv6"], ["date", "date-time"], ["email", "uuid"], ["uri", "hostname"]];
    for branches in choices.map(|names| names.map(format)) {
        let written = json!({ "type": "array", "minItems": 1, "items": { "oneOf": branches } });
        let (schema, validator) = (schema(&written), strict_oracle(&written));
        assert_eq!(schema.emptiness().unwrap(), Emptiness::Empty);
        let members = samples(&written, 100);
        assert_eq!(members.iter().find(|member| !validator.is_valid(member)), None, "{written}");
        assert!(members.iter().all(|member| schema.language().contains(member).is_ok()));
        for branch in branches.iter().map(strict_oracle) {
            assert!(members.iter().any(|member| branch.is_valid(&member[0])), "{written}");
        }
    }
}
