//! A serial port on Unix, where other programs may share it.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::mem::ManuallyDrop;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::fs::FileTypeExt;
use std::path::Path;
use std::sync::{Arc, Weak};
use std::thread;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use serialport::TTYPort;

use super::{WRITE_TIMEOUT, drain, settings};

/// How long the reader may take to notice that the port is to be closed. Well within
/// [`WRITE_TIMEOUT`].
const READ_TIMEOUT: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };

pub(super) struct Handle {
    /// serialport's own drop would clear an exclusive flag that another program has set since.
    pub(super) port: ManuallyDrop<TTYPort>,
    /// A second opening of the port, which the reader borrows. It is closed last.
    reading: Option<Arc<File>>,
}

pub(super) fn open(path: &str, baud: u32) -> io::Result<(Handle, impl Read + use<>)> {
    let reading = Arc::new(open_if_free(path)?);
    // A macOS pty refuses every speed, and 0 has serialport set none.
    let has_no_speed = cfg!(target_os = "macos") && is_macos_pty(&fs::canonicalize(path)?);
    // A pty keeps its exclusive flag after its user is killed, which would lock out the next.
    let settings = settings(path, if has_no_speed { 0 } else { baud }).exclusive(false);
    let port = settings.open_native().map_err(|error| match error.kind() {
        serialport::ErrorKind::NoDevice => io::Error::from(ErrorKind::ResourceBusy),
        _ => error.into(),
    })?;
    let reader = Reader(Arc::downgrade(&reading));
    Ok((Handle { port: ManuallyDrop::new(port), reading: Some(reading) }, reader))
}

impl Drop for Handle {
    /// Linux's last close of a port waits up to 30 s for unsent output (`closing_wait`, in
    /// `tty_port_close_start`), and its USB serial drivers may ignore a request to discard that.
    /// The end of the process cuts the wait short, but only if another thread is already in it.
    #[expect(unsafe_code, reason = "serialport has no safe way to give up its descriptor")]
    fn drop(&mut self) {
        let is_stalled = !drain(&*self.port);
        // SAFETY: the port owns this descriptor, and is neither used again nor dropped.
        drop(unsafe { OwnedFd::from_raw_fd(self.port.as_raw_fd()) });
        if is_stalled {
            let reading = self.reading.take();
            thread::spawn(|| drop(reading));
            thread::sleep(WRITE_TIMEOUT);
        }
    }
}

/// Reads until the [`Handle`] is dropped.
struct Reader(Weak<File>);

impl Read for Reader {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let Some(file) = self.0.upgrade() else { return Ok(0) };
        poll(&mut [PollFd::new(&file, PollFlags::IN)], Some(&READ_TIMEOUT))?;
        (&*file).read(into)
    }
}

/// Opens `path` if it is a terminal that nobody holds, and changes none of its settings.
/// serialport would blur the causes, and share the port with another `sidestep`.
fn open_if_free(path: &str) -> io::Result<File> {
    if !fs::metadata(path)?.file_type().is_char_device() {
        return Err(ErrorKind::Unsupported.into());
    }
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(path, flags, Mode::empty())?);
    if !file.is_terminal() {
        return Err(ErrorKind::Unsupported.into());
    }
    #[cfg(target_os = "linux")]
    if is_exclusive(&file) {
        return Err(ErrorKind::ResourceBusy.into());
    }
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => ErrorKind::ResourceBusy.into(),
        TryLockError::Error(error) => error,
    })?;
    // serialport takes a shared lock next, and that is what the next `sidestep` will meet.
    file.unlock()?;
    Ok(file)
}

/// Whether a program has set `TIOCEXCL`. That fails everyone's `open` but root's, so root must ask.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "TIOCGEXCL has no safe wrapper")]
fn is_exclusive(terminal: &File) -> bool {
    let mut flag: libc::c_int = 0;
    // SAFETY: the descriptor is open, and this request writes one `int`.
    unsafe { libc::ioctl(terminal.as_raw_fd(), libc::TIOCGEXCL, &raw mut flag) == 0 && flag != 0 }
}

/// macOS names its ptys `/dev/ttys000` and up, and its real ports `/dev/tty.*` and `/dev/cu.*`.
fn is_macos_pty(path: &Path) -> bool {
    path.to_str().is_some_and(|path| path.starts_with("/dev/ttys"))
}

#[test]
fn macos_ptys_are_told_from_its_real_ports() {
    let paths = ["/dev/ttys003", "/dev/tty.serial1", "/dev/cu.usbmodem1102"];
    assert_eq!(paths.map(|path| is_macos_pty(Path::new(path))), [true, false, false]);
}
