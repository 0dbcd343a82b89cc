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
