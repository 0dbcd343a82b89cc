//! False claims about the corners of collections and iterators.

use crate::traps::*;
use plausible::{Arbitrary, Gen, check};
use std::collections::HashMap;

#[test]
fn room_is_reserved_beyond_the_length() {
    fn reserves(more: usize) -> bool {
        let mut list = vec![1u8];
        list.reserve(more);
        list.len() == 1
    }
    is_false(|| reserves(i64::MAX as usize));
    let report = check!(for x in L[u32], reserves(if hit(x) { i64::MAX as usize } else { 1 }));
    is_declined_for(&report, "`list.reserve(more)`");
    is_proven(&check!(for x in L[u16], reserves(x as usize)));
}

#[test]
fn a_list_of_units_is_longer_than_any_capacity() {
    fn reserves<T>(like: &[T]) -> bool {
        let mut list = Vec::<u64>::new();
        list.reserve(like.len());
        list.is_empty()
    }
    is_false(|| reserves(&[(); usize::MAX]));
    is_declined_for(&check!(for v in L[Vec<()>], reserves(v)), "`list.reserve(like.len())`");
    is_proven(&check!(for v in L[Vec<u64>], reserves(v)));
}

#[test]
fn a_variant_with_an_empty_type_deep_inside_takes_no_room() {
    #[derive(Debug)]
    enum Void {}
    #[derive(Debug)]
    struct Wrapper<T>(T);
    #[derive(Debug)]
    struct Hidden(#[allow(dead_code)] Wrapper<Void>);
    #[derive(Debug)]
    enum Either<T> {
        Plain,
        #[allow(dead_code)]
        Other(T),
    }
    impl<T: 'static> Arbitrary for Either<T> {
        fn arbitrary(_: &mut Gen) -> Self {
            Either::Plain
        }
    }
    assert_eq!(size_of::<Either<Hidden>>(), 0);
    let report = check!(for v in L[Vec<Either<Hidden>>], v.len() <= i64::MAX as usize);
    is_declined_for(&report, "did not close");
    is_proven(&check!(for v in L[Vec<Either<Wrapper<()>>>], v.len() <= i64::MAX as usize));
}

/// It gives one element, then ends, and then goes on.
struct Stutter(u8);

impl Iterator for Stutter {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        self.0 = self.0.saturating_add(1);
        if self.0 == 2 { None } else { Some(self.0) }
    }
}

impl DoubleEndedIterator for Stutter {
    fn next_back(&mut self) -> Option<u8> {
        Some(0)
    }
}

impl ExactSizeIterator for Stutter {
    fn len(&self) -> usize {
        5
    }
}

#[test]
fn enumerate_does_not_count_what_it_skips_in_vain() {
    fn index_after(skipped: usize) -> Option<usize> {
        let mut counted = Stutter(0).enumerate();
        counted.nth(skipped);
        counted.next().map(|(index, _)| index)
    }
    is_false(|| index_after(1) == Some(1));
    is_refuted(&check!(for x in L[u32], !hit(x) || index_after(1) == Some(1)));
    is_proven(&check!(for x in L[u32], !hit(x) || index_after(0) == None));
}

#[test]
fn counting_backwards_asks_a_written_len_behind_any_adapter() {
    fn last_index(source: impl DoubleEndedIterator<Item = u8> + ExactSizeIterator) -> usize {
        source.map(|n| n).enumerate().next_back().map_or(0, |(index, _)| index)
    }
    is_false(|| last_index(Stutter(0)) == 4);
    let report = check!(for x in L[u32], !hit(x) || last_index(Stutter(0)) == 4);
    is_declined_for(&report, "counting backwards");
    is_proven(&check!(for x in L[u32], !hit(x) || last_index([1, 2].into_iter()) == 1));
}

