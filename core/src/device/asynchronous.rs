//! Driving the request loop as an async task.

use core::future::poll_fn;
use core::pin::{Pin, pin};
use core::task::Poll;

use embedded_io_async::{Read, Write};

use super::port::{Need, Received};
use super::request_loop::RequestLoop;
use super::{Platform, Server, WithConsole};
use crate::task::yield_once;
use crate::{AllProblems, ProblemSet, Steps, Word};

/// A [`Platform`] that holds its UART whole, so that [`Platform::set_baud`] can reach the driver.
pub trait UartPlatform: Platform {
    /// A buffered UART. A read of it must be safe to cancel, and ready on its first poll if a byte
    /// has arrived.
    type Uart: Read + Write;

    /// Lends the UART for one read, or for one write and its flush.
    fn uart(&mut self) -> &mut Self::Uart;
}

/// Like [`serve`](super::serve), as a task that yields after about `budget` of work, even if its
/// input is always ready. It needs no particular executor, and takes about 2 KiB.
///
/// One read of one byte stays pending while it writes and solves. So `input` should be buffered,
/// and its reads need not be safe to cancel. If a change of speed needs the driver that `input`
/// and `output` are halves of, use [`serve_uart_async`].
///
/// ```
/// use sidestep_core::device::{self, Platform};
/// use sidestep_core::{Steps, escape};
///
/// struct Example;
///
/// impl Platform for Example {
///     const NAME: &'static str = "example";
/// }
///
/// // On a board, these are the halves of a buffered UART or of a USB serial port.
/// let (mut typed, mut shown) = (&b"escape\r2 2 0 4\r"[..], [0; 3]);
/// # let mut task = Box::pin(async {
/// let mut buffer = [0; escape::WORKSPACE.words()];
/// device::serve_async(&mut typed, &mut &mut shown[..], &mut Example, &mut buffer, Steps(2048)).await;
/// assert_eq!(&shown, b"4\r\n");
/// # });
/// # let mut context = core::task::Context::from_waker(core::task::Waker::noop());
/// # while task.as_mut().poll(&mut context).is_pending() {}
/// ```
pub fn serve_async(
    input: &mut impl Read,
    output: &mut impl Write,
    platform: &mut impl Platform,
    buffer: &mut [Word],
    budget: Steps,
) -> impl Future<Output = ()> {
    WithConsole::<AllProblems>::serve_async(input, output, platform, buffer, budget)
}

/// Like [`serve_async`], and at the same cost, over a UART that `platform` holds. No read is pending
/// while `platform` is called, so it can change the speed of a driver whose halves cannot.
pub fn serve_uart_async(
    platform: &mut impl UartPlatform,
    buffer: &mut [Word],
    budget: Steps,
) -> impl Future<Output = ()> {
    WithConsole::<AllProblems>::serve_uart_async(platform, buffer, budget)
}

impl<P: ProblemSet, const CONSOLE: bool> Server<P, CONSOLE> {
    /// Like [`serve_async`], with only this server's parts.
    pub async fn serve_async(
        input: &mut impl Read,
        output: &mut impl Write,
        platform: &mut impl Platform,
        buffer: &mut [Word],
        budget: Steps,
    ) {
        let mut requests = RequestLoop::<P, CONSOLE>::new(budget);
        loop {
            let mut byte = [0];
            let count = {
                let mut read = pin!(input.read(&mut byte));
                loop {
                    match requests.run(platform, buffer) {
                        Need::Send => send(output, requests.port.take_outgoing()).await,
                        Need::Byte => break read.await,
                        Need::ByteIfReady => match poll_once(read.as_mut()).await {
                            Poll::Ready(count) => break count,
                            Poll::Pending => requests.port.deliver(Received::Nothing),
                        },
                        Need::Pause | Need::Idle => yield_once().await,
                        Need::Stop => return,
                    }
                }
            };
            requests.port.deliver(Received::from_read(count.ok(), byte));
        }
    }

    /// Like [`serve_uart_async`], with only this server's parts.
    pub async fn serve_uart_async(
        platform: &mut impl UartPlatform,
        buffer: &mut [Word],
        budget: Steps,
    ) {
        let mut requests = RequestLoop::<P, CONSOLE>::new(budget);
        loop {
            match requests.run(platform, buffer) {
                Need::Send => send(platform.uart(), requests.port.take_outgoing()).await,
                Need::Byte => {
                    let mut byte = [0];
                    let count = platform.uart().read(&mut byte).await;
                    requests.port.deliver(Received::from_read(count.ok(), byte));
                }
                Need::ByteIfReady => {
                    let mut byte = [0];
                    let polled = poll_once(pin!(platform.uart().read(&mut byte))).await;
                    requests.port.deliver(match polled {
                        Poll::Ready(count) => Received::from_read(count.ok(), byte),
                        Poll::Pending => Received::Nothing,
                    });
                }
                Need::Pause | Need::Idle => yield_once().await,
                Need::Stop => return,
            }
        }
    }
}

fn poll_once<F: Future>(mut future: Pin<&mut F>) -> impl Future<Output = Poll<F::Output>> {
    poll_fn(move |context| Poll::Ready(future.as_mut().poll(context)))
}

/// What the port refuses is lost, as any bytes may be, and a host asks again.
async fn send(output: &mut impl Write, mut bytes: &[u8]) {
    while !bytes.is_empty() {
        let Ok(count @ 1..) = output.write(bytes).await else { return };
        bytes = bytes.get(count..).unwrap_or_default();
    }
    let _ = output.flush().await;
}
