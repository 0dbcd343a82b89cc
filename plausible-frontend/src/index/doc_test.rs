//! The source of a doc test, which rustdoc hands to rustc on standard input.

use super::block_items::items_among;
use super::doc_lines::{is_doc_comment, is_numbered_in_place};
use crate::syntax::ast::ItemKind;
use crate::syntax::{Token, TokenKind, leaves_of, lex, text_of};
use plausible_lean::CollectVec;
use std::path::{Path, PathBuf};
use std::{env, fs};

const PATH_VARIABLE: &str = "UNSTABLE_RUSTDOC_TEST_PATH";

pub(super) fn is_running() -> bool {
    env::var_os(PATH_VARIABLE).is_some()
}

/// The line of the documented file for a line of the generated program, give or take one.
pub(super) fn line_in_file(line: usize) -> Option<usize> {
    line.checked_add_signed(env::var("UNSTABLE_RUSTDOC_TEST_LINE").ok()?.parse().ok()?)
}

/// The fenced block around this line of the documented file, as a program. Its lines keep their
/// numbers.
pub(super) fn extract(line: usize) -> Option<(PathBuf, String)> {
    let path = existing(&PathBuf::from(env::var_os(PATH_VARIABLE)?))?;
    let documented = fs::read_to_string(&path).ok()?;
    let lines: Vec<&str> = documented.lines().map(code_of).collect_vec();
    let is_fence =
        |index: &usize| lines[*index].starts_with("```") || lines[*index].starts_with("~~~");
    let fences: Vec<usize> = (0..lines.len()).filter(is_fence).collect_vec();
    let [start, end] = *fences
        .chunks_exact(2)
        .find(|pair| (pair[0]..=pair[1]).contains(&line.saturating_sub(1)))?
    else {
        return None;
    };
    let code = lines[start + 1..end].join("\n");
    let written = documented.lines().skip(start).take(end - start).collect_vec();
    let is_rust = path.extension().is_some_and(|own| own == "rs");
    if (is_rust && !is_numbered_in_place(&path, &documented.lines().collect_vec(), start))
        || written.iter().any(|line| is_doc_comment(line) != is_doc_comment(written[0]))
        || has_long_literal(&code)
        || !is_plainly_fenced(&lines[start..=end])
    {
        return None;
    }
    let (tokens, before) = (lex(&code, &"".into()), "\n".repeat(start));
    if has_main(&tokens) {
        return Some((path, format!("{before}\n{code}")));
    }
    // rustdoc takes a `main` in a macro's input for the real one.
    let items = items_among(&tokens);
    let mut calls = items.iter().filter(|item| item.kind == ItemKind::MacroCall);
    if calls.any(|call| has_main(&leaves_of(&*call.tokens))) {
        return None;
    }
    // It moves these to the root.
    let crates = items.iter().filter(|item| item.kind == ItemKind::ExternCrate).map(|item| {
        let attributes = item.attributes.iter().map(|own| format!("#[{}]", text_of(own.tokens())));
        attributes.chain([text_of(&item.tokens)]).collect::<String>()
    });
    Some((path, format!("{before}fn main() {{\n{code}\n}}{}", crates.collect::<String>())))
}

fn has_main(tokens: &[Token]) -> bool {
    tokens.windows(2).any(|pair| pair[0].word() == "fn" && pair[1].word() == "main")
}

/// Whether the last line closes the first, and no line between hides or escapes in a rare way.
fn is_plainly_fenced(block: &[&str]) -> bool {
    let [open, code @ .., close] = block else { return false };
    let marks = open.len() - open.trim_start_matches(['`', '~']).len();
    let is_plain = |line: &&str| !line.starts_with("##") && !line.starts_with("#\t");
    open[..marks] == **close && code.iter().all(is_plain)
}

/// Whether a literal spans lines, whose indentation is not kept as rustdoc keeps it.
fn has_long_literal(code: &str) -> bool {
    let mut found = false;
    for token in lex(code, &"".into()) {
        token.each_leaf(&mut |leaf| {
            found |= matches!(&leaf.kind, TokenKind::Literal(text) if text.contains('\n'))
        });
    }
    found
}

fn code_of(line: &str) -> &str {
    let line = line.trim_start();
    let line = line.strip_prefix("///").or(line.strip_prefix("//!")).unwrap_or(line).trim();
    if line == "#" { "" } else { line.strip_prefix("# ").unwrap_or(line) }
}

/// Cargo gives paths from the workspace's root, and a doc test may be compiled in a folder below it.
pub(super) fn existing(path: &Path) -> Option<PathBuf> {
    let here = env::current_dir().ok()?;
    match is_running() {
        true => here.ancestors().map(|folder| folder.join(path)).find(|path| path.is_file()),
        false => path.is_file().then(|| path.to_owned()),
    }
}
