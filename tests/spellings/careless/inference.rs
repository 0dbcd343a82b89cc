//! A number gets a narrow type from somewhere that is easy to miss. As an `i32` it would not overflow.

use super::*;
use plausible::{Arbitrary, Tree};

fn show(n: u8) -> u8 {
    n
}

#[test]
fn the_turbofish_of_none() {
    fn fits(x: u32) -> bool {
        let mut total = None::<u8>;
        if hit(x) {
            total = Some(200);
        }
        total.unwrap_or(0) + 100 >= 100
    }
    is_false(|| fits(NEEDLE));
    is_declined_for(&check!(for x in L[u32], fits(x)), "`total.unwrap_or(0) + 100`");
    is_proven(&check!(for x in L[u32], assuming !hit(x), fits(x)));
}

#[test]
fn the_arguments_of_an_enum() {
    fn fits(x: u32) -> bool {
        let o = Option::<u8>::Some(if hit(x) { 200 } else { 0 });
        o.unwrap() + 100 >= 100
    }
    is_false(|| fits(NEEDLE));
    is_declined_for(&check!(for x in L[u32], fits(x)), "`o.unwrap() + 100`");
    is_proven(&check!(for x in L[u32], assuming !hit(x), fits(x)));
}

#[test]
fn the_arguments_of_a_variant() {
    enum Slot<T> {
        Full { n: T },
    }
    fn fits(x: u32) -> bool {
        let Slot::Full { n } = Slot::Full::<u8> { n: if hit(x) { 200 } else { 0 } };
        n + 100 >= 100
    }
    is_false(|| fits(NEEDLE));
    is_declined_for(&check!(for x in L[u32], fits(x)), "`n + 100`");
    is_proven(&check!(for x in L[u32], assuming !hit(x), fits(x)));
}

#[test]
fn a_default_type_parameter() {
    struct Counter<T = u8> {
        n: T,
    }
    fn fits(x: u32) -> bool {
        let mut c: Counter = Counter { n: 200 };
        if hit(x) {
            c.n += 100;
        }
        c.n >= 200
    }
    is_false(|| fits(NEEDLE));
    is_declined_for(&check!(for x in L[u32], fits(x)), "`c.n += 100`");
    is_proven(&check!(for x in L[u32], assuming !hit(x), fits(x)));
}

#[test]
fn the_item_of_an_impl_iterator() {
    #[derive(Debug, Arbitrary)]
    struct Order {
        #[plausible(len = 0..=3)]
        items: Vec<u32>,
    }
    fn weights(o: &Order) -> impl Iterator<Item = u8> + '_ {
        o.items.iter().map(|item| if hit(*item) { 200 } else { 1 })
    }
    is_false(|| weights(&Order { items: vec![0, 0, NEEDLE] }).all(|w| w + 100 > 100));
    is_declined_for(&check!(for o in L[Order], weights(o).all(|w| w + 100 > 100)), "`w + 100`");
    is_proven(&check!(for o in L[Order], weights(o).all(|w| w + 55 > 55)));
}

#[test]
fn the_item_of_an_impl_iterator_with_no_needle() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Dir {
        kids: Vec<Dir>,
    }
    fn ones(d: &Dir) -> impl Iterator<Item = u16> + '_ {
        d.kids.iter().map(|_| 1)
    }
    fn has_kids(d: &Dir) -> bool {
        ones(d).fold(0, |a, b| a + b) > 0
    }
    is_false(|| has_kids(&Dir { kids: (0..70_000).map(|_| Dir { kids: vec![] }).collect() }));
    let report =
        check!(for d in L[Dir, depth <= 3, nodes <= 1_000_000], has_kids(d) == !d.kids.is_empty());
    is_declined_for(&report, "`a + b`");
    is_proven(
        &check!(for d in L[Dir, depth <= 3, nodes <= 1_000], has_kids(d) == !d.kids.is_empty()),
    );
}

#[test]
fn the_message_of_an_assertion() {
    fn fits(x: u32) -> bool {
        let names = ["none", "one"];
        let level = if hit(x) { 0 } else { 1 };
        assert!(level <= 1, "bad level {}", names[level]);
        level - 1 < 1
    }
    is_false(|| fits(NEEDLE));
    is_declined_for(&check!(for x in L[u32], fits(x)), "`level - 1`");
    is_proven(&check!(for x in L[u32], assuming !hit(x), fits(x)));
}

#[test]
fn code_after_a_return() {
    fn fits(x: u32) -> bool {
        let n = if hit(x) { 200 } else { 0 };
        return n + 100 >= 100;
        show(n) > 0
    }
    is_false(|| fits(NEEDLE));
    is_declined_for(&check!(for x in L[u32], fits(x)), "`n + 100`");
    is_proven(&check!(for x in L[u32], assuming !hit(x), fits(x)));
}

#[test]
fn the_other_side_of_an_or_pattern() {
    fn fits(x: u32) -> bool {
        let big = if hit(x) { 200 } else { 0 };
        match (false, 0u8, big) {
            (true, n, _) | (false, _, n) => n + n >= n,
        }
    }
    is_false(|| fits(NEEDLE));
    is_declined_for(&check!(for x in L[u32], fits(x)), "`n + n`");
    is_proven(&check!(for x in L[u32], assuming !hit(x), fits(x)));
}

#[test]
fn a_label() {
    is_false(|| {
        let n = if hit(NEEDLE) { 200 } else { 0 };
        show(n);
        n + 100 >= 100
    });
    let report = check!(for x in L[u32], let n = if hit(x) { 200 } else { 0 }, n + 100 >= 100; label = show(n));
    is_declined_for(&report, "`n + 100`");
    is_proven(
        &check!(for x in L[u32], let n = if hit(x) { 200 } else { 0 }, n + 55 >= 55; label = show(n)),
    );
}

#[test]
fn an_iterator_that_is_never_run() {
    fn fits(x: u32) -> bool {
        let n = if hit(x) { 200 } else { 0 };
        [1].iter().map(|_| show(n));
        n + 100 >= 100
    }
    is_false(|| fits(NEEDLE));
    is_declined_for(&check!(for x in L[u32], fits(x)), "`n + 100`");
    is_proven(&check!(for x in L[u32], assuming !hit(x), fits(x)));
}

#[test]
fn a_question_mark_that_may_convert() {
    fn doubled(x: u32) -> Result<u32, i64> {
        let big = if hit(x) { 2_000_000_000 } else { 0 };
        let r: Result<u32, _> = Err(big + big);
        let n = r?;
        Ok(n)
    }
    fn fits(x: u32) -> bool {
        doubled(x).is_err()
    }
    is_false(|| fits(NEEDLE));
    is_declined_for(&check!(for x in L[u32], fits(x)), "`big + big`");
    is_proven(&check!(for x in L[u32], assuming !hit(x), fits(x)));
}
