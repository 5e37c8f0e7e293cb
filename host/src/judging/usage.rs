//! The kernel's record of a process's peak memory, which neither `std` nor `rustix` gives.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::{io, mem};

use bytesize::ByteSize;
use rustix::process::Pid;

/// The unit of `ru_maxrss`, in bytes.
const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

/// The calling process's peak. It makes one system call, and neither allocates nor takes a lock.
#[expect(unsafe_code, reason = "getrusage has no safe wrapper")]
pub(super) fn own_peak() -> io::Result<ByteSize> {
    // SAFETY: the pointer is valid for writes of its type.
    peak_from(|usage| unsafe { libc::getrusage(libc::RUSAGE_SELF, usage) })
}

/// Reaps a child that has exited, so it does not block. Gives how it ended, and its peak.
#[expect(unsafe_code, reason = "wait4 has no safe wrapper")]
pub(super) fn reap(child: Pid) -> io::Result<(ExitStatus, ByteSize)> {
    let mut status = 0;
    // SAFETY: both pointers are valid for writes of their types.
    let peak =
        peak_from(|usage| unsafe { libc::wait4(child.as_raw_pid(), &raw mut status, 0, usage) })?;
    Ok((ExitStatus::from_raw(status), peak))
}

#[expect(unsafe_code, reason = "rusage has private fields, and no constructor")]
fn peak_from(call: impl FnOnce(&mut libc::rusage) -> i32) -> io::Result<ByteSize> {
    // SAFETY: `rusage` holds only integers, for which zero is valid.
    let mut usage = unsafe { mem::zeroed() };
    if call(&mut usage) < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(ByteSize(u64::try_from(usage.ru_maxrss).unwrap_or(0) * MAXRSS_UNIT))
}
