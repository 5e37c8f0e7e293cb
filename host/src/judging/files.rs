//! Inputs on disk, and the answers beside them.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use crate::failure::{Exit, Failure, Outcome};

/// In order of preference.
const ANSWER_EXTENSIONS: [&str; 2] = ["ans", "out"];

/// The files named, and the `.in` files under the folders named.
pub(crate) fn find_inputs(paths: &[PathBuf]) -> Outcome<Vec<PathBuf>> {
    let mut inputs = Vec::new();
    for path in paths {
        if path.is_dir() {
            let before = inputs.len();
            search(path, &mut inputs)?;
            if inputs.len() == before {
                return Err(Exit::BadInput.because(format!("{}: no .in file", path.display())));
            }
        } else if !is_answer_to_any(path, paths) {
            inputs.push(path.clone());
        }
    }
    Ok(inputs)
}

/// A pattern such as `data/*` names the answers too.
fn is_answer_to_any(path: &Path, paths: &[PathBuf]) -> bool {
    ANSWER_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
        && paths.contains(&path.with_extension("in"))
}

/// Links to folders are not followed, since they can form a loop.
fn search(folder: &Path, inputs: &mut Vec<PathBuf>) -> Outcome {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries = entries.map_err(|error| unreadable(folder, &error))?;
    let mut paths: Vec<_> = entries.iter().map(fs::DirEntry::path).collect();
    paths.sort();
    for path in paths {
        if path.is_dir() && !path.is_symlink() {
            search(&path, inputs)?;
        } else if has_extension(&path, "in") {
            inputs.push(path);
        }
    }
    Ok(())
}

pub(super) fn answers_beside(input: &Path) -> Option<PathBuf> {
    let candidates = ANSWER_EXTENSIONS.map(|extension| input.with_extension(extension));
    candidates.into_iter().find(|path| path != input && path.is_file())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}

/// A nameless file that holds `bytes`, open at its start.
pub(super) fn spool(bytes: &[u8]) -> Outcome<File> {
    let file = tempfile::tempfile()
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.rewind()).map(|()| file));
    file.map_err(|error| Exit::BadInput.because(format!("cannot write a temporary file: {error}")))
}

/// A spooled file again, from its start.
pub(super) fn reopen(spooled: &File) -> Outcome<File> {
    let file = spooled.try_clone().and_then(|mut file| file.rewind().map(|()| file));
    file.map_err(|error| Exit::BadInput.because(format!("cannot read a temporary file: {error}")))
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Exit::BadInput.because(format_args!("{}: {error}", path.display()))
}
