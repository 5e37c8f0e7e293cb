//! `sidestep solve`.

use std::io::{self, BufWriter, Stdout, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use bytesize::ByteSize;
use serde::{Serialize, Serializer};
use sidestep_core::{Answer, Bytes, Case, Problem, Routed, Solution, SolveError};

use super::arguments;
use super::trip_flags::TripFlags;
use crate::board::{self, Measure, Measured};
use crate::failure::{Exit, Failure, Outcome};
use crate::input::Input;
use crate::local::Workspace;
use crate::output;
use crate::pipeline::{self, Pauses, Sink};
use crate::problems::walk_length;
use crate::route::{Positions, Route};

const EXAMPLES: &str = "\
Examples:
  sidestep solve escape cases.in
  sidestep solve escape cases.in --route --json
  sidestep solve escape cases.in --route --memory 9KiB
  sidestep solve escape cases.in --from 4,0 --to 0,3 --at 2 --route
  sidestep solve minefield cases.in --from 1.5,0.25 --route --json
  sidestep solve meteor --memory 12KiB --json --stats < case.in
  sidestep solve minefield cases.in --port /dev/ttyACM0 --route
  sidestep solve minefield cases.in --emulate firmware.elf --stats";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The problem to solve
    #[arg(value_parser = arguments::problem())]
    problem: Problem,
    /// Cases in the judge's format [default: standard input]
    file: Option<PathBuf>,
    /// Solve here in a workspace of just this size, such as 12000 or 8KiB, as a board would
    #[arg(long, value_name = "SIZE", value_parser = arguments::size, conflicts_with = "board")]
    memory: Option<ByteSize>,
    /// Print one JSON object for each case
    #[arg(long)]
    json: bool,
    /// Also print the route that wins each case. It uses a board only if a flag names one
    #[arg(long)]
    route: bool,
    /// Also report the workspace needed, and the steps taken here or a board's peak stack, time and baud
    #[arg(long)]
    stats: bool,
    /// The most cases to solve here at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    trip: TripFlags,
    #[command(flatten)]
    board: board::Options,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let trip = self.trip.read(self.problem)?;
        if !trip.is_empty() && self.board.is_asked_for() {
            let reason = "a board cannot take --from, --to or --at: its link carries no trip";
            let hint = "leave out --port and --emulate to solve the trip here";
            return Err(Exit::BadInput.because(reason).with_hint(hint));
        }
        let input = Input::open(self.file.as_deref())?;
        let measure = if self.stats { Measure::Everything } else { Measure::Nothing };
        let is_local =
            self.memory.is_some() || !trip.is_empty() || (self.route && !self.board.is_asked_for());
        let board = if is_local { None } else { self.board.connect(measure)? };
        let mut printer = Printer {
            out: BufWriter::new(io::stdout()),
            json: self.json,
            flushes_each: board.is_some() || self.stats,
        };
        let Some(mut board) = board else {
            let workspace = self.memory.map_or_else(|| Ok(Workspace::full()), Workspace::of)?;
            let solve =
                |number, case: Case<'_>, pauses: Pauses<'_>| self.solve_here(number, case, pauses);
            return pipeline::solve_all(
                self.problem,
                input,
                &trip,
                workspace,
                self.jobs,
                solve,
                printer,
            );
        };
        board.solve(self.problem, self.route, input, |reply| {
            let route = self.route.then(|| Box::new(Found::new(reply.answer, reply.route)));
            let stats = reply.measured.map(|measured| Box::new(measured.into()));
            printer.put(Line { case: reply.case, answer: reply.answer, route, stats })
        })
    }

    #[inline(always)]
    fn solve_here(
        &self,
        number: u64,
        case: Case<'_>,
        pauses: Pauses<'_>,
    ) -> Result<Line, SolveError> {
        if self.route {
            return self.route_here(number, case, pauses);
        }
        let Solution { answer, workspace, steps, .. } =
            pauses.finish(|budget| case.solve_async(budget))?;
        Ok(Line { case: number, answer, route: None, stats: self.local_stats(workspace, steps) })
    }

    #[inline(never)]
    fn route_here(
        &self,
        number: u64,
        case: Case<'_>,
        pauses: Pauses<'_>,
    ) -> Result<Line, SolveError> {
        let (by_size, is_minefield) = (case.workspace(), matches!(case, Case::Minefield(_)));
        let Routed { answer, route, workspace, steps, .. } =
            pauses.finish(|budget| case.route_async(budget))?;
        // The workspace leaves out the route. Minefield's takes no room, but a near tie does.
        let stats = self.local_stats(if is_minefield { workspace } else { by_size }, steps);
        let route = Some(Box::new(Found::new(answer, route.map(Route::from))));
        Ok(Line { case: number, answer, route, stats })
    }

    fn local_stats(&self, workspace: Bytes, steps: u64) -> Option<Box<Stats>> {
        let stats = || Stats { workspace: workspace.0, steps: Some(steps), ..Stats::default() };
        self.stats.then(|| Box::new(stats()))
    }
}

