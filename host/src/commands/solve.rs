//! `sidestep solve`.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::PathBuf;

use bytesize::ByteSize;
use serde::Serialize;
use sidestep_core::{Answer, Problem};

use crate::board::{self, Measure, Measured};
use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::local::Workspace;
use crate::{cli, output};

const EXAMPLES: &str = "\
Examples:
  sidestep solve escape cases.in
  sidestep solve meteor --memory 12KiB --json --stats < case.in
  sidestep solve minefield cases.in --port /dev/ttyACM0
  sidestep solve minefield cases.in --emulate firmware.elf --stats";

/// Print the judge's answer to each case, solved here or on a board
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The problem to solve
    #[arg(value_parser = cli::problem())]
    problem: Problem,
    /// Cases in the judge's format [default: standard input]
    file: Option<PathBuf>,
    /// Solve here in a workspace of just this size, such as 12000 or 8KiB, as a board would
    #[arg(long, value_name = "SIZE", value_parser = cli::size, conflicts_with = "board")]
    memory: Option<ByteSize>,
    /// Print one JSON object for each case
    #[arg(long)]
    json: bool,
    /// Also report the workspace needed, and from a board its peak stack and the time taken
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    board: board::Options,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let input = Input::open(self.file.as_deref())?;
        let measure = if self.stats { Measure::Everything } else { Measure::Nothing };
        let board = if self.memory.is_some() { None } else { self.board.connect(measure)? };
        let mut printer = Printer {
            out: BufWriter::new(io::stdout().lock()),
            json: self.json,
            is_awaited: board.is_some() || input.len.is_none() || self.stats,
        };
        let result = match board {
            Some(mut board) => board.solve(self.problem, input, |case, answer, measured| {
                printer.print(case, answer, measured.map(Stats::from))
            }),
            None => {
                let mut workspace =
                    self.memory.map_or_else(|| Ok(Workspace::full()), Workspace::of)?;
                workspace.solve(self.problem, input, |case, solution| {
                    let stats = Stats { workspace: solution.workspace.0, ..Stats::default() };
                    printer.print(case, solution.answer, self.stats.then_some(stats))
                })
            }
        };
        printer.out.flush().map_err(Failure::output).and(result)
    }
}

#[derive(Default, Serialize)]
struct Stats {
    workspace: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    peak_stack: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    instructions: Option<u64>,
}

impl From<Measured> for Stats {
    fn from(measured: Measured) -> Self {
        Self {
            workspace: measured.workspace.0,
            peak_stack: Some(measured.peak_stack.0),
            seconds: measured.time.map(|time| time.as_secs_f64()),
            instructions: measured.instructions,
        }
    }
}

impl std::fmt::Display for Stats {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "workspace {} bytes", self.workspace)?;
        self.peak_stack.map_or(Ok(()), |bytes| write!(f, ", peak stack {bytes} bytes"))?;
        self.seconds.map_or(Ok(()), |seconds| write!(f, ", {:.3} ms", seconds * 1e3))?;
        self.instructions.map_or(Ok(()), |count| write!(f, ", {count} instructions"))
    }
}

#[derive(Serialize)]
struct Line {
    case: u64,
    answer: String,
    #[serde(flatten)]
    stats: Option<Stats>,
}

struct Printer {
    out: BufWriter<StdoutLock<'static>>,
    json: bool,
    /// Someone may be waiting for each answer, so none is held back.
    is_awaited: bool,
}

impl Printer {
    fn print(&mut self, case: u64, answer: Answer, mut stats: Option<Stats>) -> Outcome {
        if self.json {
            let line = Line { case, answer: answer.to_string(), stats: stats.take() };
            output::write_json(&mut self.out, &line)?;
        } else {
            writeln!(self.out, "{answer}").map_err(Failure::output)?;
        }
        if self.is_awaited {
            self.out.flush().map_err(Failure::output)?;
        }
        if let Some(stats) = stats {
            output::aside(format_args!("case {case}: {stats}"));
        }
        Ok(())
    }
}
