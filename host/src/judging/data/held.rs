//! What the judge must hold whole: an input that can be read only once, and an input's answers.

use std::io::{self, BufReader, BufWriter, Read, Write};

use bytesize::ByteSize;

const MAX_HELD: ByteSize = ByteSize::mib(64);

/// Refuses `len` bytes of `what` if they are too many to hold.
pub(super) fn check_size(what: &str, len: usize) -> io::Result<()> {
    if len as u64 <= MAX_HELD.0 {
        return Ok(());
    }
    Err(io::Error::other(format!("over the limit of {} for {what}", MAX_HELD.display().iec())))
}

pub(super) fn read_answers(text: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    text.take(MAX_HELD.0 + 1).read_to_end(&mut bytes)?;
    check_size("answers", bytes.len())?;
    let mut plain = Vec::new();
    copy_with_line_feeds(bytes.as_slice(), &mut plain)?;
    Ok(String::from_utf8_lossy(&plain).into_owned())
}

/// Ends each line with LF, whether it had that, CRLF or CR.
pub(super) fn copy_with_line_feeds(text: impl Read, copy: impl Write) -> io::Result<()> {
    let (mut copy, mut previous) = (BufWriter::new(copy), 0);
    for byte in BufReader::new(text).bytes() {
        let byte = byte?;
        match (previous, byte) {
            (b'\r', b'\n') => {}
            (_, b'\r') => copy.write_all(b"\n")?,
            _ => copy.write_all(&[byte])?,
        }
        previous = byte;
    }
    copy.flush()
}

/// Copies a stream as it is read, so that junk is refused at its first fault and not at its end.
pub(super) struct Tee<R, W> {
    source: R,
    copy: W,
    len: usize,
}

impl<R, W> Tee<R, W> {
    pub(super) fn new(source: R, copy: W) -> Self {
        Self { source, copy, len: 0 }
    }
}

impl<R: Read, W: Write> Read for Tee<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.len += count;
        check_size("an input that is not a regular file", self.len)?;
        self.copy
            .write_all(&buffer[..count])
            .map_err(|error| io::Error::other(format!("cannot write a temporary file: {error}")))?;
        Ok(count)
    }
}
