//! How much more than a problem's limits some programs may use.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use bytesize::ByteSize;

use super::Limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Allowance {
    time_factor: u32,
    extra_time: Duration,
    extra_memory: ByteSize,
}

impl Allowance {
    pub(super) const NONE: Self = Self::new(1, 0, 0);
    pub(super) const SANITIZERS: Self = Self::new(5, 1, 512);
    pub(super) const JAVA: Self = Self::new(2, 2, 512);
    const PYTHON: Self = Self::new(10, 2, 512);

    const fn new(time_factor: u32, seconds: u64, mebibytes: u64) -> Self {
        Self {
            time_factor,
            extra_time: Duration::from_secs(seconds),
            extra_memory: ByteSize::mib(mebibytes),
        }
    }

    /// For what `interpreter` runs. Its folder and a version, as in `python3.12`, do not count.
    pub(super) fn of(interpreter: &OsStr) -> Self {
        let name = Path::new(interpreter).file_name().unwrap_or_default().to_string_lossy();
        match name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-') {
            "java" => Self::JAVA,
            "python" | "pypy" => Self::PYTHON,
            _ => Self::NONE,
        }
    }
}

/// A problem's limits, and those that the user gave in their place.
#[derive(Clone, Copy)]
pub(crate) struct LimitChoice {
    pub(crate) default: Limits,
    pub(crate) time: Option<Duration>,
    pub(crate) memory: Option<ByteSize>,
}

impl LimitChoice {
    /// A limit that the user gave is taken as it is.
    pub(super) fn with(self, allowance: Allowance) -> Limits {
        let time = self.default.time * allowance.time_factor + allowance.extra_time;
        let memory = self.default.memory + allowance.extra_memory;
        Limits::new(self.time.unwrap_or(time), self.memory.unwrap_or(memory))
    }
}
