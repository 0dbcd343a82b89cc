//! The output in the README is real. Its code is compiled as a doc test.

use plausible::{Arbitrary, Tree, check};

#[derive(Debug, Arbitrary, Tree)]
struct Comment {
    author: String,
    body: String,
    replies: Vec<Comment>,
}

fn thread_size(c: &Comment) -> usize {
    1 + c.replies.iter().map(thread_size).sum::<usize>()
}

#[test]
fn the_readme_shows_how_the_reports_begin() {
    let reports = [
        check!(for c in L[Comment, depth <= 20], thread_size(c) >= 1),
        check!(for c in L[Comment, depth <= 20], thread_size(c) >= 2),
    ];
    let readme = include_str!("../README.md").replace('\r', "");
    for report in reports {
        let start: Vec<String> = report.to_string().lines().take(3).map(str::to_owned).collect();
        assert!(readme.contains(&start.join("\n")), "{report}");
    }
}

#[test]
fn every_page_with_rust_in_it_is_a_doc_test() {
    let docs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    for page in docs.map(Result::unwrap) {
        let has_rust = std::fs::read_to_string(page.path()).unwrap().contains("```rust");
        let listed = format!("/docs/{}\"", page.file_name().display());
        assert!(!has_rust || include_str!("../src/manual.rs").contains(&listed), "{listed}");
    }
}
