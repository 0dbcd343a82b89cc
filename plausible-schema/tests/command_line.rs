//! The command line, on files in a scratch folder.
#![cfg(feature = "cli")]

use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

struct Folder(PathBuf);

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new(files: &[(&str, &str)]) -> Folder {
        let test = std::thread::current().name().unwrap().to_owned();
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("command line").join(test);
        for (name, text) in files {
            fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
            fs::write(folder.join(name), text).unwrap();
        }
        Folder(folder)
    }

    /// Standard input is the file `input`, if there is one.
    fn run(&self, arguments: &str) -> Ran {
        let input = fs::File::open(self.0.join("input")).map_or(Stdio::null(), Stdio::from);
        let mut command = Command::new(env!("CARGO_BIN_EXE_plausible-schema"));
        let output =
            command.args(arguments.split(' ')).current_dir(&self.0).stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    fn schema(&self, arguments: &str) -> Value {
        let ran = self.run(arguments);
        assert_eq!(ran.code, 0, "{}", ran.err);
        let mut schema: Value = serde_json::from_str(&ran.out).unwrap();
        let dialect = schema.as_object_mut().unwrap().remove("$schema");
        assert_eq!(dialect.unwrap(), "https://json-schema.org/draft/2020-12/schema");
        schema
    }
}

fn assert_refused(command: &str, text: &str, expected: &[&str]) {
    let ran = Folder::new(&[("bad.json", text)]).run(&format!("{command} bad.json"));
    assert_eq!((ran.code, ran.out.as_str()), (2, ""), "{}", ran.err);
    for part in expected.iter().chain(&["bad.json"]) {
        assert!(ran.err.contains(part), "`{part}` is not in: {}", ran.err);
    }
}

const SMALL: &str = r#"{"type": "integer", "minimum": 0, "maximum": 9}"#;
const LARGE: &str = r#"{"type": "integer", "minimum": 5}"#;

