//! The bytes of an input or an answer file, wherever they are kept.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::archive::Member;
use super::held::copy_with_line_feeds;
use crate::failure::{Outcome, unreadable};
use crate::input::Input;
use crate::judging::run::spool;
use crate::output;
use crate::terminal::{WARNING, printable};

/// UTF-8's, and UTF-16's in each byte order.
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];

pub(super) struct DataFile {
    /// What messages call it.
    pub(super) path: PathBuf,
    storage: Storage,
}

enum Storage {
    AtPath,
    Zipped(Member),
    /// In a temporary file, since a suite or a stream may be larger than memory.
    Spooled(Mutex<File>),
}

impl DataFile {
    pub(super) fn at(path: PathBuf) -> Self {
        Self { path, storage: Storage::AtPath }
    }

    pub(super) fn zipped(member: Member, path: PathBuf) -> Self {
        Self { path, storage: Storage::Zipped(member) }
    }

    pub(super) fn spooled(file: File, name: String) -> Self {
        Self { path: name.into(), storage: Storage::Spooled(Mutex::new(file)) }
    }

    /// The bytes, if they can be read only once: from standard input, a pipe or a device.
    pub(super) fn stream(&self) -> Outcome<Option<Box<dyn Read + Send>>> {
        Ok(match self.storage {
            Storage::AtPath if self.path == Path::new("-") => Some(Box::new(io::stdin())),
            Storage::AtPath if !self.path.is_file() => Some(Box::new(self.open()?)),
            _ => None,
        })
    }

    pub(super) fn text(&self) -> Outcome<Input> {
        Ok(self.decode(self.open()?))
    }

    /// The text as a program expects it: a file with a byte-order mark becomes UTF-8 with none,
    /// and with LF line ends. Any other keeps its bytes.
    pub(super) fn plain(&self) -> Outcome<File> {
        let file = self.open()?;
        let mut start = [0; 3];
        file.read_at(&mut start, 0).map_err(|error| unreadable(&self.path, &error))?;
        if !BYTE_ORDER_MARKS.iter().any(|mark| start.starts_with(mark)) {
            return Ok(file);
        }
        self.copy(|copy| copy_with_line_feeds(self.decode(file).text, copy))
    }

    fn decode(&self, file: File) -> Input {
        let len = file.metadata().ok().filter(|data| data.is_file()).map(|data| data.len());
        Input::new(self.path.display(), file, len)
    }

    /// A file of the caller's own, so that programs that run at once share no position in it, and
    /// none can change what the next one reads.
    fn open(&self) -> Outcome<File> {
        match &self.storage {
            Storage::AtPath => {
                File::open(&self.path).map_err(|error| unreadable(&self.path, &error))
            }
            Storage::Zipped(member) => self.copy(|copy| member.unpack(copy)),
            Storage::Spooled(file) => self.copy(|copy| {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                file.rewind().and_then(|()| io::copy(&mut *file, copy)).map(drop)
            }),
        }
    }

    fn copy(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Outcome<File> {
        let mut copy = spool(&[])?;
        let filled = fill(&mut copy).and_then(|()| copy.rewind());
        filled.map(|()| copy).map_err(|error| unreadable(&self.path, &error))
    }
}

pub(super) fn warn(path: &Path, message: impl Display) {
    let path = printable(&path.to_string_lossy());
    output::aside(format_args!("{WARNING}warning:{WARNING:#} {path} {message}"));
}
