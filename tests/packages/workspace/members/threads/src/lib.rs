//! Functions in a library, whose claims are elsewhere.

use plausible::{Arbitrary, Tree};

#[derive(Debug, Arbitrary, Tree)]
pub struct Comment {
    pub author: String,
    pub body: String,
    pub replies: Vec<Comment>,
}

/// ```
/// use threads::{Comment, thread_size};
///
/// plausible::prove!(for c in L[Comment, depth <= 20], thread_size(c) >= 1);
/// ```
///
/// ```
/// # use threads::{Comment, thread_size};
/// let report = plausible::check!(for c in L[Comment], thread_size(c) >= 1);
/// assert!(report.to_string().contains("stack overflow at depth"), "{report}");
/// ```
pub fn thread_size(c: &Comment) -> usize {
    1 + c.replies.iter().map(thread_size).sum::<usize>()
}

/// ```
/// use plausible::{Arbitrary, Tree, prove};
///
/// #[derive(Debug, Arbitrary, Tree)]
/// struct Local(Vec<Local>);
///
/// fn size(local: &Local) -> usize {
///     1 + local.0.iter().map(size).sum::<usize>()
/// }
///
/// prove!(for local in L[Local, depth <= 5], size(local) >= 1);
/// ```
pub fn thread_depth(c: &Comment) -> usize {
    1 + c.replies.iter().map(thread_depth).max().unwrap_or(0)
}

pub fn replies_below(c: &Comment) -> usize {
    c.replies.len() + c.replies.iter().map(replies_below).sum::<usize>()
}
