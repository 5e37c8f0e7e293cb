//! The verdict on a run.

use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use serde::Serialize;

use crate::judging::run::{Limit, Run};
use crate::output::shortened;
use crate::terminal::printable;

/// Several times the longest answer, and still short enough for one line of a report.
const MAX_CHARS_KEPT: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "verdict")]
pub(crate) enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer(Difference),
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "RE")]
    RuntimeError { exit_code: Option<i32>, signal: Option<i32> },
    #[serde(rename = "OLE")]
    OutputLimit,
}

impl Verdict {
    /// `expected` holds one line for each case.
    pub(crate) fn of(run: &Run, expected: &str) -> Self {
        match run.exceeded {
            Some(Limit::Time) => Self::TimeLimit,
            Some(Limit::Memory) => Self::MemoryLimit,
            Some(Limit::Output | Limit::Files) => Self::OutputLimit,
            None if !run.status.success() => Self::runtime_error(run.status),
            None => Difference::between(expected, &String::from_utf8_lossy(&run.output))
                .map_or(Self::Accepted, Self::WrongAnswer),
        }
    }

    fn runtime_error(status: ExitStatus) -> Self {
        Self::RuntimeError { exit_code: status.code(), signal: status.signal() }
    }

    /// What went wrong, where the code alone does not say.
    pub(crate) fn detail(&self) -> Option<String> {
        match *self {
            Self::WrongAnswer(ref difference) => Some(difference.to_string()),
            Self::RuntimeError { exit_code: Some(code), .. } => Some(format!("exit code {code}")),
            // A bare signal number is a wait status, and `std` knows its name.
            Self::RuntimeError { signal: Some(signal), .. } => {
                Some(ExitStatus::from_raw(signal).to_string())
            }
            _ => None,
        }
    }

    /// The abbreviation that online judges use.
    pub(crate) fn code(&self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer(_) => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError { .. } => "RE",
            Self::OutputLimit => "OLE",
        }
    }
}

/// White space at the end of a line or of the text does not count.
pub(crate) fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    text.trim_ascii_end().lines().map(str::trim_ascii_end)
}

/// A text's first lines, with a run of equal ones as one. That tells a constant output from others.
pub(crate) fn gist(text: &str) -> Vec<String> {
    const MOST_LINES: usize = 16;
    let mut last = None;
    let changes = lines_of(text).filter(|&line| last.replace(line) != Some(line));
    changes.take(MOST_LINES).map(|line| shortened(line, MAX_CHARS_KEPT)).collect()
}

/// The first line on which two outputs differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Difference {
    /// From 1.
    pub(crate) case: usize,
    /// `None` if the line is one too many.
    pub(crate) expected: Option<String>,
    /// `None` if the line is missing.
    pub(crate) got: Option<String>,
    /// Its blanks and the rest, if the blanks before it would hide the rest.
    #[serde(skip)]
    indented: Option<Box<(usize, String)>>,
}

impl Difference {
    pub(crate) fn between(expected: &str, got: &str) -> Option<Self> {
        let [mut expected, mut got] = [expected, got].map(lines_of);
        (1..)
            .map(|case| (case, expected.next(), got.next()))
            .take_while(|(_, expected, got)| expected.is_some() || got.is_some())
            .find(|(_, expected, got)| expected != got)
            .map(|(case, expected, got)| Self {
                case,
                expected: expected.map(|line| shortened(line, MAX_CHARS_KEPT)),
                got: got.map(|line| shortened(line, MAX_CHARS_KEPT)),
                indented: got.and_then(|line| {
                    let rest = line.trim_start_matches(' ');
                    let blanks = line.len() - rest.len();
                    (blanks > MAX_CHARS_KEPT / 2)
                        .then(|| (blanks, shortened(rest, MAX_CHARS_KEPT)).into())
                }),
            })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [expected, got] = [&self.expected, &self.got].map(|line| match line.as_deref() {
            None => "no more lines".into(),
            Some("") => "an empty line".into(),
            // A byte-order mark is no control character, yet it would be as invisible.
            Some(line) => format!("`{}`", printable(line).replace('\u{feff}', r"\u{feff}")),
        });
        let got = self.indented.as_deref().map_or(got, |(blanks, rest)| {
            format!("{blanks} blanks and then `{}`", printable(rest))
        });
        write!(f, "case {}: expected {expected}, got {got}", self.case)
    }
}
