//! `sidestep bench`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use serde::Serialize;
use sidestep_core::Problem;

use super::{arguments, slips};
use crate::failure::{Exit, Failure, Outcome};
use crate::judging::{Limits, Program, Report, Trial, Verdict};
use crate::terminal::{BAD, GOOD, printable};
use crate::{local, output};

const EXAMPLES: &str = "\
Examples:
  sidestep gen escape --shape maze --cases 20 > maze.in
  sidestep bench escape maze.in -- ./my-solution
  sidestep bench meteor data/ --against ./a.out --against 'python3 main.py' --runs 9";

/// Only to stop a runaway. Slow and greedy programs are what there is to measure.
const LIMITS: Limits = Limits::new(Duration::from_secs(120), ByteSize::gib(4));

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The problem that the programs solve
    #[arg(value_parser = arguments::problem())]
    problem: Problem,
    /// Input files, or folders of .in files, with answers as for `judge`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// A program to compare with, as words in shell quoting. No shell runs it. May be repeated
    #[arg(long, value_name = "COMMAND")]
    against: Vec<String>,
    /// Timed rounds for each input
    #[arg(long, value_name = "N", default_value = "5")]
    runs: NonZeroUsize,
    /// Print one JSON object for each input and program
    #[arg(long)]
    json: bool,
    /// One more program to compare with, and its arguments
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

/// One program's results on one input.
#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    program: &'a str,
    /// The first that is not AC, if there is one.
    #[serde(flatten)]
    verdict: &'a Verdict,
    /// The median.
    seconds: f64,
    /// The median over the rounds of its time divided by ours.
    ratio: f64,
    /// The greatest.
    peak_memory: u64,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let programs = self.programs()?;
        let mut failures = 0;
        for trial in Trial::each_at(self.problem, &self.paths).map_err(|it| self.hinted(it))? {
            let trial = trial.map_err(|it| self.hinted(it))?;
            // Taking turns spreads any drift in the machine's speed over all of them.
            let round = || programs.iter().map(|(_, program)| trial.judge(program)).collect();
            let rounds = (0..self.runs.get()).map(|_| round()).collect::<Outcome<Vec<Vec<_>>>>()?;
            for (index, (name, _)) in programs.iter().enumerate() {
                let row = Row::new(name, index, &rounds);
                failures += usize::from(*row.verdict != Verdict::Accepted);
                if self.json { output::json(&row) } else { row.print() }?;
            }
        }
        match failures {
            0 => Ok(()),
            _ => Err(Exit::Failed
                .because(format_args!("{} not accepted", output::counted(failures, "result")))),
        }
    }

    /// A program with no `--` before it is taken for an input, and fails as one.
    fn hinted(&self, failure: Failure) -> Failure {
        match self.paths.iter().find(|path| slips::looks_like_program(path)) {
            Some(program) => failure.with_hint(slips::dashes_before(program)),
            None => failure,
        }
    }

    /// Each program with its name, ours first.
    fn programs(&self) -> Outcome<Vec<(String, Program)>> {
        let own = std::env::current_exe().map_err(|error| {
            Exit::BadInput.because(format_args!("cannot find this program: {error}"))
        })?;
        // The usual workspace, named so that no SIDESTEP_PORT can send the cases to a board.
        let memory = local::MOST_NEEDED.0.to_string();
        let arguments = ["solve", self.problem.name(), "--memory", &memory].map(OsString::from);
        let mut programs =
            vec![("sidestep".into(), Program::new(own.into(), arguments.into(), LIMITS)?)];

        let mut commands: Vec<Vec<OsString>> = Vec::new();
        for text in &self.against {
            let words = shlex::split(text).filter(|words| !words.is_empty());
            let words = words.ok_or_else(|| {
                Exit::BadInput
                    .because(format_args!("--against `{text}` is empty or has an open quote"))
            })?;
            commands.push(words.into_iter().map(OsString::from).collect());
        }
        commands.push(self.command.clone());
        for words in &commands {
            let Some((name, arguments)) = words.split_first() else { continue };
            slips::refuse_many_files(name)?;
            let label = words.join(" ".as_ref()).to_string_lossy().into_owned();
            programs.push((label, Program::new(name.clone(), arguments.into(), LIMITS)?));
        }
        slips::hint_at_our_flags(&self.command);
        Ok(programs)
    }
}

impl<'a> Row<'a> {
    /// Each round has a report for each program, ours first.
    fn new(program: &'a str, index: usize, rounds: &'a [Vec<Report>]) -> Self {
        let reports = || rounds.iter().map(|round| &round[index]);
        let worst = reports()
            .find(|report| report.verdict != Verdict::Accepted)
            .unwrap_or(&rounds[0][index]);
        Self {
            file: &worst.file,
            program,
            verdict: &worst.verdict,
            seconds: median(reports().map(|report| report.seconds)),
            ratio: median(rounds.iter().map(|round| round[index].seconds / round[0].seconds)),
            peak_memory: reports().map(|report| report.peak_memory).max().unwrap_or(0),
        }
    }

    fn print(&self) -> Outcome {
        let style = if *self.verdict == Verdict::Accepted { GOOD } else { BAD };
        output::line(format_args!(
            "{style}{:<3}{style:#} {:>10.2} ms {:>8.1}x {:>7.1} MiB  {}  {}",
            self.verdict.code(),
            self.seconds * 1e3,
            self.ratio,
            ByteSize(self.peak_memory).as_mib(),
            printable(self.file),
            printable(self.program),
        ))
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_median_of_an_even_count_lies_between_the_middle_two() {
        assert_eq!(super::median([9.0, 1.0, 2.0].into_iter()), 2.0);
        assert_eq!(super::median([9.0, 1.0, 2.0, 4.0].into_iter()), 3.0);
    }
}
