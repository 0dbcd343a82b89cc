//! Combinations, subsets and compositions.

use super::arithmetic::{binomial, polynomial, total};
use crate::{
    Carrier, Composition, Cost, Count, Declaration, Decline, Family, Param, Query, Subset,
};
use num_bigint::BigUint;

/// `(n, k)`: the subsets of 1 to n that have k members.
#[derive(Debug, Clone, Copy)]
pub struct Combinations;

/// `(n)`: the subsets of 1 to n, ordered as ascending lists, so `[1, 2]` comes before `[2]`.
#[derive(Debug, Clone, Copy)]
pub struct Subsets;

/// `(n)`: the lists of positive numbers that sum to n.
#[derive(Debug, Clone, Copy)]
pub struct Compositions;

fn is_subset(members: &Subset, n: usize) -> bool {
    members.is_well_formed() && members.last().is_none_or(|&last| last <= n)
}

/// Goes through 1 to n, showing `takes` each number and how many combinations take it next.
fn sweep(n: u64, k: u64, mut takes: impl FnMut(usize, &BigUint) -> bool) {
    let (mut ways, mut wanted) = (binomial(n, k), k);
    for number in 1..=n {
        if wanted == 0 {
            break;
        }
        let taking = &ways * wanted / (n + 1 - number);
        if takes(number as usize, &taking) {
            (ways, wanted) = (taking, wanted - 1);
        } else {
            ways -= taking;
        }
    }
}

/// Whether finding each member by bisection is less work than sweeping past every number.
fn is_sparse(n: u64, k: u64) -> bool {
    k.saturating_mul(k).saturating_mul(32) < n
}

/// How many combinations of k from 1 to n have no member below `least`.
fn starting_from(least: u64, n: u64, k: u64) -> BigUint {
    binomial(n + 1 - least, k)
}

impl Family for Combinations {
    type Element = Subset;

    fn name(&self) -> &str {
        "Combinations"
    }

    fn params(&self) -> &[Param] {
        const { &[Param::axis("n", 0, 4_000_000_000), Param::param("k", 0, 4_000_000_000)] }
    }

    fn declare(&self, q: &Query) -> Declaration {
        let [n, k] = q.params();
        let fewer = k.min(n.saturating_sub(k)) as f64;
        let bits = fewer * (2.0 + (1.0 + n as f64 / (fewer + 1.0)).log2());
        let steps = if is_sparse(n, k) { 32.0 * (k * k) as f64 } else { n as f64 };
        Declaration::ranked(polynomial(2.0 * fewer, bits), polynomial(5.0 * steps, bits))
    }

    fn count(&self, q: &Query) -> Result<Count, Decline> {
        let [n, k] = q.params();
        Ok(Count::Finite(binomial(n, k)))
    }

    fn unrank(&self, q: &Query, rank: &BigUint) -> Result<Subset, Decline> {
        let [n, k] = q.params();
        let (mut rank, mut members) = (rank.clone(), Vec::new());
        if is_sparse(n, k) {
            // Counted from the end, each member is the last that leaves enough combinations.
            let (mut from_end, mut low) = (binomial(n, k) - rank, 1);
            for wanted in (1..=k).rev() {
                let mut high = n;
                while low < high {
                    let middle = (low + high).div_ceil(2);
                    let enough = starting_from(middle, n, wanted) >= from_end;
                    (low, high) = if enough { (middle, high) } else { (low, middle - 1) };
                }
                members.push(low as usize);
                low += 1;
                from_end -= starting_from(low, n, wanted);
            }
            return Ok(Subset(members));
        }
        sweep(n, k, |number, taking| {
            let takes = rank < *taking;
            if takes {
                members.push(number)
            } else {
                rank -= taking
            }
            takes
        });
        Ok(Subset(members))
    }

