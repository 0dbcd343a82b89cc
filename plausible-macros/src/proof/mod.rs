//! What a claim learns from the package's source: a proof, if there is one, and how it may be run.

mod hints;
mod witnessing;

use crate::claim::{Claim, Mode};
use crate::lower::{self, Lowered, Unlowered};
use crate::source::{self, Doubt, Invocation, Location};
use plausible_prover::Decline;
use proc_macro2::TokenStream;
use quote::quote;
use std::io::Write;
use std::path::Path;
use std::time::Instant;
use std::{env, fmt, fs, panic};

pub struct Analysis {
    /// An expression for the runner's `Induction`.
    pub induction: TokenStream,
    /// With a proof, an expression for the model that each case is compared with.
    pub model: Option<TokenStream>,
    pub hints: TokenStream,
    pub harmless_to_rerun: bool,
    pub cargo_arguments: Vec<String>,
}

/// Why there is no proof, and whether a finite run could not give one either.
struct Declined {
    reason: Reason,
    is_vast: bool,
}

enum Reason {
    Lowering(Unlowered),
    Search(Decline),
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Lowering(reason) => reason.fmt(f),
            Reason::Search(reason) => reason.fmt(f),
        }
    }
}

impl From<Doubt> for Declined {
    fn from(doubt: Doubt) -> Declined {
        Declined { reason: Reason::Lowering(Unlowered::Source(doubt)), is_vast: false }
    }
}

pub fn analyse(claim: &'static Claim, mode: Mode, krate: &TokenStream) -> syn::Result<Analysis> {
    let started = Instant::now();
    let location = source::locate(claim.span.unwrap(), &claim.statement);
    // No fault in reading or proving may break the user's build.
    let attempt = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        prove(claim, location.as_ref().map_err(Doubt::clone)?)
    }));
    let attempt = attempt.unwrap_or_else(|_| {
        Err(Doubt::Unreadable("the prover failed, which is a bug in plausible".to_owned()).into())
    });
    let hints = hints::of(claim, location.as_ref().ok(), krate);
    log(&claim.statement, started, &attempt);
    let refuse = |why: String| {
        syn::Error::new_spanned(
            claim.body.as_ref().unwrap_or(&claim.predicate),
            format!("cannot prove this: {why}; use `claim!` to sample it instead"),
        )
    };
    let (induction, model) = match (attempt, &location) {
        (Ok((lowered, settled)), Ok(location)) => {
            let open = settled
                .open
                .and_then(|site| lowered.problem.operations.get(site))
                .map(|(operation, place)| format!("{operation} {place} may overflow or panic"));
            let open = open
                .or(settled.open.map(|_| "a recursive call was not shown to be safe".to_owned()));
            if let (Some(open), Mode::Prove, true) = (&open, mode, lowered.is_vast) {
                return Err(refuse(format!("it is true over the integers, but {open}")));
            }
            // Where an operation may overflow, the compiled code is expected to differ from its model.
            let is_modelled = open.is_none();
            let (induction, model) =
                witnessing::expand(&lowered, &settled.sketch, open, location, krate);
            (induction, is_modelled.then_some(model))
        }
        (Err(Declined { reason, is_vast }), _) => {
            if mode == Mode::Prove
                && is_vast
                && !matches!(reason, Reason::Lowering(Unlowered::Source(Doubt::Unreadable(_))))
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
        harmless_to_rerun,
        cargo_arguments: Invocation::current().cargo_arguments(),
    })
}

fn prove(
    claim: &'static Claim,
    location: &Location,
) -> Result<(Lowered, plausible_prover::Settled), Declined> {
    if location.in_macro_rules {
        return Err(Doubt::Unreadable(
            "the claim is inside a `macro_rules!`, so its names are resolved somewhere else"
                .to_owned(),
        )
        .into());
    }
    let mut lowered = lower::lower(claim, location).map_err(|failure| Declined {
        reason: Reason::Lowering(failure.reason),
        is_vast: failure.is_vast,
    })?;
    let settled = plausible_prover::prove(&mut lowered.problem)
        .map_err(|reason| Declined { reason: Reason::Search(reason), is_vast: lowered.is_vast })?;
    if let Some(folder) = env::var_os("PLAUSIBLE_SMT").filter(|folder| !folder.is_empty()) {
        let name = format!(
            "{}-{}.smt2",
            location.scope.path.replace(|c: char| !c.is_ascii_alphanumeric(), "_"),
            location.offset
        );
        let text = plausible_prover::to_smt_lib(&mut lowered.problem.program, &settled.certificate);
        let written = fs::create_dir_all(&folder)
            .and_then(|()| fs::write(Path::new(&folder).join(name), text));
        written.unwrap_or_else(|error| {
            eprintln!("warning: PLAUSIBLE_SMT: cannot write to {}: {error}", folder.display())
        });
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
            Ok((lowered, settled)) => settled.open.map_or("proof".to_owned(), |site| {
                format!("open: {:?}", lowered.problem.operations.get(site))
            }),
            Err(declined) => format!("declined: {}", declined.reason),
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
