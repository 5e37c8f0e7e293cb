//! A program's process group, from its start until all of it is killed.

use std::io;
use std::mem::MaybeUninit;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Child, Command, ExitStatus};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use bytesize::ByteSize;
use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use super::procfs;
use crate::child::die_with_parent;

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// The unit of `ru_maxrss`, in bytes.
const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

/// The leaders not yet reaped. Ctrl-C reaches only our own group, so a handler passes it on.
static LEADERS: LazyLock<Mutex<Vec<Pid>>> = LazyLock::new(|| {
    ctrlc::set_handler(|| {
        // Holding the lock stops new runs, and keeps the killed ones from getting a verdict.
        let leaders = leaders();
        leaders.iter().copied().for_each(kill_family);
        process::exit(INTERRUPTED);
    })
    .expect("nothing else handles Ctrl-C");
    Mutex::default()
});

fn leaders() -> MutexGuard<'static, Vec<Pid>> {
    LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A running group. Its leader is reaped last, so that its number cannot pass to a stranger.
pub(super) struct Group {
    pub(super) leader: Pid,
    pub(super) started: Instant,
    /// The kernel counts what a child shared with us before `exec` towards the child's peak.
    inherited: ByteSize,
}

impl Group {
    /// The child is returned for its pipes. End the group with [`Self::reap`].
    pub(super) fn start(command: &mut Command) -> io::Result<(Self, Child)> {
        // This also makes `std` fork, so that the child inherits just our present heap. After
        // `vfork` it would be charged with the most that we ever held.
        die_with_parent(command).process_group(0);

        let mut leaders = leaders();
        let inherited = procfs::inheritable();
        let started = Instant::now();
        let child = command.spawn()?;
        let leader = Pid::from_child(&child);
        leaders.push(leader);
        Ok((Self { leader, started, inherited: inherited.max(procfs::inheritable()) }, child))
    }

    /// Waits for the leader to exit, and kills what it left behind.
    pub(super) fn wait(&self) -> io::Result<Instant> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let waited = retry_on_intr(|| waitid(WaitId::Pid(self.leader), options));
        let ended = Instant::now();
        // This fails only if nothing is left to kill.
        let _ = kill_process_group(self.leader, Signal::KILL);
        waited?;
        Ok(ended)
    }

    pub(super) fn kill(&self) {
        kill_family(self.leader);
    }

    /// How the leader ended, and the kernel's figure for its peak. A figure that may be ours is
    /// withheld, unless it is `harmless` or less.
    pub(super) fn reap(self, harmless: ByteSize) -> io::Result<(ExitStatus, Option<ByteSize>)> {
        leaders().retain(|&leader| leader != self.leader);
        let (status, usage) = wait4(self.leader)?;
        let peak = ByteSize(u64::try_from(usage.ru_maxrss).unwrap_or(0) * MAXRSS_UNIT);
        Ok((status, (peak > self.inherited || peak <= harmless).then_some(peak)))
    }
}

/// Kills the group, and the descendants that have moved out of it.
fn kill_family(leader: Pid) {
    let family = procfs::family(leader);
    // Each fails only if its target has gone already.
    let _ = kill_process_group(leader, Signal::KILL);
    for pid in family.iter().map(|member| member.pid).chain([leader]) {
        let _ = kill_process(pid, Signal::KILL);
    }
}

/// Reaps a child that has exited, so it does not block.
#[expect(unsafe_code, reason = "neither std nor rustix gives one child's resource usage")]
fn wait4(child: Pid) -> io::Result<(ExitStatus, libc::rusage)> {
    let (mut status, mut usage) = (0, MaybeUninit::zeroed());
    // SAFETY: both pointers are valid for writes of their types.
    if unsafe { libc::wait4(child.as_raw_pid(), &raw mut status, 0, usage.as_mut_ptr()) } < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: `rusage` holds only integers, and every byte of it was zeroed or written.
    Ok((ExitStatus::from_raw(status), unsafe { usage.assume_init() }))
}
