//! The rows as a CSV file that is safe to open in a spreadsheet.

use std::fmt::Display;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use csv::{QuoteStyle, Writer, WriterBuilder};

use super::cell::text;
use super::overwrite::take_over;
use super::row::Row;
use crate::failure::{Exit, Failure, Outcome};

/// Excel takes a file without it for the local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

type Cell = fn(&Row) -> Option<String>;

/// They have the names of the JSON fields.
const COLUMNS: [(&str, Cell); 11] = [
    ("file", |row| Some(text(&row.file))),
    ("language", |row| row.language.as_ref().map(text)),
    ("verdict", |row| Some(row.verdict.into())),
    ("passed", |row| Some(row.passed.to_string())),
    ("inputs", |row| Some(row.inputs.to_string())),
    ("not_run", |row| Some(row.not_run.to_string())),
    ("cpu_seconds", |row| row.cpu_seconds.map(|seconds| format!("{seconds:.3}"))),
    ("seconds", |row| row.seconds.map(|seconds| format!("{seconds:.3}"))),
    ("peak_memory", |row| row.peak_memory.map(|bytes| bytes.to_string())),
    ("first_failure", |row| row.first_failure.as_ref().map(text)),
    ("likely_cause", |row| row.likely_cause.as_ref().map(text)),
];

pub(super) struct Gradebook {
    path: PathBuf,
    writer: Writer<File>,
}

impl Gradebook {
    pub(super) fn create(path: &Path, sources: &[PathBuf]) -> Outcome<Self> {
        let mut file = take_over(path).map_err(|error| unwritable(path, error))?;
        // Scripts trip over the mark, so it is there only if a student's name needs it.
        if sources.iter().any(|source| !source.as_os_str().is_ascii()) {
            file.write_all(BYTE_ORDER_MARK.as_bytes()).map_err(|error| unwritable(path, error))?;
        }
        let writer = WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(file);
        let mut gradebook = Self { path: path.into(), writer };
        gradebook.write(COLUMNS.map(|(name, _)| name.into()))?;
        Ok(gradebook)
    }

    pub(super) fn add(&mut self, row: &Row) -> Outcome {
        self.write(COLUMNS.map(|(_, cell)| cell(row).unwrap_or_default()))
    }

    /// Each row goes out at once, so that Ctrl-C loses none.
    fn write(&mut self, cells: [String; COLUMNS.len()]) -> Outcome {
        let written = self.writer.write_record(cells).and_then(|()| Ok(self.writer.flush()?));
        written.map_err(|error| unwritable(&self.path, error))
    }
}

fn unwritable(path: &Path, error: impl Display) -> Failure {
    Exit::BadInput.because(format_args!("cannot write {}: {error}", path.display()))
}
