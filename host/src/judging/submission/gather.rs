//! Reading one student's sources out of their folders and zips.

use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use bytesize::ByteSize;

use super::item::{Children, DEEPEST, IsWanted, Item};
use super::left_out::may_be_build_folder;
use super::outline::is_header;
use crate::failure::{Outcome, unreadable};
use crate::judging::run::{Language, SourceFile};
use crate::judging::zip::is_zip;
use crate::output::abridged;

const MOST_SOURCES: usize = 2_000;
const MOST_SOURCE_BYTES: ByteSize = ByteSize::mib(32);
const MOST_ZIP_BYTES: ByteSize = ByteSize::mib(512);
/// How many zips may lie one within another.
const DEEPEST_ZIP: usize = 4;

/// What one student has sent.
#[derive(Default)]
pub(crate) struct Submission {
    /// Sources, headers and Cargo's manifests.
    pub(super) files: Vec<SourceFile>,
    /// The names of the rest.
    others: Vec<PathBuf>,
    /// A sentence for each zip or file in one that could not be read.
    pub(crate) remarks: Vec<String>,
}

/// Whether a file's bytes may be needed to build a program.
pub(super) fn is_wanted(path: &Path, added: &[Language]) -> bool {
    let path = without_notepads_extension(path, added);
    Language::of(&path, added).is_some()
        || is_header(&path)
        || is_zip(&path)
        || path.ends_with("Cargo.toml")
}

/// Notepad saves `main.cpp` as `main.cpp.txt`, and Windows hides that.
fn without_notepads_extension(path: &Path, added: &[Language]) -> PathBuf {
    let inner = path.with_extension("");
    let is_text = path.extension().is_some_and(|extension| extension == "txt");
    if is_text && Language::of(&inner, added).is_some() { inner } else { path.into() }
}

impl Submission {
    /// What a folder or a zip holds, for sources in the built-in languages and those `added`.
    pub(crate) fn at(path: &Path, added: &[Language]) -> Outcome<Self> {
        let item = Item::named(path).map_err(|error| unreadable(path, error))?;
        let name = path.file_name().filter(|_| !item.is_folder()).unwrap_or_default();
        Self::of(&[(name.into(), item)], added)
    }

    /// It fails if they are past a limit, or if the machine cannot read them.
    pub(super) fn of(items: &[(PathBuf, Item)], added: &[Language]) -> Outcome<Self> {
        let gather = |skips_builds| {
            let is_wanted = &|path: &Path| is_wanted(path, added);
            let (source_bytes, zip_bytes) = (ByteSize(0), ByteSize(0));
            let mut gatherer = Gatherer {
                found: Self::default(),
                added,
                is_wanted,
                skips_builds,
                source_bytes,
                zip_bytes,
            };
            items.iter().try_for_each(|(path, item)| gatherer.take(path, item, 0))?;
            Ok(gatherer.found)
        };
        let found: Self = gather(true)?;
        let has_source = found.files.iter().any(|file| Language::of(&file.path, added).is_some());
        if has_source { Ok(found) } else { gather(false) }
    }

    /// Says what it holds in place of a source.
    pub(crate) fn without_source(&self) -> String {
        let paths = self.files.iter().map(|file| &file.path).chain(&self.others);
        match abridged(paths.map(|path| path.display().to_string())).as_str() {
            "" => "no file was found".into(),
            names => format!("no source in a known language was found, only {names}"),
        }
    }
}

struct Gatherer<'a> {
    found: Submission,
    added: &'a [Language],
    is_wanted: IsWanted<'a>,
    skips_builds: bool,
    source_bytes: ByteSize,
    zip_bytes: ByteSize,
}

impl Gatherer<'_> {
    /// Takes in an `item` that lies within so many `zips`.
    fn take(&mut self, path: &Path, item: &Item, zips: usize) -> Outcome {
        if item.is_folder() {
            let children = item.children().map_err(|error| unreadable(path, error))?;
            let is_module = ["mod.rs", "__init__.py"]
                .iter()
                .any(|name| children.contains_key(OsStr::new(name)));
            if (self.skips_builds && may_be_build_folder(path) && !is_module)
                || path.iter().count() > DEEPEST
            {
                return Ok(());
            }
            return self.take_all(path, &children, zips);
        }
        if matches!(item, Item::Unread) || !(self.is_wanted)(path) {
            self.found.others.push(path.into());
            return Ok(());
        }
        self.count(path, item, zips).map_err(|error| unreadable(path, error))?;
        if is_zip(path) {
            return match item.to_zip().and_then(|zip| zip.children(self.is_wanted)) {
                Ok(children) => self.take_all(path, &children, zips + 1),
                Err(error) => self.pass_over(path, &error),
            };
        }
        let mut bytes = Vec::new();
        let name = without_notepads_extension(path, self.added);
        match item.copy_to(&mut bytes).and_then(|()| SourceFile::new(name, &bytes[..])) {
            Ok(file) => self.found.files.push(file),
            Err(error) => self.pass_over(path, &error)?,
        }
        Ok(())
    }

    fn take_all(&mut self, folder: &Path, children: &Children, zips: usize) -> Outcome {
        children.iter().try_for_each(|(name, item)| self.take(&folder.join(name), item, zips))
    }

    /// Refuses a file that would pass a limit, before it is read.
    fn count(&mut self, path: &Path, item: &Item, zips: usize) -> io::Result<()> {
        let total = if is_zip(path) { &mut self.zip_bytes } else { &mut self.source_bytes };
        total.0 = total.0.saturating_add(item.len()?);
        let limit = if self.source_bytes > MOST_SOURCE_BYTES {
            format!("{} of sources", MOST_SOURCE_BYTES.display().iec())
        } else if self.zip_bytes > MOST_ZIP_BYTES {
            format!("{} of zips", MOST_ZIP_BYTES.display().iec())
        } else if self.found.files.len() == MOST_SOURCES {
            format!("{MOST_SOURCES} sources")
        } else if is_zip(path) && zips == DEEPEST_ZIP {
            format!("{DEEPEST_ZIP} zips within one another")
        } else {
            return Ok(());
        };
        Err(io::Error::other(format!("over the limit of {limit} for one program")))
    }

    /// A damaged file is the student's trouble, and the rest may still hold their program.
    fn pass_over(&mut self, path: &Path, error: &io::Error) -> Outcome {
        if error.raw_os_error().is_some() && error.kind() != ErrorKind::InvalidInput {
            return Err(unreadable(path, error));
        }
        self.found.remarks.push(format!(
            "{} is damaged or locked, and cannot be read ({error}).",
            path.display()
        ));
        self.found.others.push(path.into());
        Ok(())
    }
}
