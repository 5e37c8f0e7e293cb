//! The commands, and the kinds of argument that they share.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};
use sidestep_core::Problem;

use crate::failure::Outcome;
use crate::solve;

const AFTER_HELP: &str = "\
Examples:
  sidestep solve escape cases.in
  sidestep solve meteor < case.in

Exit codes:
  0  success
  1  something judged or checked failed
  2  bad usage or input
  3  does not fit, or undecided
  4  link or device failure";

/// Minefield (UVa 11338), Meteor Shower (POJ 3669) and Escape (HDU 3533), in fixed memory
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
}

impl Cli {
    pub(crate) fn run(self) -> Outcome {
        match self.command {
            Command::Solve(args) => args.run(),
        }
    }
}

/// Parses a problem's name.
pub(crate) fn problem() -> impl TypedValueParser<Value = Problem> {
    PossibleValuesParser::new(Problem::ALL.map(Problem::name)).try_map(|name| {
        Problem::ALL.into_iter().find(|problem| problem.name() == name).ok_or("unknown problem")
    })
}
