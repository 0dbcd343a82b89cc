//! Operators, casts and the methods of integers: where machine arithmetic leaves obligations.

use super::expressions::bare;
use super::types::{Int, Ty};
use super::values::{Context, Value};
use super::{Lowering, Run};
use plausible_prover::kernel::{Op, Sort, Term, TextOp};
use quote::ToTokens;
use syn::BinOp;

pub(super) fn assigns(op: BinOp) -> bool {
    use BinOp::*;
    matches!(
        op,
        AddAssign(_)
            | SubAssign(_)
            | MulAssign(_)
            | DivAssign(_)
            | RemAssign(_)
            | BitAndAssign(_)
            | BitOrAssign(_)
            | BitXorAssign(_)
            | ShlAssign(_)
            | ShrAssign(_)
    )
}

impl Lowering {
    /// The integer type of an operand. Until that is inferred, any will do.
    pub(super) fn int_type(
        &mut self,
        ty: &Ty,
        syntax: &dyn ToTokens,
        context: &Context,
    ) -> Run<Int> {
        match self.types.resolve(ty) {
            Ty::Int(int) => Ok(int),
            Ty::Unknown(_) if self.types.inferring => Ok(Int::USIZE),
            // Rustc has checked that a constant does not overflow, and the test confirms its value.
            Ty::Unknown(_) if self.in_constant => Ok(Int { name: "", signed: true, bits: 128 }),
            _ => Err(self.unsupported("arithmetic on what is not an integer", syntax, context)),
        }
    }

    /// The exact result of an operation, which is the machine's result provided that it fits.
    /// An unsigned result needs no lower check unless the operation `may_fall`.
    pub(super) fn fitted<T: ToTokens>(
        &mut self,
        exact: Term,
        ty: &Ty,
        may_fall: bool,
        syntax: &T,
        context: &Context,
    ) -> Run<Value> {
        let int = self.int_type(ty, syntax, context)?;
        let (low, high) = int.safe_range();
        let fits = self.problem.program.within(
            exact,
            (int.signed || may_fall).then_some(low),
            (int.signed || !may_fall).then_some(high),
        );
        self.obligation(fits, syntax, context);
        Ok(Value::Data(exact, ty.clone()))
    }

    /// Equality. A string is empty exactly when it has no bytes, which the prover can reason about.
    pub(super) fn same(&mut self, a: Term, b: Term) -> Term {
        let program = &mut self.problem.program;
        let is_empty = |term: Term| program.node(term).op == Op::Text("".into());
        if !is_empty(a) && !is_empty(b) {
            return program.equal(a, b);
        }
        let [a, b] = [a, b].map(|text| program.make(&Op::Ask(TextOp::Bytes), &[text], Sort::Int));
        let total = program.sum(0, &[(a, 1), (b, 1)]);
        program.within(total, None, Some(0))
    }

    pub(super) fn extreme(&mut self, is_max: bool, a: Term, b: Term) -> Term {
        let ordered = self.problem.program.at_most(a, b);
        if is_max {
            self.problem.program.choose(ordered, b, a)
        } else {
            self.problem.program.choose(ordered, a, b)
        }
    }

    pub(super) fn equality(
        &mut self,
        left: (Term, Ty),
        right: (Term, Ty),
        syntax: &dyn ToTokens,
        context: &Context,
    ) -> Run<Term> {
        let ((a, ty), other) =
            if right.1.element().is_some() { (right, left) } else { (left, right) };
        let b = self.expect(Value::Data(other.0, other.1), &ty, syntax, context)?;
        self.ensure_derived("PartialEq", &ty)?;
        Ok(self.same(a, b))
    }

