//! Test data in a zip. Members are unpacked one at a time into nameless files, so no name in the
//! zip ever decides where anything is written.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use bytesize::ByteSize;
use zip::ZipArchive;

use super::held;
use super::names::is_litter;
use crate::failure::{Outcome, unreadable};

const MAX_ENTRIES: usize = 10_000;
/// For all the inputs and answer files together.
const MAX_UNPACKED: ByteSize = ByteSize::mib(512);

type SharedZip = Arc<Mutex<ZipArchive<File>>>;

pub(super) struct Archive {
    zip: SharedZip,
    /// Each file's place in the zip, by a path that starts with the zip's own.
    indices: HashMap<PathBuf, usize>,
    /// The size of the members that have been handed out.
    unpacked: ByteSize,
}

/// A file in a zip.
pub(super) struct Member {
    zip: SharedZip,
    index: usize,
}

impl Archive {
    pub(super) fn is_at(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
    }

    pub(super) fn open(path: &Path) -> Outcome<Self> {
        let file = File::open(path).map_err(|error| unreadable(path, error))?;
        let zip = ZipArchive::new(file).map_err(|error| unreadable(path, error))?;
        if zip.len() > MAX_ENTRIES {
            return Err(unreadable(
                path,
                format!("over the limit of {MAX_ENTRIES} entries in a zip"),
            ));
        }
        let mut indices = HashMap::new();
        for (index, name) in zip.file_names().enumerate() {
            // Some tools for Windows write its own separator.
            let name = name.map_err(|error| unreadable(path, error))?.replace('\\', "/");
            let inner = Path::new(name.trim_start_matches('/'));
            if !name.ends_with('/') && !inner.iter().any(is_litter) {
                indices.insert(path.join(inner), index);
            }
        }
        Ok(Self { zip: Arc::new(Mutex::new(zip)), indices, unpacked: ByteSize(0) })
    }

    pub(super) fn paths(&self) -> Vec<PathBuf> {
        self.indices.keys().cloned().collect()
    }

    /// The member at one of [`Self::paths`], if it is within the limits.
    pub(super) fn member(&mut self, path: &Path) -> Outcome<Member> {
        let index = self.indices[path];
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = zip.by_index_raw(index).map_err(|error| unreadable(path, error))?;
        if entry.is_symlink() {
            return Err(unreadable(path, "a link in a zip is not followed"));
        }
        let size = usize::try_from(entry.size()).unwrap_or(usize::MAX);
        held::check_size("a file in a zip", size).map_err(|error| unreadable(path, error))?;
        self.unpacked += ByteSize(entry.size());
        if self.unpacked > MAX_UNPACKED {
            let limit = MAX_UNPACKED.display().iec();
            return Err(unreadable(
                path,
                format!("over the limit of {limit} for a zip's test data"),
            ));
        }
        Ok(Member { zip: Arc::clone(&self.zip), index })
    }
}

impl Member {
    pub(super) fn unpack(&self, copy: &mut File) -> io::Result<()> {
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = zip.by_index(self.index)?;
        // The limits were checked against the stated size, which may be false.
        let size = entry.size();
        if io::copy(&mut entry.take(size + 1), copy)? > size {
            return Err(io::Error::other("larger than the zip says"));
        }
        Ok(())
    }
}
