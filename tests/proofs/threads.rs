//! A tree with a list of children.

use crate::Want;
use plausible::{Arbitrary, Tree, check, nodes};
use std::collections::HashSet;

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
pub struct Comment {
    pub author: String,
    pub body: String,
    pub replies: Vec<Comment>,
}

/// How many comments the thread holds, this one included.
pub fn thread_size(c: &Comment) -> usize {
    1 + c.replies.iter().map(thread_size).sum::<usize>()
}

/// How many replies sit under this comment, at any depth.
pub fn replies_below(c: &Comment) -> usize {
    c.replies.len() + c.replies.iter().map(replies_below).sum::<usize>()
}

/// How many levels the thread has, this comment's included.
pub fn thread_depth(c: &Comment) -> usize {
    1 + c.replies.iter().map(thread_depth).max().unwrap_or(0)
}

#[rustfmt::skip]
#[test]
fn basic_thread_is_never_empty() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], thread_size(c) >= 1));
}

#[rustfmt::skip]
#[test]
fn basic_replies_are_size_minus_one() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], replies_below(c) == thread_size(c) - 1));
}

#[rustfmt::skip]
#[test]
fn basic_thread_has_two_comments() {
    crate::expect(Want::Falsified, check!(for c in L[Comment, depth <= 20], thread_size(c) >= 2));
}

#[rustfmt::skip]
#[test]
fn beyond_size_is_at_least_depth() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], thread_size(c) >= thread_depth(c)));
}

#[rustfmt::skip]
#[test]
fn basic_depth_is_positive() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], thread_depth(c) > 0));
}

fn size_by_fold(c: &Comment) -> usize {
    c.replies.iter().fold(1, |n, r| n + size_by_fold(r))
}

fn size_by_loop(c: &Comment) -> usize {
    let mut n = 1;
    for r in &c.replies {
        n += size_by_loop(r);
    }
    n
}

fn levels(c: &Comment) -> usize {
    c.replies.iter().map(levels).max().map_or(1, |d| d + 1)
}

fn shortest_branch(c: &Comment) -> usize {
    1 + c.replies.iter().map(shortest_branch).min().unwrap_or(0)
}

fn unanswered(c: &Comment) -> usize {
    if c.replies.is_empty() { 1 } else { c.replies.iter().map(unanswered).sum() }
}

/// An opening and a closing tag for each comment.
fn html_tags(c: &Comment) -> usize {
    let own = 2;
    let nested: usize = c.replies.iter().map(html_tags).sum();
    own + nested
}

impl Comment {
    fn total(&self) -> usize {
        1 + self.replies.iter().map(Self::total).sum::<usize>()
    }

    fn descendants(&self) -> usize {
        self.replies.iter().map(|r| r.descendants() + 1).sum()
    }
}

#[rustfmt::skip]
#[test]
fn basic_fold_counts_like_sum() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], size_by_fold(c) == thread_size(c)));
}

#[rustfmt::skip]
#[test]
fn basic_loop_counts_like_sum() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], size_by_loop(c) == replies_below(c) + 1));
}

#[rustfmt::skip]
#[test]
fn basic_map_or_agrees_with_unwrap_or() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], levels(c) == thread_depth(c)));
}

#[rustfmt::skip]
#[test]
fn basic_shortest_branch_is_positive() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], shortest_branch(c) >= 1));
}

#[rustfmt::skip]
#[test]
fn basic_unanswered_within_size() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], unanswered(c) <= thread_size(c)));
}

#[rustfmt::skip]
#[test]
fn basic_two_tags_per_comment() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], let n = thread_size(c), html_tags(c) == 2 * n));
}

#[rustfmt::skip]
#[test]
fn basic_methods_differ_by_one() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], c.total() == c.descendants() + 1));
}

#[rustfmt::skip]
#[test]
fn beyond_shortest_branch_within_depth() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], shortest_branch(c) <= thread_depth(c)));
}

#[rustfmt::skip]
#[test]
fn beyond_depth_within_language_bound() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], thread_depth(c) <= 20));
}

#[rustfmt::skip]
#[test]
fn beyond_size_is_the_node_count() {
    crate::expect(Want::Proven, check!(for c in L[Comment, nodes in [1, 200], width <= 20], thread_size(c) == nodes(c)));
}

#[rustfmt::skip]
#[test]
fn beyond_answered_thread_has_two() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], assuming !c.replies.is_empty(), thread_size(c) >= 2));
}

fn count_onto(c: &Comment, seen: usize) -> usize {
    c.replies.iter().fold(seen + 1, |n, r| count_onto(r, n))
}

fn deepest_from(c: &Comment, level: usize) -> usize {
    let mut deepest = level;
    for r in &c.replies {
        deepest = deepest.max(deepest_from(r, level + 1));
    }
    deepest
}

fn on_odd_levels(c: &Comment) -> usize {
    1 + c.replies.iter().map(on_even_levels).sum::<usize>()
}

fn on_even_levels(c: &Comment) -> usize {
    c.replies.iter().map(on_odd_levels).sum()
}

fn page_size(page: &[Comment]) -> usize {
    page.iter().map(entry_size).sum()
}

fn entry_size(c: &Comment) -> usize {
    1 + page_size(&c.replies)
}

