//! `sidestep grade`.

mod cell;
mod feedback;
mod gradebook;
mod outlet;
mod overwrite;
mod progress;
mod row;
mod students;
mod submissions;
mod table;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use sidestep_core::Problem;

use super::same_file::is_same_file;
use super::{arguments, program};
use crate::diagnosis::Findings;
use crate::failure::{Exit, Outcome};
use crate::judging::{self, Built, Cause, Program, Report, Trial, Verdict};
use crate::output;
use crate::problems::{Definition, with_problem};
use gradebook::Gradebook;
use outlet::Outlet;
use progress::{Progress, Share};
use row::Row;
use table::Table;

const EXAMPLES: &str = "\
Examples:
  sidestep grade meteor download.zip --per-student --seed 7 --csv grades.csv --feedback feedback/
  sidestep grade meteor class/ --csv grades.csv -j 4
  sidestep grade escape ada.cpp bo.py --seed 7 --json
  sidestep grade minefield class/ --data tests.zip

This is no sandbox: the programs run with all of your rights. docs/teaching.md shows one.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("jobs", |jobs| jobs.help("How many sources or students are graded at once")))]
pub(crate) struct Args {
    /// The problem that the programs solve
    #[arg(value_parser = arguments::problem())]
    problem: Problem,
    /// Source files, or folders that hold them at any depth. Each file is one program. With
    /// --per-student, the download
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Give each student one row and a score. PATH is a zip or a folder from Moodle, Canvas or GitHub
    /// Classroom, or has one folder or file for each student
    #[arg(long, conflicts_with = "fail_fast")]
    per_student: bool,
    /// Write a text file for each student in this folder
    #[arg(long, value_name = "DIR", requires = "per_student")]
    feedback: Option<PathBuf>,
    /// Test data, as `judge` takes it. May be repeated [default: a built-in suite]
    #[arg(long, value_name = "PATH", conflicts_with_all = ["seed", "heavy"])]
    data: Vec<PathBuf>,
    #[command(flatten)]
    suite: arguments::SuiteFlags,
    /// Also write the rows to a file for a spreadsheet. An earlier one is first copied beside it
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print one JSON object for each row
    #[arg(long)]
    json: bool,
    /// Leave each program at its first failure
    #[arg(long)]
    fail_fast: bool,
    /// Leave a program after this many TLEs in a row. With --per-student it goes on with the next
    /// group, if it has passed any input
    #[arg(long, value_name = "N", default_value = "3")]
    max_timeouts: NonZeroUsize,
    #[command(flatten)]
    options: program::RunOptions,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        with_problem!(self.problem, P => match self.per_student {
            true => self.grade_students::<P>(),
            false => self.grade_sources::<P>(),
        })
    }

    fn trials<P: Definition>(&self) -> Outcome<Vec<Trial>> {
        Trial::at_or_suite::<P>(&self.data, self.suite.suite())
    }

    fn grade_sources<P: Definition>(&self) -> Outcome {
        let sources = submissions::find(&self.paths, |path| self.is_source(path))?;
        let trials = self.trials::<P>()?;
        let names: Vec<_> = sources.iter().map(|source| source.display().to_string()).collect();
        let table = Table::new(&names, None, trials.len());
        self.grade_all(
            sources.iter().collect(),
            &names,
            table,
            &sources,
            &trials,
            |source, share| {
                let mut row = Row::blank(trials.len());
                row.set_source(source, &self.options);
                let built = self.options.build::<P>(source);
                // Whatever goes wrong with a source goes into its own row.
                if let Err(failure) =
                    built.and_then(|built| self.judge::<P>(&mut row, &built, [&trials[..]], share))
                {
                    row.unjudged(failure);
                }
                Ok(row)
            },
        )
    }

    /// Gives each piece of `work`, which has one of the `names`, its row. It is read from some `files`.
    fn grade_all<T: Send>(
        &self,
        work: Vec<T>,
        names: &[String],
        mut table: Table,
        files: &[PathBuf],
        trials: &[Trial],
        grade: impl Fn(T, &Share<'_>) -> Outcome<Row> + Sync,
    ) -> Outcome {
        let mut gradebook = self.gradebook(names, files, trials)?;
        if !self.json {
            table.print_heading()?;
        }
        let progress = Progress::start(names.len(), trials.len());
        let mut record = |row: &Row| gradebook.as_mut().map_or(Ok(()), |book| book.add(row));
        let mut print = |row: &Row| {
            table.count(row);
            progress.print_row(|| if self.json { output::json(row) } else { table.print(row) })
        };
        // The gradebook comes first, since printing blocks for as long as nobody reads.
        let outlets = [Outlet::new(&mut record), Outlet::new(&mut print)];
        let grade = |(number, work): (usize, T)| {
            let row = grade(work, &progress.begin(&names[number]))?;
            outlets.iter().try_for_each(|outlet| outlet.add(number as u64, &row))
        };
        judging::with_cleanup_on_interrupt(
            || judging::map_in_order((0..).zip(work).collect(), self.options.jobs, grade, Ok),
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

    fn gradebook(
        &self,
        names: &[String],
        sources: &[PathBuf],
        trials: &[Trial],
    ) -> Outcome<Option<Gradebook>> {
        let Some(path) = &self.csv else { return Ok(None) };
        let is_gradebook = |file: &PathBuf| is_same_file(file, path);
        // `--csv class/*` would write over the first student's work.
        let clash = if self.is_source(path) || sources.iter().any(is_gradebook) {
            "a source file"
        } else if trials.iter().flat_map(|trial| &trial.files).any(is_gradebook) {
            "a file of test data"
        } else {
            return Gradebook::create(path, names, self.per_student).map(Some);
        };
        let message = format!("--csv {} is the name of {clash}", path.display());
        Err(Exit::BadInput.because(message).with_hint("give a name such as grades.csv"))
    }

    /// Runs what was `built` on some `groups` of trials, and fills in its `row`. Gives each group's reports.
    fn judge<'t, P: Definition>(
        &self,
        row: &mut Row,
        built: &Built,
        groups: impl IntoIterator<Item = &'t [Trial]>,
        share: &Share<'_>,
    ) -> Outcome<Vec<Vec<Report>>> {
        let program = match built {
            Ok(program) => program,
            Err(error) => {
                row.uncompiled(&error.message);
                row.likely_cause = error.likely_cause.clone().map(Cause);
                return Ok(Vec::new());
            }
        };
        row.remark(program.note.as_slice());
        let groups: Vec<_> = groups.into_iter().collect();
        let (reports, mut findings) =
            (self.run_groups(program, &groups, share)?, Findings::<P>::of(program));
        for (trial, report) in
            groups.iter().zip(&reports).flat_map(|(trials, reports)| trials.iter().zip(reports))
        {
            findings.take_in(&report.verdict, &report.stderr, trial.cases())?;
        }
        row.likely_cause = findings.cause();
        row.judged(&reports.iter().flatten().collect::<Vec<_>>());
        row.hint = program.file_io_hint(self.problem);
        Ok(reports)
    }

    fn run_groups(
        &self,
        program: &Program,
        groups: &[&[Trial]],
        share: &Share<'_>,
    ) -> Outcome<Vec<Vec<Report>>> {
        let (mut by_group, mut timeouts, mut has_passed) = (Vec::new(), 0, false);
        for &trials in groups {
            let mut reports = Vec::new();
            // A program that never ends would hold the class up for the limit on every input.
            timeouts = if has_passed { 0 } else { timeouts };
            for trial in trials {
                let has_failed = reports.last().is_some_and(|last: &Report| !last.is_accepted());
                if timeouts == self.max_timeouts.get() || (self.fail_fast && has_failed) {
                    break;
                }
                share.advance();
                let report = trial.judge(program)?;
                timeouts = if report.verdict == Verdict::TimeLimit { timeouts + 1 } else { 0 };
                has_passed |= report.is_accepted();
                reports.push(report);
            }
            by_group.push(reports);
        }
        Ok(by_group)
    }
}
