//! Copying an input or its answers, into the store and out of it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};

use super::limit::{MAX_HELD, check_size};
use super::store::Stored;
use crate::input::Input;

/// UTF-8's, and UTF-16's in each byte order.
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];

/// Fills `file` with an input as a program expects it, and leaves it open at its start. One with a
/// byte-order mark becomes UTF-8 with none, and with LF line ends. Any other keeps its bytes.
pub(super) fn copy_for_program(input: &Stored, file: &mut File) -> io::Result<()> {
    let mut start = Vec::new();
    input.clone().take(3).read_to_end(&mut start)?;
    if BYTE_ORDER_MARKS.iter().any(|mark| start.starts_with(mark)) {
        copy_with_line_feeds(Input::new("", input.clone(), Some(input.len())).text, &mut *file)?;
    } else {
        io::copy(&mut input.clone(), file)?;
    }
    file.rewind()
}

pub(super) fn copy_answers(text: impl Read, copy: impl Write) -> io::Result<()> {
    let mut text = text.take(MAX_HELD.0 + 1);
    copy_with_line_feeds(&mut text, copy)?;
    check_size("answers", MAX_HELD.0 + 1 - text.limit())
}

pub(super) fn read_answers(answers: &Stored) -> io::Result<String> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(answers.len() as usize)?;
    answers.clone().read_to_end(&mut bytes)?;
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}

/// Ends each line with LF, whether it had that, CRLF or CR.
fn copy_with_line_feeds(text: impl Read, copy: impl Write) -> io::Result<()> {
    const LONGEST_PIECE: u64 = 64 * 1024;
    let (mut text, mut copy) = (BufReader::new(text), BufWriter::new(copy));
    let (mut piece, mut follows_return) = (Vec::new(), false);
    while text.by_ref().take(LONGEST_PIECE).read_until(b'\r', &mut piece)? > 0 {
        let start = usize::from(follows_return && piece[0] == b'\n');
        follows_return = piece.pop_if(|last| *last == b'\r').is_some();
        piece.extend(follows_return.then_some(b'\n'));
        copy.write_all(&piece[start..])?;
        piece.clear();
    }
    copy.flush()
}

/// Copies an input as it is read, so that junk is refused at its first fault and not at its end.
pub(super) struct Tee<R, W> {
    source: R,
    copy: W,
    len: u64,
    may_be_endless: bool,
}

impl<R, W> Tee<R, W> {
    pub(super) fn new(source: R, copy: W, may_be_endless: bool) -> Self {
        Self { source, copy, len: 0, may_be_endless }
    }
}

impl<R: Read, W: Write> Read for Tee<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.len += count as u64;
        if self.may_be_endless {
            check_size("an input that is not a regular file", self.len)?;
        }
        self.copy.write_all(&buffer[..count])?;
        Ok(count)
    }
}
