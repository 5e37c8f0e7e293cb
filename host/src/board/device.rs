//! What a board is reached through.

use std::io::{self, ErrorKind, Write};
use std::time::{Duration, Instant};

use super::emulator::Emulator;
use super::line::Line;
use super::port::{self, Port};
use super::socket::{self, Address, Socket};
use super::wire::Pieces;
use crate::failure::{Exit, Outcome};

/// The time between tries at a port or server that is not there yet.
const RETRY: Duration = Duration::from_millis(100);

pub(super) enum Device {
    Port(Port),
    Socket(Socket),
    Emulator(Emulator),
}

impl Device {
    /// Opens the serial port or socket that `name` spells, and gives what arrives on it.
    pub(super) fn open(name: &str, line: &Line) -> Outcome<(Self, Pieces)> {
        let (address, started) = (Address::parse(name)?, Instant::now());
        let time_left = || line.wait().saturating_sub(started.elapsed());
        loop {
            let opened = match &address {
                Some(address) => Socket::open(address, time_left().max(RETRY))
                    .map(|(socket, pieces)| (Self::Socket(socket), pieces)),
                None => {
                    Port::open(name, line.baud).map(|(port, pieces)| (Self::Port(port), pieces))
                }
            };
            match opened {
                Ok(opened) => return Ok(opened),
                Err(error) if line.waits_for_port() && is_absent(&error) && time_left() > RETRY => {
                    std::thread::sleep(RETRY);
                }
                Err(error) => {
                    let (cause, hint) = if address.is_some() {
                        socket::explain(&error)
                    } else {
                        port::explain(&error)
                    };
                    let failure = Exit::Device.because(format_args!("cannot open {name}: {cause}"));
                    return Err(failure.with_hint(hint));
                }
            }
        }
    }

    /// An emulator's streams have no speed, and raw TCP can neither see nor set the far UART's.
    pub(super) fn has_baud(&self) -> bool {
        matches!(self, Self::Port(_))
    }

    /// A port that refuses keeps its old speed. The link then finds silence, and tries a lower one.
    pub(super) fn set_baud(&mut self, baud: u32) {
        if let Self::Port(port) = self {
            let _ = port.flush();
            let _ = port.set_baud(baud);
        }
    }

    fn sender(&mut self) -> &mut dyn Write {
        match self {
            Self::Port(port) => port,
            Self::Socket(Socket(stream)) => stream,
            Self::Emulator(emulator) => &mut emulator.uart,
        }
    }
}

/// Whether the error is that of a port or server that may yet appear.
fn is_absent(error: &io::Error) -> bool {
    use ErrorKind::{ConnectionRefused, HostUnreachable, NotFound, TimedOut};
    matches!(error.kind(), NotFound | ConnectionRefused | HostUnreachable | TimedOut)
}

impl Write for Device {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sender().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sender().flush()
    }
}
