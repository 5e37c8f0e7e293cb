//! Keeping a failing input.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use sidestep_core::Problem;

use crate::failure::{Exit, Outcome};

/// A path in the current folder that nothing else has. Creating the file claims it.
pub(super) fn claim_new_file(problem: Problem) -> PathBuf {
    let mut path = PathBuf::from(format!("{problem}-failure.in"));
    let mut number = 1_u64;
    while File::create_new(&path).is_err_and(|error| error.kind() == ErrorKind::AlreadyExists) {
        number += 1;
        path = format!("{problem}-failure-{number}.in").into();
    }
    path
}

pub(super) fn write(path: &Path, input: &str) -> Outcome {
    fs::write(path, input).map_err(|error| {
        let failure =
            Exit::BadInput.because(format_args!("cannot save {}: {error}", path.display()));
        failure.with_hint("name another file with --save")
    })
}
