//! One module for each command: its arguments, and what it prints.

mod bench;
mod check;
mod footprint;
mod generate;
mod info;
mod judge;
mod manual;
mod ports;
mod show;
mod size;
mod solve;
mod stress;

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Solve(solve::Args),
    Show(show::Args),
    Check(check::Args),
    #[command(name = "gen")]
    Generate(generate::Args),
    Judge(judge::Args),
    Stress(stress::Args),
    Bench(bench::Args),
    Size(size::Args),
    Footprint(footprint::Args),
    Info(info::Args),
    /// List the serial ports that a board may be on
    Ports,
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Solve(args) => args.run(),
            Self::Show(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Judge(args) => args.run(),
            Self::Stress(args) => args.run(),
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
