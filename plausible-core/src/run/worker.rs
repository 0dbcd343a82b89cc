//! The worker's side: a second copy of the test binary that runs cases on command.
//!
//! It runs the test from the top. Claims before the assigned one return the reports that they gave
//! in the parent, and the assigned one serves commands until its parent hangs up.

use super::Job;
use super::case::Listener;
use super::outcome::{Binding, Failure, Origin, Tally};
use super::session::{Body, Session};
use super::wire::{self, Assignment, Command, Event};
use crate::tape::Token;
use std::hint::black_box;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{env, process, thread};

/// Holds the path of the binary, so that other programs which a predicate starts ignore it.
pub(super) const WORKER_VARIABLE: &str = "PLAUSIBLE_WORKER";

const WATCH_INTERVAL: Duration = Duration::from_millis(10);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);
/// Our own drawing of a huge value must not count against a short timeout.
const DRAWING_GRACE: Duration = Duration::from_secs(5);

/// This process's assignment, if it is a worker.
pub(super) fn assignment() -> Option<&'static Assignment> {
    static ASSIGNMENT: OnceLock<Option<Assignment>> = OnceLock::new();
    let read = || {
        env::var_os(WORKER_VARIABLE)
            .filter(|path| env::current_exe().is_ok_and(|own| own.as_os_str() == path))?;
        match next_command() {
            Some(Command::Assign(assignment)) => Some(assignment),
            _ => process::exit(0),
        }
    };
    ASSIGNMENT.get_or_init(read).as_ref()
}

fn next_command() -> Option<Command> {
    let mut line = String::new();
    io::stdin().read_line(&mut line).ok()?;
    wire::decode(&line).1
}

fn send(event: &Event) {
    let mut output = io::stdout().lock();
    if output.write_all(wire::encode(event).as_bytes()).and_then(|()| output.flush()).is_err() {
        process::exit(0);
    }
}

pub(super) fn serve(job: &Job<'_>, body: &mut Body<'_>) -> ! {
    let (sender, commands) = mpsc::channel();
    // Reading on another thread notices a dead parent even while a case hangs.
    thread::spawn(move || {
        while next_command().is_some_and(|command| sender.send(command).is_ok()) {}
        process::exit(0)
    });
    let memory_mb = job.settings.memory_mb;
    thread::spawn(move || watch(memory_mb));
    send(&Event::Hello);
    let mut session = Session::new(job, body, usize::MAX);
    let mut link =
        Link { commands, timeout: job.settings.timeout, duty: Duty::Trace, last_progress: None };
    loop {
        match link.commands.recv() {
            Ok(Command::Probe(announce_all)) => {
                (link.duty, link.timeout) = (Duty::Probe { announce_all }, job.settings.timeout);
                let (ending, tally) = session.probe(&mut link);
                send(&Event::Probed(ending, tally));
            }
            Ok(Command::Trace(origin, explain, millis)) => {
                (link.duty, link.timeout) = (Duty::Trace, Duration::from_millis(millis));
                let trace = || session.trace(origin, explain, &mut link);
                send(&Event::Traced(if explain { with_less_stack(trace) } else { trace() }));
            }
            _ => process::exit(0),
        }
    }
}

/// A stack's size varies a little from run to run. A witness that only just overflowed while it was
/// shrunk must overflow again when it is explained or replayed.
#[inline(never)]
fn with_less_stack<R>(work: impl FnOnce() -> R) -> R {
    let ballast = [0u8; 32 << 10];
    black_box(&ballast);
    let result = work();
    black_box(&ballast);
    result
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Duty {
    Probe { announce_all: bool },
    Trace,
}

struct Link {
    commands: Receiver<Command>,
    timeout: Duration,
    duty: Duty,
    /// When progress was last sent, if the latest case was not announced.
    last_progress: Option<Instant>,
}

impl Listener for Link {
    fn begin(&mut self, origin: &Origin, tally: &Tally) {
        if let Duty::Probe { announce_all } = self.duty {
            // A message for each random case would cost more than most cases do.
            if announce_all || matches!(origin, Origin::Example(_) | Origin::Hazard(_)) {
                self.last_progress = None;
                send(&Event::Began(origin.clone(), tally.clone()));
            } else if self.last_progress.is_none_or(|sent| {
                tally.cases.is_multiple_of(16) && sent.elapsed() > PROGRESS_INTERVAL
            }) {
                self.last_progress = Some(Instant::now());
                send(&Event::Progress(tally.clone()));
            }
            let mut watched = watched();
            (watched.origin, watched.cases) = (origin.clone(), tally.cases);
        }
        self.drawing(false);
    }

    fn drawing(&mut self, begins: bool) {
        let grace = if begins { DRAWING_GRACE } else { Duration::ZERO };
        watched().restart(Some((self.timeout, grace)));
    }

    fn drawn(&mut self, tokens: &[Token], binding: Option<Binding>) {
        self.idle();
        send(&Event::Drawn(tokens.to_vec(), binding));
    }

    fn ready(&mut self) -> bool {
        if self.duty != Duty::Trace {
            return true;
        }
        self.idle();
        send(&Event::Ready);
        let proceed = matches!(self.commands.recv(), Ok(Command::Proceed(true)));
        self.drawing(!proceed);
        proceed
    }

    fn idle(&mut self) {
        watched().restart(None);
    }
}

/// What the watchdog needs to know. It keeps the time itself, so that cases need not.
struct Watched {
    origin: Origin,
    cases: u64,
    stretch: u64,
    /// The timeout of the current stretch of work, and the grace on top of it.
    allowed: Option<(Duration, Duration)>,
}

impl Watched {
    fn restart(&mut self, allowed: Option<(Duration, Duration)>) {
        self.stretch += 1;
        self.allowed = allowed;
    }
}

fn watched() -> MutexGuard<'static, Watched> {
    static WATCHED: Mutex<Watched> =
        Mutex::new(Watched { origin: Origin::Bytes, cases: 0, stretch: 0, allowed: None });
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watch(memory_mb: u64) -> ! {
    let (mut stretch, mut since) = (0, Instant::now());
    loop {
        thread::sleep(WATCH_INTERVAL);
        let resident = resident_mb();
        let watched = watched();
        if watched.stretch != stretch {
            (stretch, since) = (watched.stretch, Instant::now());
        }
        let failure = match watched.allowed {
            Some((timeout, grace)) if since.elapsed() > timeout.saturating_add(grace) => {
                Failure::Hang(timeout.as_millis() as u64)
            }
            Some(_) if resident > Some(memory_mb) => Failure::Memory(memory_mb),
            _ => continue,
        };
        // The stalled case may hold the lock on standard output.
        let last_words =
            wire::encode(&Event::Stalled(watched.origin.clone(), failure, watched.cases));
        drop(io::stderr().write_all(last_words.as_bytes()));
        process::exit(1);
    }
}

/// Known only where there is a `/proc`. Elsewhere, the timeout alone stops a runaway case.
fn resident_mb() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.split_once("VmRSS:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? / 1024)
}
