//! Why an operation gave no answer.

use crate::Param;
use num_bigint::BigUint;
use std::fmt;

/// Why an operation gave no answer. A family declines; it never guesses or rounds.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decline {
    /// The wrong number of parameters was given.
    Arity {
        /// The names of those that the family takes.
        expected: Vec<&'static str>,
        /// How many were given.
        found: usize,
    },
    /// A parameter is outside its bounds.
    OutOfBounds {
        /// The parameter.
        param: Param,
        /// What it was given.
        value: u64,
    },
    /// The operation costs more than the budget.
    OverBudget {
        /// The declared work. A scan has none: it ran until the budget was spent.
        work: Option<u64>,
        /// The budget.
        budget: u64,
    },
    /// An enumeration generated more elements than its declared bound.
    WorkUnderstated {
        /// The bound.
        work: u64,
    },
    /// The rank is not below the count.
    PastTheEnd {
        /// The count.
        count: BigUint,
    },
    /// The answer lies beyond the table of an open problem.
    Unknown {
        /// How many members the table has.
        known: u64,
    },
    /// There is no member to choose.
    Empty,
    /// No choice among infinitely many members is uniform.
    NotFinite,
    /// The family has no direct sampler.
    NoSampler,
    /// The answer does not fit the machine integers that the kernel is written in.
    NeedsBigIntegers,
    /// A tree type has infinitely many shapes of one size.
    EndlessShapes {
        /// The part that can grow without adding a record.
        part: &'static str,
    },
}

impl fmt::Display for Decline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Decline::Arity { expected, found } => {
                write!(f, "takes the parameters ({}), but was given {found}", expected.join(", "))
            }
            Decline::OutOfBounds { param: Param { name, min, max, .. }, value } => {
                write!(f, "{name} = {value} is outside {min}..={max}")
            }
            Decline::OverBudget { work: None, budget } => {
                write!(f, "over budget: stopped after {budget} units of work")
            }
            Decline::OverBudget { work: Some(u64::MAX), budget } => {
                write!(f, "over budget: needs more than 2^64 units of work, and has {budget}")
            }
            Decline::OverBudget { work: Some(work), budget } => {
                write!(f, "over budget: needs {work} units of work, and has {budget}")
            }
            Decline::WorkUnderstated { work } => {
                write!(f, "the enumeration went past its declared work of {work}")
            }
            Decline::PastTheEnd { count } if count.bits() > 256 => {
                f.write_str("the rank is not below the count")
            }
            Decline::PastTheEnd { count } => write!(f, "the rank is not below the count, {count}"),
            Decline::Unknown { known } => write!(f, "only the first {known} members are known"),
            Decline::Empty => f.write_str("there is no member"),
            Decline::NotFinite => f.write_str("the count is not finite, so no choice is uniform"),
            Decline::NoSampler => f.write_str("there is no direct sampler"),
            Decline::NeedsBigIntegers => f.write_str("needs big integers"),
            Decline::EndlessShapes { part } => write!(
                f,
                "`{part}` can grow without adding a record, so one size has infinitely many \
                 shapes; bound its `len`, or derive `Tree` for its elements"
            ),
        }
    }
}

impl std::error::Error for Decline {}
