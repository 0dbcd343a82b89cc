//! Lowering: from a listed subset of Rust to the prover's functions. This code is trusted.
//!
//! A body is run symbolically, once for each way through its branches, and the runs are folded into
//! one term for its value and one for its safety. References and boxes are erased, each loop becomes
//! a function over a list, and every operation that can overflow or panic leaves an obligation.
//! Whatever is not understood is declined. `docs/proofs.md` lists the subset.

mod calls;
mod claim;
mod closed_forms;
mod consumers;
mod declarations;
mod expressions;
mod inference;
mod integers;
mod iterators;
mod languages;
mod layout;
mod loops;
mod macros;
mod measures;
mod methods;
mod names;
mod paths;
mod patterns;
mod statements;
mod syntax;
mod types;
mod values;

pub use claim::{Confirmation, Lowered, lower};
pub use layout::Layout;

use crate::source::{Doubt, ItemRef};
use plausible_prover::Problem;
use plausible_prover::kernel::{Sort, Term};
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;
use types::Ty;

/// Why a claim could not be lowered.
#[derive(Debug, Clone)]
pub enum Unlowered {
    Source(Doubt),
    /// Something outside the subset, and where it is.
    Unsupported {
        construct: String,
        place: String,
    },
    TooLarge,
}

impl fmt::Display for Unlowered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Unlowered::Source(doubt) => doubt.fmt(f),
            Unlowered::Unsupported { construct, place } => {
                write!(f, "{construct} is outside what the prover reads, {place}")
            }
            Unlowered::TooLarge => {
                f.write_str("the functions are too long, or branch too often, for the prover")
            }
        }
    }
}

/// Why a symbolic run left an expression early.
enum Stop {
    Unlowered(Unlowered),
    /// A `return`, `break` or `continue`, or a consumer that has seen enough.
    Jump(Label),
    Panic,
    /// A type is not known yet. Another pass of inference may know it.
    Unknown(Unlowered),
}

type Run<T> = Result<T, Stop>;
type Label = usize;

impl From<Doubt> for Stop {
    fn from(doubt: Doubt) -> Stop {
        Stop::Unlowered(Unlowered::Source(doubt))
    }
}

impl From<Unlowered> for Stop {
    fn from(reason: Unlowered) -> Stop {
        Stop::Unlowered(reason)
    }
}

#[derive(Default)]
struct Lowering {
    problem: Problem,
    types: inference::Inference,
    declarations: Vec<Rc<declarations::Declaration>>,
    /// The type behind each sort of tree, by its index.
    sorts: Vec<Ty>,
    /// Whether some record or string may be reachable twice, through `Rc` or a reference.
    has_sharing: bool,
    parsed: syntax::Parsed,
    instances: Vec<calls::Instance>,
    /// The functions being lowered or inlined, outermost first.
    active: Vec<ItemRef>,
    /// Generated functions, by a description of what they compute.
    helpers: BTreeMap<String, usize>,
    state: values::State,
    path: paths::Path,
    exploration: paths::Exploration,
    /// Variables from this number up are free for a loop to use.
    next_variable: u32,
    /// Lists being traversed by index: the list, the index, and the element there.
    indexed: Vec<(Term, Term, Term)>,
    confirmations: Vec<Confirmation>,
    /// Names that the function around the claim may have bound.
    enclosing_words: Vec<String>,
    /// The types that built-in measures are applied to.
    measured: Vec<Ty>,
    /// The types within a subject that its derives do not describe.
    unconfirmed: Vec<Ty>,
    /// The number fields that some function reads: their sorts, variants and positions.
    numbers_read: Vec<(Sort, usize, usize)>,
    /// Whether some function counts the bytes of a string or the elements of a list of payloads.
    reads_payloads: bool,
    /// Where a failed assertion in the claim jumps to.
    falsified: Label,
    /// How many `|` patterns have been met.
    alternatives: usize,
    /// Whether a literal is being read under a minus sign.
    negating: bool,
    /// Whether a constant is being worked out, with no pass to infer its types.
    in_constant: bool,
    /// Expressions evaluated so far, and how deeply the current one is nested.
    steps: u32,
    nesting: u32,
}
