//! Telling of a file that does not take the part in a run that its owner may expect.

use std::fmt::Display;
use std::path::Path;

use crate::output;
use crate::terminal::{WARNING, printable};

pub(super) fn warn(path: &Path, message: impl Display) {
    let text = printable(&format!("{} {message}", path.display()));
    output::aside(format_args!("{WARNING}warning:{WARNING:#} {text}"));
}

pub(super) fn warn_of_validator_tests(folder: &Path) {
    warn(folder, "is skipped, since it tests a package's validators and not its solutions");
}

pub(super) fn warn_of_archive(path: &Path) {
    warn(path, "is not read: if it holds tests, unpack it");
}
