//! Schemas as people keep them: YAML, OpenAPI, formats, comparisons and limits.

#[path = "../common/mod.rs"]
mod common;

mod diff;
mod formats;
mod limits;
mod openapi;
mod typed;
mod yaml;

use plausible_schema::{Error, Reader, Schema};

/// Reads JSON or YAML. The name may end in a pointer.
fn read(name: &str, text: &str) -> Result<Schema, Error> {
    Reader::new().read_stream(name, text.as_bytes())
}

fn written(text: &str) -> Schema {
    read("text", text).unwrap_or_else(|error| panic!("{error}"))
}

fn refusal(text: &str) -> String {
    read("text", text).unwrap_err().to_string()
}
