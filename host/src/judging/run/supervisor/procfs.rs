//! What Linux's `/proc` says of our living descendants.

use std::collections::HashSet;
use std::fs::{self, Metadata};
use std::os::unix::process::parent_id;
use std::path::{Path, PathBuf};
use std::process;
use std::time::Duration;

use bytesize::ByteSize;
use procfs::process::{FDPermissions, FDTarget, Process, Stat, StatFlags, all_processes};
use rustix::process::Pid;

use super::clock::Activity;

/// Our descendants at one moment, each after its parent.
pub(super) struct Survey {
    members: Vec<Member>,
}

struct Member {
    /// For the whole process. It shows no memory once the main thread has exited.
    stat: Stat,
    /// Those that have not exited.
    threads: Vec<Stat>,
}

pub(super) fn our_children() -> impl Iterator<Item = Pid> {
    Parentage::read().children_of(process::id().cast_signed()).into_iter().filter_map(Pid::from_raw)
}

impl Survey {
    pub(super) fn take() -> Self {
        let parentage = Parentage::read();
        let mut pending = parentage.children_of(process::id().cast_signed());
        let (mut members, mut seen) = (Vec::new(), HashSet::new());
        while let Some(pid) = pending.pop() {
            // One that is adopted during the survey is listed twice.
            if seen.insert(pid) {
                members.extend(Member::read(pid));
                pending.extend(parentage.children_of(pid));
            }
        }
        Self { members }
    }

    /// Each member's number and CPU time, without its children's.
    pub(super) fn own_cpu_times(&self) -> impl Iterator<Item = (i32, Duration)> {
        self.members.iter().map(|Member { stat, .. }| (stat.pid, ticks(stat.utime + stat.stime)))
    }

    /// The CPU time of the members, and of the children that they have reaped.
    pub(super) fn cpu_time(&self) -> Duration {
        let total =
            |stat: &Stat| stat.utime + stat.stime + (stat.cutime + stat.cstime).unsigned_abs();
        ticks(self.members.iter().map(|member| total(&member.stat)).sum())
    }

    pub(super) fn activity(&self) -> Activity {
        let threads = self.members.iter().flat_map(|member| &member.threads);
        let activities = threads.map(|thread| match thread.state {
            'R' => Activity::Runnable,
            'T' | 't' if is_judge_stopped() => Activity::Suspended,
            'T' | 't' | 'D' => Activity::HeldUp,
            _ => Activity::Asleep,
        });
        // With no member in sight, as when `/proc` is not mounted, the wall time is charged.
        let unseen = if self.members.is_empty() { Activity::Asleep } else { Activity::Runnable };
        activities.min().unwrap_or(unseen)
    }

    /// What the members have open for writing, each with the path that it has or last had.
    pub(super) fn files_being_written(&self) -> Vec<(PathBuf, Metadata)> {
        let owners = self.members.iter().filter_map(|member| member.threads.first());
        owners.flat_map(|owner| files_being_written(owner.pid)).collect()
    }

    /// All that the living and the reaped members have written, to files and pipes alike.
    pub(super) fn bytes_written(&self) -> ByteSize {
        let living = self.members.iter().map(|member| Process::new(member.stat.pid));
        // The kernel adds a reaped child's count to its parent's.
        let counts = living.chain([Process::myself()]).filter_map(|it| it.ok()?.io().ok());
        ByteSize(counts.map(|count| count.wchar).sum())
    }

    /// The greater of `peak` and what the members hold now, counting a shared page once.
    pub(super) fn raise_peak(&self, peak: ByteSize) -> ByteSize {
        let owners = self.members.iter().filter(|member| !self.borrows_memory(member));
        let owners: Vec<_> = owners.filter_map(|member| member.threads.first()).collect();
        let peak = owners.iter().copied().map(resident).fold(peak, ByteSize::max);
        // Finding the shares walks the page tables, so it is done only when it could matter.
        if owners.iter().map(|owner| resident(owner).0).sum::<u64>() <= peak.0 {
            return peak;
        }
        let shares: Vec<_> = owners.iter().map(|owner| (owner, share(owner))).collect();
        // Pages that one let go meanwhile would count again, in the shares that were read later.
        let kept = shares.iter().filter(|(owner, _)| still_holds_memory(owner));
        peak.max(ByteSize(kept.map(|(_, share)| share.0).sum()))
    }

