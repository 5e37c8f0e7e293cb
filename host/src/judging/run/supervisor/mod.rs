//! The process that stands between the judge and one run of a program.
//!
//! It is this executable, started afresh. So it is small, and the kernel, which counts what a child
//! held before `exec` towards its peak, charges the program with none of the judge's memory. It has
//! no other children, so all that it reaps is the program's. And it survives the judge for long
//! enough to kill the program, however the judge died.

mod capture;
mod clock;
mod family;
mod files;
mod message;
#[cfg_attr(not(target_os = "linux"), path = "no_procfs.rs")]
mod procfs;
mod start;
mod usage;
mod watch;

use std::env;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::Arc;

use rustix::process::setpgid;
use signal_hook::consts::{SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

use super::interrupt::hangup;
use message::Measured;
pub(super) use message::{Reply, Request};

/// The argument that makes this executable a supervisor.
const ARGUMENT: &str = "--supervise-one-run";

/// Has a new supervisor carry out `request`. Gives its reply, and the program's output.
pub(super) fn ask(
    request: &Request,
    input: File,
    folder: Option<&Path>,
) -> io::Result<(Reply, Vec<u8>)> {
    let (socket, far_end) = UnixStream::pair()?;
    let mut command = Command::new(own_executable()?);
    command.arg0("supervisor").arg(ARGUMENT).stdin(input).stdout(OwnedFd::from(far_end));
    if let Some(folder) = folder {
        command.current_dir(folder);
    }
    let mut supervisor = command.spawn()?;
    // This closes our copy of the far end, so that the supervisor's exit ends the stream.
    drop(command);
    let answer = exchange(request, socket);
    let status = supervisor.wait();
    answer.or_else(|_| Err(io::Error::other(format!("its supervisor ended with {}", status?))))
}

fn exchange(request: &Request, socket: UnixStream) -> io::Result<(Reply, Vec<u8>)> {
    message::send(&socket, request)?;
    let mut stream = BufReader::new(socket);
    let (reply, output_len) = message::receive(&mut stream)?;
    let mut output = vec![0; output_len];
    stream.read_exact(&mut output)?;
    Ok((reply, output))
}

fn own_executable() -> io::Result<PathBuf> {
    // The link still works after the file is replaced, as by an upgrade during a long search.
    let link = Path::new("/proc/self/exe");
    if link.exists() { Ok(link.into()) } else { env::current_exe() }
}

/// If this process was started as a supervisor, does that job and gives its exit code.
pub(crate) fn supervise_if_asked() -> Option<ExitCode> {
    let is_asked = env::args_os().nth(1)? == ARGUMENT;
    // Only a failure to reach the judge comes this far, which leaves nobody to tell.
    is_asked.then(|| supervise().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

fn supervise() -> io::Result<()> {
    // Signals for the judge must not stop us. Unlike ignoring them, a handler is not inherited.
    for signal in [SIGINT, SIGQUIT, SIGTERM, SIGTSTP].into_iter().chain(hangup()) {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    // Leaving the judge's group any sooner could let Ctrl-Z stop us where `fg` does not reach.
    setpgid(None, None)?;

    let mut judge = UnixStream::from(io::stdout().as_fd().try_clone_to_owned()?);
    let request = message::receive(&mut BufReader::new(&judge))?;
    let (reply, output) = watch::run(&request, &judge)
        .unwrap_or_else(|error| (Reply::Lost(error.to_string()), Vec::new()));
    message::send(&judge, &(reply, output.len()))?;
    judge.write_all(&output)
}
