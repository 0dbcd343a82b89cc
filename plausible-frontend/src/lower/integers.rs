//! Machine integers, over the prover's unbounded ones.

use super::values::Value;
use super::{Lowering, Run, unread};
use crate::syntax::ast::ItemKind;
use crate::types::{Head, Int, Ty, constants};
use plausible_prover::kernel::{Op, Sort, Term};

impl Lowering {
    pub(super) fn literal(&mut self, value: i128, ty: &Ty) -> Run<Value> {
        match ty.int().map(Int::safe_range) {
            Some((least, most)) if !(least..=most).contains(&value) => {
                unread(format!("the literal {value} as a `{ty}`"))
            }
            _ => Ok(Value::Term(self.problem.program.int(value))),
        }
    }

    /// The advice that a result fits. An unsigned one is not likely to fall below zero.
    pub(super) fn fits(&mut self, term: Term, int: Int) -> Term {
        let (least, most) = int.safe_range();
        self.problem.program.within(term, int.is_signed.then_some(least), Some(most))
    }

    /// Obliges `term` to fit, at the ends that it could pass.
    fn checked(&mut self, term: Term, int: Int, may_fall: bool, may_rise: bool) -> Term {
        let (least, most) = int.safe_range();
        let fits =
            self.problem.program.within(term, may_fall.then_some(least), may_rise.then_some(most));
        self.oblige(fits);
        term
    }

    pub(super) fn extreme(&mut self, is_max: bool, a: Term, b: Term) -> Term {
        let in_order = self.problem.program.at_most(a, b);
        if is_max { self.choose(in_order, b, a) } else { self.choose(in_order, a, b) }
    }

    /// The same number, where the real one is known to be in this range.
    pub(super) fn clamped(&mut self, term: Term, range: Option<(i128, i128)>) -> Term {
        range.map_or(term, |(least, most)| {
            self.problem.program.make(&Op::Wrap(least, most), &[term], Sort::Int)
        })
    }

    pub(super) fn wrapped(&mut self, term: Term, int: Int) -> Run<Term> {
        int.range().map_or_else(
            || unread("wrapping at 128 bits"),
            |range| Ok(self.clamped(term, Some(range))),
        )
    }

    pub(super) fn equal(&mut self, a: &Value, b: &Value, ty: &Ty) -> Run<Term> {
        let sort = self.sort(ty)?;
        let (a, b) = (self.term_at(a, Some(sort))?, self.term_at(b, Some(sort))?);
        let program = &mut self.problem.program;
        // Recursion that counts an unsigned number down to zero must end on every integer.
        let is_unsigned = super::sorts::erased(ty).int().is_some_and(|int| !int.is_signed);
        Ok(
            match [(a, b), (b, a)]
                .into_iter()
                .find(|&(_, zero)| is_unsigned && program.as_int(zero) == Some(0))
            {
                Some((other, zero)) => program.at_most(other, zero),
                None => program.equal(a, b),
            },
        )
    }

    /// A scalar as a number.
    pub(super) fn number(&mut self, value: &Value) -> Run<Term> {
        let term = self.term_at(value, Some(Sort::Int))?;
        let program = &mut self.problem.program;
        let (zero, one) = (program.int(0), program.int(1));
        Ok(if program.sort(term) == Sort::Bool { program.choose(term, one, zero) } else { term })
    }

    pub(super) fn discriminant(&mut self, value: &Value, ty: &Ty) -> Run<Term> {
        // The model has a struct for some enums of `std`.
        let Some(item) = ty.item().filter(|item| !item.is_std() || item.kind() == ItemKind::Enum)
        else {
            return unread(format!("the discriminant of `{ty}`"));
        };
        let hints = item
            .attributes
            .iter()
            .filter(|own| own.name() == "repr")
            .flat_map(|own| own.arguments());
        let mut stated = None;
        hints.for_each(|hint| {
            hint.each_leaf(&mut |leaf| stated = stated.or(Int::named(leaf.word())))
        });
        let int = stated.unwrap_or(Int::I32);
        let (least, most) = int.safe_range();
        let (mut number, mut numbers) = (-1, Vec::new());
        for variant in &item.header()?.variants {
            number = match &variant.discriminant {
                Some(stated) => constants::value(stated, &item.site(), int)
                    .map_or_else(|| unread("this discriminant"), Ok)?,
                None => number + 1,
            };
            // With a lint off, a literal that is too large for its type wraps round.
            if !(least..=most).contains(&number) {
                return unread("this discriminant");
            }
            numbers.push(self.problem.program.int(number));
        }
        let last = numbers.pop().unwrap_or_else(|| self.problem.program.int(0));
        numbers.into_iter().enumerate().try_rfold(last, |later, (variant, number)| {
            self.is(variant, value).map(|is_this| self.choose(is_this, number, later))
        })
    }

    pub(super) fn cast(&mut self, value: &Value, from: &Ty, to: &Ty) -> Run<Value> {
        if from.is_float() || to.is_float() {
            return self
                .unknown_result(&format!("{from} as"), std::slice::from_ref(value), to)
                .map(Value::Term);
        }
        let number =
            if from.is_scalar() { self.number(value)? } else { self.discriminant(value, from)? };
        let source = match from.head {
            _ if from == to => return Ok(value.clone()),
            Head::Int(int) => Some(int),
            Head::Char => Some(Int { bits: 21, ..Int::U8 }),
            Head::Bool => Some(Int { bits: 1, ..Int::U8 }),
            _ => None,
        };
        let Some(target) =
            to.int().filter(|target| source.is_none_or(|source| !target.holds_all_of(source)))
        else {
            return Ok(Value::Term(number));
        };
        // Narrowing a fold is nearly always meant to lose nothing, and is far easier to reason about so.
        let program = &self.problem.program;
        let is_of_fold = program
            .subterms(&[number])
            .iter()
            .any(|&term| matches!(program.node(term).op, Op::Call(_)));
        Ok(Value::Term(match is_of_fold {
            true => {
                self.checked(number, target, source.is_none_or(|source| source.is_signed), true)
            }
            // What wraps at 128 bits is too large for the prover's numbers.
            false if target.bits == 128 => {
                let (least, most) = target.safe_range();
                let fits = self.problem.program.within(
                    number,
                    Some(least),
                    target.is_signed.then_some(most),
                );
                let wrapped = self.unknown(format!("wrapped to {target}"), &[number], Sort::Int);
                self.choose(fits, number, wrapped)
            }
            false => self.wrapped(number, target)?,
        }))
    }

