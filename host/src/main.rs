//! The `sidestep` command line.

mod board;
mod child;
mod cli;
mod commands;
mod failure;
mod input;
#[cfg(unix)]
mod judging;
mod local;
mod model;
mod output;
mod picture;
mod route;
mod shapes;
#[cfg(unix)]
mod shrink;
mod strict;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match cli::Cli::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
