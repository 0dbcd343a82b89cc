//! `#[property]` on ordinary functions. One that fails is in `tests/packages/`.

use crate::options::block_on;
use crate::support::*;
use plausible::{depth, property};

#[property(seed = 1)]
fn size_covers_depth(#[within(depth <= 20)] c: &Comment) {
    assert!(thread_size(c) >= thread_depth(c));
}

#[property(seed = 1)]
fn slices_and_strings_are_borrowed(
    #[within(len <= 3)] text: &str,
    #[within(len >= 1)] bytes: &[u8],
) {
    assert!(text.chars().count() <= 3 && !bytes.is_empty());
}

#[property(seed = 1, cases = 100)]
fn parameters_may_be_owned_and_depend_on_earlier_ones(
    #[within(1..5)] levels: usize,
    #[within(depth == levels)] mut c: Comment,
) -> bool {
    c.replies.push(chain(levels));
    depth(&c) == levels + 1
}

#[property(seed = 1)]
fn a_parameter_may_be_a_pattern((a, b): (u8, u8)) -> Result<(), std::num::ParseIntError> {
    assert_eq!(format!("{a}{b:03}").parse::<u32>()?, u32::from(a) * 1000 + u32::from(b));
    Ok(())
}

#[property(seed = 1, examples = [vec![3, 1, 2]], label = v.len().min(2))]
fn an_owned_parameter_takes_examples_and_labels(mut v: Vec<u8>) {
    v.sort_unstable();
    assert!(v.is_sorted());
}

#[property(seed = 1, block_on = block_on)]
async fn a_property_may_be_async(n: u8) {
    assert_eq!(async { n }.await, n);
}
