//! The bytes of an input or an answer file, wherever they are kept.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use super::archive::Member;
use crate::failure::{Outcome, unreadable};

pub(crate) struct DataFile {
    /// What messages call it. `-` is standard input.
    pub(crate) path: PathBuf,
    /// Where it is, if that is in a zip.
    member: Option<Member>,
}

pub(crate) struct Opened {
    pub(crate) bytes: Box<dyn Read + Send>,
    /// `None` for what can be read only once, and may never end: standard input, a pipe or a device.
    pub(super) len: Option<u64>,
}

impl DataFile {
    pub(super) fn at(path: PathBuf) -> Self {
        Self { path, member: None }
    }

    pub(super) fn zipped(member: Member, path: PathBuf) -> Self {
        Self { path, member: Some(member) }
    }

    pub(crate) fn is_standard_input(&self) -> bool {
        self.path == Path::new("-")
    }

    /// The file that holds its bytes.
    pub(super) fn on_disk(&self) -> &Path {
        match &self.member {
            Some(member) => &member.zip,
            None if self.is_standard_input() => Path::new("/dev/stdin"),
            None => &self.path,
        }
    }

    pub(crate) fn open(&self) -> Outcome<Opened> {
        if self.is_standard_input() {
            return Ok(Opened { bytes: Box::new(io::stdin()), len: None });
        }
        let file = self.member.as_ref().map_or_else(|| File::open(&self.path), unpacked);
        let file = file.map_err(|error| unreadable(&self.path, error))?;
        let len = file.metadata().ok().filter(|data| data.is_file()).map(|data| data.len());
        Ok(Opened { bytes: Box::new(file), len })
    }
}

fn unpacked(member: &Member) -> io::Result<File> {
    let mut copy = tempfile::tempfile()?;
    member.unpack(&mut copy)?;
    copy.rewind().map(|()| copy)
}