    /// Between `vfork` and `exec` a child runs in its parent's memory, and both show all of it.
    fn borrows_memory(&self, child: &Member) -> bool {
        let parent = self.members.iter().find(|member| member.stat.pid == child.stat.ppid);
        parent.is_some_and(|Member { stat, threads }| {
            let is_waiting = threads.iter().any(|thread| thread.state == 'D');
            is_before_exec(&child.stat)
                && child.stat.vsize == stat.vsize
                && (child.stat.rss == stat.rss || is_waiting)
        })
    }
}

impl Member {
    fn read(pid: i32) -> Option<Self> {
        let process = Process::new(pid).ok()?;
        let stat = process.stat().ok()?;
        let threads = process.tasks().ok()?.filter_map(|task| task.ok()?.stat().ok());
        let threads = threads.filter(|thread| !matches!(thread.state, 'Z' | 'X')).collect();
        Some(Self { stat, threads })
    }
}

/// A way to find a process's children.
enum Parentage {
    /// The kernel lists each thread's.
    Listed,
    /// It was built not to, so every process on the machine is read.
    Searched(Vec<Stat>),
}

impl Parentage {
    fn read() -> Self {
        if Path::new("/proc/thread-self/children").exists() {
            return Self::Listed;
        }
        let everyone = all_processes().into_iter().flatten();
        Self::Searched(everyone.filter_map(|process| process.ok()?.stat().ok()).collect())
    }

    fn children_of(&self, parent: i32) -> Vec<i32> {
        match self {
            Self::Listed => {
                let tasks = Process::new(parent).and_then(|process| process.tasks());
                let lists =
                    tasks.into_iter().flatten().filter_map(|task| task.ok()?.children().ok());
                lists.flatten().map(u32::cast_signed).collect()
            }
            Self::Searched(everyone) => {
                everyone.iter().filter(|stat| stat.ppid == parent).map(|stat| stat.pid).collect()
            }
        }
    }
}

fn stat(pid: i32) -> Option<Stat> {
    Process::new(pid).ok()?.stat().ok()
}

fn files_being_written(pid: i32) -> impl Iterator<Item = (PathBuf, Metadata)> {
    let descriptors = Process::new(pid).and_then(|process| process.fd()).into_iter().flatten();
    descriptors.flatten().filter(|open| open.mode().contains(FDPermissions::WRITE)).filter_map(
        move |open| {
            let FDTarget::Path(path) = open.target else { return None };
            // This link leads even to a file that has been removed.
            Some((path, fs::metadata(format!("/proc/{pid}/fd/{}", open.fd)).ok()?))
        },
    )
}

fn is_judge_stopped() -> bool {
    stat(parent_id().cast_signed()).is_some_and(|judge| matches!(judge.state, 'T' | 't'))
}

fn is_before_exec(stat: &Stat) -> bool {
    stat.flags & StatFlags::PF_FORKNOEXEC.bits() != 0
}

fn still_holds_memory(then: &Stat) -> bool {
    stat(then.pid)
        .is_some_and(|now| now.vsize >= then.vsize && is_before_exec(&now) == is_before_exec(then))
}

fn resident(thread: &Stat) -> ByteSize {
    ByteSize(thread.rss * procfs::page_size())
}

/// The proportional set size, in which each page is split among the processes that map it. Where
/// that is withheld, it is the resident size.
fn share(thread: &Stat) -> ByteSize {
    let rollup = Process::new(thread.pid).and_then(|process| process.smaps_rollup());
    let pss = rollup.ok().and_then(|rollup| {
        rollup.memory_map_rollup.iter().find_map(|total| total.extension.map.get("Pss").copied())
    });
    pss.map_or_else(|| resident(thread), ByteSize)
}

fn ticks(count: u64) -> Duration {
    Duration::from_millis(count * 1000 / procfs::ticks_per_second())
}
