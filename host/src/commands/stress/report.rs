//! The result of `stress`, as text or JSON.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;

use crate::failure::Outcome;
use crate::judging::{Cause, Limits, Symptoms, Verdict};
use crate::model::Model;
use crate::output;
use crate::stress::{Extent, Reduced, Totals};
use crate::terminal::{BAD, GOOD, NOTE, printable, printable_with_tabs};

const MOST_LINES_SHOWN: usize = 40;
const MOST_COLUMNS_SHOWN: usize = 300;
/// A program that floods its output has printed megabytes.
const MOST_OUTPUT_KEPT: usize = 4096;

#[derive(Serialize)]
pub(super) struct Report<'a> {
    #[serde(flatten)]
    verdict: &'a Verdict,
    seed: u64,
    runs: usize,
    cases: usize,
    largest: usize,
    #[serde(flatten)]
    failure: Option<Evidence<'a>>,
    #[serde(skip)]
    tried: String,
    #[serde(skip)]
    reached_full_size: bool,
}

#[derive(Serialize)]
struct Evidence<'a> {
    input: &'a str,
    answer: &'a str,
    output: Cow<'a, str>,
    stderr: &'a str,
    file: Option<Cow<'a, str>>,
    original: Extent,
    shrunk: Extent,
    minimal: bool,
    likely_cause: Option<Cause>,
    #[serde(skip)]
    symptoms: Symptoms,
}

impl<'a> Report<'a> {
    pub(super) fn passed<C: Model>(seed: u64, totals: &Totals) -> Self {
        Self {
            verdict: &Verdict::Accepted,
            seed,
            runs: totals.runs,
            cases: totals.cases,
            largest: totals.largest,
            failure: None,
            tried: totals.describe::<C>(),
            reached_full_size: totals.largest == C::MAX_ITEMS as usize,
        }
    }

    pub(super) fn failed<C: Model>(
        seed: u64,
        totals: &Totals,
        Reduced { attempt, original, is_minimal }: &'a Reduced<C>,
        limits: Limits,
        likely_cause: Option<Cause>,
        file: Option<&'a Path>,
    ) -> Self {
        let output = &attempt.run.output;
        let failure = Evidence {
            input: &attempt.input,
            answer: &attempt.expected,
            output: String::from_utf8_lossy(&output[..output.len().min(MOST_OUTPUT_KEPT)]),
            stderr: attempt.run.stderr_tail(),
            file: file.map(Path::to_string_lossy),
            original: *original,
            shrunk: Extent::of(&attempt.cases),
            minimal: *is_minimal,
            likely_cause,
            symptoms: Symptoms::of(&attempt.verdict, &attempt.run, limits),
        };
        Self {
            verdict: &attempt.verdict,
            failure: Some(failure),
            ..Self::passed::<C>(seed, totals)
        }
    }

    pub(super) fn print(&self, as_json: bool) -> Outcome {
        match &self.failure {
            _ if as_json => output::json(self),
            Some(failure) => self.print_failure(failure),
            None => self.print_pass(),
        }
    }

    fn print_pass(&self) -> Outcome {
        output::line(format_args!("{GOOD}AC{GOOD:#} with seed {}: {}", self.seed, self.tried))?;
        if !self.reached_full_size {
            output::aside(format_args!(
                "{NOTE}note:{NOTE:#} no full-size case was reached; allow more --time or --runs"
            ));
        }
        Ok(())
    }

    fn print_failure(&self, failure: &Evidence<'_>) -> Outcome {
        let Self { verdict, seed, runs, .. } = self;
        let (code, detail) = (verdict.code(), failure.symptoms.suffix());
        output::line(format_args!("{BAD}{code}{BAD:#} with seed {seed}, in run {runs}{detail}"))?;
        let Evidence { original, shrunk, .. } = failure;
        let caveat = if failure.minimal { "" } else { ", when --shrink-time ran out" };
        output::line(format_args!("shrunk from {original} to {shrunk}{caveat}"))?;
        print_block("input", failure.input, printable)?;
        print_block("expected", failure.answer, printable)?;
        print_block("got", &failure.output, printable)?;
        let crash = failure.symptoms.excerpt().collect::<Vec<_>>().join("\n");
        let errors = if crash.is_empty() { failure.stderr } else { &crash };
        if !errors.is_empty() {
            print_block("standard error", errors, printable_with_tabs)?;
        }
        if let Some(cause) = &failure.likely_cause {
            output::line(format_args!("\n{NOTE}likely cause:{NOTE:#} {cause}"))?;
        }
        let Some(file) = &failure.file else { return Ok(()) };
        output::line(format_args!("\nsaved to {}", printable(file)))
    }
}

fn print_block(title: &str, text: &str, spell: fn(&str) -> String) -> Outcome {
    let emptiness = if text.is_empty() { " nothing" } else { "" };
    output::line(format_args!("\n{NOTE}{title}:{NOTE:#}{emptiness}"))?;
    let mut lines = text.lines();
    for line in lines.by_ref().take(MOST_LINES_SHOWN) {
        output::line(spell(&output::shortened(line, MOST_COLUMNS_SHOWN)))?;
    }
    match lines.count() {
        0 => Ok(()),
        rest => output::line(format_args!("... and {rest} more")),
    }
}
