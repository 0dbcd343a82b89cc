//! Necklaces and bracelets, each written as its least word.

use super::arithmetic::long_product;
use super::backed_by;
use crate::maps::rotated_to_least;
use crate::{Cost, Enumerated, Param, Query, Random, Word};
use num_bigint::BigUint;
use num_integer::Integer;
use std::collections::BTreeMap;

/// `(n, k)`: the words of n letters from 0 to k - 1, up to rotation.
#[derive(Debug, Clone, Copy)]
pub struct Necklaces;

/// `(n, k)`: the words of n letters from 0 to k - 1, up to rotation and reflection.
#[derive(Debug, Clone, Copy)]
pub struct Bracelets;

backed_by!(Necklaces, Enumerated<Word>, Group::Rotations.orbits("Necklaces"));
backed_by!(Bracelets, Enumerated<Word>, Group::WithReflections.orbits("Bracelets"));

#[derive(Clone, Copy, PartialEq)]
enum Group {
    Rotations,
    WithReflections,
}

/// A way to move n places around a circle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Symmetry {
    /// A rotation that fixes the words of this period.
    Period(usize),
    /// A reflection that swaps each two places with this sum.
    Mirror(usize),
}

impl Symmetry {
    /// How many letters can be chosen freely in a word that it fixes.
    fn free_letters(self) -> usize {
        match self {
            Symmetry::Period(period) => period,
            Symmetry::Mirror(sum) => sum / 2 + 1,
        }
    }

    fn letter_at(self, place: usize) -> usize {
        match self {
            Symmetry::Period(period) => place % period,
            Symmetry::Mirror(sum) => place.min(sum - place),
        }
    }
}

impl Group {
    fn orbits(self, name: &str) -> Enumerated<Word> {
        let params = [Param::axis("n", 0, 100_000), Param::param("k", 0, 1_000_000)];
        let is_member = move |q: &Query, word: &Word| {
            let [n, k] = q.sizes();
            word.len() == n && word.iter().all(|&letter| letter < k) && self.least(word) == *word
        };
        Enumerated::new(name, &params, work, prenecklaces, is_member)
            .counted_by(burnside_cost, move |q| self.count(q))
            .sampled_by(burnside_cost, move |q, random| self.sample(q, random))
    }

    fn least(self, letters: &[usize]) -> Word {
        let rotated = rotated_to_least(letters);
        Word(match self {
            Group::Rotations => rotated,
            Group::WithReflections => {
                let reflected: Vec<usize> = letters.iter().rev().copied().collect();
                rotated.min(rotated_to_least(&reflected))
            }
        })
    }

    /// Each kind of symmetry, and the words that all of that kind fix between them.
    fn fixed_words(self, [n, k]: [usize; 2]) -> (Vec<Symmetry>, Vec<BigUint>) {
        let mut kinds = BTreeMap::new();
        (0..n).for_each(|turn| *kinds.entry(Symmetry::Period(turn.gcd(&n))).or_insert(0) += 1);
        if self == Group::WithReflections {
            kinds.extend([(Symmetry::Mirror(n - 1), n.div_ceil(2)), (Symmetry::Mirror(n), n / 2)]);
        }
        let fixed = |kind: Symmetry| BigUint::from(k).pow(kind.free_letters() as u32);
        kinds.into_iter().map(|(kind, times)| (kind, fixed(kind) * times)).unzip()
    }

    /// Burnside's lemma.
    fn count(self, q: &Query) -> BigUint {
        let [n @ (1..), _] = q.sizes() else { return BigUint::ONE };
        let order = if self == Group::Rotations { n } else { 2 * n };
        self.fixed_words(q.sizes()).1.iter().sum::<BigUint>() / order
    }

    /// Every orbit has equally many pairs of a symmetry and a word that it fixes, so draw a pair.
    fn sample(self, q: &Query, random: &mut Random) -> Option<Word> {
        let [n, k] = q.sizes();
        if n == 0 || k == 0 {
            return (n == 0).then(Word::default);
        }
        let (kinds, weights) = self.fixed_words([n, k]);
        let kind = kinds[random.weighted(&weights)];
        let free: Vec<usize> = (0..kind.free_letters()).map(|_| random.below(k)).collect();
        Some(self.least(&(0..n).map(|place| free[kind.letter_at(place)]).collect::<Vec<_>>()))
    }
}

fn burnside_cost(q: &Query) -> Cost {
    let [n, k] = q.params().map(|param| param as f64);
    long_product(n / (1.0 + n / 512.0), n * (k + 2.0).log2())
}

/// Each prefix of a necklace repeats a Lyndon word, of which at most k^m / m have length m.
fn work(q: &Query) -> u64 {
    let [n, k] = q.params();
    let lyndon_words =
        |length: u64| k.checked_pow(length as u32).map_or(u64::MAX, |all| all / length);
    (1..=n.min(64)).map(lyndon_words).fold(1, u64::saturating_add).saturating_mul(1 + n / 8)
}

/// The prefixes of necklaces in order, as Fredricksen, Kessler and Maiorana generate them.
fn prenecklaces(q: &Query) -> impl Iterator<Item = Word> + use<> {
    let [n, k] = q.sizes();
    std::iter::successors(Some(Word(vec![0; n])), move |word| {
        let last = word.iter().rposition(|letter| letter + 1 < k)?;
        let period = word[..last].iter().copied().chain([word[last] + 1]);
        Some(Word(period.cycle().take(n).collect()))
    })
}
