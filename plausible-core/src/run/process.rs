//! What differs between operating systems in starting, talking to and ending a worker.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::{env, ffi::OsString};

/// Holds the path of the binary, so that other programs which a predicate starts ignore it.
const WORKER_VARIABLE: &str = "PLAUSIBLE_WORKER";

pub(super) struct Spawned {
    pub(super) child: Child,
    pub(super) commands: Box<dyn Write>,
    /// Its standard output and standard error.
    pub(super) streams: [Box<dyn Read + Send>; 2],
}

/// Linux marks the path of a binary that has been replaced since it started.
fn own_path() -> io::Result<(PathBuf, bool)> {
    let path = env::current_exe()?;
    Ok(match path.to_str().and_then(|path| path.strip_suffix(" (deleted)")) {
        Some(former) => (former.into(), true),
        None => (path, false),
    })
}

pub(super) fn is_worker() -> bool {
    env::var_os(WORKER_VARIABLE).is_some_and(|path| own_path().is_ok_and(|(own, _)| own == path))
}

pub(super) fn spawn(arguments: &[OsString]) -> io::Result<Spawned> {
    let (path, is_replaced) = own_path()?;
    let mut command =
        Command::new(if is_replaced { "/proc/self/exe".as_ref() } else { path.as_path() });
    command.args(arguments).env(WORKER_VARIABLE, &path).stderr(Stdio::piped());
    platform::spawn(command)
}

pub(super) use platform::{command_source, end_with_children};

/// The worker's standard output is a socket, which carries commands the other way. That leaves
/// standard input to the predicate.
#[cfg(unix)]
mod platform {
    use super::{Command, Read, Spawned, Stdio, Write, io};
    use std::net::Shutdown;
    use std::os::fd::{AsFd, OwnedFd};
    use std::os::unix::{net::UnixStream, process::CommandExt};

    /// Dropping it hangs up, though the same socket is still being read.
    struct Commands(UnixStream);

    impl Write for Commands {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.write(bytes)
        }

        fn flush(&mut self) -> io::Result<()> {
            self.0.flush()
        }
    }

    impl Drop for Commands {
        fn drop(&mut self) {
            drop(self.0.shutdown(Shutdown::Write));
        }
    }

    pub(super) fn spawn(mut command: Command) -> io::Result<Spawned> {
        let (ours, theirs) = UnixStream::pair()?;
        let commands = Box::new(Commands(ours.try_clone()?));
        let mut child =
            command.stdin(Stdio::null()).stdout(OwnedFd::from(theirs)).process_group(0).spawn()?;
        let errors = child.stderr.take().expect("it was piped");
        Ok(Spawned { child, commands, streams: [Box::new(ours), Box::new(errors)] })
    }

    pub(in crate::run) fn command_source() -> io::Result<impl Read> {
        io::stdout().as_fd().try_clone_to_owned().map(UnixStream::from)
    }

    /// A worker leads a process group of its own.
    pub(in crate::run) fn end_with_children(worker: u32) {
        let mut kill = Command::new("sh");
        drop(
            kill.args(["-c", &format!("kill -s KILL -- -{worker}")]).stderr(Stdio::null()).status(),
        );
    }
}

#[cfg(not(unix))]
mod platform {
    use super::{Command, Read, Spawned, Stdio, io};

    pub(super) fn spawn(mut command: Command) -> io::Result<Spawned> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let commands = Box::new(child.stdin.take().expect("it was piped"));
        let output = Box::new(child.stdout.take().expect("it was piped"));
        let errors = Box::new(child.stderr.take().expect("it was piped"));
        Ok(Spawned { child, commands, streams: [output, errors] })
    }

    pub(in crate::run) fn command_source() -> io::Result<impl Read> {
        Ok(io::stdin())
    }

    pub(in crate::run) fn end_with_children(worker: u32) {
        drop(Command::new("taskkill").args(["/T", "/F", "/PID", &worker.to_string()]).output());
    }
}
