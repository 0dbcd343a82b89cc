//! The parent's side of the worker: starting it, listening to it, and reading its death.

use super::Job;
use super::case::Listener;
use super::outcome::{Detail, Ending, Failure, Origin, Outcome, Tally};
use super::process::{self, Spawned};
use super::wire::{self, Assignment, Command, Event};
use plausible_lean::CollectVec;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};
use std::{env, thread};

/// How much of a case's output is kept.
const KEPT_OUTPUT: usize = 4_000;
const HANDSHAKE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(100);

enum Heard {
    Event(Box<Event>),
    Printed(String),
    Closed,
}

struct Worker {
    child: Child,
    /// Gone once we have hung up.
    commands: Option<Box<dyn Write>>,
    heard: Receiver<Heard>,
    /// Whether it has run anything.
    is_used: bool,
}

pub(super) struct Supervisor {
    assignment: String,
    arguments: Vec<std::ffi::OsString>,
    worker: Option<Worker>,
    output: String,
    /// Whether the harness was told to show what tests print.
    is_echoing: bool,
}

/// How a worker ended.
struct Death {
    failure: Failure,
    /// The case and the count of cases, if its watchdog ended it.
    stalled: Option<(Origin, u64)>,
    /// Whether it exited with success.
    is_clean: bool,
}

impl Supervisor {
    pub(super) fn start(job: &Job<'_>) -> io::Result<Supervisor> {
        let thread = thread::current()
            .name()
            .ok_or(io::Error::other("the claim is not on a test's own thread"))?
            .to_owned();
        let arguments = match thread.as_str() {
            "main" => env::args_os().skip(1).collect_vec(),
            test => [test, "--exact", "--include-ignored", "--nocapture"].map(Into::into).to_vec(),
        };
        let assignment = Assignment {
            thread,
            claim: job.id.into(),
            seed: job.settings.seed,
            earlier: super::earlier_reports(),
        };
        let assignment = wire::encode(&Command::Assign(assignment));
        let is_echoing = env::args_os()
            .any(|argument| argument == "--nocapture" || argument == "--no-capture")
            || env::var_os("RUST_TEST_NOCAPTURE").is_some_and(|value| value != "0");
        let mut supervisor =
            Supervisor { assignment, arguments, worker: None, output: String::new(), is_echoing };
        supervisor.ensure_running()?;
        Ok(supervisor)
    }

    fn ensure_running(&mut self) -> io::Result<()> {
        if self.worker.is_some() {
            return Ok(());
        }
        let Spawned { child, commands, streams } = process::spawn(&self.arguments)?;
        let (sender, heard) = mpsc::sync_channel(256);
        streams.into_iter().for_each(|stream| listen(stream, sender.clone()));
        self.worker = Some(Worker { child, commands: Some(commands), heard, is_used: false });
        self.write(self.assignment.clone());
        match self.next_event(Some(Instant::now() + HANDSHAKE)) {
            Ok(Event::Hello) => Ok(()),
            _ => Err(io::Error::other("running the test again did not reach this claim")),
        }
    }

    /// A worker that cannot be written to is dead, which the next read shows.
    fn write(&mut self, line: String) {
        if let Some(commands) = self.worker.as_mut().and_then(|worker| worker.commands.as_mut()) {
            drop(commands.write_all(line.as_bytes()));
        }
    }

    fn next_event(&mut self, deadline: Option<Instant>) -> Result<Event, Death> {
        let mut worker = self.worker.take().expect("a worker is running");
        let (mut stalled, mut open_streams, mut has_exited) = (None, 2, false);
        while open_streams > 0 {
            match worker.heard.recv_timeout(POLL) {
                Ok(Heard::Event(event)) => match *event {
                    Event::Stalled(origin, failure, cases) => {
                        stalled = Some((failure, (origin, cases)))
                    }
                    event => {
                        self.worker = Some(worker);
                        return Ok(event);
                    }
                },
                Ok(Heard::Printed(line)) => {
                    if self.is_echoing && worker.is_used {
                        print!("{line}");
                    }
                    self.keep_output(&line);
                }
                Ok(Heard::Closed) => open_streams -= 1,
                Err(_)
                    if has_exited || deadline.is_some_and(|deadline| Instant::now() > deadline) =>
                {
                    break;
                }
                // A process that the predicate started can keep the pipes open after the worker.
                Err(_) => has_exited = worker.child.try_wait().is_ok_and(|status| status.is_some()),
            }
        }
        if open_streams > 0 {
            process::end_with_children(worker.child.id());
            drop(worker.child.kill());
        }
        let status = worker.child.wait();
        let is_clean = status.as_ref().is_ok_and(|status| status.success());
        let status = status.map_or_else(|error| error.to_string(), |status| status.to_string());
        let (failure, stalled) = stalled.unzip();
        let failure = failure.unwrap_or_else(|| {
            let output = std::mem::take(&mut self.output);
            let verb = if status.contains("SIGABRT") { "aborted" } else { "died" };
            match output.contains("has overflowed its stack") {
                true => Failure::StackOverflow,
                false => Failure::Crash(format!("{verb} ({status})"), output.trim().to_owned()),
            }
        });
        Err(Death { failure, stalled, is_clean })
    }

