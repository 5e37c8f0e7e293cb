//! The simulation, as the async request loop and its executor see it.

use std::cell::RefCell;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use embedded_io::{ErrorKind, ErrorType, ReadReady};
use sidestep_core::device::{self, Board, Platform, UartPlatform};
use sidestep_core::link::MAX_PAYLOAD;
use sidestep_core::{Bytes, Steps, Word, embedded_io_async};

use super::RECEIVE_QUEUE;

/// The task's input should be buffered, so it always has the full queue.
type World<'w, 'u> = super::World<'w, 'u, RECEIVE_QUEUE>;

struct Shared<'s, 'w, 'u>(&'s RefCell<&'s mut World<'w, 'u>>);

struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Like `device::serve`. A task that has not woken itself sleeps until something may have arrived.
pub(super) fn serve(world: &mut World<'_, '_>, buffer: &mut [Word], budget: Steps) {
    let has_whole_uart = world.bench.has_whole_uart;
    let world = RefCell::new(world);
    let [mut input, mut output, mut platform] = [(); 3].map(|()| Shared(&world));
    let mut task = pin!(async {
        if has_whole_uart {
            device::serve_uart_async(&mut platform, buffer, budget).await;
        } else {
            device::serve_async(&mut input, &mut output, &mut platform, buffer, budget).await;
        }
    });
    let woken = Arc::new(Woken(false.into()));
    let waker = Waker::from(woken.clone());
    while task.as_mut().poll(&mut Context::from_waker(&waker)).is_pending() {
        let mut world = world.borrow_mut();
        if woken.0.swap(false, Ordering::Relaxed) { world.tick() } else { world.sleep() }
    }
}

impl ErrorType for Shared<'_, '_, '_> {
    type Error = ErrorKind;
}

impl embedded_io_async::Read for Shared<'_, '_, '_> {
    async fn read(&mut self, into: &mut [u8]) -> Result<usize, ErrorKind> {
        poll_fn(|_| {
            let mut world = self.0.borrow_mut();
            match world.read_ready()? {
                true => Poll::Ready(embedded_io::Read::read(*world, into)),
                false => Poll::Pending,
            }
        })
        .await
    }
}

impl embedded_io_async::Write for Shared<'_, '_, '_> {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        embedded_io::Write::write(*self.0.borrow_mut(), bytes)
    }

    async fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}

impl UartPlatform for Shared<'_, '_, '_> {
    type Uart = Self;

    fn uart(&mut self) -> &mut Self {
        self
    }
}

impl Platform for Shared<'_, '_, '_> {
    const NAME: &'static str = World::NAME;
    const RECEIVE_QUEUE: Bytes = World::RECEIVE_QUEUE;
    const MAX_BAUD: u32 = World::MAX_BAUD;

    fn set_baud(&mut self, baud: Option<u32>) {
        self.0.borrow_mut().set_baud(baud);
    }

    fn milliseconds(&mut self) -> Option<u32> {
        self.0.borrow_mut().milliseconds()
    }

    fn backlog(&mut self) -> Bytes {
        self.0.borrow_mut().backlog()
    }

    fn take_log(&mut self) -> heapless::Vec<u8, MAX_PAYLOAD> {
        self.0.borrow_mut().take_log()
    }
}
