//! A function that calls into another crate of the workspace, in edition 2021.

use threads::{thread_size, Comment};

/// ```
/// use moderation::to_review;
/// use threads::Comment;
///
/// fn direct(c: &Comment) -> usize {
///     c.replies.len()
/// }
///
/// plausible::prove!(for c in L[Comment, depth <= 20], to_review(c) >= direct(c));
/// ```
///
/// ```
/// let report = plausible::check!(for n in L[u32], if n >= 10 { std::process::abort() });
/// assert_eq!(report.witness(), Some("n = 10"));
/// ```
pub fn to_review(c: &Comment) -> usize {
    thread_size(c) - 1
}
