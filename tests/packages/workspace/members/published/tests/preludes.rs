//! Traits that share the names of `std`'s methods cost no proof.
#![allow(unused)]

use futures_util::{FutureExt, StreamExt, TryStreamExt};
use itertools::Itertools;
use plausible::{Arbitrary, Tree, prove};
use rayon::prelude::*;

#[derive(Debug, Arbitrary, Tree)]
struct Post {
    is_hidden: bool,
    replies: Vec<Post>,
}

impl Post {
    fn total(&self) -> usize {
        1 + self.replies.iter().map(Post::total).sum::<usize>()
    }

    fn is_visible(&self) -> bool {
        !self.is_hidden && self.replies.iter().all(Post::is_visible)
    }

    fn hides_any(&self) -> bool {
        self.is_hidden || self.replies.iter().any(Post::hides_any)
    }
}

mod store {
    #[async_trait::async_trait]
    pub trait Stored {
        async fn total(&self) -> usize;
    }

    #[async_trait::async_trait]
    impl Stored for super::Post {
        async fn total(&self) -> usize {
            0
        }
    }
}

#[test]
fn folds_are_proven() {
    prove!(for post in L[Post, depth <= 4], post.total() >= 1);
    prove!(for post in L[Post, depth <= 4], post.is_visible() != post.hides_any());
}
