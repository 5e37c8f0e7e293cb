//! Bad arguments and calls out of order, under the sanitizers.

use std::process::Command;

use sidestep_core::Problem;
use sidestep_tests::{run, success};

use crate::build::sanitized;

#[test]
fn each_misuse_gives_its_status() {
    let program = sanitized("statuses");
    for problem in Problem::ALL {
        assert_eq!(run(Command::new(&program).arg(problem.name())), success(""), "{problem}");
    }
}

/// Only a near tie is undecided, and chance makes none.
#[test]
fn random_calls_meet_every_status_but_undecided_and_never_crash() {
    let program = sanitized("random_calls");
    for problem in Problem::ALL {
        let statuses = run(Command::new(&program).arg(problem.name()));
        assert_eq!(statuses, success("-5 -4 -3 -2 -1 0 1 2 3 "), "{problem}");
    }
}
