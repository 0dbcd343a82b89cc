//! The programs in a copy of Rust's own source: the tests of the compiler and of Clippy, and the tests
//! and the examples of the standard library and the books.

use std::fs;
use std::path::{Path, PathBuf};

const EDITIONS: [u32; 2] = [2015, 2024];
const LIBRARY_EDITION: u32 = 2021;
/// Of a test that needs a nightly compiler or another crate, has an error, or keeps rustc busy for ever.
const SIGNS_OF_NO_BUILD: [&str; 5] =
    ["#![feature", "//@ aux-", "[E0", "taking a long time", "long_running_const_eval"];

pub struct Program {
    /// Its file, and its line if the file has several.
    pub name: String,
    pub text: String,
    pub edition: u32,
}

pub fn programs(source: &Path) -> Vec<Program> {
    type Extract = fn(&str, &str) -> Vec<Program>;
    let folders: [(&str, Extract); 16] = [
        ("tests/ui", compiler_test),
        ("tests/coverage", compiler_test),
        ("tests/incremental", compiler_test),
        ("tests/mir-opt", compiler_test),
        ("src/tools/clippy/tests/ui", compiler_test),
        ("src/doc/book/listings", compiler_test),
        ("library/core/tests", library_tests),
        ("library/alloc/tests", library_tests),
        ("library/core/src", examples),
        ("library/alloc/src", examples),
        ("library/std/src/collections", examples),
        ("src/doc/edition-guide/src", examples),
        ("src/doc/reference/src", examples),
        ("src/doc/rust-by-example/src", examples),
        ("src/tools/clippy/clippy_lints/src", examples),
        ("compiler/rustc_error_codes/src", examples),
    ];
    let mut all = Vec::new();
    for (folder, extract) in folders {
        for file in files_under(&source.join(folder)) {
            // Some tests are about files that are not text.
            let Ok(text) = fs::read_to_string(&file) else { continue };
            all.extend(extract(&file.strip_prefix(source).unwrap().display().to_string(), &text));
        }
    }
    all
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        let is_source = path.extension().is_some_and(|own| own == "rs" || own == "md");
        return is_source.then(|| path.to_owned()).into_iter().collect();
    };
    let mut files: Vec<_> = entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect();
    files.sort();
    files
}

/// Many that must fail do so only by a lint, so rustc is left to say which build.
fn compiler_test(name: &str, text: &str) -> Vec<Program> {
    if SIGNS_OF_NO_BUILD.iter().any(|sign| text.contains(sign)) {
        return Vec::new();
    }
    let stated = text.split_once("//@ edition:").and_then(|(_, rest)| rest.trim().get(..4));
    let editions =
        stated.and_then(|year| year.parse().ok()).map_or(EDITIONS.to_vec(), |own| vec![own]);
    let program = |edition| Program { name: name.to_owned(), text: text.to_owned(), edition };
    editions.into_iter().map(program).collect()
}

fn library_tests(name: &str, text: &str) -> Vec<Program> {
    let is_import = |line: &&str| {
        ["use core::", "use std::"].iter().any(|start| line.starts_with(start))
            && line.ends_with(';')
    };
    let imports = text.lines().filter(is_import).collect::<Vec<_>>().join("\n");
    let program = |test: &str| {
        let (function, body) = test.split_once("\n}")?.0.split_once("fn ")?.1.split_once("() {")?;
        Some(Program {
            name: format!("{name} {function}"),
            text: format!("use std::iter::*;\n{imports}\nfn main() {{{body}\n}}"),
            edition: LIBRARY_EDITION,
        })
    };
    text.split("\n#[test]").skip(1).filter_map(program).collect()
}

fn examples(name: &str, text: &str) -> Vec<Program> {
    let (mut all, mut open) = (Vec::new(), None);
    for (line, number) in text.lines().zip(1..) {
        let line = line.trim().trim_start_matches("///").trim_start_matches("//!").trim();
        match (line.starts_with("```"), &mut open) {
            (true, None) => open = Some(String::new()),
            (false, Some(code)) => {
                *code += if line == "#" { "" } else { line.strip_prefix("# ").unwrap_or(line) };
                code.push('\n');
            }
            (true, Some(code)) => {
                let text = match code.contains("fn main(") {
                    true => code.clone(),
                    false => format!("fn main() {{\n{code}}}"),
                };
                all.push(Program {
                    name: format!("{name}:{number}"),
                    text,
                    edition: LIBRARY_EDITION,
                });
                open = None;
            }
            (false, None) => {}
        }
    }
    all.retain(|example| !example.text.contains("#![feature"));
    all
}
