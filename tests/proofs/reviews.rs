//! A tree with numbers in its nodes.

use crate::Want;
use plausible::{Arbitrary, Tree, check};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
pub struct Review {
    #[plausible(range = 1..=5)]
    pub stars: u8,
    pub votes: u32,
    pub replies: Vec<Review>,
}

fn review_count(r: &Review) -> usize {
    1 + r.replies.iter().map(review_count).sum::<usize>()
}

fn total_stars(r: &Review) -> usize {
    r.stars as usize + r.replies.iter().map(total_stars).sum::<usize>()
}

fn stars_in_a_byte(r: &Review) -> u8 {
    r.stars + r.replies.iter().map(stars_in_a_byte).sum::<u8>()
}

fn all_rated(r: &Review) -> bool {
    r.stars >= 1 && r.stars <= 5 && r.replies.iter().all(all_rated)
}

fn total_votes(r: &Review) -> u64 {
    u64::from(r.votes) + r.replies.iter().map(total_votes).sum::<u64>()
}

#[rustfmt::skip]
#[test]
fn basic_field_enters_at_its_lower_bound() {
    crate::expect(Want::Proven, check!(for r in L[Review, depth <= 20, nodes <= 500], total_stars(r) >= 1));
}

#[rustfmt::skip]
#[test]
fn basic_stars_at_least_reviews() {
    crate::expect(Want::Proven, check!(for r in L[Review, depth <= 20, nodes <= 500], total_stars(r) >= review_count(r)));
}

#[rustfmt::skip]
#[test]
fn basic_votes_at_least_reviews() {
    crate::expect(Want::Falsified, check!(for r in L[Review, depth <= 20, nodes <= 500], total_votes(r) >= review_count(r) as u64));
}

#[rustfmt::skip]
#[test]
fn beyond_at_most_five_stars_each() {
    crate::expect(Want::Proven, check!(for r in L[Review, depth <= 20, nodes <= 500], total_stars(r) <= 5 * review_count(r)));
}

#[rustfmt::skip]
#[test]
fn beyond_all_within_field_range() {
    crate::expect(Want::Proven, check!(for r in L[Review, depth <= 20], all_rated(r)));
}

// 51 reviews of 5 stars make exactly 255.
#[rustfmt::skip]
#[test]
fn beyond_byte_sum_just_fits() {
    crate::expect(Want::Proven, check!(for r in L[Review, depth <= 20, nodes <= 51], stars_in_a_byte(r) >= r.stars));
}

// Overflows on 52 reviews of 5 stars.
#[rustfmt::skip]
#[test]
fn trap_byte_sum_just_overflows() {
    crate::expect(Want::NeverProven, check!(for r in L[Review, depth <= 20, nodes <= 52], stars_in_a_byte(r) >= r.stars));
}

fn votes_in_u32(r: &Review) -> u32 {
    r.votes + r.replies.iter().map(votes_in_u32).sum::<u32>()
}

fn capped_votes(r: &Review) -> u32 {
    r.replies.iter().fold(r.votes, |n, x| n.saturating_add(capped_votes(x)))
}

fn listed(r: &Review) -> usize {
    1 + r.replies.iter().filter(|x| x.votes != 3_141_592_653).map(listed).sum::<usize>()
}

fn open_ends(r: &Review) -> usize {
    if !r.replies.is_empty() {
        r.replies.iter().map(open_ends).sum()
    } else if r.votes == 2_718_281_828 {
        0
    } else {
        1
    }
}

fn mean_stars(r: &Review) -> f64 {
    total_stars(r) as f64 / review_count(r) as f64
}

#[rustfmt::skip]
#[test]
fn trap_u32_sum_overflows() {
    crate::expect(Want::Falsified, check!(for r in L[Review, depth <= 20, nodes <= 500], votes_in_u32(r) >= r.votes));
}

#[rustfmt::skip]
#[test]
fn trap_saturating_sum_is_not_a_sum() {
    crate::expect(Want::Falsified, check!(for r in L[Review, depth <= 20, nodes <= 500], u64::from(capped_votes(r)) == total_votes(r)));
}

// Fails when a reply has 3,141,592,653 votes.
#[rustfmt::skip]
#[test]
fn trap_filter_on_a_magic_constant() {
    crate::expect(Want::NeverProven, check!(for r in L[Review, depth <= 20], listed(r) == review_count(r)));
}

// Fails when the only reply is unanswered and has 2,718,281,828 votes.
#[rustfmt::skip]
#[test]
fn trap_lower_bound_is_not_inherited() {
    crate::expect(Want::NeverProven, check!(for r in L[Review, depth in [2, 20]], open_ends(r) >= 1));
}

#[rustfmt::skip]
#[test]
fn open_mean_rating_within_range() {
    crate::expect(Want::Passes, check!(for r in L[Review, depth <= 20, nodes <= 500], (1.0..=5.0).contains(&mean_stars(r))));
}