    fn keep_output(&mut self, line: &str) {
        self.output.push_str(line);
        let excess = self.output.len().saturating_sub(KEPT_OUTPUT);
        let cut = (excess..).find(|&at| self.output.is_char_boundary(at)).unwrap_or(0);
        self.output.drain(..cut);
    }

    fn command(&mut self, command: &Command) -> Result<(), String> {
        self.ensure_running()
            .map_err(|error| format!("the worker could not be restarted: {error}"))?;
        self.output.clear();
        self.worker.iter_mut().for_each(|worker| worker.is_used = true);
        self.write(wire::encode(command));
        Ok(())
    }

    /// After a crash among unannounced cases, searches again with every case announced.
    pub(super) fn search(&mut self, listener: &mut dyn Listener) -> (Ending, Tally) {
        match self.search_once(false, listener) {
            (Ending::Unexplained(failure), tally) => match self.search_once(true, listener) {
                (Ending::Clean, _) => (Ending::Unexplained(failure), tally),
                explained => explained,
            },
            ended => ended,
        }
    }

    fn search_once(&mut self, announce_all: bool, listener: &mut dyn Listener) -> (Ending, Tally) {
        let (mut current, mut tally) = (None, Tally::default());
        if let Err(message) = self.command(&Command::Search(announce_all)) {
            return (Ending::Error(message, None), tally);
        }
        loop {
            match self.next_event(None) {
                Ok(Event::Began(origin, latest)) => (current, tally) = (Some(origin), latest),
                Ok(Event::Progress(latest)) => (current, tally) = (None, latest),
                Ok(Event::Searched(ending, tally)) => return (ending, tally),
                Ok(_) => {}
                Err(Death { failure, stalled, .. }) => {
                    if let Some((origin, cases)) = stalled {
                        (current, tally.cases) = (Some(origin), cases);
                    }
                    tally.cases += 1;
                    return match current {
                        Some(origin) => (Ending::Failed(origin, failure), tally),
                        None => (Ending::Unexplained(failure), tally),
                    };
                }
            }
            listener.begin(&Origin::Bytes, &tally);
        }
    }

    pub(super) fn trace(
        &mut self,
        origin: Origin,
        detail: Detail,
        timeout: Duration,
        listener: &mut dyn Listener,
    ) -> Outcome {
        let millis = u64::try_from(timeout.as_millis()).unwrap_or(u64::MAX);
        if let Err(message) = self.command(&Command::Trace(origin, detail, millis)) {
            return Outcome::Error(message);
        }
        loop {
            match self.next_event(None) {
                Ok(Event::Drawn(tokens, binding)) => listener.drawn(&tokens, binding),
                Ok(Event::Ready) => self.write(wire::encode(&Command::Proceed(listener.ready()))),
                Ok(Event::Reached(stage)) => listener.stage(stage),
                Ok(Event::Backtrace(text)) => listener.backtrace(text),
                Ok(Event::Calling(from, tokens, call)) => listener.calling(from, &tokens, call),
                Ok(Event::Traced(outcome)) => return outcome,
                Ok(_) => {}
                Err(death) => return Outcome::Failed(death.failure),
            }
        }
    }

    /// Ends the worker. Gives what it has printed since the last command, or its failure if it did
    /// not exit cleanly, as it does not when a memory checker has seen a fault.
    pub(super) fn finish(&mut self) -> Result<String, Failure> {
        let Some(worker) = &mut self.worker else {
            return Ok(std::mem::take(&mut self.output).trim().to_owned());
        };
        worker.commands = None;
        loop {
            match self.next_event(Some(Instant::now() + HANDSHAKE)) {
                Ok(_) => {}
                Err(Death { failure: Failure::Crash(_, output), is_clean: true, .. }) => {
                    return Ok(output);
                }
                Err(death) => return Err(death.failure),
            }
        }
    }

    /// Makes sure that the next case runs in a process where nothing has run.
    pub(super) fn refresh(&mut self) {
        if self.worker.as_ref().is_some_and(|worker| worker.is_used) {
            drop(self.finish());
        }
    }
}

impl Drop for Supervisor {
    /// Hanging up lets the worker exit by itself, which coverage tools need.
    fn drop(&mut self) {
        drop(self.finish());
    }
}

fn listen(stream: impl Read + Send + 'static, sender: SyncSender<Heard>) {
    thread::spawn(move || {
        for line in BufReader::new(stream).split(b'\n').map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line);
            let (printed, event) = wire::decode(&line);
            let printed = (event.is_none() || !printed.is_empty())
                .then(|| Heard::Printed(format!("{printed}\n")));
            if printed
                .into_iter()
                .chain(event.map(Box::new).map(Heard::Event))
                .any(|heard| sender.send(heard).is_err())
            {
                return;
            }
        }
        drop(sender.send(Heard::Closed));
    });
}
