//! From a file's name or bytes to a value.

use super::numerals::Numerals;
use super::yaml;
use crate::error::{Cause, Limit};
use crate::limits;
use serde_json::Value;
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// The file and the fragment of `FILE#/a/pointer`. A file's own name may have a `#` in it.
pub fn split_fragment(path: &Path) -> (&Path, &str) {
    let text = path.to_str().filter(|_| !path.exists()).unwrap_or_default();
    let splits =
        || text.match_indices('#').map(|(at, _)| (Path::new(&text[..at]), &text[at + 1..]));
    let is_pointer = |fragment: &str| fragment.is_empty() || fragment.starts_with('/');
    (splits().find(|(file, _)| file.is_file()))
        .or_else(|| splits().find(|(_, fragment)| is_pointer(fragment)))
        .unwrap_or((path, ""))
}

pub fn read_file(path: &Path, numerals: &mut Numerals) -> Result<Value, Cause> {
    read(File::open(path).map_err(Cause::Unreadable)?, path, numerals)
}

/// The extension says whether it is JSON or YAML. Without one, JSON is what opens with a bracket.
pub fn read(stream: impl Read, path: &Path, numerals: &mut Numerals) -> Result<Value, Cause> {
    let mut limited = stream.take(limits::FILE_BYTES + 1);
    let text = std::io::read_to_string(&mut limited);
    if limited.limit() == 0 {
        return Err(Cause::PastLimit(Limit::FileSize));
    }
    let text = text.map_err(Cause::Unreadable)?;
    let text = text.trim_start_matches('\u{feff}');
    let extension = path.extension().and_then(OsStr::to_str).map(str::to_ascii_lowercase);
    let is_yaml = match extension.as_deref() {
        Some("json") => false,
        // JSON is YAML too, but the YAML parser refuses its surrogate pairs.
        Some("yaml" | "yml") => serde_json::from_str::<Value>(text).is_err(),
        _ => !text.trim_start().starts_with(['{', '[']),
    };
    if is_yaml { yaml::parse(text, numerals) } else { parse_json(text, numerals) }
}

fn parse_json(text: &str, numerals: &mut Numerals) -> Result<Value, Cause> {
    let value = serde_json::from_str(text).map_err(|error| {
        // serde_json has no category for this error.
        match error.to_string().starts_with("recursion limit") {
            true => Cause::PastLimit(Limit::Nesting),
            false => Cause::NotJson(error),
        }
    })?;
    numerals.note_json(text);
    Ok(value)
}
