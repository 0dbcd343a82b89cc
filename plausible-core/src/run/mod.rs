//! The runner: what a claim's expansion calls.

mod case;
mod executor;
mod frames;
mod judge;
mod keeping;
mod outcome;
mod panics;
mod process;
mod replay;
mod report;
mod saved;
mod search;
mod session;
mod settings;
mod shrinking;
mod signals;
mod site;
mod supervisor;
mod tested;
mod turn;
mod unclaimed;
mod verdict;
mod wire;
mod witness;
mod worker;

pub use case::{Case, Held, Stop, Variable, show};
pub use panics::discard;
pub use report::{Report, Route, Verdict};
pub use session::Body;
pub use settings::Options;
pub use site::Site;

use crate::generator::Hints;
use crate::space::Plain;
use crate::tape::Digest;
use settings::Settings;
use std::cell::{Cell, RefCell};
use std::io::Write;

/// Which macro states the claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// `check!`
    Check,
    /// `claim!`
    Claim,
    /// `prove!`
    Prove,
}

/// What the macro's prover made of the claim.
#[derive(Debug, Clone)]
pub enum Induction {
    /// There is no proof, for this reason.
    Declined(String),
    /// True over the integers, but an operation may overflow or panic.
    Settled {
        /// The outline of the proof.
        sketch: String,
        /// The operation and its place.
        open: String,
    },
    /// True, with every operation shown safe.
    Proven {
        /// The outline of the proof.
        sketch: String,
    },
}

impl Induction {
    /// No proof, for this reason.
    pub fn declined(reason: &str) -> Induction {
        Induction::Declined(reason.to_owned())
    }
}

/// Everything about a claim but its code.
#[derive(Debug, Clone)]
pub struct Claim<'a> {
    /// The clauses and the predicate, as written.
    pub statement: &'a str,
    /// Which macro states it.
    pub mode: Mode,
    /// Where it stands.
    pub site: Site,
    /// Whether a worker could run the test up to here without repeating any set-up.
    pub harmless_to_rerun: bool,
    /// Whether a space may not be the one that its text reads as. Running all of it proves nothing.
    pub is_ambiguous: bool,
    /// What the prover made of it.
    pub induction: Induction,
    /// Literals worth drawing.
    pub hints: Hints,
    /// Cases worth running, each a value for every variable. They run just before the hazards.
    pub suggested: &'a [&'a [Plain]],
    /// Adds 1, as the claim's own crate is compiled to, and so shows whether overflow panics there.
    pub increment: fn(u8) -> u8,
    /// How many explicit examples it has.
    pub examples: usize,
    /// Its options.
    pub options: Options<'a>,
}

struct Job<'a> {
    claim: &'a Claim<'a>,
    settings: Settings,
    name: String,
    /// The same in every run, whichever other tests run and however the claim is laid out.
    id: u32,
}

thread_local! {
    /// The reports of this test's claims so far, which a worker needs in order to get past them.
    static EARLIER: RefCell<Vec<Report>> = const { RefCell::new(Vec::new()) };
    static INSIDE_A_CLAIM: Cell<bool> = const { Cell::new(false) };
}

fn claim_id(test: &str, statement: &str) -> u32 {
    let words: String = statement.split_whitespace().collect();
    Digest::of_text(&format!("{test} {words}")) as u32
}

fn earlier_reports() -> Vec<Report> {
    EARLIER.with_borrow(Vec::clone)
}

/// Runs a claim, and for `claim!` and `prove!` fails the test if it does not pass.
///
/// # Panics
/// As just said, and if a `PLAUSIBLE_` variable is not valid.
#[track_caller]
pub fn run(claim: &Claim<'_>, body: &mut Body<'_>) -> Report {
    let mut settings = match Settings::new(claim.options) {
        Ok(settings) => settings,
        Err(error) => panic!("{error}"),
    };
    // A proof cannot be put together from parts, so every shard runs it whole.
    settings.shard.take_if(|_| claim.mode == Mode::Prove);
    let name = claim.site.name();
    let id = claim_id(&name, claim.statement);
    let nested = INSIDE_A_CLAIM.replace(true);
    let report = report_on(Job { claim, settings, name, id }, body, nested);
    INSIDE_A_CLAIM.set(nested);
    if !nested && claim.options.bytes.is_none() {
        EARLIER.with_borrow_mut(|earlier| earlier.push(report.clone()));
    }
    match (claim.mode, report.verdict) {
        (Mode::Check, _) => {}
        (_, Verdict::Proven) | (Mode::Claim, Verdict::Holds) if claim.options.bytes.is_none() => {
            println!("{report}");
            // The harness hides what a passing test prints, and these should be seen.
            report
                .warnings
                .iter()
                .for_each(|warning| drop(writeln!(std::io::stderr(), "warning: {warning}")));
        }
        (Mode::Claim, Verdict::Holds) => {}
        // The same test decides in a debug build, and must not fail for being optimised.
        (Mode::Prove, Verdict::Holds) if report.awaits_overflow_checks() => {
            drop(writeln!(std::io::stderr(), "warning: {report}"));
        }
        (_, Verdict::Holds) => panic!("not proven, and `prove!` accepts nothing less\n{report}"),
        _ => panic!("{report}"),
    }
    report
}

fn report_on(mut job: Job<'_>, body: &mut Body<'_>, nested: bool) -> Report {
    let Some(assignment) = worker::assignment() else {
        return judge::judge(&job, body, nested);
    };
    if nested || std::thread::current().name() != Some(&assignment.thread) {
        return judge::judge(&job, body, true);
    }
    if let Some(report) = assignment.earlier.get(EARLIER.with_borrow(Vec::len)) {
        return report.clone();
    }
    if assignment.claim != u64::from(job.id) {
        std::process::exit(0);
    }
    job.settings.seed = assignment.seed;
    worker::serve(&job, body)
}
