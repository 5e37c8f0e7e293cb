//! Taking over the gradebook's file without losing what it held.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::output;
use crate::terminal::{NOTE, WARNING, printable};

/// An empty file at `path`, which no other run can take until it is closed.
pub(super) fn take_over(path: &Path) -> io::Result<File> {
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    // A pipe or a device holds nothing, and may be shared.
    if !file.metadata()?.is_file() {
        return Ok(file);
    }
    // A file system that has no locks is no reason to refuse.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(io::Error::other("another run is writing it"));
    }
    if file.metadata()?.len() > 0 {
        let name = |path: &Path| printable(&path.to_string_lossy());
        output::aside(match copy_beside(path) {
            Ok(copy) => {
                format!("{NOTE}note:{NOTE:#} the earlier {} is kept as {}", name(path), name(&copy))
            }
            Err(error) => format!(
                "{WARNING}warning:{WARNING:#} the earlier {} is replaced, and no copy could be made: {}",
                name(path),
                error.kind(),
            ),
        });
        file.set_len(0)?;
    }
    Ok(file)
}

/// No copy replaces another, or two interrupted runs would lose the whole gradebook after all.
fn copy_beside(path: &Path) -> io::Result<PathBuf> {
    let mut earlier = File::open(path)?;
    // It takes its name only once it is whole.
    let mut copy = NamedTempFile::new_in(path.parent().ok_or(ErrorKind::InvalidFilename)?)?;
    io::copy(&mut earlier, copy.as_file_mut())?;
    copy.as_file().sync_all()?;
    let names = (1_u64..).map(|number| path.with_added_extension(format!("{number}.bak")));
    let free = names.into_iter().find(|name| name.symlink_metadata().is_err());
    let name = free.ok_or(ErrorKind::AlreadyExists)?;
    copy.persist_noclobber(&name)?;
    Ok(name)
}
