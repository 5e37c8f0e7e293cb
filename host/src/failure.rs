//! How a command fails: a message, a hint and an exit code.

use std::fmt::Display;
use std::io;
use std::path::Path;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

/// The exit codes, which are the same for every command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// Nobody is reading the output any more, which is no error.
    PipeClosed = 0,
    Failed = 1,
    BadInput = 2,
    DoesNotFit = 3,
    Device = 4,
}

#[derive(Debug)]
pub(crate) struct Failure {
    exit: Exit,
    pub(crate) message: String,
    pub(crate) hint: Option<String>,
}

impl Exit {
    pub(crate) fn because(self, message: impl Display) -> Failure {
        Failure { exit: self, message: message.to_string(), hint: None }
    }
}

impl Failure {
    pub(crate) fn with_hint(self, hint: impl Display) -> Self {
        Self { hint: Some(hint.to_string()), ..self }
    }

    pub(crate) fn exit(&self) -> Exit {
        self.exit
    }

    /// A failure to write to standard output.
    #[expect(clippy::needless_pass_by_value, reason = "for use with `map_err`")]
    pub(crate) fn output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Exit::PipeClosed.because(""),
            _ => Exit::BadInput.because(format_args!("cannot write the output: {error}")),
        }
    }
}

pub(crate) fn unwritable(path: &Path, error: impl Display) -> Failure {
    Exit::BadInput.because(format_args!("cannot write {}: {error}", path.display()))
}

pub(crate) fn unreadable(path: &Path, error: impl Display) -> Failure {
    Exit::BadInput.because(format_args!("{}: {error}", path.display()))
}
