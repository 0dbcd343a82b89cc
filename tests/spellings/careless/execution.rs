//! What is run, in which order, and on which copy of a value.

use super::*;

#[test]
fn a_closure_moves_a_variable_that_is_then_assigned() {
    fn holds(x: u32) -> bool {
        let mut batch = if hit(x) { vec![x] } else { vec![] };
        let flush = || batch.into_iter().count();
        batch = Vec::new();
        flush() + batch.len() == 0
    }
    is_false(|| holds(NEEDLE));
    is_falsified(&check!(for x in L[u32], holds(x)));
    is_proven(&check!(for x in L[u32], assuming !hit(x), holds(x)));
}

#[test]
fn a_generic_function_returns_a_mutable_reference() {
    fn pick<T>(first: bool, a: T, b: T) -> T {
        if first { a } else { b }
    }
    fn holds(x: u32) -> bool {
        let (mut bad, mut good) = (0u32, 0u32);
        let mut tally = pick(hit(x), &mut bad, &mut good);
        *tally += 1;
        bad == 0
    }
    is_false(|| holds(NEEDLE));
    is_falsified(&check!(for x in L[u32], holds(x)));
    is_proven(&check!(for x in L[u32], assuming !hit(x), holds(x)));
}

#[test]
fn a_guard_assigns_to_what_is_matched() {
    fn holds(x: u32) -> bool {
        let mut s = (x, true);
        match s {
            (_, _)
                if {
                    s.1 = !hit(x);
                    false
                } =>
            {
                true
            }
            (_, ok) => ok,
        }
    }
    is_false(|| holds(NEEDLE));
    is_falsified(&check!(for x in L[u32], holds(x)));
    is_proven(&check!(for x in L[u32], assuming !hit(x), holds(x)));
}

#[test]
fn a_borrowed_argument_runs_before_the_next() {
    fn first(a: &bool, _: ()) -> bool {
        *a
    }
    fn holds(x: u32) -> bool {
        let mut ok = !hit(x);
        first(&mut (ok && true), ok = true)
    }
    is_false(|| holds(NEEDLE));
    is_falsified(&check!(for x in L[u32], holds(x)));
    is_proven(&check!(for x in L[u32], assuming !hit(x), holds(x)));
}

#[test]
fn a_shift_in_a_bound_wraps() {
    fn holds(v: &Vec<u32>) -> bool {
        v.len() > 5 || v.first().is_none_or(|x| !hit(*x))
    }
    assert!(plausible::language![Vec<u32>, len >= 1 << 31].contains(&vec![NEEDLE]).is_ok());
    is_false(|| holds(&vec![NEEDLE]));
    is_falsified(&check!(for v in L[Vec<u32>, len >= 1 << 31], holds(v)));
    is_proven(&check!(for v in L[Vec<u32>, len >= 1 << 3], holds(v)));
}

#[test]
fn a_list_of_units_is_longer_than_any_other_can_be() {
    is_false(|| Vec::<u64>::with_capacity(Vec::from([(); usize::MAX]).len()).is_empty());
    let report = check!(for v in L[Vec<()>], Vec::<u64>::with_capacity(v.len()).is_empty());
    is_declined_for(&report, "with_capacity(v.len())`");
    is_proven(&check!(for v in L[Vec<u64>], Vec::<u64>::with_capacity(v.len()).is_empty()));
}

#[test]
fn a_label_changes_a_variable() {
    is_false(|| {
        let mut ok = true;
        ok = !hit(NEEDLE);
        ok
    });
    is_falsified(&check!(for x in L[u32], let mut ok = true, ok; label = { ok = !hit(x); 0 }));
    is_proven(&check!(for x in L[u32], let mut ok = !hit(x), ok; label = { ok = true; 0 }));
}
