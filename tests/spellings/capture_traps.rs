//! False claims about which parts of a variable a closure captures, and about cloning those.
#![allow(unused_assignments, unused_variables)]

use crate::traps::*;
use plausible::check;

const REPLACED: &str = "which has been replaced";
const MOVES: &str = "both changes and moves";

#[test]
fn a_closure_keeps_the_slice_that_it_saw() {
    fn length(advances: bool) -> usize {
        let data = [1u8, 2, 3];
        let input = &mut &data[..];
        let length = || input.len();
        if advances {
            *input = &data[1..];
        }
        length()
    }
    fn own_steps() -> usize {
        let data = [1u8, 2, 3];
        let input = &mut &data[..];
        let mut advance = || *input = &input[1..];
        advance();
        advance();
        input.len()
    }
    is_false(|| length(true) == 2);
    is_declined_for(&check!(for x in L[u32], !hit(x) || length(true) == 2), REPLACED);
    is_proven(&check!(for x in L[u32], !hit(x) || length(false) == 3));
    is_proven(&check!(for x in L[u32], !hit(x) || own_steps() == 1));
}

#[test]
fn a_closure_writes_where_a_mut_led_when_it_was_made() {
    fn first(redirects: bool) -> u8 {
        let (mut a, mut b) = (0u8, 0u8);
        let outer = &mut &mut a;
        let mut write = || **outer = 5;
        if redirects {
            *outer = &mut b;
        }
        write();
        a
    }
    is_false(|| first(true) == 0);
    is_declined_for(&check!(for x in L[u32], !hit(x) || first(true) == 0), REPLACED);
    is_proven(&check!(for x in L[u32], !hit(x) || first(false) == 5));
}

#[test]
fn a_pattern_captures_what_a_reference_leads_to() {
    fn read(redirects: bool) -> u8 {
        let mut pair = (0u8, &1u8);
        let mut read = || {
            let (ref mut count, &value) = pair;
            *count = 1;
            value
        };
        if redirects {
            pair.1 = &2;
        }
        read()
    }
    fn written(redirects: bool) -> u8 {
        let (mut a, mut b) = ((0u8,), (0u8,));
        let mut target = &mut a;
        let mut write = || {
            let (field,) = target;
            *field = 5;
        };
        if redirects {
            target = &mut b;
        }
        write();
        a.0
    }
    is_false(|| read(true) == 2 || written(true) == 0);
    is_declined_for(&check!(for x in L[u32], !hit(x) || read(true) == 2), REPLACED);
    is_declined_for(&check!(for x in L[u32], !hit(x) || written(true) == 0), REPLACED);
    is_proven(&check!(for x in L[u32], !hit(x) || (read(false) == 1 && written(false) == 5)));
}

#[test]
fn a_closure_moves_what_a_closure_inside_it_moves() {
    fn moved() -> usize {
        let mut list = vec![1u8];
        let outer = || {
            list.push(2);
            (move || list.len())()
        };
        list = Vec::new();
        outer()
    }
    fn borrowed() -> usize {
        let mut list = vec![1u8];
        let mut outer = || {
            list.push(2);
            (|| list.len())()
        };
        outer()
    }
    is_false(|| moved() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || moved() == 1), MOVES);
    is_proven(&check!(for x in L[u32], !hit(x) || borrowed() == 2));
}

#[test]
fn a_move_counts_though_it_never_runs() {
    fn in_a_message() -> usize {
        let mut list = vec![1u8];
        let push = || {
            list.push(2);
            assert!(true, "{}", list.into_iter().count());
        };
        list = Vec::new();
        push();
        list.len()
    }
    fn with_no_move() -> usize {
        let mut list = vec![1u8];
        let mut push = || {
            list.push(2);
            assert!(true, "{}", list.iter().count());
        };
        push();
        list.len()
    }
    is_false(|| in_a_message() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || in_a_message() == 1), MOVES);
    is_proven(&check!(for x in L[u32], !hit(x) || with_no_move() == 2));
}

