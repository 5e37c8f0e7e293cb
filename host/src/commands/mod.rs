//! One module for each command: its arguments, and what it prints.

mod arguments;
#[cfg(unix)]
mod bench;
mod check;
mod footprint;
mod generate;
#[cfg(unix)]
mod grade;
mod info;
#[cfg(unix)]
mod judge;
mod manual;
mod ports;
#[cfg(unix)]
mod program;
mod same_file;
mod show;
mod size;
#[cfg(unix)]
mod slips;
mod solve;
#[cfg(unix)]
mod stress;
mod suite;
mod trip_flags;

use crate::failure::Outcome;

const AFTER_HELP: &str = "\
Examples:
  sidestep solve escape cases.in
  sidestep solve meteor case.in --port /dev/ttyACM0
  sidestep size minefield cases.in
  sidestep stress escape -- ./my-solution
  sidestep show escape failure.in -o failure.svg

Exit codes:
  0  success
  1  something judged or checked failed
  2  bad usage or input
  3  does not fit, or undecided
  4  link or device failure";

/// Minefield (UVa 11338), Meteor Shower (POJ 3669) and Escape (HDU 3533), in fixed memory
#[derive(clap::Parser)]
#[command(version, after_help = AFTER_HELP)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

impl Cli {
    /// Reads the command line. It exits after help or a usage error.
    pub(crate) fn read() -> Self {
        <Self as clap::Parser>::try_parse().unwrap_or_else(|error| {
            let _ = error.print();
            #[cfg(unix)]
            slips::hint_at_missing_dashes(&error);
            std::process::exit(error.exit_code())
        })
    }
}

// Start-up is most of a short solve, so only the chosen command's arguments are built.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Print the judge's answer to each case, solved here or on a board
    Solve(solve::Args),
    /// Draw a case and its route, in the terminal or as an SVG picture
    Show(show::Args),
    /// Check inputs strictly against the statement's format and bounds, and show each fault
    Check(check::Args),
    /// Print valid input, the same on every platform for a seed
    #[command(name = "gen")]
    Generate(generate::Args),
    /// Write the built-in suite as test data, or a whole problem package, for Kattis or DOMjudge
    Suite(suite::Args),
    /// Run a program on test inputs, and give each a verdict: AC, WA, TLE, MLE, RE, OLE or CE
    #[cfg(unix)]
    Judge(judge::Args),
    /// Judge a class's work, and print a row for each source file or each student
    #[cfg(unix)]
    Grade(grade::Args),
    /// Try a program on generated inputs until it fails, and shrink the input that it fails on
    #[cfg(unix)]
    Stress(stress::Args),
    /// Time `sidestep solve` and other programs in turn on the same inputs, and check their answers
    #[cfg(unix)]
    Bench(bench::Args),
    /// Print the workspace and the most steps that cases need, or the bounds that fit in a workspace
    Size(size::Args),
    /// Report a firmware image's flash, static RAM, measured peak stack and headroom
    Footprint(footprint::Args),
    /// Print what a board reports: its name, version and capacity
    Info(info::Args),
    /// List the serial ports that a board may be on
    Ports,
    /// Print a script that completes this program's commands in a shell
    Completions(manual::Completions),
    /// Print the man page, or write one for each command
    Man(manual::Man),
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Solve(args) => args.run(),
            Self::Show(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Suite(args) => args.run(),
            #[cfg(unix)]
            Self::Judge(args) => args.run(),
            #[cfg(unix)]
            Self::Grade(args) => args.run(),
            #[cfg(unix)]
            Self::Stress(args) => args.run(),
            #[cfg(unix)]
            Self::Bench(args) => args.run(),
            Self::Size(args) => args.run(),
            Self::Footprint(args) => args.run(),
            Self::Info(args) => args.run(),
            Self::Ports => ports::run(),
            Self::Completions(args) => args.run(),
            Self::Man(args) => args.run(),
        }
    }
}
