//! A claim over the documents of a schema finds the smallest one that a preview mishandles.
//!
//! `cargo run --example json_preview --features json`

use plausible::check;
use serde_json::Value;

/// The first line of each comment in a thread. It forgets that `replies` is optional.
fn preview(comment: &Value) -> Vec<&str> {
    let own = comment["body"].as_str().and_then(|body| body.lines().next());
    let replies = comment["replies"].as_array().expect("a list of replies");
    own.into_iter().chain(replies.iter().flat_map(preview)).collect()
}

fn main() {
    let report = check!(
        for doc in L[schema("examples/schemas/comment.json"), depth <= 6],
        preview(doc).len() <= plausible::nodes(doc);
        seed = 1
    );
    println!("{report}");
}
