//! Running a compiler, under limits of its own.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use bytesize::ByteSize;
use serde::Serialize;

use crate::failure::{Exit, Failure, Outcome};
use crate::judging::run::invocation::{Invocation, run};
use crate::judging::run::scratch::{spool, with_original_names};
use crate::judging::run::{Limit, Limits, blame};
use crate::output;
use crate::terminal::{BAD, NOTE, printable};

const MEMORY_LIMIT: ByteSize = ByteSize::gib(2);
/// An array with one value set is written out whole, in the object file and again in the program.
const FILES_LIMIT: ByteSize = ByteSize::mib(512);
/// The first error is the one to read, and a template's can go on for megabytes.
const MOST_BYTES_KEPT: usize = 4096;
/// Joins the compiler's two streams.
const WRAPPER: &str = r#"exec "$@" 2>&1"#;

/// Why a source file gave no program: the verdict CE.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "verdict", rename = "CE")]
pub(crate) struct CompileError {
    pub(crate) file: String,
    /// The start of what the compiler said.
    pub(crate) message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) likely_cause: Option<String>,
    /// The text of all its files.
    #[serde(skip)]
    pub(crate) source: String,
}

impl CompileError {
    /// Prints the verdict, and gives the failure that a command ends with.
    pub(crate) fn report(&self, as_json: bool) -> Failure {
        let printed = if as_json { output::json(self) } else { self.print() };
        let failure = Exit::Failed.because(format_args!("{} does not compile", self.file));
        printed.err().unwrap_or(failure)
    }

    fn print(&self) -> Outcome {
        output::line(format_args!("{BAD}CE{BAD:#}  {}", printable(&self.file)))?;
        for line in self.message.lines() {
            let pieces: Vec<_> = line.split('\t').map(printable).collect();
            output::aside(format_args!("    | {}", pieces.join("\t")));
        }
        self.likely_cause
            .iter()
            .try_for_each(|cause| output::line(format_args!("{NOTE}likely cause:{NOTE:#} {cause}")))
    }
}

/// How a compiler failed.
pub(super) struct Complaint {
    pub(super) message: String,
    /// Whether we stopped it at a limit.
    pub(super) was_stopped: bool,
}

impl Complaint {
    /// Whether it lacks a header whose name ends so.
    pub(super) fn lacks_header(&self, ending: &str) -> bool {
        let spellings = [format!("{ending}: No such file"), format!("{ending}' file not found")];
        spellings.iter().any(|words| self.message.contains(words))
    }

    pub(super) fn is_from_linker(&self) -> bool {
        ["ld returned", "linker command failed"].iter().any(|words| self.message.contains(words))
            || self.message.contains("undefined reference")
    }
}

/// Runs `command` in `folder`, on a file that holds `source`. `None` if it succeeds.
pub(super) fn complaint(
    command: Vec<OsString>,
    environment: Vec<(OsString, OsString)>,
    folder: &Path,
    source: &str,
    time: Duration,
) -> Outcome<Option<Complaint>> {
    let arguments = ["-c", WRAPPER, "sh"].map(OsString::from).into_iter().chain(command).collect();
    let invocation = Invocation {
        folder: Some(folder.into()),
        environment,
        ..Invocation::new("/bin/sh".into(), arguments)
    };
    let limits = Limits { time, memory: MEMORY_LIMIT, files: FILES_LIMIT };
    let run = blame::assign(run(&invocation, spool(&[])?, limits, folder)?, limits, source)?;
    let said = shortened(&String::from_utf8_lossy(&run.output), folder);
    let reason = match run.exceeded {
        None if run.status.success() => return Ok(None),
        None if said.is_empty() => format!("the compiler failed with {}", run.status),
        None | Some(Limit::Output) => String::new(),
        Some(Limit::Time) => {
            format!("the compiler was stopped after {}", humantime::format_duration(time))
        }
        Some(Limit::Files) => {
            format!("the compiler was stopped at {} of files", FILES_LIMIT.display().iec())
        }
        Some(Limit::Memory) => {
            format!("the compiler was stopped at {} of memory", MEMORY_LIMIT.display().iec())
        }
    };
    let message = format!("{reason}\n{said}").trim_matches('\n').into();
    Ok(Some(Complaint { message, was_stopped: run.exceeded.is_some() }))
}

fn shortened(message: &str, folder: &Path) -> String {
    let message = with_original_names(message.trim_end(), folder);
    match message.floor_char_boundary(MOST_BYTES_KEPT) {
        end if end < message.len() => format!("{}...", &message[..end]),
        _ => message,
    }
}
