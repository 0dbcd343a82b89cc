//! Collecting and sorting that are cheap to compile.
//!
//! Every user builds this crate and the front end. `std` compiles a dozen functions for each
//! iterator that is collected, and a whole sorting algorithm for each key.

use std::cmp::Ordering;

/// `collect` for vectors, as one plain loop.
pub trait CollectVec: Iterator + Sized {
    /// Every item.
    fn collect_vec(self) -> Vec<Self::Item> {
        let mut all = Vec::new();
        for item in self {
            all.push(item);
        }
        all
    }

    /// Every item, or the first error.
    fn try_collect_vec<T, E>(self) -> Result<Vec<T>, E>
    where
        Self: Iterator<Item = Result<T, E>>,
    {
        let mut all = Vec::new();
        for item in self {
            all.push(item?);
        }
        Ok(all)
    }
}

impl<I: Iterator> CollectVec for I {}

/// Stable sorts that share one compiled algorithm.
pub trait Arrange<T> {
    /// Sorts by a key, which is computed once for each item.
    fn arrange_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    /// Sorts the items themselves.
    fn arrange(&mut self)
    where
        T: Ord + Copy,
    {
        self.arrange_by_key(|&item| item);
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys = self.iter().map(key).collect_vec();
        sort_by_position(keys.len(), &|a, b| keys[a].cmp(&keys[b]), &mut |a, b| self.swap(a, b));
    }
}

/// `compare` is given the positions that two items had at the start.
fn sort_by_position(
    length: usize,
    compare: &dyn Fn(usize, usize) -> Ordering,
    swap: &mut dyn FnMut(usize, usize),
) {
    let mut sources = (0..length).collect_vec();
    sources.sort_by(|&a, &b| compare(a, b));
    // Each cycle of the permutation is walked once, and marked as done on the way.
    for start in 0..length {
        let mut at = start;
        while sources[at] != start {
            let source = std::mem::replace(&mut sources[at], at);
            if source == at {
                break;
            }
            swap(at, source);
            at = source;
        }
        sources[at] = at;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arranging_agrees_with_the_stable_sort_on_every_short_list() {
        for length in 0..=6 {
            for digits in 0..4usize.pow(length) {
                let mut ours = (0..length).map(|at| (digits >> (2 * at) & 3, at)).collect_vec();
                let mut expected = ours.clone();
                ours.arrange_by_key(|&(key, _)| key);
                expected.sort_by_key(|&(key, _)| key);
                assert_eq!(ours, expected);
            }
        }
    }

    #[test]
    fn collecting_stops_at_the_first_error() {
        let mut items = [Ok(1), Err('a'), Ok(2), Err('b')].into_iter();
        assert_eq!(items.by_ref().try_collect_vec(), Err('a'));
        assert_eq!(items.next(), Some(Ok(2)));
    }
}