    pub(super) fn operate(
        &mut self,
        left: (Term, Ty),
        right: (Term, Ty),
        binary: &'static syn::ExprBinary,
        context: &Context,
    ) -> Run<Value> {
        use BinOp::*;
        if let Eq(_) | Ne(_) = binary.op {
            let equal = self.equality(left, right, binary, context)?;
            return Ok(Lowering::boolean(if let Eq(_) = binary.op {
                equal
            } else {
                self.problem.program.not(equal)
            }));
        }
        let ((a, ty), is_shift) =
            (left, matches!(binary.op, Shl(_) | ShlAssign(_) | Shr(_) | ShrAssign(_)));
        let b = if is_shift {
            right.0
        } else {
            self.expect(Value::Data(right.0, right.1), &ty, binary, context)?
        };
        let ty = self.types.resolve(&ty);
        if ty == Ty::Bool {
            let program = &mut self.problem.program;
            let opposite = program.not(b);
            let (yes, no) = match binary.op {
                BitAnd(_) | BitAndAssign(_) => (b, Term::FALSE),
                BitOr(_) | BitOrAssign(_) => (Term::TRUE, b),
                BitXor(_) | BitXorAssign(_) => (opposite, b),
                Le(_) => (b, Term::TRUE),
                Ge(_) => (Term::TRUE, opposite),
                _ => return Err(self.unsupported("", binary, context)),
            };
            return Ok(Lowering::boolean(program.choose(a, yes, no)));
        }
        let int = if ty == Ty::Char { Int::USIZE } else { self.int_type(&ty, binary, context)? };
        let program = &mut self.problem.program;
        let power = program
            .as_int(b)
            .filter(|shift| (0..i128::from(int.bits.min(64))).contains(shift))
            .map(|shift| 1i128 << shift);
        let mask =
            program.as_int(b).filter(|mask| (0..1 << 64).contains(mask) && (mask + 1) & mask == 0);
        let (exact, may_fall) = match binary.op {
            Le(_) | Gt(_) | Ge(_) | Lt(_) => {
                let ordered = if let Le(_) | Gt(_) = binary.op {
                    program.at_most(a, b)
                } else {
                    program.at_most(b, a)
                };
                return Ok(Lowering::boolean(if let Le(_) | Ge(_) = binary.op {
                    ordered
                } else {
                    program.not(ordered)
                }));
            }
            _ if self.types.inferring => (a, false),
            Add(_) | AddAssign(_) => (program.sum(0, &[(a, 1), (b, 1)]), false),
            Sub(_) | SubAssign(_) => (program.minus(a, b), true),
            Mul(_) | MulAssign(_) => (program.make(&Op::Product, &[a, b], Sort::Int), false),
            Div(_) | DivAssign(_) => return self.divide(&Op::Quotient, a, b, &ty, binary, context),
            Rem(_) | RemAssign(_) => {
                return self.divide(&Op::Remainder, a, b, &ty, binary, context);
            }
            // Bits shifted out are lost without a panic, so a shift too must be shown to fit.
            Shl(_) | ShlAssign(_) if let Some(power) = power => {
                (program.sum(0, &[(a, power)]), false)
            }
            Shr(_) | ShrAssign(_) if let (Some(power), false) = (power, int.signed) => {
                let power = program.int(power);
                return self.divide(&Op::Quotient, a, power, &ty, binary, context);
            }
            BitAnd(_) | BitAndAssign(_) if let Some(mask) = mask => {
                return Ok(Value::Data(program.make(&Op::Wrap(0, mask), &[a], Sort::Int), ty));
            }
            _ => return Err(self.unsupported("", binary, context)),
        };
        self.fitted(exact, &ty, may_fall, binary, context)
    }

    /// A divisor of 0 panics, and so does `MIN / -1`.
    fn is_divisible(&mut self, a: Term, b: Term, int: Int) -> Term {
        let program = &mut self.problem.program;
        let (positive, far_below) =
            (program.within(b, Some(1), None), program.within(b, None, Some(-2)));
        let (negative, above_least) = (
            program.within(b, None, Some(-1)),
            program.within(a, Some(int.safe_range().0 + 1), None),
        );
        let minus_one = program.all(&[negative, above_least]);
        let below = program.choose(far_below, Term::TRUE, minus_one);
        program.choose(positive, Term::TRUE, if int.signed { below } else { Term::FALSE })
    }

