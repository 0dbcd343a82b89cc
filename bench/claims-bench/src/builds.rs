//! Compile times.

use crate::package::Package;

const COMMENT: &str = "pub struct Comment { author: String, body: String, replies: Vec<Comment> }
pub fn thread_size(c: &Comment) -> usize { 1 + c.replies.iter().map(thread_size).sum::<usize>() }\n";

fn claims(count: usize) -> String {
    let test = |n: usize| {
        format!(
            "#[test] fn t{n}() {{ plausible::claim!(for c in L[Comment, depth <= {}], thread_size(c) >= 1); }}\n",
            n + 2
        )
    };
    format!(
        "#[derive(Debug, plausible::Arbitrary, plausible::Tree)] {COMMENT}{}",
        (0..count).map(test).collect::<String>()
    )
}

pub fn table() {
    let (ours, theirs) = (
        Package::of_ours(),
        Package::new("theirs", "proptest = \"1.12\"\nproptest-derive = \"0.9\""),
    );
    let property = "#[derive(Debug, proptest_derive::Arbitrary)] struct Flat { author: String }
        proptest::proptest! { #[test] fn t(flat: Flat) { assert!(flat.author.len() < usize::MAX); } }";
    let (own, peer) = (ours.clean_build(&claims(1)), theirs.clean_build(property));
    println!(
        "A clean build with one claim takes {own:.1?}, and with proptest and its derive {peer:.1?}: {:.2} times.",
        own.as_secs_f64() / peer.as_secs_f64()
    );
    let rebuild = |count: usize| {
        ours.build(&claims(count));
        ours.build(&format!("{}pub fn edited() {{}}", claims(count)))
    };
    let (one, many) = (rebuild(1), rebuild(101));
    println!(
        "100 more claims, each proved, add {:.1?} to a rebuild of {one:.1?}.",
        many.saturating_sub(one)
    );
}
