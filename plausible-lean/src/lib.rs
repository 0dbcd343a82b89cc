//! Collecting and sorting that are cheap to compile, for [plausible](https://docs.rs/plausible).
//! Depend on that crate instead: this one has no stable interface of its own.
//!
//! `std` compiles a dozen functions for each iterator that is collected, and a whole sorting
//! algorithm for each key. Every user pays for those in a clean build.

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

    /// Sorts by a comparison.
    fn arrange_by(&mut self, compare: &dyn Fn(&T, &T) -> Ordering);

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
        permute(self, sorted_positions(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
    }

    fn arrange_by(&mut self, compare: &dyn Fn(&T, &T) -> Ordering) {
        let sources = sorted_positions(self.len(), &|a, b| compare(&self[a], &self[b]));
        permute(self, sources);
    }
}

fn sorted_positions(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions = (0..length).collect_vec();
    positions.sort_by(|&a, &b| compare(a, b));
    positions
}

/// Puts at each position the item that was at its source.
fn permute<T>(items: &mut [T], mut sources: Vec<usize>) {
    // Each cycle is walked once, and marked as done on the way.
    for start in 0..items.len() {
        let mut at = start;
        while sources[at] != start {
            let source = std::mem::replace(&mut sources[at], at);
            if source == at {
                break;
            }
            items.swap(at, source);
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
                let (mut compared, mut expected) = (ours.clone(), ours.clone());
                compared.arrange_by(&|a, b| a.0.cmp(&b.0));
                ours.arrange_by_key(|&(key, _)| key);
                expected.sort_by_key(|&(key, _)| key);
                assert_eq!([&ours, &compared], [&expected; 2]);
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