    fn divide<T: ToTokens>(
        &mut self,
        op: &Op,
        a: Term,
        b: Term,
        ty: &Ty,
        syntax: &T,
        context: &Context,
    ) -> Run<Value> {
        let int = self.int_type(ty, syntax, context)?;
        let divisible = self.is_divisible(a, b, int);
        self.obligation(divisible, syntax, context);
        Ok(Value::Data(self.problem.program.make(op, &[a, b], Sort::Int), ty.clone()))
    }

    pub(super) fn cast(&mut self, cast: &'static syn::ExprCast, context: &Context) -> Run<Value> {
        let (value, target) = (self.eval_data(&cast.expr, context)?, self.ty(&cast.ty, context)?);
        // Rust passes the target down to a literal, and to some other expressions that we then decline.
        if let Ty::Unknown(_) = value.1
            && crate::claim::literal_value(bare(&cast.expr)).is_some()
        {
            self.types.unify(&value.1, &target);
        } else if self.types.inferring
            && !self.types.is_known(&value.1)
            && !matches!(bare(&cast.expr), syn::Expr::Path(_))
        {
            return Err(self.not_yet_known(cast, context));
        }
        self.convert(value, &target, cast, context)
    }

    /// To an integer type, from a number, a character or a `bool`. Narrowing must be shown to fit.
    pub(super) fn convert<T: ToTokens>(
        &mut self,
        (term, source): (Term, Ty),
        target: &Ty,
        syntax: &T,
        context: &Context,
    ) -> Run<Value> {
        let to = self.int_type(target, syntax, context)?;
        let from = match self.types.resolve(&source) {
            Ty::Bool => {
                let [one, zero] = [1, 0].map(|value| self.problem.program.int(value));
                return Ok(Value::Data(
                    self.problem.program.choose(term, one, zero),
                    target.clone(),
                ));
            }
            Ty::Char => Int { name: "char", signed: false, bits: 21 },
            number => self.int_type(&number, syntax, context)?,
        };
        if !to.holds(from) {
            let (low, high) = to.safe_range();
            let fits = self.problem.program.within(term, from.signed.then_some(low), Some(high));
            self.obligation(fits, syntax, context);
        }
        Ok(Value::Data(term, target.clone()))
    }

