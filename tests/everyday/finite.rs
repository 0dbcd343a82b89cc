//! A finite space that is run in full is proven, and nothing else is proven that way.

use crate::support::*;
use plausible::space::{filter, from_fn, just, map, one_of, vec_of};
use plausible::{Arbitrary, Gen, Route, Sampleable, Tree, Verdict, check, language};
use std::borrow::Cow;
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::fmt::Debug;

/// How many distinct members were run, if the space was said to be exhausted.
fn exhausted<S: Sampleable<Value: Debug>>(space: S) -> Option<usize> {
    let mut seen = BTreeSet::new();
    let report = check!(for x in &space, { seen.insert(format!("{x:?}")); }; seed = 1);
    assert_eq!(report.verdict() == Verdict::Proven, report.route() == Route::Exhaustion);
    (report.verdict() == Verdict::Proven).then_some(seen.len())
}

#[test]
fn every_member_of_a_small_type_is_run() {
    #[derive(Debug, Arbitrary)]
    enum Setting {
        Off,
        Level(#[plausible(range = -2..3)] i64),
        Flags([bool; 3], #[plausible(len = 0..=2)] Vec<Option<bool>>),
    }
    assert_eq!(exhausted(language![Setting]), Some(1 + 5 + 8 * 13));
    assert_eq!(exhausted(language![(i8, Result<bool, ()>)]), Some(256 * 3));
    assert_eq!(exhausted(language![std::num::NonZeroI8]), Some(255));
    assert_eq!(exhausted(language![Vec<bool>, len in [2, 4]]), Some(4 + 8 + 16));
    assert_eq!(exhausted(language![BTreeSet<(bool, bool)>]), Some(16));
    assert_eq!(exhausted(language![BTreeMap<bool, bool>, len <= 2]), Some(9));
    assert_eq!(exhausted(language![BTreeSet<Option<bool>>, len == 2]), Some(3));
}

#[test]
fn every_member_of_a_small_range_or_combinator_is_run() {
    assert_eq!(exhausted(u128::MAX - 4..), Some(5));
    assert_eq!(exhausted(..i128::MIN + 3), Some(3));
    assert_eq!(exhausted('\u{d7fe}'..='\u{e001}'), Some(4));
    assert_eq!(exhausted(one_of((0..3, [10, 20], filter(30..40, |n| n % 2 == 0)))), Some(10));
    assert_eq!(exhausted(vec_of(map(0..3, |n| n * 2), 1..=2)), Some(12));
}

#[test]
fn every_small_tree_is_run() {
    #[derive(Debug, Arbitrary, Tree)]
    enum Backwards {
        Fork(Box<Self>, Box<Self>),
        Leaf(bool),
    }
    assert_eq!(exhausted(language![Binary, depth <= 4]), Some(26));
    assert_eq!(exhausted(language![Binary, nodes == 9]), Some(14));
    assert_eq!(exhausted(language![Backwards, depth <= 3]), Some(38));
    assert_eq!(exhausted(language![Rose, nodes <= 6]), Some(1 + 1 + 2 + 5 + 14 + 42));
    assert_eq!(exhausted(language![Rose, depth <= 3, width <= 2]), Some(13));
    assert_eq!(exhausted(language![Vec<Rose>, len <= 3, depth <= 2, width <= 1]), Some(15));
}

#[test]
fn an_infinite_or_vast_space_is_never_exhausted() {
    #[derive(Debug, Arbitrary)]
    enum Peano {
        Zero,
        Next(Box<Peano>),
    }
    #[derive(Debug, Arbitrary, Tree)]
    struct Padded(Vec<Option<Padded>>);
    assert_eq!(exhausted(language![Peano]), None);
    assert_eq!(exhausted(language![Vec<()>]), None);
    assert_eq!(exhausted(language![Rose, depth <= 2]), None);
    assert_eq!(exhausted(language![Padded, nodes <= 1]), None);
    assert_eq!(exhausted(language![Option<String>]), None);
    assert_eq!(exhausted(language![String, len <= 1]), None);
    assert_eq!(exhausted(language![Result<bool, f32>]), None);
    assert_eq!(exhausted(language![Result<bool, u64>]), None);
    assert_eq!(exhausted(0.0..=1.0), None);
}

#[test]
fn code_that_may_skip_values_is_never_exhausted() {
    #[derive(Debug)]
    struct Byte(#[allow(dead_code)] u8);
    impl Arbitrary for Byte {
        fn arbitrary(g: &mut Gen) -> Self {
            Byte(g.int(0..3))
        }
    }
    #[derive(Debug, Arbitrary)]
    struct Defaulted(bool, #[plausible(default)] u8);
    assert_eq!(exhausted(language![Option<Byte>]), None);
    assert_eq!(exhausted(language![Defaulted]), None);
    assert_eq!(exhausted(language![HashSet<bool>, len <= 2]), None);
    assert_eq!(exhausted((0..2, from_fn(Gen::bool))), None);
}

#[test]
fn dependent_spaces_are_exhausted_only_if_each_is_small() {
    // The prover does not read floats, so only exhaustion can settle this.
    let report = check!(for a in 0..10u32, for b in 0..a, assuming b != 1, f64::from(a ^ b) != 0.0);
    assert_eq!((report.route(), report.cases()), (Route::Exhaustion, 45 - 8));
    let report = check!(for a in 0..64u32, for b in 0..1u64 << a, b.count_ones() <= a; seed = 1);
    assert_ne!(report.route(), Route::Exhaustion);
}

#[test]
fn the_one_bad_member_of_a_finite_space_is_found() {
    has_witness(
        &check!(for n in 0..9_000u32, n.wrapping_mul(7_919) % 9_001 != 4_321; seed = 1),
        "n = 4979",
    );
}

#[test]
fn the_budget_decides_what_is_small() {
    has_verdict(
        &check!(for n in L[u16], n.reverse_bits().count_ones() == n.count_ones(); seed = 1),
        Verdict::Holds,
    );
    has_verdict(
        &check!(for n in L[u16], n.reverse_bits().count_ones() == n.count_ones(); budget = 65_536),
        Verdict::Proven,
    );
}

#[test]
fn a_type_with_a_state_that_is_never_drawn_is_never_exhausted() {
    assert_eq!(exhausted(language![Cow<'static, [bool]>, len <= 1]), None);
    assert_eq!(exhausted(language![Cow<'static, str>, len <= 0]), None);
    assert_eq!(exhausted(language![std::sync::Mutex<bool>]), None);
    assert_eq!(exhausted(language![std::sync::RwLock<bool>]), None);
    assert_eq!(exhausted(language![std::ops::RangeInclusive<bool>]), None);
    assert_eq!(exhausted(language![VecDeque<bool>, len <= 2]), None);
    assert_eq!(exhausted(language![VecDeque<bool>, len <= 1]), Some(3));
    assert_eq!(exhausted(language![std::ops::Range<bool>]), Some(4));
}

#[test]
fn a_language_that_cannot_be_drawn_is_not_taken_for_empty() {
    #[derive(Debug, Clone, Arbitrary)]
    struct Wrapper<T>(T);
    #[derive(Debug, Clone, Arbitrary)]
    struct Flat(Wrapper<bool>);
    assert_eq!(exhausted(one_of((language![Flat, depth <= 2], just(Flat(Wrapper(false)))))), None);
    let report = check!(for n in [1, 20_000_000], for v in L[Vec<bool>, len == n], v.len() == 1);
    has_verdict(&report, Verdict::Holds);
    let report = check!(for n in [1, 3], for v in L[BTreeSet<bool>, len == n], v.len() == 1);
    has_verdict(&report, Verdict::Proven);
}

#[test]
fn a_guard_that_remembers_the_count_proves_nothing() {
    let mut seen = BTreeSet::new();
    let report = check!(for x in 0..100u32, assuming x == 0 || seen.insert(x % 7), x != 3);
    assert_ne!(report.route(), Route::Exhaustion, "{report}");
}

#[test]
fn a_discard_that_was_caught_does_not_excuse_a_panic() {
    fn half(x: u8) -> u8 {
        plausible::assume!(x.is_multiple_of(2));
        x / 2
    }
    let report = check!(for x in 0..10u8, std::panic::catch_unwind(|| half(x)).expect("even") < 5);
    has_witness(&report, "x = 1");
    has_verdict(&check!(for x in 0..10u8, half(x) < 5), Verdict::Proven);
}

#[test]
fn a_space_that_respells_a_variable_sees_the_enclosing_one_and_proves_nothing() {
    let n = 1u8;
    let report = check!(for r#n in 0..5u8, for k in 0..=n, k <= 1);
    has_verdict(&report, Verdict::Holds);
    assert!(report.declined().is_some_and(|why| why.contains("spells `r#n`")), "{report}");
    has_witness(&check!(for r#n in 0..5u8, for k in 0..=r#n, k <= 1), "r#n = 2, k = 2");
    has_verdict(&check!(for r#n in 0..5u8, for k in 0..=r#n, k <= n), Verdict::Proven);
}

#[test]
fn a_space_depends_on_a_variable_that_it_formats() {
    let n = 1u8;
    let report = check!(for n in 0..99u8, for k in 0..=format!("{\x6e}").len(), k <= 1);
    has_witness(&report, "n = 10, k = 2");
    has_verdict(&check!(for k in 0..=n, k <= 1), Verdict::Proven);
}

#[derive(Debug)]
struct Log(Cell<u8>);

#[plausible::machine]
impl Log {
    #[start]
    fn new() -> Self {
        Log(Cell::new(0))
    }

    #[step]
    fn write(&mut self) {
        assert!(self.0.get() < 3, "the log is full");
        self.0.set(self.0.get() + 1);
    }
}

#[test]
fn each_state_is_run_as_no_predicate_has_left_it() {
    has_verdict(
        &check!(for log in L[reachable(Log), len <= 2], log.0.take() < 2),
        Verdict::Falsified,
    );
    has_verdict(&check!(for log in L[reachable(Log), len <= 2], log.0.take() < 3), Verdict::Proven);
}

#[test]
fn a_variable_that_one_prefix_changes_hides_no_failure() {
    let exhausted =
        check!(for c in L[Cell<bool>], for _log in L[reachable(Log), len <= 2], !c.take());
    has_verdict(&exhausted, Verdict::Falsified);
    let sampled = check!(for c in L[Cell<bool>], for _log in L[reachable(Log), len <= 2], !c.take(); budget = 1);
    has_verdict(&sampled, Verdict::Falsified);
}

#[test]
fn a_machine_that_panics_as_an_argument_fails_the_claim() {
    struct Archive(u8);
    #[plausible::machine]
    impl Archive {
        #[start]
        fn new() -> Self {
            Archive(0)
        }

        #[step]
        fn keep(&mut self, #[within(L[reachable(Log), len <= 4])] log: Log) {
            self.0 = log.0.get();
        }
    }
    has_verdict(
        &check!(for own in L[reachable(Archive), len <= 1], own.0 <= 3),
        Verdict::Falsified,
    );
}

#[test]
fn a_parameter_with_no_name_is_drawn_apart_from_the_others() {
    struct Same(bool);
    #[plausible::machine]
    impl Same {
        #[start]
        fn new((first,): (bool,), argument0: (bool,)) -> Self {
            Same(first == argument0.0)
        }
    }
    has_verdict(&check!(for same in L[reachable(Same), len <= 0], same.0), Verdict::Falsified);
}

#[cfg(feature = "families")]
#[test]
fn a_family_is_not_exhausted_past_the_reach_of_its_kernel() {
    use plausible::families::{Enumerated, Family, Param};
    let singletons = Enumerated::new(
        "Singletons",
        const { &[Param::axis("n", 0, 3)] },
        |_| 1,
        |q| q.params::<1>().into_iter(),
        |q, member: &u64| q.params() == [*member],
    );
    has_verdict(&check!(for n in (&singletons).up_to(9), n != 7), Verdict::Holds);
    has_verdict(&check!(for n in (&singletons).up_to(3), n != 7), Verdict::Proven);
}
