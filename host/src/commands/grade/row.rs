//! The result for one source file, or for one student.

use std::path::Path;

use serde::Serialize;

use crate::commands::program::RunOptions;
use crate::failure::Failure;
use crate::judging::{Cause, Mark, Points, Report, Student, total};
use crate::output::shortened;

pub(super) const ACCEPTED: &str = "AC";
const COMPILE_ERROR: &str = "CE";
/// A student has sent nothing that can be graded.
const NO_SOURCE: &str = "NS";
/// The judge's error, such as a missing compiler. It says nothing about the program.
pub(super) const JUDGE_ERROR: &str = "JE";

/// A C++ template's error can fill a screen with one line.
const MOST_CHARS: usize = 300;

#[derive(Clone, Default, Serialize)]
pub(super) struct Row {
    #[serde(flatten)]
    pub(super) standing: Option<Standing>,
    /// Where the program starts. It is empty if there is none.
    pub(super) file: String,
    pub(super) language: Option<String>,
    /// That of the first failure.
    pub(super) verdict: &'static str,
    pub(super) passed: usize,
    pub(super) inputs: usize,
    pub(super) not_run: usize,
    /// This and the next two are the greatest of any run.
    pub(super) cpu_seconds: Option<f64>,
    pub(super) seconds: Option<f64>,
    pub(super) peak_memory: Option<u64>,
    pub(super) first_failure: Option<String>,
    pub(super) likely_cause: Option<Cause>,
    /// What the teacher should know of how it was graded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) note: Option<String>,
    #[serde(skip)]
    pub(super) hint: Option<String>,
}

/// What only a student's row has.
#[derive(Clone, Serialize)]
pub(super) struct Standing {
    pub(super) student: String,
    pub(super) id: Option<String>,
    /// `None` for JE.
    pub(super) score: Option<Points>,
    pub(super) groups: Vec<Mark>,
}

impl Standing {
    pub(super) fn of(Student { name, id, .. }: &Student) -> Self {
        Self { student: name.clone(), id: id.clone(), score: None, groups: Vec::new() }
    }
}

impl Row {
    /// Before anything has run.
    pub(super) fn blank(inputs: usize) -> Self {
        Self { verdict: JUDGE_ERROR, inputs, not_run: inputs, ..Self::default() }
    }

    pub(super) fn set_source(&mut self, source: &Path, options: &RunOptions) {
        self.file = source.display().to_string();
        self.language = options.language_of(source).map(|language| language.name.clone());
    }

    pub(super) fn remark(&mut self, sentences: &[String]) {
        let all = self.note.iter().chain(sentences).cloned();
        self.note = all.reduce(|note, sentence| format!("{note} {sentence}"));
    }

    pub(super) fn judged(&mut self, reports: &[&Report]) {
        let failure = reports.iter().find(|report| !report.is_accepted());
        self.verdict = failure.map_or(ACCEPTED, |report| report.verdict.code());
        self.passed = reports.iter().filter(|report| report.is_accepted()).count();
        self.not_run = self.inputs - reports.len();
        self.cpu_seconds = reports.iter().map(|report| report.cpu_seconds).reduce(f64::max);
        self.seconds = reports.iter().map(|report| report.seconds).reduce(f64::max);
        self.peak_memory = reports.iter().map(|report| report.peak_memory).max();
        self.first_failure = failure.map(|report| report.in_one_line());
    }

    pub(super) fn marked(&mut self, groups: Vec<Mark>) {
        if let Some(standing) = &mut self.standing {
            (standing.score, standing.groups) = (Some(total(&groups)), groups);
        }
    }

    pub(super) fn uncompiled(&mut self, message: &str) {
        self.verdict = COMPILE_ERROR;
        self.first_failure = Some(shortened(first_error(message), MOST_CHARS));
    }

    pub(super) fn sourceless(&mut self, reason: &str) {
        self.remark(&[format!("Nothing was graded: {reason}.")]);
        (self.verdict, self.first_failure) = (NO_SOURCE, Some("no source".into()));
    }

    pub(super) fn unjudged(&mut self, Failure { message, hint, .. }: Failure) {
        (self.verdict, self.first_failure, self.hint) = (JUDGE_ERROR, Some(message), hint);
    }
}

/// Compilers put warnings and "In function" above it, and Python a frame. A linker says what is
/// missing before it says "error".
fn first_error(message: &str) -> &str {
    const MARKS: [&str; 5] = ["error: ", "error[", "Error: ", "undefined reference", "was stopped"];
    let error = message.lines().find(|line| MARKS.iter().any(|mark| line.contains(mark)));
    error.or(message.lines().next()).unwrap_or_default().trim()
}
