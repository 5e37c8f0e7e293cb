//! `sidestep stress`.

mod report;
mod save;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sidestep_core::Problem;

use super::{arguments, program};
use crate::diagnosis::Findings;
use crate::failure::{Exit, Outcome};
use crate::problems::{Definition, with_problem};
use crate::shapes::suite;
use crate::stress::{self, DEFAULT_TIME, Settings};
use report::Report;

const EXAMPLES: &str = "\
Examples:
  sidestep stress escape -- ./my-solution
  sidestep stress meteor --seed 7 --time 1m -j 4 -- python3 main.py
  sidestep stress minefield --runs 500 --save failure.in --json -- java Main

This is no sandbox: the program runs with all of your rights.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The problem that the program solves
    #[arg(value_parser = arguments::problem())]
    problem: Problem,
    /// The seed of every input
    #[arg(long, value_name = "N", default_value_t = suite::DEFAULT_SEED)]
    seed: u64,
    /// Write the failing input here [default: a new file, such as escape-failure.in]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// How long to look for a failure, such as 30s or 5m [default: 10s, or none with --runs]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// The most inputs to try
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroUsize>,
    /// How long to spend on shrinking a failure
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, default_value = "20s")]
    shrink_time: Duration,
    /// Also try what the statement does not settle: a castle on the start, two on one cell,
    /// near-ties finer than doubles, and a d whose centimetres overflow 32 bits
    #[arg(long)]
    unsettled: bool,
    /// Also try the worst cases that the statement allows, which a plain right search may be too
    /// slow or too large for
    #[arg(long)]
    heavy: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: program::Options,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        with_problem!(self.problem, P => self.stress::<P>())
    }

    fn stress<P: Definition>(&self) -> Outcome {
        let default_time = if self.runs.is_some() { Duration::MAX } else { DEFAULT_TIME };
        let settings = Settings {
            program: self.options.program::<P>(self.json)?,
            jobs: self.options.jobs,
            seed: self.seed,
            unsettled: self.unsettled,
            heavy: self.heavy,
            most_runs: self.runs.map_or(usize::MAX, usize::from),
            search_time: self.time.unwrap_or(default_time),
            shrink_time: self.shrink_time,
        };
        let progress = spinner();
        let (totals, found) = stress::search::<P>(&settings, &progress)?;
        let Some(found) = found else {
            drop(progress);
            return Report::passed::<P>(self.seed, &totals).print(self.json);
        };
        let path = self.save.clone().unwrap_or_else(|| save::claim_new_file(self.problem));
        // Saved now in case of Ctrl-C. If this cannot be done, the second try will say why.
        let _ = save::write(&path, &found.input);
        let reduced = stress::reduce(&settings, found, totals.quickest, &progress)?;
        let saved = save::write(&path, &reduced.attempt.input);
        let (attempt, mut findings) = (&reduced.attempt, Findings::of(&settings.program));
        progress.set_message(format!("{}, looking for its cause", attempt.verdict.code()));
        findings.take_in(
            &attempt.verdict,
            attempt.run.stderr_tail(),
            attempt.cases.iter().cloned(),
        )?;
        let cause = findings.cause();
        drop(progress);

        let (limits, file) = (settings.program.limits, saved.is_ok().then_some(&*path));
        Report::failed(self.seed, &totals, &reduced, limits, cause, file).print(self.json)?;
        settings.program.print_file_io_hint(self.problem);
        saved?;
        let (problem, path) = (self.problem, path.display());
        let case = match reduced.attempt.wrong_case() {
            Some(case @ 2..) => format!(" --case {case}"),
            _ => String::new(),
        };
        let failure = Exit::Failed.because(format_args!("the program fails on {path}"));
        Err(failure.with_hint(format_args!("draw it with `sidestep show {problem} {path}{case}`")))
    }
}

/// Shows on standard error if that is a terminal, and clears itself when dropped.
fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed:>3} {wide_msg}");
    let spinner = ProgressBar::new_spinner()
        .with_style(style.expect("the template is well formed"))
        .with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}
