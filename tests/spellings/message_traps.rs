//! A panic's message never runs in a proof, yet one that cannot be read may give a number its type.
#![allow(unreachable_code)]

use crate::traps::*;
use plausible::check;

#[test]
fn through_a_variable() {
    fn open() -> u64 {
        let delay = 0;
        assert!(true, "{:?}", std::time::Duration::from_secs(delay));
        (!delay > 0) as u64
    }
    fn settled() -> u64 {
        let delay = 0u64;
        assert!(true, "{:?}", std::time::Duration::from_secs(delay));
        (!delay > 0) as u64
    }
    is_false(|| open() == 0);
    is_declined_for(&check!(for x in L[u32], !hit(x) || open() == 0), "from_secs");
    is_proven(&check!(for x in L[u32], !hit(x) || settled() == 1));
}

#[test]
fn through_a_jump() {
    fn open() -> bool {
        let number = loop {
            assert!(true, "{}", { break std::process::id() } as u8);
            break 0;
        };
        !number > 0
    }
    fn settled() -> bool {
        let number = loop {
            assert!(true, "{}", std::process::id());
            break 0;
        };
        !number > 0
    }
    is_false(|| !open());
    is_declined_for(&check!(for x in L[u32], !hit(x) || !open()), "process::id");
    is_proven(&check!(for x in L[u32], !hit(x) || !settled()));
}
