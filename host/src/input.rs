//! Opening a file or standard input as text.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use bytesize::ByteSize;
use embedded_io_adapters::std::FromStd;
use encoding_rs_io::DecodeReaderBytesBuilder;
use sidestep_core::Problem;
use sidestep_core::text::Reader;

use crate::failure::{Exit, Failure, Outcome};

/// Large enough to make system calls rare, and small enough to stay in cache.
const BUFFER_BYTES: usize = 32 * 1024;

/// The longest that a stream may go without a value. Blanks and titles are skipped, so without a
/// limit an endless run of them would be read for ever.
pub(crate) const MAX_GAP: ByteSize = ByteSize::mib(16);

/// UTF-8 text, decoded from UTF-16 where a byte-order mark says so.
pub(crate) type Text = Box<dyn Read + Send>;

pub(crate) type CaseReader<R = Text> = Reader<FromStd<BufReader<R>>>;

/// What messages call an input.
#[derive(Clone)]
pub(crate) struct Name(String);

pub(crate) struct Input {
    pub(crate) name: Name,
    pub(crate) text: Text,
    /// The size on disk, for a regular file. Any other input may keep its reader waiting.
    pub(crate) len: Option<u64>,
    /// The same, or the size of a file that standard input comes from.
    pub(crate) likely_len: Option<u64>,
}

impl Input {
    /// Opens `path`, or standard input for none or `-`.
    pub(crate) fn open(path: Option<&Path>) -> Outcome<Self> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            let input = Self::new("standard input", io::stdin(), None);
            return Ok(Self { likely_len: redirected_len(), ..input });
        };
        let name = Name(path.display().to_string());
        let file = File::open(path).map_err(|error| name.bad_input(error))?;
        let len = file.metadata().ok().filter(|data| data.is_file()).map(|data| data.len());
        Ok(Self::new(name, file, len))
    }

    pub(crate) fn new(
        name: impl Display,
        bytes: impl Read + Send + 'static,
        len: Option<u64>,
    ) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let text: Text =
            if len.is_some() { Box::new(text) } else { Box::new(GapLimited { text, gap: 0 }) };
        Self { name: Name(name.to_string()), text, len, likely_len: len }
    }

    pub(crate) fn into_cases(self, problem: Problem) -> (Name, CaseReader) {
        (self.name, cases(problem, self.text))
    }
}

#[cfg(unix)]
fn redirected_len() -> Option<u64> {
    rustix::fs::fstat(io::stdin()).ok()?.st_size.try_into().ok()
}

#[cfg(not(unix))]
fn redirected_len() -> Option<u64> {
    None
}

pub(crate) fn cases<R: Read>(problem: Problem, text: R) -> CaseReader<R> {
    Reader::new(problem, FromStd::new(BufReader::with_capacity(BUFFER_BYTES, text)))
}

/// Text that fails once it has gone [`MAX_GAP`] without a digit.
struct GapLimited<R> {
    text: R,
    /// The bytes since the last digit.
    gap: usize,
}

impl<R: Read> Read for GapLimited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.text.read(buffer)?;
        let after_digit = buffer[..count].iter().rev().position(u8::is_ascii_digit);
        self.gap = after_digit.unwrap_or(self.gap + count);
        if self.gap as u64 > MAX_GAP.0 {
            let limit = MAX_GAP.display().iec();
            return Err(io::Error::other(format!("no value within the limit of {limit} of text")));
        }
        Ok(count)
    }
}

impl Name {
    pub(crate) fn bad_input(&self, error: impl Display) -> Failure {
        Exit::BadInput.because(format_args!("{self}: {error}"))
    }

    /// For a case that is well formed, but cannot be taken.
    pub(crate) fn bad_case(&self, case: u64, error: impl Display) -> Failure {
        self.bad_input(format_args!("case {case}: {error}"))
    }

    /// For a valid case that got no answer.
    pub(crate) fn unsolved(&self, case: u64, error: impl Display) -> Failure {
        Exit::DoesNotFit.because(format_args!("{self}: case {case}: {error}"))
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}
