//! The parent's side of the worker: starting it, listening to it, and reading its death.

use super::Job;
use super::case::Listener;
use super::outcome::{Ending, Failure, Origin, Outcome, Tally};
use super::wire::{self, Assignment, Command, Event};
use super::worker::WORKER_VARIABLE;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{self, Child, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};
use std::{env, thread};

/// How much of a case's output is kept.
const KEPT_OUTPUT: usize = 4_000;
const HANDSHAKE: Duration = Duration::from_secs(60);

enum Heard {
    Event(Box<Event>),
    Printed(String),
    Closed,
}

pub(super) struct Supervisor {
    assignment: String,
    arguments: Vec<std::ffi::OsString>,
    process: Option<(Child, Receiver<Heard>)>,
    pub(super) output: String,
}

/// How a worker died; with the case and the count of cases, if its watchdog ended it.
struct Death(Failure, Option<(Origin, u64)>);

impl Supervisor {
    pub(super) fn start(job: &Job<'_>) -> io::Result<Supervisor> {
        let thread = thread::current()
            .name()
            .ok_or(io::Error::other("the claim is not on a test's own thread"))?
            .to_owned();
        let arguments = match thread.as_str() {
            "main" => env::args_os().skip(1).collect(),
            test => [test, "--exact", "--include-ignored", "--nocapture"].map(Into::into).to_vec(),
        };
        let assignment = Assignment {
            thread,
            claim: job.id.into(),
            seed: job.settings.seed,
            earlier: super::earlier_reports(),
        };
        let assignment = wire::encode(&Command::Assign(assignment));
        let mut supervisor =
            Supervisor { assignment, arguments, process: None, output: String::new() };
        supervisor.ensure_running()?;
        Ok(supervisor)
    }

    fn ensure_running(&mut self) -> io::Result<()> {
        if self.process.is_some() {
            return Ok(());
        }
        let binary = env::current_exe()?;
        let mut command = process::Command::new(&binary);
        command.args(&self.arguments).env(WORKER_VARIABLE, &binary);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (sender, heard) = mpsc::sync_channel(256);
        listen(child.stdout.take().expect("it was piped"), sender.clone());
        listen(child.stderr.take().expect("it was piped"), sender);
        self.process = Some((child, heard));
        self.write(self.assignment.clone());
        match self.next_event(Some(Instant::now() + HANDSHAKE)) {
            Ok(Event::Hello) => Ok(()),
            _ => Err(io::Error::other("running the test again did not reach this claim")),
        }
    }

    /// A worker that cannot be written to is dead, which the next read shows.
    fn write(&mut self, line: String) {
        if let Some(input) = self.process.as_mut().and_then(|(child, _)| child.stdin.as_mut()) {
            drop(input.write_all(line.as_bytes()));
        }
    }

    fn next_event(&mut self, mut deadline: Option<Instant>) -> Result<Event, Death> {
        let (mut child, heard) = self.process.take().expect("a worker is running");
        let (mut stalled, mut open_streams) = (None, 2);
        while open_streams > 0 {
            let wait = deadline.map_or(Duration::from_millis(200), |deadline| {
                deadline.saturating_duration_since(Instant::now())
            });
            match heard.recv_timeout(wait) {
                Ok(Heard::Event(event)) => match *event {
                    Event::Stalled(origin, failure, cases) => {
                        stalled = Some(Death(failure, Some((origin, cases))));
                    }
                    event => {
                        self.process = Some((child, heard));
                        return Ok(event);
                    }
                },
                Ok(Heard::Printed(line)) => self.keep_output(&line),
                Ok(Heard::Closed) => open_streams -= 1,
                Err(_) if deadline.is_some() => break,
                // A process that the predicate started can keep the pipes open after the worker.
                Err(_) => deadline = child.try_wait().ok().flatten().map(|_| Instant::now() + wait),
            }
        }
        if open_streams > 0 {
            drop(child.kill());
        }
        let status =
            child.wait().map_or_else(|error| error.to_string(), |status| status.to_string());
        Err(stalled.unwrap_or_else(|| {
            let output = std::mem::take(&mut self.output);
            let verb = if status.contains("SIGABRT") { "aborted" } else { "died" };
            match output.contains("has overflowed its stack") {
                true => Death(Failure::StackOverflow, None),
                false => Death(
                    Failure::Crash(format!("{verb} ({status})"), output.trim().to_owned()),
                    None,
                ),
            }
        }))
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
        self.write(wire::encode(command));
        Ok(())
    }

    /// After a crash among unannounced cases, searches again with every case announced.
    pub(super) fn probe(&mut self, listener: &mut dyn Listener) -> (Ending, Tally) {
        match self.probe_once(false, listener) {
            (Ending::Unexplained(failure), tally) => match self.probe_once(true, listener) {
                (Ending::Clean, _) => (Ending::Unexplained(failure), tally),
                explained => explained,
            },
            ended => ended,
        }
    }

    fn probe_once(&mut self, announce_all: bool, listener: &mut dyn Listener) -> (Ending, Tally) {
        let (mut current, mut tally) = (None, Tally::default());
        if let Err(message) = self.command(&Command::Probe(announce_all)) {
            return (Ending::Error(message), tally);
        }
        loop {
            match self.next_event(None) {
                Ok(Event::Began(origin, latest)) => (current, tally) = (Some(origin), latest),
                Ok(Event::Progress(latest)) => (current, tally) = (None, latest),
                Ok(Event::Probed(ending, tally)) => return (ending, tally),
                Ok(_) => {}
                Err(Death(failure, stalled)) => {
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
        explain: bool,
        timeout: Duration,
        listener: &mut dyn Listener,
    ) -> Outcome {
        let millis = u64::try_from(timeout.as_millis()).unwrap_or(u64::MAX);
        if let Err(message) = self.command(&Command::Trace(origin, explain, millis)) {
            return Outcome::Error(message);
        }
        loop {
            match self.next_event(None) {
                Ok(Event::Drawn(tokens, binding)) => listener.drawn(&tokens, binding),
                Ok(Event::Ready) => self.write(wire::encode(&Command::Proceed(listener.ready()))),
                Ok(Event::Traced(outcome)) => return outcome,
                Ok(_) => {}
                Err(Death(failure, _)) => return Outcome::Failed(failure),
            }
        }
    }

    /// Ends the worker and takes what it has printed since the last command.
    pub(super) fn finish_output(&mut self) -> String {
        if let Some((child, _)) = &mut self.process {
            child.stdin = None;
            let deadline = Instant::now() + Duration::from_secs(1);
            if let Err(Death(Failure::Crash(_, output), _)) = self.next_event(Some(deadline)) {
                return output;
            }
        }
        std::mem::take(&mut self.output).trim().to_owned()
    }
}

impl Drop for Supervisor {
    /// Hanging up lets the worker exit by itself, which coverage tools need.
    fn drop(&mut self) {
        self.finish_output();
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
