//! Which of some files are inputs, and which file holds the answers to each.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::names::{Role, answer_paths, is_bare_number, is_note};

/// A file that may be an input.
pub(super) struct Candidate {
    pub(super) path: PathBuf,
    /// The user named it, so it need not look like an input.
    pub(super) is_named: bool,
}

pub(super) struct Pair<F> {
    pub(super) input: F,
    pub(super) answers: Option<F>,
}

pub(super) struct Pairing {
    /// In the order of the candidates.
    pub(super) pairs: Vec<Pair<PathBuf>>,
    /// Files that may hold answers, and that no pair has.
    pub(super) unused: BTreeSet<PathBuf>,
}

impl Pairing {
    /// Answer files are sought among the candidates and their `neighbours`.
    pub(super) fn new(candidates: &[Candidate], neighbours: &[PathBuf]) -> Self {
        let paths = || candidates.iter().map(|candidate| candidate.path.as_path());
        let listing = Listing::new(paths().chain(neighbours.iter().map(PathBuf::as_path)));
        let inputs = listing.inputs_among(candidates);

        let (mut pairs, mut unused) = (Vec::new(), BTreeSet::new());
        unused.extend(paths().filter(|path| Role::of(path) == Role::Answers));
        for input in inputs {
            let answers = listing.answers_to(input);
            pairs.push(Pair { input: input.into(), answers: answers.first().map(PathBuf::from) });
            unused.extend(if answers.is_empty() { listing.namesakes(input) } else { answers });
        }
        for Pair { input, answers } in &pairs {
            for path in answers.iter().chain([input]) {
                unused.remove(path.as_path());
            }
        }
        Self { pairs, unused: unused.into_iter().map(PathBuf::from).collect() }
    }
}

type Index<'p> = HashMap<PathBuf, BTreeSet<&'p Path>>;

fn key(path: &Path) -> PathBuf {
    path.as_os_str().to_ascii_lowercase().into()
}

fn stem_key(path: &Path) -> PathBuf {
    key(&path.with_extension(""))
}

/// Files, to be looked up in any letter case.
#[derive(Default)]
struct Listing<'p> {
    by_path: Index<'p>,
    by_stem: Index<'p>,
}

impl<'p> Listing<'p> {
    fn new(paths: impl Iterator<Item = &'p Path>) -> Self {
        let mut listing = Self::default();
        for path in paths {
            listing.by_path.entry(key(path)).or_default().insert(path);
            listing.by_stem.entry(stem_key(path)).or_default().insert(path);
        }
        listing
    }

    /// The files that are at `path` but for letter case.
    fn spellings(&self, path: &Path) -> Vec<&'p Path> {
        self.by_path.get(&key(path)).into_iter().flatten().copied().collect()
    }

    fn inputs_among(&self, candidates: &'p [Candidate]) -> Vec<&'p Path> {
        let is_surely_input = |Candidate { path, is_named }: &&Candidate| match Role::of(path) {
            Role::Input => true,
            Role::Answers => false,
            Role::PossibleInput | Role::Other => *is_named,
        };
        let sure = || candidates.iter().filter(is_surely_input).map(|input| input.path.as_path());
        let taken: HashSet<_> = sure().flat_map(|input| self.answers_to(input)).collect();
        let stems: HashSet<_> = sure().filter(|path| !is_note(path)).map(stem_key).collect();
        let folders: HashSet<_> = sure().map(Path::parent).collect();
        let is_input = |Candidate { path, is_named }: &&Candidate| match Role::of(path) {
            // A pattern such as `data/*` names answers and notes too.
            _ if taken.contains(path.as_path()) => false,
            _ if *is_named => !(is_note(path) && stems.contains(&stem_key(path))),
            // Among `.in` files, a lone `3669` is more likely a compiled program.
            Role::PossibleInput if is_bare_number(path) && !folders.contains(&path.parent()) => {
                true
            }
            Role::PossibleInput => {
                self.answers_to(path).first().is_some_and(|answers| !taken.contains(answers))
            }
            role => role == Role::Input,
        };
        candidates.iter().filter(is_input).map(|input| input.path.as_path()).collect()
    }

    /// In order of preference.
    fn answers_to(&self, input: &Path) -> Vec<&'p Path> {
        // `A.in` must not take the answers of `a.in`.
        let must_be_exact = self.spellings(input).len() > 1;
        let find = |wanted: PathBuf| {
            let mut files = self.spellings(&wanted);
            files.sort_by_key(|&file| file != wanted);
            files.retain(|&file| file == wanted || !must_be_exact);
            files
        };
        answer_paths(input).into_iter().flat_map(find).collect()
    }

    /// Files that differ from `input` in an extension, which may be one for answers that we lack.
    fn namesakes(&self, input: &Path) -> Vec<&'p Path> {
        let may_be_answers = |file: &&Path| {
            file.extension().is_some() && !is_note(file) && Role::of(file) != Role::Input
        };
        let files = self.by_stem.get(&stem_key(input)).into_iter().flatten().copied();
        files.filter(may_be_answers).collect()
    }
}
