//! Making terms. Each rule here replaces a term by one that is equal to it for all values.

use crate::{Op, Program, Sort, Term, TextOp};

const MAX_SPLITS: u32 = 2_000;

impl Program {
    /// `op` applied to `args`, simplified. An ill-sorted request makes the program faulty.
    pub fn make(&mut self, op: &Op, args: &[Term], sort: Sort) -> Term {
        if !self.is_well_sorted(op, args, sort) {
            return self.fault(sort);
        }
        match (op, args) {
            (Op::Not, &[a]) => self.not(a),
            (Op::If, &[condition, yes, no]) => self.choose(condition, yes, no),
            (Op::Equal, &[a, b]) => self.equal(a, b),
            (Op::Obligation(_), &[Term::TRUE]) => Term::TRUE,
            (Op::Is(_) | Op::Field(..) | Op::Call(_) | Op::Size, _) => {
                let mut splits = MAX_SPLITS;
                self.distribute(op, args, sort, &mut splits)
            }
            (Op::Ask(question), _) => self.ask(*question, args, sort),
            (
                Op::Sum(..)
                | Op::Product
                | Op::Quotient
                | Op::Remainder
                | Op::Wrap(..)
                | Op::PowerOfTwo
                | Op::NonNegative
                | Op::Zero,
                _,
            ) => self.calculate(op, args).unwrap_or_else(|| self.fault(sort)),
            _ => self.intern(op.clone(), args, sort),
        }
    }

    fn is_well_sorted(&self, op: &Op, args: &[Term], sort: Sort) -> bool {
        let all = |wanted: Sort| args.iter().all(|&arg| self.sort(arg) == wanted);
        let shaped =
            |count: usize, from: Sort, to: Sort| args.len() == count && sort == to && all(from);
        let variant = |sort: Sort, index: usize| self.variants(sort).get(index);
        let sorts = || args.iter().map(|&arg| self.sort(arg));
        match (op, args) {
            (Op::Var(_) | Op::Unspecified, []) => true,
            (Op::Unknown(_), _) => true,
            (Op::PowerOfTwo, _) => shaped(1, Sort::Int, Sort::Int),
            (Op::Size, &[of]) => sort == Sort::Int && matches!(self.sort(of), Sort::Data(_)),
            (Op::Ask(TextOp::Concat), _) => shaped(2, Sort::Text, Sort::Text),
            (Op::Ask(TextOp::OfChar), _) => shaped(1, Sort::Int, Sort::Text),
            (Op::Bool(_), []) => sort == Sort::Bool,
            (Op::Text(_), []) => sort == Sort::Text,
            (Op::Sum(_, coefficients), _) => shaped(coefficients.len(), Sort::Int, Sort::Int),
            (Op::Product | Op::Quotient | Op::Remainder, _) => shaped(2, Sort::Int, Sort::Int),
            (Op::Wrap(low, high), _) => low <= high && shaped(1, Sort::Int, Sort::Int),
            (Op::NonNegative | Op::Zero, _) => shaped(1, Sort::Int, Sort::Bool),
            (Op::Not | Op::Obligation(_), _) => shaped(1, Sort::Bool, Sort::Bool),
            (Op::Equal, &[a, _]) => shaped(2, self.sort(a), Sort::Bool),
            (Op::If, &[condition, yes, no]) => {
                self.sort(condition) == Sort::Bool
                    && self.sort(yes) == sort
                    && self.sort(no) == sort
            }
            (Op::Build(index), _) => variant(sort, *index)
                .is_some_and(|variant| variant.fields.iter().map(|field| field.sort).eq(sorts())),
            (Op::Is(index), &[of]) => {
                sort == Sort::Bool && variant(self.sort(of), *index).is_some()
            }
            (Op::Field(index, field), &[of]) => variant(self.sort(of), *index)
                .and_then(|variant| variant.fields.get(*field))
                .is_some_and(|field| field.sort == sort),
            (Op::Call(index), _) => self.functions.get(*index).is_some_and(|function| {
                function.result == sort && function.parameters.iter().copied().eq(sorts())
            }),
            (Op::Ask(TextOp::Bytes | TextOp::Chars), _) => shaped(1, Sort::Text, Sort::Int),
            (Op::Ask(TextOp::Trimmed | TextOp::Uppercase | TextOp::Lowercase), _) => {
                shaped(1, Sort::Text, Sort::Text)
            }
            (Op::Ask(TextOp::IsAscii), _) => shaped(1, Sort::Text, Sort::Bool),
            (Op::Ask(_), _) => shaped(2, Sort::Text, Sort::Bool),
            _ => false,
        }
    }

