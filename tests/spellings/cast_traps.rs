//! False claims about casts that wrap.

use crate::traps::*;
use plausible::check;

#[test]
fn a_cast_to_128_bits_wraps_and_does_not_overflow() {
    fn stays_small(x: u32) -> bool {
        (-(x as i64) as u128) < 200
    }
    is_false(|| stays_small(NEEDLE));
    is_declined_for(&check!(for x in L[u32], !hit(x) || stays_small(x)), "remains to show");
    is_proven(&check!(for x in L[u32], x as i64 as u128 == x as u128));
}