fn without_blank_replies(c: &Comment) -> Comment {
    Comment {
        author: c.author.clone(),
        body: c.body.clone(),
        replies: c
            .replies
            .iter()
            .filter(|r| !r.body.is_empty())
            .map(without_blank_replies)
            .collect(),
    }
}

#[rustfmt::skip]
#[test]
fn beyond_accumulator_counts_from_any_start() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], for start in 0..=1000usize, count_onto(c, start) == start + thread_size(c)));
}

#[rustfmt::skip]
#[test]
fn beyond_level_passed_down_finds_depth() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], deepest_from(c, 1) == thread_depth(c)));
}

#[rustfmt::skip]
#[test]
fn beyond_odd_and_even_levels_add_up() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], on_odd_levels(c) + on_even_levels(c) == thread_size(c)));
}

#[rustfmt::skip]
#[test]
fn beyond_recursion_through_a_slice() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], page_size(&c.replies) == replies_below(c)));
}

#[rustfmt::skip]
#[test]
fn beyond_pruning_never_grows() {
    crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], thread_size(&without_blank_replies(c)) <= thread_size(c)));
}

fn padded_depth(c: &Comment) -> usize {
    1 + c.replies.iter().map(padded_depth).max().unwrap_or(1)
}

fn most_replies(c: &Comment) -> usize {
    c.replies.iter().map(most_replies).fold(c.replies.len(), usize::max)
}

fn size_after_first(c: &Comment) -> usize {
    1 + c.replies.iter().skip(1).map(size_after_first).sum::<usize>()
}

fn size_of_first_page(c: &Comment) -> usize {
    1 + c.replies.iter().take(5_000).map(size_of_first_page).sum::<usize>()
}

fn size_unless_flooded(c: &Comment) -> usize {
    if c.replies.len() > 5_000 {
        return 0;
    }
    1 + c.replies.iter().map(size_unless_flooded).sum::<usize>()
}

/// Hands `seen` to every reply, so it is counted once for each comment.
fn recount_onto(c: &Comment, seen: usize) -> usize {
    seen + 1 + c.replies.iter().map(|r| recount_onto(r, seen)).sum::<usize>()
}

#[rustfmt::skip]
#[test]
fn trap_subtraction_underflows() {
    crate::expect(Want::Falsified, check!(for c in L[Comment, depth <= 20], thread_size(c) - 2 < thread_size(c)));
}

// Fails on a comment with 65,535 replies.
#[rustfmt::skip]
#[test]
fn trap_cast_truncates() {
    crate::expect(Want::NeverProven, check!(for c in L[Comment, depth <= 20], thread_size(c) as u16 >= 1));
}

#[rustfmt::skip]
#[test]
fn trap_maxima_with_different_defaults() {
    crate::expect(Want::Falsified, check!(for c in L[Comment, depth <= 20], padded_depth(c) == thread_depth(c)));
}

#[rustfmt::skip]
#[test]
fn trap_true_only_to_depth_twelve() {
    crate::expect(Want::Falsified, check!(for c in L[Comment, depth <= 20], thread_depth(c) <= 12));
}

// Fails on a comment with 41 replies.
#[rustfmt::skip]
#[test]
fn trap_true_only_to_width_forty() {
    crate::expect(Want::NeverProven, check!(for c in L[Comment, depth <= 20], most_replies(c) <= 40));
}

#[rustfmt::skip]
#[test]
fn trap_skip_drops_a_reply() {
    crate::expect(Want::Falsified, check!(for c in L[Comment, depth <= 20], size_after_first(c) == thread_size(c)));
}

// Fails on a comment with 5,001 replies.
#[rustfmt::skip]
#[test]
fn trap_take_drops_late_replies() {
    crate::expect(Want::NeverProven, check!(for c in L[Comment, depth <= 20], size_of_first_page(c) == thread_size(c)));
}

// Fails on a comment with 5,001 replies.
#[rustfmt::skip]
#[test]
fn trap_early_return() {
    crate::expect(Want::NeverProven, check!(for c in L[Comment, depth <= 20], size_unless_flooded(c) >= 1));
}

#[rustfmt::skip]
#[test]
fn trap_accumulator_counted_twice() {
    crate::expect(Want::Falsified, check!(for c in L[Comment, depth <= 20, nodes <= 200], for start in 0..=1000usize, recount_onto(c, start) == start + thread_size(c)));
}

fn size_by_worklist(c: &Comment) -> usize {
    let mut pending = vec![c];
    let mut n = 0;
    while let Some(next) = pending.pop() {
        n += 1;
        pending.extend(&next.replies);
    }
    n
}

fn authors(c: &Comment) -> HashSet<&str> {
    let mut names: HashSet<&str> = c.replies.iter().flat_map(authors).collect();
    names.insert(&c.author);
    names
}

#[rustfmt::skip]
#[test]
fn open_worklist_counts_like_recursion() {
    crate::expect(Want::Passes, check!(for c in L[Comment, depth <= 20], size_by_worklist(c) == thread_size(c)));
}

#[rustfmt::skip]
#[test]
fn open_distinct_authors_within_size() {
    crate::expect(Want::Passes, check!(for c in L[Comment, depth <= 20], authors(c).len() <= thread_size(c)));
}
