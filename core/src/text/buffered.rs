//! A small buffer in front of a plain reader.

use core::ops::Range;

use embedded_io::{BufRead, ErrorType, Read};

use crate::memory::copy;

/// Makes any [`Read`], such as a UART, a source for a [`Reader`](super::Reader), by way of `N`
/// bytes of buffer.
pub struct Buffered<R, const N: usize> {
    source: R,
    bytes: [u8; N],
    unread: Range<usize>,
}

impl<R: Read, const N: usize> Buffered<R, N> {
    /// Wraps `source`.
    pub fn new(source: R) -> Self {
        const { assert!(N > 0, "an empty buffer would look like the end of the input") };
        Self { source, bytes: [0; N], unread: 0..0 }
    }
}

impl<R: Read, const N: usize> ErrorType for Buffered<R, N> {
    type Error = R::Error;
}

impl<R: Read, const N: usize> Read for Buffered<R, N> {
    fn read(&mut self, into: &mut [u8]) -> Result<usize, R::Error> {
        read_buffered(self, into)
    }
}

impl<R: Read, const N: usize> BufRead for Buffered<R, N> {
    fn fill_buf(&mut self) -> Result<&[u8], R::Error> {
        if self.unread.is_empty() {
            self.unread = 0..self.source.read(&mut self.bytes)?;
        }
        Ok(self.bytes.get(self.unread.clone()).unwrap_or_default())
    }

    fn consume(&mut self, count: usize) {
        self.unread.start = self.unread.start.saturating_add(count);
    }
}

/// [`Read::read`] for a type that has a buffer of its own.
pub(crate) fn read_buffered<R: BufRead>(
    source: &mut R,
    into: &mut [u8],
) -> Result<usize, R::Error> {
    if into.is_empty() {
        return Ok(0);
    }
    let count = copy(source.fill_buf()?, into);
    source.consume(count);
    Ok(count)
}
