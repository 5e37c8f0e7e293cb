//! Collecting what a program prints, without ever waiting for it.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionread;

/// One of a program's output streams.
pub(super) struct Capture {
    /// `None` once every writer has closed it.
    pub(super) pipe: Option<File>,
    pub(super) bytes: Vec<u8>,
}

impl Capture {
    pub(super) fn new(pipe: Option<impl Into<OwnedFd>>) -> Self {
        Self { pipe: pipe.map(|pipe| File::from(pipe.into())), bytes: Vec::new() }
    }

    /// Takes just what the pipe holds now, so neither silence nor a flood can detain it.
    pub(super) fn collect(&mut self) -> io::Result<()> {
        let Some(pipe) = &self.pipe else { return Ok(()) };
        let mut source = [PollFd::new(pipe, PollFlags::IN)];
        rustix::io::retry_on_intr(|| poll(&mut source, Some(&Timespec::default())))?;
        let is_closed = source[0].revents().contains(PollFlags::HUP);
        pipe.take(ioctl_fionread(pipe)?).read_to_end(&mut self.bytes)?;
        if is_closed {
            self.pipe = None;
        }
        Ok(())
    }
}
