//! Whether the line that rustdoc gives for a doc test is its line in the file.
//!
//! rustdoc joins an item's docs, and counts from their first line. So where they have a gap, or go on
//! in another file, a test gets the line of whatever happens to stand there.

use super::macros::is_claim;
use plausible_lean::CollectVec;
use std::fs;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Outer,
    Inner,
    /// A doc attribute, or a doc comment in a block.
    Spliced,
    /// A blank, a plain comment or another attribute.
    Gap,
    Code,
}

/// Among these, rustdoc makes other code of any other line, or none.
pub(super) fn is_doc_comment(line: &str) -> bool {
    let line = line.trim_start();
    matches!(line.get(..3), Some("///" | "//!")) && !line.starts_with("////")
}

/// Whether only the test that starts at this index of a Rust file's lines can be given its line.
pub(super) fn is_numbered_in_place(file: &Path, lines: &[&str], start: usize) -> bool {
    let (kinds, mut end, mut follows_docs) = (kinds_of(&lines[..=start]), 0, false);
    kinds.chunk_by(|a, b| (*a == Line::Code) == (*b == Line::Code)).all(|run| {
        let (before, own) = (lines[..end].last(), &lines[end..end + run.len()]);
        end += run.len();
        if run.iter().all(|kind| matches!(kind, Line::Code | Line::Gap)) {
            return end <= start;
        }
        let is_first = !std::mem::replace(&mut follows_docs, true);
        let is_whole = |kind| run.chunk_by(Line::eq).filter(|piece| piece[0] == kind).count() == 1;
        let ends_here = match (end > start, kinds[start]) {
            (false, _) => !lines[end].contains('$') && !may_go_on(file, lines[end], run),
            (true, Line::Outer) => is_whole(Line::Outer),
            (true, Line::Inner) => is_whole(Line::Inner) && is_first,
            (true, _) => false,
        };
        ends_here && !mixes_sources(own, run) && !before.is_some_and(|line| opens_macro_call(line))
    })
}

/// Before edition 2024, the tests of an included file are numbered on from where it is included, and
/// so are those that a macro is given. Whether one that may have a claim can so be given the line
/// with this index.
pub(super) fn may_be_included(file: &Path, lines: &[&str], start: usize) -> bool {
    /// Attributes may stand between the file's name and the line that rustdoc counts from.
    const SLACK: usize = 8;
    let is_code = |at: &usize| !lines[*at].trim_start().starts_with("//");
    let code = (0..lines.len().min(start + SLACK)).filter(is_code).collect_vec();
    let is_fenced = |at: &&usize| ["```", "~~~"].iter().any(|fence| lines[**at].contains(fence));
    let mut from_fence = code.iter().skip_while(|at| !is_fenced(at));
    let includes = |&at: &usize| {
        let paths = lines[at].split('"').map(|name| file.with_file_name("").join(name));
        let files = paths.filter(|path| path.is_file());
        let texts = files.filter_map(|path| fs::read_to_string(path).ok()).collect_vec();
        let reaches = |text: &String| {
            text.contains("for ")
                && text.contains('!')
                && start <= at + text.lines().count() + SLACK
        };
        let is_near_docs = lines[at.saturating_sub(2)..=at].iter().any(|own| own.contains("doc"));
        let may_name_file = ["include_str!", "env!"].iter().any(|name| lines[at].contains(name));
        texts.iter().any(reaches) || (texts.is_empty() && may_name_file && is_near_docs)
    };
    code.iter().any(includes) || from_fence.any(|&at| may_state_claim(lines[at]))
}

fn may_state_claim(line: &str) -> bool {
    line.split([' ', '(', '{', '!', ':', '"']).any(is_claim) && line.contains('!')
}

/// The tests of a file that is all of an item's docs are not counted among those of the item's file.
fn mixes_sources(lines: &[&str], kinds: &[Line]) -> bool {
    let splices = lines.iter().zip(kinds).filter(|(_, kind)| **kind == Line::Spliced).collect_vec();
    match splices[..] {
        [] => false,
        [(line, _)] if line.contains("doc = include_str!") => {
            kinds.contains(if line.contains("#![") { &Line::Inner } else { &Line::Outer })
        }
        _ => true,
    }
}

