//! The judge's own copy of the test data, which no program and no editor can reach by name.
//!
//! It is one temporary file, so that many inputs cost neither memory nor a descriptor each.

use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use crate::failure::Outcome;
use crate::judging::run::spool;

/// It only grows. A clone adds to the same file.
#[derive(Clone)]
pub(super) struct Store(Arc<File>);

/// Some bytes in a [`Store`]. Reading uses them up, so each reader takes a clone.
#[derive(Clone)]
pub(super) struct Stored {
    store: Store,
    range: Range<u64>,
}

impl Store {
    pub(super) fn new() -> Outcome<Self> {
        spool(&[]).map(|file| Self(Arc::new(file)))
    }

    /// Gives the bytes that `fill` writes to the store, and its own result.
    pub(super) fn add<T>(
        &mut self,
        fill: impl FnOnce(Self) -> io::Result<T>,
    ) -> io::Result<(Stored, T)> {
        let start = self.0.metadata()?.len();
        let result = fill(self.clone())?;
        Ok((Stored { store: self.clone(), range: start..self.0.metadata()?.len() }, result))
    }
}

impl Write for Store {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write a temporary file: {error}"))
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stored {
    pub(super) fn len(&self) -> u64 {
        self.range.end - self.range.start
    }
}

impl Read for Stored {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.len().min(buffer.len() as u64) as usize;
        let count = self.store.0.read_at(&mut buffer[..wanted], self.range.start)?;
        self.range.start += count as u64;
        Ok(count)
    }
}
