//! Maps on words, compositions, set partitions, paths and binary trees.

use crate::{BinaryTree, Composition, DyckPath, IntegerPartition, Law, Map, SetPartition, Word};

/// The least of a word's rotations, which stands for its necklace. Idempotent.
pub fn least_rotation() -> Map<Word, Word> {
    Map::new("least rotation", |word: &Word| Word(rotated_to_least(word))).idempotent()
}

/// Two candidate starts race. The loser of a comparison rules out every start that it has passed.
pub(crate) fn rotated_to_least(letters: &[usize]) -> Vec<usize> {
    let length = letters.len();
    let (mut best, mut rival, mut matched) = (0, 1, 0);
    while rival < length && matched < length {
        let (ours, theirs) =
            (letters[(best + matched) % length], letters[(rival + matched) % length]);
        if ours == theirs {
            matched += 1;
        } else if ours < theirs {
            (rival, matched) = (rival + matched + 1, 0);
        } else {
            best = rival.max(best + matched + 1);
            (rival, matched) = (best + 1, 0);
        }
    }
    [&letters[best..], &letters[..best]].concat()
}

pub(crate) fn word_laws() -> Vec<Law<Word>> {
    let reverse = Map::new("reverse", |word: &Word| Word(word.iter().rev().copied().collect()));
    [least_rotation().laws(), reverse.involution().laws()].concat()
}

pub(crate) fn composition_laws() -> Vec<Law<Composition>> {
    let reverse = Map::new("reverse", |parts: &Composition| {
        Composition(parts.iter().rev().copied().collect())
    });
    // Cuts wherever there was no cut.
    let complement = Map::new("complement", |parts: &Composition| {
        let mut others = Vec::new();
        for &part in parts.iter() {
            let joined = others.pop().unwrap_or(0) + 1;
            others.push(joined);
            others.extend(std::iter::repeat_n(1, part - 1));
        }
        Composition(others)
    });
    [reverse.involution().laws(), complement.involution().laws()].concat()
}

pub(crate) fn set_partition_laws() -> Vec<Law<SetPartition>> {
    let complement = Map::new("complement", |blocks: &SetPartition| {
        let past = 1 + blocks.iter().map(Vec::len).sum::<usize>();
        let mirror = |block: &Vec<usize>| block.iter().rev().map(|member| past - member).collect();
        let mut mirrored: Vec<Vec<usize>> = blocks.iter().map(mirror).collect();
        mirrored.sort();
        SetPartition(mirrored)
    });
    let sizes = Map::new("block sizes", |blocks: &SetPartition| {
        let mut sizes: Vec<usize> = blocks.iter().map(Vec::len).collect();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        IntegerPartition(sizes)
    });
    [complement.involution().laws(), sizes.laws()].concat()
}

pub(crate) fn dyck_path_laws() -> Vec<Law<DyckPath>> {
    let reverse = |path: &DyckPath| DyckPath(path.iter().rev().map(|step| 1 - step).collect());
    Map::new("reverse", reverse).involution().laws()
}

pub(crate) fn binary_tree_laws() -> Vec<Law<BinaryTree>> {
    let rotate_left = Map::partial("left rotation", |tree: &BinaryTree| {
        let (left, right) = tree.children()?;
        let (middle, right) = right.children()?;
        Some(BinaryTree::node(&BinaryTree::node(&left, &middle), &right))
    });
    let rotate_right = Map::partial("right rotation", |tree: &BinaryTree| {
        let (left, right) = tree.children()?;
        let (left, middle) = left.children()?;
        Some(BinaryTree::node(&left, &BinaryTree::node(&middle, &right)))
    });
    rotate_right.inverse(&rotate_left).laws()
}
