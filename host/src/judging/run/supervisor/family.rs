//! The program and all its descendants: adding up what they use, and killing them.

use std::collections::HashMap;
use std::thread;
use std::time::Duration;

use bytesize::ByteSize;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::clock::Activity;
use super::procfs::{Survey, our_children};
use super::usage;

/// The killed get this many pauses to die in. Another user's process never does.
const PAUSES: u32 = 10_000;
const PAUSE: Duration = Duration::from_micros(500);

/// Dropping it kills every member.
pub(super) struct Family {
    leader: Pid,
    /// How the leader ended, once it has.
    pub(super) wait_status: Option<i32>,
    pub(super) peak_memory: ByteSize,
    reaped_cpu_time: Duration,
    /// Each member's CPU time when last seen. The kernel forgets one whose parent ignores SIGCHLD.
    seen_cpu_times: HashMap<i32, Duration>,
    sampled_cpu_time: Duration,
    is_killed: bool,
}

/// Makes us the parent of any descendant that loses its own, so that none can leave the family.
pub(super) fn adopt_orphans() {
    // Some emulators refuse this, and there the group is still killed.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

impl Family {
    pub(super) fn new(leader: Pid) -> Self {
        Self {
            leader,
            wait_status: None,
            peak_memory: ByteSize(0),
            reaped_cpu_time: Duration::ZERO,
            seen_cpu_times: HashMap::new(),
            sampled_cpu_time: Duration::ZERO,
            is_killed: false,
        }
    }

    pub(super) fn cpu_time(&self) -> Duration {
        self.reaped_cpu_time.max(self.sampled_cpu_time)
    }

    /// Takes in the figures of the members that have ended. True if any member is left.
    pub(super) fn reap(&mut self) -> bool {
        loop {
            let child = match usage::reap() {
                Ok(Some(child)) => child,
                Ok(None) => return true,
                Err(_) => return false,
            };
            self.reaped_cpu_time += child.cpu_time;
            self.peak_memory = self.peak_memory.max(child.peak_memory);
            if child.pid == self.leader {
                self.wait_status = Some(child.wait_status);
            }
        }
    }

    /// Takes in the figures of the living members, and says what they are doing.
    pub(super) fn sample(&mut self, survey: &Survey) -> Activity {
        self.seen_cpu_times.extend(survey.own_cpu_times());
        self.sampled_cpu_time = self
            .sampled_cpu_time
            .max(self.reaped_cpu_time + survey.cpu_time())
            .max(self.seen_cpu_times.values().sum());
        self.peak_memory = survey.raise_peak(self.peak_memory);
        match survey.activity() {
            Activity::Runnable => Activity::Runnable,
            // Threads are read one by one, so work that passed between two may have been missed.
            activity => activity.min(Survey::take().activity()),
        }
    }

    pub(super) fn kill(&mut self) {
        if std::mem::replace(&mut self.is_killed, true) {
            return;
        }
        // A kill fails only if its target has gone already, or is another user's.
        let _ = kill_process_group(self.leader, Signal::KILL);
        for _ in 0..PAUSES {
            if !self.reap() {
                return;
            }
            // Only our own children's numbers cannot pass to strangers. Theirs become ours next.
            let leader = self.wait_status.is_none().then_some(self.leader);
            for child in our_children().chain(leader) {
                let _ = kill_process(child, Signal::KILL);
            }
            thread::sleep(PAUSE);
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill();
    }
}
