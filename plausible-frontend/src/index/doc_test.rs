//! The source of a doc test, which rustdoc hands to rustc on standard input.

use super::block_items::items_among;
use super::build::Invocation;
use super::doc_lines::{is_doc_comment, is_numbered_in_place, may_be_included};
use super::manifest;
use crate::syntax::ast::ItemKind;
use crate::syntax::{Token, TokenKind, leaves_of, lex, text_of};
use plausible_lean::CollectVec;
use std::path::{Path, PathBuf};
use std::{env, fs};

const PATH_VARIABLE: &str = "UNSTABLE_RUSTDOC_TEST_PATH";

pub(super) fn is_running() -> bool {
    env::var_os(PATH_VARIABLE).is_some()
}

/// The line of the documented file for a line of the generated program. It may be a few too far.
pub(super) fn line_in_file(line: usize) -> Option<usize> {
    line.checked_add_signed(line_offset()?)
}

/// The line of the test's first fence, less the lines that rustdoc puts before its code.
fn line_offset() -> Option<isize> {
    env::var("UNSTABLE_RUSTDOC_TEST_LINE").ok()?.parse().ok()
}

/// Whether the test may be a block before the one that starts at this index.
fn may_be_earlier(text: &str, start: usize) -> bool {
    let first = line_offset().and_then(|own| usize::try_from(own - 1).ok()).unwrap_or(0);
    let fences = text.lines().take(start).skip(first).filter(|line| is_fence(markdown_of(line)));
    fences.count() > 1
}

fn is_fence(line: &str) -> bool {
    ["```", "~~~"].iter().any(|own| line.trim_start().starts_with(own))
}

/// The fenced block around this line of the documented file, as a program. Its lines keep their
/// numbers.
pub(super) fn extract(line: usize) -> Option<(PathBuf, String)> {
    let path = existing(&PathBuf::from(env::var_os(PATH_VARIABLE)?))?;
    let documented = fs::read_to_string(&path).ok()?;
    let lines: Vec<&str> = documented.lines().map(code_of).collect_vec();
    let [start, end] = fences_around(&documented, line.saturating_sub(1))?;
    let code = lines[start + 1..end].join("\n");
    let written = documented.lines().skip(start).take(end - start).collect_vec();
    let is_rust = path.extension().is_some_and(|own| own == "rs");
    let all = documented.lines().collect_vec();
    // A fence may give its test another edition than the crate's, which is the one that counts.
    let is_old = Invocation::current().edition < 2024
        || manifest::edition_around(&path).is_none_or(|edition| edition < 2024);
    if (is_rust && !is_numbered_in_place(&path, &all, start))
        || (is_rust && is_old && may_be_included(&path, &all, start))
        || may_be_earlier(&documented, start)
        || written.iter().any(|line| line.trim_start().starts_with("////"))
        || written.iter().any(|line| is_doc_comment(line) != is_doc_comment(written[0]))
        || has_long_literal(&code)
        || lines[start..end].iter().any(|line| line.starts_with("##") || line.starts_with("#\t"))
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

/// The two around the line with this index. Up to there, each must surely be a fence, and close
/// the one before it or open a block.
fn fences_around(text: &str, index: usize) -> Option<[usize; 2]> {
    let lines = text.lines().map(markdown_of).enumerate();
    let fences = lines.filter(|(_, line)| is_fence(line)).collect_vec();
    for pair in fences.chunks_exact(2) {
        let [(start, open), (end, close)] = *pair else { return None };
        let indentation = &open[..open.len() - open.trim_start().len()];
        let marks =
            open.trim_start().len() - open.trim_start().trim_start_matches(['`', '~']).len();
        if close.trim_end() != &open[..indentation.len() + marks] {
            return None;
        }
        if (start..=end).contains(&index) {
            return Some([start, end]);
        }
    }
    None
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

fn markdown_of(line: &str) -> &str {
    let comment = line.trim_start();
    comment.strip_prefix("///").or(comment.strip_prefix("//!")).unwrap_or(line)
}

fn code_of(line: &str) -> &str {
    let line = markdown_of(line).trim();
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

#[cfg(test)]
mod tests {
    use super::fences_around;

    #[test]
    fn a_block_ends_at_a_fence_just_like_its_first() {
        assert_eq!(fences_around("/// ```rust\n/// a\n/// # ```\n/// ```", 1), Some([0, 3]));
        for inner in ["///      ```", "/// ~~~", "/// ````"] {
            let text =
                format!("/// ```\n/// a\n{inner}\n{inner}\n/// ```\n/// ```\n/// b\n/// ```");
            assert_eq!([1, 6].map(|index| fences_around(&text, index)), [None; 2], "{inner}");
        }
    }
}
