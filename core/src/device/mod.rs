//! A board's request loop: a console for people and a [link](crate::link) for programs, on one UART.
//!
//! ```
//! use embedded_io::{ErrorType, Read, ReadReady, Write};
//! use sidestep_core::{device, escape};
//!
//! // A real board wraps its HAL's UART. This one has had a command and a case typed at it.
//! struct Uart { received: &'static [u8], sent: Vec<u8> }
//!
//! impl device::Board for Uart {
//!     const NAME: &'static str = "example";
//! }
//! impl ErrorType for Uart {
//!     type Error = core::convert::Infallible;
//! }
//! impl Read for Uart {
//!     fn read(&mut self, into: &mut [u8]) -> Result<usize, Self::Error> { self.received.read(into) }
//! }
//! impl ReadReady for Uart {
//!     fn read_ready(&mut self) -> Result<bool, Self::Error> { Ok(!self.received.is_empty()) }
//! }
//! impl Write for Uart {
//!     fn write(&mut self, bytes: &[u8]) -> Result<usize, Self::Error> {
//!         self.sent.extend(bytes);
//!         Ok(bytes.len())
//!     }
//!     fn flush(&mut self) -> Result<(), Self::Error> { Ok(()) }
//! }
//!
//! let mut uart = Uart { received: b"escape\r2 2 0 4\r", sent: Vec::new() };
//! device::serve(&mut uart, &mut [0; escape::WORKSPACE.words()]);
//! assert_eq!(uart.sent, b"4\r\n");
//! ```
//!
//! There is one loop, a state machine that does no input or output itself. [`serve`] drives it
//! with blocking calls, and `serve_async` or `serve_uart_async`, with the feature `async`, as a
//! task. A [`Server`] does each with only the parts that its type names.

#[cfg(feature = "async")]
mod asynchronous;
mod blocking;
mod board;
mod cases;
mod console;
mod outbox;
mod platform;
mod port;
mod request_loop;
mod session;
mod speed;

use core::marker::PhantomData;

pub use blocking::serve;
pub use board::Board;
#[cfg(feature = "async")]
pub use {
    asynchronous::{UartPlatform, serve_async, serve_uart_async},
    platform::Platform,
};

use crate::AllProblems;

/// The first line of the console's help. Every image that holds the request loop holds this text,
/// with or without the console, so tools can tell one from other firmware. It will not change.
pub const SIGNATURE: &str = "Sidestep console";

/// The version that `info` and the handshake report.
const FIRMWARE_VERSION: &str = env!("CARGO_PKG_VERSION");

/// The request loop for the problems in `P`, with the link and perhaps the console. No code for the
/// rest is linked, and a request for another problem is refused with the reason.
///
/// ```
/// use sidestep_core::device::{Board, LinkOnly};
/// use sidestep_core::{OnlyEscape, escape};
///
/// fn serve_escape(board: &mut impl Board) {
///     LinkOnly::<OnlyEscape>::serve(board, &mut [0; escape::WORKSPACE.words()]);
/// }
/// ```
#[derive(Debug)]
pub struct Server<P, const CONSOLE: bool>(PhantomData<P>);

/// A [`Server`] with the link and the console.
pub type WithConsole<P = AllProblems> = Server<P, true>;

/// A [`Server`] with the link alone.
pub type LinkOnly<P = AllProblems> = Server<P, false>;