    /// Operations that look into a tree move inside an `if`. The cases of several arguments multiply,
    /// so there may be only `splits` more.
    fn distribute(&mut self, op: &Op, args: &[Term], sort: Sort, splits: &mut u32) -> Term {
        let is_choice =
            |arg: &Term| matches!((&self.node(*arg).op, self.sort(*arg)), (Op::If, Sort::Data(_)));
        let Some(position) = args.iter().position(is_choice).filter(|_| !self.faulty) else {
            return self.inspect(op, args, sort, splits);
        };
        let Some(fewer) = splits.checked_sub(1) else { return self.fault(sort) };
        *splits = fewer;
        let choice = self.node(args[position]).clone();
        let [yes, no] = [1, 2].map(|branch| {
            let mut args = args.to_vec();
            args[position] = choice.args[branch];
            self.distribute(op, &args, sort, splits)
        });
        self.choose(choice.args[0], yes, no)
    }

    /// They see through constructors.
    fn inspect(&mut self, op: &Op, args: &[Term], sort: Sort, splits: &mut u32) -> Term {
        let Some(subject) = args.first().map(|&arg| self.node(arg).clone()) else {
            return self.intern(op.clone(), args, sort);
        };
        match (op, &subject.op, self.variants(subject.sort).len()) {
            (Op::Is(wanted), Op::Build(variant), _) => Term::truth(wanted == variant),
            (Op::Size, &Op::Build(variant), _) => {
                let Sort::Data(data) = subject.sort else { return self.fault(sort) };
                let mut parts = Vec::new();
                for &field in &subject.args {
                    if let Sort::Data(_) = self.sort(field) {
                        parts.push((self.distribute(op, &[field], sort, splits), 1));
                    }
                }
                self.sum(self.data[data].weight(variant), &parts)
            }
            (Op::Is(_), _, 1) => Term::TRUE,
            (Op::Is(0), _, 2) => {
                let other = self.intern(Op::Is(1), args, sort);
                self.not(other)
            }
            (Op::Field(wanted, field), Op::Build(variant), _) if wanted == variant => {
                subject.args[*field]
            }
            _ => self.intern(op.clone(), args, sort),
        }
    }

    /// `!a`
    pub fn not(&mut self, a: Term) -> Term {
        let node = self.node(a);
        match (&node.op, node.sort) {
            (Op::Bool(truth), _) => Term::truth(!truth),
            (Op::Not, _) => node.args[0],
            (_, Sort::Bool) => self.intern(Op::Not, &[a], Sort::Bool),
            _ => self.fault(Sort::Bool),
        }
    }

    /// `if condition { yes } else { no }`
    pub fn choose(&mut self, condition: Term, yes: Term, no: Term) -> Term {
        let sort = self.sort(yes);
        match (condition, yes, no) {
            _ if self.sort(condition) != Sort::Bool || self.sort(no) != sort => self.fault(sort),
            (Term::TRUE, ..) => yes,
            (Term::FALSE, ..) => no,
            _ if yes == no => yes,
            (_, Term::TRUE, Term::FALSE) => condition,
            (_, Term::FALSE, Term::TRUE) => self.not(condition),
            _ if matches!(self.node(condition).op, Op::Not) => {
                self.choose(self.node(condition).args[0], no, yes)
            }
            _ => self.intern(Op::If, &[condition, yes, no], sort),
        }
    }

