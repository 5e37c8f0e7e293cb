//! The `sidestep` command line.

#![cfg_attr(not(unix), allow(dead_code, reason = "only Unix has the commands that run programs"))]

/// A regular expression for a `static`, which is compiled when it is first used.
#[cfg(unix)]
macro_rules! pattern {
    ($text:expr) => {
        std::sync::LazyLock::new(|| regex::Regex::new($text).expect("the pattern is well formed"))
    };
}

mod board;
mod child;
mod commands;
mod diagnosis;
mod failure;
mod in_order;
mod input;
mod judging;
mod local;
mod model;
mod output;
mod package;
mod picture;
mod pipeline;
mod problems;
mod route;
mod shapes;
mod shrink;
mod stack;
#[cfg(unix)]
mod stress;
mod strict;
mod terminal;
mod trip;

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(unix)]
    if let Some(code) = judging::supervise_if_asked() {
        return code;
    }
    match commands::Cli::read().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => output::report(&failure),
    }
}
