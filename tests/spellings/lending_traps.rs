//! False claims about a tree that is changed while a loop or a recursion has a `&mut` deep into it.

use crate::traps::*;
use plausible::{Arbitrary, Tree, check};

#[derive(Debug, Clone, Arbitrary, Tree)]
struct Node {
    value: u8,
    next: Option<Box<Node>>,
}

const LEAF: Node = Node { value: 0, next: None };

#[test]
fn the_roots_of_two_cursors_are_told_apart() {
    fn swapped(list: &Node) -> u8 {
        let (mut one, mut two) =
            (Node { value: 1, ..list.clone() }, Node { value: 2, ..list.clone() });
        let (mut in_one, mut in_two) = (&mut one, &mut two);
        loop {
            if in_one.next.is_none() || in_two.next.is_none() {
                std::mem::swap(&mut one, &mut two);
                break;
            }
            in_one = in_one.next.as_mut().unwrap();
            in_two = in_two.next.as_mut().unwrap();
        }
        one.value
    }
    fn walked(list: &Node) -> u8 {
        let (mut one, mut two) =
            (Node { value: 1, ..list.clone() }, Node { value: 2, ..list.clone() });
        let (mut in_one, mut in_two) = (&mut one, &mut two);
        while in_one.next.is_some() && in_two.next.is_some() {
            in_one = in_one.next.as_mut().unwrap();
            in_two = in_two.next.as_mut().unwrap();
        }
        std::mem::swap(&mut one, &mut two);
        one.value
    }
    is_false(|| swapped(&LEAF) == 1);
    let report =
        check!(for x in L[u32], for list in L[Node, nodes <= 9], !hit(x) || swapped(list) == 1);
    is_declined_for(&report, "other than down a tree");
    is_proven(&check!(for list in L[Node, nodes <= 9], walked(list) == 2));
}

#[test]
fn the_root_of_an_earlier_cursor_is_another_tree() {
    fn replaced(list: &Node) -> u8 {
        let (mut one, mut two) =
            (Node { value: 1, ..list.clone() }, Node { value: 2, ..list.clone() });
        let mut cursor = &mut one;
        let copy = loop {
            if cursor.next.is_none() {
                break one.clone();
            }
            cursor = cursor.next.as_mut().unwrap();
        };
        let mut cursor = &mut two;
        loop {
            if cursor.next.is_none() {
                two = copy;
                break;
            }
            cursor = cursor.next.as_mut().unwrap();
        }
        two.value
    }
    is_false(|| replaced(&LEAF) == 2);
    let report =
        check!(for x in L[u32], for list in L[Node, nodes <= 9], !hit(x) || replaced(list) == 2);
    is_declined_for(&report, "other than down a tree");

    fn walked(list: &Node) -> u8 {
        let mut two = Node { value: 2, ..list.clone() };
        let mut cursor = &mut two;
        while cursor.next.is_some() {
            cursor = cursor.next.as_mut().unwrap();
        }
        two.value
    }
    is_proven(&check!(for list in L[Node, nodes <= 9], walked(list) == 2));
}

#[test]
fn a_closure_lends_only_the_field_that_it_uses() {
    fn delayed<'a>(steps: u8, lend: impl FnOnce() -> &'a mut u8) -> &'a mut u8 {
        if steps == 0 { lend() } else { delayed(steps - 1, lend) }
    }
    fn passed_on(steps: u8, lent: &mut u8) -> &mut u8 {
        if steps == 0 { lent } else { passed_on(steps - 1, lent) }
    }
    fn through_closure(steps: u8) -> u8 {
        let mut node = Node { value: 1, next: None };
        let value = delayed(steps, || &mut node.value);
        node.next = None;
        *value = 2;
        node.value
    }
    fn directly(steps: u8) -> u8 {
        let mut node = Node { value: 1, next: None };
        let value = passed_on(steps, &mut node.value);
        node.next = None;
        *value = 2;
        node.value
    }
    is_false(|| through_closure(0) == 1);
    let report =
        check!(for x in L[u32], for steps in L[u8], !hit(x) || through_closure(steps) == 1);
    is_declined_for(&report, "into what a closure captures");
    is_proven(&check!(for x in L[u32], for steps in L[u8], !hit(x) || directly(steps) == 2));
}

#[test]
fn the_head_may_change_while_a_pointer_is_at_the_tail() {
    #[derive(Debug, Clone, plausible::Arbitrary, plausible::Tree)]
    struct Link {
        value: u32,
        next: Option<Box<Link>>,
    }
    fn pushed_alone(mut cursor: &mut Link) {
        cursor.value = 0;
        while cursor.next.is_some() {
            cursor = cursor.next.as_mut().unwrap();
        }
        cursor.next = Some(Box::new(Link { value: 0, next: None }));
    }
    fn pushed(list: &mut Link) -> bool {
        let mut cursor = list;
        let head = &mut cursor.value;
        while cursor.next.is_some() {
            cursor = cursor.next.as_mut().unwrap();
        }
        *head = 0;
        cursor.next = Some(Box::new(Link { value: 0, next: None }));
        true
    }
    fn grows(list: &Link) -> bool {
        let mut own = list.clone();
        pushed(&mut own) && own.next.is_some() != list.next.is_some()
    }
    is_false(|| !grows(&Link { value: 1, next: None }));
    is_declined_for(
        &check!(for list in L[Link], list.value != NEEDLE || !grows(list)),
        "deep into it",
    );
    is_proven(
        &check!(for list in L[Link, depth <= 9], { let mut own = list.clone(); pushed_alone(&mut own); own.next.is_some() }),
    );
}

#[test]
fn a_pointer_that_a_closure_does_not_capture_is_not_written_back() {
    fn fill<F: Fn() -> u32>(value: &F, place: &mut u32, times: u32) {
        if times > 0 {
            *place = value();
            fill(value, place, times - 1)
        }
    }
    fn is_kept(x: u32) -> bool {
        let (mut kept, mut other) = (Some(1u32), 0);
        let pair = (kept.as_mut().unwrap(), 5u32);
        let second = || pair.1;
        fill(&second, kept.as_mut().unwrap(), 1);
        if x > 0 {
            kept = None
        }
        fill(&second, &mut other, 1);
        kept.is_some()
    }
    is_false(|| is_kept(NEEDLE));
    is_refuted(&check!(for x in L[u32], !hit(x) || is_kept(x)));
    is_proven(&check!(for x in L[u32], !hit(x) || !is_kept(x)));
}
