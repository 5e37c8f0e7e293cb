//! Test data in a zip. Members are unpacked one at a time into nameless files.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytesize::ByteSize;

use super::limit::check_size;
use super::names::{holds_validator_tests, is_litter};
use super::warning::{warn, warn_of_validator_tests};
use crate::failure::{Outcome, unreadable};
use crate::judging::zip;

const MAX_ENTRIES: usize = 10_000;
/// For all the inputs and answer files together.
const MAX_UNPACKED: ByteSize = ByteSize::mib(512);

pub(super) struct Archive {
    /// By paths that start with the zip's own.
    members: HashMap<PathBuf, Member>,
    /// The size of the members that have been handed out.
    unpacked: ByteSize,
}

/// A file in a zip. The zip is not kept open, since there may be thousands.
#[derive(Clone)]
pub(super) struct Member {
    pub(super) zip: Arc<Path>,
    entry: Arc<zip::Entry>,
}

impl Archive {
    pub(super) fn open(path: &Path) -> Outcome<Self> {
        let members = members(&path.into()).map_err(|error| unreadable(path, error))?;
        Ok(Self { members, unpacked: ByteSize(0) })
    }

    pub(super) fn paths(&self) -> Vec<PathBuf> {
        self.members.keys().cloned().collect()
    }

    pub(super) fn is_link(&self, path: &Path) -> bool {
        self.members[path].entry.is_symlink()
    }

    /// The member at one of [`Self::paths`], if it is within the limits.
    pub(super) fn member(&mut self, path: &Path) -> Outcome<Member> {
        if self.is_link(path) {
            return Err(unreadable(path, "a link in a zip is not followed"));
        }
        let member = &self.members[path];
        let size = member.entry.size();
        check_size("a file in a zip", size).map_err(|error| unreadable(path, error))?;
        self.unpacked += ByteSize(size);
        if self.unpacked > MAX_UNPACKED {
            let limit = MAX_UNPACKED.display().iec();
            return Err(unreadable(
                path,
                format!("over the limit of {limit} for a zip's test data"),
            ));
        }
        Ok(member.clone())
    }
}

fn members(zip: &Arc<Path>) -> io::Result<HashMap<PathBuf, Member>> {
    let (mut members, mut skipped, mut repeated) =
        (HashMap::new(), BTreeSet::new(), BTreeSet::new());
    zip::for_each_entry(&File::open(zip)?, MAX_ENTRIES, |name, entry| {
        let inner = Path::new(name);
        if name.ends_with('/') || inner.iter().any(is_litter) {
            return;
        }
        if let Some(folder) = inner.ancestors().skip(1).find(|it| holds_validator_tests(it)) {
            skipped.insert(zip.join(folder));
            return;
        }
        let member = Member { zip: Arc::clone(zip), entry: entry.into() };
        if members.insert(zip.join(inner), member).is_some() {
            repeated.insert(zip.join(inner));
        }
    })?;
    skipped.iter().for_each(|folder| warn_of_validator_tests(folder));
    for path in repeated {
        warn(&path, "is in the zip more than once, and only the last is read");
    }
    Ok(members)
}

impl Member {
    pub(super) fn unpack(&self, copy: &mut File) -> io::Result<()> {
        zip::unpack(&File::open(&self.zip)?, &self.entry, copy)
    }
}
