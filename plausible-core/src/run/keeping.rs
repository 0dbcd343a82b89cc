//! Making sure that a failure outlives the run: its replay line, its file, and an early notice.

use super::Job;
use super::replay::{Replay, witness_check};
use super::report::Report;
use super::saved::{Progress, Store};
use super::witness::{Witness, printed};
use std::io::Write;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{fs, io, thread};

/// Operating systems refuse an environment variable much longer than this.
const LONGEST_REPLAY: usize = 30_000;
/// A failure that takes longer than this to shrink is shown in the meantime.
const NOTICE_AFTER: Duration = Duration::from_secs(2);
const SHOWN_IN_NOTICE: usize = 2_000;

fn replay_of(job: &Job<'_>, witness: &Witness) -> Option<Replay> {
    Some(Replay {
        claim: job.id,
        seed: job.settings.seed,
        fatal: witness.failure.is_fatal(),
        check: witness_check(&printed(&witness.bindings)),
        tape: witness.tape.clone()?,
    })
}

fn save(
    job: &Job<'_>,
    witness: &Witness,
    store: &Store,
    progress: Progress,
) -> Option<io::Result<PathBuf>> {
    Some(store.save(
        job.claim.statement,
        &printed(&witness.bindings),
        &replay_of(job, witness)?,
        progress,
    ))
}

/// A failure that is still being shrunk. If the run is killed, its file and its notice remain.
#[derive(Default)]
pub(super) struct Provisional {
    pub(super) file: Option<PathBuf>,
    /// Dropping it calls the notice off.
    _notice: Option<Sender<()>>,
}

impl Provisional {
    pub(super) fn keep(job: &Job<'_>, witness: &Witness, store: Option<&Store>) -> Provisional {
        let file = store.and_then(|store| save(job, witness, store, Progress::Unshrunk)?.ok());
        let notice = format!(
            "falsified, and still shrinking: {}\n  {:.SHOWN_IN_NOTICE$}\n  failed     {}\n  seed       {}\n",
            job.claim.statement,
            printed(&witness.bindings),
            witness.failure,
            job.settings.seed,
        );
        let (sender, called_off) = mpsc::channel();
        // It bypasses the harness's capture, which a kill would lose.
        let show = move || {
            if called_off.recv_timeout(NOTICE_AFTER) == Err(RecvTimeoutError::Timeout) {
                drop(io::stderr().write_all(notice.as_bytes()));
            }
        };
        let is_due =
            job.claim.mode != super::Mode::Check && thread::Builder::new().spawn(show).is_ok();
        Provisional { file, _notice: is_due.then_some(sender) }
    }

    pub(super) fn withdraw(self) {
        self.file.into_iter().for_each(|file| drop(fs::remove_file(file)));
    }
}

/// Adds the replay line, and saves the witness if there is one. Says whether nothing is left unsaved.
pub(super) fn make_repeatable(
    job: &Job<'_>,
    witness: Option<&Witness>,
    store: Option<&Store>,
    report: &mut Report,
) -> bool {
    let word = witness.and_then(|witness| replay_of(job, witness)).map(|replay| replay.to_string());
    let setting = match word.filter(|word| word.len() <= LONGEST_REPLAY) {
        Some(word) => format!("PLAUSIBLE_REPLAY={word}"),
        None => format!("PLAUSIBLE_SEED={}", job.settings.seed),
    };
    report.replay = Some(format!("{setting} {}", job.claim.site.command()));
    let Some((witness, store)) = witness.zip(store) else { return true };
    match save(job, witness, store, Progress::Shrunk) {
        Some(Ok(path)) => report.add("saved", path.display().to_string()),
        Some(Err(error)) => {
            report.warnings.push(format!(
                "the failure could not be saved in {}: {error}",
                store.folder().display()
            ));
            return false;
        }
        None => {}
    }
    true
}
