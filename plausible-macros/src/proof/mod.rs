//! What a claim learns from the package's source: a proof, if there is one, and how it may be run.

mod handover;
mod search;
mod witnessing;

pub use handover::locate;

use crate::claim::{Claim, Mode};
use plausible_frontend::{Cause, Location, Lowered, Unread};
use plausible_prover::{Decline, Open};
use proc_macro2::TokenStream;
use quote::quote;
use std::io::Write;
use std::time::Instant;
use std::{env, fmt, fs, panic};

pub struct Analysis {
    /// An expression for the runner's `Induction`.
    pub induction: TokenStream,
    /// With a proof, an expression for the model that each case is compared with.
    pub model: Option<TokenStream>,
    pub hints: TokenStream,
    /// An expression for the cases that the prover wants run.
    pub suggested: TokenStream,
    pub harmless_to_rerun: bool,
    pub cargo_arguments: Vec<String>,
}

/// Why there is no proof, and whether a finite run could not give one either.
struct Declined {
    reason: Reason,
    is_too_large_to_run: bool,
}

enum Reason {
    /// All that was not read, and the functions that `trusting` could cover it with.
    Unread(Vec<Unread>, Vec<String>),
    Search(Decline),
    NotKept(Decline),
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Unread(unread, to_trust) => {
                f.write_str(&unread.iter().map(Unread::to_string).collect::<Vec<_>>().join("; "))?;
                match to_trust.is_empty() {
                    true => Ok(()),
                    false => write!(
                        f,
                        "; to leave that unread, add `trusting = [{}]`",
                        to_trust.join(", ")
                    ),
                }
            }
            Reason::Search(reason) => reason.fmt(f),
            Reason::NotKept(reason) => {
                write!(f, "as an invariant of any state, reached or not, {reason}")
            }
        }
    }
}

impl From<Unread> for Declined {
    fn from(unread: Unread) -> Declined {
        Declined { reason: Reason::Unread(vec![unread], Vec::new()), is_too_large_to_run: false }
    }
}

