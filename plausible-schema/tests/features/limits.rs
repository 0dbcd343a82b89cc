use crate::common::{samples, schema};
use crate::written;
use plausible_schema::Subset;
use serde_json::{Value, json};

fn subset(a: &str, b: &str) -> Subset {
    written(a).subset_of(&written(b)).unwrap()
}

#[test]
fn patterns_that_make_a_backtracker_exponential_are_matched() {
    let long = "a".repeat(60);
    for (pattern, ending, is_match) in [
        ("^(a+)+(?=c)b$", "b", false),
        ("^(a|aa)+(?<!a)b$", "b", false),
        ("^(a+)+(?<=a)b$", "b", true),
        (r"^(a+)+b\1$", "ba", true),
    ] {
        let verdict =
            schema(&json!({ "pattern": pattern })).contains(&json!(long.clone() + ending));
        assert_eq!(verdict.is_ok(), is_match, "{pattern}");
    }
}

#[test]
fn the_matcher_agrees_with_the_backtracker() {
    let patterns = [
        r"^(?:(a)|b)+\1$",
        r"(a*)+b\1",
        r"^(?<x>[ab])+c\k<x>",
        r"(?<=(a|b))(c)+\1",
        r"(?<!a(b)+)c",
        r"^(a(?!b)|b)*$",
        r"(?m:^(b)+$)",
        r"(a|\b){2,3}(?=c)",
        r"^(a?)*\1b",
    ];
    let texts = (0..1365usize).map(|mut code| {
        let mut text = String::new();
        while code > 0 {
            text.push(['a', 'b', 'c', '\n'][(code - 1) % 4]);
            code = (code - 1) / 4;
        }
        text
    });
    let texts: Vec<String> = texts.collect();
    for pattern in patterns {
        let (ours, theirs) =
            (schema(&json!({ "pattern": pattern })), regress::Regex::new(pattern).unwrap());
        for text in &texts {
            assert_eq!(
                ours.contains(&json!(text)).is_ok(),
                theirs.find(text).is_some(),
                "{pattern} on {text:?}"
            );
        }
    }
}

#[test]
fn a_match_past_the_limit_is_refused() {
    let written =
        json!({ "enum": ["a".repeat(300)], "pattern": r"^(a*)(a*)(a*)(a*)\1\2\3\4(?=b)" });
    assert!(
        schema(&written)
            .canonical()
            .unwrap_err()
            .to_string()
            .contains("(?=b)`: matching a pattern")
    );
}

#[test]
fn rounding_never_gives_a_yes() {
    for (a, b) in [
        (r#"{"maximum": 18446744073709551617}"#, r#"{"maximum": 18446744073709551616}"#),
        (r#"{"const": 0.10000000000000000001}"#, r#"{"const": 0.1}"#),
        (r#"{"const": [9007199254740993.0]}"#, r#"{"const": [9007199254740992]}"#),
        ("minimum: 0", "minimum: 1e-400"),
        ("multipleOf: 1.00000000000000000001", "multipleOf: 1"),
    ] {
        assert!(matches!(subset(a, b), Subset::Unknown(_)), "{a} in {b}");
        assert!(!written(a).diff(&written(b)).unwrap().undecided.is_empty(), "{a} to {b}");
    }
}

#[test]
fn a_rounded_number_that_does_not_matter_leaves_the_answer() {
    let rounded = "minimum: -9223372036854776001";
    assert_eq!(subset(rounded, rounded), Subset::Yes);
    assert_eq!(subset("minimum: 0", rounded), Subset::Yes);
    assert_eq!(subset(rounded, "minimum: 0"), Subset::No(json!(-1)));
}

#[test]
fn a_witness_too_large_to_build_is_described() {
    for (keyword, described) in [
        ("maxLength", "a string of 5000001 characters at /a"),
        ("maxItems", "an array of 5000001 items at /a"),
        ("maxProperties", "an object of 5000001 properties at /a"),
    ] {
        let bounded = |bound| format!("properties: {{a: {{{keyword}: {bound}}}}}");
        let Subset::NoOutsize(witness) = subset(&bounded(9_000_000), &bounded(5_000_000)) else {
            panic!("{keyword} was not decided")
        };
        assert_eq!(witness.to_string(), described);
        assert_eq!(subset(&bounded(5_000_000), &bounded(9_000_000)), Subset::Yes);
    }
    let few = "type: array\nuniqueItems: true\nitems: {type: boolean}";
    assert!(!matches!(subset(few, "maxItems: 5000000"), Subset::No(_) | Subset::NoOutsize(_)));
}

#[test]
fn many_unanchored_pattern_properties_are_decided() {
    let words = "one two three four five six seven eight nine ten eleven twelve";
    let bounded = |most: u64| {
        let rules: Value =
            words.split(' ').map(|word| (word, json!({ "maxLength": most }))).collect();
        schema(&json!({ "patternProperties": rules, "additionalProperties": false }))
    };
    assert_eq!(bounded(1).subset_of(&bounded(2)).unwrap(), Subset::Yes);
    let Subset::No(witness) = bounded(2).subset_of(&bounded(1)).unwrap() else {
        panic!("not decided")
    };
    assert!(bounded(2).contains(&witness).is_ok() && bounded(1).contains(&witness).is_err());
}

#[test]
fn posix_classes_mean_what_they_do_in_go() {
    let samples = samples(&json!({ "type": "string", "pattern": "^[[:digit:]_]+$" }), 50);
    let mut characters = samples.iter().flat_map(|text| text.as_str().unwrap().chars());
    assert!(characters.all(|next| next.is_ascii_digit() || next == '_'));
}
