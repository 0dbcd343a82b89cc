//! Invariants of machines, for every sequence of steps.

use plausible::{Report, Verdict, check};

struct Stack {
    items: Vec<u32>,
    len: usize,
    room: usize,
}

#[plausible::machine]
impl Stack {
    #[start]
    fn with_room(#[within(1..=8)] room: usize) -> Self {
        Stack { items: Vec::new(), len: 0, room }
    }

    #[step(weight = 2, when = self.len < self.room)]
    fn push(&mut self, item: u32) {
        self.items.push(item);
        self.len += 1;
    }

    #[step]
    fn pop(&mut self) -> Option<u32> {
        let item = self.items.pop()?;
        self.len -= 1;
        Some(item)
    }

    #[step]
    fn set(&mut self, #[within(0..self.items.len())] at: usize, item: u32) {
        self.items[at] = item;
    }

    #[step]
    fn cleared(self) -> Self {
        Stack::with_room(self.room)
    }
}

#[derive(Default)]
struct Sorted<T>(Vec<T>);

#[plausible::machine]
impl Sorted<u32> {
    #[start]
    fn starting_at(first: u32) -> Option<Self> {
        (first > 0).then(|| Sorted(vec![first]))
    }

    #[step]
    fn append(&mut self, item: u32) {
        if self.0.iter().all(|&earlier| earlier <= item) {
            self.0.push(item);
        }
    }
}

/// Its counter passes the limit only after more steps than any test takes.
struct Counter(u64);

#[plausible::machine]
impl Counter {
    #[start]
    fn new() -> Self {
        Counter(0)
    }

    #[step]
    fn count(&mut self, #[within(0..=1_000)] by: u64) {
        self.0 += by;
    }
}

/// Only one argument in four thousand million breaks it.
struct Lock(bool);

#[plausible::machine]
impl Lock {
    #[start]
    fn new(code: u32) -> Self {
        Lock(code as u64 * 3 == 22_020_099)
    }

    #[step]
    fn close(&mut self) {
        self.0 = false;
    }
}

proven! {
    a_cached_length_is_kept: check!(for s in L[reachable(Stack), len <= 40], s.len == s.items.len());
    a_condition_is_assumed: check!(for s in L[reachable(Stack)], s.len == s.items.len() && s.len <= s.room);
    a_start_may_refuse: check!(for s in L[reachable(Sorted<u32>)], s.0.first().is_some_and(|&first| first > 0));
    another_variable_is_held_fixed: check!(for s in L[reachable(Sorted<u32>)], for x in L[u32], x > 0 || s.0.first().is_some_and(|&first| first > x));
}

fn assert_unproven(report: &Report, reason: &str) {
    assert_ne!(report.verdict(), Verdict::Proven, "{report}");
    assert!(report.declined().is_some_and(|why| why.contains(reason)), "{report}");
}

#[test]
fn a_claim_that_a_step_does_not_keep_is_not_proven() {
    let report = check!(for s in L[reachable(Counter)], s.0 < 1 << 40);
    assert_unproven(&report, "as an invariant of any state");
}

#[test]
fn a_claim_that_a_start_breaks_is_not_proven() {
    assert_unproven(&check!(for s in L[reachable(Lock)], !s.0), "new.code = 7340033");
}

#[test]
fn a_step_that_may_overflow_is_named() {
    assert_unproven(&check!(for s in L[reachable(Counter)], s.0 / 2 <= s.0), "`self.0 += by`");
}

/// The mark is on the `set` that is not compiled, and the other is what runs.
struct Switched(u32);

#[plausible::machine]
impl Switched {
    #[start]
    fn new() -> Self {
        Switched(0)
    }

    #[cfg(not(test))]
    #[step]
    fn set(&mut self, _to: u32) {}

    #[cfg(test)]
    fn set(&mut self, to: u32) {
        self.0 = u32::from(to as u64 * 3 == 22_020_099);
    }
}

trait Reset {
    fn reset(&self, code: u32) {
        assert!(code as u64 * 3 != 22_020_099);
    }
}

struct Hidden(u32);

impl Reset for Hidden {}

#[plausible::machine]
impl Hidden {
    #[start]
    fn new() -> Self {
        Hidden(0)
    }

    #[step]
    #[allow(dead_code)]
    fn reset(&mut self, _code: u32) {
        self.0 = 0;
    }
}

/// Its steps have the names of methods of traits that it does not have.
struct Bounded<T>(Vec<T>, u32);

trait Small {}

impl Small for u8 {}

#[plausible::machine]
impl<T: Small> Bounded<T> {
    #[start]
    fn empty() -> Self {
        Bounded(Vec::new(), 0)
    }

    #[step]
    fn take(&mut self, #[within(len <= 3)] _items: Vec<u8>) {}

    #[step]
    fn last(&mut self, #[within(L[Vec<Vec<u8>>, len > 1])] _items: Vec<Vec<u8>>) {}

    #[step]
    fn next(&mut self) {
        self.0.pop();
    }
}

struct Large;

#[plausible::machine]
impl Bounded<Large> {
    #[start]
    fn coded(code: u32) -> Self {
        Bounded(Vec::new(), u32::from(code as u64 * 3 == 22_020_099))
    }
}

struct Shifted(u32);

#[plausible::machine]
impl Shifted {
    #[start]
    fn new(bits: u32, #[within(len <= 9 >> bits)] _items: Vec<u8>) -> Self {
        Shifted(bits / 2)
    }
}

proven! {
    the_block_whose_bounds_are_met: check!(for s in L[reachable(Bounded<u8>)], s.1 == 0);
}

not_proven! {
    the_block_whose_bounds_are_not_met: check!(for s in L[reachable(Bounded<Large>)], s.1 == 0) => "coded.code = 7340033";
    a_step_that_is_not_compiled: check!(for s in L[reachable(Switched)], s.0 == 0) => "a `cfg` removes";
    a_step_that_a_trait_hides: check!(for s in L[reachable(Hidden)], s.0 == 0) => "a trait's method hides";
    a_bound_that_computes: check!(for s in L[reachable(Shifted)], s.0 < u32::MAX) => "nor a plain language";
    a_variable_that_prefixes_share: check!(let mut runs = 0, for s in L[reachable(Lock)], { runs += 1; s.0 || runs == 1 }) => "before a machine";
}
