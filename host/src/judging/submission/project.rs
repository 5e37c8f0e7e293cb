//! The programs that a student's files could make, with the likeliest first.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use sidestep_core::Problem;

use super::Submission;
use super::outline::{Outline, is_header};
use crate::judging::run::{Family, Language, SourceFile, Sources};

/// Words in the paths of tests, generators and earlier drafts.
static AUXILIARY: LazyLock<Regex> = pattern!(
    r"(?i)(^|[^a-z])(tests?|gen|generator|brute|old|backup|copy|bench|setup|build|scratch|examples?|te?mp|stress)([^a-z]|$)|test\."
);
static TEST: LazyLock<Regex> = pattern!(r"(?i)(^|[^a-z])tests?[^a-z]|test\.");
static CRATE_NAME: LazyLock<Regex> = pattern!(r#"(?m)^\s*name\s*=\s*"([^"]+)""#);

/// Each takes a pass over the files that it uses, and may take a build.
const MOST_CANDIDATES: usize = 8;

pub(crate) struct Project {
    files: Vec<(SourceFile, Outline)>,
    /// The files that offer each name, which is in lower case.
    offered: HashMap<String, Vec<usize>>,
}

/// A file that a program could start in.
pub(crate) struct Candidate {
    entry: usize,
    /// The other files that it leads to.
    used: BTreeSet<usize>,
}

impl Project {
    pub(crate) fn of(submission: &Submission) -> Self {
        let files: Vec<_> =
            submission.files.iter().map(|file| (file.clone(), Outline::of(file))).collect();
        let mut offered = HashMap::<_, Vec<_>>::new();
        for (index, (_, outline)) in files.iter().enumerate() {
            outline
                .offers
                .iter()
                .for_each(|name| offered.entry(name.to_lowercase()).or_default().push(index));
        }
        Self { files, offered }
    }

    fn path(&self, file: usize) -> &Path {
        &self.files[file].0.path
    }

    fn outline(&self, file: usize) -> &Outline {
        &self.files[file].1
    }

    pub(crate) fn path_of(&self, candidate: &Candidate) -> &Path {
        self.path(candidate.entry)
    }

    /// If no source has a `main`, each is a candidate, so that its compiler can say so.
    pub(crate) fn candidates(&self, problem: Problem, added: &[Language]) -> Vec<Candidate> {
        let sources =
            (0..self.files.len()).filter(|&file| Language::of(self.path(file), added).is_some());
        let (mut entries, rest): (Vec<_>, Vec<_>) =
            sources.partition(|&file| self.outline(file).is_entry);
        if entries.is_empty() {
            entries = rest;
        }
        let is_auxiliary = |file| AUXILIARY.is_match(&self.path(file).to_string_lossy());
        let is_well_named = |file| {
            let stem =
                self.path(file).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
            ["main", "sol", "final", problem.name()].iter().any(|word| stem.contains(word))
        };
        let in_earnest = entries.iter().filter(|&&entry| !is_auxiliary(entry));
        let modules: BTreeSet<_> =
            in_earnest.flat_map(|&entry| self.used_by(entry)).map(|(_, file)| file).collect();
        // Of `v1.py` and `v2.py`, the later comes first.
        entries.sort_by_cached_key(|&file| {
            let depth = self.path(file).iter().count();
            (
                is_auxiliary(file),
                modules.contains(&file),
                !is_well_named(file),
                depth,
                Reverse(self.path(file)),
            )
        });
        entries.truncate(MOST_CANDIDATES);
        entries
            .into_iter()
            .map(|entry| Candidate { entry, used: self.reached_from(entry, |_| true) })
            .collect()
    }

    /// Whether `other` may be meant in place of the `chosen` program. Its tests and its parts are not,
    /// unless it `has_failed` and they can run by themselves.
    pub(crate) fn is_rival(&self, chosen: &Candidate, other: &Candidate, has_failed: bool) -> bool {
        let ((ours, _), (theirs, outline)) = (&self.files[chosen.entry], &self.files[other.entry]);
        let is_part = chosen.used.contains(&other.entry);
        ours.text != theirs.text
            && match has_failed {
                true => !is_part || outline.has_main,
                false => !is_part && !TEST.is_match(&theirs.path.to_string_lossy()),
            }
    }

    /// Each name that a file uses and another offers, with the nearest that does.
    fn used_by(&self, file: usize) -> impl Iterator<Item = (&str, usize)> {
        let Outline { uses, offers, family, .. } = self.outline(file);
        uses.iter().filter(|name| !offers.contains(name)).filter_map(move |name| {
            let spelled = name.replace('\\', "/");
            let last = spelled.rsplit('/').next()?;
            // Windows and macOS find a header in any letter case.
            let fits =
                |other: &usize| *family == Family::C || self.outline(*other).offers.contains(name);
            let others = self.offered.get(&last.to_lowercase())?.iter().copied().filter(fits);
            let is_exact = |other| {
                self.path(other).ends_with(&spelled)
                    || self.path(other).file_stem() == Some(last.as_ref())
            };
            let nearest = self.nearest(file, others.map(|other| (other, is_exact(other))))?;
            Some((name.as_str(), nearest))
        })
    }

    /// Of some `others` in its family, each with whether it is preferred.
    fn nearest(&self, file: usize, others: impl Iterator<Item = (usize, bool)>) -> Option<usize> {
        let shared = |other| {
            self.path(file).iter().zip(self.path(other)).take_while(|(a, b)| a == b).count()
        };
        let others =
            others.filter(|&(other, _)| self.outline(other).family == self.outline(file).family);
        let nearness = |&(other, is_preferred): &(usize, bool)| {
            (shared(other), is_preferred, Reverse(self.path(other).iter().count()))
        };
        others.max_by_key(nearness).map(|(other, _)| other)
    }

    /// The files that `entry` uses, and theirs. A header leads to the source of its name, if that
    /// `may_be_linked`.
    fn reached_from(&self, entry: usize, may_be_linked: impl Fn(usize) -> bool) -> BTreeSet<usize> {
        let (mut reached, mut waiting) = (BTreeSet::from([entry]), vec![entry]);
        while let Some(file) = waiting.pop() {
            let stem = self.path(file).file_stem().unwrap_or_default();
            let namesakes = (0..self.files.len()).filter(|&other| {
                is_header(self.path(file))
                    && !is_header(self.path(other))
                    && self
                        .path(other)
                        .file_stem()
                        .is_some_and(|other| other.eq_ignore_ascii_case(stem))
                    && may_be_linked(other)
            });
            let source = self.nearest(file, namesakes.map(|other| (other, true)));
            let next = self.used_by(file).map(|(_, other)| other).chain(source);
            waiting.extend(next.filter(|&other| reached.insert(other)));
        }
        reached.remove(&entry);
        reached
    }

    /// The ways to build a candidate, to be tried in turn. Only C and C++ have several, since nothing
    /// in them says which sources belong together.
    pub(crate) fn ways_to_build(&self, Candidate { entry, used }: &Candidate) -> Vec<Sources> {
        let entry = *entry;
        let has_no_main = |file| !self.outline(file).is_entry;
        let mut sets = vec![used.clone()];
        if self.outline(entry).family == Family::C {
            let is_part = |&file: &usize| {
                has_no_main(file)
                    && self.outline(file).family == Family::C
                    && !AUXILIARY.is_match(&self.path(file).to_string_lossy())
            };
            let named = self.reached_from(entry, has_no_main);
            let all = named.iter().copied().chain((0..self.files.len()).filter(is_part));
            sets = vec![named.clone(), all.filter(|&file| file != entry).collect(), used.clone()];
        }
        let mut ways = Vec::<Sources>::new();
        for sources in sets.iter().map(|set| self.sources(entry, set)) {
            if ways.iter().all(|way| way.modules != sources.modules) {
                ways.push(sources);
            }
        }
        ways
    }

    fn sources(&self, entry: usize, used: &BTreeSet<usize>) -> Sources {
        let file = |file: usize| self.files[file].0.clone();
        let uses: Vec<_> = used
            .iter()
            .chain([&entry])
            .flat_map(|&by| self.used_by(by).map(move |(name, file)| (by, name, file)))
            .collect();
        let is_used = |file| uses.iter().any(|&(.., used)| used == file);
        let others = (0..self.files.len()).filter(|&other| other != entry);
        let mut sources = Sources::of(file(entry));
        match self.outline(entry).family {
            Family::Java => sources.modules = used.iter().copied().map(file).collect(),
            Family::C => {
                let is_linked = |other: &usize| {
                    used.contains(other) && !is_header(self.path(*other)) && !is_used(*other)
                };
                let (modules, beside): (Vec<_>, Vec<_>) = others.partition(is_linked);
                sources.modules = modules.into_iter().map(file).collect();
                sources.beside = beside.into_iter().map(file).collect();
                for &(by, name, header) in &uses {
                    self.make_findable(&mut sources, by, name, header);
                }
            }
            Family::Python => {
                sources.beside = others.chain(is_used(entry).then_some(entry)).map(file).collect();
                sources.search = self.path(entry).ancestors().skip(1).map(PathBuf::from).collect();
            }
            Family::Rust | Family::Other => {
                sources.beside = others.map(file).collect();
                sources.library = self.library_of(entry);
            }
        }
        sources
    }

    /// Lets the file `by` include `header` under this `name`, as its makefile or its system would.
    fn make_findable(&self, sources: &mut Sources, by: usize, name: &str, header: usize) {
        let (path, name) = (self.path(header), Path::new(name));
        if path.ends_with(name) {
            sources.search.extend(path.ancestors().nth(name.iter().count()).map(PathBuf::from));
        } else if name.iter().count() == 1 && name.is_relative() {
            // Another letter case, or Windows's separator.
            let path = self.path(by).with_file_name(name);
            sources.beside.push(SourceFile { path, ..self.files[header].0.clone() });
        }
    }

    /// The name and the root of the library in a Cargo package, if the program names it.
    fn library_of(&self, entry: usize) -> Option<(String, PathBuf)> {
        let file_at =
            |path: PathBuf| self.files.iter().map(|(file, _)| file).find(|file| file.path == path);
        self.path(entry).ancestors().find_map(|folder| {
            let (manifest, root) =
                (file_at(folder.join("Cargo.toml"))?, file_at(folder.join("src/lib.rs"))?);
            let name =
                CRATE_NAME.captures(&String::from_utf8_lossy(&manifest.text))?[1].replace('-', "_");
            let is_named =
                String::from_utf8_lossy(&self.files[entry].0.text).contains(&format!("{name}::"));
            is_named.then(|| (name, root.path.clone()))
        })
    }
}
