//! Numbers that are picked out by their prime factors, and the Fibonacci numbers.

use super::backed_by;
use super::primes::primes;
use crate::helpers::{Step, TICKS_PER_UNIT};
use crate::{Count, Decline, Param, Query, Recurrence, Scanned};
use num_bigint::BigUint;
use num_integer::Integer;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// `(k)`: the positive numbers with no prime factor above k. Below k = 2 there is only 1.
#[derive(Debug, Clone, Copy)]
pub struct SmoothNumbers;

/// `(k)`: the positive numbers that no prime's kth power divides. For k = 1 there is only 1, and for
/// k = 0 there is none.
#[derive(Debug, Clone, Copy)]
pub struct KFreeIntegers;

/// `(k)`: the products of exactly k primes, not always distinct. For k = 0 there is only 1.
#[derive(Debug, Clone, Copy)]
pub struct KAlmostPrimes;

/// `()`: 0, 1, 1, 2, 3 and so on, so that the rank is the usual index.
#[derive(Debug, Clone, Copy)]
pub struct FibonacciNumbers;

const K: &[Param] = &[Param::param("k", 0, 1_000_000)];
/// How many numbers are sieved for powers at a time.
const BLOCK: u64 = 1 << 10;

backed_by!(SmoothNumbers, Scanned<BigUint>, {
    let count = |q: &Query| if k(q) < 2 { Count::Finite(BigUint::ONE) } else { Count::Infinite };
    Scanned::stepping("SmoothNumbers", K, count, |q| smooth_numbers(k(q))).tested_by(is_smooth)
});

backed_by!(KFreeIntegers, Scanned, {
    let count = |q: &Query| if k(q) < 2 { Count::Finite(k(q).into()) } else { Count::Infinite };
    Scanned::stepping("KFreeIntegers", K, count, |q| k_free(k(q) as u32))
        .tested_by(|q, &n| Ok(n > 0 && exponents(n).into_iter().max().unwrap_or(0) < k(q)))
});

backed_by!(KAlmostPrimes, Scanned, {
    let count = |q: &Query| if k(q) == 0 { Count::Finite(BigUint::ONE) } else { Count::Infinite };
    Scanned::stepping("KAlmostPrimes", K, count, |q| almost_primes(k(q) as u32))
        .tested_by(|q, &n| Ok(n > 0 && exponents(n).into_iter().sum::<u64>() == k(q)))
});

backed_by!(FibonacciNumbers, Recurrence, Recurrence::new("FibonacciNumbers", [0, 1], [1, 1]));

fn k(q: &Query) -> u64 {
    q.params::<1>()[0]
}

/// The exponents in the factorisation of a positive number. Past its cube root, what is left has at
/// most two factors, and they need not be found.
fn exponents(mut n: u64) -> Vec<u64> {
    let mut exponents = Vec::new();
    for prime in primes() {
        if prime.checked_pow(3).is_none_or(|cube| cube > n) {
            break;
        }
        let mut exponent = 0;
        while n.is_multiple_of(prime) {
            (n, exponent) = (n / prime, exponent + 1);
        }
        exponents.extend((exponent > 0).then_some(exponent));
    }
    exponents.extend_from_slice(match n {
        1 => &[],
        _ if primal::is_prime(n) => &[1],
        _ if n.isqrt().pow(2) == n => &[2],
        _ => &[1, 1],
    });
    exponents
}

/// Each number leads to two more: its largest prime is repeated, or traded for the next.
fn smooth_numbers(k: u64) -> impl Iterator<Item = Step<BigUint>> {
    let (mut allowed, mut later) = (Vec::new(), primes().take_while(move |&prime| prime <= k));
    let mut pending = BinaryHeap::from([Reverse((BigUint::ONE, None::<usize>))]);
    std::iter::from_fn(move || {
        let Reverse((number, largest)) = pending.pop()?;
        let next = largest.map_or(0, |index| index + 1);
        if next == allowed.len() {
            allowed.extend(later.next());
        }
        let repeated = largest.map(|index| (&number * allowed[index], largest));
        let without = largest.map_or(number.clone(), |index| &number / allowed[index]);
        let traded = allowed.get(next).map(|&prime| (without * prime, Some(next)));
        pending.extend(repeated.into_iter().chain(traded).map(Reverse));
        Some(Step { ticks: 3 * TICKS_PER_UNIT + number.bits() / 128, found: Some(number) })
    })
}

fn is_smooth(q: &Query, number: &BigUint) -> Result<bool, Decline> {
    let (mut rest, mut ticks) = (number.clone(), q.budget.saturating_mul(TICKS_PER_UNIT));
    for prime in primes().take_while(|&prime| prime <= k(q)).map(BigUint::from) {
        if rest < prime {
            break;
        }
        loop {
            let spent = Decline::OverBudget { work: None, budget: q.budget };
            ticks = ticks.checked_sub(2 + rest.bits() / 512).ok_or(spent)?;
            match rest.div_rem(&prime) {
                (quotient, remainder) if remainder == BigUint::ZERO => rest = quotient,
                _ => break,
            }
        }
    }
    Ok(rest == BigUint::ONE)
}

fn k_free(k: u32) -> impl Iterator<Item = Step<u64>> {
    let blocks = if k < 2 { 1 } else { u64::MAX / BLOCK };
    (0..blocks).flat_map(move |block| {
        let (start, mut is_free) = (block * BLOCK + 1, vec![true; BLOCK as usize]);
        let end = start + BLOCK;
        let powers =
            primes().take_while(|&prime| prime < end).map_while(|prime| prime.checked_pow(k));
        for power in powers.take_while(|&power| power < end) {
            for multiple in (start.next_multiple_of(power)..end).step_by(power as usize) {
                is_free[(multiple - start) as usize] = false;
            }
        }
        (start..).zip(is_free).map(|(n, is_free)| Step { ticks: 2, found: is_free.then_some(n) })
    })
}

/// Each product leads to those with one factor raised to the next prime. Factors are held as
/// ascending indices of primes, and products that overflow are dropped: they are the largest.
fn almost_primes(k: u32) -> impl Iterator<Item = Step<u64>> {
    let mut later = primes();
    let mut known: Vec<u64> = later.by_ref().take(2).collect();
    let least = 2u64.checked_pow(k).map(|least| (least, vec![0u32; k as usize]));
    let mut pending: BTreeMap<u64, Vec<u32>> = least.into_iter().collect();
    std::iter::from_fn(move || {
        let (product, factors) = pending.pop_first()?;
        if factors.last().is_some_and(|&largest| largest as usize + 1 == known.len()) {
            known.extend(later.next());
        }
        for (place, &index) in factors.iter().enumerate() {
            let raised = (product / known[index as usize]).checked_mul(known[index as usize + 1]);
            if let Some(raised) = raised.filter(|_| factors.get(place + 1) != Some(&index)) {
                let mut factors = factors.clone();
                factors[place] += 1;
                pending.insert(raised, factors);
            }
        }
        Some(Step { ticks: 3 * TICKS_PER_UNIT + 2 * u64::from(k), found: Some(product) })
    })
}