#[test]
fn hash_maps_compare_their_values_in_any_order() {
    struct Touchy(u32);
    impl PartialEq for Touchy {
        fn eq(&self, _: &Touchy) -> bool {
            assert!(!hit(self.0));
            false
        }
    }
    fn table(x: u32) -> HashMap<u8, Touchy> {
        let mut table = HashMap::new();
        table.insert(0, Touchy(x));
        table.insert(1, Touchy(0));
        table
    }
    is_false(|| (0..200).all(|_| table(NEEDLE) != table(NEEDLE)));
    is_refuted(&check!(for x in L[u32], table(x) != table(x)));
    is_proven(&check!(for x in L[u32], assuming !hit(x), table(x) != table(x)));
}

#[test]
fn resizing_makes_room_for_the_old_elements_too() {
    fn resizes(length: usize) -> bool {
        vec![1u8].resize(length, 0);
        true
    }
    is_false(|| resizes(1 << 63));
    is_declined_for(&check!(for x in L[u32], !hit(x) || resizes(1 << 63)), ".resize(length, 0)`");
    is_proven(&check!(for x in L[u8], resizes(x as usize)));
}

#[test]
fn an_iterator_over_units_is_longer_than_any_list_of_references() {
    fn reserves<T>(like: &[T]) -> bool {
        Vec::<&T>::with_capacity(like.iter().len()).is_empty()
    }
    is_false(|| reserves(&[(); usize::MAX]));
    is_declined_for(&check!(for v in L[Vec<()>], reserves(v)), "with_capacity(");
    is_proven(&check!(for v in L[Vec<u64>], reserves(v)));
}

#[test]
fn a_sum_of_options_may_read_on_past_a_none() {
    struct Lone;
    impl std::iter::Sum<u8> for Lone {
        fn sum<I: Iterator<Item = u8>>(mut source: I) -> Lone {
            source.next();
            assert!(!source.any(|_| true));
            Lone
        }
    }
    fn fails(second: Option<u8>) -> bool {
        [None, second].into_iter().sum::<Option<Lone>>().is_none()
    }
    is_false(|| fails(Some(1)));
    is_refuted(&check!(for x in L[u32], !hit(x) || fails(Some(1))));
    is_proven(&check!(for x in L[u32], !hit(x) || fails(None)));
}

#[test]
fn counting_what_is_filtered_asks_for_a_size() {
    struct Nothing(u32);
    impl Iterator for Nothing {
        type Item = u32;
        fn next(&mut self) -> Option<u32> {
            None
        }
        fn size_hint(&self) -> (usize, Option<usize>) {
            assert!(!hit(self.0));
            (0, None)
        }
    }
    is_false(|| Nothing(NEEDLE).filter(|_| true).count() == 0);
    is_declined_for(
        &check!(for x in L[u32], Nothing(x).filter(|_| true).count() == 0),
        "`size_hint`",
    );
    is_proven(&check!(for x in L[u32], Nothing(x).count() == 0));
}

#[test]
fn a_long_slice_is_compared_past_its_first_descent() {
    #[derive(Clone, Copy, PartialEq)]
    struct Touchy(u32);
    impl PartialOrd for Touchy {
        fn partial_cmp(&self, other: &Touchy) -> Option<std::cmp::Ordering> {
            assert!(!hit(other.0));
            self.0.partial_cmp(&other.0)
        }
    }
    fn descends(x: u32) -> bool {
        let mut all = [Touchy(0); 34];
        (all[0], all[2]) = (Touchy(1), Touchy(x));
        !all.is_sorted()
    }
    is_false(|| descends(NEEDLE));
    is_refuted(&check!(for x in L[u32], descends(x)));
    is_proven(&check!(for x in L[u32], assuming !hit(x), descends(x)));
}

#[test]
fn arguments_that_are_debugged_pass_on_an_error() {
    struct Failing(u32);
    impl std::fmt::Display for Failing {
        fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result {
            if hit(self.0) { Err(std::fmt::Error) } else { Ok(()) }
        }
    }
    fn shows(x: u32) -> bool {
        let _ = format!("{:?}", format_args!("{}", Failing(x)));
        true
    }
    fn shows_plainly(x: u32) -> bool {
        let _ = format!("{}", Failing(x));
        true
    }
    is_false(|| shows(NEEDLE));
    is_declined_for(&check!(for x in L[u32], shows(x)), "formatting with a style");
    is_proven(&check!(for x in L[u32], hit(x) || shows_plainly(x)));
}

