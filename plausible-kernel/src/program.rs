//! Sorts, functions and terms. Terms are shared, so equal terms are one term.

use crate::Rules;
use std::rc::Rc;

/// A term of a [`Program`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(pub u32);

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
    /// Whether the variants are "empty" and "a first element and the rest". No proof rests on this.
    pub is_list: bool,
}

impl Data {
    /// What a constructor adds to a tree's size. A record outweighs the cells that would hold its
    /// fields in a list, so a work list shrinks when a record is replaced by its children.
    pub fn weight(&self, variant: usize) -> i128 {
        (if self.is_list { variant } else { 1 + self.variants[variant].fields.len() }) as i128
    }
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

/// When a call is replaced by the function's body.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unfolding {
    /// As soon as the constructor of its decreasing argument is known, if it has one.
    Eager,
    /// When a proof cites its definition.
    OnRequest,
    /// Not yet, for it has not been shown to terminate.
    Never,
}

/// An operation on strings.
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
    Concat,
    /// The one character with this code, or U+FFFD if there is none.
    OfChar,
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
    /// Some function of the arguments. One number at two signatures is two functions.
    Unknown(u32),
    /// Two to the power of the argument; 1 if that is negative.
    PowerOfTwo,
    /// The sum of [`Data::weight`] over the constructors of a tree.
    Size,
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
    /// The length of its longest chain of arguments.
    pub height: u32,
    /// A hash of its structure, the same whenever and wherever it is made.
    pub fingerprint: u64,
}

const MAX_TERMS: usize = 1_500_000;
const MAX_HEIGHT: u32 = 250;
const EMPTY: u32 = u32::MAX;

/// Sorts, functions, and every term over them.
#[derive(Debug, Clone)]
pub struct Program {
    /// The sorts of trees.
    pub data: Vec<Data>,
    /// The functions.
    pub functions: Vec<Function>,
    /// Set when a term was asked for that is ill-sorted or too large. A stand-in was returned, so
    /// nothing built since means what it should.
    pub faulty: bool,
    /// For each function; eager if it is missing. The checker works this out for itself.
    pub unfolding: Vec<Unfolding>,
    /// The checker adds each of these for itself, once it is proved.
    pub rules: Rules,
    nodes: Vec<Rc<Node>>,
    /// Open addressing. The macro is usually built without optimisation, where `HashMap` is slow.
    table: Box<[u32]>,
    /// Steps spent, which bound the search in place of a clock.
    pub work: u64,
}