fn kinds_of(lines: &[&str]) -> Vec<Line> {
    let mut awaited = None;
    let kind_of = |line: &&str| {
        let line = line.trim();
        let opened = [("#", "]"), ("/*", "*/")].into_iter().find(|(own, _)| line.starts_with(own));
        let closer = awaited.or(opened.map(|(_, closer)| closer));
        awaited = closer.filter(|closer| !line.contains(closer));
        if is_doc_comment(line) {
            if line.starts_with("///") { Line::Outer } else { Line::Inner }
        } else if line.is_empty() || line.starts_with("//") {
            Line::Gap
        } else if closer.is_none() {
            Line::Code
        } else if ["doc=", "/**", "/*!"].iter().any(|sign| line.replace(' ', "").contains(sign)) {
            Line::Spliced
        } else {
            Line::Gap
        }
    };
    lines.iter().map(kind_of).collect_vec()
}

fn opens_macro_call(line: &str) -> bool {
    line.trim_end().strip_suffix(['{', '(', '[']).is_some_and(|rest| rest.trim_end().ends_with('!'))
}

/// Whether this line declares a module whose file may add a test to its docs.
fn may_go_on(file: &Path, declaration: &str, docs: &[Line]) -> bool {
    let Some((name, _)) = declaration.split_once("mod ").and_then(|(_, rest)| rest.split_once(';'))
    else {
        return false;
    };
    let folders = [file.with_file_name(""), file.with_extension("")];
    let files = [format!("{name}.rs"), format!("{name}/mod.rs")];
    let paths = folders.iter().flat_map(|folder| files.iter().map(|own| folder.join(own)));
    let texts = paths.filter_map(|path| fs::read_to_string(path).ok()).collect_vec();
    let may_hold_claim = |line: &str| match line.trim_start().strip_prefix("//!") {
        Some(text) => may_state_claim(text),
        None => line.contains("#![doc") || line.contains("/*!"),
    };
    docs.contains(&Line::Outer)
        && (texts.is_empty() || texts.iter().any(|text| text.lines().any(may_hold_claim)))
}

#[cfg(test)]
mod tests {
    use super::{is_numbered_in_place, may_be_included};
    use std::path::Path;

    fn is_in_place_after(text: &str) -> bool {
        let lines: Vec<&str> = text.lines().collect();
        is_numbered_in_place(Path::new("nowhere/lib.rs"), &lines, lines.len() - 1)
    }

    #[test]
    fn docs_in_one_piece_keep_their_lines() {
        for text in [
            "/// ```",
            "/* A\nlicence */\n#![no_std]\n//! A crate.\n//! ```",
            "//! A crate.\n\nmod parts;\n/// One.\nfn f() {}\n\n#[inline]\n/// Two.\n/// ```",
            "#![doc = include_str!(\"../README.md\")]\n\n/// ```",
        ] {
            assert!(is_in_place_after(text), "{text}");
        }
    }

    #[test]
    fn docs_with_a_gap_or_a_second_source_do_not() {
        for text in [
            "/// One.\n// A note.\n/// ```",
            "/// One.\n#[allow(\nunused,\n)]\n/// ```",
            "/// One.\nmod parts {\n//! ```",
            "/// One.\nmod parts;\n/// ```",
            "/// One.\n#[doc = include_str!(\"more.md\")]\nfn f() {}\n/// ```",
            "macro_rules! m { ($(#[$a:meta])*) => {\n/// One.\n$(#[$a])* fn f() {} } }\n/// ```",
            "m! {\n/// One.\nf }\n/// ```",
        ] {
            assert!(!is_in_place_after(text), "{text}");
        }
    }

    #[test]
    fn a_macro_may_make_docs_of_a_file_or_a_string() {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("lib.rs");
        let may_be_after = |text: &str| {
            let lines: Vec<&str> = text.lines().chain(["/// ```"]).collect();
            may_be_included(&file, &lines, lines.len() - 1)
        };
        for text in [
            "doctest!(\"src/index/doc_lines.rs\", again);",
            "doctest!(\nconcat!(env!(\"FOLDER\"), \"/guide.md\")\n);",
            "doc_comment! {\ninclude_str!(env!(\"GUIDE\")) }",
            "documented!(\"```\nplausible::check!(for x in L[u8], f(x));\n```\", f);",
        ] {
            assert!(may_be_after(text), "{text}");
        }
        assert!(!may_be_after("const MANIFEST: &str = include_str!(\"Cargo.toml\");"));
    }
}
