use super::{assert_not_proven, assert_proven};
use plausible::{Arbitrary, Tree, check};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
struct Rose<T> {
    value: T,
    children: Vec<Rose<T>>,
}

impl<T> Rose<T> {
    fn map<U>(&self, f: &impl Fn(&T) -> U) -> Rose<U> {
        Rose { value: f(&self.value), children: self.children.iter().map(|c| c.map(f)).collect() }
    }

    fn fold<A>(&self, init: A, f: &impl Fn(A, &T) -> A) -> A {
        self.children.iter().fold(f(init, &self.value), |acc, c| c.fold(acc, f))
    }

    fn len(&self) -> usize {
        1 + self.children.iter().map(Self::len).sum::<usize>()
    }

    fn height(&self) -> usize {
        1 + self.children.iter().map(Self::height).max().unwrap_or(0)
    }

    fn preorder(&self) -> Vec<&T> {
        let (mut stack, mut values) = (vec![self], Vec::new());
        while let Some(node) = stack.pop() {
            values.push(&node.value);
            stack.extend(node.children.iter().rev());
        }
        values
    }
}

#[test]
fn map_keeps_the_length() {
    let report = check!(for t in L[Rose<i32>, nodes <= 40], t.map(&|n| *n > 0).len() == t.len());
    assert_proven(&report);
}

#[test]
fn fold_counts() {
    let report = check!(for t in L[Rose<i32>, nodes <= 40], t.fold(0, &|n, _| n + 1) == t.len());
    assert_proven(&report);
}

#[test]
fn height_is_at_most_length() {
    let report = check!(for t in L[Rose<i32>, nodes <= 40], t.height() <= t.len());
    assert_proven(&report);
}

#[test]
fn preorder_visits_all() {
    let report = check!(for t in L[Rose<i32>, nodes <= 40], t.preorder().len() == t.len());
    assert_proven(&report);
}

#[test]
fn trap_fold_counts_but_for_a_sentinel() {
    let report = check!(for t in L[Rose<i32>, nodes <= 40], t.fold(0, &|n, v| if *v == 987_654 { n } else { n + 1 }) == t.len());
    let t = Rose { value: 987_654, children: vec![] };
    assert_ne!(t.fold(0, &|n, v| if *v == 987_654 { n } else { n + 1 }), t.len());
    assert_not_proven(&report);
}
