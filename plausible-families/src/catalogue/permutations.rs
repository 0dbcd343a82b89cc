//! Permutations, by their Lehmer code.

use crate::{Carrier, Cost, Count, Declaration, Decline, Family, Param, Permutation, Query};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;
use std::ops::Range;

/// `(n)`: the permutations of 1 to n.
#[derive(Debug, Clone, Copy)]
pub struct Permutations;

/// The radices 1 to n, in runs whose product fits a word, so that a whole run of digits costs one
/// big multiplication or division.
fn runs(n: usize) -> impl Iterator<Item = (Range<usize>, u64)> {
    let mut next = 1;
    std::iter::from_fn(move || {
        let (start, mut product) = (next, 1u64);
        while let Some(larger) = product.checked_mul(next as u64).filter(|_| next <= n) {
            (product, next) = (larger, next + 1);
        }
        (next > start).then_some((start..next, product))
    })
}

/// For each place, how many later images are smaller; `None` unless it is a permutation.
fn lehmer_code(images: &[usize]) -> Option<Vec<u64>> {
    let mut seen = vec![0u64; images.len().div_ceil(64)];
    let digit = |&image: &usize| {
        let index = image.checked_sub(1).filter(|&index| index < images.len())?;
        let (word, bit) = (index / 64, 1u64 << (index % 64));
        let in_earlier_words: u32 = seen[..word].iter().map(|word| word.count_ones()).sum();
        let earlier = in_earlier_words + (seen[word] & (bit - 1)).count_ones();
        let is_new = seen[word] & bit == 0;
        seen[word] |= bit;
        is_new.then(|| index as u64 - u64::from(earlier))
    };
    images.iter().map(digit).collect()
}

impl Family for Permutations {
    type Element = Permutation;

    fn name(&self) -> &str {
        "Permutations"
    }

    fn params(&self) -> &[Param] {
        const { &[Param::axis("n", 0, 20_000)] }
    }

    fn declare(&self, _: &Query) -> Declaration {
        Declaration::all(Cost::Closed)
    }

    fn count(&self, q: &Query) -> Result<Count, Decline> {
        let [n] = q.sizes();
        Ok(Count::Finite(runs(n).map(|(_, product)| product).product()))
    }

    fn unrank(&self, q: &Query, rank: &BigUint) -> Result<Permutation, Decline> {
        let [n] = q.sizes();
        let (mut code, mut rest) = (vec![0; n], rank.clone());
        for (radices, product) in runs(n) {
            let (quotient, remainder) = rest.div_rem(&product.into());
            let mut digits = remainder.to_u64().expect("it is below a word");
            for radix in radices {
                code[n - radix] = (digits % radix as u64) as usize;
                digits /= radix as u64;
            }
            rest = quotient;
        }
        // The bound on n keeps images within 16 bits, which makes removing one cheap.
        let mut unused: Vec<u16> = (1..=n as u16).collect();
        code.iter_mut().for_each(|digit| *digit = unused.remove(*digit).into());
        Ok(Permutation(code))
    }

    fn rank(&self, q: &Query, images: &Permutation) -> Result<Option<BigUint>, Decline> {
        let [n] = q.sizes();
        let Some(code) = (images.len() == n).then(|| lehmer_code(images)).flatten() else {
            return Ok(None);
        };
        let (mut rank, mut digits, mut product) = (BigUint::ZERO, 0u64, 1u64);
        for (digit, radix) in code.into_iter().zip((1..=n as u64).rev()) {
            if product.checked_mul(radix).is_none() {
                (rank, digits, product) = (rank * product + digits, 0, 1);
            }
            (digits, product) = (digits * radix + digit, product * radix);
        }
        Ok(Some(rank * product + digits))
    }

    fn valid(&self, q: &Query, images: &Permutation) -> Result<bool, Decline> {
        Ok([images.len()] == q.sizes() && images.is_well_formed())
    }
}
