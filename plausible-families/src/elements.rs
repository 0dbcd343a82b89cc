//! The catalogue's types of element.
//!
//! Any list converts into one, well formed or not, so that `contains` can be asked about it.

use crate::{Carrier, Law, Random, maps};
use std::fmt;
use std::ops::Deref;

macro_rules! lists {
    ($($(#[$doc:meta])* $name:ident[$item:ty], $well_formed:expr, $laws:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) Vec<$item>);

        impl Deref for $name {
            type Target = [$item];

            fn deref(&self) -> &[$item] {
                &self.0
            }
        }

        impl<'a> IntoIterator for &'a $name {
            type Item = &'a $item;
            type IntoIter = std::slice::Iter<'a, $item>;

            fn into_iter(self) -> Self::IntoIter {
                self.0.iter()
            }
        }

        impl From<Vec<$item>> for $name {
            fn from(items: Vec<$item>) -> $name {
                $name(items)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl Carrier for $name {
            fn mutate(&self, random: &mut Random) -> $name {
                $name(self.0.mutate(random))
            }

            fn is_well_formed(&self) -> bool {
                let well_formed: fn(&[$item]) -> bool = $well_formed;
                well_formed(&self.0)
            }

            fn laws() -> Vec<Law<$name>> {
                $laws()
            }
        }
    )*};
}

lists! {
    /// The images of 1 to n, in order: `[2, 3, 1]`.
    Permutation[usize], |images| has_each_once(images.iter()), maps::permutation_laws;
    /// Positive numbers in ascending order: `[1, 4]`.
    Subset[usize], |members| ascends(members) && members.first() != Some(&0), Vec::new;
    /// Positive parts whose order matters: `[1, 3, 1]`.
    Composition[usize], |parts| !parts.contains(&0), maps::composition_laws;
    /// Positive parts, largest first: `[3, 1, 1]`.
    IntegerPartition[usize], is_partition, maps::partition_laws;
    /// Ascending blocks that cover 1 to n, in order of their least members: `[[1, 3], [2]]`.
    SetPartition[Vec<usize>], is_set_partition, maps::set_partition_laws;
    /// Steps up (1) and down (0) that end at the start and never go below it: `[1, 1, 0, 0]`.
    DyckPath[u8], is_dyck_path, maps::dyck_path_laws;
    /// Rows that hold 1 to n, ascending along rows and down columns: `[[1, 3], [2]]`.
    StandardTableau[Vec<usize>], is_standard_tableau, maps::tableau_laws;
    /// A rectangle of heights that never rise along a row or down a column: `[[2, 1], [1, 0]]`.
    PlanePartition[Vec<usize>], is_plane_partition, maps::plane_partition_laws;
    /// Letters numbered from 0: `[0, 0, 1]`.
    Word[usize], |_| true, maps::word_laws;
}

fn ascends(numbers: &[usize]) -> bool {
    numbers.is_sorted_by(|a, b| a < b)
}

fn never_rises(numbers: &[usize]) -> bool {
    numbers.is_sorted_by(|a, b| a >= b)
}

fn has_each_once<'a>(mut numbers: impl Iterator<Item = &'a usize> + Clone) -> bool {
    let mut seen = vec![false; numbers.clone().count()];
    numbers.all(|number| {
        seen.get_mut(number.wrapping_sub(1)).is_some_and(|seen| !std::mem::replace(seen, true))
    })
}

fn is_partition(parts: &[usize]) -> bool {
    never_rises(parts) && parts.last() != Some(&0)
}

fn is_set_partition(blocks: &[Vec<usize>]) -> bool {
    blocks.iter().all(|block| !block.is_empty() && ascends(block))
        && blocks.is_sorted_by_key(|block| block[0])
        && has_each_once(blocks.iter().flatten())
}

fn is_dyck_path(steps: &[u8]) -> bool {
    let step = |height: usize, step: &u8| match step {
        0 => height.checked_sub(1),
        1 => Some(height + 1),
        _ => None,
    };
    steps.iter().try_fold(0, step) == Some(0)
}

fn is_standard_tableau(rows: &[Vec<usize>]) -> bool {
    rows.iter().all(|row| !row.is_empty() && ascends(row))
        && rows.is_sorted_by(|upper, lower| {
            upper.len() >= lower.len() && upper.iter().zip(lower).all(|(a, b)| a < b)
        })
        && has_each_once(rows.iter().flatten())
}

fn is_plane_partition(rows: &[Vec<usize>]) -> bool {
    rows.iter().all(|row| never_rises(row))
        && rows.is_sorted_by(|upper, lower| {
            upper.len() == lower.len() && upper.iter().zip(lower).all(|(a, b)| a >= b)
        })
}

/// The cells of one partition that are not in another. It prints as `[[3, 2], [1]]`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SkewPartition {
    /// The partition that holds the cells.
    pub outer: IntegerPartition,
    /// The partition that is cut from its corner.
    pub inner: IntegerPartition,
}

impl SkewPartition {
    /// Where each row starts and ends, from the top.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (usize, usize)> {
        self.inner.iter().copied().chain(std::iter::repeat(0)).zip(self.outer.iter().copied())
    }
}

