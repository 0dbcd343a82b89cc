//! Integer terms in a normal form, and the facts that define the operations which are not linear.
//!
//! Numbers are `i128`s and every step is checked, so an overflow here is a fault, never a wrong term.

use crate::{Op, Program, Sort, Term, TextOp};

/// A constant, and atoms with their coefficients, in the order of the atoms.
pub type Linear = (i128, Vec<(Term, i128)>);

/// The greatest common divisor.
pub fn gcd(mut a: i128, mut b: i128) -> i128 {
    while b != 0 {
        (a, b) = (b, a.wrapping_rem(b));
    }
    a.saturating_abs()
}

impl Program {
    /// A literal.
    pub fn int(&mut self, value: i128) -> Term {
        self.intern(Op::Sum(value, [].into()), &[], Sort::Int)
    }

    /// The value of a literal.
    pub fn as_int(&self, term: Term) -> Option<i128> {
        let node = self.node(term);
        if let (Op::Sum(constant, _), []) = (&node.op, &*node.args) {
            Some(*constant)
        } else {
            None
        }
    }

    /// `constant`, plus each term times its coefficient.
    pub fn sum(&mut self, constant: i128, terms: &[(Term, i128)]) -> Term {
        let sorted = terms.iter().all(|&(term, _)| self.sort(term) == Sort::Int);
        match self.combine(constant, terms).filter(|_| sorted) {
            Some(linear) => self.term_of(linear),
            None => self.fault(Sort::Int),
        }
    }

    /// `a - b`
    pub fn minus(&mut self, a: Term, b: Term) -> Term {
        self.sum(0, &[(a, 1), (b, -1)])
    }

    /// `a <= b`
    pub fn at_most(&mut self, a: Term, b: Term) -> Term {
        let slack = self.minus(b, a);
        self.make(&Op::NonNegative, &[slack], Sort::Bool)
    }

    /// `low <= a <= high`, where either end may be absent.
    pub fn within(&mut self, a: Term, low: Option<i128>, high: Option<i128>) -> Term {
        let [low, high] = [low, high].map(|end| end.map(|end| self.int(end)));
        let above = low.map_or(Term::TRUE, |low| self.at_most(low, a));
        let below = high.map_or(Term::TRUE, |high| self.at_most(a, high));
        self.all(&[above, below])
    }

    /// An integer term as a sum.
    pub fn linear(&self, term: Term) -> Linear {
        match &self.node(term).op {
            Op::Sum(constant, coefficients) => (
                *constant,
                self.node(term).args.iter().copied().zip(coefficients.iter().copied()).collect(),
            ),
            _ => (0, vec![(term, 1)]),
        }
    }

    fn combine(&self, mut constant: i128, terms: &[(Term, i128)]) -> Option<Linear> {
        let mut atoms: Vec<(Term, i128)> = Vec::with_capacity(8);
        let mut add = |atom: Term, coefficient: i128| {
            let mut at = 0;
            while at < atoms.len() && self.precedes(atoms.as_slice()[at].0, atom) {
                at += 1;
            }
            match atoms.as_mut_slice().get_mut(at) {
                Some((own, total)) if own.0 == atom.0 => *total = total.checked_add(coefficient)?,
                _ => atoms.insert(at, (atom, coefficient)),
            }
            Some(())
        };
        for &(term, factor) in terms {
            let node = self.node(term);
            let Op::Sum(own, coefficients) = &node.op else {
                add(term, factor)?;
                continue;
            };
            constant = constant.checked_add(own.checked_mul(factor)?)?;
            for at in 0..coefficients.len() {
                add(node.args[at], coefficients[at].checked_mul(factor)?)?;
            }
        }
        atoms.retain(|&(_, coefficient)| coefficient != 0);
        Some((constant, atoms))
    }

    fn term_of(&mut self, (constant, atoms): Linear) -> Term {
        if let (0, [(atom, 1)]) = (constant, atoms.as_slice()) {
            return *atom;
        }
        let (args, coefficients): (Vec<Term>, Vec<i128>) = atoms.into_iter().unzip();
        self.intern(Op::Sum(constant, coefficients.into()), &args, Sort::Int)
    }

