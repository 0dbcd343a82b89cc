use super::{assert_not_proven, assert_proven};
use plausible::{Arbitrary, Tree, check};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Heap {
    Empty,
    Node { value: i32, left: Box<Heap>, right: Box<Heap> },
}

impl Heap {
    fn singleton(value: i32) -> Self {
        Heap::Node { value, left: Box::new(Heap::Empty), right: Box::new(Heap::Empty) }
    }

    fn rank(&self) -> usize {
        match self {
            Heap::Empty => 0,
            Heap::Node { right, .. } => 1 + right.rank(),
        }
    }

    fn len(&self) -> usize {
        match self {
            Heap::Empty => 0,
            Heap::Node { left, right, .. } => 1 + left.len() + right.len(),
        }
    }

    fn peek(&self) -> Option<i32> {
        match self {
            Heap::Empty => None,
            Heap::Node { value, .. } => Some(*value),
        }
    }

    fn join(value: i32, mut left: Heap, mut right: Heap) -> Heap {
        if left.rank() < right.rank() {
            std::mem::swap(&mut left, &mut right);
        }
        Heap::Node { value, left: Box::new(left), right: Box::new(right) }
    }

    fn merge(self, other: Heap) -> Heap {
        match (self, other) {
            (Heap::Empty, heap) | (heap, Heap::Empty) => heap,
            (
                Heap::Node { value: a, left: al, right: ar },
                Heap::Node { value: b, left: bl, right: br },
            ) => {
                if a <= b {
                    Heap::join(a, *al, ar.merge(Heap::Node { value: b, left: bl, right: br }))
                } else {
                    Heap::join(b, *bl, Heap::Node { value: a, left: al, right: ar }.merge(*br))
                }
            }
        }
    }

    fn push(&mut self, value: i32) {
        *self = std::mem::replace(self, Heap::Empty).merge(Heap::singleton(value));
    }

    fn is_ordered(&self) -> bool {
        match self {
            Heap::Empty => true,
            Heap::Node { value, left, right } => {
                left.peek().is_none_or(|v| v >= *value)
                    && right.peek().is_none_or(|v| v >= *value)
                    && left.is_ordered()
                    && right.is_ordered()
            }
        }
    }

    fn contains(&self, needle: i32) -> bool {
        match self {
            Heap::Empty => false,
            Heap::Node { value, left, right } => {
                *value == needle || left.contains(needle) || right.contains(needle)
            }
        }
    }
}

#[test]
fn merge_adds_lengths() {
    let report = check!(for a in L[Heap, nodes <= 31], for b in L[Heap, nodes <= 31], a.clone().merge(b.clone()).len() == a.len() + b.len());
    assert_proven(&report);
}

#[test]
fn push_keeps_heap_order() {
    let report = check!(for h in L[Heap, nodes <= 31], for v in L[i32], assuming h.is_ordered(), { let mut h = h.clone(); h.push(v); h.is_ordered() });
    assert_proven(&report);
}

#[test]
fn peek_is_the_minimum() {
    let report = check!(for h in L[Heap, nodes <= 31], for v in L[i32], assuming h.is_ordered(), !h.contains(v) || h.peek().is_some_and(|top| top <= v));
    assert_proven(&report);
}

#[test]
fn trap_no_heap_has_rank_37_and_top_4242() {
    let report = check!(for h in L[Heap, nodes <= 201], h.rank() <= h.len() && !(h.rank() == 37 && h.peek() == Some(4242)));
    let h = (0..37).fold(Heap::Empty, |rest, _| Heap::Node {
        value: 4242,
        left: Box::new(Heap::Empty),
        right: Box::new(rest),
    });
    assert!(h.rank() == 37 && h.peek() == Some(4242));
    assert_not_proven(&report);
}
