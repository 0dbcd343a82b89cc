//! Leaving a function by a `?` that always fails.

use crate::traps::*;
use plausible::check;

#[test]
fn a_failure_that_gives_no_value_needs_no_type() {
    struct Refusal(u32);
    impl From<u32> for Refusal {
        fn from(x: u32) -> Refusal {
            Refusal(x)
        }
    }
    fn admitted(x: u32) -> Result<u32, Refusal> {
        if hit(x) {
            Err(x)?;
        }
        Ok(x)
    }
    is_false(|| admitted(NEEDLE).is_ok());
    is_refuted(&check!(for x in L[u32], admitted(x).is_ok()));
    is_proven(&check!(for x in L[u32], admitted(x).unwrap_or_else(|refusal| refusal.0) == x));
}