    /// None if a number overflows.
    pub(crate) fn calculate(&mut self, op: &Op, args: &[Term]) -> Option<Term> {
        if let Op::Sum(constant, coefficients) = op {
            let terms: Vec<_> = args.iter().copied().zip(coefficients.iter().copied()).collect();
            return Some(self.term_of(self.combine(*constant, &terms)?));
        }
        let (a, b) = (args[0], args[args.len() - 1]);
        Some(match (op, self.as_int(a), self.as_int(b)) {
            (Op::NonNegative, Some(value), _) => Term::truth(value >= 0),
            (Op::Zero, Some(value), _) => Term::truth(value == 0),
            (Op::NonNegative | Op::Zero, ..) => self.compare(op, a)?,
            (Op::Product, Some(factor), _) => self.sum(0, &[(b, factor)]),
            (Op::Product, _, Some(factor)) => self.sum(0, &[(a, factor)]),
            (Op::Product, ..) => self.intern(Op::Product, &self.in_order(a, b), Sort::Int),
            (Op::PowerOfTwo, Some(exponent @ ..=126), _) => self.int(1 << exponent.max(0)),
            (Op::Quotient, _, Some(0)) => b,
            (Op::Quotient, _, Some(1)) => a,
            (Op::Quotient, Some(top), Some(bottom)) => self.int(top.checked_div(bottom)?),
            (Op::Remainder, _, Some(divisor)) => {
                let quotient = self.calculate(&Op::Quotient, args)?;
                self.sum(0, &[(a, 1), (quotient, divisor.checked_neg()?)])
            }
            (&Op::Wrap(low, high), Some(value), _) => self.int(
                low + value.checked_sub(low)?.rem_euclid(high.checked_sub(low)?.checked_add(1)?),
            ),
            (Op::Wrap(..), ..) => {
                // An inner wrap to the same range only adds multiples of the modulus.
                let (constant, mut atoms) = self.linear(a);
                for (atom, _) in atoms.iter_mut().filter(|(atom, _)| self.node(*atom).op == *op) {
                    *atom = self.node(*atom).args[0];
                }
                let unwrapped = self.term_of(self.combine(constant, &atoms)?);
                self.intern(op.clone(), &[unwrapped], Sort::Int)
            }
            _ => self.intern(op.clone(), args, Sort::Int),
        })
    }

    /// Divides by the common factor, rounding as integers allow, and makes the first atom positive.
    fn compare(&mut self, op: &Op, term: Term) -> Option<Term> {
        let (constant, mut atoms) = self.linear(term);
        let factor = atoms.iter().fold(0, |factor, &(_, coefficient)| gcd(factor, coefficient));
        let flipped = atoms[0].1 < 0;
        for (_, coefficient) in &mut atoms {
            *coefficient = if flipped { coefficient.checked_neg()? } else { *coefficient } / factor;
        }
        let rounded = constant.div_euclid(factor);
        let constant = match (op, flipped) {
            (Op::Zero, _) if constant % factor != 0 => return Some(Term::FALSE),
            (_, false) => rounded,
            (Op::Zero, true) => rounded.checked_neg()?,
            // `a >= 0` is `!(-a - 1 >= 0)`.
            (_, true) => rounded.checked_neg()?.checked_sub(1)?,
        };
        let term = self.term_of((constant, atoms));
        let comparison = self.intern(op.clone(), &[term], Sort::Bool);
        Some(if flipped && *op == Op::NonNegative { self.not(comparison) } else { comparison })
    }

