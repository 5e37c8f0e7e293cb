//! `sidestep grade`.

mod cell;
mod gradebook;
mod outlet;
mod overwrite;
mod progress;
mod row;
mod submissions;
mod table;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use sidestep_core::Problem;

use super::same_file::is_same_file;
use super::{arguments, program};
use crate::failure::{Exit, Outcome};
use crate::judging::{self, Program, Report, Trial, Verdict};
use crate::problems::{Definition, with_problem};
use crate::shapes::suite;
use crate::{diagnosis, output};
use gradebook::Gradebook;
use outlet::Outlet;
use progress::Progress;
use row::Row;
use table::Table;

const EXAMPLES: &str = "\
Examples:
  sidestep grade meteor class/ --csv grades.csv -j 4
  sidestep grade escape ada.cpp bo.py --seed 7 --json
  sidestep grade minefield class/ --data tests.zip

This is no sandbox: the programs run with all of your rights. docs/teaching.md shows one.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("jobs", |jobs| jobs.help("How many sources are graded at once")))]
pub(crate) struct Args {
    /// The problem that the programs solve
    #[arg(value_parser = arguments::problem())]
    problem: Problem,
    /// Source files, or folders that hold them at any depth. Each file is one program
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Test data, as `judge` takes it. May be repeated [default: a built-in suite]
    #[arg(long, value_name = "PATH")]
    data: Vec<PathBuf>,
    /// The seed of the built-in suite
    #[arg(long, value_name = "N", default_value_t = suite::DEFAULT_SEED, conflicts_with = "data")]
    seed: u64,
    /// Also write the rows to a file for a spreadsheet. An earlier one is first copied beside it
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print one JSON object for each source
    #[arg(long)]
    json: bool,
    /// Leave each program at its first failure
    #[arg(long)]
    fail_fast: bool,
    /// Leave a program after this many TLEs in a row
    #[arg(long, value_name = "N", default_value = "3")]
    max_timeouts: NonZeroUsize,
    #[command(flatten)]
    options: program::RunOptions,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        with_problem!(self.problem, P => self.grade_class::<P>())
    }

    fn grade_class<P: Definition>(&self) -> Outcome {
        let sources = submissions::find(&self.paths, |path| self.is_source(path))?;
        let trials = Trial::at_or_suite::<P>(&self.data, self.seed)?;
        let mut gradebook = self.gradebook(&sources, &trials)?;
        let mut table = Table::new(&sources, trials.len());
        if !self.json {
            table.print_heading()?;
        }
        let progress = Progress::start(sources.len(), trials.len());
        let mut record = |row: &Row| gradebook.as_mut().map_or(Ok(()), |book| book.add(row));
        let mut print = |row: &Row| {
            table.count(row);
            progress.print_row(|| if self.json { output::json(row) } else { table.print(row) })
        };
        // The gradebook comes first, since printing blocks for as long as nobody reads.
        let outlets = [Outlet::new(&mut record), Outlet::new(&mut print)];
        let grade = |(number, source): (u64, PathBuf)| {
            let row = self.grade::<P>(&source, &trials, &progress);
            outlets.iter().try_for_each(|outlet| outlet.add(number, &row))
        };
        judging::with_cleanup_on_interrupt(
            || judging::map_in_order((0..).zip(sources).collect(), self.options.jobs, grade, Ok),
            || {
                for failure in outlets.iter().filter_map(|outlet| outlet.write_waiting().err()) {
                    output::report(&failure);
                }
                progress.tell_of_interruption();
            },
        )?;
        drop(progress);
        table.conclude()
    }

    fn is_source(&self, path: &Path) -> bool {
        self.options.language_of(path).is_some()
    }

    fn gradebook(&self, sources: &[PathBuf], trials: &[Trial]) -> Outcome<Option<Gradebook>> {
        let Some(path) = &self.csv else { return Ok(None) };
        let is_gradebook = |file: &PathBuf| is_same_file(file, path);
        // `--csv class/*` would write over the first student's work.
        let clash = if self.is_source(path) || sources.iter().any(is_gradebook) {
            "a source file"
        } else if trials.iter().flat_map(|trial| &trial.files).any(is_gradebook) {
            "a file of test data"
        } else {
            return Gradebook::create(path, sources).map(Some);
        };
        let message = format!("--csv {} is the name of {clash}", path.display());
        Err(Exit::BadInput.because(message).with_hint("give a name such as grades.csv"))
    }

    /// Whatever goes wrong with a source goes into its own row.
    fn grade<P: Definition>(&self, source: &Path, trials: &[Trial], progress: &Progress) -> Row {
        let language = self.options.language_of(source).map(|language| language.name.clone());
        let blank = Row::blank(source, language, trials.len());
        let share = progress.begin(&blank.file);
        let graded = self.options.build::<P>(source).and_then(|built| match built {
            Ok(program) => {
                let reports = self.judge(&program, trials.iter().inspect(|_| share.advance()))?;
                let mut row = blank.clone().judged(&reports);
                if reports.iter().any(Report::is_wrong_answer) {
                    row.likely_cause = diagnosis::likely_cause::<P>(&program, &[])?;
                }
                Ok(Row { hint: program.file_io_hint(self.problem), ..row })
            }
            Err(error) => Ok(blank.clone().uncompiled(&error.message)),
        });
        graded.unwrap_or_else(|failure| blank.unjudged(failure))
    }

    fn judge<'t>(
        &self,
        program: &Program,
        trials: impl Iterator<Item = &'t Trial>,
    ) -> Outcome<Vec<Report>> {
        let (mut reports, mut timeouts) = (Vec::new(), 0);
        for trial in trials {
            let report = trial.judge(program)?;
            // A program that never ends would hold the class up for the limit on every input.
            timeouts = if report.verdict == Verdict::TimeLimit { timeouts + 1 } else { 0 };
            let is_last =
                timeouts == self.max_timeouts.get() || (self.fail_fast && !report.is_accepted());
            reports.push(report);
            if is_last {
                break;
            }
        }
        Ok(reports)
    }
}
