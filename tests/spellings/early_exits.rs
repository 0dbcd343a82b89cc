//! Leaving a function by a `?`.

use crate::traps::*;
use plausible::{Arbitrary, Tree, check};

#[test]
fn a_failure_that_gives_no_value_needs_no_type() {
    struct Refusal(u32);
    impl From<u32> for Refusal {
        fn from(x: u32) -> Refusal {
            Refusal(x)
        }
    }
    fn admitted(x: u32) -> Result<u32, Refusal> {
        if hit(x) {
            Err(x)?;
        }
        Ok(x)
    }
    is_false(|| admitted(NEEDLE).is_ok());
    is_refuted(&check!(for x in L[u32], admitted(x).is_ok()));
    is_proven(&check!(for x in L[u32], admitted(x).unwrap_or_else(|refusal| refusal.0) == x));
}

#[test]
fn a_sum_that_gives_up_at_an_overflow() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Post(u8, Vec<Post>);
    fn checked(post: &Post) -> Option<usize> {
        let mut total = 1usize;
        for reply in &post.1 {
            total = total.checked_add(checked(reply)?)?;
        }
        Some(total)
    }
    is_proven(&check!(for post in L[Post, depth <= 4], checked(post) != Some(0)));
    is_proven(&check!(for post in L[Post, depth <= 4], checked(post).is_none_or(|n| n >= 1)));
}