    /// `a.name(others)`, for an integer `a`.
    pub(super) fn integer_method<T: ToTokens>(
        &mut self,
        name: &str,
        (a, ty): (Term, Ty),
        others: Vec<Value>,
        syntax: &T,
        context: &Context,
    ) -> Run<Value> {
        let int = self.int_type(&ty, syntax, context)?;
        let exponent = Int::named("u32").map_or(Ty::USIZE, Ty::Int);
        let others: Vec<Term> = others
            .into_iter()
            .map(|other| {
                self.expect(other, if name == "pow" { &exponent } else { &ty }, syntax, context)
            })
            .collect::<Run<_>>()?;
        if let Some((mode @ ("wrapping" | "saturating" | "checked"), operation)) =
            name.split_once('_')
        {
            return self.with_mode(mode, operation, (a, ty), &others, syntax, context);
        }
        if matches!(name, "abs_diff" | "unsigned_abs") && !self.types.is_known(&ty) {
            return Err(self.not_yet_known(syntax, context));
        }
        let unsigned = Int::named(&int.name.replacen('i', "u", usize::from(int.signed)))
            .map_or(ty.clone(), Ty::Int);
        let zero = self.problem.program.int(0);
        let distance = |this: &mut Lowering, b: Term| {
            let (up, down) = (this.problem.program.minus(a, b), this.problem.program.minus(b, a));
            this.extreme(true, up, down)
        };
        Ok(match (name, others.as_slice()) {
            ("max" | "min", &[b]) => Value::Data(self.extreme(name == "max", a, b), ty),
            ("clamp", &[low, high]) => {
                let (ordered, raised) =
                    (self.problem.program.at_most(low, high), self.extreme(true, a, low));
                self.obligation(ordered, syntax, context);
                Value::Data(self.extreme(false, raised, high), ty)
            }
            ("abs", []) => {
                let size = distance(self, zero);
                self.fitted(size, &ty, false, syntax, context)?
            }
            ("unsigned_abs", []) => Value::Data(distance(self, zero), unsigned),
            ("abs_diff", &[b]) => Value::Data(distance(self, b), unsigned),
            ("signum", []) => {
                let [low, high] = [-1, 1].map(|end| self.problem.program.int(end));
                let raised = self.extreme(true, a, low);
                Value::Data(self.extreme(false, raised, high), ty)
            }
            ("is_positive", []) => Lowering::boolean(self.problem.program.within(a, Some(1), None)),
            ("is_negative", []) => {
                Lowering::boolean(self.problem.program.within(a, None, Some(-1)))
            }
            ("is_multiple_of", &[b]) => {
                let remainder = self.problem.program.make(&Op::Remainder, &[a, b], Sort::Int);
                Lowering::boolean(self.problem.program.equal(remainder, zero))
            }
            ("div_ceil", &[b]) if !int.signed => {
                let raised = self.problem.program.sum(-1, &[(a, 1), (b, 1)]);
                self.divide(&Op::Quotient, raised, b, &ty, syntax, context)?
            }
            ("pow", &[b])
                if let Some(times @ 0..=64) =
                    self.problem.program.as_int(b).or(self.types.inferring.then_some(1)) =>
            {
                let program = &mut self.problem.program;
                let power = (0..times).fold(program.int(1), |power, _| {
                    program.make(&Op::Product, &[power, a], Sort::Int)
                });
                self.fitted(power, &ty, false, syntax, context)?
            }
            ("cmp", &[b]) => {
                let (at_least, at_most) =
                    (self.problem.program.at_most(b, a), self.problem.program.at_most(a, b));
                let order = if self.types.inferring || !self.branch(at_least) {
                    0
                } else {
                    2 - usize::from(self.branch(at_most))
                };
                self.built(order, &[], Ty::Ordering)?
            }
            _ => return Err(self.unsupported("this method", syntax, context)),
        })
    }

    fn with_mode<T: ToTokens>(
        &mut self,
        mode: &str,
        operation: &str,
        (a, ty): (Term, Ty),
        others: &[Term],
        syntax: &T,
        context: &Context,
    ) -> Run<Value> {
        let int = self.int_type(&ty, syntax, context)?;
        let (low, high) = int
            .range()
            .ok_or_else(|| self.unsupported("this method on 128 bits", syntax, context))?;
        let program = &mut self.problem.program;
        let exact = match (operation, others) {
            ("add", &[b]) => program.sum(0, &[(a, 1), (b, 1)]),
            ("sub", &[b]) => program.minus(a, b),
            ("mul", &[b]) => program.make(&Op::Product, &[a, b], Sort::Int),
            ("neg", []) => program.sum(0, &[(a, -1)]),
            ("div", &[b]) if mode == "checked" => program.make(&Op::Quotient, &[a, b], Sort::Int),
            _ => return Err(self.unsupported("this method", syntax, context)),
        };
        let falls = matches!(operation, "sub" | "neg");
        let (floor, ceiling) =
            ((int.signed || falls).then_some(low), (int.signed || !falls).then_some(high));
        match mode {
            "wrapping" => {
                Ok(Value::Data(program.make(&Op::Wrap(low, high), &[exact], Sort::Int), ty))
            }
            "saturating" => {
                let ends = [(true, floor), (false, ceiling)]
                    .map(|(is_max, end)| end.map(|end| (is_max, program.int(end))));
                Ok(Value::Data(
                    ends.into_iter()
                        .flatten()
                        .fold(exact, |value, (is_max, end)| self.extreme(is_max, value, end)),
                    ty,
                ))
            }
            _ => {
                let succeeds = if operation == "div" {
                    self.is_divisible(a, others[0], int)
                } else {
                    program.within(exact, floor, ceiling)
                };
                let result = (self.types.inferring || self.branch(succeeds)).then_some(exact);
                self.option(result, &ty)
            }
        }
    }
}
