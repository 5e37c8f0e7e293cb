//! A board whose input is all written beforehand.

use std::collections::VecDeque;

use embedded_io::{ErrorKind, ErrorType, Read, ReadReady, Write};
use sidestep_core::link::MAX_PAYLOAD;
use sidestep_core::{Bytes, device};

/// It has what is ahead of a pause at once, and the rest only when it waits for it.
#[derive(Default)]
pub(crate) struct Scripted {
    /// `None` is damage.
    parts: VecDeque<VecDeque<Option<u8>>>,
    pub(crate) sent: Vec<u8>,
    /// How much had been sent at each pause.
    pub(crate) sent_by_pause: Vec<usize>,
    pub(crate) ticks: u32,
}

impl Scripted {
    /// Adds a pause, unless this is the start, and then `bytes`.
    pub(crate) fn then(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.parts.push_back(bytes.as_ref().iter().copied().map(Some).collect());
        self
    }

    pub(crate) fn damage(mut self) -> Self {
        self.parts.push_back([None].into());
        self
    }

    pub(crate) fn serve(mut self, workspace: Bytes) -> Self {
        device::serve(&mut self, &mut vec![!0; workspace.words()]);
        self
    }
}

impl device::Board for Scripted {
    const NAME: &'static str = "test";
    const RECEIVE_QUEUE: Bytes = Bytes(2048);

    fn tick(&mut self) {
        self.ticks += 1;
    }

    fn stopwatch_hz(&self) -> u32 {
        1000
    }

    fn stop_stopwatch(&mut self) -> u32 {
        100
    }

    fn peak_stack(&mut self) -> Bytes {
        Bytes(300)
    }

    fn take_log(&mut self) -> heapless::Vec<u8, MAX_PAYLOAD> {
        [0xAB, 0].into_iter().collect()
    }
}

impl ErrorType for Scripted {
    type Error = ErrorKind;
}

impl Read for Scripted {
    fn read(&mut self, into: &mut [u8]) -> Result<usize, ErrorKind> {
        while let Some(part) = self.parts.front_mut() {
            if let Some(byte) = part.pop_front() {
                into[0] = byte.ok_or(ErrorKind::InvalidData)?;
                return Ok(1);
            }
            self.parts.pop_front();
            self.sent_by_pause.push(self.sent.len());
        }
        Ok(0)
    }
}

impl ReadReady for Scripted {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        Ok(self.parts.front().is_some_and(|part| !part.is_empty()))
    }
}

impl Write for Scripted {
    /// It takes a few bytes at a time, as a UART's FIFO does.
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.sent.extend(bytes.iter().take(8));
        Ok(bytes.len().min(8))
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}
