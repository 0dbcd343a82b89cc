//! The standard library's types.

use crate::support::*;
use plausible::{Arbitrary, check, language};
use std::collections::*;
use std::fmt::Debug;

/// Draws vary, and a failure shrinks to `simplest`.
#[track_caller]
fn shrinks_to<T: Arbitrary + Debug>(simplest: &str) {
    let shown = language![T].samples(1).take(50).map(|value| format!("{value:?}"));
    assert!(shown.collect::<BTreeSet<_>>().len() > 1);
    let failing = plausible::space::from_fn(plausible::Gen::draw::<T>);
    has_witness(&check!(for x in &failing, false; seed = 1), &format!("x = {simplest}"));
}

#[test]
fn scalars_vary_and_have_a_simplest_value() {
    shrinks_to::<(bool, char, i128, u128, f32, ())>("(false, 'a', 0, 0, 0.0, ())");
    shrinks_to::<std::num::NonZeroI8>("1");
    shrinks_to::<std::time::Duration>("0ns");
    shrinks_to::<std::net::SocketAddr>("0.0.0.0:0");
    shrinks_to::<std::cmp::Ordering>("Equal");
    shrinks_to::<std::sync::atomic::AtomicUsize>("0");
    shrinks_to::<(std::path::PathBuf, std::ffi::CString, Box<str>)>(r#"("", "", "")"#);
}

#[test]
fn compounds_vary_and_have_a_simplest_value() {
    shrinks_to::<(VecDeque<u8>, LinkedList<u8>, BinaryHeap<u8>)>("([], [], [])");
    shrinks_to::<(HashMap<u8, u8>, BTreeSet<String>)>("({}, {})");
    shrinks_to::<(Option<u8>, Result<u8, String>, [i8; 2])>("(None, Ok(0), [0, 0])");
    shrinks_to::<(std::ops::Range<u8>, std::ops::ControlFlow<u8>)>("(0..0, Continue(()))");
    shrinks_to::<std::rc::Rc<std::cell::RefCell<u8>>>("RefCell { value: 0 }");
}

#[test]
fn sets_and_maps_meet_a_lower_bound_on_length() {
    assert!(language![BTreeSet<u8>, len == 100].samples(1).take(20).all(|set| set.len() == 100));
    assert!(language![BTreeSet<u8>, len == 256].samples(1).take(3).all(|set| set.len() == 256));
    assert!(language![HashMap<bool, u8>, len >= 2].samples(1).take(50).all(|map| map.len() == 2));
    has_witness(
        &check!(for s in L[BTreeSet<u8>, len >= 3], s.is_empty(); seed = 1),
        "s = {0, 1, 2}",
    );
}

#[test]
fn a_set_longer_than_its_type_allows_gives_up() {
    gives_up(
        check!(for s in L[BTreeSet<std::cmp::Ordering>, len == 4], s.len() == 4; seed = 1),
        "too few distinct keys",
    );
    gives_up(
        check!(for s in L[BTreeSet<u8>, len == 300], s.len() == 300; seed = 1),
        "too few distinct keys",
    );
}
