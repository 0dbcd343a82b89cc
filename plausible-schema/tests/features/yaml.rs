use crate::common::canonical;
use crate::{refusal, written};
use serde_json::{Value, json};

fn assert_reads_as(text: &str, expected: Value) {
    assert_eq!(*written(text).canonical().unwrap(), canonical(&expected), "{text}");
}

#[test]
fn scalars_follow_the_core_schema() {
    assert_reads_as(
        "enum: [no, on, ~, True, 0x1F, 0o17, 010, 1e3, .5, 1_000, 2024-01-02, '1', !!str 2, 1:30, nan]",
        json!({ "enum": ["no", "on", null, true, 31, 15, 10, 1000, 0.5, "1_000", "2024-01-02", "1", "2", "1:30", "nan"] }),
    );
}

#[test]
fn a_key_is_the_text_that_was_written() {
    assert_reads_as(
        "const: {200: a, 1.10: b, null: c}",
        json!({ "const": { "200": "a", "1.10": "b", "null": "c" } }),
    );
}

#[test]
fn aliases_and_merge_keys_are_expanded() {
    assert_reads_as(
        "properties:\n  a: &short {type: string, maxLength: 3}\n  b: *short\n  c: {maxLength: 5, <<: *short}",
        json!({ "properties": {
            "a": { "type": "string", "maxLength": 3 },
            "b": { "type": "string", "maxLength": 3 },
            "c": { "type": "string", "maxLength": 5 },
        } }),
    );
}

#[test]
fn markers_comments_and_windows_line_ends_change_nothing() {
    let text = "\u{feff}%YAML 1.2\r\n---\r\n# note\r\nconst: |\r\n  a\r\n  b\r\n...\r\n---\r\n";
    assert_reads_as(text, json!({ "const": "a\nb\n" }));
}

#[test]
fn what_json_cannot_hold_is_refused_with_its_place() {
    for (text, expected) in [
        ("type: string\ntype: number", "the key `type` is repeated at line 2 column 1"),
        ("type: string\n---\ntype: number", "a second document"),
        ("items: !include other.yaml", "!include"),
        ("items: &a\n  items: *a", "inside its own anchor"),
        ("? [a]\n: b", "a key must be a scalar"),
        ("maximum: .inf", "#/maximum"),
        ("type: [a", "not valid YAML"),
        ("", "expected a schema"),
    ] {
        assert!(refusal(text).contains(expected), "{}", refusal(text));
    }
}

#[test]
fn aliases_count_against_the_limits() {
    let level = |n| format!("x-{}: &a{0} [{}]\n", n + 1, format!("*a{n},").repeat(10));
    let first = format!("x-0: &a0 {}\n", "a".repeat(1000));
    let wide = first + &(0..12).map(level).collect::<String>();
    assert!(refusal(&wide).contains("aliases expanded"));
    let deep: String = (0..200).map(|n| format!("x-{}: &a{0} [*a{n}]\n", n + 1)).collect();
    assert!(refusal(&format!("x-0: &a0 a\n{deep}")).contains("127 levels"));
}

#[test]
fn json_in_a_yaml_file_keeps_its_escapes() {
    let schema = crate::read("a.yaml", r#"{"const": "\ud83d\ude00"}"#).unwrap();
    assert!(schema.contains(&json!("😀")).is_ok());
}