    fn rank(&self, q: &Query, members: &Subset) -> Result<Option<BigUint>, Decline> {
        let [n, k] = q.params();
        if !self.valid(q, members)? {
            return Ok(None);
        }
        if is_sparse(n, k) {
            let later = |(&member, wanted)| starting_from(member as u64 + 1, n, wanted);
            let after: BigUint = members.iter().zip((1..=k).rev()).map(later).sum();
            return Ok(Some(binomial(n, k) - after - 1u8));
        }
        let (mut rank, mut members) = (BigUint::ZERO, members.iter().peekable());
        sweep(n, k, |number, taking| {
            let takes = members.next_if_eq(&&number).is_some();
            if !takes {
                rank += taking;
            }
            takes
        });
        Ok(Some(rank))
    }

    fn valid(&self, q: &Query, members: &Subset) -> Result<bool, Decline> {
        let [n, k] = q.sizes();
        Ok(members.len() == k && is_subset(members, n))
    }
}

impl Family for Subsets {
    type Element = Subset;

    fn name(&self) -> &str {
        "Subsets"
    }

    fn params(&self) -> &[Param] {
        const { &[Param::axis("n", 0, 20_000)] }
    }

    fn declare(&self, _: &Query) -> Declaration {
        Declaration::all(Cost::Closed)
    }

    fn count(&self, q: &Query) -> Result<Count, Decline> {
        let [n] = q.params();
        Ok(Count::Finite(BigUint::ONE << n))
    }

    fn unrank(&self, q: &Query, rank: &BigUint) -> Result<Subset, Decline> {
        let [n] = q.params();
        let (mut rank, mut members) = (rank.clone(), Vec::new());
        let mut numbers = 1..=n;
        // A list comes first, then the 2^(n - m) lists that go on with m, for each m in turn.
        while rank != BigUint::ZERO {
            rank -= 1u8;
            let next = numbers.find(|&number| {
                let is_passed = rank.bit(n - number);
                rank.set_bit(n - number, false);
                !is_passed
            });
            members.extend(next.map(|number| number as usize));
        }
        Ok(Subset(members))
    }

    fn rank(&self, q: &Query, members: &Subset) -> Result<Option<BigUint>, Decline> {
        let [n] = q.sizes();
        Ok(is_subset(members, n).then(|| {
            let mut passed = BigUint::ZERO;
            for number in 1..members.last().copied().unwrap_or(0) {
                passed.set_bit((n - number) as u64, members.binary_search(&number).is_err());
            }
            passed + members.len()
        }))
    }

    fn valid(&self, q: &Query, members: &Subset) -> Result<bool, Decline> {
        let [n] = q.sizes();
        Ok(is_subset(members, n))
    }
}

/// Each bit of the rank, from the highest, says whether a part runs on past one more unit.
impl Family for Compositions {
    type Element = Composition;

    fn name(&self) -> &str {
        "Compositions"
    }

    fn params(&self) -> &[Param] {
        const { &[Param::axis("n", 0, 100_000)] }
    }

    fn declare(&self, _: &Query) -> Declaration {
        Declaration::all(Cost::Closed)
    }

    fn count(&self, q: &Query) -> Result<Count, Decline> {
        let [n] = q.params();
        Ok(Count::Finite(BigUint::ONE << n.saturating_sub(1)))
    }

    fn unrank(&self, q: &Query, rank: &BigUint) -> Result<Composition, Decline> {
        let [n] = q.params();
        let mut parts = Vec::new();
        for bit in (0..n).rev() {
            match parts.last_mut() {
                Some(part) if rank.bit(bit) => *part += 1,
                _ => parts.push(1),
            }
        }
        Ok(Composition(parts))
    }

    fn rank(&self, q: &Query, parts: &Composition) -> Result<Option<BigUint>, Decline> {
        let [n] = q.params();
        Ok(self.valid(q, parts)?.then(|| {
            let mut rank = BigUint::ZERO;
            let runs_on = parts.iter().flat_map(|&part| (0..part).map(|unit| unit > 0));
            (0..n).rev().zip(runs_on).for_each(|(bit, runs_on)| rank.set_bit(bit, runs_on));
            rank
        }))
    }

    fn valid(&self, q: &Query, parts: &Composition) -> Result<bool, Decline> {
        let [n] = q.sizes();
        Ok(parts.is_well_formed() && total(parts) == Some(n))
    }
}