#[test]
fn set_operations_write_schemas() {
    let folder =
        Folder::new(&[("a", SMALL), ("b", LARGE), ("input", r#"{"not": {"type": "null"}}"#)]);
    assert_eq!(
        folder.schema("intersect a b"),
        json!({ "type": "integer", "minimum": 5, "maximum": 9 })
    );
    assert_eq!(folder.schema("union a b"), json!({ "type": "integer", "minimum": 0 }));
    assert_eq!(
        folder.schema("subtract a b"),
        json!({ "type": "integer", "minimum": 0, "maximum": 4 })
    );
    assert_eq!(folder.schema("not -"), json!({ "type": "null" }));
    assert_eq!(folder.run("union - -").code, 2);
}

#[test]
fn subset_answers_by_its_exit_code() {
    let doubled = r#"{"type": "string", "pattern": "^(a+)\\1$"}"#;
    let folder = Folder::new(&[
        ("a", SMALL),
        ("b", LARGE),
        ("c", doubled),
        ("d", r#"{"pattern": "^(aa)+$"}"#),
    ]);
    let answer = |arguments| Some(folder.run(arguments)).map(|ran| (ran.code, ran.out)).unwrap();
    assert_eq!(answer("subset a a"), (0, String::new()));
    assert_eq!(answer("subset b a"), (1, "10\n".to_owned()));
    assert_eq!(answer("subset c d"), (3, String::new()));
    assert!(folder.run("subset b a").err.contains("`maximum`"));
}

#[test]
fn samples_are_json_lines_that_the_seed_repeats() {
    let folder = Folder::new(&[("a", SMALL)]);
    let numbers = |arguments| -> Vec<Value> {
        folder.run(arguments).out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let members = numbers("sample a -n 50 --seed 1");
    assert_eq!(members.len(), 50);
    assert!(members.iter().all(|member| member.as_u64().unwrap() <= 9));
    assert_eq!(members, numbers("sample a -n 50 --seed 1"));
    assert_ne!(members, numbers("sample a -n 50 --seed 2"));
    let misses = numbers("sample a -n 50 --outside");
    assert!(misses.contains(&json!(-1)) && misses.contains(&json!(10)));
    assert!(misses.iter().all(|miss| miss.as_u64().is_none_or(|number| number > 9)));
}

#[test]
fn the_draft_option_applies_only_where_none_is_stated() {
    let old = r#"{"type": "number", "minimum": 1, "exclusiveMinimum": true}"#;
    let stated = r#"{"$schema": "http://json-schema.org/draft-07/schema#", "const": 1}"#;
    let folder = Folder::new(&[("old", old), ("stated", stated)]);
    assert_eq!(
        folder.schema("canon old --draft 4"),
        json!({ "type": "number", "exclusiveMinimum": 1 })
    );
    assert_eq!(folder.schema("--draft 4 canon stated"), json!({ "const": 1 }));
    assert_eq!(folder.run("canon old").code, 2);
}

#[test]
fn references_resolve_beside_the_schema_or_by_resource() {
    let folder = Folder::new(&[
        ("api/plain.json", r#"{"$ref": "../shared/my%20id.json#/$defs/id"}"#),
        ("api/named.json", r#"{"$id": "https://example.com/v1/named.json", "$ref": "plain.json"}"#),
        ("api/remote.json", r#"{"$ref": "https://example.org/null"}"#),
        ("shared/my id.json", r#"{"$defs": {"id": {"$ref": "null.json"}}}"#),
        ("shared/null.json", r#"{"type": "null"}"#),
    ]);
    let null = json!({ "type": "null" });
    assert_eq!(folder.schema("canon api/plain.json"), null);
    assert_eq!(folder.schema("canon api/named.json"), null);
    assert_eq!(
        folder.schema("canon api/remote.json --resource https://example.org/null=shared/null.json"),
        null
    );
    assert!(folder.run("canon api/remote.json").err.contains("nothing is fetched"));
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let windows = format!("\u{feff}{}\r\n", SMALL.replace(", ", ",\r\n\t"));
    let folder =
        Folder::new(&[("unix", SMALL), ("input", &windows), ("outer", r#"{"$ref": "input"}"#)]);
    for arguments in ["canon input", "canon -", "canon outer"] {
        assert_eq!(folder.schema(arguments), folder.schema("canon unix"));
    }
}

#[test]
fn bad_input_names_its_cause_and_place() {
    let missing = Folder::new(&[("other", "")]).run("canon absent.json");
    assert!(missing.code == 2 && missing.err.contains("absent.json: cannot read"));
    assert_refused("canon", "{\n  \"type\": ,\n}", &["line 2 column 11"]);
    assert_refused("canon", r#"{"not": {"$ref": "a b.json"}}"#, &["#/not/$ref", "a b.json"]);
    assert_refused("canon", "[]", &["expected a schema"]);
    assert_refused(
        "canon",
        r##"{"items": {"$ref": "#/nope"}}"##,
        &["#/items/$ref", "dangling", "#/nope"],
    );
    assert_refused(
        "canon",
        r#"{"not": {"$ref": "gone.json#/a"}}"#,
        &["#/not/$ref", "gone.json: cannot read"],
    );
    let circle = r##"{"$ref": "#/$defs/a", "$defs": {"a": {"$ref": "#/$defs/b"}, "b": {"$ref": "#/$defs/a"}}}"##;
    assert_refused("canon", circle, &["#/$defs/a", "circular"]);
    assert_refused(
        "not",
        r#"{"properties": {"a": {"minimum": "3"}}}"#,
        &["#/properties/a/minimum", "a number"],
    );
    assert_refused("canon", r#"{"type": "int"}"#, &["#/type", "\"int\""]);
    assert_refused("canon", r#"{"pattern": "(a"}"#, &["#/pattern", "ECMA-262"]);
    assert_refused(
        "canon",
        r#"{"$schema": "http://json-schema.org/draft-03/schema#"}"#,
        &["#/$schema"],
    );
    let empty = r#"{"type": "object", "required": ["a"], "properties": {"a": {"type": "null", "const": 1}}}"#;
    assert_refused("sample", empty, &["#/properties/a", "empty"]);
    assert_refused("sample --outside", "{}", &["accepts every value"]);
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_refused(
        "canon",
        &format!("{}true{}", r#"{"not":"#.repeat(200), "}".repeat(200)),
        &["127 levels"],
    );
    assert_refused("canon", &" ".repeat(33 << 20), &["32 MiB"]);
    assert_refused("sample", r#"{"type": "array", "minItems": 1e12}"#, &["limit"]);
    assert_refused("sample", r#"{"type": "string", "minLength": 1e12}"#, &["limit"]);
    let link = |n: usize| (n.to_string(), json!({ "$ref": format!("#/$defs/{}", n + 1) }));
    let chain = json!({ "$ref": "#/$defs/0", "$defs": (0..11_000).map(link).collect::<Value>() });
    assert_refused("canon", &chain.to_string(), &["chain of references"]);
}

const API: &str = "\
openapi: 3.0.3
paths:
  /pets/{id}:
    get:
      parameters:
        - {name: id, in: path, schema: {type: integer, maximum: 9}}
components:
  schemas:
    Old: {type: boolean}
    Owner: {properties: {pet: {$ref: '#/components/schemas/Pet'}}}
    Pet: {properties: {name: {$ref: 'parts/name.yaml'}, age: {type: integer, format: int64}}}
";

fn api_versions() -> Folder {
    let new =
        API.replace("maximum: 9", "maximum: 8").replace("Old:", "New:").replace("int64", "int32");
    Folder::new(&[
        ("v1/api.yaml", API),
        ("v1/parts/name.yaml", "type: string\nnullable: true"),
        ("v2/api.yaml", &new),
        ("v2/parts/name.yaml", "type: string"),
    ])
}

#[test]
fn a_pointer_names_a_schema_in_a_document() {
    let folder = api_versions();
    let ran = folder
        .run("subset v1/api.yaml#/components/schemas/Pet v2/api.yaml#/components/schemas/Pet");
    assert_eq!((ran.code, ran.out.as_str()), (1, "{\"name\":null}\n"), "{}", ran.err);
    assert!(ran.err.contains("from `int64` to `int32`"));
    let parameter = folder.schema("canon v1/api.yaml#/paths/~1pets~1{id}/get/parameters/0/schema");
    assert_eq!(parameter, json!({ "type": "integer", "maximum": 9 }));
    assert_eq!(folder.run("subset v1/api.yaml v2/api.yaml").code, 2);
}

#[test]
fn diff_compares_all_the_components_of_two_documents() {
    let folder = api_versions();
    let ran = folder.run("diff v1/api.yaml v2/api.yaml --json --formats");
    let lines = ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let found: Vec<Value> =
        lines.map(|line| json!([line["kind"], line["component"], line["witness"]])).collect();
    let expected = json!([
        ["narrowed", "/paths/~1pets~1{id}/get/parameters/path:id/schema", 9],
        ["narrowed", "Pet", { "age": -2_147_483_649i64 }],
        ["narrowed", "Pet", { "name": null }],
        ["removed", "Old", false],
    ]);
    assert_eq!((ran.code, Value::from(found), ran.err.as_str()), (1, expected, ""));
    let same = folder.run("diff v1/api.yaml v1/api.yaml --json");
    assert_eq!((same.code, same.out, same.err), (0, String::new(), String::new()));
}

#[test]
fn new_properties_fail_a_diff_unless_they_are_allowed() {
    let folder = Folder::new(&[("a", "type: object"), ("b", "properties: {n: {type: integer}}")]);
    assert_eq!(folder.run("diff a b").code, 1);
    let allowed = folder.run("diff a b --allow-new-properties");
    assert!(allowed.code == 0 && allowed.out.starts_with("new properties"));
}

#[test]
fn diff_follows_paths_into_other_files() {
    let api = "openapi: 3.1.0\npaths: {/pets: {$ref: pets.yaml}}";
    let path = |most| {
        format!(
            "get: {{responses: {{default: {{$ref: '#/x-reply'}}}}}}\nx-reply: {{content: {{a/b: {{schema: {{maximum: {most}}}}}}}}}"
        )
    };
    let folder = Folder::new(&[
        ("v1/api.yaml", api),
        ("v1/pets.yaml", &path(2)),
        ("v2/api.yaml", api),
        ("v2/pets.yaml", &path(1)),
        ("v3/api.yaml", api),
    ]);
    let ran = folder.run("diff v1/api.yaml v2/api.yaml");
    assert!(ran.code == 1 && ran.out.contains("expected at most 1"), "{}", ran.err);
    let missing = folder.run("diff v3/api.yaml v2/api.yaml");
    assert!(missing.code == 2 && missing.err.contains("pets.yaml: cannot read"), "{}", missing.err);
}
