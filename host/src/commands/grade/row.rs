//! The result for one source file.

use std::path::Path;

use serde::Serialize;

use crate::failure::Failure;
use crate::judging::{Cause, Report};
use crate::output::shortened;

pub(super) const ACCEPTED: &str = "AC";
const COMPILE_ERROR: &str = "CE";
/// The judge's error, such as a missing compiler. It says nothing about the program.
pub(super) const JUDGE_ERROR: &str = "JE";

/// A C++ template's error can fill a screen with one line.
const MOST_CHARS: usize = 300;

#[derive(Clone, Serialize)]
pub(super) struct Row {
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
    #[serde(skip)]
    pub(super) hint: Option<String>,
}

impl Row {
    /// Before anything has run.
    pub(super) fn blank(source: &Path, language: Option<String>, inputs: usize) -> Self {
        Self {
            file: source.display().to_string(),
            language,
            verdict: JUDGE_ERROR,
            passed: 0,
            inputs,
            not_run: inputs,
            cpu_seconds: None,
            seconds: None,
            peak_memory: None,
            first_failure: None,
            likely_cause: None,
            hint: None,
        }
    }

    pub(super) fn judged(self, reports: &[Report]) -> Self {
        let failure = reports.iter().find(|report| !report.is_accepted());
        Self {
            verdict: failure.map_or(ACCEPTED, |report| report.verdict.code()),
            passed: reports.iter().filter(|report| report.is_accepted()).count(),
            not_run: self.inputs - reports.len(),
            cpu_seconds: reports.iter().map(|report| report.cpu_seconds).reduce(f64::max),
            seconds: reports.iter().map(|report| report.seconds).reduce(f64::max),
            peak_memory: reports.iter().map(|report| report.peak_memory).max(),
            first_failure: failure.map(Report::in_one_line),
            ..self
        }
    }

    pub(super) fn uncompiled(self, message: &str) -> Self {
        let first_failure = Some(shortened(first_error(message), MOST_CHARS));
        Self { verdict: COMPILE_ERROR, first_failure, ..self }
    }

    pub(super) fn unjudged(self, Failure { message, hint, .. }: Failure) -> Self {
        Self { verdict: JUDGE_ERROR, first_failure: Some(message), hint, ..self }
    }
}

/// Compilers put warnings and "In function" above it, and Python a frame. A linker says what is
/// missing before it says "error".
fn first_error(message: &str) -> &str {
    const MARKS: [&str; 5] = ["error: ", "error[", "Error: ", "undefined reference", "was stopped"];
    let error = message.lines().find(|line| MARKS.iter().any(|mark| line.contains(mark)));
    error.or(message.lines().next()).unwrap_or_default().trim()
}
