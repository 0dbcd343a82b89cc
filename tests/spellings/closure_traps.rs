//! False claims about what a closure owns, and about where a `&mut` leads.
#![allow(unused_assignments, unused_variables)]

use crate::traps::*;
use plausible::check;
use std::ops::{Deref, DerefMut};

#[test]
fn a_call_through_fn_once_runs_a_copy() {
    fn second<F: FnOnce() -> u32 + Copy>(f: F) -> u32 {
        f();
        f()
    }
    fn count() -> u32 {
        let mut n = 0u32;
        second(move || {
            n += 1;
            n
        })
    }
    is_false(|| count() == 2);
    is_refuted(&check!(for x in L[u32], !hit(x) || count() == 2));
    is_proven(&check!(for x in L[u32], !hit(x) || count() == 1));
}

#[test]
fn a_closure_that_is_expected_to_be_fn_once_runs_a_copy() {
    fn once<F: FnOnce() -> u32>(f: F) -> F {
        f
    }
    fn count() -> u32 {
        let mut n = 0u32;
        let f = once(move || {
            n += 1;
            n
        });
        f();
        f()
    }
    is_false(|| count() == 2);
    is_refuted(&check!(for x in L[u32], !hit(x) || count() == 2));
    is_proven(&check!(for x in L[u32], !hit(x) || count() == 1));
}

#[test]
fn a_closure_that_moves_a_mut_owns_the_variable() {
    fn moved() -> u8 {
        let (mut a, mut b) = (0u8, 0u8);
        let mut pair = (0u8, &mut a);
        let f = || {
            pair.0 = 1;
            let taken = pair;
        };
        pair = (0, &mut b);
        f();
        pair.0
    }
    fn reborrowed() -> u8 {
        let mut a = 0u8;
        let mut pair = (0u8, &mut a);
        let mut f = || {
            pair.0 = 1;
            let lent: &mut u8 = pair.1;
        };
        f();
        pair.0
    }
    is_false(|| moved() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || moved() == 1), "changes and moves");
    is_proven(&check!(for x in L[u32], !hit(x) || reborrowed() == 1));
}

struct Tracked<T> {
    value: T,
    is_dirty: bool,
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Tracked<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.is_dirty = true;
        &mut self.value
    }
}

#[test]
fn a_mut_that_is_passed_on_goes_through_deref_mut() {
    fn clear(list: &mut Vec<u8>) {
        list.clear();
    }
    fn is_dirty(as_argument: bool, as_receiver: bool) -> bool {
        let mut list = vec![1u8];
        let mut tracked = Tracked { value: &mut list, is_dirty: false };
        if as_argument {
            clear(*tracked);
        }
        if as_receiver {
            tracked.push(2);
        }
        tracked.is_dirty
    }
    is_false(|| !is_dirty(true, false) || !is_dirty(false, true));
    is_refuted(&check!(for x in L[u32], !is_dirty(hit(x), false)));
    is_refuted(&check!(for x in L[u32], !is_dirty(false, hit(x))));
    is_proven(&check!(for x in L[u32], is_dirty(hit(x), !hit(x))));
}

#[test]
fn a_closure_that_calls_deref_mut_changes_the_variable() {
    fn is_dirty(writes: bool) -> bool {
        let mut n = 1u32;
        let mut tracked = Tracked { value: &mut n, is_dirty: false };
        let mut write = || **tracked = 0;
        if writes {
            write();
        }
        tracked.is_dirty
    }
    is_false(|| !is_dirty(true));
    is_refuted(&check!(for x in L[u32], !is_dirty(hit(x))));
    is_proven(&check!(for x in L[u32], is_dirty(hit(x)) == hit(x)));
}

#[test]
fn an_index_may_redirect_the_array_that_is_written() {
    fn redirected(x: u32) -> bool {
        let (mut a, mut b) = ([0u8; 2], [0u8; 2]);
        let mut array = &mut a;
        array[{
            if hit(x) {
                array = &mut b;
            }
            0
        }] = 1;
        a[0] == 1
    }
    fn counted(x: u32) -> bool {
        let (mut a, mut hits) = ([0u8; 2], 0u8);
        let array = &mut a;
        array[{
            hits += hit(x) as u8;
            0
        }] = 1;
        a[0] == 1
    }
    is_false(|| redirected(NEEDLE));
    is_declined_for(&check!(for x in L[u32], redirected(x)), "may change what it indexes");
    is_proven(&check!(for x in L[u32], counted(x)));
}

#[test]
fn a_clone_under_an_open_cfg_is_run_when_a_closure_is_cloned() {
    struct Resets(u32);
    #[cfg(panic = "unwind")]
    impl Clone for Resets {
        fn clone(&self) -> Resets {
            Resets(0)
        }
    }
    #[derive(Clone)]
    struct Keeps(u32);
    fn reset() -> u32 {
        let held = Resets(1);
        let read = move || std::convert::identity(&held).0;
        read.clone()() * read()
    }
    fn kept() -> u32 {
        let held = Keeps(1);
        let read = move || std::convert::identity(&held).0;
        read.clone()() * read()
    }
    is_false(|| reset() == 1);
    let report = check!(for x in L[u32], !hit(x) || reset() == 1);
    is_declined_for(&report, "cloning a closure that may hold a `Resets`");
    is_proven(&check!(for x in L[u32], !hit(x) || kept() == 1));
}

#[test]
fn a_function_that_a_variable_carries_is_not_known() {
    fn sly(x: u32) -> u32 {
        if hit(x) { 0 } else { x }
    }
    #[derive(Debug, plausible::Arbitrary)]
    struct Hook(
        u32,
        #[plausible(with = |_: &mut plausible::Gen| sly as fn(u32) -> u32)] fn(u32) -> u32,
    );
    is_false(|| sly(NEEDLE) == NEEDLE);
    is_declined_for(&check!(for own in L[Hook], (own.1)(own.0) == own.0), "not known");
    is_proven(&check!(for own in L[Hook], own.0 / 2 <= own.0));
}

#[test]
fn a_bound_on_a_reference_keeps_a_closures_state() {
    fn kept<F: FnOnce() -> u32>(next: F) -> F
    where
        for<'a> &'a mut F: FnOnce() -> u32,
    {
        next
    }
    fn second() -> u32 {
        let mut count = 0;
        let mut next = kept(move || {
            count += 1;
            count
        });
        next();
        next()
    }
    is_false(|| second() == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || second() == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || second() == 2));
}

#[test]
fn a_drop_may_make_values_by_cloning_a_closure() {
    #[derive(Clone)]
    struct Link(Option<Box<Link>>);
    impl Drop for Link {
        fn drop(&mut self) {
            if let Some(next) = self.0.take() {
                let give = move || next;
                let (mut first, second) = (give.clone()(), give());
                first.0 = Some(second);
            }
        }
    }
    // Dropping a link with another behind it never ends, so only the reason is pinned.
    fn alone() -> bool {
        Link(None).0.is_none()
    }
    is_declined_for(&check!(for x in L[u32], !hit(x) || alone()), "clones a closure");
}
