//! The bytes to and from a board, as the link's client wants them.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

/// How long a line may refuse a write, or hold one unsent. It is short, so that a stalled line
/// still fails in time.
pub(super) const WRITE_TIMEOUT: Duration = Duration::from_millis(200);

/// Pieces of a stream, read on a thread of their own so that nobody else need block. The channel
/// closes at the stream's end.
pub(super) type Pieces = Receiver<io::Result<Vec<u8>>>;

pub(super) fn read_in_background(mut stream: impl Read + Send + 'static) -> Pieces {
    let (sender, receiver) = sync_channel(16);
    std::thread::spawn(move || {
        let mut buffer = [0; 8192];
        loop {
            let piece = match stream.read(&mut buffer) {
                Ok(0) => return,
                Err(error) if is_passing(&error) => continue,
                result => result.map(|len| buffer[..len].to_vec()),
            };
            let failed = piece.is_err();
            if sender.send(piece).is_err() || failed {
                return;
            }
        }
    });
    receiver
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// The two directions of a line: the `pieces` that arrive, and the `device` to write to.
pub(super) struct Wire<D> {
    pieces: Pieces,
    unread: VecDeque<u8>,
    /// How the stream ended, to be reported once all before it has been read.
    ending: Option<io::Result<usize>>,
    pub(super) device: D,
}

impl<D> Wire<D> {
    pub(super) fn new(device: D, pieces: Pieces) -> Self {
        Self { pieces, unread: VecDeque::new(), ending: None, device }
    }

    /// Waits up to `limit` for something to read, and says whether there is.
    pub(super) fn wait(&mut self, limit: Duration) -> bool {
        if self.unread.is_empty() && self.ending.is_none() {
            match self.pieces.recv_timeout(limit) {
                Ok(Ok(piece)) => self.unread = piece.into(),
                Ok(Err(error)) => self.ending = Some(Err(error)),
                Err(RecvTimeoutError::Disconnected) => self.ending = Some(Ok(0)),
                Err(RecvTimeoutError::Timeout) => return false,
            }
        }
        true
    }
}

impl<D> embedded_io::ErrorType for Wire<D> {
    type Error = io::Error;
}

impl<D> embedded_io::ReadReady for Wire<D> {
    fn read_ready(&mut self) -> io::Result<bool> {
        Ok(self.wait(Duration::ZERO))
    }
}

impl<D> embedded_io::Read for Wire<D> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.wait(Duration::MAX);
        if self.unread.is_empty() {
            self.ending.take().unwrap_or(Ok(0))
        } else {
            Read::read(&mut self.unread, into)
        }
    }
}

impl<D: Write> embedded_io::Write for Wire<D> {
    /// Bytes that a stuck port will not take count as lost, which the link deals with.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.device
            .write(bytes)
            .or_else(|error| if is_passing(&error) { Ok(bytes.len()) } else { Err(error) })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.device.flush()
    }
}
