//! The limit on an input's answers, on an input that can be read only once, and on a file in a zip.

use std::io;

use bytesize::ByteSize;

pub(super) const MAX_HELD: ByteSize = ByteSize::mib(64);

/// Refuses `len` bytes of `what` if they are too many to hold.
pub(super) fn check_size(what: &str, len: u64) -> io::Result<()> {
    if len <= MAX_HELD.0 {
        return Ok(());
    }
    Err(io::Error::other(format!("over the limit of {} for {what}", MAX_HELD.display().iec())))
}
