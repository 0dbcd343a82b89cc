//! Arithmetic that several kernels share.

use crate::Cost;
use num_bigint::BigUint;

/// The cost of this many additions, or multiplications by a word, on numbers of about `bits` bits.
/// Floats keep the estimate from overflowing, and the cast saturates.
pub(crate) fn polynomial(operations: f64, bits: f64) -> Cost {
    Cost::Polynomial { work: (1.0 + operations * (1.0 + bits / 512.0) / 16.0) as u64 }
}

/// The cost of building a number of `bits` bits by long multiplications, and printing it.
pub(super) fn long_product(factors: f64, bits: f64) -> Cost {
    polynomial(factors + bits / 32.0, bits)
}

pub(super) fn binomial(n: u64, k: u64) -> BigUint {
    let Some(rest) = n.checked_sub(k) else { return BigUint::ZERO };
    (0..k.min(rest)).fold(BigUint::ONE, |ways, taken| ways * (n - taken) / (taken + 1))
}

/// The sum, or `None` if it overflows, as it may for a value that is no member.
pub(super) fn total(parts: &[usize]) -> Option<usize> {
    parts.iter().try_fold(0usize, |sum, &part| sum.checked_add(part))
}