impl Default for Program {
    fn default() -> Program {
        let table = vec![EMPTY; 1 << 11].into();
        let mut program = Program {
            data: Vec::new(),
            functions: Vec::new(),
            faulty: false,
            unfolding: Vec::new(),
            rules: Rules::default(),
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

    /// Every term's contents, by its number.
    #[inline(always)]
    pub fn nodes(&self) -> &[Rc<Node>] {
        &self.nodes
    }

    /// An order on terms that does not depend on which was made first.
    #[inline(always)]
    pub fn precedes(&self, a: Term, b: Term) -> bool {
        let (left, right) = (&**self.node(a), &**self.node(b));
        if left.height != right.height {
            left.height < right.height
        } else if left.variables != right.variables {
            left.variables < right.variables
        } else if left.fingerprint != right.fingerprint {
            left.fingerprint < right.fingerprint
        } else {
            a.0 < b.0
        }
    }

    /// That order, as a key.
    pub fn rank(&self, term: Term) -> (u32, u32, u64, Term) {
        let node = self.node(term);
        (node.height, node.variables, node.fingerprint, term)
    }

    /// When calls of this function are unfolded.
    #[inline(always)]
    pub fn unfolding(&self, function: usize) -> Unfolding {
        if function < self.unfolding.len() {
            self.unfolding.as_slice()[function]
        } else {
            Unfolding::Eager
        }
    }

    /// Whether every variable of `term` is one of these parameters.
    pub(crate) fn is_over(&self, term: Term, parameters: &[Sort]) -> bool {
        self.subterms(&[term]).into_iter().all(|term| match self.node(term).op {
            Op::Var(number) => parameters.get(number as usize) == Some(&self.sort(term)),
            _ => true,
        })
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
    pub(crate) fn fault(&mut self, sort: Sort) -> Term {
        self.faulty = true;
        self.intern(Op::Unspecified, &[], sort)
    }

    pub(crate) fn intern(&mut self, op: Op, args: &[Term], sort: Sort) -> Term {
        self.work += 1;
        let mask = self.table.len() - 1;
        let fingerprint = self.fingerprint(&op, args, sort);
        let mut slot = (fingerprint >> 32) as usize & mask;
        while self.table[slot] != EMPTY {
            let node = self.node(Term(self.table[slot]));
            if node.fingerprint == fingerprint
                && *node.args == *args
                && node.op == op
                && node.sort == sort
            {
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
        self.nodes.push(Rc::new(Node {
            op,
            args: args.into(),
            sort,
            variables,
            height,
            fingerprint,
        }));
        if self.nodes.len() * 2 > mask {
            self.grow();
        }
        Term(self.nodes.len() as u32 - 1)
    }

    fn grow(&mut self) {
        self.table = vec![EMPTY; self.table.len() * 4].into();
        let mask = self.table.len() - 1;
        for (node, index) in self.nodes.iter().zip(0..) {
            let mut slot = (node.fingerprint >> 32) as usize & mask;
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
        fn visit(nodes: &[Rc<Node>], term: Term, seen: &mut [u64], found: &mut Vec<Term>) {
            let (word, bit) = (term.0 as usize / 64, 1 << (term.0 % 64));
            if seen[word] & bit == 0 {
                seen[word] |= bit;
                let (args, mut at) = (&*nodes[term.0 as usize].args, 0);
                while at < args.len() {
                    visit(nodes, args[at], seen, found);
                    at += 1;
                }
                found.push(term);
            }
        }
        let (mut seen, mut found) = (vec![0; self.nodes.len() / 64 + 1], Vec::new());
        roots.iter().for_each(|&root| visit(&self.nodes, root, &mut seen, &mut found));
        found
    }

    /// Every distinct call within a term, as the callee and the call.
    pub fn calls_in(&self, term: Term) -> Vec<(usize, Term)> {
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

    fn fingerprint(&self, op: &Op, args: &[Term], sort: Sort) -> u64 {
        #[inline(always)]
        fn mix(hash: u64, word: u64) -> u64 {
            (hash ^ (hash >> 29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(1)
        }
        let wide =
            |hash: u64, number: &i128| mix(mix(hash, *number as u64), (*number >> 64) as u64);
        let (kind, detail) = match op {
            Op::Var(number) => (1, *number as u64),
            Op::Call(index) => (2, *index as u64),
            Op::Build(index) => (3, *index as u64),
            Op::Is(index) => (4, *index as u64),
            Op::Field(variant, field) => (5, ((*variant as u64) << 32) + *field as u64),
            Op::Sum(constant, coefficients) => {
                (6, coefficients.iter().fold(wide(1, constant), wide))
            }
            Op::Wrap(low, high) => (7, wide(wide(1, low), high)),
            Op::Text(text) => (8, text.bytes().map(u64::from).fold(1, mix)),
            Op::Bool(truth) => (9, *truth as u64),
            Op::Ask(question) => (10, *question as u64),
            Op::Obligation(site) => (11, *site as u64),
            Op::Unknown(number) => (12, *number as u64),
            Op::Unspecified => (13, 0),
            Op::Product => (13, 1),
            Op::Quotient => (13, 2),
            Op::Remainder => (13, 3),
            Op::NonNegative => (13, 4),
            Op::Zero => (13, 5),
            Op::Equal => (13, 6),
            Op::Not => (13, 7),
            Op::If => (13, 8),
            Op::PowerOfTwo => (13, 9),
            Op::Size => (13, 10),
        };
        let sort = match sort {
            Sort::Bool => 0,
            Sort::Int => 1,
            Sort::Text => 2,
            Sort::Opaque => 3,
            Sort::Data(index) => 4 + index as u64,
        };
        let (mut hash, mut at) = (mix(mix(0, kind + (sort << 8)), detail), 0);
        while at < args.len() {
            hash = mix(hash, self.node(args[at]).fingerprint);
            at += 1;
        }
        hash
    }
}