impl fmt::Debug for SkewPartition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        [&self.outer, &self.inner].fmt(f)
    }
}

impl Carrier for SkewPartition {
    fn mutate(&self, random: &mut Random) -> SkewPartition {
        let (outer, inner) = (self.outer.clone(), self.inner.clone()).mutate(random);
        SkewPartition { outer, inner }
    }

    fn is_well_formed(&self) -> bool {
        is_partition(&self.outer)
            && is_partition(&self.inner)
            && self.inner.len() <= self.outer.len()
            && self.rows().all(|(start, end)| start <= end)
    }

    fn laws() -> Vec<Law<SkewPartition>> {
        maps::skew_partition_laws()
    }
}

/// A binary tree. It prints a node as `[left, right]` and the empty tree as `.`.
///
/// It is stored flat, so no operation on it recurses.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BinaryTree(
    /// 1 for a node and 0 for an empty tree, in preorder, without the last 0: a Dyck path.
    pub(crate) Vec<u8>,
);

impl BinaryTree {
    /// The tree with no node.
    pub fn empty() -> BinaryTree {
        BinaryTree::default()
    }

    /// A node with these subtrees.
    pub fn node(left: &BinaryTree, right: &BinaryTree) -> BinaryTree {
        BinaryTree([&[1][..], &left.0, &[0], &right.0].concat())
    }

    /// How many nodes it has.
    pub fn nodes(&self) -> usize {
        self.0.len() / 2
    }

    /// The left and right subtrees, unless it is empty.
    pub fn children(&self) -> Option<(BinaryTree, BinaryTree)> {
        let mut height = 0;
        let end = self.0.iter().position(|&step| {
            height += 2 * i64::from(step) - 1;
            height == 0
        })?;
        Some((BinaryTree(self.0[1..end].to_vec()), BinaryTree(self.0[end + 1..].to_vec())))
    }
}

impl fmt::Debug for BinaryTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // For each open node, whether its left subtree is finished.
        let mut open = Vec::new();
        for &step in self.0.iter().chain(&[0]) {
            if step == 1 {
                open.push(false);
                f.write_str("[")?;
                continue;
            }
            f.write_str(".")?;
            while open.pop_if(|left_done| *left_done).is_some() {
                f.write_str("]")?;
            }
            if let Some(left_done) = open.last_mut() {
                *left_done = true;
                f.write_str(", ")?;
            }
        }
        Ok(())
    }
}

impl Carrier for BinaryTree {
    /// Every value of this type is a tree, so a mutation adds a node or moves one.
    fn mutate(&self, random: &mut Random) -> BinaryTree {
        let mut steps = self.0.clone();
        let peak = steps.windows(2).position(|pair| pair == [1, 0]);
        if let Some(peak) = peak.filter(|_| random.below(2) == 0) {
            steps.drain(peak..peak + 2);
        }
        let place = random.below(steps.len() + 1);
        steps.splice(place..place, [1, 0]);
        BinaryTree(steps)
    }

    fn is_well_formed(&self) -> bool {
        is_dyck_path(&self.0)
    }

    fn laws() -> Vec<Law<BinaryTree>> {
        maps::binary_tree_laws()
    }
}
