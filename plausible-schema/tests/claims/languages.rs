//! Claims over `L[json]` and `L[schema(..)]`.

use plausible::{Report, Verdict, check, claim, depth, language, leaves, nodes, width};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::panic::{UnwindSafe, catch_unwind};

const COMMENT: &str = "../examples/schemas/comment.json";

fn validator() -> jsonschema::Validator {
    let schema =
        serde_json::from_str(include_str!("../../../examples/schemas/comment.json")).unwrap();
    jsonschema::options().should_validate_formats(true).build(&schema).unwrap()
}

fn assert_witness(report: &Report, expected: Value) {
    assert_eq!(report.witness(), Some(format!("doc = {expected:?}").as_str()), "{report}");
}

fn error_of(claim: impl FnOnce() + UnwindSafe) -> String {
    *catch_unwind(claim).unwrap_err().downcast::<String>().unwrap()
}

fn scratch_schema(name: &str, schema: &Value) -> std::path::PathBuf {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, schema.to_string()).unwrap();
    path
}

#[test]
fn measures_count_containers_and_values() {
    let doc = json!({ "a": [[[]]], "b": [1, 2, 3] });
    assert_eq!((depth(&doc), nodes(&doc), width(&doc), leaves(&doc)), (4, 8, 3, 4));
    assert_eq!((depth(&json!(1)), depth(&json!([[[]]]))), (0, 3));
}

#[test]
fn members_meet_the_schema_and_the_bounds() {
    let validator = validator();
    claim!(
        for doc in L[schema("../examples/schemas/comment.json"), depth <= 6, width <= 50],
        validator.is_valid(doc) && depth(doc) <= 6 && width(doc) <= 50;
        seed = 1
    );
}

#[test]
fn lower_bounds_are_met_by_construction() {
    let languages = [
        language![json, depth == 7, nodes <= 12],
        language![json, nodes == 300, width <= 3],
        language![json, width >= 40, depth in [3, 4], nodes <= 60],
        language![json, nodes >= 50, width <= 1],
        language![json, len == 5, depth <= 1],
        language![schema(COMMENT), depth == 21],
        language![schema(COMMENT), nodes in [100, 101], depth <= 5],
        language![schema(COMMENT), width == 30],
    ];
    for language in languages {
        let report = check!(for doc in &language, language.contains(doc).is_ok(); seed = 1, cases = 100, retries = 1);
        assert_eq!(report.verdict(), Verdict::Holds, "{language}: {report}");
    }
}

#[test]
fn draws_climb_the_ladder_to_the_bound() {
    let depths: BTreeSet<usize> =
        language![json, depth <= 32].samples(1).take(400).map(|doc| depth(&doc)).collect();
    assert!([0, 1, 2, 4, 8, 16, 32].iter().all(|rung| depths.contains(rung)), "{depths:?}");
}

#[test]
fn hazards_reach_each_bound() {
    let falsified = |report: Report| report.verdict() == Verdict::Falsified;
    assert!(falsified(check!(for doc in L[json, depth <= 90], depth(doc) < 90; cases = 1)));
    assert!(falsified(check!(for doc in L[json, width <= 50], width(doc) < 50; cases = 1)));
    assert!(falsified(check!(for doc in L[json, nodes <= 70], nodes(doc) < 70; cases = 1)));
    assert!(falsified(
        check!(for doc in L[schema(COMMENT), depth <= 9], depth(doc) < 9; cases = 1)
    ));
}

#[test]
fn the_parser_s_limit_is_a_hazard() {
    let round_trips = |doc: &Value| {
        serde_json::from_str::<Value>(&doc.to_string()).is_ok_and(|back| back == *doc)
    };
    claim!(for doc in L[json, depth <= plausible::schema::PARSER_DEPTH], round_trips(doc); seed = 1);
    let report = check!(for doc in L[json], round_trips(doc); cases = 1, seed = 1);
    assert_eq!(report.witness(), Some("doc = <Value, depth 128, 128 nodes>"), "{report}");
}

#[test]
fn a_stack_overflow_is_found_in_a_worker() {
    fn height(doc: &Value) -> usize {
        let items = doc.as_array().into_iter().flatten();
        let entries = doc.as_object().into_iter().flat_map(|entries| entries.values());
        1 + std::hint::black_box(items.chain(entries).map(height).max().unwrap_or(0))
    }
    let report = check!(for doc in L[json], height(doc) > 0; cases = 1, seed = 1, isolate = true);
    assert!(report.to_string().contains("stack"), "{report}");
    assert_eq!(report.verdict(), Verdict::Falsified);
}

