//! Sorts, functions and terms. Terms are shared, so equal terms are one term.

use std::rc::Rc;

/// A term of a [`Program`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(pub(crate) u32);

/// The type of a term.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    /// True or false.
    Bool,
    /// An unbounded integer.
    Int,
    /// A string.
    Text,
    /// A value that is only ever copied.
    Opaque,
    /// An index into [`Program::data`].
    Data(usize),
}

/// A struct, enum, tuple, option or list.
#[derive(Debug, Clone, Default)]
pub struct Data {
    /// Its name, for messages.
    pub name: String,
    /// Its constructors.
    pub variants: Vec<Variant>,
    /// Whether the variants are "empty" and "a first element and the rest". Only search uses this.
    pub is_list: bool,
}

/// One constructor.
#[derive(Debug, Clone)]
pub struct Variant {
    /// Its name, for messages.
    pub name: String,
    /// Its fields.
    pub fields: Vec<Field>,
}

/// One field of a constructor.
#[derive(Debug, Clone)]
pub struct Field {
    /// Its name, for messages.
    pub name: String,
    /// Its sort.
    pub sort: Sort,
    /// The values or lengths that it usually has. Only search uses this.
    pub range: Option<(i128, i128)>,
}

/// A total function. Its parameters are the variables 0, 1, 2 ...
#[derive(Debug, Clone)]
pub struct Function {
    /// Its name, for messages.
    pub name: String,
    /// The sorts of its parameters.
    pub parameters: Vec<Sort>,
    /// The sort of its result.
    pub result: Sort,
    /// Its definition.
    pub body: Term,
    /// If it is recursive, the parameter that gets smaller.
    pub decreasing: Option<usize>,
}

/// A question about strings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum TextOp {
    Bytes,
    Chars,
    IsAscii,
    Contains,
    StartsWith,
    EndsWith,
    Trimmed,
    Uppercase,
    Lowercase,
}

/// What a term does with its arguments.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Op {
    /// A variable. One number at two sorts is two variables.
    Var(u32),
    /// Some fixed value of the sort: what a computation gives where the real one panics.
    Unspecified,
    /// A literal.
    Bool(bool),
    /// A literal.
    Text(Rc<str>),
    /// A constant, plus each argument times its coefficient.
    Sum(i128, Rc<[i128]>),
    /// `a * b`
    Product,
    /// `a / b`, rounded toward zero; 0 if `b` is.
    Quotient,
    /// `a % b`, with the sign of `a`; `a` if `b` is 0.
    Remainder,
    /// The number in `low..=high` that is congruent to the argument.
    Wrap(i128, i128),
    /// `a >= 0`
    NonNegative,
    /// `a == 0`
    Zero,
    /// `a == b`, for trees and strings.
    Equal,
    /// `!a`
    Not,
    /// `if a { b } else { c }`
    If,
    /// The constructor with this index.
    Build(usize),
    /// Whether the argument was made by this constructor.
    Is(usize),
    /// This field of this constructor. Of any other constructor, it is some unknown value.
    Field(usize, usize),
    /// The function with this index.
    Call(usize),
    /// A question about strings.
    Ask(TextOp),
    /// The argument, tagged with the operation in the source that it keeps safe.
    Obligation(usize),
}

/// A term's contents.
#[derive(Debug)]
pub struct Node {
    /// What it does.
    pub op: Op,
    /// What it does it to.
    pub args: Box<[Term]>,
    /// Its sort.
    pub sort: Sort,
    /// One more than its highest variable, or 0.
    pub variables: u32,
    pub(crate) height: u32,
}

const MAX_TERMS: usize = 300_000;
const MAX_HEIGHT: u32 = 250;
const EMPTY: u32 = u32::MAX;

/// Sorts, functions, and every term over them.
#[derive(Debug)]
pub struct Program {
    /// The sorts of trees.
    pub data: Vec<Data>,
    /// The functions.
    pub functions: Vec<Function>,
    /// Set when a term was asked for that is ill-sorted or too large. A stand-in was returned, so
    /// nothing built since means what it should.
    pub faulty: bool,
    pub(crate) nodes: Vec<Rc<Node>>,
    /// Open addressing. The macro is usually built without optimisation, where `HashMap` is slow.
    table: Box<[u32]>,
    /// Steps spent, which bound the search in place of a clock.
    pub(crate) work: u64,
}

impl Default for Program {
    fn default() -> Program {
        let table = vec![EMPTY; 1 << 11].into();
        let mut program = Program {
            data: Vec::new(),
            functions: Vec::new(),
            faulty: false,
            nodes: Vec::new(),
            table,
            work: 0,
        };
        for truth in [false, true] {
            program.intern(Op::Bool(truth), &[], Sort::Bool);
        }
        program
    }
}

impl Term {
    /// `false`, in every program.
    pub const FALSE: Term = Term(0);
    /// `true`, in every program.
    pub const TRUE: Term = Term(1);

    /// One of those two.
    pub fn truth(truth: bool) -> Term {
        Term(truth as u32)
    }
}

impl Program {
    /// A term's contents.
    #[inline(always)]
    pub fn node(&self, term: Term) -> &Rc<Node> {
        &self.nodes.as_slice()[term.0 as usize]
    }

    /// A term's sort.
    #[inline(always)]
    pub fn sort(&self, term: Term) -> Sort {
        self.node(term).sort
    }

