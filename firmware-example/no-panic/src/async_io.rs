//! Async input and output. Only an `async fn` can await a source's own futures, and each brings one
//! panic, for being polled after its end. `tests/run` checks that no other is left in this build.

use core::future::poll_fn;
use core::hint::black_box;

use sidestep_core::device;
use sidestep_core::embedded_io_async::{ErrorKind, Read, Write};
use sidestep_core::text::{Buffered, Reader};

use crate::{AnyBoard, any, keep, poll_freely};

/// Pending any number of times, and then any value.
fn any_later<T>() -> impl Future<Output = T> {
    poll_fn(|_| any())
}

impl Read for AnyBoard {
    fn read(&mut self, into: &mut [u8]) -> impl Future<Output = Result<usize, ErrorKind>> {
        black_box(into);
        any_later()
    }
}

impl Write for AnyBoard {
    fn write(&mut self, bytes: &[u8]) -> impl Future<Output = Result<usize, ErrorKind>> {
        black_box(bytes);
        any_later()
    }

    fn flush(&mut self) -> impl Future<Output = Result<(), ErrorKind>> {
        any_later()
    }
}

impl device::Platform for AnyBoard {
    const NAME: &'static str = "any";
}

impl device::UartPlatform for AnyBoard {
    type Uart = Self;

    fn uart(&mut self) -> &mut Self {
        self
    }
}

pub fn read_and_serve() {
    let mut reader = Reader::new(any(), Buffered::<_, 64>::new(AnyBoard));
    poll_freely(reader.next_case_async(any(), any()), keep);
    let (input, output, platform) = (&mut AnyBoard, &mut AnyBoard, &mut AnyBoard);
    poll_freely(device::serve_async(input, output, platform, any(), any()), keep);
    poll_freely(device::serve_uart_async(platform, any(), any()), keep);
}
