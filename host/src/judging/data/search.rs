//! Finding test data in the files, folders and zips that the user names.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::archive::Archive;
use super::files::DataFile;
use super::folder;
use super::names::{Role, is_archive};
use super::pairing::{Candidate, Pair, Pairing};
use super::warning::{warn, warn_of_archive};
use crate::failure::{Exit, Failure, Outcome};
use crate::judging::zip::is_zip;

/// The inputs in a folder or a zip. Any other path is an input itself, whatever its name.
pub(crate) fn inputs_at(path: &Path) -> Outcome<Vec<DataFile>> {
    if !path.is_dir() && !is_zip(path) {
        return Ok(vec![DataFile::at(path.into())]);
    }
    Ok(find(&[path.into()])?.into_iter().map(|pair| pair.input).collect())
}

/// Each input with its answer file, if it has one. Those in a folder's zips come last.
pub(super) fn find(paths: &[PathBuf]) -> Outcome<Vec<Pair<DataFile>>> {
    let paths = folder::without_validator_tests(paths);
    let (mut candidates, mut archives) = (Vec::new(), Vec::new());
    for path in &paths {
        if !path.is_dir() {
            candidates.push(Candidate { path: path.clone(), is_named: true });
            continue;
        }
        for file in in_natural_order(folder::files_under(path)?) {
            if is_archive(&file.path) { archives.push(file.path) } else { candidates.push(file) }
        }
    }
    let mut found = Vec::new();
    for Pair { input, answers } in pair_up(&candidates, &neighbours(&paths)) {
        if is_zip(&input) {
            found.extend(find_in_zip(&input)?);
        } else {
            found.push(Pair { input: DataFile::at(input), answers: answers.map(DataFile::at) });
        }
    }
    // Nobody named these, and they may hold anything, so a fault in one does not stop the run.
    for path in archives {
        match is_zip(&path).then(|| find_in_zip(&path)) {
            Some(Ok(pairs)) => found.extend(pairs),
            Some(Err(failure)) => warn(&path, format_args!("is not read: {}", failure.message)),
            None => warn_of_archive(&path),
        }
    }
    match folder_without_data(&paths, &found) {
        Some(folder) => Err(no_input(folder)),
        None => Ok(found),
    }
}

fn folder_without_data<'p>(paths: &'p [PathBuf], found: &[Pair<DataFile>]) -> Option<&'p PathBuf> {
    let mut in_use = HashSet::new();
    for file in found.iter().flat_map(|pair| pair.answers.iter().chain([&pair.input])) {
        // Once a folder is known, so is each above it.
        file.path.ancestors().all(|folder| in_use.insert(folder));
    }
    paths.iter().find(|path| !in_use.contains(path.as_path()) && path.is_dir())
}

fn find_in_zip(path: &Path) -> Outcome<Vec<Pair<DataFile>>> {
    let mut archive = Archive::open(path)?;
    let mut found = Vec::new();
    let mut files = in_natural_order(archive.paths());
    files.extract_if(.., |file| is_archive(&file.path)).for_each(|it| warn_of_archive(&it.path));
    for Pair { input, answers } in pair_up(&files, &[]) {
        let mut file = |path: PathBuf| Ok(DataFile::zipped(archive.member(&path)?, path));
        found.push(Pair { input: file(input)?, answers: answers.map(file).transpose()? });
    }
    for link in files.iter().filter(|file| archive.is_link(&file.path)) {
        warn(&link.path, "is not followed, since it is a link in a zip");
    }
    if found.is_empty() { Err(no_input(path)) } else { Ok(found) }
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
        folder::entries(folder).unwrap_or_else(|error| {
            warn(folder, format_args!("cannot be searched for answers: {error}"));
            Vec::new()
        })
    };
    let named_files = paths.iter().filter(|path| path.is_file() && !is_zip(path));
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
