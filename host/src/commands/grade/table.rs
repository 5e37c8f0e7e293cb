//! The rows for a terminal, and their totals.

use std::collections::BTreeMap;

use bytesize::ByteSize;

use super::row::{ACCEPTED, JUDGE_ERROR, Row, Standing};
use crate::failure::{Exit, Outcome};
use crate::output::{self, counted};
use crate::terminal::{BAD, GOOD, NOTE, WARNING, printable};

/// One long name should not push every failure off the screen.
const WIDEST_NAME_COLUMN: usize = 40;

/// Its widths are known from the start, so each row is printed as soon as it is ready.
pub(super) struct Table {
    /// Only students have ids.
    id_width: Option<usize>,
    name_width: usize,
    passed_width: usize,
    /// How many rows got each verdict.
    verdicts: BTreeMap<&'static str, usize>,
}

impl Table {
    pub(super) fn new(names: &[String], id_width: Option<usize>, inputs: usize) -> Self {
        let widths = names.iter().map(|name| printable(name).chars().count());
        let heading = if id_width.is_some() { "student" } else { "file" };
        Self {
            id_width: id_width.map(|width| width.clamp("id".len(), WIDEST_NAME_COLUMN)),
            name_width: widths.max().unwrap_or_default().clamp(heading.len(), WIDEST_NAME_COLUMN),
            passed_width: format!("{inputs}/{inputs}").len().max("passed".len()),
            verdicts: BTreeMap::new(),
        }
    }

    pub(super) fn print_heading(&self) -> Outcome {
        let whose = if self.id_width.is_some() {
            self.student_cells("student", "id", "score")
        } else {
            "file".into()
        };
        self.print_cells([&whose, "verdict", "passed", "CPU time", "memory", "first failure"])
    }

    pub(super) fn print(&self, row: &Row) -> Outcome {
        let style = match row.verdict {
            ACCEPTED => GOOD,
            JUDGE_ERROR => WARNING,
            _ => BAD,
        };
        let mut failure = printable(row.first_failure.as_deref().unwrap_or_default());
        if (1..row.inputs).contains(&row.not_run) {
            failure = format!("{failure} ({} not run)", counted(row.not_run, "input"));
        }
        let memory = row.peak_memory.map(|bytes| ByteSize(bytes).as_mib());
        let whose = row.standing.as_ref().map_or(
            printable(&row.file),
            |Standing { student, id, score, .. }| {
                let score = score.map_or("-".into(), |score| score.to_string());
                self.student_cells(student, id.as_deref().unwrap_or("-"), &score)
            },
        );
        self.print_cells([
            &whose,
            &format!("{style}{:<7}{style:#}", row.verdict),
            &format!("{}/{}", row.passed, row.inputs),
            &row.cpu_seconds.map_or("-".into(), |seconds| format!("{seconds:.3} s")),
            &memory.map_or("-".into(), |mebibytes| format!("{mebibytes:.1} MiB")),
            &failure,
        ])?;
        if let Some(note) = &row.note {
            output::line(format_args!("    {NOTE}note:{NOTE:#} {}", printable(note)))?;
        }
        if let Some(cause) = &row.likely_cause {
            output::line(format_args!("    {NOTE}likely cause:{NOTE:#} {cause}"))?;
        }
        if let Some(hint) = &row.hint {
            output::aside(format_args!("    {NOTE}hint:{NOTE:#} {}", printable(hint)));
        }
        Ok(())
    }

    fn student_cells(&self, name: &str, id: &str, score: &str) -> String {
        let (name_width, id_width) = (self.name_width, self.id_width.unwrap_or(0));
        format!("{:<name_width$}  {:>id_width$}  {score:>5}", printable(name), printable(id))
    }

    fn print_cells(&self, [file, verdict, passed, time, memory, failure]: [&str; 6]) -> Outcome {
        let Self { name_width, passed_width, .. } = *self;
        let line = format!(
            "{file:<name_width$}  {verdict}  {passed:>passed_width$}  {time:>8}  {memory:>9}  {failure}"
        );
        output::line(line.trim_end())
    }

    pub(super) fn count(&mut self, row: &Row) {
        *self.verdicts.entry(row.verdict).or_default() += 1;
    }

    /// Prints the totals, and fails unless every row is accepted.
    pub(super) fn conclude(mut self) -> Outcome {
        let noun = if self.id_width.is_some() { "student" } else { "source" };
        let rows = counted(self.verdicts.values().sum(), noun);
        let accepted = self.verdicts.remove(ACCEPTED).unwrap_or_default();
        output::aside(format_args!("{accepted} of {rows} accepted"));
        let is_incomplete = self.verdicts.contains_key(JUDGE_ERROR);
        crate::judging::rejections(&self.verdicts).map_err(|failure| {
            if !is_incomplete {
                return failure;
            }
            let hint =
                "JE is no verdict on the program: mend what its row says, and grade it again";
            Exit::BadInput.because(failure.message).with_hint(hint)
        })
    }
}
