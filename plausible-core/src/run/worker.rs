//! The worker's side: a second copy of the test binary that runs cases on command.
//!
//! It runs the test from the top. Claims before the assigned one return the reports that they gave
//! in the parent, and the assigned one serves commands until its parent hangs up.

use super::case::Listener;
use super::outcome::{Binding, Detail, Failure, Origin, Stage, Tally};
use super::process::{command_source, end_with_children};
use super::session::{Body, Session};
use super::signals;
use super::wire::{self, Assignment, Command, Event};
use super::{Job, frames};
use crate::generator::CallHook;
use crate::tape::Token;
use std::hint::black_box;
use std::io::{self, BufRead, BufReader, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

const WATCH_INTERVAL: Duration = Duration::from_millis(10);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);
/// Our own drawing of a huge value must not count against a short timeout.
const DRAWING_GRACE: Duration = Duration::from_secs(5);

/// This process's assignment, if it is a worker.
pub(super) fn assignment() -> Option<&'static Assignment> {
    static ASSIGNMENT: OnceLock<Option<Assignment>> = OnceLock::new();
    let read = || {
        super::process::is_worker().then_some(())?;
        match next_command() {
            Some(Command::Assign(assignment)) => Some(assignment),
            _ => process::exit(0),
        }
    };
    ASSIGNMENT.get_or_init(read).as_ref()
}

fn next_command() -> Option<Command> {
    static SOURCE: Mutex<Option<Box<dyn BufRead + Send>>> = Mutex::new(None);
    let (mut source, mut line) = (SOURCE.lock().ok()?, String::new());
    if source.is_none() {
        *source = Some(Box::new(BufReader::new(command_source().ok()?)));
    }
    source.as_mut()?.read_line(&mut line).ok()?;
    wire::decode(&line).1
}

/// For a worker that is dying, whose case may hold the lock on standard output.
fn send_last_words(event: &Event) {
    drop(io::stderr().write_all(wire::encode(event).as_bytes()));
}

/// Exits, and if a case is under way, ends the processes that it started.
fn leave(status: i32, is_in_a_case: bool) -> ! {
    if is_in_a_case {
        end_with_children(process::id());
    }
    process::exit(status)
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
        let is_in_a_case = watched().allowed.is_some();
        leave(0, is_in_a_case)
    });
    let memory_mb = job.settings.memory_mb;
    thread::spawn(move || watch(memory_mb));
    send(&Event::Hello);
    let mut session = Session::new(job, body, usize::MAX);
    let mut link =
        Link { commands, timeout: job.settings.timeout, duty: Duty::Trace, last_progress: None };
    loop {
        match link.commands.recv() {
            Ok(Command::Search(announce_all)) => {
                (link.duty, link.timeout) = (Duty::Search { announce_all }, job.settings.timeout);
                let (ending, tally) = session.search(&mut link);
                send(&Event::Searched(ending, tally));
            }
            Ok(Command::Trace(origin, detail, millis)) => {
                (link.duty, link.timeout) = (Duty::Trace, Duration::from_millis(millis));
                if detail == Detail::Backtrace {
                    signals::on_abort(|text| {
                        send_last_words(&Event::Backtrace(frames::innermost(&text)))
                    });
                }
                let explain = detail >= Detail::Values;
                let trace = || session.trace(origin, detail, &mut link);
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
    Search { announce_all: bool },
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
        if let Duty::Search { announce_all } = self.duty {
            // A message for each random case would cost more than most cases do.
            if announce_all
                || matches!(
                    origin,
                    Origin::Example(_)
                        | Origin::Suggested(_)
                        | Origin::Hazard(_)
                        | Origin::ShallowHazard(_)
                )
            {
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

    fn call_hook(&self) -> Option<CallHook> {
        // A step is the claim's own code, and gets none of the grace that our drawing does.
        fn end_grace() {
            watched().allowed.iter_mut().for_each(|(_, grace)| *grace = Duration::ZERO);
        }
        Some(match self.duty {
            Duty::Search { .. } => |_, _, _| end_grace(),
            Duty::Trace => |from, tokens, call| {
                send(&Event::Calling(from, tokens.to_vec(), call.to_owned()));
                end_grace();
            },
        })
    }

    fn stage(&mut self, stage: Stage) {
        send(&Event::Reached(stage));
    }

    fn backtrace(&mut self, text: String) {
        send(&Event::Backtrace(frames::innermost(&text)));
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
        send_last_words(&Event::Stalled(watched.origin.clone(), failure, watched.cases));
        leave(1, true);
    }
}

/// Known only where there is a `/proc`. Elsewhere, the timeout alone stops a runaway case.
fn resident_mb() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.split_once("VmRSS:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? / 1024)
}
