//! Linear recurrences.

use super::{Scanned, Step};
use crate::contract::forward;
use crate::{Count, Family};
use num_bigint::BigUint;
use std::collections::{BTreeSet, VecDeque};

/// How many terms past the given ones are searched for a repeat.
const SEARCHED_TERMS: usize = 64;

/// The terms of a linear recurrence, in big integers. Its cost is a scan, and it finds out from its
/// first terms whether any repeats.
///
/// ```
/// # use plausible_families::*;
/// let pell = Recurrence::new("Pell", [0, 1], [1, 2]).of([]);
/// assert_eq!(pell.at(5u8)?, 29u8.into());
/// assert!(!pell.declaration()?.repeats);
/// # Ok::<(), Decline>(())
/// ```
pub struct Recurrence(Scanned<BigUint>);

impl Recurrence {
    /// Each term after the `first` is the sum of the `N` before it, oldest first, each times its
    /// coefficient.
    ///
    /// # Panics
    /// If no coefficient is above 0.
    pub fn new<const N: usize>(name: &str, first: [u64; N], coefficients: [u64; N]) -> Recurrence {
        assert!(coefficients.iter().any(|&c| c > 0), "{name} needs a coefficient above 0");
        let terms = move || {
            let mut window: VecDeque<BigUint> = first.into_iter().map(BigUint::from).collect();
            std::iter::from_fn(move || {
                window.push_back(window.iter().zip(coefficients).map(|(term, c)| term * c).sum());
                window.pop_front()
            })
        };
        let step =
            |term: BigUint| Step { ticks: N as u64 * (2 + term.bits() / 1024), found: Some(term) };
        let mut scanned =
            Scanned::stepping(name, &[], |_| Count::Infinite, move |_| terms().map(step));
        let searched = N + SEARCHED_TERMS;
        scanned.repeats = terms().take(searched).collect::<BTreeSet<_>>().len() < searched;
        // A term is at least the least of the N before it.
        scanned.window = N;
        Recurrence(scanned)
    }
}

impl Family for Recurrence {
    type Element = BigUint;

    forward!(|this| &this.0);
}

crate::sampleable!(Recurrence);
