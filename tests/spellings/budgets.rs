//! Claims whose models would grow without end are declined, and do not stall the build.

use crate::traps::{is_declined_for, is_proven};
use plausible::check;
use std::collections::BTreeMap;

fn tally<const N: usize>(keys: [u8; N]) -> BTreeMap<u8, u32> {
    let mut counts = BTreeMap::new();
    for key in keys {
        counts.entry(key).and_modify(|count| *count = 2).or_insert(1);
    }
    counts
}

#[test]
fn the_cases_of_a_map_multiply_with_each_entry() {
    is_proven(&check!(for key in L[u8], for _ in L[u32], tally([key]).len() == 1));
    let report = check!(for key in L[u8], for _ in L[u32], tally([key, 1, key, 2]).len() <= 4);
    is_declined_for(&report, "too large for the prover");
}