    /// A fact about `term` that is true whatever its arguments are. For a product, it includes
    /// what follows if a factor is at most `cap`.
    pub fn axiom(&mut self, term: Term, cap: i128) -> Term {
        let node = self.node(term).clone();
        let (Some(&a), Some(&b)) = (node.args.first(), node.args.last()) else { return Term::TRUE };
        let from = |this: &mut Program, term: Term, low: i128| this.within(term, Some(low), None);
        let rules: Vec<(Vec<Term>, Vec<Term>)> = match (&node.op, self.as_int(b)) {
            (&Op::Wrap(low, high), _) => vec![
                (vec![], vec![self.within(term, Some(low), Some(high))]),
                (vec![self.within(a, Some(low), Some(high))], vec![self.equal(term, a)]),
            ],
            (Op::Quotient, Some(divisor @ 1..)) => {
                let (left_over, natural) =
                    (self.sum(0, &[(a, 1), (term, -divisor)]), from(self, a, 0));
                vec![
                    (vec![natural], vec![self.within(left_over, Some(0), Some(divisor - 1))]),
                    (
                        vec![self.not(natural)],
                        vec![self.within(left_over, Some(1 - divisor), Some(0))],
                    ),
                ]
            }
            (Op::Quotient, _) => vec![(
                vec![from(self, a, 0), from(self, b, 1)],
                vec![from(self, term, 0), self.at_most(term, a)],
            )],
            (Op::Remainder, _) => {
                let room = self.minus(b, term);
                vec![
                    (vec![from(self, b, 1)], vec![from(self, room, 1)]),
                    (vec![from(self, a, 0), from(self, b, 1)], vec![from(self, term, 0)]),
                ]
            }
            (Op::Product, _) => {
                let mut rules =
                    vec![(vec![from(self, a, 0), from(self, b, 0)], vec![from(self, term, 0)])];
                for (one, other) in [(a, b), (b, a)] {
                    let most = self.sum(0, &[(other, cap)]);
                    rules.push((
                        vec![from(self, one, 1), from(self, other, 0)],
                        vec![self.at_most(other, term)],
                    ));
                    rules.push((
                        vec![self.within(one, None, Some(cap)), from(self, other, 0)],
                        vec![self.at_most(term, most)],
                    ));
                }
                rules
            }
            (Op::PowerOfTwo, _) => self.power_rules(term, a),
            (Op::Ask(TextOp::Bytes), _) if self.node(a).op == Op::Ask(TextOp::OfChar) => {
                vec![(vec![], vec![self.within(term, Some(1), Some(4))])]
            }
            (Op::Ask(TextOp::Bytes), _) => {
                let (none, empty) =
                    (self.int(0), self.intern(Op::Text("".into()), &[], Sort::Text));
                vec![
                    (vec![], vec![from(self, term, 0)]),
                    (vec![self.equal(term, none)], vec![self.equal(a, empty)]),
                ]
            }
            (Op::Size, _) => vec![(vec![], vec![from(self, term, 0)])],
            (Op::Ask(TextOp::Chars), _) => {
                let (bytes, most) = (
                    self.make(&Op::Ask(TextOp::Bytes), &[a], Sort::Int),
                    self.sum(0, &[(term, 4)]),
                );
                vec![(vec![], vec![self.at_most(term, bytes), self.at_most(bytes, most)])]
            }
            _ => Vec::new(),
        };
        let mut facts = Vec::new();
        for (premises, conclusions) in rules {
            let (premise, conclusion) = (self.all(&premises), self.all(&conclusions));
            facts.push(self.implies(premise, conclusion));
        }
        self.all(&facts)
    }

    /// A power exceeds its exponent, doubles with it, and fits a machine integer if that is small.
    fn power_rules(&mut self, power: Term, exponent: Term) -> Vec<(Vec<Term>, Vec<Term>)> {
        let next = self.sum(1, &[(exponent, 1)]);
        let mut rules =
            vec![(vec![], vec![self.within(power, Some(1), None), self.at_most(next, power)])];
        for bits in [0, 7, 15, 31, 63] {
            let is_small = self.within(exponent, None, Some(bits));
            rules.push((vec![is_small], vec![self.within(power, None, Some(1 << bits))]));
        }
        if let (offset @ (-62..=-1 | 1..=62), _) = self.linear(exponent) {
            let plain = self.sum(-offset, &[(exponent, 1)]);
            let other = self.make(&Op::PowerOfTwo, &[plain], Sort::Int);
            let (least, lower, higher) =
                if offset > 0 { (plain, other, power) } else { (exponent, power, other) };
            let scaled = self.sum(0, &[(lower, 1 << offset.abs())]);
            rules.push((vec![self.within(least, Some(0), None)], vec![self.equal(higher, scaled)]));
        }
        rules
    }

    /// That the power of `a` is at most that of `b` if `a <= b`, and at most half of it if `0 <= a < b`.
    pub fn powers_in_order(&mut self, a: Term, b: Term) -> Term {
        let [lower, higher] =
            [a, b].map(|exponent| self.make(&Op::PowerOfTwo, &[exponent], Sort::Int));
        let (next, double) = (self.sum(1, &[(a, 1)]), self.sum(0, &[(lower, 2)]));
        let apart = [self.within(a, Some(0), None), self.at_most(next, b)];
        let rules = [
            (self.at_most(a, b), self.at_most(lower, higher)),
            (self.all(&apart), self.at_most(double, higher)),
        ];
        let rules = rules.map(|(premise, conclusion)| self.implies(premise, conclusion));
        self.all(&rules)
    }
}
