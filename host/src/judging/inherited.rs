//! Telling a program's memory from ours. The kernel counts what a child held before `exec`, while
//! it was still a copy of the judge, towards the child's peak.

use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use bytesize::ByteSize;

use super::{procfs, usage};

/// A run too short to sample is better overstated by this much than reported as using nothing.
const SLIGHT: ByteSize = ByteSize::mib(4);

/// Starts a child that reports what it holds just before `exec`. Our own size would not do, since
/// other threads change it around the fork.
#[expect(unsafe_code, reason = "it must be measured between fork and exec")]
pub(super) fn spawn(mut command: Command) -> io::Result<(Child, Inherited)> {
    let (mut reader, mut writer) = io::pipe()?;
    // The closure also makes `std` fork, so that the child inherits just our present heap. After
    // `vfork` it would be charged with the most that we ever held.
    // SAFETY: the closure makes two system calls, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(move || writer.write_all(&usage::own_peak()?.0.to_ne_bytes())) };
    let child = command.spawn()?;

    // This closes our writer, so that a child killed before it reports is not waited for.
    drop(command);
    let mut held = [0; size_of::<u64>()];
    reader.read_exact(&mut held)?;
    Ok((child, Inherited { held: ByteSize(u64::from_ne_bytes(held)), code: procfs::own_code() }))
}

/// What a child had from us.
#[derive(Clone, Copy)]
pub(super) struct Inherited {
    held: ByteSize,
    /// The child runs on from its report to `exec`, and each page fault on the way maps as much of
    /// our code as the kernel likes. So all of it is allowed for.
    code: ByteSize,
}

impl Inherited {
    /// Whether the kernel's `peak` may stand for the program: it cannot be ours, or ours is slight
    /// and it changes no verdict.
    pub(super) fn admits(self, peak: ByteSize, limit: ByteSize) -> bool {
        peak > self.held + self.code || (self.held <= SLIGHT && peak <= limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: ByteSize = ByteSize::mib(32);

    fn holding(mebibytes: u64) -> Inherited {
        Inherited { held: ByteSize::mib(mebibytes), code: ByteSize::mib(5) }
    }

    #[test]
    fn a_peak_that_our_heap_and_code_could_explain_is_withheld() {
        for limit in [LIMIT, ByteSize::gib(1)] {
            for peak in [39, 40, 41, 45] {
                assert!(!holding(40).admits(ByteSize::mib(peak), limit), "{peak} MiB");
            }
        }
    }

    #[test]
    fn a_greater_peak_is_the_programs() {
        assert!(holding(40).admits(ByteSize::mib(45) + ByteSize(1), LIMIT));
        assert!(holding(1).admits(ByteSize::mib(7), ByteSize::mib(2)));
    }

    #[test]
    fn a_slight_inheritance_may_overstate_a_run_but_not_fail_it() {
        let peak = ByteSize::mib(5);
        assert!(holding(4).admits(peak, peak));
        assert!(!holding(4).admits(peak, ByteSize::mib(4)));
        assert!(!holding(5).admits(peak, LIMIT));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_child_reports_the_heap_that_it_was_forked_with() {
        let size = ByteSize::mib(16);
        let _heap = std::hint::black_box(vec![1_u8; usize::try_from(size.0).unwrap()]);
        let (mut child, Inherited { held, code }) = spawn(Command::new("true")).unwrap();
        assert!(child.wait().unwrap().success());
        // The kernel's count of pages lags a little.
        assert!(held > ByteSize::mib(15) && code > ByteSize(0), "{held}, {code}");
    }
}
