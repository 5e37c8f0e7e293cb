//! Tying a child process's life to ours.

use std::process::Command;

/// Has the kernel kill the child when we end, even by a signal that runs no destructor. Only Linux
/// offers this.
#[cfg_attr(
    target_os = "linux",
    expect(unsafe_code, reason = "it must be asked for between fork and exec")
)]
pub(crate) fn die_with_parent(command: &mut Command) -> &mut Command {
    #[cfg(target_os = "linux")]
    {
        use std::os::unix::process::CommandExt;

        use rustix::process::{Signal, set_parent_process_death_signal};

        // SAFETY: the closure makes one system call, and neither allocates nor takes a lock.
        unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?)) };
    }
    command
}
