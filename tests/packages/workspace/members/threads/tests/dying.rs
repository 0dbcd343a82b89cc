//! Four ways to lose a process, and a test that must not be lost with them.

use plausible::claim;
use std::time::Duration;
use threads::{Comment, thread_size};

#[test]
#[ignore]
fn overflows() {
    claim!(for c in L[Comment], thread_size(c) >= 1);
}

#[test]
fn aborts() {
    claim!(for aborting in L[u32], if aborting >= 10 { std::process::abort() });
}

#[test]
fn hangs() {
    claim!(for hanging in L[u32], while hanging > 0 { std::thread::park() }; timeout = Duration::from_millis(500));
}

#[test]
fn hoards() {
    claim!(for hoarding in L[u32], while hoarding > 0 { std::mem::forget(vec![1u8; 1 << 20]) });
}

#[test]
fn survives() {
    claim!(for c in L[Comment, depth <= 20], thread_size(c) >= 1);
}
