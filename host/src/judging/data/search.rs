//! Finding test data in the files, folders and zips that the user names.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::archive::Archive;
use super::files::{DataFile, warn};
use super::names::{Role, is_litter};
use super::pairing::{Candidate, Pair, Pairing};
use crate::failure::{Exit, Failure, Outcome, unreadable};

/// Each input with its answer file, if it has one.
pub(super) fn find(paths: &[PathBuf]) -> Outcome<Vec<Pair<DataFile>>> {
    let mut candidates = Vec::new();
    for path in paths {
        if path.is_dir() {
            let mut files = entries(path, usize::MAX).map_err(|error| unreadable(path, error))?;
            files.retain(|file| !file.is_dir());
            candidates.extend(in_natural_order(files));
        } else {
            candidates.push(Candidate { path: path.clone(), is_named: true });
        }
    }
    let pairs = pair_up(&candidates, &neighbours(paths));
    let used = || pairs.iter().flat_map(|pair| pair.answers.iter().chain([&pair.input]));
    let is_barren = |path: &&PathBuf| path.is_dir() && !used().any(|file| file.starts_with(path));
    if let Some(folder) = paths.iter().find(is_barren) {
        return Err(no_input(folder));
    }
    let mut found = Vec::new();
    for Pair { input, answers } in pairs {
        if Archive::is_at(&input) {
            found.extend(find_in_zip(&input)?);
        } else {
            found.push(Pair { input: DataFile::at(input), answers: answers.map(DataFile::at) });
        }
    }
    Ok(found)
}

fn find_in_zip(path: &Path) -> Outcome<Vec<Pair<DataFile>>> {
    let mut archive = Archive::open(path)?;
    let pairs = pair_up(&in_natural_order(archive.paths()), &[]);
    if pairs.is_empty() {
        return Err(no_input(path));
    }
    let take = |Pair { input, answers }: Pair<PathBuf>| {
        let mut file = |path: PathBuf| Ok(DataFile::zipped(archive.member(&path)?, path));
        Ok(Pair { input: file(input)?, answers: answers.map(file).transpose()? })
    };
    pairs.into_iter().map(take).collect()
}

fn pair_up(candidates: &[Candidate], neighbours: &[PathBuf]) -> Vec<Pair<PathBuf>> {
    let Pairing { pairs, unused } = Pairing::new(candidates, neighbours);
    for path in unused {
        warn(&path, "may hold answers, but is not used for any input");
    }
    pairs
}

fn no_input(path: &Path) -> Failure {
    Exit::BadInput
        .because(format_args!("{}: no .in file, or other input", path.display()))
        .with_hint("inputs have names such as a.in, 01, input1.txt or I.1")
}

/// Puts `2.in` before `10.in`, and `a.in` before `B.in`.
pub(crate) fn natural_order(one: &Path, other: &Path) -> Ordering {
    let difference = one.iter().zip(other).map(|(one, other)| {
        alphanumeric_sort::compare_os_str(one.to_ascii_lowercase(), other.to_ascii_lowercase())
            .then_with(|| one.cmp(other))
    });
    difference.fold(Ordering::Equal, Ordering::then).then_with(|| one.cmp(other))
}

fn in_natural_order(mut paths: Vec<PathBuf>) -> Vec<Candidate> {
    paths.sort_by(|one, other| natural_order(one, other));
    paths.into_iter().map(|path| Candidate { path, is_named: false }).collect()
}

/// The files that `paths` do not hold, but where their answers may be: beside a named file, and in
/// an `output` beside an `input`.
fn neighbours(paths: &[PathBuf]) -> Vec<PathBuf> {
    let list = |folder: &Path| {
        entries(folder, 1).unwrap_or_else(|error| {
            warn(folder, format_args!("cannot be searched for answers: {error}"));
            Vec::new()
        })
    };
    let named_files = paths.iter().filter(|path| path.is_file() && !Archive::is_at(path));
    let mut folders: BTreeSet<_> =
        named_files.filter_map(|path| path.parent()).map(PathBuf::from).collect();
    let above_inputs: BTreeSet<_> = (folders.iter().chain(paths))
        .filter(|folder| Role::of_folder(folder) == Some(Role::Input) && folder.is_dir())
        .filter_map(|folder| folder.parent())
        .collect();
    let is_of_answers = |path: &PathBuf| Role::of_folder(path) == Some(Role::Answers);
    let siblings: Vec<_> = above_inputs.into_iter().flat_map(list).filter(is_of_answers).collect();
    folders.extend(siblings.into_iter().filter(|path| path.is_dir()));
    folders.iter().flat_map(|folder| list(folder)).filter(|path| path.is_file()).collect()
}

/// Links to folders are not followed, since they can form a loop.
fn entries(folder: &Path, depth: usize) -> walkdir::Result<Vec<PathBuf>> {
    // The parent of a bare name is the empty path, which cannot be read.
    let root = Path::new(".").join(folder);
    let walk = WalkDir::new(&root).min_depth(1).max_depth(depth).into_iter();
    let name = |it: DirEntry| folder.join(it.path().strip_prefix(&root).unwrap_or(it.path()));
    walk.filter_entry(|entry| !is_litter(entry.file_name())).map(|entry| entry.map(name)).collect()
}
