//! Reading a zip one entry at a time. No name in it ever decides where anything is written.

use std::fs::File;
use std::io::{self, Read, Write};

use zip::ZipReadOptions;
use zip::read::Config;
pub(super) use zip::read::OwnedZipFileEntry as Entry;
use zip::unstable::read::ZipIterable;

pub(crate) fn is_zip(path: &std::path::Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Shows `visit` each entry with its name, which ends in `/` for a folder.
pub(super) fn for_each_entry(
    zip: &File,
    most: usize,
    mut visit: impl FnMut(&str, Entry),
) -> io::Result<()> {
    // `ZipArchive` would load every entry before it could count them, and would hide repeated names.
    let mut directory = ZipIterable::try_new(zip, Config::default())?;
    if directory.len() > most {
        return Err(io::Error::other(format!("over the limit of {most} entries in a zip")));
    }
    for entry in directory.files()? {
        let entry = entry?;
        // Some tools for Windows write its own separator.
        let name = entry.name()?.replace('\\', "/");
        visit(name.trim_start_matches('/'), entry.into());
    }
    Ok(())
}

pub(super) fn unpack(mut zip: &File, entry: &Entry, copy: &mut impl Write) -> io::Result<()> {
    // Limits are checked against the stated size, which may be false.
    let size = entry.size();
    let bytes = entry.as_ref().with_reader(&mut zip, ZipReadOptions::new())?;
    if io::copy(&mut bytes.take(size + 1), copy)? > size {
        return Err(io::Error::other("larger than the zip says"));
    }
    Ok(())
}
