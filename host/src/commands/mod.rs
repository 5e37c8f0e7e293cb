//! One module for each command: its arguments, and what it prints.

mod footprint;
mod info;
mod ports;
mod size;
mod solve;

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Solve(solve::Args),
    Size(size::Args),
    Footprint(footprint::Args),
    Info(info::Args),
    /// List the serial ports that a board may be on
    Ports,
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Solve(args) => args.run(),
            Self::Size(args) => args.run(),
            Self::Footprint(args) => args.run(),
            Self::Info(args) => args.run(),
            Self::Ports => ports::run(),
        }
    }
}
