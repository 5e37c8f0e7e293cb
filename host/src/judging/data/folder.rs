//! Listing the files in a folder of test data, and naming what is left out.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::names::{Role, holds_validator_tests, is_litter};
use super::warning::{warn, warn_of_validator_tests};
use crate::failure::{Outcome, unreadable};

const LEADS_BACK: &str = "is not followed, since it is a link to a folder above it";

/// A pattern such as `data/*` names these folders too, so they are read only if nothing else is.
pub(crate) fn without_validator_tests(paths: &[PathBuf]) -> Vec<PathBuf> {
    let (skipped, rest): (Vec<_>, Vec<_>) =
        paths.iter().cloned().partition(|path| holds_validator_tests(path) && path.is_dir());
    if rest.is_empty() {
        return skipped;
    }
    skipped.iter().for_each(|folder| warn_of_validator_tests(folder));
    rest
}

/// The regular files at any depth, through links.
pub(super) fn files_under(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            // Opening a pipe would wait for ever.
            Ok(entry) => warn(entry.path(), "is not read, since it is not a regular file"),
            Err(error) => match (error.path().unwrap_or(folder), error.io_error()) {
                (link, None) => warn(link, LEADS_BACK),
                (link, Some(cause)) if link.is_symlink() && !is_surely_data(link) => {
                    warn(link, format_args!("is a link that cannot be followed: {cause}"));
                }
                (path, Some(cause)) => return Err(unreadable(path, cause)),
            },
        }
    }
    Ok(files)
}

fn is_surely_data(path: &Path) -> bool {
    matches!(Role::of(path), Role::Input | Role::Answers)
        && !path.file_name().is_some_and(is_litter)
}

fn is_wanted(entry: &DirEntry) -> bool {
    let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
    if is_folder && holds_validator_tests(path) {
        warn_of_validator_tests(path);
    } else if is_folder && entry.path_is_symlink() && leads_upward(path) {
        warn(path, LEADS_BACK);
    } else {
        return !is_litter(entry.file_name());
    }
    false
}

/// walkdir sees a loop only when it closes, by when a link to `..` has brought in all that is there.
fn leads_upward(link: &Path) -> bool {
    let places = link.parent().map(Path::canonicalize).zip(link.canonicalize().ok());
    matches!(places, Some((Ok(here), target)) if here.starts_with(&target))
}

/// What a folder holds, and nothing deeper.
pub(super) fn entries(folder: &Path) -> walkdir::Result<Vec<PathBuf>> {
    // The parent of a bare name is the empty path, which cannot be read.
    let walk = WalkDir::new(Path::new(".").join(folder)).min_depth(1).max_depth(1).into_iter();
    let entries = walk.filter_entry(|entry| !is_litter(entry.file_name()));
    entries.map(|entry| Ok(folder.join(entry?.file_name()))).collect()
}