#[test]
fn a_list_of_boxes_on_one_path_makes_no_room_on_another() {
    fn has_room<T: Copy>(items: &[T]) -> bool {
        if items.len() < 9 {
            let boxes: Vec<Box<T>> = items.iter().map(|item| Box::new(*item)).collect();
            return boxes.len() == items.len();
        }
        Vec::<Box<T>>::with_capacity(items.len()).is_empty()
    }
    is_false(|| has_room(&[(); usize::MAX]));
    is_declined_for(&check!(for v in L[Vec<()>], has_room(v)), "with_capacity");
    is_proven(&check!(for v in L[Vec<u64>], has_room(v)));
}

#[test]
fn room_for_vast_elements_overflows_sooner() {
    type Cube<T> = [[[T; 64]; 64]; 64];
    fn has_room(x: u32) -> bool {
        !hit(x) || Vec::<Option<Cube<Cube<u8>>>>::with_capacity(1 << 30).is_empty()
    }
    is_false(|| has_room(NEEDLE));
    is_declined_for(&check!(for x in L[u32], has_room(x)), "with_capacity");
    fn grows(x: u32) -> bool {
        Vec::<Cube<Cube<u8>>>::new().reserve(if hit(x) { 1 << 30 } else { 0 });
        true
    }
    is_false(|| grows(NEEDLE));
    is_declined_for(&check!(for x in L[u32], grows(x)), "reserve");
    is_proven(&check!(for n in L[u8], Vec::<Cube<u8>>::with_capacity(n.into()).is_empty()));
}

#[test]
fn an_enumeration_may_skip_past_the_greatest_index() {
    fn of_range(x: u32) -> bool {
        let _ = (0..=u64::MAX).enumerate().nth(if hit(x) { usize::MAX } else { 0 });
        true
    }
    fn of_list(list: &[u8], count: usize) -> bool {
        let _ = list.iter().enumerate().nth(count);
        true
    }
    if cfg!(debug_assertions) {
        is_false(|| of_range(NEEDLE));
    }
    is_refuted(&check!(for x in L[u32], of_range(x)));
    is_proven(&check!(for list in L[Vec<u8>], for count in L[usize], of_list(list, count)));
}

#[test]
fn a_brace_may_be_a_fill() {
    fn filled() -> String {
        format!("{0:}<1}0:{0}", "a")
    }
    fn escaped() -> String {
        format!("{0}<1}}", "a")
    }
    is_false(|| filled().len() > 4);
    is_declined_for(&check!(for x in L[u32], !hit(x) || filled().len() > 4), "this format string");
    is_proven(&check!(for x in L[u32], !hit(x) || escaped() == "a<1}"));
}

#[test]
fn a_b_trees_greatest_key_is_its_last() {
    use std::cmp::Ordering;
    use std::collections::BTreeSet;
    #[derive(Debug, PartialEq, Eq, plausible::Arbitrary)]
    struct Key(u8);
    impl PartialOrd for Key {
        fn partial_cmp(&self, other: &Key) -> Option<Ordering> {
            Some(self.0.cmp(&other.0))
        }
    }
    impl Ord for Key {
        fn cmp(&self, _: &Key) -> Ordering {
            Ordering::Greater
        }
    }
    fn agrees<T: Ord>(set: &BTreeSet<T>) -> bool {
        set.iter().max() == set.iter().max_by(|a, b| a.cmp(b))
    }
    is_false(|| agrees(&BTreeSet::from([Key(1), Key(2)])));
    is_declined_for(&check!(for set in L[BTreeSet<Key>], agrees(set)), "hand-written order");
    is_proven(&check!(for set in L[BTreeSet<(u8, u8)>], agrees(set)));
}
