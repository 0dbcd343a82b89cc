//! The usual types, and assertions that show the whole report when they fail.

use plausible::{Arbitrary, Report, Tree, Verdict};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
pub struct Comment {
    pub author: String,
    pub body: String,
    pub replies: Vec<Comment>,
}

pub fn comment(replies: Vec<Comment>) -> Comment {
    Comment { author: String::new(), body: String::new(), replies }
}

pub fn chain(depth: usize) -> Comment {
    (1..depth).fold(comment(vec![]), |below, _| comment(vec![below]))
}

pub fn thread_size(c: &Comment) -> usize {
    1 + c.replies.iter().map(thread_size).sum::<usize>()
}

pub fn thread_depth(c: &Comment) -> usize {
    1 + c.replies.iter().map(thread_depth).max().unwrap_or(0)
}

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
pub enum Binary {
    Leaf,
    Fork(Box<Binary>, Box<Binary>),
}

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
pub struct Rose(pub Vec<Rose>);

#[track_caller]
pub fn has_verdict(report: &Report, verdict: Verdict) {
    assert_eq!(report.verdict(), verdict, "\n{report}");
}

#[track_caller]
pub fn passes(report: Report) {
    assert!(matches!(report.verdict(), Verdict::Holds | Verdict::Proven), "{report}");
}

#[track_caller]
pub fn has_witness(report: &Report, witness: &str) {
    assert_eq!(report.witness(), Some(witness), "\n{report}");
}

#[track_caller]
pub fn says(report: &Report, words: &str) {
    assert!(report.to_string().contains(words), "`{words}` is not in\n{report}");
}

#[track_caller]
pub fn gives_up(report: Report, words: &str) {
    has_verdict(&report, Verdict::GaveUp);
    says(&report, words);
}
