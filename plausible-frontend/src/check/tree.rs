//! The typed tree. Every name is resolved, and every borrow, deref and coercion is written out.

use crate::index::Item;
use crate::syntax::{Symbol, Token};
use crate::types::Ty;
use crate::unread::Place;
use plausible_lean::CollectVec;
use std::ops::Range;
use std::rc::Rc;

/// A variable or a temporary, by its position in its body.
pub type Local = usize;
/// What a jump leaves, numbered within its body.
pub type Label = usize;

pub struct Body {
    pub locals: usize,
    pub function: Function,
    pub closures: Vec<Closure>,
    /// The value of each inference variable that the tree's types mention.
    pub variables: Vec<Ty>,
    /// The real type of each `impl Trait` in the result, by its position.
    pub hidden: Vec<(usize, Ty)>,
    pub callees: Vec<Callee>,
    /// Each overloadable operator in it, with its type, for comparison with rustc.
    pub operators: Vec<(&'static str, Ty)>,
    /// Each variable that the source names, for the same.
    pub named: Vec<(Symbol, Ty)>,
}

pub struct Function {
    /// Each with the temporary that holds it.
    pub parameters: Vec<(Local, Pattern)>,
    pub returns: Label,
    pub value: Expr,
}

pub struct Closure {
    pub function: Function,
    pub locals: Range<Local>,
    /// Each with whether the closure changes the variable itself, and so holds a pointer to it.
    pub captures: Vec<(Local, bool)>,
    /// Whether it changes any of them, or its own copy of one.
    pub has_state: bool,
    /// Whether a call consumes what it captured, and so leaves a `Copy` closure as it was.
    pub is_once: bool,
    pub is_move: bool,
    pub usage: Usage,
}

/// What a closure does with the variables that it captures.
#[derive(Default)]
pub struct Usage {
    /// The types of those variables.
    pub types: Vec<Ty>,
    /// The references in them that it may follow, and does not change.
    pub references: Vec<Way>,
    /// The type of each part of one that it copies or moves.
    pub taken: Vec<(Local, Ty)>,
    /// The parts of them that it calls.
    pub called: Vec<Way>,
}

/// A place, by the way to it from a variable.
#[derive(Clone, PartialEq)]
pub struct Way {
    pub local: Local,
    pub legs: Vec<Leg>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Leg {
    /// A variant, and a field of it.
    Field(usize, usize),
    /// Through a `&`.
    Shared,
    /// Through a `&mut`.
    Mutable,
}

/// A function or a constant, with all its arguments. It may be a trait's.
#[derive(Debug, Clone, PartialEq)]
pub struct Callee {
    pub item: Item,
    pub args: Rc<[Ty]>,
}

/// An operation as it is written, for messages.
#[derive(Clone, Default)]
pub struct Origin {
    pub place: Place,
    pub text: Option<Rc<[Token]>>,
}

pub struct Expr {
    pub kind: Kind,
    pub ty: Ty,
}

pub enum Kind {
    Int(i128),
    Bool(bool),
    Text(Rc<str>),
    /// A value that nothing depends on, or that may be anything.
    Arbitrary,
    Local(Local),
    /// A value put in a temporary, so that it is a place.
    Temporary(Local, Box<Expr>),
    Field(Box<Expr>, usize),
    /// Through a reference, a box, a `Vec` or a `String`.
    Deref(Box<Expr>),
    /// `Deref` or `Index`, whose mutable twin is called where the place is changed.
    Overloaded(Callee, Box<Expr>, Option<Box<Expr>>, Origin, Local),
    /// An array as a slice.
    Unsize(Box<Expr>),
    Borrow(bool, Box<Expr>),
    /// A variant, its fields in the order written, and where the others come from.
    Build(usize, Vec<(usize, Expr)>, Option<Box<Expr>>),
    Repeat(Box<Expr>),
    List(Vec<Expr>),
    Constructor(usize),
    Function(Callee),
    Closure(usize),
    Call(Callee, Vec<Expr>, Origin),
    /// A call of a value, which is a place.
    Apply(Box<Expr>, Vec<Expr>),
    Cast(Box<Expr>, Origin),
    Assign(Box<Expr>, Box<Expr>),
    /// `+=` and the like.
    Update(Callee, Box<Expr>, Box<Expr>, Origin),
    /// Whether the place matches; it binds too.
    Let(Box<Pattern>, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    Match(Box<Expr>, Vec<Arm>),
    /// The last is the value.
    Sequence(Vec<Expr>),
    Labelled(Label, Box<Expr>),
    /// It repeats until a jump. The locals are those declared inside.
    Loop(Range<Local>, Box<Expr>),
    For(Rc<For>),
    Jump(Label, Box<Expr>),
    Panic(Origin),
    /// Keeps the sides of the claim's own comparison, for the cross-check.
    Observe(usize, Box<Expr>),
}

pub struct For {
    /// A mutable borrow of the iterator.
    pub iterator: Expr,
    pub each: Callee,
    pub element: Local,
    /// Where a jump out of the body waits while the iterator finishes.
    pub pending: Local,
    pub locals: Range<Local>,
    pub body: Expr,
}

pub struct Arm {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Expr,
}

pub enum Pattern {
    Wild,
    Bind(Local, Binding, Ty, Box<Pattern>),
    /// With whether the reference is mutable.
    Deref(bool, Box<Pattern>),
    Variant(usize, Vec<(usize, Pattern)>),
    Equals(Expr),
    Range(Option<Expr>, Option<Expr>, bool),
    /// Of a slice: the first elements, the middle, and the last ones.
    Slice(Vec<Pattern>, Option<Box<Pattern>>, Vec<Pattern>),
    Or(Vec<Pattern>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    Value,
    Shared,
    Mutable,
}

impl Expr {
    /// Whether it is a place that an index or an overloaded `*` leads to.
    pub fn is_overloaded(&self) -> bool {
        match &self.kind {
            Kind::Field(base, _) | Kind::Deref(base) | Kind::Unsize(base) => base.is_overloaded(),
            kind => matches!(kind, Kind::Overloaded(..)),
        }
    }
    pub fn is_place(&self) -> bool {
        matches!(
            self.kind,
            Kind::Local(_)
                | Kind::Temporary(..)
                | Kind::Field(..)
                | Kind::Deref(_)
                | Kind::Overloaded(..)
                | Kind::Unsize(_)
        )
    }
}

impl Pattern {
    /// Whether it, or any pattern inside it, passes the test.
    pub fn any(&self, test: &impl Fn(&Pattern) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.any(test))
    }

    fn parts(&self) -> Vec<&Pattern> {
        match self {
            Pattern::Wild | Pattern::Equals(_) | Pattern::Range(..) => Vec::new(),
            Pattern::Bind(.., inner) | Pattern::Deref(_, inner) => vec![inner],
            Pattern::Variant(_, fields) => fields.iter().map(|(_, field)| field).collect_vec(),
            Pattern::Slice(first, middle, last) => {
                first.iter().chain(middle.as_deref()).chain(last).collect_vec()
            }
            Pattern::Or(cases) => cases.iter().collect_vec(),
        }
    }

    pub fn borrows(&self) -> bool {
        self.any(&|part| matches!(part, Pattern::Bind(_, Binding::Shared | Binding::Mutable, ..)))
    }

    pub fn borrows_mutably(&self) -> bool {
        self.any(&|part| matches!(part, Pattern::Bind(_, Binding::Mutable, ..)))
    }
}

impl Body {
    /// A type in the tree, without its inference variables.
    pub fn ty(&self, ty: &Ty) -> Ty {
        ty.map(&mut |part| {
            if let crate::types::Head::Variable(index) = part.head {
                Some(self.variables[index].clone())
            } else {
                None
            }
        })
    }
}