pub fn analyse(claim: &Claim, mode: Mode, krate: &TokenStream) -> syn::Result<Analysis> {
    let started = Instant::now();
    let location = panic::catch_unwind(|| locate(claim.span)).unwrap_or_else(|_| Err(bug()));
    let effort = search::effort(claim, mode)?;
    let mut cases = Vec::new();
    // No fault in reading or proving may break the user's build.
    let attempt = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        prove(claim, location.as_ref().map_err(Unread::clone)?, effort, &mut cases)
    }));
    let attempt = attempt.unwrap_or_else(|_| Err(bug().into()));
    let hints = hints(claim, location.as_ref().ok(), attempt.is_ok(), krate);
    log(&claim.statement, started, &attempt);
    let refuse = |why: String| {
        syn::Error::new_spanned(
            claim.body.as_ref().unwrap_or(&claim.predicate),
            format!("cannot prove this: {why}; use `claim!` to sample it instead"),
        )
    };
    let (induction, model) = match (attempt, &location) {
        (Ok((lowered, settled)), Ok(location)) => {
            let open = settled.open.map(|open| unsafe_part(open, &lowered));
            if let (Some(open), Mode::Prove, true) = (&open, mode, lowered.is_too_large_to_run) {
                return Err(refuse(format!("it is true over the integers, but {open}")));
            }
            // Where an operation may overflow, the compiled code is expected to differ from its model.
            let is_modelled = open.is_none() && !lowered.is_invariant;
            let (induction, model) = witnessing::expand(
                &lowered,
                &sketch(claim, &lowered, &settled.sketch),
                open,
                (location, claim.span),
                krate,
            );
            (induction, is_modelled.then_some(model))
        }
        (Err(Declined { reason, is_too_large_to_run }), _) => {
            if mode == Mode::Prove
                && is_too_large_to_run
                && !matches!(&reason, Reason::Unread(unread, _) if unread.iter().any(|own| matches!(own.cause, Cause::NoSource(_))))
            {
                return Err(refuse(reason.to_string()));
            }
            let reason = reason.to_string();
            (quote!(#krate::__private::Induction::declined(#reason)), None)
        }
        (Ok(_), Err(_)) => unreachable!("a proof needs a location"),
    };
    let harmless_to_rerun =
        claim.body.is_some() || location.is_ok_and(|location| location.harmless_to_rerun);
    Ok(Analysis {
        induction,
        model,
        hints,
        suggested: search::suggested(&cases, krate),
        harmless_to_rerun,
        cargo_arguments: plausible_frontend::cargo_arguments(),
    })
}

fn unsafe_part(open: Open, lowered: &Lowered) -> String {
    let operation = match open {
        Open::Operation(index) => lowered.problem.operations.get(index),
        Open::Call => None,
    };
    operation
        .map_or("a recursive call was not shown to be safe".to_owned(), |(operation, place)| {
            format!("{operation} {place} may overflow or panic")
        })
}

fn bug() -> Unread {
    Unread {
        cause: Cause::NoSource("the prover failed, which is a bug in plausible".to_owned()),
        place: None,
    }
}

/// The prover's outline, and what the claim told it to trust.
fn sketch(claim: &Claim, lowered: &Lowered, outline: &str) -> String {
    let kept = if lowered.is_invariant {
        "each start makes it true and each step keeps it so, "
    } else {
        ""
    };
    let trusted: Vec<String> = claim
        .trusting
        .iter()
        .map(|path| format!("`{}`", crate::tokens::as_written(path)))
        .collect();
    if trusted.is_empty() {
        format!("{kept}{outline}")
    } else {
        format!("{kept}{outline}; trusting {}", trusted.join(", "))
    }
}

/// A claim with a proof also gets the numbers that rare tests near it single out, for its model may
/// lack some of the code that runs.
fn hints(
    claim: &Claim,
    location: Option<&Location>,
    has_proof: bool,
    krate: &TokenStream,
) -> TokenStream {
    let guards = claim.clauses.iter().filter_map(|clause| clause.expression());
    let code = guards.chain([claim.body.as_ref().unwrap_or(&claim.predicate)]);
    let tokens = handover::tokens(&quote!(#(#code;)*));
    let found = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        let mut hints = plausible_frontend::hints(&tokens, location);
        if let Some(location) = location.filter(|_| has_proof) {
            let nearby = plausible_frontend::watched_nearby(&tokens, location);
            let cases = nearby.into_iter().flat_map(search::aim);
            cases.for_each(|case| search::add_large_numbers(&case, &mut hints.numbers));
        }
        hints
    }));
    let plausible_frontend::Hints { numbers, texts, .. } = found.unwrap_or_default();
    quote!(#krate::__private::Hints { numbers: &[#(#numbers),*], texts: &[#(#texts),*] })
}

fn prove(
    claim: &Claim,
    location: &Location,
    effort: u32,
    cases: &mut Vec<Vec<plausible_prover::Input>>,
) -> Result<(Lowered, plausible_prover::Settled), Declined> {
    if let Some(name) = claim.respelled_variable() {
        let why =
            format!("a space spells `{name}` in another way, and so does not see the claim's");
        return Err(Unread { cause: Cause::Uncertain(why), place: None }.into());
    }
    let property = handover::property_name(claim);
    let handed = handover::claim(claim);
    let mut lowered = plausible_frontend::lower(&handed, location).map_err(|mut failure| {
        // Trusting the property itself would leave nothing to prove.
        if property.as_ref().is_some_and(|name| failure.to_trust.contains(name)) {
            failure.to_trust.clear();
        }
        Declined {
            reason: Reason::Unread(failure.unread, failure.to_trust),
            is_too_large_to_run: failure.is_too_large_to_run,
        }
    })?;
    if let Some(name) = property {
        // The attribute moves the function into a test of the same name.
        let own =
            lowered.functions.iter_mut().filter(|(written, _)| *written == format!("r#{name}"));
        own.for_each(|(_, path)| *path = format!("{path}::{name}"));
    }
    lowered.problem.effort = effort;
    let name = format!("{}-{}", location.module_path(), location.offset);
    let answer = search::run(&mut lowered.problem, &name);
    // A state that breaks an invariant need not be one that is reached.
    *cases = if lowered.is_invariant { Vec::new() } else { answer.cases };
    let settled = answer.outcome.map_err(|reason| Declined {
        reason: if lowered.is_invariant { Reason::NotKept(reason) } else { Reason::Search(reason) },
        is_too_large_to_run: lowered.is_too_large_to_run,
    })?;
    if !lowered.is_invariant {
        let watched = plausible_frontend::watched(&handed, location);
        let mut aimed = watched.map(search::aim).unwrap_or_default();
        aimed.retain(|case| !cases.contains(case));
        cases.append(&mut aimed);
    }
    Ok((lowered, settled))
}

/// Appends the time that a claim took to the file that `PLAUSIBLE_MACRO_LOG` names, for benchmarks.
fn log(
    statement: &str,
    started: Instant,
    attempt: &Result<(Lowered, plausible_prover::Settled), Declined>,
) {
    if let Some(path) = env::var_os("PLAUSIBLE_MACRO_LOG") {
        let outcome = match attempt {
            Ok((lowered, settled)) => settled
                .open
                .map_or("proof".to_owned(), |open| format!("open: {}", unsafe_part(open, lowered))),
            Err(Declined { reason: reason @ Reason::Unread(..), .. }) => {
                format!("unread: {reason}")
            }
            Err(Declined { reason, .. }) => format!("declined: {reason}"),
        };
        let line = format!(
            "{}\t{}\t{}\n",
            started.elapsed().as_micros(),
            statement.escape_debug(),
            outcome.escape_debug()
        );
        drop(
            fs::OpenOptions::new()
                .create(true)
                .append(true)
                .open(path)
                .and_then(|mut file| file.write_all(line.as_bytes())),
        );
    }
}
