//! A [`Chip`] and the shared queues, as the core's request loop wants them.

use embedded_io::{ErrorKind, ErrorType, Read, ReadReady, Write};
use sidestep_core::link::MAX_PAYLOAD;
use sidestep_core::{Bytes, device};

use crate::{Chip, Damage, logger, receive, stack};

pub(crate) struct Board<C>(C);

impl<C: Chip> Board<C> {
    pub(crate) fn new(chip: C) -> Self {
        C::listen(true);
        Self(chip)
    }
}

impl<C> ErrorType for Board<C> {
    type Error = ErrorKind;
}

impl<C: Chip> Read for Board<C> {
    fn read(&mut self, into: &mut [u8]) -> Result<usize, ErrorKind> {
        let Some(first) = into.first_mut() else { return Ok(0) };
        *first = receive::next::<C>().map_err(|Damage| ErrorKind::InvalidData)?;
        Ok(1)
    }
}

impl<C> ReadReady for Board<C> {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        Ok(receive::backlog() > 0)
    }
}

impl<C: Chip> Write for Board<C> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        bytes.iter().for_each(|&byte| self.0.send(byte));
        Ok(bytes.len())
    }

    /// The UART sends what it holds by itself.
    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}

impl<C: Chip> device::Board for Board<C> {
    const NAME: &'static str = C::NAME;
    const RECEIVE_QUEUE: Bytes = Bytes(receive::CAPACITY);

    fn backlog(&mut self) -> Bytes {
        Bytes(receive::backlog())
    }

    fn stopwatch_hz(&self) -> u32 {
        self.0.stopwatch_hz()
    }

    fn start_stopwatch(&mut self, undisturbed: bool) {
        if undisturbed {
            C::listen(false);
        }
        self.0.restart_stopwatch();
    }

    fn stop_stopwatch(&mut self) -> u32 {
        let ticks = self.0.read_stopwatch();
        C::listen(true);
        ticks
    }

    fn peak_stack(&mut self) -> Bytes {
        stack::peak()
    }

    fn take_log(&mut self) -> heapless::Vec<u8, MAX_PAYLOAD> {
        logger::take()
    }
}
