//! Vectors with a structure in them.

use super::{Structure, has};
use plausible::check;

fn is_heap(heap: &[i32]) -> bool {
    (1..heap.len()).all(|at| heap[(at - 1) / 2] >= heap[at])
}

fn without(mut heap: Vec<i32>, mut at: usize) -> Vec<i32> {
    heap.swap_remove(at);
    while at > 0
        && at < heap.len()
        && heap[(at - 1) / 2] < heap[at]
        && !has("heap: a removal never sifts up")
    {
        heap.swap(at, (at - 1) / 2);
        at = (at - 1) / 2;
    }
    let end = heap.len().min(if has("heap: sifts through four levels") { 15 } else { usize::MAX });
    while let Some(child) = (2 * at + 1..end.min(2 * at + 3))
        .max_by_key(|&child| heap[child])
        .filter(|&child| heap[child] > heap[at])
    {
        heap.swap(at, child);
        at = child;
    }
    heap
}

/// Half-open, in order, and not touching.
fn is_range_set(ranges: &[(u32, u32)]) -> bool {
    ranges.iter().all(|(start, end)| start < end)
        && ranges.windows(2).all(|pair| pair[0].1 < pair[1].0)
}

fn with_range(ranges: &[(u32, u32)], (start, end): (u32, u32)) -> Vec<(u32, u32)> {
    let first = ranges.partition_point(|range| range.1 < start);
    let is_strict = has("ranges: a touching third is left") && first >= 2;
    let mut last = ranges.partition_point(|range| range.0 < end || (range.0 == end && !is_strict));
    if has("ranges: swallows at most four") {
        last = last.min(first + 4);
    }
    let merged = ranges[first..last]
        .iter()
        .fold((start, end), |all, range| (all.0.min(range.0), all.1.max(range.1)));
    [&ranges[..first], &[merged], &ranges[last..]].concat()
}

fn is_permutation(images: &[u8]) -> bool {
    (0..images.len()).all(|point| images.iter().any(|&image| usize::from(image) == point))
}

fn is_odd_by_cycles(images: &[u8]) -> bool {
    let (mut seen, mut swaps) = (vec![false; images.len()], 0);
    for start in 0..images.len() {
        let (mut at, mut length) = (start, 0usize);
        while !std::mem::replace(&mut seen[at], true) {
            (at, length) = (images[at].into(), length + 1);
        }
        swaps +=
            if has("permutation: long cycles count as seven") { length.min(7) } else { length }
                .saturating_sub(1);
    }
    swaps % 2 == 1
}

fn inversions(images: &[u8]) -> usize {
    (0..images.len())
        .map(|at| images[..at].iter().filter(|&&earlier| earlier > images[at]).count())
        .sum()
}

pub fn all() -> Vec<Structure> {
    vec![
        Structure {
            name: "array heap",
            bugs: &["heap: a removal never sifts up", "heap: sifts through four levels"],
            claim: |seed| check!(for h in L[Vec<i32>], assuming is_heap(h), for at in 0..h.len(), is_heap(&without(h.clone(), at)); seed = seed),
        },
        Structure {
            name: "range set",
            bugs: &["ranges: a touching third is left", "ranges: swallows at most four"],
            claim: |seed| {
                check!(for set in L[Vec<(u32, u32)>], for new in L[(u32, u32)], assuming is_range_set(set) && new.0 < new.1,
                    is_range_set(&with_range(set, *new)); seed = seed)
            },
        },
        Structure {
            name: "permutation",
            bugs: &["permutation: long cycles count as seven"],
            claim: |seed| check!(for p in L[Vec<u8>], assuming is_permutation(p), is_odd_by_cycles(p) == (inversions(p) % 2 == 1); seed = seed),
        },
    ]
}
