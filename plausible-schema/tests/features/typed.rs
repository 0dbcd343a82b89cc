//! Samples of a schema that schemars wrote deserialise as the type that it came from.
#![allow(dead_code, reason = "the fields are only deserialised")]

use crate::common::schema;
use schemars::{JsonSchema, schema_for};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::num::{NonZeroI16, NonZeroU8};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Config {
    listen_port: u16,
    retries: Option<u8>,
    ratio: f32,
    #[serde(default)]
    offsets: Vec<i32>,
}

#[derive(Deserialize, JsonSchema)]
enum Tree {
    Leaf,
    Value(i16),
    Pair(Box<Tree>, Box<Tree>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "type")]
enum Event {
    Click { x: u32, y: u32 },
    Key { code: char },
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "t", content = "c")]
enum Adjacent {
    Small(i8),
    Large(u64),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum Id {
    Number(u32),
    Name(String),
}

#[derive(Deserialize, JsonSchema)]
struct Envelope {
    sequence: usize,
    #[serde(flatten)]
    event: Event,
}

fn assert_fits<T: DeserializeOwned + JsonSchema>() {
    let schema = schema(schema_for!(T).as_value());
    assert_eq!(schema.warnings(), []);
    for sample in schema.samples(1).unwrap().take(200) {
        if let Err(error) = serde_json::from_str::<T>(&sample.to_string()) {
            panic!("{sample} is no {}: {error}", std::any::type_name::<T>());
        }
    }
}

#[test]
fn numbers_fit() {
    assert_fits::<(i8, i16, i32, i64, isize)>();
    assert_fits::<(u8, u16, u32, u64, usize)>();
    assert_fits::<(i128, u128)>();
    assert_fits::<(f32, f64)>();
    assert_fits::<NonZeroU8>();
    assert_fits::<NonZeroI16>();
    assert_fits::<Option<u32>>();
}

#[test]
fn library_types_fit() {
    assert_fits::<IpAddr>();
    assert_fits::<(Ipv4Addr, Ipv6Addr)>();
    assert_fits::<[char; 3]>();
    assert_fits::<BTreeSet<u32>>();
    assert_fits::<BTreeMap<String, Vec<i32>>>();
    assert_fits::<std::num::Wrapping<i32>>();
    assert_fits::<Result<u32, String>>();
    assert_fits::<std::time::Duration>();
    assert_fits::<Vec<std::time::SystemTime>>();
    assert_fits::<std::ops::Range<u32>>();
    assert_fits::<Option<std::ops::Bound<u32>>>();
}

#[test]
fn derived_types_fit() {
    assert_fits::<Config>();
    assert_fits::<Tree>();
    assert_fits::<Event>();
    assert_fits::<Adjacent>();
    assert_fits::<Id>();
    assert_fits::<Envelope>();
}
