//! What the tests share: the independent validator, and the outside data.
#![allow(dead_code, reason = "each test file uses a part")]

pub mod reach;

use jsonschema::Validator;
use plausible_schema::Schema;
use serde_json::Value;
use std::path::{Path, PathBuf};

/// The independent validator, with formats as annotations.
pub fn oracle(schema: &Value) -> Validator {
    let built = jsonschema::options().should_validate_formats(false).build(schema);
    built.unwrap_or_else(|error| panic!("the validator refuses {schema}: {error}"))
}

/// The same, asserting formats.
pub fn strict_oracle(schema: &Value) -> Validator {
    jsonschema::options().should_validate_formats(true).build(schema).unwrap()
}

pub fn schema(value: &Value) -> Schema {
    Schema::from_value(value).unwrap_or_else(|error| panic!("{value}: {error}"))
}

pub fn canonical(value: &Value) -> Value {
    schema(value).canonical().unwrap().clone()
}

pub fn samples(value: &Value, count: usize) -> Vec<Value> {
    let samples = schema(value).samples(1).unwrap_or_else(|error| panic!("{value}: {error}"));
    samples.take(count).collect()
}

pub fn read_json(path: &Path) -> Value {
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

pub fn data(folder: &str) -> PathBuf {
    let data = std::env::var_os("PLAUSIBLE_DATA").expect("set PLAUSIBLE_DATA to the data folder");
    PathBuf::from(data).join(folder)
}

/// The JSON files directly in a folder, in order.
pub fn json_files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> =
        paths.filter(|path| path.extension() == Some("json".as_ref())).collect();
    files.sort();
    assert!(!files.is_empty(), "{} has no JSON files", folder.display());
    files
}
