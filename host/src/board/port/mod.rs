//! A serial port, on any system.

#[cfg(unix)]
mod unix;
#[cfg(any(windows, test))]
mod windows;

use std::io::{self, ErrorKind, Write};
use std::time::{Duration, Instant};

use serialport::{ClearBuffer, SerialPort};
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

use super::wire::{Pieces, WRITE_TIMEOUT, read_in_background};

/// The sending side of an open port, and its settings.
pub(super) struct Port(system::Handle);

impl Port {
    /// Gives the port, and what arrives on it.
    pub(super) fn open(path: &str, baud: u32) -> io::Result<(Self, Pieces)> {
        let (handle, reader) = system::open(path, baud)?;
        Ok((Self(handle), read_in_background(reader)))
    }

    pub(super) fn set_baud(&mut self, baud: u32) -> io::Result<()> {
        Ok(self.0.port.set_baud_rate(baud)?)
    }
}

impl Write for Port {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.port.write(bytes)
    }

    /// The system's own flush also empties an adapter, but on a stalled port it would never return.
    fn flush(&mut self) -> io::Result<()> {
        if drain(&*self.0.port) { self.0.port.flush() } else { Err(ErrorKind::TimedOut.into()) }
    }
}

/// Waits for the driver to send what it holds, and says whether it has. What a stalled port has not
/// taken by then is discarded, where the driver allows that.
fn drain(port: &dyn SerialPort) -> bool {
    let started = Instant::now();
    while port.bytes_to_write().is_ok_and(|unsent| unsent > 0) {
        if started.elapsed() > WRITE_TIMEOUT {
            let _ = port.clear(ClearBuffer::Output);
            return false;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    true
}

/// Why a port did not open, and what to do about it.
pub(super) fn explain(error: &io::Error) -> (String, &'static str) {
    match error.kind() {
        ErrorKind::ResourceBusy => (
            "another program is using it".into(),
            "close the terminal, serial monitor or other `sidestep` that has it open",
        ),
        ErrorKind::Unsupported => (
            "not a serial port".into(),
            "`sidestep ports` lists the serial ports; a firmware image goes with --emulate",
        ),
        ErrorKind::PermissionDenied => {
            (error.to_string(), "on Linux, join the port's group: usually dialout or uucp")
        }
        ErrorKind::NotFound => {
            (error.to_string(), "is the board plugged in? `sidestep ports` lists the serial ports")
        }
        _ => (
            error.to_string(),
            "check that this is the board's port and that it supports the --baud, or plug the board in again",
        ),
    }
}

fn settings(path: &str, baud: u32) -> serialport::SerialPortBuilder {
    // A board with native USB sends nothing until DTR is up. Unix raises it unasked; Windows does not.
    serialport::new(path, baud).timeout(WRITE_TIMEOUT).dtr_on_open(true)
}

/// The tests may run as root, whom no real port refuses.
#[cfg(unix)]
#[test]
fn a_forbidden_port_and_an_exclusive_one_get_their_own_hints() {
    let hint = |errno: rustix::io::Errno| explain(&errno.into()).1;
    assert!(hint(rustix::io::Errno::ACCESS).contains("dialout"));
    assert!(hint(rustix::io::Errno::BUSY).contains("has it open"));
}
