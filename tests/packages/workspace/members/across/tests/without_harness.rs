//! With no harness, a `#[test]` is not compiled, and neither is an `impl` inside it.

#![allow(non_local_definitions)]

use plausible::{Verdict, check};

struct Probe;

trait Fallback {
    fn holds(&self) -> bool {
        false
    }
}

impl Fallback for Probe {}

#[test]
fn removed() {
    impl Probe {
        fn holds(&self) -> bool {
            true
        }
    }
}

fn hit(x: u32) -> bool {
    x as u64 * 3 == 22_020_099
}

fn main() {
    assert!(!Probe.holds());
    let report = check!(for x in L[u32], !hit(x) || Probe.holds());
    assert!(report.declined().is_some_and(|why| why.contains("depends on a `cfg`")), "{report}");
    assert_eq!(check!(for x in L[u32], !hit(x) || x > 0).verdict(), Verdict::Proven);
}
