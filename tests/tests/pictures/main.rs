//! `sidestep solve --route` and `sidestep show`, as a user runs them.

mod cases;

mod routes;
mod svg;
mod terminal;
mod trips;
mod usage;

use std::process::Command;

use sidestep_core::Problem;
use sidestep_tests::{file, run, sidestep};

fn command(name: &str, problem: Problem) -> Command {
    let mut command = sidestep();
    command.args([name, problem.name()]);
    command
}

/// What a command prints for `input`. It must succeed, and say nothing else.
fn output(command: &mut Command, input: &str) -> String {
    let (code, output, message) = run(command.stdin(file(input).into_file()));
    assert_eq!((code, message.as_str()), (0, ""), "{command:?}");
    output
}
