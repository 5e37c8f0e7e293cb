//! The kernel's record of what a process used, which neither `std` nor `rustix` gives.

use std::time::Duration;
use std::{io, mem};

use bytesize::ByteSize;
use rustix::process::Pid;

/// The unit of `ru_maxrss`, in bytes.
const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

/// A child that has ended. The figures cover the children that it waited for.
pub(super) struct Reaped {
    pub(super) pid: Pid,
    pub(super) wait_status: i32,
    pub(super) cpu_time: Duration,
    /// The most that any one of them held.
    pub(super) peak_memory: ByteSize,
}

/// Reaps any child that has ended, without blocking. It fails if there are no children at all.
#[expect(unsafe_code, reason = "wait4 has no safe wrapper")]
pub(super) fn reap() -> io::Result<Option<Reaped>> {
    let mut wait_status = 0;
    // SAFETY: `rusage` holds only integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { mem::zeroed() };
    // SAFETY: both pointers are valid for writes of their types.
    let pid = unsafe { libc::wait4(-1, &raw mut wait_status, libc::WNOHANG, &raw mut usage) };
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(Pid::from_raw(pid).map(|pid| Reaped {
        pid,
        wait_status,
        cpu_time: duration(usage.ru_utime) + duration(usage.ru_stime),
        peak_memory: ByteSize(u64::try_from(usage.ru_maxrss).unwrap_or(0) * MAXRSS_UNIT),
    }))
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec.try_into().unwrap_or(0))
        + Duration::from_micros(time.tv_usec.try_into().unwrap_or(0))
}