    /// An operation on the integers, with no thought of overflow.
    pub(super) fn exact(&mut self, name: &str, a: Term, b: Term) -> Term {
        let program = &mut self.problem.program;
        match name {
            "add" => program.sum(0, &[(a, 1), (b, 1)]),
            "sub" => program.minus(a, b),
            "mul" => program.make(&Op::Product, &[a, b], Sort::Int),
            "div" => program.make(&Op::Quotient, &[a, b], Sort::Int),
            _ => program.make(&Op::Remainder, &[a, b], Sort::Int),
        }
    }

    pub(super) fn arithmetic(&mut self, name: &str, a: Term, b: Term, int: Int) -> Run<Term> {
        match name {
            "add" | "sub" | "mul" => {
                let result = self.exact(name, a, b);
                Ok(self.checked(
                    result,
                    int,
                    int.is_signed || name == "sub",
                    int.is_signed || name != "sub",
                ))
            }
            "div" | "rem" => {
                let program = &mut self.problem.program;
                let (zero, minus_one, least) =
                    (program.int(0), program.int(-1), program.int(int.safe_range().0));
                let (by_zero, by_minus_one, of_least) = (
                    program.equal(b, zero),
                    program.equal(b, minus_one),
                    program.at_most(a, least),
                );
                let overflows =
                    if int.is_signed { self.and(by_minus_one, of_least) } else { Term::FALSE };
                let fails = self.or(by_zero, overflows);
                let succeeds = self.problem.program.not(fails);
                self.oblige(succeeds);
                Ok(self.exact(name, a, b))
            }
            "shl" | "shr" => self.shift(name, a, b, int),
            _ => self.bitwise(name, a, b, int),
        }
    }

    /// `a / b` rounded down, for a positive `b`.
    fn floored(&mut self, a: Term, b: Term, int: Int) -> Term {
        let quotient = self.exact("div", a, b);
        if !int.is_signed {
            return quotient;
        }
        let remainder = self.exact("rem", a, b);
        let (is_exact_or_positive, less) = (
            self.problem.program.within(remainder, Some(0), None),
            self.problem.program.sum(-1, &[(quotient, 1)]),
        );
        self.choose(is_exact_or_positive, quotient, less)
    }

    fn shift(&mut self, name: &str, a: Term, by: Term, int: Int) -> Run<Term> {
        let program = &mut self.problem.program;
        let is_valid = program.within(by, Some(0), Some(i128::from(int.bits.min(110)) - 1));
        let power = match program.as_int(by) {
            Some(bits @ 0..=109) => program.int(1 << bits),
            _ => program.make(&Op::PowerOfTwo, &[by], Sort::Int),
        };
        let is_one = program.as_int(a) == Some(1);
        self.oblige(is_valid);
        if name == "shr" {
            return Ok(self.floored(a, power, int));
        }
        let product = self.exact("mul", a, power);
        if is_one && !int.is_signed { Ok(product) } else { self.wrapped(product, int) }
    }

    fn bitwise(&mut self, name: &str, a: Term, b: Term, int: Int) -> Run<Term> {
        let program = &mut self.problem.program;
        let (a, b) = if program.as_int(a).is_some() || (program.as_int(b).is_none() && b < a) {
            (b, a)
        } else {
            (a, b)
        };
        let both = match (program.as_int(a), program.as_int(b)) {
            (Some(a), Some(b)) => program.int(a & b),
            _ if a == b => a,
            _ if program.sum(0, &[(a, 1), (b, 1)])
                == program.int(if int.is_signed { -1 } else { int.safe_range().1 })
                && int.bits < 128 =>
            {
                program.int(0)
            }
            (_, Some(0)) => b,
            // A run of ones is what is left below its top, less what is left below its bottom.
            (_, Some(mask @ 1..)) if ((mask >> mask.trailing_zeros()) + 1).count_ones() == 1 => {
                let bottom = 1 << mask.trailing_zeros();
                let [high, low] =
                    [mask + bottom, bottom].map(|modulus| self.low_bits(a, modulus, int));
                self.problem.program.minus(high, low)
            }
            _ => {
                let unknown = self.unknown(format!("and {int}"), &[a, b], Sort::Int);
                let unknown = self.clamped(unknown, int.range());
                if int.is_signed {
                    unknown
                } else {
                    [a, b]
                        .into_iter()
                        .fold(unknown, |so_far, operand| self.extreme(false, so_far, operand))
                }
            }
        };
        let result = match name {
            "bitand" => return Ok(both),
            "bitor" => self.problem.program.sum(0, &[(a, 1), (b, 1), (both, -1)]),
            _ => self.problem.program.sum(0, &[(a, 1), (b, 1), (both, -2)]),
        };
        Ok(result)
    }

    fn low_bits(&mut self, a: Term, modulus: i128, int: Int) -> Term {
        let divisor = self.problem.program.int(modulus);
        let quotient = self.floored(a, divisor, int);
        self.problem.program.sum(0, &[(a, 1), (quotient, -modulus)])
    }
}
