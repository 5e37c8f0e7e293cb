//! The rows as a CSV file that is safe to open in a spreadsheet.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use csv::{QuoteStyle, Writer, WriterBuilder};

use super::cell::text;
use super::overwrite::take_over;
use super::row::Row;
use crate::failure::{Outcome, unwritable};

/// Excel takes a file without it for the local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

type Column = (&'static str, fn(&Row) -> Option<String>);

/// They have the names of the JSON fields.
const COLUMNS: [Column; 11] = [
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

/// A student's row starts with these.
const STUDENT_COLUMNS: [Column; 4] = [
    ("student", |row| Some(text(&row.standing.as_ref()?.student))),
    ("id", |row| row.standing.as_ref()?.id.as_deref().map(id)),
    ("score", |row| Some(row.standing.as_ref()?.score?.to_string())),
    ("note", |row| row.note.as_ref().map(text)),
];

/// A number stays one, so that it matches the platform's own sheet.
fn id(id: &str) -> String {
    if id.bytes().all(|byte| byte.is_ascii_digit()) { id.into() } else { text(&id) }
}

pub(super) struct Gradebook {
    columns: Vec<Column>,
    path: PathBuf,
    writer: Writer<File>,
}

impl Gradebook {
    pub(super) fn create(path: &Path, names: &[String], has_students: bool) -> Outcome<Self> {
        let mut file = take_over(path).map_err(|error| unwritable(path, error))?;
        // Scripts trip over the mark, so it is there only if a student's name needs it.
        if names.iter().any(|name| !name.is_ascii()) {
            file.write_all(BYTE_ORDER_MARK.as_bytes()).map_err(|error| unwritable(path, error))?;
        }
        let writer = WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(file);
        let columns = [if has_students { &STUDENT_COLUMNS[..] } else { &[] }, &COLUMNS].concat();
        let mut gradebook = Self { columns, path: path.into(), writer };
        gradebook.write(|(name, _)| name.into())?;
        Ok(gradebook)
    }

    pub(super) fn add(&mut self, row: &Row) -> Outcome {
        self.write(|(_, cell)| cell(row).unwrap_or_default())
    }

    /// Each row goes out at once, so that Ctrl-C loses none.
    fn write(&mut self, cell: impl Fn(Column) -> String) -> Outcome {
        let cells = self.columns.iter().copied().map(cell);
        let written = self.writer.write_record(cells).and_then(|()| Ok(self.writer.flush()?));
        written.map_err(|error| unwritable(&self.path, error))
    }
}
