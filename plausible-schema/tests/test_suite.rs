//! The official JSON Schema Test Suite, from `PLAUSIBLE_DATA`.

mod common;

use common::{data, json_files, oracle, read_json};
use plausible_schema::{Draft, Emptiness, Reader, Schema};
use serde_json::Value;
use std::path::PathBuf;

/// Everything that should follow from one group's labels, and does not.
fn disagreements(schema: &Schema, tests: &[Value]) -> Vec<String> {
    let mut found = Vec::new();
    let (canonical, complement) = (schema.canonical().unwrap(), schema.complement());
    let reread = common::schema(canonical);
    let (after, flipped) = (oracle(canonical), oracle(complement.canonical().unwrap()));
    if reread.canonical().unwrap() != canonical {
        found.push("`canon` is not idempotent".to_owned());
    }
    for test in tests {
        let (data, label) = (&test["data"], test["valid"] == true);
        let side = if label { schema } else { &complement };
        let verdicts = [
            ("as written", schema.contains(data).is_ok() == label),
            ("after `canon`", reread.contains(data).is_ok() == label),
            ("after `canon`, by the validator", after.is_valid(data) == label),
            ("after `not`, by the validator", flipped.is_valid(data) != label),
            ("emptiness", side.emptiness().unwrap() != Emptiness::Empty),
            ("sampling", side.samples(0).is_ok()),
        ];
        let wrong = verdicts.into_iter().filter(|(_, agrees)| !agrees);
        found.extend(wrong.map(|(how, _)| format!("{}: {how}", test["description"])));
    }
    let members = schema.samples(1).into_iter().flatten().take(20).map(|value| (value, true));
    let misses = schema.near_misses(1).into_iter().flatten().take(10).map(|value| (value, false));
    let wrong = members.chain(misses).filter(|(value, label)| after.is_valid(value) != *label);
    found.extend(wrong.map(|(value, label)| format!("sampled {value} as valid: {label}")));
    found
}

fn check(files: &[PathBuf], draft: Draft) {
    let remotes = data("json-schema-test-suite/remotes");
    let reader = Reader::new().draft(draft).resource("http://localhost:1234/", remotes);
    let (mut failures, mut count) = (Vec::new(), 0);
    for file in files {
        for group in read_json(file).as_array().unwrap() {
            let tests = group["tests"].as_array().unwrap();
            count += tests.len();
            let found = match reader.read_value(&group["schema"]) {
                Ok(schema) => disagreements(&schema, tests),
                Err(error) => vec![error.to_string()],
            };
            let name = file.file_name().unwrap().display();
            failures.extend(
                found.iter().map(|what| format!("{name}: {}: {what}", group["description"])),
            );
        }
    }
    println!("{draft:?}: {count} tests, {} disagreements", failures.len());
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn check_required(folder: &str, draft: Draft) {
    check(&json_files(&data("json-schema-test-suite/tests").join(folder)), draft);
}

#[test]
#[ignore = "needs PLAUSIBLE_DATA"]
fn draft_4() {
    check_required("draft4", Draft::Draft4);
}

#[test]
#[ignore = "needs PLAUSIBLE_DATA"]
fn draft_6() {
    check_required("draft6", Draft::Draft6);
}

#[test]
#[ignore = "needs PLAUSIBLE_DATA"]
fn draft_7() {
    check_required("draft7", Draft::Draft7);
}

#[test]
#[ignore = "needs PLAUSIBLE_DATA"]
fn draft_2019() {
    check_required("draft2019-09", Draft::Draft2019);
}

#[test]
#[ignore = "needs PLAUSIBLE_DATA"]
fn draft_2020() {
    check_required("draft2020-12", Draft::Draft2020);
}

#[test]
#[ignore = "needs PLAUSIBLE_DATA"]
fn optional_patterns_and_large_numbers() {
    let folder = data("json-schema-test-suite/tests/draft2020-12/optional");
    check(&[folder.join("ecmascript-regex.json"), folder.join("bignum.json")], Draft::Draft2020);
}