#[test]
fn a_closure_moves_the_closure_that_it_consumes() {
    fn answer(replaces: bool) -> u8 {
        let make = |answer: u8| {
            let text = String::new();
            move || {
                drop(text);
                answer
            }
        };
        let mut inner = make(1);
        let outer = || inner();
        if replaces {
            inner = make(2);
        }
        outer()
    }
    is_false(|| answer(true) == 2);
    is_declined_for(&check!(for x in L[u32], !hit(x) || answer(true) == 2), REPLACED);
    is_proven(&check!(for x in L[u32], !hit(x) || answer(false) == 1));
}

#[test]
fn cloning_a_closure_clones_what_it_holds() {
    struct Generation(u8);
    impl Clone for Generation {
        fn clone(&self) -> Generation {
            Generation(self.0 + 1)
        }
    }
    #[derive(Clone)]
    struct Plain(u8);
    fn through_a_clone<T: Clone>(held: T, read: fn(&T) -> u8) -> Option<u8> {
        (0..1u8).map(move |_| read(&held)).clone().next()
    }
    fn written() -> Option<u8> {
        through_a_clone(Generation(0), |held| held.0)
    }
    fn derived() -> Option<u8> {
        through_a_clone(Plain(0), |held| held.0)
    }
    is_false(|| written() == Some(0));
    is_declined_for(&check!(for x in L[u32], !hit(x) || written() == Some(0)), "cloning a closure");
    is_proven(&check!(for x in L[u32], !hit(x) || derived() == Some(0)));
}

mod moved_after_all {
    use super::*;

    fn touch<T>(_: &mut T) {}

    #[test]
    #[allow(unused_assignments)]
    fn a_parameter_is_copied_only_by_its_bounds() {
        fn moved<T>(mut own: T, other: T) -> T {
            let give = || {
                touch(&mut own);
                own
            };
            own = other;
            give()
        }
        fn copied<T: Copy>(mut own: T) -> T {
            let mut give = || {
                touch(&mut own);
                own
            };
            give()
        }
        is_false(|| moved(1, 2) == 2);
        is_declined_for(&check!(for x in L[u32], !hit(x) || moved(1, x) == x), "changes and moves");
        is_proven(&check!(for x in L[u32], copied(x) == x));
    }

    #[test]
    #[allow(unused_assignments)]
    fn a_call_moves_a_boxed_closure_that_runs_once() {
        fn replaced() -> u8 {
            let mut own: Box<dyn FnOnce() -> u8> = Box::new(|| 1);
            let call = || own();
            own = Box::new(|| 2);
            call()
        }
        fn shared() -> u8 {
            let own: Box<dyn Fn() -> u8> = Box::new(|| 1);
            let call = || own();
            call()
        }
        is_false(|| replaced() == 2);
        is_declined_for(&check!(for x in L[u32], !hit(x) || replaced() == 2), "dyn FnOnce");
        is_proven(&check!(for x in L[u32], !hit(x) || shared() == 1));
    }

    #[test]
    #[allow(unused_assignments)]
    fn an_earlier_branch_makes_no_reborrow_of_a_later_one() {
        fn moved(mut first: u32, mut second: u32) -> u32 {
            let mut own = &mut first;
            let read = || {
                touch(&mut own);
                let held = if false { None::<&mut u32> } else { Some(own) };
                *held.unwrap()
            };
            own = &mut second;
            read()
        }
        fn plain(mut first: u32) -> u32 {
            *if false { None::<&mut u32> } else { Some(&mut first) }.unwrap()
        }
        is_false(|| moved(1, 2) == 2);
        is_declined_for(&check!(for x in L[u32], !hit(x) || moved(1, x) == x), "changes and moves");
        is_proven(&check!(for x in L[u32], plain(x) == x));
    }
}