#[derive(Default, Serialize)]
struct Stats {
    workspace: usize,
    /// A board does not count them.
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    peak_stack: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    instructions: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    baud: Option<u32>,
}

impl From<Measured> for Stats {
    fn from(measured: Measured) -> Self {
        Self {
            workspace: measured.workspace.0,
            steps: None,
            peak_stack: Some(measured.peak_stack.0),
            seconds: measured.time.map(|time| time.as_secs_f64()),
            instructions: measured.instructions,
            baud: measured.baud,
        }
    }
}

impl std::fmt::Display for Stats {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "workspace {} bytes", self.workspace)?;
        self.steps.map_or(Ok(()), |steps| write!(f, ", {steps} steps"))?;
        self.peak_stack.map_or(Ok(()), |bytes| write!(f, ", peak stack {bytes} bytes"))?;
        self.seconds.map_or(Ok(()), |seconds| write!(f, ", {:.3} ms", seconds * 1e3))?;
        self.instructions.map_or(Ok(()), |count| write!(f, ", {count} instructions"))?;
        self.baud.map_or(Ok(()), |baud| write!(f, ", {baud} baud"))
    }
}

/// The parts that most lines lack are boxed, since a line is moved several times on its way out.
#[derive(Serialize)]
struct Line {
    case: u64,
    #[serde(serialize_with = "as_judges_line")]
    answer: Answer,
    #[serde(flatten)]
    route: Option<Box<Found>>,
    #[serde(flatten)]
    stats: Option<Box<Stats>>,
}

/// What `--route` adds. Both values are null for a lost case.
#[derive(Serialize)]
struct Found {
    route: Option<Route>,
    /// Minefield's alone, in metres to 0.1 mm.
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<Option<f64>>,
}

impl Found {
    /// The length comes from the points, which are all that a board sends.
    fn new(answer: Answer, route: Option<Route>) -> Self {
        let length = match &route {
            Some(Route::Points(Positions(walk))) => Some((walk_length(walk) * 1e4).round() / 1e4),
            _ => None,
        };
        Self { route, length: matches!(answer, Answer::Minefield(_)).then_some(length) }
    }
}

impl Line {
    fn write_plain(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", self.answer)?;
        match self.route.as_ref().map(|found| &found.route) {
            Some(Some(route)) => writeln!(out, "  route: {route}"),
            Some(None) => writeln!(out, "  route: none"),
            None => Ok(()),
        }
    }
}

fn as_judges_line<S: Serializer>(answer: &Answer, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(answer)
}

struct Printer {
    out: BufWriter<Stdout>,
    json: bool,
    /// A board's answers come slowly, and statistics must follow their answer.
    flushes_each: bool,
}

impl Sink for Printer {
    type Answer = Line;

    fn put(&mut self, line: Line) -> Outcome {
        if self.json {
            output::write_json(&mut self.out, &line)?;
        } else {
            line.write_plain(&mut self.out).map_err(Failure::output)?;
        }
        if self.flushes_each {
            self.flush()?;
        }
        if let Some(stats) = line.stats.filter(|_| !self.json) {
            output::aside(format_args!("case {}: {stats}", line.case));
        }
        Ok(())
    }

    fn flush(&mut self) -> Outcome {
        self.out.flush().map_err(Failure::output)
    }
}
