//! Telling the result for each input, and for them all.

use std::collections::BTreeMap;
use std::fmt;

use bytesize::ByteSize;
use serde::Serialize;

use super::{Symptoms, Verdict, gist, lines_of};
use crate::failure::{Exit, Outcome};
use crate::judging::run::{Limits, Run};
use crate::output::{self, counted};
use crate::terminal::{BAD, GOOD, NOTE, printable};

/// The result for one input.
#[derive(Serialize)]
pub(crate) struct Report {
    pub(crate) file: String,
    #[serde(flatten)]
    pub(crate) verdict: Verdict,
    #[serde(skip)]
    pub(crate) symptoms: Symptoms,
    /// For marks. A run that ends badly has none, and a line too many costs one.
    #[serde(skip)]
    pub(in crate::judging) right_cases: usize,
    /// The gist of its output, if it ended well.
    #[serde(skip)]
    pub(in crate::judging) printed: Vec<String>,
    pub(crate) seconds: f64,
    pub(crate) cpu_seconds: f64,
    pub(crate) peak_memory: u64,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) stderr: String,
    /// The command that prints a built-in input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reproduce: Option<String>,
    /// The mistake that a built-in input's shape exposes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) exposes: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) likely_cause: Option<Cause>,
    /// How the program was built, if not as usual.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) note: Option<String>,
}

impl Report {
    /// `expected` holds one line for each case.
    pub(crate) fn of(file: String, run: &Run, expected: &str, limits: Limits) -> Self {
        let verdict = Verdict::of(run, expected);
        let has_answered = matches!(verdict, Verdict::Accepted | Verdict::WrongAnswer(_));
        let output = String::from_utf8_lossy(if has_answered { &run.output } else { &[] });
        let right =
            lines_of(expected).zip(lines_of(&output)).filter(|(ours, theirs)| ours == theirs);
        let most = lines_of(expected).count().saturating_sub((verdict != Verdict::Accepted).into());
        Self {
            file,
            right_cases: right.count().min(most),
            printed: gist(&output),
            symptoms: Symptoms::of(&verdict, run, limits),
            verdict,
            seconds: run.time.as_secs_f64(),
            cpu_seconds: run.cpu_time.as_secs_f64(),
            peak_memory: run.peak_memory.0,
            stderr: run.stderr_tail().into(),
            reproduce: None,
            exposes: None,
            likely_cause: None,
            note: None,
        }
    }

    pub(crate) fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The input and what went wrong, for a cell of a table.
    pub(crate) fn in_one_line(&self) -> String {
        let crash = self.symptoms.crash.as_ref().map(|crash| format!("; {}", crash.message));
        format!("{}{}{}", self.file, self.symptoms.suffix(), crash.unwrap_or_default())
    }

    pub(crate) fn print(&self) -> Outcome {
        let style = if self.is_accepted() { GOOD } else { BAD };
        output::line(format_args!(
            "{style}{:<3}{style:#} {:>7.3} s {:>7.1} MiB  {}{}",
            self.verdict.code(),
            self.cpu_seconds,
            ByteSize(self.peak_memory).as_mib(),
            printable(&self.file),
            self.symptoms.suffix(),
        ))?;
        if self.is_accepted() {
            return Ok(());
        }
        for line in self.symptoms.excerpt() {
            output::aside(format_args!("    | {line}"));
        }
        if let Some(mistake) = self.exposes {
            output::aside(format_args!("    {NOTE}made to expose:{NOTE:#} {mistake}"));
        }
        if let Some(command) = &self.reproduce {
            output::aside(format_args!("    {NOTE}input:{NOTE:#} {command}"));
        }
        Ok(())
    }
}

/// One sentence for each mistake that a program was found to make.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Cause(pub(crate) String);

impl Cause {
    pub(crate) fn of(sentences: Vec<&str>) -> Option<Self> {
        sentences.into_iter().map(String::from).reduce(|all, next| all + " " + &next).map(Self)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Default)]
pub(crate) struct Summary {
    inputs: usize,
    /// How many got each verdict other than AC.
    rejected: BTreeMap<&'static str, usize>,
    most_cpu_seconds: f64,
    most_memory: ByteSize,
}

impl Summary {
    pub(crate) fn add(&mut self, report: &Report) {
        self.inputs += 1;
        if !report.is_accepted() {
            *self.rejected.entry(report.verdict.code()).or_default() += 1;
        }
        self.most_cpu_seconds = self.most_cpu_seconds.max(report.cpu_seconds);
        self.most_memory = self.most_memory.max(ByteSize(report.peak_memory));
    }

    /// Prints the totals, and fails unless every input was accepted.
    pub(crate) fn conclude(&self, planned_inputs: usize, limits: Limits) -> Outcome {
        if self.inputs < planned_inputs {
            let rest = counted(planned_inputs - self.inputs, "input");
            output::aside(format_args!("stopped at the first failure, with {rest} not run"));
        }
        output::aside(format_args!(
            "{} of {} accepted, in at most {:.3} s of CPU time and {:.1} MiB; the limits are {limits}",
            self.inputs - self.rejected.values().sum::<usize>(),
            counted(self.inputs, "input"),
            self.most_cpu_seconds,
            self.most_memory.as_mib(),
        ));
        rejections(&self.rejected)
    }
}

/// Fails with the count of each verdict, if there are any.
pub(crate) fn rejections(counts: &BTreeMap<&'static str, usize>) -> Outcome {
    if counts.is_empty() {
        return Ok(());
    }
    let counts: Vec<_> = counts.iter().map(|(code, count)| format!("{count} {code}")).collect();
    Err(Exit::Failed.because(format_args!("not accepted: {}", counts.join(", "))))
}
