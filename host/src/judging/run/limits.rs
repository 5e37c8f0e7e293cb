//! What a program may use.

use std::fmt;
use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// CPU time, plus time spent asleep.
    pub(crate) time: Duration,
    /// Resident size, over all its processes.
    pub(crate) memory: ByteSize,
    /// The size of all the files that it writes.
    pub(crate) files: ByteSize,
}

/// A limit that a program went over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Limit {
    Time,
    Memory,
    Output,
    Files,
}

impl Limits {
    pub(crate) const fn new(time: Duration, memory: ByteSize) -> Self {
        Self { time, memory, files: ByteSize::mib(64) }
    }

    pub(super) fn exceeded(self, time: Duration, memory: ByteSize) -> Option<Limit> {
        if memory > self.memory {
            Some(Limit::Memory)
        } else {
            (time > self.time).then_some(Limit::Time)
        }
    }
}

/// The most that a program may print. No answer is twice as long as its case, so right output
/// always fits.
pub(super) fn output_limit(input: ByteSize) -> ByteSize {
    ByteSize::mib(8) + input * 2_u64
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} and {}", humantime::format_duration(self.time), self.memory.display().iec())
    }
}
