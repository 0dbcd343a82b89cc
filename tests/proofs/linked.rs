//! A binary tree as a struct with optional children.

use crate::Want;
use plausible::{Arbitrary, Tree, check, depth};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
pub struct Node {
    pub key: i32,
    pub left: Option<Box<Self>>,
    pub right: Option<Box<Self>>,
}

impl Node {
    fn size(&self) -> usize {
        let mut n = 1;
        if let Some(l) = &self.left {
            n += l.size();
        }
        if let Some(r) = &self.right {
            n += r.size();
        }
        n
    }

    fn height(&self) -> usize {
        let l = self.left.as_ref().map_or(0, |n| n.height());
        let r = self.right.as_deref().map(Self::height).unwrap_or(0);
        1 + std::cmp::max(l, r)
    }
}

#[rustfmt::skip]
#[test]
fn beyond_optional_children_height_is_depth() {
    crate::expect(Want::Proven, check!(for t in L[Node, depth <= 12], t.height() == depth(t)));
}

#[rustfmt::skip]
#[test]
fn beyond_lower_bound_holds_at_the_root() {
    crate::expect(Want::Proven, check!(for t in L[Node, depth in [4, 12]], t.size() >= 4));
}