    /// The constructors of a sort; none unless it is a tree.
    pub fn variants(&self, sort: Sort) -> &[Variant] {
        if let Sort::Data(index) = sort { &self.data[index].variants } else { &[] }
    }

    /// A stand-in for a term that cannot be made.
    pub(super) fn fault(&mut self, sort: Sort) -> Term {
        self.faulty = true;
        self.intern(Op::Unspecified, &[], sort)
    }

    pub(super) fn intern(&mut self, op: Op, args: &[Term], sort: Sort) -> Term {
        self.work += 1;
        let mask = self.table.len() - 1;
        let mut slot = hash(&op, args) & mask;
        while self.table[slot] != EMPTY {
            let node = self.node(Term(self.table[slot]));
            if *node.args == *args && node.op == op && node.sort == sort {
                return Term(self.table[slot]);
            }
            slot = (slot + 1) & mask;
        }
        let (mut variables, mut height) =
            (if let Op::Var(number) = op { number + 1 } else { 0 }, 0);
        for &arg in args {
            variables = variables.max(self.node(arg).variables);
            height = height.max(self.node(arg).height + 1);
        }
        if !args.is_empty() && (height > MAX_HEIGHT || self.nodes.len() > MAX_TERMS) {
            return self.fault(sort);
        }
        self.table[slot] = self.nodes.len() as u32;
        self.nodes.push(Rc::new(Node { op, args: args.into(), sort, variables, height }));
        if self.nodes.len() * 2 > mask {
            self.grow();
        }
        Term(self.nodes.len() as u32 - 1)
    }

    fn grow(&mut self) {
        self.table = vec![EMPTY; self.table.len() * 4].into();
        let mask = self.table.len() - 1;
        for (node, index) in self.nodes.iter().zip(0..) {
            let mut slot = hash(&node.op, &node.args) & mask;
            while self.table[slot] != EMPTY {
                slot = (slot + 1) & mask;
            }
            self.table[slot] = index;
        }
    }

    /// `term` with each first term of a pair replaced by the second, all at once.
    pub fn substitute(&mut self, term: Term, pairs: &[(Term, Term)]) -> Term {
        if pairs.iter().any(|&(from, to)| self.sort(from) != self.sort(to)) {
            return self.fault(self.sort(term));
        }
        self.replace(term, &mut pairs.to_vec())
    }

    /// `done` grows with the shared subterms that have been visited.
    fn replace(&mut self, term: Term, done: &mut Vec<(Term, Term)>) -> Term {
        let (mut at, known) = (0, done.as_slice());
        while at < known.len() {
            if known[at].0.0 == term.0 {
                return known[at].1;
            }
            at += 1;
        }
        self.work += 1 + at as u64 / 32;
        let node = self.node(term).clone();
        if node.args.is_empty() {
            return term;
        }
        // A branch that is not taken may not even be well founded, so it is left alone.
        let first = self.replace(node.args[0], done);
        let replaced = if matches!(node.op, Op::If) && first.0 <= 1 {
            self.replace(node.args[2 - first.0 as usize], done)
        } else {
            let mut args = node.args.to_vec();
            args[0] = first;
            for arg in &mut args[1..] {
                *arg = self.replace(*arg, done);
            }
            if *args == *node.args { term } else { self.make(&node.op, &args, node.sort) }
        };
        done.push((term, replaced));
        replaced
    }

    /// Every distinct subterm of these terms, each after its own.
    pub fn subterms(&self, roots: &[Term]) -> Vec<Term> {
        fn visit(program: &Program, term: Term, seen: &mut [bool], found: &mut Vec<Term>) {
            if !seen[term.0 as usize] {
                seen[term.0 as usize] = true;
                for &arg in &program.node(term).args {
                    visit(program, arg, seen, found);
                }
                found.push(term);
            }
        }
        let (mut seen, mut found) = (
            vec![false; roots.iter().map(|root| root.0 as usize + 1).max().unwrap_or(0)],
            Vec::new(),
        );
        roots.iter().for_each(|&root| visit(self, root, &mut seen, &mut found));
        found
    }

    /// Every distinct call within a term, as the callee and the call.
    pub(crate) fn calls_in(&self, term: Term) -> Vec<(usize, Term)> {
        let call = |term: Term| {
            if let Op::Call(callee) = self.node(term).op { Some((callee, term)) } else { None }
        };
        self.subterms(&[term]).into_iter().filter_map(call).collect()
    }

    /// Whether `part` is `whole` or lies within it.
    pub fn occurs(&self, part: Term, whole: Term) -> bool {
        part == whole
            || (part < whole
                && self.node(part).height < self.node(whole).height
                && self.subterms(&[whole]).contains(&part))
    }
}

fn hash(op: &Op, args: &[Term]) -> usize {
    let mut hash = match op {
        Op::Var(number) => *number as usize,
        Op::Sum(constant, coefficients) => (*constant as usize ^ (*constant >> 31) as usize)
            .wrapping_add(coefficients.first().map_or(0, |first| (*first as usize) << 20)),
        Op::Build(index) | Op::Is(index) | Op::Call(index) | Op::Obligation(index) => index + 64,
        Op::Field(variant, field) => variant * 16 + field + 512,
        Op::Text(text) => text.bytes().map(usize::from).sum(),
        _ => 7,
    };
    let mut at = 0;
    while at < args.len() {
        hash = (hash.rotate_left(13) ^ args[at].0 as usize).wrapping_mul(0x9E37_79B1);
        at += 1;
    }
    hash.wrapping_mul(0x9E37_79B1) >> 9
}
