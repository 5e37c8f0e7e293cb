//! A serial port on Windows, where only one program can have it open. It uses no call that is
//! particular to Windows, so it is tested on a pty.

use std::io::{self, ErrorKind, Read};
use std::time::Duration;

use serialport::SerialPort;

use super::{drain, settings};

pub(super) struct Handle {
    pub(super) port: Box<dyn SerialPort>,
}

pub(super) fn open(path: &str, baud: u32) -> io::Result<(Handle, impl Read + use<>)> {
    // serialport gives one kind of error for a port that is absent and one that is in use.
    let port = settings(path, baud).open().map_err(|error| match error.kind() {
        serialport::ErrorKind::NoDevice if is_present(path) => {
            io::Error::from(ErrorKind::ResourceBusy)
        }
        _ => error.into(),
    })?;
    let reader = PollingReader(port.try_clone()?);
    Ok((Handle { port }, reader))
}

impl Drop for Handle {
    fn drop(&mut self) {
        drain(&*self.port);
    }
}

fn is_present(path: &str) -> bool {
    let name = path.trim_start_matches(r"\\.\");
    let ports = serialport::available_ports().unwrap_or_default();
    ports.iter().any(|port| port.port_name.eq_ignore_ascii_case(name))
}

/// Reads only what has arrived already, and so never waits inside the driver.
///
/// serialport opens a Windows port for synchronous I/O, where a handle and its clones run one call
/// at a time. A read that waited there for the board would hold up the write that the board awaits.
struct PollingReader(Box<dyn SerialPort>);

impl Read for PollingReader {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let arrived = self.0.bytes_to_read()? as usize;
        if arrived == 0 {
            std::thread::sleep(Duration::from_millis(1));
            return Err(ErrorKind::TimedOut.into());
        }
        let len = arrived.min(into.len());
        self.0.read(&mut into[..len])
    }
}

#[cfg(unix)]
#[test]
fn the_polling_reader_leaves_the_waiting_to_its_caller() {
    use std::io::Write;

    let (mut board, pty) = serialport::TTYPort::pair().unwrap();
    let (_handle, mut reader) = open(&pty.name().unwrap(), 115_200).unwrap();
    let error = reader.read(&mut [0; 8]).unwrap_err();
    // serialport's own time-out comes with a message.
    assert!(error.kind() == ErrorKind::TimedOut && error.get_ref().is_none(), "{error}");

    board.write_all(b"hello").unwrap();
    let pieces = crate::board::wire::read_in_background(reader);
    assert_eq!(pieces.iter().flat_map(Result::unwrap).take(5).collect::<Vec<_>>(), b"hello");
}
