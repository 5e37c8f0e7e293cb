//! The statements' samples.

use std::path::{Path, PathBuf};

use sidestep_core::Problem;

/// The file that holds the sample input.
#[must_use]
pub fn path(problem: Problem) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("samples/{problem}.in"))
}

/// The sample input.
#[must_use]
pub fn input(problem: Problem) -> String {
    std::fs::read_to_string(path(problem)).expect("the sample exists")
}

/// The judge's output for the sample input.
#[must_use]
pub fn answers(problem: Problem) -> String {
    std::fs::read_to_string(path(problem).with_extension("ans")).expect("the answers exist")
}