    /// All of them; true if there are none.
    pub fn all(&mut self, terms: &[Term]) -> Term {
        terms.iter().rev().fold(Term::TRUE, |rest, &term| self.choose(term, rest, Term::FALSE))
    }

    /// `!premise || conclusion`
    pub fn implies(&mut self, premise: Term, conclusion: Term) -> Term {
        self.choose(premise, conclusion, Term::TRUE)
    }

    /// `a == b`, at any sort.
    pub fn equal(&mut self, a: Term, b: Term) -> Term {
        let (left, right) = (self.node(a).clone(), self.node(b).clone());
        match (left.sort, &left.op, &right.op) {
            _ if left.sort != right.sort => self.fault(Sort::Bool),
            _ if a == b => Term::TRUE,
            (Sort::Int, ..) => {
                let difference = self.minus(a, b);
                self.make(&Op::Zero, &[difference], Sort::Bool)
            }
            (Sort::Bool, ..) => {
                let opposite = self.not(b);
                self.choose(a, b, opposite)
            }
            (_, Op::Text(_), Op::Text(_)) => Term::FALSE,
            (_, Op::Build(one), Op::Build(other)) if one != other => Term::FALSE,
            (_, Op::Build(_), Op::Build(_)) => {
                let fields: Vec<Term> =
                    left.args.iter().zip(&right.args).map(|(&a, &b)| self.equal(a, b)).collect();
                self.all(&fields)
            }
            (_, Op::Build(_), _) if self.holds(a, b) => Term::FALSE,
            (_, _, Op::Build(_)) if self.holds(b, a) => Term::FALSE,
            _ => self.intern(Op::Equal, &self.in_order(a, b), Sort::Bool),
        }
    }

    pub(crate) fn in_order(&self, a: Term, b: Term) -> [Term; 2] {
        if self.precedes(a, b) { [a, b] } else { [b, a] }
    }

    /// Whether `part` lies strictly inside `whole`, with only constructors in between.
    pub(crate) fn holds(&self, whole: Term, part: Term) -> bool {
        let node = self.node(whole);
        matches!(node.op, Op::Build(_))
            && node.height > self.node(part).height
            && node.args.iter().any(|&field| field == part || self.holds(field, part))
    }

    /// A variable.
    pub fn var(&mut self, number: u32, sort: Sort) -> Term {
        self.intern(Op::Var(number), &[], sort)
    }

    /// Whether `of` was made by this constructor.
    pub fn is(&mut self, variant: usize, of: Term) -> Term {
        self.make(&Op::Is(variant), &[of], Sort::Bool)
    }

    /// A field of `of`, supposing that it was made by this constructor.
    pub fn field(&mut self, variant: usize, field: usize, of: Term) -> Term {
        let declared =
            self.variants(self.sort(of)).get(variant).and_then(|variant| variant.fields.get(field));
        self.make(
            &Op::Field(variant, field),
            &[of],
            declared.map_or(Sort::Opaque, |field| field.sort),
        )
    }

    /// A call.
    pub fn call(&mut self, function: usize, args: &[Term]) -> Term {
        self.make(&Op::Call(function), args, self.functions[function].result)
    }

    /// The variables that are a function's parameters.
    pub fn parameters(&mut self, function: usize) -> Vec<Term> {
        let sorts = self.functions[function].parameters.clone();
        sorts.into_iter().zip(0..).map(|(sort, number)| self.var(number, sort)).collect()
    }

    /// The body of a function, at these arguments.
    pub fn unfold(&mut self, function: usize, args: &[Term]) -> Term {
        let pairs: Vec<_> = args
            .iter()
            .zip(0..)
            .map(|(&arg, number)| (self.var(number, self.sort(arg)), arg))
            .collect();
        self.substitute(self.functions[function].body, &pairs)
    }
}
