use crate::{read, refusal, written};
use plausible_schema::Schema;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn component(version: &str, name: &str, schemas: Value) -> Schema {
    let document = json!({ "openapi": version, "components": { "schemas": schemas } });
    read(&format!("api#/components/schemas/{name}"), &document.to_string()).unwrap()
}

fn tags(schema: &Schema) -> Vec<String> {
    let check = |sample: &Value| schema.contains(sample).unwrap();
    let samples = schema.samples(1).unwrap().take(100).inspect(check);
    let tags: BTreeSet<String> = samples.map(|pet| pet["kind"].as_str().unwrap().into()).collect();
    tags.into_iter().collect()
}

#[test]
fn nullable_adds_null_to_the_type_beside_it_in_3_0_alone() {
    let allows_null = |version, schema| {
        component(version, "A", json!({ "A": schema })).contains(&json!(null)).is_ok()
    };
    assert!(allows_null("3.0.3", json!({ "type": "string", "nullable": true })));
    assert!(!allows_null("3.0.3", json!({ "type": "string", "nullable": false })));
    assert!(!allows_null("3.1.0", json!({ "type": "string", "nullable": true })));
    assert!(!allows_null("3.0.3", json!({ "type": "string", "nullable": true, "enum": ["a"] })));
    assert!(!allows_null("3.0.3", json!({ "allOf": [{ "type": "string" }], "nullable": true })));
}

#[test]
fn each_version_has_its_own_bounds_and_references() {
    let flagged =
        component("3.0.0", "A", json!({ "A": { "minimum": 1, "exclusiveMinimum": true } }));
    assert!(flagged.contains(&json!(1)).is_err() && flagged.contains(&json!(1.5)).is_ok());
    let beside = json!({ "A": { "$ref": "#/components/schemas/B", "maximum": 1 }, "B": {} });
    assert!(component("3.0.0", "A", beside.clone()).contains(&json!(2)).is_ok());
    assert!(component("3.1.0", "A", beside).contains(&json!(2)).is_err());
    let anchored = json!({ "A": { "$ref": "#b" }, "B": { "$anchor": "b", "type": "null" } });
    assert!(component("3.1.0", "A", anchored).contains(&json!(2)).is_err());
}

#[test]
fn a_document_with_no_schema_at_its_root_is_refused() {
    let api = "openapi: 3.0.3\ncomponents: {schemas: {Id: {type: string}}}";
    assert!(refusal(api).contains("FILE#/components/schemas/Id"));
    assert!(refusal("title: t\n$defs: {a: {type: string}}").contains("FILE#/$defs/a"));
    assert!(refusal("name: app\nversion: 1").contains("no schema"));
    assert!(read("api#/components/schemas", api).unwrap_err().to_string().contains("no schema"));
    assert!(read("api#/components/schemas/Nope", api).is_err());
    assert!(written("title: anything").contains(&json!(1)).is_ok());
}

#[test]
fn samples_have_the_tags_of_a_discriminator() {
    let pet = |own: &str| json!({ "type": "object", "required": [own], "properties": { "kind": { "type": "string" } } });
    let schemas = json!({ "Cat": pet("lives"), "Dog": pet("bark"), "Pet": {
        "oneOf": [{ "$ref": "#/components/schemas/Cat" }, { "$ref": "#/components/schemas/Dog" }],
        "discriminator": { "propertyName": "kind", "mapping": { "dog": "Dog", "hound": "#/components/schemas/Dog" } },
    } });
    let pet = component("3.0.3", "Pet", schemas);
    assert_eq!(tags(&pet), ["Cat", "dog", "hound"]);
    assert!(pet.contains(&json!({ "kind": "other", "lives": 9 })).is_ok());
}

#[test]
fn a_schema_that_extends_a_discriminated_one_has_its_own_tag() {
    let schemas = json!({
        "Pet": { "type": "object", "discriminator": { "propertyName": "kind", "mapping": { "cat": "Cat" } } },
        "Cat": { "allOf": [{ "$ref": "#/components/schemas/Pet" }, { "required": ["lives"] }] },
        "Kitten": { "allOf": [{ "$ref": "#/components/schemas/Cat" }] },
    });
    for (name, tag) in [("Pet", "cat"), ("Cat", "cat"), ("Kitten", "Kitten")] {
        assert_eq!(tags(&component("3.0.3", name, schemas.clone())), [tag]);
    }
}

#[test]
fn what_is_ignored_gets_one_warning() {
    for (text, expected) in [
        ("items: {nullable: true}\nnot: {nullable: true}", "and 1 more: `nullable` is ignored"),
        ("maxlength: 3", "did you mean `maxLength`"),
        ("type: object\nrequried: [a]", "did you mean `required`"),
        ("format: date_time", "`date_time` is unknown"),
        ("then: {type: string}", "without `if`"),
        (
            "$schema: http://json-schema.org/draft-04/schema#\nconst: 1",
            "not in this schema's dialect",
        ),
        ("maximum: 0.10000000000000000001", "rounded"),
    ] {
        let warnings: Vec<_> = written(text).warnings().iter().map(ToString::to_string).collect();
        assert!(matches!(&warnings[..], [only] if only.contains(expected)), "{warnings:?}");
    }
    let quiet = "x-typ: 1\nmarkdownDescription: a\nformat: int32\nproperties: {maxlength: {}}";
    assert_eq!(written(quiet).warnings(), []);
}
