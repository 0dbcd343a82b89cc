//! A claim, as the macro hands it over.

use crate::syntax::Token;

/// The parts of a claim, each as its tokens.
#[derive(Default)]
pub struct Claim {
    /// In the order written.
    pub clauses: Vec<Clause>,
    /// What must hold, in the order in which the test evaluates it.
    pub conjuncts: Vec<Conjunct>,
    /// The option `label`, which runs before the predicate.
    pub label: Option<Vec<Token>>,
    /// The option `examples`, which may fix the type of a range.
    pub has_examples: bool,
    /// The paths in `using`.
    pub using: Vec<Vec<Token>>,
    /// The paths in `trusting`.
    pub trusting: Vec<Vec<Token>>,
}

/// One clause.
pub enum Clause {
    /// `for name in space`
    For {
        /// The variable.
        name: Token,
        /// What it ranges over.
        space: Space,
        /// How the later clauses see it.
        passing: Passing,
    },
    /// The whole statement, with its `let` and without a semicolon.
    Let(Vec<Token>),
    /// A guard.
    Assuming(Vec<Token>),
}

/// One part of the predicate.
pub enum Conjunct {
    /// A comparison, whose sides the cross-check compares too.
    Comparison(Vec<Token>),
    /// Any other expression. It runs as the body of a closure.
    Other(Vec<Token>),
}

/// How a variable is bound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    /// Primitives by value, and everything else by reference.
    ByType,
    /// By reference.
    ByReference,
    /// By value.
    Owned,
}

/// What a variable ranges over.
pub enum Space {
    /// `L[Type, bounds]`
    Language(Vec<Token>, Vec<Bound>),
    /// `L[reachable(Type), ..]`. Its bounds are not assumed.
    Machine(Vec<Token>, Vec<Bound>),
    /// Any expression. Only a range is read.
    Expression(Vec<Token>),
    /// One that is never read, by its description.
    Other(&'static str),
}

/// One bound of a language.
pub struct Bound {
    /// What it bounds.
    pub axis: Axis,
    /// What is added to the limit for the least value, if it is a lower bound.
    pub least: Option<i8>,
    /// The same for the greatest.
    pub most: Option<i8>,
    /// The limit.
    pub limit: Vec<Token>,
}

/// What a language can bound.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Axis {
    Depth,
    Nodes,
    Width,
    Len,
}
