//! Adding up comparisons, exactly.

use crate::{Branch, Op, Term};
use std::collections::BTreeMap;

/// A sum of products of two `i128`s, in base 2^32 with the carries put off.
#[derive(Default)]
struct Total([i128; 7]);

impl Total {
    fn add(&mut self, a: i128, b: i128, sign: i128) {
        let digits =
            |n: i128| [n & 0xFFFF_FFFF, (n >> 32) & 0xFFFF_FFFF, (n >> 64) & 0xFFFF_FFFF, n >> 96];
        for (i, a) in digits(a).into_iter().enumerate() {
            for (j, b) in digits(b).into_iter().enumerate() {
                self.0[i + j] += a * b * sign;
            }
        }
    }

    fn signum(&self) -> i128 {
        let (mut carry, mut has_digits) = (0, false);
        for digit in self.0 {
            has_digits |= (carry + digit) & 0xFFFF_FFFF != 0;
            carry = (carry + digit) >> 32;
        }
        if carry == 0 { has_digits.into() } else { carry.signum() }
    }
}

/// Each comparison says that some sum is at least 0, or is 0. No mix of those can be negative.
pub(crate) fn is_contradiction(branch: &mut Branch<'_>, weighted: &[(Term, i128)]) -> bool {
    let (mut total, mut coefficients) = (Total::default(), BTreeMap::<Term, Total>::new());
    for &(comparison, multiplier) in weighted {
        let node = branch.program.node(comparison).clone();
        let (sign, offset) = match (&node.op, branch.value_of(comparison)) {
            (Op::Zero, Some(Term::TRUE)) => (1, 0),
            (Op::NonNegative, Some(Term::TRUE)) if multiplier >= 0 => (1, 0),
            // Over the integers, `a < 0` is `-a - 1 >= 0`.
            (Op::NonNegative, Some(Term::FALSE)) if multiplier >= 0 => (-1, -1),
            _ => return false,
        };
        let (constant, atoms) = branch.program.linear(node.args[0]);
        total.add(constant, multiplier, sign);
        total.add(offset, multiplier, 1);
        for (atom, coefficient) in atoms {
            coefficients.entry(atom).or_default().add(coefficient, multiplier, sign);
        }
    }
    total.signum() < 0 && coefficients.values().all(|sum| sum.signum() == 0)
}

#[cfg(test)]
mod tests {
    use super::Total;

    #[test]
    fn products_past_an_i128_cancel_exactly() {
        let numbers = [i128::MIN + 1, -(1 << 64), -3, 1, 1 << 32, (1 << 96) + 5, i128::MAX];
        for (a, b) in numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b))) {
            let mut total = Total::default();
            total.add(a, b, 1);
            assert_eq!(total.signum(), a.signum() * b.signum());
            total.add(-b, a, 1);
            assert_eq!(total.signum(), 0);
            total.add(1, 1, -1);
            assert_eq!(total.signum(), -1);
        }
    }
}
