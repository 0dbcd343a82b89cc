//! Structures that random draws almost never get right, each with bugs that can be switched on.
//! Every claim takes its input from a plain derive and `assuming`, at default settings.

pub mod balanced;
pub mod cached;
pub mod canonical;
pub mod coloured;
pub mod flat;
pub mod indexed;
pub mod nested;
pub mod paged;
pub mod partitioned;
pub mod ranked;
pub mod shaped;
pub mod spanned;
pub mod typed;

use plausible::Report;
use std::cell::Cell;

thread_local! {
    static PLANTED: Cell<&'static str> = const { Cell::new("") };
}

fn has(bug: &str) -> bool {
    PLANTED.get() == bug
}

pub struct Structure {
    pub name: &'static str,
    pub bugs: &'static [&'static str],
    claim: fn(u64) -> Report,
}

impl Structure {
    /// With no such bug, the claim is true.
    pub fn check(&self, bug: &'static str, seed: u64) -> Report {
        PLANTED.set(bug);
        (self.claim)(seed)
    }
}

/// Growth was tuned on these.
pub fn common() -> Vec<Structure> {
    let groups = [
        balanced::all(),
        cached::all(),
        flat::all(),
        partitioned::all(),
        shaped::all(),
        typed::all(),
    ];
    groups.into_iter().flatten().collect()
}

/// And on these, many of which tie several numbers together.
pub fn intricate() -> Vec<Structure> {
    [coloured::all(), indexed::all(), nested::all(), paged::all()].into_iter().flatten().collect()
}

/// It was not tuned on these, so they estimate how it does on a user's.
pub fn held_out() -> Vec<Structure> {
    [canonical::all(), ranked::all(), spanned::all()].into_iter().flatten().collect()
}

fn ascends<T: PartialOrd>(keys: &[T]) -> bool {
    keys.windows(2).all(|pair| pair[0] < pair[1])
}

fn with_key(mut keys: Vec<i32>, key: i32) -> Vec<i32> {
    if let Err(at) = keys.binary_search(&key) {
        keys.insert(at, key);
    }
    keys
}
