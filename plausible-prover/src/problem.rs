//! What the prover is asked, and what it answers.

use crate::kernel::{Certificate, Op, Program, Refusal, Sort, Term};
use plausible_lean::CollectVec;
use std::fmt;

/// A claim over a [`Program`]. The variables of the claim are numbered 0, 1, 2 ...
#[derive(Debug, Clone, Default)]
pub struct Problem {
    /// The functions and sorts.
    pub program: Program,
    /// The claim's variables.
    pub variables: Vec<Variable>,
    /// What is known of them beyond their domains: the bounds of their languages.
    pub bounds: Vec<Term>,
    /// That the guards imply the predicate, over the integers.
    pub truth: Option<Term>,
    /// That nothing overflows or panics on the way.
    pub safety: Option<Term>,
    /// The operations that obligations are tagged with, each as its text and its place.
    pub operations: Vec<(String, String)>,
    /// Advice for the search. Nothing in it is trusted.
    pub advice: Advice,
    /// Lemmas that the user suggests. Each is proved before it is used.
    pub lemmas: Vec<Hint>,
    /// How many times the usual steps the search may take. 0 is taken as 1.
    pub effort: u32,
}

/// A lemma that the user suggests.
#[derive(Debug, Clone)]
pub struct Hint {
    /// The name of its function.
    pub name: String,
    /// Its variables, numbered 0, 1, 2 ...
    pub variables: Vec<Variable>,
    /// What it says of all values in their domains.
    pub statement: Term,
}

/// A variable of the claim.
#[derive(Debug, Clone)]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// The variable itself.
    pub term: Term,
    /// What its type and its range say of it.
    pub domain: Term,
    /// The values worth trying, if it is a number.
    pub range: Option<(i128, i128)>,
}

/// What the lowering knows about the functions that it made.
#[derive(Debug, Clone, Default)]
pub struct Advice {
    /// For a sort, the function that says its numbers and lengths are within their ranges.
    pub domains: Vec<(Sort, usize)>,
    /// For a sort, functions that measure how much of it there is, each with the most there can be.
    pub sizes: Vec<(Sort, usize, i128)>,
    /// The functions that the user did not write, and that messages need not mention.
    pub built_in: Vec<usize>,
    /// The functions that say another runs safely.
    pub safeties: Vec<Safety>,
    /// For a function, the range of each parameter that is a machine integer.
    pub parameters: Vec<(usize, usize, (i128, i128))>,
}

impl Advice {
    /// Whether this function says that another runs safely.
    pub fn is_safety(&self, function: usize) -> bool {
        self.safeties.iter().any(|safety| safety.function == function)
    }

    /// Whether this term is a call to one of the `sizes`.
    pub(crate) fn is_size(&self, program: &Program, term: Term) -> bool {
        self.sizes.iter().any(|size| program.node(term).op == Op::Call(size.1))
    }
}

/// A function that says another runs safely.
#[derive(Debug, Clone)]
pub struct Safety {
    /// Its index.
    pub function: usize,
    /// That the results fit their types, over its parameters. It often implies safety.
    pub results_fit: Term,
}

impl Problem {
    /// Marks its argument as a test that the source makes, in a problem for [`aim`](crate::aim).
    pub const WATCH: Op = Op::Unknown(u32::MAX);

    /// `conclusion`, given all that is known of the variables.
    pub fn goal(&mut self, conclusion: Term) -> Term {
        let known: Vec<Term> = self
            .variables
            .iter()
            .map(|variable| variable.domain)
            .chain(self.bounds.iter().copied())
            .collect_vec();
        let known = self.program.all(&known);
        self.program.implies(known, conclusion)
    }
}

/// What the prover makes of a problem.
#[derive(Debug)]
pub struct Answer {
    /// A proof, or why there is none.
    pub outcome: Result<Settled, Decline>,
    /// Values for the claim's variables that break it in the model, or reach a rare branch of it.
    pub cases: Vec<Vec<Input>>,
    /// The steps of search that it took; 0 if it came from the cache.
    pub steps: u64,
}

/// A value for a variable of the claim, or for a part of one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Input {
    /// Whichever.
    Any,
    /// An integer, or the code of a character.
    Int(i128),
    /// A boolean.
    Bool(bool),
    /// A string.
    Text(String),
    /// A list.
    List(Vec<Input>),
    /// The constructor with this index, and its fields.
    Variant(usize, Vec<Input>),
}

/// What the search says, before anything is checked.
pub(crate) struct Finding {
    /// A certificate, and the operation to blame if it does not show safety.
    pub(crate) proof: Result<(Certificate, Option<usize>), Decline>,
    pub(crate) cases: Vec<Vec<Input>>,
}

/// A checked proof that the claim is true over the integers.
#[derive(Debug)]
pub struct Settled {
    /// The problem's program, with the terms of the certificate.
    pub program: Program,
    /// The certificate that the checker accepted.
    pub certificate: Certificate,
    /// The formulas that it proves.
    pub goals: Vec<Term>,
    /// What was not shown safe. With nothing, the claim is proved outright.
    pub open: Option<Open>,
    /// An outline in words.
    pub sketch: String,
}

/// What may overflow or panic.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Open {
    /// The operation with this index.
    Operation(usize),
    /// A recursive call, with no one operation at fault.
    Call,
}

/// Why there is no proof. None of these says that the claim is false of the real code.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decline {
    /// Nothing was found that gets smaller as this function recurses.
    MayNotTerminate(String),
    /// This type has no finite value.
    NoFiniteValue(String),
    /// This case cannot close, for the model is false of these values.
    FalseCase {
        /// The case, in words.
        case: String,
        /// The values.
        values: String,
    },
    /// No lemmas were found that close this case.
    OpenCase {
        /// The case, in words.
        case: String,
        /// The goal that stayed open, in the user's names.
        goal: Option<String>,
        /// The suggested lemmas that were not proved, each with the reason.
        unproven: Vec<String>,
    },
    /// The program, or a number in it, is past the prover's limits.
    TooLarge,
    /// The checker refused what the search found.
    Refused(Refusal),
}

impl fmt::Display for Decline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Decline::MayNotTerminate(name) => {
                write!(
                    f,
                    "`{name}` was not shown to terminate: nothing was found that gets smaller at each step"
                )
            }
            Decline::NoFiniteValue(name) => write!(f, "`{name}` has no finite value"),
            Decline::FalseCase { case, values } => write!(f, "{case} does not close, at {values}"),
            Decline::OpenCase { case, goal, unproven } => {
                write!(f, "{case} did not close")?;
                goal.iter().try_for_each(|goal| write!(f, ": it remains to show that {goal}"))?;
                unproven.iter().try_for_each(|lemma| write!(f, "; {lemma}"))
            }
            Decline::TooLarge => {
                f.write_str("the functions, or the numbers in them, are too large for the prover")
            }
            Decline::Refused(refusal) => {
                write!(f, "the checker refused the certificate ({refusal:?})")
            }
        }
    }
}
