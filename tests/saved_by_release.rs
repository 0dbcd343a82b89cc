//! False claims over every kind of space. `.ci/compatibility` has the released version save their
//! failures, and this version replay them. So this file uses only what both have.
#![cfg(all(feature = "families", feature = "json", feature = "regex"))]
#![allow(dead_code)]

use plausible::families::{Combinations, Family, Permutations, Primes, Shapes};
use plausible::schema::Schema;
use plausible::space::{filter, from_fn, just, map, one_of, regex, vec_of};
use plausible::{Arbitrary, Gen, Tree, claim, language};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Debug, Arbitrary, Tree)]
struct Comment {
    body: String,
    #[plausible(range = 1..=5)]
    stars: u8,
    #[plausible(len = 0..=3)]
    replies: Vec<Comment>,
}

#[derive(Debug, Arbitrary, Tree)]
enum Document {
    Number(f64, u128),
    Letter(Option<char>, #[plausible(with = |g: &mut Gen| g.list(1..4, Gen::bool))] Vec<bool>),
    Pair(Box<Document>, Option<Box<Document>>),
    Table(BTreeMap<i16, Document>, BTreeSet<String>),
}

/// False of a scattered few values, which differ with the seed.
fn is_lucky(value: &impl Debug) -> bool {
    let mut hasher = DefaultHasher::new();
    (std::env::var("PLAUSIBLE_SEED").ok(), format!("{value:?}")).hash(&mut hasher);
    !hasher.finish().is_multiple_of(41)
}

fn schema(text: Value) -> Schema {
    Schema::from_value(&text).unwrap()
}

fn typed() -> Schema {
    let pet = |kind: &str, format: &str| {
        json!({
            "type": "object",
            "required": ["kind", "id", "code"],
            "properties": {
                "kind": { "type": "string" },
                "id": { "type": "integer", "format": format },
                "code": { "type": "string", "format": kind },
                "weight": { "type": "number", "format": "float" },
            },
        })
    };
    schema(json!({
        "anyOf": [{ "$ref": "#/$defs/Cat" }, { "$ref": "#/$defs/Dog" }, { "$ref": "#/$defs/Eel" }],
        "discriminator": { "propertyName": "kind" },
        "$defs": { "Cat": pet("uuid", "uint8"), "Dog": pet("ip", "int32"), "Eel": pet("date-time", "uint64") },
    }))
}

macro_rules! false_claims {
    ($($name:ident: $($space:expr)? $(=> [$($language:tt)*])?;)*) => {$(
        #[test]
        #[ignore = "fails on purpose"]
        fn $name() {
            claim!(for x in $($space)? $($($language)*)?, is_lucky(&x); isolate = false);
        }
    )*};
}

false_claims! {
    comments: => [L[Comment, depth <= 5]];
    past_a_bound: => [outside L[Comment, depth <= 3, nodes <= 9]];
    documents: => [L[Document, depth in [2, 5], nodes <= 30]];
    scalars: => [L[(i64, f32, [u8; 2], Result<char, String>, std::time::Duration, std::net::IpAddr)]];
    combinators: (one_of((just(0), 5..900, [7, 9])), vec_of(map(0.0..1.0, |x| x * 2.0), 1..5));
    filtered: filter(language![Vec<i8>], |v| v.len() % 2 == 0);
    written: from_fn(|g| (g.choose(9), g.int(0..1000), g.draw::<String>()));
    patterns: regex("[a-f]{2,6}(@[0-9]+)?");
    families: (Permutations.up_to(12), Combinations, Primes);
    shapes: Shapes::new(language![Comment, depth <= 6]).uniform(7);
    any_json: => [L[json, depth <= 4, nodes <= 40]];
    json_file: => [L[schema("examples/schemas/comment.json"), depth <= 5, nodes <= 60]];
    json_near_misses: => [outside L[schema("examples/schemas/comment.json"), depth <= 5, nodes <= 60]];
    json_with_types: filter(typed().language(), |doc| plausible::nodes(doc) < 60);
}

#[test]
#[ignore = "fails on purpose"]
fn a_respelled_variable() {
    let n = 9_000u32;
    claim!(for r#n in 1..9u32, for x in 0..n, is_lucky(&(r#n, x)); isolate = false);
}
