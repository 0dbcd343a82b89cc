//! Five claims about a thread of comments: `cargo run --example threads`.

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

fn thread_depth(c: &Comment) -> usize {
    1 + c.replies.iter().map(thread_depth).max().unwrap_or(0)
}

fn replies_below(c: &Comment) -> usize {
    c.replies.len() + c.replies.iter().map(replies_below).sum::<usize>()
}

fn main() {
    println!("{}\n", check!(for c in L[Comment], thread_size(c) >= 1));
    println!("{}\n", check!(for c in L[Comment, depth <= 20], thread_size(c) >= 1));
    println!(
        "{}\n",
        check!(for c in L[Comment, depth <= 20], replies_below(c) == thread_size(c) - 1)
    );
    println!("{}\n", check!(for c in L[Comment, depth <= 20], thread_size(c) >= 2));
    println!("{}", check!(for c in L[Comment, depth <= 20], thread_size(c) >= thread_depth(c)));
}
