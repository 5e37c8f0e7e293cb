//! Where there is no `/proc`, nothing is known of a process until it ends.

use std::fs::Metadata;
use std::iter;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use rustix::process::Pid;

use super::clock::Activity;

pub(super) struct Survey;

pub(super) fn our_children() -> impl Iterator<Item = Pid> {
    iter::empty()
}

impl Survey {
    pub(super) fn take() -> Self {
        Self
    }

    pub(super) fn own_cpu_times(&self) -> impl Iterator<Item = (i32, Duration)> {
        iter::empty()
    }

    pub(super) fn cpu_time(&self) -> Duration {
        Duration::ZERO
    }

    /// With no way to tell waiting from sleeping, all of the wall time is charged.
    pub(super) fn activity(&self) -> Activity {
        Activity::Asleep
    }

    pub(super) fn files_being_written(&self) -> Vec<(PathBuf, Metadata)> {
        Vec::new()
    }

    pub(super) fn bytes_written(&self) -> ByteSize {
        ByteSize(0)
    }

    pub(super) fn raise_peak(&self, peak: ByteSize) -> ByteSize {
        peak
    }
}
