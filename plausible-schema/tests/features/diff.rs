use crate::written;
use plausible_schema::{BreakKind, Witness};
use serde_json::json;

/// Each break as its keyword, path and witness, in order of text. A new property starts with `+`.
fn breaks(old: &str, new: &str) -> Vec<String> {
    let (old, new) = (written(old), written(new));
    let diff = old.diff(&new).unwrap();
    assert_eq!(diff.undecided, []);
    let lines = diff.breaks.iter().map(|found| {
        let (Witness::Value(value), Some(why)) = (&found.witness, &found.violation) else {
            panic!("{found} has no value")
        };
        assert!(old.contains(value).is_ok() && new.contains(value).is_err(), "{value}");
        let sign = if found.kind == BreakKind::NewProperty { "+" } else { "" };
        format!("{sign}{} {} {value}", why.keyword(), why.instance_path())
    });
    let mut lines: Vec<String> = lines.collect();
    lines.sort();
    lines
}

#[test]
fn every_break_is_listed_and_new_properties_stand_apart() {
    assert_eq!(
        breaks(
            "properties: {a: {maxLength: 3}, b: {items: {enum: [x, y]}}, c: {}, wider: {maximum: 1}}",
            "properties: {a: {maxLength: 1}, b: {items: {enum: [x]}}, c: {type: 'null'}, wider: {maximum: 2}, \
             d: {type: integer, minimum: 1}}",
        ),
        [
            r#"+type /d {"d":null}"#,
            r#"enum /b/0 {"b":["y"]}"#,
            r#"maxLength /a {"a":"aa"}"#,
            r#"type /c {"c":false}"#
        ]
    );
}

#[test]
fn each_required_or_removed_name_is_a_break() {
    assert_eq!(breaks("type: object", "required: [a, b]"), ["required  {}", "required  {}"]);
    let closed = |names| format!("additionalProperties: false\nproperties: {{{names}}}");
    assert_eq!(
        breaks(&closed("a: {}, b: {}"), &closed("c: {type: string}")),
        [r#"additionalProperties /a {"a":null}"#, r#"additionalProperties /b {"b":null}"#]
    );
}

#[test]
fn a_union_is_compared_branch_by_branch() {
    let variant = |tag, size| {
        format!(
            "- {{type: object, required: [t], properties: {{t: {{const: {tag}}}, n: {{maximum: {size}}}}}}}\n"
        )
    };
    let old =
        ["oneOf:\n".into(), variant("a", 5), variant("b", 5), variant("c", 5), variant("d", 5)];
    let new = ["oneOf:\n".into(), variant("c", 2), variant("b", 5), variant("a", 1)];
    assert_eq!(
        breaks(&old.concat(), &new.concat()),
        [r#"maximum /n {"n":2,"t":"a"}"#, r#"maximum /n {"n":3,"t":"c"}"#, r#"oneOf  {"t":"d"}"#]
    );
}

#[test]
fn a_break_in_a_recursive_schema_is_listed_once() {
    let tree =
        |most| format!("properties: {{n: {{maximum: {most}}}, next: {{items: {{$ref: '#'}}}}}}");
    assert_eq!(breaks(&tree(9), &tree(5)), [r#"maximum /n {"n":6}"#]);
    assert_eq!(breaks(&tree(5), &tree(9)), [""; 0]);
}

#[test]
fn an_undecided_place_does_not_hide_a_break() {
    let with = |class, most| {
        written(&format!(
            "properties: {{p: {{pattern: '^{class}+(?<!-)$'}}, n: {{maximum: {most}}}}}"
        ))
    };
    let diff = with("[a-]", 2).diff(&with("[ab-]", 1)).unwrap();
    assert_eq!((diff.breaks.len(), diff.undecided.len()), (1, 1));
    assert_eq!(diff.undecided[0].pointer, "#/properties/p/pattern");
}

#[test]
fn an_explanation_goes_through_unions() {
    let schema =
        written("anyOf: [{type: 'null'}, {type: object, properties: {n: {type: integer}}}]");
    let explained = |value| schema.explain(&value).unwrap().to_string();
    assert_eq!(
        explained(json!({ "n": 0.5 })),
        "`type` of #/anyOf/1/properties/n is broken at /n: expected integer"
    );
    assert_eq!(explained(json!(1)), "`anyOf` of # is broken at root: expected null or object");
    assert_eq!(schema.explain(&json!(null)), None);
}

#[test]
fn two_properties_that_switch_to_one_definition_are_two_breaks() {
    let using = |name| {
        format!(
            "properties: {{a: {{$ref: '#/$defs/{name}'}}, b: {{$ref: '#/$defs/{name}'}}}}\n$defs: {{wide: {{maximum: 2}}, narrow: {{maximum: 1}}}}"
        )
    };
    assert_eq!(
        breaks(&using("wide"), &using("narrow")),
        [r#"maximum /a {"a":2}"#, r#"maximum /b {"b":2}"#]
    );
}

#[test]
fn branches_of_one_type_are_told_apart_by_their_items() {
    let lists = |most| {
        format!(
            "anyOf: [{{type: array, items: {{type: string}}}}, {{type: array, items: {{type: integer, maximum: {most}}}}}]"
        )
    };
    assert_eq!(breaks(&lists(2), &lists(1)), ["maximum /0 [2]"]);
}

#[test]
fn a_removed_branch_is_not_blamed_on_one_that_stayed() {
    let (named, numbered) = (
        "{type: object, required: [id, name], properties: {id: {type: integer}}}",
        "{type: object, required: [id, number], properties: {id: {type: integer}}}",
    );
    assert_eq!(
        breaks(
            &format!("anyOf: [{named}, {numbered}]"),
            &format!("anyOf: [{named}, {{type: 'null'}}]")
        ),
        [r#"anyOf  {"id":0,"number":null}"#]
    );
}

#[test]
fn a_branch_is_compared_with_its_namesake_however_it_has_changed() {
    let pets = |cat: &str, dog: &str| {
        format!(
            "anyOf: [{{$ref: '#/$defs/Cat'}}, {{$ref: '#/$defs/Dog'}}]\n\
             $defs: {{Cat: {{type: object, required: [{cat}]}}, Dog: {{type: object, required: [{dog}]}}}}"
        )
    };
    let diff = written(&pets("a, b", "c")).diff(&written(&pets("d", "a, b, c"))).unwrap();
    let blamed = |witness: serde_json::Value| {
        let found =
            diff.breaks.iter().find(|found| found.witness == Witness::Value(witness.clone()));
        found.unwrap().violation.as_ref().unwrap().to_string()
    };
    assert!(blamed(json!({ "a": null, "b": null })).contains("#/$defs/Cat"));
    assert!(blamed(json!({ "c": null })).contains("#/$defs/Dog"));
}
