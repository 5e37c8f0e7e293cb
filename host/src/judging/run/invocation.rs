//! One run of a program on one input.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Seek};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

use bytesize::ByteSize;

use super::interrupt::exit_when_interrupted;
use super::limits::output_limit;
use super::supervisor::{self, Reply, Request};
use super::{Limit, Limits};
use crate::failure::{Exit, Failure, Outcome};

const STDERR_BYTES_QUOTED: usize = 2048;

/// How to start a program.
#[derive(Clone, Debug)]
pub(crate) struct Invocation {
    pub(crate) name: OsString,
    pub(crate) arguments: Vec<OsString>,
    /// Where it runs, if not in our own folder.
    pub(crate) folder: Option<PathBuf>,
    /// Variables that it gets on top of ours.
    pub(crate) environment: Vec<(OsString, OsString)>,
}

/// What a program did with an input.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) output: Vec<u8>,
    /// Its standard error, or the end of a flood.
    pub(crate) stderr: String,
    pub(crate) status: ExitStatus,
    /// By the wall clock, from its `exec` to its exit.
    pub(crate) time: Duration,
    /// On a processor, in all its threads and children.
    pub(crate) cpu_time: Duration,
    pub(crate) peak_memory: ByteSize,
    pub(crate) exceeded: Option<Limit>,
    /// Whether it read any of its standard input. One that maps it has not.
    pub(crate) has_read_input: bool,
    pub(crate) wrote_files: bool,
    /// Whether its scratch folder's disk was seen to be full.
    pub(super) was_disk_full: bool,
}

/// Runs a program with `input` as its standard input, and stops it at a limit. The folder
/// `scratch` is this run's alone, and becomes its `TMPDIR`.
pub(super) fn run(
    invocation: &Invocation,
    input: File,
    limits: Limits,
    scratch: &Path,
) -> Outcome<Run> {
    let lost = |error: io::Error| {
        Exit::BadInput.because(format_args!("cannot watch {}: {error}", invocation.name.display()))
    };
    let output_limit = output_limit(ByteSize(input.metadata().map_err(lost)?.len()));
    let request = Request {
        name: invocation.name.clone(),
        arguments: invocation.arguments.clone(),
        environment: invocation.environment.clone(),
        time_limit: limits.time,
        memory_limit_bytes: limits.memory.0,
        output_limit_bytes: output_limit.0,
        // The answers to a huge input must fit in a file too.
        files_limit_bytes: limits.files.max(output_limit).0,
        scratch: scratch.into(),
    };
    // A clone shares its place in the file.
    let mut shared = input.try_clone().map_err(lost)?;
    exit_when_interrupted();
    match supervisor::ask(&request, input, invocation.folder.as_deref()).map_err(lost)? {
        (Reply::Ran(measured), output) => Ok(Run {
            output,
            stderr: measured.stderr,
            status: ExitStatus::from_raw(measured.wait_status),
            time: measured.time,
            cpu_time: measured.cpu_time,
            peak_memory: ByteSize(measured.peak_bytes),
            exceeded: measured.exceeded,
            has_read_input: shared.stream_position().map_err(lost)? > 0,
            wrote_files: measured.wrote_files,
            was_disk_full: measured.was_disk_full,
        }),
        (Reply::Unstartable { errno }, _) => {
            Err(invocation.unstartable(&io::Error::from_raw_os_error(errno)))
        }
        (Reply::Lost(reason), _) => Err(lost(io::Error::other(reason))),
    }
}

impl Run {
    /// As much of the end of its standard error as a report quotes.
    pub(crate) fn stderr_tail(&self) -> &str {
        let start = self.stderr.len().saturating_sub(STDERR_BYTES_QUOTED);
        &self.stderr[self.stderr.ceil_char_boundary(start)..]
    }
}

impl Invocation {
    pub(crate) fn new(name: OsString, arguments: Vec<OsString>) -> Self {
        Self { name, arguments, folder: None, environment: Vec::new() }
    }

    fn unstartable(&self, error: &io::Error) -> Failure {
        let name = self.name.to_string_lossy();
        let is_file = Path::new(&self.name).is_file();
        let hint = match error.kind() {
            ErrorKind::NotFound if is_file && !name.contains('/') => {
                format!("a program in this folder is named ./{name}")
            }
            ErrorKind::NotFound if is_file => "its #! line names a missing interpreter".into(),
            ErrorKind::NotFound if name.contains(' ') => {
                "no shell splits the command: give each word as its own argument".into()
            }
            ErrorKind::NotFound => "give the program's path, or a name that is on PATH".into(),
            ErrorKind::WouldBlock | ErrorKind::OutOfMemory => {
                "the machine is short of processes or memory: see ulimit -u and -v".into()
            }
            _ if error.raw_os_error() == Some(libc::EMFILE) => "see ulimit -n".into(),
            _ => "name an executable file, or put its interpreter first: -- python3 main.py".into(),
        };
        Exit::BadInput.because(format_args!("cannot start {name}: {error}")).with_hint(hint)
    }
}
