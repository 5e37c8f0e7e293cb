//! The top of the command line, and the kinds of argument that commands share.

use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sidestep_core::Problem;

use crate::commands::Command;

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
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

/// Parses a problem's name.
pub(crate) fn problem() -> impl TypedValueParser<Value = Problem> {
    PossibleValuesParser::new(Problem::ALL.map(Problem::name)).try_map(|name| {
        Problem::ALL.into_iter().find(|problem| problem.name() == name).ok_or("unknown problem")
    })
}

/// Parses an amount of memory.
pub(crate) fn size(text: &str) -> Result<bytesize::ByteSize, &'static str> {
    text.parse().map_err(|_| "expected a size such as 12000, 8KiB or 64MiB")
}