#[test]
fn witnesses_are_the_smallest_members() {
    fn has_votes_over(comment: &Value, limit: i64) -> bool {
        let mut replies = comment["replies"].as_array().into_iter().flatten();
        comment["votes"].as_i64() > Some(limit) || replies.any(|reply| has_votes_over(reply, limit))
    }
    let leaf = json!({ "author": "aaa", "body": "" });
    for seed in 0..10 {
        assert_witness(&check!(for doc in L[json], depth(doc) < 3; seed = seed), json!([[[]]]));
        assert_witness(
            &check!(for doc in L[json], width(doc) < 2; seed = seed),
            json!([null, null]),
        );
        assert_witness(
            &check!(for doc in L[json], !doc.to_string().contains("true"); seed = seed),
            json!(true),
        );
        assert_witness(
            &check!(for doc in L[schema(COMMENT), depth <= 6], !has_votes_over(doc, 1000); seed = seed),
            json!({ "author": "aaa", "body": "", "votes": 1001 }),
        );
        assert_witness(
            &check!(for doc in L[schema(COMMENT)], depth(doc) < 3; seed = seed),
            json!({ "author": "aaa", "body": "", "replies": [leaf] }),
        );
    }
}

#[test]
fn outside_is_one_past_a_bound_or_breaks_one_keyword() {
    claim!(for doc in outside L[json, depth <= 4, width <= 3], depth(doc) == 5 || width(doc) == 4; seed = 1);
    let validator = validator();
    claim!(for doc in outside L[schema(COMMENT)], !validator.is_valid(doc); seed = 1, cases = 200);
    let is_short =
        |doc: &Value| doc["body"].as_str().is_none_or(|body| body.chars().count() <= 280);
    let report = check!(for doc in outside L[schema(COMMENT)], is_short(doc); seed = 1);
    assert_witness(&report, json!({ "author": "aaa", "body": "a".repeat(281) }));
}

#[test]
fn contains_names_the_place_and_the_keyword_or_bound() {
    let thread = json!({ "author": "ann", "body": "", "replies": [{ "author": "bob", "body": "", "votes": -1 }] });
    let fault = language![schema(COMMENT)].contains(&thread).unwrap_err();
    assert_eq!(fault.to_string(), "`minimum` of #/properties/votes is broken at /replies/0/votes");
    let fault = language![json, depth <= 2].contains(&thread).unwrap_err();
    assert_eq!(fault.to_string(), "depth <= 2 is broken by depth 3 at /replies/0");
}

#[test]
fn a_bound_may_depend_on_an_earlier_variable() {
    claim!(for n in 1..6usize, for doc in L[schema(COMMENT), depth <= n], depth(doc) <= n; seed = 1);
}

#[test]
fn a_finite_schema_is_run_in_full() {
    let path = scratch_schema(
        "pairs.json",
        &json!({ "type": "array", "items": { "enum": ["n", "s"] }, "uniqueItems": true }),
    );
    assert_eq!(check!(for doc in L[schema(&path)], width(doc) <= 2).verdict(), Verdict::Proven);
    assert_witness(
        &check!(for doc in L[schema(&path)], *doc != json!(["s", "n"])),
        json!(["s", "n"]),
    );
}

#[test]
fn a_missing_file_or_an_empty_language_is_an_error() {
    let missing =
        error_of(|| claim!(for doc in L[schema("absent.json")], doc.is_null(); isolate = false));
    assert!(missing.contains("absent.json: cannot read the file"), "{missing}");
    let empty = error_of(
        || claim!(for doc in L[schema(COMMENT), nodes <= 2], doc.is_null(); isolate = false),
    );
    assert!(empty.contains("is empty"), "{empty}");
}

#[test]
fn a_pointer_picks_a_schema_out_of_a_yaml_document() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("api.yaml");
    let schemas = "Flag: {type: boolean, nullable: true}, Byte: {type: integer, format: uint8}";
    std::fs::write(&path, format!("openapi: 3.0.3\ncomponents: {{schemas: {{{schemas}}}}}"))
        .unwrap();
    let [flag, byte] =
        ["Flag", "Byte"].map(|name| format!("{}#/components/schemas/{name}", path.display()));
    assert_witness(&check!(for doc in L[schema(&flag)], doc.is_boolean()), json!(null));
    // Samples keep to the format, but larger integers are members, so nothing is proven.
    let report = check!(for doc in L[schema(&byte)], doc.as_u64().unwrap() < 256; seed = 1);
    assert_eq!(report.verdict(), Verdict::Holds);
}
