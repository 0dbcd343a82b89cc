//! Primes, and the open problems about them.

use super::backed_by;
use crate::helpers::Step;
use crate::{Count, Param, Query, Scanned, Table};
use std::sync::LazyLock;

/// `()`: the primes that fit in 64 bits.
#[derive(Debug, Clone, Copy)]
pub struct Primes;

/// `()`: the primes p for which p + 2 is prime.
#[derive(Debug, Clone, Copy)]
pub struct TwinPrimes;

/// `(gap)`: the primes p for which p + gap is prime. An odd gap has at most one, which is 2.
#[derive(Debug, Clone, Copy)]
pub struct PrimePairs;

/// `()`: the p for which 2^p - 1 is prime, as far as the first 50.
#[derive(Debug, Clone, Copy)]
pub struct MersenneExponents;

backed_by!(
    Primes,
    Scanned,
    pairs("Primes", &[], |_| 0).sized_by(|_, size| size.saturating_mul(10))
);
backed_by!(TwinPrimes, Scanned, pairs("TwinPrimes", &[], |_| 2));
backed_by!(PrimePairs, Scanned, {
    pairs("PrimePairs", &[Param::param("gap", 0, 1_000_000)], |q| q.params::<1>()[0])
});
backed_by!(MersenneExponents, Table<u64>, Table::new("MersenneExponents", MERSENNE_EXPONENTS));

/// Larger ones are known, but a rank needs every exponent below it to have been ruled out.
const MERSENNE_EXPONENTS: [u64; 50] = [
    2, 3, 5, 7, 13, 17, 19, 31, 61, 89, 107, 127, 521, 607, 1_279, 2_203, 2_281, 3_217, 4_253,
    4_423, 9_689, 9_941, 11_213, 19_937, 21_701, 23_209, 44_497, 86_243, 110_503, 132_049, 216_091,
    756_839, 859_433, 1_257_787, 1_398_269, 2_976_221, 3_021_377, 6_972_593, 13_466_917,
    20_996_011, 24_036_583, 25_964_951, 30_402_457, 32_582_657, 37_156_667, 42_643_801, 43_112_609,
    57_885_161, 74_207_281, 77_232_917,
];

/// The primes in order. The first are kept, since starting a sieve costs more than a small draw.
pub(super) fn primes() -> impl Iterator<Item = u64> {
    static FIRST: LazyLock<Vec<usize>> =
        LazyLock::new(|| primal::Primes::all().take(10_000).collect());
    let later = std::iter::once_with(|| primal::Primes::all().skip(FIRST.len())).flatten();
    FIRST.iter().copied().chain(later).map(|prime| prime as u64)
}

fn pairs(name: &str, params: &[Param], gap: fn(&Query) -> u64) -> Scanned {
    let count = move |q: &Query| match gap(q) {
        0 => Count::Infinite,
        gap if gap % 2 == 0 => Count::Open,
        odd => Count::Finite(u8::from(primal::is_prime(2 + odd)).into()),
    };
    let steps = move |q: &Query| {
        let (gap, mut partners) = (gap(q), primes().peekable());
        primes().map(move |prime| {
            if gap == 0 {
                return Step { ticks: 4, found: Some(prime) };
            }
            while partners.next_if(|&partner| partner < prime + gap).is_some() {}
            Step { ticks: 8, found: (partners.peek() == Some(&(prime + gap))).then_some(prime) }
        })
    };
    Scanned::stepping(name, params, count, steps).tested_by(move |q, &n| {
        let partner = || n.checked_add(gap(q)).ok_or(crate::Decline::NeedsBigIntegers);
        Ok(primal::is_prime(n) && primal::is_prime(partner()?))
    })
}
