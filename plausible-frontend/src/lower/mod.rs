//! Lowering: from typed trees to the prover's pure, monomorphic functions.
//!
//! A body is run on symbolic values, and the two sides of each branch are merged again. Shared
//! references and boxes are their values. A `&mut` is a path into the store, and at a recursive call
//! it is a value in and a value out. Other calls are inlined, so closures and bounds disappear.
//! Each loop is a recursive function, and each operation that can fail leaves an obligation.

mod calls;
mod claim;
mod closed_forms;
mod closures;
mod compact;
mod cursors;
mod drops;
mod expressions;
mod flow;
mod holes;
mod integers;
mod intrinsics;
mod iteration;
mod languages;
mod layout;
mod lending;
mod lists;
mod loops;
mod machines;
mod measures;
mod memory;
mod patterns;
mod recursion;
mod sorts;
mod tidy;
mod values;
mod watching;

pub use claim::{Failure, Lowered, lower};
pub use layout::Layout;
pub use watching::{watched, watched_nearby};

use crate::check::tree::{Body, Callee, Local, Origin};
use crate::index::Item;
use crate::types::{Int, Ty};
use crate::unread::Unread;
use plausible_lean::CollectVec;
use plausible_prover::Problem;
use plausible_prover::kernel::{Function, Op, Sort, Term};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use values::Value;

const MAX_STEPS: u32 = 150_000;
/// Of the kernel's steps, for one of ours may make many terms.
const MAX_WORK: u64 = 400_000;
const MAX_NESTING: u32 = 350;
const MAX_FUNCTIONS: usize = 1_500;

/// Why evaluation gave no value.
enum Stop {
    Unread(Unread),
    /// Every path has jumped or panicked.
    Diverged,
    /// The plan has changed, and lowering must start again.
    Replanned,
}

type Run<T> = Result<T, Stop>;

impl From<Unread> for Stop {
    fn from(unread: Unread) -> Stop {
        Stop::Unread(unread)
    }
}

/// A body at known types.
struct Instance {
    item: Option<Item>,
    body: Rc<Body>,
    args: Rc<[Ty]>,
    /// What each callee in it has been found to be, by its address.
    resolved: RefCell<HashMap<usize, Callee>>,
}

/// One call of a function or a closure.
struct Frame {
    instance: Rc<Instance>,
    /// The slot of its first local, and that local's number.
    base: usize,
    first: Local,
    /// The place of each variable that a closure captured.
    captured: Vec<(Local, Value)>,
    /// Its labels are numbered from here.
    labels: usize,
}

#[derive(Default)]
struct Lowering {
    purpose: watching::Purpose,
    problem: Problem,
    sorts: sorts::Sorts,
    plan: recursion::Plan,
    calls: calls::Calls,
    closures: closures::Closures,
    store: Vec<Value>,
    /// How many temporaries have held an empty array. A `&mut` to one may outlive its slot.
    empty_borrows: usize,
    flow: flow::Flow,
    lists: lists::Lists,
    holes: holes::Holes,
    drops: drops::Drops,
    /// Generated functions, by a description of what they compute.
    helpers: HashMap<String, usize>,
    unknowns: Vec<String>,
    /// The machine type of each variable that has been read as a number. Once signed, it stays so.
    numbers: HashMap<Term, Int>,
    /// The operation in the user's code that is being run.
    origin: Origin,
    observed: Vec<Option<Term>>,
    usage: measures::Usage,
    /// How many predicates have been lowered, each as a run of its own.
    runs: u32,
    next_variable: u32,
    next_label: usize,
    steps: u32,
    nesting: u32,
}

impl Lowering {
    fn new_variable(&mut self, sort: Sort) -> Term {
        self.next_variable += 1;
        self.problem.program.var(self.next_variable - 1, sort)
    }

    fn add_function(&mut self, name: &str, parameters: Vec<Sort>, result: Sort) -> Run<usize> {
        let body = self.unspecified(result);
        let functions = &mut self.problem.program.functions;
        functions.push(Function {
            name: name.to_owned(),
            parameters,
            result,
            body,
            decreasing: None,
        });
        if functions.len() > MAX_FUNCTIONS {
            Err(Unread::TOO_LARGE.into())
        } else {
            Ok(functions.len() - 1)
        }
    }

    fn parameters_of(&mut self, function: usize) -> Vec<Term> {
        let sorts = self.problem.program.functions[function].parameters.clone();
        sorts
            .into_iter()
            .zip(0..)
            .map(|(sort, number)| self.problem.program.var(number, sort))
            .collect_vec()
    }

    fn unspecified(&mut self, sort: Sort) -> Term {
        self.problem.program.make(&Op::Unspecified, &[], sort)
    }

    /// A function of which nothing is known but that equal arguments give equal results.
    fn unknown(&mut self, description: String, arguments: &[Term], sort: Sort) -> Term {
        let number =
            self.unknowns.iter().position(|known| *known == description).unwrap_or_else(|| {
                self.unknowns.push(description);
                self.unknowns.len() - 1
            });
        self.problem.program.make(&Op::Unknown(number as u32), arguments, sort)
    }

    fn choose(&mut self, condition: Term, yes: Term, no: Term) -> Term {
        let (yes, no) = (
            if yes == condition { Term::TRUE } else { yes },
            if no == condition { Term::FALSE } else { no },
        );
        self.problem.program.choose(condition, yes, no)
    }

    fn and(&mut self, a: Term, b: Term) -> Term {
        self.choose(a, b, Term::FALSE)
    }

    fn or(&mut self, a: Term, b: Term) -> Term {
        self.choose(a, Term::TRUE, b)
    }
}

fn unread<T>(what: impl Into<String>) -> Run<T> {
    Err(Unread::construct(what).into())
}
