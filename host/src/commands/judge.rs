//! `sidestep judge`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use sidestep_core::Problem;

use super::{arguments, program};
use crate::diagnosis::Findings;
use crate::failure::Outcome;
use crate::judging::{self, Repeats, Report, Summary, Trial};
use crate::output;
use crate::problems::{Definition, with_problem};
use crate::terminal::NOTE;

const EXAMPLES: &str = "\
Examples:
  sidestep judge escape -- main.cpp                      on the built-in suite
  sidestep judge escape --heavy -- my-project/           a folder of sources
  sidestep judge meteor data.zip extra.in --fail-fast -- main.py
  sidestep judge minefield data/ --time-limit 2s --memory-limit 256MiB -j 4 --json -- java Main

This is no sandbox: the program runs with all of your rights.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The problem that the program solves
    #[arg(value_parser = arguments::problem())]
    problem: Problem,
    /// Input files, or folders or zips of them. Answers come from the answer file beside each, else
    /// from our solver [default: a built-in suite]
    #[arg(value_name = "PATH", conflicts_with_all = ["seed", "heavy"])]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    suite: arguments::SuiteFlags,
    /// Stop at the first input that is not accepted
    #[arg(long)]
    fail_fast: bool,
    /// Print one JSON object for each input
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: program::Options,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        with_problem!(self.problem, P => self.judge::<P>())
    }

    fn judge<P: Definition>(&self) -> Outcome {
        // All solving comes first, so that it does not compete with a program being timed.
        let trials = Trial::at_or_suite::<P>(&self.paths, self.suite.suite())?;
        let planned_inputs = trials.len();
        let program = self.options.program::<P>(self.json)?;

        let last_wanted = AtomicUsize::new(usize::MAX);
        let judge_if_wanted = |(index, trial): (usize, &Trial)| {
            if index > last_wanted.load(Relaxed) {
                return Ok(None);
            }
            let report = trial.judge(&program)?;
            if self.fail_fast && !report.is_accepted() {
                last_wanted.fetch_min(index, Relaxed);
            }
            Ok(Some((index, report)))
        };

        let (mut summary, mut repeats) = (Summary::default(), Repeats::default());
        let mut findings = Findings::<P>::of(&program);
        let tell = |judged: Option<(usize, Report)>| {
            let wanted = judged.filter(|(index, _)| *index <= last_wanted.load(Relaxed));
            let Some((index, mut report)) = wanted else { return Ok(()) };
            findings.take_in(&report.verdict, &report.stderr, trials[index].cases())?;
            report.likely_cause = findings.cause().filter(|_| !report.is_accepted());
            summary.add(&report);
            if self.json { output::json(&report) } else { repeats.print_if_new(report) }
        };

        let numbered = trials.iter().enumerate().collect();
        judging::map_in_order(numbered, self.options.jobs, judge_if_wanted, tell)?;
        repeats.print_rest()?;
        if let Some(cause) = findings.cause().filter(|_| !self.json) {
            output::line(format_args!("{NOTE}likely cause:{NOTE:#} {cause}"))?;
        }
        program.print_file_io_hint(self.problem);
        summary.conclude(planned_inputs, program.limits)
    }
}
